//! Writes pictures in `.` and `O`, with comments that start with `!`. The module `picture` reads
//! them.

use std::io::Write;

use super::comments::{GENERATION_FIELD, NAME_FIELD, POSITION_FIELD, RULE_FIELD};
use super::limits::check_printable;
use super::stated_rule;
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};

/// Writes the live cells' rectangle. It gets a position unless it is on the plane, where the place
/// makes no difference.
pub fn write(pattern: &Pattern, writer: &mut impl Write) -> Result<()> {
    let spec = pattern.rule_spec();
    if spec.rule.text_to_carry().is_some() {
        return Err(Error::invalid(format!(
            "this format can't hold the file of the rule {}: use rle",
            spec.rule
        )));
    }
    let area = pattern.bounds().unwrap_or(Rect::at(Point::ORIGIN, 1, 1));
    let picture = picture(area, &[(&pattern.cells, b'O')])?;
    writeln!(writer, "{NAME_FIELD} {}", pattern.name().unwrap_or_default())?;
    if stated_rule::needs_declaring(pattern) {
        writeln!(writer, "{RULE_FIELD} {}", spec.for_a_file())?;
    }
    if spec.space != Space::Plane {
        writeln!(writer, "{POSITION_FIELD} {},{}", area.x, area.y)?;
    }
    if pattern.generation > 0 {
        writeln!(writer, "{GENERATION_FIELD} {}", pattern.generation)?;
    }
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
