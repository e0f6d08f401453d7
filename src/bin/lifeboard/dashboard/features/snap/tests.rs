//! Snapping parts into place.

use lifeboard::analysis::{Fate, analyze};
use lifeboard::engine::Board;

use super::{Row, Snap, Snapshot, Universe};
use crate::dashboard::tests::*;
use crate::dashboard::widgets::Item;

#[test]
fn an_eater_snaps_to_where_it_eats_and_that_is_one_step_of_undo() {
    let mut board = on_the_plane(GLIDER);
    board.float("eater").press("L J A");
    insta::assert_snapshot!(board.screen());
    board
        .press("tab")
        .shows("It leaves")
        .write("eats")
        .press("enter")
        .shows("Dropped eater 1 at (6,6), which eats")
        .lacks("stamping");
    assert_eq!(board.answer("g", "200").figures(), (200, 7));
    assert_eq!(board.press("u").cells(), GLIDER);
}

#[test]
fn a_snark_turns_the_glider_either_way_and_esc_gives_the_stamp_back() {
    let mut board = on_the_plane(GLIDER);
    board.float("Snark").answer("G", "20,20").press("A").write("turns");
    board
        .shows("turns the glider 90° to the north-east")
        .press("tab")
        .shows("turns the glider 90° to the south-west");
    assert_eq!(board.press("esc").shows("stamping").cells(), GLIDER);
}

#[test]
fn with_no_part_in_hand_the_common_ones_are_tried_even_on_a_torus() {
    let mut board = dashboard("seed = 'glider'\nboard = '60x60'");
    board.answer("G", "12,12").press("A").shows("in all");
    board.write("eats eater").press("enter");
    assert_eq!(board.timeline().findings().analysis.as_ref().unwrap().fate(), Fate::Still);
}

#[test]
fn what_is_no_part_or_a_place_that_nothing_passes_is_said_to_be_so() {
    on_the_plane(GLIDER).float("acorn").press("L J A").shows("is no still life");
    on_the_plane("block").float("glider").answer("G", "900,0").press("A").shows("nothing to hit");
    on_the_plane(GLIDER).float("block").answer("G", "-90,90").press("A").shows("Nothing survives");
}

#[test]
fn on_a_bounded_board_every_place_holds_on_that_board() {
    for edges in ["torus", "dead", "klein"] {
        let mut board = dashboard(&format!("seed = 'glider'\nboard = '26x24'\nedges = '{edges}'"));
        let seed = board.timeline().snapshot().clone();
        board.float("eater").answer("G", "4,4").press("A").shows("in all").shows("eats the glider");
        let places = Vec::from_iter(board.layer::<Snap>().unwrap().outcomes.all());
        assert!(!places.is_empty(), "{edges}");
        for (effect, reaction) in places {
            let cells = reaction.cells();
            let effect = &effect.words;
            let both = seed.board.painted(&cells, true).unwrap();
            let start = Snapshot { board: both, ..seed.clone() };
            let mut universe = Universe::new(start, &Default::default()).unwrap();
            universe.advance(5000).unwrap();
            // A part that is hit again and again may be in the middle of that.
            let is_there = (0..30).any(|_| {
                universe.advance(1).unwrap();
                cells.points().all(|cell| universe.board().is_alive(cell))
            });
            if effect == "eats the glider" {
                assert_eq!(universe.population(), 7, "{edges}");
            }
            assert!(is_there, "{edges}: {effect}: {:?}", Vec::from_iter(cells.points()));
        }
    }
}

#[test]
fn on_a_torus_a_place_is_found_that_the_glider_reaches_only_over_the_edge() {
    let mut board = dashboard("seed = 'glider'\nboard = '40x40'");
    board.float("eater").answer("G", "-12,-12").press("A").write("eats").press("enter");
    assert_eq!(board.answer("g", "200").figures(), (200, 7));
}

#[test]
fn on_a_torus_an_eater_is_offered_for_the_stream_of_a_gun() {
    let mut board = dashboard("seed = 'gosper'\nboard = '64x48'");
    board.float("eater").answer("G", "18,16").press("A").write("eats").press("enter");
    assert_eq!(board.timeline().findings().analysis.as_ref().unwrap().period(), Some(30));
}

/// Returns the heading and the label of each row that `filter` lets through.
fn rows(board: &HeadlessDashboard, filter: &str) -> Vec<(String, String)> {
    let rows = board.layer::<Snap>().unwrap().outcomes.rows(filter);
    let label = |row: &Row| format!("{}; {}", row.label().name, row.label().detail);
    rows.iter().map(|row| (row.heading().to_owned(), label(row))).collect()
}

fn census(board: &HeadlessDashboard) -> Vec<(u64, &str)> {
    let census = board.timeline().findings().analysis.as_ref().unwrap().census();
    census.iter().map(|it| (it.count(), it.name().unwrap_or_default())).collect()
}

