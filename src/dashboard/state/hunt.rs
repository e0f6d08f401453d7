//! The hunt for rare objects.

use std::sync::Arc;

use super::Showcase;
use crate::analysis::birth::Birth;
use crate::dashboard::simulation::Ticket;
use crate::life::{Error, Rect, Result, Rule};
use crate::search::{self, Haul, Id, Sort, SoupSymmetry};

/// What lasts from one opening of the hunt to the next.
pub struct Hunts {
    pub root: Arc<str>,
    /// One for each rule and symmetry that has been tried.
    hauls: Vec<Haul>,
    pub symmetry: SoupSymmetry,
    /// That of the search that is running.
    pub ticket: Option<Ticket>,
    /// Whether the user's own run was going when the hunt paused it.
    pub has_paused_the_run: bool,
    pub watch: Option<Watch>,
}

/// A soup of the hunt that has been put on the board, in front of the user's own run.
pub struct Watch {
    /// By which the timeline knows it.
    pub seed_number: u64,
    pub find: Find,
    pub birth: Option<Birth>,
}

/// One kind of object, and the first soup that has made it.
#[derive(Clone)]
pub struct Find {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    pub soup: Id,
}

/// The hunt while it is open.
pub struct Hunt {
    pub haul: Haul,
    /// Rarest first, and of those the ones that move. New ones go last, so that the top holds still.
    pub finds: Vec<Find>,
    /// The apgcode that the user has moved to. Until then the choice is whatever is rarest.
    pub picked: Option<String>,
    pub soups_a_second: Option<f64>,
    pub failure: Option<Error>,
    /// `None` while it is loading.
    pub preview: Option<Result<Showcase>>,
}

impl Default for Hunts {
    fn default() -> Self {
        Self {
            root: search::random_root().into(),
            hauls: Vec::new(),
            symmetry: SoupSymmetry::default(),
            ticket: None,
            has_paused_the_run: false,
            watch: None,
        }
    }
}

impl Hunts {
    /// What has been found so far under `rule`, with the present symmetry.
    pub fn haul(&self, rule: &Rule) -> Haul {
        let kept = self.hauls.iter().find(|haul| haul.is_of(rule, self.symmetry));
        kept.cloned().unwrap_or_else(|| Haul::new(rule.clone(), self.symmetry))
    }

    /// Those that have any soups in them.
    pub fn hauls(&self) -> impl Iterator<Item = &Haul> {
        self.hauls.iter().filter(|haul| haul.coverage.soups() > 0)
    }

    pub fn keep(&mut self, haul: Haul) {
        self.hauls.retain(|old| !old.is_of(&haul.rule, haul.symmetry));
        self.hauls.push(haul);
    }
}

impl Watch {
    /// Where the run pauses: once the reaction that made the object has had time to clear.
    pub fn end(&self) -> Option<u64> {
        const GENERATIONS_TO_CLEAR: u64 = 16;
        self.birth.map(|birth| birth.generation + GENERATIONS_TO_CLEAR)
    }

    /// The place to mark at `generation`.
    pub fn spotlight(&self, generation: u64) -> Option<Rect> {
        self.birth.filter(|_| Some(generation) <= self.end()).map(|birth| birth.area.grown(1))
    }
}

impl Find {
    pub fn label(&self) -> String {
        self.name.map_or_else(|| Sort::of(&self.apgcode).to_string(), str::to_owned)
    }

    pub fn is_still(&self) -> bool {
        matches!(Sort::of(&self.apgcode), Sort::StillLife { .. })
    }
}

impl Hunt {
    pub fn new(haul: Haul, picked: Option<String>) -> Self {
        Self {
            finds: finds(&haul),
            haul,
            picked,
            soups_a_second: None,
            failure: None,
            preview: None,
        }
    }

    pub fn set_haul(&mut self, haul: Haul) {
        (self.finds, self.haul) = (finds(&haul), haul);
    }

    pub fn row(&self) -> usize {
        let is_picked = |find: &Find| Some(&find.apgcode) == self.picked.as_ref();
        self.finds.iter().position(is_picked).unwrap_or(0)
    }

    pub fn chosen(&self) -> Option<&Find> {
        self.finds.get(self.row())
    }
}

fn finds(haul: &Haul) -> Vec<Find> {
    let mut finds = Vec::new();
    for (apgcode, kind) in &haul.kinds {
        let (name, count) = (haul.name_of(apgcode), kind.count);
        let find = |soup: &Id| Find { apgcode: apgcode.clone(), name, count, soup: soup.clone() };
        finds.extend(kind.samples.first().map(find));
    }
    finds.sort_by_cached_key(|find| {
        (find.count, find.is_still(), find.soup.number, find.apgcode.clone())
    });
    finds
}
