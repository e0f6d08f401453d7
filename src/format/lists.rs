//! Cells as a spreadsheet or a program lists them: lines of numbers, or arrays in brackets.
//!
//! Either is first cut into *groups* of values. Groups of two numbers are coordinates, and longer
//! groups of zeros and ones, or of `false` and `true`, are the rows of a picture.

use super::comments::{self, is_comment};
use super::{filled_lines, integer, picture};
use crate::life::count::counted;
use crate::life::{CellsBuilder, Error, Pattern, Point, Result};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

fn values(group: &str) -> impl Iterator<Item = &str> + Clone {
    group
        .split([' ', '\n', ',', ';'])
        .map(|value| value.trim_matches(['"', '\'']))
        .filter(|value| !value.is_empty())
}

fn is_number(value: &str) -> bool {
    let digits = value.strip_prefix(['-', '+']).unwrap_or(value);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The mark that a value stands for in a picture.
fn as_mark(value: &str) -> Option<&str> {
    match value {
        _ if value.eq_ignore_ascii_case("true") => Some("1"),
        _ if value.eq_ignore_ascii_case("false") => Some("0"),
        _ => Some(value).filter(|value| value.chars().count() == 1 && picture::is_row(value)),
    }
}

/// Whether it has two values or more, and all are numbers.
pub fn is_numbers(line: &str) -> bool {
    let mut values = line.split('|').flat_map(values);
    values.clone().nth(1).is_some() && values.all(is_number)
}

/// Whether the lines below any comments are a list of cells, and not a picture.
pub fn is_in_lines(text: &str) -> bool {
    let lines = filled_lines(text).filter(|line| !is_comment(line));
    let Some(first) = lines.clone().next() else { return false };
    let is_true_or_false = |value: &str| as_mark(value).is_some_and(|mark| mark != value);
    if values(first).next().is_some_and(is_true_or_false) || columns_heading(text).is_some() {
        return true;
    }
    // A size may stand above a picture, on one line or two.
    let has_a_picture_below = lines.clone().nth(1).is_some()
        && [1, 2].into_iter().any(|size_lines| {
            let mut below = lines.clone().skip(size_lines);
            below.clone().any(|line| !could_be_a_cell(line)) && below.all(picture::is_row)
        });
    let is_binary_rows = values(first).any(|value| value.len() > 1 && value.starts_with('0'))
        && picture::is_row(first);
    is_numbers(first) && !has_a_picture_below && !is_binary_rows
}

fn could_be_a_cell(line: &str) -> bool {
    groups_in(line).all(|group| values(group).count() == 2 && is_numbers(group))
}

/// A line such as `x,y` that has only titles above it, and whether it puts y first.
fn columns_heading(text: &str) -> Option<(&str, bool)> {
    const MOST_TITLES: usize = 5;
    let is =
        |name: &str, names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
    let (across, down) = (["x", "col", "column"], ["y", "row"]);
    let lines =
        filled_lines(text).filter(|line| !is_comment(line) && values(line).next().is_some());
    lines.take(MOST_TITLES + 1).find_map(
        |line| match values(line).take(3).collect::<Vec<_>>()[..] {
            [first, second] if is(first, &across) && is(second, &down) => Some((line, false)),
            [first, second] if is(first, &down) && is(second, &across) => Some((line, true)),
            _ => None,
        },
    )
}

/// A line holds several groups if it has two kinds of separator, as `0,1 0,2` and `0 1; 0 2` do.
fn groups_in(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_a_list = |part: &str| values(part).nth(1).is_some();
    let divides = |separator: &char| {
        line.contains(*separator)
            && line.split(*separator).filter(|part| !part.trim().is_empty()).all(is_a_list)
    };
    let separator = ['|', ';', ' ', ','].into_iter().find(divides).unwrap_or('\n');
    line.split(separator).filter(|group| values(group).next().is_some())
}

pub fn read_lines(text: &str) -> Result<Pattern> {
    let heading = columns_heading(text);
    let start =
        heading.map_or(0, |(line, _)| line.as_ptr().addr() - text.as_ptr().addr() + line.len());
    let lines = filled_lines(&text[start..]).filter(|line| !is_comment(line));
    let groups = lines.clone().flat_map(groups_in);
    // `0,1 1,1` can only be two cells, and so can whatever stands under `x,y`.
    let are_cells = heading.is_some()
        || lines.clone().any(|line| could_be_a_cell(line) && groups_in(line).nth(1).is_some());
    let mut pattern = match heading {
        _ if !are_cells => read_groups(text, groups)?,
        _ => read_cells(text, groups, heading.is_some_and(|(_, is_y_first)| is_y_first))?,
    };
    let titles = filled_lines(&text[..start])
        .filter(|&line| heading.is_none_or(|(heading, _)| heading != line));
    for line in titles.chain(filled_lines(&text[start..]).filter(|line| is_comment(line))) {
        comments::note(text, line, &mut pattern);
        if is_numbers(line) {
            comments::warn_of_skipping(text, line, &mut pattern);
        }
    }
    Ok(pattern)
}

/// `None` if there is no array of cells in `text`.
pub fn read_array(text: &str) -> Option<Result<Pattern>> {
    // Each is between an opening bracket and the next bracket, if that closes.
    let innermost = text.match_indices(OPENERS).filter_map(|(at, _)| {
        let rest = &text[at + 1..];
        let end = rest.find(|c| OPENERS.contains(&c) || CLOSERS.contains(&c))?;
        rest[end..].starts_with(CLOSERS).then(|| &rest[..end])
    });
    let is_strings =
        |group: &str| group.contains(['"', '\'']) && values(group).all(picture::is_row);
    let is_values = |group: &&str| {
        let is_value = |value: &str| is_number(value) || as_mark(value).is_some();
        values(group).nth(1).is_some() && (values(group).all(is_value) || is_strings(group))
    };
    let groups: Vec<&str> = innermost.filter(is_values).collect();
    let offset = |group: &str| group.as_ptr().addr() - text.as_ptr().addr();
    let (first, last) = (*groups.first()?, *groups.last()?);
    let (before, after) = (&text[..offset(first) - 1], &text[offset(last) + last.len()..]);
    let is_nested = before.contains(OPENERS) && after[1..].contains(CLOSERS);
    if !is_nested && !is_strings(first) && filled_lines(before).any(|line| !is_comment(line)) {
        return None;
    }

    let gaps =
        groups.windows(2).map(|pair| &text[offset(pair[0]) + pair[0].len()..offset(pair[1])]);
    if let Some(stray) = gaps.flat_map(words_outside_comments).find(|word| !is_syntax(word)) {
        return Some(Err(Error::invalid(format!(
            "expected the next row or cell of the array, not {}",
            crate::life::text::quoted(stray)
        ))
        .at_part(text, stray)));
    }
    if let Some(hidden) = groups.iter().find(|group| is_commented_out(text, offset(group))) {
        return Some(Err(Error::invalid(
            "these cells are in a comment: take out the comment, or its mark",
        )
        .at_part(text, hidden)));
    }
    let uneven = groups.iter().find(|group| values(group).count() != values(first).count());
    let pattern = match (uneven, &groups[..]) {
        (Some(group), _) => {
            let (found, expected) = (values(group).count() as u64, values(first).count());
            Err(Error::invalid(format!(
                "this has {}, and the first has {expected}",
                counted(found, "value")
            ))
            .at_part(text, group))
        }
        (_, [rows]) if is_strings(rows) && values(rows).any(|row| as_mark(row).is_none()) => {
            read_strings(text, rows)
        }
        _ => read_groups(text, groups.iter().copied()),
    };
    Some(pattern.map(|mut pattern| {
        // A declaration is one line with no values of its own, but for the sizes in brackets.
        let declaration =
            filled_lines(before).filter(|line| !is_comment(line) && comments::has_a_word(line));
        let has_values = |line: &&str| {
            line.split([':', '=']).skip(1).any(|value| {
                value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '"')
            })
        };
        let tail = filled_lines(after)
            .filter(|line| words_outside_comments(line).any(|word| !is_syntax(word)));
        if let Some(line) = declaration
            .clone()
            .find(has_values)
            .or(declaration.clone().nth(1).and(declaration.clone().next()))
            .or(tail.clone().next())
        {
            comments::warn_of_skipping(text, line, &mut pattern);
        }
        pattern
    }))
}

