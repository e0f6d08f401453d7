//! Decides which format a text is in.
//!
//! A text that shows its format, as an RLE does by its header, goes to the reader of that format.
//! Any other goes to every reader in `FOR_BARE_TEXTS`. A reader has to explain each line and each
//! character as cells, as a heading that agrees with the cells, or as a comment. It adds a warning
//! for whatever it can't explain, so the warnings show how badly a reading fits. Then:
//!
//! - Readings with no cells are dropped, unless no reading has any.
//! - The reading with the fewest warnings is taken, and among equals the likeliest.
//! - If a reading of another kind has as few warnings and gives another shape, a warning names the
//!   value of `--read-as` that asks for it.
//! - If there is no reading, the error is that of a reader that met a limit, or else of the reader
//!   that got furthest into the text.

use std::cmp::Reverse;

use super::comments::is_comment;
use super::options::{Meaning, ReadAs, ReadingChoice};
use super::reading::Reading;
use super::source::Source;
use super::{apgcode, filled_lines, life, lists, macrocell, mcell, pbm, picture, rle};
use crate::life::text::{quoted, strip_keyword};
use crate::life::{Cells, Error, ErrorKind, Pattern, Result};

/// A reader returns an entry for each way in which it can read the text. It returns none for a text
/// that is not of its kind at all, and an error for one that is of its kind but broken.
type FormatReader = fn(Source) -> Vec<Result<Reading>>;

/// The readers for a text that does not name its format. Among readings that are alike in all else,
/// the earliest here is taken.
const FOR_BARE_TEXTS: &[FormatReader] =
    &[rle::read, life::read, lists::read_lines, lists::read_array, picture::read];

/// Returns the best reading of the text. A blank text gives a pattern with no cells.
pub fn read(source: Source) -> Result<Reading> {
    let Some(first) = filled_lines(source.text).next() else {
        return Ok(Reading::new("(x,y) pairs", None, Pattern::default()));
    };
    let tags = ["<!doctype", "<html", "<?xml", "<head", "<body"];
    if tags.iter().any(|tag| strip_keyword(first, tag).is_some()) {
        let advice = "this is a web page, not a pattern: save the raw file, or paste just its text";
        return Err(source.fault(first, advice));
    }
    let readers: &[FormatReader] = match source.options.choice.read_as {
        None => readers_for(source),
        Some(ReadAs::Rle) => &[rle::read],
        Some(ReadAs::Picture) => &[lists::read_array, picture::read],
        Some(ReadAs::Coords) => &[lists::read_lines, lists::read_array],
        Some(ReadAs::Image) => &[pbm::read],
    };
    let is_asked_for = |reading: &Reading| {
        source.options.choice.read_as.is_none_or(|it| reading.read_as == Some(it))
    };
    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for outcome in readers.iter().flat_map(|read| source.allowance().on_trial(|| read(source))) {
        match outcome {
            Ok(reading) if is_asked_for(&reading) => readings.push(reading),
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => errors.push(error),
        }
    }
    // Any error but `Invalid` means that the text may be sound, and is only too large or uses
    // something unsupported. Such an error wins over other errors, and over a reading with
    // warnings, since its reader might otherwise have given the better reading.
    let is_limit = |error: &Error| error.kind() != ErrorKind::Invalid;
    let error = errors.into_iter().min_by_key(|error| Reverse((is_limit(error), error.position())));
    match (best_of(readings, source), error) {
        (Some(best), Some(error)) if is_limit(&error) && !best.pattern.warnings.is_empty() => {
            Err(error)
        }
        (Some(best), _) => Ok(best),
        (None, error) => Err(error.unwrap_or_else(|| no_pattern(source, first))),
    }
}

