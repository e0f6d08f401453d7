//! Passing on keys, signals and panics. These threads are never joined: crossterm's reader can't be
//! interrupted, and spins once the terminal has gone.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use crossterm::event::{self, Event};

use super::background;
use crate::dashboard::{input, terminal};
use crate::picture::Rgb;

/// What the main loop hears, all through one channel.
pub enum Message {
    Input(Event, Instant),
    /// The terminal has said that this is the colour of its background.
    Background(Rgb),
    /// A job has progress or a result.
    Wake,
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

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

pub fn has_panicked() -> bool {
    HAS_PANICKED.load(Ordering::SeqCst)
}

/// A panic on any thread gives the terminal back before its message is printed, and ends the loop.
pub fn forward_panics(sender: Sender<Message>) {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        terminal::give_back();
        print_message(panic);
        HAS_PANICKED.store(true, Ordering::SeqCst);
        let _ = sender.send(Message::Stop);
    }));
}

#[cfg(unix)]
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    let message = |signal| match signal {
        SIGCONT => Message::Continued,
        SIGTSTP => Message::Suspend,
        SIGWINCH => Message::Resized,
        _ => Message::Stop,
    };
    thread::spawn(move || signals.forever().all(|signal| sender.send(message(signal)).is_ok()));
    Ok(())
}

/// Windows ends a process as soon as its handler for a closed window returns. tokio's handler never
/// does, which leaves the few seconds that it takes to keep the board.
#[cfg(windows)]
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut closed = tokio::signal::windows::ctrl_close()?;
    thread::spawn(move || {
        while runtime.block_on(closed.recv()).is_some() && sender.send(Message::Stop).is_ok() {}
    });
    Ok(())
}

/// To be called once the terminal is in raw mode.
pub fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while read_messages()
            .is_ok_and(|messages| messages.into_iter().all(|it| sender.send(it).is_ok()))
        {}
        let _ = sender.send(Message::Stop);
    });
}

fn read_messages() -> io::Result<Vec<Message>> {
    const LONGEST_GAP_IN_AN_ANSWER: Duration = Duration::from_millis(100);
    const LONGEST_ANSWER: usize = 40;
    let mut events = read_events()?;
    if events.first().is_some_and(background::starts_an_answer) {
        while events.len() < LONGEST_ANSWER
            && !events.iter().any(background::ends_an_answer)
            && event::poll(LONGEST_GAP_IN_AN_ANSWER)?
        {
            events.push(event::read()?);
        }
        if let Some(colour) = background::colour_in(&events) {
            return Ok(vec![Message::Background(colour)]);
        }
    }
    Ok(events.into_iter().map(|event| Message::Input(event, Instant::now())).collect())
}

fn read_events() -> io::Result<Vec<Event>> {
    const LONGEST_GAP_IN_A_PASTE: Duration = Duration::from_millis(5);
    let mut events = vec![event::read()?];
    // Elsewhere the terminal marks a paste itself, and keys that come at once are typed ahead.
    if !cfg!(windows) || !events[0].is_key() {
        return Ok(events);
    }
    while event::poll(LONGEST_GAP_IN_A_PASTE)? {
        events.push(event::read()?);
    }
    Ok(input::pastes_in(events))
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
            // Forgotten, so that it is not dropping it that gives the terminal back.
            std::mem::forget(terminal::Terminal::take().unwrap());
            assert!(thread::spawn(|| panic!("on purpose")).join().is_err());
            assert!(matches!(inbox.recv(), Ok(Message::Stop)));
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
