//! Runs patterns for the proofs. Every run keeps to the memory budget, and can be cancelled.

use crate::engine::{Board, Observer, Resources, Snapshot, Universe};
use crate::life::{Cells, Result, Rule};

/// The generations after which `outgrows` first looks at the population.
const FIRST_STRETCH: u64 = 128;

/// Runs the experiments of one analysis, and tells any observer of their progress.
pub struct Probe<'a> {
    /// The pattern that is being analysed, at its first generation.
    pub start: &'a Snapshot,
    resources: &'a Resources,
    observer: Option<Observer<'a>>,
    /// The latest generation of the pattern itself that has been reached.
    furthest: u64,
    /// Whether the facts of a pattern that repeats are to be worked out.
    pub wants_facts: bool,
}

impl<'a> Probe<'a> {
    pub fn new(start: &'a Snapshot, resources: &'a Resources) -> Self {
        Self { start, resources, observer: None, furthest: start.generation, wants_facts: true }
    }

    pub fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    pub fn rule(&self) -> &'a Rule {
        &self.start.rule
    }

    /// Returns the bytes that one experiment may take.
    pub fn memory(&self) -> usize {
        self.resources.memory.bytes()
    }

    /// Calls the observer, and fails if the work has been cancelled.
    pub fn check(&mut self) -> Result<()> {
        self.report();
        self.resources.cancel.check()
    }

    fn report(&mut self) {
        if let Some(observer) = &mut self.observer {
            observer(self.furthest);
        }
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

    /// Advances some other pattern, as an experiment. The observer is called, but sees no
    /// progress.
    pub fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<()> {
        self.check()?;
        universe.advance_observed(generations, &mut |_| self.report())
    }

    /// Advances `universe` by so many `generations`, and returns `false`, unless it is seen to have
    /// more than `most_cells` on the way. It is looked at ever more seldom.
    pub fn outgrows(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        most_cells: u128,
    ) -> Result<bool> {
        let mut age = 0;
        while age < generations {
            let stretch = age.max(FIRST_STRETCH).min(generations - age);
            self.advance(universe, stretch)?;
            age += stretch;
            if universe.population() > most_cells {
                return Ok(true);
            }
        }
        Ok(false)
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
