//! The loop, which connects the `App` to a real terminal. It has three steps.
//!
//! *Input* hands each key, click or signal to the stack of layers. *Tick* takes the results of jobs
//! and asks for the generations that are due. *Render* draws a frame if something has changed.
//! Nothing slow happens on this thread: engines and files are left to `jobs`.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use lifeboard::picture::Theme;

use super::app::App;
use super::context::Effect;
use super::document::FRAME_TIME;
use super::settings::Settings;
use super::terminal::listeners::{self, LoopMessage};
use super::terminal::{Questions, Terminal, TerminalAnswer};
use crate::config::{CharacterSize, Graphics};

/// The longest that a key is held back while the outcome of the key before it is still being worked
/// out. Holding it back makes keys that are typed quickly mean the same as keys that are typed
/// slowly.
const TYPE_AHEAD_WAIT: Duration = Duration::from_millis(30);
/// The first frame waits this long at most for the terminal's answers, so that it is not drawn in
/// one way and then in another. An answer that comes later still counts.
const WAIT_FOR_ANSWERS: Duration = Duration::from_millis(120);
/// How often to look whether the terminal is still there. A hang-up does not always bring a signal.
const HANG_UP_CHECK: Duration = Duration::from_millis(400);

pub struct EventLoop<'a> {
    app: &'a mut App,
    /// Receives input, signals, the terminal's answers, and the wake-ups that jobs send.
    inbox: &'a Receiver<LoopMessage>,
    terminal: Terminal,
    /// Events that have not been handled yet, with the times that they came.
    typed_ahead: VecDeque<(Event, Instant)>,
    /// The earliest time at which the next frame may be drawn.
    next_frame: Instant,
    /// The questions that the terminal has been asked. Only `dots` changes after the start: it is
    /// cleared when the size of a character has to be asked for again, and set when that has been
    /// done.
    asked: Questions,
}

impl<'a> EventLoop<'a> {
    /// Takes over the terminal, asks it what it can do, and starts to listen for input and signals.
    pub fn open(
        app: &'a mut App,
        sender: Sender<LoopMessage>,
        inbox: &'a Receiver<LoopMessage>,
    ) -> io::Result<Self> {
        listeners::forward_panics(sender.clone());
        listeners::forward_signals(sender.clone())?;
        // The size may have changed while the seed was loading.
        measure(app);
        let Settings { config, abilities, .. } = &app.context.settings;
        let mut terminal = Terminal::take()?;
        let pictures = config.graphics == Graphics::Auto
            && abilities.allows_graphics()
            && !abilities.is_a_multiplexer;
        let asked = Questions {
            background: !config.is_theme_set && abilities.has_backgrounds(),
            dots: pictures || app.context.settings.layout.board.renderer.has_pixels(),
            pictures,
        };
        let next_frame =
            Instant::now() + if terminal.ask(asked)? { WAIT_FOR_ANSWERS } else { Duration::ZERO };
        listeners::forward_input(sender)?;
        Ok(Self { app, inbox, terminal, typed_ahead: VecDeque::new(), next_frame, asked })
    }

    pub fn run(mut self) -> io::Result<()> {
        self.render()?;
        while !self.app.context.services.is_done {
            self.input();
            self.tick()?;
            self.render()?;
        }
        Ok(())
    }

    /// Sleeps until something happens or falls due, and turns what has come into changes of state.
    fn input(&mut self) {
        let first = self.inbox.recv_timeout(self.time_to_sleep()).ok();
        // If nothing has come, check whether the terminal has hung up.
        self.app.context.services.is_done |= first.is_none() && !io::stdout().is_terminal();
        let messages: Vec<LoopMessage> = first.into_iter().chain(self.inbox.try_iter()).collect();
        for message in messages {
            match message {
                LoopMessage::Input(event, at) => self.typed_ahead.push_back((event, at)),
                LoopMessage::Wake => self.app.needs_drawing = true,
                LoopMessage::Answer(answer) => self.learn(answer),
                #[cfg(unix)]
                LoopMessage::Suspend => self.app.context.services.effects.push(Effect::Suspend),
                #[cfg(unix)]
                LoopMessage::Continued => self.app.context.services.effects.push(Effect::Repaint),
                #[cfg(unix)]
                LoopMessage::Resized => {
                    self.measure_again();
                    // The terminal may have dropped its pictures, even if it is back at the size
                    // that it had.
                    self.terminal.repaint();
                }
                LoopMessage::Stop => self.app.context.services.is_done = true,
            }
        }
        // The results that have come may be what the next key is waiting for.
        self.app.update(Instant::now());
        let is_ready = |app: &App, (_, at): &mut (Event, Instant)| {
            !app.context.services.is_done && (!app.is_waiting() || at.elapsed() >= TYPE_AHEAD_WAIT)
        };
        while let Some((event, _)) = self.typed_ahead.pop_front_if(|next| is_ready(self.app, next))
        {
            self.app.handle_event(event, Instant::now());
        }
    }

