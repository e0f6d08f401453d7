//! What happens when a pattern, which is called the *seed*, meets a *part*, which is some cells
//! that are added to it.
//!
//! [`forecast`] says what comes of one part in one place, and a [`Passage`] what a reflector does
//! to the ship that is on its way in. [`ReactionSearch`] looks for the places, whether the part is
//! a catalyst that waits to be hit, a spaceship or a gun. A *placement* is a position together with
//! a *pose*, which is an orientation and a phase.
//!
//! - First the seed is run alone, and each of its generations is kept (`seed_run`).
//! - Then `hits` finds every placement in which the two would meet, and when.
//! - Placements in which the same cells meet in the same way make one *meeting*. A glider does the
//!   same to an eater anywhere along its path, so there are far fewer meetings than placements.
//! - Last, `trial` runs one placement of each meeting to its end, which gives its [`Outcome`].

mod catalysts;
pub mod contact;
mod fixtures;
pub mod forecast;
mod hits;
mod outcome;
mod part;
mod passage;
mod reaction;
mod search;
pub(crate) mod seed_run;
pub(crate) mod trial;

pub use catalysts::Catalyst;
pub use outcome::Outcome;
pub(crate) use part::check_the_rule;
pub use part::{Part, PartKind};
pub use passage::{Output, Passage};
pub use reaction::{Reaction, Way};
pub use search::ReactionSearch;

#[cfg(test)]
mod tests;
