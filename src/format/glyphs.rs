//! The characters that people draw cells with, and those that they put between them. A *glyph* is a
//! character that stands for a cell.

/// How full a glyph looks, from the emptiest to the fullest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fullness {
    /// A glyph such as `.`, which is dead beside any other glyph.
    Dot,
    /// A glyph that is dead beside a full glyph, and alive beside a dot.
    Hollow,
    /// A black square, which is the background in a dark chat window and the ink in a light one.
    BlackSquare,
    Full,
}

/// Returns how full `glyph` looks, or `None` if the character is not a glyph.
pub fn fullness_of(glyph: char) -> Option<Fullness> {
    Some(match glyph {
        '.' | '…' | '·' | '⋅' | '-' | '_' | 'b' | '░' => Fullness::Dot,
        '0' | '□' | '○' | '◯' | '▢' | '☐' | '⬜' | '◻' | '◽' | '▫' | '⚪' => {
            Fullness::Hollow
        }
        '⬛' | '◼' | '◾' | '▪' | '⚫' => Fullness::BlackSquare,
        'O' | 'o' | '*' | 'X' | 'x' | '#' | '1' | '@' | '+' => Fullness::Full,
        '█' | '▓' | '■' | '▣' | '●' | '•' | '◆' | '🔴' | '🔵' | '🟠'..='🟫' => {
            Fullness::Full
        }
        _ => return None,
    })
}

/// The characters that may stand between the cells of a row, besides a blank.
pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The invisible character that follows another to have it drawn as an emoji.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Returns whether `c` may stand between the glyphs of a row.
pub fn is_filler(c: char) -> bool {
    c == ' ' || c == EMOJI_SELECTOR || SEPARATORS.contains(&c)
}
