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

use super::leaves::Leaves;
use super::store::{SquareId, Store};
use crate::life::Error;

/// How many futures are computed between two calls of `proceed`.
const CHECK_INTERVAL: u64 = 256;

/// With more squares than this, a batch would push its own start out of the cache.
const LARGEST_BATCH: usize = 256;

/// Why a step was not completed.
#[derive(Debug)]
pub enum Stop {
    /// The step is taking longer than tiles would.
    TooSlow,
    /// The store is full. This holds the squares that were being worked on, which a garbage
    /// collection should keep.
    OutOfMemory(Vec<SquareId>),
    Failed(Error),
}

impl Stop {
    /// Adds `squares` to those that the garbage collection should keep, if the store is full.
    fn keeping(mut self, squares: &[SquareId]) -> Self {
        if let Self::OutOfMemory(in_progress) = &mut self {
            in_progress.extend_from_slice(squares);
        }
        self
    }
}

/// The working state of one step, while it computes the future of the root.
pub struct FutureSearch<'a> {
    store: &'a mut Store,
    leaves: &'a mut Leaves,
    /// Under a rule whose background blinks, whether the step starts at an odd generation. Every
    /// round then does so too, since one that is followed by another lasts an even number of
    /// generations.
    is_odd: bool,
    /// The step is of 2 to the power of this many generations.
    exponent: u32,
    /// This is told the futures computed so far and the bytes in use, and may stop the step.
    proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    /// The futures computed so far.
    work: u64,
    next_check: u64,
    /// Lists that are used again, to spare the allocator.
    spare: Vec<Vec<SquareId>>,
    /// The quarters of the squares that are about to be joined. Every level of the recursion uses
    /// this one list, so its contents do not survive a recursive call. It never gets shorter.
    squares: Vec<[SquareId; 4]>,
}

impl<'a> FutureSearch<'a> {
    pub fn new(
        store: &'a mut Store,
        leaves: &'a mut Leaves,
        exponent: u32,
        is_odd: bool,
        proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    ) -> Self {
        let work = 0;
        let next_check = CHECK_INTERVAL;
        let spare = Vec::new();
        let squares = Vec::new();
        Self { store, leaves, is_odd, exponent, proceed, work, next_check, spare, squares }
    }

    /// Returns the future of `square`, and how many futures had to be computed for it.
    pub fn future(mut self, square: SquareId, level: u32) -> Result<(SquareId, u64), Stop> {
        let mut squares = [square];
        self.futures(&mut squares, level).map(|()| (squares[0], self.work))
    }

    /// Returns the number that says which future of a square of `level` is needed. It is twice the
    /// exponent of the future's generations, plus 1 if `is_odd` is set. A stored future is used
    /// only if it has the same number.
    fn kind_of_future(&self, level: u32) -> u8 {
        2 * self.exponent.min(level - 2) as u8 + u8::from(self.is_odd)
    }

    /// Replaces each square of `level` by its middle after the step, or after a quarter of its
    /// width in generations if that is less.
    fn futures(&mut self, ids: &mut [SquareId], level: u32) -> Result<(), Stop> {
        let kind = self.kind_of_future(level);
        let mut unknown = self.spare.pop().unwrap_or_default();
        self.store.claim_unknown(ids, kind, &mut unknown);
        for (index, batch) in unknown.chunks(LARGEST_BATCH).enumerate() {
            if let Err(stop) = self.compute(batch, level) {
                self.store.forget_futures(&unknown[index * LARGEST_BATCH..]);
                return Err(stop.keeping(ids));
            }
        }
        self.spare.push(unknown);
        self.store.replace_by_futures(ids);
        Ok(())
    }

    /// Computes the future of each square in `batch`, all of which are of `level`, and stores it
    /// with the square.
    fn compute(&mut self, batch: &[SquareId], level: u32) -> Result<(), Stop> {
        let exponent = self.exponent.min(level - 2);
        if self.work >= self.next_check {
            self.next_check = self.work + CHECK_INTERVAL;
            (self.proceed)(self.work, self.store.bytes())?;
        }
        self.work += batch.len() as u64;
        let mut futures = self.spare.pop().unwrap_or_default();
        if level == self.store.leaf_level + 1 {
            batch.iter().for_each(|&id| self.store.prefetch_quarters(id));
            futures.clear();
            futures.extend(batch.iter().map(|&id| self.step_leaves(id, 1 << exponent)));
        } else {
            self.in_two_rounds(batch, level - 1, exponent == level - 2, &mut futures)?;
        }
        for (&id, &future) in batch.iter().zip(&futures) {
            self.store.branch_mut(id).future = future;
        }
        self.spare.push(futures);
        Ok(())
    }

    /// Leaves the futures of `batch` in `joined`, as the module's diagram shows. `level` is that of
    /// the smaller squares. At `full_speed`, which is when the futures lie a quarter of the
    /// squares' width ahead, each round advances half of the generations. Otherwise the first round
    /// only cuts out the middles, and the second advances all the way.
    fn in_two_rounds(
        &mut self,
        batch: &[SquareId],
        level: u32,
        full_speed: bool,
        joined: &mut Vec<SquareId>,
    ) -> Result<(), Stop> {
        self.squares.resize(self.squares.len().max(5 * batch.len()), Default::default());
        let store = &*self.store;
        for (squares, &id) in self.squares.as_chunks_mut().0.iter_mut().zip(batch) {
            let [nw, ne, sw, se] = store.branch(id).quarters.map(|id| store.branch(id).quarters);
            // Four of the nine squares are the quarters themselves. These are the other five:
            // north, west, centre, east and south.
            *squares = [
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ];
        }
        joined.resize(5 * batch.len(), SquareId::EMPTY);
        self.store.join_all(&self.squares[..joined.len()], joined);
        let mut parts = self.spare.pop().unwrap_or_default();
        parts.resize(9 * batch.len(), SquareId::EMPTY);
        let nines = parts.as_chunks_mut().0.iter_mut();
        for ((parts, &id), &[n, w, c, e, s]) in nines.zip(batch).zip(joined.as_chunks().0) {
            let [nw, ne, sw, se] = self.store.branch(id).quarters;
            *parts = [nw, n, ne, w, c, e, sw, s, se];
        }
        if full_speed {
            self.futures(&mut parts, level)?;
        } else {
            parts.iter_mut().for_each(|id| *id = self.middle(*id, level));
        }

        let fours = self.squares.as_chunks_mut().0.iter_mut();
        for (squares, &[nw, n, ne, w, c, e, sw, s, se]) in fours.zip(parts.as_chunks().0) {
            *squares = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
        parts.truncate(4 * batch.len());
        self.store.join_all(&self.squares[..parts.len()], &mut parts);
        // `joined` still has the five new squares of each first round. They are not quarters of the
        // batch, so they must be named for a garbage collection to keep them and their futures.
        self.futures(&mut parts, level).map_err(|stop| stop.keeping(joined))?;
        joined.truncate(batch.len());
        self.store.join_all(parts.as_chunks().0, joined);
        self.spare.push(parts);
        Ok(())
    }

    /// Returns the middle half of a square of `level`, with no time passing. If its quarters are
    /// leaves, the middle has to be cut out of their cells, which stepping them by 0 generations
    /// does.
    fn middle(&mut self, id: SquareId, level: u32) -> SquareId {
        if level > self.store.leaf_level + 1 {
            self.store.centre(id)
        } else {
            self.step_leaves(id, 0)
        }
    }

    fn step_leaves(&mut self, id: SquareId, generations: u64) -> SquareId {
        self.leaves.future(self.store, id, generations, self.is_odd)
    }
}
