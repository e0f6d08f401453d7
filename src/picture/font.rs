//! Just enough of a font to label a picture with its generation.

pub const HEIGHT: usize = 7;
const GLYPH_WIDTH: usize = 5;
/// A glyph and the gap after it.
pub const ADVANCE: usize = GLYPH_WIDTH + 1;

/// Whether the dot at (x, y) of `text` is lit. The text holds digits, blanks and `GEN`.
pub fn is_lit(text: &str, x: usize, y: usize) -> bool {
    let column = x % ADVANCE;
    let row = text.as_bytes().get(x / ADVANCE).and_then(|&letter| glyph(letter).get(y).copied());
    column < GLYPH_WIDTH && row.is_some_and(|row| row >> (GLYPH_WIDTH - 1 - column) & 1 == 1)
}

/// Top row first, with the leftmost dot in the highest bit.
#[rustfmt::skip]
fn glyph(letter: u8) -> [u8; HEIGHT] {
    match letter {
        b'0' => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        b'1' => [0b00100, 0b01100, 0b10100, 0b00100, 0b00100, 0b00100, 0b11111],
        b'2' => [0b01110, 0b10001, 0b00001, 0b00110, 0b01000, 0b10000, 0b11111],
        b'3' => [0b11110, 0b00001, 0b00001, 0b01110, 0b00001, 0b00001, 0b11110],
        b'4' => [0b10001, 0b10001, 0b10001, 0b11111, 0b00001, 0b00001, 0b00001],
        b'5' => [0b11111, 0b10000, 0b10000, 0b11110, 0b00001, 0b00001, 0b11110],
        b'6' => [0b01110, 0b10000, 0b10000, 0b11110, 0b10001, 0b10001, 0b01110],
        b'7' => [0b11111, 0b00001, 0b00010, 0b00010, 0b00100, 0b00100, 0b00100],
        b'8' => [0b01110, 0b10001, 0b10001, 0b01110, 0b10001, 0b10001, 0b01110],
        b'9' => [0b01110, 0b10001, 0b10001, 0b01111, 0b00001, 0b00001, 0b01110],
        b'G' => [0b01111, 0b10000, 0b10000, 0b10011, 0b10001, 0b10001, 0b01111],
        b'E' => [0b11111, 0b10000, 0b10000, 0b11110, 0b10000, 0b10000, 0b11111],
        b'N' => [0b10001, 0b11001, 0b11001, 0b10101, 0b10011, 0b10011, 0b10001],
        _ => [0; HEIGHT],
    }
}
