//! Snapping parts into place.

use crate::analysis::Fate;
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
    board.answer("G", "12,12").press("A").shows("as they would be on the plane");
    board.write("turns").shows("buckaroo at").press("ctrl-u").write("eats eater").press("enter");
    assert_eq!(board.timeline().findings().analysis.as_ref().unwrap().fate(), Fate::Still);
}

#[test]
fn a_part_that_moves_or_a_place_that_nothing_passes_is_said_to_be_so() {
    on_the_plane(GLIDER).float("glider").press("L J A").shows("is no still life");
    on_the_plane(GLIDER).float("block").answer("G", "-90,90").press("A").shows("Nothing survives");
}
