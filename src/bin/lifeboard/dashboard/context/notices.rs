//! The short messages at the foot of the board.

use std::time::{Duration, Instant};

/// How long a notice stays while the board is running. While the board is paused a notice stays
/// until the next key or click, so that nothing has to wake up to clear it.
const TIME_ON_A_RUNNING_BOARD: Duration = Duration::from_secs(5);

pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    since: Instant,
}

/// Holds one notice at a time. A new one replaces the old.
#[derive(Default)]
pub struct Notices {
    shown: Option<Notice>,
}

impl Notices {
    pub fn show(&mut self, text: String, is_problem: bool, now: Instant) {
        self.shown = Some(Notice { text, is_problem, since: now });
    }

    pub fn shown(&self) -> Option<&Notice> {
        self.shown.as_ref()
    }

    pub fn dismiss(&mut self) {
        self.shown = None;
    }

    /// Takes the notice away if it has been shown for long enough, and returns whether it did.
    pub fn dismiss_if_old(&mut self, now: Instant) -> bool {
        self.shown.take_if(|notice| now - notice.since > TIME_ON_A_RUNNING_BOARD).is_some()
    }
}
