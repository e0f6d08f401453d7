//! A solver that decides the cells roughly in their order, and goes back on a conflict, as David
//! Bell's lifesrc does. It learns nothing, but takes little time for a decision. That suits a
//! narrow box, in which a bad decision soon shows.

use std::sync::Arc;

use super::assignment::Assignment;
use super::implications::{Implication, Value};
use super::problem::{Cell, Problem, Solution};
use super::turns::{Effort, Outcome};

/// A guess is chosen among the unknown ones of this many cells, from the first that has no value.
const CANDIDATES: usize = 32;

/// A search of a problem, or of a part of one, that can be paused.
#[derive(Clone)]
pub struct Backtracker {
    problem: Arc<Problem>,
    assignment: Assignment,
    /// The cells that have been guessed to be dead, and have yet to be tried alive.
    guesses: Vec<Guess>,
    /// The steps that may have an implication which has not been followed.
    waiting: Vec<u32>,
    /// Every cell before this one has a value.
    next: Cell,
    /// For each difference of the problem, the last cell that it depends on.
    ends_of_differences: Vec<Cell>,
    /// Whether the present values lead nowhere, so that a guess has to be taken back.
    is_stuck: bool,
    /// The most live cells that the pattern may have. It can be lowered on the way.
    pub most_cells: usize,
}

#[derive(Clone, Copy)]
struct Guess {
    cell: Cell,
    /// The length of the trail before the guess.
    trail_length: usize,
    /// The first cell that had no value then.
    next: Cell,
}

impl Backtracker {
    pub fn new(problem: &Arc<Problem>) -> Self {
        let last = |pairs: &Vec<[Cell; 2]>| {
            pairs.iter().flatten().copied().fold(Cell::FIRST_UNKNOWN, Cell::max)
        };
        Self {
            problem: problem.clone(),
            assignment: Assignment::new(problem),
            guesses: Vec::new(),
            waiting: (0..problem.steps.len() as u32).collect(),
            next: Cell::FIRST_UNKNOWN,
            ends_of_differences: problem.differences.iter().map(last).collect(),
            is_stuck: false,
            most_cells: problem.most_cells,
        }
    }

    /// Searches until the next solution, or until `effort` has been used up.
    pub fn run(&mut self, effort: &mut Effort) -> Outcome {
        let problem = &*self.problem.clone();
        while *effort > 0 {
            if self.is_stuck && !self.try_the_last_guess_alive(problem) {
                return Outcome::Exhausted;
            }
            self.is_stuck = !self.follow_the_implications(problem, effort);
            if self.is_stuck {
                continue;
            }
            let unknown = self.assignment.first_unknown_from(self.next);
            self.is_stuck = !self.has_the_differences_before(problem, unknown);
            match unknown {
                _ if self.is_stuck => {}
                Some(next) => self.guess(problem, next),
                None => {
                    self.is_stuck = true;
                    return Outcome::Found(self.glimpse());
                }
            }
        }
        Outcome::Paused
    }

    /// Returns how many cells had values at its oldest guess. The fewer, the more is left to
    /// search.
    pub fn depth_of_the_oldest_guess(&self) -> usize {
        self.guesses.first().map_or(usize::MAX, |guess| guess.trail_length)
    }

    /// Gives away the largest part of the search that has not been begun, if there is one.
    pub fn split(&mut self) -> Option<Self> {
        let oldest = *self.guesses.first()?;
        self.guesses.remove(0);
        Some(Self { guesses: vec![oldest], is_stuck: true, ..self.clone() })
    }

    /// Returns the cells that it is trying at this moment.
    pub fn glimpse(&self) -> Solution {
        self.assignment.as_solution(&self.problem)
    }

    /// Guesses that a cell is dead. Among the few from `next` on, it takes the one that implies
    /// most whether it is dead or alive, which about halves the time of a search.
    fn guess(&mut self, problem: &Problem, next: Cell) {
        let mut cell = next;
        let mut best_score = 0;
        for index in next.index()..problem.cells().min(next.index() + CANDIDATES) {
            let candidate = Cell::from_index(index);
            if self.assignment.value(candidate) == Value::Unknown {
                let score = self.assignment.influence_of(problem, candidate);
                if score > best_score {
                    best_score = score;
                    cell = candidate;
                }
            }
        }
        self.next = next;
        self.guesses.push(Guess { cell, trail_length: self.assignment.trail().len(), next });
        self.set(problem, cell, Value::Dead);
    }

    /// Returns `false` if there is no guess left to take back.
    fn try_the_last_guess_alive(&mut self, problem: &Problem) -> bool {
        let Some(Guess { cell, trail_length, next }) = self.guesses.pop() else { return false };
        self.waiting.clear();
        self.assignment.go_back_to(problem, trail_length);
        self.next = next;
        self.set(problem, cell, Value::Alive);
        true
    }

    #[inline(always)]
    fn set(&mut self, problem: &Problem, cell: Cell, value: Value) {
        let implications = &**problem.implications();
        self.assignment.set(problem, cell, value, |step, knowledge| {
            if implications.given(knowledge) != Implication::Nothing {
                self.waiting.push(step);
            }
        });
    }

    /// Sets every cell that is forced. Returns `false` on a conflict.
    fn follow_the_implications(&mut self, problem: &Problem, effort: &mut Effort) -> bool {
        *effort -= 2;
        while let Some(step) = self.waiting.pop() {
            let (place, value) = match problem.implications().given(self.assignment.knowledge(step))
            {
                Implication::Nothing => continue,
                Implication::Conflict => return false,
                Implication::Dead(place) => (place, Value::Dead),
                Implication::Alive(place) => (place, Value::Alive),
            };
            *effort -= 1;
            self.set(problem, problem.steps[step as usize][usize::from(place)], value);
        }
        self.assignment.population() <= self.most_cells
    }

    /// Checks the differences that have come to be decided, now that `unknown` is the first cell
    /// with no value.
    fn has_the_differences_before(&self, problem: &Problem, unknown: Option<Cell>) -> bool {
        let is_due = |end: Cell| end >= self.next && unknown.is_none_or(|cell| end < cell);
        let differ =
            |&[one, other]: &[Cell; 2]| self.assignment.value(one) != self.assignment.value(other);
        let mut differences = problem.differences.iter().zip(&self.ends_of_differences);
        differences.all(|(pairs, &end)| !is_due(end) || pairs.iter().any(differ))
    }
}
