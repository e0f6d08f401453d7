//! The back ends for x86-64. `V4` (AVX-512) and `V3` (AVX2) are tokens from the `pulp` crate. A
//! token can be made only if the processor has that instruction set, which makes its instructions
//! safe to call. The methods are described on the `Simd` trait.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use pulp::bytemuck::{bytes_of, pod_read_unaligned};
use pulp::x86::{V3, V4};

use super::conway::ThreeInputGates;
use super::conway::truth_table::{MAJORITY, PARITY};
use super::simd::{ByteTable, Lanes, ROWS_ABOVE, ROWS_BELOW, STACKED, Simd};

/// Byte n has bit n set, so looking a bit's number up in this gives the mask for that bit.
const BIT_BY_PLACE: u64 = 0x8040_2010_0804_0201;

impl Simd for V4 {
    type Vector = __m512i;
    type Wide = [__m512i; 1];

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Wide {
        pulp::cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, wide: Self::Wide) -> Lanes {
        Lanes(pulp::cast(wide))
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_and_si512(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_andnot_si512(b, a)
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_xor_si512(a, b)
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_slli_epi64::<BITS>(vector)
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_srli_epi64::<BITS>(vector)
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i, c: __m512i) -> [__m512i; 2] {
        [self.gate::<PARITY>(a, b, c), self.gate::<MAJORITY>(a, b, c)]
    }

    #[inline(always)]
    fn add_neighbours(self, bits: __m512i) -> [__m512i; 2] {
        self.add(self.shl::<1>(bits), self.shr::<1>(bits), bits)
    }

    #[inline(always)]
    fn look_up(self, tables: &[ByteTable; 2], indices: [__m512i; 4]) -> [[__m512i; 4]; 2] {
        look_up_by_quarters(self, tables, indices)
    }

    #[inline(always)]
    fn shift_in(self, bits: __m512i, source: __m512i, places: __m512i) -> __m512i {
        let wanted = self.avx512bw._mm512_shuffle_epi8(self.splat(BIT_BY_PLACE), places);
        let is_set = self.avx512bw._mm512_test_epi8_mask(source, wanted);
        let bits = self.shr::<1>(bits);
        self.avx512bw._mm512_mask_add_epi8(bits, is_set, bits, self.splat_byte(0x80))
    }

    #[inline(always)]
    fn rows_above(self, [odd]: Self::Wide) -> Self::Wide {
        [self.avx512f._mm512_permutexvar_epi32(pulp::cast(ROWS_ABOVE), odd)]
    }

    #[inline(always)]
    fn rows_below(self, [even]: Self::Wide) -> Self::Wide {
        [self.avx512f._mm512_permutexvar_epi32(pulp::cast(ROWS_BELOW), even)]
    }

    #[inline(always)]
    fn stacked(self, upper: &Lanes, lower: &Lanes) -> Self::Wide {
        let [[upper], [lower]] = [self.load(*upper), self.load(*lower)];
        [self.avx512f._mm512_permutex2var_epi32(upper, pulp::cast(STACKED), lower)]
    }

    #[inline(always)]
    fn has_any(self, [vector]: Self::Wide, mask: [u64; 4]) -> bool {
        self.avx512f._mm512_test_epi64_mask(vector, pulp::cast([mask; 2])) != 0
    }

    #[inline(always)]
    fn multiply_and_add(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512bw._mm512_madd_epi16(a, b)
    }

    #[inline(always)]
    fn nonzero_bytes(self, [vector]: Self::Wide) -> u64 {
        self.avx512bw._mm512_test_epi8_mask(vector, vector)
    }
}

impl ThreeInputGates for V4 {
    #[inline(always)]
    fn gate<const TABLE: i32>(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }
}

impl Simd for V3 {
    type Vector = __m256i;
    type Wide = [__m256i; 2];

    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Wide {
        pulp::cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, wide: Self::Wide) -> Lanes {
        Lanes(pulp::cast(wide))
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_and_si256(a, b)
    }

    #[inline(always)]
    fn and_not(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_andnot_si256(b, a)
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_or_si256(a, b)
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_xor_si256(a, b)
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_sllv_epi64(vector, self.splat(BITS.into()))
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, vector: __m256i) -> __m256i {
        self.avx2._mm256_srlv_epi64(vector, self.splat(BITS.into()))
    }

    #[inline(always)]
    fn look_up(self, tables: &[ByteTable; 2], indices: [__m256i; 4]) -> [[__m256i; 4]; 2] {
        look_up_by_quarters(self, tables, indices)
    }

