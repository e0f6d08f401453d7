//! The full-screen dashboard. Its loop has three steps: input, tick and render.

mod input;
mod layout;
mod pages;
mod palette;
mod panes;
pub mod resume;
mod simulation;
mod state;
mod terminal;
mod threads;
mod update;

pub mod rehearsal;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crossterm::event::Event;
pub use input::Keymap;
pub use layout::ScreenLayout;
use simulation::Report;
pub use state::App;
use state::{Effect, FRAME_TIME};
use terminal::Terminal;
use threads::{Message, Workers};
pub use update::Launch;

use crate::life::{Error, ErrorKind, Result};

/// A key waits this long at most for the outcome of the key before it, so that keys typed ahead
/// mean the same as keys typed slowly.
const TYPE_AHEAD_WAIT: Duration = Duration::from_millis(30);
/// A hang-up does not always bring a signal.
const HANG_UP_CHECK: Duration = Duration::from_millis(400);

/// Runs until the user or a signal ends it. The state is returned even if something failed, and
/// its notice is then the outcome of a save that ended after the screen did.
pub fn run(launch: Launch) -> (App, Result<()>) {
    let mut app = App::new(launch, Instant::now());
    let outcome = catch_unwind(AssertUnwindSafe(|| Session::open(&mut app)?.run()));
    let outcome = match outcome {
        Ok(Err(_)) if !io::stdout().is_terminal() => Ok(()),
        Ok(outcome) if !threads::HAS_PANICKED.load(Ordering::SeqCst) => {
            outcome.map_err(Error::from)
        }
        _ => Err(Error::new(ErrorKind::Io, "the dashboard has crashed, which is a bug")),
    };
    (app, outcome)
}

struct Session<'a> {
    app: &'a mut App,
    terminal: Terminal,
    workers: Workers,
    inbox: Receiver<Message>,
    typed_ahead: VecDeque<(Event, Instant)>,
    next_frame: Instant,
}

impl<'a> Session<'a> {
    fn open(app: &'a mut App) -> io::Result<Self> {
        let (sender, inbox) = channel();
        threads::listen(&sender)?;
        // The size may have changed while the seed was loading.
        measure(app);
        let terminal = Terminal::take()?;
        threads::read_keys(sender.clone());
        let workers = Workers::spawn(app.settings.resources(), sender);
        Ok(Self {
            app,
            terminal,
            workers,
            inbox,
            typed_ahead: VecDeque::new(),
            next_frame: Instant::now(),
        })
    }

    fn run(mut self) -> io::Result<()> {
        let mut outcome = self.render();
        while outcome.is_ok() && !self.app.is_done {
            self.input();
            outcome = self.tick().and_then(|()| self.render());
        }
        drop(self.terminal);
        self.workers.finish_saving();
        self.app.close();
        for message in self.inbox.try_iter() {
            if let Message::Report(saved @ Report::Saved(..)) = message {
                self.app.handle_report(saved, Instant::now());
            }
        }
        outcome
    }

    /// Sleeps until something happens or falls due, and turns what has come into changes of state.
    fn input(&mut self) {
        let first = self.inbox.recv_timeout(self.time_to_sleep()).ok();
        self.app.is_done |= first.is_none() && !io::stdout().is_terminal();
        let messages: Vec<Message> = first.into_iter().chain(self.inbox.try_iter()).collect();
        for message in messages {
            match message {
                Message::Input(event, at) => self.typed_ahead.push_back((event, at)),
                Message::Report(report) => self.app.handle_report(report, Instant::now()),
                Message::Suspend => self.app.effects.push(Effect::Suspend),
                Message::Resized => measure(self.app),
                Message::Stop => self.app.is_done = true,
            }
        }
        let is_ready = |app: &App, (_, at): &mut (Event, Instant)| {
            !app.is_done && (!app.awaits_answer() || at.elapsed() >= TYPE_AHEAD_WAIT)
        };
        while let Some((event, _)) = self.typed_ahead.pop_front_if(|next| is_ready(self.app, next))
        {
            self.app.handle_event(event, Instant::now());
        }
    }

    /// Asks for the generations that the clock says are due, and hands out all other work.
    fn tick(&mut self) -> io::Result<()> {
        self.app.tick(Instant::now());
        self.workers.set_running(self.app.playback.is_running());
        for effect in std::mem::take(&mut self.app.effects) {
            match effect {
                Effect::Seek(ticket, seek) => self.workers.player.request((ticket, seek)),
                Effect::Analyse(keyframe) => self.workers.analyst.request(keyframe),
                Effect::Load(ticket, load) => self.workers.loader.request((ticket, *load)),
                Effect::Save(job) => self.workers.save(job),
                Effect::Copy(text) => self.terminal.copy(text)?,
                Effect::Suspend => {
                    self.terminal.suspend()?;
                    measure(self.app);
                }
            }
        }
        Ok(())
    }

    /// Draws if something has changed, at most once a frame.
    fn render(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.app.needs_drawing || self.app.is_done || now < self.next_frame {
            return Ok(());
        }
        (self.app.needs_drawing, self.next_frame) = (false, now + FRAME_TIME * 3 / 4);
        self.terminal.draw(self.app)
    }

    fn time_to_sleep(&self) -> Duration {
        let has_work = (!self.app.effects.is_empty()).then(Instant::now);
        let redraw = self.app.needs_drawing.then_some(self.next_frame);
        let key = self.typed_ahead.front().map(|(_, at)| *at + TYPE_AHEAD_WAIT);
        let wake = [has_work, redraw, key, self.app.next_tick()].into_iter().flatten().min();
        wake.map_or(HANG_UP_CHECK, |wake| {
            wake.saturating_duration_since(Instant::now()).min(HANG_UP_CHECK)
        })
    }
}

/// A terminal that can't be measured has hung up, which the loop notices by itself.
fn measure(app: &mut App) {
    if let Ok((columns, rows)) = crossterm::terminal::size() {
        app.handle_event(Event::Resize(columns, rows), Instant::now());
    }
}

#[cfg(test)]
mod tests;
