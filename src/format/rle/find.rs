//! Finds the RLE patterns in a text. A forum post may have several, with prose around them.

use super::header::starts_with_header;
use crate::format::comments::CommentLine;
use crate::format::filled_lines;
use crate::format::looks::is_comment;
use crate::format::options::TextKind;
use crate::format::source::Source;

/// The slices of a text that belong to one pattern.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    /// The comments and the prose above it.
    pub preamble: &'a str,
    /// Its header, if it has one, and its cells. The last pattern also has the rest of the text.
    pub rest: &'a str,
}

impl Found<'_> {
    /// Returns the last name in the preamble, or else the header line, or else an empty string.
    pub fn name(&self) -> String {
        let names = filled_lines(self.preamble).map(CommentLine::of);
        let name = names
            .filter_map(|note| if let CommentLine::Name(name) = note { Some(name) } else { None });
        let header = || self.rest.lines().next().filter(|line| starts_with_header(line));
        name.last().or_else(header).unwrap_or_default().trim().to_owned()
    }
}

/// Returns the patterns in `text`, which must be the source's text or a first part of it, so that
/// offsets are the same in both.
pub fn patterns<'a>(source: Source<'a>, text: &'a str) -> Vec<Found<'a>> {
    let mut found = Vec::new();
    let mut above = 0;
    let mut next = first_start(source, text);
    while let Some(start) = next {
        let end = end_of_cells(source, &text[start..]);
        next = end.and_then(|end| next_start(source, &text[end..]));
        let end = next.and(end).unwrap_or(text.len());
        found.push(Found { preamble: &text[above..start], rest: &text[start..end] });
        above = end;
    }
    found
}

/// Returns the offset at which the first pattern starts. That is the first of these to be found:
///
/// - a header at the start of a line, and then a header in the middle of one;
/// - the first line that is no comment, if it looks like cells;
/// - any line that is plainly cells, if the text has a `!`;
/// - the first line that is no comment, if the user has asked for RLE;
/// - a text that is nothing but `!`, which is an empty pattern.
fn first_start(source: Source, text: &str) -> Option<usize> {
    let lines = filled_lines(text);
    let mut data = lines.clone().filter(|line| !is_comment(line));
    let has_states = source.rule_to_run_under(None).is_some_and(|rule| rule.states() > 2);
    let is_asked_for = source.is_said_to_be(TextKind::Rle);
    let first_data = data.clone().next();
    let start = (lines.clone().find(|line| starts_with_header(source.from(line))))
        .or_else(|| lines.clone().find_map(|line| header_within(source, line)))
        .or(first_data.filter(|line| {
            looks_like_cells(line) || has_states && is_lettered(line) && text.contains(['$', '!'])
        }))
        .or_else(|| data.find(|line| is_plainly_cells(line)).filter(|_| text.contains('!')))
        .or(first_data.filter(|_| is_asked_for))
        .or((text.trim() == "!").then_some(text))?;
    Some(source.offset_of(start))
}

/// Returns where the next pattern in `rest` starts, as an offset in the source's text. After the
/// first pattern, only text that is certainly RLE counts, so it has to end with cells and a `!`.
fn next_start(source: Source, rest: &str) -> Option<usize> {
    let mut lines = filled_lines(rest).filter(|line| !is_comment(line));
    let start = lines.find_map(|line| {
        header_within(source, line).or(Some(line).filter(|it| is_plainly_cells(it)))
    })?;
    let cells = rest[source.offset_of(start) - source.offset_of(rest)..].split_once('!')?.0;
    cells
        .trim_end()
        .ends_with(|c: char| c.is_ascii_alphanumeric() || "$.".contains(c))
        .then(|| source.offset_of(start))
}

/// Returns the offset, in the source's text, after the `!` that ends the pattern at the start of
/// `rest`. A `!` in a comment does not count.
fn end_of_cells(source: Source, rest: &str) -> Option<usize> {
    let is_in_a_comment = |at: usize| {
        rest[..at].rsplit('\n').next().is_some_and(|it| it.trim_start().starts_with('#'))
    };
    let mut from = 0;
    loop {
        let at = from + rest[from..].find('!')?;
        if !is_in_a_comment(at) {
            return Some(source.offset_of(rest) + at + 1);
        }
        from = at + rest[at..].find('\n')?;
    }
}

/// Finds a header in the middle of a line, as in `[code]x = 3, y = 3` and in files whose lines have
/// been joined.
fn header_within<'a>(source: Source<'a>, line: &'a str) -> Option<&'a str> {
    let starts_a_word = |at: &usize| !line[..*at].ends_with(char::is_alphanumeric);
    let starts = line.match_indices(['x', 'X']).map(|(at, _)| at).filter(starts_a_word);
    starts.map(|at| &line[at..]).find(|it| starts_with_header(source.from(it)))
}

fn is_rle_character(c: char) -> bool {
    c.is_ascii_digit() || "boBO$!.A ".contains(c)
}

/// Returns whether the line, up to any `!`, can hardly be anything but RLE. It has only the usual
/// characters, a live cell, and either a `$` or the form of `3o!`.
fn is_plainly_cells(line: &str) -> bool {
    let cells = line.split_inclusive('!').next().unwrap_or(line);
    let has_a_run = cells.starts_with(|c: char| c.is_ascii_digit()) && cells.ends_with("o!");
    (cells.contains('$') || has_a_run)
        && cells.contains(['o', 'O', 'A'])
        && cells.chars().all(is_rle_character)
}

/// Returns whether the line is written in the letters that RLE uses for more than two states.
fn is_lettered(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '0'..='9' | 'A'..='X' | 'p'..='y' | '.' | '$' | '!'))
}

/// Returns whether the line looks like the cells of an RLE. The test is loose, so that a line with
/// a typing error gets a message that points at the error.
fn looks_like_cells(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or(line);
    let has_a_run =
        cells.contains(|c: char| c.is_ascii_digit()) && cells.contains(['o', 'b', 'O', 'B']);
    if cells.chars().all(is_rle_character) {
        return cells.contains('$') || line.contains('!') || has_a_run;
    }
    let first_word = cells.split(' ').next().unwrap_or(cells);
    let is_whole = line.ends_with('!') && has_a_run;
    (first_word.starts_with(is_rle_character) || is_lettered(line))
        && (first_word.contains('$') || is_whole)
}
