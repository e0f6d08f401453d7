//! A puzzle with its place among the others.

use std::sync::Arc;

use lifeboard::life::{Cells, Puzzle, Result};
use lifeboard::play::BuiltInPuzzle;
use md5::{Digest, Md5};

use crate::dashboard::context::Context;
use crate::dashboard::jobs::Job;

/// The place of a puzzle among those that follow one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Series {
    /// It is the built-in one with this number.
    BuiltIn(usize),
    /// It is the endless one with this number.
    Endless(u64),
}

impl Series {
    pub fn endless_after(number: u64) -> Self {
        Self::Endless(number.saturating_add(1))
    }

    /// Returns the puzzle that follows. After the last built-in one come the endless ones, of which
    /// those up to `last_parent` have been played.
    pub fn next(self, last_parent: u64) -> Self {
        match self {
            Self::BuiltIn(number) if number < BuiltInPuzzle::all().len() => {
                Self::BuiltIn(number + 1)
            }
            Self::BuiltIn(_) => Self::endless_after(last_parent),
            Self::Endless(number) => Self::endless_after(number),
        }
    }
}

/// Returns the built-in puzzle that has this number.
pub fn built_in(number: usize) -> &'static Puzzle {
    &BuiltInPuzzle::all()[number - 1].puzzle
}

#[derive(Clone)]
pub struct PuzzleEntry {
    pub puzzle: Arc<Puzzle>,
    /// This is `None` for a puzzle of the user's own.
    pub series: Option<Series>,
    /// The name under which its result is kept.
    pub key: String,
}

impl PuzzleEntry {
    /// Starts a job that makes a puzzle, for which the solver may have to search.
    pub fn make(series: Series, context: &Context) -> Job<Result<Self>> {
        let resources = context.settings.resources_on_the_side();
        context.services.jobs.start(move |control| {
            let puzzle = match series {
                Series::BuiltIn(number) => built_in(number).clone(),
                Series::Endless(number) => {
                    Puzzle::find_a_parent(number, &resources.with_cancel(control.cancel()))?
                }
            };
            Ok(Self::in_series(puzzle, series))
        })
    }

    fn in_series(puzzle: Puzzle, series: Series) -> Self {
        Self { key: puzzle.name.clone(), puzzle: puzzle.into(), series: Some(series) }
    }

    /// Makes the entry of a seed. Two teachers may choose the same name, and a teacher may change a
    /// puzzle, so the key of a file also has a digest of what it asks.
    pub fn of(puzzle: Puzzle) -> Self {
        let digest = digest_of(&puzzle);
        let is_the_same = |it: &&BuiltInPuzzle| {
            it.puzzle.name == puzzle.name
                && it.puzzle.goal == puzzle.goal
                && digest_of(&it.puzzle) == digest
        };
        match BuiltInPuzzle::all().iter().find(is_the_same) {
            Some(built_in) => Self::in_series(puzzle, Series::BuiltIn(built_in.number)),
            None => {
                let key = format!("{} {digest:08x}", puzzle.name);
                Self { key, puzzle: puzzle.into(), series: None }
            }
        }
    }

    /// Returns the title of the pane that shows it.
    pub fn title(&self) -> String {
        match self.series {
            Some(Series::BuiltIn(number)) => {
                format!("Puzzle {number} of {}", BuiltInPuzzle::all().len())
            }
            Some(Series::Endless(_)) => "Endless parents".into(),
            None => "Puzzle".into(),
        }
    }
}

/// Returns a number that depends on what a puzzle asks. It is stored, and so must never change.
fn digest_of(puzzle: &Puzzle) -> u32 {
    let Puzzle { task, spec, frame, cells, area, goal, budget, par, .. } = puzzle;
    let mut digest = Md5::new();
    digest.update(format!("{task} {spec} {} {budget} {par} {}", goal.word(), frame.width));
    for layer in [cells, area, goal.target().unwrap_or(&Cells::default())] {
        digest.update(Vec::from_iter(frame.points().map(|cell| u8::from(layer.contains(cell)))));
    }
    u128::from_be_bytes(digest.finalize().into()) as u32
}
