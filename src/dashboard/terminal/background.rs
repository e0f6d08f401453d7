//! Asking the terminal for the colour of its background.
//!
//! The answer comes among the keys, and crossterm reports it as keys: Alt-`]`, the characters of
//! `11;rgb:ffff/ffff/dddd`, and then Alt-`\` or Ctrl-G. Picking it out of that stream means that nothing has
//! to wait for a terminal that never answers, that a late answer is not taken for keys, and that keys
//! which are typed meanwhile are not lost. Libraries that read the answer themselves can't promise that.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::picture::Rgb;

pub const QUESTION: &str = "\x1b]11;?\x1b\\";

pub fn starts_an_answer(event: &Event) -> bool {
    *event == Event::Key(KeyEvent::new(KeyCode::Char(']'), KeyModifiers::ALT))
}

pub fn ends_an_answer(event: &Event) -> bool {
    [('\\', KeyModifiers::ALT), ('g', KeyModifiers::CONTROL)]
        .map(|(c, with)| Event::Key(KeyEvent::new(KeyCode::Char(c), with)))
        .contains(event)
}

/// The colour, if `events` are one whole answer.
pub fn colour_in(events: &[Event]) -> Option<Rgb> {
    let [_, between @ .., last] = events else { return None };
    let text: String =
        between.iter().map(|event| event.as_key_event()?.code.as_char()).collect::<Option<_>>()?;
    let (_, parts) =
        text.strip_prefix("11;rgb").filter(|_| ends_an_answer(last))?.split_once(':')?;
    // Each part has from one to four digits, of which the first two are enough.
    let mut parts =
        parts.split('/').map(|part| u8::from_str_radix(part.repeat(2).get(..2)?, 16).ok());
    Some(Rgb([parts.next()??, parts.next()??, parts.next()??]))
}
