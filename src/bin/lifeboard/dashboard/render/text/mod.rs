//! Draws pixels as characters. How that is done depends on the zoom:
//!
//! ```text
//! zoom      size of a pixel           drawn by
//! 3         8 columns by 4 rows       `large`, as a tile with a gap beside and above it
//! 2         4 columns by 2 rows       `large`, as a tile with a gap beside and above it
//! 1         2 columns by 1 row        `large`
//! 0         half a character          `halves`
//! -1        one dot, as of braille    `dots`
//! below -1  one dot, for many cells   `dots`
//! ```

mod large;
mod painter;
mod small;

use lifeboard::life::Point;
use lifeboard::picture::{CellLabel, Highlight, Picture, Projection, Shade};
use painter::TextPainter;
use ratatui::layout::Position;
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::{OCTANTS, SEXTANTS};

use super::{Grain, Palette, Plot, Role, Surface};
use crate::dashboard::area::Area;
use crate::dashboard::zoom::Zoom;

/// A character filled from below by none to all of its eighths.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Draws the board in text. The variants differ only at zooms below 0, in the characters that they
/// use for dots. Braille and octants have 2 by 4 dots in a character, and sextants have 2 by 3.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextRenderer {
    Braille,
    Octants,
    Sextants,
}

/// All that a picture says of one pixel.
#[derive(Clone, Copy)]
struct Pixel {
    shade: Shade,
    highlight: Highlight,
    /// Whether to show that there is a cell here even if it is empty.
    is_in_a_grid: bool,
    label: CellLabel,
    has_a_badge: bool,
    /// The cell's state, or 0 if the rule has only two.
    state: u8,
}

impl Pixel {
    const EMPTY: Self = Self {
        shade: Shade::Dead,
        highlight: Highlight::None,
        is_in_a_grid: false,
        label: CellLabel { count: None, sign: None },
        has_a_badge: false,
        state: 0,
    };

    fn of(picture: &Picture, at: Point) -> Self {
        Self {
            shade: picture.shade(at),
            highlight: picture.highlight(at),
            is_in_a_grid: picture.has_grid,
            label: if picture.has_labels { picture.label(at) } else { CellLabel::default() },
            has_a_badge: picture.has_labels && picture.has_a_badge(at),
            state: picture.state(at),
        }
    }

    /// Returns whether its background is set off from that of other cells.
    fn is_tinted(self) -> bool {
        matches!(self.highlight, Highlight::Selected | Highlight::Path | Highlight::Unknown)
    }

    /// Returns whether the pixel is drawn filled in, as live cells and the cells of a stamp are.
    fn is_solid(self) -> bool {
        self.shade.is_alive() || self.highlight == Highlight::Stamp
    }
}

impl TextRenderer {
    pub(super) const CLOSEST: Zoom = Zoom(3);

    /// Returns the character for each set of lit dots. Bit `n` of the index stands for dot `n`. The
    /// dots are in rows of two, and are numbered in reading order.
    fn characters(self) -> &'static [char] {
        match self {
            Self::Braille => &BRAILLE,
            Self::Octants => &OCTANTS,
            Self::Sextants => &SEXTANTS,
        }
    }

    pub(super) fn grain(self, zoom: Zoom) -> Grain {
        let Zoom(level) = zoom.min(Self::CLOSEST);
        let one = Point::new(1, 1);
        let (pixel, character) = match level {
            // A dot is a whole character here, and a character is about twice as high as wide.
            1.. => (Point::new(1 << level, 1 << (level - 1)), one),
            0 => (one, Point::new(1, 2)),
            // There are 2^n characters for n dots, and the dots are in rows of two.
            _ => (one, Point::new(2, (self.characters().len().ilog2() / 2).into())),
        };
        Grain { scale: (-level - 1).max(0) as u32, pixel, character }
    }

    pub(super) fn draw(
        self,
        surface: &mut Surface,
        palette: &Palette,
        area: Area,
        zoom: Zoom,
        picture: &Picture,
        projection: Projection,
    ) {
        let painter = TextPainter::new(palette);
        let grain = self.grain(zoom);
        let pixel = |at: Point| Pixel::of(picture, at);
        for position in area.intersection(surface.buffer.area).positions() {
            let dot = grain.dot_at((position.x - area.x).into(), (position.y - area.y).into());
            let at = projection.pixel_at(dot);
            let cell = &mut surface.buffer[position];
            if zoom >= Zoom::LARGE {
                let place = dot - projection.dots_of(at).corner();
                let size = (grain.pixel.x as u16, grain.pixel.y as u16);
                painter.large(cell, pixel(at), Position::new(place.x as u16, place.y as u16), size);
            } else if zoom == Zoom::ONE_TO_ONE {
                painter.halves(cell, pixel(at), pixel(at + Point::new(0, 1)));
            } else {
                let dots = std::array::from_fn(|index| {
                    match Point::new(index as i64 % 2, index as i64 / 2) {
                        offset if offset.y < grain.character.y => pixel(at + offset),
                        // Sextants have no fourth row of dots.
                        _ => Pixel { shade: Shade::Outside, ..Pixel::EMPTY },
                    }
                });
                painter.dots(cell, dots, self.characters());
            }
        }
    }
}

/// Draws `plot` as bars that are one character wide, with their heights rounded up to an eighth of
/// a row.
pub(super) fn plot(surface: &mut Surface, palette: &Palette, area: Area, plot: &Plot) {
    for (column, height) in (0..area.width).zip(&plot.heights) {
        let eighths = (height * f64::from(8 * area.height)).ceil() as u16;
        for row in 0..eighths.div_ceil(8).min(area.height) {
            let colour = match usize::from(column) < plot.first_to_come {
                true => palette.shade(plot.shade),
                false => palette.colour(Role::Border),
            };
            let Some(cell) = surface.buffer.cell_mut((area.x + column, area.bottom() - 1 - row))
            else {
                continue;
            };
            let filled = (eighths - 8 * row).min(8);
            cell.set_char(EIGHTHS[usize::from(filled)]).set_fg(colour);
            // Some fonts' full block stops short of the top of its character.
            if filled == 8 && palette.has_fine_colours() {
                cell.set_bg(colour);
            }
        }
    }
}
