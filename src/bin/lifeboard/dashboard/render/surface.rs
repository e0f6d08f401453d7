//! The surface that a frame is drawn on, which holds characters and pictures in real pixels.
//!
//! A picture leaves a marker in each character that it covers. Whatever is drawn later, such as a
//! pop-up, replaces the marker. So when the frame is finished, the markers that remain say which
//! part of each picture is still visible, and that part is cut into rectangular *pieces*:
//!
//! ```text
//! 1111111111111111
//! 2222 pop-up 3333    One picture, cut into four pieces round a pop-up.
//! 4444444444444444
//! ```
//!
//! No piece lies under any text, because the three picture protocols (kitty's, iTerm2's and sixel)
//! do not agree on what happens where text and a picture overlap. The last row of the screen has
//! only text, because a picture there would make some terminals scroll.

use std::sync::Arc;

use lifeboard::life::{Point, Rect};
use lifeboard::picture::{Raster, Rgb};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Style;

use super::{Palette, Renderer};
use crate::dashboard::area::Area;

/// This stands in for a character that a picture covers. It is from the range for private use, and
/// reaches the terminal as a blank.
pub const UNDER_A_PICTURE: &str = "\u{10eeed}";

/// The largest width of a piece, in dots. xterm cuts a picture off at 1,000.
const WIDEST_PIECE: usize = 960;
/// The largest height of a piece, in dots. Small pieces let a slow connection send text between
/// them, and those that have not changed need not be sent at all.
const TALLEST_PIECE: usize = 192;

/// A frame that is still being drawn.
pub struct Surface {
    pub buffer: Buffer,
    /// The pictures, from the back to the front.
    pictures: Vec<PicturePiece>,
}

/// A picture, or a part of one, with the characters that it covers.
#[derive(Debug, PartialEq)]
pub struct PicturePiece {
    pub area: Area,
    pub raster: Raster,
    /// The colours that the dots of `raster` are indices into.
    pub colours: Arc<[Rgb]>,
}

/// All that the terminal is to show.
pub struct Frame {
    pub buffer: Buffer,
    /// Where the text cursor belongs.
    pub cursor: Option<Position>,
    pub renderer: Renderer,
    /// The pieces of the pictures, none of which overlap.
    pub pieces: Vec<PicturePiece>,
}

impl Surface {
    pub fn new(area: Area, style: Style) -> Self {
        let mut buffer = Buffer::empty(area);
        buffer.set_style(area, style);
        Self { buffer, pictures: Vec::new() }
    }

    pub(super) fn add_picture(&mut self, area: Area, raster: Raster, colours: Vec<Rgb>) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].set_symbol(UNDER_A_PICTURE);
        }
        self.pictures.extend((!area.is_empty()).then(|| PicturePiece {
            area,
            raster,
            colours: colours.into(),
        }));
    }

    /// Fades all that has been drawn so far.
    pub fn dim(&mut self, palette: &Palette) {
        self.buffer.content.iter_mut().for_each(|cell| palette.dim(cell));
        for picture in &mut self.pictures {
            picture.colours =
                picture.colours.iter().map(|&colour| palette.dimmed(colour)).collect();
        }
    }

    /// Turns what has been drawn into a frame. The characters under the pictures all get the `base`
    /// style. If their style changed, they would be written again, and that would wipe a part of
    /// the picture.
    pub fn finish(self, base: Style, cursor: Option<Position>, renderer: Renderer) -> Frame {
        let Self { mut buffer, pictures } = self;
        // Each such character belongs to the frontmost picture that covers it. So the pictures
        // are taken from the front to the back, and each claims the characters that are left.
        let mut is_unclaimed: Vec<bool> =
            buffer.content.iter().map(|it| it.symbol() == UNDER_A_PICTURE).collect();
        let mut pieces = Vec::new();
        for picture in pictures.iter().rev() {
            for area in picture.tiles() {
                let claim = |position| {
                    buffer.area.contains(position)
                        && std::mem::take(
                            &mut is_unclaimed[buffer.index_of(position.x, position.y)],
                        )
                };
                pieces
                    .extend(rectangles(area, claim).into_iter().map(|area| picture.cropped(area)));
            }
        }
        for position in pieces.iter().flat_map(|piece| piece.area.positions()) {
            buffer[position] = Cell::new(UNDER_A_PICTURE);
            buffer[position].set_style(base);
        }
        Frame { buffer, cursor, renderer, pieces }
    }
}

impl PicturePiece {
    /// Returns the width and the height of a character, in dots.
    fn character(&self) -> (usize, usize) {
        (
            self.raster.width / usize::from(self.area.width),
            self.raster.height / usize::from(self.area.height),
        )
    }

    /// Cuts its area into parts that are small enough for a piece.
    fn tiles(&self) -> impl Iterator<Item = Area> {
        let area = self.area;
        let (width, height) = self.character();
        let (columns, rows) = (WIDEST_PIECE / width, TALLEST_PIECE / height);
        (area.top()..area.bottom()).step_by(rows).flat_map(move |y| {
            let tile = move |x| Area::new(x, y, columns as u16, rows as u16).intersection(area);
            (area.left()..area.right()).step_by(columns).map(tile)
        })
    }

    /// Returns the part of the picture that covers `area`, which must lie within its own area.
    fn cropped(&self, area: Area) -> Self {
        let (width, height) = self.character();
        let dots = |columns: u16, rows: u16| {
            Point::new(i64::from(columns) * width as i64, i64::from(rows) * height as i64)
        };
        let corner = dots(area.x - self.area.x, area.y - self.area.y);
        let size = dots(area.width, area.height);
        Self {
            area,
            raster: self.raster.cropped(Rect::at(corner, size.x, size.y)),
            colours: self.colours.clone(),
        }
    }
}

/// Returns rectangles that cover exactly those characters of `area` that are `wanted`. Each row is
/// split into runs of wanted characters. A run extends the rectangle just above it if that has the
/// same left and right ends, and otherwise starts a new one. `wanted` is called once for each
/// character.
fn rectangles(area: Area, mut wanted: impl FnMut(Position) -> bool) -> Vec<Area> {
    let mut rectangles: Vec<Area> = Vec::new();
    for row in area.rows() {
        let wanted = row.positions().map(&mut wanted).collect::<Vec<_>>();
        let mut x = row.x;
        for run in wanted.chunk_by(|a, b| a == b) {
            let part = Area { x, width: run.len() as u16, ..row };
            let is_just_above =
                |it: &&mut Area| (it.x, it.width, it.bottom()) == (x, part.width, row.y);
            match rectangles.iter_mut().find(is_just_above) {
                // This is a run of characters that are not wanted.
                _ if !run[0] => {}
                Some(above) => above.height += 1,
                None => rectangles.push(part),
            }
            x = part.right();
        }
    }
    rectangles
}
