//! Tests of running, stepping, jumping and looking at the board.

use crossterm::event::MouseButton::Left;
use lifeboard::life::{Point, Space};
use proptest::prelude::*;

use crate::dashboard::tests::*;
use crate::oracle::{evolve, property_config, set_of};

#[test]
fn it_runs_at_the_speed_asked_and_does_nothing_while_paused() {
    for (speed, least, most) in [(1, 3, 3), (30, 89, 90), (1000, 2950, 3000)] {
        let mut board = dashboard(&format!("seed = 'glider'\nspeed = {speed}"));
        let (generation, _) = board.press("space").seconds(3).press("space").figures();
        assert!((least..=most).contains(&generation), "{speed}: {generation}");
        assert_eq!(board.app.next_tick(), None);
    }
}

#[test]
fn the_speed_keys_go_from_one_a_second_to_flat_out() {
    let mut board = dashboard("seed = 'glider'");
    board.write(&"-".repeat(20)).shows(" 1/s").write(&"+".repeat(20)).shows(" max");
}

#[test]
fn a_count_pauses_exactly_there_at_any_speed() {
    for speed in ["300", "1e6", "'max'"] {
        let mut board = dashboard(&format!("board = 'plane'\nspeed = {speed}"));
        board.press("/").write("R-pentomino").answer("tab", "1,103").seconds(5);
        assert_eq!(board.shows("paused").figures(), (1103, 116), "{speed}");
    }
}

#[test]
fn generations_are_typed_in_several_ways() {
    let mut board = on_the_plane("glider");
    for (text, generation) in
        [("1103", 1103), ("+500", 1603), ("-3", 1600), ("1e9", 1_000_000_000), ("2^30", 1 << 30)]
    {
        assert_eq!(board.answer("g", text).figures(), (generation, 5));
    }
    board.answer("g", "soon").shows("is not a count").press("esc r");
    assert_eq!((board.figures().0, board.cells().as_str()), (0, GLIDER));
}

#[test]
fn a_jump_can_be_cancelled() {
    // A soup under Seeds never repeats, so this jump would go on for ever.
    let mut board = dashboard("seed = 'soup:1:64x64'\nboard = '64x64'\nrule = 'B2/S'");
    board.press("n g").write("1e15").press_in_haste("enter");
    board.until(|board| board.screen().contains(" of 1.0e15; esc cancels")).press("esc");
    assert_eq!(board.shows("Cancelled").figures().0, 1);
}

proptest! {
    #![proptest_config(property_config(12))]

    #[test]
    fn any_generation_is_exact_after_any_others(number: u16, on_torus: bool, stops in prop::collection::vec((0u64..90, 0usize..3), 1..6)) {
        let mut board = dashboard(&format!("seed = 'soup:{number}:9x9'\nboard = '{}'", if on_torus { "15x11" } else { "plane" }));
        let start = board.timeline().snapshot().clone();
        for (generation, steps_back) in stops {
            board.answer("g", &generation.to_string()).write(&"b".repeat(steps_back));
            let generation = generation.saturating_sub(steps_back as u64);
            let expected = evolve(&set_of(&start.board.cells()), &start.rule, start.board.space(), generation);
            prop_assert_eq!((board.figures().0, set_of(&board.timeline().snapshot().board.cells())), (generation, expected));
        }
    }
}

#[test]
fn the_stats_split_deaths_by_cause() {
    let mut board = on_the_plane("3o$3o$3o2$9bo!");
    let tally = board.press("n").timeline().scene().tally.unwrap();
    assert_eq!((tally.births, tally.underpopulation, tally.overcrowding), (4, 1, 5));
}

#[test]
fn on_a_large_running_board_the_births_and_deaths_are_never_those_of_an_earlier_step() {
    let mut board = dashboard("seed = 'soup:1:600x600'\nboard = '600x600'\nspeed = 60");
    board.press("space");
    for _ in 0..30 {
        let (generation, population) = board.figures();
        board.wait(std::time::Duration::from_millis(17));
        let scene = board.timeline().scene();
        if let Some(tally) = scene.tally.filter(|_| scene.snapshot.generation == generation + 1) {
            assert_eq!(population + tally.births - tally.deaths(), scene.population);
        }
    }
    assert!(board.press("space").timeline().scene().tally.is_some());
}

#[test]
fn the_chart_is_the_timeline() {
    let mut board = on_the_plane("b2o$2o$bo!");
    let (column, row) = board.answer("g", "1200").place_of("Peak");
    assert_eq!(board.mouse(MouseEventKind::Down(Left), column, row + 1).figures(), (0, 5));
    assert_eq!(board.mouse(MouseEventKind::Drag(Left), 200, 0).figures(), (1200, 116));
}

