//! Where HashLife's recursion ends: the leaves, and the future of four of them.
//!
//! The rest of HashLife knows a leaf only as some words that stand for a square of some size.
//!
//! | Rules | A leaf is | Four leaves advance by up to |
//! |---|---|---|
//! | those on the kernel | 16×16 cells, as four words for each layer | 8 generations |
//! | tables | 4×4 cells, as a byte each | 2 generations |
//!
//! A table is so much slower than the kernel that it pays to remember the futures of smaller
//! squares.

use std::array;

use super::store::{SquareId, Store};
use crate::engine::kernel::{Lanes, Rows};
use crate::engine::step::Stepper;
use crate::life::cells::{Leaf, LeafStates, MOST_LAYERS};

/// A leaf under a rule that is stepped by a `TableStepper`: the states of 4×4 cells, by row.
type Bytes = [[u8; 4]; 4];
const LEVEL_OF_BYTES: u32 = 2;
/// In a stored leaf, the rows in the low half of each half word.
const LOW_ROWS: u64 = 0x0000_ffff_0000_ffff;

/// Makes, reads and steps the leaves of one rule.
pub struct Leaves {
    pub stepper: Stepper,
    /// Room for the layers of four leaves.
    square: Vec<Rows>,
}

impl Leaves {
    pub fn new(stepper: Stepper) -> Self {
        Self { square: vec![Rows::default(); stepper.layers], stepper }
    }

    /// Returns an empty store for leaves of this kind.
    pub fn new_store(&self) -> Store {
        let backend = self.stepper.backend;
        match self.stepper.table() {
            Some(_) => Store::new(LEVEL_OF_BYTES, size_of::<Bytes>() / 8, backend),
            None => Store::new(Leaf::LEVEL, size_of::<Leaf>() / 8 * self.stepper.layers, backend),
        }
    }

    /// Returns the middle of the four leaves of `id`, after this many `generations`.
    pub fn future(
        &mut self,
        store: &mut Store,
        id: SquareId,
        generations: u64,
        is_odd: bool,
    ) -> SquareId {
        let leaves = store.branch(id).quarters.map(|leaf| store.leaf(leaf));
        if let Some(table) = self.stepper.table() {
            let [nw, ne, sw, se] = leaves.map(bytes_of);
            let row = |y: usize| if y < 4 { [nw[y], ne[y]] } else { [sw[y - 4], se[y - 4]] };
            let square: [[u8; 8]; 8] = array::from_fn(|y| pulp::cast(row(y)));
            // The last generation leaves out two rings, since only the middle 4×4 cells are wanted.
            // If there is one before it, that leaves out one ring.
            let later = (3 - generations as usize..3)
                .fold(square, |cells, rings| table.next(&cells, rings));
            return intern_bytes(store, |x, y| later[y + 2][x + 2]);
        }
        let mut middle = [[0; 4]; MOST_LAYERS];
        self.stepper.backend.vectorize(
            #[inline(always)]
            || {
                for (layer, square) in self.square.iter_mut().enumerate() {
                    *square = joined(leaves.map(|words| words.as_chunks().0[layer]));
                }
                self.stepper.advance(&mut self.square, &Rows::FULL, generations, is_odd);
                for (middle, square) in middle.iter_mut().zip(&self.square) {
                    *middle = middle_of(square);
                }
            },
        );
        store.intern_leaf(middle[..self.square.len()].as_flattened())
    }

    /// Stores the square of 16×16 cells that has these `layers`, and returns its id. With leaves of
    /// bytes, that square is a tree of sixteen leaves.
    pub fn import(&self, store: &mut Store, layers: &[Leaf; MOST_LAYERS]) -> SquareId {
        if self.stepper.table().is_none() {
            let mut words = [[0; 4]; MOST_LAYERS];
            let words = &mut words[..self.stepper.layers];
            words.iter_mut().zip(layers).for_each(|(words, &layer)| *words = stored(layer));
            return store.intern_leaf(words.as_flattened());
        }
        let states = Leaf::states(layers);
        let quarters = array::from_fn(|quarter| {
            let leaves = array::from_fn(|leaf| {
                let (x, y) = corner_of(quarter, leaf);
                intern_bytes(store, |column, row| states[y + row][x + column])
            });
            store.join(leaves)
        });
        store.join(quarters)
    }

