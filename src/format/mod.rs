//! Turns bytes into patterns and back, with one module for each format. An error in a text carries
//! its line and column.
//!
//! `read_file` reads bytes, and `read_text` reads what was typed or pasted. A zip is opened by
//! `archive`, a binary image goes straight to its reader, and `decode` turns anything else into
//! plain text. `judge` then decides which format the text is in.
//!
//! These words are used throughout:
//!
//! - A *reader* is the function that reads one format.
//! - A *reading* is one way to understand a text, with the pattern that results. A text can have
//!   several: two lines of `0 1` could be a picture or a list of cells.
//! - A reader *accounts for* a line by using it as cells, a size, a rule or a comment. If it would
//!   have to leave out a line that might be cells, or to assume anything, it fails.
//! - A *question* is the error for a text that has more than one reading. See `question`.
//! - The *allowance* is the memory that the work may take. Spending from it fails if the memory has
//!   run out or the work has been cancelled.

pub(crate) mod apgcode;
mod archive;
mod background;
mod column_names;
pub mod comments;
pub mod coords;
pub mod decode;
pub mod file;
mod frames;
mod glyphs;
pub mod grid;
mod heading;
pub mod image;
mod judge;
mod lettered;
mod life;
pub(crate) mod limits;
mod lists;
mod looks;
mod macrocell;
pub mod marks;
mod mcell;
mod options;
mod pen;
mod picture;
pub mod plaintext;
pub mod puzzle;
mod question;
mod reading;
mod rle;
pub mod rule_files;
mod several;
mod source;
mod stated_rule;
mod template;
mod values;
mod wires;

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::str::FromStr;

use archive::Archive;
use background::Holding;
pub use options::{ReadAs, ReadOptions, ReadingChoice};
pub use question::{Answer, Flag, Question};
pub use reading::Reading;
use source::Source;

use crate::life::text::quoted;
use crate::life::{Allowance, Cells, Error, Pattern, Result, Space};

/// A format that patterns can be written in. Each keeps the name, the comments and all that
/// decides the future of the cells, or else refuses the pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Extended RLE, `.rle`. Keeps position, generation, states, rule and universe.
    Rle,
    /// Rows of `.` and `O`, `.cells`. Keeps rule and universe, and the position on a board.
    Plaintext,
    /// One `x y` a line, `.lif`. Keeps position, rule and universe.
    Life106,
    /// Golly's quadtree format, `.mc`. Keeps what RLE keeps, and suits huge regular patterns.
    Macrocell,
}

impl Format {
    /// Returns the format for an extension, which must be in lower case and have no dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    /// Reads coordinates, an apgcode, a picture, or the text of a pattern file. Blank text has no
    /// cells.
    fn from_str(text: &str) -> Result<Self> {
        Ok(read_text(text, &ReadOptions::default())?.pattern)
    }
}

/// Writes RLE, which parses back to an equal pattern. One that is too large for RLE is written as
/// a macrocell, and if that fails too, a comment says why.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written_as = |format: Format| {
            let mut text = Vec::new();
            self.write(format, &mut text).map(|()| text)
        };
        match written_as(Format::Rle).or_else(|_| written_as(Format::Macrocell)) {
            Ok(text) => f.write_str(String::from_utf8_lossy(&text).trim_end()),
            Err(error) => write!(f, "#C {error}"),
        }
    }
}

