//! The steps of a problem as a theory for batsat.
//!
//! The theory follows the cells that batsat sets, and tells it which others are forced. A clause is
//! made only when batsat asks why a cell was forced. For parents that is up to ten times as fast
//! as having all the clauses, and it takes far less memory.

use std::cmp::Reverse;
use std::sync::Arc;

use batsat::{Lit, Theory, TheoryArg, Var, lbool};

use crate::solve::assignment::Assignment;
use crate::solve::implications::{Implication, Knowledge, STEP_CELLS, Value};
use crate::solve::problem::{Cell, Problem, Solution};

/// Returns the literal which says that `cell` is as `is_alive` says.
pub fn literal(cell: Cell, is_alive: bool) -> Lit {
    Lit::new(Var::unsafe_from_idx(cell.index() as u32), is_alive)
}

pub fn cell_of(literal: Lit) -> Cell {
    Cell::from_index(literal.var().idx() as usize)
}

pub struct Steps {
    problem: Arc<Problem>,
    assignment: Assignment,
    /// How many literals of batsat's trail have been followed.
    followed: usize,
    /// How things were when each of batsat's present decisions was made.
    levels: Vec<Level>,
    /// The place of each cell in batsat's trail, when it was last set.
    times: Vec<usize>,
    /// For each cell that has been forced, the conflict that its other value would have led to.
    reasons: Vec<Conflict>,
    /// The steps that have an implication which batsat has yet to be told.
    waiting: Vec<u32>,
    /// The literals of the last explanation or conflict.
    literals: Vec<Lit>,
    last_tried: Solution,
}

struct Level {
    followed: usize,
    trail_length: usize,
}

/// Some knowledge of a step that the rule does not allow.
#[derive(Clone, Copy, Default)]
struct Conflict {
    step: u32,
    knowledge: Knowledge,
}

impl Steps {
    pub fn new(problem: &Arc<Problem>) -> Self {
        Self {
            problem: problem.clone(),
            assignment: Assignment::new(problem),
            followed: 0,
            levels: Vec::new(),
            times: vec![0; problem.cells()],
            reasons: vec![Conflict::default(); problem.cells()],
            waiting: Vec::new(),
            literals: Vec::new(),
            last_tried: Solution::from_fn(problem, |_| false),
        }
    }

    /// Returns what holds before any cell is set. An empty clause says that there is no solution.
    pub fn first_clauses(&self) -> Vec<Vec<Lit>> {
        let mut clauses = vec![vec![literal(Cell::DEAD, false)], vec![literal(Cell::ALIVE, true)]];
        if self.assignment.population() > self.problem.most_cells {
            clauses.push(Vec::new());
        }
        for (step, cells) in (0..).zip(&self.problem.steps) {
            let implication = self.problem.implications().given(self.assignment.knowledge(step));
            if implication != Implication::Nothing {
                let forced =
                    implication.forced().map(|(at, is_alive)| literal(cells[at], is_alive));
                clauses.push(Vec::from_iter(forced));
            }
        }
        clauses
    }

    pub fn last_tried(&self) -> &Solution {
        &self.last_tried
    }

    /// Sets `cell` as batsat has, and tells it what follows. Returns `false` on a conflict, whose
    /// cells are then in `literals`.
    fn follow(&mut self, cell: Cell, is_alive: bool, solver: &mut TheoryArg) -> bool {
        self.times[cell.index()] = self.followed;
        self.last_tried.set(cell, is_alive);
        self.waiting.clear();
        let implications = &**self.problem.implications();
        self.assignment.set(&self.problem, cell, Value::of(is_alive), |step, knowledge| {
            if implications.given(knowledge) != Implication::Nothing {
                self.waiting.push(step);
            }
        });
        while let Some(step) = self.waiting.pop() {
            let knowledge = self.assignment.knowledge(step);
            let Some((place, is_alive)) = self.problem.implications().given(knowledge).forced()
            else {
                self.explain(Conflict { step, knowledge }, None);
                return false;
            };
            let forced = self.problem.steps[step as usize][place];
            let reason = Conflict { step, knowledge: knowledge + Value::of(!is_alive).at(place) };
            // batsat may have set the cell already, further on in its trail.
            let present = solver.value(literal(forced, true).var());
            if present == lbool::UNDEF {
                self.reasons[forced.index()] = reason;
                solver.propagate(literal(forced, is_alive));
            } else if present != lbool::new(is_alive) {
                self.explain(reason, Some(forced));
                self.literals.push(literal(forced, !is_alive));
                return false;
            }
        }
        if self.assignment.population() > self.problem.most_cells {
            self.explain_the_crowd();
            return false;
        }
        true
    }

    /// Puts in `literals` as few cells of `conflict` as still make it one, leaving out `forced`.
    /// The cells that were set last are dropped first, which lets batsat go back further.
    fn explain(&mut self, Conflict { step, mut knowledge }: Conflict, forced: Option<Cell>) {
        let cells = &self.problem.steps[step as usize];
        let mut places: [usize; STEP_CELLS] = std::array::from_fn(|place| place);
        places.sort_unstable_by_key(|&place| Reverse(self.times[cells[place].index()]));
        self.literals.clear();
        for place in places {
            let cell = cells[place];
            let value = Value::within(knowledge, place);
            if value == Value::Unknown || !cell.is_unknown() || Some(cell) == forced {
                continue;
            }
            let without_it = knowledge - value.at(place);
            if self.problem.implications().given(without_it) == Implication::Conflict {
                knowledge = without_it;
            } else {
                self.literals.push(literal(cell, value == Value::Alive));
            }
        }
    }

    /// Puts in `literals` the live cells of the pattern, which are too many.
    fn explain_the_crowd(&mut self) {
        let counts = |cell: &&Cell| {
            self.assignment.value(**cell) == Value::Alive && self.problem.weight_of(**cell) > 0
        };
        let live = self.assignment.trail().iter().filter(counts);
        self.literals = live.map(|&cell| literal(cell, true)).collect();
    }
}

impl Theory for Steps {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        while let Some(&literal) = solver.model().get(self.followed) {
            self.followed += 1;
            let cell = cell_of(literal);
            let is_a_cell = cell.is_unknown() && cell.index() < self.problem.cells();
            if is_a_cell && !self.follow(cell, literal.sign(), solver) {
                self.literals.iter_mut().for_each(|literal| *literal = !*literal);
                return solver.raise_conflict(&self.literals, false);
            }
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        let cell = cell_of(literal);
        self.explain(self.reasons[cell.index()], Some(cell));
        &self.literals
    }

    fn create_level(&mut self) {
        let trail_length = self.assignment.trail().len();
        self.levels.push(Level { followed: self.followed, trail_length });
    }

    fn pop_levels(&mut self, count: usize) {
        if let Some(oldest) = self.levels.drain(self.levels.len() - count..).next() {
            self.followed = oldest.followed;
            self.assignment.go_back_to(&self.problem, oldest.trail_length);
        }
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }
}
