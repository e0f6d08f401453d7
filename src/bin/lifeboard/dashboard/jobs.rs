//! Work that is done off the main thread.
//!
//! All such work is a job. [`Jobs::start`] runs a function on a thread of its own and returns a
//! [`Job`], by which its owner takes the progress and the result. Dropping the job cancels the
//! work. So to replace a request, an owner only has to overwrite its job, and an answer that is out
//! of date can never arrive.
//!
//! A job that nobody is waiting for calls [`Control::rest`] now and then, so that it does not take
//! a whole core. Its owner sets an [`Urgency`], which decides whether that call really sleeps.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use lifeboard::life::Cancel;

/// Starts jobs, and wakes the main loop whenever one reports progress or ends.
#[derive(Clone)]
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    tally: Arc<Mutex<JobCounts>>,
    /// Whether the dashboard runs on a simulated clock, as in a test. A job then never rests, and
    /// treats its work as taking no time.
    pub has_simulated_clock: bool,
}

/// How many jobs have started and finished, so that a test can wait until they have all ended. Jobs
/// from `start_endless` are not counted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct JobCounts {
    pub started: u64,
    pub finished: u64,
}

/// How much the result of a job is wanted, which decides what [`Control::rest`] does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// The job sleeps in `rest` until its urgency is changed.
    Held,
    /// The job rests for as long as it asks to. Every job starts like this.
    Low,
    /// Somebody is waiting, so the job does not rest.
    High,
}

/// The owner's handle on work that gives a `T`, and may report progress of the type `P` on the way.
pub struct Job<T, P = ()> {
    control: Arc<Control<P>>,
    /// This is filled when the work ends, with its value or with its panic.
    result: Arc<Mutex<Option<thread::Result<T>>>>,
    thread: Option<thread::JoinHandle<()>>,
}

/// What the work gets as its argument. Through this it reports progress, rests, and learns that it
/// has been cancelled.
pub struct Control<P = ()> {
    jobs: Jobs,
    cancel: Cancel,
    urgency: Mutex<Urgency>,
    urgency_changed: Condvar,
    progress: Mutex<Option<P>>,
}

/// Locks `mutex` even if it is poisoned. A panic on any thread is dealt with elsewhere: the panic
/// hook gives the terminal back and ends the dashboard.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Jobs {
    /// Makes a starter of jobs. `wake` is called on a job's own thread whenever that job reports
    /// progress or ends.
    pub fn new(has_simulated_clock: bool, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), tally: Arc::default(), has_simulated_clock }
    }

    /// Runs `work` on a new thread. Dropping the returned `Job` asks the work to stop, but does not
    /// wait for it.
    pub fn start<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&Control<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let control = Arc::new(Control {
            jobs: self.clone(),
            cancel: Cancel::new(),
            urgency: Mutex::new(Urgency::Low),
            urgency_changed: Condvar::new(),
            progress: Mutex::new(None),
        });
        let result = Arc::new(Mutex::new(None));
        let own = control.clone();
        let slot = result.clone();
        let thread = self.spawn(Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&own)));
            *lock(&slot) = Some(outcome);
        }));
        Job { control, result, thread: Some(thread) }
    }

    /// Starts a thread for `work`. The work is boxed so that the code which starts a thread is
    /// compiled once, and not for each kind of job.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> thread::JoinHandle<()> {
        lock(&self.tally).started += 1;
        let jobs = self.clone();
        thread::spawn(move || {
            work();
            lock(&jobs.tally).finished += 1;
            (jobs.wake)();
        })
    }

    /// Starts work that goes on until it is cancelled, and so is left out of the [`JobCounts`].
    pub fn start_endless<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&Control<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        Self { tally: Arc::default(), ..self.clone() }.start(work)
    }

    #[cfg(test)]
    pub fn tally(&self) -> JobCounts {
        *lock(&self.tally)
    }
}

impl<T, P> Job<T, P> {
    /// Returns the result of the job in `slot` if it has finished, and then empties the slot. If
    /// the work has panicked, the panic continues on this thread.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = lock(&slot.as_ref()?.result).take()?;
        *slot = None;
        Some(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Returns the latest progress, if there has been any since the last call.
    pub fn take_progress(&self) -> Option<P> {
        lock(&self.control.progress).take()
    }

    /// Waits for the result. Returns `None` if the work has panicked.
    pub fn wait(mut self) -> Option<T> {
        self.set_urgency(Urgency::High);
        self.thread.take()?.join().ok()?;
        lock(&self.result).take()?.ok()
    }

    pub fn set_urgency(&self, urgency: Urgency) {
        if std::mem::replace(&mut *lock(&self.control.urgency), urgency) != urgency {
            self.control.urgency_changed.notify_all();
        }
    }
}

impl<T, P> Drop for Job<T, P> {
    fn drop(&mut self) {
        self.control.cancel.cancel();
        // This wakes work that is resting.
        self.set_urgency(Urgency::High);
    }
}

impl<P> Control<P> {
    /// Returns what is cancelled when the `Job` is dropped. That happens after its result has been
    /// taken too, so nothing that outlives the job should keep this.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Hands `progress` to the owner and wakes the main loop. This replaces any progress that the
    /// owner has not taken yet.
    pub fn report(&self, progress: P) {
        *lock(&self.progress) = Some(progress);
        (self.jobs.wake)();
    }

    /// Sleeps for `time`, and then for as long as the urgency is `Held`. It returns as soon as the
    /// urgency is `High`, or the job is cancelled.
    pub fn rest(&self, time: Duration) {
        if self.jobs.has_simulated_clock {
            return;
        }
        let may_rest = |urgency: &mut Urgency| matches!(urgency, Urgency::Held | Urgency::Low);
        drop(self.urgency_changed.wait_timeout_while(lock(&self.urgency), time, may_rest));
        drop(self.urgency_changed.wait_while(lock(&self.urgency), |it| *it == Urgency::Held));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_job_reports_its_progress_and_ends_when_it_is_dropped() {
        let (waker, wakes) = channel();
        let jobs = Jobs::new(false, move || waker.send(()).unwrap());
        let job = jobs.start(|control| {
            control.report("begun");
            while !control.cancel().is_cancelled() {
                control.rest(Duration::from_secs(3600));
            }
        });
        wakes.recv().unwrap();
        assert_eq!((job.take_progress(), jobs.tally().finished), (Some("begun"), 0));
        drop(job);
        wakes.recv().unwrap();
        assert_eq!(jobs.tally().finished, 1);
    }
}
