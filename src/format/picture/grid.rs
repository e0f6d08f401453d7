//! Turns the cells of a picture into a pattern, however they were written.
//!
//! One pass over the rows surveys them: how long they are, and which glyphs and numbers they use.
//! From that it is decided which glyphs are alive, and a second pass draws the cells.

use super::alive::{GlyphCount, live_glyphs};
use super::spacing::{RowPiece, Visitor};
use crate::format::glyphs::fullness_of;
use crate::format::heading::SizeLines;
use crate::format::options::{ReadAs, TextKind};
use crate::format::reading::{Likelihood, Reading};
use crate::format::source::Source;
use crate::life::{Pattern, Result, Rule};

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
    let is_asked_for = source.is_said_to_be(TextKind::Picture);
    let states_of_the_rule =
        source.rule_to_run_under(pattern.rule.as_ref()).map_or(2, Rule::states);
    let has_only_states = survey.highest.is_none_or(|(state, _)| state < states_of_the_rule.into());
    let is_the_board = source.is_the_board([survey.width, survey.height]) && has_only_states;
    if survey.is_rather_a_list() && !is_asked_for && !is_the_board {
        return Ok(None);
    }
    let alive = survey.live_glyphs(source, is_asked_for)?;
    let wrapped_at = survey.wrapped_at(source, size)?;
    let sides @ [width, height] = match wrapped_at {
        Some(width) => [width, survey.width / width],
        None => [survey.width, survey.height],
    };
    let is_confirmed = size.are_exactly(sides) || is_the_board && size.numbers.is_empty();
    let frame = size.frame(source, sides)?;
    // If rows of equal length are as long as a side of the board, the picture is meant to show the
    // whole board. If its size is not exact, some rows have probably been lost.
    let is_as_wide = size.numbers.iter().any(|&side| width >= side);
    if !is_confirmed && is_as_wide && height > 1 && survey.has_equal_rows() {
        return Err(size.disagreement_with_a_picture(source, sides));
    }
    survey.confirm_its_numbers(
        source,
        has_only_states,
        is_confirmed || !size.numbers.is_empty(),
    )?;

    // Numbers are kept as states only if the rule has all of them. Otherwise they all mean alive.
    let states = if has_only_states { states_of_the_rule } else { 2 };
    let mut pen = source.state_pen(states);
    let mut column = 0;
    pieces(&mut |piece| {
        let (state, length) = match piece {
            RowPiece::RowEnd => {
                column = 0;
                return pen.down(1);
            }
            RowPiece::Blank => (0, 1),
            RowPiece::Glyphs { glyph, count, .. } => (u8::from(alive.contains(&glyph)), count),
            RowPiece::State(state, _) => (if states > 2 { state as u8 } else { 1 }, 1),
        };
        if wrapped_at.is_some_and(|width| column > 0 && column % width == 0) {
            pen.down(1)?;
        }
        column += 1;
        pen.run(state, length)
    })?;
    pattern.set_framed_cells(&pen.finish()?, frame);

    let alive = alive.first().map_or("nothing".into(), |glyph| format!("`{glyph}`"));
    let name = format!("{width}×{height} picture, {alive} alive");
    let likelihood = if is_confirmed {
        Likelihood::Confirmed
    } else if width == 2 && survey.is_in_numbers() && !size.numbers.is_empty() {
        // Pairs of numbers below a larger size are a list of cells.
        Likelihood::Unusual
    } else {
        Likelihood::Usual
    };
    Ok(Some(Reading { likelihood, ..Reading::new(name, Some(ReadAs::Picture), pattern) }))
}

/// What one pass over the rows finds.
#[derive(Default)]
struct Survey<'text> {
    glyphs: Vec<GlyphCount<'text>>,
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
    /// Whether some numbers are above 0 and below `highest`.
    has_lower_numbers: bool,
}

impl<'text> Survey<'text> {
    fn of(source: Source<'text>, pieces: RowPieces<'_, 'text>) -> Result<Self> {
        let mut survey = Self::default();
        let mut column = 0u64;
        let mut place = source.text;
        pieces(&mut |piece| {
            let (glyph, count) = match piece {
                RowPiece::RowEnd => {
                    survey.end_row(std::mem::take(&mut column), place);
                    return Ok(());
                }
                RowPiece::Blank => (' ', 1),
                RowPiece::Glyphs { glyph, count, place: here } => {
                    place = here;
                    survey.count(source, glyph, place)?;
                    survey.has_lower_numbers |= glyph == '1';
                    (glyph, count)
                }
                RowPiece::State(state, here) => {
                    place = here;
                    let (highest, _) = survey.highest.get_or_insert((state, place));
                    survey.has_lower_numbers |= state != *highest;
                    *highest = state.max(*highest);
                    ('1', 1)
                }
            };
            survey.has_blanks |= glyph == ' ';
            survey.has_counts |= count != 1;
            column = column.saturating_add(count);
            Ok(())
        })?;
        Ok(survey)
    }

