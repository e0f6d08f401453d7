//! What the hunt remembers while it is closed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use lifeboard::life::{Result, Rule};
use lifeboard::search::{Haul, SoupSymmetry};

use super::finds::Kinds;
use super::notebook::{Notebook, OwnFinds};
use crate::dashboard::kept::StateFolder;

/// What lasts from one opening of the hunt to the next, shared with the layer that is open.
pub type SharedMemory = Rc<RefCell<HuntMemory>>;

#[derive(Default)]
pub struct HuntMemory {
    /// The root of this dashboard's soups. If it is `None`, the next hunt chooses a random one.
    pub(super) root: Option<Arc<str>>,
    /// This dashboard's finds, for each root, rule and symmetry that has been tried.
    own_finds: Vec<OwnFinds>,
    /// The search file that the user has opened, if any. It takes the place of the notebook.
    pub(super) opened: Option<Arc<Notebook>>,
    pub(super) symmetry: SoupSymmetry,
    pub(super) kinds: Kinds,
    pub(super) is_paused: bool,
    /// Whether the user's own run was going when the hunt paused it.
    pub(super) has_paused_the_run: bool,
}

impl HuntMemory {
    /// Takes `haul` in the place of the notebook. It may already hold soups with this dashboard's
    /// root, so the hunt takes a new root in order not to count any twice.
    pub(super) fn open(&mut self, haul: Haul) {
        self.root = None;
        self.symmetry = haul.symmetry;
        self.is_paused = true;
        self.opened = Some(Notebook::holding(haul).into());
    }

    /// Returns what this dashboard has found so far under `rule`, with the present symmetry. If it
    /// has no root yet, it takes `new_root`.
    pub(super) fn own_finds_under(&mut self, rule: &Rule, new_root: String) -> OwnFinds {
        let root = self.root.get_or_insert(new_root.into()).clone();
        let earlier =
            self.own_finds.iter().find(|it| it.root == root && it.haul.is_of(rule, self.symmetry));
        earlier.cloned().unwrap_or_else(|| OwnFinds {
            haul: Haul::new(rule.clone(), self.symmetry),
            root,
            number: self.own_finds.len() + 1,
        })
    }

    pub(super) fn update_own_finds(&mut self, own: OwnFinds) {
        self.own_finds.retain(|old| old.number != own.number);
        self.own_finds.push(own);
    }

    /// Writes each of this dashboard's hauls to the state folder. Returns, for each, a message that
    /// says where it is.
    pub fn keep_finds(&self, folder: &StateFolder) -> Vec<Result<String>> {
        let keep = |finds: &OwnFinds| {
            let path =
                finds.keep(folder).map_err(|it| it.prefixed("the finds could not be kept"))?;
            let path = path.to_string_lossy();
            let path = shlex::try_quote(&path).unwrap_or_default();
            Ok(format!("the hunt's finds are kept: `lifeboard search --merge {path}` lists them"))
        };
        self.own_finds.iter().map(keep).collect()
    }
}