#[test]
fn the_settings_can_pause_a_settled_run_or_start_a_new_soup() {
    let mut pausing = dashboard("seed = 'diehard'\nspeed = 1000\nwhen_settled = 'pause'");
    assert_eq!(pausing.press("space").seconds(1).shows("Died out at 130").figures(), (130, 0));
    assert!(pausing.press("space").seconds(1).figures().0 > 130);
    assert!(pausing.press("r").answer("g", "5000").press("space").seconds(1).figures().0 > 5000);

    let mut screensaver = dashboard("seed = 'block'\nwhen_settled = 'new-soup'");
    assert!(
        screensaver
            .press("space")
            .seconds(4)
            .timeline()
            .run()
            .seed
            .source
            .as_ref()
            .unwrap()
            .starts_with("soup:")
    );
}

#[test]
fn a_run_that_meets_itself_can_be_rerun_on_the_plane() {
    let mut board = dashboard("seed = 'R-pentomino'\nboard = '50x20'");
    assert_eq!(
        board.answer("g", "1103").shows("hit itself across the edge at generation").figures().1,
        16
    );
    assert_eq!(board.press("P").answer("g", "1103").shows("Settled at 1,103").figures().1, 116);
}

#[test]
fn switching_universe_carries_the_cells_or_refuses() {
    let mut board = dashboard("seed = 'glider'");
    assert_eq!(
        (board.press("t").timeline().space(), board.cells().as_str()),
        (Space::Plane, GLIDER)
    );
    board.press("t").shows("54x36 torus").answer("T", "2x2").shows("does not fit a 2x2 torus");
    assert_eq!(board.shows("54x36 torus").cells(), GLIDER);
    board.answer("R", "B0/S8History").press("t").shows("has B0").press("u").shows("Life ▾");
}

#[test]
fn choosing_a_census_row_shows_such_an_object() {
    let mut board = on_the_plane("b2o$2o$bo!");
    board.press("o down");
    let around_camera =
        lifeboard::life::Rect::centred(7, 7).moved(board.document().camera.centre());
    assert_eq!(
        (board.figures().0, board.timeline().snapshot().board.cells_in(around_camera).population()),
        (1103, 5)
    );
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_dragging_pans() {
    let mut board = on_the_plane("glider");
    let under_pointer = |board: &HeadlessDashboard, x| {
        board.document().camera.cell_at(
            ratatui::layout::Position::new(x, 5).into(),
            board.app.context.settings.layout.board,
        )
    };
    let cell = under_pointer(&board, 10);
    assert_eq!(under_pointer(board.mouse(MouseEventKind::ScrollUp, 10, 5), 10), cell);
    assert_eq!(board.document().camera.zoom(), crate::dashboard::zoom::Zoom::LARGE);
    assert_eq!(
        under_pointer(
            board.mouse(MouseEventKind::Down(Left), 10, 5).mouse(MouseEventKind::Drag(Left), 30, 5),
            30
        ),
        cell
    );
}

#[test]
fn following_a_glider_never_moves_the_camera_backwards() {
    let mut board = on_the_plane("glider");
    board.press("left right");
    let centres: Vec<Point> = (0..120)
        .map(|step| board.press(if step == 0 { "F" } else { "n" }).document().camera.centre())
        .collect();
    assert!(centres.windows(2).all(|pair| pair[0].x <= pair[1].x && pair[0].y <= pair[1].y));
    assert!(centres[119].x > 20);
    board.press("F").answer("g", "1e6").shows("↘; f fits them").press("f").shows("██");
}

#[test]
fn the_counts_of_neighbours_can_be_shown_alone() {
    let mut board = dashboard("seed = '(-1,0)|(0,0)|(1,0)'");
    board.press("N").shows("1↓  2=  1↓").answer(":", "counts alone");
    board.shows("1   2   1").shows("2   3   2").lacks("↓").lacks("3+");
    board.answer(":", "counts alone").lacks("2   3   2");
}

#[test]
fn a_hidden_fate_hides_what_becomes_of_each_cell() {
    for seed in ["(-1,0)|(0,0)|(1,0)", "block"] {
        let mut board = dashboard(&format!("seed = '{seed}'\nhide_fate = true"));
        board.press("e").shows("live neighbours").shows("What becomes of it?").lacks("Lives on");
        board.press("N").shows("each digit").lacks("2=").lacks("3=");
        board.press("N").lacks("each digit");
        for _ in 0..5 {
            board.press("c").lacks("2=").lacks("3=").lacks("↓ dies");
        }
        board.answer(":", "hide or show").shows("Lives on");
    }
}

#[test]
fn a_hidden_fate_is_not_told_before_a_pattern_has_been_seen_to_repeat() {
    let mut board = dashboard("seed = 'glider'\nhide_fate = true");
    board.lacks("Spaceship").press("n n n").lacks("Spaceship").press("n").shows("Spaceship");
}
