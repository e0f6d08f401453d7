//! Turns what the user typed into a pattern, and puts that into a universe.
//!
//! A *seed* is whatever the user gives to say which cells to start with. It may be the name of a
//! built-in pattern, a soup (random cells), a path or the text of a pattern. `Seed::read` tells
//! those apart, and `Placement::place` then chooses the universe and the rule.

pub mod complete;
mod lively;
mod place;
mod words;

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
pub use place::{AskedSpace, Placement, SOUP_NUMBERS, SeedKind, Start, space_filling};
pub use words::is_words;

use crate::catalogue;
use crate::format::{self, Answer, ReadAs, ReadOptions, Reading};
use crate::life::text::{quoted, strip_keyword};
use crate::life::{Error, ErrorKind, Pattern, Puzzle, Result, Size};
use crate::play::BuiltInPuzzle;
use crate::search::{SoupSymmetry, checked_id};

/// A seed that has been read but not yet put into a universe.
#[derive(Debug, Clone)]
pub enum Seed {
    /// Random cells. The [`Placement`] supplies whichever of the two fields is missing.
    Soup {
        /// The seed of the random number generator.
        number: Option<u64>,
        /// Without one, the soup fills the middle third of the board in the dashboard, and at most
        /// 16×16 in a headless command.
        size: Option<Size>,
    },
    /// A built-in pattern.
    BuiltIn {
        /// Its entry in the catalogue.
        entry: &'static catalogue::BuiltInPattern,
        /// Its name as it was typed.
        source: String,
    },
    /// A puzzle. The dashboard plays it, and a command takes the cells that it starts with.
    Puzzle {
        /// What its file says.
        puzzle: Box<Puzzle>,
        /// What to type to get it again, if that is short.
        source: Option<String>,
    },
    /// A pattern that has been read.
    Pattern {
        /// The cells, with what their text says about them.
        pattern: Box<Pattern>,
        /// What to type to get it again, if that is short.
        source: Option<String>,
        /// What else can be had from its text, as in [`Reading`].
        alternatives: Vec<Answer>,
        /// Whether the cells were in the text itself, and not in a file that it names.
        is_spelt_out: bool,
        /// Whether that text gave the x and y of each cell.
        is_a_list: bool,
    },
}

/// Where the text comes from, which decides the files that it may name.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The text is an argument, so `-` is standard input and a path may be a pipe.
    CommandLine,
    /// The text is a line of a list of seeds, so only ordinary files are opened.
    List,
    /// The text was typed into the dashboard, so `~` is the home folder. Only ordinary files are
    /// opened, since they can't block.
    Dashboard,
}

/// The longest text, in bytes, that is kept as the `source` of a seed.
const LONGEST_SOURCE: usize = 400;

impl From<Pattern> for Seed {
    fn from(pattern: Pattern) -> Self {
        Self::of_pattern(pattern, None)
    }
}

impl Seed {
    /// Makes a soup that gets its number when it is placed.
    pub fn random_soup(size: Option<Size>) -> Self {
        Self::Soup { number: None, size }
    }

    /// Makes a seed of a pattern that was not typed. `source` is what to type to get it again.
    pub fn of_pattern(pattern: Pattern, source: Option<String>) -> Self {
        Self::Pattern {
            pattern: Box::new(pattern),
            source,
            alternatives: Vec::new(),
            is_spelt_out: false,
            is_a_list: false,
        }
    }

    fn of_text(reading: Reading, source: Option<String>) -> Self {
        if let Some(puzzle) = reading.puzzle {
            return Self::Puzzle { puzzle, source };
        }
        Self::Pattern {
            pattern: Box::new(reading.pattern),
            source,
            alternatives: reading.alternatives,
            is_spelt_out: true,
            is_a_list: reading.read_as == Some(ReadAs::Coords),
        }
    }

