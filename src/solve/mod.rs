//! Finds patterns that are not yet known: the parent of a seed, still lifes, oscillators and
//! spaceships to order, collisions, and syntheses from gliders.
//!
//! | To find | Use |
//! |---|---|
//! | what becomes a seed | [`Pattern::parent`](crate::Pattern::parent) |
//! | a still life that has the cells of a drawing | [`Pattern::made_still`](crate::Pattern::made_still) |
//! | a pattern with some period and movement, in a box | [`Query`] |
//! | the ways in which a spaceship can hit a seed | [`CollisionQuery`] |
//! | gliders that leave an object | [`SynthesisQuery`] |
//!
//! The first three work under any rule with two states, a range of 1 and no B0. Each is put as one
//! or more *problems* (`problem`), which two solvers can take: the `backtracker` and `sat`. Several
//! solvers work on a question in `turns`, and the first to have an answer gives it. A find is made
//! smaller (`tidy`), and is run in the engine (`check`) before anybody sees it.
//!
//! The last two are built on the search for [reactions](crate::analysis::reactions), and so work
//! with more states too.

mod answer;
mod assignment;
mod backtracker;
mod check;
mod collisions;
mod implications;
mod parent;
mod periodic;
mod problem;
mod rings;
mod sat;
mod synthesis;
mod tidy;
mod turns;

pub use answer::{Answer, GaveUp, Observer, Progress};
pub use collisions::{Collision, CollisionQuery};
pub use implications::check_can_solve;
pub use parent::check_the_seed;
pub use periodic::{Count, Query, WantedSymmetry};
pub use synthesis::{Synthesis, SynthesisQuery};

#[cfg(test)]
mod tests;
