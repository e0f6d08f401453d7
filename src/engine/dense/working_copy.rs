//! A block with its margin, stepped in place so that it takes as little of the cache as can be.
//!
//! The *block* is a rectangle of the bitmap's vectors. Its *margin* is the cells around it, at
//! least as deep on every side as there are generations to step. Each lane of a vector belongs to a
//! different *band* of rows of the board (see `bitmap.rs`), and lanes never affect each other here.
//!
//! The copy is a row of *slots*, each of which holds a column of vectors. A column's next
//! generation is written over its neighbour, which has just been read for the last time. So the
//! copy moves by one slot in each generation: to the left, and then back to the right.
//!
//! ```text
//!   slot            0   1   2   3   4   5
//!   generation 0            A   B   C           stepped from left to right
//!                         ↙   ↙   ↙
//!   generation 1        A   B   C               stepped from right to left
//!                         ↘   ↘   ↘
//!   generation 2            A   B   C
//! ```
//!
//! The outer slots only give the first and last column something to read. Within a column, a row's
//! next state is known once the row below has been read, and is written at that row's place. So the
//! copy also sinks by a row in each generation.
//!
//! Most of the instructions that add a cell to its left and right neighbours are shifts, which only
//! line the three up. Where [`Lanes`] take several registers, half of those are saved by
//! *interleaving*. Two registers, which hold different bands of the board, swap bits so that one
//! has the cells at even x of both and the other has those at odd x. A column then takes two slots:
//!
//! ```text
//!   band a   a0 a1 a2 a3 …          even slot   a0 b0 a2 b2 …
//!   band b   b0 b1 b2 b3 …    ⇄     odd slot    a1 b1 a3 b3 …
//! ```
//!
//! An even cell's right neighbour is then at the same bit of the next slot, and needs no shifting.
//! Four registers make two such *groups*, which have slots of their own and are stepped one after
//! the other. A circuit that needs the cells in order gets a group for each register.

use std::ops::Range;

use super::slot::{ALL_CELLS, EVEN_CELLS, ODD_CELLS, step_slot};
use crate::engine::kernel::{Circuit, LANES, Lanes, Simd};

/// There are this many slots beside those of the columns: one that the columns move into, and one
/// on either side.
const SPARE_SLOTS: usize = 3;
/// The slot of the first column in an even generation. In an odd one it is the slot before.
const FIRST_SLOT: usize = 2;

/// A part of the copy that is cleared before each generation, because it lies just beyond a wall of
/// the board. In the vectors at these `columns` and `rows`, only the bits that are set in `keep`
/// are kept. The positions are those in the copy at generation 0.
pub struct Wall {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub keep: Lanes,
}

/// The copy of one block with its margin. It is used by filling each column, advancing, and then
/// reading the columns back.
pub struct WorkingCopy<'a, S: Simd, C> {
    simd: S,
    circuit: C,
    /// Each group's slots, one after the other.
    vectors: &'a mut [S::Vector],
    /// How many slots of a group hold cells.
    slots: usize,
    /// The number of rows at generation 0, with the margin. It is even, since rows are stepped in
    /// pairs.
    height: usize,
    /// The distance from the start of one slot to the start of the next.
    pitch: usize,
    generations: usize,
}

impl<'a, S: Simd, C: Circuit<S>> WorkingCopy<'a, S, C> {
    const SLOTS_PER_COLUMN: usize = if S::PARTS > 1 && !C::NEEDS_CELLS_IN_ORDER { 2 } else { 1 };
    const GROUPS: usize = S::PARTS / Self::SLOTS_PER_COLUMN;

    /// Lays out a copy in `scratch`, which grows if it has to. The `columns` and the `height` both
    /// include the margin.
    #[inline(always)]
    pub fn new(
        simd: S,
        circuit: C,
        scratch: &'a mut Vec<u64>,
        columns: usize,
        height: usize,
        generations: usize,
    ) -> Self {
        let slots = columns * Self::SLOTS_PER_COLUMN;
        let height = height.next_multiple_of(2);
        // An odd pitch keeps neighbouring slots out of each other's cache sets.
        let pitch = height + 1;
        let length = Self::GROUPS * (slots + SPARE_SLOTS) * pitch;
        // There are enough spare words for the vectors to start at any alignment.
        let words = length * LANES / S::PARTS + LANES;
        // The memory need not be cleared, since what is left in it spoils no more than the margin.
        scratch.resize(words.max(scratch.len()), 0);
        let vectors = &mut pulp::bytemuck::pod_align_to_mut(scratch).1[..length];
        Self { simd, circuit, vectors, slots, height, pitch, generations }
    }

    /// Returns the index in `vectors` at which a slot starts.
    #[inline(always)]
    fn start_of(&self, group: usize, slot: usize) -> usize {
        (group * (self.slots + SPARE_SLOTS) + slot) * self.pitch
    }

