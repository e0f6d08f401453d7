//! Making a board, which can take seconds: from a seed, or from another board.

use super::Scene;
use crate::dashboard::jobs::{Control, Job, Jobs};
use crate::engine::{Board, Resources, Snapshot};
use crate::format::{ReadOptions, ReadingChoice};
use crate::life::{Result, Space};
use crate::seed::{Placement, Seed, Start};

/// A board that has been made, with its first scene.
pub struct Loaded {
    pub start: Start,
    pub scene: Scene,
}

/// How to make a board. Nothing is done until it is started.
pub struct Request(Box<Work>);

type Work = dyn FnOnce(&Control) -> Result<Start> + Send;

impl Request {
    /// Makes a board from a seed that has been read already.
    pub fn placing(seed: Seed, placement: Placement) -> Self {
        Self(Box::new(move |_| placement.place(&seed)))
    }

    /// Makes a board with any function.
    pub fn making(work: impl FnOnce(&Control) -> Result<Start> + Send + 'static) -> Self {
        Self(Box::new(work))
    }

    /// Makes a board from the seed that `read` returns. `read` is given the options that suit the
    /// placement, and it learns through them if the job is cancelled.
    pub fn reading(
        placement: Placement,
        read: impl FnOnce(ReadOptions) -> Result<Seed> + Send + 'static,
    ) -> Self {
        Self(Box::new(move |control| {
            let is_cancelled = || control.is_cancelled();
            let mut options = placement.read_options(ReadingChoice::default());
            options.allowance = options.allowance.cancelled_when(&is_cancelled);
            placement.place(&read(options)?)
        }))
    }

    /// Puts the same cells in another universe. They keep their places if they lie within it, and
    /// otherwise they are centred.
    pub fn moving(from: Snapshot, space: Space, resources: Resources) -> Self {
        Self(Box::new(move |_| {
            let cells = from.board.unwrapped_cells();
            let is_held = cells.bounds().is_none_or(|bounds| space.check_holds(bounds).is_ok());
            let board =
                Board::new(space, &if is_held { cells } else { cells.centred() }, resources)?;
            let snapshot = Snapshot { board, ..from };
            snapshot.check(resources).map(|()| Start::bare(snapshot))
        }))
    }

    pub fn start(self, jobs: &Jobs) -> Job<Result<Loaded>> {
        jobs.start(|control| self.carry_out(control))
    }

    /// Makes the board on the present thread. This is for a job that has more to do afterwards.
    pub fn carry_out(self, control: &Control) -> Result<Loaded> {
        let start = (self.0)(control)?;
        Ok(Loaded { scene: Scene::of(start.snapshot.clone()), start })
    }
}
