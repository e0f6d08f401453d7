//! The *line* is the connection over which frames go to the terminal. It has a thread of its own,
//! so that a slow connection holds nothing else up.
//!
//! Only the newest frame is kept, so frames that there is no time for are dropped. That alone is
//! not enough: the system and SSH would each buffer seconds' worth of pictures, and the response to
//! a key would have to wait behind all that. So the rate of pictures is limited:
//!
//! - A *parcel* is one update of the screen: the text of a new frame, if there is one, and some
//!   pieces of its pictures.
//! - A parcel that has pictures ends by asking the terminal for a *receipt*, which is an answer
//!   that shows that the parcel has arrived.
//! - Another piece is sent only while the bytes that await a receipt are fewer than those that
//!   arrived during the last `LONGEST_DELAY`, plus `LEAST_ALLOWANCE`.
//!
//! Text is always sent at once. There is no limit for a terminal that has never given a receipt.
//!
//! Receipts also show when all other answers are in, since a terminal answers in order.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{cursor, queue};
use ratatui::layout::Position;

use super::Display;
use super::answers::ASK_FOR_A_RECEIPT;
use crate::dashboard::render::Frame;

/// Roughly the longest that new text should have to wait behind pictures that are on their way.
const LONGEST_DELAY: Duration = Duration::from_millis(150);
/// This many bytes may always be on their way.
const LEAST_ALLOWANCE: usize = 4096;
/// A receipt that has not come after this time is taken to be lost.
const PATIENCE: Duration = Duration::from_secs(2);
/// A terminal that has given no receipt within this time of being asked may never give one, so the
/// exit does not wait for it any longer.
const PATIENCE_FOR_THE_FIRST: Duration = Duration::from_secs(1);
/// A parcel is ended once it has taken this long to write, so that the text of a newer frame can
/// follow.
const LONGEST_PARCEL: Duration = Duration::from_millis(40);

/// The state that the sending thread shares with the others, and the signal that it has changed. It
/// is global because a panic on any thread must be able to reach it, to give the terminal back.
static LINE: LazyLock<(Mutex<State>, Condvar)> = LazyLock::new(Default::default);

#[derive(Default)]
struct State {
    /// The newest frame, until the sending thread takes it.
    frame: Option<Frame>,
    /// Whether the sending thread is to forget what the screen shows, before it sends any more.
    must_forget: bool,
    /// The error from a parcel that could not be sent, until `show` reports it.
    failure: Option<io::Error>,
    /// Whether the terminal has ever given a receipt.
    gives_receipts: bool,
    /// The parcels that there is no receipt for yet, each with when it was sent and its length.
    on_the_way: VecDeque<(Instant, usize)>,
    /// The last few parcels that have arrived, each with when it did and its length.
    arrived: VecDeque<(Instant, usize)>,
}

impl State {
    /// Returns how many more bytes of pictures may be sent now.
    fn room(&mut self) -> usize {
        self.on_the_way.retain(|(sent, _)| sent.elapsed() < PATIENCE);
        self.arrived.retain(|(at, _)| at.elapsed() < LONGEST_DELAY);
        let bytes =
            |parcels: &VecDeque<(Instant, usize)>| parcels.iter().map(|it| it.1).sum::<usize>();
        let allowance =
            if self.gives_receipts { LEAST_ALLOWANCE + bytes(&self.arrived) } else { usize::MAX };
        allowance.saturating_sub(bytes(&self.on_the_way))
    }
}

fn state() -> MutexGuard<'static, State> {
    LINE.0.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes the state, and wakes the threads that are waiting for it to change.
fn change<T>(how: impl FnOnce(&mut State) -> T) -> T {
    let outcome = how(&mut state());
    LINE.1.notify_all();
    outcome
}

/// Starts the thread, which is never joined.
pub fn open() {
    std::thread::spawn(|| {
        let mut display = Display::default();
        loop {
            if let Err(error) = send_a_parcel(&mut display) {
                display.forget();
                change(|state| state.failure = Some(error));
            }
        }
    });
}

/// Hands `frame` over, in place of any that is still waiting. Fails if an earlier one could not be
/// sent.
pub fn show(frame: Frame) -> io::Result<()> {
    change(|state| {
        state.frame = Some(frame);
        state.failure.take().map_or(Ok(()), Err)
    })
}