    /// Returns where the slot starts that holds one register of a column, in an even generation.
    #[inline(always)]
    fn start_of_part(&self, column: usize, part: usize) -> usize {
        let slot = FIRST_SLOT + column * Self::SLOTS_PER_COLUMN + part % Self::SLOTS_PER_COLUMN;
        self.start_of(part / Self::SLOTS_PER_COLUMN, slot)
    }

    /// Interleaves each pair of registers, or undoes that, if a column has two slots.
    #[inline(always)]
    fn swap_bits(&self, mut wide: S::Wide) -> S::Wide {
        if Self::SLOTS_PER_COLUMN == 2 {
            for [a, b] in wide.as_mut().as_chunks_mut().0 {
                [*a, *b] = self.simd.interleave(*a, *b);
            }
        }
        wide
    }

    /// Sets a column's cells at generation 0.
    #[inline(always)]
    pub fn fill(&mut self, column: usize, rows: &[Lanes]) {
        for (row, &lanes) in rows.iter().enumerate() {
            let wide = self.swap_bits(self.simd.load(lanes));
            for part in 0..S::PARTS {
                self.vectors[self.start_of_part(column, part) + row] = wide.as_ref()[part];
            }
        }
    }

    /// Gives a column's cells after [`Self::advance`], without the rows of the margin.
    #[inline(always)]
    pub fn read(&self, column: usize, rows: &mut [Lanes]) {
        // The block's first row began at the row `generations`, and has sunk by as many. After an
        // odd number of generations the columns are also one slot further left.
        let top = 2 * self.generations;
        let left_offset = self.generations % 2 * self.pitch;
        for (row, lanes) in (top..).zip(rows) {
            let wide = self.simd.by_parts(
                #[inline(always)]
                |part| self.vectors[self.start_of_part(column, part) - left_offset + row],
            );
            *lanes = self.simd.store(self.swap_bits(wide));
        }
    }

    /// Steps the copy by all its generations.
    #[inline(always)]
    pub fn advance(&mut self, walls: &[Wall]) {
        for group in 0..Self::GROUPS {
            for generation in 0..self.generations {
                for wall in walls {
                    self.clear(wall, group, generation);
                }
                // Each generation spoils a row at the top and one at the bottom, and sinks by one.
                let rows = 2 * generation..self.height;
                if generation % 2 == 0 {
                    for index in 0..self.slots {
                        self.step::<true>(group, index, rows.clone());
                    }
                } else {
                    for index in (0..self.slots).rev() {
                        self.step::<false>(group, index, rows.clone());
                    }
                }
            }
        }
    }

    /// Clears the cells of `wall` in one group, at the place to which the copy has moved by this
    /// `generation`.
    #[inline(always)]
    fn clear(&mut self, wall: &Wall, group: usize, generation: usize) {
        let keep = self.swap_bits(self.simd.load(wall.keep));
        let [top, bottom] =
            [wall.rows.start, wall.rows.end].map(|row| self.height.min(row + generation));
        for part in group * Self::SLOTS_PER_COLUMN..(group + 1) * Self::SLOTS_PER_COLUMN {
            for column in wall.columns.clone() {
                let start = self.start_of_part(column, part) - generation % 2 * self.pitch;
                for vector in &mut self.vectors[start + top..start + bottom] {
                    *vector = self.simd.and(*vector, keep.as_ref()[part]);
                }
            }
        }
    }

    /// Steps one slot by one generation. `index` counts only the slots that hold cells.
    #[inline(always)]
    fn step<const ONTO_WEST: bool>(&mut self, group: usize, index: usize, rows: Range<usize>) {
        let Self { simd, circuit, .. } = *self;
        let first = if ONTO_WEST { FIRST_SLOT } else { FIRST_SLOT - 1 };
        let slots = self.with_neighbours(group, first + index, rows);
        match (Self::SLOTS_PER_COLUMN, index % 2) {
            (1, _) => step_slot::<S, ONTO_WEST, ALL_CELLS>(simd, circuit, slots),
            (_, 0) => step_slot::<S, ONTO_WEST, EVEN_CELLS>(simd, circuit, slots),
            _ => step_slot::<S, ONTO_WEST, ODD_CELLS>(simd, circuit, slots),
        }
    }

    /// Returns these `rows` of the slot to the left of `slot`, of `slot` itself, and of the slot to
    /// its right.
    #[inline(always)]
    fn with_neighbours(
        &mut self,
        group: usize,
        slot: usize,
        rows: Range<usize>,
    ) -> [&mut [S::Vector]; 3] {
        let start = self.start_of(group, slot - 1);
        let (west, rest) = self.vectors[start..].split_at_mut(self.pitch);
        let (centre, east) = rest.split_at_mut(self.pitch);
        [&mut west[rows.clone()], &mut centre[rows.clone()], &mut east[rows]]
    }
}