    /// Works out what `text` is, and reads it. The first of these that fits is taken:
    ///
    /// - `text:WORDS`, unless a file has that name;
    /// - the text of a pattern, if it has several lines or is very long;
    /// - `-` for standard input, on the command line;
    /// - a soup, as in `soup:42` or `apg:ID`;
    /// - the path of a file;
    /// - the name of a built-in pattern;
    /// - a built-in puzzle, as in `puzzle:3`;
    /// - the word `random`;
    /// - the text of a pattern on one line.
    pub fn read(text: &str, origin: Origin, options: &ReadOptions) -> Result<Self> {
        let line = text.trim();
        let is_short_line = line.len() <= 4096 && !line.contains(['\n', '\r']);
        let source = (is_short_line && line.len() <= LONGEST_SOURCE).then(|| line.to_owned());
        // A file whose name starts with `text:` is opened, and its name is not spelt out in cells.
        if let Some(pattern) = words::read(text).filter(|_| !Path::new(line).is_file()) {
            let pattern = Box::new(pattern?);
            let alternatives = Vec::new();
            return Ok(Self::Pattern {
                pattern,
                source,
                alternatives,
                is_spelt_out: true,
                is_a_list: false,
            });
        }
        if !is_short_line {
            return Ok(Self::of_text(format::read_text(text, options)?, source));
        }
        if line == "-" && origin == Origin::CommandLine {
            let reading = format::read_file(std::io::stdin().lock(), options);
            return Ok(Self::of_text(reading.map_err(|it| it.in_file("standard input"))?, None));
        }
        if let Some(soup) = read_soup(text, line) {
            return soup;
        }
        if let Some(pattern) = read_apg_soup(text, line) {
            return Ok(Self::of_pattern(pattern?, source));
        }
        let path = path_of(text, origin);
        let is_a_file =
            path.is_file() || (origin == Origin::CommandLine && path.exists() && !path.is_dir());
        if is_a_file {
            return Self::load(&path, options);
        } else if let Some(entry) = catalogue::find(line) {
            return Ok(Self::BuiltIn { entry, source: line.to_owned() });
        } else if let Some(name) = strip_keyword(line, "puzzle:") {
            let built_in = BuiltInPuzzle::find(name).map_err(|error| error.at_part(text, name))?;
            return Ok(Self::Puzzle { puzzle: built_in.puzzle.clone().into(), source });
        } else if line.eq_ignore_ascii_case("random") {
            return Ok(Self::random_soup(None));
        }
        if is_web_address(line) {
            return Err(Error::invalid(
                "lifeboard fetches nothing from the web: open that address, and paste the \
                 pattern's text",
            ));
        }
        // If the user has said how to read the text and it does not look like a file's name, it was
        // meant as a pattern, so the reader's own error is the right one.
        match format::read_text(text, options) {
            Ok(reading) => Ok(Self::of_text(reading, source)),
            Err(error)
                if (options.choice.read_as.is_some() || options.choice.pattern.is_some())
                    && !path.exists()
                    && path.extension().is_none() =>
            {
                Err(error)
            }
            Err(error) => Err(explain(line, &path, error)),
        }
    }

    /// Reads a pattern file. A pattern that has no name is named after the file.
    pub fn load(path: &Path, options: &ReadOptions) -> Result<Self> {
        let mut reading = format::load(path, options)?;
        let source = path.to_str().map(str::to_owned);
        if let Some(mut puzzle) = reading.puzzle {
            puzzle.place_of_the_answer = puzzle.place_of_the_answer.map(|it| it.in_file(path));
            return Ok(Self::Puzzle { puzzle, source });
        }
        if reading.pattern.name().is_none() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            reading.pattern.description.set_name(&name);
        }
        Ok(Self::Pattern {
            pattern: Box::new(reading.pattern),
            source,
            alternatives: reading.alternatives,
            // What has come through a pipe can't be read again, and so counts as pasted.
            is_spelt_out: !path.is_file(),
            is_a_list: false,
        })
    }
}

/// Something that can be typed into the dashboard in place of a seed, and that it opens as a list
/// to choose from.
#[derive(Debug, Clone, PartialEq)]
pub enum Browsable {
    /// A folder, with the pattern files in it.
    Folder(PathBuf),
    /// A JSON file with the results of a search of soups, which the dashboard calls a hunt.
    Hunt(PathBuf),
}

impl Browsable {
    /// Returns the folder or the saved hunt that `text` names. A folder does not count if the text
    /// is also a seed with live cells, and `-` never counts.
    pub fn named(text: &str, origin: Origin) -> Option<Self> {
        let has_cells = || match Seed::read(text, Origin::Dashboard, &ReadOptions::default()) {
            Ok(Seed::Pattern { pattern, .. }) => pattern.population() > 0,
            seed => seed.is_ok(),
        };
        Self::at(path_of(text, origin))
            .filter(|it| text != "-" && (matches!(it, Self::Hunt(_)) || !has_cells()))
    }

    /// Returns what is at `path`, if it can be browsed. A hunt is known by the keys at the start of
    /// its file.
    pub fn at(path: PathBuf) -> Option<Self> {
        let starts_like_a_search = |start: Vec<u8>| {
            let start = String::from_utf8_lossy(&start);
            ["{", "\"symmetry\"", "\"soups\""].iter().all(|key| start.contains(key))
        };
        if path.is_file() && format::decode::read_start(&path, 1024).is_ok_and(starts_like_a_search)
        {
            return Some(Self::Hunt(path));
        }
        path.is_dir().then_some(Self::Folder(path))
    }
}

/// Returns the path that `text` would name. An argument that names something as it stands is left
/// alone, since the shell has unquoted it already.
fn path_of(text: &str, origin: Origin) -> PathBuf {
    let is_as_the_shell_gave_it = origin != Origin::Dashboard && Path::new(text).exists();
    if is_as_the_shell_gave_it { text.into() } else { expand_path(text.trim()) }
}

