//! The real binary in a pseudo-terminal.
#![cfg(unix)]

use std::io::{Read, Write};
use std::process::Command;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lifeboard::Pattern;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Screen};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A home folder that lasts as long as any session in it.
#[derive(Clone)]
struct Home(Rc<TempDir>);

impl Home {
    fn new() -> Self {
        Self(Rc::new(TempDir::new().unwrap()))
    }

    /// The populations of the drawings that are kept, in rising order.
    fn drawings(&self) -> Vec<u128> {
        let files = std::fs::read_dir(self.0.path().join(".local/state/lifeboard"))
            .into_iter()
            .flatten()
            .flatten();
        let drawings =
            files.filter(|file| file.file_name().to_string_lossy().starts_with("drawing-"));
        let mut populations: Vec<u128> =
            drawings.map(|file| Pattern::load(file.path()).unwrap().population()).collect();
        populations.sort();
        populations
    }

    #[track_caller]
    fn comes_to_hold(&self, drawings: &[u128]) {
        let started = std::time::Instant::now();
        while self.drawings() != drawings {
            assert!(started.elapsed() < PATIENCE, "{:?}", self.drawings());
            std::thread::yield_now();
        }
    }
}

struct Session {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    raw: Vec<u8>,
    modes_before: String,
    _home: Home,
}

impl Session {
    fn open(home: &Home, arguments: &[&str]) -> Self {
        Self::open_with(home, arguments, &[])
    }

    fn open_with(home: &Home, arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::of_program(env!("CARGO_BIN_EXE_lifeboard"), home, arguments, environment)
    }

    fn of_program(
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
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let (keyboard, terminal) = (
            pty.master.take_writer().unwrap(),
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
        );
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

    fn dashboard(home: &Home, arguments: &[&str]) -> Self {
        let mut session = Self::open(home, arguments);
        session.sees("Population");
        session
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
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

    /// Returns false once the program has closed the terminal.
    fn read_more(&mut self) -> bool {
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
    fn until(&mut self, condition: impl Fn(&Screen) -> bool) -> &mut Self {
        let started = std::time::Instant::now();
        while !condition(self.terminal.screen()) {
            assert!(
                self.read_more() && started.elapsed() < PATIENCE,
                "{}",
                self.terminal.screen().contents()
            );
        }
        self
    }

    /// Any run of blanks on the screen counts as one.
    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|screen| {
            screen.contents().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
        })
    }

    #[track_caller]
    fn assert_terminal_is_given_back(&self) {
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.modes_before);
    }

    /// Whether it succeeded, and what it leaves on the screen.
    #[track_caller]
    fn ends(&mut self) -> (bool, String) {
        while self.read_more() {}
        self.assert_terminal_is_given_back();
        (self.child.wait().unwrap().success(), self.terminal.screen().contents())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn it_opens_running_and_leaves_the_command_that_reproduces_the_run() {
    let mut session = Session::dashboard(&Home::new(), &[]);
    session.sees("running").until(|screen| !screen.contents().contains("Generation             0"));
    let (succeeded, left) = session.send("q").ends();
    assert!(
        succeeded && left.starts_with("lifeboard soup:") && left.lines().count() == 1,
        "{left}"
    );
}

#[test]
fn keys_typed_ahead_seed_a_run_that_pauses_at_its_count() {
    let mut session = Session::dashboard(&Home::new(), &["--plane", "--speed", "max"]);
    session
        .send("/(1,0)|(2,0)|(0,1)|(1,1)|(1,2)\t1103\r")
        .sees("Generation 1,103")
        .sees("Population 116");
    session.sees("paused").sees("Settled at 1,103").send("bb").sees("Generation 1,101");
}

#[test]
fn a_burst_of_keys_is_counted_exactly() {
    Session::dashboard(&Home::new(), &["glider", "--paused"])
        .send(&"n".repeat(3000))
        .sees("Generation 3,000");
}

#[test]
fn a_paste_fires_no_hotkeys_and_a_copy_reaches_the_clipboard() {
    let mut session = Session::dashboard(&Home::new(), &["--paused"]);
    session
        .send("\x1b[200~#N quiet\rx = 2, y = 2\r2o$2o!\r\x1b[201~")
        .sees("4 cells ─ enter runs it")
        .send("\r")
        .sees("Population 4");
    session.send("y").sees("Copied 4 cells");
    assert!(String::from_utf8_lossy(&session.raw).contains("\x1b]52;c;eCA9IDIs"));
}

#[test]
fn it_follows_the_size_of_the_terminal() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.terminal.screen_mut().set_size(12.try_into().unwrap(), 40.try_into().unwrap());
    session.pty.resize(PtySize { rows: 12, cols: 40, ..PtySize::default() }).unwrap();
    session.sees("Generation 0 Population 4");
}

#[test]
fn however_it_ends_the_terminal_is_given_back_and_the_drawing_is_kept() {
    let endings: [fn(&mut Session) -> &mut Session; 4] = [
        |session| session.send("q"),
        |session| session.send("/\x03"),
        |session| session.signal("TERM"),
        |session| session.signal("HUP"),
    ];
    for end in endings {
        let home = Home::new();
        let mut session = Session::dashboard(&home, &["block", "--paused"]);
        let (succeeded, left) = end(session.send("eL ").sees("Population 5")).ends();
        assert!(succeeded && left.contains("--resume"), "{left}");
        Session::dashboard(&home, &["--resume"]).sees("Population 5");
    }
}

#[test]
fn a_save_that_fails_as_it_quits_is_reported() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("\x13nowhere/a.rle\r\x03");
    while session.read_more() {}
    assert!(String::from_utf8_lossy(&session.raw).contains("saved"));
}

