//! Works out what a pattern is and what becomes of it.
//!
//! - [`objects`] takes a board apart into still lifes, oscillators and spaceships, and counts them
//!   in a *census*.
//! - [`facts`] has the figures of a pattern that repeats as a whole.
//! - [`fate`] proves what a pattern becomes in the end.
//! - [`reactions`] tries a part, such as an eater, against a pattern.
//! - [`soups`] takes the census of soup after soup, for a search.
//!
//! These words are used throughout:
//!
//! - An *object* is a still life, an oscillator or a spaceship.
//! - A pattern *recurs* when it has the same cells again, in the same place or moved.
//! - A *plain* rule has two states and a range of 1.
//! - A *source*, or *emitter*, is a gun or a puffer.
//! - The *age* of a run is the number of generations since its start.
//! - The *horizon* is the last generation at which a fate may set in and still be reported.

mod background;
pub mod facts;
pub mod fate;
pub mod objects;
pub(crate) mod probe;
pub mod reactions;
pub mod soups;
mod unwrapping;

pub use facts::Facts;
pub use fate::{Analysis, DEFAULT_LIMIT, Fate, UnknownReason, analyze, analyze_observed};
pub use objects::census::CensusEntry;

#[cfg(test)]
mod tests;
