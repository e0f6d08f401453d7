//! Tests that everything can be found in the menu and done from it.

use super::{Menu, MenuEntry};
use crate::dashboard::input::{Action, bindings};
use crate::dashboard::tests::*;

impl HeadlessDashboard {
    fn first_in_the_menu_for(&mut self, words: &str) -> MenuEntry {
        self.press("f1").send(Event::Paste(words.into()));
        let entry = self.layer::<Menu>().unwrap().picker.chosen().unwrap().clone();
        self.press("esc");
        entry
    }
}

#[test]
fn no_action_is_missing_from_the_menu() {
    let mut board = on_the_plane("block");
    for binding in bindings() {
        assert!(
            board.first_in_the_menu_for(binding.title).action == Some(binding.action),
            "{}",
            binding.title
        );
    }
}

#[test]
fn every_action_can_be_used_somewhere() {
    let mut unused: Vec<Action> = bindings().map(|binding| binding.action).collect();
    let places = [
        "s u s",
        "n e space u",
        "y e v",
        "y V",
        "/ [ [ 1 , 1 ] , [ 0 , 1 ] ]",
        "R",
        "e space esc s ctrl-o",
        "O",
        "w tab",
        "W enter",
        "ctrl-n ctrl-n ctrl-w ' enter",
        "o",
        "& 6 4 enter",
        "/ g l i d e r ctrl-t A",
        "R w i r e enter e",
    ];
    for keys in places {
        let mut board = dashboard("seed = 'block'");
        let entries = &board.press(keys).press("f1").layer::<Menu>().unwrap().entries;
        unused.retain(|&action| {
            !entries.iter().any(|(it, _)| it.action == Some(action) && it.obstacle.is_none())
        });
    }
    assert_eq!(unused, []);
}

#[test]
fn plain_words_find_what_people_mean_by_them() {
    let mut board = on_the_plane("block");
    for (word, title) in [
        ("walls", "Walls"),
        ("slow", "Slower"),
        ("speed", "Set the speed"),
        ("clear", "Empty the board"),
        ("screenshot", "Save a picture"),
        ("brain", "brain wave"),
        ("glider", "glider"),
        ("lwss", "lightweight spaceship"),
        ("light", "paper"),
        ("highlife", "HighLife"),
        ("identify", "Facts"),
        ("exit", "Quit"),
        ("erase", "Empty the board"),
        ("start over", "Restart"),
    ] {
        assert_eq!(board.first_in_the_menu_for(word).item.title, title, "{word}");
    }
}

#[test]
fn the_menu_opens_on_headings_with_the_recent_choices_first() {
    let mut board = dashboard("seed = 'glider'");
    board.answer(":", "walls").answer("ctrl-p", "slow").press("f1");
    insta::assert_snapshot!(board.screen());
    assert_eq!(board.press("enter").shows("10/s").rule(), "B3/S23:P52,32");
}

#[test]
fn it_says_why_an_action_can_not_be_used_and_stays_open() {
    let mut board = on_the_plane("block");
    board.answer(":", "undo").shows("There is nothing to undo.").shows("╭ Menu").press("esc");
    board.answer(":", "eraser").shows("Choose Draw first.").press("esc");
    board.answer(":", "larger").shows("The plane has no size.");
}

#[test]
fn a_choice_closes_what_is_in_its_way_and_no_more() {
    let mut board = on_the_plane("block");
    board.press("e").answer(":", "zoom in").shows(" drawing ");
    board.answer(":", "random soup").lacks(" drawing ").shows(" random soup ");
    board.press("R").answer("f1", "pulsar").lacks("╭ Rule").shows("Oscillator, period 3");
    board
        .press("/")
        .write("soup:4")
        .shows("│ soup:4 ")
        .answer("f1", "add to the board")
        .shows("stamping");
}

#[test]
fn the_help_is_searched_by_the_same_words() {
    on_the_plane("block")
        .press("?")
        .write("screenshot")
        .shows("in the menu  Save a picture")
        .lacks("Start here");
    on_the_plane("block").press("?").write("wall").shows("Edges").lacks("Tour");
}

#[test]
fn a_users_key_beats_the_menus() {
    dashboard("[keys]\nstep = ':'").press(":").lacks("╭ Menu").press("f1").shows("╭ Menu");
    dashboard("[keys]\nmenu = 'M'").press("M").shows("╭ Menu");
}
