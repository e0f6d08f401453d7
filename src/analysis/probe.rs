//! Runs patterns for the proofs. Every run keeps to the memory budget, and regularly calls an
//! observer that may cancel it.

use crate::engine::{Board, Observer, Resources, Snapshot, Universe};
use crate::life::{Cells, Error, Result, Rule};

/// Runs the experiments of one analysis, and lets its observer pause or cancel them.
pub struct Probe<'a> {
    /// The pattern that is being analysed, at its first generation.
    pub start: &'a Snapshot,
    resources: Resources,
    observer: Observer<'a>,
    /// The latest generation of the pattern itself that has been reached.
    furthest: u64,
}

impl<'a> Probe<'a> {
    pub fn new(start: &'a Snapshot, resources: Resources, observer: Observer<'a>) -> Self {
        Self { start, resources, observer, furthest: start.generation }
    }

    pub fn rule(&self) -> &'a Rule {
        &self.start.rule
    }

    /// Returns the bytes that one experiment may take.
    pub fn memory(&self) -> usize {
        self.resources.memory.bytes()
    }

    /// Calls the observer, and returns an error if it cancels the work.
    pub fn check(&mut self) -> Result<()> {
        if (self.observer)(self.furthest).is_break() { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Returns a universe that starts at `from`. It has not been advanced yet.
    pub fn universe_at(&self, from: &Snapshot) -> Universe {
        Universe::from_checked(from.clone(), self.resources)
    }

    /// Returns a snapshot of `cells` alone on the plane, at generation 0.
    pub fn isolated(&self, cells: Cells) -> Snapshot {
        Snapshot { board: Board::Plane(cells), rule: self.rule().clone(), generation: 0 }
    }

    /// Advances the pattern that is being analysed. The observer is told of the generation that it
    /// reaches.
    pub fn explore(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.advance(universe, generations)?;
        self.furthest = self.furthest.max(universe.generation());
        Ok(())
    }

    /// Advances some other pattern, as an experiment. The observer may cancel this, but sees no
    /// progress.
    pub fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.check()?;
        universe.advance_observed(generations, &mut |_| (self.observer)(self.furthest))
    }

    /// Returns what `from` is so many generations later.
    pub fn after(&mut self, from: &Snapshot, generations: u64) -> Result<Snapshot> {
        let mut universe = self.universe_at(from);
        self.advance(&mut universe, generations)?;
        Ok(universe.snapshot())
    }

    /// Returns the snapshot of the first generation, starting at `from`, for which the test
    /// `holds`. The test must hold at `until` and, once it has held, ever after.
    ///
    /// This bisects, and always runs on from the latest snapshot that was too early. So, apart from
    /// the tests, it takes about as many steps as one run from `from` to `until`.
    pub fn first_where(
        &mut self,
        from: &Snapshot,
        mut until: u64,
        mut holds: impl FnMut(&mut Self, &Snapshot) -> Result<bool>,
    ) -> Result<Snapshot> {
        if holds(self, from)? {
            return Ok(from.clone());
        }
        let mut too_early = from.clone();
        while too_early.generation + 1 < until {
            let middle = self.after(&too_early, (until - too_early.generation) / 2)?;
            if holds(self, &middle)? { until = middle.generation } else { too_early = middle }
        }
        self.after(&too_early, 1)
    }
}
