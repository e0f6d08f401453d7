//! Bytes to patterns and back, one file a format. Errors carry a position.

pub mod apgcode;
pub mod comments;
pub mod coords;
pub mod decode;
pub mod file;
mod lettered;
mod life;
pub mod limits;
mod lists;
mod macrocell;
mod mcell;
mod pen;
mod picture;
pub mod plaintext;
mod rle;
pub mod rule_files;
mod sniff;

use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use limits::check_listable;
use rule_files::Surroundings;
use sniff::Content;

use crate::life::text::quoted;
use crate::life::{Cells, Error, Extension, Marks, Pattern, Result, Rule, Space};

/// A format that patterns can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Extended RLE, `.rle`. Keeps position, generation, states, rule and universe.
    Rle,
    /// Rows of `.` and `O`, `.cells`. Keeps the shape alone.
    Plaintext,
    /// One `x y` a line, `.lif`. Keeps position, rule and universe.
    Life106,
    /// Golly's quadtree format, `.mc`. Keeps what RLE keeps, and suits huge regular patterns.
    Macrocell,
}

impl Format {
    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    /// What is wrong with a file of `pattern` in this format, though it can be written.
    pub(crate) fn warning_for(self, pattern: &Pattern) -> Option<String> {
        let spec = pattern.rule_spec();
        match self {
            Self::Rle if limits::is_too_wide_for_rle(&pattern.cells) => {
                Some("Golly misreads RLE that is more than 2^31 cells across: use .mc".into())
            }
            Self::Macrocell if spec.rule.text_to_carry().is_some() => Some(format!(
                "this format has only the name of {}: .rle holds its rule file too",
                spec.rule
            )),
            Self::Macrocell if matches!(spec.rule.extension(), Some(Extension::Range(_))) => {
                Some("Golly can't open a Larger than Life rule from this format: use .rle".into())
            }
            Self::Plaintext if spec.rule != Rule::conway() || spec.space.has_a_rim() => {
                Some(format!("this format keeps only the shape, and not the rule {spec}"))
            }
            _ => None,
        }
    }
}

impl FromStr for Pattern {
    type Err = Error;

    /// Reads coordinates, an apgcode, a picture, or the text of a pattern file. Blank text has no
    /// cells.
    fn from_str(text: &str) -> Result<Self> {
        parse(&decode::normalise(text.to_owned())?, None)
    }
}

