//! The engine, which advances cells under every rule and on every kind of board. It does no input
//! or output.
//!
//! The code keeps three concerns apart, so that they can be combined:
//!
//! - The *family* of a rule says how a block of cells advances (`step`, on top of the `kernel`).
//! - The *edges* say how the margin round a block is filled (`edges`).
//! - A *method* says which blocks are stepped: all of them (`dense`), those near a change
//!   (`tiles`), or each distinct one once (`hashlife`). Larger than Life has a method of its own
//!   (`long_range`).
//!
//! A [`Universe`] is the way in. As the run goes on, `choose` picks the method for it, and `cycles`
//! skips ahead once the board repeats itself.
//!
//! These words are used throughout the engine:
//!
//! - A *margin* is the ring of cells that is copied along with a block so that the block can be
//!   stepped by itself. Under a rule of range 1, each generation uses up one cell of its depth.
//! - An *advance* is one request to go forward by some generations. A long one is also called a
//!   *jump*. The dense method and the tiles carry it out in *passes* over the board, and the number
//!   of generations in one pass is its *stride*.
//! - A *layer* holds one bit for each cell. The first layer has the cells whose state is not 0.
//!   Under a rule with more than two states, further layers (the *state bits*) hold the binary
//!   digits of the state less one.
//! - A *bounded* board has a fixed width and height. A *tube* has two edges, and is endless in the
//!   other direction. An edge is either *joined* to another or is a *wall*, beyond which all cells
//!   are dead.
//! - A square of *level* n is 2^n cells wide.
//! - A rule has *B0* if a dead cell with no live neighbours is born, so that empty space comes to
//!   life.

mod bitmap;
mod board;
mod causes;
mod choose;
mod counting;
mod cycles;
mod dense;
mod edges;
mod hashlife;
mod kernel;
mod long_range;
mod packed;
mod resources;
mod snapshot;
mod step;
mod threads;
mod tiles;
mod universe;

pub use bitmap::Bitmap;
pub use board::Board;
pub use causes::BirthsAndDeaths;
pub use kernel::Backend;
pub use packed::PackedBoard;
pub use resources::Resources;
pub use snapshot::Snapshot;
pub use tiles::ReusablePlane;
pub use universe::Universe;

use crate::life::{Cancel, Result};

/// A function that is told the generation that long work has reached. It is called between passes,
/// and also during a pass that has several jobs or a long step of HashLife.
pub type Observer<'a> = &'a mut dyn FnMut(u64);

/// The progress of one advance.
struct Progress<'a> {
    generation: u64,
    goal: u64,
    observer: Observer<'a>,
    cancel: &'a Cancel,
}

impl Progress<'_> {
    /// Returns how many generations remain until the goal.
    fn left(&self) -> u64 {
        self.goal - self.generation
    }

    fn advanced(&mut self, generations: u64) {
        self.generation += generations;
    }

    /// Tells the observer the generation reached, and fails if the work has been cancelled. Once
    /// the goal has been reached it does neither, so a finished advance can't be cancelled.
    fn check(&mut self) -> Result<()> {
        if self.left() == 0 {
            return Ok(());
        }
        (self.observer)(self.generation);
        self.cancel.check()
    }
}

#[cfg(test)]
mod oracle_tests;
#[cfg(test)]
mod tests;
