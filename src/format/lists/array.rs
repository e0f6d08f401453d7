//! Arrays as programming languages write them, with or without a declaration.

use super::groups::{as_mark, is_number, read_groups, values};
use crate::format::comments::{self, is_comment};
use crate::format::{filled_lines, offset_in, picture};
use crate::life::count::counted;
use crate::life::text::quoted;
use crate::life::{Error, Pattern, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// What some languages write before each row.
const KEYWORDS: [&str; 8] = ["vec!", "&", "new", "int", "bool", "boolean", "listOf", "arrayOf"];

/// `None` if there is no array of cells in `text`.
pub fn read_array(text: &str) -> Option<Result<Pattern>> {
    let groups: Vec<&str> = innermost_brackets(text).filter(|group| is_data(group)).collect();
    let (first, last) = (*groups.first()?, *groups.last()?);
    let before = &text[..offset_in(text, first) - 1];
    let after = &text[offset_in(text, last) + last.len() + 1..];
    let is_nested = before.contains(OPENERS) && after.contains(CLOSERS);
    // Prose has numbers in brackets too.
    let is_declared = before.trim_end().ends_with('=');
    if !is_nested
        && !is_declared
        && !is_strings(first)
        && filled_lines(before).any(|line| !is_comment(line))
    {
        return None;
    }
    Some(check(text, &groups).and_then(|()| {
        let mut pattern = match groups[..] {
            [rows] if is_strings(rows) => read_strings(text, rows)?,
            // MATLAB parts rows with `;`, and a flat array is often written a row to a line.
            [all] if rows_within(all).nth(1).is_some() => read_groups(text, rows_within(all))?,
            _ => read_groups(text, groups.iter().copied())?,
        };
        if let Some(line) = doubtful_line(before, after) {
            comments::warn_of_skipping(text, line, &mut pattern);
        }
        Ok(pattern)
    }))
}

/// What lies between each opening bracket and the next bracket, if that one closes.
fn innermost_brackets(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(OPENERS).filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(is_bracket)?;
        rest[end..].starts_with(CLOSERS).then(|| &rest[..end])
    })
}

fn is_bracket(c: char) -> bool {
    OPENERS.contains(&c) || CLOSERS.contains(&c)
}

fn is_value(value: &str) -> bool {
    is_number(value) || as_mark(value).is_some()
}

/// A single number in brackets is the length of an array, and no part of it.
fn is_data(group: &str) -> bool {
    values(group).nth(1).is_some() && (values(group).any(is_value) || is_strings(group))
}

/// Nothing, unless each part has several values.
fn rows_within(group: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = group.split([';', '\n']).filter(|part| values(part).next().is_some());
    let are_rows = parts.clone().all(|part| values(part).nth(1).is_some());
    parts.filter(move |_| are_rows)
}

/// Whether it holds whole rows, as `".O.", "..O"` does.
fn is_strings(group: &str) -> bool {
    group.contains(QUOTES)
        && values(group).all(picture::is_row)
        && values(group).any(|row| as_mark(row).is_none())
}

/// Refuses groups that are not all the parts of one array.
fn check(text: &str, groups: &[&str]) -> Result<()> {
    let refuse = |cause: String, part: &str| Err(Error::invalid(cause).at_part(text, part));
    let length = values(groups[0]).count();
    let mut previous_end = offset_in(text, groups[0]);
    for &group in groups {
        let start = offset_in(text, group);
        if let Some(word) = stray_words(&text[previous_end..start]).next() {
            return refuse(
                format!("expected the next row or cell of the array, not {}", quoted(word)),
                word,
            );
        }
        // Between two rows or cells one bracket closes. More means a deeper level, or a second array.
        let closed = |line: &str| code_in(line).replace("[]", "").matches(CLOSERS).count();
        if text[previous_end..start].lines().map(closed).sum::<usize>() > 1 {
            return refuse("a second array starts here: give one at a time".into(), group);
        }
        if is_commented_out(&text[..start]) {
            return refuse(
                "these cells are in a comment: take out the comment, or its mark".into(),
                group,
            );
        }
        if let Some(odd) = values(group)
            .find(|value| !is_value(value))
            .filter(|_| groups.len() > 1 || !is_strings(group))
        {
            return refuse(
                format!("expected a whole number, true or false, not {}", quoted(odd)),
                odd,
            );
        }
        if values(group).count() != length {
            let found = counted(values(group).count() as u64, "value");
            return refuse(format!("this has {found}, and the first has {length}"), group);
        }
        previous_end = start + group.len();
    }
    Ok(())
}

/// A line beside the array that is more than its declaration or its closing brackets. A
/// declaration is one line, and gives no other values.
fn doubtful_line<'a>(before: &'a str, after: &'a str) -> Option<&'a str> {
    let gives_a_value = |line: &str| {
        let is_literal =
            |value: &str| value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '"');
        line.split([':', '=']).skip(1).any(is_literal)
    };
    let mut above =
        filled_lines(before).filter(|line| stray_words(line).next().is_some()).peekable();
    let first = above.next().filter(|line| gives_a_value(line) || above.peek().is_some());
    first.or_else(|| filled_lines(after).find(|line| stray_words(line).next().is_some()))
}

fn comment_start(line: &str) -> Option<usize> {
    let is_a_mark = |at: &usize| line[..*at].ends_with(QUOTES);
    [line.find("//"), line.find('#').filter(|at| !is_a_mark(at))].into_iter().flatten().min()
}

fn code_in(line: &str) -> &str {
    &line[..comment_start(line).unwrap_or(line.len())]
}

/// Whether what follows `before` is in a comment.
fn is_commented_out(before: &str) -> bool {
    // An array may be one very long line, which must not be searched again for each group.
    const LONGEST_LOOK_BACK: usize = 200;
    let before =
        &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LOOK_BACK))..];
    let line = before.rsplit('\n').next().unwrap_or(before);
    !line.contains(QUOTES) && comment_start(line).is_some()
}

/// Whatever is neither punctuation, a keyword nor a comment.
fn stray_words(part: &str) -> impl Iterator<Item = &str> {
    let code = part.lines().map(code_in);
    let words = code.flat_map(|line| line.split(|c: char| " ,;|".contains(c) || is_bracket(c)));
    words.filter(|word| !word.is_empty() && !KEYWORDS.contains(word))
}

/// The blanks within the quotation marks may be dead cells.
fn read_strings(text: &str, group: &str) -> Result<Pattern> {
    let rows: Vec<&str> = group.split(QUOTES).skip(1).step_by(2).collect();
    picture::read(&rows.join("\n")).map_err(|error| error.at_part(text, group))
}
