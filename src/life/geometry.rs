//! Points, rectangles and sizes. x grows to the right, and y downwards.

use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use super::text::quoted;
use super::{Error, Result};

/// Cells on the plane have both coordinates in `-COORDINATE_LIMIT..COORDINATE_LIMIT`.
pub const COORDINATE_LIMIT: i64 = 1 << 61;

/// A cell's place, or the offset from one cell to another. `y` is declared first so that points
/// sort in reading order, which is row by row from the top, and from left to right in a row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, which grows downwards.
    pub y: i64,
    /// The column, which grows to the right.
    pub x: i64,
}

impl Point {
    /// The cell (0,0).
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The offsets of the eight neighbours, in reading order.
    pub const AROUND: [Self; 8] = [
        Self::new(-1, -1),
        Self::new(0, -1),
        Self::new(1, -1),
        Self::new(-1, 0),
        Self::new(1, 0),
        Self::new(-1, 1),
        Self::new(0, 1),
        Self::new(1, 1),
    ];

    /// The offsets of a block of 3×3: first the cell itself, and then its eight neighbours.
    pub const THREE_BY_THREE: [Self; 9] = {
        let [a, b, c, d, e, f, g, h] = Self::AROUND;
        [Self::ORIGIN, a, b, c, d, e, f, g, h]
    };

