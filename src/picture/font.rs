//! Just enough of a font to label a picture with its generation, and a cell with its neighbours.

use super::{Ink, Raster};
use crate::life::{Point, Rect};

pub const HEIGHT: usize = 7;
const GLYPH_WIDTH: usize = 5;
/// The width of a glyph and the gap after it.
pub const ADVANCE: usize = GLYPH_WIDTH + 1;

/// Returns the width and the height that `text` takes at this `scale`.
pub fn size_of(text: &str, scale: i64) -> Point {
    Point::new((text.chars().count() * ADVANCE) as i64 - 1, HEIGHT as i64).times(scale)
}

/// Writes `text` with its top left at `corner`. Each dot of the font becomes a square with a side
/// of `scale` dots. Any character but the digits and those of `GEN+-=x↓↑!?●` is left blank.
pub fn write(raster: &mut Raster, text: &str, corner: Point, scale: i64, ink: Ink) {
    for (left, letter) in (0..).step_by(ADVANCE).zip(text.chars()) {
        for (y, row) in (0..).zip(glyph(letter)) {
            for x in (0..GLYPH_WIDTH as i64).filter(|x| row << x >> (GLYPH_WIDTH - 1) & 1 == 1) {
                raster.fill(
                    Rect::at(corner + Point::new(left + x, y).times(scale), scale, scale),
                    ink,
                );
            }
        }
    }
}

/// Returns the rows of a glyph, top row first, with the leftmost dot in the highest bit.
#[rustfmt::skip]
fn glyph(letter: char) -> [u8; HEIGHT] {
    match letter {
        '0' => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        '1' => [0b00100, 0b01100, 0b10100, 0b00100, 0b00100, 0b00100, 0b11111],
        '2' => [0b01110, 0b10001, 0b00001, 0b00110, 0b01000, 0b10000, 0b11111],
        '3' => [0b11110, 0b00001, 0b00001, 0b01110, 0b00001, 0b00001, 0b11110],
        '4' => [0b10001, 0b10001, 0b10001, 0b11111, 0b00001, 0b00001, 0b00001],
        '5' => [0b11111, 0b10000, 0b10000, 0b11110, 0b00001, 0b00001, 0b11110],
        '6' => [0b01110, 0b10000, 0b10000, 0b11110, 0b10001, 0b10001, 0b01110],
        '7' => [0b11111, 0b00001, 0b00010, 0b00010, 0b00100, 0b00100, 0b00100],
        '8' => [0b01110, 0b10001, 0b10001, 0b01110, 0b10001, 0b10001, 0b01110],
        '9' => [0b01110, 0b10001, 0b10001, 0b01111, 0b00001, 0b00001, 0b01110],
        'G' => [0b01111, 0b10000, 0b10000, 0b10011, 0b10001, 0b10001, 0b01111],
        'E' => [0b11111, 0b10000, 0b10000, 0b11110, 0b10000, 0b10000, 0b11111],
        'N' => [0b10001, 0b11001, 0b11001, 0b10101, 0b10011, 0b10011, 0b10001],
        '+' => [0b00000, 0b00100, 0b00100, 0b11111, 0b00100, 0b00100, 0b00000],
        '=' => [0b00000, 0b00000, 0b11111, 0b00000, 0b11111, 0b00000, 0b00000],
        'x' => [0b00000, 0b10001, 0b01010, 0b00100, 0b01010, 0b10001, 0b00000],
        '↓' => [0b00100, 0b00100, 0b00100, 0b00100, 0b10101, 0b01110, 0b00100],
        '↑' => [0b00100, 0b01110, 0b10101, 0b00100, 0b00100, 0b00100, 0b00100],
        '!' => [0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b00000, 0b00100],
        '-' => [0b00000, 0b00000, 0b00000, 0b01110, 0b00000, 0b00000, 0b00000],
        '●' => [0b00000, 0b01110, 0b11111, 0b11111, 0b11111, 0b01110, 0b00000],
        '?' => [0b01110, 0b10001, 0b00001, 0b00010, 0b00100, 0b00000, 0b00100],
        _ => [0; HEIGHT],
    }
}
