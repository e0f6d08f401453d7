//! Tests of typing, completing, recalling and previewing a seed.

use lifeboard::life::Space;

use crate::dashboard::tests::*;

#[test]
fn with_no_seed_it_opens_on_a_soup_in_the_middle_third() {
    let bounds = dashboard("").timeline().scene().bounds.unwrap();
    assert_eq!(bounds, lifeboard::life::Rect::centred(18, 12));
}

#[test]
fn a_seed_is_previewed_as_it_is_typed_and_started_by_enter() {
    let mut board = on_the_plane("glider");
    board.write("(0,1)|(0,2)").shows("2 cells").shows("preview");
    assert_eq!(board.cells(), GLIDER);
    assert_eq!(board.press("enter").shows("running").cells(), "(0,1)|(0,2)");
}

#[test]
fn a_text_that_is_no_seed_previews_only_the_cells_that_it_has() {
    let mut board = on_the_plane("pulsar");
    board.press("/").write("glider").shows("Population          5");
    board.write("ish").lacks("Population").lacks("█").shows("text:HELLO");
    board.press("esc").write("(0,1)|(0,2)|(7,").shows("Population          2");
    board.write("x").lacks("Population").lacks("█");
    board.press("esc /").write("Anna").shows("text:Anna");
}

#[test]
fn a_bad_seed_is_pointed_at_and_changes_nothing() {
    let mut board = on_the_plane("glider");
    board.answer("/", "(0,1)|(0q2)").shows("character 9: expected `,`").shows("(0,1)|(0q2)");
    assert!(board.draw()[(10, 22)].modifier.contains(ratatui::style::Modifier::REVERSED));
    assert_eq!((board.cells().as_str(), board.app.context.services.is_done), (GLIDER, false));
}

#[test]
fn a_paste_is_text_and_never_keys() {
    let mut board = on_the_plane("block");
    board.send(Event::Paste(
        "#N q\u{1b}[2J\rx = 3, y = 3, rule = B36/S23:T9,9\rbo$2bo$3o!\r".into(),
    ));
    assert_eq!(
        board.shows("pasted text").press("enter").shows("9x9 torus").shows("B36/S23").cells(),
        GLIDER
    );
    assert!(!board.app.context.services.is_done && !board.press("i").screen().contains('\u{1b}'));
}

#[test]
fn earlier_seeds_are_recalled_and_names_completed() {
    let mut board = on_the_plane("block");
    board.answer("/", "toad").press("/").write("pentad").press("tab").shows("│ pentadecathlon ");
    board
        .press("up")
        .shows("│ toad ")
        .press("up")
        .shows("│ block ")
        .press("down down")
        .shows("│ pentadecathlon ");
}

#[test]
fn a_seed_too_large_for_the_torus_moves_to_the_plane() {
    let mut board = dashboard("board = '20x20'");
    assert_eq!(
        board.answer("/", "30o!").shows("does not fit the 20x20 torus").timeline().space(),
        Space::Plane
    );
}

#[test]
fn resizing_changes_the_view_and_only_the_next_seed_gets_a_new_torus() {
    let mut board = dashboard("seed = 'glider'");
    board.send(Event::Resize(120, 40));
    board.shows("54x36 torus").press("s").shows("86x68 torus");
}

#[test]
fn the_browser_searches_and_starts_a_pattern() {
    let mut board = on_the_plane("block");
    let still = board.press("p").write("period 15").screen();
    assert_ne!(board.seconds(1).screen(), still);
    assert_eq!(board.press("enter").shows("Oscillator, period 15").figures().1, 12);
}

#[test]
fn a_text_in_doubt_runs_only_once_the_user_has_chosen_a_reading() {
    let mut board = on_the_plane("block");
    board.send(Event::Paste("0 1\n1 1\n1 0".into()));
    insta::assert_snapshot!(board.screen());
    board.press("enter").shows("Seed ─ 3 cells").shows("Which is meant?");
    board.press("down").shows("Seed ─ 4 cells").press("up ctrl-n enter");
    assert_eq!(board.figures(), (0, 4));

    board.send(Event::Paste("Also in B36/S23\n.O.\nOOO".into()));
    board.click("that rule, B36/S23").press("enter");
    assert_eq!(board.timeline().snapshot().rule.to_string(), "B36/S23");

    board.press("e").send(Event::Paste("5,5\n0,0\n1,1".into()));
    board.shows("Which is meant?").shows("pairs under the size 5×5");
}

#[test]
fn a_key_in_the_seed_box_shows_a_pattern_from_the_comments_of_a_file() {
    let mut board = on_the_plane("block");
    board.send(Event::Paste("x = 3, y = 1\n3o!\n#N Beehive\nx = 4, y = 3\nb2o$o2bo$b2o!".into()));
    board.shows("ctrl-n shows Beehive").press("ctrl-n enter");
    assert_eq!(board.figures(), (0, 6));
}

#[test]
fn a_count_may_follow_the_seed_on_its_line() {
    for (text, figures) in [
        ("(0,1)|(0,2)|(0,3) 3", (3, 3)),
        ("glider 100", (100, 5)),
        ("eater 1 7", (7, 7)),
        ("bo$2bo$3o! 1e2", (100, 5)),
        ("0,0 1,0 2,0 4", (4, 3)),
    ] {
        let mut board = on_the_plane("block");
        assert_eq!(
            board.press("/").write(text).press("enter").seconds(21).figures(),
            figures,
            "{text}"
        );
    }
    assert!(on_the_plane("block").answer("/", "eater 1").seconds(1).figures().0 > 1);
    on_the_plane("block").answer("/", "random").shows(" random soup ");
}

#[test]
fn the_last_seed_can_be_added_to_as_well_as_replaced() {
    let mut board = on_the_plane("block");
    assert_eq!(board.answer("/", "(0,1)").answer("/", "|(0,2)").cells(), "(0,1)|(0,2)");
    board.press("/").click("2)").write("1").press("enter");
    assert_eq!(board.cells(), "(0,1)|(0,12)");
    assert_eq!(board.answer("/", "(5,5)").cells(), "(5,5)");
}

#[test]
fn a_click_on_the_preview_loses_nothing() {
    let mut board = on_the_plane("block");
    board.write("(0,1)").click_at(20, 5).write("|(0,2)").press("enter");
    assert_eq!(board.cells(), "(0,1)|(0,2)");
}
