//! Starts rayon's global pool of threads, among which the work on a large pattern is shared. It
//! never has more threads than there are cores, since more would only use up memory.

use std::error::Error;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::life::Result;

/// Returns the number of threads that was `asked` for, but at most one for each core. With `None`
/// it is one for each core.
pub fn at_most_the_cores(asked: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    asked.unwrap_or(cores).min(cores).get()
}

/// Returns how many threads may share some work, given how many were `asked` for.
///
/// The first call that needs the pool starts it, with that many threads. That takes longer than a
/// small run does, so this should be called only for work that is worth sharing.
pub fn size(asked: Option<NonZeroUsize>) -> usize {
    static HAS_STARTED: OnceLock<bool> = OnceLock::new();
    let start = || {
        let pool = ThreadPoolBuilder::new().num_threads(at_most_the_cores(asked)).build_global();
        // An error with no source only says that the pool is there already.
        pool.err().is_none_or(|error| error.source().is_none())
    };
    let is_in_a_pool = rayon::current_thread_index().is_some();
    if asked == Some(NonZeroUsize::MIN) || !(is_in_a_pool || *HAS_STARTED.get_or_init(start)) {
        return 1;
    }
    rayon::current_num_threads().min(asked.map_or(usize::MAX, NonZeroUsize::get))
}

/// Returns what `work` gives for each of the `items`, in their order. It is shared as in
/// `for_each`.
pub fn map<T: Sync, R: Send + Sync>(
    items: &[T],
    asked: Option<NonZeroUsize>,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let slots = Vec::from_iter(items.iter().map(|item| (item, OnceLock::new())));
    for_each(&slots, asked, |(item, slot)| work(item).map(|result| _ = slot.set(result)))?;
    Ok(slots.into_iter().filter_map(|(_, slot)| slot.into_inner()).collect())
}

/// Does `work` for all the `items`, on as many threads as were `asked` for. Each thread takes the
/// next of the `items` whenever it is free. The first failure stops them all.
pub fn for_each<T: Sync>(
    items: &[T],
    asked: Option<NonZeroUsize>,
    work: impl Fn(&T) -> Result<()> + Sync,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let work_on = |_| {
        while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?;
        }
        Ok(())
    };
    match size(asked) {
        1 => work_on(0),
        threads => (0..threads).into_par_iter().try_for_each(work_on),
    }
}
