//! The work that is done off the main thread: running, analysing, loading, saving and keeping.

pub mod analyst;
mod checkpoints;
pub mod hunter;
pub mod inspector;
pub mod keeper;
pub mod loader;
mod player;
mod population_log;
pub mod saver;
mod scene;
mod script;
mod worker;

pub use player::{Pace, Player, Seek};
pub use population_log::PopulationLog;
pub use scene::Scene;
pub use script::{Keyframe, Script};
pub use worker::Worker;

use std::path::PathBuf;

use super::kept::KeptDrawing;
use crate::collection::Listing;
use crate::life::Result;

/// Matches an answer to its request, so that one that has been overtaken can be dropped.
pub type Ticket = u64;

/// What goes out to the workers.
pub enum Work {
    /// Get a generation of the run on the board.
    Seek(Ticket, Seek),
    /// Get a generation of the pattern that runs in a pop-up.
    SeekForShowcase(Ticket, Seek),
    /// Find the fate of the run from this keyframe.
    Analyse(Keyframe),
    /// Answer this, or with `None` give up on the last.
    Inquire(Ticket, Option<Box<inspector::Inquiry>>),
    /// List the pattern files in these folders, in place of any that are being listed.
    List(Ticket, Vec<PathBuf>),
    /// Search soups in place of any that are being searched, or with `None` just stop.
    Hunt(Ticket, Option<Box<hunter::Request>>),
    /// Make this board in place of any that is being made, or with `None` just stop.
    Load(Ticket, Option<Box<loader::Load>>),
    Save(Box<saver::Save>),
    Keeper(keeper::Request),
}

/// What comes back from the workers.
pub enum Report {
    /// A generation of the run on the board.
    Scene(Ticket, Box<Scene>),
    /// The generation that a long jump has got to.
    Progress(Ticket, u64),
    /// A generation of the pattern that runs in a pop-up.
    ShowcaseScene(Ticket, Box<Scene>),
    /// Something about the course that the run takes from this keyframe.
    Finding(Keyframe, analyst::Finding),
    Answer(Ticket, Box<inspector::Answer>),
    /// All that is known so far of the folders that are being listed.
    Listing(Ticket, Listing),
    /// All that the hunt has found so far.
    Hunt(Ticket, Box<Result<hunter::Progress>>),
    Loaded(Ticket, Box<loader::Loaded>),
    Saved(Box<saver::Save>, Result<saver::Outcome>),
    /// Whether every drawing so far is safely in the state folder.
    Kept(Result<()>),
    /// The drawings in the state folder, newest first.
    KeptDrawings(Vec<KeptDrawing>),
}
