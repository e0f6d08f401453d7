//! How a stamp is combined with the cells that are under it.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Result};

/// How a stamp is combined with the board. `effect` says what each mode does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub fn name(self) -> &'static str {
        ["or", "copy", "xor", "and"][self as usize]
    }

    pub fn next(self) -> Self {
        match self {
            Self::Or => Self::Copy,
            Self::Copy => Self::Xor,
            Self::Xor => Self::And,
            Self::And => Self::Or,
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Self::Or => "the stamp adds its cells to those under it",
            Self::Copy => "the stamp's rectangle replaces what is under it",
            Self::Xor => "each cell of the stamp flips the cell under it",
            Self::And => "in the stamp's rectangle, only cells that both have stay",
        }
    }

    /// Returns the cells to kill and then those to bring to life, in order to drop `stamp`. The
    /// stamp has already been moved to its place on the board. `lifted` are the cells of the board
    /// that it was lifted from, which are always killed.
    pub fn edit(self, stamp: Cells, lifted: &Cells, present: &Snapshot) -> Result<(Cells, Cells)> {
        let Some(area) = stamp.bounds().filter(|_| self != Self::Or) else {
            return Ok((lifted.clone(), present.landing(stamp, lifted)));
        };
        let below = present.board.painted(lifted, false)?.cells_in(area);
        let (killed, born) = match self {
            Self::Or | Self::Copy => (below, stamp),
            Self::Xor => (below.intersection(&stamp), stamp.without(&below)),
            Self::And => (below.without(&stamp), Cells::default()),
        };
        Ok((killed.union(lifted), born))
    }
}
