//! Reads lists of cells that are written in lines, as in a CSV file, `0,1 0,2` or `(0,1)|(0,2)`.

use super::pairs::{Listed, lie_within, read_groups};
use crate::format::column_names::{Columns, SEPARATORS, columns_in, fields};
use crate::format::comments::{self, CommentLine};
use crate::format::heading::{self, SizeLines, is_prose, without_a_remark};
use crate::format::looks::{as_size, is_a_row_with_life, is_comment, is_row};
use crate::format::options::ReadAs;
use crate::format::reading::{Likelihood, Reading};
use crate::format::source::Source;
use crate::format::values::{is_numbers, unquoted, values};
use crate::format::{coords, filled_lines};
use crate::life::{Pattern, Point, Rect, Result, Space};

/// The lines of a text, each in one of three lists.
#[derive(Clone)]
struct ListLines<'a> {
    /// Comments, titles and prose.
    others: Vec<&'a str>,
    sizes: Vec<&'a str>,
    cells: Vec<&'a str>,
}

/// Reads a list. There may be two readings, because a first line of two numbers could be either a
/// cell or the size of the board.
pub fn read(source: Source) -> Vec<Result<Reading>> {
    if let Err(error) = source.spend_on_lines() {
        return vec![Err(error)];
    }
    let Some((parts, columns)) = divide(source) else { return Vec::new() };
    let as_it_stands = source.allowance().on_trial(|| read_parts(source, &parts, columns.as_ref()));
    let under_a_size = columns.is_none().then(|| read_under_a_size(source, parts)).flatten();
    match (source.options.choice.read_as, under_a_size) {
        (Some(ReadAs::SizedCoords), under_a_size) => Vec::from_iter(under_a_size.map(Ok)),
        (Some(ReadAs::Coords), _) if as_it_stands.is_ok() => vec![as_it_stands],
        (_, under_a_size) => [as_it_stands].into_iter().chain(under_a_size.map(Ok)).collect(),
    }
}

/// Sorts the lines of a text into sizes, cells and others, and finds the line that names the
/// columns, if there is one. Returns `None` if there is no list in the text.
fn divide(source: Source<'_>) -> Option<(ListLines<'_>, Option<Columns<'_>>)> {
    const MOST_LINES_ABOVE_COLUMNS: usize = 30;
    let lines = source.text.lines().filter(|line| values(line).next().is_some());
    let lines: Vec<&str> = lines.map(|line| without_a_remark(line.trim_matches(' '))).collect();
    let is_a_list = |line: &&str| coords::starts_a_list(line) || is_numbers(line);
    // A line of two bare numbers could be a size or a cell. Any other line that looks like a size
    // is passed over in looking for the first cell, unless no other line could be one.
    let is_only_a_size =
        |line: &str| as_size(line).is_some_and(|it| it.len() != 2 || !is_numbers(line));
    let first_list = lines.iter().position(|line| is_a_list(line) && !is_only_a_size(line));
    let first_list = first_list.or_else(|| lines.iter().position(is_a_list));

    let above = &lines[..first_list.unwrap_or(lines.len()).min(MOST_LINES_ABOVE_COLUMNS)];
    let columns = above.iter().enumerate().find_map(|(at, line)| Some((at, columns_in(line)?)));
    let (end_of_heading, start) = match &columns {
        Some((at, _)) => (*at, at + 1),
        None => (first_list?, first_list?),
    };
    let is_below = |line: &&&str| {
        is_comment(line) || is_prose(line) && (columns.is_none() || !line.contains(SEPARATORS))
    };
    // The cells end where only comments and prose are left. In a table with named columns, a line
    // with a separator is a record even if it has words.
    let end = lines.len() - lines[start..].iter().rev().take_while(is_below).count();
    let (sizes, mut others): (Vec<&str>, Vec<&str>) =
        lines[..end_of_heading].iter().partition(|line| as_size(line).is_some());
    let (comments, cells): (Vec<&str>, Vec<&str>) =
        lines[start..end].iter().partition(|line| is_comment(line));
    let has_a_picture_above =
        others.iter().any(|line| !is_comment(line) && is_a_row_with_life(line));
    let is_in_glyphs = |line: &&str| is_row(line) && !line.contains(char::is_numeric);
    let has_a_picture_below = cells.get(1).is_some_and(is_in_glyphs);
    others.extend(comments.into_iter().chain(lines[end..].iter().copied()));
    let is_a_list = !has_a_picture_above
        && !has_a_picture_below
        && (columns.is_some()
            || !heading::is_mostly_prose(&others, cells.len())
            || cells.first().is_some_and(|it| it.contains('|')));
    is_a_list.then(|| (ListLines { others, sizes, cells }, columns.map(|(_, columns)| columns)))
}

/// Splits a line into groups of numbers. It holds several groups if it has two kinds of separator,
/// as `0,1 0,2` and `0 1; 0 2` do.
fn groups_in(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_a_list = |part: &str| values(part).nth(1).is_some();
    let divides = |separator: &char| {
        line.contains(*separator)
            && line.split(*separator).filter(|part| !part.trim().is_empty()).all(is_a_list)
    };
    // A line has no `\n` in it, so splitting at that leaves it as one group.
    let separator = ['|', ';', '\t', ' ', ','].into_iter().find(divides).unwrap_or('\n');
    line.split(separator).filter(|group| values(group).next().is_some())
}

