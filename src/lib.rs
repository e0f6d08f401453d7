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
//! Start at [`GameOfLife`]. The default feature `app` builds the dashboard and the command line;
//! a library user wants `default-features = false`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

mod analysis;
mod catalogue;
mod engine;
mod format;
mod game;
mod grid;
mod life;
#[cfg(test)]
mod oracle;
mod pool;

#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod collection;
#[cfg(feature = "app")]
mod config;
#[cfg(feature = "app")]
mod dashboard;
#[cfg(any(test, feature = "app"))]
mod inspection;
#[cfg(feature = "app")]
mod note;
#[cfg(feature = "app")]
mod picture;
#[cfg(feature = "app")]
mod search;
#[cfg(feature = "app")]
mod seed;
/// Items for this package's own binary and benchmarks. They are not part of the library, and may
/// change in any release.
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod unstable;

pub use analysis::catalysts::Catalyst;
pub use analysis::{Analysis, CensusEntry, Facts, Fate};
pub use format::{Format, ReadAs, ReadingChoice};
pub use game::GameOfLife;
pub use life::{Edges, Error, ErrorKind, Pattern, Rect, Rule};
