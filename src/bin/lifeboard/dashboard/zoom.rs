//! How large cells are on the screen, and how many of them fit on the board. The renderer decides
//! how a zoom comes out in pixels and dots.

use lifeboard::life::{Point, Rect, Size};
use lifeboard::picture::View;

use crate::dashboard::layout::{Area, BoardArea, take_left, take_top};
use crate::dashboard::pointer::Pointer;
use crate::dashboard::render::{Grain, Renderer};

/// A level of zoom. In text a cell is 2 to the power of this many columns wide, so each step
/// doubles its size. A greater zoom is *closer*, and a negative one puts several cells in a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub i32);

impl Zoom {
    /// Four columns by two rows, which leaves room for a gap between cells.
    pub const TILES: Self = Self(2);
    /// Two columns by one row. This is the smallest cell that can hold a mark, such as a digit.
    pub const LARGE: Self = Self(1);
    /// One column by half a row.
    pub const ONE_TO_ONE: Self = Self(0);
    /// Half a column wide. In text, this is the furthest zoom at which each cell has a dot of its
    /// own.
    pub const HALF_SIZE: Self = Self(-1);
    pub const FURTHEST: Self = Self(-61);

    /// Returns the zoom that is closer by `steps`, which may be negative. It may lie past either
    /// end of the range.
    pub fn closer(self, steps: i32) -> Self {
        Self(self.0 + steps)
    }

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

    /// Returns the zoom as a ratio, such as `4:1` or `1:16`.
    pub fn ratio(self) -> String {
        match self.0 {
            0.. => format!("{}:1", 1 << self.0),
            -13..0 => format!("1:{}", 1 << -self.0),
            _ => format!("1:2^{}", -self.0),
        }
    }
}

impl BoardArea {
    const Y_AXIS_WIDTH: u16 = 4;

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
