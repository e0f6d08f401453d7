//! Tests of what a newcomer tries first.

use lifeboard::life::{Rect, Space};
use lifeboard::seed::{Placement, Seed};

use super::*;
use crate::dashboard::zoom::Zoom;

impl HeadlessDashboard {
    fn source(&self) -> Option<String> {
        self.timeline().run().seed.source.clone()
    }

    fn has_in_view(&self, cells: Option<Rect>) -> bool {
        self.document().camera.shows(
            cells.unwrap(),
            self.timeline().space(),
            self.app.context.settings.layout.board,
        )
    }

    /// Makes the dashboard as it is when a user opens it: running, with no key pressed.
    fn untouched(&mut self) -> &mut Self {
        self.app.context.workspace.document.playback.run(self.app.context.services.now);
        self
    }
}

#[test]
fn the_classics_get_room_from_the_browser_and_from_the_seed_box() {
    for key in ["p", "/"] {
        let mut board = dashboard("");
        board.answer(key, "gosper").shows("─ plane ").shows("Gun, period 30");
        assert_eq!(board.answer("g", "600").figures().1, 36 + 5 * 20);
        board.answer(key, "rabbits").shows("Settles at 17,331").answer("g", "2000");
        assert!(board.has_in_view(board.timeline().scene().subject()));
        board.answer(key, "pulsar").shows("54x36 torus");
    }
}

#[test]
fn a_torus_that_the_user_chose_holds_even_a_gun() {
    dashboard("board = '60x40'").answer("p", "gosper").shows("60x40 torus");
    dashboard("board = 'window'").answer("p", "gosper").shows("54x36 torus");
    dashboard("").answer("T", "70x40").answer("p", "gosper").shows("70x40 torus");
}

#[test]
fn a_universe_or_rule_that_came_with_a_seed_leaves_with_it() {
    let mut board = dashboard("");
    board.answer("p", "acorn").press("s").shows("54x36 torus");
    board.send(Event::Paste("x = 3, y = 1, rule = B36/S23:T9,9\n3o!".into()));
    board
        .press("enter")
        .shows("9x9 torus")
        .answer("/", "(0,0)")
        .shows("Life ▾")
        .shows("54x36 torus");
    board.answer("R", "B36/S23").press("t").answer("/", "(1,1)").shows("B36/S23").shows("─ plane");
}

#[test]
fn the_browser_and_the_seed_box_treat_a_rule_alike() {
    for key in ["p", "/"] {
        dashboard("rule = 'B36/S23'").answer(key, "toad").shows("meant for Life, not B36/S23");
    }
}

#[test]
fn a_built_in_under_another_rule_says_so_until_it_gets_its_own() {
    let mut board = dashboard("rule = 'Seeds'");
    board.press("/").write("pulsar").shows("meant for Life");
    board.press("enter").seconds(9).press("n").shows("meant for Life").click("Use Life");
    assert_eq!(
        (board.lacks("meant for").figures(), board.rule().as_str()),
        ((0, 48), "B3/S23:T54,36")
    );
    assert_eq!(board.press("s").rule(), "B3/S23:T54,36");
    board.answer("/", "toad").answer("R", "Seeds").shows("meant for Life");
    board.press("e space esc").lacks("meant for").press("U").shows("works on a built-in");
}

#[test]
fn the_opening_soup_lives_long() {
    for number in 0..12 {
        let mut board = dashboard("");
        let placement = Placement { soup_number: number * 1000, ..board.app.context.placement() };
        let start = placement.place_lively(&Seed::random_soup(None)).unwrap();
        let settled_at = board.answer("/", &start.source.unwrap()).timeline().settled_at();
        assert!(settled_at.is_none_or(|at| at > 800), "{number}: {settled_at:?}");
    }
}

#[test]
fn bare_pairs_land_where_pairs_in_brackets_do() {
    let start =
        |seed| dashboard("rule = 'B36/S23'").answer("/", seed).timeline().snapshot().clone();
    assert_eq!(start("0,1 0,2"), start("(0,1)|(0,2)"));
}

