//! A *lattice* is the grid of cells that an image shows, if a certain pitch is the right one. This
//! lays it over the pixels, and checks how well it explains them.

use super::pixels::{Colour, Pixels};
use super::seams::Fit;
use crate::life::count::gcd;
use crate::life::{Axis, Point, Rect};

pub struct Lattice {
    pub fit: Fit,
    /// The pixel in the middle of each column of cells, and of each row.
    middles: [Vec<i64>; 2],
    /// The colour all round the pattern, if there is a margin and it is that of dead cells.
    pub margin: Option<Colour>,
    /// The margin's colour, or else the one that most cells have.
    ground: Colour,
    /// The pixels inside the margin, or all of them if there is none.
    inner: Rect,
}

/// In how many of some pairs of cells a line or a gap parts the two.
#[derive(Clone, Copy, PartialEq)]
enum Parted {
    NoPairs,
    None,
    Some,
    All,
}

impl Lattice {
    /// Lays `fit` over the image. `inner` is what lies inside a plain margin, if there is one.
    pub fn new(fit: Fit, pixels: &Pixels, inner: Option<Rect>) -> Self {
        let corner = pixels.at(Point::ORIGIN);
        let area = inner.unwrap_or(pixels.area);
        let mut lattice =
            Self { fit, middles: fit.middles(area), margin: None, ground: corner, inner: area };
        let colours = lattice.cells(pixels).map(|(_, colour)| colour);
        lattice.ground = Colour::commonest(colours).unwrap_or(corner);
        if inner.is_some_and(|inner| lattice.is_margin_of_dead_cells(pixels, inner)) {
            lattice.margin = Some(corner);
            lattice.ground = corner;
            // Lines in the colour of live cells show where the grid ends. Without any, the whole
            // margin is a part of it.
            if !lattice.is_ruled(pixels) {
                lattice.middles = fit.middles(pixels.area);
            }
        }
        lattice
    }

    /// Returns whether the margin round `inner` has the colour of dead cells. It may also be the
    /// outermost line of the grid, or the page that the grid is on.
    fn is_margin_of_dead_cells(&self, pixels: &Pixels, inner: Rect) -> bool {
        let margin = pixels.at(Point::ORIGIN);
        let is_thin = !pixels.area.covers(inner.grown(self.fit.seam_width().round() as i64 + 1));
        let is_solid = self.cells(pixels).all(|(_, colour)| colour.is_like(self.ground));
        let like_it = || self.cells(pixels).filter(|(_, colour)| colour.is_like(margin));
        // On a page, no cell at the border of the grid has the page's colour, unless it is alive.
        let Rect { width, height, .. } = self.frame();
        let on_the_border = like_it().filter(|(cell, _)| self.is_on_the_border(*cell)).count();
        let is_a_page = on_the_border == 0
            || width.min(height) >= 5 && (on_the_border as i64) < (width + height) / 4;
        let has_lines = self.parted(pixels, |it| !it.is_like(margin), Some(margin)) == Parted::All;
        !is_thin && !has_lines && (is_solid || like_it().next().is_some() && !is_a_page)
    }

