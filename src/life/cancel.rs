//! [`Cancel`], the one way in which long work is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Error, Result};

/// Stops the work that it has been given to, on request or when its time is up. Its clones share
/// its state, so one can be kept, or sent to another thread, while the work holds another.
///
/// Work looks at it every few milliseconds, and then fails with
/// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). Once cancelled, it stays so.
#[derive(Debug, Clone, Default)]
pub struct Cancel {
    is_requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
    /// The `Cancel` of the larger work that this is a part of.
    parent: Option<Arc<Self>>,
}

impl Cancel {
    /// Makes one that cancels only on request.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes one that also cancels by itself, this much `time` from now.
    pub fn after(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::default() }
    }

    /// Makes one for a part of the work. It is cancelled along with this one, and cancelling it
    /// leaves this one alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self { parent: Some(Arc::new(self.clone())), ..Self::default() }
    }

    /// Makes a [child](Self::child) that also cancels by itself, this much `time` from now.
    #[must_use]
    pub fn child_for(&self, time: Duration) -> Self {
        Self { parent: self.child().parent, ..Self::after(time) }
    }

    /// Asks the work to stop. This does not wait until it has.
    pub fn cancel(&self) {
        self.is_requested.store(true, Ordering::Relaxed);
    }

    /// Returns whether the work is to stop.
    pub fn is_cancelled(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
            || self.is_out_of_time()
            || self.parent.as_deref().is_some_and(Self::is_cancelled)
    }

    /// Returns whether it has a time of its own, and that is up.
    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Fails if the work is to stop.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }
}

/// Makes one that is cancelled when the flag is set, as by a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(is_requested: Arc<AtomicBool>) -> Self {
        Self { is_requested, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_reaches_clones_and_children_but_no_parent() {
        let whole = Cancel::new();
        let [first, second] = [whole.child(), whole.child()];
        first.clone().cancel();
        assert_eq!([&whole, &first, &second].map(Cancel::is_cancelled), [false, true, false]);
        whole.cancel();
        assert!(second.is_cancelled());
    }

    #[test]
    fn a_deadline_cancels_once_it_has_come() {
        assert!(Cancel::after(Duration::ZERO).is_cancelled());
        assert!(!Cancel::after(Duration::MAX).is_cancelled());
    }
}
