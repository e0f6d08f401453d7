//! Turns the boards that earlier releases kept into entries. No other code knows their names.
//!
//! They lay in the state folder itself, as `.rle` or `.mc`:
//!
//! | Name | Held |
//! |---|---|
//! | `board` | the last board of the first release, with a comment if it was a soup or a drawing |
//! | `drawing-*` | cells as they were drawn |
//! | `last-board`, `last-soup` | the board that was left, with a comment that names its drawing |
//! | `tab-1`, `tab-2` and so on | the same for each of several tabs, with a comment on the shown one |
//!
//! Once its entry has been written, a file is moved into a folder of its own, unchanged. One that
//! can't be read stays where it is, and is tried again the next time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::format::{self, ReadOptions};
use lifeboard::life::{Description, Error, MemoryBudget, Result, Size};
use lifeboard::seed::Start;

use super::entry::Claim;
use super::record::{Record, SeedOrigin, SeedRecord, TabRecord, Words};
use super::writer::{new_entry_name, path_of};
use super::{Entry, StateFolder, boards, tidying};
use crate::config::BoardChoice;
use crate::dashboard::document::{HomeBoard, Keyframe, Run, Script};
use crate::dashboard::workspace::Worth;

const ORIGINALS_FOLDER: &str = "migrated";
const SOUP_COMMENT: &str = "lifeboard kept this soup";
const DRAWING_COMMENT: &str = "lifeboard kept this drawing";
const SHOWN_COMMENT: &str = "lifeboard was showing this tab";
/// This is followed by the name of a drawing.
const DRAWN_IN_COMMENT: &str = "lifeboard ran this on from ";

/// Of two files with the same time, the one whose kind comes later here was written later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Soup,
    Drawing,
    Board,
    Tab,
}

struct OldFile {
    path: PathBuf,
    /// Its name without the extension.
    name: String,
    kind: Kind,
    modified: SystemTime,
}

/// What an old file holds.
struct OldBoard {
    /// The run of its cells and words, without the comments that the program added.
    run: Run,
    is_soup: bool,
    was_shown: bool,
    drawn_in: Option<String>,
}

/// Migrates whatever old files there are. Returns an entry for each that stays, which says why.
pub fn run(folder: &StateFolder) -> Vec<Entry> {
    let Some(state) = folder.path().ok().filter(|state| !old_files(state).is_empty()) else {
        return Vec::new();
    };
    // One dashboard at a time migrates, and the next finds nothing left. Without the lock, the
    // worst that comes of it is two equal entries, of which the older is tidied away.
    let originals = state.join(ORIGINALS_FOLDER);
    let lock = fs::create_dir_all(&originals).and_then(|()| File::create(originals.join("lock")));
    let _lock = lock.inspect(|file| _ = file.lock());

    let files = old_files(state);
    let mut failures = Vec::new();
    for (index, group) in groups(&files).into_iter().enumerate() {
        let read_or_note = |file| read(file).map_err(|error| failures.push((file, error))).ok();
        let boards = Vec::from_iter(group.iter().copied().filter_map(read_or_note));
        let modified = group.iter().map(|file| file.modified).max();
        let Some(modified) = modified.filter(|_| !boards.is_empty()) else { continue };
        // Files that were written in quick succession can share a time, and entries must not.
        let kept_at = modified + Duration::from_micros(index as u64);
        if let Err(error) = write_entry(boards, kept_at, &files, folder) {
            failures.extend(group.into_iter().map(|file| (file, error.clone())));
        }
    }
    for file in files.iter().filter(|file| failures.iter().all(|it| it.0.path != file.path)) {
        _ = fs::rename(&file.path, originals.join(file.path.file_name().unwrap_or_default()));
    }
    tidying::tidy(folder);
    let as_an_entry = |(file, error): (&OldFile, Error)| {
        Entry::unreadable(file.path.clone(), file.modified, error)
    };
    failures.into_iter().map(as_an_entry).collect()
}

/// Returns the old files, oldest first.
fn old_files(state: &Path) -> Vec<OldFile> {
    let old_file = |path: PathBuf| {
        let file_name = path.file_name()?.to_str()?;
        let name = file_name.strip_suffix(".rle").or(file_name.strip_suffix(".mc"))?.to_owned();
        let kind = match name.as_str() {
            "board" | "last-board" => Kind::Board,
            "last-soup" => Kind::Soup,
            _ if name.starts_with("drawing-") => Kind::Drawing,
            _ if name.starts_with("tab-") => Kind::Tab,
            _ => return None,
        };
        let modified = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some(OldFile { path, name, kind, modified })
    };
    let paths = fs::read_dir(state).into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<OldFile> = paths.filter_map(old_file).collect();
    files.sort_by_key(|file| (file.modified, file.kind, file.name.len(), file.name.clone()));
    files
}

/// Returns the files of each entry, oldest first. The tabs make one entry together.
fn groups(files: &[OldFile]) -> Vec<Vec<&OldFile>> {
    // A tab may have a file in both formats, of which the newer is the one that was open.
    let was_open = |file: &OldFile| {
        let newest = files.iter().rfind(|other| other.name == file.name);
        file.kind == Kind::Tab && newest.is_some_and(|newest| newest.path == file.path)
    };
    let (mut tabs, others): (Vec<&OldFile>, Vec<&OldFile>) =
        files.iter().partition(|it| was_open(it));
    tabs.sort_by_key(|file| &file.name);
    others.into_iter().map(|file| vec![file]).chain([tabs]).collect()
}

