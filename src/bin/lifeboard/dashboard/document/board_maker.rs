//! Making a board from a seed, which can take seconds.

use lifeboard::format::{ReadOptions, ReadingChoice};
use lifeboard::life::Result;
use lifeboard::seed::{Placement, Seed, Start};

use super::Scene;
use crate::dashboard::jobs::{Control, Job, Jobs};

/// A board that has been made, with its first scene.
pub struct Loaded {
    pub start: Start,
    pub scene: Scene,
}

/// How to make a board. Nothing is done until it is started.
pub struct BoardMaker(Box<Work>);

type Work = dyn FnOnce(&Control) -> Result<Start> + Send;

impl BoardMaker {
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
            let mut options = placement.read_options(ReadingChoice::default());
            options.allowance = options.allowance.with_cancel(control.cancel());
            placement.place(&read(options)?)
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