impl Pattern {
    /// Reads a pattern file's bytes: any supported format, known by its content. They may be
    /// gzipped, or a zip of one pattern and its rule files.
    ///
    /// # Errors
    ///
    /// If the bytes are no pattern, are broken, need an unsupported rule, or pass a limit. If they
    /// could be read in several ways, the kind is [`Ambiguous`](crate::ErrorKind::Ambiguous), and
    /// [`Pattern::from_bytes_as`] takes the answer.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_as(bytes, ReadingChoice::default())
    }

    /// Reads a pattern file's bytes in the way that `choice` says.
    ///
    /// ```
    /// use lifeboard::{ErrorKind, Pattern, ReadAs, ReadingChoice};
    ///
    /// let text = b"0 1\n1 1\n1 0";
    /// assert_eq!(Pattern::from_bytes(text).unwrap_err().kind(), ErrorKind::Ambiguous);
    /// let mut choice = ReadingChoice::default();
    /// choice.read_as = Some(ReadAs::Picture);
    /// assert_eq!(Pattern::from_bytes_as(text, choice)?.population(), 4);
    /// # Ok::<(), lifeboard::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Pattern::from_bytes`], or if the bytes can't be read in that way.
    pub fn from_bytes_as(bytes: &[u8], choice: ReadingChoice) -> Result<Self> {
        let rule = choice.rule.clone();
        let mut pattern =
            read_file(bytes, &ReadOptions { choice, ..ReadOptions::default() })?.pattern;
        if let Some(rule) = rule {
            pattern.set_rule(rule);
        }
        Ok(pattern)
    }

    /// Reads a pattern file, as [`Pattern::from_bytes`] does. A rule that it names is also looked
    /// for as `NAME.rule` beside it, before an installed Golly's.
    ///
    /// # Errors
    ///
    /// As [`Pattern::from_bytes`], or if the file can't be read. The message names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(load(path.as_ref(), &ReadOptions::default())?.pattern)
    }

    /// Writes the pattern in `format`. Wrap a file or a socket in a `BufWriter`.
    ///
    /// # Errors
    ///
    /// If writing fails, the pattern is too large for the format, or it has states or a rule file
    /// that the format can't hold.
    pub fn write(&self, format: Format, writer: impl Write) -> Result<()> {
        self.write_within(format, writer, &Allowance::default())
    }

    /// Writes the pattern as `write` does. Only the macrocell writer spends from `allowance`.
    pub fn write_within(
        &self,
        format: Format,
        mut writer: impl Write,
        allowance: &Allowance,
    ) -> Result<()> {
        if matches!(format, Format::Plaintext | Format::Life106) {
            check_is_flat(&self.cells)?;
        }
        self.write_holding(Holding::Differences, format, &mut writer, allowance)
    }

    /// Writes the pattern for lifeboard alone, with the true cells even under B0.
    pub fn write_true_cells(&self, format: Format, mut writer: impl Write) -> Result<()> {
        self.write_holding(Holding::TrueCells, format, &mut writer, &Allowance::default())
    }

    fn write_holding(
        &self,
        holding: Holding,
        format: Format,
        writer: &mut impl Write,
        allowance: &Allowance,
    ) -> Result<()> {
        // The two older formats have no generation, and get one only where the future needs it.
        let with_the_parity = || Self { generation: self.least_generation(), ..self.clone() };
        match format {
            Format::Rle => rle::write(&holding.of(self), writer),
            Format::Macrocell => macrocell::write(&holding.of(self), writer, allowance),
            Format::Life106 => life::write_106(&holding.of(&with_the_parity()), writer),
            // Golly reads no rule from this format, so it always has the true cells.
            Format::Plaintext => plaintext::write(&with_the_parity(), writer),
        }
    }

    /// Writes RLE as it is posted in a forum, with a position and a generation only where the
    /// future depends on them. The caller keeps the pattern small.
    pub fn write_for_a_post(&self, mut writer: impl Write) -> Result<()> {
        let generation = self.least_generation();
        let posted = Holding::Differences.of(&Self { generation, ..self.clone() });
        if generation > 0 || self.rule_spec().space.has_a_rim() {
            rle::write(&posted, &mut writer)
        } else {
            rle::write_plain(&posted, &mut writer)
        }
    }

    /// Saves the pattern in the format that the extension names: `.rle`, `.cells`, `.lif` or
    /// `.mc`, each with or without `.gz`. If saving fails, a file that was there stays whole.
    ///
    /// # Errors
    ///
    /// As [`Pattern::write`], or if the extension is none of these.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = Format::from_extension(&file::extension(path)).ok_or_else(|| {
            Error::invalid("the name should end in .rle, .cells, .lif or .mc").in_file(path)
        })?;
        file::write_atomically(path, |writer| self.write(format, writer))
    }
}

/// Refuses cells with higher states, for the formats that only say which cells are alive.
fn check_is_flat(cells: &Cells) -> Result<()> {
    match cells.state_bits() {
        [] => Ok(()),
        _ => Err(Error::invalid("this format can't hold the states of the cells: use rle or mc")),
    }
}

/// Reads the file at `path`, and looks for any rule file in the same folder. An error names the
/// file.
pub fn load(path: &Path, options: &ReadOptions) -> Result<Reading> {
    let folder = path.parent().map(|it| if it == "" { Path::new(".") } else { it });
    let file = std::fs::File::open(path).map_err(Error::from);
    let options = &ReadOptions { folder, ..options.clone() };
    let reading = file.and_then(|opened| match file::extension(path).as_str() {
        puzzle::EXTENSION => puzzle::read_file(opened, options),
        _ => read_file(opened, options),
    });
    reading.map_err(|error| error.in_file(path))
}

