//! A pseudo-terminal with a program in it, and a home folder for that.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lifeboard::Pattern;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Screen};

/// Only a test that is failing waits this long. It is ten times the longest wait on two idle cores.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// How often to look at a file that is being waited for. Spinning would take a core from the
/// program.
pub const POLL: Duration = Duration::from_millis(2);

/// A home folder that lasts as long as any session in it.
#[derive(Clone)]
pub struct Home(pub Rc<TempDir>);

impl Home {
    pub fn new() -> Self {
        Self(Rc::new(TempDir::new().unwrap()))
    }

    /// Returns the entries of the recent work that hold some. Each is its record, with the boards
    /// that the record names. An entry that is being changed just now may be missing.
    pub fn work(&self) -> Vec<(String, Vec<Pattern>)> {
        let read = |entry: &Path| {
            let record = fs::read_to_string(entry.join("workspace.json")).ok()?;
            let names = record.split('"').filter(|word| word.starts_with("board-"));
            let boards: Option<_> =
                names.map(|name| Pattern::load(entry.join(name)).ok()).collect();
            Some((record, boards?)).filter(|(record, _)| record.contains("work\","))
        };
        let entries = fs::read_dir(self.0.path().join(".local/state/lifeboard/work"));
        entries.into_iter().flatten().flatten().filter_map(|entry| read(&entry.path())).collect()
    }

    /// Returns the populations of the boards in the work, in rising order.
    pub fn populations(&self) -> Vec<u128> {
        let boards = self.work().into_iter().flat_map(|(_, boards)| boards);
        let mut populations = Vec::from_iter(boards.map(|board| board.population()));
        populations.sort();
        populations
    }

    #[track_caller]
    pub fn until(&self, condition: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !condition(self) {
            assert!(started.elapsed() < PATIENCE, "{:?}", self.work());
            std::thread::sleep(POLL);
        }
    }
}

pub struct Session {
    pub child: Box<dyn Child + Send + Sync>,
    pub pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub terminal: vt100::Parser,
    pub raw: Vec<u8>,
    modes_before: String,
    _home: Home,
}

impl Session {
    pub fn open(home: &Home, arguments: &[&str]) -> Self {
        Self::open_with(home, arguments, &[])
    }

    pub fn open_with(home: &Home, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::of_program(env!("CARGO_BIN_EXE_lifeboard"), home, arguments, environment)
    }

    pub fn of_program(
        program: &str,
        home: &Home,
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        let pty = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        command.env("TERM", "xterm-256color");
        command.env("HOME", home.0.path());
        environment.iter().for_each(|(name, value)| command.env(name, value));
        command.cwd(home.0.path());
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            child,
            pty: pty.master,
            keyboard,
            output,
            terminal,
            raw: Vec::new(),
            modes_before,
            _home: home.clone(),
        }
    }

    pub fn dashboard(home: &Home, arguments: &[&str]) -> Self {
        let mut session = Self::open(home, arguments);
        session.sees("Population");
        session
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let id = self.child.process_id().unwrap().to_string();
        assert!(
            Command::new("sh")
                .args(["-c", r#"kill -s "$0" "$1""#, name, &id])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Waits until the process has suspended itself.
    #[cfg(target_os = "linux")]
    pub fn is_stopped(&mut self) -> &mut Self {
        let status = format!("/proc/{}/status", self.child.process_id().unwrap());
        while !std::fs::read_to_string(&status).unwrap().contains("(stopped)") {
            std::thread::sleep(POLL);
        }
        self
    }

    /// Returns the most memory that the process has had.
    #[cfg(target_os = "linux")]
    pub fn peak_mebibytes(&self) -> u64 {
        let status = format!("/proc/{}/status", self.child.process_id().unwrap());
        let status = fs::read_to_string(status).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
    }

    /// Returns false once the program has closed the terminal.
    pub fn read_more(&mut self) -> bool {
        let chunk = self.output.recv_timeout(PATIENCE);
        assert_ne!(
            chunk,
            Err(std::sync::mpsc::RecvTimeoutError::Timeout),
            "{}",
            self.terminal.screen().contents()
        );
        chunk
            .inspect(|chunk| self.terminal.process(chunk))
            .map(|chunk| self.raw.extend(chunk))
            .is_ok()
    }

    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Screen) -> bool) -> &mut Self {
        let started = std::time::Instant::now();
        // A frame that has only partly come would show a mixture of two screens.
        while self.is_within_a_frame() || !condition(self.terminal.screen()) {
            assert!(
                self.read_more() && started.elapsed() < PATIENCE,
                "{}",
                self.terminal.screen().contents()
            );
        }
        self
    }

    fn is_within_a_frame(&self) -> bool {
        let last_switch = self.raw.windows(8).rfind(|bytes| bytes.starts_with(b"\x1b[?2026"));
        last_switch.is_some_and(|switch| switch.ends_with(b"h"))
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|screen| shows(screen, text))
    }

    /// Waits until the screen no longer shows `text`.
    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        self.until(|screen| !shows(screen, text))
    }

    /// Waits for `text`, and clicks on its first character where it last stands on the screen.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let place_in = |screen: &Screen| {
            let places = screen
                .rows(0, 80)
                .zip(0..)
                .filter_map(|(line, row)| Some((line[..line.rfind(text)?].chars().count(), row)));
            places.last()
        };
        let (column, row) =
            place_in(self.until(|screen| place_in(screen).is_some()).terminal.screen()).unwrap();
        self.click_at(column, row)
    }

    pub fn click_at(&mut self, column: usize, row: usize) -> &mut Self {
        let (column, row) = (column + 1, row + 1);
        self.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    #[track_caller]
    pub fn assert_terminal_is_given_back(&self) {
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.modes_before);
    }

    /// Returns whether it succeeded, and what it leaves on the screen.
    #[track_caller]
    pub fn ends(&mut self) -> (bool, String) {
        while self.read_more() {}
        self.assert_terminal_is_given_back();
        (self.child.wait().unwrap().success(), self.terminal.screen().contents())
    }
}

/// Returns whether `screen` has `text`. Any run of blanks on the screen counts as one.
fn shows(screen: &Screen, text: &str) -> bool {
    screen.contents().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
