use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag};

use crate::dashboard::tests::*;

#[test]
fn cells_are_toggled_and_drawn_by_keys_and_each_step_can_be_undone() {
    let mut board = on_the_plane("");
    assert_eq!(board.press("e space down d right right d").cells(), "(0,0)|(0,1)|(1,1)|(2,1)");
    assert_eq!(board.press("u").cells(), "(0,0)");
    assert_eq!(board.press("u").cells(), "");
    assert_eq!(board.press("ctrl-r ctrl-r D left").cells(), "(0,0)|(0,1)");
}

#[test]
fn the_cursor_says_what_becomes_of_its_cell() {
    let mut board = on_the_plane("(-1,0)|(0,0)|(1,0)");
    board.press("e").shows("2 live neighbours").shows("survival");
    board.press("left").shows("underpopulation").press("right up").shows("Is born: reproduction");
    on_the_plane("3o$3o$3o!").press("e").shows("Dies: overcrowding");
    Rehearsal::new("seed = 'block'", 40, 12).unwrap().press("e").shows("3 neighbours. Lives on");
}

#[test]
fn a_fast_stroke_leaves_no_gaps_even_over_the_edge() {
    let mut board = dashboard("seed = ''\nboard = '20x15'");
    board.press("e [").mouse(Down(Left), 38, 9).mouse(Drag(Left), 53, 9);
    assert_eq!(
        board.cells(),
        "(-10,-1)|(-9,-1)|(-8,-1)|(-7,-1)|(5,-1)|(6,-1)|(7,-1)|(8,-1)|(9,-1)"
    );
    assert_eq!(board.mouse(Down(Right), 38, 9).mouse(Drag(Right), 53, 9).cells(), "");
    assert_eq!(board.press("u u").cells(), "");
}

#[test]
fn a_selection_is_turned_flipped_moved_and_cut() {
    let mut board = on_the_plane(GLIDER);
    assert_eq!(board.press("e a r").cells(), "(-1,-1)|(-1,0)|(1,0)|(-1,1)|(0,1)");
    assert_eq!(board.press("r r r").cells(), GLIDER);
    assert_eq!(board.press("F").cells(), "(-1,-1)|(0,-1)|(1,-1)|(1,0)|(0,1)");
    assert_eq!(board.press("f m L enter").cells(), "(7,-1)|(8,-1)|(9,-1)|(7,0)|(8,1)");
    assert_eq!(board.press("a x").cells(), "");
    assert_eq!(board.press("V space J enter").figures().1, 10);
}

#[test]
fn two_gliders_can_be_aimed_at_each_other() {
    let mut board = on_the_plane("glider");
    board.shows("Spaceship").press("/").write("glider").press("ctrl-t r r L J enter");
    assert_eq!(board.figures().1, 10);
    assert!(board.timeline().findings().analysis.as_ref().unwrap().settled_at() > Some(5));
}

#[test]
fn history_stays_right_across_an_edit() {
    let mut board = on_the_plane("block");
    board.answer("g", "10").press("e L space right space right space esc");
    let at = |board: &mut Rehearsal, generation| board.answer("g", generation).figures().1;
    assert_eq!(["30", "9", "10", "11"].map(|generation| at(&mut board, generation)), [7, 4, 7, 7]);
    board.shows("Settled at").shows("7 at generation 10");
    assert_eq!(
        (board.press("r").figures(), board.press("r").shows("Still life").figures()),
        ((10, 7), (0, 4))
    );
    assert_eq!(at(board.press("u u u"), "30"), 4);
}

#[test]
fn a_change_of_seed_is_undone_back_to_its_generation() {
    let mut board = on_the_plane("glider");
    let before = board.answer("g", "41").cells();
    assert_eq!((board.press("s u").cells(), board.figures().0), (before, 41));
}

#[test]
fn an_edit_that_replaces_later_ones_says_so_and_undo_brings_them_back() {
    let mut board = on_the_plane("gosper");
    for (generation, stamp) in [("150", "block"), ("300", "beehive")] {
        board.answer("g", generation).press("/").write(stamp).press("ctrl-t K K K enter");
    }
    let with_both = board.figures();
    board.press("r r /").write("loaf").press("ctrl-t J J J enter");
    board.shows("Your edits from generation 150 to 300 are gone").press("u");
    assert_eq!(board.answer("g", "300").figures(), with_both);
}

#[test]
fn on_a_honeycomb_turns_and_flips_keep_an_oscillator_whole() {
    for keys in ["a r", "a f", "a F", "a m r enter", "a m f F r r enter"] {
        let mut board = dashboard("board = 'plane'\nrule = 'B2/S34H'\nseed = 'xp4_29'");
        let turned = board.press("e").press(keys).cells();
        assert_eq!(board.answer("g", "4").cells(), turned, "{keys}");
    }
    let mut board = dashboard("board = 'plane'\nrule = 'B2/S34H'\nseed = '3o$o!'");
    let before = board.cells();
    assert_ne!(board.press("e a r r r r").cells(), before);
    assert_eq!(board.press("r r").cells(), before);
}

#[test]
fn in_the_editor_a_paste_floats_as_a_stamp() {
    let mut board = on_the_plane("block");
    board.press("e L").send(Event::Paste("x = 3, y = 3\nbo$2bo$3o!".into()));
    assert_eq!(board.shows("If dropped here").press("enter").figures(), (0, 9));
}
