//! The shape of a universe: how far it extends, and what happens at its edges.

mod suffix;
mod topology;

use std::fmt;

pub use topology::{Edges, Topology, Tube};

use super::{Axis, Cells, Error, Point, Rect, Result, Size};

/// A universe: the infinite plane, a bounded board or a tube.
///
/// A *plain torus* is a bounded board whose opposite edges are joined with no shift or twist. Every
/// place on it is like every other, so it is shown and edited as if it repeated for ever: any point
/// stands for a cell, which [`Space::wrap`] finds.
///
/// Other bounded boards and tubes have a *rim*, which is the cells along their edges. Only the
/// points in [`Space::rect`] are cells there, and [`Space::resolve`] finds the neighbours that a
/// cell on the rim has beyond an edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Space {
    /// The infinite plane.
    #[default]
    Plane,
    /// A board with a width and a height, and the way in which its edges are joined.
    Bounded(Size, Topology),
    /// A board that is endless in one direction.
    Tube(Tube),
}

impl Space {
    /// Returns the plain torus of this size.
    pub fn torus(size: Size) -> Self {
        Self::Bounded(size, Topology::Torus)
    }

    /// Makes a bounded board. A shift is reduced to less than the length of its side. Fails for a
    /// sphere that is not square.
    pub fn bounded(size: Size, topology: Topology) -> Result<Self> {
        if topology == Topology::Sphere && size.width() != size.height() {
            return Err(Error::invalid(format!("a sphere is made from a square, and not {size}")));
        }
        Ok(Self::Bounded(size, topology.reduced(size)))
    }

    /// Returns the size of a bounded board, or `None` if the universe has no end in some direction.
    pub fn extent(self) -> Option<Size> {
        match self {
            Self::Plane | Self::Tube(_) => None,
            Self::Bounded(size, _) => Some(size),
        }
    }

    /// Returns how the edges are joined, or `None` for the plane.
    pub fn topology(self) -> Option<Topology> {
        match self {
            Self::Plane => None,
            Self::Bounded(_, topology) => Some(topology),
            Self::Tube(tube) => Some(tube.topology()),
        }
    }

    /// Returns the kind of its edges, or `None` for the plane.
    pub fn edges(self) -> Option<Edges> {
        self.topology().map(Topology::edges)
    }

    /// Returns the size, if this is a plain torus.
    pub fn plain_torus(self) -> Option<Size> {
        self.extent().filter(|&size| self == Self::torus(size))
    }

    /// Returns whether the universe has edges that stay in one place, which the plane and a plain
    /// torus do not.
    pub fn has_a_rim(self) -> bool {
        self != Self::Plane && self.plain_torus().is_none()
    }

    /// Returns the rectangle that holds every cell.
    pub fn rect(self) -> Rect {
        match self {
            Self::Plane => Rect::PLANE,
            Self::Bounded(size, _) => size.rect(),
            Self::Tube(tube) => tube.rect(),
        }
    }

    /// Returns `size`, cut down to what fits in this universe.
    pub fn limited(self, size: Size) -> Size {
        let Rect { width, height, .. } = self.rect();
        Size::clamped(size.width().min(width), size.height().min(height))
    }

    /// Returns the universe after a quarter turn clockwise. A sphere is returned unchanged, so its
    /// top edge is still joined to its left edge.
    pub fn rotated(self) -> Self {
        match self {
            Self::Plane => self,
            Self::Bounded(size, topology) => {
                Self::Bounded(size.transposed(), topology.transposed().mirrored())
            }
            Self::Tube(tube) => Self::Tube(Tube { across: tube.across.other(), ..tube }),
        }
    }

