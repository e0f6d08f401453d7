//! What a search comes to, and what it tells on the way.

use std::fmt;

use crate::life::{Cancel, Cells, MemoryBudget, Pattern};

/// The answer to a question about a pattern that is not yet known.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    /// There is such a pattern. Each find has been checked by running it.
    Found {
        /// The finds, of which there is at least one. Those with the fewest cells come first.
        patterns: Vec<Pattern>,
        /// Whether these are known to be all that there are.
        is_complete: bool,
    },
    /// It has been proved that there is none.
    None {
        /// Places whose cells can't all be as they were asked to be, whatever lies elsewhere. For a
        /// parent these are the places of an *orphan*. There are none for a search of a box.
        culprit: Option<Box<Pattern>>,
    },
    /// The search has ended without a find and without a proof.
    Unknown(GaveUp),
}

impl Answer {
    /// Returns the finds, if there are any.
    pub fn patterns(&self) -> &[Pattern] {
        if let Self::Found { patterns, .. } = self { patterns } else { &[] }
    }

    /// Returns whether [`Self::patterns`] is known to hold all that there are.
    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Found { is_complete: true, .. } | Self::None { .. })
    }
}

/// Why a search has ended without an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GaveUp {
    /// There is nothing within this many cells of the pattern, but there might be further out.
    OutOfRoom(usize),
    /// It would have needed more than this budget.
    OutOfMemory(MemoryBudget),
    /// The time of its [`Cancel`] was up.
    OutOfTime,
    /// It was cancelled on request.
    Stopped,
}

impl GaveUp {
    /// Fails if `cancel` asks for the search to stop.
    pub(super) fn check(cancel: &Cancel) -> Result<(), Self> {
        match cancel.is_cancelled() {
            false => Ok(()),
            true if cancel.is_out_of_time() => Err(Self::OutOfTime),
            true => Err(Self::Stopped),
        }
    }

    /// Fails if so many `bytes` are more than `budget` allows.
    pub(super) fn check_memory(bytes: usize, budget: MemoryBudget) -> Result<(), Self> {
        if bytes <= budget.bytes() { Ok(()) } else { Err(Self::OutOfMemory(budget)) }
    }
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRoom(margin) => write!(
                f,
                "the search ran out of room: there is none within {margin} cells of the pattern"
            ),
            Self::OutOfMemory(budget) => write!(f, "the search needs more than {budget}"),
            Self::OutOfTime => f.write_str("the search ran out of time"),
            Self::Stopped => f.write_str("the search was stopped"),
        }
    }
}

/// How a search stands.
pub struct Progress<'a> {
    /// The cells that it is trying at this moment.
    pub glimpse: Cells,
    /// All its finds so far, in the order in which they were found.
    pub finds: &'a [Pattern],
}

/// A function that is told how a search stands, several times a second.
pub type Observer<'a> = &'a mut dyn FnMut(Progress);
