//! Pixels as characters: large cells, half blocks or braille.

mod large;
mod painter;
mod small;

use painter::Painter;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::{Grain, Palette, Pixel, Renderer};
use crate::dashboard::layout::Area;
use crate::dashboard::zoom::Zoom;
use crate::life::Point;

/// Works on any terminal. From the closest zoom, it draws cells of several characters, half blocks,
/// braille dots, and then many cells to a dot.
pub struct TextRenderer;

impl Renderer for TextRenderer {
    fn grain(&self, Zoom(level): Zoom) -> Grain {
        let (characters_per_pixel, pixels_per_character) = match level {
            1.. => ((1 << level, 1 << (level - 1)), (1, 1)),
            0 => ((1, 1), (1, 2)),
            _ => ((1, 1), (2, 4)),
        };
        Grain { scale: (-level - 1).max(0) as u32, characters_per_pixel, pixels_per_character }
    }

    fn draw(
        &self,
        buffer: &mut Buffer,
        palette: &Palette,
        area: Area,
        zoom: Zoom,
        pixel: &dyn Fn(Point) -> Pixel,
    ) {
        let (painter, grain) = (Painter::new(palette), self.grain(zoom));
        let (wide, tall) = grain.characters_per_pixel;
        for position in area.intersection(buffer.area).positions() {
            let (column, row) = (position.x - area.x, position.y - area.y);
            let (at, cell) = (grain.pixel_at(column.into(), row.into()), &mut buffer[position]);
            if zoom >= Zoom::LARGE {
                painter.large(
                    cell,
                    pixel(at),
                    Position::new(column % wide, row % tall),
                    (wide, tall),
                );
            } else if zoom == Zoom::ONE_TO_ONE {
                painter.halves(cell, pixel(at), pixel(at + Point::new(0, 1)));
            } else {
                let dot = |index: usize| pixel(at + Point::new(index as i64 % 2, index as i64 / 2));
                painter.braille(cell, std::array::from_fn(dot));
            }
        }
    }
}
