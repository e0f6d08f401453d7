//! Noticing that somebody is typing the name of a pattern straight onto the board, where letters
//! are keys.
//!
//! The first letters can't be told from keys, and so they act as keys. Once enough of them spell
//! the start of a name, what they did is taken back and the seed box opens with them in it.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};
use lifeboard::picture::Theme;
use lifeboard::seed::complete;

use crate::dashboard::context::{Context, Request};
use crate::dashboard::document::Bookmark;
use crate::dashboard::input::{Action, Key, KeyContext};

/// A name is recognised once this many letters of it have been typed. Three letters are too often
/// meant as keys: `t u b` switches the edges, undoes that and steps back.
const LETTERS_TO_BE_SURE: usize = 4;
/// After a longer pause than this, the next letter starts a new word.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// Follows the keys that are pressed.
#[derive(Default)]
pub struct Spelling {
    word: Option<Word>,
}

/// The letters that have been typed in a row, and how things were before the first of them.
struct Word {
    letters: String,
    last_typed: Instant,
    document: Bookmark,
    /// The theme that was in use, and the name of the one in the preferences.
    theme: (Theme, Option<String>),
    is_board_only: bool,
    was_on_a_detour: bool,
}

impl Spelling {
    /// Notes a key that has been pressed while the keys of the context `keys` are live. Returns
    /// whether it has completed enough of a name, in which case the seed box opens and it must not
    /// also act as a key.
    pub fn intercepts_key(
        &mut self,
        key: KeyEvent,
        keys: KeyContext,
        context: &mut Context,
    ) -> bool {
        if key.kind == KeyEventKind::Release {
            return false;
        }
        let earlier = self.word.take();
        let now = context.services.now;
        let letter = match key.code {
            KeyCode::Char(letter)
                if Key::from(key).is_text() && (letter.is_alphabetic() || letter == '-') =>
            {
                letter
            }
            _ => return false,
        };
        let longer = earlier.filter(|word| now - word.last_typed <= LONGEST_PAUSE).map(|word| {
            Word { letters: format!("{}{letter}", word.letters), last_typed: now, ..word }
        });
        match longer.filter(|word| complete::name_starting_with(&word.letters).is_some()) {
            Some(word) if word.letters.replace('-', "").len() >= LETTERS_TO_BE_SURE => {
                // One of the letters may have started the tour.
                if context.workspace.is_on_a_detour() && !word.was_on_a_detour {
                    context.services.perform(Action::Tour);
                }
                // The tour asks for the board as it ends, which would close the box if that came
                // first.
                context.services.on_the_board(|context| {
                    context.services.on_the_board(|context| word.move_to_the_seed_box(context))
                });
                return true;
            }
            Some(word) => self.word = Some(word),
            // A word can start only on the board. It may go on elsewhere, since its first letters
            // may have opened the editor or a pop-up.
            None if keys == KeyContext::Board && letter != '-' => {
                self.word = Some(Word::starting_with(letter, context))
            }
            None => {}
        }
        false
    }
}

impl Word {
    fn starting_with(letter: char, context: &Context) -> Self {
        Self {
            letters: letter.into(),
            last_typed: context.services.now,
            document: context.workspace.document.bookmark(),
            theme: (context.settings.config.theme, context.settings.preferences.theme.clone()),
            is_board_only: context.settings.layout.is_board_only,
            was_on_a_detour: context.workspace.is_on_a_detour(),
        }
    }

    /// Takes back what the letters did as keys, and opens the seed box with them in it.
    fn move_to_the_seed_box(self, context: &mut Context) {
        let screen = context.settings.layout.screen;
        context.services.cancel_load();
        context.services.notices.dismiss();
        context.settings.layout.is_board_only = self.is_board_only;
        context.resize(screen.width, screen.height);
        (context.settings.config.theme, context.settings.preferences.theme) = self.theme;
        // If a letter has ended a detour, the bookmark is not of the document that is here now.
        if context.workspace.is_on_a_detour() == self.was_on_a_detour {
            context.workspace.document.go_back_to(self.document, context.services.now);
        }
        context.services.request(Request::TypeSeed(self.letters));
    }
}

#[cfg(test)]
mod tests {
    use crate::dashboard::document::Document;
    use crate::dashboard::tests::*;
    use lifeboard::catalogue::ENTRIES;
    use lifeboard::life::text::name_key;

    #[test]
    fn the_tab_bar_stays_when_letters_are_taken_back() {
        dashboard("seed = 'block'").press("ctrl-n esc").write("acorn").shows(" 1 block ");
    }

    #[test]
    fn a_name_that_is_typed_on_the_board_starts_its_pattern() {
        // A word that starts with `q` is never recognised, since that key quits.
        let names = ENTRIES.iter().map(|entry| (entry.name, name_key(entry.name)));
        let is_spelt = |key: &str| {
            key.len() >= 4 && key.chars().take(4).all(|c| c.is_alphabetic() && c != 'q')
        };
        let mut board = dashboard("seed = 'block'").ignoring_fates();
        let usual_home = board.timeline().run().home.clone();
        for (name, key) in names.filter(|(_, key)| is_spelt(key)).step_by(3) {
            board.write(&key).press("enter");
            assert_eq!(board.timeline().run().seed.description.name(), Some(name));
            assert_eq!(board.timeline().run().home, usual_home, "{name}");
        }
    }

    #[test]
    fn what_the_first_letters_did_is_taken_back() {
        for name in ["mold", "toad", "snake", "acorn", "random", "weekender"] {
            let mut board = dashboard("seed = 'glider'");
            let state = |board: &mut HeadlessDashboard| {
                let Document { camera, colouring, .. } = *board.document();
                (board.figures(), board.cells(), board.rule(), camera, colouring)
            };
            let before = state(board.press("n n"));
            assert_eq!(state(board.write(name).press("esc").lacks("1 of 7")), before, "{name}");
        }
    }
}
