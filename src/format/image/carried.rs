//! The pattern file that a picture *carries* if lifeboard has saved it.
//!
//! A PNG has it in a text chunk, and a GIF in a comment that starts with the same keyword. Its
//! first line is a checksum of the pixels, so that it is used only while those are unchanged.

use std::io::Cursor;

use flate2::Crc;

use super::pixels::{self, Pixels};
use crate::format::decode::MOST_BYTES;
use crate::life::{Error, Result};

pub const KEYWORD: &str = "lifeboard pattern";
/// This stands in for a pattern that is too large to be carried.
const TOO_LARGE: &str = "too large";

/// Returns the text to carry. `pattern` is the pattern file, or `None` if that would be too large.
/// `pixels` are the rows of a PNG as the file has them, or the colours of a GIF's first frame.
pub fn text(pixels: &[u8], pattern: Option<&str>) -> String {
    let mut checksum = Crc::new();
    checksum.update(pixels);
    format!("{}\n{}", checksum.sum(), pattern.unwrap_or(TOO_LARGE))
}

/// Returns the pattern file in `text`, unless the pixels have been changed since it was saved.
fn pattern_in(text: &str, checksum: &Crc) -> Result<Option<String>> {
    match text.strip_prefix(&format!("{}\n", checksum.sum())) {
        Some(TOO_LARGE) => Err(Error::limit(
            "this is only a picture of a pattern that was too large to go with it: save that as mc \
             (macrocell) to open it again",
        )),
        pattern => Ok(pattern.map(str::to_owned)),
    }
}

/// Returns the pattern file that `bytes` carry, if they are such a PNG.
pub fn in_a_png(bytes: &[u8]) -> Result<Option<String>> {
    /// The rows are not kept, so this allows more than an image that is read by its looks.
    const MOST_PIXELS_CHECKED: u64 = 1 << 28;
    let limits = png::Limits { bytes: MOST_BYTES as usize };
    let Ok(mut reader) = png::Decoder::new_with_limits(Cursor::new(bytes), limits).read_info()
    else {
        return Ok(None);
    };
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|it| it.keyword == KEYWORD).cloned()
    else {
        return Ok(None);
    };
    let (width, height) = reader.info().size();
    pixels::check_size(width, height, MOST_PIXELS_CHECKED)?;
    let damaged = |error: png::DecodingError| {
        Error::invalid(format!("the image is cut short or damaged ({error})")).caused_by(error)
    };
    let mut checksum = Crc::new();
    while let Some(row) = reader.next_row().map_err(damaged)? {
        checksum.update(row.data());
    }
    let text =
        chunk.decompress_text_with_limit(MOST_BYTES as usize).and_then(|()| chunk.get_text());
    pattern_in(&text.map_err(damaged)?, &checksum)
}

/// Returns the pattern file that `bytes` carry, if they are such a GIF. `pixels` is its first
/// frame.
pub fn in_a_gif(bytes: &[u8], pixels: &Pixels) -> Result<Option<String>> {
    /// The comment is written just after the header and the colours, which take less than this.
    const LATEST_START: usize = 1024;
    const COMMENT: [u8; 2] = [0x21, 0xfe];
    // A comment is a series of blocks, each of which starts with its length. The last is empty.
    let is_the_comment = |at: &usize| {
        bytes[*at..].starts_with(&COMMENT)
            && bytes.get(at + 3..).is_some_and(|it| it.starts_with(KEYWORD.as_bytes()))
    };
    let start = (0..bytes.len().min(LATEST_START)).find(is_the_comment);
    let Some(start) = start.filter(|_| bytes.starts_with(b"GIF")) else { return Ok(None) };
    let mut rest = &bytes[start + COMMENT.len()..];
    let mut comment = Vec::new();
    while let [length @ 1..=u8::MAX, after @ ..] = rest
        && let Some((block, next)) = after.split_at_checked(usize::from(*length))
    {
        comment.extend_from_slice(block);
        rest = next;
    }
    let mut checksum = Crc::new();
    checksum.update(Vec::from_iter(pixels.samples()).as_flattened());
    let text = String::from_utf8_lossy(&comment);
    pattern_in(text.strip_prefix(KEYWORD).unwrap_or_default().trim_start(), &checksum)
}
