//! The few vector operations that the kernel needs, and their plain Rust form.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use pulp::bytemuck::{bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

/// The number of words that are stepped together. Each of their places is called a *lane*.
pub const LANES: usize = 8;

/// For each place in the even set of a square's rows, the place of the row above it in the odd set.
pub const ROWS_ABOVE: [u32; 16] = [15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7];
/// For each place in the odd set, the place of the row below it in the even set.
pub const ROWS_BELOW: [u32; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0];
/// For each place in the result of [`Simd::stacked`], the place of its row in the two given sets.
pub const STACKED: [u32; 16] = [3, 4, 5, 6, 17, 18, 19, 20, 11, 12, 13, 14, 25, 26, 27, 28];

/// Eight words of 64 cells, as they lie in memory: one cache line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Lanes(pub [u64; LANES]);

/// Defines operators that work on each word. The compiler turns them into the instructions of
/// whichever back end they are inlined into.
macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    )+};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(true)
    }
}

impl Lanes {
    /// Returns lanes with every bit set, or with none.
    #[inline(always)]
    pub const fn all(is_set: bool) -> Self {
        Self([(is_set as u64).wrapping_neg(); LANES])
    }

    /// Returns the sixteen half words, with the low half of each word first.
    #[inline(always)]
    pub fn halves(&self) -> [u32; 2 * LANES] {
        pulp::cast::<_, [u32; 2 * LANES]>(self.0.map(u64::to_le)).map(u32::from_le)
    }

    #[inline(always)]
    pub fn from_halves(halves: [u32; 2 * LANES]) -> Self {
        Self(pulp::cast::<_, [u64; LANES]>(halves.map(u32::to_le)).map(u64::from_le))
    }

    /// Returns the number of bits that are set in `all`.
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

/// A table of 64 bytes, prepared for vector look-ups.
#[derive(Debug, Clone)]
pub struct ByteTable {
    pub bytes: [u8; 64],
    /// The table in the form that x86 needs. Its shuffle instruction looks up in only 16 bytes, by
    /// the low four bits of an index, and gives 0 if the index is negative.
    ///
    /// So there are four look-ups, with 0, 16, 32 and 48 taken from the index. They find a byte in
    /// every quarter up to the one that the index belongs to, and 0 in the later ones. Each quarter
    /// here is the true quarter `xor` the true one before it, so in the `xor` of the four results
    /// all but the wanted byte cancel out.
    #[cfg(target_arch = "x86_64")]
    pub quarters: [[u8; 16]; 4],
}

impl ByteTable {
    pub fn new(bytes: [u8; 64]) -> Self {
        Self {
            bytes,
            #[cfg(target_arch = "x86_64")]
            quarters: pulp::cast(array::from_fn::<u8, 64, _>(|at| {
                bytes[at] ^ at.checked_sub(16).map_or(0, |before| bytes[before])
            })),
        }
    }
}

/// An instruction set. A value of the type is proof that the processor has it.
///
/// The methods that have a default are put together from the others. A back end replaces those that
/// it has better instructions for.
pub trait Simd: Copy {
    /// One register.
    type Vector: pulp::bytemuck::Pod;
    /// One [`Lanes`] held in registers, as an array of [`Simd::PARTS`] vectors.
    type Wide: Copy + AsRef<[Self::Vector]> + AsMut<[Self::Vector]>;
    /// How many registers it takes to hold eight words: 1, 2 or 4.
    const PARTS: usize = size_of::<Lanes>() / size_of::<Self::Vector>();

    fn load(self, lanes: Lanes) -> Self::Wide;
    fn store(self, wide: Self::Wide) -> Lanes;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Returns `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each 64-bit word towards its high end. No bits pass from one word to another.
    fn shl<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;
    fn shr<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector;

    /// Runs `work`, which must be inlined, with the instructions of this set allowed.
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Returns a vector with `word` in every place.
    #[inline(always)]
    fn splat(self, word: u64) -> Self::Vector {
        self.load(Lanes([word; LANES])).as_ref()[0]
    }

    #[inline(always)]
    fn splat_byte(self, byte: u8) -> Self::Vector {
        self.splat(u64::from_ne_bytes([byte; 8]))
    }

    /// Returns one vector with the even bits of `a` and `b` in turn, and one with their odd bits.
    /// Doing it again undoes it.
    ///
    /// ```text
    ///   a0 a1 a2 a3 …        a0 b0 a2 b2 …
    ///   b0 b1 b2 b3 …   ⇄    a1 b1 a3 b3 …
    /// ```
    #[inline(always)]
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let differences = self.and(self.xor(self.shr::<1>(a), b), self.splat_byte(0b0101_0101));
        [self.xor(a, self.shl::<1>(differences)), self.xor(b, differences)]
    }

    /// For each of the `tables`, returns the `indices` with each byte replaced by the table's byte
    /// at that place. They must be below 64.
    ///
    /// Only `Portable` uses this default and that of `shift_in`. Inlined, their loops would be
    /// unrolled into 150 kB of code.
    #[inline(never)]
    fn look_up(
        self,
        tables: &[ByteTable; 2],
        indices: [Self::Vector; 4],
    ) -> [[Self::Vector; 4]; 2] {
        tables.each_ref().map(|table| {
            let mut found = indices;
            for byte in bytes_of_mut(&mut found) {
                *byte = table.bytes[usize::from(*byte % 64)];
            }
            found
        })
    }

