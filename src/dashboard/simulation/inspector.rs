//! Answering what the user wants to know at this moment: what some cells are, and what would come
//! of dropping a stamp. Unlike the analyst, it works at full speed.

use std::num::NonZeroUsize;

use super::Scene;
use crate::analysis::{self, Analysis, CensusEntry, DEFAULT_LIMIT, present};
use crate::engine::{Board, Observer, Resources, Snapshot};
use crate::life::{Cells, Error, MemoryUse, Point, Rect, Result};

/// A question about the board that is on the screen.
pub struct Inquiry {
    pub present: Snapshot,
    pub topic: Topic,
}

#[derive(Clone, PartialEq)]
pub enum Topic {
    /// What becomes of the board without `lifted`, and with `cells` moved by `at`.
    Drop { lifted: Cells, cells: Cells, at: Point },
    /// What this is, alone on the plane.
    Identity(Subject),
}

#[derive(Clone, PartialEq)]
pub enum Subject {
    Cells(Cells),
    Area(Rect),
    /// The object that this live cell belongs to.
    ObjectAt(Point),
}

pub enum Answer {
    Forecast(Box<Result<Forecast>>),
    Identity(Box<Result<Identity>>),
}

pub struct Forecast {
    /// The generation of the drop.
    pub generation: u64,
    /// What the board consists of then, unless some of it is no object.
    pub ingredients: Option<Vec<CensusEntry>>,
    pub analysis: Analysis,
}

pub struct Identity {
    /// The cells alone, about the origin.
    pub scene: Scene,
    pub analysis: Analysis,
}

pub fn answer(inquiry: Inquiry, resources: Resources, observer: Observer) -> Answer {
    // One core is left for the keys and the screen.
    let resources =
        Resources { threads: Some(NonZeroUsize::MIN), ..resources.share(MemoryUse::SideShow) };
    let Inquiry { present, topic } = inquiry;
    match topic {
        Topic::Drop { lifted, cells, at } => {
            let landing = || Ok::<_, Error>(present.landing(cells.moved(at)?, &lifted));
            let dropped = || present.board.painted(&lifted, false)?.painted(&landing()?, true);
            Answer::Forecast(Box::new(dropped().and_then(|board| {
                forecast(&Snapshot { board, ..present }.without_marks(), resources, observer)
            })))
        }
        Topic::Identity(subject) => {
            Answer::Identity(Box::new(identify(&present, subject, resources, observer)))
        }
    }
}

fn forecast(dropped: &Snapshot, resources: Resources, observer: Observer) -> Result<Forecast> {
    Ok(Forecast {
        generation: dropped.generation,
        ingredients: present::census(dropped, resources, observer)?,
        analysis: analysis::analyze(dropped, DEFAULT_LIMIT, resources, observer)?,
    })
}

fn identify(
    now: &Snapshot,
    subject: Subject,
    resources: Resources,
    observer: Observer,
) -> Result<Identity> {
    if now.rule.has_b0() {
        return Err(Error::unsupported("Under a rule with B0, no part of a board can live alone"));
    }
    let cells = match subject {
        Subject::Cells(cells) => cells,
        Subject::Area(area) => now.board.cells_in(area),
        Subject::ObjectAt(cell) => match now.without_marks() {
            plain if plain.rule.is_plain() => {
                present::object_at(&plain, cell, resources, observer)?
            }
            _ => {
                return Err(Error::unsupported("Under this rule, select what is to be identified"));
            }
        },
    };
    if cells.is_empty() {
        return Err(Error::invalid("There are no cells here"));
    }
    let alone =
        Snapshot { board: Board::Plane(cells.centred()), rule: now.rule.clone(), generation: 0 }
            .without_marks();
    let analysis = analysis::analyze(&alone, DEFAULT_LIMIT, resources, observer)?;
    Ok(Identity { scene: Scene::of(alone), analysis })
}
