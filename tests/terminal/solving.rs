//! The three jobs of the solver, and its commands at a terminal.

use lifeboard::Pattern;

use crate::session::{Home, Session};

#[test]
fn a_word_forms_out_of_noise_and_is_saved_as_an_animation() {
    let home = Home::new();
    let mut session = Session::dashboard(&home, &["text:HELLO", "--paused"]);
    session.sees("Population 134").send("b").sees("Find a parent").send("\r");
    session.sees("the seed in 1 generation").send("b").sees("the seed in 2 generations");
    session.click("Save a GIF").sees("Generations 0 to 2").send("\r").sees("Saved");
    session.send(" ").sees("Generation 2 ").sees("Population 134").sees("paused");

    let start = Pattern::load(home.0.path().join("hello-0.gif")).unwrap();
    assert_eq!(start.advanced(2).unwrap().population(), 134);
}

#[test]
fn a_drawing_is_made_still() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("X").sees("drawing").send("dlld").sees("Population 3 ");
    session.click("make it still").sees("Added 4 cells").sees("Population 7 ");
    session.send("\r").sees("eater 1");
}

#[test]
fn a_spaceship_is_found_among_unknown_cells_once_the_box_is_large_enough() {
    let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
    session.send("X").sees("drawing").send("vljU").sees("is unknown");
    session.send(">").sees("Find a spaceship").sees("2x2").click("Search");
    session.sees("There is no c/4 diagonal spaceship").click("Larger box");
    session.sees("1 find, and there are no others").sees("xq4_153").click("Drop it");
    session.sees("Dropped: glider").sees("Population 5 ").send("u").sees("Population 0 ");
}

#[test]
fn a_command_shows_that_it_is_searching_and_answers_ctrl_c() {
    let arguments = ["find", "40x12", "--period", "7", "--move", "0,2"];
    let mut session = Session::open(&Home::new(), &arguments);
    session.sees("Searching for").send("\x03").sees("Unknown: the search was stopped");
    assert!(session.ends().0);
}