fn read(file: &OldFile) -> Result<OldBoard> {
    let pattern = format::load(&file.path, &ReadOptions::of_own_files())?.pattern;
    let has = |wanted: &str| pattern.comments().any(|comment| comment == wanted);
    let drawn_in = pattern.comments().find_map(|it| it.strip_prefix(DRAWN_IN_COMMENT));
    let is_the_users = |comment: &&str| {
        ![SOUP_COMMENT, DRAWING_COMMENT, SHOWN_COMMENT].contains(comment)
            && !comment.starts_with(DRAWN_IN_COMMENT)
    };
    let description = Description::new(pattern.name(), pattern.comments().filter(is_the_users));

    // The release that wrote the file may have been given any budget.
    let memory = MemoryBudget::of_bytes(usize::MAX);
    let spec = pattern.rule_spec();
    let board =
        Board::new(spec.space, pattern.cells(), &Resources { memory, ..Default::default() })?;
    let snapshot = Snapshot { board, rule: spec.rule.clone(), generation: pattern.generation() };
    let is_drawn = file.kind == Kind::Drawing || has(DRAWING_COMMENT);
    let script = Script::new(Keyframe::new(&snapshot, is_drawn, None));
    // The home and the window are not written, so that those of the user's config are used.
    let home =
        HomeBoard { board: BoardChoice::Auto, last_bounded: BoardChoice::Auto, rule: spec.rule };
    let start = Start { description, ..Start::bare(snapshot) };
    Ok(OldBoard {
        run: Run { script, ..Run::new(start, home, Size::clamped(1, 1)) },
        is_soup: file.kind == Kind::Soup || has(SOUP_COMMENT),
        was_shown: has(SHOWN_COMMENT),
        drawn_in: drawn_in.map(str::to_owned),
    })
}

fn write_entry(
    boards: Vec<OldBoard>,
    kept_at: SystemTime,
    files: &[OldFile],
    folder: &StateFolder,
) -> Result<()> {
    folder.create()?;
    let claim = Claim::of_a_new(&path_of(&new_entry_name(), folder)?)?;
    let entry = &claim.folder;
    let tabs: Result<Vec<TabRecord>> =
        boards.iter().map(|it| write_tab(it, files, entry)).collect();
    // The files don't say whether a board was typed, so all but a plain soup counts as work.
    let worth = if boards.iter().all(OldBoard::is_a_plain_soup) && boards.len() == 1 {
        Worth::Soup
    } else {
        Worth::Work
    };
    let outcome = tabs.and_then(|tabs| {
        let mut record = Record::new(tabs, worth, kept_at);
        record.shown = boards.iter().position(|board| board.was_shown).unwrap_or(0);
        record.write(entry)
    });
    outcome.inspect_err(|_: &Error| _ = fs::remove_dir_all(entry))
}

/// Writes the cells of `board` into the folder `entry`. If it grew from a drawing, that becomes its
/// first keyframe, so that the user can go back to it.
fn write_tab(board: &OldBoard, files: &[OldFile], entry: &Path) -> Result<TabRecord> {
    let run = &board.run;
    let last = run.script.first();
    let drawing = files.iter().rfind(|file| Some(&file.name) == board.drawn_in.as_ref());
    let drawing = drawing.and_then(|file| read(file).ok()).map(|it| it.run.script.first().clone());
    let script =
        drawing.map_or(run.script.clone(), |drawing| Script::new(drawing).with(last.clone()));
    let write = |keyframe: &Keyframe| {
        let snapshot = keyframe.snapshot();
        let words = (keyframe == last).then(|| run.description_of(&snapshot.board));
        let is_edit =
            keyframe.is_edit || (board.drawn_in.is_some() && script.keyframes().len() == 1);
        boards::write(entry, &snapshot, is_edit, &words.unwrap_or_default(), || None)
    };
    let name = run.seed.description.name();
    let is_drawn = last.is_edit || board.drawn_in.is_some();
    let origin = if board.is_a_plain_soup() { SeedOrigin::Soup } else { SeedOrigin::Typed };
    Ok(TabRecord {
        title: name.unwrap_or(if is_drawn { "my drawing" } else { "my board" }).into(),
        // A drawing had a name only if the user had given it one.
        words: Words {
            is_described_by_the_user: is_drawn && name.is_some(),
            line_for_an_edit: run.seed.line_for_an_edit.clone().filter(|_| !is_drawn),
            is_marked_by_the_user: !run.marks.is_empty(),
            ..Words::new(&run.seed.description, &run.marks)
        },
        seed: SeedRecord { origin, ..SeedRecord::default() },
        keyframes: script.keyframes().iter().map(write).collect::<Result<_>>()?,
        generation: last.generation,
        ..TabRecord::default()
    })
}

impl OldBoard {
    /// Returns whether it is a soup that the user has not named, commented on or marked.
    fn is_a_plain_soup(&self) -> bool {
        let description = &self.run.seed.description;
        self.is_soup
            && description.name().is_none_or(|name| name.starts_with("soup:"))
            && description.comments().next().is_none()
            && self.run.marks.is_empty()
    }
}
