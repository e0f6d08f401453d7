//! Taking the terminal over, and giving it back as it was however the dashboard ends.

use std::cell::RefCell;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{TerminalOptions, Viewport};

use super::panes;
use super::state::App;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// Never dropped: ratatui's clean-up panics if the terminal has hung up.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<FrameWriter>>>,
    unsent: Rc<RefCell<Vec<u8>>>,
    /// Empty when the screen has to be drawn from scratch.
    drawn: Rect,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let unsent = Rc::default();
        let writer = FrameWriter(Rc::clone(&unsent));
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::ZERO) };
        let screen = ratatui::Terminal::with_options(CrosstermBackend::new(writer), options)?;
        let terminal = Self { screen: ManuallyDrop::new(screen), unsent, drawn: Rect::ZERO };
        enter()?;
        Ok(terminal)
    }

    pub fn draw(&mut self, app: &App) -> io::Result<()> {
        let area = app.layout.screen;
        // Hidden while drawing, or it would be seen darting about where updates aren't synchronized.
        queue!(self.screen.backend_mut(), BeginSynchronizedUpdate, cursor::Hide)?;
        if std::mem::replace(&mut self.drawn, area) != area {
            self.screen.resize(area)?;
        }
        self.screen.draw(|frame| {
            if let Some(cursor) = panes::draw(app, frame.buffer_mut()) {
                frame.set_cursor_position(cursor);
            }
        })?;
        self.send(EndSynchronizedUpdate)
    }

    /// By OSC 52, which reaches the user's own clipboard through SSH.
    pub fn copy(&mut self, text: Vec<u8>) -> io::Result<()> {
        self.send(CopyToClipboard::to_clipboard_from(text))
    }

    fn send(&mut self, command: impl crossterm::Command) -> io::Result<()> {
        queue!(self.screen.backend_mut(), command)?;
        io::stdout().write_all(&self.unsent.take())?;
        io::stdout().flush()
    }

    /// Returns when the shell brings the job back.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.drawn = Rect::ZERO;
        enter()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableBracketedPaste, EnableMouseCapture)
}

/// Safe to call from a panic hook, more than once, and after a hang-up.
pub fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            io::stdout(),
            EndSynchronizedUpdate,
            DisableMouseCapture,
            DisableBracketedPaste,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Gathers a frame, past ratatui's many flushes, so that it goes out whole.
struct FrameWriter(Rc<RefCell<Vec<u8>>>);

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
