//! The full-screen dashboard. Its loop has three steps: input, tick and render.

mod edge_kinds;
mod ending;
mod input;
mod kept;
mod launch;
mod layout;
mod panes;
mod simulation;
mod state;
mod terminal;
mod threads;
mod update;
mod wording;
mod zoom;

pub mod rehearsal;

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crossterm::event::Event;
pub use ending::{Ending, Recipe};
pub use input::Keymap;
pub use kept::StateFolder;
pub use launch::{FirstRun, Launch};
pub use layout::ScreenLayout;
use ratatui::buffer::Buffer;
use simulation::Report;
use state::{App, Effect, FRAME_TIME};
use terminal::Terminal;
use threads::{Message, Workers};

use crate::life::{Error, ErrorKind};

/// A key waits this long at most for the outcome of the key before it, so that keys typed ahead
/// mean the same as keys typed slowly.
const TYPE_AHEAD_WAIT: Duration = Duration::from_millis(30);
/// How often to look whether the terminal is still there. A hang-up does not always bring a signal.
const HANG_UP_CHECK: Duration = Duration::from_millis(400);

/// Runs until the user or a signal ends it. Whatever fails, the user's work is kept.
pub fn run(launch: Launch) -> Ending {
    let (folder, (sender, inbox)) = (launch.folder.clone(), channel());
    let mut workers = Workers::spawn(launch.settings.resources(), folder.clone(), sender.clone());
    let mut app = App::new(launch, Instant::now());
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        EventLoop::open(&mut app, &mut workers, sender, &inbox)?.run()
    }));

    let drawings = workers.finish(app.take_effects());
    app.close();
    for message in inbox.try_iter() {
        if let Message::Report(saved @ Report::Saved(..)) = message {
            app.handle_report(saved, Instant::now());
        }
    }
    let mut ending = Ending::of(&app, &folder, drawings);
    let failure = match outcome {
        // The terminal has hung up, which is one of the ways to end.
        Ok(Err(_)) if !io::stdout().is_terminal() => None,
        Ok(outcome) if !threads::has_panicked() => outcome.err().map(Error::from),
        _ => Some(Error::new(ErrorKind::Io, "the dashboard has crashed, which is a bug")),
    };
    if let Some(failure) = failure {
        let other = std::mem::replace(&mut ending.outcome, Err(failure)).err();
        ending.messages.extend(other.map(|error| error.to_string()));
    }
    ending
}

struct EventLoop<'a> {
    app: &'a mut App,
    workers: &'a mut Workers,
    inbox: &'a Receiver<Message>,
    terminal: Terminal,
    /// Events that have not been handled yet, with the times that they came.
    typed_ahead: VecDeque<(Event, Instant)>,
    next_frame: Instant,
}

impl<'a> EventLoop<'a> {
    fn open(
        app: &'a mut App,
        workers: &'a mut Workers,
        sender: Sender<Message>,
        inbox: &'a Receiver<Message>,
    ) -> io::Result<Self> {
        threads::forward_panics(sender.clone());
        threads::forward_signals(sender.clone())?;
        // The size may have changed while the seed was loading.
        measure(app);
        let terminal = Terminal::take()?;
        threads::forward_input(sender);
        Ok(Self {
            app,
            workers,
            inbox,
            terminal,
            typed_ahead: VecDeque::new(),
            next_frame: Instant::now(),
        })
    }

    fn run(mut self) -> io::Result<()> {
        self.render()?;
        while !self.app.is_done {
            self.input();
            self.tick()?;
            self.render()?;
        }
        Ok(())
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
                #[cfg(unix)]
                Message::Suspend => self.app.jobs.ask(Effect::Suspend),
                #[cfg(unix)]
                Message::Continued => self.app.jobs.ask(Effect::Repaint),
                #[cfg(unix)]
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
        self.workers.set_demand(self.app.playback.is_running(), self.app.awaits_the_fate());
        // A terminal that fails must not keep the work after it from being handed out.
        let mut outcome = Ok(());
        for effect in self.app.take_effects() {
            match effect {
                Effect::Work(work) => self.workers.start(work),
                Effect::Copy(text) => outcome = outcome.and(self.terminal.copy(text)),
                Effect::Repaint => {
                    self.terminal.forget();
                    measure(self.app);
                }
                Effect::Suspend => {
                    outcome = outcome.and(self.terminal.suspend());
                    measure(self.app);
                }
            }
        }
        outcome
    }

    /// Draws if something has changed, at most once a frame.
    fn render(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.app.needs_drawing || self.app.is_done || now < self.next_frame {
            return Ok(());
        }
        (self.app.needs_drawing, self.next_frame) = (false, now + FRAME_TIME * 3 / 4);
        if !self.terminal.make_ready()? {
            // A shell need not send a signal when it brings a running job to the foreground.
            (self.app.needs_drawing, self.next_frame) = (true, now + HANG_UP_CHECK);
            return Ok(());
        }
        let mut buffer = Buffer::empty(self.app.layout.screen);
        let drawn = panes::draw(self.app, &mut buffer);
        self.app.limit_scroll(drawn.furthest_scroll);
        self.terminal.show(buffer, drawn.cursor)
    }

    fn time_to_sleep(&self) -> Duration {
        let has_work = self.app.has_effects().then(Instant::now);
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
