//! Reads a picture, which is a text that draws the cells row by row. A *mark* is a character that
//! stands for a cell, and a picture normally has one mark for live cells and one for dead ones.
//!
//! That takes in the plaintext format, which is `.` and `O`, matrices of numbers, and whatever
//! people's own programs print. `lines` finds the rows, `labels` takes off row and column numbers,
//! `spacing` divides the rows into cells, `marks` decides which marks are alive, and `grid` draws
//! the cells.

mod grid;
mod labels;
mod lines;
mod marks;
mod spacing;

pub use grid::read_grid;
use lines::PictureLines;
pub use lines::{is_a_row_with_life, is_row};
use spacing::Spacing;
pub use spacing::{RowPiece, Visitor};

use super::comments::is_comment;
use super::heading::{self, MOST_SIZE_LINES, SizeLines, as_size};
use super::options::ReadAs;
use super::reading::{Likelihood, PatternsInText, Reading};
use super::source::Source;
use crate::life::{Pattern, Result, Space};

pub fn read(source: Source) -> Vec<Result<Reading>> {
    read_if_there_is_one(source).transpose().into_iter().collect()
}

/// Returns `None` if the text does not look like a picture.
fn read_if_there_is_one(source: Source) -> Result<Option<Reading>> {
    source.spend_on_lines()?;
    let PictureLines { pictures, others } = PictureLines::of(source.text);
    let rows = || pictures.iter().flatten().filter(|row| !row.trim().is_empty());
    let good_rows = rows().filter(|row| is_row(row)).count();
    let is_plaintext_file = others.iter().any(|line| line.starts_with('!') && *line != "!");
    let is_asked_for = source.options.choice.read_as == Some(ReadAs::Picture);
    // By itself, a number such as 100 is more likely a mistake than a row of cells.
    let is_a_number = source.text.trim().bytes().all(|byte| byte.is_ascii_digit());
    // The text looks like a picture if its first row is well formed, or at least half of its rows
    // are.
    let is_one =
        rows().next().is_some_and(|row| is_row(row)) || 2 * good_rows >= rows().count().max(1);
    if pictures.is_empty() && is_plaintext_file {
        let end = &source.text[source.text.len()..];
        return Err(source.fault(end, "there are only comments, and no rows of . and O"));
    } else if pictures.is_empty()
        || !(is_plaintext_file || is_asked_for)
            && (!is_one || is_a_number || heading::is_mostly_prose(&others, good_rows))
    {
        return Ok(None);
    }

    let several = PatternsInText::choose(vec![String::new(); pictures.len()], source.options)?;
    let lines = &pictures[several.index];
    let mut described = Pattern::default();
    heading::account_for(source, &others, &mut described);
    described.warnings.extend(comment_among(source, lines, &others));
    if !others.is_empty() {
        // A picture with comments or prose is a file of its own, and so is on the plane. Bare rows
        // go on to whichever board is at hand.
        described.space.get_or_insert(Space::Plane);
    }

    // A first line such as `10 10` may be a size or a row, so each is tried. It is a size if it is
    // just that of the rows below it, or if it can't be a row.
    let filled: Vec<usize> = (0..lines.len())
        .filter(|&at| !lines[at].trim().is_empty())
        .take(MOST_SIZE_LINES + 1)
        .collect();
    let is_a_size =
        |line: &str| as_size(line).is_some() && !line.chars().all(|c| "1,; \t".contains(c));
    let sizes = filled.iter().take_while(|&&at| is_a_size(lines[at])).count();
    let outcomes = filled.iter().take(sizes + 1).map(|&first_row| {
        let mut pattern = described.clone();
        let size = SizeLines::read(source, &lines[..first_row], &mut pattern);
        let rows = &lines[first_row..];
        source.allowance().on_trial(|| read_rows(source, rows, &size, is_plaintext_file, pattern))
    });
    // A reading that its size confirms is best, then any other reading, then no reading, and last
    // the error that is furthest into the text. Among equals, the one with the fewest size lines
    // wins.
    let best = outcomes.min_by_key(|outcome| match outcome {
        Ok(Some(reading)) => (u8::from(reading.likelihood != Likelihood::Confirmed), None),
        Ok(None) => (2, None),
        Err(error) => (3, Some(std::cmp::Reverse(error.position()))),
    });
    let Some(reading) = best.transpose()?.flatten() else { return Ok(None) };
    if let Some(line) = others.iter().find(|line| is_framed(line) && lines[0].contains('#')) {
        let cause = "either `#` or the mark inside it could be the live cells: take the frame away";
        return Err(source.fault(line, cause));
    }
    Ok(Some(several.offer(reading)))
}

