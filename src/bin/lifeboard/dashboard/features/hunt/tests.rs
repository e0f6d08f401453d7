//! Tests of the hunt for rare objects.

use lifeboard::life::{Pattern, Space};

use super::watch::Watch;
use super::{Find, Hunt};
use crate::dashboard::tests::*;

fn hunting(config: &str) -> HeadlessDashboard {
    let mut board = dashboard(config);
    board.app.features.hunt.borrow_mut().root = Some("test".into());
    board.press("O");
    board
}

impl HeadlessDashboard {
    fn hunt(&self) -> &Hunt {
        self.layer().unwrap()
    }

    /// Waits until more than `soups` have been searched.
    fn after_more_than(&mut self, soups: u64) -> &mut Self {
        self.until(|board| board.hunt().haul.coverage.soups() > soups && !board.app.is_waiting())
    }

    fn choose_find(&mut self, name: &str) -> &mut Self {
        self.after_more_than(9).press("/").write(name).press("tab");
        let is_chosen = |board: &Self| board.hunt().picker.chosen().unwrap().name() == name;
        assert!((0..99).any(|_| is_chosen(self.press("up"))), "no {name}");
        self
    }
}

#[test]
fn the_hunt_lists_the_rarest_first_and_shows_the_chosen_one_moving() {
    let mut board = hunting("");
    let finds = Find::all_of(&board.after_more_than(9).hunt().haul, &Default::default(), |_| false);
    assert!(finds.len() > 5 && finds.is_sorted_by_key(|find| find.count));
    board
        .shows("a second")
        .choose_find("blinker")
        .shows("blinker, period 2 oscillator")
        .shows("apg:test0");
    board.press("i").shows("Volatility").press("esc").shows("Hunt in");
    assert!(board.press("y").copied.starts_with(b"#N apg:test0\n#C This soup makes xp2_7 "));
    let blocks =
        |board: &mut HeadlessDashboard| board.screen().replace(|c| !"█▀▄\n".contains(c), "");
    let before = blocks(&mut board);
    board.wait(Duration::from_millis(410));
    assert_ne!(blocks(&mut board), before);
}

#[test]
fn a_find_forms_in_the_middle_of_the_view() {
    for name in ["loaf", "glider", "blinker"] {
        let mut board = hunting("");
        board.choose_find(name).press("enter").shows(&format!("The {name} forms at generation"));
        let watch = board.layer::<Watch>().unwrap();
        let camera = board.document().camera;
        let birth = watch.birth.unwrap();
        let apgcode = watch.find.apgcode.clone();
        assert!(board.document().playback.is_running() && board.figures().0 < birth.generation);
        assert_eq!(camera.centre(), birth.area.centre());

        assert!(!board.seconds(9).shows("formed at").document().playback.is_running());
        board.answer("g", &birth.generation.to_string());
        let there = Pattern::from(board.timeline().snapshot().board.cells_in(birth.area));
        let analysis = lifeboard::GameOfLife::from_pattern(&there).unwrap().analyze(9).unwrap();
        assert_eq!(analysis.facts().unwrap().apgcode(), Some(apgcode.as_str()));
    }
}

#[test]
fn the_users_run_is_there_again_afterwards_and_the_hunt_goes_on() {
    let mut board = dashboard("seed = 'glider'\nboard = '20x20'");
    board.press("space").seconds(1);
    let before = (board.cells(), board.figures(), board.document().camera);
    let soups = board.press("O").after_more_than(0).seconds(1).hunt().haul.coverage.soups();
    assert_eq!(board.press("enter").seconds(1).timeline().space(), Space::Plane);
    board.press("e space esc esc").after_more_than(soups);
    board.press("esc").lacks("Hunt in");
    assert_eq!((board.cells(), board.figures(), board.document().camera), before);
    assert!(board.document().playback.is_running() && board.layer::<Hunt>().is_none());
}

#[test]
fn quitting_from_a_soup_names_it_and_keeps_the_users_board() {
    let mut board = hunting("seed = 'glider'");
    board.choose_find("block").press("enter").app.end();
    assert_eq!(
        board.app.context.services.notices.shown().unwrap().text,
        "the soup that makes the block is apg:test0"
    );
    let kept = board.app.context.workspace.saved();
    assert_eq!(kept.tabs[0].run.seed.source.as_deref(), Some("glider"));
}

#[test]
fn a_seed_that_is_started_on_a_soup_does_not_replace_the_users_work() {
    let mut board = hunting("seed = 'glider'");
    board.press("esc ' enter O").choose_find("block").press("enter").answer("/", "pulsar");
    assert_eq!(board.tab_populations(), [5, 48]);
}

#[test]
fn the_hunt_takes_the_present_rule_and_any_symmetry() {
    let mut board = hunting("rule = 'B36/S125'");
    board
        .shows("B36/S125")
        .press("right")
        .shows("a half turn: C2_1")
        .after_more_than(0)
        .shows(":C2_1");
    assert_eq!(board.press("enter").timeline().snapshot().rule.to_string(), "B36/S125");
    hunting("rule = 'B2/S'")
        .until(|board| board.screen().contains("explodes"))
        .press("enter down esc")
        .lacks("explodes");
    hunting("rule = '345/2/4'").shows("can't be searched").lacks("Hunt in");
}

#[test]
fn finds_add_up_from_one_dashboard_to_the_next_and_only_new_ones_get_a_star() {
    let mut first = hunting("");
    let soups = first
        .after_more_than(9)
        .shows("★ ")
        .press("space")
        .shows("paused")
        .hunt()
        .haul
        .coverage
        .soups();
    let mut second = dashboard("");
    second.app.context.services.keeper.folder = first.app.context.services.keeper.folder.clone();
    second.press("O").after_more_than(soups).press("space");
    assert_eq!(
        second.hunt().haul.coverage.soups(),
        soups + second.hunt().own.haul.coverage.soups()
    );
    second.press("/").write("blinker").shows("blinker").lacks("★ blinker");
    second.press("esc").answer("R", "HighLife").press("O").after_more_than(0).press("space");
    assert_eq!(second.hunt().haul.coverage.soups(), second.hunt().own.haul.coverage.soups());
    let copied = String::from_utf8(second.press("y").copied.clone()).unwrap();
    assert_eq!(copied.parse::<Pattern>().unwrap().rule().unwrap().to_string(), "B36/S23");
}

#[test]
fn finds_are_saved_opened_again_and_filtered_by_kind_and_period() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json").display().to_string();
    let mut board = hunting("");
    let saved = board
        .after_more_than(9)
        .press("space")
        .answer("ctrl-s", &path)
        .shows("Saved")
        .hunt()
        .haul
        .clone();
    board.press("esc /").write(&path).shows("a hunt").press("enter").shows("paused").lacks("★");
    assert_eq!(board.hunt().haul, saved);
    board.press("tab tab tab").shows(": oscillators").shows("blinker").lacks("block");
    board.press("tab tab tab /").write("p4").shows("glider").lacks("blinker");
    board.press("tab space").after_more_than(saved.coverage.soups());
}

#[test]
fn watching_a_soup_leaves_redo_as_it_was() {
    let mut board = dashboard("seed = 'block'");
    let edited = board.press("e right right right right space esc").cells();
    assert_eq!(board.press("u O").after_more_than(0).press("enter esc esc ctrl-r").cells(), edited);
}

#[test]
fn a_spaceship_is_listed_with_its_speed() {
    hunting("").choose_find("glider").shows("glider, c/4 diagonal spaceship");
}
