//! Making boards, which can take seconds: from a seed, or from another board.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use super::Scene;
use crate::analysis::birth::{self, Birth};
use crate::analysis::present;
use crate::collection::PatternFile;
use crate::dashboard::kept;
use crate::engine::{Board, Observer, Resources, Snapshot, Universe};
use crate::format::{Choice, ReadOptions};
use crate::life::{Error, Result, Rule, Space};
use crate::seed::complete::Suggestions;
use crate::seed::{Origin, Placement, Seed, Start};

pub enum Load {
    /// What has been typed or pasted, and the rule of the run that it may be stamped on.
    Text(Arc<str>, Choice, Rule, Placement),
    Seed(Seed, Placement),
    /// A drawing in the state folder.
    Kept(PathBuf, Placement),
    File(Arc<PatternFile>, Placement),
    /// The same, unless it is so large that the previews after it would have to wait.
    FilePreview(Arc<PatternFile>, Placement),
    /// A soup, and how it makes the object with this apgcode.
    Find(Seed, String, Placement),
    /// The same cells in another universe, in its middle if they would lie over its rim.
    Move(Snapshot, Space, Resources),
    /// The same cells so many generations later, or earlier.
    Phase(Snapshot, i64, Resources),
}

pub struct Loaded {
    pub outcome: Result<(Start, Scene)>,
    /// For the text of the seed box.
    pub suggestions: Suggestions,
    /// For a find.
    pub birth: Option<Birth>,
}

pub fn load(request: Load, observer: Observer) -> Loaded {
    let (mut suggestions, mut birth) = (Suggestions::default(), None);
    let start = match request {
        Load::Text(text, choice, rule, placement) => {
            suggestions = Suggestions::for_text(&text);
            read_and_place(&placement, observer, |options| {
                let rule_at_hand =
                    Some(&rule).filter(|it| it.states() > 2).or(options.rule_at_hand);
                Seed::read(
                    &text,
                    Origin::Dashboard,
                    &ReadOptions { choice, rule_at_hand, ..options },
                )
            })
        }
        Load::Seed(seed, placement) => placement.place(&seed),
        Load::Kept(path, placement) => {
            kept::open(&path).and_then(|pattern| placement.place(&pattern.into()))
        }
        Load::File(file, placement) => {
            read_and_place(&placement, observer, |options| Seed::load(&file.path, &options))
        }
        Load::FilePreview(file, placement) => read_and_place(&placement, observer, |options| {
            file.load_if_small(&options).map(Seed::from)
        }),
        Load::Find(seed, apgcode, placement) => placement.place(&seed).and_then(|start| {
            birth = birth::of(&apgcode, &start.snapshot, placement.resources, observer)?;
            Ok(start)
        }),
        Load::Move(from, space, resources) => moved(from, space, resources),
        Load::Phase(from, phase, resources) => {
            stepped(from, phase, resources, observer).map(Start::bare)
        }
    };
    let with_scene = |start: Start| {
        let scene = Scene::of(start.snapshot.clone());
        (start, scene)
    };
    Loaded { outcome: start.map(with_scene), suggestions, birth }
}

/// `read` gets options by which the observer can cancel it.
fn read_and_place(
    placement: &Placement,
    observer: Observer,
    read: impl FnOnce(ReadOptions) -> Result<Seed>,
) -> Result<Start> {
    let observer = RefCell::new(observer);
    let is_cancelled = || observer.borrow_mut()(0).is_break();
    let mut options = placement.read_options(Choice::default());
    options.allowance = options.allowance.cancelled_when(&is_cancelled);
    placement.place(&read(options)?)
}

fn moved(from: Snapshot, space: Space, resources: Resources) -> Result<Start> {
    let cells = from.board.unwrapped_cells();
    let is_held = cells.bounds().is_none_or(|bounds| space.check_holds(bounds).is_ok());
    let board = Board::new(space, &if is_held { cells } else { cells.centred() }, resources)?;
    let snapshot = Snapshot { board, ..from };
    snapshot.check(resources)?;
    Ok(Start::bare(snapshot))
}

fn stepped(
    from: Snapshot,
    generations: i64,
    resources: Resources,
    observer: Observer,
) -> Result<Snapshot> {
    if generations >= 0 {
        let mut universe = Universe::new(from, resources)?;
        universe.advance_observed(generations.unsigned_abs(), observer)?;
        return Ok(universe.snapshot());
    }
    match present::earlier(&from, generations.unsigned_abs(), resources, observer)? {
        Some(cells) => Ok(Snapshot { board: Board::Plane(cells), ..from }),
        None => Err(Error::invalid(
            "Its past is not known: only still lifes, oscillators and spaceships go back further",
        )),
    }
}
