//! A cache of the results of visits to tiles. It is looked up by the *square* that a visit starts
//! from, which is the tile with its margin.
//!
//! Many visits are to streams of spaceships, and to oscillators whose period does not divide two
//! strides. Each of those shows the same few squares over and over. So a
//! square that is seen for the second time is kept with the result of its visit. Chaos itself
//! hardly ever shows a square twice, and so costs only a hash.

use crate::engine::kernel::{LANES, Rows, Simd, Square};

/// The number of places in the hash table.
const SLOTS: usize = 1 << 15;
/// The most results that are kept at a time.
const MOST_VISITS: usize = 1 << 13;

/// A cache of visits, all of which have the same stride.
pub struct Recall {
    /// The hash table, in which each square has one place.
    slots: Box<[Slot; SLOTS]>,
    /// Each entry is a square, and the tile that its visit gave.
    visits: Vec<[Rows; 2]>,
    /// How many visits have ever been kept. Once there is no more room, each replaces the oldest.
    kept: usize,
}

/// One place in the hash table.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The tag of the last square that belonged here and was not found.
    tag_last_seen: u8,
    /// The tag of the square whose result is kept.
    tag_of_visit: u8,
    /// The index of that result in `visits`. A newer result may have taken its place there, so
    /// `find` compares the whole square.
    visit: u16,
}

#[derive(Clone, Copy, Default)]
pub struct SquareHash(u32);

impl SquareHash {
    /// Hashes a square by multiplying each 16 cells of it by a constant of their own, and mixing
    /// the products.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, square: Square<S>) -> Self {
        const MIXED: u64 = 0x9e37_79b9_7f4a_7c15;
        const FACTORS: Rows = {
            let mut factors = Rows::FULL;
            let mut power = MIXED;
            let mut at = 0;
            while at < 2 * LANES {
                power = power.wrapping_mul(MIXED);
                factors.0[at / LANES].0[at % LANES] = power ^ power >> 32 | 0x0001_0001_0001_0001;
                at += 1;
            }
            factors
        };
        let factors = Square::load(simd, &FACTORS);
        let mut mixed = simd.splat(0);
        for (cells, factors) in [(square.even, factors.even), (square.odd, factors.odd)] {
            for (&cells, &factors) in cells.as_ref().iter().zip(factors.as_ref()) {
                mixed = simd.xor(mixed, simd.multiply_and_add(cells, factors));
            }
        }
        let words: &[u64] = pulp::bytemuck::cast_slice(std::slice::from_ref(&mixed));
        let word = words.iter().fold(0, |sum, word| sum ^ word);
        Self((word.wrapping_mul(MIXED) >> 32) as u32)
    }

    #[inline(always)]
    fn slot(self) -> usize {
        (self.0 >> 16) as usize % SLOTS
    }

    /// Returns a part of the hash that tells apart the squares that have the same slot.
    #[inline(always)]
    fn tag(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

impl Recall {
    pub const MOST_BYTES: usize = SLOTS * size_of::<Slot>() + MOST_VISITS * size_of::<[Rows; 2]>();

    pub fn new() -> Self {
        Self {
            slots: Box::new([Slot::default(); SLOTS]),
            visits: Vec::with_capacity(MOST_VISITS),
            kept: 0,
        }
    }

    /// Returns where the result for a square with this `hash` would be, and whether it is likely to
    /// be there.
    #[inline(always)]
    pub fn guess(&self, hash: SquareHash) -> (u16, bool) {
        let slot = self.slots[hash.slot()];
        (slot.visit, slot.tag_of_visit == hash.tag())
    }

    /// Returns the tile that a visit to a square gives, if the `guess` for it is right.
    #[inline(always)]
    pub fn find(&self, guess: u16, Rows([even, odd]): &Rows) -> Option<&Rows> {
        let [Rows(known), next] = self.visits.get(usize::from(guess))?;
        Rows([*even ^ known[0], *odd ^ known[1]]).is_empty().then_some(next)
    }

    /// Notes a square that was not found, with the `tile` that it gives. That is kept only if the
    /// last square to be noted in its slot had the same tag, and so was most likely the same
    /// square.
    #[inline(always)]
    pub fn note(&mut self, hash: SquareHash, square: &Rows, tile: &Rows) {
        let tag = hash.tag();
        if std::mem::replace(&mut self.slots[hash.slot()].tag_last_seen, tag) == tag {
            self.keep(hash, square, tile);
        }
    }

    #[cold]
    fn keep(&mut self, hash: SquareHash, square: &Rows, tile: &Rows) {
        let index = self.kept % MOST_VISITS;
        let slot = &mut self.slots[hash.slot()];
        *slot = Slot { tag_of_visit: hash.tag(), visit: index as u16, ..*slot };
        match self.visits.get_mut(index) {
            Some(oldest) => *oldest = [*square, *tile],
            None => self.visits.push([*square, *tile]),
        }
        self.kept += 1;
    }
}
