//! The ways in which the board can be drawn.

use std::str::FromStr;

use lifeboard::life::{Error, Result, one_of};

/// A way to send a picture to a terminal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    Sixel,
    Iterm2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    /// The best that the terminal is known to have.
    Auto,
    /// Half blocks and braille.
    Text,
    /// Text with solid blocks in place of braille dots, eight to a character.
    Octants,
    /// Text with solid blocks in place of braille dots, six to a character.
    Sextants,
    /// Pictures in the screen's real pixels.
    Pixels(Protocol),
}

impl Graphics {
    pub const ALL: [(&str, Self); 7] = [
        ("auto", Self::Auto),
        ("text", Self::Text),
        ("sixel", Self::Pixels(Protocol::Sixel)),
        ("kitty", Self::Pixels(Protocol::Kitty)),
        ("iterm2", Self::Pixels(Protocol::Iterm2)),
        ("octants", Self::Octants),
        ("sextants", Self::Sextants),
    ];
}

impl FromStr for Graphics {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        one_of(name, &Self::ALL)
    }
}
