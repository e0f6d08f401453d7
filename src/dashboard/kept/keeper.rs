//! Writing drawings to the state folder as they are made.

use std::time::{Duration, Instant};

use super::{Drawing, StateFolder};
use crate::dashboard::jobs::{Job, Jobs};
use crate::life::{Error, Result};

/// The least time between two writes. A stroke of the mouse makes many edits, and they need not
/// each be written.
const TIME_BETWEEN_WRITES: Duration = Duration::from_millis(500);

/// The drawings that could not be written, each with the reason.
type Failures = Vec<(Drawing, Error)>;

/// Saves drawings in the background, with one job at a time.
pub struct Keeper {
    pub folder: StateFolder,
    /// Whether the user has edited any board.
    pub has_drawings: bool,
    jobs: Jobs,
    /// The latest state of each drawing that is waiting to be handed to a job, oldest first.
    unwritten: Vec<Drawing>,
    writing: Option<Job<Failures>>,
    /// The drawings that could not be written. They are tried again with the next write.
    failures: Failures,
    next_write: Instant,
}

impl Keeper {
    pub fn new(folder: StateFolder, jobs: Jobs) -> Self {
        let (unwritten, failures) = (Vec::new(), Vec::new());
        Self {
            folder,
            has_drawings: false,
            jobs,
            unwritten,
            writing: None,
            failures,
            next_write: Instant::now(),
        }
    }

    /// Returns why drawings are not being kept.
    pub fn failure(&self) -> Option<&Error> {
        self.failures.last().map(|(_, error)| error)
    }

    /// Returns whether a write is under way, or is waiting for its time.
    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Queues `drawings` to be written, each in place of any earlier state of the same name. Call
    /// this after every event, even with no drawings, since it also starts the next write when the
    /// last has ended.
    pub fn keep(&mut self, drawings: Vec<Drawing>) {
        for drawing in drawings {
            self.has_drawings = true;
            self.unwritten.retain(|old| old.name != drawing.name);
            self.unwritten.push(drawing);
        }
        if let Some(failures) = Job::take_result(&mut self.writing) {
            self.failures = failures;
        }
        if self.writing.is_none() && !self.unwritten.is_empty() {
            let wait = self.next_write.saturating_duration_since(Instant::now());
            self.next_write = Instant::now() + wait + TIME_BETWEEN_WRITES;
            let (drawings, folder) = (self.take_unwritten(), self.folder.clone());
            self.writing = Some(self.jobs.start(move |control| {
                control.rest(wait);
                write(drawings, &folder)
            }));
        }
    }

    /// Writes all that is left, and says whether every drawing has been kept.
    pub fn finish(&mut self) -> Result<()> {
        // A job that has panicked gives no result, and the panic is reported in its own right.
        if let Some(failures) = self.writing.take().and_then(Job::wait) {
            self.failures = failures;
        }
        self.failures = write(self.take_unwritten(), &self.folder);
        self.failure().cloned().map_or(Ok(()), Err)
    }

    /// Returns all that is to be written: the drawings that have failed, unless there is a newer
    /// state of them, and then those in the queue, which is emptied.
    fn take_unwritten(&mut self) -> Vec<Drawing> {
        let is_outdated = |old: &Drawing| self.unwritten.iter().any(|new| new.name == old.name);
        let failed = self.failures.iter().map(|(drawing, _)| drawing.clone());
        let mut drawings: Vec<Drawing> = failed.filter(|old| !is_outdated(old)).collect();
        drawings.append(&mut self.unwritten);
        drawings
    }
}

/// Writes the drawings, and returns those that failed. One failure does not hold up the others.
fn write(drawings: Vec<Drawing>, folder: &StateFolder) -> Failures {
    let failure =
        |drawing: Drawing| folder.keep_drawing(&drawing).err().map(|error| (drawing, error));
    drawings.into_iter().filter_map(failure).collect()
}
