//! A thread with an inbox.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, Thread};

/// A thread that serves only the latest request, and can tell when even that has been overtaken.
pub struct Worker<Request> {
    requests: Sender<Request>,
    waiting: Arc<AtomicUsize>,
    thread: Thread,
}

impl<Request: Send + 'static> Worker<Request> {
    /// `serve` gets a request, and a function that says whether a newer one is waiting.
    pub fn spawn(mut serve: impl FnMut(Request, &dyn Fn() -> bool) + Send + 'static) -> Self {
        let (requests, inbox) = channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let count = waiting.clone();
        let handle = thread::spawn(move || {
            for request in inbox {
                if count.fetch_sub(1, Ordering::Relaxed) == 1 {
                    serve(request, &|| count.load(Ordering::Relaxed) > 0);
                }
            }
        });
        Self { requests, waiting, thread: handle.thread().clone() }
    }

    pub fn request(&self, request: Request) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        // The thread can only be gone by a panic, which ends the dashboard anyway.
        let _ = self.requests.send(request);
        self.wake();
    }

    /// For a worker that parks itself.
    pub fn wake(&self) {
        self.thread.unpark();
    }
}
