//! Taking the terminal over, and giving it back as it was however the dashboard ends.
//!
//! Output and input each have a thread, so that the main loop need not wait for either:
//!
//! ```text
//! main loop -> Terminal::show -> line -> display -> escapes (text), protocols (pictures)
//! main loop <- listeners <- reader <- sequences (keys, the mouse, and answers to questions)
//! ```

mod answers;
mod display;
mod escapes;
mod line;
pub mod listeners;
mod protocols;
#[cfg(unix)]
mod reader;
#[cfg(unix)]
mod sequences;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

pub use answers::TerminalAnswer;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};
pub use display::Display;

use super::pointer::MouseReports;
use super::render::Frame;
use crate::config::Protocol;

/// Turns on the *fine pointer*: the terminal reports the mouse in dots (real pixels), rather than
/// in columns and rows.
const FINE_POINTER_ON: &str = "\x1b[?1016h";
/// Turning mode 1016 off also turns off the usual mouse reports of mode 1006, so this turns those
/// on again.
const FINE_POINTER_OFF: &str = "\x1b[?1016l\x1b[?1006h";

/// Whether the terminal is in the dashboard's modes, and so has to be given back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// These three flags say whether the mouse, the fine pointer and kitty's pictures are in use, and
/// so have to be undone. A terminal may print a sequence that it does not know, and Windows refuses
/// to give back a mouse that was never taken, so nothing is undone needlessly.
static HAS_THE_MOUSE: AtomicBool = AtomicBool::new(false);
static HAS_A_FINE_POINTER: AtomicBool = AtomicBool::new(false);
static HAS_KITTYS_PICTURES: AtomicBool = AtomicBool::new(false);

/// What the terminal may be asked. The answers come with the keys, if they come at all.
#[derive(Clone, Copy, Default)]
pub struct Questions {
    /// Whether to ask for the colour of its background.
    pub background: bool,
    /// Whether to ask what drawing in real pixels needs: the size of a character, and whether
    /// there is a fine pointer.
    pub dots: bool,
    /// Whether to ask if it can show pictures, and by which protocol.
    pub pictures: bool,
}

/// The dashboard's hold on the terminal. Dropping it gives the terminal back.
pub struct Terminal {
    /// Whether its modes are known to be the dashboard's.
    is_set_up: bool,
}

impl Terminal {
    /// Switches to raw mode and the alternate screen, and starts the thread that sends frames.
    pub fn take() -> io::Result<Self> {
        // This is made first, so that a failure halfway gives back what has been taken.
        let terminal = Self { is_set_up: true };
        enter()?;
        line::open();
        Ok(terminal)
    }

    /// Hands `frame` to the thread that sends it, and returns at once. The frame is dropped if the
    /// next comes before it has been sent.
    pub fn show(&mut self, frame: Frame, mouse: MouseReports) -> io::Result<()> {
        if mouse != MouseReports::None && !HAS_THE_MOUSE.swap(true, Ordering::SeqCst) {
            execute!(io::stdout().lock(), EnableMouseCapture)?;
        }
        let has_a_fine_pointer = mouse == MouseReports::InDots;
        if HAS_A_FINE_POINTER.swap(has_a_fine_pointer, Ordering::SeqCst) != has_a_fine_pointer {
            let mode = if has_a_fine_pointer { FINE_POINTER_ON } else { FINE_POINTER_OFF };
            execute!(io::stdout().lock(), style::Print(mode))?;
        }
        if mouse == MouseReports::None {
            give_the_mouse_back()?;
        }
        HAS_KITTYS_PICTURES
            .fetch_or(frame.renderer.protocol() == Some(Protocol::Kitty), Ordering::SeqCst);
        line::show(frame)
    }

    /// Asks the questions, and then for a receipt, which shows when they have all been answered.
    /// Returns whether there were any. On Windows nothing is asked, since the answers can't be read
    /// there.
    pub fn ask(&mut self, Questions { background, dots, pictures }: Questions) -> io::Result<bool> {
        if cfg!(not(unix)) {
            return Ok(false);
        }
        let all = [
            (background, answers::ASK_FOR_THE_BACKGROUND),
            (dots, answers::ASK_FOR_THE_DOTS),
            (pictures, answers::ASK_FOR_PICTURES),
        ];
        let text: String = all.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        line::send_with_a_receipt(&text).map(|()| !text.is_empty())
    }

    /// Copies `text` by the sequence OSC 52, which reaches the user's own clipboard even through
    /// SSH.
    pub fn copy(&mut self, text: Vec<u8>) -> io::Result<()> {
        execute!(io::stdout().lock(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Gives the terminal back and stops the process. Returns when it is continued, which may be in
    /// the background or only to be killed.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        self.forget();
        Ok(())
    }

    /// Makes the next frame be sent whole.
    #[cfg(unix)]
    pub fn repaint(&mut self) {
        line::forget();
    }

    /// Forgets what the terminal shows and which modes it is in, since another program may have
    /// used it meanwhile. `make_ready` then sets it up again.
    pub fn forget(&mut self) {
        self.is_set_up = false;
        line::forget();
    }

    /// Returns whether the terminal can be drawn on. After [`Self::forget`] this sets it up again,
    /// but not from the background, where the attempt would stop the process.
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

/// Puts the terminal into the modes that the dashboard needs.
fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    // `EnableMouseCapture`, below, makes the terminal report the mouse in characters again.
    HAS_A_FINE_POINTER.store(false, Ordering::SeqCst);
    execute!(io::stdout().lock(), EnterAlternateScreen)?;
    if HAS_THE_MOUSE.load(Ordering::SeqCst) {
        execute!(io::stdout().lock(), EnableMouseCapture)?;
    }
    // An old Windows console refuses this, and does without.
    let _ = execute!(io::stdout().lock(), EnableBracketedPaste);
    Ok(())
}

fn give_the_mouse_back() -> io::Result<()> {
    if HAS_THE_MOUSE.swap(false, Ordering::SeqCst) {
        execute!(io::stdout().lock(), DisableMouseCapture)?;
    }
    Ok(())
}

fn is_taken() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

/// Puts the terminal back as it was. This is safe to call from a panic hook, more than once, and
/// after a hang-up.
pub fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let undo =
            |is_on: &AtomicBool, how| if is_on.swap(false, Ordering::SeqCst) { how } else { "" };
        let given_back = execute!(
            io::stdout().lock(),
            style::Print(undo(&HAS_KITTYS_PICTURES, protocols::DELETE_ALL_OF_KITTYS)),
            style::Print(undo(&HAS_A_FINE_POINTER, FINE_POINTER_OFF)),
            EndSynchronizedUpdate
        )
        .and_then(|()| give_the_mouse_back())
        .and_then(|()| {
            execute!(
                io::stdout().lock(),
                DisableBracketedPaste,
                style::ResetColor,
                LeaveAlternateScreen,
                cursor::Show
            )
        });
        // If the process is in the background, the shell has already set its own modes.
        if is_in_the_foreground() {
            let _ = given_back.and_then(|()| line::drain());
            let _ = terminal::disable_raw_mode();
        }
    }
}