    /// Returns the universe with left and right swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Bounded(size, topology) => Self::Bounded(size, topology.mirrored()),
            _ => self,
        }
    }

    /// Returns a rectangle that has every cell once. For a plain torus it has `centre` in its
    /// middle.
    pub fn cells_around(self, centre: Point) -> Rect {
        self.plain_torus().map_or(self.rect(), |size| size.rect().moved(centre))
    }

    /// Cuts `area` into upright strips from left to right, each of which takes a few MiB at most as
    /// a quadtree. So work on a huge bounded board need never hold a quadtree of all of it. On a
    /// board without an end the area stays in one piece, since its cells are a quadtree already.
    pub fn strips(self, area: Rect) -> impl Iterator<Item = Rect> {
        const STRIP_AREA: i64 = 1 << 23;
        const WORD: i64 = 64;
        let width = match self.extent() {
            Some(_) => (STRIP_AREA / area.height / WORD).max(1) * WORD,
            None => area.width,
        };
        let strip = move |x: i64| Rect { x, width: width.min(area.right() - x), ..area };
        (area.x..area.right()).step_by(width as usize).map(strip)
    }

    /// Returns the place nearest to `centre` among those that stand for the same cell as `point`.
    pub fn wrap_about(self, point: Point, centre: Point) -> Point {
        self.wrap(point - centre) + centre
    }

    /// Returns the cell that `point` stands for on a plain torus. In any other universe it returns
    /// `point`, whether or not that is a cell.
    pub fn wrap(self, point: Point) -> Point {
        // The first remainder keeps the subtraction from overflowing.
        let on_a_ring = |value: i64, start: i64, side: i64| {
            (value.rem_euclid(side) - start).rem_euclid(side) + start
        };
        self.plain_torus().map_or(point, |size| {
            let Rect { x, y, width, height } = size.rect();
            Point::new(on_a_ring(point.x, x, width), on_a_ring(point.y, y, height))
        })
    }

    /// Returns the cells of a bounded board that are not among `cells`. On a plain torus those may
    /// lie over an edge.
    pub fn opposite_of(self, cells: &Cells) -> Cells {
        let board = self.rect();
        let is_on_the_board = cells.bounds().is_none_or(|bounds| board.covers(bounds));
        let wrapped = || Cells::from_points(cells.points().map(|point| self.wrap(point)));
        Cells::filled(board).without(&if is_on_the_board { cells.clone() } else { wrapped() })
    }

    /// Returns whether `point` is a cell, or on a plain torus stands for one.
    pub fn has(self, point: Point) -> bool {
        self.plain_torus().is_some() || self.rect().contains(point)
    }

    /// Returns `point` if the universe [has](Space::has) it, and otherwise the nearest cell.
    pub fn confine(self, point: Point) -> Point {
        if self.has(point) { point } else { self.rect().nearest_to(point) }
    }

    /// Returns the cell that is found at `point`, following the joins if `point` lies a little
    /// beyond an edge. Returns `None` if it lies beyond a dead edge.
    #[inline]
    pub fn resolve(self, point: Point) -> Option<Point> {
        let rect = self.rect();
        if rect.contains(point) {
            return Some(point);
        }
        self.topology()?.resolve(point, rect)
    }

    /// Calls `visit(middle, offset)` for each cell `middle` whose block of 3×3 includes `cell`,
    /// where `offset` leads from `middle` to `cell`. The same pair may be visited more than once.
    #[inline]
    pub fn for_each_block_with(self, cell: Point, mut visit: impl FnMut(Point, Point)) {
        if self == Self::Plane || self.rect().grown(-1).contains(cell) {
            return Point::THREE_BY_THREE.into_iter().for_each(|by| visit(cell - by, by));
        } else if !self.has_a_rim() {
            return Point::THREE_BY_THREE
                .into_iter()
                .for_each(|by| visit(self.wrap(cell - by), by));
        }
        // A join may turn or mirror the offset, so on the rim every offset is tried.
        for middle in Point::THREE_BY_THREE.into_iter().filter_map(|by| self.resolve(cell + by)) {
            let offsets = Point::THREE_BY_THREE.into_iter();
            offsets
                .filter(|&by| self.resolve(middle + by) == Some(cell))
                .for_each(|by| visit(middle, by));
        }
    }

    /// Returns whether a pattern would behave the same if it were moved `by` this offset. Any move
    /// will do on the plane and on a plain torus, only one along its length in a tube, and none on
    /// another board.
    pub fn allows_move(self, by: Point) -> bool {
        match self {
            Self::Tube(tube) => tube.across.of(by) == 0,
            _ => !self.has_a_rim() || by == Point::ORIGIN,
        }
    }

    /// Returns whether a pattern of this size fits, if it is put in the right place.
    pub fn has_room_for(self, bounds: Rect) -> bool {
        bounds.width <= self.rect().width && bounds.height <= self.rect().height
    }

    /// Fails if a pattern with these `bounds` is larger than the universe, or reaches over its rim.
    /// On a plain torus it may reach over an edge, since it wraps round.
    pub fn check_holds(self, bounds: Rect) -> Result<()> {
        let Rect { width, height, .. } = bounds;
        if !self.has_room_for(bounds) {
            Err(Error::invalid(format!(
                "the pattern is {width}x{height} and does not fit a {self}"
            )))
        } else if self.has_a_rim() && !self.rect().covers(bounds) {
            let last = |rect: Rect| Point::new(rect.right() - 1, rect.bottom() - 1);
            let rect = self.rect();
            let axis = self.axis_that_is_passed(bounds);
            let span =
                |rect: Rect| format!("{} to {}", axis.of(rect.corner()), axis.of(last(rect)));
            Err(Error::invalid(format!(
                "the pattern has {axis} from {}, and the {self} only from {}",
                span(bounds),
                span(rect)
            )))
        } else {
            Ok(())
        }
    }

    /// Returns words such as `the 4x2 torus has x from -2 to 1 and y from -1 to 0`. An axis without
    /// an end is left out.
    pub fn coordinates_in_words(self) -> String {
        let rect = self.rect();
        let is_bounded = |axis: &Axis| axis.side(rect) < axis.side(Rect::PLANE);
        let span = |axis: Axis| {
            let first = axis.of(rect.corner());
            format!("{axis} from {first} to {}", first + axis.side(rect) - 1)
        };
        let spans: Vec<String> =
            [Axis::X, Axis::Y].into_iter().filter(is_bounded).map(span).collect();
        format!("the {self} has {}", spans.join(" and "))
    }

    /// Returns the axis along which `bounds` reach outside the universe, given that they do.
    fn axis_that_is_passed(self, bounds: Rect) -> Axis {
        let rect = self.rect();
        if bounds.x < rect.x || bounds.right() > rect.right() { Axis::X } else { Axis::Y }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plane => f.write_str("plane"),
            Self::Bounded(size, topology) => write!(f, "{size} {topology}"),
            Self::Tube(Tube { across, side, is_joined }) => {
                let way = if across == Axis::X { "wide" } else { "high" };
                write!(f, "{side}-{way} {}", if is_joined { "tube" } else { "strip" })
            }
        }
    }
}

#[cfg(test)]
mod tests;
