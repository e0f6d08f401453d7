//! The cells that a solver has set so far, with what that makes known of each step.

use super::implications::{Knowledge, Value};
use super::problem::{Cell, Problem, Solution};

/// Some unknown cells of a problem with values, which can be taken back in reverse order.
#[derive(Clone)]
pub struct Assignment {
    values: Vec<Value>,
    /// What is known of each step.
    knowledge: Vec<Knowledge>,
    /// The cells that have been set, oldest first.
    trail: Vec<Cell>,
    /// The number of cells of the pattern that are known to be alive.
    population: usize,
}

impl Assignment {
    pub fn new(problem: &Problem) -> Self {
        let known = |step: &[Cell]| (0..step.len()).map(|at| step[at].value().at(at)).sum();
        Self {
            values: (0..problem.cells()).map(|index| Cell::from_index(index).value()).collect(),
            knowledge: problem.steps.iter().map(|step| known(step)).collect(),
            trail: Vec::new(),
            population: problem.weight_of(Cell::ALIVE),
        }
    }

    #[inline]
    pub fn value(&self, cell: Cell) -> Value {
        self.values[cell.index()]
    }

    #[inline]
    pub fn knowledge(&self, step: u32) -> Knowledge {
        self.knowledge[step as usize]
    }

    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    pub fn population(&self) -> usize {
        self.population
    }

    /// Returns the first cell from `cell` on that has no value yet.
    #[inline]
    pub fn first_unknown_from(&self, cell: Cell) -> Option<Cell> {
        let skipped = self.values[cell.index()..].iter().position(|&it| it == Value::Unknown)?;
        Some(Cell::from_index(cell.index() + skipped))
    }

    /// Returns a measure of how much would follow from a guess at `cell`. It is the product of the
    /// numbers of cells that its steps would force if the cell were dead, and if it were alive.
    #[inline]
    pub fn influence_of(&self, problem: &Problem, cell: Cell) -> u32 {
        let implications = &**problem.implications();
        let mut if_dead = 1;
        let mut if_alive = 1;
        for usage in problem.uses_of(cell) {
            let knowledge = self.knowledge(usage.step);
            if_dead +=
                implications.cells_forced_by(knowledge + Value::Dead as u16 * usage.place_value);
            if_alive +=
                implications.cells_forced_by(knowledge + Value::Alive as u16 * usage.place_value);
        }
        if_dead * if_alive
    }

    /// Gives an unknown `cell` a value, and calls `changed` with each step that it is in.
    #[inline]
    pub fn set(
        &mut self,
        problem: &Problem,
        cell: Cell,
        value: Value,
        mut changed: impl FnMut(u32, Knowledge),
    ) {
        self.values[cell.index()] = value;
        self.trail.push(cell);
        if value == Value::Alive {
            self.population += problem.weight_of(cell);
        }
        for usage in problem.uses_of(cell) {
            let knowledge = &mut self.knowledge[usage.step as usize];
            *knowledge += value as u16 * usage.place_value;
            changed(usage.step, *knowledge);
        }
    }

    /// Forgets all but the first `length` cells of the trail.
    #[inline]
    pub fn go_back_to(&mut self, problem: &Problem, length: usize) {
        for cell in self.trail.drain(length..) {
            let value = std::mem::replace(&mut self.values[cell.index()], Value::Unknown);
            if value == Value::Alive {
                self.population -= problem.weight_of(cell);
            }
            for usage in problem.uses_of(cell) {
                self.knowledge[usage.step as usize] -= value as u16 * usage.place_value;
            }
        }
    }

    /// Returns the cells as they stand, with the unknown ones dead.
    pub fn as_solution(&self, problem: &Problem) -> Solution {
        Solution::from_fn(problem, |cell| self.value(cell) == Value::Alive)
    }
}
