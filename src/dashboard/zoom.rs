//! How large cells are on the screen.

use crate::dashboard::layout::{Area, BoardArea, take_left, take_top};
use crate::life::{Point, Rect};
use crate::picture::View;

/// Each step doubles the size of a cell. From the closest: cells of several characters, half
/// blocks, braille dots, and then many cells to a dot. Whichever it is, a *pixel* is the smallest
/// thing that is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(i32);

impl Zoom {
    pub const CLOSEST: Self = Self(3);
    /// Four columns by two rows, which leaves room for a gap between cells.
    pub const TILES: Self = Self(2);
    /// Two columns by one row, which is the least that can carry a mark.
    pub const LARGE: Self = Self(1);
    pub const HALF_BLOCKS: Self = Self(0);
    pub const BRAILLE: Self = Self(-1);
    pub const FURTHEST: Self = Self(-61);

    /// Closer by `steps`, which may be negative, and perhaps past either end.
    pub fn closer(self, steps: i32) -> Self {
        Self(self.0 + steps)
    }

    /// A pixel is 2^scale cells wide.
    pub fn scale(self) -> u32 {
        (-self.0 - 1).max(0) as u32
    }

    /// How many columns and rows of characters a pixel takes.
    pub fn characters_per_pixel(self) -> (u16, u16) {
        if self >= Self::LARGE { (1 << self.0, 1 << (self.0 - 1)) } else { (1, 1) }
    }

    /// How many columns and rows of pixels a character shows.
    fn pixels_per_character(self) -> (u16, u16) {
        match self.0 {
            1.. => (1, 1),
            0 => (1, 2),
            _ => (2, 4),
        }
    }

    /// The pixel at the top left of a character, counted from the board's corner.
    pub fn pixel_at(self, column: i64, row: i64) -> Point {
        let ((wide, tall), (across, down)) =
            (self.characters_per_pixel(), self.pixels_per_character());
        Point::new(
            (column * i64::from(across)).div_euclid(wide.into()),
            (row * i64::from(down)).div_euclid(tall.into()),
        )
    }

    /// The column and the row of the character that has the top left of `pixel`.
    pub fn character_at(self, pixel: Point) -> Point {
        let ((wide, tall), (across, down)) =
            (self.characters_per_pixel(), self.pixels_per_character());
        Point::new(
            (pixel.x * i64::from(wide)).div_euclid(across.into()),
            (pixel.y * i64::from(tall)).div_euclid(down.into()),
        )
    }

    /// The closest zoom, up to this one, at which `cells` fit on the board.
    pub fn fitting(self, cells: Rect, board: BoardArea) -> Self {
        let fits = |zoom: &Self| {
            let (room, needed) =
                (board.room(*zoom), |side| View::pixels_to_hold(side, zoom.scale()));
            needed(cells.width) <= room.x && needed(cells.height) <= room.y
        };
        let is_too_small_for_any = board.area.width < 4 || board.area.height < 2;
        let mut closest_first = (Self::FURTHEST.0..=self.0).rev().map(Self);
        closest_first.find(|zoom| is_too_small_for_any || fits(zoom)).unwrap_or(Self::FURTHEST)
    }

    /// As `4:1` or `1:16`. Half blocks are 1:1.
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

    /// What is left for the cells.
    pub fn cells(self, zoom: Zoom) -> Area {
        let mut area = self.area;
        if self.has_axes && zoom >= Zoom::LARGE {
            take_top(&mut area, 1);
            take_left(&mut area, Self::Y_AXIS_WIDTH);
        }
        area
    }

    /// How many whole pixels fit across and down.
    pub fn room(self, zoom: Zoom) -> Point {
        let area = self.cells(zoom);
        zoom.pixel_at(area.width.into(), area.height.into())
    }
}
