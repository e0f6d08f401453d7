//! Lists the pattern files in some folders, and searches among them.
//!
//! To *skim* a file is to read only its start, for the pattern's name and comments. The cells are
//! not read until the file is previewed or opened.

pub mod names;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeboard::format::{self, Format, ReadOptions, comments, decode, file};
use lifeboard::life::count::grouped;
use lifeboard::life::text::printable;
use lifeboard::life::{Cancel, Description, Error, Pattern, Result};
use rustc_hash::FxHashSet;
pub use search::{SearchText, search};
use walkdir::{DirEntry, WalkDir};

/// A listing stops after this many files.
const MOST_FILES: usize = 100_000;
/// Comments are looked for in this much of the start of a file.
const SKIMMED_BYTES: u64 = 8 << 10;
/// A larger file gets no preview. This much is read in about a tenth of a second.
const MOST_PREVIEWED_BYTES: u64 = 4 << 20;
/// How often `list` publishes what it has so far.
const TIME_BETWEEN_LISTINGS: Duration = Duration::from_millis(150);

pub struct PatternFile {
    pub path: PathBuf,
    /// The last part of the path.
    pub file_name: String,
    /// The path to the file from the folder that was listed. It is empty if the file lies right
    /// there.
    pub subfolder: String,
    /// The name and the comments. This is empty until the file has been skimmed.
    pub description: Description,
    pub search_text: SearchText,
}

impl PatternFile {
    fn new(path: PathBuf, subfolder: String, description: Description) -> Self {
        let file_name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let stem = file_name.split('.').next().unwrap_or_default();
        // A file can be found by the name of any folder above it, or by their whole path.
        let places = subfolder.split(std::path::is_separator).chain([subfolder.as_str()]);
        let search_text = SearchText::new(
            [stem, &file_name].into_iter().chain(description.name()),
            places.chain(description.comments()),
        );
        Self { path, file_name, subfolder, description, search_text }
    }

    /// Reads the name and the comments from the start of the file. A file that can't be read stays
    /// in the list, and its preview says why.
    fn skimmed(&self) -> Self {
        let start = decode::read_start(&self.path, SKIMMED_BYTES);
        let text = start.and_then(|bytes| decode::read_text(bytes.as_slice())).unwrap_or_default();
        Self::new(self.path.clone(), self.subfolder.clone(), comments::skim(&text))
    }

    /// Reads the whole pattern for a preview. Fails if the file, once unpacked, is larger than
    /// `MOST_PREVIEWED_BYTES`.
    pub fn load_if_small(&self, options: &ReadOptions) -> Result<Pattern> {
        let start = decode::read_start(&self.path, MOST_PREVIEWED_BYTES + 1)?;
        if start.len() as u64 > MOST_PREVIEWED_BYTES {
            return Err(Error::limit("It is too large for a preview, but it can be started"));
        }
        let options = ReadOptions { folder: self.path.parent(), ..options.clone() };
        Ok(format::read_file(std::fs::File::open(&self.path)?, &options)?.pattern)
    }
}

/// What is known so far of the files in some folders.
#[derive(Clone, Default)]
pub struct Listing {
    /// The files, folder by folder and in the order of their names.
    pub files: Vec<Arc<PatternFile>>,
    /// Whether the listing has finished. Files may still be missing if there is a `problem`.
    pub is_complete: bool,
    /// Why some files are missing: the limit on their number, or else the first error.
    pub problem: Option<Error>,
}

