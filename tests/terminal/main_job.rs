//! The main job, by keys and by mouse: a seed, a count, a torus and a speed.

use crate::session::{Home, Session};

const GLIDER: &str = "(1,0)|(2,1)|(0,2)|(1,2)|(2,2)";
const BLINKER: &str = "(0,1)|(1,1)|(2,1)";
const ENTER: &str = "\r";
const MOUSE_ON: &str = "\x1b[?1000h";
const MOUSE_OFF: &str = "\x1b[?1000l";

impl Session {
    /// Waits until there is a live cell in the top rows of the board, and none in the others.
    fn sees_cells_only_at_the_top(&mut self) -> &mut Self {
        self.until(|screen| {
            let has_cells = Vec::from_iter(screen.rows(1, 54).map(|row| row.contains(['█', '▄'])));
            has_cells[1..9].contains(&true) && !has_cells[9..19].contains(&true)
        })
    }
}

#[test]
fn by_keys() {
    let mut session = Session::dashboard(&Home::new(), &[]);
    session.sees("Speed").sees("Time").sees("the edges wrap round");
    session.send(&format!("{GLIDER}\t84")).sees("5 cells").send(ENTER).sees("for few cells");
    session.send("++++").sees("60/s").sees("Finished 84 generations").sees("Generation 84 ");
    // The glider has left at the bottom, and has come back at the top.
    session.sees_cells_only_at_the_top().sees("╎");
    session.send("/toad").sees("6 cells").send(ENTER).sees("Oscillator").sees("Finished 84");
    session.send(&format!("/{BLINKER} 3")).sees("3 cells").send(ENTER).sees("Finished 3 gen");
    session.sees("# 3 ").send(" ").sees("running").lacks("Finished");
    session.send("/(0,1)|(0,2) 1e9").sees("2 cells").send(ENTER).sees("Try (0,1)|(1,1)|(2,1)");
    session.sees("Generation 1 ").sees("paused");
}

#[test]
fn by_mouse() {
    let mut session = Session::dashboard(&Home::new(), &[]);
    session.click("or glider").click("text:HELLO").sees("enter runs it");
    session.click("no limit").send("12").click("+").sees("60/s").click("enter Run");
    session.sees(" HELLO ").sees("Finished 12 generations").sees("Generation 12 ");
    session.click(" - ").sees("30/s").click("Run again").lacks("Finished").sees("Finished 12");
    session.click("text:HELLO").send(BLINKER).sees("3 cells").click("enter Run");
    session.sees("Oscillator").sees("Finished 12").click("Go on").sees("running").click("Pause");
    session.sees("paused").click("Restart").sees("Generation 0 ");
}

#[test]
fn a_speed_that_is_given_with_a_pattern_is_for_that_pattern() {
    Session::dashboard(&Home::new(), &["pulsar", "--speed", "max"])
        .sees(" max ")
        .send("s")
        .sees("30/s");
    Session::dashboard(&Home::new(), &["--speed", "max"])
        .send("/toad\r")
        .sees("period 2")
        .sees(" max ");
}

#[test]
fn the_mouse_can_be_left_to_the_terminal() {
    let home = Home::new();
    std::fs::write(home.0.path().join("my.toml"), "mouse = false").unwrap();
    let mut session = Session::dashboard(&home, &["block", "--config", "my.toml"]);
    assert_eq!(session.count(MOUSE_ON), 0);
    session.send(":mouse\r").sees("works the dashboard again");
    assert_eq!((session.count(MOUSE_ON), session.count(MOUSE_OFF)), (1, 0));
    session.send(":mouse\r").sees("now selects text");
    assert_eq!((session.count(MOUSE_ON), session.count(MOUSE_OFF)), (1, 1));
    assert!(session.send("q").ends().0);
}
