//! What a rule looks at to decide one cell.

use super::Point;

/// Which of a cell and its eight neighbours are alive. The default has all nine dead.
///
/// Code outside [`Rule`](super::Rule) builds these and asks the rule about them. It does not count
/// neighbours itself, because a rule may care where they are and not only how many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Neighbourhood {
    /// One bit a cell, in reading order.
    bits: u16,
}

impl Neighbourhood {
    /// Asks `is_alive` about each offset from the middle cell, (0,0) included.
    pub fn from_fn(is_alive: impl Fn(Point) -> bool) -> Self {
        let offsets = Point::AROUND.into_iter().chain([Point::ORIGIN]);
        offsets.filter(|&offset| is_alive(offset)).fold(Self::default(), Self::with)
    }

    /// With the cell at `offset` from the middle alive too.
    pub fn with(self, offset: Point) -> Self {
        Self { bits: self.bits | Self::bit(offset) }
    }

    /// Whether the middle cell is alive.
    pub fn is_alive(self) -> bool {
        self.bits & Self::bit(Point::ORIGIN) != 0
    }

    pub fn live_neighbours(self) -> u8 {
        (self.bits & !Self::bit(Point::ORIGIN)).count_ones() as u8
    }

    fn bit(offset: Point) -> u16 {
        1 << (3 * (offset.y + 1) + offset.x + 1)
    }
}
