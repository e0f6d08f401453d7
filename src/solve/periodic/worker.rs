//! One solver of a team, with the problem that it works on and what it has found.

use std::collections::VecDeque;
use std::sync::Arc;

use super::finds::Find;
use super::layout::Brief;
use super::symmetry::SymmetricBox;
use crate::engine::Resources;
use crate::life::{Cells, Result};
use crate::solve::backtracker::Backtracker;
use crate::solve::problem::{Problem, Solution};
use crate::solve::sat::Sat;
use crate::solve::turns::{Effort, MILLISECOND, Outcome};

const EFFORT_OF_A_CHECK: Effort = MILLISECOND / 20;
/// What it takes to make a problem and its solver, for each of its steps.
const EFFORT_PER_STEP: Effort = 12;

pub enum Solver {
    Backtracker(Backtracker),
    Sat(Box<Sat>),
}

pub struct Worker {
    /// The index of its case, or `None` if it goes through shortcuts.
    pub case: Option<usize>,
    pub problem: Arc<Problem>,
    solver: Solver,
    /// The shortcuts that it has yet to go on to.
    pub shortcuts: VecDeque<SymmetricBox>,
    /// The length of its turn, as a multiple of the usual one.
    pub share: Effort,
    pub is_done: bool,
    /// What it has found in its last turn.
    pub finds: Vec<(Solution, Result<Find>)>,
}

impl Worker {
    pub fn new(case: Option<usize>, problem: &Arc<Problem>, solver: Solver) -> Self {
        Self {
            case,
            problem: problem.clone(),
            solver,
            shortcuts: VecDeque::new(),
            share: 1,
            is_done: false,
            finds: Vec::new(),
        }
    }

    pub fn backtracking(case: Option<usize>, problem: &Arc<Problem>) -> Self {
        Self::new(case, problem, Solver::Backtracker(Backtracker::new(problem)))
    }

    pub fn is_sat(&self) -> bool {
        matches!(self.solver, Solver::Sat(_))
    }

    pub fn backtracker(&mut self) -> Option<&mut Backtracker> {
        if let Solver::Backtracker(backtracker) = &mut self.solver {
            Some(backtracker)
        } else {
            None
        }
    }

    /// Works until `effort` is used up, or until it has a find if no more are wanted.
    pub fn take_a_turn(&mut self, effort: Effort, brief: &Brief, resources: &Resources) {
        let mut effort = effort * self.share;
        while effort > 0 && self.finds.len() < brief.query.count.most() {
            let outcome = match &mut self.solver {
                Solver::Backtracker(backtracker) => backtracker.run(&mut effort),
                Solver::Sat(sat) => sat.run(&mut effort),
            };
            match outcome {
                Outcome::Paused => return,
                Outcome::Found(solution) => {
                    let find = Find::checked(&self.problem.pattern_in(&solution), brief, resources);
                    self.finds.push((solution, find));
                    // Looking for a spare object takes several runs.
                    effort -= EFFORT_OF_A_CHECK * if brief.query.skips_variants { 4 } else { 1 };
                }
                Outcome::Exhausted => {
                    let Some(shortcut) = self.shortcuts.pop_front() else {
                        return self.is_done = true;
                    };
                    self.problem = brief.problem_for(&shortcut);
                    self.solver = Solver::Backtracker(Backtracker::new(&self.problem));
                    effort -= EFFORT_PER_STEP * self.problem.steps.len() as Effort;
                }
            }
        }
    }

    pub fn learnt_bytes(&self) -> usize {
        if let Solver::Sat(sat) = &self.solver { sat.learnt_bytes() } else { 0 }
    }

    pub fn glimpse(&self) -> Cells {
        self.problem.pattern_in(&match &self.solver {
            Solver::Backtracker(backtracker) => backtracker.glimpse(),
            Solver::Sat(sat) => sat.glimpse(),
        })
    }
}
