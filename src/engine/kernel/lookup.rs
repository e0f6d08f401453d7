//! The circuit for any rule at all, which looks each cell up in the rule's table.
//!
//! A list of gates made for the rule would have to be interpreted, which costs more than the gates
//! do. But processors can look up every byte of a register in a small table at once, and that takes
//! the same few instructions whatever the rule.
//!
//! A cell with its left and right neighbours is a *triple* of bits. The two triples of the pair of
//! rows choose one of 64 bytes, and the triple of the third row chooses one of its 8 bits:
//!
//! ```text
//!   third   1 1 0 ────────────────────────────┐
//!   upper   0 1 0 ─┬─ table[0b001_010] = 0 1 0 0 1 1 0 0
//!   lower   1 0 0 ─┘                          └─ the next state
//! ```
//!
//! A byte holds eight cells and can look up only one, so that is done eight times over.

use super::circuit::Circuit;
use super::simd::{ByteTable, Simd};
use crate::life::{Neighbourhood, Rule};

#[derive(Debug, Clone)]
pub struct Lookup {
    /// For the upper row of the pair, whose third row is above it, and for the lower one.
    tables: [ByteTable; 2],
}

impl Lookup {
    pub fn new(rule: &Rule) -> Self {
        // A neighbourhood's index is its three triples, with the top one in the lowest bits.
        let table = |index: fn(usize, usize) -> usize| {
            ByteTable::new(std::array::from_fn(|pair| {
                let lives = |third| rule.next(Neighbourhood::from_index(index(pair, third)));
                (0..8).fold(0, |byte, third| byte | u8::from(lives(third)) << third)
            }))
        };
        Self {
            tables: [
                table(|pair, above| above | pair << 3),
                table(|pair, below| pair | below << 6),
            ],
        }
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
    fn next(self, simd: S, _: [S::Vector; 2], rows: [Self::Row; 4]) -> [S::Vector; 2] {
        let [above, upper, lower, below] = rows;
        let (low_triple, high_triple) = (simd.splat_byte(0b111), simd.splat_byte(0b111 << 3));
        let mut next = [simd.splat(0); 2];
        for cell in 0..8 {
            let (index, is_in_low_half) = (cell % 4, cell < 4);
            let (above, upper, lower, below) = if is_in_low_half {
                (above[index], upper[index], simd.shl::<3>(lower[index]), below[index])
            } else {
                (
                    simd.shr::<4>(above[index]),
                    simd.shr::<4>(upper[index]),
                    simd.shr::<1>(lower[index]),
                    simd.shr::<4>(below[index]),
                )
            };
            let pair = simd.or(simd.and(upper, low_triple), simd.and(lower, high_triple));
            for ((next, table), third) in next.iter_mut().zip(&self.tables).zip([above, below]) {
                *next =
                    simd.shift_in(*next, simd.look_up(table, pair), simd.and(third, low_triple));
            }
        }
        next
    }
}
