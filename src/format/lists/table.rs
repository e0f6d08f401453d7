//! Lines of numbers, as in a CSV file or `0,1 0,2`.

use super::groups::{as_mark, is_number, is_numbers, read_cells, read_groups, values};
use crate::format::comments::{self, is_comment};
use crate::format::{filled_lines, offset_in, picture};
use crate::life::{Pattern, Result};

/// Whether the lines below any comments are a list of cells, and not a picture.
pub fn is_in_lines(text: &str) -> bool {
    let lines = filled_lines(text).filter(|line| !is_comment(line));
    let Some(first) = lines.clone().next() else { return false };
    let is_true_or_false = |value: &str| as_mark(value).is_some_and(|mark| mark != value);
    if values(first).next().is_some_and(is_true_or_false) || columns_heading(text).is_some() {
        return true;
    }
    let is_a_row = |line: &str| picture::is_row(line) && !(line.contains('.') && is_numbers(line));
    // A size may stand above a picture, on one line or two.
    let has_a_picture_below = lines.clone().nth(1).is_some()
        && [1, 2].into_iter().any(|size_lines| {
            let mut below = lines.clone().skip(size_lines);
            below.clone().any(|line| !could_be_a_cell(line)) && below.all(is_a_row)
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
    // numpy writes the heading as a comment.
    let lines = filled_lines(text)
        .map(|line| line.trim_start_matches('#'))
        .filter(|line| values(line).next().is_some());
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
    let start = heading.map_or(0, |(line, _)| offset_in(text, line) + line.len());
    let lines = filled_lines(&text[start..]).filter(|line| !is_comment(line));
    let groups = lines.clone().flat_map(groups_in);
    // `0,1 1,1` can only be two cells, and so can whatever stands under `x,y`.
    let are_cells = heading.is_some()
        || lines.clone().any(|line| could_be_a_cell(line) && groups_in(line).nth(1).is_some());
    let is_y_first = heading.is_some_and(|(_, is_y_first)| is_y_first);
    let mut pattern =
        if are_cells { read_cells(text, groups, is_y_first)? } else { read_groups(text, groups)? };
    let titles = filled_lines(&text[..start])
        .filter(|&line| heading.is_none_or(|(heading, _)| !line.ends_with(heading)));
    for line in titles.chain(filled_lines(&text[start..]).filter(|line| is_comment(line))) {
        comments::note(text, line, &mut pattern);
        // A spreadsheet's errors start as comments do, with `#`.
        let has_a_number_field =
            line.split([',', ';']).skip(1).any(|field| is_number(field.trim()));
        if has_a_number_field || is_numbers(line) {
            comments::warn_of_skipping(text, line, &mut pattern);
        }
    }
    Ok(pattern)
}
