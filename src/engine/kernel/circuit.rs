//! A rule as a circuit that works on a whole register of cells at once, one at each bit.
//!
//! A cell's fate follows from the 3×3 block around it, and is found in two stages:
//!
//! 1. Each cell is combined with its left and right neighbours, into a [`Row`]. That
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
//! For a Life-like rule the first stage adds the three cells up (`sums.rs`). For any other it only
//! keeps them, to be looked up in the rule's table (`lookup.rs`).

use super::simd::Simd;

/// What a circuit works out about one row, before it sees the rows above and below.
pub type Row<S> = [<S as Simd>::Vector; 2];

/// The two stages of a rule, for the instruction set `S`.
pub trait Circuit<S: Simd>: Copy {
    /// Whether cells that are side by side must be in bits that are side by side.
    const NEEDS_CELLS_IN_ORDER: bool = false;

    /// Works out the [`Row`] of `cells`. At each cell's bit, `left` and `right` have its
    /// neighbour on that side.
    fn row(self, simd: S, left: S::Vector, cells: S::Vector, right: S::Vector) -> Row<S>;

    /// Does the same for `cells` whose neighbours are in the bits beside them. The result is wrong
    /// at both ends of a word.
    #[inline(always)]
    fn row_within_words(self, simd: S, cells: S::Vector) -> Row<S> {
        self.row(simd, simd.shl::<1>(cells), cells, simd.shr::<1>(cells))
    }

    /// Returns the next state of the middle two of four `rows`, whose present cells are `alive`.
    fn next(self, simd: S, alive: [S::Vector; 2], rows: [Row<S>; 4]) -> [S::Vector; 2];
}
