//! Writes pictures in `.` and `O`, with comments that start with `!`. The module `picture` reads
//! them.

use std::io::Write;

use super::limits::check_printable;
use crate::life::{Cells, Pattern, Point, Rect, Result};

/// The starts of the lines that are fields. A comment has a blank after its `!`, and so is none.
pub const NAME: &str = "!Name:";
pub const RULE: &str = "!Rule:";

pub fn write(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    let area = pattern.bounds().unwrap_or(Rect::new(Point::ORIGIN, 1, 1));
    let picture = picture(area, &[(&pattern.cells, b'O')])?;
    writeln!(writer, "{NAME} {}", pattern.name().unwrap_or_default())?;
    pattern.comments().try_for_each(|comment| writeln!(writer, "! {comment}"))?;
    Ok(writer.write_all(&picture)?)
}

/// Returns the rows of `area` as text. Each of the `layers` is a set of cells within the area and
/// the character to draw them with. All other cells are dots.
pub fn picture(area: Rect, layers: &[(&Cells, u8)]) -> Result<Vec<u8>> {
    check_printable(area, || layers.last().map(|(cells, _)| Cells::clone(cells)))?;
    let line_length = area.width as usize + 1;
    let mut picture = vec![b'.'; line_length * area.height as usize];
    picture.chunks_mut(line_length).for_each(|line| line[line_length - 1] = b'\n');
    for (cells, character) in layers {
        for point in cells.points().map(|point| point - area.corner()) {
            picture[point.y as usize * line_length + point.x as usize] = *character;
        }
    }
    Ok(picture)
}
