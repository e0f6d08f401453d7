//! Turns the cells of a picture into a pattern, however they were written.
//!
//! One pass over the rows surveys them: how long they are, and which marks and numbers they use.
//! From that it is decided which marks are alive, and a second pass draws the cells.

use super::marks::{LiveMarks, MarkCount, fullness_of};
use super::spacing::{RowPiece, Visitor};
use crate::format::heading::{SizeLines, holds};
use crate::format::options::ReadAs;
use crate::format::reading::{Likelihood, Reading};
use crate::format::source::Source;
use crate::life::{COORDINATE_LIMIT, Pattern, Point, Rect, Result, Rule};

/// A function that hands each piece of a picture to a visitor, in reading order. It is called once
/// for each pass.
type RowPieces<'a, 'text> = &'a dyn Fn(Visitor<'_, 'text>) -> Result<()>;

/// Reads the rows of a picture into `pattern`, which already holds what the lines around them said.
/// Returns `None` if the rows are more likely a list of cells.
pub fn read_grid<'text>(
    source: Source<'text>,
    pieces: RowPieces<'_, 'text>,
    size: &SizeLines,
    mut pattern: Pattern,
) -> Result<Option<Reading>> {
    let survey = Survey::of(source, pieces)?;
    let is_asked_for = source.options.choice.read_as == Some(ReadAs::Picture);
    let rule = source.rule_to_run_under(pattern.rule.as_ref());
    let highest = survey.highest.map_or(1, |(state, _)| state);
    let is_the_board = source.is_the_board([survey.width, survey.height])
        && highest < rule.map_or(2, Rule::states).into();
    if survey.is_rather_a_list() && !is_asked_for && !is_the_board {
        return Ok(None);
    }
    let marks = survey.marks_of_life(source, is_asked_for)?;
    // Numbers are kept as states only if the rule has all of them. Otherwise they all mean alive.
    let states = rule.map(Rule::states).filter(|&states| highest < states.into()).unwrap_or(2);
    let cell_width = if survey.is_in_double_blocks() { 2 } else { 1 };
    let wrapped_at = survey.wrapped_at(size);
    let [width, height] = match wrapped_at {
        Some(width) => [width, survey.width / width],
        None => [survey.width.div_ceil(cell_width), survey.height],
    };

    let (mut pen, mut column) = (source.state_pen(states), 0);
    pieces(&mut |piece| {
        let (state, length) = match piece {
            RowPiece::RowEnd => {
                column = 0;
                return pen.down(1);
            }
            RowPiece::Blank => (0, 1),
            RowPiece::Marks { mark, count, .. } => (u8::from(marks.alive.contains(&mark)), count),
            RowPiece::State(state, _) => (if states > 2 { state as u8 } else { 1 }, 1),
        };
        if wrapped_at.is_some_and(|width| column > 0 && column % width == 0) {
            pen.down(1)?;
        }
        column += 1;
        // Where a cell is two characters wide, only the second is drawn.
        if column % cell_width == 0 { pen.run(state, length) } else { Ok(()) }
    })?;
    pattern.set_framed_cells(&pen.finish()?, frame(source, size, [width, height]));

    // The size that the text gives confirms the picture if it is exactly the picture's. It also
    // agrees with the picture, and needs no warning, if it is that of a larger board.
    let is_exact = match size.numbers[..] {
        // A number that is the height of a picture two cells wide is more probably the count of a
        // list of cells.
        [side] => side == width || (side == height && width != 2),
        _ => size.numbers == [width, height] || size.numbers == [height, width],
    };
    let agrees = is_exact
        || match size.numbers[..] {
            [] => true,
            // If rows of equal length are as long as a side of the board, the picture is meant to
            // show the whole board. As its size is not exact, some rows have probably been lost.
            [a, b] => {
                holds([a, b], [width, height])
                    && (height == 1 || width < a.min(b) || !survey.has_equal_rows())
            }
            _ => false,
        };
    let is_numeric_and_dense = survey.is_in_numbers() && !survey.has_blanks;
    let doubts = [
        marks.warning,
        (cell_width == 2).then(|| "two characters were read as one cell".into()),
        (!agrees).then(|| size.disagreement(source, &format!("a picture of {width}×{height}"))),
        (highest > 1 && states == 2).then(|| "every number above 0 was read as a live cell".into()),
        (wrapped_at.is_some() && width != height && size.named_width().is_none())
            .then(|| format!("the one row was cut into rows of {width} cells")),
        // One long row of numbers may be a board that has lost its line ends.
        (is_numeric_and_dense
            && height == 1
            && width > 5
            && width % 2 == 1
            && size.numbers.is_empty())
        .then(|| "the values were read as one row: give each row a line".into()),
        survey.odd_row.filter(|_| is_numeric_and_dense).map(|row| {
            let number = source.line_number(row);
            format!(
                "line {number} is not as long as the first row, and short rows were filled with \
                 dead cells"
            )
        }),
    ];
    pattern.warnings.extend(doubts.into_iter().flatten());

    let alive = marks.alive.first().map_or("nothing".into(), |mark| format!("`{mark}`"));
    let name = format!("{width}×{height} picture, {alive} alive");
    let is_confirmed = is_exact || is_the_board && size.numbers.is_empty();
    let likelihood = if is_confirmed { Likelihood::Confirmed } else { Likelihood::Usual };
    Ok(Some(Reading { likelihood, ..Reading::new(name, Some(ReadAs::Picture), pattern) }))
}