#[test]
fn a_reflection_has_one_row_that_slides_and_names_the_lane_that_comes_out() {
    let mut board = on_the_plane(GLIDER);
    board.float("Snark").answer("G", "20,20").press("A");
    assert_eq!(rows(&board, "turns").len(), 2);
    let before = rows(&board, "turns north");
    board.write("turns north").press("right right right left");
    insta::assert_snapshot!(board.screen());
    let after = rows(&board, "turns north");
    assert_ne!(before, after);
    board.press("enter");
    let analysis = board.timeline().findings().analysis.as_ref().unwrap();
    let track = analysis.census().iter().flat_map(|it| it.tracks().flatten()).next().unwrap();
    assert!(after[0].1.ends_with(&format!("out NE lane {}", track.lane)), "{after:?}");
}

#[test]
fn left_and_right_still_move_the_cursor_in_other_fields() {
    on_the_plane("block").press("G").write("12").press("left").write(",").shows("1,2");
}

#[test]
fn a_glider_is_aimed_at_another_by_what_they_leave() {
    let mut board = on_the_plane(GLIDER);
    board.float("glider").answer("G", "20,0").press("A").shows("in all");
    // Each collision has a mirror image, and either glider can be the one on the board.
    let count = |heading: &str| rows(&board, "").iter().filter(|it| it.0 == heading).count();
    assert_eq!([count("leaves a pond"), count("leaves an eater 1")], [8, 4]);
    assert_eq!(rows(&board, "nothing").len(), count("leaves nothing"));
    board.write("pond");
    insta::assert_snapshot!(board.screen());
    board.press("enter").shows("which leaves a pond");
    assert_eq!(census(&board), [(1, "pond")]);
}

#[test]
fn every_row_for_a_ship_gives_its_own_lane_and_timing() {
    let mut board = on_the_plane("blinker");
    board.press("n").float("lwss").press("A");
    let seed = board.timeline().snapshot().clone();
    for (_, reaction) in board.layer::<Snap>().unwrap().outcomes.all().step_by(97) {
        let ship = Snapshot { board: Board::Plane(reaction.cells()), ..seed.clone() };
        let analysis = analyze(&ship, 4, &Default::default()).unwrap();
        let tracks = [reaction.track(), analysis.census()[0].tracks().next().unwrap()];
        let [said, real] = tracks.map(|it| it.map(|it| (it.direction, it.lane, it.timing)));
        assert_eq!(said, real);
    }
}

#[test]
fn what_a_ship_leaves_is_told_apart_from_the_bystanders() {
    let mut board = on_the_plane("2o$obo$2bo$2b2o60$60b2o$60b2o!");
    board.float("glider").press("A");
    assert_eq!(rows(&board, "")[0].0, "is eaten, and leaves nothing");
    assert!(rows(&board, "").iter().any(|it| it.0 == "leaves a block"));
    assert!(rows(&board, "").last().unwrap().0.ends_with("with damage"));
}

#[test]
fn the_place_that_closes_a_loop_comes_first_and_damage_comes_last() {
    let mut board = on_the_plane(GLIDER);
    for (place, way) in
        [("10,10", "north-east"), ("45,-25", "north-west"), ("10,-60", "south-west")]
    {
        board
            .float("Snark")
            .answer("G", place)
            .press("A")
            .write(way)
            .press("enter")
            .shows("Dropped");
    }
    board.float("Snark").answer("G", "-30,-30").press("A");
    let all = rows(&board, "");
    assert!(all[0].0.starts_with("closes a loop") && rows(&board, "loop") == all[..1], "{all:?}");
    let is_damaging = all.iter().map(|it| it.0.ends_with("with damage"));
    assert!(is_damaging.clone().is_sorted() && is_damaging.clone().any(|it| it), "{all:?}");
    board.press("enter");
    assert_eq!(board.timeline().findings().analysis.as_ref().unwrap().fate(), Fate::Oscillator);
}

#[test]
fn a_gun_is_aimed_at_an_eater() {
    let mut board = on_the_plane("eater");
    board.float("gosper").answer("G", "-60,-40").press("A");
    assert_eq!(rows(&board, "")[0].0, "lets nothing out, at period 30");
    board.press("enter");
    assert_eq!(board.timeline().findings().analysis.as_ref().unwrap().fate(), Fate::Oscillator);
}

#[test]
fn a_gun_is_aimed_at_another_stream() {
    let mut board = on_the_plane("gosper");
    board.float("gosper").answer("G", "50,0").press("A").write("nothing 30").press("enter");
    let analysis = board.timeline().findings().analysis.as_ref().unwrap();
    assert_eq!((analysis.fate(), analysis.period()), (Fate::Oscillator, Some(30)));
}

#[test]
fn ships_are_aimed_under_other_rules_and_edges() {
    for (config, ship) in [
        ("seed = 'brain wave'\nboard = 'plane'", "brain wave"),
        ("seed = 'block'\nboard = '30x30'\nedges = 'dead'\nrule = 'LifeHistory'", "glider"),
    ] {
        let mut board = dashboard(config);
        board.float(ship).press("A").shows("in all").write("nothing").press("enter");
        let analysis = board.timeline().findings().analysis.as_ref().unwrap();
        assert_eq!(analysis.fate(), Fate::Extinct, "{config}");
    }
    let mut board = on_the_plane("bug");
    board.float("bug").press("A").shows("range 1");
}
