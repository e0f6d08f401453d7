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
mod pool;
pub mod search;
pub mod seed;

pub use analysis::{Analysis, CensusEntry, Facts, Fate};
pub use format::{Format, ReadAs, ReadingChoice};
pub use game::GameOfLife;
pub use life::{Edges, Error, ErrorKind, Pattern, Rect, Rule};

pub use analysis::reactions::catalysts::Catalyst;
