//! Parents, unknown cells, and patterns to order.

use lifeboard::analysis::Fate;

use crate::dashboard::tests::*;

/// A Garden of Eden of 10×10 cells, which Heule, Hartman, Kwekkeboom and Noels found.
const GARDEN_OF_EDEN: &str =
    "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";

impl HeadlessDashboard {
    /// Waits until a search has put `text` on the screen, and then for whatever else is under way.
    #[track_caller]
    fn comes_to(&mut self, text: &str) -> &mut Self {
        self.until(|board| board.screen().contains(text));
        self.send(Event::FocusGained);
        self
    }

    fn fate(&self) -> (Fate, Option<u64>) {
        let analysis = self.timeline().findings().analysis.as_ref().unwrap();
        (analysis.fate(), analysis.period())
    }

    fn unknown_cells(&self) -> u128 {
        self.timeline().run().unknown.population()
    }

    /// Fills in the lines of the form from the top, and searches.
    fn ask_for(&mut self, key: &str, lines: &[&str]) -> &mut Self {
        self.press(key);
        lines.iter().for_each(|line| _ = self.write(line).press("tab"));
        self.press("enter")
    }
}

#[test]
fn a_word_forms_out_of_its_parents_and_the_run_pauses_there() {
    let mut board = dashboard("seed = 'text:Hi'");
    let word = board.cells();
    board.press("b b b").shows("This is where the run starts").lacks("Looking");
    board.press("enter").comes_to("become the seed in 1 generation");
    insta::assert_snapshot!(board.screen());
    board.press("b").comes_to("in 2 generations");
    assert_eq!(
        (board.timeline().film().start.generation, board.timeline().film().generations),
        (0, 2)
    );
    assert_eq!(board.press("space").seconds(3).cells(), word);
    assert_eq!(board.figures().0, 2);
    assert!(board.press("space").seconds(1).figures().0 > 2);
    assert_eq!(board.press("u u").cells(), word);
    assert_eq!(board.figures().0, 0);
}

#[test]
fn later_edits_stay_where_they_were_in_the_run_and_all_is_resumed() {
    let home = Home::new();
    let mut board = home.open("R-pentomino");
    board.answer("g", "5").press("e L L space esc");
    let edited = board.cells();
    board.press("<").comes_to("in 1 generation");
    assert_eq!(board.answer("g", "6").cells(), edited);
    board.press("e L U U esc").quit();
    let resumed = home.resume();
    assert_eq!((resumed.timeline().run().forms_at, resumed.unknown_cells()), (Some(1), 1));
}

#[test]
fn a_seed_that_starts_at_a_later_generation_keeps_its_numbers() {
    let mut board = dashboard("");
    board.press("/").send(Event::Paste("#CXRLE Pos=0,0 Gen=7\nx = 3, y = 1\n3o!".into()));
    board.press("ctrl-g <").comes_to("in 1 generation");
    assert_eq!((board.figures().0, board.timeline().run().forms_at), (6, Some(7)));
}

#[test]
fn a_garden_of_eden_is_said_to_be_one_with_the_part_at_fault_lit() {
    let mut board = on_the_plane(GARDEN_OF_EDEN);
    let garden = board.cells();
    board.press("b").click("Find a parent").comes_to("Garden of Eden");
    insta::assert_snapshot!(board.screen());
    assert_eq!(board.press("esc").lacks("Garden of Eden").cells(), garden);
}

#[test]
fn a_rule_that_cannot_be_solved_is_named_and_so_is_a_lack_of_memory() {
    dashboard("seed = 'block'\nrule = 'Bosco'")
        .press("b")
        .shows("where the run starts")
        .lacks("parent");
    for key in ["<", "!", "&", ">"] {
        dashboard("seed = 'soup'\nrule = 'Bosco'")
            .ignoring_fates()
            .press(key)
            .shows("a range of 5");
    }
    let mut board =
        dashboard("seed = 'soup:1:90x90'\nboard = 'plane'\nmemory = '8MiB'").ignoring_fates();
    board.press("<").comes_to("is unknown").shows("memory budget");
}

