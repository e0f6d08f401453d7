//! The circuit for any two-state rule of range 1, which looks each cell up in the rule's table.
//!
//! A list of gates made for the rule would have to be interpreted, which costs more than the gates
//! do. But processors can look up every byte of a register in a small table at once, and that takes
//! the same few instructions whatever the rule.
//!
//! A cell with its left and right neighbours is a *triple* of bits, of which the left neighbour is
//! the lowest. The triples of a pair of rows choose one of 64 bytes, and the triple of the third
//! row chooses one of that byte's 8 bits:
//!
//! ```text
//!   upper   0 1 0 ─┬─ table[0b001_010] = 0 1 0 0 1 1 0 0
//!   lower   1 0 0 ─┘                             ↑ the lower row's next state
//!   below   1 1 0 ───────────────────────────────┘
//! ```
//!
//! The same pair, with another table and the row above it, gives the upper row's next state.
//!
//! Each byte of a register holds eight cells, but a look-up serves only one cell for each byte. So
//! it takes eight look-ups to step a register.

use super::circuit::{Circuit, Row};
use super::simd::{ByteTable, Simd};
use crate::life::{Neighbourhood, Table};

/// The rule's table, once for each of the two rows that are decided together.
#[derive(Debug, Clone)]
pub struct Lookup([ByteTable; 2]);

impl Lookup {
    pub fn new(rule: &Table) -> Self {
        // A neighbourhood's index is its three triples, with the top one in the lowest bits.
        let table = |neighbourhood: fn(usize, usize) -> usize| {
            ByteTable::new(std::array::from_fn(|pair| {
                let lives =
                    |third| rule.next(Neighbourhood::from_index(neighbourhood(pair, third)));
                (0..8).fold(0, |byte, third| byte | u8::from(lives(third)) << third)
            }))
        };
        Self([table(|pair, above| above | pair << 3), table(|pair, below| pair | below << 6)])
    }

    /// Works out the next states of four cells in each byte of the middle two rows, and shifts them
    /// into the top of that byte of `next`. After both halves of a byte, each cell is at its own
    /// bit. All the look-ups in a table are done together, so that it is loaded once for them.
    #[inline(always)]
    fn with_four_cells<S: Simd, const HIGH_HALF: bool>(
        &self,
        simd: S,
        mut next: [S::Vector; 2],
        [above, upper, lower, below]: &[Row<S>; 4],
    ) -> [S::Vector; 2] {
        let mut pairs = triples::<S, HIGH_HALF>(simd, upper);
        for (pair, lower) in pairs.iter_mut().zip(triples::<S, HIGH_HALF>(simd, lower)) {
            *pair = simd.or(*pair, simd.shl::<3>(lower));
        }
        let found = simd.look_up(&self.0, pairs);
        for ((next, found), third) in next.iter_mut().zip(found).zip([above, below]) {
            for (bytes, places) in found.into_iter().zip(triples::<S, HIGH_HALF>(simd, third)) {
                *next = simd.shift_in(*next, bytes, places);
            }
        }
        next
    }
}

impl<S: Simd> Circuit<S> for &Lookup {
    const NEEDS_CELLS_IN_ORDER: bool = true;

    /// Between them, a byte of `left` and a byte of `right` have the triples of all eight cells.
    #[inline(always)]
    fn row(self, _: S, left: S::Vector, _: S::Vector, right: S::Vector) -> Row<S> {
        [left, right]
    }

    #[inline(always)]
    fn next(self, simd: S, _: [S::Vector; 2], rows: [Row<S>; 4]) -> [S::Vector; 2] {
        let low_halves = self.with_four_cells::<S, false>(simd, [simd.splat(0); 2], &rows);
        self.with_four_cells::<S, true>(simd, low_halves, &rows)
    }
}

/// Returns the triples of the four cells in one half of each byte of a row.
#[inline(always)]
fn triples<S: Simd, const HIGH_HALF: bool>(simd: S, &[left, right]: &Row<S>) -> [S::Vector; 4] {
    let mut triples = if HIGH_HALF {
        [simd.shr::<2>(right), simd.shr::<3>(right), simd.shr::<4>(right), simd.shr::<5>(right)]
    } else {
        [left, simd.shr::<1>(left), simd.shr::<2>(left), simd.shr::<3>(left)]
    };
    for triple in &mut triples {
        *triple = simd.and(*triple, simd.splat_byte(0b111));
    }
    triples
}
