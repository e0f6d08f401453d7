//! Tests of drawing, of the tools, and of selections.

use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{Down, Drag};

use crate::dashboard::tests::*;

#[test]
fn cells_are_toggled_and_drawn_by_keys_and_each_step_can_be_undone() {
    let mut board = on_the_plane("");
    assert_eq!(board.press("e space down d right right d").cells(), "(0,0)|(0,1)|(1,1)|(2,1)");
    assert_eq!(board.press("u").cells(), "(0,0)");
    assert_eq!(board.press("u").cells(), "");
    assert_eq!(board.press("ctrl-r ctrl-r D left").cells(), "(0,0)|(0,1)");
}

#[test]
fn the_cursor_says_what_becomes_of_its_cell() {
    let mut board = on_the_plane("(-1,0)|(0,0)|(1,0)");
    board.press("e").shows("2 live neighbours").shows("survival");
    board.press("left").shows("underpopulation").press("right up").shows("Is born: reproduction");
    on_the_plane("3o$3o$3o!").press("e").shows("Dies: overcrowding");
    HeadlessDashboard::new("seed = 'block'", 40, 12)
        .unwrap()
        .press("e")
        .shows("3 neighbours. Lives on");
}

#[test]
fn a_fast_stroke_leaves_no_gaps_even_over_the_edge() {
    let mut board = dashboard("seed = ''\nboard = '20x15'");
    board.press("e [").mouse(Down(Left), 40, 9).mouse(Drag(Left), 55, 9);
    assert_eq!(
        board.cells(),
        "(-10,-1)|(-9,-1)|(-8,-1)|(-7,-1)|(5,-1)|(6,-1)|(7,-1)|(8,-1)|(9,-1)"
    );
    assert_eq!(board.mouse(Down(Right), 40, 9).mouse(Drag(Right), 55, 9).cells(), "");
    assert_eq!(board.press("u u").cells(), "");
}

#[test]
fn a_selection_is_turned_flipped_moved_and_cut() {
    let mut board = on_the_plane(GLIDER);
    assert_eq!(board.press("e a r").cells(), "(-1,-1)|(-1,0)|(1,0)|(-1,1)|(0,1)");
    assert_eq!(board.press("r r r").cells(), GLIDER);
    assert_eq!(board.press("F").cells(), "(-1,-1)|(0,-1)|(1,-1)|(1,0)|(0,1)");
    assert_eq!(board.press("f m L enter").cells(), "(7,-1)|(8,-1)|(9,-1)|(7,0)|(8,1)");
    assert_eq!(board.press("a x").cells(), "");
    assert_eq!(board.press("V space J enter").figures().1, 10);
}

#[test]
fn two_gliders_can_be_aimed_at_each_other() {
    let mut board = on_the_plane("glider");
    board.shows("Spaceship").press("/").write("glider").press("ctrl-t r r L J enter");
    assert_eq!(board.figures().1, 10);
    assert!(board.timeline().findings().analysis.as_ref().unwrap().settled_at() > Some(5));
}

#[test]
fn history_stays_right_across_an_edit() {
    let mut board = on_the_plane("block");
    board.answer("g", "10").press("e L space right space right space esc");
    let at = |board: &mut HeadlessDashboard, generation| board.answer("g", generation).figures().1;
    assert_eq!(["30", "9", "10", "11"].map(|generation| at(&mut board, generation)), [7, 4, 7, 7]);
    board.shows("Settled at").shows("Peak                7");
    assert_eq!(
        (board.press("r").figures(), board.press("r").shows("Still life").figures()),
        ((10, 7), (0, 4))
    );
    assert_eq!(at(board.press("u u u"), "30"), 4);
}

#[test]
fn a_change_of_seed_is_undone_back_to_its_generation() {
    let mut board = on_the_plane("glider");
    let before = board.answer("g", "41").cells();
    assert_eq!((board.press("s u").cells(), board.figures().0), (before, 41));
}

#[test]
fn an_edit_that_replaces_later_ones_says_so_and_undo_brings_them_back() {
    let mut board = on_the_plane("gosper");
    for (generation, stamp) in [("150", "block"), ("300", "beehive")] {
        board.answer("g", generation).press("/").write(stamp).press("ctrl-t K K K enter");
    }
    let with_both = board.figures();
    board.press("r r /").write("loaf").press("ctrl-t J J J enter");
    board.shows("Your edits from generation 150 to 300 are gone").press("u");
    assert_eq!(board.answer("g", "300").figures(), with_both);
}

#[test]
fn on_a_honeycomb_turns_and_flips_keep_an_oscillator_whole() {
    for keys in ["a r", "a f", "a F", "a m r enter", "a m f F r r enter"] {
        let mut board = dashboard("board = 'plane'\nrule = 'B2/S34H'\nseed = 'xp4_29'");
        let turned = board.press("e").press(keys).cells();
        assert_eq!(board.answer("g", "4").cells(), turned, "{keys}");
    }
    let mut board = dashboard("board = 'plane'\nrule = 'B2/S34H'\nseed = '3o$o!'");
    let before = board.cells();
    assert_ne!(board.press("e a r r r r").cells(), before);
    assert_eq!(board.press("r r").cells(), before);
}

#[test]
fn in_the_editor_a_paste_floats_as_a_stamp() {
    let mut board = on_the_plane("block");
    board.press("e L").send(Event::Paste("x = 3, y = 3\nbo$2bo$3o!".into()));
    assert_eq!(board.shows("If dropped here").press("enter").figures(), (0, 9));
}

impl HeadlessDashboard {
    /// Returns the cells as the runs of an RLE file, which leave their position out.
    fn shape(&self) -> String {
        let mut text = Vec::new();
        let cells = self.timeline().snapshot().board.cells();
        lifeboard::Pattern::from(cells).write_for_a_post(&mut text).unwrap();
        String::from_utf8(text).unwrap().lines().skip(1).collect()
    }

