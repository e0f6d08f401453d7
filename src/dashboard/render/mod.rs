//! Putting cells and colours on a terminal.
//!
//! Every board, preview and thumbnail is drawn through a [`Renderer`]. Only that knows how many cells fit
//! in a character, so the camera and the panes work alike whichever one is in use.

pub mod glyphs;
mod palette;
mod text;

#[cfg(test)]
pub use palette::rgb_of;
pub use palette::{Palette, Role};
use ratatui::buffer::Buffer;
pub use text::TextRenderer;

use super::layout::Area;
use super::zoom::Zoom;
use crate::life::Point;
use crate::picture::{Picture, Shade};

pub trait Renderer {
    fn grain(&self, zoom: Zoom) -> Grain;

    /// Fills `area`. `pixel` is asked about places that are counted from the top left of that.
    fn draw(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        area: Area,
        zoom: Zoom,
        pixel: &dyn Fn(Point) -> Pixel,
    );
}

/// How cells, pixels and characters relate at one zoom. A *pixel* is the smallest thing that the renderer
/// draws: one cell, or from far away a square of many.
#[derive(Clone, Copy)]
pub struct Grain {
    /// A pixel is 2^this cells wide.
    pub scale: u32,
    /// The columns and rows of characters that a large pixel takes.
    pub characters_per_pixel: (u16, u16),
    /// The columns and rows of small pixels that one character shows.
    pub pixels_per_character: (u16, u16),
}

impl Grain {
    /// The pixel at the top left of a character, counted from the board's corner.
    pub fn pixel_at(self, column: i64, row: i64) -> Point {
        let ((wide, tall), (across, down)) = (self.characters_per_pixel, self.pixels_per_character);
        Point::new(
            (column * i64::from(across)).div_euclid(wide.into()),
            (row * i64::from(down)).div_euclid(tall.into()),
        )
    }

    /// The column and the row of the character that has the top left of `pixel`.
    pub fn character_at(self, pixel: Point) -> Point {
        let ((wide, tall), (across, down)) = (self.characters_per_pixel, self.pixels_per_character);
        Point::new(
            (pixel.x * i64::from(wide)).div_euclid(across.into()),
            (pixel.y * i64::from(tall)).div_euclid(down.into()),
        )
    }
}

/// What is laid over a pixel. Where several share a character, the greatest shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    None,
    /// Shows where the empty cells are.
    Grid,
    Selected,
    /// A live neighbour of the cell under the cursor.
    Neighbour,
    Stamp,
    Cursor,
}

#[derive(Clone, Copy)]
pub struct Pixel {
    pub shade: Shade,
    pub mark: Mark,
    /// If that is to be shown.
    pub live_neighbours: Option<u8>,
    /// 0 unless the rule has more than two.
    pub state: u8,
}

impl Pixel {
    pub fn plain(shade: Shade) -> Self {
        Self { shade, mark: Mark::None, live_neighbours: None, state: 0 }
    }

    pub fn of(picture: &Picture, at: Point) -> Self {
        Self {
            live_neighbours: picture.live_neighbours(at),
            state: picture.state(at),
            ..Self::plain(picture.shade(at))
        }
    }

    fn is_solid(self) -> bool {
        self.shade.is_alive() || self.mark == Mark::Stamp
    }
}
