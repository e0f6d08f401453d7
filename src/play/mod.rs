//! Games for a learner: rounds of "Who lives next?", and puzzles.
//!
//! - A [`Puzzle`](crate::life::Puzzle) lets the player change a few cells in order to reach a goal.
//!   An attempt is run in the engine and given a [`Verdict`], so any right answer wins.

mod judge;

pub use judge::{Score, Verdict};
