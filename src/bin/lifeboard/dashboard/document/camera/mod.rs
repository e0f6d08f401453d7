//! The camera: which part of the universe is on the board, and how large it is shown.
//!
//! Distances come in three units. A *cell* is a square of the universe. A *pixel* is one cell or,
//! when zoomed far out, a square of many. A *dot* is the smallest thing that the renderer can draw,
//! and a pixel covers one or more of them. A *closer* zoom is a greater one.

mod following;

pub use following::Following;
use lifeboard::catalogue::Behaviour;
use lifeboard::life::{COORDINATE_LIMIT, Point, Rect, Rule, Size, Space};
use lifeboard::picture::{Projection, View};
use lifeboard::seed::SeedKind;

use crate::dashboard::board_area::BoardArea;
use crate::dashboard::document::Scene;
use crate::dashboard::pointer::Pointer;
use crate::dashboard::zoom::Zoom;

/// A seed of up to this many cells is shown large, if it fits so.
const FEW_CELLS: u128 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Camera {
    /// The cell in the middle of the view. On a torus this is not wrapped, so that a stroke or a
    /// selection can cross the edge.
    centre: Point,
    /// How many dots the view has been dragged beyond the centre. This is less than one pixel.
    nudge: Point,
    /// Whether the rule of the last scene was a hexagonal one.
    is_hexagonal: bool,
    zoom: Zoom,
    aim: Aim,
    /// The zoom to go back to once large cells are no longer needed.
    before_close_up: Option<Zoom>,
}

/// How the camera came to point where it does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// It was put on the cells, which may have moved since.
    AtTheCells,
    /// The user has panned it, perhaps to an empty place on purpose.
    Panned,
    /// It was fitted to the pattern without its escaping spaceships.
    AtTheCore,
    /// It moves and zooms by itself to keep the pattern in view.
    Following(Following),
}

impl Camera {
    /// Returns the camera that a new seed starts with. A soup is simply shown about the origin. A
    /// built-in pattern that travels or spreads is followed, unless the board is bounded. A few
    /// cells of the user's own, or a small still life or oscillator, are shown large and followed.
    /// So are more cells, if a bounded board has more room for them than the view.
    pub fn framing(scene: &Scene, kind: SeedKind, board: BoardArea) -> Self {
        let space = scene.snapshot.board.space();
        let mut camera = Self::showing(scene, board);
        let Some(bounds) = scene.bounds.filter(|_| kind != SeedKind::Soup) else { return camera };
        let usual = camera.zoom;
        let follow =
            |closest, furthest| Aim::Following(Following { closest, furthest, is_automatic: true });
        match kind {
            SeedKind::BuiltIn(Behaviour::Gun { .. }) => {}
            SeedKind::BuiltIn(Behaviour::Puffer { .. } | Behaviour::Rake { .. })
                if space.extent().is_none() =>
            {
                camera.aim = follow(usual, Zoom::HALF_SIZE);
            }
            SeedKind::BuiltIn(
                Behaviour::Methuselah { .. }
                | Behaviour::Spaceship { .. }
                | Behaviour::Replicator { .. }
                | Behaviour::Spreader { .. },
            ) if space.extent().is_none() => {
                camera.aim = follow(usual, Zoom::FURTHEST);
            }
            SeedKind::Own
            | SeedKind::BuiltIn(Behaviour::StillLife | Behaviour::Oscillator { .. }) => {
                let closest = if scene.population <= FEW_CELLS { Zoom::TILES } else { usual };
                let zoom = closest.fitting(bounds.grown(1), board);
                let furthest = Self::whole_board(space, board);
                if zoom > if space.extent().is_some() { furthest } else { usual } {
                    camera.zoom = zoom;
                    camera.centre = bounds.centre();
                    camera.aim = follow(zoom, furthest);
                }
            }
            _ => {}
        }
        if !camera.shows(bounds, space, board) {
            camera.centre = bounds.centre();
            camera.zoom = camera.zoom.fitting(bounds, board);
        }
        camera
    }

    /// Returns a camera for a *sample*, which is a seed that demonstrates a rule and needs the
    /// whole board to spread over. A Wolfram rule grows downwards, so its seed is put at the top.
    pub fn on_a_sample(scene: &Scene, board: BoardArea) -> Self {
        let mut camera = Self::showing(scene, board);
        if scene.snapshot.rule.grows_downwards() && scene.snapshot.board.space() == Space::Plane {
            camera.zoom = Zoom::HALF_SIZE;
            camera.pan(Point::new(0, (board.room(camera.zoom).y - 1) / 2), board);
        }
        camera
    }