#[test]
fn a_drawing_is_made_still_in_one_step_of_undo() {
    for setting in ["board = 'plane'", "board = '9x8'", "edges = 'dead'", "rule = 'B3/S2-i34q'"] {
        let mut board = dashboard(&format!("seed = '3o!'\n{setting}"));
        let drawing = board.cells();
        board.press("!").comes_to("now it is still");
        assert_eq!(board.fate().0, Fate::Still, "{setting}");
        board.press("!").comes_to("It is still already");
        assert_eq!(board.press("u").cells(), drawing);
    }
}

#[test]
fn only_the_selection_is_made_still_and_other_cells_are_left_room() {
    let mut board =
        on_the_plane("(0,0)|(1,0)|(2,0)|(0,-5)|(1,-5)|(0,-6)|(1,-6)|(20,0)|(21,0)|(22,0)");
    board.press("e").answer("G", "0,0").press("v right right !").comes_to("now it is still");
    assert_eq!((board.figures().1, board.fate()), (14, (Fate::Oscillator, Some(2))));
}

#[test]
fn cells_that_cannot_be_still_together_are_lit() {
    on_the_plane("bo$3o$bo!").press("!").comes_to("No still life has all").lacks("Larger box");
    dashboard("").press("X !").shows("Draw some cells first");
}

#[test]
fn unknown_cells_are_painted_shown_turned_and_made_known_again() {
    let mut board = on_the_plane("(0,0)|(1,0)");
    board.press("e").answer("G", "0,0").press("U down right U");
    assert_eq!((board.cells().as_str(), board.unknown_cells()), ("(1,0)", 3));
    insta::assert_snapshot!(board.screen());
    assert_eq!(board.press("space").unknown_cells(), 2);
    assert_eq!(board.press("u").unknown_cells(), 3);
    assert_eq!(board.press("v up left r").unknown_cells(), 3);
    assert_eq!(board.cells(), "(1,1)");
    assert_eq!(board.press("U").unknown_cells(), 4);
    assert_eq!(board.press("v up left delete").unknown_cells(), 0);
    assert_eq!(board.press("u esc t").unknown_cells(), 4);
}

#[test]
fn none_in_this_box_offers_a_larger_one() {
    let mut board = on_the_plane("(0,0)|(1,0)|(2,0)");
    board.press("e").answer("G", "0,1").press("v right right U !");
    board.comes_to("There is no still life in this 3x2 box");
    board.click("Larger box").comes_to("now it is still");
    assert_eq!((board.fate().0, board.unknown_cells()), (Fate::Still, 0));
}

#[test]
fn finds_are_listed_with_their_facts_and_one_is_dropped_as_one_step() {
    let mut board = on_the_plane("block");
    board.press("&");
    insta::assert_snapshot!(board.screen());
    board.press("esc").ask_for("&", &["2", "0,0", "none", "any", "4x4"]);
    board.comes_to("4 finds, and there are no others");
    insta::assert_snapshot!(board.screen());
    board.write("toad").shows("xp2_7e").press("enter").shows("Dropped: toad");
    assert_eq!((board.figures().1, board.fate()), (10, (Fate::Oscillator, Some(2))));
    assert_eq!(board.press("u").figures().1, 4);
}

#[test]
fn a_spaceship_is_found_in_the_selection_by_clicks() {
    let mut board = dashboard("");
    board.press("X v right right right down down down t").write("ship").click("Do it").shows("4x4");
    board.click("Period").click("as the glider").click("Search").comes_to("1 find, and");
    assert_eq!(board.click("Drop it").figures().1, 5);
}

#[test]
fn a_find_floats_if_the_board_has_no_room_for_it() {
    let mut board = dashboard("seed = 'soup:1:20x20'\nboard = '20x20'");
    let soup = board.cells();
    board.ask_for(">", &["4", "1,1", "none", "5", "4x4"]).comes_to("1 find");
    assert_eq!(board.press("enter").shows("stamping").cells(), soup);
}

