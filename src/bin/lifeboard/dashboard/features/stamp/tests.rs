//! Tests of stamps and their forecasts, and of identifying what is on the board.

use super::{Floating, Forecast, forecast};
use crate::dashboard::tests::*;

impl HeadlessDashboard {
    fn forecast(&self) -> String {
        forecast::headline(self.latest_forecast(), &self.app.context)
    }

    fn details(&self) -> String {
        let figures = forecast::figures(self.latest_forecast(), &self.app.context);
        figures.into_iter().map(|(label, value)| format!("{label}: {value}. ")).collect()
    }

    fn latest_forecast(&self) -> &Forecast {
        self.layer::<Floating>().unwrap().forecast.as_ref().unwrap().as_ref().unwrap()
    }
}

#[test]
fn a_stamp_steps_by_itself_and_back_again() {
    let mut board = on_the_plane("(20,20)");
    board.float(GLIDER).press("H K").shows("(11,11)").press("n n n n n").shows("+5");
    assert_eq!(board.figures(), (0, 1));
    board.press("b enter");
    assert_eq!(board.cells(), "(13,12)|(14,13)|(12,14)|(13,14)|(14,14)|(20,20)");
    let mut board = on_the_plane("(20,20)");
    board.float(GLIDER).press("H K b b b b").shows("-4").press("enter");
    assert_eq!(board.cells(), "(11,10)|(12,11)|(10,12)|(11,12)|(12,12)|(20,20)");
}

#[test]
fn a_turn_keeps_the_phase() {
    let [mut stepped_first, mut turned_first] = ["n n n r b b b", "r"].map(|keys| {
        let mut board = on_the_plane("x = 0, y = 0 !");
        board.float("R-pentomino").press(keys).press("enter");
        board
    });
    let shape = |board: &mut HeadlessDashboard| board.timeline().snapshot().board.cells().centred();
    assert!(shape(&mut stepped_first) == shape(&mut turned_first));
}

#[test]
fn a_stamp_says_when_it_has_no_such_phase() {
    on_the_plane("block").float("R-pentomino").press("b").shows("Its past is not known");
    on_the_plane("block").float("(0,1)|(0,2)").press("n").shows("would have died out");
}

#[test]
fn a_selection_steps_while_the_rest_stands_still() {
    let mut board = on_the_plane("(0,0)|(1,0)|(2,0)|(0,5)|(1,5)|(2,5)");
    board.press("e a esc up up up up up v left left n enter");
    assert_eq!(
        (board.figures().0, board.cells().as_str()),
        (0, "(1,-1)|(1,0)|(1,1)|(0,5)|(1,5)|(2,5)")
    );
}

#[test]
fn the_forecast_follows_each_nudge_and_comes_true() {
    let mut board = on_the_plane(GLIDER);
    board.float(GLIDER).press("r r L J");
    let mut forecasts = Vec::new();
    for _ in 0..8 {
        forecasts.push(board.forecast());
        board.press("right");
    }
    insta::assert_snapshot!(forecasts.join("\n") + "\n" + &board.press("H right right").screen());
    let settles_at = board.latest_forecast().analysis.settled_at();
    assert_eq!(board.press("enter").timeline().settled_at(), settles_at);
}

#[test]
fn the_place_where_an_eater_eats_is_found_with_the_arrows() {
    let mut board = on_the_plane(GLIDER);
    board.float("eater").press("L J H");
    let forecasts: Vec<String> = (0..14).map(|_| board.press("right").forecast()).collect();
    let eats = |it: &&String| *it == "It eats the glider";
    assert_eq!(forecasts.iter().filter(eats).count(), 1, "{forecasts:#?}");
    assert_eq!(forecasts[0], "An eater 1 and a glider never meet");
}

#[test]
fn a_reflection_reads_differently_from_a_miss_and_from_a_wreck() {
    let mut board = on_the_plane("Simkin glider gun");
    board.float("Snark").answer("G", "-60,-60").press("A").write("turns").press("enter");
    // The Snark is cut out and floated again in its place, and then beside it.
    let with_it = board.timeline().snapshot().board.cells();
    let snark = with_it.without(&board.press("u").timeline().snapshot().board.cells());
    board.app.context.put_on_the_clipboard(snark.centred());
    board.press("V").answer("G", &snark.bounds().unwrap().corner().to_string());
    insta::assert_snapshot!(board.screen());
    assert!(
        board.forecast().starts_with("It turns the glider 90° to the ")
            && board.details().contains("First hit at")
    );
    assert!(
        !board.press("right").forecast().contains("turns")
            && board.details().contains("Survives: no")
    );
    assert_eq!(board.answer("G", "300,-300").forecast(), "It misses everything");
}

