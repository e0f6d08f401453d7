//! The hunt for rare objects.

use super::*;
use crate::dashboard::state::Mode;
use crate::life::{Pattern, Space};

fn hunting(config: &str) -> Rehearsal {
    let mut board = dashboard(config);
    board.app.hunts.root = "test".into();
    board.press("O");
    board
}

impl Rehearsal {
    fn soups_hunted(&self) -> u64 {
        let Mode::Hunt(hunt) = &self.app.mode else { panic!("no hunt in\n{}", self.screen()) };
        hunt.haul.coverage.soups()
    }

    /// How far a hunt gets depends on the threads, so this goes by name.
    fn choose_find(&mut self, name: &str) -> &mut Self {
        let is_chosen = |board: &Self| matches!(&board.app.mode, Mode::Hunt(hunt) if hunt.chosen().unwrap().label() == name);
        assert!((0..99).any(|_| is_chosen(self.press("up"))), "no {name}");
        self
    }
}

#[test]
fn the_hunt_lists_the_rarest_first_and_shows_the_chosen_one_moving() {
    let mut board = hunting("");
    let Mode::Hunt(hunt) = &board.app.mode else { panic!() };
    assert!(hunt.finds.len() > 5 && hunt.finds.is_sorted_by_key(|find| find.count));
    board
        .shows("a second")
        .choose_find("blinker")
        .shows("blinker, period 2 oscillator")
        .shows("apg:test0");
    let before = board.screen();
    board.wait(Duration::from_millis(410));
    assert_ne!(board.screen(), before);
    assert_eq!(board.press("y").copied, b"apg:test0");
    board.press("i").shows("Volatility").press("esc").shows("Hunt in");
}

#[test]
fn a_find_forms_in_the_middle_of_the_view() {
    for name in ["loaf", "glider", "blinker"] {
        let mut board = hunting("");
        board.choose_find(name).press("enter").shows(&format!("The {name} forms at generation"));
        let (watch, camera) = (board.app.watch().unwrap(), board.app.camera);
        let (birth, apgcode) = (watch.birth.unwrap(), watch.find.apgcode.clone());
        assert!(board.app.playback.is_running() && board.figures().0 < birth.generation);
        assert_eq!(camera.centre(), birth.area.centre());

        assert!(!board.seconds(9).shows("formed at").app.playback.is_running());
        board.answer("g", &birth.generation.to_string());
        let there = Pattern::from(board.app.timeline.snapshot().board.cells_in(birth.area));
        let analysis = crate::GameOfLife::from_pattern(&there).unwrap().analyze(9).unwrap();
        assert_eq!(analysis.facts().unwrap().apgcode(), Some(apgcode.as_str()));
    }
}

#[test]
fn the_users_run_is_there_again_afterwards_and_the_hunt_goes_on() {
    let mut board = dashboard("seed = 'glider'\nboard = '20x20'");
    board.press("space").seconds(1);
    let before = (board.cells(), board.figures(), board.app.camera);
    let soups = board.press("O").seconds(1).soups_hunted();
    assert_eq!(board.press("enter").seconds(1).app.timeline.space(), Space::Plane);
    assert!(board.press("e space esc esc").soups_hunted() > soups);
    board.press("esc").lacks("Hunt in");
    assert_eq!((board.cells(), board.figures(), board.app.camera), before);
    assert!(board.app.playback.is_running() && board.app.hunts.ticket.is_none());
}

#[test]
fn quitting_from_a_soup_names_it_and_keeps_the_users_board() {
    let mut board = hunting("seed = 'glider'");
    board.choose_find("block").press("enter").app.close();
    assert_eq!(
        board.app.notices.shown().unwrap().text,
        "the soup that makes the block is apg:test0"
    );
    assert_eq!(board.app.timeline.run().seed.source.as_deref(), Some("glider"));
}

#[test]
fn the_hunt_takes_the_present_rule_and_any_symmetry() {
    let mut board = hunting("rule = 'B36/S125'");
    board.shows("B36/S125").press("right").shows("a half turn: C2_1").shows(":C2_1");
    assert_eq!(board.press("enter").app.timeline.snapshot().rule.to_string(), "B36/S125");
    hunting("rule = 'B2/S'").shows("explodes").press("enter down esc").lacks("explodes");
    hunting("rule = '345/2/4'").shows("can't be searched").lacks("Hunt in");
}

#[test]
fn watching_a_soup_leaves_redo_as_it_was() {
    let mut board = dashboard("seed = 'block'");
    let edited = board.press("e right right right right space esc").cells();
    assert_eq!(board.press("u O enter esc esc ctrl-r").cells(), edited);
}