    /// Returns a camera that looks closely at `area`, and at some of what is around it.
    pub fn on_a_place(area: Rect, rule: &Rule, board: BoardArea) -> Self {
        const SURROUNDINGS: i64 = 3;
        Self::at(area.centre(), Zoom::LARGE.fitting(area.grown(SURROUNDINGS), board), rule)
    }

    /// Returns the closest camera that has all of `area` in view, with no cell cut off.
    pub fn on_all_of(area: Rect, rule: &Rule, board: BoardArea) -> Self {
        let holds_it = |camera: &Self| {
            let pixels =
                Rect::at(Point::ORIGIN, board.room(camera.zoom).x, board.room(camera.zoom).y);
            let [xs, ys] = [[area.x, area.right() - 1], [area.y, area.bottom() - 1]];
            let mut corners = xs.into_iter().flat_map(|x| ys.map(|y| Point::new(x, y)));
            corners.all(|cell| pixels.contains(camera.view(board).pixel_of(cell)))
        };
        let closest = board.renderer.closest_zoom().fitting(area, board);
        let at = |steps_out: i32| {
            Self::at(area.centre(), closest.closer(-steps_out).max(Zoom::FURTHEST), rule)
        };
        // Rows of hexagons slant, and so may need more room than their number of cells.
        (0..3).map(at).find(holds_it).unwrap_or(at(0))
    }

    /// Returns a camera on `centre`, as if the user had panned there.
    pub fn at(centre: Point, zoom: Zoom, rule: &Rule) -> Self {
        let nudge = Point::ORIGIN;
        let is_hexagonal = rule.is_hexagonal();
        Self { centre, nudge, is_hexagonal, zoom, aim: Aim::Panned, before_close_up: None }
    }

    /// Returns a camera that looks at the origin. A small board fills the pane, with its frame if
    /// it has one.
    fn showing(scene: &Scene, board: BoardArea) -> Self {
        let space = scene.snapshot.board.space();
        let zoom = Self::whole_board(space, board).max(Zoom::ONE_TO_ONE);
        Self { aim: Aim::AtTheCells, ..Self::at(Point::ORIGIN, zoom, &scene.snapshot.rule) }
    }