/// Reads `rows` into `pattern`, which already holds what the lines around them said.
/// `is_plaintext_file` is whether the text has `!` comments, in which case an empty line is an
/// empty row and needs no warning. Returns `None` if the rows are more likely a list of cells.
pub fn read_rows<'a>(
    source: Source<'a>,
    rows: &[&'a str],
    size: &SizeLines,
    is_plaintext_file: bool,
    mut pattern: Pattern,
) -> Result<Option<Reading>> {
    let spacing = Spacing::of(source, rows)?;
    pattern.warnings.extend(doubt_about_layout(source, rows, spacing, is_plaintext_file));
    let (above, below) =
        if spacing.has_blank_rows() { blank_rows_around(source, rows) } else { Default::default() };
    let pieces = |visit: Visitor<'_, 'a>| {
        above.iter().chain(rows).chain(&below).try_for_each(|row| spacing.divide(row, visit))
    };
    read_grid(source, &pieces, size, pattern)
}

/// Returns the lines just above and just below `rows` that have nothing but blanks, and as many
/// characters as the first row has cells. They are the margins of a picture whose dead cells are
/// blanks.
fn blank_rows_around<'a>(source: Source<'a>, rows: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return Default::default() };
    let length = |row: &str| match row.matches('\t').count() {
        0 => row.chars().count(),
        tabs => tabs,
    };
    let is_a_blank_row = |line: &&str| line.trim().is_empty() && length(line) == length(first);
    let above = source.before(first).lines().rev().take_while(is_a_blank_row);
    let below = source.after(last).lines().skip(1).take_while(is_a_blank_row);
    (above.collect(), below.collect())
}

/// Returns whether the line starts and ends with `#`, as `# O #` does in a picture with a frame.
fn is_framed(line: &str) -> bool {
    let inside = line.trim().strip_prefix('#').and_then(|line| line.strip_suffix('#'));
    inside.is_some_and(|inside| is_a_row_with_life(inside.trim_matches('#')))
}

/// Looks for a comment between two rows. It deserves a warning, because it may separate two
/// generations.
fn comment_among(source: Source, rows: &[&str], others: &[&str]) -> Option<String> {
    let first = rows.iter().find(|row| !row.trim().is_empty() && as_size(row).is_none())?;
    let among = first.as_ptr()..rows.last()?.as_ptr();
    let comment = others.iter().find(|line| is_comment(line) && among.contains(&line.as_ptr()))?;
    Some(format!(
        "the rows above and below line {} were read as one picture",
        source.line_number(comment)
    ))
}

/// Returns a warning if the blanks or the empty lines of a picture may not be meant in the way that
/// they are read.
fn doubt_about_layout(
    source: Source,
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
    // If all the other rows are written out to the same length, a row of dead cells would have been
    // too. So an empty line may be meant as something else.
    let is_written_in_full = !is_ragged && spacing != Spacing::BlanksAreDead && !is_plaintext_file;
    let empty = rows.iter().find(|row| row.trim().is_empty()).filter(|_| is_written_in_full)?;
    Some(format!(
        "line {} is empty, and was read as a row of dead cells",
        source.line_number(empty)
    ))
}