/// Returns the path that was typed or dropped into a box. It may be quoted or escaped as for a
/// shell, be a `file://` address, or start with `~`.
pub fn expand_path(text: &str) -> PathBuf {
    let is_for_a_shell = text.starts_with(['\'', '"']) || text.contains('\\');
    let unquoted = match shlex::split(text).as_deref() {
        _ if !is_for_a_shell || Path::new(text).exists() => text.to_owned(),
        // On Windows a backslash is a separator, and a dropped path only gets quotation marks.
        _ if cfg!(windows) => text.trim_matches(['\'', '"']).to_owned(),
        Some([word]) => word.clone(),
        _ => text.trim_matches(['\'', '"']).to_owned(),
    };
    let decoded = unquoted.strip_prefix("file://").map(|address| {
        // The host comes before the first slash, and on Windows the drive after it.
        let path = &address[address.find('/').map_or(0, |at| at + usize::from(cfg!(windows)))..];
        percent_decode_str(path).decode_utf8_lossy().into_owned()
    });
    let path = Path::new(decoded.as_ref().unwrap_or(&unquoted));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Reads a seed such as `soup:7:32x32`. Returns `None` if `line`, a slice of `text`, is not meant
/// as a soup.
fn read_soup(text: &str, line: &str) -> Option<Result<Seed>> {
    let mut parts = line.splitn(3, ':').map(str::trim);
    parts.next().filter(|word| word.eq_ignore_ascii_case("soup"))?;
    let size = |part: &str| part.parse().map_err(|error: Error| error.at_part(text, part));
    let Some(number) = parts.next() else { return Some(Ok(Seed::random_soup(None))) };
    Some(match (number.parse(), parts.next()) {
        (Ok(number), area) => {
            area.map(size).transpose().map(|size| Seed::Soup { number: Some(number), size })
        }
        (Err(_), None) if number.contains(['x', 'X']) => {
            size(number).map(|size| Seed::random_soup(Some(size)))
        }
        (Err(_), _) => {
            Err(Error::invalid("expected the soup's number, as in soup:42 or soup:42:16x16")
                .at_part(text, number))
        }
    })
}

/// Reads `apg:ID` or `apg:ID:SYMMETRY`, which names a soup of apgsearch, the search program behind
/// Catagolue. Returns `None` if `line`, a slice of `text`, is not meant as one.
fn read_apg_soup(text: &str, line: &str) -> Option<Result<Pattern>> {
    let mut parts = line.splitn(3, ':').map(str::trim);
    parts.next().filter(|word| word.eq_ignore_ascii_case("apg"))?;
    let id = parts.next()?;
    let symmetry = parts.next();
    let symmetry = symmetry.map_or(Ok(SoupSymmetry::default()), |name| {
        name.parse().map_err(|error: Error| error.at_part(text, name))
    });
    let id = checked_id(id).map_err(|error| error.at_part(text, id));
    Some(id.and_then(|id| Ok(symmetry?.pattern(id))))
}

fn is_web_address(line: &str) -> bool {
    let start = line.trim_start_matches(['<', '"', '\'']).to_ascii_lowercase();
    let host = start.split_once('/').map_or("", |(host, _)| host);
    ["http://", "https://", "ftp://", "www."].iter().any(|scheme| start.starts_with(scheme))
        || ([".com", ".org", ".net", ".io"].iter().any(|domain| host.ends_with(domain))
            && !Path::new(host).exists())
}

/// Returns the most helpful error for text that is not a pattern, since it may have been meant as a
/// file or as a name. `path` is the text taken as a path, and `as_pattern` is the error from
/// reading it as a pattern.
fn explain(line: &str, path: &Path, as_pattern: Error) -> Error {
    // These are the signs of RLE, a list or an array, of bare coordinates, and of an apgcode.
    let is_cells = line.contains(['$', '!', '(', '[', '{', '='])
        || line.contains(',') && !line.contains(char::is_alphabetic)
        || line.starts_with('x') && line.contains('_') && !line.contains('.');
    let has_extension = path.extension().is_some_and(|extension| {
        extension.len() > 1 && extension.to_string_lossy().contains(char::is_lowercase)
    });
    if path.is_dir() {
        Error::invalid("this is a folder, not a pattern file").in_file(path)
    } else if path.exists() {
        Error::invalid("this is not an ordinary file").in_file(path)
    } else if is_cells || as_pattern.kind() == ErrorKind::Ambiguous {
        as_pattern
    } else if line.contains(std::path::is_separator) || has_extension {
        path.metadata().map_or_else(Error::from, |_| as_pattern).in_file(path)
    } else {
        let as_words = format!("{} writes it in cells", quoted(&format!("text:{line}")));
        Error::invalid(match catalogue::nearest(line, &["soup"]) {
            Some(name) => format!("{} {as_words}", catalogue::unknown_name(line, Some(name))),
            None => format!(
                "{} is no pattern or file: try (0,1)|(1,1)|(2,1) or glider. {as_words}",
                quoted(line)
            ),
        })
    }
}

#[cfg(test)]
mod tests;
