//! Shares a list of jobs among several threads, in a way that lets the work be cancelled between
//! jobs.

use std::sync::{Mutex, PoisonError};

use super::{Progress, Resources};
use crate::life::{Error, Result};

/// Returns how many threads to use for work that would keep `useful` of them busy. For small work
/// this does not ask how large the thread pool is, since asking would start the pool.
pub fn count(useful: usize, resources: &Resources) -> usize {
    if useful > 1 { useful.min(crate::pool::size(resources.threads)) } else { 1 }
}

/// One thread's handle on a shared list of jobs. Each job is given to only one thread.
///
/// The calling thread takes jobs from the front and the helper threads take them from the back. So
/// from one pass to the next a job mostly stays with the same core, which still has its cells in
/// the cache.
pub struct Queue<'a, I> {
    /// The threads are numbered from 0, which is the caller.
    pub thread: usize,
    /// This is `None` once the work has been cancelled.
    jobs: &'a Mutex<Option<I>>,
    /// Only the calling thread has this, and asks it between its jobs.
    is_cancelled: Option<&'a mut dyn FnMut() -> bool>,
}

impl<I: DoubleEndedIterator> Iterator for Queue<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let jobs = || self.jobs.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(is_cancelled) = &mut self.is_cancelled else {
            return jobs().as_mut()?.next_back();
        };
        let job = jobs().as_mut()?.next()?;
        if is_cancelled() {
            *jobs() = None;
            return None;
        }
        Some(job)
    }
}

/// Calls `work` once on each of this many `threads`, with a queue that draws from the same `jobs`.
/// If the work is cancelled, some jobs are left undone and this returns an error.
///
/// The calling thread is one of the workers. Waking another can take as long as a small pass, so
/// the caller sets to work at once, and takes over the jobs of a helper that comes late.
pub fn share<I: DoubleEndedIterator + Send>(
    threads: usize,
    jobs: I,
    progress: &mut Progress,
    work: impl Fn(Queue<I>) + Sync,
) -> Result<()> {
    // The progress is checked between passes anyway, so it is not checked before the first job.
    let jobs = Mutex::new(Some(jobs));
    let mut has_begun = false;
    let mut is_cancelled = || std::mem::replace(&mut has_begun, true) && progress.check().is_err();
    let own = Queue { thread: 0, jobs: &jobs, is_cancelled: Some(&mut is_cancelled) };
    if threads <= 1 {
        work(own);
    } else {
        rayon::in_place_scope(|scope| {
            let jobs = &jobs;
            let work = &work;
            for thread in 1..threads {
                scope.spawn(move |_| work(Queue { thread, jobs, is_cancelled: None }));
            }
            work(own);
        });
    }
    // If the work was cancelled, the jobs have been replaced by `None`.
    jobs.into_inner().ok().flatten().map(drop).ok_or_else(Error::cancelled)
}
