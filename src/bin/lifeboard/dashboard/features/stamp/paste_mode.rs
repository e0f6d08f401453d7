//! How a stamp is combined with the cells that are under it.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Result};

use crate::dashboard::context::Context;

/// How a stamp is combined with the board. The messages in `choose_the_next` say what each mode
/// does. The mode is kept in `Context::memory`, so it holds for later stamps too.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub fn of(context: &Context) -> Self {
        context.recall().copied().unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        ["or", "copy", "xor", "and"][self as usize]
    }

    pub fn choose_the_next(context: &mut Context) {
        let (next, effect) = match Self::of(context) {
            Self::Or => (Self::Copy, "the stamp's rectangle replaces what is under it"),
            Self::Copy => (Self::Xor, "each cell of the stamp flips the cell under it"),
            Self::Xor => (Self::And, "in the stamp's rectangle, only cells that both have stay"),
            Self::And => (Self::Or, "the stamp adds its cells to those under it"),
        };
        *context.memory() = next;
        context.services.tell(format!("Paste by {}: {effect}", next.name()));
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