#[test]
fn a_ship_has_its_direction_its_lane_and_its_timing_whatever_its_phase() {
    let mut board = on_the_plane("");
    board.float(GLIDER).answer("G", "0,0").shows("glider SE    0     -4");
    board.press("n").shows("glider SE    0     -5");
    board.press("b right").shows("glider SE    1     -8");
    let paths = &board.latest_forecast().paths;
    assert!(
        paths.population() > 100 && paths.points().all(|cell| (cell.x - cell.y - 1).abs() <= 1)
    );
}

#[test]
fn a_stamp_is_pasted_by_or_copy_xor_or_and() {
    let results =
        ["(-1,0)|(0,0)|(1,0)|(5,0)", "(-1,0)|(1,0)|(5,0)", "(0,0)|(1,0)|(5,0)", "(-1,0)|(5,0)"];
    for (presses, expected) in results.into_iter().enumerate() {
        let mut board = on_the_plane("(-1,0)|(0,0)|(5,0)");
        board.float("obo!").write(&"M".repeat(presses)).answer("G", "-1,0");
        assert_eq!(board.press("enter").cells(), expected);
    }
}

#[test]
fn the_view_keeps_a_margin_round_a_moving_stamp() {
    let mut board = on_the_plane("gosper");
    board.float("pulsar").press("L L L L L J J J");
    let stamp = board.layer::<Floating>().unwrap();
    assert!(board.document().shows(stamp.cells.bounds().map(|it| it.moved(stamp.at).grown(3))));
}

#[test]
fn a_page_gives_the_stamp_back() {
    let mut board = on_the_plane("block");
    board.float("pulsar").press("n ? esc i").shows("Name               pulsar").press("esc");
    board.shows("stamping").shows("+1").shows("If dropped here");
}

#[test]
fn the_object_at_the_cursor_is_identified_and_its_code_copied() {
    let mut board = dashboard("seed = 'pentadecathlon'\nboard = '40x30'");
    board.float("block").press("L J enter e").answer("G", "0,0").press("i");
    insta::assert_snapshot!(board.screen());
    board.press("y").shows("Offered the apgcode").press("esc").shows("drawing");
    assert_eq!(board.copied, b"xp15_4r4z4r4");
    board.press("a i").shows("It is made of:").shows("1 block, xs4_33");
}

#[test]
fn a_gun_on_a_torus_is_identified_as_it_is_on_the_plane() {
    let mut board = dashboard("seed = 'gosper'\nboard = '60x30'");
    board
        .press("e a i")
        .shows("Gun, period 30")
        .shows("1 glider, xq4_153")
        .lacks("copy the apgcode");
}

#[test]
fn the_board_and_the_objects_of_its_census_are_identified() {
    let mut board = on_the_plane("weekender");
    board.press("i").shows("2c/7 orthogonal").shows("Heat").press("y");
    assert_eq!(board.copied, b"xq7_7dfxg88gxfd7zw123u2222u321");
    on_the_plane("R-pentomino")
        .press("o down i")
        .shows("Name               glider")
        .press("esc")
        .shows("which one");
}

#[test]
fn an_object_is_identified_with_its_sparks() {
    on_the_plane("lwss").press("e i").shows("Spaceship").lacks("from generation");
    on_the_plane("space rake").press("e left up i").shows("65 cells");
}

#[test]
fn a_gun_whose_stream_is_hit_goes_on_working_and_one_that_is_wrecked_does_not() {
    for space in ["plane", "200x120"] {
        let mut board = dashboard(&format!("seed = 'gosper'\nboard = '{space}'"));
        board.float("gosper").press("f").answer("G", "31,-4");
        assert!(board.details().contains("Goes on working: yes"), "{space}: {}", board.details());
    }
    let mut board = on_the_plane("gosper");
    board.float("gosper").answer("G", "3,2");
    assert!(board.details().contains("Survives: no"), "{}", board.details());
}
