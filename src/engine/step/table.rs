//! Steps any rule of range 1 at all, with a byte for each cell.
//!
//! Asking a rule about a cell is slow. So a square of 4×4 cells is looked up in a cache, which
//! holds what the 2×2 cells in its middle are one generation later.

use std::array;
use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxBuildHasher;

use crate::engine::kernel::Rows;
use crate::life::Rule;
use crate::life::cells::{layer_of_states, states_of_layers};

/// The cache starts small, since most universes are, and grows while it often misses.
const FIRST_ENTRIES: usize = 1 << 8;
const MOST_ENTRIES: usize = 1 << 16;

/// Steps a rule through a cache of its results for squares of 4×4. Elsewhere in the engine, this
/// way of stepping is called a *table*.
pub struct TableStepper {
    rule: Rule,
    /// A state that never changes, and that its neighbours take for state 0.
    wall: Option<u8>,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// Each square has one place here, which follows from its hash, and replaces whatever was
    /// there. The length is a power of two, or 0 before the first use.
    entries: Vec<CachedSquare>,
    /// How many look-ups have failed since the cache last grew.
    misses: usize,
}

#[derive(Clone, Copy)]
struct CachedSquare {
    square: [[u8; 4]; 4],
    middle: [[u8; 2]; 2],
}

impl TableStepper {
    pub fn new(rule: &Rule, wall: Option<u8>) -> Self {
        Self { rule: rule.clone(), wall, cache: Mutex::default() }
    }

    /// Returns the next generation of a square of `cells`. This many `rings` of cells at its edge
    /// are not worked out, and are left in state 0. There must be at least one such ring.
    #[inline]
    pub fn next<const SIDE: usize>(
        &self,
        cells: &[[u8; SIDE]; SIDE],
        rings: usize,
    ) -> [[u8; SIDE]; SIDE] {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if cache.misses >= cache.entries.len() && cache.entries.len() < MOST_ENTRIES {
            self.grow(&mut cache);
        }
        let mut next = [[0; SIDE]; SIDE];
        let Cache { entries, misses } = &mut *cache;
        let count = entries.len();
        for y in (rings..SIDE - rings).step_by(2) {
            for x in (rings..SIDE - rings).step_by(2) {
                let square = array::from_fn(|row| {
                    array::from_fn(|column| cells[y - 1 + row][x - 1..x + 3][column])
                });
                let entry = &mut entries[place_of(square, count)];
                if entry.square != square {
                    *entry = self.entry_for(square);
                    *misses += 1;
                }
                next[y][x..x + 2].copy_from_slice(&entry.middle[0]);
                next[y + 1][x..x + 2].copy_from_slice(&entry.middle[1]);
            }
        }
        next
    }

    /// Makes the cache four times as large, and keeps what it has.
    #[cold]
    fn grow(&self, cache: &mut Cache) {
        // Every place starts with the true entry for the empty square, so none needs to be flagged
        // as unused.
        let count = FIRST_ENTRIES.max(4 * cache.entries.len());
        let mut entries = vec![self.entry_for(Default::default()); count];
        for &entry in &cache.entries {
            entries[place_of(entry.square, count)] = entry;
        }
        *cache = Cache { entries, misses: 0 };
    }

    /// Asks the rule for the next states of the four cells in the middle of `square`.
    #[cold]
    fn entry_for(&self, square: [[u8; 4]; 4]) -> CachedSquare {
        let seen =
            square.map(|row| row.map(|state| if Some(state) == self.wall { 0 } else { state }));
        let next = |x: usize, y: usize| match square[y + 1][x + 1] {
            state if Some(state) == self.wall => state,
            _ => self.rule.next_state(&array::from_fn(|at| seen[y + at / 3][x + at % 3])),
        };
        CachedSquare { square, middle: array::from_fn(|y| array::from_fn(|x| next(x, y))) }
    }

    /// Does what [`Stepper::advance`](super::Stepper::advance) says.
    pub fn advance_layers(&self, square: &mut [Rows], inside: &Rows, generations: u64) {
        let mut cells: [[u8; 32]; 32] =
            array::from_fn(|y| states_of_layers(square.iter().map(|layer| layer.get(y))));
        for rings in 1..=generations as usize {
            cells = self.next(&cells, rings);
            for (y, row) in cells.iter_mut().enumerate().filter(|(y, _)| inside.get(*y) != u32::MAX)
            {
                // This has a 1 for each cell that may live and a 0 for the others, so multiplying
                // by it clears the others.
                let is_inside: [u8; 32] = states_of_layers([inside.get(y)]);
                *row = array::from_fn(|x| row[x] * is_inside[x]);
            }
        }
        for (layer, rows) in square.iter_mut().enumerate() {
            *rows = Rows::from_fn(|y| layer_of_states(&cells[y], layer));
        }
    }
}

/// Returns the place of `square` in a cache of `count` entries.
#[inline(always)]
fn place_of(square: [[u8; 4]; 4], count: usize) -> usize {
    FxBuildHasher.hash_one(pulp::cast::<_, u128>(square)) as usize & (count - 1)
}
