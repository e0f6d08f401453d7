//! Decides what the blanks and the empty lines of a picture mean, where that is not plain: whether
//! an empty line ends a picture, and whether a cell is two characters wide.

use super::lines::is_unused;
use super::spacing::Spacing;
use crate::format::looks::is_comment;
use crate::format::options::{ReadAs, TextKind};
use crate::format::question::Answer;
use crate::format::source::Source;
use crate::life::Result;

fn is_filled(row: &&str) -> bool {
    !row.trim().is_empty()
}

/// Cuts `lines` wherever one picture may end and another begin. That is at a comment, and at an
/// empty line among rows that are written in full, since a row of dead cells would then have been
/// written out too. The lines before `first_row` give a size, and stay with the first part.
///
/// In a plaintext file, which has `!` comments, an empty line is always a row.
pub fn parts<'a>(
    source: Source,
    lines: &[&'a str],
    first_row: usize,
    is_plaintext_file: bool,
) -> Vec<Vec<&'a str>> {
    let (sizes, rows) = lines.split_at(first_row);
    let blocks: Vec<&[&str]> =
        rows.split(|row| !is_filled(row)).filter(|block| !block.is_empty()).collect();
    let is_even = |rows: &[&str]| rows.iter().all(|row| row.trim().len() == rows[0].trim().len());
    let is_padded = rows.iter().any(|row| row.trim_end().ends_with(['.', '0']));
    let is_in_full = blocks.len() > 1
        && !is_plaintext_file
        && Spacing::of(source, rows).is_ok_and(|spacing| !spacing.has_blank_rows())
        && (is_even(&blocks.concat()) || is_padded && blocks.iter().all(|block| is_even(block)));
    let is_double_spaced = is_in_full
        && is_padded
        && blocks.len() > 2
        && rows.len() == 2 * blocks.len() - 1
        && is_even(&blocks.concat());

    let mut parts = vec![sizes.to_vec()];
    let mut previous = None;
    for &row in rows.iter().filter(|row| !is_in_full || is_filled(row)) {
        let between = previous.replace(row).map_or("", |previous| {
            &source.after(previous)
                [..source.offset_of(row) - source.offset_of(previous) - previous.len()]
        });
        let is_a_gap = |line: &str| {
            is_comment(line)
                || is_in_full && !is_double_spaced && (line.trim().is_empty() || is_unused(line))
        };
        // The first piece is the end of the line above, and the last is the start of this one.
        let mut lines_between = between.split('\n');
        lines_between.next();
        lines_between.next_back();
        match parts.last_mut() {
            Some(part) if !lines_between.any(is_a_gap) => part.push(row),
            _ => parts.push(vec![row]),
        }
    }
    for part in &mut parts {
        while part.pop_if(|row| !is_filled(&&**row)).is_some() {}
        part.drain(..part.iter().take_while(|row| !is_filled(row)).count());
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// Refuses rows that differ both in their length and in the blanks before them, although they have
/// a glyph for dead cells. Those blanks could be cells, or only indentation.
pub fn check_the_indentation(source: Source, rows: &[&str], spacing: Spacing) -> Result<()> {
    let differing = |measure: fn(&str) -> usize| {
        rows.iter().copied().filter(is_filled).find(|row| measure(row) != measure(rows[0]))
    };
    let is_ragged =
        spacing == Spacing::BlanksAreNothing && differing(|row| row.trim().len()).is_some();
    match differing(|row| row.len() - row.trim_start().len()).filter(|_| is_ragged) {
        Some(row) => {
            let cause = "the blanks that rows start with could be dead cells: write . for those";
            Err(source.fault(row, cause))
        }
        None => Ok(()),
    }
}

/// If each cell is two characters wide, returns which of the two stands for it, as 0 or 1.
///
/// Programs print `██` or `O ` for a cell, because a terminal's characters are tall. This asks if
/// the rows would also make sense with a character for each cell.
pub fn half_of_a_wide_cell(
    source: Source,
    rows: &[&str],
    spacing: Spacing,
) -> Result<Option<usize>> {
    if !matches!(spacing, Spacing::BlanksAreDead | Spacing::BlanksAreNothing) {
        return Ok(None);
    }
    let filled: Vec<&str> = rows.iter().copied().filter(is_filled).map(str::trim_end).collect();
    let Some(first) = filled.first() else { return Ok(None) };
    let half = if spacing == Spacing::BlanksAreDead {
        first.chars().take_while(|&c| c == ' ').count() % 2
    } else {
        0
    };
    if source.is_said_to_be(TextKind::Picture) {
        return Ok((source.options.choice.read_as == Some(ReadAs::WidePicture)).then_some(half));
    }
    let is_in_pairs = |row: &&str| row.chars().step_by(2).eq(row.chars().skip(1).step_by(2));
    let is_doubled = first.contains(['█', '▓', '░'])
        && filled.iter().all(is_in_pairs)
        && filled.iter().any(|row| row.chars().count() > 2);
    let has_only_every_other = |row: &&str| row.chars().skip(1 - half).step_by(2).all(|c| c == ' ');
    let is_spaced = spacing == Spacing::BlanksAreDead
        && filled.iter().all(has_only_every_other)
        && filled.iter().any(|row| row.trim().chars().count() > 1);
    // A pattern that is made of blocks has all its cells in pairs too, and so are its rows.
    let could_be_blocks =
        filled.len() == 1 || filled.chunk_by(|a, b| a == b).all(|run| run.len() > 1);
    if is_spaced || is_doubled && could_be_blocks {
        let answers = [
            Answer::read_as(ReadAs::WidePicture, "two characters to a cell"),
            Answer::read_as(ReadAs::Picture, "one character to a cell"),
        ];
        return Err(source.ask(first, "a cell could be one character wide or two", answers));
    }
    Ok(is_doubled.then_some(0))
}

/// Returns the lines just above and just below `rows` that have nothing but blanks, and as many
/// characters as the first row has cells. They are the margins of a picture whose dead cells are
/// blanks.
pub fn blank_rows_around<'a>(source: Source<'a>, rows: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>) {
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
