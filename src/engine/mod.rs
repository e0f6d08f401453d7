//! The engine, for every rule and every board. It knows no screen and no file.
//!
//! Three things are kept apart, so that any of one goes with any of the others:
//!
//! - The *family* of a rule says how a block of cells advances (`step`, on top of the `kernel`).
//! - The *edges* say how the margin round a block is filled (`edges`).
//! - A *method* says which blocks are stepped: all of them (`dense`), those near a change
//!   (`tiles`), or each distinct one once (`hashlife`). Larger than Life has a method of its own
//!   (`long_range`).
//!
//! A [`Universe`] lets `choose` pick the method as the run goes on, and `cycles` skip what repeats.

mod bitmap;
mod board;
mod choose;
mod cycles;
mod dense;
mod edges;
mod hashlife;
mod kernel;
mod long_range;
mod snapshot;
mod step;
mod threads;
mod tiles;
mod universe;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub use bitmap::Bitmap;
pub use board::Board;
pub use kernel::Backend;
pub use snapshot::Snapshot;
#[cfg(feature = "app")]
pub use tiles::ReusablePlane;
pub use universe::Universe;

use crate::life::{Error, MemoryBudget, Result};

/// What an engine may use.
#[derive(Debug, Clone, Copy)]
pub struct Resources {
    pub memory: MemoryBudget,
    /// How many threads to use, or `None` for as many as the thread pool has.
    pub threads: Option<NonZeroUsize>,
    pub backend: Backend,
}

#[cfg(feature = "app")]
impl Resources {
    /// Returns the same resources with only the part of the memory that `usage` gets.
    pub fn share(self, usage: crate::life::MemoryUse) -> Self {
        Self { memory: self.memory.share(usage), ..self }
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self { memory: MemoryBudget::default(), threads: None, backend: Backend::fastest() }
    }
}

/// A function that is told the generation reached, every few milliseconds at the least, and may
/// cancel the work.
pub type Observer<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// The progress of one advance.
struct Progress<'a> {
    generation: u64,
    goal: u64,
    observer: Observer<'a>,
}

impl Progress<'_> {
    fn left(&self) -> u64 {
        self.goal - self.generation
    }

    fn advanced(&mut self, generations: u64) {
        self.generation += generations;
    }

    fn check(&mut self) -> Result<()> {
        let cancelled = self.left() > 0 && (self.observer)(self.generation).is_break();
        if cancelled { Err(Error::cancelled()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod oracle_tests;
#[cfg(test)]
mod tests;
