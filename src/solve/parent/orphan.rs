//! Looks for a proof that a seed has no parent.
//!
//! It asks whether the seed's cells and a margin of dead ones round them can be made, and does not
//! mind what happens further out. If they can't, the places that the proof has needed are an
//! *orphan*: no pattern that has those cells has a parent. If they can, it takes a wider margin.

use std::sync::Arc;

use super::nearby::MOST_SPARE_RINGS;
use super::{Ending, Setting, Way};
use crate::life::Cells;
use crate::solve::GaveUp;
use crate::solve::problem::{Draft, Problem};
use crate::solve::sat::Sat;
use crate::solve::turns::{Effort, MILLISECOND, Outcome};

/// What it takes to make the problem and its solver, for each cell.
const EFFORT_PER_CELL: Effort = 30;
/// If the margin covers a small board, cells that make it are a parent, but one that fills the
/// board. So it is held back for this long, in case the search near the seed finds a smaller one.
const HELD_BACK_FOR: Effort = 500 * MILLISECOND;

pub struct OrphanSearch {
    seed: Cells,
    generations: usize,
    margin: usize,
    /// This is `None` until the problem for `margin` has been made.
    attempt: Option<Attempt>,
    /// A parent that it has come upon, with the effort for which that is still to be held back.
    held_back: Option<(Cells, Effort)>,
}

struct Attempt {
    problem: Arc<Problem>,
    sat: Sat,
    covers_the_board: bool,
}

impl OrphanSearch {
    /// Makes a search that starts with this `margin`.
    pub fn new(seed: &Cells, generations: usize, margin: usize) -> Self {
        Self { seed: seed.clone(), generations, margin, attempt: None, held_back: None }
    }

    fn make_an_attempt(&self, setting: &Setting) -> Result<Attempt, GaveUp> {
        let count = 1 + self.margin + self.generations;
        let rings = setting.rings(&self.seed, count, 1 + self.generations)?;
        let within = |margin: usize| rings[..rings.len().min(1 + margin)].concat();
        let mut draft = Draft::new(&setting.implications);
        let last = draft.add_unknowns(&within(self.margin));
        let mut later = last.clone();
        for back in 1..=self.generations {
            let generation = draft.add_unknowns(&within(self.margin + back));
            draft.add_steps(
                setting.spec.space,
                &generation,
                &later,
                &within(self.margin + back - 1),
            );
            later = generation;
            GaveUp::check(&setting.resources.cancel)?;
        }
        draft.look_for(&later);
        let problem = draft.finish();
        let mut sat = Sat::new(&problem, 0, setting.resources);
        for place in within(self.margin) {
            sat.assume(last[&place], self.seed.contains(place));
        }
        Ok(Attempt { problem, sat, covers_the_board: rings.len() <= 1 + self.margin })
    }

    fn look(&mut self, effort: &mut Effort, setting: &Setting) -> Result<Option<Ending>, GaveUp> {
        let mut attempt = match self.attempt.take() {
            Some(attempt) => attempt,
            None => self.make_an_attempt(setting).inspect(|attempt| {
                *effort -= EFFORT_PER_CELL * attempt.problem.cells() as Effort;
            })?,
        };
        let outcome = attempt.sat.run(effort);
        setting.check_memory(attempt.sat.bytes())?;
        match outcome {
            Outcome::Paused => self.attempt = Some(attempt),
            Outcome::Exhausted => {
                let places = attempt.sat.blamed().map(|cell| attempt.problem.places[cell.index()]);
                return Ok(Some(Ending::Orphan(Cells::from_points(places))));
            }
            Outcome::Found(solution) if attempt.covers_the_board => {
                self.held_back = Some((attempt.problem.pattern_in(&solution), HELD_BACK_FOR));
            }
            Outcome::Found(_) if self.margin >= MOST_SPARE_RINGS => {
                return Err(GaveUp::OutOfRoom(self.generations + MOST_SPARE_RINGS));
            }
            Outcome::Found(_) => self.margin *= 2,
        }
        Ok(None)
    }
}

impl Way for OrphanSearch {
    fn run(&mut self, effort: &mut Effort, setting: &Setting) -> Option<Ending> {
        if let Some((parent, wait)) = &mut self.held_back {
            *wait -= std::mem::take(effort);
            return (*wait <= 0).then(|| Ending::Found(parent.clone()));
        }
        self.look(effort, setting).unwrap_or_else(|reason| Some(Ending::GaveUp(reason)))
    }

    fn glimpse(&self) -> Cells {
        self.attempt.as_ref().map(|it| it.problem.pattern_in(&it.sat.glimpse())).unwrap_or_default()
    }
}