    /// Opens the editor, and does what `keys` say to the rectangle from the origin to `corner`.
    fn stretch(&mut self, tool: &str, corner: &str) -> &mut Self {
        self.press("e").answer("G", "0,0").press(tool).answer("G", corner)
    }
}

#[test]
fn each_tool_is_one_step_of_undo() {
    for (seed, tool, corner, keys, shape) in [
        ("", "\\", "5,2", "space", "2o$2b2o$4b2o!"),
        ("", "B", "3,2", "enter", "4o$o2bo$4o!"),
        ("", "O", "6,4", "space", "b5o$o5bo$o5bo$o5bo$b5o!"),
        ("(0,0)", "v", "2,1", "#", "3o$3o!"),
        ("(0,0)", "v", "2,1", "~", "b2o$3o!"),
        ("(0,0)|(1,1)|(9,9)", "v", "2,1", "Z", "o$bo!"),
        ("(1,0)|(2,0)", "v", "9,3", "T enter", "2o2b2o2bo3$2o2b2o2bo!"),
        ("(1,0)|(0,1)|(2,1)|(1,2)", "v v", "1,1", "P", "bo$3o$bo!"),
    ] {
        let mut board = on_the_plane(seed);
        let before = board.cells();
        assert_eq!(board.stretch(tool, corner).press(keys).shape(), shape, "{tool} {keys}");
        assert_eq!(board.press("u").cells(), before);
    }
    let mut board = on_the_plane("");
    let population = board.stretch("v", "39,39").press("%").figures().1;
    assert!(
        (700..900).contains(&population)
            && board.timeline().scene().bounds.unwrap().corner() == Default::default()
    );
}

#[test]
fn a_shape_is_dragged_and_a_flood_is_clicked() {
    let mut board = on_the_plane("");
    board.press("e").click("Tools").click("Rectangle").shows("Drag from");
    board.mouse(Down(Left), 14, 5).mouse(Drag(Left), 26, 9).shows("▒").mouse(
        MouseEventKind::Up(Left),
        26,
        9,
    );
    assert_eq!(board.shape(), "4o$o2bo$4o!");
    board.click("Tools").click("Flood fill").click_at(42, 13).shows("not enclosed");
    assert_eq!(board.click_at(18, 7).shape(), "4o$4o$4o!");
}

#[test]
fn a_flood_goes_round_a_torus_and_stops_at_a_wall() {
    for (edges, population) in [("torus", 25), ("dead", 15)] {
        let mut board =
            dashboard(&format!("board = '5x5'\nedges = '{edges}'\nseed = 'o$o$o$o$o!'"));
        assert_eq!(board.press("e").answer("G", "1,0").press("P").figures().1, population);
    }
}

#[test]
fn a_stroke_is_repeated_in_a_mirror_or_a_rotation() {
    for (rule, way, population) in
        [("Life", "sideways", 2), ("Life", "both", 4), ("Life", "all", 8), ("B2/S34H", "turns", 6)]
    {
        let mut board = dashboard(&format!("board = 'plane'\nseed = ''\nrule = '{rule}'"));
        board.press("e").answer("M", way).answer("G", "3,1").press("space").shows("Mirror");
        assert_eq!((board.figures().1, board.press("u").figures().1), (population, 0), "{way}");
    }
    // The arrows go on from the answer that is offered, and not from the top of the list.
    on_the_plane("").press("e M down enter").shows("Mirror");
    // A selection of even width puts the mirror between two cells.
    assert_eq!(
        on_the_plane("").stretch("v", "1,0").answer("M", "sideways").press("space").cells(),
        "(0,0)|(1,0)"
    );
}

#[test]
fn a_state_is_picked_and_replaced() {
    let mut board = dashboard(
        "board = 'plane'\nrule = 'WireWorld'\nseed = 'x = 3, y = 1, rule = WireWorld CBA!'",
    );
    let states = |board: &mut HeadlessDashboard| {
        [-1, 0, 1, 2]
            .map(|x| board.timeline().snapshot().board.state(lifeboard::life::Point::new(x, 0)))
    };
    assert_eq!(
        states(board.press("e").answer("G", "-1,0").press("I right right right space")),
        [3, 2, 1, 3]
    );
    assert_eq!(states(board.answer("W", "3 to 2")), [2, 2, 1, 2]);
    board.answer("W", "0 1").shows("only within a selection");
}

#[test]
fn a_selection_shows_how_far_it_is_from_the_last() {
    let mut board = on_the_plane("");
    board
        .stretch("v", "2,2")
        .shows("3x3")
        .press("v")
        .answer("G", "30,-7")
        .press("v right")
        .shows("+30,-7");
}

#[test]
fn edits_of_a_few_cells_on_a_huge_board_all_stay_in_the_run() {
    let mut board = dashboard("seed = 'glider'\nboard = '4096x4096'\nmemory = 16");
    board.press("e");
    for _ in 0..6 {
        board.press("n L space");
    }
    let generations = board.timeline().run().script.keyframes().iter().map(|it| it.generation);
    assert_eq!(Vec::from_iter(generations), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(board.press("esc").answer("g", "0").cells(), GLIDER);
}

#[test]
fn an_edit_that_there_is_no_memory_for_is_refused_and_the_seed_stays() {
    let mut board = dashboard("seed = 'soup:1:512x512'\nboard = '512x512'\nmemory = 2");
    let seed = board.cells();
    board.press("e n space n space n").lacks("--memory");
    let before = board.cells();
    assert_eq!(board.press("space").shows("--memory").cells(), before);
    assert_eq!(board.press("esc").answer("g", "0").cells(), seed);
}
