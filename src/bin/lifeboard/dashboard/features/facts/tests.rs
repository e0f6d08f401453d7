//! The facts for a post, the pattern's own words, and the user's names for objects.

use lifeboard::Pattern;

use crate::dashboard::tests::*;

impl HeadlessDashboard {
    fn copied(&self) -> String {
        String::from_utf8(self.copied.clone()).unwrap()
    }
}

#[test]
fn a_post_has_the_facts_as_comments_and_reads_back() {
    let mut board = on_the_plane("block");
    board.answer("g", "7").press("X").float("beacon").press("enter esc ctrl-y");
    insta::assert_snapshot!(board.copied());
    let read: Pattern = board.copied().parse().unwrap();
    assert_eq!(
        (read.name(), read.warnings().count(), read.rule()),
        (Some("beacon"), 0, Some(&Default::default()))
    );
    let gun = dashboard("seed = 'gosper'").press("i").click("Copy with facts").copied();
    assert!(gun.contains("#C Gun, period 30.\n#C In each period it adds 1 glider.\n"), "{gun}");
}

#[test]
fn the_rotor_is_lit_on_the_board_until_the_run_changes() {
    let mut board = on_the_plane("pulsar");
    board.answer(":", "rotor").shows("the rotor, 64 cells. Stator: 24").shows("▓▓██▓▓");
    board
        .answer("/", "glider")
        .lacks("rotor")
        .press("i")
        .click("Rotor")
        .shows("not known to repeat");
}

#[test]
fn the_name_the_author_and_the_comments_are_edited_and_outlast_an_edit() {
    let mut board = on_the_plane("2o$2o!");
    board.answer(":", "name and comments").answer("enter", "Mine").answer("down enter", "Ada");
    board
        .answer("down enter", "First")
        .answer("enter", "Second")
        .press("up up enter backspace enter esc");
    let post = board.press("e L space esc ctrl-y").copied();
    assert!(post.starts_with("#N Mine\n#C Author: Ada\n#C Second\n"), "{post}");
    assert!(board.press("u u ctrl-y").copied().contains("#C First\n"));
}

#[test]
fn an_object_in_the_users_folders_goes_by_its_name_there_in_any_phase_and_orientation() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), "#N Ant\nx = 3, y = 3\nobo$2o$bo!").unwrap();
    std::fs::write(folder.path().join("wobbler.cells"), "O.\nOO\nOO\n.O").unwrap();
    let mut board = dashboard(&format!(
        "seed = 'glider'\nboard = 'plane'\npattern_folders = ['{}']",
        folder.path().display()
    ));
    board.shows("1 Ant").answer("/", "toad").press("n i").shows("Name               wobbler");
    board.press("esc").answer("R", "HighLife").lacks("wobbler");
}

#[test]
fn an_object_of_the_census_is_copied() {
    let mut board = on_the_plane("R-pentomino");
    assert_eq!(board.press("o y").copied(), "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
}

#[test]
fn a_reflector_with_a_glider_on_its_way_in_explains_itself() {
    for config in ["board = 'plane'", "board = '60x50'"] {
        let mut board = dashboard(&format!("{config}\nseed = 'Snark'"));
        board.float("(-5,9)|(-4,9)|(-6,10)|(-4,10)|(-4,11)").answer("G", "-6,9").press("enter");
        for keys in ["i", "esc e a i"] {
            board.press(keys).shows("In          glider, north-east, lane 6");
            board.shows("Out         glider, south-east").shows("Repeat time 43");
        }
    }
}
