//! Wakes the tiles that a change affects.
//!
//! Which neighbours a change affects is as good as random, so an `if` for each would be
//! mispredicted often enough to cost as much as a visit. Setting bits would be slow too, since each
//! write to a word has to wait for the one before. So every tile has a byte, its *flag*, and there
//! is one plain write for each of a tile's neighbours: to the neighbour's flag if it is affected,
//! and otherwise to the flag of [`VOID`], which is thrown away. The flagged tiles are then listed.

use super::affected::AffectedTiles;
use super::grid::{Neighbours, TileGrid, TileId, VOID};
use crate::engine::kernel::{Lanes, Simd, SimdTask};

/// The flags are read this many at a time.
const FLAGS_AT_ONCE: usize = size_of::<Lanes>();

/// For each value of an [`AffectedTiles`], this has all ones for each neighbour that it names, and
/// zero for the others. Masking an id with zero turns it into `VOID`.
static MASKS: [Neighbours; 256] = {
    let mut masks = [[0; 4]; 256];
    let mut at = 0;
    while at < 16 * 4 {
        let bits = at / 4;
        let neighbour = at % 4;
        masks[bits][neighbour] = (bits >> neighbour & 1) as TileId * TileId::MAX;
        at += 1;
    }
    masks
};

/// The task of waking the tiles of the `other` grid that changes to some tiles of the `changed`
/// grid affect. Any that are missing are created.
pub struct Wake<'a> {
    pub changed: &'a mut TileGrid,
    pub other: &'a mut TileGrid,
    pub ids: &'a [TileId],
    /// What the change to each of the `ids` affects.
    pub affected: &'a [AffectedTiles],
    /// A 0 or a 1 for each tile, by its id. Between tasks they are all 0.
    pub flags: &'a mut Vec<u8>,
}

impl SimdTask for Wake<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { changed, other, ids, affected, flags } = self;
        let mut done = 0;
        loop {
            flags.resize(other.id_limit().next_multiple_of(FLAGS_AT_ONCE).max(flags.len()), 0);
            done += flag(flags, changed, &ids[done..], &affected[done..]);
            let Some(&id) = ids.get(done) else { break };
            let missing = AffectedTiles(affected[done].0 & changed.missing[id as usize]);
            for place in changed.places_around(id, missing) {
                other.create(place, changed);
            }
        }
        other.awake.drain(..).for_each(|id| flags[id as usize] = 1);
        let in_use = other.id_limit().next_multiple_of(FLAGS_AT_ONCE);
        list_the_flagged(simd, &mut flags[..in_use], &mut other.awake);
    }
}

/// Flags the tiles that the changes affect, and returns how many of the `ids` have been dealt with.
/// It stops at one that affects a neighbour which does not exist yet.
#[inline(always)]
fn flag(flags: &mut [u8], grid: &TileGrid, ids: &[TileId], affected: &[AffectedTiles]) -> usize {
    let neighbours = grid.neighbours.as_slice();
    let missing = &grid.missing[..neighbours.len()];
    for (done, (&id, &AffectedTiles(affected))) in ids.iter().zip(affected).enumerate() {
        if affected & missing[id as usize] != 0 {
            return done;
        }
        for (neighbour, mask) in neighbours[id as usize].iter().zip(&MASKS[usize::from(affected)]) {
            flags[(neighbour & mask) as usize] = 1;
        }
    }
    ids.len()
}

/// Adds the flagged tiles to `ids`, and clears the flags.
#[inline(always)]
fn list_the_flagged<S: Simd>(simd: S, flags: &mut [u8], ids: &mut Vec<TileId>) {
    flags[VOID as usize] = 0;
    for (index, flags) in flags.as_chunks_mut::<FLAGS_AT_ONCE>().0.iter_mut().enumerate() {
        let words = pulp::cast::<_, [u64; 8]>(*flags).map(u64::from_le);
        let mut flagged = simd.nonzero_bytes(simd.load(Lanes(words)));
        if flagged != 0 {
            *flags = [0; FLAGS_AT_ONCE];
            ids.extend((0..flagged.count_ones()).map(|_| {
                let id = (index * FLAGS_AT_ONCE) as TileId + flagged.trailing_zeros();
                flagged &= flagged.wrapping_sub(1);
                id
            }));
        }
    }
}
