//! Finds the *frames* of a text, which are the generations that `run --every` prints one after
//! another. Each is a pattern of its own.

use super::comments::NAME_FIELD;
use super::looks::is_comment;
use super::options::{ReadAs, TextKind};
use super::question::Answer;
use super::source::Source;
use super::{filled_lines, grid, life, macrocell, rle, several};
use crate::life::Result;

/// How the first line of a frame starts, in each format that has such a line.
const HEADINGS: [&str; 5] =
    [grid::HEADING, rle::EXTENSION, NAME_FIELD, life::HEADER, macrocell::HEADER];

/// If the text has several frames, returns the one that is wanted, or asks. Empty lines stand in
/// for what comes before it, so that an error still names the right line.
pub fn chosen(source: Source) -> Result<Option<String>> {
    let (starts, as_one) = match starts_of_coords(source) {
        Some(starts) => (starts, Some(Answer::read_as(ReadAs::Coords, "all of them as one list"))),
        None => (headings(source.text), None),
    };
    if starts.len() < 2 {
        return Ok(None);
    }
    let name = |line: &&str| line.strip_prefix("! ").unwrap_or_default().to_owned();
    let names: Vec<String> = starts.iter().map(name).collect();
    let index = several::pick(&names, &source.options.choice, as_one)
        .map_err(|error| error.at_part(source.text, starts[1]))?;
    let start = if index == 0 { 0 } else { source.offset_of(starts[index]) };
    let end = starts.get(index + 1).map_or(source.text.len(), |next| source.offset_of(next));
    let lines_before = source.text[..start].matches('\n').count();
    Ok(Some("\n".repeat(lines_before) + &source.text[start..end]))
}

/// Returns the first line, if it is one of `HEADINGS`, and each later one of the same kind that
/// starts another frame.
fn headings(text: &str) -> Vec<&str> {
    let first = filled_lines(text).next().unwrap_or_default();
    let Some(heading) = HEADINGS.into_iter().find(|heading| first.starts_with(heading)) else {
        return Vec::new();
    };
    // In these two formats a heading may be repeated among the comments. In the others, a frame of
    // an empty board is nothing but its heading.
    let needs_cells = [rle::EXTENSION, NAME_FIELD].contains(&heading);
    let mut starts = Vec::new();
    let mut is_due = true;
    for line in filled_lines(text) {
        if line.starts_with(heading) && is_due {
            starts.push(line);
            is_due = !needs_cells;
        } else {
            is_due |= !is_comment(line);
        }
    }
    starts
}

/// Returns the lines of the text if each could be what `--format coords` prints for one generation,
/// unless the user has asked for one list.
fn starts_of_coords(source: Source<'_>) -> Option<Vec<&str>> {
    let choice = &source.options.choice;
    let is_one_list = choice.kind() == Some(TextKind::List) && choice.pattern.is_none();
    let lines = filled_lines(source.text);
    if is_one_list || lines.clone().nth(1).is_none() {
        return None;
    }
    let rows: Vec<(i64, i64)> = lines.clone().map(first_and_last_row).collect::<Option<_>>()?;
    // People also write a long list with a line for each cell, or for each row.
    let is_row_by_row =
        rows.iter().all(|(first, last)| first == last) && rows.is_sorted_by(|a, b| a < b);
    (source.text.contains('|') && !is_row_by_row).then(|| lines.collect())
}

/// Returns the least and the greatest y in a line such as `(0,1)|(0,2)`. Returns `None` unless it
/// is in just that form, with its cells in reading order.
fn first_and_last_row(line: &str) -> Option<(i64, i64)> {
    let cell = |text: &str| {
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        Some((y.parse::<i64>().ok()?, x.parse::<i64>().ok()?))
    };
    let mut cells = line.split('|').map(cell);
    let first = cells.next()??;
    let last = cells.try_fold(first, |previous, next| next.filter(|&next| next > previous))?;
    Some((first.0, last.0))
}
