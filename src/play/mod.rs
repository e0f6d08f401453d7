//! Games for a learner: rounds of "Who lives next?", and puzzles.
//!
//! - A [`Round`] shows some cells, and asks which are alive in the next generation.
//! - A [`Puzzle`](crate::life::Puzzle) lets the player change a few cells in order to reach a goal.
//!   An attempt is run in the engine and given a [`Verdict`], so any right answer wins.

mod built_in;
mod judge;
mod parents;
mod random;
mod round;

pub use built_in::BuiltInPuzzle;
pub use judge::{Score, Verdict};
pub use round::{Level, Round};

#[cfg(test)]
mod tests;