    /// Returns the rectangle of all the cells, whose top left one is (0,0).
    pub fn frame(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.middles[0].len() as i64, self.middles[1].len() as i64)
    }

    pub fn is_on_the_border(&self, cell: Point) -> bool {
        !self.frame().grown(-1).contains(cell)
    }

    /// Gives each cell with the colour in its middle.
    pub fn cells(&self, pixels: &Pixels) -> impl Iterator<Item = (Point, Colour)> {
        self.frame().points().filter_map(|cell| Some((cell, pixels.at(self.middle_of(cell)?))))
    }

    fn middle_of(&self, cell: Point) -> Option<Point> {
        let middle = |axis: usize, index: i64| self.middles[axis].get(usize::try_from(index).ok()?);
        Some(Point::new(*middle(0, cell.x)?, *middle(1, cell.y)?))
    }

    /// Returns whether `cell` is one, and is unlike the ground.
    fn stands_out(&self, pixels: &Pixels, cell: Point) -> bool {
        self.middle_of(cell).is_some_and(|middle| !pixels.at(middle).is_like(self.ground))
    }

    /// Looks at each two neighbours that are alike and have a `wanted` colour, for another colour
    /// between them. The colour that is `ignored` does not count.
    fn parted(
        &self,
        pixels: &Pixels,
        wanted: impl Fn(Colour) -> bool,
        ignored: Option<Colour>,
    ) -> Parted {
        let mut pairs = 0;
        let mut parted = 0;
        for (cell, colour) in self.cells(pixels).filter(|&(_, colour)| wanted(colour)) {
            let neighbours =
                [Point::new(1, 0), Point::new(0, 1)].map(|by| self.middle_of(cell + by));
            let alike =
                neighbours.into_iter().flatten().filter(|&it| pixels.at(it).is_like(colour));
            for (neighbour, middle) in alike.filter_map(|it| Some((it, self.middle_of(cell)?))) {
                let is_another = |it: Colour| {
                    !it.is_like(colour) && ignored.is_none_or(|other| !it.is_like(other))
                };
                pairs += 1;
                parted += usize::from(
                    Rect::spanning(middle, neighbour).points().any(|it| is_another(pixels.at(it))),
                );
            }
        }
        match parted {
            _ if pairs == 0 => Parted::NoPairs,
            0 => Parted::None,
            _ if parted == pairs => Parted::All,
            _ => Parted::Some,
        }
    }

    /// Returns whether lines are drawn across the ground. They leave no doubt about the pitch.
    pub fn is_ruled(&self, pixels: &Pixels) -> bool {
        let has_lines = |(axis, middles): (Axis, &Vec<i64>)| {
            let start = axis.other().of(self.inner.corner());
            let length = axis.other().side(self.inner);
            let is_a_line = |at: i64| {
                (start..start + length)
                    .all(|along| !pixels.at(axis.point(at, along)).is_like(self.ground))
            };
            middles.windows(2).all(|pair| (pair[0]..pair[1]).any(is_a_line))
        };
        self.parted(pixels, |it| it.is_like(self.ground), None) == Parted::All
            && [Axis::X, Axis::Y].into_iter().zip(&self.middles).all(has_lines)
    }

    /// Returns whether each live cell is a square by itself, with a gap between it and the next.
    pub fn has_gaps(&self, pixels: &Pixels) -> bool {
        let parted = self.parted(pixels, |it| !it.is_like(self.ground), None);
        self.fit.has_even_seams()
            && self.fit.seam_width() >= 1.0
            && matches!(parted, Parted::All | Parted::NoPairs)
    }

    /// Returns whether all that the image shows is cells, or the lines of a grid. Thin strokes that
    /// lie far apart also fit as seams, and would then be lost.
    pub fn explains(&self, pixels: &Pixels) -> bool {
        /// Without lines or gaps a seam comes only from scaling, which moves an edge by about a
        /// pixel. That tells cells apart only if they are a few pixels wide.
        const WIDEST_BLUR: f64 = 2.0;
        const SMALLEST_SCALED_PITCH: f64 = 4.0;
        let pitch = self.fit.pitch;
        let seam = self.fit.seam_width();
        let is_plausible = seam == 0.0
            || self.has_gaps(pixels)
            || seam <= WIDEST_BLUR.min(pitch / 2.5) && pitch >= SMALLEST_SCALED_PITCH;
        let is_in_a_live_cell = |pixel: Point| {
            let after =
                |axis: usize, at: i64| self.middles[axis].partition_point(|&it| it < at) as i64;
            let cell = Point::new(after(0, pixel.x), after(1, pixel.y));
            // The cell's own colour ends at the seam. An outline in another colour lies within it.
            let is_near = |middle: Point| {
                let width = if pixels.differ(pixel, middle) {
                    pitch
                } else {
                    self.fit.side() + seam.min(WIDEST_BLUR)
                };
                (middle - pixel).distance() as f64 <= width / 2.0 + 0.5
            };
            let mut around = Rect::at(cell - Point::new(1, 1), 2, 2).points();
            around.any(|it| self.stands_out(pixels, it) && self.middle_of(it).is_some_and(is_near))
        };
        match self.parted(pixels, |it| it.is_like(self.ground), None) {
            Parted::All => self.fit.has_even_seams() && self.is_ruled(pixels),
            Parted::Some => false,
            Parted::NoPairs | Parted::None => {
                let mut ink = self.inner.points().filter(|&it| !pixels.at(it).is_like(self.ground));
                is_plausible && ink.all(is_in_a_live_cell)
            }
        }
    }

    /// Returns the side of the largest squares, on a grid of their own, that the live cells consist
    /// of. It is 0 if there are no live cells.
    pub fn magnification(&self, pixels: &Pixels) -> u64 {
        let is_alive = |cell: Point| self.stands_out(pixels, cell);
        let along = |axis: Axis| {
            let cells = self.frame().grown(1).points();
            let changes = cells.filter(|&it| is_alive(it) != is_alive(it - axis.point(1, 0)));
            let mut places = changes.map(|cell| axis.of(cell));
            let first = places.next().unwrap_or(0);
            places.map(|place| place.abs_diff(first)).fold(0, gcd)
        };
        gcd(along(Axis::X), along(Axis::Y))
    }

    /// Returns whether each live cell could as well be a block of 2×2. That is so if they all stand
    /// alone, or in diagonal pairs as the blocks of a beacon do.
    pub fn could_be_blocks(&self, pixels: &Pixels) -> bool {
        let stands_alone = |cell: Point| {
            let mut neighbours =
                Point::AROUND.into_iter().filter(|&by| self.stands_out(pixels, cell + by));
            neighbours.next().is_none_or(|by| by.x != 0 && by.y != 0) && neighbours.next().is_none()
        };
        self.frame().points().filter(|&cell| self.stands_out(pixels, cell)).all(stands_alone)
    }
}

/// Returns what lies inside a plain margin, if there is one on all four sides.
pub fn inside_the_margin(pixels: &Pixels) -> Option<Rect> {
    let inner = Rect::around(pixels.area.points().filter(|&it| pixels.differ(it, Point::ORIGIN)))?;
    pixels.area.covers(inner.grown(1)).then_some(inner)
}
