//! Asking the terminal about pictures, sending them, and taking them away again.

use std::time::Duration;

use portable_pty::PtySize;
use vt100::MouseProtocolMode;

use crate::session::{Home, Session};

const KITTYS_ANSWERS: &str =
    "\x1bP>|kitty(0.40)\x1b\\\x1b[6;18;9t\x1b[?1016;2$y\x1b_Gi=31;OK\x1b\\\x1b[?62;c";
/// This says that a character is 9 dots wide and 18 high.
const SIZE: &str = "\x1b[6;18;9t";
const ASKS_FOR_THE_SIZE: &str = "\x1b[16t";
const FINE_POINTER_ON: &str = "\x1b[?1016h";
const SIXEL: &str = "\x1bP0;1;0q";
const KITTY: &str = "\x1b_Ga=T";
const ITERM2: &str = "\x1b]1337;File=";
const DELETE_ALL: &str = "\x1b_Ga=d,d=A";
const LAST_QUESTION: &str = "\x1b[c";
const ASKS_FOR_A_RECEIPT: &str = "\x1b[5n";

impl Session {
    pub(super) fn count(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.raw).matches(sequence).count()
    }

    /// Waits until the last lines of the facts give `zoom`.
    fn has_the_zoom(&mut self, zoom: &str) -> &mut Self {
        const PAGE_DOWN: &str = "\x1b[6~";
        self.send("i").sees("Facts").sees("apgcode").send(&PAGE_DOWN.repeat(3));
        self.sees(&format!(" {zoom}.")).send("i").sees("Population")
    }

    /// Waits until `sequence` has been sent once more.
    fn gets(&mut self, sequence: &str) -> &mut Self {
        let before = self.count(sequence);
        while self.count(sequence) == before {
            assert!(self.read_more());
        }
        self
    }

    /// Returns whether no picture by kitty's protocol has been sent since they were all deleted.
    fn holds_no_picture(&self) -> bool {
        let sent = String::from_utf8_lossy(&self.raw);
        sent.rfind(DELETE_ALL) > sent.rfind(KITTY)
    }
}

fn glider(more: &[&str]) -> Session {
    Session::open(&Home::new(), &[&["glider", "--paused"], more].concat())
}

#[test]
fn auto_takes_the_protocol_that_the_terminal_answers_with_and_loses_no_key() {
    for (answers, picture) in [
        ("\x1b_Gi=31;OK\x1b\\n\x1b[?62;4c", KITTY),
        ("\x1bP>|XTerm(379)\x1b\\n\x1b[?63;1;4;22c", SIXEL),
        ("\x1bP>|WezTerm 2024\x1b\\\x1b_Gi=31;OK\x1b\\n\x1b[?64;4c", ITERM2),
        ("n\x1b[?4;6c", SIXEL),
    ] {
        let mut session = glider(&[]);
        session
            .gets(LAST_QUESTION)
            .send("n")
            .send(SIZE)
            .send(answers)
            .send("n")
            .gets(picture)
            .sees("Generation 3 ");
        assert_eq!(session.count(LAST_QUESTION), 1);
    }
}

#[test]
fn auto_is_text_where_pictures_are_in_doubt() {
    let claims = "\x1b[?1016;2$y\x1b_Gi=31;OK\x1b\\\x1b[?62;4c";
    for (name, size) in
        [("Zellij(4301)", SIZE), ("tmux 3.6a", SIZE), ("iTerm2 3.6.1", SIZE), ("XTerm(379)", "")]
    {
        let mut session = glider(&[]);
        session.gets(LAST_QUESTION).send(&format!("\x1bP>|{name}\x1b\\{size}{claims}"));
        session.send("n").sees("Generation 1 ").send("n").sees("Generation 2 ").sees("▄");
        let counts = [KITTY, SIXEL, ITERM2, FINE_POINTER_ON].map(|it| session.count(it));
        assert_eq!(counts, [0; 4], "{name}");
    }
}

#[test]
fn the_mouse_stays_in_characters_where_its_dots_could_not_be_placed() {
    for (name, size) in [("iTerm2 3.6.1", SIZE), ("XTerm(379)", "")] {
        let mut session = glider(&["--graphics", "sixel"]);
        session.gets(ASKS_FOR_THE_SIZE).send(&format!("\x1bP>|{name}\x1b\\{size}\x1b[?1016;2$y"));
        session.send("n").sees("Generation 1 ").has_the_zoom("px");
        assert_eq!(session.count(FINE_POINTER_ON), 0, "{name}");
    }
}

/// The system's figure is the one that Windows' OpenSSH gives for any window.
#[test]
fn after_a_resize_the_terminal_is_asked_for_the_size_and_believed() {
    let mut session = glider(&["--plane"]);
    session.gets(LAST_QUESTION).send(KITTYS_ANSWERS).has_the_zoom("9 px");
    let window = PtySize { rows: 24, cols: 80, pixel_width: 640, pixel_height: 480 };
    session.pty.resize(window).unwrap();
    session.gets(ASKS_FOR_THE_SIZE).send("n").sees("Generation 1 ").has_the_zoom("9 px");
    session.send("\x1b[6;24;12t").has_the_zoom("12 px");
}

#[test]
fn a_silent_terminal_gets_text_and_its_late_answer_is_not_taken_for_keys() {
    let mut session = glider(&[]);
    session.send("n").sees("Generation 1 ").sees("▄");
    assert_eq!([KITTY, SIXEL, ITERM2].map(|it| session.count(it)), [0; 3]);
    session
        .send(KITTYS_ANSWERS)
        .send("n")
        .gets(KITTY)
        .sees("Generation 2 ")
        .sees("paused")
        .has_the_zoom("px");
}

