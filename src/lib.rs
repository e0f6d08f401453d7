//! Conway's Game of Life and its relatives, on a torus, between other edges or on the infinite
//! plane.
//!
//! ```
//! use lifeboard::{GameOfLife, Pattern};
//!
//! let (o, x) = (false, true);
//! let glider = [
//!     [o, o, o, o, o],
//!     [o, o, x, o, o],
//!     [o, o, o, x, o],
//!     [o, x, x, x, o],
//!     [o, o, o, o, o],
//! ];
//! let mut game = GameOfLife::new(25, 25)?;
//! game.initialize(&Pattern::from_rows(&glider))?;
//! for _ in 0..20 {
//!     game.update()?;
//!     game.print_state();
//! }
//! assert_eq!((game.generation(), game.population()), (20, 5));
//! # Ok::<(), lifeboard::Error>(())
//! ```
//!
//! Start at [`Pattern`] and [`GameOfLife`], or with the guide in `docs/library.md`. What the guide
//! and the README show keeps working from one release to the next. The modules are what the program
//! is built on: they are public and documented, and may change in any release.
//!
//! The default feature `app` adds the dependencies of the program, so a library user wants
//! `default-features = false`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct GuideExamples;

// The oracle is shared with the program's tests, so it calls the library by its name.
#[cfg(test)]
extern crate self as lifeboard;

pub mod analysis;
pub mod catalogue;
pub mod engine;
pub mod format;
mod game;
pub mod grid;
pub mod life;
pub mod note;
#[cfg(test)]
mod oracle;
pub mod picture;
pub mod play;
mod pool;
pub mod search;
pub mod seed;
pub mod solve;

pub use analysis::reactions::Catalyst;
pub use analysis::{Analysis, CensusEntry, Facts, Fate, UnknownReason};
pub use engine::Resources;
pub use format::{Format, ReadAs, ReadingChoice};
pub use game::GameOfLife;
pub use life::rule::{NamedRule, RuleRange, Transition};
pub use life::{Cancel, Edges, Error, ErrorKind, Pattern, Rect, Rule, Template};
pub use picture::{ImageStyle, Worksheet};
pub use search::{Haul, SoupSymmetry};
pub use solve::{
    Answer, Collision, CollisionQuery, Count, GaveUp, Query, Synthesis, SynthesisQuery,
    WantedSymmetry,
};
