//! Putting cells and colours on a terminal.
//!
//! Every board, preview, thumbnail and plot is drawn through the [`Renderer`]. Only that knows how
//! many cells fit in a character, so the camera and the panes work alike whether it draws text or
//! real pixels.
//!
//! Four units of size are used here:
//!
//! - A *cell* is a square of the universe. But ratatui's type `Cell`, and most variables called
//!   `cell` in this folder, stand for one character of the screen.
//! - A *pixel* is a square that gets one shade: one cell, or from far away a square of many. A
//!   pixel of the screen itself is called a *real pixel*.
//! - A *dot* is the smallest thing that can be drawn: a real pixel, or in text a whole character or
//!   a part of one.
//! - A *character* is one column of one row of the terminal.

pub mod glyphs;
mod palette;
mod pixels;
mod surface;
mod text;

use lifeboard::life::Point;
use lifeboard::picture::{Picture, Projection, Shade};
#[cfg(test)]
pub use palette::rgb_of;
pub use palette::{Palette, Role};
use pixels::PixelRenderer;
pub use surface::{Frame, PicturePiece, Surface, UNDER_A_PICTURE};
use text::TextRenderer;

use super::area::Area;
use super::zoom::Zoom;
use crate::config::{Graphics, Protocol};

/// The way in which cells are drawn: as characters, or as pictures in real pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Renderer {
    Text(TextRenderer),
    Pixels(PixelRenderer),
}

/// How cells, pixels, dots and characters relate at one zoom. [`Projection`] explains pixels and
/// dots.
#[derive(Clone, Copy)]
pub struct Grain {
    /// A pixel is 2^`scale` cells wide and high.
    pub scale: u32,
    /// The width and the height of a pixel, in dots.
    pub pixel: Point,
    /// The width and the height of a character, in dots.
    pub character: Point,
}

/// A count over time, as columns that are filled from below.
pub struct Plot {
    /// How full each column is, from 0 to 1. [`Renderer::columns_in`] says how many there can be,
    /// and the rest stay empty.
    pub heights: Vec<f64>,
    /// The index of the first column that lies after the generation on show. It and the later
    /// columns are grey.
    pub first_to_come: usize,
    pub shade: Shade,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::Text(TextRenderer::Braille)
    }
}

impl Renderer {
    /// Makes the renderer for `graphics`, taking `Auto` to mean plain text. `character` is the
    /// width and the height of a character in real pixels, which only the pixel renderer uses.
    pub fn new(graphics: Graphics, character: (u16, u16)) -> Self {
        match graphics {
            Graphics::Auto | Graphics::Text => Self::default(),
            Graphics::Octants => Self::Text(TextRenderer::Octants),
            Graphics::Sextants => Self::Text(TextRenderer::Sextants),
            Graphics::Pixels(protocol) => Self::Pixels(PixelRenderer::new(protocol, character)),
        }
    }

    /// Returns the picture protocol, or `None` for text.
    pub fn protocol(self) -> Option<Protocol> {
        if let Self::Pixels(pixels) = self { Some(pixels.protocol) } else { None }
    }

    /// Returns whether it draws in real pixels rather than in text.
    pub fn has_pixels(self) -> bool {
        self.protocol().is_some()
    }

    pub fn grain(self, zoom: Zoom) -> Grain {
        match self {
            Self::Text(text) => text.grain(zoom),
            Self::Pixels(pixels) => pixels.grain(zoom),
        }
    }

    pub fn closest_zoom(self) -> Zoom {
        match self {
            Self::Text(_) => TextRenderer::CLOSEST,
            Self::Pixels(pixels) => pixels.closest_zoom(),
        }
    }

    /// Returns whether there are lines or gaps between all the cells, the empty ones too.
    pub fn shows_a_grid(self, zoom: Zoom) -> bool {
        match self {
            Self::Text(_) => zoom >= Zoom::TILES,
            Self::Pixels(_) => self.grain(zoom).pixel.x >= pixels::SMALLEST_CELL_IN_A_GRID,
        }
    }

    /// Returns how large cells are, as `4:1`, `1:16` or `9 px`.
    pub fn describe(self, zoom: Zoom) -> String {
        let Grain { scale, pixel, .. } = self.grain(zoom);
        match self {
            Self::Text(_) => zoom.min(self.closest_zoom()).ratio(),
            Self::Pixels(_) if scale == 0 => format!("{} px", pixel.x),
            Self::Pixels(_) => Zoom(-(scale as i32)).ratio(),
        }
    }

    /// Fills `area` with `picture`. The dots of `projection` are counted from the top left corner
    /// of `area`.
    pub fn draw(
        self,
        surface: &mut Surface,
        palette: &Palette,
        area: Area,
        zoom: Zoom,
        picture: &Picture,
        projection: Projection,
    ) {
        match self {
            Self::Text(text) => text.draw(surface, palette, area, zoom, picture, projection),
            Self::Pixels(pixels) => pixels.draw(surface, palette, area, picture, projection),
        }
    }

    /// Returns how many columns a plot has in `area`.
    pub fn columns_in(self, area: Area) -> usize {
        let per_character = if let Self::Pixels(pixels) = self { pixels.character.x } else { 1 };
        usize::from(area.width) * per_character as usize
    }

    pub fn plot(self, surface: &mut Surface, palette: &Palette, area: Area, plot: &Plot) {
        match self {
            Self::Text(_) => text::plot(surface, palette, area, plot),
            Self::Pixels(pixels) => pixels.plot(surface, palette, area, plot),
        }
    }
}

impl Grain {
    /// Returns the dot at the top left of the character in this column and row.
    pub fn dot_at(self, column: i64, row: i64) -> Point {
        Point::new(column * self.character.x, row * self.character.y)
    }

    /// Returns the column and the row of the character that contains `dot`.
    pub fn character_at(self, dot: Point) -> Point {
        Point::new(dot.x.div_euclid(self.character.x), dot.y.div_euclid(self.character.y))
    }

    /// Converts a width and a height from dots to whole pixels, rounding down.
    pub fn pixels_in(self, dots: Point) -> Point {
        Point::new(dots.x.div_euclid(self.pixel.x), dots.y.div_euclid(self.pixel.y))
    }

    /// Converts a width and a height from pixels to dots.
    pub fn dots_in(self, pixels: Point) -> Point {
        Point::new(pixels.x * self.pixel.x, pixels.y * self.pixel.y)
    }
}
