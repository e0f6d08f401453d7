//! Turns bytes, as people save them, into plain text with `\n` line ends.

use std::fs::File;
use std::io::{self, Read};
use std::io::{BufRead, BufReader};
use std::path::Path;

use flate2::bufread::GzDecoder;
use flate2::bufread::MultiGzDecoder;

use crate::life::{Allowance, Error, Result};

/// The longest file that is read, both before and after it is unpacked.
pub const MOST_BYTES: u64 = 256 << 20;
const NOT_TEXT: &str =
    "this is binary data, or UTF-16 without its byte order mark: save it as UTF-8 text";
const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// Reads all the text of `reader`, unpacking gzip. It is UTF-8, unless a byte order mark says that
/// it is UTF-16.
pub fn read_text(reader: impl Read) -> Result<String> {
    text_of(read_bytes(reader, &Allowance::default())?)
}

/// Returns all that `reader` has, unpacked if it is gzip. Twice that length is spent from
/// `allowance`, since making the bytes into text takes a copy. The caller may give back what it no
/// longer holds.
pub fn read_bytes(reader: impl Read, allowance: &Allowance) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append_up_to_limit(reader, &mut bytes, allowance, Error::from)?;
    if !bytes.starts_with(&GZIP_SIGNATURE) {
        return Ok(bytes);
    }
    allowance.refund(bytes.len());
    // The packed bytes were charged twice over. One share has just been given back, since they are
    // not copied, and the other is given back once they are unpacked.
    let unpacked = unpack(&bytes, allowance)?;
    allowance.refund(bytes.len());
    Ok(unpacked)
}

/// Decodes bytes that are not gzipped, and normalises the text. They are taken for UTF-8 unless a
/// byte order mark says that they are UTF-16.
pub fn text_of(bytes: Vec<u8>) -> Result<String> {
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    normalise(text)
}

/// Returns the first `length` bytes of a file, unpacked if it is gzip, at a cost that does not
/// depend on the rest. From a damaged file it returns as many as can be had.
pub fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut file = BufReader::new(File::open(path)?);
    let mut bytes = Vec::new();
    if file.fill_buf()?.starts_with(&GZIP_SIGNATURE) {
        MultiGzDecoder::new(file).take(length).read_to_end(&mut bytes).ok();
    } else {
        file.take(length).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Unpacks gzip data. Several gzip files may be joined end to end, and padding after the last one,
/// as tapes and some downloads add, is ignored.
fn unpack(mut packed: &[u8], allowance: &Allowance) -> Result<Vec<u8>> {
    let damaged = |error: io::Error| {
        Error::invalid(format!("the gzip data is cut short or damaged ({error})")).caused_by(error)
    };
    let is_padding = |byte: &u8| matches!(byte, 0 | 0x1a | 0xff) || byte.is_ascii_whitespace();
    let mut bytes = Vec::new();
    while !packed.iter().all(is_padding) {
        append_up_to_limit(GzDecoder::new(&mut packed), &mut bytes, allowance, damaged)?;
    }
    Ok(bytes)
}

/// Appends all that `reader` has to `bytes`, and spends twice its length from `allowance`.
/// `failure` converts an error of the reader.
fn append_up_to_limit(
    mut reader: impl Read,
    bytes: &mut Vec<u8>,
    allowance: &Allowance,
    failure: fn(io::Error) -> Error,
) -> Result<()> {
    const CHUNK: u64 = 1 << 20;
    loop {
        let length = reader.by_ref().take(CHUNK).read_to_end(bytes).map_err(failure)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_long());
        }
        allowance.spend(2 * length)?;
        if (length as u64) < CHUNK {
            return Ok(());
        }
    }
}

fn too_long() -> Error {
    Error::limit(format!("the text is past the limit of {} MiB", MOST_BYTES >> 20))
}

/// Turns every kind of line end into `\n`, every other blank but a tab into a space, and the
/// Unicode minus sign into `-`. Invisible characters are dropped, and so is any padding of NUL or
/// Ctrl-Z at the end. A NUL anywhere else means that this is not text, and is an error.
pub fn normalise(text: String) -> Result<String> {
    if text.len() as u64 > 2 * MOST_BYTES {
        return Err(too_long());
    }
    // A text of printable ASCII, tabs and `\n` needs no change, and is returned without a copy.
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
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
                return Err(Error::invalid(NOT_TEXT).at(&plain, plain.len()));
            }
            // These are the byte order mark, the zero-width characters, the marks of direction, the
            // word joiner and the soft hyphen.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {}
            '\t' => plain.push(c),
            '\u{2212}' => plain.push('-'),
            c if c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    Ok(plain)
}

/// Replaces with spaces what a mail or a chat puts around a text: quotation marks round a single
/// line, `>` at the start of a line, and code fences. Everything else keeps its line and column.
/// Returns `None` if there is nothing to replace.
pub fn unquote(text: &str) -> Option<String> {
    const QUOTES: [char; 5] = ['`', '"', '\'', '“', '”'];
    let line = text.trim();
    if line.starts_with(QUOTES) && line.ends_with(QUOTES) && !line.contains('\n') {
        return Some(text.replace(QUOTES, " "));
    }
    // This gives the length of the fence, or of the `>` signs and blanks, that start a line.
    let prefix_length = |line: &str| {
        let is_fence = line
            .trim()
            .strip_prefix("```")
            .is_some_and(|rest| rest.chars().all(char::is_alphabetic));
        if is_fence {
            line.trim_end().len()
        } else {
            line.len() - line.trim_start_matches(['>', ' ', '\t']).len()
        }
    };
    let has_a_prefix = |line: &str| !line[..prefix_length(line)].trim().is_empty();
    ((text.contains('>') || text.contains('`')) && text.lines().any(has_a_prefix)).then(|| {
        let mut bare = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let length = if has_a_prefix(line) { prefix_length(line) } else { 0 };
            bare.extend(std::iter::repeat_n(' ', length));
            bare.push_str(&line[length..]);
        }
        bare
    })
}
