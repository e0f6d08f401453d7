//! Tests of the edits that jobs make, and of the input that comes meanwhile.

use std::sync::mpsc::{Sender, channel};

use lifeboard::life::{Cells, Point};

use super::*;

/// Starts an edit that adds the cell (5,0) once the returned sender has been dropped, and lets so
/// much time pass that it counts as slow.
fn begin_a_slow_edit(board: &mut HeadlessDashboard) -> Sender<()> {
    let (gate, opened) = channel();
    let cell = Cells::from_points([Point::new(5, 0)]);
    let context = &mut board.app.context;
    context.edit(move |draft| opened.recv().or_else(|_| draft.add(&cell)), |_, ()| {});
    context.services.now += Duration::from_secs(1);
    gate
}

#[test]
fn the_view_answers_during_a_slow_edit_and_esc_cancels_it() {
    let mut board = on_the_plane("(0,0)");
    let zoom = board.press("e").document().camera.zoom();
    let gate = begin_a_slow_edit(&mut board);
    board.press_in_haste("[").shows("esc cancels");
    assert!(board.document().camera.zoom() < zoom);
    board.press_in_haste("a x esc").shows("Cancelled");
    drop(gate);
    assert_eq!(board.press("]").shows("drawing").cells(), "(0,0)");
}

#[test]
fn keys_that_come_during_an_edit_are_meant_for_its_result() {
    let mut board = on_the_plane("(0,0)");
    let gate = begin_a_slow_edit(board.press("e"));
    assert_eq!(board.press_in_haste("a # r").cells(), "(0,0)");
    drop(gate);
    assert_eq!(board.press("]").cells(), "(3,-3)|(3,-2)|(3,-1)|(3,0)|(3,1)|(3,2)");
}

#[test]
fn an_edit_gives_the_same_cells_in_strips_as_in_one_piece() {
    // A board this high is worked on in strips that are 64 cells wide.
    let seed = "x = 0, y = 0, rule = WireWorld:T0,0 A150.B$2.C70.CA60.2B9$90.A!";
    for keys in ["f", "F", "Z", "W 3 space 1 enter", "m left enter"] {
        let [in_strips, whole] = [":T200,65536", ""].map(|suffix| {
            let mut board = dashboard(&format!("seed = '{}'", seed.replace(":T0,0", suffix)));
            board.press("e").answer("G", "-90,-32000").press("v").answer("G", "90,32000");
            board.press(keys).timeline().snapshot().board.cells().centred()
        });
        assert_eq!((in_strips.population(), in_strips), (8, whole), "{keys}");
    }
}

#[test]
fn a_selection_that_is_too_large_to_hold_is_refused_and_stays() {
    let mut board = dashboard("seed = 'soup:1:1024x1024'\nboard = '1024x1024'\nmemory = 8");
    let before = board.figures();
    for key in ["x", "m"] {
        assert_eq!(board.press("e a").press(key).shows("--memory").figures(), before);
        board.press("e");
    }
}