#[test]
fn the_box_is_no_larger_than_the_board_has_room_for_and_the_form_follows_it() {
    let mut board = dashboard("seed = 'block'\nboard = '7x7'");
    board
        .ask_for("&", &["3", "0,0", "none", "any", "3x9"])
        .comes_to("is no oscillator")
        .shows("3x5");
    board.press("enter").comes_to("is no oscillator").shows("5x5");
    board.press("enter").shows("no room for a larger box").press("ctrl-r").shows("5x5");
}

#[test]
fn a_long_search_is_seen_working_and_esc_stops_it() {
    let mut board = dashboard("");
    board.press("X").ask_for(">", &["7", "0,2", "none", "any", "16x14"]);
    board.comes_to("searching").shows("Looking for a 2c/7").comes_to("▒");
    board.press("ctrl-r").shows("16x14").press("enter esc").shows("Stopped").lacks("searching");
    assert_eq!(board.figures().1, 0);
}

#[test]
fn a_bad_line_of_the_form_is_named_and_nothing_is_lost() {
    let mut board = dashboard("");
    board.ask_for("&", &["5", "up"]).shows("Movement: expected");
    board.write("1,1").press("tab").write("C4").press("enter").shows("can't keep the symmetry");
    board.press("tab tab").write("300x2").press("enter").shows("at most 256x256").shows("C4");
}

#[test]
fn gliders_float_in_place_of_an_object_and_leave_it_there() {
    for config in ["board = 'plane'", "board = '40x30'"] {
        let mut board =
            dashboard(&format!("{config}\nseed = '(5,3)|(6,3)|(5,4)|(7,4)|(7,5)|(7,6)|(8,6)'"));
        let eater = board.cells();
        board.press("*").comes_to("1 way, and there are no others");
        assert_eq!(board.press("enter").shows("stamping").press("esc").cells(), eater);
        board.press("*").comes_to("no others").press("enter enter");
        assert_eq!(board.figures(), (0, 10));
        assert_eq!(board.answer("g", "100").cells(), eater);
    }
}

#[test]
fn a_synthesis_is_shown_colliding_and_can_be_wound_back() {
    let mut board = on_the_plane("pond");
    let pond = board.cells();
    insta::assert_snapshot!(board.press("*").comes_to("2 ways, and there are no others").screen());
    board.press("enter").press(&["b"; 40].join(" ")).press("enter");
    assert_eq!(board.answer("g", "100").cells(), pond);
}

#[test]
fn a_stamp_a_selection_and_an_object_of_the_census_can_be_synthesized() {
    let mut board = on_the_plane("block");
    board.float("boat").answer("G", "30,30").press("*").comes_to("no others").press("enter enter");
    assert_eq!(board.lacks("stamping").answer("g", "100").figures(), (100, 9));
    board.answer(":", "census").press("*").comes_to("6 ways").press("esc");
    board.press("e a *").comes_to("Synthesize").press("esc").shows("Copy");
}

#[test]
fn esc_stops_a_synthesis_and_keeps_its_finds() {
    let mut board = on_the_plane("pentadecathlon");
    board.press("*").comes_to("so far").press("esc").shows("Stopped, with").shows("3 gliders");
    board.press("esc").lacks("Synthesize");
    on_the_plane("acorn").press("*").comes_to("These cells are no still");
}

#[test]
fn a_synthesis_keeps_its_aim_under_the_pointer_and_spares_the_object_once_it_is_moved() {
    let mut board = on_the_plane("eater");
    let eater = board.cells();
    board.press("*").comes_to("no others").press("enter");
    board.mouse(crossterm::event::MouseEventKind::Moved, 5, 5).press("enter");
    assert_eq!(board.answer("g", "100").cells(), eater);
    board.press("*").comes_to("no others").press("enter").answer("G", "50,50").press("enter");
    assert_eq!(board.figures(), (100, 17));
}
