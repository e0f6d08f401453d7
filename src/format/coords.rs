//! Reads and writes lists of cells such as `(0,1)|(0,2)`.

use std::io::Write;

use super::column_names::says_y_comes_first;
use super::integer;
use super::limits::check_listable;
use super::source::Source;
use crate::life::{Cells, Error, Point, Result};

/// Returns whether the line starts with what is meant as a cell in round brackets, even a faulty
/// one. A remark such as `(untitled)` does not count, and nor does the heading `(y, x)`.
pub(super) fn starts_a_list(line: &str) -> bool {
    let inside = line.trim_start_matches(['[', ' ', '\t']).strip_prefix('(');
    let is_a_cell =
        |it: &str| !it.trim_start().starts_with(char::is_alphabetic) || it.contains(',');
    inside.is_some_and(is_a_cell) && !says_y_comes_first(line)
}

/// Reads the cells from the start of the first of `lines` to the end of the last. The lines are
/// slices of the text, and any comments between them are skipped.
pub(super) fn read<'a>(
    source: Source,
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<Cells> {
    let text = source.text;
    let mut pen = source.pen();
    let start = lines.clone().next().map_or(0, |first| source.offset_of(first));
    let end = lines.last().map_or(0, |last| source.offset_of(last) + last.len());
    let mut reader = CoordsReader { text, rest: &text[start..end] };
    loop {
        let pair = reader.rest.trim_start_matches([' ', '\t', '\n', '|', ',', ';', '[', ']']);
        if pair.is_empty() {
            return pen.finish();
        }
        if pair.starts_with('#') || pair.starts_with("//") {
            reader.rest = &pair[pair.find('\n').unwrap_or(pair.len())..];
            continue;
        }
        reader.rest = pair;
        reader.expect('(', "to start a cell")?;
        let x = reader.number("a number for x")?;
        reader.expect(',', "between x and y")?;
        let y = reader.number("a number for y")?;
        reader.expect(')', "to end the cell")?;
        pen.dot(Point::new(x, y)).map_err(|error| error.at_part(text, pair))?;
    }
}

struct CoordsReader<'a> {
    text: &'a str,
    /// The slice of `text` that has not been read yet.
    rest: &'a str,
}

impl CoordsReader<'_> {
    fn expect(&mut self, wanted: char, purpose: &str) -> Result<()> {
        let rest = self.rest.trim_start();
        let missing =
            || Error::invalid(format!("expected `{wanted}` {purpose}")).at_part(self.text, rest);
        self.rest = rest.strip_prefix(wanted).ok_or_else(missing)?;
        Ok(())
    }

    fn number(&mut self, what: &str) -> Result<i64> {
        let rest = self.rest.trim_start();
        let after = rest
            .strip_prefix(['-', '+'])
            .unwrap_or(rest)
            .trim_start_matches(|c: char| c.is_ascii_digit());
        self.rest = after;
        integer(self.text, &rest[..rest.len() - after.len()], what)
    }
}

/// Writes the cells on one line, in reading order.
pub fn write(cells: &Cells, writer: &mut (impl Write + ?Sized)) -> Result<()> {
    check_listable(cells)?;
    super::check_is_flat(cells)?;
    let mut separator = "";
    cells.try_for_each_run(|run| {
        (0..run.length).try_for_each(|x| {
            write!(
                writer,
                "{}{}",
                std::mem::replace(&mut separator, "|"),
                run.start + Point::new(x, 0)
            )
        })
    })?;
    Ok(writeln!(writer)?)
}