fn comment_start(line: &str) -> Option<usize> {
    let is_a_mark = |at: &usize| line[..*at].ends_with(['"', '\'']);
    [line.find("//"), line.find('#').filter(|at| !is_a_mark(at))].into_iter().flatten().min()
}

fn is_commented_out(text: &str, offset: usize) -> bool {
    const LONGEST_LOOK_BACK: usize = 200;
    let before = &text[text.ceil_char_boundary(offset.saturating_sub(LONGEST_LOOK_BACK))..offset];
    let line = before.rsplit('\n').next().unwrap_or(before);
    !line.contains(['"', '\'']) && comment_start(line).is_some()
}

fn words_outside_comments(part: &str) -> impl Iterator<Item = &str> {
    let code = part.lines().map(|line| &line[..comment_start(line).unwrap_or(line.len())]);
    code.flat_map(|line| {
        line.split(|c: char| " ,;|".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c))
    })
    .filter(|word| !word.is_empty())
}

/// What some languages write before each row.
fn is_syntax(word: &str) -> bool {
    ["vec!", "&", "new", "int", "bool", "boolean", "listOf", "arrayOf"].contains(&word)
}

/// Rows in quotation marks, whose blanks may be dead cells.
fn read_strings(text: &str, group: &str) -> Result<Pattern> {
    let rows: Vec<&str> = group.split(['"', '\'']).skip(1).step_by(2).collect();
    picture::read(&rows.join("\n")).map_err(|error| error.at_part(text, group))
}

