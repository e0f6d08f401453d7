//! The state folder, where drawings and the last board are kept as ordinary pattern files.
//!
//! | Name | Written | Replaced by |
//! |---|---|---|
//! | `drawing-*` | while it is drawn | only the dashboard that made it, with a later state of it |
//! | `last-board` | on leaving, unless the board is an unedited soup | any dashboard |
//! | `last-soup` | on leaving, if it is one | any dashboard |
//! | `tab-1`, `tab-2` and so on | on leaving, in the place of those two if there are several tabs | any dashboard |
//! | `hunt-*.json` | while hunting, one for each rule and symmetry | only the dashboard that made it |
//! | `preferences.json` | on leaving, if they have changed | any dashboard |
//! | `board` | by version 1 of this layout, with a comment that says which kind it is | nothing |
//!
//! The shared files never hold the only copy of a drawing, so dashboards need no locks and none
//! has to look at what another has kept. Each pattern is RLE, or macrocell if it is huge.

mod keeper;
mod preferences;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use keeper::Keeper;
pub use preferences::Preferences;

use crate::engine::Snapshot;
use crate::format::file;
use crate::life::{Description, Error, ErrorKind, Pattern, Result, Space};
use crate::search::Haul;
use crate::search::json::HaulJson;

const DRAWING_PREFIX: &str = "drawing-";
const LAST_BOARD: &str = "last-board";
const LAST_SOUP: &str = "last-soup";
const TAB_PREFIX: &str = "tab-";
/// The comment that marks the file of the tab that was on the board. In this module a *mark* is a
/// comment that the program adds to a file for its own use.
const SHOWN_MARK: &str = "lifeboard was showing this tab";
const HUNT_PREFIX: &str = "hunt-";
const VERSION_1_BOARD: &str = "board";
const VERSION_1_SOUP_MARK: &str = "lifeboard kept this soup";
const VERSION_1_DRAWING_MARK: &str = "lifeboard kept this drawing";
/// Starts the comment by which the last board names the drawing that it grew from.
const DRAWN_IN_MARK: &str = "lifeboard ran this on from ";
/// A pattern with more cells than this is kept as macrocell. RLE would be too slow to write before
/// a hang-up ends the process.
const MOST_CELLS_KEPT_AS_RLE: u128 = 2_000_000;

/// Cells as the user left them after an edit.
#[derive(Debug, Clone)]
pub struct Drawing {
    /// The name of its file, without the extension.
    pub name: String,
    pub snapshot: Snapshot,
    pub description: Description,
}

/// A drawing that is in the folder.
#[derive(Debug, Clone, PartialEq)]
pub struct KeptDrawing {
    pub path: PathBuf,
    pub age: Duration,
}

/// The board that a dashboard is left at.
pub struct LastBoard {
    pub snapshot: Snapshot,
    pub description: Description,
    pub is_soup: bool,
    /// The name of the drawing that it grew from.
    pub drawn_in: Option<String>,
}

/// What `--resume` opens.
pub struct Resumed {
    pub board: Pattern,
    pub is_soup: bool,
    /// The name and cells of the drawing that the board is, or grew from.
    pub drawing: Option<(String, Pattern)>,
    /// Whether it is the one of several tabs that was on the board.
    pub was_shown: bool,
}

/// What a kept file holds. The order matters: of two files with the same time, the one whose kind
/// comes later here counts as the newer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum KeptKind {
    Soup,
    Drawing,
    Board,
    Tab,
}

/// A pattern file in the state folder. Its `name` lacks the extension.
struct KeptFile {
    path: PathBuf,
    name: String,
    kind: KeptKind,
    modified: SystemTime,
}

/// The folder in which boards are kept. It is `None` where the user has no home folder.
#[derive(Debug, Clone)]
pub struct StateFolder(pub Option<PathBuf>);

impl StateFolder {
    /// Returns a name that no other drawing has, given a `tag` that no other dashboard has.
    pub fn drawing_name(tag: u32, number: u64) -> String {
        format!("{DRAWING_PREFIX}{tag:08x}-{number}")
    }

    /// Writes a drawing, unless it is empty. An empty one must never replace one with cells.
    pub fn keep_drawing(&self, drawing: &Drawing) -> Result<()> {
        if drawing.snapshot.board.population() == 0 {
            return Ok(());
        }
        self.write(&drawing.name, &drawing.snapshot.to_pattern(drawing.description.clone()))
            .map(drop)
    }

    /// Writes the board that the dashboard is left at, and returns its file.
    pub fn keep_last_board(&self, board: &LastBoard) -> Result<PathBuf> {
        self.keep_board(if board.is_soup { LAST_SOUP } else { LAST_BOARD }, board, None)
    }

