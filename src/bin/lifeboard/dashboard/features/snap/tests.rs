//! Snapping parts into place.

use lifeboard::analysis::Fate;

use super::{Snap, SnapPlacement, Snapshot, Universe};
use crate::dashboard::tests::*;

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
fn a_part_that_moves_or_a_place_that_nothing_passes_is_said_to_be_so() {
    on_the_plane(GLIDER).float("glider").press("L J A").shows("is no still life");
    on_the_plane(GLIDER).float("block").answer("G", "-90,90").press("A").shows("Nothing survives");
}

#[test]
fn on_a_bounded_board_every_place_holds_on_that_board() {
    for edges in ["torus", "dead", "klein"] {
        let mut board = dashboard(&format!("seed = 'glider'\nboard = '26x24'\nedges = '{edges}'"));
        let seed = board.timeline().snapshot().clone();
        board.float("eater").answer("G", "4,4").press("A").shows("in all").shows("eats the glider");
        let placements = &board.layer::<Snap>().unwrap().placements;
        assert!(!placements.is_empty(), "{edges}");
        for SnapPlacement { catalyst, effect, .. } in placements {
            let both = seed.board.painted(&catalyst.cells, true).unwrap();
            let start = Snapshot { board: both, ..seed.clone() };
            let mut universe = Universe::new(start, &Default::default()).unwrap();
            universe.advance(5000).unwrap();
            // A part that is hit again and again may be in the middle of that.
            let is_there = (0..30).any(|_| {
                universe.advance(1).unwrap();
                catalyst.cells.points().all(|cell| universe.board().is_alive(cell))
            });
            if &**effect == "eats the glider" {
                assert_eq!(universe.population(), 7, "{edges}");
            }
            assert!(is_there, "{edges}: {effect}: {:?}", Vec::from_iter(catalyst.cells.points()));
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
