//! The notebook: all that hunts have found, including those of earlier launches.
//!
//! Each running copy of the dashboard writes its own finds to files of its own in the state folder,
//! one for each rule and symmetry, so two dashboards never write the same file. The notebook is the
//! sum of those files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeboard::format::{decode, file};
use lifeboard::life::{Error, Result, Rule};
use lifeboard::note::Note;
use lifeboard::search::json;
use lifeboard::search::{Haul, SoupSymmetry};
use rustc_hash::FxHashSet;

use crate::dashboard::kept::{StateFolder, save_haul};
use crate::dashboard::widgets::Savable;

/// What was known before this dashboard began to hunt.
pub struct Notebook {
    /// The finds under one rule and symmetry.
    pub haul: Haul,
    /// The apgcodes of all the objects that have been found under the rule, with any symmetry. A
    /// find that is not among them is shown as new.
    pub known: FxHashSet<String>,
    /// The error of the first file that had to be left out, if any.
    pub problem: Option<Error>,
}

impl Notebook {
    /// Adds up the hunts that are kept in `folder`. Those with this dashboard's own `root` are left
    /// out, since the hunt holds them separately.
    pub fn of(rule: &Rule, symmetry: SoupSymmetry, root: &str, folder: &StateFolder) -> Self {
        let mut notebook = Self::holding(Haul::new(rule.clone(), symmetry));
        for path in folder.hunts_other_than(root) {
            let added = read(&path).and_then(|haul| {
                notebook.known.extend(haul.kinds.keys().filter(|_| haul.rule == *rule).cloned());
                if haul.is_of(rule, symmetry) {
                    notebook.haul.add(haul).map_err(|it| it.in_file(&path))
                } else {
                    Ok(())
                }
            });
            notebook.problem = notebook.problem.or(added.err());
        }
        notebook
    }

    pub fn holding(haul: Haul) -> Self {
        Self { known: haul.kinds.keys().cloned().collect(), haul, problem: None }
    }
}

/// Reads a haul from the JSON file of a search or a hunt.
pub fn read(path: &Path) -> Result<Haul> {
    let text = std::fs::File::open(path).map_err(Error::from).and_then(decode::read_text);
    text.and_then(|text| json::read(&text, None)).map_err(|error| error.in_file(path))
}

/// What this dashboard has found under one rule and symmetry.
#[derive(Clone)]
pub struct OwnFinds {
    pub haul: Haul,
    /// The string with which the ids of its soups start. It is also part of the name of its file.
    pub root: Arc<str>,
    /// The place of this haul among the dashboard's own, counted from 1. It follows the root in the
    /// name of its file.
    pub number: usize,
}

impl OwnFinds {
    pub fn keep(&self, folder: &StateFolder) -> Result<PathBuf> {
        folder.keep_haul(&self.haul, &self.root, self.number)
    }
}

impl Savable for Haul {
    const KINDS: &[(&str, &str)] = &[("json", "the finds, as a search writes them")];

    fn title(&self) -> &'static str {
        "Save the finds as"
    }

    fn advice(&self, _name: &str) -> String {
        "Given as a seed, the file opens as a hunt. lifeboard search --merge reads it too.".into()
    }

    fn check_the_name(path: &Path) -> Result<()> {
        if file::extension(path) == "json" {
            Ok(())
        } else {
            Err(Error::invalid("the name should end in .json"))
        }
    }

    fn write(&self, path: &Path) -> Result<Option<Note>> {
        save_haul(self, path).map(|()| None)
    }
}
