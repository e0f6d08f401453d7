//! Reads a picture, which is a text that draws the cells row by row. A *glyph* is a character that
//! stands for a cell, and a picture normally has one glyph for live cells and one for dead ones.
//!
//! That takes in the plaintext format, which is `.` and `O`, matrices of numbers, and whatever
//! people's own programs print. `lines` finds the rows, `labels` takes off row and column numbers,
//! `layout` tells one picture from the next, `spacing` divides the rows into cells, `alive` decides
//! which glyphs are alive, and `grid` draws the cells.

mod alive;
mod grid;
mod labels;
mod layout;
mod lines;
mod spacing;

use std::cmp::Reverse;

pub use grid::read_grid;
use lines::PictureLines;
use spacing::Spacing;
pub use spacing::{RowPiece, Visitor};

use super::comments::{self, CommentLine};
use super::heading::{self, MOST_SIZE_LINES, SizeLines};
use super::looks::{as_size, has_a_word, is_a_row_with_life, is_row};
use super::options::{ReadAs, TextKind};
use super::question::Answer;
use super::reading::{Likelihood, Reading};
use super::several;
use super::source::Source;
use crate::life::{Error, ErrorKind, Pattern, Result, Space};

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
    let is_asked_for = source.is_said_to_be(TextKind::Picture);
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

    check_no_row_is_a_comment(source, &pictures[0], &others)?;
    let mut described = Pattern::default();
    heading::account_for(source, &others, &mut described)?;
    let lines = &chosen(source, pictures, others.iter().any(|line| line.starts_with('!')))?;
    if !others.is_empty() {
        // A picture with comments or prose is a file of its own, and so is on the plane. Bare rows
        // go on to whichever board is at hand.
        described.space.get_or_insert(Space::Plane);
    }

    // A first line such as `10 10` may be a size or a row, so each is tried. It is a size if it is
    // just that of the rows below it, or if it can't be a row.
    let outcomes = possible_first_rows(lines).into_iter().map(|first_row| {
        let mut pattern = described.clone();
        let size = SizeLines::read(source, &lines[..first_row], &mut pattern)?;
        let rows = &lines[first_row..];
        source.allowance().on_trial(|| read_rows(source, rows, &size, pattern))
    });
    // A reading that its size confirms is best, then any other reading, and among equals the one
    // with the fewest size lines. Then come a question, no reading, and last an error. Among errors
    // the one on the furthest line is best, and then the one with the most size lines.
    let best = outcomes.zip(0usize..).min_by_key(|(outcome, sizes)| {
        let how_far = |error: &Error| Some(Reverse((error.position().map(|it| it.0), *sizes)));
        match outcome {
            Ok(Some(reading)) => (u8::from(reading.likelihood != Likelihood::Confirmed), None),
            Err(error) if error.kind() == ErrorKind::Ambiguous => (2, how_far(error)),
            Ok(None) => (3, None),
            Err(error) => (4, how_far(error)),
        }
    });
    let best = best.map(|(outcome, _)| outcome);
    let Some(mut reading) = best.transpose()?.flatten() else { return Ok(None) };
    for line in &others {
        if let CommentLine::Position(corner) = CommentLine::of(line) {
            reading.pattern.fix_the_frame_at(corner).map_err(|it| it.at_part(source.text, line))?;
        }
    }
    Ok(Some(Reading { has_heeded_the_choice: true, ..reading }))
}

/// Returns the lines of the picture that is wanted, or asks if there may be several.
fn chosen<'a>(
    source: Source,
    mut pictures: Vec<Vec<&'a str>>,
    is_plaintext_file: bool,
) -> Result<Vec<&'a str>> {
    let mut choice = source.options.choice.clone();
    if choice.are_dark_cells_alive().is_some() {
        choice.pattern = None;
    }
    let may_be_one = pictures.len() == 1;
    if choice.kind() != Some(TextKind::Picture) || choice.pattern.is_some() {
        let parts = |lines: &Vec<&'a str>| {
            let first_row = possible_first_rows(lines).pop().unwrap_or(0);
            layout::parts(source, lines, first_row, is_plaintext_file)
        };
        pictures = pictures.iter().flat_map(parts).collect();
    }
    let as_one = may_be_one.then(|| Answer::read_as(ReadAs::Picture, "all of them as one picture"));
    let index = several::pick(&vec![String::new(); pictures.len()], &choice, as_one);
    let second = pictures.get(1).map_or(source.text, |lines| lines[0]);
    Ok(pictures.swap_remove(index.map_err(|error| error.at_part(source.text, second))?))
}

/// Returns the index of each line that could be the first row, with only sizes above it.
fn possible_first_rows(lines: &[&str]) -> Vec<usize> {
    let filled = (0..lines.len()).filter(|&at| !lines[at].trim().is_empty());
    let is_a_size =
        |line: &str| as_size(line).is_some() && !line.chars().all(|c| "1,; \t".contains(c));
    let sizes = filled.clone().take(MOST_SIZE_LINES).take_while(|&at| is_a_size(lines[at])).count();
    filled.take(sizes + 1).collect()
}

/// Reads `rows` into `pattern`, which already holds what the lines around them said. Returns `None`
/// if the rows are more likely a list of cells.
pub fn read_rows<'a>(
    source: Source<'a>,
    rows: &[&'a str],
    size: &SizeLines,
    pattern: Pattern,
) -> Result<Option<Reading>> {
    let spacing = Spacing::of(source, rows)?;
    layout::check_the_indentation(source, rows, spacing)?;
    let half = layout::half_of_a_wide_cell(source, rows, spacing)?;
    let (above, below) = if spacing.has_blank_rows() {
        layout::blank_rows_around(source, rows)
    } else {
        Default::default()
    };
    let divide = |row: &'a str, visit: Visitor<'_, 'a>| {
        let Some(half) = half else { return spacing.divide(row, visit) };
        let mut column = 0;
        spacing.divide(row, &mut |piece| {
            let is_wanted = column % 2 == half || matches!(piece, RowPiece::RowEnd);
            column += 1;
            if is_wanted { visit(piece) } else { Ok(()) }
        })
    };
    let pieces = |visit: Visitor<'_, 'a>| {
        above.iter().chain(rows).chain(&below).try_for_each(|row| divide(row, visit))
    };
    read_grid(source, &pieces, size, pattern)
}

/// If the `rows` are drawn with `#`, refuses a comment among the `others` that may be one more row.
fn check_no_row_is_a_comment(source: Source, rows: &[&str], others: &[&str]) -> Result<()> {
    if !rows.iter().any(|row| row.contains('#')) {
        return Ok(());
    }
    if let Some(line) = others.iter().find(|line| is_framed(line)) {
        let cause =
            "either `#` or the glyph inside it could be the live cells: take the frame away";
        return Err(source.fault(line, cause));
    }
    let is_a_spoilt_row = |line: &&&str| {
        let rest = line.trim_matches(['#', ' ']);
        line.trim_start().starts_with('#')
            && (line.matches('#').count() > 1 || rest.contains('.'))
            && !rest.is_empty()
            && !has_a_word(rest)
    };
    others
        .iter()
        .find(is_a_spoilt_row)
        .map_or(Ok(()), |line| Err(comments::stray_line(source, line)))
}

/// Returns whether the line starts and ends with `#`, as `# O #` does in a picture with a frame.
fn is_framed(line: &str) -> bool {
    let inside = line.trim().strip_prefix('#').and_then(|line| line.strip_suffix('#'));
    inside.is_some_and(|inside| is_a_row_with_life(inside.trim_matches('#')))
}
