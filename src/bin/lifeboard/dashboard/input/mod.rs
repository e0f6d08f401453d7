//! Turns the terminal's events into what they ask for: an action, some text, or a use of the mouse.
//!
//! `table.rs` lists every action with its default keys. The `Keymap` is that table with the user's
//! changes, and `translate` looks each key up in it.

mod backlog;
mod binding;
#[cfg(any(test, windows))]
mod burst;
mod direction;
mod key;
mod key_context;
#[cfg(test)]
mod key_page;
mod keymap;
mod table;

pub use backlog::{Backlog, Bearing};
pub use binding::Obstacles;
#[cfg(windows)]
pub use burst::pastes_in;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};
pub use direction::{Direction, LEAP};
pub use key::Key;
pub use key_context::KeyContext;
pub use keymap::Keymap;
pub use table::{
    ARROWS, Action, Binding, LEAPS, LEFT_AND_RIGHT, TAB_ACTIONS, TABLE, UP_AND_DOWN, bindings,
};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

/// What an event asks for.
pub enum Intent {
    Action(Action),
    /// An edit for the field that has the focus.
    Text(InputRequest),
    Paste(String),
    Mouse(MouseEvent),
    Resize(u16, u16),
    /// Esc and a key in quick succession, which a terminal reports as that key with Alt.
    EscapeThen(KeyEvent),
}

/// Returns what `event` asks for while the keys of `context` are in force, or `None` if it means
/// nothing there. In a field, Left and Right move the cursor unless their action `is_offered`.
pub fn translate(
    event: Event,
    context: KeyContext,
    keymap: &Keymap,
    is_offered: impl Fn(Action) -> bool,
) -> Option<Intent> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            let key = without_alt_gr(key);
            let moves_the_cursor =
                context == KeyContext::Text && matches!(key.code, KeyCode::Left | KeyCode::Right);
            match keymap.action(key.into(), context) {
                Some(action) if !moves_the_cursor || is_offered(action) => {
                    Some(Intent::Action(action))
                }
                _ => translate_unbound_key(key, context),
            }
        }
        Event::Paste(text) => Some(Intent::Paste(text)),
        Event::Mouse(mouse) => Some(Intent::Mouse(mouse)),
        Event::Resize(columns, rows) => Some(Intent::Resize(columns, rows)),
        _ => None,
    }
}

fn translate_unbound_key(key: KeyEvent, context: KeyContext) -> Option<Intent> {
    let with_alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
    let request = match key.code {
        // In a list, a character that is not bound to an action may start a filter.
        KeyCode::Char(c) if context == KeyContext::List && Key::from(key).is_text() => {
            Some(InputRequest::InsertChar(c))
        }
        // On the board, a digit that is not bound to an action starts a count.
        KeyCode::Char(c @ '1'..='9') if context == KeyContext::Board && !with_alt => {
            Some(InputRequest::InsertChar(c))
        }
        _ if context != KeyContext::Text => None,
        KeyCode::Char('b') | KeyCode::Left if with_alt => Some(InputRequest::GoToPrevWord),
        KeyCode::Char('f') | KeyCode::Right if with_alt => Some(InputRequest::GoToNextWord),
        KeyCode::Backspace if with_alt => Some(InputRequest::DeletePrevWord),
        KeyCode::Char(c) if c.is_control() || with_alt => None,
        _ => to_input_request(&Event::Key(key)),
    };
    let without_alt = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
    request.map(Intent::Text).or(with_alt.then_some(Intent::EscapeThen(without_alt)))
}

/// Takes Ctrl and Alt off a symbol that was typed with AltGr. Windows reports such a key as the
/// symbol with both of those held, which would look like a shortcut.
fn without_alt_gr(key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let is_symbol = matches!(key.code, KeyCode::Char(c) if !c.is_ascii_alphanumeric() && c != ' ');
    if is_symbol && key.modifiers.contains(alt_gr) {
        return KeyEvent { modifiers: key.modifiers - alt_gr, ..key };
    }
    key
}