    /// Returns the closest zoom that shows all of `space`, with its frame if it has one.
    fn whole_board(space: Space, board: BoardArea) -> Zoom {
        space.extent().map_or(Zoom::FURTHEST, |size| {
            let with_frame = size.rect().grown(space.has_a_rim().into());
            board.renderer.closest_zoom().fitting(with_frame, board)
        })
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// Returns the same camera, but no closer than `board` can be drawn.
    pub fn suited_to(self, board: BoardArea) -> Self {
        let limited = |zoom: Zoom| zoom.min(board.renderer.closest_zoom());
        let following = self.following().map(|it| Following {
            closest: limited(it.closest),
            furthest: limited(it.furthest),
            ..it
        });
        Self { zoom: limited(self.zoom), ..self }.with_following(following)
    }

    pub fn is_fitted_to_the_core(&self) -> bool {
        self.aim == Aim::AtTheCore
    }

    /// Returns the pixels that count as in view. In text those include any that the board's edge
    /// cuts through.
    pub fn view(&self, board: BoardArea) -> View {
        let area = board.cells(self.zoom);
        let grain = board.grain(self.zoom);
        let cut = if board.renderer.has_pixels() {
            Point::ORIGIN
        } else {
            grain.pixel - Point::new(1, 1)
        };
        let size = grain.pixels_in(grain.dot_at(area.width.into(), area.height.into()) + cut);
        let width = size.x as usize;
        let height = size.y as usize;
        let is_hexagonal = self.is_hexagonal;
        View { centre: self.centre, scale: grain.scale, width, height, is_hexagonal }
    }

    /// Returns where the pixels are drawn. Its view has a margin round that of [`Camera::view`], to
    /// fill what a drag or an offset row uncovers.
    pub fn projection(&self, board: BoardArea) -> Projection {
        let view = self.view(board);
        let area = board.cells(self.zoom);
        let grain = board.grain(self.zoom);
        let margin = if board.renderer.has_pixels() || self.is_hexagonal { 2 } else { 0 };
        let mut origin = -grain.dots_in(Point::new(margin as i64, margin as i64));
        if board.renderer.has_pixels() {
            // The dots that are left over after the whole pixels are shared between the two sides.
            let spare = grain.dot_at(area.width.into(), area.height.into())
                - grain.dots_in(board.room(self.zoom));
            let nudge = self.nudge - grain.dots_in(grain.pixels_in(self.nudge));
            origin = origin + Point::new(spare.x / 2, spare.y / 2) - nudge;
        }
        let view =
            View { width: view.width + 2 * margin, height: view.height + 2 * margin, ..view };
        Projection { view, pixel: grain.pixel, origin }
    }

    /// Returns whether all of `cells` are in view.
    pub fn shows(&self, cells: Rect, space: Space, board: BoardArea) -> bool {
        let Some(shown) = self.view(board).cells(space) else { return false };
        let cells = cells.moved(self.shown_copy(cells.centre(), space) - cells.centre());
        space
            .extent()
            .is_some_and(|size| size.width() <= shown.width && size.height() <= shown.height)
            || shown.covers(cells)
    }

    /// Returns the cell under `pointer`, whether or not the universe has such a cell.
    /// `cell_on_the_board_at` checks that.
    pub fn cell_at(&self, pointer: Pointer, board: BoardArea) -> Point {
        let projection = self.projection(board);
        projection.view.cell_at(projection.pixel_at(board.dot_under(pointer, self.zoom)))
    }

    /// Returns the cell under `pointer`, unless that is beyond the edge of the board.
    pub fn cell_on_the_board_at(
        &self,
        space: Space,
        pointer: Pointer,
        board: BoardArea,
    ) -> Option<Point> {
        let cell = self.cell_at(pointer, board);
        let shown = self.projection(board).view.cells(space)?;
        (shown.contains(cell) && self.shown_copy(cell, space) == cell).then_some(cell)
    }

    /// Returns the place at which `cell` is shown. On a torus many places stand for the same cell.
    pub fn shown_copy(&self, cell: Point, space: Space) -> Point {
        let Self { centre, is_hexagonal, .. } = *self;
        View { centre, scale: 0, width: 1, height: 1, is_hexagonal }.shown_copy(cell, space)
    }

    /// Centres on `cell`, from close enough to see single cells.
    pub fn visit(&mut self, cell: Point) {
        self.zoom = self.zoom.max(Zoom::ONE_TO_ONE);
        self.look_at(cell, Aim::AtTheCells);
    }

    /// Moves the camera to where the cells go when they leave `space` for the plane, on which each
    /// has only one place.
    pub fn unwrap_from(&mut self, space: Space) {
        self.centre = space.wrap(self.centre);
        if let Aim::Following(following) = &mut self.aim {
            following.furthest = Zoom::FURTHEST;
        }
    }

    pub fn pan(&mut self, pixels: Point, board: BoardArea) {
        // Among hexagons, the cell straight below the centre has a greater x.
        let shear = self.view(board).shear(self.moved_by_pixels(self.centre, pixels, board).y);
        self.look_at(
            self.moved_by_pixels(self.centre, pixels + Point::new(shear, 0), board),
            Aim::Panned,
        );
    }

    /// Pans by this many `dots`. What is left over after the whole pixels is kept for the next
    /// drag.
    pub fn drag(&mut self, dots: Point, board: BoardArea) {
        let grain = board.grain(self.zoom);
        let dots = dots + self.nudge - grain.dots_in(grain.pixels_in(self.nudge));
        self.pan(grain.pixels_in(dots), board);
        self.nudge = dots - grain.dots_in(grain.pixels_in(dots));
    }

    /// Returns `cell` moved by this many `pixels`, but not past the limits of the plane.
    pub fn moved_by_pixels(&self, cell: Point, pixels: Point, board: BoardArea) -> Point {
        let moved = |from: i64, pixels: i64| {
            from.saturating_add(pixels.saturating_mul(1 << board.grain(self.zoom).scale))
        };
        within_limits(Point::new(moved(cell.x, pixels.x), moved(cell.y, pixels.y)))
    }

    fn look_at(&mut self, cell: Point, aim: Aim) {
        self.centre = within_limits(cell);
        self.nudge = Point::ORIGIN;
        self.aim = aim;
    }

    /// Zooms in about the centre by `steps`, or out if that is negative. Automatic following stops,
    /// since it would zoom straight back. Following that the user has asked for goes on, at the new
    /// zoom only.
    pub fn zoom_by(&mut self, steps: i32, space: Space, board: BoardArea) {
        let furthest = space
            .extent()
            .map_or(Zoom::FURTHEST, |size| Zoom::HALF_SIZE.fitting(size.rect(), board));
        let closest = board.renderer.closest_zoom();
        self.zoom = self.zoom.min(closest).closer(steps).clamp(furthest.min(self.zoom), closest);
        self.nudge = Point::ORIGIN;
        self.before_close_up = None;
        self.aim = match self.aim {
            Aim::Following(following) if !following.is_automatic => {
                Aim::Following(Following { closest: self.zoom, furthest: self.zoom, ..following })
            }
            Aim::Panned => Aim::Panned,
            _ => Aim::AtTheCells,
        };
    }

    /// Zooms, keeping the cell under `pointer` in its place.
    pub fn zoom_about(&mut self, pointer: Pointer, steps: i32, space: Space, board: BoardArea) {
        let before = self.projection(board);
        let dot = board.dot_under(pointer, self.zoom);
        let cell = self.cell_at(pointer, board);
        let within = dot - before.dots_of(before.pixel_at(dot)).corner();
        self.zoom_by(steps, space, board);
        let after = self.projection(board);
        let corner = after.dots_of(after.view.pixel_of(cell)).corner();
        // In real pixels, it is the very same part of the cell that stays under the pointer.
        let scaled = |dots: i64| dots.clamp(0, before.pixel.x - 1) * after.pixel.x / before.pixel.x;
        let dot = board.dot_under(pointer, self.zoom);
        let within = if board.renderer.has_pixels() {
            Point::new(scaled(within.x), scaled(within.y))
        } else {
            dot - after.dots_of(after.pixel_at(dot)).corner()
        };
        self.drag(corner + within - dot, board);
    }

    /// Zooms in if large cells are `needed`, and back out when they no longer are. Editing and the
    /// signs on cells need cells that are at least a character large.
    pub fn set_close_up(&mut self, needed: bool) {
        if needed && self.zoom < Zoom::LARGE {
            self.before_close_up = Some(std::mem::replace(&mut self.zoom, Zoom::LARGE));
        } else if !needed && let Some(zoom) = self.before_close_up.take() {
            self.zoom = zoom;
        }
    }

    /// Moves the camera to the cells if a change of zoom from that of `before` has lost them. An
    /// empty place that the user had panned to is left in view.
    pub fn find_the_cells(&mut self, before: &Self, scene: &Scene, board: BoardArea) {
        let cells = &scene.snapshot.board;
        let space = scene.snapshot.board.space();
        let Some((subject, nearest)) = scene.subject().zip(cells.live_cell_near(self.centre))
        else {
            return;
        };
        let near = Rect::at(nearest, 1, 1);
        let was_panned = before.aim == Aim::Panned;
        if self.shows(subject, space, board) || (was_panned && !before.shows(near, space, board)) {
            return;
        }
        let room = board.room(self.zoom);
        // The nearest live cell is well in view if it has a quarter of the view's shorter side all
        // round it.
        let is_well_in_view =
            (room.x.min(room.y) / 4).checked_shl(board.grain(self.zoom).scale).is_some_and(
                |margin| self.shows(near.grown(margin.min(COORDINATE_LIMIT / 2)), space, board),
            );
        let fits = self.zoom.fitting(subject, board) == self.zoom;
        if fits && (!was_panned || before.shows(subject, space, board)) {
            self.centre = self.shown_copy(subject.centre(), space);
        } else if !is_well_in_view {
            self.centre = nearest;
        }
    }

    /// Centres and zooms so that the pattern fits in the view. If spaceships are escaping, calls
    /// alternate between leaving them out and including them.
    pub fn fit(&mut self, scene: &Scene, board: BoardArea) {
        let (target, aim) = match scene.core {
            Some(core) if self.aim != Aim::AtTheCore => (Some(core), Aim::AtTheCore),
            _ => (scene.bounds, Aim::AtTheCells),
        };
        self.look_at(target.map_or(Point::ORIGIN, Rect::centre), aim);
        if let Some(target) = target {
            self.zoom = Zoom::LARGE.fitting(target, board);
            self.before_close_up = None;
        }
    }

    /// Takes on the grid of `rule`, which is of squares or of hexagons.
    pub fn suit_the_rule(&mut self, rule: &Rule) {
        self.is_hexagonal = rule.is_hexagonal();
    }

    /// Pans just enough to have `cell` in view, clear of the border.
    pub fn reveal(&mut self, cell: Point, space: Space, board: BoardArea) {
        let room = board.room(self.zoom);
        let pixel = self.view(board).pixel_of(self.shown_copy(cell, space));
        // This gives how many pixels the cell lies beyond the view less a border of one pixel,
        // along one axis. It is 0 if the whole torus is in view along that axis, or if the view is
        // tiny.
        let overshoot = |pixel: i64, room: i64, side: fn(Size) -> i64| {
            let is_shown_whole = space
                .plain_torus()
                .is_some_and(|size| side(size) >> board.grain(self.zoom).scale <= room);
            if is_shown_whole || room < 4 { 0 } else { pixel - pixel.clamp(1, room - 2) }
        };
        let x = overshoot(pixel.x, room.x, Size::width);
        let y = overshoot(pixel.y, room.y, Size::height);
        self.pan(Point::new(x, y), board);
    }
}

fn within_limits(cell: Point) -> Point {
    let clamp = |value: i64| value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
    Point::new(clamp(cell.x), clamp(cell.y))
}
