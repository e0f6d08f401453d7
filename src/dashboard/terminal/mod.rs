//! Taking the terminal over, and giving it back as it was however the dashboard ends.

mod background;
mod escapes;
pub mod listeners;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// What is on the screen. It has no size when that is not known.
    shown: Buffer,
    /// Whether its modes are known to be the dashboard's.
    is_set_up: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        // Made first, so that a failure halfway gives back what has been taken.
        let terminal = Self { shown: Buffer::default(), is_set_up: true };
        enter()?;
        Ok(terminal)
    }

    /// Sends what differs from the last frame, in one write.
    pub fn show(&mut self, frame: Buffer, cursor: Option<Position>) -> io::Result<()> {
        let mut bytes = Vec::new();
        // Hidden while drawing, or it would be seen darting about where updates aren't synchronized.
        queue!(bytes, BeginSynchronizedUpdate, cursor::Hide)?;
        if self.shown.area != frame.area {
            self.shown = Buffer::empty(frame.area);
            queue!(bytes, Clear(ClearType::All))?;
        }
        escapes::write_changes(&self.shown, &frame, &mut bytes)?;
        if let Some(Position { x, y }) = cursor {
            queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?;
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        self.shown = frame;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    /// The answer comes with the keys, if it comes at all.
    pub fn ask_for_the_background(&mut self) -> io::Result<()> {
        execute!(io::stdout(), style::Print(background::QUESTION))
    }

    /// By OSC 52, which reaches the user's own clipboard through SSH.
    pub fn copy(&mut self, text: Vec<u8>) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Returns when the job is continued, which may be in the background or only to be killed.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.forget();
        Ok(())
    }

    /// Takes nothing for granted about the terminal, which another program may have used meanwhile.
    pub fn forget(&mut self) {
        (self.shown, self.is_set_up) = (Buffer::default(), false);
    }

    /// Whether it can be drawn on. After [`Self::forget`] this sets it up again, but not from the
    /// background, where the attempt would stop the process.
    pub fn make_ready(&mut self) -> io::Result<bool> {
        if !self.is_set_up && is_in_the_foreground() {
            // crossterm does nothing if it believes that raw mode is on already.
            terminal::disable_raw_mode()?;
            enter()?;
            self.is_set_up = true;
        }
        Ok(self.is_set_up)
    }
}

#[cfg(unix)]
fn is_in_the_foreground() -> bool {
    let foreground = rustix::termios::tcgetpgrp(io::stdout());
    foreground.ok().is_none_or(|group| group == rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_the_foreground() -> bool {
    true
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // An old Windows console refuses this, and does without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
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
        // In the background the modes are the shell's already.
        if is_in_the_foreground() {
            let _ = terminal::disable_raw_mode();
        }
    }
}
