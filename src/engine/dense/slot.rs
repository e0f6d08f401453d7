//! Steps one slot of a working copy by one generation, from the top down. A *slot* holds one column
//! of vectors. `working_copy.rs` explains the layout.

use crate::engine::kernel::{Circuit, Row, Simd};

/// These say which cells of a column a slot holds: all of them, or after interleaving only those at
/// even or at odd x. They are constants because an enum can't be a generic parameter.
pub const ALL_CELLS: u8 = 0;
pub const EVEN_CELLS: u8 = 1;
pub const ODD_CELLS: u8 = 2;

/// The loop steps this many rows in each turn. The two rows that are carried over from one pair to
/// the next then end a turn in the registers where they began, and need not be moved.
const UNROLL: usize = 4;

/// Writes the next generation of `centre`, one row lower, over `west` if `ONTO_WEST` is set and
/// otherwise over `east`. Those are the slots to its left and right.
#[inline(always)]
pub fn step_slot<S: Simd, const ONTO_WEST: bool, const CELLS: u8>(
    simd: S,
    circuit: impl Circuit<S>,
    [west, centre, east]: [&mut [S::Vector]; 3],
) {
    let dead = simd.splat(0);
    let mut last = LastRows::<S> { rows: [circuit.row(simd, dead, dead, dead); 2], cells: dead };
    let (west, west_end) = west.as_chunks_mut::<UNROLL>();
    let (centre, centre_end) = centre.as_chunks::<UNROLL>();
    let (east, east_end) = east.as_chunks_mut::<UNROLL>();
    for ((west, centre), east) in west.iter_mut().zip(centre).zip(east) {
        step_rows::<S, _, ONTO_WEST, CELLS>(simd, circuit, &mut last, west, centre, east);
    }
    step_rows::<S, _, ONTO_WEST, CELLS>(simd, circuit, &mut last, west_end, centre_end, east_end);
}

/// What is carried from one pair of rows to the next: the circuit's first stage for the last two
/// rows that were read, and the cells of the lower one, whose next state is not yet known.
struct LastRows<S: Simd> {
    rows: [Row<S>; 2],
    cells: S::Vector,
}

/// Steps the rows two at a time. In here `a` to `d` are four rows, from the top down.
#[inline(always)]
fn step_rows<S: Simd, C: Circuit<S>, const ONTO_WEST: bool, const CELLS: u8>(
    simd: S,
    circuit: C,
    last: &mut LastRows<S>,
    west: &mut [S::Vector],
    centre: &[S::Vector],
    east: &mut [S::Vector],
) {
    let (west, east) = (west.as_chunks_mut::<2>().0, east.as_chunks_mut::<2>().0);
    for ((west, centre), east) in west.iter_mut().zip(centre.as_chunks::<2>().0).zip(east) {
        let [a, b] = last.rows;
        let c = row::<S, C, CELLS>(simd, circuit, west[0], centre[0], east[0]);
        let d = row::<S, C, CELLS>(simd, circuit, west[1], centre[1], east[1]);
        *if ONTO_WEST { west } else { east } =
            circuit.next(simd, [last.cells, centre[0]], [a, b, c, d]);
        *last = LastRows { rows: [c, d], cells: centre[1] };
    }
}

/// Lines up each of the `cells` with its left and right neighbours, and does the circuit's first
/// stage. In an interleaved slot the cells of two bands alternate, so a move by one of the slot's
/// cells is a shift by two bits.
#[inline(always)]
fn row<S: Simd, C: Circuit<S>, const CELLS: u8>(
    simd: S,
    circuit: C,
    west: S::Vector,
    cells: S::Vector,
    east: S::Vector,
) -> Row<S> {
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
    circuit.row(simd, left, cells, right)
}