    /// AVX2 can't shift single bytes. So this takes the mean, rounded up, of each byte and either 0
    /// or 255. Since the byte's lowest bit is clear, that halves it and adds either 0 or 128.
    #[inline(always)]
    fn shift_in(self, bits: __m256i, source: __m256i, places: __m256i) -> __m256i {
        let wanted = self.avx2._mm256_shuffle_epi8(self.splat(BIT_BY_PLACE), places);
        let is_set = self.avx2._mm256_cmpeq_epi8(self.and(source, wanted), wanted);
        self.avx2._mm256_avg_epu8(bits, is_set)
    }

    #[inline(always)]
    fn rows_above(self, [second, last]: Self::Wide) -> Self::Wide {
        let [order, _] = pulp::cast(ROWS_ABOVE);
        [self.avx2._mm256_permutevar8x32_epi32(last, order), second]
    }

    #[inline(always)]
    fn rows_below(self, [first, third]: Self::Wide) -> Self::Wide {
        let [_, order] = pulp::cast(ROWS_BELOW);
        [third, self.avx2._mm256_permutevar8x32_epi32(first, order)]
    }

    #[inline(always)]
    fn stacked(self, upper: &Lanes, lower: &Lanes) -> Self::Wide {
        self.by_parts(
            #[inline(always)]
            |part| {
                let upper = four_rows(upper, 8 * part + 3);
                self.avx._mm256_set_m128i(four_rows(lower, 8 * part + 1), upper)
            },
        )
    }

    #[inline(always)]
    fn has_any(self, [low, high]: Self::Wide, mask: [u64; 4]) -> bool {
        self.avx._mm256_testz_si256(self.or(low, high), pulp::cast(mask)) == 0
    }

    #[inline(always)]
    fn multiply_and_add(self, a: __m256i, b: __m256i) -> __m256i {
        self.avx2._mm256_madd_epi16(a, b)
    }

    #[inline(always)]
    fn nonzero_bytes(self, wide: Self::Wide) -> u64 {
        let mut zero_bytes = 0;
        for (part, vector) in wide.into_iter().enumerate() {
            let is_zero = self.avx2._mm256_cmpeq_epi8(vector, self.splat(0));
            zero_bytes |= u64::from(self.avx2._mm256_movemask_epi8(is_zero) as u32) << (32 * part);
        }
        !zero_bytes
    }
}

/// Loads four half words of `lanes`, from the place `first` on.
#[inline(always)]
fn four_rows(lanes: &Lanes, first: usize) -> __m128i {
    pod_read_unaligned(&bytes_of(&lanes.0)[4 * first..][..16])
}

/// The instructions that [`look_up_by_quarters`] needs.
trait Shuffles: Simd {
    /// Replaces each byte of `indices` by the byte of `table` that its low four bits name, or by 0
    /// if it is negative.
    fn shuffle(self, table: [u8; 16], indices: Self::Vector) -> Self::Vector;
    /// Takes 16 from each signed byte. The result never goes below -128.
    fn less_16(self, bytes: Self::Vector) -> Self::Vector;
}

impl Shuffles for V4 {
    #[inline(always)]
    fn shuffle(self, table: [u8; 16], indices: __m512i) -> __m512i {
        self.avx512bw._mm512_shuffle_epi8(pulp::cast([table; 4]), indices)
    }

    #[inline(always)]
    fn less_16(self, bytes: __m512i) -> __m512i {
        self.avx512bw._mm512_subs_epi8(bytes, self.splat_byte(16))
    }
}

impl Shuffles for V3 {
    #[inline(always)]
    fn shuffle(self, table: [u8; 16], indices: __m256i) -> __m256i {
        self.avx2._mm256_shuffle_epi8(pulp::cast([table; 2]), indices)
    }

    #[inline(always)]
    fn less_16(self, bytes: __m256i) -> __m256i {
        self.avx2._mm256_subs_epi8(bytes, self.splat_byte(16))
    }
}

/// Does what [`Simd::look_up`] says, in the way that [`ByteTable::quarters`] describes.
#[inline(always)]
fn look_up_by_quarters<S: Shuffles>(
    simd: S,
    tables: &[ByteTable; 2],
    mut indices: [S::Vector; 4],
) -> [[S::Vector; 4]; 2] {
    let mut found = [[simd.splat(0); 4]; 2];
    for quarter in 0..4 {
        for (found, table) in found.iter_mut().zip(tables) {
            for (found, &indices) in found.iter_mut().zip(&indices) {
                *found = simd.xor(*found, simd.shuffle(table.quarters[quarter], indices));
            }
        }
        for indices in &mut indices {
            *indices = simd.less_16(*indices);
        }
    }
    found
}
