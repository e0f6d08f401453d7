//! Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells.

use std::io::Write;

use super::pen::Pen;
use super::{check_listable, directive, filled_lines, integer, plaintext, strip_keyword};
use crate::life::{Error, Pattern, Point, Result, RuleSpec};

/// Each line is read for what it is, since some files claim the wrong version.
pub fn read(text: &str, rest: &str) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    pattern.set_rule_spec(RuleSpec::default());
    let mut pen = Pen::default();
    let (mut has_position, mut in_comment) = (false, false);
    for line in filled_lines(rest) {
        let located = |error: Error| error.at_part(text, line);
        let (tag, value) = directive(line)
            .map_or((None, line), |(tag, value)| (Some(tag.to_ascii_uppercase()), value));
        let starts_with_number =
            value.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
        let is_wrapped_comment =
            in_comment && !plaintext::is_row(line) && line.contains(char::is_alphabetic);
        match tag {
            Some('L') if strip_keyword(line, "#Life").is_some() => {}
            Some('R') => pattern
                .set_rule_spec(value.parse().map_err(|error: Error| error.at_part(text, value))?),
            Some('P') if starts_with_number => {
                has_position = true;
                for corner in points(text, value) {
                    pen.start_block(corner?).map_err(located)?;
                }
            }
            Some('N') => pattern.description.set_name(value),
            Some('P') if value.is_empty() => {}
            Some('D' | 'C') => pattern.description.add_comment(value),
            Some(_) => pattern.description.add_comment(&line[1..]),
            None if is_wrapped_comment => pattern.description.add_comment(line),
            None if starts_with_number => {
                has_position = true;
                for point in points(text, line) {
                    pen.start_block(point?.within_limits().map_err(located)?)
                        .and_then(|()| pen.cell(true))
                        .map_err(located)?;
                }
            }
            None => plaintext::draw_row(text, line, false, &mut pen)?,
        }
        in_comment = matches!(tag, Some('D' | 'C')) || (tag.is_none() && is_wrapped_comment);
    }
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
        writeln!(writer, "#R {}", pattern.rule_spec())?;
    }
    Ok(pattern.cells.try_for_each_run(|run| {
        (0..run.length).try_for_each(|x| writeln!(writer, "{} {}", run.start.x + x, run.start.y))
    })?)
}
