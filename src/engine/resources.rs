//! [`Resources`], which says what a piece of work may use and how it is stopped.

use std::num::NonZeroUsize;

use super::Backend;
use crate::life::{Allowance, Cancel, MemoryBudget, MemoryUse};

/// The threads and the memory that work may use, and the [`Cancel`] that stops it. The default is
/// every core and 2 GiB, for as long as it takes.
#[derive(Debug, Clone)]
pub struct Resources {
    /// The most memory for the cells and for all that the engine remembers about them.
    pub memory: MemoryBudget,
    /// How many threads to use, or `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// What stops the work.
    pub cancel: Cancel,
    /// The instruction set that the kernel runs on.
    pub backend: Backend,
}

impl Resources {
    /// Returns the resources with at most so many threads. 0 stands for one on each core.
    #[must_use]
    pub fn with_threads(&self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self.clone() }
    }

    /// Returns the resources with a memory budget of so many bytes.
    #[must_use]
    pub fn with_memory(&self, bytes: usize) -> Self {
        Self { memory: MemoryBudget::of_bytes(bytes), ..self.clone() }
    }

    /// Returns the resources for work that `cancel` can stop.
    #[must_use]
    pub fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self.clone() }
    }

    /// Returns the resources with only the part of the memory that `usage` gets.
    #[must_use]
    pub fn share(&self, usage: MemoryUse) -> Self {
        Self { memory: self.memory.share(usage), ..self.clone() }
    }

    /// Returns how many threads may be used, which is at most one for each core.
    pub fn thread_count(&self) -> usize {
        crate::pool::at_most_the_cores(self.threads)
    }

    /// Returns an allowance of the whole memory, for reading or writing a pattern.
    pub fn allowance(&self) -> Allowance {
        Allowance::of(self.memory).with_cancel(&self.cancel)
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            memory: MemoryBudget::default(),
            threads: None,
            cancel: Cancel::new(),
            backend: Backend::fastest(),
        }
    }
}
