//! What Play remembers from one game to the next.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use lifeboard::life::{Cells, Point};
use rustc_hash::FxHashSet;

use super::entry::PuzzleEntry;
use crate::dashboard::context::Context;
use crate::dashboard::kept::{Best, Results, Unfinished};

pub const MOST_STARS: u8 = 3;

/// Its clones share one memory.
#[derive(Clone, Default)]
pub struct PlayMemory {
    results: Rc<RefCell<Results>>,
    /// The keys of the puzzles for which a hint has been given. It counts until the dashboard ends,
    /// so that the third star can't be had by playing again at once.
    hinted: Rc<RefCell<FxHashSet<String>>>,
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
    pub fn note(&self, context: &mut Context, change: impl Fn(&mut Results) + Send + 'static) {
        let before = self.results().clone();
        change(&mut self.results.borrow_mut());
        if *self.results() == before {
            return;
        }
        let folder = context.services.keeper.folder.clone();
        let job = context.services.jobs.start(move |_| folder.change_results(change));
        context.services.when_done(job, |context, outcome| {
            if let Err(error) = outcome {
                context.services.complain(&error.prefixed("Your result is not kept"));
            }
        });
    }

    pub fn note_a_hint(&self, key: &str) {
        self.hinted.borrow_mut().insert(key.into());
    }

    pub fn has_had_a_hint(&self, key: &str) -> bool {
        self.hinted.borrow().contains(key)
    }

    /// Keeps an `effort` that has not won, so that the player can come back to it.
    pub fn set_aside(&self, entry: &PuzzleEntry, effort: &Effort, context: &mut Context) {
        let places = |cells: &Cells| cells.points().map(|cell| (cell.x, cell.y)).collect();
        let changes = places(&entry.puzzle.changes_in(&effort.attempt));
        let unfinished = Unfinished { changes, hints: places(&effort.hints) };
        let key = entry.key.clone();
        self.note(context, move |results| match unfinished == Unfinished::default() {
            true => _ = results.unfinished.remove(&key),
            false => _ = results.unfinished.insert(key.clone(), unfinished.clone()),
        });
    }

    /// Returns how the player has left a puzzle, as far as that still allows it.
    pub fn take_up(&self, PuzzleEntry { puzzle, key, .. }: &PuzzleEntry) -> Effort {
        let unfinished = self.results().unfinished.get(key).cloned().unwrap_or_default();
        let within_the_area = |places: Vec<(i64, i64)>| {
            let cells = places.into_iter().map(|(x, y)| Point::new(x, y));
            Cells::from_points(cells.filter(|&cell| puzzle.frame.contains(cell)))
                .intersection(&puzzle.area)
        };
        let attempt = puzzle.cells.differences(&within_the_area(unfinished.changes));
        let attempt =
            if puzzle.check_allows(&attempt).is_ok() { attempt } else { puzzle.cells.clone() };
        let hints = within_the_area(unfinished.hints);
        if !hints.is_empty() {
            self.note_a_hint(key);
        }
        Effort { attempt, hints }
    }
}

/// Returns a row of stars, of which so many are filled.
pub fn stars(filled: u8) -> String {
    (0..MOST_STARS).map(|star| if star < filled { '★' } else { '☆' }).collect()
}
