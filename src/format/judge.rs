//! Decides which format a text is in.
//!
//! A text that shows its format, as an RLE does by its header, goes to the reader of that format.
//! Any other goes to every reader in `FOR_BARE_TEXTS`. A reader has to explain each line and each
//! character as cells, as a heading that agrees with the cells, or as a comment, or else it fails.
//! Then:
//!
//! - The likeliest reading is taken.
//! - If another is as likely and gives another shape, the user is asked.
//! - If there is no reading, the error is that of a reader that met a limit, or else the question
//!   that a reader has, or else the error of the reader that got furthest into the text.

use std::cmp::Reverse;

use super::comments::NAME_FIELD;
use super::looks::is_comment;
use super::options::TextKind;
use super::question::{Answer, Question};
use super::reading::{Likelihood, Reading};
use super::source::Source;
use super::{
    apgcode, filled_lines, grid, image, life, lists, macrocell, mcell, picture, rle, wires,
};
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
    let asked = source.options.choice.kind();
    let readers: &[FormatReader] = match asked {
        None => readers_for(source, first),
        Some(TextKind::Rle) => &[rle::read],
        Some(TextKind::Picture) if wires::is_a_circuit(source) => &[wires::read],
        Some(TextKind::Picture) => &[lists::read_array, picture::read],
        Some(TextKind::List) => &[lists::read_lines, lists::read_array],
        Some(TextKind::Image) => &[image::read_digits],
    };
    let is_asked_for =
        |reading: &Reading| asked.is_none() || reading.read_as.and_then(|it| it.kind()) == asked;
    let mut readings = Vec::new();
    let mut errors = Vec::new();
    for outcome in readers.iter().flat_map(|read| source.allowance().on_trial(|| read(source))) {
        match outcome {
            Ok(reading) if is_asked_for(&reading) => readings.push(reading),
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) => errors.push(error),
        }
    }
    let rank = |reading: &Reading| (reading.likelihood, !reading.pattern.cells.is_empty());
    let best = readings.iter().map(rank).max();
    readings.retain(|reading| Some(rank(reading)) == best);
    let is_unusual = best.is_none_or(|(likelihood, _)| likelihood == Likelihood::Unusual);
    match most_telling(errors) {
        // Any error but `Invalid` means that the text may well be of that reader's kind.
        Some(error) if best.is_none() || is_unusual && error.kind() != ErrorKind::Invalid => {
            Err(error)
        }
        _ => the_only_one(readings).unwrap_or_else(|| Err(no_pattern(source, first))),
    }
}

/// Returns the readers to try, going by the headers in the text. `first` is its first line.
fn readers_for(source: Source, first: &str) -> &'static [FormatReader] {
    if image::is_in_digits(source.text) {
        return &[image::read_digits];
    } else if grid::figures_in(first).is_some() {
        return &[grid::read];
    }
    let mut has_a_life_header = false;
    for line in filled_lines(source.text) {
        // An RLE header outranks `#Life`, because many files that say so hold RLE.
        if rle::starts_with_header(source.from(line)) {
            return &[|source| first_or_else(rle::read, picture::read, source)];
        } else if strip_keyword(line, macrocell::HEADER).is_some() {
            return &[macrocell::read];
        } else if strip_keyword(line, mcell::HEADER).is_some() {
            return &[mcell::read];
        }
        has_a_life_header |= strip_keyword(line, life::HEADER).is_some();
    }
    match apgcode::code_in(source.text) {
        _ if has_a_life_header => &[|source| first_or_else(life::read, rle::read, source)],
        _ if wires::is_a_circuit(source) => &[wires::read],
        _ if first.starts_with(NAME_FIELD) => {
            &[|source| first_or_else(picture::read, rle::read, source)]
        }
        Some(_) => &[apgcode::read],
        None => FOR_BARE_TEXTS,
    }
}

/// Reads a text that has the header of the format of `first`. People put such a header above
/// another format too, so if the text is not valid in the first, cells in the `other` are accepted.
fn first_or_else(first: FormatReader, other: FormatReader, source: Source) -> Vec<Result<Reading>> {
    let mut outcomes = first(source);
    if outcomes.iter().all(|it| it.as_ref().is_err_and(|error| error.kind() == ErrorKind::Invalid))
    {
        let has_cells =
            |it: &Result<Reading>| it.as_ref().is_ok_and(|it| it.pattern.population() > 0);
        outcomes.extend(other(source).into_iter().filter(has_cells));
    }
    outcomes
}

/// Returns the error that says most about the text. If several readers have a question, it has the
/// answers of them all.
fn most_telling(errors: Vec<Error>) -> Option<Error> {
    let weight = |error: &Error| match error.kind() {
        ErrorKind::Invalid => 0,
        ErrorKind::Ambiguous => 1,
        _ => 2,
    };
    let error = errors.iter().min_by_key(|error| Reverse((weight(error), error.position())))?;
    let Some(mut question) = Question::of(error).cloned() else { return Some(error.clone()) };
    for answer in errors.iter().filter_map(Question::of).flat_map(|other| &other.answers) {
        if question.answers.iter().all(|it| it.flag != answer.flag) {
            question.answers.push(answer.clone());
        }
    }
    Some(Error::from(question).at_place_of(error))
}

/// Returns the first of some `readings` that are equally likely, or a question if they differ.
fn the_only_one(readings: Vec<Reading>) -> Option<Result<Reading>> {
    let mut distinct: Vec<Reading> = Vec::new();
    for reading in readings {
        let is_new = |known: &Reading| {
            known.read_as.zip(reading.read_as).is_some_and(|(one, other)| one != other)
                && !have_one_shape(&known.pattern.cells, &reading.pattern.cells)
        };
        if distinct.iter().all(is_new) {
            distinct.push(reading);
        }
    }
    if distinct.len() < 2 {
        return distinct.pop().map(Ok);
    }
    let answer = |it: Reading| Some(Answer::read_as(it.read_as?, it.pattern.format_name?));
    let answers = distinct.into_iter().filter_map(answer);
    Some(Err(Question::new("this can be read in more than one way", answers).into()))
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
    let cause = match source.options.choice.kind() {
        Some(asked) => format!("{} is not the start of {asked}", quoted(line)),
        None => format!("{} is not a pattern: expected {READABLE}", quoted(line)),
    };
    source.fault(line, cause)
}
