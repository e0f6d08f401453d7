//! Stepping one slot of a working copy, from the top down.

use crate::engine::kernel::{Circuit, RowSum, Simd};

/// Which cells of a column a slot holds. Constants, since an enum can't be a generic parameter.
pub const ALL_CELLS: u8 = 0;
pub const EVEN_CELLS: u8 = 1;
pub const ODD_CELLS: u8 = 2;

/// Rows to a turn of the loop, so that the sums can change roles without changing registers.
const UNROLL: usize = 4;

/// Writes the next generation of `centre`, one row lower, over `west` or else over `east`.
#[inline(always)]
pub fn step_slot<S: Simd, const ONTO_WEST: bool, const CELLS: u8>(
    simd: S,
    circuit: impl Circuit<S>,
    [west, centre, east]: [&mut [S::Vector]; 3],
) {
    let dead = simd.splat(0);
    let mut last = LastRows { sums: [RowSum { ones: dead, twos: dead }; 2], cells: dead };
    let (west, rest_of_west) = west.as_chunks_mut::<UNROLL>();
    let (centre, rest_of_centre) = centre.as_chunks::<UNROLL>();
    let (east, rest_of_east) = east.as_chunks_mut::<UNROLL>();
    for ((west, centre), east) in west.iter_mut().zip(centre).zip(east) {
        step_rows::<S, ONTO_WEST, CELLS>(simd, circuit, &mut last, west, centre, east);
    }
    step_rows::<S, ONTO_WEST, CELLS>(
        simd,
        circuit,
        &mut last,
        rest_of_west,
        rest_of_centre,
        rest_of_east,
    );
}

/// What a walk down a slot keeps in registers: the sums of two rows, and the second one's cells.
struct LastRows<V> {
    sums: [RowSum<V>; 2],
    cells: V,
}

/// Reads rows two at a time. `a` to `d` are the sums of four rows, from the top down.
#[inline(always)]
fn step_rows<S: Simd, const ONTO_WEST: bool, const CELLS: u8>(
    simd: S,
    circuit: impl Circuit<S>,
    last: &mut LastRows<S::Vector>,
    west: &mut [S::Vector],
    centre: &[S::Vector],
    east: &mut [S::Vector],
) {
    let (west, east) = (west.as_chunks_mut::<2>().0, east.as_chunks_mut::<2>().0);
    for ((west, centre), east) in west.iter_mut().zip(centre.as_chunks::<2>().0).zip(east) {
        let [a, b] = last.sums;
        let c = row_sum::<S, CELLS>(simd, west[0], centre[0], east[0]);
        let next_b = circuit.next(simd, last.cells, [b, c], a);
        let d = row_sum::<S, CELLS>(simd, west[1], centre[1], east[1]);
        let next_c = circuit.next(simd, centre[0], [b, c], d);
        *if ONTO_WEST { west } else { east } = [next_b, next_c];
        *last = LastRows { sums: [c, d], cells: centre[1] };
    }
}

#[inline(always)]
fn row_sum<S: Simd, const CELLS: u8>(
    simd: S,
    west: S::Vector,
    cells: S::Vector,
    east: S::Vector,
) -> RowSum<S::Vector> {
    let (left, right) = match CELLS {
        // `east` has the odd cells of this same word, and `west` those of the word before.
        EVEN_CELLS => (simd.or(simd.shl::<2>(east), simd.shr::<62>(west)), east),
        // `west` has the even cells of this same word, and `east` those of the word after.
        ODD_CELLS => (west, simd.or(simd.shr::<2>(west), simd.shl::<62>(east))),
        _ => (
            simd.or(simd.shl::<1>(cells), simd.shr::<63>(west)),
            simd.or(simd.shr::<1>(cells), simd.shl::<63>(east)),
        ),
    };
    RowSum::of(simd, left, cells, right)
}
