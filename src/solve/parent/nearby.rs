//! Looks for a parent near the seed, with nothing else alive.
//!
//! A solver fills whatever room it is given with junk, and that is hard to take out afterwards. So
//! a generation first gets only the places from which the seed's cells can be reached: one ring for
//! each generation back. The *spare* rings round those are assumed to be dead, and a place in them
//! is given to the solver only when it has proved that it needs one there.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Ending, Setting, Way};
use crate::life::Cells;
use crate::solve::GaveUp;
use crate::solve::problem::{Cell, Draft, Generation, Problem, known};
use crate::solve::sat::Sat;
use crate::solve::turns::{Effort, MILLISECOND, Outcome};

/// The number of spare rings at first. It doubles whenever they have not been enough.
const FIRST_SPARE_RINGS: usize = 3;
/// The most spare rings in a universe without an end. A bounded board is used in full.
pub const MOST_SPARE_RINGS: usize = 12;
/// After this much effort without a parent, the whole of the next spare ring is given. The effort
/// is multiplied by the number of that ring.
const PATIENCE: Effort = 400 * MILLISECOND;
/// A large seed gets at least this much patience for each of its cells.
const PATIENCE_PER_CELL: Effort = MILLISECOND;

pub struct Nearby {
    seed: Cells,
    generations: usize,
    variation: u32,
    spare_rings: usize,
    /// How many of the spare rings have been given in full.
    given_rings: usize,
    /// The effort that has been spent since a ring was last given.
    spent: Effort,
    /// This is `None` until the problem for `spare_rings` has been made.
    attempt: Option<Attempt>,
}

struct Attempt {
    problem: Arc<Problem>,
    sat: Sat,
    /// For each cell, the spare ring that it lies in, counted from 1. It is 0 for any other cell.
    ring_of: Vec<usize>,
    /// Whether there is no more room to be had.
    is_the_widest: bool,
}

impl Nearby {
    pub fn new(seed: &Cells, generations: usize, variation: u32) -> Self {
        Self {
            seed: seed.clone(),
            generations,
            variation,
            spare_rings: FIRST_SPARE_RINGS,
            given_rings: 0,
            spent: 0,
            attempt: None,
        }
    }

    /// Returns how many of the spare rings it has had to give in full.
    pub fn given_rings(&self) -> usize {
        self.given_rings
    }

    fn make_an_attempt(&self, setting: &Setting) -> Result<Attempt, GaveUp> {
        let space = setting.spec.space;
        let count = 1 + self.generations + self.spare_rings;
        let rings = setting.rings(&self.seed, count, self.generations)?;
        let mut draft = Draft::new(&setting.implications);
        let mut ring_of = vec![0; Cell::FIRST_UNKNOWN.index()];
        let mut later = known(&self.seed);
        for back in 1..=self.generations {
            let mut generation = Generation::default();
            for (number, ring) in rings.iter().enumerate().take(1 + back + self.spare_rings) {
                generation.extend(draft.add_unknowns(ring));
                ring_of.resize(draft.places.len(), number.saturating_sub(back));
            }
            draft.add_all_steps(space, &generation, &later);
            later = generation;
            GaveUp::check(&setting.resources.cancel)?;
        }
        draft.look_for(&later);
        let problem = draft.finish();
        let mut sat = Sat::new(&problem, self.variation, setting.resources);
        // The outermost come first, so that releasing inner ones leaves what has been learnt of
        // use.
        for cell in problem.unknowns().rev().filter(|it| ring_of[it.index()] > self.given_rings) {
            sat.assume(cell, false);
        }
        let is_the_widest = match space.extent() {
            Some(_) => rings.len() <= 2 + self.spare_rings,
            None => self.spare_rings >= MOST_SPARE_RINGS,
        };
        Ok(Attempt { problem, sat, ring_of, is_the_widest })
    }

    /// Returns the parent, or `None` once `effort` has been used up.
    fn look(&mut self, effort: &mut Effort, setting: &Setting) -> Result<Option<Cells>, GaveUp> {
        while *effort > 0 {
            let mut attempt =
                self.attempt.take().map_or_else(|| self.make_an_attempt(setting), Ok)?;
            let before = *effort;
            let outcome = attempt.sat.run(effort);
            self.spent += before - *effort;
            setting.check_memory(attempt.sat.bytes())?;
            let needs_more_rings = match outcome {
                Outcome::Found(solution) => return Ok(Some(attempt.problem.pattern_in(&solution))),
                Outcome::Exhausted => !attempt.release_what_is_needed(),
                Outcome::Paused => self.lose_patience(&mut attempt),
            };
            if !needs_more_rings {
                self.attempt = Some(attempt);
            } else if attempt.is_the_widest {
                return Err(GaveUp::OutOfRoom(self.generations + self.spare_rings));
            } else {
                self.given_rings = self.spare_rings;
                self.spare_rings *= 2;
                self.spent = 0;
            }
        }
        Ok(None)
    }

    /// Gives the next ring, if it has waited long enough. Returns whether it needs more rings.
    fn lose_patience(&mut self, attempt: &mut Attempt) -> bool {
        let patience = PATIENCE.max(PATIENCE_PER_CELL * self.seed.population() as Effort);
        if self.spent < patience * (1 + self.given_rings) as Effort {
            return false;
        } else if self.given_rings == self.spare_rings {
            return !attempt.is_the_widest;
        }
        self.given_rings += 1;
        self.spent = 0;
        attempt.sat.release(|cell| attempt.ring_of[cell.index()] <= self.given_rings);
        false
    }
}

impl Attempt {
    /// Gives the solver the innermost of the places that it has blamed for having no solution.
    /// Returns `false` if it has blamed none.
    fn release_what_is_needed(&mut self) -> bool {
        let blamed: FxHashSet<Cell> = self.sat.blamed().collect();
        let innermost = blamed.iter().map(|cell| self.ring_of[cell.index()]).min();
        self.sat.release(|cell| {
            Some(self.ring_of[cell.index()]) == innermost && blamed.contains(&cell)
        });
        innermost.is_some()
    }
}

impl Way for Nearby {
    fn run(&mut self, effort: &mut Effort, setting: &Setting) -> Option<Ending> {
        self.look(effort, setting)
            .map_or_else(|why| Some(Ending::GaveUp(why)), |it| it.map(Ending::Found))
    }

    fn glimpse(&self) -> Cells {
        self.attempt.as_ref().map(|it| it.problem.pattern_in(&it.sat.glimpse())).unwrap_or_default()
    }
}