/// Returns the frame of a picture whose rows take up these `sides`. If the text gives a larger
/// size, the rows are the top left of a board of that size.
fn frame(source: Source, size: &SizeLines, sides: [u64; 2]) -> Rect {
    let mut given = match size.numbers[..] {
        [a, b] => vec![[a, b], [b, a]],
        _ => Vec::new(),
    };
    given.retain(|[width, height]| sides[0] <= *width && sides[1] <= *height);
    // The width is taken to come first, unless the text or the board says otherwise.
    let is_confirmed =
        |it: &&[u64; 2]| size.named_width() == Some(it[0]) || source.is_the_board(**it);
    let [width, height] = *given.iter().find(is_confirmed).or(given.first()).unwrap_or(&sides);
    let side = |length: u64| length.clamp(1, COORDINATE_LIMIT as u64) as i64;
    Rect::new(Point::ORIGIN, side(width), side(height))
}

/// What one pass over the rows finds.
#[derive(Default)]
struct Survey<'text> {
    marks: Vec<MarkCount<'text>>,
    /// The highest number above 1, and where the first such number is.
    highest: Option<(u64, &'text str)>,
    /// Whether any blank stands for a dead cell.
    has_blanks: bool,
    /// Whether any piece stands for several cells, as `3O` does.
    has_counts: bool,
    width: u64,
    height: u64,
    /// The end of the first row that has a different length from the rows above it.
    odd_row: Option<&'text str>,
    /// Whether, with each row taken two characters at a time, any pair differs or is incomplete. If
    /// not, each pair may be one wide cell.
    has_a_split_pair: bool,
}

impl<'text> Survey<'text> {
    fn of(source: Source<'text>, pieces: RowPieces<'_, 'text>) -> Result<Self> {
        let (mut survey, mut column, mut previous, mut place) =
            (Self::default(), 0u64, ' ', source.text);
        pieces(&mut |piece| {
            let (mark, count) = match piece {
                RowPiece::RowEnd => {
                    survey.end_row(std::mem::take(&mut column), place);
                    return Ok(());
                }
                RowPiece::Blank => (' ', 1),
                RowPiece::Marks { mark, count, place: here } => {
                    place = here;
                    survey.note(source, mark, place)?;
                    (mark, count)
                }
                RowPiece::State(state, here) => {
                    place = here;
                    let (highest, _) = survey.highest.get_or_insert((state, place));
                    *highest = state.max(*highest);
                    ('1', 1)
                }
            };
            survey.has_blanks |= mark == ' ';
            survey.has_counts |= count != 1;
            survey.has_a_split_pair |= column % 2 == 1 && mark != previous;
            (column, previous) = (column.saturating_add(count), mark);
            Ok(())
        })?;
        Ok(survey)
    }

