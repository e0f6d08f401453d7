//! Tests of the main job: a seed, a count, a torus and a speed.

use lifeboard::life::{Point, Space};

use super::*;
use crate::dashboard::zoom::Zoom;

const TYPED_GLIDER: &str = "(1,0)|(2,1)|(0,2)|(1,2)|(2,2)";
const BLINKER: &str = "(0,1)|(1,1)|(2,1)";

impl HeadlessDashboard {
    fn space(&self) -> String {
        self.timeline().space().to_string()
    }

    /// Returns the columns of `row` that have `glyph`.
    fn columns_with(&mut self, glyph: char, row: usize) -> Vec<usize> {
        let screen = self.screen();
        let line = screen.lines().nth(row).unwrap().chars().enumerate();
        line.filter(|&(_, it)| it == glyph).map(|(column, _)| column).collect()
    }
}

#[test]
fn the_view_stays_put_and_backs_away_until_the_whole_board_shows() {
    for config in ["", "board = '200x100'", "board = '30x20'", "edges = 'klein'"] {
        let mut board = dashboard(config);
        let first = board.answer("/", TYPED_GLIDER).document().camera;
        assert_eq!((first.zoom(), first.centre()), (Zoom::TILES, Point::new(1, 1)), "{config}");
        for _ in 0..100 {
            let camera = board.press("n n n n").document().camera;
            assert!([first.centre(), Point::ORIGIN].contains(&camera.centre()), "{config}");
            assert!(board.document().shows(board.timeline().scene().bounds), "{config}");
        }
        assert!(board.document().shows(Some(board.timeline().space().rect())), "{config}");
        assert_eq!(board.press("r").document().camera, first, "{config}");
    }
}

#[test]
fn counted_neighbours_stay_large_as_they_travel() {
    let mut board = dashboard("");
    board.answer("/", TYPED_GLIDER).press("N").seconds(9).shows("3+");
    assert_eq!(board.document().camera.zoom(), Zoom::TILES);
}

#[test]
fn a_fast_run_pauses_for_its_neighbours_to_be_read() {
    let mut board = dashboard("");
    board.answer("/", "glider").press("N").shows("paused").press("space N").shows("running");
}

#[test]
fn a_paused_board_shows_no_trail_of_dead_cells() {
    let mut board = dashboard("colour_depth = 'truecolor'\nseed = 'glider'");
    let area = board.app.context.settings.layout.board.area;
    let characters_in_use = |board: &mut HeadlessDashboard| {
        let buffer = board.draw();
        area.positions().filter(|&at| buffer[at] != buffer[area.as_position()]).count()
    };
    let at_the_start = characters_in_use(&mut board);
    // After eight generations the glider has its first shape, one whole row of text further down.
    assert_eq!(characters_in_use(board.press("n n n n n n n n")), at_the_start);
    assert!(characters_in_use(board.press("space")) > at_the_start);
}

#[test]
fn the_seam_is_drawn_wherever_it_is_in_view() {
    let mut board = dashboard("seed = ''");
    assert_eq!(board.columns_with('╎', 9), [0, 55]);
    board.shows("╌╌╌╌ 54x36 torus");
    // A key moves the view by a twelfth of its width.
    assert_eq!(board.press("right").columns_with('╎', 9), [50]);
    board.answer("/", BLINKER).lacks("╎").lacks("╌");
    insta::assert_snapshot!(board.answer("/", "(25,16)|(26,16)|(25,17)|(26,17)").screen());
    board.press("t").lacks("╎").lacks("╌");
}

#[test]
fn a_board_that_has_the_windows_size_grows_to_hold_typed_cells() {
    for (config, cells, space) in [
        ("", "(20,20)|(21,20)|(22,20)", "54x50 torus"),
        ("", "(0,0)|(0,40)", "54x90 torus"),
        ("", "(-100,17)", "208x36 torus"),
        ("board = 'window'", "(0,-19)", "54x46 torus"),
        ("edges = 'sphere'", "(30,0)", "70x70 sphere"),
        ("", "(0,0)|(1000000,0)", "plane"),
    ] {
        let mut board = dashboard(config);
        let has_grown = board.answer("/", cells).lacks("wrapped").screen().contains("has grown");
        assert_eq!(has_grown, space != "plane", "{cells}");
        assert_eq!((board.cells().as_str(), board.space().as_str()), (cells, space));
        assert!(board.document().shows(board.timeline().scene().bounds), "{cells}");
    }
    let mut board = dashboard("");
    assert_ne!(board.answer("/", "text:HELLO WORLD").timeline().space(), Space::Plane);
    assert_eq!(board.answer("/", BLINKER).space(), "54x36 torus");
}

