//! Reads and writes apgcodes, which are Catagolue's names for objects, such as `xq4_153`.
//!
//! The prefix is `xs` and the population for a still life, `xp` and the period for an oscillator,
//! or `xq` and the period for a spaceship. After the `_` the cells are given in *strips* that are
//! five rows high. Each character is a digit in base 36:
//!
//! ```text
//! 0 to v   one column of the strip, with the lowest bit at the top
//! w, x     two or three empty columns
//! y        four empty columns, and as many more as the next digit says
//! z        the start of the next strip
//! ```

use super::looks::{is_comment, starts_like_an_apgcode};
use super::reading::Reading;
use super::source::Source;
use super::{filled_lines, heading};
use crate::life::count::counted;
use crate::life::text::strip_keyword;
use crate::life::{Cells, CellsBuilder, Error, Pattern, Point, Rect, Result};

/// Returns the apgcode in a text that has nothing else but comments.
pub(super) fn code_in(text: &str) -> Option<&str> {
    let mut lines = filled_lines(text).filter(|line| !is_comment(line));
    lines.next().filter(|line| starts_like_an_apgcode(line) && lines.next().is_none())
}

pub(super) fn read(source: Source) -> Vec<Result<Reading>> {
    let with_comments = |cells: Cells| {
        let mut pattern = Pattern::from(cells);
        let comments: Vec<&str> =
            filled_lines(source.text).filter(|line| is_comment(line)).collect();
        heading::account_for(source, &comments, &mut pattern)?;
        Ok(Reading::new("apgcode", None, pattern))
    };
    Vec::from_iter(code_in(source.text).map(|code| cells_of(source, code).and_then(with_comments)))
}

/// Decodes `code`, which is a slice of the text, and centres the cells.
fn cells_of(source: Source, code: &str) -> Result<Cells> {
    let text = source.text;
    let strips = code.split_once('_').map_or(code, |(_, strips)| strips);
    let invalid = |cause: &str, at: usize| Error::invalid(cause).at_part(text, &strips[at..]);
    if strips.is_empty() {
        return Err(invalid("expected the cells after `_`", 0));
    }
    let mut builder = CellsBuilder::within(source.allowance());
    let mut column = Point::ORIGIN;
    let mut digits = strips.char_indices().map(|(at, c)| {
        c.to_digit(36)
            .map(i64::from)
            .ok_or_else(|| invalid("an apgcode has only digits and letters after `_`", at))
    });
    while let Some(digit) = digits.next() {
        // The digits 32 to 35 are `w`, `x`, `y` and `z`.
        match digit? {
            32 => column.x += 2,
            33 => column.x += 3,
            34 => {
                column.x += 4 + digits
                    .next()
                    .unwrap_or_else(|| Err(invalid("expected a length after `y`", strips.len())))?
            }
            35 => column = Point::new(0, column.y + 5),
            cells => {
                (0..5).try_for_each(|y| {
                    builder.add_word(column + Point::new(0, y), cells as u64 >> y & 1)
                })?;
                column.x += 1;
            }
        }
    }
    let cells = builder.finish()?;
    // A still life must have the population in its prefix, and any other object at least one cell.
    let claimed = strip_keyword(code, "xs").and_then(|rest| rest.split('_').next()?.parse().ok());
    if claimed.map_or(cells.is_empty(), |population: u128| population != cells.population()) {
        let cause = format!(
            "this apgcode draws {}, which its prefix rules out",
            counted(cells.population(), "cell")
        );
        return Err(Error::invalid(cause).at_part(text, code));
    }
    Ok(cells.centred())
}

/// Returns the part of an apgcode after the `_`. The cells are encoded in the orientation in which
/// they are given, which need not be the one that Catagolue uses.
pub fn strips(cells: &[Point]) -> String {
    strips_from(Rect::around(cells.iter().copied()).map_or(Point::ORIGIN, Rect::corner), cells)
}

/// Returns the strips of a picture that starts at `corner`. No cell may lie above it or to its
/// left.
pub fn strips_from(corner: Point, cells: &[Point]) -> String {
    if cells.is_empty() {
        return "0".into();
    }
    // The key is the column and the number of the strip, and the value has the column's five cells.
    let mut columns = std::collections::BTreeMap::<Point, u32>::new();
    for cell in cells.iter().map(|&cell| cell - corner) {
        *columns.entry(Point::new(cell.x, cell.y / 5)).or_default() |= 1 << (cell.y % 5);
    }
    let digit = |value: i64| char::from_digit(value as u32, 36);
    let mut code = String::new();
    let mut next = Point::ORIGIN;
    for (column, cells) in columns {
        code.extend((next.y..column.y).map(|_| 'z'));
        let mut gap = column.x - if column.y == next.y { next.x } else { 0 };
        // One `y` covers at most 39 empty columns: four, and 35 more for the digit `z`.
        while gap >= 4 {
            code.push('y');
            code.extend(digit(gap.min(39) - 4));
            gap -= gap.min(39);
        }
        code.push_str(["", "0", "w", "x"][gap as usize]);
        code.extend(digit(cells.into()));
        next = column + Point::new(1, 0);
    }
    code
}
