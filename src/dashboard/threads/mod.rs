//! The threads around the main loop. They all speak to it through one channel.

mod listeners;
mod workers;

use std::time::Instant;

use crossterm::event::Event;
pub use listeners::{forward_input, forward_panics, forward_signals, has_panicked};
pub use workers::Workers;

use super::simulation::Report;

pub enum Message {
    Input(Event, Instant),
    Report(Report),
    #[cfg(unix)]
    Suspend,
    /// The process has been stopped, and now goes on.
    #[cfg(unix)]
    Continued,
    /// crossterm reports this too, but only once its reader has started.
    #[cfg(unix)]
    Resized,
    /// A signal, a hang-up, or a panic on any thread.
    Stop,
}
