//! Which part of the universe is on the board, and how large.

use ratatui::layout::{Position, Rect as Area};

use crate::dashboard::simulation::Scene;
use crate::life::{COORDINATE_LIMIT, Point, Rect, Space};
use crate::picture::View;

/// Each step doubles the size of a cell. From the top: large cells, half blocks, braille dots, and
/// then many cells to a dot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(i32);

impl Zoom {
    pub const CLOSEST: Self = Self(3);
    pub const LARGE: Self = Self(1);
    pub const HALF_BLOCKS: Self = Self(0);
    pub const BRAILLE: Self = Self(-1);
    const FURTHEST: Self = Self(-61);

    /// A pixel is 2^scale cells wide.
    pub fn scale(self) -> u32 {
        (-self.0 - 1).max(0) as u32
    }

    /// How many columns and rows of characters a pixel takes.
    pub fn characters_per_pixel(self) -> (u16, u16) {
        if self >= Self::LARGE { (1 << self.0, 1 << (self.0 - 1)) } else { (1, 1) }
    }

    /// How many columns and rows of pixels a character shows.
    pub fn pixels_per_character(self) -> (u16, u16) {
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

    /// The closest zoom, up to this one, at which `cells` fit in `area` wherever the grid falls.
    fn fitting(self, cells: Rect, area: Area) -> Self {
        let fits = |zoom: &Self| {
            let room = zoom.pixel_at(area.width.into(), area.height.into());
            let slack = if zoom.scale() > 0 { 3 } else { 0 };
            (cells.width >> zoom.scale()) + slack <= room.x
                && (cells.height >> zoom.scale()) + slack <= room.y
        };
        let too_small = area.width < 4 || area.height < 2;
        (Self::FURTHEST.0..=self.0)
            .rev()
            .map(Self)
            .find(|zoom| too_small || fits(zoom))
            .unwrap_or(Self::FURTHEST)
    }

    /// Half blocks are 1:1.
    pub fn ratio(self) -> String {
        match self.0 {
            0.. => format!("{}:1", 1 << self.0),
            -13..0 => format!("1:{}", 1 << -self.0),
            _ => format!("1:2^{}", -self.0),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Camera {
    /// On a torus this is not wrapped, so that a stroke or a selection can cross the edge.
    pub centre: Point,
    pub zoom: Zoom,
    /// While following, the closest zoom to come back to.
    pub following: Option<Zoom>,
    /// The zoom to go back to once large cells are no longer needed.
    before_close_up: Option<Zoom>,
}

impl Camera {
    /// For a new seed: a small torus fills the board, and a pattern is brought into view.
    pub fn framing(scene: &Scene, is_soup: bool, area: Area) -> Self {
        let mut camera = Self {
            centre: Point::ORIGIN,
            zoom: Zoom::HALF_BLOCKS,
            following: None,
            before_close_up: None,
        };
        let space = scene.snapshot.board.space();
        if let Space::Torus(size) = space {
            camera.zoom = Zoom::CLOSEST.fitting(size.rect(), area).max(Zoom::HALF_BLOCKS);
        }
        let in_view = |bounds: Rect| {
            camera.view(area).cells(space).is_some_and(|view| view.union(bounds) == view)
        };
        if !is_soup && !scene.bounds.is_none_or(in_view) {
            camera.fit(scene, camera.zoom, area);
        }
        camera
    }

    pub fn view(&self, area: Area) -> View {
        let (wide, tall) = self.zoom.characters_per_pixel();
        let size = self.zoom.pixel_at(
            i64::from(area.width) + i64::from(wide - 1),
            i64::from(area.height) + i64::from(tall - 1),
        );
        View {
            centre: self.centre,
            scale: self.zoom.scale(),
            width: size.x as usize,
            height: size.y as usize,
        }
    }

    pub fn cell_at(&self, position: Position, area: Area) -> Point {
        let pixel = self.zoom.pixel_at(
            i64::from(position.x) - i64::from(area.x),
            i64::from(position.y) - i64::from(area.y),
        );
        self.view(area).cell_at(pixel)
    }

    /// Of the places that stand for `cell` on a torus, the one that is shown.
    pub fn shown_copy(&self, cell: Point, space: Space) -> Point {
        space.wrap_about(cell, self.centre)
    }

    pub fn look_at(&mut self, cell: Point) {
        let within_limits = |value: i64| value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
        (self.centre, self.following) =
            (Point::new(within_limits(cell.x), within_limits(cell.y)), None);
    }

    pub fn pan(&mut self, pixels: Point) {
        let moved = |centre: i64, pixels: i64| {
            centre.saturating_add(pixels.saturating_mul(1 << self.zoom.scale()))
        };
        self.look_at(Point::new(moved(self.centre.x, pixels.x), moved(self.centre.y, pixels.y)));
    }

    /// Zooms by `steps`, keeping the cell under `pointer` in its place.
    pub fn zoom_by(&mut self, steps: i32, pointer: Option<Position>, space: Space, area: Area) {
        let furthest =
            space.torus().map_or(Zoom::FURTHEST, |size| Zoom::BRAILLE.fitting(size.rect(), area));
        let anchor = pointer.map(|pointer| (pointer, self.cell_at(pointer, area)));
        self.zoom = Zoom(self.zoom.0 + steps).clamp(furthest.min(self.zoom), Zoom::CLOSEST);
        (self.following, self.before_close_up) = (self.following.map(|_| self.zoom), None);
        if let Some((pointer, cell)) = anchor {
            self.look_at(self.centre + (cell - self.cell_at(pointer, area)));
        }
    }

    /// Editing and the marks for changes need cells that are at least a character large.
    pub fn set_close_up(&mut self, needed: bool) {
        if needed && self.zoom < Zoom::LARGE {
            self.before_close_up = Some(std::mem::replace(&mut self.zoom, Zoom::LARGE));
        } else if !needed && let Some(zoom) = self.before_close_up.take() {
            self.zoom = zoom;
        }
    }

    pub fn fit(&mut self, scene: &Scene, closest: Zoom, area: Area) {
        let Some(bounds) = extent(scene) else { return self.look_at(Point::ORIGIN) };
        self.look_at(bounds.centre());
        (self.zoom, self.before_close_up) = (closest.fitting(bounds, area), None);
    }

    /// A pattern's bounds wobble as it runs, so both the place and the zoom have some play.
    pub fn follow(&mut self, scene: &Scene, area: Area) {
        let Some((closest, bounds)) =
            self.following.and_then(|closest| Some((closest, extent(scene)?)))
        else {
            return;
        };
        let with_margin = |parts: i64| {
            Rect::centred(
                bounds.width + bounds.width / parts + 4,
                bounds.height + bounds.height / parts + 4,
            )
        };
        self.zoom = self
            .zoom
            .clamp(closest.fitting(with_margin(2), area), closest.fitting(with_margin(8), area));
        let room = self.zoom.pixel_at(area.width.into(), area.height.into());
        let target = self.shown_copy(bounds.centre(), scene.snapshot.board.space());
        let within_play = |centre: i64, target: i64, room: i64, side: i64| {
            let play = ((room - (side >> self.zoom.scale())) / 2 - 1)
                .clamp(0, room / 6)
                .saturating_mul(1 << self.zoom.scale());
            centre.clamp(target.saturating_sub(play), target.saturating_add(play))
        };
        self.centre = Point::new(
            within_play(self.centre.x, target.x, room.x, bounds.width),
            within_play(self.centre.y, target.y, room.y, bounds.height),
        );
    }

    /// Pans just enough to have `cell` in view, clear of the border.
    pub fn reveal(&mut self, cell: Point, space: Space, area: Area) {
        let room = self.zoom.pixel_at(area.width.into(), area.height.into());
        let pixel = self.view(area).pixel_of(self.shown_copy(cell, space));
        let shown_whole = |side: fn(crate::life::Size) -> i64, room: i64| {
            space.torus().is_some_and(|size| side(size) >> self.zoom.scale() <= room)
        };
        let overshoot = |pixel: i64, room: i64, whole: bool| {
            if whole || room < 4 { 0 } else { pixel - pixel.clamp(1, room - 2) }
        };
        self.pan(Point::new(
            overshoot(pixel.x, room.x, shown_whole(|size| size.width(), room.x)),
            overshoot(pixel.y, room.y, shown_whole(|size| size.height(), room.y)),
        ));
    }
}

/// The bounds, but not spanning a whole torus for the sake of one object that is over its edge.
pub fn extent(scene: &Scene) -> Option<Rect> {
    const LARGEST_TO_UNWRAP: usize = 64 << 10;
    match scene.snapshot.board.space() {
        Space::Torus(_) if scene.bytes <= LARGEST_TO_UNWRAP => {
            scene.snapshot.board.unwrapped_cells().bounds()
        }
        _ => scene.bounds,
    }
}
