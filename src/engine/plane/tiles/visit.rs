//! Stepping the awake tiles, eight at a time: one in each lane of the kernel.

use super::{INTERIOR, MARGIN, SIDE, Stir, TileId, Tiles, VOID};
use crate::engine::kernel::gate::{A, B, C};
use crate::engine::kernel::{Circuit, LANES, RowSum, Simd, Sweep, Task, UNROLL};

const HEIGHT: usize = SIDE + 2 * MARGIN;
const GROUPS: usize = SIDE / LANES;

pub struct Visit<'a>(pub &'a mut Tiles);

impl Task for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let tiles = self.0;
        let awake = std::mem::take(&mut tiles.awake);
        let stride = tiles.stride as usize;
        let mut before = [simd.splat(0); HEIGHT];
        for batch in awake.chunks(LANES) {
            let mut ids = [VOID; LANES];
            ids[..batch.len()].copy_from_slice(batch);
            gather(simd, tiles, ids, &mut before);

            // Each generation is written one row lower, and has two sound rows fewer.
            let mut sweep = Sweep::new(simd);
            let mut after = before;
            for generation in 0..stride {
                let sound = MARGIN - stride + 2 * generation..MARGIN + SIDE + stride;
                let chunks = &mut after.as_chunks_mut::<UNROLL>().0
                    [sound.start / UNROLL..sound.end.div_ceil(UNROLL)];
                for rows in chunks {
                    for cells in rows {
                        *cells = sweep.push(simd, circuit, *cells, RowSum::within(simd, *cells));
                    }
                }
            }
            scatter(simd, tiles, ids, &before[MARGIN..][..SIDE], &after[MARGIN + stride..][..SIDE]);
        }
        tiles.awake = awake;
    }
}

/// Fills `column` with the rows of eight tiles and their margins, a tile to a lane.
#[inline(always)]
fn gather<S: Simd>(simd: S, tiles: &Tiles, ids: [TileId; LANES], column: &mut [S::Vector; HEIGHT]) {
    let groups = column.as_chunks_mut::<LANES>().0;
    for (lane, id) in ids.into_iter().enumerate() {
        let [nw, n, ne, w, e, sw, s, se] = tiles.links[id as usize].neighbours;
        groups[0][lane] = with_margins(simd, tiles, [nw, n, ne], GROUPS - 1);
        for group in 0..GROUPS {
            groups[group + 1][lane] = with_margins(simd, tiles, [w, id, e], group);
        }
        groups[GROUPS + 1][lane] = with_margins(simd, tiles, [sw, s, se], 0);
    }
    for group in groups {
        *group = simd.transpose(*group);
    }
}

#[inline(always)]
fn with_margins<S: Simd>(
    simd: S,
    tiles: &Tiles,
    [west, middle, east]: [TileId; 3],
    group: usize,
) -> S::Vector {
    let west = simd.shr::<{ SIDE as u32 }>(simd.load(tiles.current(west)[group]));
    let east = simd.shl::<{ SIDE as u32 }>(simd.load(tiles.current(east)[group]));
    simd.gate::<{ A | B | C }>(west, simd.load(tiles.current(middle)[group]), east)
}

/// Stores the new rows and notes where they differ from the old. Spare lanes hold the void, and
/// write its own emptiness back to it.
#[inline(always)]
fn scatter<S: Simd>(
    simd: S,
    tiles: &mut Tiles,
    ids: [TileId; LANES],
    before: &[S::Vector],
    after: &[S::Vector],
) {
    let next = 1 - tiles.parity();
    let (interior, none) = (simd.splat(INTERIOR), simd.splat(0));
    let mut changed = [none; GROUPS];
    let mut anywhere = none;
    let groups = before.as_chunks::<LANES>().0.iter().zip(after.as_chunks::<LANES>().0);
    for (group, (before, after)) in groups.enumerate() {
        let mut rows = *after;
        for (row, &old) in rows.iter_mut().zip(before) {
            changed[group] = simd.gate::<{ A | B ^ C }>(changed[group], *row, old);
            *row = simd.and(*row, interior);
        }
        changed[group] = simd.and(changed[group], interior);
        anywhere = simd.or(anywhere, changed[group]);
        for (id, rows) in ids.into_iter().zip(simd.transpose(rows)) {
            tiles.rows[id as usize][next][group] = simd.store(rows);
        }
    }
    let (top, anywhere, bottom) =
        (simd.store(changed[0]), simd.store(anywhere), simd.store(changed[GROUPS - 1]));
    for (lane, id) in ids.into_iter().enumerate() {
        if anywhere.0[lane] != 0 {
            tiles.stirred.push((id, Stir::new(top.0[lane], anywhere.0[lane], bottom.0[lane])));
        }
    }
}
