//! The earlier runs that undo can bring back, and the later ones that redo can.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Camera, Run};

const MOST_STEPS: usize = 1000;

/// A state that undo or redo can come back to. It holds the run's keyframes and the number of a
/// generation, from which the board of that generation is computed again.
#[derive(Debug, Clone)]
pub struct UndoStep {
    pub run: Arc<Run>,
    /// Identifies the seed that the run started from. Steps from the same seed have the same
    /// number.
    pub seed_number: u64,
    pub generation: u64,
    pub camera: Camera,
}

impl UndoStep {
    /// Estimates the extra memory that this step takes, given that `newer` is kept anyway. Only the
    /// keyframes that `newer` lacks count, less what they share with the keyframe that `newer` is
    /// on.
    fn bytes_beside(&self, newer: &Self) -> usize {
        let board = &newer.run.script.at(newer.generation).board;
        let own = self.run.script.beyond(&newer.run.script);
        own.iter().map(|keyframe| keyframe.board.bytes_beside(Some(board))).sum()
    }
}

/// The steps that can be undone and redone.
pub struct UndoList {
    /// The steps that can be undone, oldest first, each with the memory that it takes. The newest
    /// counts as nothing, since it is kept whatever its size.
    past: VecDeque<(UndoStep, usize)>,
    /// The steps that can be redone. The last one is redone first.
    future: Vec<UndoStep>,
    /// The most bytes that `past` may take.
    budget: usize,
}

impl UndoList {
    pub fn new(budget: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), budget }
    }

    pub fn push(&mut self, step: UndoStep) {
        self.future.clear();
        self.push_past(step);
        self.set_budget(self.budget);
    }

    /// Sets the budget, and drops the oldest steps until the rest fit in it.
    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        let mut bytes: usize = self.past.iter().map(|(_, bytes)| bytes).sum();
        while self.past.len() > MOST_STEPS || bytes > self.budget {
            bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }

    pub fn has_a_past(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn has_a_future(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: UndoStep) -> Option<UndoStep> {
        let (step, _) = self.past.pop_back()?;
        if let Some((_, bytes_of_the_newest)) = self.past.back_mut() {
            *bytes_of_the_newest = 0;
        }
        self.future.push(present);
        Some(step)
    }

    /// Returns the step of this seed that was undone first, and so has the most in it.
    pub fn furthest_redo_of(&self, seed_number: u64) -> Option<&UndoStep> {
        self.future.iter().find(|step| step.seed_number == seed_number)
    }

    pub fn redo(&mut self, present: UndoStep) -> Option<UndoStep> {
        self.future.pop().inspect(|_| self.push_past(present))
    }

    fn push_past(&mut self, step: UndoStep) {
        if let Some((older, bytes)) = self.past.back_mut() {
            *bytes = older.bytes_beside(&step);
        }
        self.past.push_back((step, 0));
    }
}
