//! The part of the screen that a board is drawn in, and how many cells fit in it at each zoom.

use lifeboard::life::{Point, Rect, Size};
use lifeboard::picture::View;

use super::area::{Area, take_left, take_top};
use super::pointer::Pointer;
use super::render::{Grain, Renderer};
use super::zoom::Zoom;

/// The part of the screen that a board is drawn in.
#[derive(Clone, Copy, Default)]
pub struct BoardArea {
    pub area: Area,
    /// Whether large cells get numbered axes, which take its top row and left columns.
    pub has_axes: bool,
    pub renderer: Renderer,
}

impl BoardArea {
    const Y_AXIS_WIDTH: u16 = 4;

    /// Returns another area with the same renderer, for a board that has no axes.
    pub fn within(self, area: Area) -> Self {
        Self { area, has_axes: false, ..self }
    }

    /// Returns the sizes of a pixel and of a character at `zoom`.
    pub fn grain(self, zoom: Zoom) -> Grain {
        self.renderer.grain(zoom)
    }

    /// Returns the area that is left for the cells, beside the axes.
    pub fn cells(self, zoom: Zoom) -> Area {
        let mut area = self.area;
        if self.has_axes && zoom >= Zoom::LARGE {
            take_top(&mut area, 1);
            take_left(&mut area, Self::Y_AXIS_WIDTH);
        }
        area
    }

    /// Returns the dot that `pointer` is on, counted from the top left of the cells.
    pub fn dot_under(self, Pointer { position, dot }: Pointer, zoom: Zoom) -> Point {
        let area = self.cells(zoom);
        let (x, y) = (i64::from(position.x), i64::from(position.y));
        self.grain(zoom).dot_at(x - i64::from(area.x), y - i64::from(area.y)) + dot
    }

    /// Returns how many whole pixels fit across and down.
    pub fn room(self, zoom: Zoom) -> Point {
        let area = self.cells(zoom);
        self.grain(zoom).pixels_in(self.grain(zoom).dot_at(area.width.into(), area.height.into()))
    }

    /// Returns the size of the torus that fills this area at the scale 1:1. It is always measured
    /// as for text, so that it does not depend on the renderer.
    pub fn window(self) -> Size {
        let room = Self { renderer: Renderer::default(), ..self }.room(Zoom::ONE_TO_ONE);
        Size::clamped(room.x, room.y)
    }
}

impl Zoom {
    /// Returns the closest zoom, up to this one, at which `cells` fit on the board.
    pub fn fitting(self, cells: Rect, board: BoardArea) -> Self {
        let fits = |&zoom: &Self| {
            let needed = |side| View::pixels_to_hold(side, board.grain(zoom).scale);
            needed(cells.width) <= board.room(zoom).x && needed(cells.height) <= board.room(zoom).y
        };
        let is_too_small_for_any = board.area.width < 4 || board.area.height < 2;
        let mut closest_first = (Self::FURTHEST.0..=self.0).rev().map(Self);
        closest_first.find(|zoom| is_too_small_for_any || fits(zoom)).unwrap_or(Self::FURTHEST)
    }
}