#[test]
fn it_says_so_if_the_board_can_not_be_kept() {
    let home = Home::new();
    std::fs::write(home.0.path().join(".local"), "in the way").unwrap();
    let mut session = Session::dashboard(&home, &["block"]);
    let (succeeded, left) = session.send("eL ").sees("not being kept").send("q").ends();
    assert!(!succeeded && left.contains("could not be kept"), "{left}");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_gives_the_terminal_back_until_the_job_goes_on() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("\x1a").until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
    let status = format!("/proc/{}/status", session.child.process_id().unwrap());
    while !std::fs::read_to_string(&status).unwrap().contains("(stopped)") {
        std::thread::yield_now();
    }
    session.assert_terminal_is_given_back();
    session.signal("CONT").sees("Population 4").send("n").sees("Generation 1 ");
}

#[test]
fn a_wrong_seed_is_reported_before_the_screen_switches() {
    let mut session = Session::open(&Home::new(), &["glidr"]);
    let (succeeded, left) = session.ends();
    assert!(!succeeded && left.contains("did you mean") && !session.raw.contains(&0x1b), "{left}");
}

#[test]
fn a_long_jump_shows_progress_and_esc_cancels_it() {
    let mut session = Session::dashboard(
        &Home::new(),
        &["soup:1", "--size", "600x600", "--rule", "Seeds", "--paused"],
    );
    session
        .send("g1e15\r")
        .sees("esc cancels")
        .send("\x1b")
        .sees("Cancelled")
        .send("n")
        .sees("Generation 1 ");
}

