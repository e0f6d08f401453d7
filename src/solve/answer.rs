//! What a search comes to, and what it tells on the way.

use std::fmt;

use crate::life::count::counted;
use crate::life::{self, Cancel, Cells, ErrorKind, MemoryBudget, Pattern};

/// The answer to a question about a pattern that is not yet known. A find is a pattern, or else has
/// one and says more about it.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer<Find = Pattern> {
    /// There is such a pattern. Each find has been checked by running it.
    Found {
        /// The finds, of which there is at least one. The simplest come first.
        patterns: Vec<Find>,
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

impl<Find> Answer<Find> {
    /// Returns the answer of a search that has these `finds`. `gave_up` says why there may be more.
    pub(super) fn of(finds: Vec<Find>, gave_up: Option<GaveUp>) -> Self {
        match (finds.is_empty(), gave_up) {
            (false, _) => Self::Found { patterns: finds, is_complete: gave_up.is_none() },
            (true, Some(reason)) => Self::Unknown(reason),
            (true, None) => Self::None { culprit: None },
        }
    }

    /// Returns the finds, if there are any.
    pub fn patterns(&self) -> &[Find] {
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
    /// There is nothing within this many generations, but there might be later.
    OutOfGenerations(u64),
    /// The fates of so many of the patterns that it has tried are unknown.
    UnknownFates(u64),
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

    /// Returns the `outcome` of some work, or else why it has been given up if `cancel` has stopped
    /// it. Any other error is passed on.
    pub(super) fn if_stopped(
        outcome: life::Result<Option<Self>>,
        cancel: &Cancel,
    ) -> life::Result<Option<Self>> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(Self::check(cancel).err()),
            other => other,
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
            Self::OutOfGenerations(limit) => {
                write!(f, "the search has found none within {}", counted(*limit, "generation"))
            }
            Self::UnknownFates(count) => {
                write!(f, "no fate was proved for {}", counted(*count, "collision"))
            }
            Self::OutOfMemory(budget) => write!(f, "the search needs more than {budget}"),
            Self::OutOfTime => f.write_str("the search ran out of time"),
            Self::Stopped => f.write_str("the search was stopped"),
        }
    }
}

/// How a search stands.
pub struct Progress<'a, Find = Pattern> {
    /// The cells that it is trying at this moment.
    pub glimpse: Cells,
    /// All its finds so far, in the order in which they were found.
    pub finds: &'a [Find],
}

/// A function that is told how a search stands, several times a second.
pub type Observer<'a, Find = Pattern> = &'a mut dyn FnMut(Progress<Find>);
