//! The generations of a run that are to be printed or pictured.

use super::Trail;
use crate::engine::{Observer, Resources, Snapshot, Universe};
use crate::life::Result;
use crate::life::count::{counted, grouped};

/// A stretch of a run, with the generations in it that are shown, which are its *frames*. It stores
/// only the start, and works the frames out each time that they are visited.
#[derive(Clone)]
pub struct Film {
    /// Where the run starts.
    pub start: Snapshot,
    /// The number of generations from the start to the last frame.
    pub generations: u64,
    /// The number of generations between frames. If it is given, the start and the last generation
    /// are frames too. If not, the last generation is the only frame.
    pub every: Option<u64>,
    /// What the run may use.
    pub resources: Resources,
}

impl Film {
    /// How many generations an animation has, if nothing suggests another number.
    pub const USUAL_GENERATIONS: u64 = 120;

    /// Makes a film of the usual length from `start` on, in which every generation is a frame.
    pub fn of_what_follows(start: Snapshot, resources: &Resources) -> Self {
        Self {
            start,
            generations: Self::USUAL_GENERATIONS,
            every: Some(1),
            resources: resources.clone(),
        }
    }

    /// Returns the generations between the frames of an animation, unless the user asks for another
    /// number. A long run is shown by skipping some.
    pub fn usual_spacing(generations: u64) -> u64 {
        const MOST_FRAMES_AFTER_THE_FIRST: u64 = 300;
        generations.div_ceil(MOST_FRAMES_AFTER_THE_FIRST).max(1)
    }

    /// Returns the generation of the last frame.
    pub fn last_generation(&self) -> u64 {
        self.start.generation + self.generations
    }

    pub(crate) fn frame_count(&self) -> u64 {
        self.every.map_or(1, |every| self.generations.div_ceil(every) + 1)
    }

    /// Runs from the start and visits each frame. `visit` also gets a trail of up to `depth` boards
    /// that ends with the frame's, or `None` if `depth` is 0. The observer is told of the last
    /// generation just before that frame is visited.
    pub fn for_each_frame(
        &self,
        depth: usize,
        observer: Observer,
        mut visit: impl FnMut(&Universe, Option<&Trail>) -> Result<()>,
    ) -> Result<()> {
        let last = self.last_generation();
        let mut trail = (depth > 0).then(|| Trail::new(self.start.board.clone()));
        let mut universe = Universe::new(self.start.clone(), &self.resources)?;
        let mut goal = if self.every.is_some() { self.start.generation } else { last };
        loop {
            while universe.generation() < goal {
                // The run leaps to just before the goal, and then takes single steps to fill the
                // trail.
                let left = goal - universe.generation();
                let leap = left.saturating_sub(depth.saturating_sub(1) as u64).max(1);
                advance(&mut universe, leap, observer)?;
                if let Some(trail) = &mut trail {
                    trail.push(universe.board(), depth);
                }
            }
            if goal == last {
                observer(last);
                return visit(&universe, trail.as_ref());
            }
            visit(&universe, trail.as_ref())?;
            goal = last.min(goal.saturating_add(self.every.unwrap_or(u64::MAX)));
        }
    }
}

/// Advances the universe unless the work is cancelled. An error says how far the run got.
fn advance(universe: &mut Universe, generations: u64, observer: Observer) -> Result<()> {
    observer(universe.generation());
    let outcome =
        universe.cancel.check().and_then(|()| universe.advance_observed(generations, observer));
    outcome.map_err(|error| {
        let generation = grouped(universe.generation());
        let cells = counted(universe.population(), "cell");
        error.prefixed(&format!("stopped at generation {generation}, with {cells}"))
    })
}