    /// Updates the settings and the abilities from one of the terminal's answers.
    fn learn(&mut self, answer: TerminalAnswer) {
        let Settings { config, abilities, .. } = &mut self.app.context.settings;
        answer.add_to(abilities);
        if let TerminalAnswer::Background(colour) = answer
            && colour.is_light()
            && !config.is_theme_set
        {
            config.theme = Theme::light();
        }
        if abilities.protocol.is_some() && config.colour_depth.is_none() {
            abilities.expect_many_colours();
        }
        // The terminal answers in the order of the questions: background, dots, pictures. Once the
        // last one that was asked has been answered, the first frame need not wait any longer.
        let is_the_last = match answer {
            TerminalAnswer::Background(_) => !self.asked.dots,
            TerminalAnswer::HasAFinePointer => !self.asked.pictures,
            _ => matches!(answer, TerminalAnswer::Features { .. }),
        };
        self.next_frame = if is_the_last { Instant::now() } else { self.next_frame };
        // Setting the same layout again chooses the renderer afresh, from the new abilities.
        self.app.context.set_layout(self.app.context.settings.layout);
        self.app.needs_drawing = true;
    }

    /// Takes the size of the window afresh. The size of a character may have changed too, so
    /// `render` is left to ask the terminal for that.
    fn measure_again(&mut self) {
        measure(self.app);
        self.asked.dots = false;
    }

    /// Does what the clock says is due, and what has been asked of the terminal.
    fn tick(&mut self) -> io::Result<()> {
        self.app.update(Instant::now());
        for effect in std::mem::take(&mut self.app.context.services.effects) {
            match effect {
                Effect::Copy(text) => self.terminal.copy(text)?,
                Effect::Repaint => {
                    self.terminal.forget();
                    self.measure_again();
                }
                Effect::Suspend => {
                    self.terminal.suspend()?;
                    self.measure_again();
                }
            }
        }
        Ok(())
    }

    /// Draws a frame if something has changed and `next_frame` has come.
    fn render(&mut self) -> io::Result<()> {
        let now = Instant::now();
        if !self.app.needs_drawing || self.app.context.services.is_done || now < self.next_frame {
            return Ok(());
        }
        self.app.needs_drawing = false;
        self.next_frame = now + FRAME_TIME * 3 / 4;
        if !self.terminal.make_ready()? {
            // The process is in the background. Try again later, because a shell need not send a
            // signal when it brings a running process to the foreground.
            self.app.needs_drawing = true;
            self.next_frame = now + HANG_UP_CHECK;
            return Ok(());
        }
        if self.app.context.settings.layout.board.renderer.has_pixels()
            && !std::mem::replace(&mut self.asked.dots, true)
        {
            self.terminal.ask(Questions { dots: true, ..Questions::default() })?;
        }
        self.terminal.show(self.app.draw(), self.app.context.settings.mouse_reports())
    }

    /// Returns the time until the next frame, held-back key or tick is due, but at most
    /// `HANG_UP_CHECK`.
    fn time_to_sleep(&self) -> Duration {
        let redraw = self.app.needs_drawing.then_some(self.next_frame);
        let key = self.typed_ahead.front().map(|(_, at)| *at + TYPE_AHEAD_WAIT);
        let wake = [redraw, key, self.app.next_tick()].into_iter().flatten().min();
        wake.map_or(HANG_UP_CHECK, |wake| {
            wake.saturating_duration_since(Instant::now()).min(HANG_UP_CHECK)
        })
    }
}

/// Reads the size of the window from the system. A terminal that can't be measured at all has hung
/// up, which the loop notices by itself.
fn measure(app: &mut App) {
    let by_system = crossterm::terminal::window_size().ok().and_then(|window| {
        let width = window.width.checked_div(window.columns)?;
        let height = window.height.checked_div(window.rows)?;
        (width > 0 && height > 0).then_some(CharacterSize::BySystem(width, height))
    });
    let character = &mut app.context.settings.abilities.character;
    if !matches!(character, CharacterSize::ByTerminal(..)) {
        *character = by_system.unwrap_or(CharacterSize::Unknown);
    }
    if let Ok((columns, rows)) = crossterm::terminal::size() {
        app.handle_event(Event::Resize(columns, rows), Instant::now());
    }
}