/// Returns the readers to try, going by the headers in the text.
fn readers_for(source: Source) -> &'static [FormatReader] {
    if pbm::has_header(source.text.as_bytes()) {
        return &[pbm::read];
    }
    let mut has_a_life_header = false;
    for line in filled_lines(source.text) {
        // An RLE header outranks `#Life`, because many files that are marked so hold RLE.
        if rle::starts_with_header(source.from(line)) {
            return &[rle_or_picture];
        } else if strip_keyword(line, macrocell::HEADER).is_some() {
            return &[macrocell::read];
        } else if strip_keyword(line, mcell::HEADER).is_some() {
            return &[mcell::read];
        }
        has_a_life_header |= strip_keyword(line, life::HEADER).is_some();
    }
    match (has_a_life_header, apgcode::code_in(source.text)) {
        (true, _) => &[life::read, rle::read],
        (false, Some(_)) => &[apgcode::read],
        (false, None) => FOR_BARE_TEXTS,
    }
}

/// Reads a text that has the header of an RLE. People put that header above a picture too, so if
/// the text is not valid RLE, a picture that reads without warnings is accepted.
fn rle_or_picture(source: Source) -> Vec<Result<Reading>> {
    let mut outcomes = rle::read(source);
    if matches!(&outcomes[..], [Err(error)] if error.kind() == ErrorKind::Invalid) {
        let is_clean =
            |it: &Result<Reading>| it.as_ref().is_ok_and(|it| it.pattern.warnings.is_empty());
        outcomes.extend(picture::read(source).into_iter().filter(is_clean));
    }
    outcomes
}

/// Picks the best reading, as the top of this file describes. Its rivals, which are the readings
/// that fit as well but give another shape, are named in a warning and in its `meanings`.
fn best_of(mut readings: Vec<Reading>, source: Source) -> Option<Reading> {
    if readings.iter().any(|reading| !reading.pattern.cells.is_empty()) {
        readings.retain(|reading| !reading.pattern.cells.is_empty());
    }
    readings.sort_by_key(|reading| (reading.pattern.warnings.len(), Reverse(reading.likelihood)));
    let mut readings = readings.into_iter();
    let mut best = readings.next()?;
    let warnings = best.pattern.warnings.len();
    let mut rivals: Vec<ReadAs> = readings
        .filter(|other| other.pattern.warnings.len() == warnings)
        .filter(|other| !have_one_shape(&other.pattern.cells, &best.pattern.cells))
        .filter_map(|other| other.read_as.filter(|&flag| Some(flag) != best.read_as))
        .collect();
    rivals.dedup();
    if rivals.is_empty() {
        return Some(best);
    }

    let taken = best.pattern.format_name.clone().unwrap_or_default();
    let advice: Vec<String> =
        rivals.iter().map(|flag| format!("{} (--read-as {flag})", flag.description())).collect();
    let warning = format!("it was read as {taken}, but could also be {}", advice.join(" or "));
    best.pattern.warnings.insert(0, warning);
    let meaning = |label: String, read_as: Option<ReadAs>| Meaning {
        label,
        choice: ReadingChoice { read_as, ..source.options.choice.clone() },
        is_taken: read_as.is_none(),
    };
    let others = rivals.into_iter().map(|flag| meaning(flag.description().into(), Some(flag)));
    best.meanings = [meaning(taken, None)].into_iter().chain(others).collect();
    Some(best)
}

/// Returns whether the two are the same apart from their position.
fn have_one_shape(one: &Cells, other: &Cells) -> bool {
    one.population() == other.population() && one.centred() == other.centred()
}

/// Returns the error for a text that no reader has recognised.
fn no_pattern(source: Source, first_line: &str) -> Error {
    const READABLE: &str =
        "RLE, a picture, Life 1.05 or 1.06, macrocell, an apgcode or (x,y)|(x,y)";
    let line = filled_lines(source.text).find(|line| !is_comment(line)).unwrap_or(first_line);
    let cause = match source.options.choice.read_as {
        Some(asked) => format!("{} is not the start of {}", quoted(line), asked.description()),
        None => format!("{} is not a pattern: expected {READABLE}", quoted(line)),
    };
    source.fault(line, cause)
}
