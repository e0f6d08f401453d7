//! The shape of a universe: how far it extends, and what happens at its edges.

use std::fmt;

use super::{Point, Rect, Size};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Space {
    #[default]
    Plane,
    Bounded(Size, Edges),
}

/// What lies beyond the edges of a bounded universe. Code that relies on it matches on this, and
/// code that only needs the size asks for [`Space::extent`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    /// Each edge is joined to the one opposite.
    Torus,
}

impl Space {
    pub fn torus(size: Size) -> Self {
        Self::Bounded(size, Edges::Torus)
    }

    /// `None` if there is no end to it.
    pub fn extent(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Bounded(size, _) => Some(size),
        }
    }

    /// With x and y swapped.
    pub fn transposed(self) -> Self {
        match self {
            Self::Plane => self,
            Self::Bounded(size, Edges::Torus) => Self::torus(size.transposed()),
        }
    }

    /// Every cell once. A torus is laid out with `centre` in its middle.
    pub fn cells_around(self, centre: Point) -> Rect {
        match self {
            Self::Plane => Rect::PLANE,
            Self::Bounded(size, Edges::Torus) => size.rect().moved(centre),
        }
    }

    /// Of the places that stand for the same cell as `point`, the one nearest to `centre`.
    pub fn wrap_about(self, point: Point, centre: Point) -> Point {
        self.wrap(point - centre) + centre
    }

    /// The cell that `point` stands for.
    pub fn wrap(self, point: Point) -> Point {
        let on_a_ring = |value: i64, start: i64, side: i64| {
            (value.rem_euclid(side) - start).rem_euclid(side) + start
        };
        match self {
            Self::Plane => point,
            Self::Bounded(size, Edges::Torus) => {
                let Rect { x, y, width, height } = size.rect();
                Point::new(on_a_ring(point.x, x, width), on_a_ring(point.y, y, height))
            }
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => f.write_str("plane"),
            Self::Bounded(size, Edges::Torus) => write!(f, "{size} torus"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_point_wraps_onto_a_torus() {
        let torus = Space::torus(Size::clamped(8, 5));
        assert_eq!(torus.wrap(Point::new(4, -3)), Point::new(-4, 2));
        assert_eq!(torus.wrap(Point::new(i64::MAX, 0)), Point::new(-1, 0));
    }
}
