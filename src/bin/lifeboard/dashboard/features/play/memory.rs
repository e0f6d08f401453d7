//! What Play remembers from one game to the next.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use lifeboard::life::Cells;
use rustc_hash::FxHashMap;

use crate::dashboard::context::Context;
use crate::dashboard::kept::{Best, Results};

pub const MOST_STARS: u8 = 3;

/// Its clones share one memory.
#[derive(Clone, Default)]
pub struct PlayMemory {
    results: Rc<RefCell<Results>>,
    /// How far the player has got with each puzzle that they have left, by its key.
    efforts: Rc<RefCell<FxHashMap<String, Effort>>>,
}

/// How far the player has got with a puzzle.
#[derive(Clone)]
pub struct Effort {
    /// The cells as they have left them.
    pub attempt: Cells,
    /// The cells that hints have given away.
    pub hints: Cells,
}

impl PlayMemory {
    pub fn results(&self) -> Ref<'_, Results> {
        self.results.borrow()
    }

    pub fn best_of(&self, key: &str) -> Option<Best> {
        self.results().puzzles.get(key).copied()
    }

    /// Takes on the results that have been read from the disk.
    pub fn take_on(&self, results: &Results) {
        self.results.borrow_mut().merge(results);
    }

    /// Changes the results, and keeps them if that has made a difference.
    pub fn note(&self, context: &mut Context, change: impl FnOnce(&mut Results)) {
        let before = self.results().clone();
        change(&mut self.results.borrow_mut());
        let results = self.results().clone();
        if results == before {
            return;
        }
        let folder = context.services.keeper.folder.clone();
        let job = context.services.jobs.start(move |_| folder.keep_results(&results));
        context.services.when_done(job, |context, outcome| {
            if let Err(error) = outcome {
                context.services.complain(&error.prefixed("Your result is not kept"));
            }
        });
    }

    pub fn set_aside(&self, key: &str, effort: Effort) {
        self.efforts.borrow_mut().insert(key.into(), effort);
    }

    pub fn take_up(&self, key: &str) -> Option<Effort> {
        self.efforts.borrow_mut().remove(key)
    }
}

/// Returns a row of stars, of which so many are filled.
pub fn stars(filled: u8) -> String {
    (0..MOST_STARS).map(|star| if star < filled { '★' } else { '☆' }).collect()
}