#[test]
fn a_board_that_the_user_has_sized_says_which_x_and_y_it_has() {
    let mut board = dashboard("board = '54x36'");
    board.write("(20,20)").shows("x from -27 to 26 and y from -18").shows("wrapped round");
    assert_eq!(board.press("enter").space(), "54x36 torus");
    board.answer("/", "(0,0)|(0,40)").shows("do not fit").shows("-27 to 26").shows("-18 to 17");
    assert_eq!(board.cells(), "(20,-16)");
}

#[test]
fn a_tab_takes_no_room_from_the_torus() {
    let mut board = dashboard("");
    assert_eq!(board.press("ctrl-n").shows("2 empty board").press("s").space(), "54x36 torus");
}

#[test]
fn the_count_stays_until_it_is_cleared() {
    let mut board = dashboard("");
    board.answer("/", &format!("{BLINKER} 10")).shows(&format!("/ {BLINKER}  ")).shows("# 10 ");
    for (key, seed) in [("/", "toad"), ("(", "0,0)|(1,0)|(2,0)"), ("p", "pulsar")] {
        assert_eq!(board.answer(key, seed).seconds(3).shows("Finished 10 gen").figures().0, 10);
    }
    assert_eq!(board.press("b b space").seconds(3).figures().0, 10);
    assert!(board.press("# backspace enter").seconds(1).shows("no limit").figures().0 > 10);
}

#[test]
fn a_new_count_keeps_the_soup() {
    let mut board = dashboard("");
    let cells = board.answer("/", "random 10").seconds(1).cells();
    assert_eq!(board.press("# backspace enter").shows("no limit").cells(), cells);
}

#[test]
fn the_seed_box_does_not_stand_for_a_board_that_has_been_drawn_on() {
    let mut board = dashboard("");
    board.answer("/", "(7,7)|(7,8)").shows("(7,7)|(7,8)").press("e space enter").lacks("(7,8)");
}

#[test]
fn a_number_that_is_typed_on_the_board_is_a_count() {
    let mut board = dashboard("");
    board.answer("/", "toad 5").write("20").press("enter").seconds(1).shows("Finished 20 gen");
    board.press("#").shows("delete it for no limit").write("3").lacks("delete it");
}

#[test]
fn a_count_on_the_seeds_line_moves_into_the_box_when_the_user_leaves_the_seed() {
    let mut board = dashboard("");
    board.press("/").write("toad 12").shows("│ 12 ").press("tab").shows("│ toad  ");
    assert_eq!(board.write("7").press("enter").seconds(1).figures().0, 7);
}

#[test]
fn the_end_offers_to_run_again_and_to_go_on() {
    let mut board = dashboard("");
    insta::assert_snapshot!(board.answer("/", &format!("{TYPED_GLIDER} 10")).seconds(3).screen());
    assert_eq!(board.click("Run again").lacks("Finished").figures().0, 0);
    assert_eq!(board.seconds(3).figures().0, 10);
    assert_eq!(board.click("Go on").seconds(3).lacks("Finished").figures().0, 25);
    // A count for a board that is under way is counted from there.
    board.press("s").answer("g", "100").answer("#", "5").seconds(1).shows("Finished 5 generations");
    assert_eq!((board.figures().0, board.press("r").figures().0), (105, 100));
}

