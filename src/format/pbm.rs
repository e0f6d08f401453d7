//! Netpbm's black and white images, `P1` in digits and `P4` in bits. A black pixel is a live cell.

use super::heading;
use super::options::ReadAs;
use super::reading::Reading;
use super::source::Source;
use crate::life::count::counted;
use crate::life::{Error, Pattern, Result};

struct PbmHeader<'a> {
    /// The digit after the `P` that the file starts with.
    kind: u8,
    width: u64,
    height: u64,
    /// All the bytes after the header.
    pixels: &'a [u8],
}

impl<'a> PbmHeader<'a> {
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let [b'P', kind @ b'1'..=b'6', rest @ ..] = bytes.trim_ascii_start() else { return None };
        let (width, rest) =
            number(rest.first().filter(|it| !it.is_ascii_digit()).and(Some(rest))?)?;
        let (height, rest) = number(rest)?;
        // Exactly one blank ends the header. In a binary image, a second one would already be
        // pixels.
        Some(Self { kind: *kind, width, height, pixels: rest.get(1..).unwrap_or_default() })
    }
}

/// Returns the number after any blanks and comments, and what follows it.
fn number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let bytes = after_comments(bytes);
    let (digits, rest) = bytes.split_at(bytes.iter().take_while(|it| it.is_ascii_digit()).count());
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest))
}

fn after_comments(mut bytes: &[u8]) -> &[u8] {
    bytes = bytes.trim_ascii_start();
    while bytes.starts_with(b"#") {
        bytes = bytes[bytes.iter().take_while(|&&it| it != b'\n').count()..].trim_ascii_start();
    }
    bytes
}

pub fn has_header(bytes: &[u8]) -> bool {
    PbmHeader::of(bytes).is_some()
}

/// Returns whether `bytes` are a Netpbm image in a binary form. That includes `P5` and `P6`, which
/// have greys or colours and which `read_bytes` refuses.
pub fn is_binary(bytes: &[u8]) -> bool {
    PbmHeader::of(bytes).is_some_and(|header| header.kind >= b'4')
}

pub fn read(source: Source) -> Vec<Result<Reading>> {
    Vec::from_iter(
        has_header(source.text.as_bytes()).then(|| read_bytes(source, source.text.as_bytes())),
    )
}

/// Reads the image in `bytes`, which are the source's text unless the image is binary.
pub fn read_bytes(source: Source, bytes: &[u8]) -> Result<Reading> {
    let fault = |cause: String, rest: &[u8]| {
        Error::invalid(cause).at(source.text, bytes.len() - rest.len())
    };
    let Some(PbmHeader { kind: kind @ (b'1' | b'4'), width, height, pixels }) =
        PbmHeader::of(bytes)
    else {
        return Err(fault(
            "this image has greys or colours: save it in black and white, as PBM".into(),
            bytes,
        ));
    };
    let (mut pen, mut rest, mut drawn) = (source.pen(), pixels, 0);
    let wanted = u128::from(width) * u128::from(height);
    while drawn < wanted {
        let column = (drawn % u128::from(width)) as u64;
        rest = if kind == b'1' { after_comments(rest) } else { rest };
        // `length` is the number of bytes to move on by. In a binary image it is 0 until the last
        // pixel of a byte.
        let (is_black, length) = match (kind, rest.first()) {
            (_, None) => {
                let found = counted(drawn, "pixel");
                return Err(fault(
                    format!("a {width}×{height} image can't end after {found}"),
                    rest,
                ));
            }
            (b'1', Some(digit @ (b'0' | b'1'))) => (*digit == b'1', 1),
            (b'1', _) => return Err(fault("expected a pixel, 0 or 1".into(), rest)),
            // The highest bit comes first, and each row starts with a new byte.
            (_, Some(byte)) => {
                (byte << (column % 8) >= 0x80, usize::from(column % 8 == 7 || column + 1 == width))
            }
        };
        pen.cell(is_black)?;
        if column + 1 == width {
            pen.down(1)?;
        }
        (rest, drawn) = (&rest[length..], drawn + 1);
    }
    if !after_comments(rest).is_empty() {
        return Err(fault(
            format!("this is more than the {width}×{height} pixels of the header"),
            after_comments(rest),
        ));
    }
    let mut pattern = Pattern::from(pen.finish()?.centred());
    let comments: Vec<&str> = source.text.lines().filter(|line| line.starts_with('#')).collect();
    heading::account_for(source, &comments, &mut pattern)?;
    Ok(Reading::new(format!("{width}×{height} PBM image"), Some(ReadAs::Image), pattern))
}
