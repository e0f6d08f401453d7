//! A solver that learns from its conflicts, which is the SAT solver batsat. That suits parents and
//! wide boxes, where a bad decision may show only much later.
//!
//! Each cell is a variable. The steps are not written out as clauses, of which each would take
//! about 200. They are a *theory*, which batsat consults: see `steps`.

mod meter;
mod steps;

use std::sync::Arc;

use batsat::{Lit, Solver, SolverInterface, SolverOpts, lbool};
use meter::Meter;
use steps::{Steps, cell_of, literal};

use super::problem::{BYTES_PER_STEP, Cell, Difference, Problem, Solution};
use super::turns::{Effort, Outcome};
use crate::engine::Resources;

/// How many learnt clauses are kept before the least useful are dropped, if memory allows.
const MOST_LEARNT_CLAUSES: usize = 20_000;
/// The memory budget must have this many bytes for each of those, which is ample.
const BUDGET_PER_LEARNT_CLAUSE: usize = 2048;

/// A search of a problem that can be paused.
pub struct Sat {
    problem: Arc<Problem>,
    solver: Solver<Meter>,
    steps: Steps,
    assumptions: Vec<Lit>,
}

impl Sat {
    /// Makes a solver. Each `variation` goes about the same problem in another order.
    pub fn new(problem: &Arc<Problem>, variation: u32, resources: &Resources) -> Self {
        let learnt_clauses = resources.memory.bytes() / BUDGET_PER_LEARNT_CLAUSE;
        let options = SolverOpts {
            min_learnts_lim: learnt_clauses.min(MOST_LEARNT_CLAUSES) as i32,
            var_decay: 0.98,
            // A restart sets every cell again, so a large problem can afford fewer.
            restart_first: (problem.cells() / 16).max(200) as i32,
            rnd_init_act: variation > 0,
            random_seed: 1.0 + 7919.0 * f64::from(variation),
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Meter::new(&resources.cancel));
        for _ in 0..problem.cells() {
            solver.new_var_default();
        }
        let steps = Steps::new(problem);
        let first_clauses = steps.first_clauses();
        let mut sat = Self { problem: problem.clone(), solver, steps, assumptions: Vec::new() };
        first_clauses.into_iter().for_each(|clause| sat.add(clause));
        problem.differences.iter().for_each(|pairs| sat.add_difference(pairs));
        sat
    }

    /// Looks only for solutions in which `cell` is as `is_alive` says. Unlike a known cell, one
    /// that is assumed can be [blamed](Self::blamed) if there is no solution.
    pub fn assume(&mut self, cell: Cell, is_alive: bool) {
        self.assumptions.push(literal(cell, is_alive));
    }

    /// Stops assuming anything of the cells that `is_free` names.
    pub fn release(&mut self, is_free: impl Fn(Cell) -> bool) {
        self.assumptions.retain(|&it| !is_free(cell_of(it)));
    }

    /// Searches until the next solution with another pattern, until `effort` has been used up, or
    /// until the work is cancelled.
    pub fn run(&mut self, effort: &mut Effort) -> Outcome {
        self.solver.cb_mut().set_effort(*effort);
        let result = self.solver.solve_limited_th(&mut self.steps, &self.assumptions);
        *effort = self.solver.cb().effort_left();
        if result == lbool::UNDEF {
            return Outcome::Paused;
        } else if result == lbool::FALSE {
            return Outcome::Exhausted;
        }
        let is_alive = |cell: Cell| self.solver.value_lit(literal(cell, true)) == lbool::TRUE;
        let solution = Solution::from_fn(&self.problem, is_alive);
        let cells = self.problem.pattern.iter().map(|(_, cell)| *cell);
        self.add(cells.map(|cell| literal(cell, !solution.is_alive(cell))).collect());
        Outcome::Found(solution)
    }

    /// Returns the assumed cells that its proof of there being no solution has needed.
    pub fn blamed(&self) -> impl Iterator<Item = Cell> {
        self.solver.unsat_core().iter().map(|&it| cell_of(it))
    }

    /// Returns the cells as it last tried them.
    pub fn glimpse(&self) -> Solution {
        self.steps.last_tried().clone()
    }

    /// Returns roughly the memory that it and its problem take.
    pub fn bytes(&self) -> usize {
        self.problem.steps.len() * BYTES_PER_STEP + self.learnt_bytes()
    }

    pub fn learnt_bytes(&self) -> usize {
        self.solver.cb().learnt_bytes()
    }

    fn add(&mut self, mut clause: Vec<Lit>) {
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Each pair gets a variable that can be true only if its cells differ, and one must be true.
    fn add_difference(&mut self, pairs: &Difference) {
        let mut some_pair_differs = Vec::new();
        for &[one, other] in pairs {
            let differs = Lit::new(self.solver.new_var_default(), true);
            for is_alive in [false, true] {
                self.add(vec![!differs, literal(one, is_alive), literal(other, is_alive)]);
            }
            some_pair_differs.push(differs);
        }
        self.add(some_pair_differs);
    }
}
