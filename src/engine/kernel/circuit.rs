//! A rule as a circuit that works on a whole register of cells at once, one at each bit.
//!
//! A cell's fate follows from the 3×3 block around it, and is found in two stages:
//!
//! 1. Each cell is combined with its left and right neighbours, into a [`Circuit::Row`]. That
//!    serves three rows, and is computed once.
//! 2. Three of those give the next state of the middle one.
//!
//! Rows are decided two at a time, since their blocks have a *pair* of rows in common:
//!
//! ```text
//!   row a ──────────────┐
//!   row b ─┬─ the pair ─┼─ next state of row b, from the pair and a
//!   row c ─┘            ├─ next state of row c, from the pair and d
//!   row d ──────────────┘
//! ```
//!
//! For a Life-like rule the first stage adds the three cells up (`sums.rs`). For any other it packs
//! them, to be looked up in the rule's table (`lookup.rs`).

use super::simd::Simd;

/// The two stages of a rule, for the instruction set `S`.
pub trait Circuit<S: Simd>: Copy {
    /// What the circuit works out about one row, before it sees the rows above and below. It is an
    /// array of vectors, in each of which a cell's data is in the same byte as the cell was.
    type Row: Copy + AsRef<[S::Vector]> + AsMut<[S::Vector]>;

    /// Works out the [`Self::Row`] of `cells`. At each cell's bit, `left` and `right` have its
    /// neighbour on that side.
    fn row(self, simd: S, left: S::Vector, cells: S::Vector, right: S::Vector) -> Self::Row;

    /// Returns the next state of the middle two of four `rows`, whose present cells are `alive`.
    fn next(self, simd: S, alive: [S::Vector; 2], rows: [Self::Row; 4]) -> [S::Vector; 2];
}