    /// Shifts each byte of `bits` down by one, and fills its top bit with one bit of the matching
    /// byte of `source`. The matching byte of `places` says which, from 0 to 7. The lowest bit of
    /// each byte of `bits` must be clear.
    #[inline(never)]
    fn shift_in(
        self,
        mut bits: Self::Vector,
        source: Self::Vector,
        places: Self::Vector,
    ) -> Self::Vector {
        let chosen = bytes_of(&source).iter().zip(bytes_of(&places));
        for (byte, (source, place)) in bytes_of_mut(&mut bits).iter_mut().zip(chosen) {
            *byte = *byte >> 1 | source >> (place % 8) << 7;
        }
        bits
    }

    /// Returns the bits of `set` where `mask` is set, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, mask: Self::Vector, set: Self::Vector, clear: Self::Vector) -> Self::Vector {
        self.or(self.and(mask, set), self.and_not(clear, mask))
    }

    /// Adds three bits at every position, as a full adder does, and returns the ones and the twos
    /// of `a + b + c`.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let one_of_two = self.xor(a, b);
        [self.xor(one_of_two, c), self.or(self.and(a, b), self.and(one_of_two, c))]
    }

    /// Adds each bit to those on either side of it, as [`Simd::add`] does. The result is wrong at
    /// both ends of a word. Where a bit differs from the next is where that differs from the one
    /// before, which saves an instruction.
    #[inline(always)]
    fn add_neighbours(self, bits: Self::Vector) -> [Self::Vector; 2] {
        let before = self.shl::<1>(bits);
        let differs_from_before = self.xor(bits, before);
        let differs_from_next = self.shr::<1>(differs_from_before);
        let is_outvoted = self.and(differs_from_before, differs_from_next);
        [self.xor(differs_from_next, before), self.xor(bits, is_outvoted)]
    }

    /// Takes the `odd` rows of a square (see `square.rs`), and returns the row above each even row.
    /// That above row 0 is left undefined.
    #[inline(always)]
    fn rows_above(self, odd: Self::Wide) -> Self::Wide {
        let rows = self.store(odd).halves();
        self.load(Lanes::from_halves(array::from_fn(|at| rows[ROWS_ABOVE[at] as usize])))
    }

    /// Takes the `even` rows of a square, and returns the row below each odd row. That below row 31
    /// is left undefined.
    #[inline(always)]
    fn rows_below(self, even: Self::Wide) -> Self::Wide {
        let rows = self.store(even).halves();
        self.load(Lanes::from_halves(array::from_fn(|at| rows[ROWS_BELOW[at] as usize])))
    }

    /// Takes one set of rows of two squares, and returns that of a square which has the rows from
    /// 12 to 27 of the `upper` one above the rows from 4 to 19 of the `lower` one.
    #[inline(always)]
    fn stacked(self, upper: &Lanes, lower: &Lanes) -> Self::Wide {
        let both = [upper.halves(), lower.halves()];
        self.load(Lanes::from_halves(array::from_fn(|at| {
            both.as_flattened()[STACKED[at] as usize]
        })))
    }

    /// Returns whether either half of `wide` has any of the bits of `mask`.
    #[inline(always)]
    fn has_any(self, wide: Self::Wide, mask: [u64; LANES / 2]) -> bool {
        let Lanes(words) = self.store(wide);
        (0..LANES / 2).fold(0, |any, at| any | (words[at] | words[at + LANES / 2]) & mask[at]) != 0
    }

    /// Multiplies the signed numbers of 16 bits in `a` by those in `b`, and returns the sum of each
    /// two products in the half word that they came from.
    #[inline(always)]
    fn multiply_and_add(self, mut a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let factors: &[[i16; 2]] = cast_slice(bytes_of(&b));
        for (pair, factors) in cast_slice_mut(bytes_of_mut(&mut a)).iter_mut().zip(factors) {
            let [low, high]: [i16; 2] = *pair;
            let low = i32::from(low) * i32::from(factors[0]);
            *pair = pulp::cast(low.wrapping_add(i32::from(high) * i32::from(factors[1])));
        }
        a
    }

    /// Returns a word in which bit i is set if byte i of `wide` is not zero.
    #[inline(always)]
    fn nonzero_bytes(self, wide: Self::Wide) -> u64 {
        const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
        // Multiplying by this adds up eight copies of a word, each shifted so that the top bit of
        // another of its bytes lands in the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let Lanes(words) = self.store(wide);
        u64::from_le_bytes(words.map(|word| {
            let top_bits = (word | ((word & LOW_BITS) + LOW_BITS)) & !LOW_BITS;
            (top_bits.wrapping_mul(GATHER) >> 56) as u8
        }))
    }

    /// Puts a [`Simd::Wide`] together from the vector that `part` gives for each of its places.
    #[inline(always)]
    fn by_parts(self, mut part: impl FnMut(usize) -> Self::Vector) -> Self::Wide {
        let mut wide = self.load(Lanes::default());
        for index in 0..Self::PARTS {
            wide.as_mut()[index] = part(index);
        }
        wide
    }
}

/// The back end in plain Rust. The compiler turns a pair of words into whatever vectors every
/// processor of the target has, such as SSE2's.
#[derive(Debug, Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Vector = [u64; 2];
    type Wide = [[u64; 2]; 4];

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Wide {
        pulp::cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, wide: Self::Wide) -> Lanes {
        Lanes(pulp::cast(wide))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [a[0] & !b[0], a[1] & !b[1]]
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector {
        [vector[0] << BITS, vector[1] << BITS]
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, vector: Self::Vector) -> Self::Vector {
        [vector[0] >> BITS, vector[1] >> BITS]
    }
}