    fn end_row(&mut self, length: u64, place: &'text str) {
        if length != 0 && self.width != 0 && length != self.width {
            self.odd_row.get_or_insert(place);
        }
        self.width = self.width.max(length);
        self.height += 1;
    }

    /// Counts one use of `glyph`. It is an error if the character is not a glyph.
    fn count(&mut self, source: Source, glyph: char, place: &'text str) -> Result<()> {
        match self.glyphs.iter_mut().find(|seen| seen.glyph == glyph) {
            Some(seen) => seen.count += 1,
            None if fullness_of(glyph).is_some() => {
                self.glyphs.push(GlyphCount { glyph, place, count: 1 })
            }
            None => {
                let cause =
                    format!("expected . for a dead cell or O for a live one, not `{glyph}`");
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
        self.glyphs.iter().all(|seen| matches!(seen.glyph, '0' | '1'))
    }

    /// Returns whether the rows are more likely a list of cells than a picture. That is so for a
    /// single pair of numbers, and for numbers above 1 that come in pairs or have no dead cell
    /// among them.
    fn is_rather_a_list(&self) -> bool {
        let has_dead_cells = self.has_blanks || self.glyphs.iter().any(|seen| seen.glyph == '0');
        self.is_in_numbers()
            && match self.highest {
                None => (self.width, self.height) == (2, 1),
                Some(_) => self.width == 2 || !has_dead_cells,
            }
    }

    /// Works out which glyphs are alive. Numbers above 1 are taken for ages or states if the dead
    /// cells among them are zeros, dots or empty fields. With zeros, the rows must also be of one
    /// length. `is_asked_for` is whether the user has said that this is a picture.
    fn live_glyphs(&self, source: Source, is_asked_for: bool) -> Result<Vec<char>> {
        let Some((_, first_place)) = self.highest else {
            return live_glyphs(source, &self.glyphs, self.has_blanks);
        };
        let has = |glyph: char| self.glyphs.iter().any(|seen| seen.glyph == glyph);
        let is_a_matrix = self.glyphs.iter().all(|seen| "01.".contains(seen.glyph))
            && (has('0') != has('.') || self.has_blanks || is_asked_for)
            && (self.has_equal_rows() || !has('0'));
        if !is_a_matrix {
            return Err(source.fault(
                first_place,
                "a number above 1 can stand only among rows of numbers that are all of one \
                 length, in which 0 is a dead cell",
            ));
        }
        Ok(vec!['1'])
    }

    /// Asks about a matrix of numbers that may have lost some, or may be meant for another rule.
    /// `has_only_states` is whether the rule has a state for each number, and `has_a_size` is
    /// whether the text or the board gives one.
    fn confirm_its_numbers(
        &self,
        source: Source,
        has_only_states: bool,
        has_a_size: bool,
    ) -> Result<()> {
        let confirm = |part, doubt, label| source.confirm(part, doubt, ReadAs::Picture, label);
        let is_dense = self.is_in_numbers() && !self.has_blanks;
        if let Some(row) = self.odd_row.filter(|_| is_dense) {
            let doubt = "this row is not as long as the first, so a value may be missing";
            confirm(row, doubt, "short rows that end in dead cells")?;
        }
        if let Some(first) =
            self.glyphs.first().filter(|_| is_dense && self.height == 1 && !has_a_size)
        {
            let doubt = "these values may be cells with one missing, or rows with no line ends";
            confirm(first.place, doubt, "one row of cells")?;
        }
        match self.highest {
            // With only two numbers, such as 0 and 255, there is no doubt which is alive.
            Some((_, first)) if !has_only_states && self.has_lower_numbers => {
                let doubt = "these numbers may be the states of another --rule";
                confirm(first, doubt, "every number above 0 as a live cell")
            }
            _ => Ok(()),
        }
    }

    /// Returns the width of the board, if its cells have been given in one long row.
    fn wrapped_at(&self, source: Source, size: &SizeLines) -> Result<Option<u64>> {
        let [a, b] = match size.numbers[..] {
            _ if self.height > 1 || self.has_counts => return Ok(None),
            [side] => [side, side],
            [a, b] => [a, b],
            _ => return Ok(None),
        };
        if a.checked_mul(b) != Some(self.width) || a.min(b) == 1 {
            return Ok(None);
        }
        let is_the_width = |&[width, height]: &[u64; 2]| {
            width == height
                || size.named_width() == Some(width)
                || source.is_the_board([width, height])
        };
        let sides = [[a, b], [b, a]].into_iter().find(is_the_width);
        let found = "one row, and either number could be its width: write `width =` before that";
        sides.map(|[width, _]| Some(width)).ok_or_else(|| size.disagreement(source, found))
    }
}
