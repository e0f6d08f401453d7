//! From groups of values to cells.

use crate::format::{comments, integer, picture};
use crate::life::count::counted;
use crate::life::{CellsBuilder, Error, Pattern, Point, Result};

/// Without their quotation marks, and `1.0` as `1`.
pub fn values(group: &str) -> impl Iterator<Item = &str> + Clone {
    group
        .split([' ', '\n', ',', ';'])
        .map(|value| value.trim_matches(['"', '\'']))
        .map(without_zero_fraction)
        .filter(|value| !value.is_empty())
}

pub fn is_number(value: &str) -> bool {
    let digits = value.strip_prefix(['-', '+']).unwrap_or(value);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The mark that a value stands for in a picture.
pub fn as_mark(value: &str) -> Option<&str> {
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

fn without_zero_fraction(value: &str) -> &str {
    value.trim_end_matches('0').strip_suffix('.').filter(|whole| is_number(whole)).unwrap_or(value)
}

/// As a picture if the values are all marks, and otherwise as cells.
pub fn read_groups<'a>(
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
    let mut pattern = picture::read(&groups.clone().map(row).collect::<String>())
        .map_err(|error| error.at_part(text, place))?;
    let doubt = "the zeros and ones were read as a picture, though they could be (x,y) cells";
    pattern.warnings.extend(are_pairs.then(|| doubt.into()));
    let is_flat = groups.count() == 1 && pairs > 2;
    pattern.warnings.extend(
        (is_flat && !are_pairs)
            .then(|| "the values were read as one row: give each row a line".into()),
    );
    if place.len() > 1 {
        pattern.reading = pattern.reading.map(|reading| reading.replace("`1`", "`true`"));
    }
    Ok(pattern)
}

pub fn read_cells<'a>(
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
    pattern.reading = Some(if is_y_first { "(y,x) pairs" } else { "(x,y) pairs" }.into());
    // One long line has only lost its line ends. Several could be a table of some other kind.
    if let Some(group) = crowded.filter(|_| groups.count() > 1) {
        let number = comments::line_number(text, group);
        pattern.warnings.push(format!(
            "line {number} has more than two numbers, which were read as several (x,y) cells"
        ));
    }
    Ok(pattern)
}
