//! Tests of the tour, and of its offer on the first launch.

use super::LESSONS;
use crate::dashboard::tests::*;

#[test]
fn each_step_is_shown_whole_and_can_be_done_as_it_says() {
    let mut board = dashboard("seed = 'pulsar'");
    board.press("w");
    for (lesson, keys) in LESSONS.iter().zip([
        "/ t u b enter",
        "# 5 enter",
        "space",
        "-",
        "n",
        "e space enter",
        ": esc",
    ]) {
        let last_word = lesson.text.rsplit(' ').next().unwrap();
        assert!(!(lesson.is_done)(
            &board.shows(lesson.title).shows(last_word).lacks("…").app.context
        ));
        board.press(keys).seconds(1);
        assert!(
            (lesson.is_done)(&board.app.context) || lesson.title == "All the rest",
            "{}",
            lesson.title
        );
        board.press("enter");
    }
    assert_eq!(board.lacks(" of 7 ").figures(), (0, 48));
}

#[test]
fn enter_is_offered_for_one_thing_at_a_time() {
    let mut board = dashboard("");
    board.press("w").shows("enter Next").press("/").lacks("Next").press("esc e");
    board.lacks("enter Next").click("tab Next").shows("2 of 7");
}

#[test]
fn the_keys_for_tabs_have_no_hints_while_they_do_not_work() {
    dashboard("").press("ctrl-n esc").shows("next tab").press("w").lacks("next tab");
}

#[test]
fn the_users_board_comes_back_unless_they_have_started_something() {
    let mut board = dashboard("seed = 'glider'");
    let before = board.press("n").screen();
    assert_eq!(board.press("w tab n e esc esc").screen(), before);
    assert_eq!(board.press("w tab e").click("End]").screen(), before);
    assert_eq!(board.press("w").answer("p", "pulsar").press("w").figures().1, 48);
    assert_eq!(board.press("u").figures(), (1, 5));
}

#[test]
fn the_rule_is_taught_on_the_live_board() {
    insta::assert_snapshot!(dashboard("rule = 'HighLife'").press("w tab tab tab tab").screen());
}