    /// Returns one `layer` of a square of 16×16 cells.
    pub fn export(&self, store: &Store, id: SquareId, layer: usize) -> Leaf {
        if self.stepper.table().is_none() {
            return leaf_of(store.leaf(id).as_chunks().0[layer]);
        }
        let mut states = LeafStates::default();
        for (quarter, id) in store.branch(id).quarters.into_iter().enumerate() {
            for (leaf, id) in store.branch(id).quarters.into_iter().enumerate() {
                let (x, y) = corner_of(quarter, leaf);
                for (row, bytes) in states[y..].iter_mut().zip(bytes_of(store.leaf(id))) {
                    row[x..x + 4].copy_from_slice(&bytes);
                }
            }
        }
        Leaf::layer_of(&states, layer)
    }
}

/// Returns a leaf as it is stored. The first two words have the even rows in order, and the last
/// two have the odd rows. So a half word has two rows that are at the same place in the two
/// quarters of one of the kernel's sets.
fn stored(leaf: Leaf) -> [u64; 4] {
    Leaf::from_rows(|place| leaf.row(place % 8 * 2 + place / 8)).0
}

/// Undoes [`stored`].
fn leaf_of(words: [u64; 4]) -> Leaf {
    Leaf::from_rows(|y| Leaf(words).row(y % 2 * 8 + y / 2))
}

/// Joins four stored leaves into a square. A row of the square is a row of a western leaf, with the
/// row of an eastern leaf in the bits above it.
#[inline(always)]
fn joined([nw, ne, sw, se]: [[u64; 4]; 4]) -> Rows {
    let mut square = Rows::default();
    for (set, at) in square.0.iter_mut().zip([0, 2]) {
        let west = [nw[at], nw[at + 1], sw[at], sw[at + 1]];
        let east = [ne[at], ne[at + 1], se[at], se[at + 1]];
        for word in 0..4 {
            set.0[word] = west[word] & LOW_ROWS | east[word] << 16 & !LOW_ROWS;
            set.0[word + 4] = west[word] >> 16 & LOW_ROWS | east[word] & !LOW_ROWS;
        }
    }
    square
}

/// Returns the middle of a square as a stored leaf. That is columns 8 to 23 of rows 8 to 23, which
/// are in words 1 and 2 of each quarter.
#[inline(always)]
fn middle_of(Rows(sets): &Rows) -> [u64; 4] {
    array::from_fn(|at| {
        let Lanes(set) = &sets[at / 2];
        set[at % 2 + 1] >> 8 & LOW_ROWS | set[at % 2 + 5] << 8 & !LOW_ROWS
    })
}

/// Returns the (x, y) at which a leaf of bytes starts in a square of 16×16. `quarter` is its
/// quarter of the square and `leaf` is its quarter of that, both from 0 to 3 in reading order.
fn corner_of(quarter: usize, leaf: usize) -> (usize, usize) {
    (quarter % 2 * 8 + leaf % 2 * 4, quarter / 2 * 8 + leaf / 2 * 4)
}

fn bytes_of(words: &[u64]) -> Bytes {
    pulp::cast([words[0], words[1]])
}

fn intern_bytes(store: &mut Store, state_at: impl Fn(usize, usize) -> u8) -> SquareId {
    let bytes: Bytes = array::from_fn(|y| array::from_fn(|x| state_at(x, y)));
    store.intern_leaf(&pulp::cast::<_, [u64; 2]>(bytes))
}