#[test]
fn a_protocol_that_is_named_is_used_unasked_and_some_terminals_are_never_asked() {
    let mut session = glider(&["--graphics", "sixel"]);
    assert_eq!(session.gets(SIXEL).count(LAST_QUESTION), 0);
    for (arguments, environment) in [
        (&["--graphics", "text"][..], ("LANG", "C")),
        (&["--ascii"], ("LANG", "C")),
        (&[], ("NO_COLOR", "1")),
        (&[], ("TMUX", "1")),
        (&[], ("ZELLIJ", "0")),
        (&[], ("TERM", "screen-256color")),
    ] {
        let mut session = Session::open_with(&Home::new(), arguments, &[environment]);
        assert_eq!(session.sees("Population").count("\x1b_G"), 0, "{arguments:?} {environment:?}");
    }
}

#[test]
fn a_fine_pointer_finds_a_cell_within_a_character() {
    let mut session = glider(&["--plane"]);
    session.gets(LAST_QUESTION).send(KITTYS_ANSWERS).gets(FINE_POINTER_ON).has_the_zoom("9 px");
    session
        .send("\x1b[<35;258;181M")
        .sees("(0,0) is dead")
        .send("\x1b[<35;258;190M")
        .sees("(0,1) is alive");
    session.send("q").ends();
    assert_eq!(session.count("\x1b[?1016l"), 1);
}

#[test]
fn no_picture_is_left_by_quitting_a_signal_or_a_change_of_size() {
    for ending in [|it: &mut Session| _ = it.send("q"), |it: &mut Session| _ = it.signal("TERM")] {
        let mut session = glider(&["--graphics", "kitty", "--plane"]);
        session.gets(KITTY).has_the_zoom("10 px");
        let larger_font =
            PtySize { rows: 24, cols: 80, pixel_width: 80 * 12, pixel_height: 24 * 24 };
        session.pty.resize(larger_font).unwrap();
        assert!(session.has_the_zoom("12 px").count(DELETE_ALL) > 0 && !session.holds_no_picture());
        ending(&mut session);
        session.ends();
        assert!(session.holds_no_picture());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_takes_the_pictures_away_and_going_on_brings_them_back() {
    let mut session = glider(&["--graphics", "kitty"]);
    session.gets(KITTY).send("\x1a").until(|screen| !screen.alternate_screen());
    assert!(session.holds_no_picture());
    session.is_stopped().signal("CONT").gets(KITTY);
}

/// The line holds all that is written to it, as SSH would, and the terminal takes 100 kB a second
/// from it.
#[test]
fn on_a_slow_line_frames_are_dropped_and_a_key_is_answered_at_once() {
    const BYTES_PER_SECOND: usize = 100_000;
    let arguments = ["soup:1:300x200", "--plane", "--speed", "60", "--graphics", "sixel"];
    let mut session = Session::open(&Home::new(), &arguments);
    let mut receipts = 0;
    let mut take_in_until = |session: &mut Session, is_enough: &dyn Fn(&Session) -> bool| {
        while !is_enough(session) {
            let before = session.raw.len();
            assert!(session.read_more());
            let seconds = (session.raw.len() - before) as f64 / BYTES_PER_SECOND as f64;
            std::thread::sleep(Duration::from_secs_f64(seconds));
            let due = session.count(ASKS_FOR_A_RECEIPT);
            session.send(&"\x1b[0n".repeat(due - std::mem::replace(&mut receipts, due)));
        }
        session.raw.len()
    };
    let at_the_key = take_in_until(&mut session, &|it| it.raw.len() > 2 * BYTES_PER_SECOND);
    session.send(" ");
    let is_paused = |it: &Session| it.terminal.screen().contents().contains("paused");
    let ahead_of_the_answer = take_in_until(&mut session, &is_paused) - at_the_key;
    assert!(ahead_of_the_answer < BYTES_PER_SECOND, "{ahead_of_the_answer}");
}

#[test]
fn the_pictures_of_a_long_run_share_a_few_ids() {
    let arguments = ["soup:1:300x200", "--plane", "--speed", "60", "--graphics", "kitty"];
    let mut session = Session::open(&Home::new(), &arguments);
    while session.count(KITTY) < 300 {
        assert!(session.read_more());
    }
    let sent = String::from_utf8_lossy(&session.raw);
    let pictures = sent.split("a=T,f=100,i=").skip(1);
    let ids = pictures.filter_map(|rest| rest.split_once(',')?.0.parse::<u32>().ok());
    assert!(ids.max().is_some_and(|highest| highest < 50));
}

/// The shell would read whatever lifeboard has left unread.
#[test]
fn the_exit_waits_for_answers_and_mouse_reports_that_are_on_their_way() {
    let script = r#""$0" glider; echo ended; read rest; echo "got $rest.""#;
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_lifeboard")];
    let mut session = Session::of_program("/bin/sh", &Home::new(), &arguments, &[]);
    session.gets(ASKS_FOR_A_RECEIPT).send("\x1b[0nn").sees("Population");
    session.send("q").gets(ASKS_FOR_A_RECEIPT);
    assert_eq!(session.terminal.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    session.send("\x1b[<35;9;9M\x1b[6;18;9t\x1b[0n").sees("ended").send("this\n").sees("got this.");
}