    /// Writes the board of each tab, in place of all the tabs that were kept. Each comes with
    /// whether it is the one that is shown.
    pub fn keep_tabs(&self, tabs: &[(LastBoard, bool)]) -> Result<()> {
        let names: Vec<String> =
            (1..=tabs.len()).map(|number| format!("{TAB_PREFIX}{number}")).collect();
        let keep = |((board, is_shown), name): (&(LastBoard, bool), &String)| {
            self.keep_board(name, board, is_shown.then_some(SHOWN_MARK))
        };
        // One that can't be written does not hold up the others.
        let outcomes: Vec<Result<PathBuf>> = tabs.iter().zip(&names).map(keep).collect();
        for stale in self
            .files()
            .into_iter()
            .filter(|it| it.kind == KeptKind::Tab && !names.contains(&it.name))
        {
            fs::remove_file(&stale.path)
                .map_err(|error| Error::from(error).in_file(&stale.path))?;
        }
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
    }

    /// Writes `board` to the file `name`. Its own comments come after one that names the drawing
    /// that it grew from, and after `mark`.
    fn keep_board(&self, name: &str, board: &LastBoard, mark: Option<&str>) -> Result<PathBuf> {
        let link = board.drawn_in.as_ref().map(|name| format!("{DRAWN_IN_MARK}{name}"));
        let mut description = Description::default();
        description.set_name(board.description.name().unwrap_or_default());
        let comments = link.as_deref().into_iter().chain(mark).chain(board.description.comments());
        comments.for_each(|comment| description.add_comment(comment));
        self.write(name, &board.snapshot.to_pattern(description))
    }

    /// Returns the kept drawings, newest first.
    pub fn drawings(&self) -> Vec<KeptDrawing> {
        let drawings = self.files().into_iter().filter(|file| file.kind == KeptKind::Drawing);
        drawings
            .map(|file| KeptDrawing {
                age: file.modified.elapsed().unwrap_or_default(),
                path: file.path,
            })
            .collect()
    }

    /// Writes a hunt's finds, in the JSON that `lifeboard search` writes. `root` is the text that
    /// the ids of the hunt's soups start with. The file is named after `root` and `number`, so no
    /// other hunt may have the same pair.
    pub fn keep_haul(&self, haul: &Haul, root: &str, number: usize) -> Result<PathBuf> {
        let folder = self.path()?;
        create_private_folder(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let path = folder.join(format!("{HUNT_PREFIX}{root}{number}.json"));
        save_haul(haul, &path)?;
        Ok(path)
    }

    /// Returns the files of the hunts that had another root.
    pub fn hunts_other_than(&self, root: &str) -> Vec<PathBuf> {
        let is_wanted = |name: &str| {
            name.strip_prefix(HUNT_PREFIX)
                .is_some_and(|rest| rest.ends_with(".json") && !rest.starts_with(root))
        };
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .filter(|it| it.file_name().to_str().is_some_and(is_wanted))
            .map(|it| it.path())
            .collect()
    }

    /// Opens the newest board, drawing or set of tabs, or a soup if there is nothing else. There is
    /// one result for each tab, so that a damaged file does not prevent the others from opening.
    pub fn resume(&self) -> Result<Vec<Result<Resumed>>> {
        let files = self.files();
        let Some(newest) = files.iter().find(|file| file.kind != KeptKind::Soup).or(files.first())
        else {
            return Err(
                Error::invalid("there is no kept board to resume yet").in_file(self.path()?)
            );
        };
        let mut wanted: Vec<&KeptFile> = match newest.kind {
            KeptKind::Tab => files.iter().filter(|file| file.kind == KeptKind::Tab).collect(),
            _ => vec![newest],
        };
        // This puts the tabs in order. If one has a file in both formats, only the newer stays.
        wanted.sort_by_key(|file| &file.name);
        wanted.dedup_by_key(|file| &file.name);
        Ok(wanted.into_iter().map(|file| Self::resume_from(file, &files)).collect())
    }

    /// Reads one kept board, and looks among `files` for the drawing that it grew from.
    fn resume_from(newest: &KeptFile, files: &[KeptFile]) -> Result<Resumed> {
        let marked = Pattern::load(&newest.path)?;
        let was_shown = marked.comments().any(|comment| comment == SHOWN_MARK);
        let drawn_in = marked.comments().find_map(|comment| comment.strip_prefix(DRAWN_IN_MARK));
        let source = files.iter().find(|file| Some(file.name.as_str()) == drawn_in);
        let board = without_own_comments(marked);
        let drawing = match source {
            _ if newest.kind == KeptKind::Drawing => Some((newest.name.clone(), board.clone())),
            // The board is worth resuming even if its drawing has been damaged since.
            Some(file) => open(&file.path).ok().map(|pattern| (file.name.clone(), pattern)),
            None => None,
        };
        Ok(Resumed { board, is_soup: newest.kind == KeptKind::Soup, drawing, was_shown })
    }

    fn path(&self) -> Result<&Path> {
        let homeless = || Error::new(ErrorKind::Io, "there is no home folder to keep boards in");
        self.0.as_deref().ok_or_else(homeless)
    }

    /// Returns the kept pattern files, newest first.
    fn files(&self) -> Vec<KeptFile> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<KeptFile> =
            entries.filter_map(|entry| KeptFile::at(entry.path())).collect();
        // Files that are written in quick succession can share a time. The board is written last,
        // and drawings in the order of their numbers.
        files.sort_by_cached_key(|file| {
            (file.modified, file.kind, file.name.len(), file.name.clone())
        });
        files.reverse();
        files
    }