    fn end_row(&mut self, length: u64, place: &'text str) {
        self.has_a_split_pair |= length % 2 == 1;
        if length != 0 && self.width != 0 && length != self.width {
            self.odd_row.get_or_insert(place);
        }
        (self.width, self.height) = (self.width.max(length), self.height + 1);
    }

    /// Counts one use of `mark`. It is an error if the character is not a mark.
    fn note(&mut self, source: Source, mark: char, place: &'text str) -> Result<()> {
        match self.marks.iter_mut().find(|seen| seen.mark == mark) {
            Some(seen) => seen.count += 1,
            None if fullness_of(mark).is_some() => {
                self.marks.push(MarkCount { mark, place, count: 1 })
            }
            None => {
                let cause = format!("expected . for a dead cell or O for a live one, not `{mark}`");
                return Err(source.fault(place, cause));
            }
        }
        Ok(())
    }

    /// Returns whether all the rows that are not empty have the same length.
    fn has_equal_rows(&self) -> bool {
        self.odd_row.is_none()
    }

    fn is_in_numbers(&self) -> bool {
        self.marks.iter().all(|seen| matches!(seen.mark, '0' | '1'))
    }

    /// Returns whether the rows are more likely a list of cells than a picture. That is so for a
    /// single pair of numbers, and for numbers above 1 that come in pairs or have no dead cell
    /// among them.
    fn is_rather_a_list(&self) -> bool {
        let has_dead_cells = self.has_blanks || self.marks.iter().any(|seen| seen.mark == '0');
        self.is_in_numbers()
            && match self.highest {
                None => (self.width, self.height) == (2, 1),
                Some(_) => self.width == 2 || !has_dead_cells,
            }
    }

    /// Works out which marks are alive. Numbers above 1 are taken for ages or states if the dead
    /// cells among them are zeros, dots or empty fields. With zeros, the rows must also be of one
    /// length. `is_asked_for` is whether the user has said that this is a picture.
    fn marks_of_life(&self, source: Source, is_asked_for: bool) -> Result<LiveMarks> {
        let Some((_, first_place)) = self.highest else {
            return LiveMarks::work_out(source.text, &self.marks, self.has_blanks);
        };
        let has = |mark: char| self.marks.iter().any(|seen| seen.mark == mark);
        let is_a_matrix = self.marks.iter().all(|seen| "01.".contains(seen.mark))
            && (has('0') != has('.') || self.has_blanks || is_asked_for)
            && (self.has_equal_rows() || !has('0'));
        if !is_a_matrix {
            return Err(source.fault(
                first_place,
                "a number above 1 can stand only among rows of numbers that are all of one \
                 length, in which 0 is a dead cell",
            ));
        }
        Ok(LiveMarks { alive: vec!['1'], warning: None })
    }

    /// Returns the width of the board, if its cells have been given in one long row.
    fn wrapped_at(&self, size: &SizeLines) -> Option<u64> {
        let width = size.named_width().or(size.numbers.first().copied()).filter(|&it| it > 1)?;
        let area = match size.numbers[..] {
            [side] => side.checked_mul(side),
            [a, b] => a.checked_mul(b),
            _ => None,
        };
        let fits =
            area == Some(self.width) && self.width > width && self.width.is_multiple_of(width);
        (self.height == 1 && fits && !self.has_counts && !self.is_in_double_blocks())
            .then_some(width)
    }

    /// Returns whether every cell is printed twice, as in `██`. Programs do that to get square
    /// cells, because a terminal's characters are tall.
    fn is_in_double_blocks(&self) -> bool {
        !self.has_a_split_pair
            && self.width > 2
            && self.marks.iter().any(|seen| matches!(seen.mark, '█' | '▓'))
    }
}
