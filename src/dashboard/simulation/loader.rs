//! Making boards, which can take seconds: from a seed, or from another board.

use std::sync::Arc;

use super::Scene;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Description, Result, Space};
use crate::seed::complete::complete;
use crate::seed::{Origin, Placement, Seed, Start};

pub enum Load {
    Text(Arc<str>, Placement),
    Seed(Seed, Placement),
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
            completion = (text.len() < 4096).then(|| complete(&text)).flatten();
            Seed::read(&text, Origin::Dashboard).and_then(|seed| placement.place(&seed))
        }
        Load::Seed(seed, placement) => placement.place(&seed),
        Load::Move(from, space, resources) => {
            Board::new(space, &from.board.unwrapped_cells(), resources).and_then(|board| {
                let snapshot = Snapshot { board, ..from };
                snapshot.check(resources)?;
                Ok(Start {
                    snapshot,
                    description: Description::default(),
                    source: None,
                    is_soup: false,
                    notices: Vec::new(),
                })
            })
        }
    };
    let with_scene = |start: Start| {
        let scene = Scene::of(start.snapshot.clone());
        (start, scene)
    };
    Loaded { outcome: start.map(with_scene), completion }
}
