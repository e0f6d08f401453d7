//! The state folder, where the user's work is kept without their asking.
//!
//! ```text
//! work/
//!   1767225600-5f3a9c01/   an entry, which holds one workspace
//!     workspace.json       its record: all but the cells
//!     board-….rle          the cells, in ordinary pattern files
//!     lock                 whoever holds the lock on this may write here
//!     deleted              this is there if the user has deleted the entry
//! hunt-….json              a hunt's finds, for one rule and symmetry
//! play.json                the best results of the games, and unfinished attempts
//! preferences.json
//! ```
//!
//! A dashboard writes its workspace to an entry of its own. A run that leaves the workspace is *set
//! aside* as a further entry, with that one tab. *Recent work* is the list of all the entries.
//!
//! The `Keeper` notices each change, and gives an *order* for the entry that it concerns. The
//! `Writer` carries the orders out in the background. To write an entry it needs the *claim* on it,
//! which is the lock. A *slot* is a claim together with what is known to be in the entry.
//!
//! A board's file is never changed, and the record is replaced in one step once the files that it
//! names are there. So an entry is whole at every moment.

mod boards;
mod entry;
mod hunts;
mod keeper;
mod migration;
mod opening;
mod preferences;
mod record;
mod results;
mod slot;
mod tidying;
mod writer;

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

pub use entry::Entry;
pub use hunts::save_haul;
pub use keeper::Keeper;
pub use opening::{EntryReader, Opened};
pub use preferences::Preferences;
pub use results::{Best, Results, Unfinished};
pub use tidying::DAYS_TO_RESTORE;

use lifeboard::life::{Error, ErrorKind, Result};

const WORK_FOLDER: &str = "work";

/// The folder in which work is kept. It is `None` where the user has no home folder.
#[derive(Debug, Clone)]
pub struct StateFolder(pub Option<PathBuf>);

impl StateFolder {
    /// Returns the recent work, newest first. Whatever an earlier release has kept is brought into
    /// it first, so this can take a while.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = migration::run(self);
        entries.extend(self.entries_as_they_are());
        entries.sort_by_key(|entry| Reverse(entry.kept_at));
        entries
    }

    /// Returns the entries in the folder, newest first.
    fn entries_as_they_are(&self) -> Vec<Entry> {
        let folders = self.0.iter().flat_map(|state| fs::read_dir(state.join(WORK_FOLDER)));
        let paths = folders.flatten().flatten().map(|folder| folder.path());
        let mut entries: Vec<Entry> = paths.filter_map(Entry::read).collect();
        entries.sort_by_key(|entry| Reverse(entry.kept_at));
        entries
    }

    fn path(&self) -> Result<&Path> {
        let homeless = || Error::new(ErrorKind::Io, "there is no home folder to keep work in");
        self.0.as_deref().ok_or_else(homeless)
    }

    /// Creates the folder if need be, and returns it. On Unix it also takes all permissions away
    /// from other users.
    fn create(&self) -> Result<&Path> {
        let folder = self.path()?;
        create_private_folder(folder).map_err(|error| Error::from(error).in_file(folder))?;
        Ok(folder)
    }
}

fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // Permissions are only ever taken away, so that a folder that was made read-only stays so.
        let mode = folder.metadata()?.permissions().mode();
        if mode & 0o077 != 0 {
            fs::set_permissions(folder, fs::Permissions::from_mode(mode & 0o700))?;
        }
    }
    Ok(())
}
