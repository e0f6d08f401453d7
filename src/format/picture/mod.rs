//! Reading a picture: rows of two marks, one for a live cell and one for a dead one.
//!
//! That takes in the plaintext format, which is `.` and `O`, and whatever people's own programs
//! print. `lines` finds the rows, `spacing` divides them into cells, and `marks` tells which live.

mod lines;
mod marks;
mod spacing;

pub use lines::is_row;
use lines::{Lines, as_size};
use marks::{Look, Marks, Sighting, look};
use spacing::{Piece, Spacing};

use super::comments::{self, is_comment};
use super::pen::Pen;
use crate::life::{Error, Pattern, Result, Space};

/// Whether `text` has a picture of two rows or more, though some of its lines may be no rows.
pub fn is_in(text: &str) -> bool {
    let rows = Lines::of(text).rows;
    let (good, bad): (Vec<&str>, Vec<&str>) =
        rows.iter().filter(|row| !row.trim().is_empty()).partition(|row| is_row(row));
    good.len() > bad.len().max(1)
}

/// Whether it is a row in which something could be alive.
pub fn could_hold_cells(line: &str) -> bool {
    is_row(line) && line.chars().any(|c| look(c) > Some(Look::Dot))
}

pub fn read(text: &str) -> Result<Pattern> {
    let Lines { rows, others } = Lines::of(text);
    if rows.is_empty() {
        return Err(
            Error::invalid("there are only comments, and no rows of . and O").at(text, text.len())
        );
    }
    let spacing = Spacing::of(text, &rows)?;
    let survey = Survey::of(text, &rows, spacing)?;
    let marks = Marks::work_out(text, &survey.marks, survey.has_blanks)?;
    let cell_width = if survey.is_in_double_blocks() { 2 } else { 1 };
    let size = [survey.width.div_ceil(cell_width), survey.height];

    let mut pen = Pen::default();
    for row in &rows {
        let mut column = 0;
        let drawn = spacing.divide(row, |piece| {
            column = if matches!(piece, Piece::RowEnd) { 0 } else { column + 1 };
            match piece {
                Piece::RowEnd => pen.down(1),
                _ if column % cell_width != 0 => Ok(()),
                Piece::Blank => pen.cell(false),
                Piece::Mark(mark, _) => pen.cell(marks.alive.contains(&mark)),
            }
        });
        drawn.map_err(|error| error.at_part(text, row))?;
    }

    let mut pattern = Pattern::from(pen.finish()?.centred());
    let alive = marks.alive.first().map_or("nothing".into(), |mark| format!("`{mark}`"));
    pattern.reading = Some(format!("{}×{} picture, {alive} alive", size[0], size[1]));
    pattern.warnings.extend(marks.warning);
    pattern
        .warnings
        .extend((cell_width == 2).then(|| "two characters were read as one cell".into()));
    let is_plaintext_file = others.iter().any(|line| line.starts_with('!'));
    pattern.warnings.extend(doubt_about_layout(text, &rows, spacing, is_plaintext_file));
    let is_a_frame = |line: &&str| {
        line.trim().len() > 2
            && line.trim().ends_with('#')
            && line.trim().starts_with('#')
            && could_hold_cells(line.trim().trim_matches('#'))
    };
    if let Some(line) = others.iter().copied().find(is_a_frame).filter(|_| marks.alive == ['#']) {
        return Err(Error::invalid(
            "either `#` or the mark inside it could be the live cells: take the frame away",
        )
        .at_part(text, line));
    }
    let is_among_the_rows =
        |line: &&&str| (rows[0].as_ptr()..rows[rows.len() - 1].as_ptr()).contains(&line.as_ptr());
    if let Some(comment) = others.iter().find(is_among_the_rows) {
        let number = comments::line_number(text, comment);
        pattern
            .warnings
            .push(format!("the rows above and below line {number} were read as one picture"));
    }
    note_other_lines(text, &others, size, &mut pattern);
    Ok(pattern)
}

/// What one pass over the rows finds.
#[derive(Default)]
struct Survey<'a> {
    marks: Vec<Sighting<'a>>,
    /// Whether any blank stands for a dead cell.
    has_blanks: bool,
    width: usize,
    height: usize,
    /// Whether any two characters that would make one double cell differ.
    has_a_split_pair: bool,
}

