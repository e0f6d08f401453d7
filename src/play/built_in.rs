//! The built-in puzzles, in an order that teaches. Each is a file like any that a teacher writes.

use std::sync::LazyLock;

use crate::life::text::{name_key, quoted};
use crate::life::{Error, Puzzle, Result};

const FILES: [&str; 16] = [
    include_str!("puzzles/stay-put.puzzle"),
    include_str!("puzzles/blink.puzzle"),
    include_str!("puzzles/one-birth.puzzle"),
    include_str!("puzzles/round-the-hole.puzzle"),
    include_str!("puzzles/too-many.puzzle"),
    include_str!("puzzles/thin-the-crowd.puzzle"),
    include_str!("puzzles/grow.puzzle"),
    include_str!("puzzles/first-steps.puzzle"),
    include_str!("puzzles/stop-the-glider.puzzle"),
    include_str!("puzzles/find-a-parent.puzzle"),
    include_str!("puzzles/rescue-the-block.puzzle"),
    include_str!("puzzles/lift-off.puzzle"),
    include_str!("puzzles/weak-spot.puzzle"),
    include_str!("puzzles/slow-beat.puzzle"),
    include_str!("puzzles/long-life.puzzle"),
    include_str!("puzzles/grandparent.puzzle"),
];

/// A puzzle that comes with the program.
#[derive(Debug)]
pub struct BuiltInPuzzle {
    /// Its place in the order, counted from 1.
    pub number: usize,
    /// The text of its file.
    pub text: &'static str,
    /// What that text says.
    pub puzzle: Puzzle,
}

impl BuiltInPuzzle {
    /// Returns them all, from the first to play to the last.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<BuiltInPuzzle>> = LazyLock::new(|| {
            let read = |(text, number): (&'static str, usize)| {
                let puzzle = text.parse().expect("a test reads every built-in puzzle");
                BuiltInPuzzle { number, text, puzzle }
            };
            FILES.into_iter().zip(1..).map(read).collect()
        });
        &ALL
    }

    /// Returns the one with this name or number. Case, blanks and punctuation are ignored.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn find(name: &str) -> Result<&'static Self> {
        let is_it = |it: &&Self| {
            name.trim().parse() == Ok(it.number) || name_key(name) == name_key(&it.puzzle.name)
        };
        Self::all().iter().find(is_it).ok_or_else(|| {
            Error::invalid(format!(
                "there is no built-in puzzle {}: give a number from 1 to {}, or a name that \
                 `lifeboard puzzles` lists. To check a file, use `lifeboard run FILE`",
                quoted(name),
                FILES.len()
            ))
        })
    }
}
