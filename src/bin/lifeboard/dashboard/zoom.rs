//! How large cells are on the screen. The renderer decides how a zoom comes out in pixels and dots.

/// A level of zoom. In text a cell is 2 to the power of this many columns wide, so each step
/// doubles its size. A greater zoom is *closer*, and a negative one puts several cells in a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub i32);

impl Zoom {
    /// Four columns by two rows, which leaves room for a gap between cells.
    pub const TILES: Self = Self(2);
    /// Two columns by one row. This is the smallest cell that can hold a sign, such as a digit.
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

    /// Returns the zoom as a ratio, such as `4:1` or `1:16`.
    pub fn ratio(self) -> String {
        match self.0 {
            0.. => format!("{}:1", 1 << self.0),
            -13..0 => format!("1:{}", 1 << -self.0),
            _ => format!("1:2^{}", -self.0),
        }
    }
}