fn read_groups<'a>(
    text: &'a str,
    groups: impl Iterator<Item = &'a str> + Clone,
) -> Result<Pattern> {
    let mut all = groups.clone().flat_map(values);
    if !all.clone().all(|value| as_mark(value).is_some()) {
        return read_cells(text, groups, false);
    }
    let are_pairs = all.clone().all(is_number)
        && (groups.clone().all(|group| values(group).count() == 2)
            || groups.clone().count() == 1 && all.clone().count() % 2 == 0);
    // There are only four cells in 0 and 1, so a list of cells that is any longer repeats itself.
    let pairs = all.clone().count() as u128 / 2;
    let cells = are_pairs.then(|| read_cells(text, groups.clone(), false)).transpose()?;
    if let Some(mut pattern) = cells.filter(|pattern| pattern.population() == pairs) {
        let doubt = "the zeros and ones were read as (x,y) cells, though they could be a picture";
        pattern.warnings.extend((pairs > 1).then(|| doubt.into()));
        return Ok(pattern);
    }
    let row = |group| values(group).filter_map(as_mark).collect::<Vec<_>>().join(",") + "\n";
    let place = all.next().unwrap_or(text);
    let mut pattern = picture::read(&groups.map(row).collect::<String>())
        .map_err(|error| error.at_part(text, place))?;
    let doubt = "the zeros and ones were read as a picture, though they could be (x,y) cells";
    pattern.warnings.extend(are_pairs.then(|| doubt.into()));
    if place.len() > 1 {
        pattern.reading = pattern.reading.map(|reading| reading.replace("`1`", "`true`"));
    }
    Ok(pattern)
}

fn read_cells<'a>(
    text: &'a str,
    groups: impl Iterator<Item = &'a str> + Clone,
    is_y_first: bool,
) -> Result<Pattern> {
    let (mut builder, mut crowded) = (CellsBuilder::default(), None);
    for group in groups.clone() {
        let mut numbers = values(group).map(|value| integer(text, value, "a coordinate"));
        while let Some(first) = numbers.next() {
            let lone = || {
                let found = counted(values(group).count() as u64, "number");
                Error::invalid(format!("a cell is two numbers, x and y, and this has {found}"))
                    .at_part(text, group.trim_start())
            };
            let (first, second) = (first?, numbers.next().ok_or_else(lone)??);
            let cell =
                if is_y_first { Point::new(second, first) } else { Point::new(first, second) };
            builder.add_run(cell, 1).map_err(|error| error.at_part(text, group))?;
        }
        crowded = crowded.or(values(group).nth(2).and(Some(group)));
    }
    let mut pattern = Pattern::from(builder.finish()?);
    pattern.reading = Some(if is_y_first { "(y,x) cells" } else { "(x,y) cells" }.into());
    // One long line has only lost its line ends. Several could be a table of some other kind.
    if let Some(group) = crowded.filter(|_| groups.count() > 1) {
        let number = comments::line_number(text, group);
        pattern.warnings.push(format!(
            "line {number} has more than two numbers, which were read as several (x,y) cells"
        ));
    }
    Ok(pattern)
}
