//! Writing a board as ordinary pattern files, and reading it back.
//!
//! Nearly every board is one file. A huge one is cut into upright *parts* with a file each, so that
//! no board is past the limits of a format, and so that an edit rewrites only the part that it is
//! in. A file is named after its contents.

use std::fs;
use std::path::Path;

use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::format::{self, Format, ReadOptions, file};
use lifeboard::life::{Cells, Description, Error, ErrorKind, Pattern, Point, Rect, Result, Space};
use sha2::{Digest, Sha256};

use super::record::{BoardRecord, space_of};

pub const PREFIX: &str = "board-";
/// With more cells than this, a bounded board is cut into parts, and any other is written as
/// macrocell.
const MOST_CELLS_IN_ONE_RLE: u128 = 1 << 20;
/// A macrocell file of this size is sure to have no more nodes than can be read.
const MOST_MACROCELL_BYTES: usize = 40 << 20;

/// A board that has been written, whose files may serve for a similar one.
pub struct Similar<'a> {
    pub snapshot: Snapshot,
    pub folder: &'a Path,
    pub files: &'a [String],
}

/// Writes `snapshot` into `folder` with `words` as its name and comments, and returns its record.
/// `similar` is asked for only if the board is in parts.
pub fn write<'a>(
    folder: &Path,
    snapshot: &Snapshot,
    is_edit: bool,
    words: &Description,
    similar: impl FnOnce() -> Option<Similar<'a>>,
) -> Result<BoardRecord> {
    let parts = parts_of(&snapshot.board);
    let is_cut_alike = |other: &Similar| other.files.len() == parts.len();
    let similar = (parts.len() > 1).then(similar).flatten().filter(is_cut_alike);
    let mut files = Vec::new();
    for (index, &part) in parts.iter().enumerate() {
        match &similar {
            Some(old)
                if words_in(&old.snapshot.board, part) == words_in(&snapshot.board, part)
                    && share(&old.files[index], old.folder, folder) =>
            {
                files.push(old.files[index].clone());
            }
            _ => {
                let pattern = snapshot.pattern_of(snapshot.board.cells_in(part), words.clone());
                write_part(folder, pattern, &mut files)?;
            }
        }
    }
    Ok(BoardRecord {
        generation: snapshot.generation,
        universe: snapshot.board.space().suffix(),
        is_edit,
        is_empty: snapshot.board.population() == 0,
        files,
    })
}

/// Makes the file `name` of the folder `from` a file of the folder `to` as well. Returns whether it
/// is there now.
pub fn share(name: &str, from: &Path, to: &Path) -> bool {
    to.join(name).is_file() || fs::hard_link(from.join(name), to.join(name)).is_ok()
}

fn parts_of(board: &Board) -> Vec<Rect> {
    let space = board.space();
    if board.population() <= MOST_CELLS_IN_ONE_RLE {
        return vec![space.rect()];
    }
    space.strips(space.rect()).collect()
}

/// Returns the cells of each layer of `board` in `part`, in a form that is quick to compare.
fn words_in(board: &Board, part: Rect) -> Vec<Vec<(Point, u64)>> {
    let words_of = |layer: &Board| {
        let mut words = Vec::new();
        layer.visit_words(part, |start, word| words.push((start, word)));
        words
    };
    [board].into_iter().chain(&board.state_bits()).map(words_of).collect()
}

/// Writes `pattern` and adds the name of its file to `files`. If it is too large for one file, its
/// left and right halves are written in its place.
fn write_part(folder: &Path, pattern: Pattern, files: &mut Vec<String>) -> Result<()> {
    let (text, extension) = encode(&pattern)?;
    let too_large = pattern.bounds().filter(|it| text.len() > MOST_MACROCELL_BYTES && it.width > 1);
    if let Some(bounds) = too_large {
        drop(text);
        let left = Cells::filled(Rect { width: bounds.width / 2, ..bounds });
        let halves = [pattern.cells().intersection(&left), pattern.cells().without(&left)];
        return halves
            .into_iter()
            .try_for_each(|cells| write_part(folder, pattern.with_cells(cells), files));
    }
    let digest = Sha256::digest(&text);
    let digits: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let name = format!("{PREFIX}{digits}.{extension}");
    let path = folder.join(&name);
    if !path.is_file() {
        file::write_atomically(&path, |writer| Ok(writer.write_all(&text)?))?;
    }
    files.push(name);
    Ok(())
}

/// Returns the text of the file for `pattern`, and the extension of its format.
fn encode(pattern: &Pattern) -> Result<(Vec<u8>, &'static str)> {
    let written_as = |format: Format| {
        let mut text = Vec::new();
        pattern.write_true_cells(format, &mut text).map(|()| text)
    };
    let is_bounded = pattern.space().and_then(Space::extent).is_some();
    let suits_rle = is_bounded || pattern.population() <= MOST_CELLS_IN_ONE_RLE;
    match suits_rle.then(|| written_as(Format::Rle)) {
        Some(Ok(text)) => Ok((text, "rle")),
        Some(Err(error)) if error.kind() != ErrorKind::Limit => Err(error),
        _ => Ok((written_as(Format::Macrocell)?, "mc")),
    }
}

/// Reads the board that `record` stands for from its files in `folder`.
pub fn read(folder: &Path, record: &BoardRecord, resources: &Resources) -> Result<Snapshot> {
    let space = space_of(&record.universe)?;
    let mut board = Board::new(space, &Cells::default(), resources)?;
    let mut rule = None;
    for name in &record.files {
        let allowance = resources.allowance();
        let options = ReadOptions { allowance, ..ReadOptions::of_own_files() };
        let path = folder.join(Path::new(name).file_name().unwrap_or_default());
        let pattern = format::load(&path, &options)?.pattern;
        board.paint(pattern.cells(), true).map_err(|error| error.in_file(&path))?;
        rule = pattern.rule().cloned();
    }
    let rule = rule.ok_or_else(|| Error::invalid("a board has no rule").in_file(folder))?;
    let snapshot = Snapshot { board, rule, generation: record.generation };
    snapshot.check(resources).map(|()| snapshot)
}
