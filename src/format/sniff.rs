//! Telling the formats apart by their content.

use super::{apgcode, filled_lines, plaintext, strip_keyword};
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
    Life(&'a str),
    Plaintext,
    /// A picture with `#` for a live cell, where no line is a comment.
    Hashes,
    Apgcode(&'a str),
    Coordinates,
}

pub fn sniff(text: &str) -> Result<Content<'_>> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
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

    if plaintext::is_drawn_in_hashes(text) {
        return Ok(Content::Hashes);
    }

    // An RLE header outranks the rest, because many files marked `#Life` hold RLE.
    let mut life_header = None;
    for line in lines.clone() {
        if is_rle_header(from(line)) {
            return Ok(rle_from(offset(line)));
        } else if strip_keyword(line, "[M2]").is_some() {
            return Ok(Content::Macrocell(from(line)));
        } else if strip_keyword(line, "#MCell").is_some() {
            return Err(Error::unsupported(format!("MCell files are not supported: {READABLE}"))
                .at_part(text, line));
        } else if life_header.is_none() && strip_keyword(line, "#Life 1.").is_some() {
            life_header = Some(line);
        }
    }

    let mut data =
        filled_lines(life_header.map_or(text, from)).filter(|line| !line.starts_with(['#', '!']));
    let first_data = data.clone().next().unwrap_or_default();
    let has_blocks = || {
        lines.clone().any(|line| {
            strip_keyword(line, "#P").is_some_and(|rest| rest.is_empty() || is_pair(rest))
        })
    };
    let is_picture =
        plaintext::is_row(first_data) && !data.clone().any(|line| line.contains(['$', '!']));
    if first_data.starts_with('(') || first_data.starts_with("[(") {
        Ok(Content::Coordinates)
    } else if apgcode::has_prefix(first_data) && data.clone().nth(1).is_none() {
        Ok(Content::Apgcode(first_data))
    } else if is_pair(first_data) || (is_picture && has_blocks()) {
        Ok(Content::Life(life_header.map_or(text, from)))
    } else if life_header.is_none() && (is_picture || (first.starts_with('!') && first != "!")) {
        Ok(Content::Plaintext)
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
        && lines.clone().any(plaintext::is_row))
        || ends_in_a_picture(text)
    {
        Ok(Content::Plaintext)
    } else {
        let line = if first_data.is_empty() { first } else { first_data };
        Err(Error::invalid(format!("{} is not a pattern: {READABLE}", quoted(line)))
            .at_part(text, line))
    }
}

const READABLE: &str =
    "expected RLE, plaintext, Life 1.05 or 1.06, macrocell, an apgcode or (x,y)|(x,y)";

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

fn ends_in_a_picture(text: &str) -> bool {
    let rows = filled_lines(text).skip_while(|line| !plaintext::is_row(line));
    rows.clone().all(plaintext::is_row)
        && rows.filter(|row| row.contains('.') && row.contains(['O', '*'])).nth(1).is_some()
}

fn is_pair(line: &str) -> bool {
    let is_number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = line.split([' ', ',']).filter(|word| !word.is_empty());
    words.clone().nth(1).is_some() && words.all(is_number)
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