/// Reads the bytes of a file, which may be gzipped or a zip. The pattern is on the plane unless the
/// file names a board.
pub fn read_file(reader: impl Read, options: &ReadOptions) -> Result<Reading> {
    let bytes = decode::read_bytes(reader, &options.allowance)?;
    let Some(archive) = Archive::open(&bytes, &options.allowance)? else {
        return read_unpacked(bytes, options, None);
    };
    let paths = archive.patterns()?;
    let names: Vec<String> = paths.iter().map(|&path| path.into()).collect();
    // With a single file, `--pattern` is for something within that, unless it names the file.
    let picked = several::pick(&names, &options.choice, None);
    let (path, inside) = match picked {
        Err(_) if paths.len() == 1 => (paths[0], options.clone()),
        picked => (paths[picked?], options.within_the_chosen_pattern()),
    };
    let bytes = archive.read(path, &inside.allowance);
    let reading = bytes.and_then(|bytes| read_unpacked(bytes, &inside, Some(&archive)));
    reading.map_err(|error| error.in_file(path).prefixed("in the zip"))
}

/// Reads one file, which may be an image or a text. `archive` is the zip that it came out of.
fn read_unpacked(
    bytes: Vec<u8>,
    options: &ReadOptions,
    archive: Option<&Archive>,
) -> Result<Reading> {
    let mut reading = if bytes.is_empty() {
        return Err(Error::invalid("there is nothing in it").at("", 0));
    } else if image::is_binary(&bytes) {
        image::read(&bytes, options)?
    } else {
        let length = bytes.len();
        let text = decode::text_of(bytes)?;
        // `read_bytes` charged for both the bytes and the text, and the bytes have been freed.
        options.allowance.refund(length);
        let mut reading = read_plain_text(Source { text: &text, options, archive })?;
        reading.pattern.is_blank |= text.trim().is_empty();
        reading
    };
    reading.pattern.space.get_or_insert(Space::Plane);
    Ok(reading)
}

/// Reads what someone has typed or pasted.
pub fn read_text(text: &str, options: &ReadOptions) -> Result<Reading> {
    options.allowance.spend(text.len())?;
    read_plain_text(Source { text: &decode::normalise(text.to_owned())?, options, archive: None })
}

/// Reads a text that has been through `decode::normalise`.
fn read_plain_text(source: Source) -> Result<Reading> {
    let unquoted = decode::unquote(source.text);
    let source = Source { text: unquoted.as_deref().unwrap_or(source.text), ..source };
    if puzzle::is_meant(source.text) {
        return puzzle::read(source);
    }
    if let Some(text) = &frames::chosen(source)? {
        let options = &source.options.within_the_chosen_pattern();
        return read_plain_text(Source { text, options, ..source });
    }
    let mut reading = judge::read(source)?;
    reading.pattern.description.check_is_whole()?;
    // Cells with states make sense only under the rule that they were read by.
    if reading.pattern.rule.is_none() && !reading.pattern.cells.state_bits().is_empty() {
        reading.pattern.rule = source.rule_to_run_under(None).cloned();
    }
    if !reading.has_heeded_the_choice {
        // The text has only one pattern. This call is made for its error, in case the user has
        // asked for another.
        let name = reading.pattern.name().unwrap_or_default().to_owned();
        several::pick(&[name], &source.options.choice, None)?;
    }
    Ok(reading)
}

/// Returns the lines that hold anything, without their outer blanks.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Reads a whole number from `word`, which is a slice of `text`. The number may be at most 2^62
/// either side of zero. `what` describes it in an error, as in "a coordinate".
fn integer(text: &str, word: &str, what: &str) -> Result<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let error = match word.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= 1 << 62 => return Ok(number),
        Err(_) if word.is_empty() => Error::invalid(format!("expected {what}")),
        Err(error) if !matches!(error.kind(), PosOverflow | NegOverflow) => {
            Error::invalid(format!("expected {what}, not {}", quoted(word)))
        }
        _ => Error::limit(format!("{} is past the limit for {what}", quoted(word))),
    };
    Err(error.at_part(text, word))
}

/// Reads a coordinate from `word`, which is a slice of `text`. It may be written as `2.0`.
fn coordinate(text: &str, word: &str) -> Result<i64> {
    // A number such as `2.0` is parsed as an `f64`, which is exact only up to 2^53. Beyond that,
    // only a plain integer is accepted.
    let number = values::whole_number(word).filter(|number| number.unsigned_abs() <= 1 << 53);
    number.map_or_else(|| integer(text, word, "a coordinate"), Ok)
}

fn generation(text: &str, word: &str) -> Result<u64> {
    let generation = integer(text, word, "a generation")?;
    u64::try_from(generation)
        .map_err(|_| Error::invalid("a generation can't be negative").at_part(text, word))
}

#[cfg(test)]
pub(crate) mod tests;