    /// Writes `pattern` as RLE if that will do, and otherwise as macrocell. A file of that name in
    /// the other format is removed.
    fn write(&self, name: &str, pattern: &Pattern) -> Result<PathBuf> {
        let folder = self.path()?;
        create_private_folder(folder).map_err(|error| Error::from(error).in_file(folder))?;
        let [rle, macrocell] =
            ["rle", "mc"].map(|extension| folder.join(format!("{name}.{extension}")));
        let is_huge =
            pattern.population() > MOST_CELLS_KEPT_AS_RLE && pattern.space == Some(Space::Plane);
        let (written, stale) = match (!is_huge).then(|| pattern.save(&rle)) {
            Some(Ok(())) => (rle, macrocell),
            Some(Err(error)) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => pattern.save(&macrocell).map(|()| (macrocell, rle))?,
        };
        // A failure does no harm, because the stale file is older than the new one and so is never
        // resumed.
        let _ = fs::remove_file(stale);
        Ok(written)
    }
}

/// Reads a kept file, without the comments that the program added for its own use.
pub fn open(path: &Path) -> Result<Pattern> {
    Pattern::load(path).map(without_own_comments)
}

fn without_own_comments(mut pattern: Pattern) -> Pattern {
    pattern.description.retain_comments(|comment| {
        ![VERSION_1_SOUP_MARK, VERSION_1_DRAWING_MARK, SHOWN_MARK].contains(&comment)
            && !comment.starts_with(DRAWN_IN_MARK)
    });
    pattern
}

/// Creates `folder` if need be. On Unix it also takes all permissions away from other users.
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

impl KeptFile {
    /// Returns the kept file at `path`, or `None` if it is no file of ours.
    fn at(path: PathBuf) -> Option<Self> {
        let file_name = path.file_name()?.to_str()?;
        let name = file_name.strip_suffix(".rle").or(file_name.strip_suffix(".mc"))?.to_owned();
        let modified = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        let kind = match name.as_str() {
            LAST_BOARD => KeptKind::Board,
            LAST_SOUP => KeptKind::Soup,
            VERSION_1_BOARD => version_1_kind(&path),
            _ if name.starts_with(DRAWING_PREFIX) => KeptKind::Drawing,
            _ if name.starts_with(TAB_PREFIX) => KeptKind::Tab,
            _ => return None,
        };
        Some(Self { path, name, kind, modified })
    }
}

/// Returns which kind of board a file of version 1 holds. Its first comment says so, so only the
/// start of the file is read.
fn version_1_kind(path: &Path) -> KeptKind {
    const HEADER_BYTES: u64 = 16 << 10;
    let lines = fs::File::open(path).map(|file| BufReader::new(file.take(HEADER_BYTES)).lines());
    let kind =
        lines.into_iter().flatten().map_while(std::io::Result::ok).find_map(|line| {
            match line.strip_prefix("#C ")? {
                VERSION_1_SOUP_MARK => Some(KeptKind::Soup),
                VERSION_1_DRAWING_MARK => Some(KeptKind::Drawing),
                _ => None,
            }
        });
    kind.unwrap_or(KeptKind::Board)
}

/// Writes a hunt's finds to `path`, in the JSON that `lifeboard search` writes.
pub fn save_haul(haul: &Haul, path: &Path) -> Result<()> {
    file::write_atomically(path, |writer| {
        Ok(serde_json::to_writer(writer, &HaulJson::of(haul, None))
            .map_err(std::io::Error::from)?)
    })
}
