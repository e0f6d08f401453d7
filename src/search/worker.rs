//! The work of one thread of a search.
//!
//! A thread takes a batch of soup numbers from a shared counter, runs each soup until it settles,
//! and sends the haul of the batch to the thread that adds them up.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::{Haul, Lifespan, SoupId, SoupIdRange};
use crate::analysis::soups::{CensusTaker, Remains, SoupOutcome};
use crate::engine::Resources;
use crate::life::{Cancel, ErrorKind, Point, Result, Table};

/// Batches start with one soup, and grow or shrink until they take about this long.
const BATCH_TIME: Duration = Duration::from_millis(50);

/// What the threads of a search share: which soups to run, how far they have got, and whether to
/// stop.
pub struct Orders {
    /// An empty haul, which each batch starts from.
    blank: Haul,
    table: Table,
    pub range: SoupIdRange,
    /// These have a `Cancel` of their own, by which the threads are called off.
    pub resources: Resources,
    /// The first number that no thread has taken.
    next: AtomicU64,
    /// A copy of [`Haul::shortest_ranked`] for the whole search. It only saves work, so it does no
    /// harm by being out of date.
    pub shortest_ranked: AtomicU64,
}

/// The haul of the soups from the number `first` on. It ends early if the search was called off.
pub struct SoupBatch {
    pub first: u64,
    pub haul: Haul,
}

/// Stops the whole search if its thread panics. Otherwise the other threads would search on for
/// ever, past a batch that never comes.
struct CallOffOnPanic<'a>(&'a Cancel);

impl Drop for CallOffOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}

impl Orders {
    pub fn new(haul: &Haul, table: Table, range: SoupIdRange, resources: &Resources) -> Self {
        Self {
            blank: Haul::new(haul.rule.clone(), haul.symmetry),
            next: range.numbers.start.into(),
            table,
            range,
            resources: resources.with_cancel(&resources.cancel.child()),
            shortest_ranked: haul.shortest_ranked().into(),
        }
    }

    /// Does the work of one thread. It searches batch after batch and sends each to `batches`,
    /// until the range is used up or the search is called off.
    pub fn carry_out(&self, batches: Sender<Result<SoupBatch>>) {
        let _guard = CallOffOnPanic(&self.resources.cancel);
        let mut taker = CensusTaker::new(&self.table, &self.resources);
        let mut size = 1;
        while !self.resources.cancel.is_cancelled() {
            let first = self.next.fetch_add(size, Ordering::Relaxed);
            let started = Instant::now();
            let numbers = first..self.range.numbers.end.min(first + size);
            let Some(haul) = self.take_census(numbers, &mut taker).transpose() else { return };
            if batches.send(haul.map(|haul| SoupBatch { first, haul })).is_err() {
                return;
            }
            size = if started.elapsed() < BATCH_TIME { 2 * size } else { size.div_ceil(2) };
        }
    }

    fn soup(&self, id: &SoupId) -> Vec<Point> {
        self.blank.symmetry.soup(&id.to_string())
    }

    /// Searches the soups with these `numbers`. Returns `None` if there are none, or if the search
    /// was stopped before one was done. A soup that fails with an error counts as unresolved.
    fn take_census(&self, numbers: Range<u64>, taker: &mut CensusTaker) -> Result<Option<Haul>> {
        let mut haul = self.blank.clone();
        let mut done = numbers.start..numbers.start;
        let shortest_ranked = self.shortest_ranked.load(Ordering::Relaxed);
        let mut long_lived = Vec::new();
        for id in numbers.map(|number| self.range.id(number)) {
            match taker.take_census(&self.soup(&id)) {
                Ok(SoupOutcome::Settled(remains)) => {
                    remains.for_each_kind(&self.blank.rule, |apgcode, count| {
                        haul.count(apgcode, count, &id)
                    });
                    if remains.settled_by() >= shortest_ranked {
                        long_lived.push((id, remains));
                    }
                }
                Err(error) if error.kind() == ErrorKind::Cancelled => break,
                Ok(SoupOutcome::Explodes | SoupOutcome::Unknown) | Err(_) => {
                    haul.unresolved.push(id)
                }
            }
            done.end += 1;
        }
        self.rank(long_lived, &mut haul, taker)?;
        haul.coverage.add(self.range.with(done));
        Ok((haul.coverage.soups() > 0).then_some(haul))
    }

    /// Adds the longest-lived of `soups` to the haul. Finding just when a soup settles is costly,
    /// while `settled_by` is a cheap upper bound. So the soups are taken in falling order of that
    /// bound, until it is too low to get into the list.
    fn rank(
        &self,
        mut soups: Vec<(SoupId, Remains)>,
        haul: &mut Haul,
        taker: &CensusTaker,
    ) -> Result<()> {
        soups.sort_by_key(|(_, remains)| Reverse(remains.settled_by()));
        for (id, remains) in soups {
            let elsewhere = self.shortest_ranked.load(Ordering::Relaxed);
            if remains.settled_by() < haul.shortest_ranked().max(elsewhere) {
                break;
            }
            let settled_at = taker.settled_at(&self.soup(&id), &remains)?;
            haul.rank([Lifespan { soup: id, settled_at }]);
        }
        Ok(())
    }
}