impl Pattern {
    /// Reads a pattern file's bytes: any supported format, gzipped or not, known by its content.
    ///
    /// # Errors
    ///
    /// If the bytes are no pattern, are broken, need an unsupported rule, or pass a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_reader(bytes)
    }

    /// Reads a pattern file, as [`Pattern::from_bytes`] does. A rule that it names is also looked for
    /// as `NAME.rule` beside it, before an installed Golly's.
    ///
    /// # Errors
    ///
    /// As [`Pattern::from_bytes`], or if the file can't be read. The message names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let file = std::fs::File::open(&path).map_err(Error::from);
        let folder = path.as_ref().parent().map(|it| if it == "" { Path::new(".") } else { it });
        file.and_then(|file| Self::from_file_in(folder, file)).map_err(|error| error.in_file(&path))
    }

    pub(crate) fn from_reader(reader: impl std::io::Read) -> Result<Self> {
        Self::from_file_in(None, reader)
    }

    /// Its rule is looked for in `folder` too.
    pub(crate) fn from_file_in(folder: Option<&Path>, reader: impl std::io::Read) -> Result<Self> {
        let text = decode::read_text(reader)?;
        if text.is_empty() {
            return Err(Error::invalid("there is nothing in it").at(&text, 0));
        }
        let mut pattern = parse(&text, folder)?;
        if text.trim().is_empty() {
            pattern.warnings.push("it is blank, so there are no cells".into());
        }
        pattern.space.get_or_insert(Space::Plane);
        Ok(pattern)
    }

    /// Writes the pattern in `format`. Wrap a file or a socket in a `BufWriter`.
    ///
    /// # Errors
    ///
    /// If writing fails, the pattern is too large for the format, or it has states that the format
    /// can't hold.
    pub fn write(&self, format: Format, mut writer: impl Write) -> Result<()> {
        if matches!(format, Format::Plaintext | Format::Life106) {
            check_is_flat(&self.cells)?;
        }
        match format {
            Format::Rle => rle::write(self, &mut writer),
            Format::Plaintext => plaintext::write(self, &mut writer),
            Format::Life106 => life::write_106(self, &mut writer),
            Format::Macrocell => macrocell::write(self, &mut writer),
        }
    }

    /// As it is posted in a forum. The caller keeps it small.
    pub(crate) fn write_plain_rle(&self, mut writer: impl Write) -> Result<()> {
        rle::write_plain(self, &mut writer)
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

/// For the formats that only say which cells are alive.
fn check_is_flat(cells: &Cells) -> Result<()> {
    match cells.planes() {
        [] => Ok(()),
        _ => Err(Error::invalid("this format can't hold the states of the cells: use rle or mc")),
    }
}

/// A History file without walls opens as the plain rule, and has the marks at hand. `place` puts the
/// cells of either where they belong.
fn finish(
    mut pattern: Pattern,
    cells: Cells,
    place: impl Fn(Cells) -> Result<Cells>,
) -> Result<Pattern> {
    pattern.cells = place(cells.clone())?;
    let rule = pattern.rule.clone().unwrap_or_default();
    let Some(live) = rule.without_marks(&cells) else { return Ok(pattern) };
    let plain = rule.plain();
    let warning =
        format!("it was read as {plain}, without its marks: name the rule {rule} to keep them");
    pattern.warnings.extend((!cells.planes().is_empty()).then(|| warning.clone()));
    let marked = std::mem::replace(&mut pattern.cells, place(live)?);
    Ok(Pattern {
        rule: Some(plain),
        marks: Some(Box::new(Marks { cells: marked, rule, warning })),
        ..pattern
    })
}

fn parse(text: &str, folder: Option<&Path>) -> Result<Pattern> {
    let unquoted = decode::unquote(text);
    let with_tabs = unquoted.as_deref().unwrap_or(text);
    // Only in a picture does a tab differ from a blank. Both take one byte, so places agree.
    let without_tabs = with_tabs.contains('\t').then(|| with_tabs.replace('\t', " "));
    let text = without_tabs.as_deref().unwrap_or(with_tabs);
    let read_as =
        |reading: &str, pattern: Pattern| Pattern { reading: Some(reading.into()), ..pattern };
    let around = Surroundings { text, folder };
    let above = |rest: &str| &text[..text.len() - rest.len()];
    let (mut pattern, skipped) = match sniff::sniff(text)? {
        Content::Rle { preamble, rest } => {
            let (pattern, below) = rle::read(around, preamble, rest)?;
            (read_as("RLE", pattern), vec![preamble, below])
        }
        Content::Macrocell(rest) => {
            (read_as("macrocell", macrocell::read(around, rest)?), vec![above(rest)])
        }
        Content::MCell(rest) => (read_as("MCell", mcell::read(around, rest)?), vec![above(rest)]),
        Content::Life(rest) => (life::read(text, rest)?, vec![above(rest)]),
        Content::Picture => (picture::read(with_tabs)?, Vec::new()),
        Content::Apgcode(code) => {
            (read_as("apgcode", apgcode::read(text, code)?.into()), Vec::new())
        }
        Content::Lines => (lists::read_lines(text)?, Vec::new()),
        Content::Coordinates => match coords::read(text) {
            Ok(cells) => (read_as("(x,y) pairs", cells.into()), Vec::new()),
            // Python writes the rows of a picture in round brackets too.
            Err(error) => {
                let array =
                    lists::read_array(text).filter(|_| !text.contains('|')).and_then(Result::ok);
                let is_whole =
                    |array: &Pattern| array.warnings.is_empty() && text.matches('(').count() > 1;
                (array.filter(is_whole).ok_or(error)?, Vec::new())
            }
        },
        Content::Unknown(line) => {
            (lists::read_array(text).ok_or_else(|| sniff::no_pattern(text, line))??, Vec::new())
        }
    };
    if let Some(line) =
        skipped.into_iter().flat_map(filled_lines).find(|line| sniff::could_be_cells(line))
    {
        comments::warn_of_skipping(text, line, &mut pattern);
    }
    Ok(pattern)
}

/// `text` after `prefix`, which may be in either case.
fn strip_keyword<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where `part`, a slice of `text`, starts.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines that hold anything, without their outer blanks.
fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// A whole number that is a slice of `text`. `what` is named if it is something else.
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

fn generation(text: &str, word: &str) -> Result<u64> {
    let generation = integer(text, word, "a generation")?;
    u64::try_from(generation)
        .map_err(|_| Error::invalid("a generation can't be negative").at_part(text, word))
}

#[cfg(test)]
mod tests;
