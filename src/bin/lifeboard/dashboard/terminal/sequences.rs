//! Turns the bytes that come from the terminal into keys, mouse events and answers.
//!
//! The answers are taken out here, and the rest goes to `terminput`, which parses it as crossterm
//! would.

use crossterm::event::{Event, KeyCode};

use super::answers::{STARTS_OF_STRINGS, TerminalAnswer};

const ESCAPE: u8 = 0x1b;
/// This is the length of a character that is typed with Alt: an escape byte, and its own.
const LENGTH_WITH_ALT: usize = 2;
/// The terminal puts pasted text between this sequence and `PASTE_END`.
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Debug, PartialEq)]
pub enum Received {
    Event(Event),
    Answer(TerminalAnswer),
}

/// What the bytes that have come so far end in the middle of.
#[derive(Debug, PartialEq)]
pub enum Unfinished {
    /// The Esc key, and some keys with Alt, look like the start of a longer sequence.
    PerhapsAKey,
    Paste,
    Sequence,
}

/// The stream of bytes from the terminal.
#[derive(Default)]
pub struct Sequences {
    /// The start of a sequence whose end has not come yet.
    pending: Vec<u8>,
    /// Whether `pending` starts with an escape byte that came by itself. A key with Alt comes all
    /// at once, so if a character follows this byte, the two are Esc and that character.
    escape_came_alone: bool,
}

impl Sequences {
    /// Takes in more bytes, and returns what has now arrived in full.
    pub fn add(&mut self, bytes: &[u8]) -> Vec<Received> {
        // `PASTE_END` ends with `~`. Looking for that in the new bytes first saves searching the
        // whole of a long paste again each time that a part of it comes.
        let may_be_whole = self.unfinished() != Some(Unfinished::Paste) || bytes.contains(&b'~');
        self.pending.extend(bytes);
        if may_be_whole { self.take_all(false) } else { Vec::new() }
    }

    /// Returns the keys that the unfinished bytes are, now that no more are coming. If they are no
    /// keys, they are thrown away.
    pub fn finish(&mut self) -> Vec<Received> {
        let received = self.take_all(true);
        *self = Self::default();
        received
    }

    pub fn unfinished(&self) -> Option<Unfinished> {
        match self.pending.len() {
            0 => None,
            1..=LENGTH_WITH_ALT => Some(Unfinished::PerhapsAKey),
            _ if self.pending.starts_with(PASTE_START) => Some(Unfinished::Paste),
            _ => Some(Unfinished::Sequence),
        }
    }

    /// Removes every complete sequence from the start of `pending`, and returns what they mean.
    fn take_all(&mut self, no_more_is_coming: bool) -> Vec<Received> {
        let mut received = Vec::new();
        let mut taken = 0;
        loop {
            let rest = &self.pending[taken..];
            let first = match self.escape_came_alone && !goes_on(rest, no_more_is_coming) {
                true => Some((1, Some(escape_key()))),
                false => first_in(rest, no_more_is_coming),
            };
            let Some((length, meaning)) = first else { break };
            received.extend(meaning);
            taken += length;
            self.escape_came_alone = false;
        }
        self.pending.drain(..taken);
        self.escape_came_alone |= self.pending == [ESCAPE];
        received
    }
}

fn escape_key() -> Received {
    Received::Event(Event::Key(KeyCode::Esc.into()))
}

/// Returns whether the escape byte at the start of `bytes` may be the start of an answer, a mouse
/// report or a key such as an arrow.
fn goes_on(bytes: &[u8], no_more_is_coming: bool) -> bool {
    let mut starts = STARTS_OF_STRINGS.iter().chain(&["\x1b["]).map(|start| start.as_bytes());
    let is_given_up = no_more_is_coming && bytes.len() <= LENGTH_WITH_ALT;
    !is_given_up && starts.any(|start| bytes.starts_with(start) || start.starts_with(bytes))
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
        // This may be a key or the start of an answer, so wait to see whether more comes.
        [ESCAPE, ..] if !no_more_is_coming && strings.any(|start| start.starts_with(bytes)) => {
            return None;
        }
        // A control sequence ends with a byte from `@` to `~`. The 4 counts that byte and the three
        // before `rest`.
        [ESCAPE, b'[', b'?' | b'<' | b'0'..=b'9', rest @ ..] => {
            4 + rest.iter().position(|byte| (b'@'..=b'~').contains(byte))?
        }
        // Of two escape bytes in a row, the first is the Esc key.
        [ESCAPE, ESCAPE, ..] => return Some((1, Some(escape_key()))),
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
    let button = numbers.next()?.ok()?;
    let x = numbers.next()?.ok()?;
    let y = numbers.next()?.ok()?;
    Some(format!("\x1b[<{button};{};{}{end}", x.max(1), y.max(1)))
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};
    use proptest::prelude::*;

    use super::*;
    use lifeboard::picture::Rgb;

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Received {
        Received::Event(Event::Key(KeyEvent::new(code, modifiers)))
    }

    /// Returns what `parts` mean, if they come one by one and then there is a pause.
    fn received_from(parts: &[&[u8]]) -> Vec<Received> {
        let mut sequences = Sequences::default();
        let mut received = Vec::from_iter(parts.iter().flat_map(|part| sequences.add(part)));
        received.extend(sequences.finish());
        received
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
        for cut in 0..stream.len() {
            let (first, second) = stream.as_bytes().split_at(cut);
            assert_eq!(received_from(&[first, second]), expected, "cut at {cut}");
        }
        assert_eq!(received_from(&Vec::from_iter(stream.as_bytes().chunks(1))), expected);
    }

    #[test]
    fn a_key_that_looks_like_the_start_of_an_answer_comes_after_a_pause() {
        let with_alt = key(KeyCode::Char(']'), KeyModifiers::ALT);
        for (bytes, expected) in [(&b"\x1b]"[..], with_alt), (b"\x1b", escape_key())] {
            let mut sequences = Sequences::default();
            assert_eq!(sequences.add(bytes), []);
            assert_eq!(sequences.unfinished(), Some(Unfinished::PerhapsAKey));
            assert_eq!(sequences.finish(), [expected]);
        }
    }

    #[test]
    fn a_key_that_is_typed_soon_after_esc_is_not_a_key_with_alt() {
        for byte in b'!'..=b'~' {
            let alone = received_from(&[&[byte]]).remove(0);
            assert_eq!(received_from(&[b"\x1b", &[byte]]), [escape_key(), alone]);
        }
        let receipt = Received::Answer(TerminalAnswer::Receipt);
        assert_eq!(received_from(&[b"\x1b", b"\x1b", b"[0n"]), [escape_key(), receipt]);
    }

    #[test]
    fn a_mouse_beyond_the_top_left_corner_is_in_that_corner() {
        let [Received::Event(Event::Mouse(mouse))] = received_from(&[b"\x1b[<32;0;-7M"])[..] else {
            panic!("there should be one event of the mouse");
        };
        assert_eq!((mouse.column, mouse.row), (0, 0));
    }

    proptest! {
        #![proptest_config(crate::oracle::property_config(2000))]

        #[test]
        fn whatever_has_come_a_key_after_a_pause_is_that_key(
            bytes in prop::collection::vec(prop::sample::select(b"\x1b\x1b[[]_PG<?;1520~Mc\\\x07\xc3a".to_vec()), 0..16),
        ) {
            let mut sequences = Sequences::default();
            bytes.chunks(3).for_each(|part| drop(sequences.add(part)));
            sequences.finish();
            prop_assert_eq!(sequences.add(b"q"), [key(KeyCode::Char('q'), KeyModifiers::NONE)]);
        }
    }
}