/// Lists the pattern files in `folders` and their subfolders, in two passes. The first finds the
/// files, which is quick, and the second skims them. `publish` gets the listing so far after each
/// pass, and now and then during them. A path that is reached from two folders is listed once.
pub fn list(folders: &[PathBuf], cancel: &Cancel, publish: &mut dyn FnMut(Listing)) {
    let mut listing = Listing::default();
    let mut seen = FxHashSet::default();
    let mut last_published = Instant::now();
    let mut report = |listing: &Listing, is_due: bool| {
        if is_due || last_published.elapsed() >= TIME_BETWEEN_LISTINGS {
            publish(listing.clone());
            last_published = Instant::now();
        }
    };
    for (folder, entry) in
        folders.iter().flat_map(|folder| walk(folder).map(move |it| (folder, it)))
    {
        match entry {
            _ if cancel.is_cancelled() => return,
            _ if listing.files.len() == MOST_FILES => {
                let limit = grouped(MOST_FILES as u64);
                listing.problem =
                    Some(Error::limit(format!("only the first {limit} files are listed")));
                break;
            }
            Ok(entry) if is_a_pattern_file(&entry) && seen.insert(entry.path().to_owned()) => {
                let way = entry.path().parent().and_then(|parent| parent.strip_prefix(folder).ok());
                let subfolder = printable(&way.unwrap_or(Path::new("")).to_string_lossy());
                listing.files.push(
                    PatternFile::new(entry.into_path(), subfolder, Description::default()).into(),
                );
            }
            Ok(_) => {}
            Err(error) => _ = listing.problem.get_or_insert(error),
        }
        report(&listing, false);
    }
    report(&listing, true);
    for index in 0..listing.files.len() {
        if cancel.is_cancelled() {
            return;
        }
        listing.files[index] = listing.files[index].skimmed().into();
        report(&listing, false);
    }
    report(&Listing { is_complete: true, ..listing }, true);
}

/// Returns everything in a folder and its subfolders, except what has a name that starts with a
/// dot.
fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_key(|entry| entry.file_name().to_ascii_lowercase());
    // The only error that is not one of I/O is a link that leads back to a folder above. No file is
    // missed because of that, so it is not reported.
    entries.into_iter().filter_entry(is_shown).filter_map(move |entry| match entry {
        Ok(entry) => Some(Ok(entry)),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            error.into_io_error().map(|error| Err(Error::from(error).in_file(path)))
        }
    })
}

fn is_a_pattern_file(entry: &DirEntry) -> bool {
    /// The extensions of the formats that can be read but not written.
    const OTHER_EXTENSIONS: [&str; 4] = ["mcl", "pbm", "zip", format::puzzle::EXTENSION];
    let extension = file::extension(entry.path());
    entry.file_type().is_file()
        && (Format::from_extension(&extension).is_some() || OTHER_EXTENSIONS.contains(&&*extension))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn listings(folders: &[PathBuf]) -> Vec<Listing> {
        let mut listings = Vec::new();
        list(folders, &Cancel::new(), &mut |listing| listings.push(listing));
        listings
    }

    #[test]
    fn files_are_listed_by_name_first_and_then_with_their_comments() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir_all(path("Ships/.git")).unwrap();
        fs::write(path("b.cells"), "!Name: Bee\r\n!It \x1b[2Jhums.\r\nOO\r\n").unwrap();
        fs::write(path("C.LIF"), "#Life 1.05\n#D Old.\n#N\n#P 0 0\n***").unwrap();
        ["README.md", "Ships/.git/x.rle"]
            .iter()
            .for_each(|name| fs::write(path(name), "o!").unwrap());
        let packed: Pattern = "#N Packed\n#C Small.\n3o!".parse().unwrap();
        packed.save(path("Ships/a.rle.gz")).unwrap();

        let listings = listings(&[path(""), path("Ships"), path("nowhere")]);
        let last = listings.last().unwrap();
        let line = |file: &Arc<PatternFile>| {
            let comments: Vec<&str> = file.description.comments().collect();
            format!(
                "{}|{}|{}|{}",
                file.subfolder,
                file.file_name,
                file.description.name().unwrap_or(""),
                comments.concat()
            )
        };
        assert_eq!(
            Vec::from_iter(last.files.iter().map(line)),
            ["|b.cells|Bee|It \u{fffd}[2Jhums.", "|C.LIF||Old.", "Ships|a.rle.gz|Packed|Small."]
        );
        assert!(
            last.is_complete && last.problem.as_ref().unwrap().to_string().contains("nowhere: ")
        );
        assert!(
            listings
                .iter()
                .any(|it| it.files.len() == 3 && it.files[0].description.name().is_none())
        );
    }

    #[test]
    fn a_small_file_that_unpacks_to_a_huge_one_is_not_previewed() {
        let folder = tempfile::tempdir().unwrap();
        let rows = "o$".repeat(MOST_PREVIEWED_BYTES as usize);
        file::write_atomically(&folder.path().join("huge.rle.gz"), |sink| {
            Ok(sink.write_all(rows.as_bytes())?)
        })
        .unwrap();
        let error = listings(&[folder.path().into()])[0].files[0]
            .load_if_small(&ReadOptions::default())
            .unwrap_err();
        assert!(error.to_string().contains("too large for a preview"));
    }
}
