//! The recursion at the heart of HashLife.

use super::base::Base;
use super::store::{Id, Store};
use crate::engine::kernel::Kernel;
use crate::life::Error;
use crate::life::cells::Leaf;

/// How many futures are computed between two requests for leave to go on.
const CHECK_INTERVAL: u64 = 256;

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
    exponent: u32,
    proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    work: u64,
    /// Kept here so that the recursion returns no more than a register's worth.
    stop: Stop,
}

impl<'a> Search<'a> {
    pub fn new(
        store: &'a mut Store,
        kernel: &'a Kernel,
        exponent: u32,
        proceed: &'a mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    ) -> Self {
        Self { store, kernel, exponent, proceed, work: 0, stop: Stop::TooSlow }
    }

    pub fn finish(self, future: Option<Id>) -> Result<(Id, u64), Stop> {
        future.map(|future| (future, self.work)).ok_or(self.stop)
    }

    /// The middle of a square after the step, or after a quarter of its width in generations if
    /// that is less. `None` if the search has been stopped.
    #[inline(always)]
    pub fn future(&mut self, id: Id, level: u32) -> Option<Id> {
        let exponent = self.exponent.min(level - 2);
        let branch = self.store.branch(id);
        if id == Id::EMPTY || u32::from(branch.future_exponent) == exponent {
            return Some(branch.future);
        }
        self.compute(id, level, exponent)
    }

    fn compute(&mut self, id: Id, level: u32, exponent: u32) -> Option<Id> {
        self.work += 1;
        if self.work.is_multiple_of(CHECK_INTERVAL)
            && let Err(stop) = (self.proceed)(self.work, self.store.bytes())
        {
            self.stop = stop;
            return None;
        }
        let quarters = self.store.branch(id).quarters;
        let future = if level == Leaf::LEVEL + 1 {
            let leaves = quarters.map(|leaf| self.store.leaf(leaf));
            let leaf = self.kernel.run(Base { leaves, generations: 1 << exponent });
            self.store.intern_leaf(leaf)
        } else {
            self.in_two_halves(quarters, level - 1, exponent == level - 2)?
        };
        let branch = self.store.branch_mut(id);
        (branch.future, branch.future_exponent) = (future, exponent as u8);
        Some(future)
    }

    /// Nine overlapping squares of `level` cover the four given. Their middles make up four
    /// squares, whose futures make up the answer. At `full_speed` time passes in both rounds.
    #[inline(always)]
    fn in_two_halves(&mut self, quarters: [Id; 4], level: u32, full_speed: bool) -> Option<Id> {
        let [nw, ne, sw, se] = quarters.map(|id| self.store.branch(id).quarters);
        let [n, w, c, e, s] = self.store.join_all([
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ]);
        let mut nine = [quarters[0], n, quarters[1], w, c, e, quarters[2], s, quarters[3]];
        for id in &mut nine {
            *id = if full_speed { self.future(*id, level)? } else { self.middle(*id, level) };
        }
        let [nw, n, ne, w, c, e, sw, s, se] = nine;
        let mut four =
            self.store.join_all([[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]);
        for id in &mut four {
            *id = self.future(*id, level)?;
        }
        Some(self.store.join(four))
    }

    fn middle(&mut self, id: Id, level: u32) -> Id {
        if level > Leaf::LEVEL + 1 {
            return self.store.centre(id);
        }
        let leaves = self.store.branch(id).quarters.map(|leaf| self.store.leaf(leaf));
        let leaf = self.kernel.run(Base { leaves, generations: 0 });
        self.store.intern_leaf(leaf)
    }
}
