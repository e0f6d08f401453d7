//! The circuit for any two-state rule of range 1, which looks each cell up in the rule's table.
//!
//! A list of gates made for the rule would have to be interpreted, which costs more than the gates
//! do. But processors can look up every byte of a register in a small table at once, and that takes
//! the same few instructions whatever the rule.
//!
//! A cell with its left and right neighbours is a *triple* of bits, of which the left neighbour is
//! the lowest. The triples of the row above and of the cell's own row choose one of 64 bytes, and
//! the triple of the row below chooses one of that byte's 8 bits:
//!
//! ```text
//!   above   0 1 0 ─┬─ table[0b001_010] = 0 1 0 0 1 1 0 0
//!   own     1 0 0 ─┘                             ↑ the next state
//!   below   1 1 0 ───────────────────────────────┘
//! ```
//!
//! Each byte of a register holds eight cells, but a look-up serves only one cell for each byte. So
//! it takes eight look-ups to step a register.

use super::circuit::Circuit;
use super::simd::{ByteTable, Simd};
use crate::life::{Neighbourhood, Table};

#[derive(Debug, Clone)]
pub struct Lookup(ByteTable);

impl Lookup {
    pub fn new(rule: &Table) -> Self {
        // A neighbourhood's index is its three triples, with the top one in the lowest bits.
        Self(ByteTable::new(std::array::from_fn(|two_rows| {
            let lives = |below: usize| rule.next(Neighbourhood::from_index(two_rows | below << 6));
            (0..8).fold(0, |byte, below| byte | u8::from(lives(below)) << below)
        })))
    }

    /// Returns the next state of the middle one of three rows. The eight cells are spelt out, since
    /// the compiler would not unroll a loop of this length, and would then keep the rows in memory.
    #[inline(always)]
    fn next_row<S: Simd>(&self, simd: S, rows: [[S::Vector; 4]; 3]) -> S::Vector {
        let mut next = simd.splat(0);
        next = self.with_cell::<S, 0>(simd, next, &rows);
        next = self.with_cell::<S, 1>(simd, next, &rows);
        next = self.with_cell::<S, 2>(simd, next, &rows);
        next = self.with_cell::<S, 3>(simd, next, &rows);
        next = self.with_cell::<S, 4>(simd, next, &rows);
        next = self.with_cell::<S, 5>(simd, next, &rows);
        next = self.with_cell::<S, 6>(simd, next, &rows);
        self.with_cell::<S, 7>(simd, next, &rows)
    }

    /// Works out the next state of cell number `CELL` in each byte, and shifts it into the top of
    /// that byte of `next`. After all eight cells, each is at its own bit.
    #[inline(always)]
    fn with_cell<S: Simd, const CELL: usize>(
        &self,
        simd: S,
        next: S::Vector,
        [above, own, below]: &[[S::Vector; 4]; 3],
    ) -> S::Vector {
        let own = simd.shl::<3>(triples::<S, CELL>(simd, own));
        let bytes = simd.look_up(&self.0, simd.or(triples::<S, CELL>(simd, above), own));
        simd.shift_in(next, bytes, triples::<S, CELL>(simd, below))
    }
}

impl<S: Simd> Circuit<S> for &Lookup {
    /// Of the eight cells in a byte, vector n has the triple of cell n in the low half of that byte
    /// and that of cell n + 4 in the high half. The fourth bit of each half means nothing.
    type Row = [S::Vector; 4];

    #[inline(always)]
    fn row(self, simd: S, left: S::Vector, cells: S::Vector, right: S::Vector) -> Self::Row {
        let [even, odd] = simd.interleave::<1>(left, cells);
        let [first, third] = simd.interleave::<2>(even, right);
        let [second, fourth] = simd.interleave::<2>(odd, simd.shr::<1>(right));
        [first, second, third, fourth]
    }

    #[inline(always)]
    fn next(self, simd: S, _: [S::Vector; 2], [a, b, c, d]: [Self::Row; 4]) -> [S::Vector; 2] {
        [self.next_row(simd, [a, b, c]), self.next_row(simd, [b, c, d])]
    }
}

/// Returns, in each byte, the *triple* of one of its cells: the cell with its left and its right
/// neighbour.
#[inline(always)]
fn triples<S: Simd, const CELL: usize>(simd: S, row: &[S::Vector; 4]) -> S::Vector {
    let halves = row[CELL % 4];
    simd.and(if CELL < 4 { halves } else { simd.shr::<4>(halves) }, simd.splat_byte(0b111))
}
