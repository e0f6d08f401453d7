//! The full-screen dashboard. `event_loop` drives it.
//!
//! These words are used throughout the dashboard:
//!
//! - A *layer* is something that takes input and draws itself, such as the board, the editor or a
//!   pop-up. The open layers form a stack. See `app`.
//! - The *context* is what the layers share: the workspace, the settings and the services.
//! - A *document* is what one tab holds: a run, with its camera, speed and undo. See `document`.
//! - A *job* is work that is done on another thread. See `jobs`.
//! - The *workspace* is what the user is working on: the tabs and the clipboard.
//! - A *request* is how one feature asks for another. See `features`.
//! - To *keep* something is to save it to the state folder without being asked. See `kept`.
//! - A *dot* is the smallest thing that can be drawn: a real pixel of the screen or, in text, a
//!   character or a part of one. A *pixel* is a cell or, from far away, a square of many cells.

mod app;
mod area;
mod board_area;
mod context;
mod document;
mod ending;
mod event_loop;
mod features;
mod input;
mod jobs;
mod kept;
mod launch;
mod layout;
mod menu_item;
mod offer;
mod panes;
mod pointer;
mod render;
mod settings;
mod target;
mod terminal;
mod text;
mod turning;
mod widgets;
mod wording;
mod workspace;
mod zoom;

#[cfg(test)]
mod headless;

use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;
use std::time::Instant;

use app::App;
pub use ending::{Ending, Recipe};
use event_loop::EventLoop;
pub use input::Keymap;
use jobs::Jobs;
pub use kept::StateFolder;
pub use launch::{FirstWorkspace, Launch, SeedInDoubt};
pub use layout::ScreenLayout;
use lifeboard::life::{Error, ErrorKind};
use terminal::listeners::{self, LoopMessage};

/// Runs the dashboard until the user or a signal ends it. The user's work is saved afterwards, even
/// if the loop has failed or panicked.
pub fn run(launch: Launch) -> Ending {
    let (sender, inbox) = channel();
    let waker = sender.clone();
    // The `false` means that the clock is real. Sending fails only once the loop has ended, and
    // then nobody needs waking.
    let jobs = Jobs::new(false, move || _ = waker.send(LoopMessage::Wake));
    let mut app = App::new(launch, jobs, Instant::now());
    let outcome =
        catch_unwind(AssertUnwindSafe(|| EventLoop::open(&mut app, sender, &inbox)?.run()));

    let mut ending = app.end();
    let failure = match outcome {
        // The terminal has hung up, which is one of the ways to end.
        Ok(Err(_)) if !io::stdout().is_terminal() => None,
        Ok(outcome) if !listeners::has_panicked() => outcome.err().map(Error::from),
        _ => Some(Error::new(ErrorKind::Io, "the dashboard has crashed, which is a bug")),
    };
    // A failure of the loop becomes the outcome. If saving has failed too, that becomes a message.
    if let Some(failure) = failure {
        let other = std::mem::replace(&mut ending.outcome, Err(failure)).err();
        ending.messages.extend(other.map(|error| error.to_string()));
    }
    ending
}

#[cfg(test)]
mod tests;
