//! Solvers take *turns*, each of a set amount of work, and their results are looked at only once
//! every solver has had its turn. So the answer is the same with any number of threads.

use std::sync::{Mutex, PoisonError};

use super::problem::Solution;
use crate::engine::Resources;

/// An amount of work. It is counted and not timed, so that a search goes the same way on every run.
/// The unit is the setting of one cell, and a millisecond has roughly 20,000 of them.
pub type Effort = i64;

pub const MILLISECOND: Effort = 20_000;

/// How a solver's turn has ended.
pub enum Outcome {
    Found(Solution),
    /// There is no solution, apart from those that it has given already.
    Exhausted,
    /// It has used up its effort, and can go on from there.
    Paused,
}

/// Gives each of the `workers` a `turn`, on as many threads as the `resources` allow.
pub fn take_turns<W: Send>(workers: &mut [W], resources: &Resources, turn: impl Fn(&mut W) + Sync) {
    let threads = match workers.len() {
        0 | 1 => 1,
        count => count.min(crate::pool::size(resources.threads)),
    };
    let queue = Mutex::new(workers.iter_mut());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next).for_each(&turn);
    if threads == 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| work()));
        work();
    });
}
