//! A cache of the results of visits to tiles. It is looked up by the *square* that a visit starts
//! from, which is the tile with its margin.
//!
//! In a long run of chaos most visits are to spaceships in empty space, and to oscillators whose
//! period does not divide the stride. Each of those shows the same few squares over and over. So a
//! square that is seen for the second time is kept with the result of its visit. Chaos itself
//! hardly ever shows a square twice, and so costs only a hash.

use super::affected::AffectedTiles;
use crate::engine::kernel::Rows;

/// The number of places in the hash table.
const SLOTS: usize = 1 << 15;
/// The most results that are kept at a time.
const MOST_VISITS: usize = 1 << 13;

/// A cache of visits, all of which have the same stride.
pub struct Recall {
    /// The hash table. Each square has one place in it, which follows from the high half of its
    /// hash.
    slots: Vec<Slot>,
    /// Each entry is a square, and the tile that its visit gave.
    visits: Vec<[Rows; 2]>,
    /// How many visits have ever been kept. Once there is no more room, each replaces the oldest.
    kept: usize,
}

/// One place in the hash table. A *tag* is the low half of a hash.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The tag of the last square that belonged here and was not found.
    tag_last_seen: u16,
    /// The tag of the square whose result is kept.
    tag_of_visit: u16,
    /// The index of that result in `visits`. A newer result may have taken its place there, so
    /// `find` compares the whole square.
    visit: u16,
    affected: AffectedTiles,
}

/// Hashes a square by adding up the products of pairs of half words, each offset by a constant with
/// well-mixed bits.
#[inline(always)]
pub fn hash(Rows([even, odd]): &Rows) -> u32 {
    const MIXED: u64 = 0x9e37_79b9_7f4a_7c15;
    const OFFSETS: [u64; 16] = {
        let mut offsets = [MIXED; 16];
        let mut at = 1;
        while at < 16 {
            offsets[at] = offsets[at - 1].wrapping_mul(MIXED);
            at = at + 1;
        }
        offsets
    };
    let product = |word: u64, at: usize| {
        let word = word ^ OFFSETS[at];
        (word & u64::from(u32::MAX)) * (word >> 32)
    };
    let sum = (0..8).map(|at| product(even.0[at], at) ^ product(odd.0[at], at + 8));
    (sum.fold(0, u64::wrapping_add).wrapping_mul(MIXED) >> 32) as u32
}

impl Recall {
    pub const MOST_BYTES: usize = SLOTS * size_of::<Slot>() + MOST_VISITS * size_of::<[Rows; 2]>();

    pub fn new() -> Self {
        Self {
            slots: vec![Slot::default(); SLOTS],
            visits: Vec::with_capacity(MOST_VISITS),
            kept: 0,
        }
    }

    /// Returns the kept result for a square with this `hash`, if there is one: the tile's next
    /// cells, and the tiles that their change affects.
    #[inline(always)]
    pub fn find(&self, hash: u32, Rows([even, odd]): &Rows) -> Option<(&Rows, AffectedTiles)> {
        let slot = Some(self.slots[(hash >> 16) as usize % SLOTS])
            .filter(|it| it.tag_of_visit == hash as u16)?;
        let [Rows(known), next] = self.visits.get(usize::from(slot.visit))?;
        Rows([*even ^ known[0], *odd ^ known[1]]).is_empty().then_some((next, slot.affected))
    }

    /// Notes a square that was not found. Its result is kept only if the last square to be noted in
    /// its slot had the same tag, and so was most likely the same square.
    #[inline(always)]
    pub fn note(&mut self, hash: u32, square: &Rows, next: &Rows, affected: AffectedTiles) {
        let slot = &mut self.slots[(hash >> 16) as usize % SLOTS];
        let tag = hash as u16;
        if std::mem::replace(&mut slot.tag_last_seen, tag) == tag {
            let index = self.kept % MOST_VISITS;
            *slot = Slot { tag_of_visit: tag, visit: index as u16, affected, ..*slot };
            self.visits.resize(self.visits.len().max(index + 1), Default::default());
            self.visits[index] = [*square, *next];
            self.kept += 1;
        }
    }
}
