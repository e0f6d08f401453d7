//! The few vector operations that the kernel needs, and their plain Rust form.

use std::array;

pub const LANES: usize = 8;

/// Eight words of 64 cells, as they lie in memory: one cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [u64; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn population(all: &[Self]) -> u64 {
        let mut counts = [0; LANES];
        for lanes in all {
            for (count, word) in counts.iter_mut().zip(lanes.0) {
                *count += u64::from(word.count_ones());
            }
        }
        counts.iter().sum()
    }
}

/// Truth tables for [`Simd::gate`]. Any expression in `A`, `B` and `C` is its own truth table.
pub mod gate {
    pub const A: i32 = 0b1111_0000;
    pub const B: i32 = 0b1100_1100;
    pub const C: i32 = 0b1010_1010;

    pub const PARITY: i32 = A ^ B ^ C;
    pub const MAJORITY: i32 = A & B | B & C | A & C;
    pub const EXACTLY_ONE: i32 = PARITY & !MAJORITY;
    /// `B` where `A` is set, else `C`.
    pub const SELECT: i32 = A & B | !A & C;
}

pub trait Simd: Copy {
    /// Eight words in registers.
    type Vector: Copy;

    fn load(self, lanes: Lanes) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Lanes;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shl<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;
    fn shr<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;

    /// Any function of three bits, applied at every position. See [`gate`].
    fn gate<const TABLE: i32>(
        self,
        a: Self::Vector,
        b: Self::Vector,
        c: Self::Vector,
    ) -> Self::Vector;

    /// Seen as sixteen half words, each moved to the next higher place.
    fn halves_up(self, vector: Self::Vector) -> Self::Vector;

    /// Seen as sixteen half words, each moved to the next lower place.
    fn halves_down(self, vector: Self::Vector) -> Self::Vector;

    /// Word i of vector j becomes word j of vector i.
    fn transpose(self, vectors: [Self::Vector; LANES]) -> [Self::Vector; LANES];

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        self.load(Lanes([word; LANES]))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Vector = [u64; LANES];

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Vector {
        lanes.0
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Lanes {
        Lanes(vector)
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        array::from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector {
        array::from_fn(|i| vector[i] << BITS)
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector {
        array::from_fn(|i| vector[i] >> BITS)
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(
        self,
        a: Self::Vector,
        b: Self::Vector,
        c: Self::Vector,
    ) -> Self::Vector {
        let mut output = a;
        for (i, word) in output.iter_mut().enumerate() {
            let without_a = two_input_gate(TABLE, b[i], c[i]);
            let change_from_a = two_input_gate(TABLE ^ TABLE >> 4, b[i], c[i]);
            *word = without_a ^ *word & change_from_a;
        }
        output
    }

    #[inline(always)]
    fn halves_up(self, vector: Self::Vector) -> Self::Vector {
        array::from_fn(|i| vector[i] << 32 | vector[(i + LANES - 1) % LANES] >> 32)
    }

    #[inline(always)]
    fn halves_down(self, vector: Self::Vector) -> Self::Vector {
        array::from_fn(|i| vector[i] >> 32 | vector[(i + 1) % LANES] << 32)
    }

    #[inline(always)]
    fn transpose(self, vectors: [Self::Vector; LANES]) -> [Self::Vector; LANES] {
        array::from_fn(|i| array::from_fn(|j| vectors[j][i]))
    }
}

/// `table` is a constant wherever this is inlined, so all but one arm folds away.
#[inline(always)]
fn two_input_gate(table: i32, b: u64, c: u64) -> u64 {
    let inverted = -(table & 1);
    let output = match (table ^ inverted) & 0b1111 {
        0b0000 => 0,
        0b0010 => !b & c,
        0b0100 => b & !c,
        0b0110 => b ^ c,
        0b1000 => b & c,
        0b1010 => c,
        0b1100 => b,
        _ => b | c,
    };
    output ^ i64::from(inverted) as u64
}
