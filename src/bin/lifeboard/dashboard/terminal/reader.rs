//! Reading keys, the mouse and the terminal's answers, on Unix.
//!
//! crossterm's own reader throws some answers away and reports others as keys. So the bytes are
//! read here, and `sequences` makes sense of them. This file decides how long to wait for the rest
//! of a sequence, which a slow connection may split anywhere.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};

use super::line;
use super::sequences::{Received, Sequences, Unfinished};

/// What may be a key, such as Esc, is taken for one if nothing has followed it within this time.
const WAIT_AFTER_A_KEY: Duration = Duration::from_millis(50);
/// The wait is longer while the terminal owes an answer. If it was a key after all, the answer
/// shows that as soon as it comes.
const WAIT_WHILE_AN_ANSWER_IS_DUE: Duration = Duration::from_millis(400);
/// If the rest of what can't be a key has not come within this time, it is not coming.
const WAIT_WITHIN_A_SEQUENCE: Duration = Duration::from_secs(2);

pub struct InputReader {
    terminal: File,
    sequences: Sequences,
}

impl InputReader {
    /// Opens the terminal for reading. That need not be the standard input, which may be a pipe
    /// that has brought the seed.
    pub fn open() -> io::Result<Self> {
        let terminal = match io::stdin().is_terminal() {
            true => io::stdin().as_fd().try_clone_to_owned()?.into(),
            false => File::open("/dev/tty")?,
        };
        Ok(Self { terminal, sequences: Sequences::default() })
    }

    /// Waits for input, and returns the events and answers that have arrived in full, which may be
    /// none. It fails once the terminal has gone.
    pub fn read(&mut self) -> io::Result<Vec<Received>> {
        let patience = match self.sequences.unfinished() {
            None | Some(Unfinished::Paste) => None,
            Some(Unfinished::PerhapsAKey) if line::awaits_a_receipt() => {
                Some(WAIT_WHILE_AN_ANSWER_IS_DUE)
            }
            Some(Unfinished::PerhapsAKey) => Some(WAIT_AFTER_A_KEY),
            Some(Unfinished::Sequence) => Some(WAIT_WITHIN_A_SEQUENCE),
        };
        // Reading before there is anything would stop the process, if it is in the background.
        let mut wanted = [pollfd { fd: self.terminal.as_raw_fd(), events: POLLIN, revents: 0 }];
        match poll(&mut wanted, patience) {
            Ok(0) => return Ok(self.sequences.finish()),
            Ok(_) => {}
            // A signal has come, which is another thread's business.
            Err(_) => return Ok(Vec::new()),
        }
        let mut bytes = [0; 1 << 16];
        match self.terminal.read(&mut bytes) {
            Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(Vec::new()),
            length => Ok(self.sequences.add(&bytes[..length?])),
        }
    }
}
