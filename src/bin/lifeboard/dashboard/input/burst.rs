//! Telling a paste from typing where the terminal does not bracket it, as on Windows.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::without_alt_gr;

/// The fewest characters that count as a paste. Two keys can be struck at once by accident, but
/// three hardly can.
const SHORTEST_PASTE: usize = 3;

/// Takes a `burst` of events that came with almost no time between them. If its keys spell a text,
/// they are replaced by one paste, so that none of its characters runs as a command. A single
/// character that is repeated is taken for a key that is held down.
pub fn pastes_in(burst: Vec<Event>) -> Vec<Event> {
    let presses = burst.iter().filter_map(Event::as_key_event);
    let text: String =
        presses.filter(|key| key.kind != KeyEventKind::Release).filter_map(character).collect();
    let is_one_key_held = text.chars().all(|c| text.starts_with(c));
    if text.chars().count() < SHORTEST_PASTE || is_one_key_held {
        return burst;
    }
    let is_text = |event: &Event| event.as_key_event().and_then(character).is_some();
    burst.into_iter().filter(|event| !is_text(event)).chain([Event::Paste(text)]).collect()
}

fn character(key: KeyEvent) -> Option<char> {
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Char(c) if (without_alt_gr(key).modifiers - KeyModifiers::SHIFT).is_empty() => {
            Some(c)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the events for `text` as Windows sends them, each press with its release.
    fn keys(text: &str) -> Vec<Event> {
        let code = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        let event =
            |c, kind| Event::Key(KeyEvent::new_with_kind(code(c), KeyModifiers::NONE, kind));
        text.chars()
            .flat_map(|c| [event(c, KeyEventKind::Press), event(c, KeyEventKind::Release)])
            .collect()
    }

    #[test]
    fn a_text_becomes_a_paste_but_a_slip_or_a_held_key_does_not() {
        assert_eq!(pastes_in(keys("#N q\n3o!")), [Event::Paste("#N q\n3o!".into())]);
        for typed in ["q", "nb", "nnnn"] {
            assert_eq!(pastes_in(keys(typed)), keys(typed));
        }
    }
}
