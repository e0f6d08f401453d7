//! The back ends for x86-64. `pulp`'s tokens prove that an instruction set is there, which makes
//! its instructions safe to call.

use std::arch::x86_64::{__m256i, __m512i};

use pulp::x86::{V3, V4};

use super::simd::{LANES, Lanes, Simd};
use super::{Kernel, Task};

pulp::simd_type! {
    /// AVX-512 as of Ice Lake and Zen 4, which shifts across two words and counts bits in one step.
    pub struct Vbmi2 {
        avx2: "avx2",
        bmi1: "bmi1",
        bmi2: "bmi2",
        popcnt: "popcnt",
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512dq: "avx512dq",
        avx512vl: "avx512vl",
        avx512vbmi2: "avx512vbmi2",
        avx512vpopcntdq: "avx512vpopcntdq",
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Level {
    Avx512Vbmi2(V4, Vbmi2),
    Avx512(V4),
    Avx2(V3),
}

impl Level {
    pub fn available() -> impl Iterator<Item = Self> {
        let with_vbmi2 = V4::try_new().zip(Vbmi2::try_new());
        let levels = [
            with_vbmi2.map(|(avx512, vbmi2)| Self::Avx512Vbmi2(avx512, vbmi2)),
            V4::try_new().map(Self::Avx512),
            V3::try_new().map(Self::Avx2),
        ];
        levels.into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512Vbmi2(..) => "avx512-vbmi2",
            Self::Avx512(_) => "avx512",
            Self::Avx2(_) => "avx2",
        }
    }

    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Avx512Vbmi2(_, token) => token.vectorize(work),
            Self::Avx512(token) => token.vectorize(work),
            Self::Avx2(token) => token.vectorize(work),
        }
    }

    pub fn run<T: Task>(self, kernel: &Kernel, task: T) -> T::Output {
        match self {
            Self::Avx512Vbmi2(simd, token) => token.vectorize(
                #[inline(always)]
                || kernel.run_on(simd, task),
            ),
            Self::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || kernel.run_on(simd, task),
            ),
            Self::Avx2(token) => token.vectorize(
                #[inline(always)]
                || kernel.run_on(token, task),
            ),
        }
    }
}

impl Simd for V4 {
    type Vector = __m512i;

    #[inline(always)]
    fn load(self, lanes: Lanes) -> __m512i {
        pulp::cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Lanes {
        Lanes(pulp::cast(vector))
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_and_si512(a, b)
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_xor_si512(a, b)
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        self.avx512f._mm512_or_si512(a, b)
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
    fn gate<const TABLE: i32>(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.avx512f._mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }

    #[inline(always)]
    fn halves_up(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi32::<15>(vector, vector)
    }

    #[inline(always)]
    fn halves_down(self, vector: __m512i) -> __m512i {
        self.avx512f._mm512_alignr_epi32::<1>(vector, vector)
    }

    /// Three rounds of dealing even words to the first four vectors and odd ones to the last four.
    #[inline(always)]
    fn transpose(self, mut vectors: [__m512i; LANES]) -> [__m512i; LANES] {
        let even = self.load(Lanes([0, 2, 4, 6, 8, 10, 12, 14]));
        let odd = self.load(Lanes([1, 3, 5, 7, 9, 11, 13, 15]));
        for _ in 0..3 {
            let before = vectors;
            for pair in 0..4 {
                let (a, b) = (before[2 * pair], before[2 * pair + 1]);
                vectors[pair] = self.avx512f._mm512_permutex2var_epi64(a, even, b);
                vectors[pair + 4] = self.avx512f._mm512_permutex2var_epi64(a, odd, b);
            }
        }
        vectors
    }
}

impl Simd for V3 {
    type Vector = [__m256i; 2];

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Self::Vector {
        pulp::cast(lanes.0)
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Lanes {
        Lanes(pulp::cast(vector))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [self.avx2._mm256_and_si256(a[0], b[0]), self.avx2._mm256_and_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [self.avx2._mm256_or_si256(a[0], b[0]), self.avx2._mm256_or_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [self.avx2._mm256_xor_si256(a[0], b[0]), self.avx2._mm256_xor_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self, [low, high]: Self::Vector) -> Self::Vector {
        let bits = self.splat(BITS.into())[0];
        [self.avx2._mm256_sllv_epi64(low, bits), self.avx2._mm256_sllv_epi64(high, bits)]
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self, [low, high]: Self::Vector) -> Self::Vector {
        let bits = self.splat(BITS.into())[0];
        [self.avx2._mm256_srlv_epi64(low, bits), self.avx2._mm256_srlv_epi64(high, bits)]
    }
}
