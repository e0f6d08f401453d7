//! The recursion at the heart of HashLife.
//!
//! The *future* of a square is its middle half, some generations later. That depends on nothing
//! outside the square, as long as no more generations pass than a quarter of its width. It is put
//! together from the futures of squares of half the width, in two rounds:
//!
//! ```text
//!   the square, as     9 overlapping squares    4 overlapping squares    the future
//!   4×4 sixteenths     leave 3×3 middles        leave 2×2 middles
//!     ┌─┬─┬─┬─┐
//!     ├─┼─┼─┼─┤            ┌─┬─┬─┐
//!     ├─┼─┼─┼─┤     →      ├─┼─┼─┤        →          ┌─┬─┐         =      ┌───┐
//!     ├─┼─┼─┼─┤            ├─┼─┼─┤                   ├─┼─┤                │   │
//!     └─┴─┴─┴─┘            └─┴─┴─┘                   └─┴─┘                └───┘
//! ```
//!
//! Squares are taken in batches and not one by one. Nearly every lookup misses the processor's
//! cache, and the lookups of one batch don't depend on each other, so their waits overlap.

use super::base::Base;
use super::store::{Id, Store};
use crate::engine::kernel::Kernel;
use crate::life::Error;
use crate::life::cells::Leaf;

/// How many futures are computed between two calls of `proceed`.
const CHECK_INTERVAL: u64 = 256;

/// With more squares than this, a batch would push its own start out of the cache.
const LARGEST_BATCH: usize = 256;

/// Why a step was not completed.
#[derive(Debug)]
pub enum Stop {
    /// It is taking longer than tiles would.
    TooSlow,
    OutOfMemory,
    Failed(Error),
}

pub struct Search<'a> {
    store: &'a mut Store,
    kernel: &'a Kernel,
    /// The step is of 2^this generations.
    exponent: u32,
    /// Is told the futures computed so far and the bytes in use, and may stop the step.
    proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    /// The futures computed so far.
    work: u64,
    next_check: u64,
    /// Lists that are used again, to spare the allocator. `squares` is never held across a call.
    spare: Vec<Vec<Id>>,
    squares: Vec<[Id; 4]>,
    /// If the step is stopped, the squares that it was working on at each level.
    in_progress: Vec<Id>,
}

impl<'a> Search<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        exponent: u32,
        proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    ) -> Self {
        Self {
            store,
            kernel,
            exponent,
            proceed,
            work: 0,
            next_check: CHECK_INTERVAL,
            spare: Vec::new(),
            squares: Vec::new(),
            in_progress: Vec::new(),
        }
    }

    /// How many futures have been computed.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What a collection should keep, for a stopped step to take up where it was.
    pub fn into_squares_in_progress(self) -> Vec<Id> {
        self.in_progress
    }

    /// Replaces each square of `level` by its middle after the step, or after a quarter of its
    /// width in generations if that is less.
    pub fn futures(&mut self, ids: &mut [Id], level: u32) -> Result<(), Stop> {
        let exponent = self.exponent.min(level - 2);
        let is_unknown = |id: Id| {
            (u32::from(self.store.branch(id).future_exponent) != exponent) & (id != Id::EMPTY)
        };
        let mut unknown = self.spare.pop().unwrap_or_default();
        unknown.resize(ids.len(), Id::EMPTY);
        // Every id is written, and the place moves on only past an unknown one. An `if` would be
        // mispredicted for nearly every unknown square.
        let mut count = 0;
        for &id in &*ids {
            unknown[count] = id;
            count += usize::from(is_unknown(id));
        }
        unknown.truncate(count);
        unknown.sort_unstable();
        unknown.dedup();
        let outcome = unknown
            .chunks(LARGEST_BATCH)
            .try_for_each(|batch| self.compute(batch, level, exponent));
        outcome.inspect_err(|_| self.in_progress.extend_from_slice(ids))?;
        self.spare.push(unknown);
        ids.iter_mut().for_each(|id| *id = self.store.branch(*id).future);
        Ok(())
    }

    fn compute(&mut self, batch: &[Id], level: u32, exponent: u32) -> Result<(), Stop> {
        if self.work >= self.next_check {
            self.next_check = self.work + CHECK_INTERVAL;
            (self.proceed)(self.work, self.store.bytes())?;
        }
        self.work += batch.len() as u64;
        batch.iter().for_each(|&id| self.store.prefetch_quarters(id));
        let mut futures = self.spare.pop().unwrap_or_default();
        if level == Leaf::LEVEL + 1 {
            futures.clear();
            futures.extend(batch.iter().map(|&id| self.step_leaves(id, 1 << exponent)));
        } else {
            self.in_two_rounds(batch, level - 1, exponent == level - 2, &mut futures)?;
        }
        for (&id, &future) in batch.iter().zip(&futures) {
            let branch = self.store.branch_mut(id);
            (branch.future, branch.future_exponent) = (future, exponent as u8);
        }
        self.spare.push(futures);
        Ok(())
    }

    /// Leaves the futures of `batch` in `joined`, as the module's diagram shows. `level` is that of
    /// the smaller squares. At `full_speed` time passes in both rounds, and otherwise only in the
    /// second.
    fn in_two_rounds(
        &mut self,
        batch: &[Id],
        level: u32,
        full_speed: bool,
        joined: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        self.squares.clear();
        for &id in batch {
            let [nw, ne, sw, se] =
                self.store.branch(id).quarters.map(|id| self.store.branch(id).quarters);
            self.squares.extend([
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]);
        }
        self.store.join_all(&self.squares, joined);
        let mut parts = self.spare.pop().unwrap_or_default();
        parts.clear();
        for (&id, &[n, w, c, e, s]) in batch.iter().zip(joined.as_chunks().0) {
            let [nw, ne, sw, se] = self.store.branch(id).quarters;
            parts.extend([nw, n, ne, w, c, e, sw, s, se]);
        }
        if full_speed {
            self.futures(&mut parts, level)?;
        } else {
            parts.iter_mut().for_each(|id| *id = self.middle(*id, level));
        }

        self.squares.clear();
        for &[nw, n, ne, w, c, e, sw, s, se] in parts.as_chunks().0 {
            self.squares.extend([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        }
        self.store.join_all(&self.squares, &mut parts);
        // `joined` still has those squares of the first round that no other square holds on to.
        self.futures(&mut parts, level)
            .inspect_err(|_| self.in_progress.extend_from_slice(joined))?;
        self.store.join_all(parts.as_chunks().0, joined);
        self.spare.push(parts);
        Ok(())
    }

    fn middle(&mut self, id: Id, level: u32) -> Id {
        if level > Leaf::LEVEL + 1 { self.store.centre(id) } else { self.step_leaves(id, 0) }
    }

    fn step_leaves(&mut self, id: Id, generations: u32) -> Id {
        let leaves = self.store.branch(id).quarters.map(|leaf| self.store.leaf(leaf));
        let leaf = self.kernel.run(Base { leaves, generations });
        self.store.intern_leaf(leaf)
    }
}
