//! From bytes as people save them to plain text with `\n` line ends.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::life::{Error, Result};

pub const MOST_BYTES: u64 = 256 << 20;

/// Unpacks gzip, and takes UTF-8, UTF-16 and Latin-1, with or without a byte order mark.
pub fn read_text(mut reader: impl Read) -> Result<String> {
    let mut start = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut start)?;
    let reader = start.as_slice().chain(reader);
    let bytes = if start == [0x1f, 0x8b] {
        read_up_to_limit(MultiGzDecoder::new(reader), |error| {
            Error::invalid(format!("the gzip data is cut short or damaged ({error})"))
        })?
    } else {
        read_up_to_limit(reader, Error::from)?
    };
    let text = match utf16_order(&bytes) {
        Some(unit) => char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| with_latin1(error.as_bytes())),
    };
    normalise(text)
}

fn read_up_to_limit(mut reader: impl Read, failure: fn(io::Error) -> Error) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(MOST_BYTES).read_to_end(&mut bytes).map_err(failure)?;
    if reader.read(&mut [0]).map_err(failure)? > 0 {
        return Err(too_long());
    }
    Ok(bytes)
}

fn too_long() -> Error {
    Error::limit(format!("the text is past the limit of {} MiB", MOST_BYTES >> 20))
}

fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, _, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, 0, _, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn with_latin1(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| {
            chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
        })
        .collect()
}

/// Evens out line ends and odd blanks, and drops invisible marks.
pub fn normalise(text: String) -> Result<String> {
    if text.len() as u64 > 2 * MOST_BYTES {
        return Err(too_long());
    }
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n');
    if text
        .as_bytes()
        .chunks(256)
        .all(|chunk| chunk.iter().fold(true, |all, &byte| all & is_plain(byte)))
    {
        return Ok(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.trim_end_matches(['\0', '\x1a']).chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\r' => {
                let mut returns = 1;
                while chars.next_if_eq(&'\r').is_some() {
                    returns += 1;
                }
                // A CRLF that was converted twice is still one line end.
                let line_ends = if chars.peek() == Some(&'\n') { 0 } else { returns };
                plain.extend(std::iter::repeat_n('\n', line_ends));
            }
            '\n' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\0' => {
                return Err(Error::invalid("this is binary data, not text").at(&plain, plain.len()));
            }
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '\u{2212}' => plain.push('-'),
            c if c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    Ok(plain)
}

/// Blanks out what a mail or a chat puts around a text: quotation marks, `>` and code fences.
pub fn unquote(text: &str) -> Option<String> {
    const QUOTES: [char; 5] = ['`', '"', '\'', '“', '”'];
    let line = text.trim();
    if line.starts_with(QUOTES) && line.ends_with(QUOTES) && !line.contains('\n') {
        return Some(text.replace(QUOTES, " "));
    }
    let marks = |line: &str| {
        let is_fence = line
            .trim()
            .strip_prefix("```")
            .is_some_and(|rest| rest.chars().all(char::is_alphabetic));
        if is_fence {
            line.trim_end().len()
        } else {
            line.len() - line.trim_start_matches(['>', ' ']).len()
        }
    };
    let is_marked = |line: &str| !line[..marks(line)].trim().is_empty();
    ((text.contains('>') || text.contains('`')) && text.lines().any(is_marked)).then(|| {
        let mut bare = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let length = marks(line);
            bare.extend(std::iter::repeat_n(' ', length));
            bare.push_str(&line[length..]);
        }
        bare
    })
}
