//! Drawing in real pixels, on a terminal that can show pictures.

use lifeboard::life::{Point, Rect};
use lifeboard::picture::{Ink, Picture, Projection, Raster, Shade, paint};

use super::{Grain, Palette, Plot, Surface};
use crate::config::Protocol;
use crate::dashboard::area::Area;
use crate::dashboard::zoom::Zoom;

/// The side of a cell at the closest zoom, in dots.
const LARGEST_CELL: i64 = 64;
/// The side, in dots, of the smallest cell that gets grid lines. In a smaller cell they would take
/// too much of the room.
pub const SMALLEST_CELL_IN_A_GRID: i64 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PixelRenderer {
    pub(super) protocol: Protocol,
    /// The width and the height of a character, in dots.
    pub(super) character: Point,
}

impl PixelRenderer {
    pub(super) fn new(protocol: Protocol, (width, height): (u16, u16)) -> Self {
        Self {
            protocol,
            character: Point::new(width.clamp(2, 64).into(), height.clamp(4, 128).into()),
        }
    }

    /// Returns how large cells are at this zoom, which is about as large as they are in text. So a
    /// board that fills the window in text fits it here too, and a change of renderer leaves the
    /// view as it was.
    pub(super) fn grain(self, Zoom(level): Zoom) -> Grain {
        // At zoom 0 a cell in text is one column wide and half a row high. Each level of zoom
        // doubles or halves that side. Six doublings take even one dot to `LARGEST_CELL`.
        let usual = self.character.x.min(self.character.y / 2);
        let halvings = (-level).max(0) as u32;
        let side = (usual << level.clamp(0, 6) >> halvings).clamp(1, LARGEST_CELL);
        // Once a pixel is down to one dot, each further halving doubles the cells along its side.
        let scale = halvings.saturating_sub(usual.ilog2());
        Grain { scale, pixel: Point::new(side, side), character: self.character }
    }

    /// Returns the first zoom, from `Zoom::TILES` inwards, at which cells have their largest size.
    pub(super) fn closest_zoom(self) -> Zoom {
        let is_the_largest = |&zoom: &Zoom| self.grain(zoom).pixel.x == LARGEST_CELL;
        (Zoom::TILES.0..6).map(Zoom).find(is_the_largest).unwrap_or(Zoom(6))
    }

    /// Returns a raster of dead cells that is the size of `area`.
    fn blank(self, area: Area) -> Raster {
        let (width, height) = (self.character.x as usize, self.character.y as usize);
        Raster::new(
            usize::from(area.width) * width,
            usize::from(area.height) * height,
            Ink::Shade(Shade::Dead),
        )
    }

    pub(super) fn draw(
        self,
        surface: &mut Surface,
        palette: &Palette,
        area: Area,
        picture: &Picture,
        projection: Projection,
    ) {
        let mut raster = self.blank(area);
        paint(&mut raster, picture, projection, projection.pixel.x >= SMALLEST_CELL_IN_A_GRID);
        surface.add_picture(area, raster, palette.inks(&picture.shades_of_states));
    }

    pub(super) fn plot(self, surface: &mut Surface, palette: &Palette, area: Area, plot: &Plot) {
        let mut raster = self.blank(area);
        let (width, height) = (raster.width as i64, raster.height as i64);
        let ink = Ink::Shade(plot.shade).index();
        // The rows are painted from the bottom up. The columns that are still to come borrow the
        // grey ink of the grid's tenth lines.
        for (up, row) in (0..).zip(raster.rows_mut(Rect::at(Point::ORIGIN, width, height)).rev()) {
            let share = f64::from(up) / height as f64;
            for (column, (dot, &filled)) in row.iter_mut().zip(&plot.heights).enumerate() {
                if filled > share {
                    *dot = if column < plot.first_to_come { ink } else { Ink::TenthLine.index() };
                }
            }
        }
        // If the plot is in a colour that the rule gives a state, passing its shade here puts that
        // exact colour among the inks.
        surface.add_picture(area, raster, palette.inks(&[plot.shade]));
    }
}
