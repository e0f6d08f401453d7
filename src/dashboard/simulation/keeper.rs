//! Writing drawings to the state folder as they are made.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Report;
use crate::dashboard::kept::{Drawing, StateFolder};
use crate::life::Result;

/// A stroke is many edits, and one write in this time is enough for all of them.
const TIME_BETWEEN_WRITES: Duration = Duration::from_millis(500);

pub enum Request {
    /// This state of a drawing replaces any earlier one of the same name.
    Keep(Box<Drawing>),
    List,
}

pub struct Keeper {
    folder: StateFolder,
    /// Oldest first. Those that could not be written stay, to be tried again.
    unwritten: Vec<Drawing>,
}

impl Keeper {
    pub fn new(folder: StateFolder) -> Self {
        Self { folder, unwritten: Vec::new() }
    }

    /// Serves requests until no more can come, and says whether every drawing was kept in the end.
    pub fn serve(
        mut self,
        inbox: &Receiver<Request>,
        report: &mut dyn FnMut(Report),
    ) -> Result<()> {
        let (mut next_write, mut has_news) = (Instant::now(), false);
        loop {
            let wait = next_write.saturating_duration_since(Instant::now());
            let first =
                if has_news { inbox.recv_timeout(wait) } else { inbox.recv().map_err(Into::into) };
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return self.write();
            }
            for request in first.into_iter().chain(inbox.try_iter()) {
                has_news |= matches!(request, Request::Keep(_));
                self.handle(request, report);
            }
            if has_news && Instant::now() >= next_write {
                report(Report::Kept(self.write()));
                (next_write, has_news) = (Instant::now() + TIME_BETWEEN_WRITES, false);
            }
        }
    }

    pub fn handle(&mut self, request: Request, report: &mut dyn FnMut(Report)) {
        match request {
            Request::Keep(drawing) => {
                self.unwritten.retain(|old| old.name != drawing.name);
                self.unwritten.push(*drawing);
            }
            Request::List => {
                report(Report::Kept(self.write()));
                report(Report::KeptDrawings(self.folder.drawings()));
            }
        }
    }

    /// One drawing that can't be written does not hold up the others.
    pub fn write(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        self.unwritten.retain(|drawing| {
            let failure = self.folder.keep_drawing(drawing).err();
            failure.map(|error| outcome = Err(error)).is_some()
        });
        outcome
    }
}
