//! Reading keys, the mouse and the terminal's answers, on Unix.
//!
//! crossterm's own reader throws some answers away and reports others as keys. So the bytes are
//! read here, the answers are taken out, and the rest goes to `terminput`, which parses them as
//! crossterm would.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use filedescriptor::{POLLIN, poll, pollfd};

use super::answers::{STARTS_OF_STRINGS, TerminalAnswer};

/// If the rest of a sequence has not come within this time, it is not coming.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// The terminal puts pasted text between this sequence and `PASTE_END`.
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Debug, PartialEq)]
pub enum Received {
    Event(Event),
    Answer(TerminalAnswer),
}

pub struct InputReader {
    terminal: File,
    /// The start of a sequence whose end has not come yet.
    pending: Vec<u8>,
}

impl InputReader {
    /// Opens the terminal for reading. That need not be the standard input, which may be a pipe
    /// that has brought the seed.
    pub fn open() -> io::Result<Self> {
        let terminal = match io::stdin().is_terminal() {
            true => io::stdin().as_fd().try_clone_to_owned()?.into(),
            false => File::open("/dev/tty")?,
        };
        Ok(Self { terminal, pending: Vec::new() })
    }

    /// Waits for input, and returns the events and answers that have arrived in full, which may be
    /// none. It fails once the terminal has gone.
    pub fn read(&mut self) -> io::Result<Vec<Received>> {
        let is_in_a_paste = self.pending.starts_with(PASTE_START);
        let patience = (!self.pending.is_empty() && !is_in_a_paste).then_some(LONGEST_GAP);
        // Reading before there is anything would stop the process, if it is in the background.
        let mut wanted = [pollfd { fd: self.terminal.as_raw_fd(), events: POLLIN, revents: 0 }];
        match poll(&mut wanted, patience) {
            Ok(0) => return Ok(take_all(&mut self.pending, true)),
            Ok(_) => {}
            // A signal has come, which is another thread's business.
            Err(_) => return Ok(Vec::new()),
        }
        let mut bytes = [0; 1 << 16];
        let length = match self.terminal.read(&mut bytes) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            length => length?,
        };
        self.pending.extend(&bytes[..length]);
        // `PASTE_END` ends with `~`. Looking for that in the new bytes first saves searching the
        // whole of a long paste again each time that a part of it comes.
        let may_be_whole = !is_in_a_paste || bytes[..length].contains(&b'~');
        Ok(if may_be_whole { take_all(&mut self.pending, false) } else { Vec::new() })
    }
}

/// Removes every complete sequence from the start of `bytes`, and returns what they mean.
/// `no_more_is_coming` says that no more bytes are coming, and then an incomplete sequence at the
/// end is thrown away.
fn take_all(bytes: &mut Vec<u8>, no_more_is_coming: bool) -> Vec<Received> {
    let (mut received, mut taken) = (Vec::new(), 0);
    while let Some((length, first)) = first_in(&bytes[taken..], no_more_is_coming) {
        received.extend(first);
        taken += length;
    }
    bytes.drain(..if no_more_is_coming { bytes.len() } else { taken });
    received
}

/// Returns the length of the first sequence in `bytes`, with its meaning if it has one. Returns
/// `None` if the sequence is not complete yet. `no_more_is_coming` says that no more bytes are
/// coming.
fn first_in(bytes: &[u8], no_more_is_coming: bool) -> Option<(usize, Option<Received>)> {
    let end_of = |end: &[u8]| Some(bytes.windows(end.len()).position(|it| it == end)? + end.len());
    let mut strings = STARTS_OF_STRINGS.iter().map(|start| start.as_bytes());
    let length = match bytes {
        _ if bytes.starts_with(PASTE_START) => end_of(PASTE_END)?,
        _ if strings.clone().any(|start| bytes.starts_with(start)) => {
            [end_of(b"\x07"), end_of(b"\x1b\\")].into_iter().flatten().min()?
        }
        // This may be the start of an answer or a key with Alt, so wait to see whether more comes.
        [_, _, ..] if !no_more_is_coming && strings.any(|start| start.starts_with(bytes)) => {
            return None;
        }
        // A control sequence ends with a byte from `@` to `~`. The 4 counts that byte and the three
        // before `rest`.
        [0x1b, b'[', b'?' | b'<' | b'0'..=b'9', rest @ ..] => {
            4 + rest.iter().position(|byte| (b'@'..=b'~').contains(byte))?
        }
        // Of two escape bytes in a row, the first is the Esc key.
        [0x1b, 0x1b, ..] => {
            return Some((1, Some(Received::Event(Event::Key(KeyCode::Esc.into())))));
        }
        _ => {
            // Take the shortest start of `bytes` that the parser does not call incomplete. An
            // escape byte is tried alone, as the Esc key, only if nothing has come after it.
            let shortest = if bytes.starts_with(b"\x1b") { bytes.len().min(2) } else { 1 };
            let is_whole = |length: &usize| {
                !matches!(terminput::Event::parse_from(&bytes[..*length]), Ok(None))
            };
            (shortest..=bytes.len()).find(is_whole)?
        }
    };
    Some((length, meaning_of(&bytes[..length])))
}

