//! The work that is done off the main thread: running, analysing, loading and saving.

pub mod analyst;
mod checkpoints;
pub mod loader;
mod player;
mod population_log;
pub mod saver;
mod script;
mod worker;

pub use player::{Pace, Player, Scene, Seek};
pub use population_log::PopulationLog;
pub use script::{Keyframe, Script};
pub use worker::Worker;

use crate::analysis::Analysis;
use crate::life::Result;

/// Matches an answer to its request, so that one that has been overtaken can be dropped.
pub type Ticket = u64;

/// What comes back from the workers.
pub enum Report {
    Scene(Ticket, Box<Scene>),
    Progress(Ticket, u64),
    Fate(Keyframe, Analysis),
    /// The generation at which a run on a torus first differs from the plane's.
    Meeting(Keyframe, u64),
    Loaded(Ticket, Box<loader::Loaded>),
    Saved(Box<saver::Save>, Result<saver::Outcome>),
}
