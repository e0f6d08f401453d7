//! The shape of a universe: how far it extends, and what happens at its edges.

mod suffix;
mod topology;

use std::fmt;

pub use topology::{Axis, Edges, Topology, Tube};

use super::{Error, Point, Rect, Result, Size};

/// A universe: the infinite plane, a bounded board or a tube.
///
/// Only the plain torus has no place that differs from any other. So it alone is shown and edited
/// as if it went on for ever, with [`Space::wrap`]. Every other universe has its cells in
/// [`Space::rect`], and only the neighbours of those on its rim are found with [`Space::resolve`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Space {
    #[default]
    Plane,
    Bounded(Size, Topology),
    Tube(Tube),
}

impl Space {
    pub fn torus(size: Size) -> Self {
        Self::Bounded(size, Topology::Torus)
    }

    /// Makes a bounded board. Its shift, if it has one, is made no larger than it need be.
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
    #[cfg(any(test, feature = "app"))]
    pub fn limited(self, size: Size) -> Size {
        let Rect { width, height, .. } = self.rect();
        Size::clamped(size.width().min(width), size.height().min(height))
    }

    /// Returns the universe after a quarter turn. A sphere keeps the corners at which it closes.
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

    /// Returns a rectangle that has every cell once. A torus is laid out with `centre` in its
    /// middle.
    pub fn cells_around(self, centre: Point) -> Rect {
        self.plain_torus().map_or(self.rect(), |size| size.rect().moved(centre))
    }

    /// Returns the place nearest to `centre` among those that stand for the same cell as `point`.
    pub fn wrap_about(self, point: Point, centre: Point) -> Point {
        self.wrap(point - centre) + centre
    }

    /// Returns the cell that `point` stands for on a torus. In any other universe it returns
    /// `point`, whether or not that is a cell.
    pub fn wrap(self, point: Point) -> Point {
        let on_a_ring = |value: i64, start: i64, side: i64| {
            (value.rem_euclid(side) - start).rem_euclid(side) + start
        };
        self.plain_torus().map_or(point, |size| {
            let Rect { x, y, width, height } = size.rect();
            Point::new(on_a_ring(point.x, x, width), on_a_ring(point.y, y, height))
        })
    }

    /// Returns whether `point` is a cell, or on a torus stands for one.
    pub fn has(self, point: Point) -> bool {
        self.plain_torus().is_some() || self.rect().contains(point)
    }

    /// Returns the nearest place to `point` that it [has](Space::has).
    #[cfg(feature = "app")]
    pub fn confine(self, point: Point) -> Point {
        if self.has(point) { point } else { self.rect().nearest_to(point) }
    }

    /// Returns the cell that a neighbour at `point` is, which may lie a little beyond an edge.
    /// `None` beyond a dead one.
    #[inline]
    pub fn resolve(self, point: Point) -> Option<Point> {
        let rect = self.rect();
        if rect.contains(point) {
            return Some(point);
        }
        self.topology()?.resolve(point, rect)
    }

    /// Visits each cell that has `cell` in its block of 3×3, with the offset at which it has it.
    /// Some may come more than once.
    pub fn for_each_block_with(self, cell: Point, mut visit: impl FnMut(Point, Point)) {
        if !self.has_a_rim() || self.rect().grown(-1).contains(cell) {
            return Point::BLOCK.into_iter().for_each(|by| visit(self.wrap(cell - by), by));
        }
        for middle in Point::BLOCK.into_iter().filter_map(|by| self.resolve(cell + by)) {
            let offsets = Point::BLOCK.into_iter();
            offsets
                .filter(|&by| self.resolve(middle + by) == Some(cell))
                .for_each(|by| visit(middle, by));
        }
    }

    /// Returns whether all its cells can be moved `by` so much and stay neighbours, with no turn or
    /// twist.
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

    /// Refuses cells within `bounds` that lie over an edge, unless this is a torus, where they
    /// wrap.
    pub fn check_holds(self, bounds: Rect) -> Result<()> {
        let Rect { width, height, .. } = bounds;
        if !self.has_room_for(bounds) {
            Err(Error::invalid(format!(
                "the pattern is {width}x{height} and does not fit a {self}"
            )))
        } else if self.has_a_rim() && !self.rect().covers(bounds) {
            let last = |rect: Rect| Point::new(rect.right() - 1, rect.bottom() - 1);
            let (rect, axis) = (self.rect(), self.axis_that_is_passed(bounds));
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
