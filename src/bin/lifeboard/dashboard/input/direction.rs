//! The four directions in which keys move things.

use lifeboard::life::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Down,
    Up,
    Right,
}

impl Direction {
    /// The directions in the order of the keys h, j, k and l.
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    pub fn offset(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Down => Point::new(0, 1),
            Self::Up => Point::new(0, -1),
            Self::Right => Point::new(1, 0),
        }
    }
}

/// The keys that move far move the stamp or the cursor by this many pixels of the view. A pixel is
/// one cell unless the view is zoomed far out.
pub const LEAP: i64 = 8;
