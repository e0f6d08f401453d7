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
    /// The latest notice. It is remembered after it has gone, so that the facts page can show it
    /// again.
    latest: Option<Notice>,
    is_shown: bool,
}

impl Notices {
    pub fn show(&mut self, text: String, is_problem: bool, now: Instant) {
        (self.latest, self.is_shown) = (Some(Notice { text, is_problem, since: now }), true);
    }

    pub fn shown(&self) -> Option<&Notice> {
        self.latest.as_ref().filter(|_| self.is_shown)
    }

    pub fn latest(&self) -> Option<&Notice> {
        self.latest.as_ref()
    }

    pub fn dismiss(&mut self) {
        self.is_shown = false;
    }

    /// Takes the notice away if it has been shown for long enough, and returns whether it did.
    pub fn dismiss_if_old(&mut self, now: Instant) -> bool {
        let is_old =
            self.shown().is_some_and(|notice| now - notice.since > TIME_ON_A_RUNNING_BOARD);
        self.is_shown &= !is_old;
        is_old
    }
}