/// Makes a reading from lines that have been sorted.
fn read_parts(source: Source, parts: &ListLines, columns: Option<&Columns>) -> Result<Reading> {
    let mut pattern = Pattern::default();
    let (headings, others): (Vec<&str>, Vec<&str>) =
        parts.others.iter().partition(|line| is_a_pair_of_names(line));
    if let Some(line) = headings.first() {
        let doubt = "these columns are not called x and y";
        source.confirm(line, doubt, ReadAs::Coords, "an x and a y in each row")?;
    }
    heading::account_for(source, &others, &mut pattern)?;
    let size = SizeLines::read(source, &parts.sizes, &mut pattern)?;
    let lines = parts.cells.iter().copied();
    let listed = match (columns, &parts.cells[..]) {
        (Some(columns), _) if !columns.are_only_x_and_y() => {
            let rule = source.rule_to_run_under(pattern.rule.as_ref());
            columns.read(source, lines.map(|line| (line, fields(line))), rule)?
        }
        (_, [first, ..]) if coords::starts_a_list(first) => {
            let cells = coords::read(source, lines)?;
            Listed { entries: cells.population(), cells, is_y_first: false }
        }
        _ => read_groups(
            source,
            lines.flat_map(groups_in),
            columns.is_some_and(Columns::is_y_first),
        )?,
    };
    if columns.is_none() {
        check_the_gaps(source, &parts.cells, &listed)?;
    }
    // Below the first cell, a line of `#` is rather a row of a picture than a comment.
    let is_below =
        |line: &&&str| parts.cells.first().is_some_and(|first| line.as_ptr() > first.as_ptr());
    if let Some(row) = parts.others.iter().filter(is_below).find(|line| is_row(line)) {
        return Err(comments::stray_line(source, row));
    }
    // A list with `#N`, `#R` or `#D` above it is Life 1.06 without its header. Like any file, it is
    // under Life on the plane unless it says otherwise.
    let is_a_directive =
        |line: &str| ["#N", "#R", "#D"].contains(&line.split(' ').next().unwrap_or(line));
    if filled_lines(source.text).take_while(|line| is_comment(line)).any(is_a_directive) {
        pattern.rule.get_or_insert_default();
        pattern.space.get_or_insert(Space::Plane);
    }

    listed.into_reading_under(source, &size, pattern)
}

/// Returns whether the line is the heading of a table with two columns, such as `time,count`.
fn is_a_pair_of_names(line: &str) -> bool {
    let is_a_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    line.split_once(SEPARATORS).is_some_and(|(one, other)| {
        [one, other].map(unquoted).into_iter().all(is_a_name)
            && !other.starts_with(' ')
            && !one.eq_ignore_ascii_case(other)
            && !matches!(CommentLine::of(line), CommentLine::RuleInWords { .. })
    })
}

/// Refuses a list if the empty fields are in different places from line to line, or if every
/// line gives the same cell but with different blanks. The gaps may then be the dead cells of a
/// picture, which a list would lose.
fn check_the_gaps(source: Source, lines: &[&str], listed: &Listed) -> Result<()> {
    let empty_fields = |line: &str| {
        line.trim_end_matches(SEPARATORS)
            .split(SEPARATORS)
            .map(|it| it.trim().is_empty())
            .enumerate()
            .filter(|it| it.1)
            .collect::<Vec<_>>()
    };
    let is_one_cell_over_again = listed.cells.population() == 1 && listed.entries > 1;
    let in_full =
        |line: &str| source.text[..source.offset_of(line) + line.len()].rsplit('\n').next();
    let Some((first, rest)) = lines.split_first() else { return Ok(()) };
    let differs = |line: &&&str| {
        empty_fields(line) != empty_fields(first)
            || is_one_cell_over_again && in_full(line) != in_full(first)
    };
    let cause = "this line has its gaps in other places than the first, so a value may be missing";
    rest.iter().find(differs).map_or(Ok(()), |line| Err(source.fault(line, cause)))
}

/// Returns the reading in which a first line of two numbers is the size of the board, if that is as
/// likely as its being a cell. It is so if the other cells fit within that size, and as a cell
/// it would lie beyond them all or have none of them nearby. It is certain if a line with a count
/// follows, if the cells below are in round brackets, or if the board has that size.
fn read_under_a_size(source: Source, mut parts: ListLines) -> Option<Reading> {
    // A cell is alone if no other is within this distance of it.
    const ALONE: i64 = 2;
    let [a, b] = as_size(parts.cells.first()?)?[..] else { return None };
    let has_a_count =
        parts.cells.get(1).and_then(|line| as_size(line)).is_some_and(|it| it.len() == 1);
    parts.sizes.extend(parts.cells.drain(..1 + usize::from(has_a_count)));
    let reading = read_parts(source, &parts, None).ok()?;
    let cells = &reading.pattern.cells;
    let corner = Point::new(a.try_into().ok()?, b.try_into().ok()?).within_limits().ok()?;
    let bounds = cells.bounds()?;
    let is_beyond = corner.x >= bounds.x + bounds.width && corner.y >= bounds.y + bounds.height;
    let is_alone = !Rect::centred(2 * ALONE + 1, 2 * ALONE + 1)
        .points()
        .any(|offset| cells.contains(corner + offset));
    let is_a_size = cells.population() >= 2 && lie_within([a, b], cells) && (is_beyond || is_alone);
    let is_certain = has_a_count
        || coords::starts_a_list(parts.cells[0])
        || is_a_size && (source.is_the_board([a, b]) || source.is_the_board([b, a]));
    let is_asked_for = source.options.choice.read_as == Some(ReadAs::SizedCoords);
    (is_a_size || is_certain || is_asked_for).then(|| {
        let name = format!("(x,y) pairs under the size {a}×{b}");
        let likelihood = if is_certain { Likelihood::Confirmed } else { reading.likelihood };
        Reading { likelihood, ..Reading::new(name, Some(ReadAs::SizedCoords), reading.pattern) }
    })
}