/// Parses one complete sequence. Returns `None` for one that is of no use or can't be parsed.
fn meaning_of(sequence: &[u8]) -> Option<Received> {
    let text = String::from_utf8_lossy(sequence);
    if let Some(answer) = TerminalAnswer::read(&text) {
        return Some(Received::Answer(answer));
    } else if STARTS_OF_STRINGS.iter().any(|start| text.starts_with(start)) {
        return None;
    }
    let mouse = within_the_screen(&text);
    let event =
        terminput::Event::parse_from(mouse.as_ref().map_or(sequence, String::as_bytes)).ok()??;
    terminput_crossterm::to_crossterm(event).ok().map(Received::Event)
}

/// Returns a mouse report, `ESC [ < button ; x ; y` and a final letter, with `x` and `y` raised to
/// at least 1. The parser counts from 1, but a mouse that is reported in dots may be at 0 or less.
/// Returns `None` if `sequence` is not a mouse report.
fn within_the_screen(sequence: &str) -> Option<String> {
    let (numbers, end) = sequence.strip_prefix("\x1b[<")?.split_at_checked(sequence.len() - 4)?;
    let mut numbers = numbers.split(';').map(str::parse::<i64>);
    let (button, x, y) = (numbers.next()?.ok()?, numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some(format!("\x1b[<{button};{};{}{end}", x.max(1), y.max(1)))
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};
    use proptest::prelude::*;

    use super::*;
    use crate::picture::Rgb;

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Received {
        Received::Event(Event::Key(KeyEvent::new(code, modifiers)))
    }

    #[test]
    fn answers_are_picked_out_from_among_the_keys_wherever_the_stream_is_cut() {
        let stream = concat!(
            "a\x1b]11;rgb:ffff/fb/e\x07\x1b[6;17;8té\x1b[?1016;2$y\x1b_Gi=31;OK\x1b\\\x1b[A",
            "\x1b_Gi=31;ENOTSUPPORTED\x1b\\\x1bP>|foot(1.20)\x1b\\\x1b[?62;4;22c",
            "\x1b[200~x\x1b[0n\x1b[201~\x1b[0n",
        );
        let expected = [
            key(KeyCode::Char('a'), KeyModifiers::NONE),
            Received::Answer(TerminalAnswer::Background(Rgb([0xff, 0xfb, 0xee]))),
            Received::Answer(TerminalAnswer::Character(8, 17)),
            key(KeyCode::Char('é'), KeyModifiers::NONE),
            Received::Answer(TerminalAnswer::HasAFinePointer),
            Received::Answer(TerminalAnswer::HasKittysPictures),
            key(KeyCode::Up, KeyModifiers::NONE),
            Received::Answer(TerminalAnswer::Name("foot(1.20)".into())),
            Received::Answer(TerminalAnswer::Features { has_sixel: true }),
            Received::Event(Event::Paste("x\x1b[0n".into())),
            Received::Answer(TerminalAnswer::Receipt),
        ];
        // An escape at the very end of what has come is the Esc key.
        for cut in (0..stream.len()).filter(|&cut| !stream.as_bytes()[..cut].ends_with(b"\x1b")) {
            let mut pending = stream.as_bytes()[..cut].to_vec();
            let mut received = take_all(&mut pending, false);
            pending.extend(&stream.as_bytes()[cut..]);
            received.extend(take_all(&mut pending, false));
            assert_eq!(received, expected, "cut at {cut}");
        }
    }

    #[test]
    fn a_key_that_looks_like_the_start_of_an_answer_comes_after_a_pause() {
        let mut pending = b"\x1b]".to_vec();
        assert_eq!(take_all(&mut pending, false), []);
        assert_eq!(take_all(&mut pending, true), [key(KeyCode::Char(']'), KeyModifiers::ALT)]);
    }

    #[test]
    fn a_mouse_beyond_the_top_left_corner_is_in_that_corner() {
        let [Received::Event(Event::Mouse(mouse))] =
            take_all(&mut b"\x1b[<32;0;-7M".to_vec(), false)[..]
        else {
            panic!("there should be one event of the mouse");
        };
        assert_eq!((mouse.column, mouse.row), (0, 0));
    }

    proptest! {
        #![proptest_config(crate::oracle::property_config(2000))]

        #[test]
        fn nothing_is_left_over_after_a_pause(
            bytes in prop::collection::vec(prop::sample::select(b"\x1b\x1b[[]_PG<?;1520~Mc\\\x07\xc3a".to_vec()), 0..16),
        ) {
            let mut pending = bytes;
            take_all(&mut pending, true);
            prop_assert!(pending.is_empty());
        }
    }
}
