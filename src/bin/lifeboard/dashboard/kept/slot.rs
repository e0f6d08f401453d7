//! An entry that this dashboard writes. It remembers the boards that it has written, so that a
//! change costs only the boards that are new.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use lifeboard::engine::Snapshot;
use lifeboard::format::file::TEMPORARY_PREFIX;
use lifeboard::life::{Description, Result};
use rustc_hash::FxHashSet;

use super::boards::{self, Similar};
use super::entry::Claim;
use super::record::{BoardRecord, Record, TabRecord};
use crate::dashboard::document::{Keyframe, RunId, Tab};
use crate::dashboard::workspace::{SavedWorkspace, Worth};

/// A board of more bytes than this is *large*, and takes long enough to write for that to be worth
/// avoiding.
const LARGE_BOARD_BYTES: usize = 1 << 20;
/// Up to this many generations after a keyframe are quicker to compute again than to write.
const LONGEST_REPLAY: u64 = 4096;

#[derive(Debug)]
pub struct Slot {
    pub claim: Claim,
    /// The boards of the record that was last written or read.
    pub boards: Vec<Written>,
    /// The runs of that record.
    pub runs: Vec<RunId>,
}

/// A board that has files in an entry.
#[derive(Debug, Clone)]
pub struct Written {
    /// The keyframe that the board is, or follows from.
    pub keyframe: Keyframe,
    /// The name and the comments that are in its file.
    pub words: Description,
    pub record: BoardRecord,
}

/// A workspace that is to be written.
#[derive(Clone)]
pub struct Contents {
    pub workspace: SavedWorkspace,
    pub worth: Worth,
    pub kept_at: SystemTime,
    /// Whether to write even a large board that could be computed again.
    pub may_be_slow: bool,
}

impl Contents {
    /// A large board that was only looked at is not kept, since it can be made or opened again.
    pub fn is_worth_writing(&self) -> bool {
        let mut keyframes = self.workspace.tabs.iter().flat_map(|it| it.run.script.keyframes());
        self.worth.is_work() || (self.worth > Worth::Nothing && !keyframes.any(is_large))
    }
}

fn is_large(keyframe: &Keyframe) -> bool {
    keyframe.bytes() > LARGE_BOARD_BYTES
}

impl Slot {
    /// Makes a new entry in `folder`, which nobody else knows of.
    pub fn create(folder: &Path) -> Result<Self> {
        Ok(Self { claim: Claim::of_a_new(folder)?, boards: Vec::new(), runs: Vec::new() })
    }

    /// Replaces what the entry holds, and returns its new record. The files of the `other` slots
    /// are shared where they will do.
    pub fn write(&mut self, contents: &Contents, others: &[&Self]) -> Result<Record> {
        let outcome = self.write_the_files(contents, others);
        self.remove_unused_files();
        outcome
    }

    fn write_the_files(&mut self, contents: &Contents, others: &[&Self]) -> Result<Record> {
        let slots = [&[&*self], others].concat();
        let mut pass = Pass { folder: &self.claim.folder, slots, written: Vec::new() };
        let SavedWorkspace { name, tabs, shown } = &contents.workspace;
        let tabs = tabs.iter().map(|tab| pass.write_tab(tab, contents.may_be_slow));
        let mut record =
            Record::new(tabs.collect::<Result<_>>()?, contents.worth, contents.kept_at);
        record.name = name.clone();
        record.shown = *shown;
        record.write(&self.claim.folder)?;
        self.boards = pass.written;
        self.runs = contents.workspace.run_ids();
        Ok(record)
    }

    /// A file that can't be removed does no harm, and is tried again after the next write.
    fn remove_unused_files(&self) {
        let files = self.boards.iter().flat_map(|board| &board.record.files);
        let needed: FxHashSet<&str> = files.map(String::as_str).collect();
        for file in fs::read_dir(&self.claim.folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let is_ours = name.starts_with(boards::PREFIX) || name.starts_with(TEMPORARY_PREFIX);
            if is_ours && !needed.contains(name.as_str()) {
                _ = fs::remove_file(file.path());
            }
        }
    }
}

