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
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shl<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;
    fn shr<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;

    /// Any function of three bits, applied at every position. See [`gate`].
    #[inline(always)]
    fn gate<const TABLE: i32>(
        self,
        a: Self::Vector,
        b: Self::Vector,
        c: Self::Vector,
    ) -> Self::Vector {
        let without_a = two_input_gate(self, TABLE, b, c);
        let change_from_a = two_input_gate(self, TABLE ^ TABLE >> 4, b, c);
        self.xor(without_a, self.and(a, change_from_a))
    }

    /// Seen as sixteen half words, each moved to the next higher place.
    #[inline(always)]
    fn halves_up(self, vector: Self::Vector) -> Self::Vector {
        let Lanes(words) = self.store(vector);
        self.load(Lanes(array::from_fn(|i| words[i] << 32 | words[(i + LANES - 1) % LANES] >> 32)))
    }

    /// Seen as sixteen half words, each moved to the next lower place.
    #[inline(always)]
    fn halves_down(self, vector: Self::Vector) -> Self::Vector {
        let Lanes(words) = self.store(vector);
        self.load(Lanes(array::from_fn(|i| words[i] >> 32 | words[(i + 1) % LANES] << 32)))
    }

    /// Word i of vector j becomes word j of vector i.
    #[inline(always)]
    fn transpose(self, mut vectors: [Self::Vector; LANES]) -> [Self::Vector; LANES] {
        let mut words = [Lanes::default(); LANES];
        for (lanes, &vector) in words.iter_mut().zip(&vectors) {
            *lanes = self.store(vector);
        }
        for (i, vector) in vectors.iter_mut().enumerate() {
            *vector = self.load(Lanes(array::from_fn(|j| words[j].0[i])));
        }
        vectors
    }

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
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        array::from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        array::from_fn(|i| a[i] ^ b[i])
    }
}

/// `table` is a constant wherever this is inlined, so all but one arm folds away.
#[inline(always)]
fn two_input_gate<S: Simd>(simd: S, table: i32, b: S::Vector, c: S::Vector) -> S::Vector {
    let (inverted, ones) = (-(table & 1), simd.splat(u64::MAX));
    let output = match (table ^ inverted) & 0b1111 {
        0b0000 => simd.splat(0),
        0b0010 => simd.and(simd.xor(b, ones), c),
        0b0100 => simd.and(b, simd.xor(c, ones)),
        0b0110 => simd.xor(b, c),
        0b1000 => simd.and(b, c),
        0b1010 => c,
        0b1100 => b,
        _ => simd.or(b, c),
    };
    if inverted == 0 { output } else { simd.xor(output, ones) }
}
