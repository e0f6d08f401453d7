//! Sharing work among threads.

use std::sync::{Mutex, PoisonError};

/// How many threads to use for work that would keep `useful` of them busy. Small work never asks
/// what is `available`, since asking may start the thread pool.
pub fn count(useful: usize, available: impl FnOnce() -> usize) -> usize {
    if useful > 1 { useful.min(available()) } else { 1 }
}

/// One thread's access to jobs that several take, each job once.
///
/// The caller takes them from the front and its helpers from the back. So from one pass to the next
/// a job mostly stays with the same core, which still has its cells in the cache.
pub struct Queue<'a, I> {
    jobs: &'a Mutex<I>,
    is_a_helper: bool,
}

impl<I: DoubleEndedIterator> Iterator for Queue<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let mut jobs = self.jobs.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_a_helper { jobs.next_back() } else { jobs.next() }
    }
}

/// Calls `work` on each of so many threads, with the same `jobs`.
///
/// The calling thread is one of them. Waking another can take as long as a small pass, so the caller
/// sets to work at once, and takes over the jobs of a helper that comes late.
pub fn share<I: DoubleEndedIterator + Send>(
    threads: usize,
    jobs: I,
    work: impl Fn(Queue<I>) + Sync,
) {
    let jobs = &Mutex::new(jobs);
    let own = Queue { jobs, is_a_helper: false };
    if threads <= 1 {
        return work(own);
    }
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| work(Queue { jobs, is_a_helper: true })));
        work(own);
    });
}
