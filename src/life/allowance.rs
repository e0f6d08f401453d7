//! Limits the memory that reading or writing a pattern may take, and lets that work be cancelled.

use std::cell::Cell;

use super::{Cancel, Error, MemoryBudget, Result};

/// The memory that one piece of work may take, with a count of what it has taken so far.
///
/// A small file can describe a great many cells, so whatever grows with the input calls
/// [`spend`](Self::spend) before it allocates. That is also where the work learns that it is no
/// longer wanted. The default has no limit, and is never cancelled.
#[derive(Clone, Default)]
pub struct Allowance {
    budget: Option<MemoryBudget>,
    spent: Cell<usize>,
    cancel: Cancel,
}

impl Allowance {
    /// Makes an allowance of the whole `budget`, with nothing spent yet.
    pub fn of(budget: MemoryBudget) -> Self {
        Self { budget: Some(budget), ..Self::default() }
    }

    /// Returns the allowance for work that `cancel` can stop.
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Returns how many bytes can still be spent.
    pub fn left(&self) -> usize {
        self.budget.map_or(usize::MAX, |budget| budget.bytes().saturating_sub(self.spent.get()))
    }

    /// Counts `bytes` as taken. Fails if they would pass the budget, or if the work is found to
    /// have been cancelled, which is checked only once for every 64 KiB that are spent.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        /// How many bytes are spent between two checks for cancellation. Checking at every call
        /// would slow the readers down.
        const BYTES_BETWEEN_QUESTIONS: usize = 1 << 16;
        if let Some(budget) = self.budget.filter(|_| bytes > self.left()) {
            return Err(Error::limit(format!("this needs more than {budget}: raise --memory")));
        }
        let before = self.spent.replace(self.spent.get().saturating_add(bytes));
        let is_due = before / BYTES_BETWEEN_QUESTIONS != self.spent.get() / BYTES_BETWEEN_QUESTIONS;
        if is_due { self.cancel.check() } else { Ok(()) }
    }

    /// Does work whose result may be thrown away, and afterwards gives back what it spent, so that
    /// it does not count against the next attempt.
    pub fn on_trial<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.spent.get();
        let result = work();
        self.spent.set(before);
        result
    }

    /// Takes back `bytes` that were spent and have been freed.
    pub fn refund(&self, bytes: usize) {
        self.spent.set(self.spent.get().saturating_sub(bytes));
    }
}
