//! Telling the formats apart by their content.

use super::comments::{Directive, is_comment};
use super::{apgcode, filled_lines, life, lists, offset_in, picture, strip_keyword};
use crate::life::text::quoted;
use crate::life::{Error, Result};

/// The slices run from where the format starts to the end of the text.
pub enum Content<'a> {
    /// `rest` starts at the header, or at the cells if there is none.
    Rle {
        preamble: &'a str,
        rest: &'a str,
    },
    Macrocell(&'a str),
    MCell(&'a str),
    Life(&'a str),
    Picture,
    Apgcode(&'a str),
    /// `(0,1)|(0,2)`
    Coordinates,
    /// Numbers without brackets.
    Lines,
    /// An array, if it is anything. The slice is the line to blame if it is not.
    Unknown(&'a str),
}

pub fn sniff(text: &str) -> Result<Content<'_>> {
    let offset = |part: &str| offset_in(text, part);
    let from = |part: &str| &text[offset(part)..];
    let rle_from = |start: usize| Content::Rle { preamble: &text[..start], rest: &text[start..] };
    let lines = filled_lines(text);
    let Some(first) = lines.clone().next() else { return Ok(Content::Coordinates) };
    if ["<!doctype", "<html", "<?xml", "<head", "<body"]
        .iter()
        .any(|tag| strip_keyword(first, tag).is_some())
    {
        let advice = "this is a web page, not a pattern: save the raw file, or paste just its text";
        return Err(Error::invalid(advice).at_part(text, first));
    }

    // An RLE header outranks the rest, because many files marked `#Life` hold RLE.
    let mut life_header = None;
    for line in lines.clone() {
        if is_rle_header(from(line)) {
            return Ok(rle_from(offset(line)));
        } else if strip_keyword(line, "[M2]").is_some() {
            return Ok(Content::Macrocell(from(line)));
        } else if strip_keyword(line, "#MCell").is_some() {
            return Ok(Content::MCell(from(line)));
        } else if life_header.is_none() && strip_keyword(line, "#Life 1.").is_some() {
            life_header = Some(line);
        }
    }

    let mut data = filled_lines(life_header.map_or(text, from)).filter(|line| !is_comment(line));
    let first_data = data.clone().next().unwrap_or_default();
    let has_rle_marks = data.clone().any(|line| line.contains(['$', '!']));
    let has_blocks = || {
        let is_a_place = |place: &str| place.is_empty() || lists::is_numbers(place);
        lines.clone().any(|line| strip_keyword(line, "#P").is_some_and(is_a_place))
    };
    // Life 1.06 without its header differs from a bare list of cells only by such lines.
    let has_directives = || {
        let is_directive = |line| {
            matches!(
                Directive::of(line),
                Some(Directive::Rule(_) | Directive::Tagged('N' | 'P' | 'D', _))
            )
        };
        lines.clone().any(is_directive)
            && data
                .clone()
                .all(|line| !picture::is_row(line) || line.split([' ', ',']).count() <= 2)
            && lists::is_in_lines(text)
    };
    let is_life = match life_header {
        _ if life::is_row(first_data) => !has_rle_marks && has_blocks(),
        Some(_) => lists::is_numbers(first_data),
        None => lists::is_numbers(first_data) && has_directives(),
    };
    let starts_a_picture = match first_data {
        "" => lines.clone().any(picture::is_row),
        // By itself, a number such as 100 is more likely a slip than a row.
        _ if first_data.bytes().all(|byte| byte.is_ascii_digit()) && data.clone().count() == 1 => {
            false
        }
        _ => picture::is_row(first_data) && !has_rle_marks,
    };

    if first_data.trim_start_matches(['[', ' ']).starts_with('(') {
        Ok(Content::Coordinates)
    } else if apgcode::has_prefix(first_data) && data.clone().nth(1).is_none() {
        Ok(Content::Apgcode(first_data))
    } else if is_life {
        Ok(Content::Life(life_header.map_or(text, from)))
    } else if life_header.is_none() && lists::is_in_lines(text) {
        Ok(Content::Lines)
    } else if life_header.is_none()
        && (starts_a_picture || (first.starts_with('!') && first != "!"))
    {
        Ok(Content::Picture)
    } else if let Some(start) = header_within_a_line(text) {
        Ok(rle_from(start))
    } else if looks_like_rle(first_data) {
        Ok(rle_from(offset(first_data)))
    } else if let Some(header) = life_header {
        Ok(Content::Life(from(header)))
    } else if text.trim() == "!" {
        Ok(rle_from(0))
    } else if let Some(line) = data
        .find(|line| line.contains('$') && line.chars().all(is_rle_character))
        .filter(|_| text.contains('!'))
    {
        Ok(rle_from(offset(line)))
    } else if (lines.clone().any(|line| line.starts_with('!'))
        && lines.clone().any(picture::is_row))
        || (picture::is_in(text) && lists::read_array(text).is_none())
    {
        Ok(Content::Picture)
    } else {
        Ok(Content::Unknown(if first_data.is_empty() { first } else { first_data }))
    }
}

/// `line` is a slice of `text`.
pub fn no_pattern(text: &str, line: &str) -> Error {
    Error::invalid(format!("{} is not a pattern: {READABLE}", quoted(line))).at_part(text, line)
}

/// Whether a line that is being skipped might be cells in some format, or a program that makes some.
pub fn could_be_cells(line: &str) -> bool {
    let is_code =
        line.contains('=') || ["(\"", "('", "[[", "]]"].iter().any(|sign| line.contains(sign));
    let is_rle =
        line.contains('$') || (line.chars().all(is_rle_character) && line.contains(['o', 'A']));
    let is_a_list = lists::is_numbers(&line.replace(['(', ')', '[', ']'], " "));
    !is_comment(line)
        && (is_code
            || is_rle
            || is_a_list
            || picture::could_hold_cells(line)
            || apgcode::has_prefix(line))
}

const READABLE: &str =
    "expected RLE, a picture, Life 1.05 or 1.06, macrocell, an apgcode or (x,y)|(x,y)";

/// `x =`, with `y =` soon after.
fn is_rle_header(text: &str) -> bool {
    let is_key = |text: &str, key: &str| {
        strip_keyword(text, key).is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    is_key(text, "x") && text.char_indices().take(120).any(|(at, _)| is_key(&text[at..], "y"))
}

/// For files whose lines have been joined.
fn header_within_a_line(text: &str) -> Option<usize> {
    let starts_a_word = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    text.match_indices(['x', 'X'])
        .map(|(at, _)| at)
        .find(|&at| starts_a_word(at) && is_rle_header(&text[at..]))
}

fn is_rle_character(c: char) -> bool {
    c.is_ascii_digit() || "boBO$!.A ".contains(c)
}

/// Loosely, so that a slip in a line of RLE is pointed at rather than called no pattern.
fn looks_like_rle(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or(line);
    let clean = cells.chars().take_while(|&c| is_rle_character(c) && c != ' ').count();
    let has_a_run =
        cells.contains(|c: char| c.is_ascii_digit()) && cells.contains(['o', 'b', 'O', 'B']);
    if cells.chars().all(is_rle_character) {
        cells.contains('$') || line.contains('!') || has_a_run
    } else {
        clean > 0
            && cells
                .split(' ')
                .next()
                .is_some_and(|word| word.contains('$') || (line.ends_with('!') && has_a_run))
    }
}
