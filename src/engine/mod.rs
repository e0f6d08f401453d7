//! The engines for every rule and universe, behind one interface. Knows no screen and no file.

mod board;
mod kernel;
mod legs;
mod plane;
mod sheet;
mod snapshot;
mod state_hashlife;
mod threads;
mod tiles;
mod torus;
mod windows;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub use board::Board;
pub use kernel::Backend;
use kernel::Kernel;
use legs::Legs;
use plane::Plane;
pub use snapshot::Snapshot;
#[cfg(feature = "app")]
pub use tiles::Dish;
#[cfg(any(test, feature = "app"))]
pub use torus::Bitmap;
use torus::Torus;

#[cfg(feature = "app")]
use crate::life::MemoryUse;
use crate::life::{Cells, Error, GENERATION_LIMIT, MemoryBudget, Point, Rect, Result, Rule, Space};

/// What an engine may use.
#[derive(Debug, Clone, Copy)]
pub struct Resources {
    pub memory: MemoryBudget,
    /// `None` for as many as the thread pool has.
    pub threads: Option<NonZeroUsize>,
    pub backend: Backend,
}

impl Resources {
    /// With the part of the memory that `usage` gets.
    #[cfg(feature = "app")]
    pub fn share(self, usage: MemoryUse) -> Self {
        Self { memory: self.memory.share(usage), ..self }
    }

    fn threads(self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, NonZeroUsize::get)
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self { memory: MemoryBudget::default(), threads: None, backend: Backend::fastest() }
    }
}

/// Is told the generation reached, every few milliseconds at the least, and may cancel the work.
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

/// A board that is being run.
pub struct Universe {
    engine: Engine,
    rule: Rule,
    generation: u64,
}

enum Engine {
    Bounded(Box<Torus>),
    Legs(Box<Legs>),
    Plane(Box<Plane>),
}

impl Universe {
    pub fn new(start: Snapshot, resources: Resources) -> Result<Self> {
        start.check(resources)?;
        Ok(Self::from_checked(start, resources))
    }

    /// For a snapshot that is known to pass [`Snapshot::check`].
    pub fn from_checked(start: Snapshot, resources: Resources) -> Self {
        let (rule, generation) = (start.rule.clone(), start.generation);
        let engine = match start.board {
            Board::Bounded(bitmap, topology) if rule.is_plain() => {
                Engine::Bounded(Box::new(Torus::new(bitmap, topology, &rule, resources)))
            }
            Board::Plane(cells) if rule.is_plain() => Engine::Plane(Box::new(Plane::new(
                cells,
                Kernel::new(&rule, resources.backend),
                resources,
            ))),
            _ => Engine::Legs(Box::new(Legs::new(start, resources))),
        };
        Self { engine, rule, generation }
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        self.advance_observed(generations, &mut |_| ControlFlow::Continue(()))
    }

    /// On any error, cancelling included, the universe is whole at the generation it reports.
    pub fn advance_observed(&mut self, generations: u64, observer: Observer) -> Result<()> {
        let goal = self.generation.saturating_add(generations);
        if goal > GENERATION_LIMIT {
            return Err(Error::limit("that would pass the generation limit of 2^62"));
        }
        let mut progress = Progress { generation: self.generation, goal, observer };
        let outcome = match &mut self.engine {
            Engine::Bounded(board) => board.advance(&mut progress),
            Engine::Legs(legs) => legs.advance(&mut progress),
            Engine::Plane(plane) => plane.advance(&mut progress),
        };
        self.generation = progress.generation;
        outcome
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn population(&self) -> u128 {
        match &self.engine {
            Engine::Bounded(board) => board.cells().population().into(),
            Engine::Legs(legs) => legs.now.board.population(),
            Engine::Plane(plane) => plane.population(),
        }
    }

    /// As [`Snapshot::living`].
    #[cfg(feature = "app")]
    pub fn living(&self) -> u128 {
        if self.rule().has_marks() { self.snapshot().living() } else { self.population() }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match &self.engine {
            Engine::Bounded(board) => board.cells().bounds(),
            Engine::Legs(legs) => legs.now.board.bounds(),
            Engine::Plane(plane) => plane.bounds(),
        }
    }

    pub fn space(&self) -> Space {
        match &self.engine {
            Engine::Bounded(board) => Space::Bounded(board.cells().size(), board.topology()),
            Engine::Legs(legs) => legs.now.board.space(),
            Engine::Plane(_) => Space::Plane,
        }
    }

    pub fn board(&self) -> Board {
        match &self.engine {
            Engine::Bounded(board) => Board::Bounded(board.cells().clone(), board.topology()),
            Engine::Legs(legs) => legs.now.board.clone(),
            Engine::Plane(plane) => Board::Plane(plane.cells().clone()),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { board: self.board(), rule: self.rule.clone(), generation: self.generation }
    }

    /// For cells in a state above 1, which the rule must have.
    pub fn paint(&mut self, cells: &Cells) -> Result<()> {
        if let Engine::Legs(legs) = &mut self.engine {
            legs.paint(cells, true)
        } else {
            self.rule.check_has_states_of(cells)
        }
    }

    pub fn set_cell(&mut self, point: Point, alive: bool) -> Result<()> {
        let space = self.space();
        let point = space.wrap(point).within_limits()?;
        space.check_holds(Rect::new(point, 1, 1))?;
        match &mut self.engine {
            Engine::Bounded(board) => board.cells_mut().paint(point, 1, alive),
            Engine::Legs(legs) => legs.paint(&Cells::from_points([point]), alive)?,
            Engine::Plane(plane) => plane.set_cell(point, alive),
        }
        Ok(())
    }
}

#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod tests;
