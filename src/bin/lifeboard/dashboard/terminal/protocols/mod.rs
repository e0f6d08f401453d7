//! Writes a piece of a picture as escape sequences, in any of the three picture protocols. Sixel
//! has an encoding of its own, while kitty's protocol and iTerm2's both carry a PNG in base64.

mod sixel;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use lifeboard::picture::Effort;

use crate::config::Protocol;
use crate::dashboard::area::Area;
use crate::dashboard::render::PicturePiece;

/// Deletes every picture on the screen that was sent by kitty's protocol, and frees its memory.
pub const DELETE_ALL_OF_KITTYS: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// The most base64 that kitty takes in one sequence.
const KITTYS_CHUNK: usize = 4096;

/// A piece in the form that a protocol carries, which takes most of the time of sending it.
pub enum Encoded {
    Sixels(Vec<u8>),
    Png { base64: String, length: usize },
}

pub fn encode(piece: &PicturePiece, protocol: Protocol) -> io::Result<Encoded> {
    let mut bytes = Vec::new();
    if protocol == Protocol::Sixel {
        sixel::write(&piece.raster, &piece.colours, &mut bytes)?;
        return Ok(Encoded::Sixels(bytes));
    }
    piece.raster.write_png(&piece.colours, Effort::Quick, None, &mut bytes)?;
    Ok(Encoded::Png { base64: BASE64_STANDARD.encode(&bytes), length: bytes.len() })
}

/// Shows an `encoded` piece in its `area`. Only kitty's protocol has a use for the `id`.
pub fn show(
    encoded: &Encoded,
    area: Area,
    protocol: Protocol,
    id: u32,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (columns, rows) = (area.width, area.height);
    queue!(out, MoveTo(area.x, area.y))?;
    let (text, length) = match encoded {
        Encoded::Sixels(sixels) => return out.write_all(sixels),
        Encoded::Png { base64, length } => (base64, length),
    };
    if protocol == Protocol::Iterm2 {
        let shape =
            format!("width={columns};height={rows};preserveAspectRatio=0;doNotMoveCursor=1");
        return write!(out, "\x1b]1337;File=inline=1;size={length};{shape}:{text}\x07");
    }
    // In kitty's protocol, this says to send and show (`a=T`) a PNG (`f=100`), with no answer
    // (`q=2`) and without moving the cursor (`C=1`). Only the first chunk carries these keys, and
    // `m=1` says that another chunk follows.
    let mut keys = format!("a=T,f=100,i={id},c={columns},r={rows},q=2,C=1,");
    for start in (0..text.len()).step_by(KITTYS_CHUNK) {
        let end = text.len().min(start + KITTYS_CHUNK);
        let keys = std::mem::take(&mut keys);
        let has_more = u8::from(end < text.len());
        write!(out, "\x1b_G{keys}m={has_more};{}\x1b\\", &text[start..end])?;
    }
    Ok(())
}

/// Takes a picture away. Under the other protocols there is nothing to do, since a picture is the
/// content of its characters and goes when those are written over.
pub fn delete(protocol: Protocol, id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    if protocol == Protocol::Kitty { write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\") } else { Ok(()) }
}

#[cfg(test)]
mod tests;
