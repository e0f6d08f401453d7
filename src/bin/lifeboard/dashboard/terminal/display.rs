//! Keeps track of what the terminal shows, and writes the bytes that turn that into the next frame.
//!
//! A frame's text is sent at once. Its pictures follow in rectangular pieces, one at a time, and a
//! newer frame may take over at any point. Only the pieces that differ from what is shown are sent,
//! so a board that stands still sends nothing.

use std::{io, thread};

use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::protocols::Encoded;
use super::{escapes, protocols};
use crate::config::Protocol;
use crate::dashboard::render::{Frame, PicturePiece, Renderer};

/// What the terminal is known to show. The default is a terminal of which nothing is known.
#[derive(Default)]
pub struct Display {
    text: Buffer,
    pub cursor: Option<Position>,
    renderer: Renderer,
    /// The pieces that the terminal has, each with its id.
    shown: Vec<(PicturePiece, u32)>,
    /// The pieces of the newest frame that it has not got yet, in the order in which they are to be
    /// sent.
    waiting: Vec<PicturePiece>,
    /// The first of those, if it has been encoded along with the one before.
    encoded: Option<Encoded>,
}

impl Display {
    /// Makes `frame` the one that is to be shown, and writes its text.
    pub fn start_frame(&mut self, frame: Frame, out: &mut Vec<u8>) -> io::Result<()> {
        let Frame { buffer, cursor, renderer, mut pieces } = frame;
        // After a change of size or of renderer, start again from an empty screen.
        if (self.text.area, self.renderer) != (buffer.area, renderer) {
            if self.renderer.protocol() == Some(Protocol::Kitty) {
                out.extend(protocols::DELETE_ALL_OF_KITTYS.as_bytes());
            }
            queue!(out, Clear(ClearType::All))?;
            *self = Self { text: Buffer::empty(buffer.area), renderer, ..Self::default() };
        }
        let has_lost_its_place =
            |(old, _): &mut (PicturePiece, u32)| pieces.iter().all(|it| it.area != old.area);
        for (_, id) in self.shown.extract_if(.., has_lost_its_place) {
            renderer.protocol().map_or(Ok(()), |protocol| protocols::delete(protocol, id, out))?;
        }
        escapes::write_changes(&self.text, &buffer, out)?;
        pieces.retain(|piece| self.shown.iter().all(|(old, _)| old != piece));
        // Start with the piece that was to be sent next. If each new frame started at its first
        // piece, a slow connection would never reach the last ones.
        let next =
            self.waiting.first().and_then(|next| pieces.iter().position(|it| it.area == next.area));
        pieces.rotate_left(next.unwrap_or(0));
        self.text = buffer;
        self.cursor = cursor;
        self.waiting = pieces;
        self.encoded = None;
        Ok(())
    }

    pub fn has_pieces_to_send(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Writes the next piece of the frame, and returns false if there is none. The piece that it
    /// replaces is deleted only afterwards, so that there is never a moment with neither.
    pub fn send_a_piece(&mut self, out: &mut Vec<u8>) -> io::Result<bool> {
        let Some(protocol) = self.renderer.protocol().filter(|_| self.has_pieces_to_send()) else {
            return Ok(false);
        };
        let piece = self.waiting.remove(0);
        let encoded = match self.encoded.take() {
            Some(encoded) => encoded,
            None => self.encode_along_with_the_next(&piece, protocol)?,
        };
        let id = self.lowest_free_id();
        protocols::show(&encoded, piece.area, protocol, id, out)?;
        for (_, old_id) in self.shown.extract_if(.., |(old, _)| old.area == piece.area) {
            protocols::delete(protocol, old_id, out)?;
        }
        self.shown.push((piece, id));
        Ok(true)
    }

    /// Encodes `piece`, while another thread encodes the one that is to be sent next. If that
    /// thread fails, its piece is encoded when its turn comes.
    fn encode_along_with_the_next(
        &mut self,
        piece: &PicturePiece,
        protocol: Protocol,
    ) -> io::Result<Encoded> {
        thread::scope(|scope| {
            let helper = self.waiting.first().and_then(|next| {
                let encode = move || protocols::encode(next, protocol).ok();
                thread::Builder::new().spawn_scoped(scope, encode).ok()
            });
            let encoded = protocols::encode(piece, protocol);
            self.encoded = helper.and_then(|helper| helper.join().ok()?);
            encoded
        })
    }

    /// Ids are used again and again, so that there is never more than one beyond the number of
    /// pieces on the screen. Konsole keeps even a deleted picture until its id is given to another.
    fn lowest_free_id(&self) -> u32 {
        let mut id = 1;
        while self.shown.iter().any(|&(_, taken)| taken == id) {
            id += 1;
        }
        id
    }

    /// Forgets what the screen shows, so that the next frame clears it and is sent whole.
    pub fn forget(&mut self) {
        self.text = Buffer::default();
        self.waiting.clear();
    }
}
