//! Making boards, which can take seconds: from a seed, or from another board.

use std::path::PathBuf;
use std::sync::Arc;

use super::Scene;
use crate::dashboard::kept;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Result, Space};
use crate::seed::complete::complete;
use crate::seed::{Origin, Placement, Seed, Start};

/// No name or path is longer than this.
const LONGEST_COMPLETED: usize = 4096;

pub enum Load {
    /// What is in the seed box.
    Text(Arc<str>, Placement),
    Seed(Seed, Placement),
    /// A drawing in the state folder.
    Kept(PathBuf, Placement),
    /// The same cells in another universe.
    Move(Snapshot, Space, Resources),
}

pub struct Loaded {
    pub outcome: Result<(Start, Scene)>,
    /// The whole of a name or path that the text begins.
    pub completion: Option<String>,
}

pub fn load(request: Load) -> Loaded {
    let mut completion = None;
    let start = match request {
        Load::Text(text, placement) => {
            completion = (text.len() < LONGEST_COMPLETED).then(|| complete(&text)).flatten();
            Seed::read(&text, Origin::Dashboard).and_then(|seed| placement.place(&seed))
        }
        Load::Seed(seed, placement) => placement.place(&seed),
        Load::Kept(path, placement) => kept::open(&path)
            .and_then(|pattern| placement.place(&Seed::Pattern { pattern, source: None })),
        Load::Move(from, space, resources) => moved(from, space, resources),
    };
    let with_scene = |start: Start| {
        let scene = Scene::of(start.snapshot.clone());
        (start, scene)
    };
    Loaded { outcome: start.map(with_scene), completion }
}

fn moved(from: Snapshot, space: Space, resources: Resources) -> Result<Start> {
    let board = Board::new(space, &from.board.unwrapped_cells(), resources)?;
    let snapshot = Snapshot { board, ..from };
    snapshot.check(resources)?;
    Ok(Start::bare(snapshot))
}
