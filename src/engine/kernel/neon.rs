//! The back end for 64-bit ARM. `pulp`'s token proves that NEON is there, which makes its
//! instructions safe to call.

use std::arch::aarch64::{uint8x16_t, uint8x16x4_t, uint64x2_t};

pub use pulp::aarch64::Neon;
use pulp::cast;

use super::simd::{ByteTable, Lanes, Simd};

impl Simd for Neon {
    type Vector = uint64x2_t;
    type Wide = [uint64x2_t; 4];

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Wide {
        cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, wide: Self::Wide) -> Lanes {
        Lanes(cast(wide))
    }

    #[inline(always)]
    fn and(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        self.neon.vandq_u64(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        self.neon.vbicq_u64(a, b)
    }

    #[inline(always)]
    fn or(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        self.neon.vorrq_u64(a, b)
    }

    #[inline(always)]
    fn xor(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        self.neon.veorq_u64(a, b)
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, vector: uint64x2_t) -> uint64x2_t {
        cast(cast::<_, [u64; 2]>(vector).map(|word| word << BITS))
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, vector: uint64x2_t) -> uint64x2_t {
        cast(cast::<_, [u64; 2]>(vector).map(|word| word >> BITS))
    }

    #[inline(always)]
    fn select(self, mask: uint64x2_t, set: uint64x2_t, clear: uint64x2_t) -> uint64x2_t {
        self.neon.vbslq_u64(mask, set, clear)
    }

    /// Adds three bits at every position. Where `a` and `b` differ, `c` decides whether there is a
    /// carry. That is a select, spelt in the one way that the compiler does not take apart again
    /// into more instructions.
    #[inline(always)]
    fn add(self, a: uint64x2_t, b: uint64x2_t, c: uint64x2_t) -> [uint64x2_t; 2] {
        let differ = Simd::xor(self, a, b);
        let carry = Simd::xor(self, a, Simd::and(self, differ, Simd::xor(self, c, a)));
        [Simd::xor(self, differ, c), carry]
    }

    #[inline(always)]
    fn add_neighbours(self, bits: uint64x2_t) -> [uint64x2_t; 2] {
        self.add(self.shl::<1>(bits), self.shr::<1>(bits), bits)
    }

    #[inline(always)]
    fn look_up(self, tables: &[ByteTable; 2], indices: [uint64x2_t; 4]) -> [[uint64x2_t; 4]; 2] {
        let mut found = [indices; 2];
        for (found, table) in found.iter_mut().zip(tables) {
            let [a, b, c, d]: [uint8x16_t; 4] = cast(table.bytes);
            for vector in found {
                *vector = cast(self.neon.vqtbl4q_u8(uint8x16x4_t(a, b, c, d), cast(*vector)));
            }
        }
        found
    }

    #[inline(always)]
    fn shift_in(self, bits: uint64x2_t, source: uint64x2_t, places: uint64x2_t) -> uint64x2_t {
        let wanted = self.neon.vshlq_u8(cast([1u8; 16]), cast(places));
        cast(self.neon.vsriq_n_u8::<1>(self.neon.vtstq_u8(cast(source), wanted), cast(bits)))
    }

    #[inline(always)]
    fn rows_above(self, [a, b, c, d]: Self::Wide) -> Self::Wide {
        let moved = |low, high| cast(self.neon.vextq_u32::<3>(cast(low), cast(high)));
        [moved(d, c), moved(c, d), a, b]
    }

    #[inline(always)]
    fn rows_below(self, [a, b, c, d]: Self::Wide) -> Self::Wide {
        let moved = |low, high| cast(self.neon.vextq_u32::<1>(cast(low), cast(high)));
        [c, d, moved(a, b), moved(b, a)]
    }
}
