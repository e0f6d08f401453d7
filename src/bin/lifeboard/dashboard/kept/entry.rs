//! One entry of the recent work, and the lock by which a dashboard makes it its own.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use lifeboard::life::text::printable;
use lifeboard::life::{Description, Error, Result};

use super::record::{self, Record};
use crate::dashboard::workspace::Worth;

const LOCK: &str = "lock";
const DELETED: &str = "deleted";

/// An entry as it was when the folder was listed.
#[derive(Debug, Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub(super) record: Result<Arc<Record>>,
    pub(super) kept_at: SystemTime,
    pub(super) deleted_at: Option<SystemTime>,
}

/// The right to write in an entry's folder. It ends when this is dropped, or the process ends.
#[derive(Debug)]
pub struct Claim {
    pub folder: PathBuf,
    lock: File,
}

impl Entry {
    /// Returns `None` if the folder has no record, as while it is being made or removed.
    pub(super) fn read(path: PathBuf) -> Option<Self> {
        let modified = |name: &str| path.join(name).metadata().and_then(|it| it.modified()).ok();
        let written_at = modified(record::FILE)?;
        let record = Record::read(&path).map(Arc::new);
        let kept_at = record.as_ref().ok().and_then(|it| it.kept_at()).unwrap_or(written_at);
        Some(Self { record, kept_at, deleted_at: modified(DELETED), path })
    }

    /// Makes an entry that stands for a file at `path` that can't be read.
    pub(super) fn unreadable(path: PathBuf, written_at: SystemTime, problem: Error) -> Self {
        Self { path, record: Err(problem), kept_at: written_at, deleted_at: None }
    }

    /// Returns the entry that `--resume` opens among `entries`: the newest of those that are worth
    /// most.
    pub fn to_resume(entries: impl IntoIterator<Item = Self>) -> Option<Self> {
        let can_be_opened = |entry: &Self| entry.record.is_ok() && !entry.is_deleted();
        entries.into_iter().filter(can_be_opened).max_by_key(|it| (it.worth(), it.kept_at))
    }

    /// Returns why it can't be opened, if its record can't be read.
    pub fn problem(&self) -> Option<&Error> {
        self.record.as_ref().err()
    }

    /// Returns what it holds. One that can't be read may be work, and so counts as that.
    pub fn worth(&self) -> Worth {
        self.record.as_ref().map_or(Worth::Work, |record| record.worth)
    }

    /// Returns whether its folder has this `name`.
    pub fn is_called(&self, name: &Path) -> bool {
        self.path.ends_with(name)
    }

    pub fn is_deleted(&self) -> bool {
        self.deleted_at.is_some()
    }

    pub fn age(&self) -> Duration {
        self.kept_at.elapsed().unwrap_or_default()
    }

    /// Returns its name or, if it has none, the titles of its tabs.
    pub fn title(&self) -> String {
        match &self.record {
            Ok(record) if let Some(name) = &record.name => printable(name),
            Ok(_) => self.tab_titles().join(" + "),
            Err(_) => "can't be read".into(),
        }
    }

    pub fn tab_titles(&self) -> Vec<String> {
        self.record.iter().flat_map(|it| &it.tabs).map(|tab| printable(&tab.title)).collect()
    }

    pub fn has_the_same_preview_as(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|entry| Some(entry.record.as_ref().ok()?.board_to_preview().1));
        ours == theirs
    }

    /// Returns the comments of all its tabs.
    pub fn comments(&self) -> impl Iterator<Item = String> {
        let tabs = self.record.iter().flat_map(|record| &record.tabs);
        tabs.flat_map(|tab| &tab.words.comments).map(|comment| printable(comment))
    }

    /// Returns the names of the marks in all its tabs.
    pub fn marks(&self) -> impl Iterator<Item = String> {
        let tabs = self.record.iter().flat_map(|record| &record.tabs);
        tabs.flat_map(|tab| &tab.words.marks).map(|mark| printable(&mark.name))
    }

    /// Gives it a name, which makes it work. A single tab takes the name for its pattern.
    pub fn rename(&self, name: &str) -> Result<()> {
        let _claim = self.claim()?;
        let mut record = Record::read(&self.path)?;
        let name = Description::new(Some(name), [""; 0]).name().map(str::to_owned);
        record.worth = Worth::Work;
        if let ([tab], None) = (&mut record.tabs[..], &record.name) {
            tab.title = name.clone().unwrap_or_default();
            tab.words.name = name;
            tab.words.is_described_by_the_user = true;
        } else {
            record.name = name;
        }
        record.write(&self.path)
    }

    /// Deletes it, in such a way that it can be restored for some days.
    pub fn delete(&self) -> Result<()> {
        let _claim = self.claim()?;
        File::create(self.path.join(DELETED))
            .map(drop)
            .map_err(|it| Error::from(it).in_file(&self.path))
    }

    pub fn restore(&self) -> Result<()> {
        self.claim()?.restore()
    }

    fn claim(&self) -> Result<Claim> {
        Claim::of(&self.path)?.ok_or(Error::invalid("It is open in another lifeboard"))
    }
}

impl Claim {
    /// Claims the entry in `folder`. Returns `None` if somebody else has it.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let claim = Self::unlocked(folder)?;
        match claim.lock.try_lock() {
            Ok(()) => Ok(Some(claim)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(Error::from(error).in_file(folder)),
        }
    }

    /// Makes and claims a `folder` that nobody else knows of. On a file system that has no locks,
    /// nobody else can claim it either.
    pub fn of_a_new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        Self::unlocked(folder).inspect(|claim| _ = claim.lock.try_lock())
    }

    fn unlocked(folder: &Path) -> Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(folder.join(LOCK));
        let lock = lock.map_err(|error| Error::from(error).in_file(folder))?;
        Ok(Self { folder: folder.into(), lock })
    }

    /// Takes the entry out of the deleted ones, if it is among them.
    pub fn restore(&self) -> Result<()> {
        let marker = self.folder.join(DELETED);
        if !marker.exists() {
            return Ok(());
        }
        fs::remove_file(&marker).map_err(|error| Error::from(error).in_file(&marker))
    }

    /// Removes the entry for good. Its record goes first, so that it is never seen in part.
    pub fn remove(self) -> Result<()> {
        let removal = fs::remove_file(self.folder.join(record::FILE));
        removal
            .and_then(|()| fs::remove_dir_all(&self.folder))
            .map_err(|error| Error::from(error).in_file(&self.folder))
    }

    /// Removes the entry in `folder`, provided that nobody has it and that `is_unwanted` holds for
    /// it once it has been claimed. An entry that can't be removed just stays.
    pub fn remove_if(folder: &Path, is_unwanted: impl FnOnce(&Entry) -> bool) {
        if let Ok(Some(claim)) = Self::of(folder)
            && Entry::read(folder.into()).is_some_and(|entry| is_unwanted(&entry))
        {
            _ = claim.remove();
        }
    }
}
