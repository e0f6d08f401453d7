//! Tests of changing the board's edges and size.

use crate::dashboard::tests::*;

#[test]
fn the_frame_shows_how_the_edges_are_joined() {
    let screens = ["K14*,10", "T14+4,10", "S10", "P0,8"].map(|suffix| {
        let screen = dashboard(&format!("rule = 'Life:{suffix}'\nseed = 'glider'")).screen();
        let board_pane =
            screen.lines().take(20).map(|line| String::from_iter(line.chars().take(52)));
        board_pane.collect::<Vec<_>>().join("\n")
    });
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn edges_are_chosen_and_stay_for_the_next_seed() {
    let mut board = dashboard("seed = 'glider'");
    assert_eq!(board.press("E down down enter").rule(), "B3/S23:K52,32*");
    assert_eq!(board.answer("/", "block").rule(), "B3/S23:K52,32*");
    assert_eq!(board.answer("T", "20x10").rule(), "B3/S23:K20,10*");
    assert_eq!(board.press("t t").rule(), "B3/S23:K20,10*");
    assert_eq!(board.answer("E", "sphere").rule(), "B3/S23:S20");
    assert_eq!(board.answer("E", "tube").rule(), "B3/S23:T0,20");
    assert_eq!(board.answer("E", ":T9+2,7").rule(), "B3/S23:T9+2,7");
    assert_eq!((board.press("u").rule().as_str(), board.figures().1), ("B3/S23:T0,20", 4));
}

#[test]
fn own_cells_are_never_cropped_by_a_change_of_edges() {
    let mut board = dashboard("seed = '54o!'");
    assert_eq!(
        (board.answer("E", "dead").rule().as_str(), board.figures().1),
        ("B3/S23:P54,36", 54)
    );
    board.answer("T", "9x9").shows("does not fit");
    assert_eq!(dashboard("").press("S").answer("E", "dead").rule(), "B3/S23:P52,32");
}

#[test]
fn editing_stops_at_a_wall() {
    let mut board = dashboard("board = '8x6'\nedges = 'dead'\nseed = '(0,0)'");
    assert_eq!(board.press("e L L J J space").cells(), "(0,0)|(3,2)");
    board
        .press("/")
        .write("glider")
        .press("ctrl-t enter")
        .shows("only from -4 to 3")
        .shows("stamping");
    assert_eq!(board.press("H right K down enter").figures().1, 7);
}

#[test]
fn the_config_must_give_a_sphere_a_square() {
    let error = HeadlessDashboard::new("board = '8x6'\nedges = 'sphere'", 80, 24).err().unwrap();
    assert!(
        error.to_string().contains("line 2, column 9: a sphere is made from a square"),
        "{error}"
    );
}

#[test]
fn a_stamp_that_is_too_large_says_just_that() {
    let mut board = dashboard("board = '8x8'\nedges = 'dead'\nseed = 'glider'");
    board
        .press("/")
        .write("pulsar")
        .press("ctrl-t")
        .shows("does not fit")
        .lacks("this is the plane");
}

#[test]
fn the_picker_opens_on_what_is_in_force_and_has_every_shape() {
    let mut board = on_the_plane("glider");
    board.press("E").shows("The board is now: plane").press("down").shows("will be: 54x36 torus");
    insta::assert_snapshot!(board.press("down down").screen());
    board.click("Smaller").click("Apply");
    assert_eq!(board.rule(), "B3/S23:K26,16*");
    assert_eq!(board.answer("E", "walls 30 x 20").rule(), "B3/S23:P30,20");
    assert_eq!(board.press("T up up enter").rule(), "B3/S23");
}
