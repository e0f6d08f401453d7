//! The block of 3×3 cells that a rule looks at to decide the cell in its middle.

use super::{Point, Symmetry};

/// Which of a cell and the eight around it are alive. The default has all nine dead.
///
/// Code outside [`Rule`](super::Rule) builds these and asks the rule about them. It does not count
/// neighbours itself, because a rule may care where they are, and may ignore some.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Neighbourhood {
    /// One bit for each cell, numbered in reading order:
    ///
    /// ```text
    /// 0 1 2
    /// 3 4 5
    /// 6 7 8
    /// ```
    bits: u16,
}

impl Neighbourhood {
    pub(crate) const MIDDLE: Self = Self::drawn(b".../.o./...");
    /// The eight cells round the middle one.
    pub const MOORE: Self = Self::drawn(b"ooo/o.o/ooo");
    /// The four cells that share a side with the middle one.
    pub const VON_NEUMANN: Self = Self::drawn(b".o./o.o/.o.");
    /// The six cells that stand for the neighbours of a hexagon.
    pub const HEXAGONAL: Self = Self::drawn(b"oo./o.o/.oo");
    pub(crate) const ROW_ABOVE: Self = Self::drawn(b"ooo/.../...");

    /// Makes a neighbourhood from three rows with `/` between them, in which `o` is alive.
    pub const fn drawn(rows: &[u8; 11]) -> Self {
        let mut bits = 0;
        let mut cell = 0;
        while cell < 9 {
            // Adding `cell / 3` skips the `/` after each row.
            bits |= ((rows[cell + cell / 3] == b'o') as u16) << cell;
            cell += 1;
        }
        Self { bits }
    }

    /// Makes a neighbourhood from its index, in which bit n is cell n in reading order.
    pub const fn from_index(index: usize) -> Self {
        Self { bits: index as u16 & 0o777 }
    }

    pub(crate) const fn index(self) -> usize {
        self.bits as usize
    }

    /// Returns all 512 neighbourhoods, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..512).map(Self::from_index)
    }

    /// Makes a neighbourhood by calling `is_alive` with each offset from the middle cell, (0,0)
    /// included.
    pub fn from_fn(is_alive: impl Fn(Point) -> bool) -> Self {
        Point::THREE_BY_THREE
            .into_iter()
            .filter(|&offset| is_alive(offset))
            .fold(Self::default(), Self::with)
    }

    /// Returns the neighbourhood with the cell at `offset` from the middle alive too.
    pub fn with(self, offset: Point) -> Self {
        Self { bits: self.bits | Self::bit(offset) }
    }

    /// Returns whether the cell at `offset` from the middle is alive.
    pub fn has(self, offset: Point) -> bool {
        self.bits & Self::bit(offset) != 0
    }

    /// Returns whether the middle cell is alive.
    pub const fn is_alive(self) -> bool {
        self.bits & Self::MIDDLE.bits != 0
    }

    /// Returns the neighbourhood with only those of its live cells that `mask` has too.
    pub const fn within(self, mask: Self) -> Self {
        Self { bits: self.bits & mask.bits }
    }

    /// Returns the states of its cells in reading order, with 1 for a live one.
    pub(crate) fn states(self) -> [u8; 9] {
        std::array::from_fn(|cell| (self.bits >> cell & 1) as u8)
    }

    /// Returns the number of live cells, including the middle one.
    pub const fn population(self) -> u8 {
        self.bits.count_ones() as u8
    }

    /// Returns the neighbourhood turned or mirrored. Cells that `way` takes out of the block are
    /// dropped.
    pub fn turned(self, way: Symmetry) -> Self {
        let live = Point::THREE_BY_THREE.into_iter().filter(|&offset| self.has(offset));
        live.map(|offset| way.apply(offset))
            .filter(|offset| offset.distance() <= 1)
            .fold(Self::default(), Self::with)
    }

    /// Returns the neighbourhood with live and dead neighbours swapped.
    pub fn inverted(self) -> Self {
        Self { bits: self.bits ^ Self::MOORE.bits }
    }

    fn bit(offset: Point) -> u16 {
        1 << (3 * (offset.y + 1) + offset.x + 1)
    }
}