impl<'a> Survey<'a> {
    fn of(text: &str, rows: &[&'a str], spacing: Spacing) -> Result<Self> {
        let (mut survey, mut column, mut previous) = (Self::default(), 0, ' ');
        let mut visit = |piece: Piece<'a>| {
            let mark = match piece {
                Piece::RowEnd => {
                    survey.has_a_split_pair |= column % 2 == 1;
                    (survey.width, survey.height) = (survey.width.max(column), survey.height + 1);
                    column = 0;
                    return Ok(());
                }
                Piece::Blank => ' ',
                Piece::Mark(mark, place) => {
                    survey.note(mark, place).map_err(|error| error.at_part(text, place))?
                }
            };
            survey.has_blanks |= mark == ' ';
            survey.has_a_split_pair |= column % 2 == 1 && mark != previous;
            (column, previous) = (column + 1, mark);
            Ok(())
        };
        rows.iter().try_for_each(|row| spacing.divide(row, &mut visit))?;
        Ok(survey)
    }

    fn note(&mut self, mark: char, place: &'a str) -> Result<char> {
        match self.marks.iter_mut().find(|seen| seen.mark == mark) {
            Some(seen) => seen.count += 1,
            None if look(mark).is_some() => self.marks.push(Sighting { mark, place, count: 1 }),
            None => {
                return Err(Error::invalid(format!(
                    "expected . for a dead cell or O for a live one, not `{mark}`"
                )));
            }
        }
        Ok(mark)
    }

    /// A terminal's characters are tall, so programs print a square cell as `██`.
    fn is_in_double_blocks(&self) -> bool {
        !self.has_a_split_pair
            && self.width > 2
            && self.marks.iter().any(|seen| matches!(seen.mark, '█' | '▓'))
    }
}

/// Blanks and empty lines are read in the usual way, but in some pictures that may not be meant.
fn doubt_about_layout(
    text: &str,
    rows: &[&str],
    spacing: Spacing,
    is_plaintext_file: bool,
) -> Option<String> {
    let filled = rows.iter().filter(|row| !row.trim().is_empty());
    let varies =
        |measure: fn(&str) -> usize| filled.clone().any(|row| measure(row) != measure(rows[0]));
    let is_ragged = varies(|row| row.trim().len());
    if spacing == Spacing::BlanksAreNothing
        && is_ragged
        && varies(|row| row.len() - row.trim_start().len())
    {
        return Some(
            "the blanks that rows start with were skipped: write . for a dead cell".into(),
        );
    }
    let has_only_every_other = |row: &&str| row.chars().skip(1).step_by(2).all(|c| c == ' ');
    if spacing == Spacing::BlanksAreDead
        && filled.clone().all(has_only_every_other)
        && filled.clone().any(|row| row.trim().len() > 1)
    {
        return Some(
            "every blank was read as a dead cell, though every other one may only part two cells"
                .into(),
        );
    }
    // Whoever writes every row out in full would have written an empty row so too.
    let is_written_in_full = !is_ragged && spacing != Spacing::BlanksAreDead && !is_plaintext_file;
    let empty = rows.iter().find(|row| row.trim().is_empty()).filter(|_| is_written_in_full)?;
    Some(format!(
        "line {} is empty, and was read as a row of dead cells",
        comments::line_number(text, empty)
    ))
}

fn note_other_lines(text: &str, lines: &[&str], size: [usize; 2], pattern: &mut Pattern) {
    for line in lines {
        let is_the_size =
            as_size(line).is_some_and(|numbers| numbers.iter().all(|number| size.contains(number)));
        if is_the_size {
            continue;
        }
        // Comments make it a file of its own, and not cells for the board at hand.
        pattern.space = Some(Space::Plane);
        comments::note(text, line, pattern);
        let is_a_doubtful_comment =
            line.trim_start().starts_with('#') && is_row(line) && line.contains('.');
        let has_no_words = !is_comment(line)
            && !comments::has_a_word(line)
            && !line.trim().chars().all(|c| "-_=".contains(c));
        // A row with words beside it: two marks by themselves, or a word that mixes marks.
        let rows_within = line.split([',', ';', '\t', ' ']).filter(|word| is_row(word));
        let is_a_spoilt_row = (!is_comment(line) || line.contains(','))
            && (rows_within.clone().filter(|word| !word.contains('-')).count() >= 2
                || rows_within.clone().any(|word| {
                    word.len() >= 3 && could_hold_cells(word) && as_size(word).is_none()
                }));
        if is_a_doubtful_comment || has_no_words || is_a_spoilt_row {
            comments::warn_of_skipping(text, line, pattern);
        }
    }
}
