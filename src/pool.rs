//! Starting the pool of threads that large patterns are shared among.

use std::sync::Once;
use std::sync::mpsc::{Sender, channel};
use std::thread::{Builder, JoinHandle};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Returns how many threads the pool has. If there is none yet, it is started with one for each
/// core. That takes longer than a small run does, so it is put off until some work is worth
/// sharing.
pub fn size() -> usize {
    static START: Once = Once::new();
    if rayon::current_thread_index().is_none() {
        START.call_once(|| drop(start(0)));
    }
    rayon::current_num_threads()
}

/// Starts `wanted` threads, or with 0 one for each core. Returns a warning if fewer could be had.
///
/// rayon has only one try at its global pool, and panics on each use after a failure. So the
/// threads are started first, and the pool is then made of as many as there are.
pub fn start(wanted: usize) -> Option<String> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let count = if wanted == 0 { cores } else { wanted };
    let mut waiting: Vec<_> = (0..count).map_while(|_| waiting_thread()).collect();
    let is_short = waiting.len() < count;
    if is_short {
        // If a thread could not be started, the stacks have used up the memory. Some threads are
        // let go, since the work needs memory too.
        for (sender, thread) in waiting.split_off(cores.min(waiting.len() / 2)) {
            drop(sender);
            let _ = thread.join();
        }
    }
    let started = waiting.len().max(1);
    let pool = ThreadPoolBuilder::new().num_threads(started);
    let pool = if waiting.is_empty() { pool.use_current_thread() } else { pool };
    let mut hand_over = |work| waiting.pop().and_then(|(sender, _)| sender.send(work).ok());
    // This fails only if there is a pool already, which then serves.
    let is_new = pool
        .spawn_handler(|work| hand_over(work).ok_or(std::io::ErrorKind::Other.into()))
        .build_global()
        .is_ok();
    (is_short && is_new && wanted > 0)
        .then(|| format!("{wanted} threads could not be started, so there are {started}"))
}

/// Starts a thread that waits to be sent its part in the pool. It ends if the sender is dropped.
fn waiting_thread() -> Option<(Sender<ThreadBuilder>, JoinHandle<()>)> {
    let (sender, inbox) = channel::<ThreadBuilder>();
    let thread =
        Builder::new().spawn(move || inbox.into_iter().take(1).for_each(ThreadBuilder::run));
    Some((sender, thread.ok()?))
}