    /// Makes the point in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Returns the offset that is `factor` times as long.
    pub fn times(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// Returns the number of king's moves from the origin.
    pub fn distance(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    /// Returns the point, or an error if it is past the coordinate limit.
    pub fn within_limits(self) -> Result<Self> {
        if Rect::PLANE.contains(self) { Ok(self) } else { Err(Error::out_of_bounds()) }
    }
}

impl Error {
    pub(crate) fn out_of_bounds() -> Self {
        Self::limit("a cell would lie past the coordinate limit of 2^61")
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        self.times(-1)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A rectangle of cells. x grows to the right and y downwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// Every cell that is within the coordinate limit.
    pub const PLANE: Self = Self::centred(2 * COORDINATE_LIMIT, 2 * COORDINATE_LIMIT);

    /// Makes a rectangle whose top left cell is (`x`, `y`). It is cut to the cells that the plane
    /// has, and a side that is not positive leaves it with none.
    pub fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        let span = |start: i64, length: i64| {
            let ends = [start, start.saturating_add(length.max(0))];
            ends.map(|end| end.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT))
        };
        let [left, right] = span(x, width);
        let [top, bottom] = span(y, height);
        Self { x: left, y: top, width: right - left, height: bottom - top }
    }

    /// Makes a rectangle whose top left cell is `corner`. It must lie within the plane.
    pub const fn at(corner: Point, width: i64, height: i64) -> Self {
        Self { x: corner.x, y: corner.y, width, height }
    }

    /// Returns a rectangle about the origin, placed as a bounded board of that size is. A side of
    /// even length has one more cell before the origin than after it: a width of 8 covers -4 to 3.
    pub const fn centred(width: i64, height: i64) -> Self {
        Self::at(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    /// Returns the smallest rectangle that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        let corner = Point::new(a.x.min(b.x), a.y.min(b.y));
        Self::at(corner, (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    /// Returns the smallest rectangle that holds all the `points`, or `None` if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self::at(point, 1, 1)).reduce(Self::union)
    }

    /// Returns the top left cell.
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns the middle cell. If a side is even, that is the first cell of its second half.
    pub fn centre(self) -> Point {
        self.corner() + Point::new(self.width / 2, self.height / 2)
    }

    /// Returns the first column past the rectangle.
    pub fn right(self) -> i64 {
        self.x + self.width
    }

    /// Returns the first row past the rectangle.
    pub fn bottom(self) -> i64 {
        self.y + self.height
    }

    /// Returns the number of cells.
    pub fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    /// Returns whether the cell, a [`Point`] or an `(x, y)`, lies within the rectangle.
    pub fn contains(self, cell: impl Into<Point>) -> bool {
        let point = cell.into();
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Returns whether all of `other` lies within this rectangle.
    pub fn covers(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    /// Returns the cell of the rectangle that is nearest to `point`.
    pub fn nearest_to(self, point: Point) -> Point {
        Point::new(
            point.x.clamp(self.x, self.right() - 1),
            point.y.clamp(self.y, self.bottom() - 1),
        )
    }

    /// Returns the number of king's moves between their nearest cells, which is 0 if they overlap.
    pub(crate) fn distance_to(self, other: Self) -> i64 {
        let across = (self.x - other.right()).max(other.x - self.right());
        let down = (self.y - other.bottom()).max(other.y - self.bottom());
        (across.max(down) + 1).max(0)
    }

    /// Returns every cell, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }

    /// Returns a rectangle of the same size in another place.
    pub fn moved(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.width, self.height)
    }

    /// Returns the rectangle with `margin` more cells on every side. A negative margin shrinks it.
    pub fn grown(self, margin: i64) -> Self {
        let corner = self.corner() - Point::new(margin, margin);
        Self::at(corner, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// Returns the smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let corner = Point::new(self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::at(corner, right - corner.x, bottom - corner.y)
    }

    /// Returns the cells that lie within both, or `None` if there are none.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let corner = Point::new(self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (corner.x < right && corner.y < bottom)
            .then(|| Self::at(corner, right - corner.x, bottom - corner.y))
    }
}

/// The width and height of a bounded board or a soup: at least 1×1, at most 2^32 cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    width: i64,
    height: i64,
}

impl Size {
    /// Makes a size, or refuses one with no cells or too many.
    pub fn new(width: u64, height: u64) -> Result<Self> {
        match u128::from(width) * u128::from(height) {
            0 => Err(Error::invalid(format!("{width}x{height} is too small: the least is 1x1"))),
            1..=0x1_0000_0000 => Ok(Self { width: width as i64, height: height as i64 }),
            _ => Err(Error::limit(format!("{width}x{height} is past the limit of 2^32 cells"))),
        }
    }

    /// Returns the nearest size whose sides are each from 1 to 2^16.
    pub fn clamped(width: i64, height: i64) -> Self {
        Self { width: width.clamp(1, 1 << 16), height: height.clamp(1, 1 << 16) }
    }

    /// Returns the number of columns.
    pub fn width(self) -> i64 {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(self) -> i64 {
        self.height
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Returns the rectangle of this size about the origin.
    pub fn rect(self) -> Rect {
        Rect::centred(self.width, self.height)
    }

    /// Returns a third of the width and of the height, rounded up.
    pub fn middle_third(self) -> Self {
        Self { width: (self.width + 2) / 3, height: (self.height + 2) / 3 }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::invalid(format!("{} is not a size: try 64x48", quoted(text)))),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Returns where to cut open a ring of `side` places, such as the columns of a torus, so that the
/// `occupied` places, given in ascending order, lie as close together as they can.
///
/// The answer is the first occupied place after the widest gap, with `side` taken off if it is past
/// the middle, so it lies between `-side / 2` and `side / 2`. It is 0 if no gap is wider than the
/// one that goes round the ends.
///
/// ```text
/// place     0 1 2 3 4 5 6 7 8 9
/// occupied  o o . . . . . . o o    The cut is before place 8, and the answer is -2.
/// ```
pub fn best_cut(occupied: impl IntoIterator<Item = i64>, side: i64) -> i64 {
    let occupied: Vec<i64> = occupied.into_iter().collect();
    let (Some(first), Some(last)) = (occupied.first(), occupied.last()) else { return 0 };
    let widest = occupied.windows(2).max_by_key(|pair| pair[1] - pair[0]);
    match widest {
        Some(&[before, after]) if after - before > first + side - last => {
            if after > side / 2 {
                after - side
            } else {
                after
            }
        }
        _ => 0,
    }
}

/// One of the two directions of the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    /// From left to right.
    X,
    /// From top to bottom.
    Y,
}

impl Axis {
    /// Returns the axis at right angles to this one.
    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    /// Returns the coordinate of `point` on this axis.
    pub fn of(self, point: Point) -> i64 {
        if self == Self::X { point.x } else { point.y }
    }

    /// Returns the point whose coordinate is `along` on this axis and `across` on the other.
    pub fn point(self, along: i64, across: i64) -> Point {
        if self == Self::X { Point::new(along, across) } else { Point::new(across, along) }
    }

    /// Returns the length of `rect` along this axis.
    pub fn side(self, rect: Rect) -> i64 {
        self.of(Point::new(rect.width, rect.height))
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "x" } else { "y" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torus_is_centred_as_in_golly() {
        let size = Size::new(8, 5).unwrap();
        assert_eq!(size.rect(), Rect::at(Point::new(-4, -2), 8, 5));
    }

    #[test]
    fn sizes_are_checked() {
        assert_eq!("65536x65536".parse::<Size>().unwrap().rect().area(), 1 << 32);
        for text in ["0x5", "65537x65536", "5x", "-1x4", "big"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
