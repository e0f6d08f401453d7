//! Passes input, signals and panics to the main loop as messages. The threads that listen for input
//! and signals are never joined, since they block in calls that can't be interrupted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;
use std::{io, panic, thread};

use crossterm::event::Event;

use super::TerminalAnswer;
use crate::dashboard::terminal;

/// What the main loop hears, all through one channel.
pub enum LoopMessage {
    /// A key, a paste or another event, with the time at which it was read.
    Input(Event, Instant),
    #[cfg_attr(not(unix), expect(dead_code))]
    Answer(TerminalAnswer),
    /// A job has progress or a result.
    Wake,
    /// The process has been asked to stop for now, by SIGTSTP.
    #[cfg(unix)]
    Suspend,
    /// The process has been stopped, and now goes on.
    #[cfg(unix)]
    Continued,
    /// The window has changed its size, or the font has.
    #[cfg(unix)]
    Resized,
    /// The dashboard must end, because of a signal, a hang-up or a panic on any thread.
    Stop,
}

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

pub fn has_panicked() -> bool {
    HAS_PANICKED.load(Ordering::SeqCst)
}

/// Installs the panic hook. A panic on any thread gives the terminal back before its message is
/// printed, and ends the loop.
pub fn forward_panics(sender: Sender<LoopMessage>) {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        terminal::give_back();
        print_message(panic);
        HAS_PANICKED.store(true, Ordering::SeqCst);
        let _ = sender.send(LoopMessage::Stop);
    }));
}

#[cfg(unix)]
pub fn forward_signals(sender: Sender<LoopMessage>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    let message = |signal| match signal {
        SIGCONT => LoopMessage::Continued,
        SIGTSTP => LoopMessage::Suspend,
        SIGWINCH => LoopMessage::Resized,
        _ => LoopMessage::Stop,
    };
    thread::spawn(move || signals.forever().all(|signal| sender.send(message(signal)).is_ok()));
    Ok(())
}

/// Windows ends a process as soon as its handler for a closed window returns. tokio's handler never
/// does, which leaves the few seconds that it takes to keep the board.
#[cfg(windows)]
pub fn forward_signals(sender: Sender<LoopMessage>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closed = tokio::signal::windows::ctrl_close()?;
    thread::spawn(move || {
        while runtime.block_on(closed.recv()).is_some() && sender.send(LoopMessage::Stop).is_ok() {}
    });
    Ok(())
}

/// Starts the thread that reads the terminal. Call this once the terminal is in raw mode.
pub fn forward_input(sender: Sender<LoopMessage>) -> io::Result<()> {
    let mut read = reader()?;
    thread::spawn(move || {
        while read().is_ok_and(|messages| messages.into_iter().all(|it| sender.send(it).is_ok())) {}
        let _ = sender.send(LoopMessage::Stop);
    });
    Ok(())
}

/// Returns a function that waits for the next input.
#[cfg(unix)]
fn reader() -> io::Result<impl FnMut() -> io::Result<Vec<LoopMessage>>> {
    use super::reader::InputReader;
    use super::sequences::Received;
    let message = |received| match received {
        Received::Event(event) => Some(LoopMessage::Input(event, Instant::now())),
        Received::Answer(TerminalAnswer::Receipt) => {
            super::line::note_a_receipt();
            None
        }
        Received::Answer(answer) => Some(LoopMessage::Answer(answer)),
    };
    let mut reader = InputReader::open()?;
    Ok(move || Ok(reader.read()?.into_iter().filter_map(message).collect()))
}

/// Windows does not bracket a paste, so keys that come all at once are taken for one.
#[cfg(windows)]
fn reader() -> io::Result<impl FnMut() -> io::Result<Vec<LoopMessage>>> {
    use crossterm::event::{poll, read};
    const LONGEST_GAP_IN_A_PASTE: std::time::Duration = std::time::Duration::from_millis(5);
    Ok(|| {
        let mut events = vec![read()?];
        while events[0].is_key() && poll(LONGEST_GAP_IN_A_PASTE)? {
            events.push(read()?);
        }
        let events = crate::dashboard::input::pastes_in(events).into_iter();
        Ok(events.map(|event| LoopMessage::Input(event, Instant::now())).collect())
    })
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::sync::mpsc::channel;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again in a pseudo-terminal, and there a worker panics.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        const IS_INSIDE: &str = "LIFEBOARD_TEST_PANICS";
        if std::env::var_os(IS_INSIDE).is_some() {
            let (sender, inbox) = channel();
            forward_panics(sender);
            // The terminal is forgotten, so that only the panic hook can give it back.
            std::mem::forget(terminal::Terminal::take().unwrap());
            assert!(thread::spawn(|| panic!("on purpose")).join().is_err());
            assert!(matches!(inbox.recv(), Ok(LoopMessage::Stop)));
            return;
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        command.env(IS_INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        // Linux reports the end of a terminal as an error.
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);

        let mut terminal = vt100::Parser::default();
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(child.wait().unwrap().success() && screen.contents().contains("on purpose"));
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", pty.master.get_termios()), modes_before);
    }
}
