//! Tests of rules with more than two states.

use lifeboard::life::Point;

use super::*;

const WIRE: &str = "x = 0, y = 0, rule = WireWorld BA3C!";

impl HeadlessDashboard {
    /// Returns the states of the cells from (-2,0) to (2,0).
    fn states(&self) -> [u8; 5] {
        [-2, -1, 0, 1, 2].map(|x| self.timeline().snapshot().board.state(Point::new(x, 0)))
    }
}

#[test]
fn states_are_counted_named_and_told_apart_without_colour() {
    let mut board = dashboard(&format!("seed = '{WIRE}'\ncolour_depth = 'none'"));
    insta::assert_snapshot!(board.press("e s").screen());
}

#[test]
fn history_undo_and_the_pen_keep_the_states() {
    let mut board = on_the_plane(WIRE);
    assert_eq!(board.press("n n").states(), [3, 3, 2, 1, 3]);
    assert_eq!(board.press("b e S space").states(), [3, 2, 3, 3, 3]);
    assert_eq!(board.press("left right space").states(), [3, 2, 0, 3, 3]);
    assert_eq!(board.press("u u").states(), [3, 2, 1, 3, 3]);
    assert_eq!(board.press("a f").states(), [3, 3, 1, 2, 3]);
    assert_eq!(board.press("m right enter").states(), [0, 3, 3, 1, 2]);
    assert_eq!(board.press("esc t").states(), [0, 3, 3, 1, 2]);
}

#[test]
fn states_that_a_rule_lacks_go_only_with_a_word() {
    let mut board = on_the_plane(WIRE);
    assert_eq!(board.answer("R", "Brian").shows("have gone").states(), [2, 1, 0, 0, 0]);
    board.press("/").write("WireWorld clock").press("ctrl-t").shows("state 3").lacks("stamping");
    assert_eq!(board.press("u").states(), [2, 1, 3, 3, 3]);
}

#[test]
fn the_dashboard_keeps_the_states_of_life_history() {
    let pattern = "x = 0, y = 0, rule = LifeHistory BACED!";
    assert_eq!(on_the_plane(pattern).shows("marked, alive").states(), [2, 1, 3, 5, 4]);
    let mut board = on_the_plane("x = 0, y = 0 !");
    assert_eq!(board.press("/").write(pattern).press("ctrl-t enter").states(), [0, 1, 1, 1, 0]);
}

#[test]
fn the_fate_is_given_where_the_whole_pattern_dies_or_repeats() {
    on_the_plane("brain wave").shows("Spaceship, c");
    on_the_plane("x = 0, y = 0, rule = /2/5 A!")
        .shows("Dies out at 4")
        .press("space")
        .seconds(2)
        .shows("The last cells died");
}

#[test]
fn under_life_history_the_fate_and_the_facts_are_those_of_the_live_cells() {
    let mut board = on_the_plane("x = 0, y = 0, rule = LifeHistory .C$2.A$3E2B!");
    board.shows("Spaceship, c/4").press("e a i").shows("xq4_153");
}

#[test]
fn the_object_under_the_cursor_has_facts_under_a_rule_with_more_states() {
    let mut board = on_the_plane("x = 0, y = 0, rule = /2/3 2A$2B!");
    board.press("e i").shows("Spaceship, c orthogonal").shows("Heat").shows("2x2");
}

#[test]
fn each_state_of_a_circuit_has_a_chart_of_its_own() {
    let mut board = on_the_plane("WireWorld clock");
    board.send(Event::Resize(140, 45));
    insta::assert_snapshot!(board.answer("g", "40").screen());
}

#[test]
fn under_b0_the_plane_shows_and_explains_the_cells_that_differ_from_the_background() {
    let mut board = on_the_plane("x = 0, y = 0, rule = B0123478/S01234678 3o!");
    board.shows("differ from the background").shows("Oscillator, period 2");
    assert_eq!(board.press("n").figures(), (1, 3));
    board.press("e").shows("Lives on");
}

#[test]
fn the_screen_is_sound_before_the_first_scene_under_a_new_rule_has_come() {
    let mut board = on_the_plane(WIRE);
    board.press("R").write("Life");
    board.press_in_haste("enter").until(|board| !board.app.context.services.is_editing());
    board.shows("Life ▾").lacks("dying");
}

#[test]
fn a_trail_is_not_counted_and_does_not_overwrite_a_live_cell() {
    let mut board = dashboard("board = 'plane'\nrule = 'LifeHistory'\nseed = 'block'");
    board.press("/").write("6B$4B2A!").press("ctrl-t enter");
    assert_eq!((board.figures().1, board.timeline().snapshot().board.population()), (6, 12));
    board.answer("/", "glider").press("space").answer("g", "40");
    assert_eq!(board.figures(), (40, 5));
}
