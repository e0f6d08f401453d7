//! Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells.

use std::io::Write;

use super::comments::{self, Directive};
use super::pen::Pen;
use super::{check_listable, filled_lines, integer, picture, strip_keyword};
use crate::life::{Error, Pattern, Point, Result, RuleSpec};

const ALIVE: [char; 4] = ['*', 'O', 'o', 'X'];

/// Whether it could be a row of a block.
pub fn is_row(line: &str) -> bool {
    !line.is_empty() && line.chars().all(|c| c == ' ' || c == '.' || ALIVE.contains(&c))
}

/// Each line is read for what it is, since some files claim the wrong version.
pub fn read(text: &str, rest: &str) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    pattern.set_rule_spec(RuleSpec::default());
    let mut pen = Pen::default();
    let (mut has_position, mut has_rows, mut in_comment) = (false, false, false);
    let starts_with_number =
        |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
    for line in filled_lines(rest) {
        let located = |error: Error| error.at_part(text, line);
        let directive = Directive::of(line);
        let is_wrapped_comment = directive.is_none()
            && in_comment
            && !is_row(line)
            && line.contains(char::is_alphabetic);
        in_comment =
            is_wrapped_comment || matches!(directive, Some(Directive::Tagged('D' | 'C', _)));
        match directive {
            Some(_) if strip_keyword(line, "#Life").is_some() => {}
            Some(Directive::Rule(rule)) => {
                pattern
                    .set_rule_spec(rule.parse().map_err(|error: Error| error.at_part(text, rule))?);
            }
            Some(Directive::Tagged('P', place)) if starts_with_number(place) => {
                has_position = true;
                for corner in points(text, place) {
                    pen.start_block(corner?).map_err(located)?;
                }
            }
            Some(Directive::Tagged('N', name)) => pattern.description.set_name(name),
            Some(Directive::Tagged('P', "")) => {}
            Some(Directive::Tagged('D' | 'C', comment)) => pattern.description.add_comment(comment),
            Some(_) => pattern.description.add_comment(&line[1..]),
            None if is_wrapped_comment => {
                pattern.description.add_comment(line);
                if picture::could_hold_cells(line) || !comments::has_a_word(line) {
                    comments::warn_of_skipping(text, line, &mut pattern);
                }
            }
            None if starts_with_number(line) => {
                has_position = true;
                for point in points(text, line) {
                    pen.start_block(point?.within_limits().map_err(located)?)
                        .and_then(|()| pen.cell(true))
                        .map_err(located)?;
                }
            }
            None => {
                has_rows = true;
                draw_row(text, line, &mut pen)?;
            }
        }
    }
    pattern.reading = Some(if has_rows { "Life 1.05" } else { "Life 1.06" }.into());
    let cells = pen.finish().map_err(|error| error.at(text, text.len()))?;
    if cells.is_empty()
        && filled_lines(rest).next().is_some_and(|header| header.len() > "#Life 1.06".len())
    {
        return Err(Error::invalid(
            "there are no cells below the header: were the line ends lost?",
        )
        .at_part(text, rest));
    }
    pattern.cells = if has_position { cells } else { cells.centred() };
    Ok(pattern)
}

/// Draws `row`, a slice of `text`, and moves down.
fn draw_row(text: &str, row: &str, pen: &mut Pen) -> Result<()> {
    for (at, c) in row.char_indices().filter(|&(_, c)| c != ' ') {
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

fn points<'a>(text: &'a str, line: &'a str) -> impl Iterator<Item = Result<Point>> + 'a {
    let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
    std::iter::from_fn(move || {
        let x = integer(text, words.next()?, "a coordinate");
        let y = integer(text, words.next().unwrap_or(&line[line.len()..]), "a coordinate");
        Some(x.and_then(|x| Ok(Point::new(x, y?))))
    })
}

pub fn write_106(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    check_listable(&pattern.cells)?;
    writeln!(writer, "#Life 1.06")?;
    if pattern.rule_spec() != RuleSpec::default() {
        writeln!(writer, "#R {}", pattern.rule_spec().for_a_file())?;
    }
    Ok(pattern.cells.try_for_each_run(|run| {
        (0..run.length).try_for_each(|x| writeln!(writer, "{} {}", run.start.x + x, run.start.y))
    })?)
}