/// Makes the next frame be sent whole.
pub fn forget() {
    change(|state| (state.must_forget, state.frame) = (true, None));
}

/// Records that the oldest parcel on its way has arrived.
#[cfg(unix)]
pub fn note_a_receipt() {
    change(|state| {
        state.gives_receipts = true;
        let parcel = state.on_the_way.pop_front();
        state.arrived.extend(parcel.map(|(_, length)| (Instant::now(), length)));
    });
}

/// Sends `text` at once, as a parcel of its own that asks for a receipt.
pub fn send_with_a_receipt(text: &str) -> io::Result<()> {
    let mut terminal = io::stdout().lock();
    state().on_the_way.push_back((Instant::now(), text.len()));
    write!(terminal, "{text}{ASK_FOR_A_RECEIPT}").and_then(|()| terminal.flush())
}

/// Returns whether a receipt is due, and so perhaps other answers too.
#[cfg(unix)]
pub fn awaits_a_receipt() -> bool {
    state().on_the_way.back().is_some_and(|(sent, _)| sent.elapsed() < PATIENCE)
}

/// Waits until the answers and the mouse reports that are on their way have come in. Any that came
/// after the dashboard has ended would be typed into the shell. Call this once the mouse is off.
pub fn drain() -> io::Result<()> {
    let last_asked = state().on_the_way.back().map(|(sent, _)| sent.elapsed());
    let patience = PATIENCE_FOR_THE_FIRST.saturating_sub(last_asked.unwrap_or(Duration::MAX));
    drop(LINE.1.wait_timeout_while(state(), patience, |state| !state.gives_receipts));
    if state().gives_receipts {
        send_with_a_receipt("")?;
        drop(LINE.1.wait_timeout_while(state(), PATIENCE, |state| !state.on_the_way.is_empty()));
    }
    Ok(())
}

/// Waits until there is something to send, and sends it as one update of the screen.
fn send_a_parcel(display: &mut Display) -> io::Result<()> {
    let is_idle = |state: &mut State| {
        state.frame.is_none()
            && (state.must_forget || !display.has_pieces_to_send() || state.room() == 0)
    };
    let (mut waited, _) = LINE
        .1
        .wait_timeout_while(state(), PATIENCE, is_idle)
        .unwrap_or_else(PoisonError::into_inner);
    let frame = waited.frame.take();
    let room = waited.room();
    let asks_for_a_receipt = waited.gives_receipts;
    if std::mem::take(&mut waited.must_forget) {
        display.forget();
    }
    drop(waited);

    // `give_back` takes this lock too, so its sequences never land in the middle of a picture.
    let mut terminal = io::stdout().lock();
    if !super::is_taken() {
        display.forget();
        return Ok(());
    }
    let started = Instant::now();
    let old_cursor = display.cursor;
    let mut bytes = Vec::new();
    let mut sent = 0;
    // The cursor is hidden while drawing, or it would be seen darting about where updates aren't
    // synchronized.
    queue!(bytes, BeginSynchronizedUpdate, cursor::Hide)?;
    let opening = bytes.len();
    frame.map_or(Ok(()), |frame| display.start_frame(frame, &mut bytes))?;
    while sent < room
        && (sent == 0 || started.elapsed() < LONGEST_PARCEL)
        && display.send_a_piece(&mut bytes)?
    {
        sent += bytes.len();
        terminal.write_all(&std::mem::take(&mut bytes))?;
    }
    // Nothing has changed, so even the opening sequences are not sent.
    if sent == 0 && bytes.len() == opening && display.cursor == old_cursor {
        return Ok(());
    }
    if let Some(Position { x, y }) = display.cursor {
        queue!(bytes, cursor::MoveTo(x, y), cursor::Show)?;
    }
    queue!(bytes, EndSynchronizedUpdate)?;
    if sent > 0 && asks_for_a_receipt {
        bytes.extend(ASK_FOR_A_RECEIPT.as_bytes());
        state().on_the_way.push_back((Instant::now(), sent));
    }
    terminal.write_all(&bytes).and_then(|()| terminal.flush())
}
