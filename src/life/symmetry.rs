//! The ways to turn and mirror a grid.

use super::Point;

/// A linear map of the grid onto itself, given by where it takes (1,0) and (0,1).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry {
    right: Point,
    down: Point,
}

impl Symmetry {
    const IDENTITY: Self = Self { right: Point::new(1, 0), down: Point::new(0, 1) };
    pub(crate) const SWAP_AXES: Self = Self { right: Point::new(0, 1), down: Point::new(1, 0) };
    /// The turn by 180 degrees.
    pub const HALF_TURN: Self = Self { right: Point::new(-1, 0), down: Point::new(0, -1) };
    const QUARTER_TURN: Self = Self { right: Point::new(0, 1), down: Point::new(-1, 0) };
    /// A sixth of a turn. Hexagons are stored as squares with no neighbour to the north-east and
    /// south-west, and this takes each of the other six neighbours to the next.
    const SIXTH_TURN: Self = Self { right: Point::new(1, 1), down: Point::new(-1, 0) };

    /// Returns the eight symmetries of a square.
    pub fn of_squares() -> impl Iterator<Item = Self> {
        Self::QUARTER_TURN.turns_and_mirror_images(4)
    }

    /// Returns the twelve symmetries of a hexagon.
    pub fn of_hexagons() -> impl Iterator<Item = Self> {
        Self::SIXTH_TURN.turns_and_mirror_images(6)
    }

    /// Returns the smallest turn clockwise, of squares or of hexagons.
    pub fn turn(is_hexagonal: bool) -> Self {
        if is_hexagonal { Self::SIXTH_TURN } else { Self::QUARTER_TURN }
    }

    /// Returns the symmetry that swaps left and right as they are drawn. Each row of hexagons is
    /// drawn half a cell to the left of the one above it, so for hexagons (x, y) becomes (y - x, y)
    /// and not (-x, y).
    pub fn flip_across(is_hexagonal: bool) -> Self {
        Self { right: Point::new(-1, 0), down: Point::new(is_hexagonal.into(), 1) }
    }

    /// Returns the symmetry that swaps top and bottom.
    pub fn flip_over(is_hexagonal: bool) -> Self {
        let across = Self::flip_across(is_hexagonal);
        Self { right: -across.right, down: -across.down }
    }

    /// Returns every multiple of this turn, and then every multiple applied to a mirror image.
    /// `turns` is how many of this turn make a full circle.
    fn turns_and_mirror_images(self, turns: usize) -> impl Iterator<Item = Self> {
        let turned = move |way: &Self| {
            Some(Self { right: self.apply(way.right), down: self.apply(way.down) })
        };
        [Self::IDENTITY, Self::SWAP_AXES]
            .into_iter()
            .flat_map(move |first| std::iter::successors(Some(first), turned).take(turns))
    }

    /// Returns where `point` goes.
    pub fn apply(self, point: Point) -> Point {
        self.right.times(point.x) + self.down.times(point.y)
    }

    /// Returns whether this is a reflection and not a rotation.
    pub fn mirrors(self) -> bool {
        self.right.x * self.down.y < self.right.y * self.down.x
    }

    /// Returns whether rows become columns or slanted lines.
    pub fn tilts_rows(self) -> bool {
        self.right.y != 0
    }

    /// Returns whether this is one of the eight symmetries of a square.
    pub fn keeps_squares(self) -> bool {
        Self::of_squares().any(|way| way == self)
    }
}