#[test]
fn the_seed_box_says_how_it_read_the_text() {
    let mut board = dashboard("");
    board.send(Event::Paste("5 3\n.....\n###..\n.....".into()));
    board.shows("Read as: 5×3 picture,");
    board.send(Event::Paste("2 2\n.....\n###..\n.....".into()));
    board.shows("`2 2` looks like a size");
}

#[test]
fn an_empty_board_did_not_die() {
    dashboard("").press("X esc").shows("The board is empty").lacks("ied out");
}

#[test]
fn soups_follow_each_other_until_the_user_touches_something() {
    const SOUP: &str = "seed = 'soup:3'\nspeed = 'max'";
    let is_first =
        |board: &mut HeadlessDashboard| board.seconds(3).source().unwrap().starts_with("soup:3:");
    assert!(!is_first(dashboard(SOUP).untouched().mouse(MouseEventKind::Moved, 5, 5)));
    assert!(is_first(dashboard(&format!("{SOUP}\nwhen_settled = 'continue'")).untouched()));
    let mut touched = dashboard(SOUP);
    assert!(is_first(touched.press("space")));
    touched.shows(" s soup ");
}

#[test]
fn z_fills_the_window_unless_the_cells_are_the_users_own() {
    let torus = |board: &mut HeadlessDashboard| board.timeline().space().to_string();
    let mut soup = dashboard("seed = 'soup:3'");
    let cells = soup.cells();
    assert_eq!((torus(soup.press("z")), soup.cells()), ("80x48 torus".into(), cells));
    assert_eq!(torus(soup.press("z")), "54x36 torus");
    assert_eq!(torus(soup.press("e space esc z")), "54x36 torus");
    assert_eq!(torus(dashboard("").answer("/", GLIDER).press("z")), "54x36 torus");
    assert_eq!(torus(dashboard("board = '60x30'").press("z")), "60x30 torus");
}

#[test]
fn zoom_and_the_editor_go_to_the_cells() {
    for keys in ["] ]", "e"] {
        let mut board = dashboard("seed = 'glider'");
        board.answer("g", "56").press(keys);
        assert!(board.has_in_view(board.timeline().scene().bounds), "{keys}");
    }
}

#[test]
fn a_pattern_that_leaves_the_view_can_be_followed() {
    let mut board = on_the_plane("glider");
    board.press("left right").lacks("F follow").answer("g", "400").shows(" F follow ").press("F");
    board.lacks("F follow");
    assert!(board.has_in_view(board.timeline().scene().bounds));
}

#[test]
fn fit_takes_the_ash_first_and_then_the_escaping_gliders() {
    let mut board = dashboard("seed = 'acorn'");
    let scene = board.answer("g", "3000").press("f").timeline().scene().clone();
    assert_eq!(board.timeline().space(), Space::Plane);
    assert!(board.has_in_view(scene.core) && !board.has_in_view(scene.bounds));
    assert!(board.press("f").has_in_view(scene.bounds));
}

#[test]
fn the_stats_describe_the_preview_and_what_will_be_left() {
    let mut board = dashboard("seed = 'soup:3'");
    board.press("/").write("pulsar").shows("Population         48").lacks("Settles");
    board.press("esc").shows("Settles at").shows("It will leave:");
    on_the_plane("2o5b3o$2o!").shows("Settled from the").lacks("scillator");
}

#[test]
fn the_seed_box_never_shows_a_seed_that_has_been_replaced() {
    let mut board = dashboard("");
    board
        .answer("/", "toad")
        .shows("│ / toad ")
        .press("s")
        .lacks("toad")
        .press("u")
        .shows("│ / toad ");
    board.answer("/", "beacon").press("/").write("loaf").press("esc").shows("│ / beacon ");
}

#[test]
fn a_few_drawn_cells_stay_large_when_they_run() {
    assert_eq!(
        dashboard("").press("X d l l d enter").seconds(1).document().camera.zoom(),
        Zoom::TILES
    );
}

#[test]
fn no_older_notice_covers_the_cause_of_death() {
    dashboard("")
        .answer("p", "diehard")
        .seconds(6)
        .shows("2 cells died of underpopulation at generation");
}