#[test]
fn a_long_run_shows_a_bar_and_ctrl_c_leaves_no_file() {
    let home = Home::new();
    let mut session = Session::open(
        &home,
        &["run", "soup:1", "--size", "600x600", "--rule", "Seeds", "-g", "1e15", "-o", "out.rle"],
    );
    let (succeeded, left) = session.sees("0%").send("\x03").ends();
    assert!(!succeeded && left.contains("cancelled"), "{left}");
    assert_eq!(std::fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn a_search_outlasts_a_kill_and_ctrl_c_ends_it_with_its_result() {
    let (home, arguments) = (Home::new(), ["search", "-o", "haul.json"]);
    let mut session = Session::open(&home, &arguments);
    session.sees("the root is").sees("a second");
    let started = std::time::Instant::now();
    while !home.0.path().join("haul.json").exists() {
        assert!(started.elapsed() < PATIENCE);
        std::thread::yield_now();
    }
    session.signal("KILL");
    let mut session = Session::open(&home, &arguments);
    let (succeeded, left) = session.sees("going on from").sees("a second").send("\x03").ends();
    assert!(succeeded && left.contains("of B3/S23, C1"), "{left}");
}

#[test]
fn the_hunt_opens_a_soup_and_gives_the_board_back() {
    let mut session = Session::dashboard(&Home::new(), &["pulsar", "--paused"]);
    session.send("O").sees("the seed apg:").send("\r").sees("back to the hunt");
    session.send("O").sees("rarest first").send("\x1b").sees("Population 48 ");
}

#[test]
fn a_drawing_outlasts_a_kill() {
    let home = Home::new();
    let mut session = Session::dashboard(&home, &["--paused"]);
    session.send("Xdlll");
    home.comes_to_hold(&[4]);
    session.signal("KILL");
    Session::dashboard(&home, &["--resume"]).sees("Population 4 ");
}

#[test]
fn two_dashboards_that_end_together_keep_both_drawings() {
    let home = Home::new();
    let mut sessions =
        [("Xdl", "Population 2 "), ("Xdll", "Population 3 ")].map(|(keys, drawn)| {
            let mut session = Session::dashboard(&home, &["block", "--paused"]);
            session.send(keys).sees(drawn);
            session
        });
    sessions.iter_mut().for_each(|session| _ = session.signal("HUP"));
    sessions.iter_mut().for_each(|session| assert!(session.ends().0));
    assert_eq!(home.drawings(), [2, 3]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_stroke_on_a_huge_torus_stays_near_the_memory_budget() {
    let arguments = ["block", "--paused", "--size", "16000x16000", "--memory", "128MiB"];
    let mut session = Session::dashboard(&Home::new(), &arguments);
    session.send("eLd").send(&"l".repeat(200)).sees("Population 205 ");
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", session.child.process_id().unwrap()))
            .unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let mebibytes = peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10;
    assert!(mebibytes < 160, "{mebibytes} MiB");
}

#[test]
fn the_command_on_leaving_is_printed_only_if_it_gives_the_same_cells() {
    let left = |arguments: &[&str], keys: &str, sign: &str| {
        Session::dashboard(&Home::new(), arguments).send(keys).sees(sign).send("q").ends().1
    };
    assert_eq!(
        left(&["soup:7", "--paused", "--density", "0.3"], "nn", "Generation 2 "),
        "lifeboard soup:7:17x12 --size 50x36 --density 0.3 -g 2"
    );
    assert_eq!(
        left(&["(0,0); (1,0)", "--paused"], "", "paused"),
        "lifeboard '(0,0); (1,0)' --size 50x36 -g 0"
    );
    assert!(
        left(&["glider", "--paused"], "P", "─ plane").starts_with("lifeboard glider --plane -g ")
    );
    // On this torus these cells stand elsewhere than they would on the plane.
    let wrapped = left(&["(60,0)|(61,0)|(62,0)", "--paused"], "P", "─ plane");
    assert!(!wrapped.contains("--plane") && wrapped.contains("--resume"), "{wrapped}");
}

#[test]
fn the_screensaver_fills_the_window() {
    let mut session = Session::open(&Home::new(), &["--screensaver", "--paused", "--ascii"]);
    session.until(|screen| {
        screen.rows(0, 80).filter(|row| row.len() > 70 && row.contains('#')).count() == 24
    });
    assert!(session.raw.is_ascii() && session.send("q").ends().1.contains(":80x48 --size 80x48"));
}

#[test]
fn colours_keep_to_what_the_terminal_or_the_config_asks_for() {
    let codes = |config: &str, environment: &[(&str, &str)]| {
        let home = Home::new();
        std::fs::write(home.0.path().join("my.toml"), config).unwrap();
        let mut session =
            Session::open_with(&home, &["soup:1", "--paused", "--config", "my.toml"], environment);
        session.sees("q quit");
        let raw = String::from_utf8_lossy(&session.raw);
        ["[38;2;", "[38;5;", "[36m"].map(|code| raw.contains(code))
    };
    assert_eq!(codes("", &[("COLORTERM", "truecolor")]), [true, false, false]);
    assert_eq!(codes("", &[("COLORTERM", "truecolor"), ("STY", "1.pts")]), [false, true, false]);
    assert_eq!(codes("", &[("TERM", "xterm")]), [false, false, true]);
    assert_eq!(codes("", &[("NO_COLOR", "1")]), [false; 3]);
    assert_eq!(codes("colour_depth = 256", &[("NO_COLOR", "1")]), [false, true, false]);
}

#[test]
fn what_a_hunt_has_found_is_kept_on_leaving() {
    let home = Home::new();
    let mut session = Session::dashboard(&home, &["block", "--paused"]);
    let (succeeded, left) = session.send("O").sees("a second").send("q").ends();
    let left = left.replace('\n', "");
    let path = left.split_once("--merge ").unwrap().1.split_once('`').unwrap().0;
    let mut merge = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    let listed = merge.args(["search", "--merge", path]).output().unwrap();
    assert!(succeeded && String::from_utf8(listed.stdout).unwrap().contains("xs4_33"), "{left}");
}

#[test]
fn ctrl_l_repaints_the_screen() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.sees("Still life").terminal.process(b"\x1b[2J");
    session.send("\x0c").sees("Population 4");
}

/// A shell with job control, which runs `script` once the dashboard in it has been stopped.
fn in_a_shell(script: &str) -> Session {
    let script = format!("set -m; \"$0\" block --paused; {script}");
    let arguments = ["-c", &script, env!("CARGO_BIN_EXE_lifeboard")];
    let mut session = Session::of_program("/bin/bash", &Home::new(), &arguments, &[]);
    session.sees("Population 4");
    session
}

#[test]
fn a_dashboard_that_was_stopped_from_outside_takes_keys_again() {
    let mut session = in_a_shell("stty sane; printf '\\033[2Jstopped'; read; fg");
    let group = format!("-{}", session.pty.process_group_leader().unwrap());
    assert!(
        Command::new("bash").args(["-c", "kill -s STOP -- $0", &group]).status().unwrap().success()
    );
    session.sees("stopped").send("\n").sees("Population 4").send("n").sees("Generation 1 ");
}

#[test]
fn a_suspended_dashboard_can_be_killed() {
    let mut session =
        in_a_shell("pid=$(jobs -p); kill %1; while kill -0 $pid; do :; done; echo ended");
    session.send("\x1a").sees("ended");
}