#[test]
fn a_run_that_dies_stops_there_says_why_once_and_suggests_something() {
    for config in ["", "when_settled = 'continue'"] {
        let mut board = dashboard(config);
        let screen = board.answer("/", "(0,1)|(0,2) 1000").seconds(1).shows("paused").screen();
        assert_eq!((board.figures(), screen.matches("underpopulation").count()), ((1, 0), 1));
        board.shows("Try (0,1)|(1,1)|(2,1)").shows("x where the last cells were").lacks("Finished");
        board.click("Cells need").lacks("Draw here").click("2 cells died").lacks("Draw here");
        assert_eq!(board.press("b").figures(), (0, 2));
        assert_eq!(board.press("n").click("Run again").shows("until 1,000").figures(), (0, 2));
    }
}

#[test]
fn a_seed_that_is_suggested_can_be_clicked() {
    let mut board = dashboard("");
    board.answer("/", "(0,1)|(0,2)").seconds(1).click(BLINKER).press("enter");
    assert_eq!(board.cells(), BLINKER);
    board.press("/ backspace").click("text:HELLO").write("toad").press("enter");
    assert_eq!(board.figures().1, 6);
}

#[test]
fn words_can_be_read_before_they_melt() {
    let mut board = dashboard("");
    assert_eq!(board.answer("/", "text:Anna").seconds(1).figures().0, 0);
    assert!(board.seconds(1).figures().0 > 0);
    assert_eq!(board.press("r").seconds(1).shows("running").figures().0, 0);
}

#[test]
fn the_speed_of_a_seed_does_not_hang_on_its_count() {
    for count in ["", " 20", " 30", " 5000"] {
        let mut board = dashboard("");
        board
            .press("/")
            .write(&format!("{BLINKER}{count}"))
            .shows(" 5/s ")
            .shows("12 cells or fewer");
        assert_eq!(board.press("enter").seconds(2).shows("for few cells").figures().0, 10);
        board.answer("/", "blinker").shows("30/s").lacks("for few cells").lacks("or fewer");
    }
}

#[test]
fn a_speed_that_the_user_has_set_stays_unless_it_is_very_high() {
    let mut board = dashboard("");
    board.press("+ -").answer("/", BLINKER).shows("30/s").lacks("for few cells");
    board.press("/").write("toad").click("[+]").shows("│ toad ").press("enter").shows("60/s");
    board.write(&"+".repeat(20)).answer("x", "64").shows(" max ").shows("Step size 64");
    board.answer("p", "pulsar").shows("30/s").lacks("Step size");
    assert_eq!(board.press("n").figures().0, 1);
    dashboard("speed = 'max'").answer("/", BLINKER).shows(" max ");
}

#[test]
fn a_click_on_the_speed_asks_for_another() {
    let mut board = dashboard("seed = 'glider'");
    board.click("30/s").write("0").press("enter").shows("is not a speed");
    board.press("backspace 7 enter").shows(" 7/s ");
    board.click("7/s").click("as fast as").click("Set").shows(" max ");
    board.answer("@", "3").shows("@ 3/s");
}

#[test]
fn speed_and_time_are_labelled_at_every_size_that_has_panes() {
    let mut board = dashboard("");
    for columns in (20..130).chain([300]) {
        for rows in [9, 12, 24, 45] {
            board.send(Event::Resize(columns, rows));
            board.shows("Speed").shows("30/s").shows("Time").shows("Seed").lacks("Step size");
        }
    }
}

#[test]
fn the_chart_waits_for_the_population_to_change() {
    let has_a_chart = |board: &mut HeadlessDashboard| board.screen().contains("Peak");
    let mut board = dashboard("");
    assert!(!has_a_chart(&mut board) && has_a_chart(board.press("n n")));
    assert!(!has_a_chart(board.answer("/", "glider").seconds(2)));
}

#[test]
fn the_four_rules_have_four_signs_and_four_colours() {
    let mut board =
        dashboard("colour_depth = 'truecolor'\nseed = '(0,0)|(1,0)|(2,0)|(1,1)|(1,-1)|(3,0)'");
    board.press("N");
    let colours = ["3+", "3=", "1↓", "4↑"].map(|label| {
        let at = board.place_of(label);
        board.draw()[at].fg
    });
    assert_eq!(std::collections::HashSet::from(colours).len(), 4, "{colours:?}");
    board.shows("↓ dies, too few").shows("↑ dies, too many");
}