/// One writing of all the boards of a workspace.
struct Pass<'a> {
    folder: &'a Path,
    slots: Vec<&'a Slot>,
    written: Vec<Written>,
}

impl<'a> Pass<'a> {
    fn write_tab(&mut self, tab: &Tab, may_be_slow: bool) -> Result<TabRecord> {
        let script = &tab.run.script;
        let mut keyframes = Vec::new();
        for keyframe in script.keyframes() {
            // The record has the words. The last board has them too, for whoever opens its file.
            let has_words = keyframe == script.last() && !is_large(keyframe);
            let words = has_words.then(|| tab.run.description_of(&keyframe.board.unpack()));
            let words = words.unwrap_or_default();
            keyframes.push(match self.reuse(keyframe, keyframe.generation, &words) {
                Some(record) => record,
                None => self.write_board(keyframe, &keyframe.snapshot(), words)?,
            });
        }
        let present = self.write_the_present(tab, may_be_slow)?;
        Ok(TabRecord::new(tab, keyframes, present))
    }

    /// Writes the board that `tab` shows, unless it is better computed again.
    fn write_the_present(&mut self, tab: &Tab, may_be_slow: bool) -> Result<Option<BoardRecord>> {
        let keyframe = tab.run.script.at(tab.generation);
        let no_words = Description::default();
        if tab.generation - keyframe.generation <= LONGEST_REPLAY {
            return Ok(None);
        }
        if let Some(record) = self.reuse(keyframe, tab.generation, &no_words) {
            return Ok(Some(record));
        }
        let is_affordable = |present: &&Snapshot| {
            (may_be_slow && tab.run.has_work())
                || !is_large(&Keyframe::new(present, false, Some(keyframe)))
        };
        let present = tab.present.as_ref().filter(is_affordable);
        present.map(|present| self.write_board(keyframe, present, no_words)).transpose()
    }

    /// Gives each board that has files, with the folder that they are in.
    fn known(&self) -> impl Iterator<Item = (&'a Path, &'a Written)> {
        let boards_of =
            |slot: &'a Slot| slot.boards.iter().map(|board| (slot.claim.folder.as_path(), board));
        self.slots.iter().copied().flat_map(boards_of)
    }

    /// Returns the record of a board that has been written before, once its files are here.
    fn reuse(
        &mut self,
        keyframe: &Keyframe,
        generation: u64,
        words: &Description,
    ) -> Option<BoardRecord> {
        let (_, board) = self.known().find(|(folder, board)| {
            board.keyframe == *keyframe
                && board.record.generation == generation
                && board.words == *words
                && board.record.files.iter().all(|name| boards::share(name, folder, self.folder))
        })?;
        self.written.push(board.clone());
        Some(board.record.clone())
    }

    /// Writes `snapshot`, which is `keyframe` or follows from it.
    fn write_board(
        &mut self,
        keyframe: &Keyframe,
        snapshot: &Snapshot,
        words: Description,
    ) -> Result<BoardRecord> {
        let space = snapshot.board.space();
        let has_the_same_heading = |(_, board): &(&Path, &Written)| {
            [board.keyframe.generation, board.record.generation] == [snapshot.generation; 2]
                && board.keyframe.board.space() == space
                && board.keyframe.rule == snapshot.rule
                && board.words == words
        };
        let similar = || {
            let (folder, board) = self.known().find(has_the_same_heading)?;
            Some(Similar {
                snapshot: board.keyframe.snapshot(),
                folder,
                files: &board.record.files,
            })
        };
        let is_edit = keyframe.is_edit && keyframe.generation == snapshot.generation;
        let record = boards::write(self.folder, snapshot, is_edit, &words, similar)?;
        self.written.push(Written { keyframe: keyframe.clone(), words, record: record.clone() });
        Ok(record)
    }
}
