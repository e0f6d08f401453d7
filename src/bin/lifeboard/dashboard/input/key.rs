//! Keys and their names.
//!
//! The names are not read by the crate `crokey`, which reads `S` as `s` and refuses `Ctrl+X`.
//! Stored configs have both.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use lifeboard::life::text::quoted;
use lifeboard::life::{Error, Result};

/// A key press, spelt the same way whichever terminal reports it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

const NAMES: [(&str, KeyCode); 15] = [
    ("space", KeyCode::Char(' ')),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("ctrl", KeyModifiers::CONTROL), ("alt", KeyModifiers::ALT), ("shift", KeyModifiers::SHIFT)];

impl Key {
    /// Ctrl-C, which quits whatever the keymap says.
    pub const INTERRUPT: Self = Self { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL };

    /// Makes a key in its one standard form. A character never keeps Shift as a modifier: with Ctrl
    /// it is put in lower case, and otherwise Shift puts it in upper case.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let unshifted = modifiers - KeyModifiers::SHIFT;
        let (code, modifiers) = match code {
            KeyCode::BackTab => (KeyCode::Tab, modifiers | KeyModifiers::SHIFT),
            // A line feed, which some terminals send for Enter.
            KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => {
                (KeyCode::Enter, KeyModifiers::NONE)
            }
            KeyCode::Char(c) if modifiers.contains(KeyModifiers::CONTROL) => {
                (KeyCode::Char(c.to_ascii_lowercase()), unshifted)
            }
            KeyCode::Char(c) if modifiers != unshifted => {
                (KeyCode::Char(c.to_ascii_uppercase()), unshifted)
            }
            code => (code, modifiers),
        };
        Self { code, modifiers }
    }

    /// Returns the name, with a sign in place of the name of an arrow.
    pub fn in_short(self) -> String {
        let arrows = [("left", "←"), ("down", "↓"), ("up", "↑"), ("right", "→")];
        let name = self.to_string();
        arrows.into_iter().find(|(word, _)| *word == name).map_or(name, |(_, sign)| sign.into())
    }

    /// Returns whether the key types a character, with neither Ctrl nor Alt.
    pub fn is_text(self) -> bool {
        matches!(self.code, KeyCode::Char(_)) && self.modifiers.is_empty()
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        Self::new(key.code, key.modifiers)
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut rest = text;
        let mut modifiers = KeyModifiers::NONE;
        while let Some((prefix, after)) = rest.split_once(['-', '+'])
            && let Some((_, modifier)) =
                MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(prefix))
        {
            rest = after;
            modifiers |= *modifier;
        }
        let named =
            NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|(_, code)| *code);
        let character = rest.parse().ok().filter(|c: &char| !c.is_control()).map(KeyCode::Char);
        let function = rest
            .strip_prefix(['f', 'F'])
            .and_then(|n| n.parse().ok())
            .filter(|n| (1..=12).contains(n));
        let code = named.or(character).or(function.map(KeyCode::F)).ok_or_else(|| {
            let names = NAMES.map(|(name, _)| name).join(", ");
            Error::invalid(format!(
                "{} is not a key: give a character, {names} or f1 to f12, after any of ctrl-, \
                 alt- and shift-",
                quoted(text)
            ))
        })?;
        Ok(Self::new(code, modifiers))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier))
        {
            write!(f, "{name}-")?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(c)) => write!(f, "{c}"),
            (None, code) => f.write_str(&code.to_string().to_lowercase()),
        }
    }
}
