//! Starts rayon's global pool of threads, among which the work on a large pattern is shared.

use std::sync::Once;
use std::sync::mpsc::{Sender, channel};
use std::thread::{Builder, JoinHandle};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Returns how many threads the pool has. If there is none yet, it is started with one for each
/// core. That takes longer than a small run does, so it is put off until some work is worth
/// sharing.
pub fn size() -> usize {
    static START: Once = Once::new();
    // A thread that has an index is in a pool already, so none needs to be started.
    if rayon::current_thread_index().is_none() {
        START.call_once(|| drop(start(0)));
    }
    rayon::current_num_threads()
}

/// Starts a pool of `wanted` threads, or of one for each core if `wanted` is 0. Returns a warning
/// if a number was asked for and fewer could be started.
///
/// rayon tries only once to build its global pool, and if that fails it panics on every later use.
/// So the threads are started here first, and the pool is then built from as many as did start.
pub fn start(wanted: usize) -> Option<String> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let count = if wanted == 0 { cores } else { wanted };
    let mut waiting: Vec<_> = (0..count).map_while(|_| waiting_thread()).collect();
    let is_short = waiting.len() < count;
    if is_short {
        // A thread probably failed to start because the stacks of the others have used up the
        // memory. The work needs memory too, so at most half are kept, and at most one for each
        // core.
        for (sender, thread) in waiting.split_off(cores.min(waiting.len() / 2)) {
            drop(sender);
            let _ = thread.join();
        }
    }
    let started = waiting.len().max(1);
    let pool = ThreadPoolBuilder::new().num_threads(started);
    let pool = if waiting.is_empty() { pool.use_current_thread() } else { pool };
    // rayon asks for each of its threads through `spawn_handler`. Instead of starting one, this
    // sends rayon's work to a thread that is already waiting.
    let mut hand_over = |work| waiting.pop().and_then(|(sender, _)| sender.send(work).ok());
    // This fails only if there is a global pool already, and then that one is used.
    let is_new = pool
        .spawn_handler(|work| hand_over(work).ok_or(std::io::ErrorKind::Other.into()))
        .build_global()
        .is_ok();
    (is_short && is_new && wanted > 0).then(|| {
        format!("some of the {wanted} threads could not be started, so there are {started}")
    })
}

/// Starts a thread that waits to be sent the work of one of rayon's threads, and then runs it. It
/// ends if the sender is dropped first. Returns `None` if the thread can't be started.
fn waiting_thread() -> Option<(Sender<ThreadBuilder>, JoinHandle<()>)> {
    let (sender, inbox) = channel::<ThreadBuilder>();
    let thread =
        Builder::new().spawn(move || inbox.into_iter().take(1).for_each(ThreadBuilder::run));
    Some((sender, thread.ok()?))
}
