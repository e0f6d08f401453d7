//! Removes the labels that people and programs write beside the rows of a picture, and above its
//! columns.

use crate::format::looks::{is_comment, is_row};
use crate::format::values::{cell_state, unquoted, values};

const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', ':', '|'];

/// Takes out of `lines` the numbers before the rows, if every row has one, and the line that names
/// the columns.
///
/// In a matrix of numbers a label looks like a cell. So labels are taken from a matrix only if a
/// line above it names each column, as pandas and R do, and its rows have nothing but zeros and
/// ones.
pub fn remove(lines: &mut Vec<&str>) {
    let is_filled = |line: &&str| !is_comment(line) && !line.trim().is_empty();
    let Some(top) = lines.iter().position(is_filled) else { return };
    let end = lines.iter().rposition(is_filled).map_or(top, |last| last + 1);
    let columns = columns_named_in(lines[top]);
    let below = &lines[top + 1..end];
    let fits_the_names = |row: &&str| {
        let is_a_matrix_row =
            values(row).all(|value| cell_state(value).is_some_and(|state| state < 2));
        is_a_matrix_row && Some(values(row).count()) == columns || is_in_glyphs(row)
    };
    // The three cases are labels on both columns and rows, on columns alone, and on rows alone.
    let rows = match columns.and_then(|_| without_numbers(below)) {
        Some(rows) if rows.iter().all(fits_the_names) => rows,
        _ if columns.is_some() && below.len() > 1 && below.iter().all(fits_the_names) => {
            below.to_vec()
        }
        _ => match without_numbers(&lines[top..end]) {
            Some(rows) if rows.iter().all(|row| is_in_glyphs(row)) => rows,
            _ => return,
        },
    };
    lines.splice(top..end, rows);
}

/// Returns whether it is a row with no digits, so that a label can't be mistaken for a cell.
fn is_in_glyphs(row: &str) -> bool {
    is_row(row) && !row.contains(|c: char| c.is_ascii_digit())
}

/// Returns how many columns a heading such as `0 1 2`, `012`, `A,B,C` or `"","V1","V2","V3"` names,
/// if it names several.
fn columns_named_in(line: &str) -> Option<usize> {
    let mut names: Vec<&str> =
        values(line).map(|name| name.trim_start_matches('V')).take(1 << 16).collect();
    // In a heading such as `012` each digit names a column. Only the first ten can count up.
    if let [digits] = names[..] {
        names = digits.split_inclusive(char::is_numeric).take(10).collect();
    }
    let are_letters = names.iter().zip('A'..).all(|(name, letter)| name.chars().eq([letter]));
    // Two names are more often a cell, but not after the empty corner that pandas leaves.
    let fewest = if line.starts_with(',') { 2 } else { 3 };
    (names.len() >= fewest && (are_letters || count_up(&names))).then_some(names.len())
}

/// Returns the rows without the numbers that they start with, if those count up.
fn without_numbers<'a>(rows: &[&'a str]) -> Option<Vec<&'a str>> {
    let parts = rows.iter().map(|row| row.trim_start().split_once(SEPARATORS));
    let parts = parts.map(|it| it.filter(|(number, _)| cell_state(unquoted(number)).is_some()));
    let (numbers, rows): (Vec<&str>, Vec<&str>) = parts.collect::<Option<_>>()?;
    (rows.len() > 1 && count_up(&numbers)).then_some(rows)
}

/// Returns whether `labels` are consecutive numbers that start at 0 or 1.
fn count_up(labels: &[&str]) -> bool {
    (0..=1).any(|first| {
        labels
            .iter()
            .zip(first..)
            .all(|(label, number)| unquoted(label).parse::<u64>() == Ok(number))
    })
}
