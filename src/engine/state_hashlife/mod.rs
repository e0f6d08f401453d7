//! HashLife for any rule of range 1, whatever its states.
//!
//! The future of a square's middle depends on that square alone, so it is worked out once for each
//! distinct square, from the futures of nine that are half as wide. The two-state HashLife ends in
//! leaves of 16×16 that the kernel steps. This one goes down to 4×4, where it asks the rule about
//! four cells, since a rule's table is far dearer than a lookup.

mod convert;
mod store;

use std::array;

use rustc_hash::FxHashMap;
use store::{Square, Store};

use super::Progress;
use crate::life::{Cells, Error, MemoryBudget, Result, Rule};

/// The observer is asked after so many futures.
const FUTURES_BETWEEN_CHECKS: u32 = 1 << 14;

pub struct StateHashLife {
    rule: Rule,
    memory: MemoryBudget,
    store: Store,
    /// About the origin.
    root: Square,
    level: u32,
    futures_computed: u32,
}

/// Why a step was given up.
enum Stop {
    Cancelled,
    Full,
}

impl StateHashLife {
    pub fn new(cells: &Cells, rule: &Rule, memory: MemoryBudget) -> Self {
        let mut store = Store::new();
        let (root, level) = (convert::square_of(cells, &mut store), cells.root().1);
        Self { rule: rule.clone(), memory, store, root, level, futures_computed: 0 }
    }

    pub fn cells(&self) -> Result<Cells> {
        convert::cells_of(&self.store, self.root, self.level, self.rule.states())
    }

    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        let (mut highest_exponent, mut is_fresh) = (u32::MAX, false);
        while progress.left() > 0 {
            let exponent = progress.left().ilog2().min(highest_exponent);
            match self.step(exponent, progress) {
                Ok((_, level)) if level > Cells::MAX_LEVEL => return Err(Error::out_of_bounds()),
                Ok(later) => {
                    ((self.root, self.level), is_fresh) = (later, false);
                    progress.advanced(1 << exponent);
                    progress.check()?;
                }
                Err(Stop::Cancelled) => return Err(Error::cancelled()),
                Err(Stop::Full) if is_fresh && exponent == 0 => {
                    return Err(Error::limit(format!(
                        "the pattern has grown past {}",
                        self.memory
                    )));
                }
                // A step that a fresh store can't hold is too long.
                Err(Stop::Full) => {
                    highest_exponent = if is_fresh { exponent * 3 / 4 } else { exponent };
                    self.forget();
                    is_fresh = true;
                }
            }
        }
        Ok(())
    }

    /// Keeps only the present cells.
    fn forget(&mut self) {
        let old = std::mem::replace(&mut self.store, Store::new());
        self.root = self.store.copy(&old, self.root, self.level, &mut FxHashMap::default());
    }

    /// The root 2^`exponent` generations on, and its level.
    fn step(&mut self, exponent: u32, progress: &mut Progress) -> Result<(Square, u32), Stop> {
        // The future is of the middle half, which must hold all that the cells can reach.
        let (mut root, mut level) = (self.root, self.level);
        while level < (self.level + 2).max(exponent + 3) {
            (root, level) = (self.store.padded(root, level), level + 1);
        }
        (root, level) = (self.future(root, level, exponent, progress)?, level - 1);
        while level > Cells::MIN_LEVEL {
            let middle = self.store.middle(self.store.quarters(root, level), level - 1);
            if self.store.padded(middle, level - 1) != root {
                break;
            }
            (root, level) = (middle, level - 1);
        }
        Ok((root, level))
    }

    /// The middle of `square` 2^`exponent` generations on, or a quarter of its side on if that is less.
    #[inline(always)]
    fn future(
        &mut self,
        square: Square,
        level: u32,
        exponent: u32,
        progress: &mut Progress,
    ) -> Result<Square, Stop> {
        let (node, exponent) = (&self.store.nodes[square as usize], exponent.min(level - 2));
        if square == 0 || node.exponent == Some(exponent as u8) {
            return Ok(node.future);
        }
        let future = self.compute(node.quarters, level, exponent, progress)?;
        let node = &mut self.store.nodes[square as usize];
        (node.future, node.exponent) = (future, Some(exponent as u8));
        Ok(future)
    }

    fn compute(
        &mut self,
        quarters: [Square; 4],
        level: u32,
        exponent: u32,
        progress: &mut Progress,
    ) -> Result<Square, Stop> {
        self.check(progress)?;
        let part = |at: usize| self.store.quarters(quarters[at], level - 1);
        let [nw, ne, sw, se] = [part(0), part(1), part(2), part(3)];
        let grid = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        if level == 2 {
            let block =
                |at: usize| array::from_fn(|cell| grid[at / 2 + cell / 3][at % 2 + cell % 3] as u8);
            return Ok(u32::from_le_bytes(array::from_fn(|at| self.rule.next_state(&block(at)))));
        }
        let between = [
            four_at(&grid, 1, 0),
            four_at(&grid, 0, 1),
            four_at(&grid, 1, 1),
            four_at(&grid, 2, 1),
            four_at(&grid, 1, 2),
        ];
        let ([nw, ne, sw, se], [north, west, centre, east, south]) =
            (quarters, self.store.join_each(between, level - 1));
        let mut nine = [[nw, north, ne], [west, centre, east], [sw, south, se]];
        for square in nine.as_flattened_mut() {
            *square = self.future(*square, level - 1, exponent, progress)?;
        }
        let parts = [
            four_at(&nine, 0, 0),
            four_at(&nine, 1, 0),
            four_at(&nine, 0, 1),
            four_at(&nine, 1, 1),
        ];
        // In a short step the nine have gone all the way. A whole one takes a second half.
        if exponent < level - 2 {
            let four = parts.map(|parts| self.store.middle(parts, level - 2));
            return Ok(self.store.join(four, level - 1));
        }
        let mut four = self.store.join_each(parts, level - 1);
        for square in &mut four {
            *square = self.future(*square, level - 1, exponent, progress)?;
        }
        Ok(self.store.join(four, level - 1))
    }

    fn check(&mut self, progress: &mut Progress) -> Result<(), Stop> {
        self.futures_computed = (self.futures_computed + 1) % FUTURES_BETWEEN_CHECKS;
        if self.store.nodes.len() > (self.memory.bytes() / Store::BYTES_PER_NODE).min(1 << 30) {
            Err(Stop::Full)
        } else if self.futures_computed == 0 && progress.check().is_err() {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    }
}

/// The 2×2 of `grid` whose top left is at (x, y).
#[inline(always)]
fn four_at<const N: usize>(grid: &[[Square; N]; N], x: usize, y: usize) -> [Square; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
