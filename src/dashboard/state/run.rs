//! A run as the user has made it, and the earlier ones that undo can bring back.

use std::collections::VecDeque;

use super::Camera;
use crate::dashboard::simulation::Script;
use crate::life::Description;

#[derive(Debug, Clone)]
pub struct Run {
    /// The same through edits and undo, and new with each seed. The first run has 0.
    pub id: u64,
    pub script: Script,
    pub description: Description,
    /// The seed that reproduces it, for as long as one does.
    pub source: Option<String>,
    pub worth: Worth,
    /// Its torus was cut to fit the window, and the next seed's will be too.
    pub fills_window: bool,
}

/// How much would be lost with a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    Soup,
    Seed,
    Drawing,
}

#[derive(Debug, Clone)]
pub struct Moment {
    pub run: Run,
    pub generation: u64,
    pub camera: Camera,
    pub bytes: usize,
}

pub struct UndoList {
    past: VecDeque<Moment>,
    future: Vec<Moment>,
    budget: usize,
}

impl UndoList {
    const LONGEST: usize = 1000;

    pub fn new(budget: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), budget }
    }

    /// The newest moment is kept whatever its size.
    pub fn push(&mut self, moment: Moment) {
        self.future.clear();
        self.past.push_back(moment);
        let mut bytes: usize = self.past.iter().map(|moment| moment.bytes).sum();
        while self.past.len() > Self::LONGEST || (bytes > self.budget && self.past.len() > 1) {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        self.past.pop_back().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        self.future.pop().inspect(|_| self.past.push_back(present))
    }
}
