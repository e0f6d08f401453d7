//! Reads XLife's two formats, and writes the second. Life 1.05 has blocks of rows in `.` and `*`,
//! each below a line `#P x y` that gives its top left corner. Life 1.06 has a line `x y` for each
//! live cell.

use std::io::Write;

use super::background::{self, Holding};
use super::comments::{self, CommentLine, INCLUDE};
use super::heading::check_for_a_missing_value;
use super::limits::check_listable;
use super::looks::{is_a_row_with_life, is_comment, looks_like_cells};
use super::pen::Pen;
use super::reading::Reading;
use super::rule_files::{self, CARRIED_LINE};
use super::source::Source;
use super::stated_rule::{self, Mentions};
use super::values::{is_numbers, values};
use super::{coordinate, filled_lines};
use crate::life::text::strip_keyword;
use crate::life::{Error, Pattern, Point, Result};

pub const HEADER: &str = "#Life 1.";
const ALIVE: [char; 4] = ['*', 'O', 'o', 'X'];

/// Returns whether it could be a row of a block.
fn is_row(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|c| c.is_whitespace() || c == '.' || ALIVE.contains(&c))
}

/// Reads a text in either format. If there is no `#Life` header, the text must have a line such as
/// `#P -1 2`, since nothing else tells it from a picture or a list.
pub fn read(source: Source) -> Vec<Result<Reading>> {
    let lines = filled_lines(source.text);
    let header = lines.clone().find(|line| strip_keyword(line, HEADER).is_some());
    let has_blocks = || {
        let first_cells = lines.clone().find(|line| !is_comment(line));
        first_cells.is_some_and(|line| is_row(line) || is_numbers(line))
            && lines.clone().any(|line| {
                line.starts_with('#') && matches!(CommentLine::of(line), CommentLine::Block(_))
            })
    };
    let rest =
        header.map(|header| source.from(header)).or_else(|| has_blocks().then_some(source.text));
    Vec::from_iter(rest.map(|rest| read_from(source, rest)))
}

/// Reads the text from `rest` on. Each line is read for what it is, since some files claim the
/// wrong version.
fn read_from(source: Source, rest: &str) -> Result<Reading> {
    let text = source.text;
    let mut pattern = Pattern::default();
    let mut pen = source.pen();
    comments::keep_prose(source, filled_lines(source.before(rest)), &mut pattern)?;
    let comments = filled_lines(text).filter(|line| line.starts_with('#'));
    comments.clone().try_for_each(|line| check_for_a_missing_value(source, line))?;
    stated_rule::heed_any(source, comments, Mentions::OutsideComments, &mut pattern)?;
    let mut has_position = false;
    let mut has_rows = false;
    let mut in_comment = false;
    // `#R x y` moves the cells that are listed below it.
    let mut offset = Point::ORIGIN;
    for line in filled_lines(rest) {
        let located = |error: Error| error.at_part(text, line);
        // A long `#D` or `#C` comment may have been wrapped, so that the rest of it has no `#`.
        let is_wrapped_comment = !line.starts_with('#')
            && in_comment
            && !is_row(line)
            && line.contains(char::is_alphabetic);
        in_comment =
            is_wrapped_comment || ["#D", "#C"].iter().any(|it| strip_keyword(line, it).is_some());
        if is_wrapped_comment {
            pattern.description.add_comment(line);
            if is_a_row_with_life(line) || looks_like_cells(line) {
                return Err(comments::stray_line(source, line));
            }
        } else if line.starts_with(INCLUDE) {
            let cause = "#I brings in another file, which is not supported: paste its cells here";
            return Err(located(Error::unsupported(cause)));
        } else if (has_position || has_rows) && strip_keyword(line, HEADER).is_some() {
            return Err(source.fault(line, "a second pattern starts here: give one at a time"));
        } else if line.starts_with('#') {
            match (CommentLine::of(line), strip_keyword(line, "#P")) {
                (CommentLine::Block(place), Some(_)) => {
                    for corner in points(text, place) {
                        has_position = true;
                        pen.start_block(corner?).map_err(located)?;
                    }
                }
                (CommentLine::Block(place), None) => {
                    offset = points(text, place)
                        .next()
                        .transpose()?
                        .unwrap_or(Point::ORIGIN)
                        .within_limits()
                        .map_err(located)?
                }
                (comment, _) => comment.keep(source, &mut pattern)?,
            }
        } else if line.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') {
            has_position = true;
            if let Some(third) = values(line).nth(2) {
                return Err(source.fault(third, "a line of Life 1.06 has two numbers, x and y"));
            }
            for point in points(text, line) {
                pen.dot(point? + offset).map_err(located)?;
            }
        } else {
            has_rows = true;
            draw_row(text, line, &mut pen)?;
        }
    }
    let cells = pen.finish().map_err(|error| error.at(text, text.len()))?;
    if cells.is_empty()
        && filled_lines(rest).next().is_some_and(|header| header.len() > "#Life 1.06".len())
    {
        return Err(
            source.fault(rest, "there are no cells below the header: were the line ends lost?")
        );
    }
    pattern.cells = if has_position { cells } else { cells.centred() };
    // A file that names no rule is under Life on the plane, and not under whatever is at hand.
    pattern.set_rule_spec(pattern.rule_spec());
    // Golly never writes this format.
    background::make_true(source, &mut pattern, Some(Holding::TrueCells))?;
    Ok(Reading::new(if has_rows { "Life 1.05" } else { "Life 1.06" }, None, pattern))
}

/// Draws `row`, a slice of `text`, and moves down.
fn draw_row(text: &str, row: &str, pen: &mut Pen) -> Result<()> {
    for (at, c) in row.char_indices().filter(|&(_, c)| !c.is_whitespace()) {
        let drawn = match c {
            _ if c == '.' || ALIVE.contains(&c) => pen.cell(c != '.'),
            _ => Err(Error::invalid(format!(
                "expected . for a dead cell or * for a live one, not `{c}`"
            ))),
        };
        drawn.map_err(|error| error.at_part(text, &row[at..]))?;
    }
    pen.down(1).map_err(|error| error.at_part(text, row))
}

/// Reads the numbers in `line`, a slice of `text`, as pairs of x and y.
fn points<'a>(text: &'a str, line: &'a str) -> impl Iterator<Item = Result<Point>> + 'a {
    let mut words = values(line);
    std::iter::from_fn(move || {
        let x = coordinate(text, words.next()?);
        let y = coordinate(text, words.next().unwrap_or(&line[line.len()..]));
        Some(x.and_then(|x| Ok(Point::new(x, y?))))
    })
}

pub fn write_106(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    check_listable(&pattern.cells)?;
    writeln!(writer, "#Life 1.06")?;
    if stated_rule::needs_declaring(pattern) {
        writeln!(writer, "#R {}", pattern.rule_spec().for_a_file())?;
    }
    if pattern.generation > 0 {
        writeln!(writer, "#G {}", pattern.generation)?;
    }
    pattern.name().map_or(Ok(()), |name| writeln!(writer, "#D Name: {name}"))?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "#C {comment}"))?;
    rule_files::write_carried(&pattern.rule_spec().rule, CARRIED_LINE, writer)?;
    Ok(pattern.cells.try_for_each_run(|run| {
        (0..run.length).try_for_each(|x| writeln!(writer, "{} {}", run.start.x + x, run.start.y))
    })?)
}
