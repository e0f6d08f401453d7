//! The position of the mouse, as a character and as a dot within it.

use lifeboard::life::Point;
use ratatui::layout::Position;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pointer {
    /// The character that it is on.
    pub position: Position,
    /// The dot within that character, counted from its top left. When the board is drawn in text,
    /// this is always (0, 0).
    pub dot: Point,
}

impl From<Position> for Pointer {
    fn from(position: Position) -> Self {
        Self { position, dot: Point::ORIGIN }
    }
}

/// How the terminal reports the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MouseReports {
    /// It does not, and uses the mouse itself for selecting text.
    None,
    InCharacters,
    /// It has a *fine pointer*, which counts real pixels.
    InDots,
}
