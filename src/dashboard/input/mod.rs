//! Terminal events to what they mean.

mod key;
mod keymap;
mod table;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
pub use key::Key;
pub use keymap::Keymap;
pub use table::{Action, Context, Direction, TABLE};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

pub enum Input {
    Action(Action),
    /// For the field that has the focus.
    Text(InputRequest),
    Paste(String),
    Mouse(MouseEvent),
    Resize(u16, u16),
    /// Esc and a key in quick succession, which a terminal reports as that key with Alt.
    EscapeThen(KeyEvent),
}

pub fn translate(event: Event, context: Context, keymap: &Keymap) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key, context, keymap),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Mouse(mouse) => Some(Input::Mouse(mouse)),
        Event::Resize(columns, rows) => Some(Input::Resize(columns, rows)),
        _ => None,
    }
}

fn translate_key(key: KeyEvent, context: Context, keymap: &Keymap) -> Option<Input> {
    if let Some(action) = keymap.action(key.into(), context) {
        return Some(Input::Action(action));
    }
    let with_alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
    let request = match key.code {
        _ if context != Context::Text => None,
        KeyCode::Char('b') | KeyCode::Left if with_alt => Some(InputRequest::GoToPrevWord),
        KeyCode::Char('f') | KeyCode::Right if with_alt => Some(InputRequest::GoToNextWord),
        KeyCode::Backspace if with_alt => Some(InputRequest::DeletePrevWord),
        KeyCode::Char(c) if c.is_control() || with_alt => None,
        _ => to_input_request(&Event::Key(key)),
    };
    let without_alt = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
    request.map(Input::Text).or(with_alt.then_some(Input::EscapeThen(without_alt)))
}
