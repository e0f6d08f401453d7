//! A round and a puzzle, won and lost, by keys alone in ASCII and without colour.

use vt100::Screen;

use crate::session::{Home, Session};

fn plain_dashboard(home: &Home, seed: &str) -> Session {
    Session::open_with(home, &[seed, "--ascii"], &[("NO_COLOR", "1")])
}

/// Works out from the screen whether the middle cell of a round of one cell is alive next. The
/// cells are eight columns wide and four rows high.
fn lives_next(screen: &Screen) -> bool {
    let mut lines = screen.rows(0, 80).zip(0..);
    let (column, row) = lines
        .find(|(line, _)| line.starts_with("|  0"))
        .map(|(line, row)| (line.find('?').unwrap() as u16, row))
        .unwrap();
    let is_alive = |x: u16, y: u16| {
        let cell = screen.cell(row + 4 * y - 4, column + 8 * x - 8).unwrap();
        cell.inverse() || cell.contents() == "#"
    };
    let block = (0..9).filter(|at| is_alive(at % 3, at / 3)).count();
    block == 3 || (block == 4 && is_alive(1, 1))
}

/// Waits for a round of one cell, and answers it rightly or wrongly.
fn answer(session: &mut Session, is_right: bool) -> &mut Session {
    let lives = lives_next(session.sees("[d Dead]").terminal.screen());
    session.send(if lives == is_right { "a" } else { "d" })
}

#[test]
fn a_round_is_won_and_another_is_lost() {
    let mut session = plain_dashboard(&Home::new(), "glider");
    session
        .sees("Population")
        .send(":")
        .sees("Menu")
        .send("play\r")
        .sees("A small board")
        .send("\r");
    answer(&mut session, true).sees("Right!").sees("1 of 5").send("\r");
    answer(&mut session, false).sees("Not this time").sees("(0,0)");
    assert!(session.terminal.screen().contents().is_ascii());
    session.send("\x1b").sees("1 in a row").send("\x1b").sees("Population 5 ");
}

#[test]
fn a_puzzle_is_lost_and_then_won_and_the_attempt_and_the_stars_are_kept() {
    let home = Home::new();
    let mut session = plain_dashboard(&home, "puzzle:blink");
    session.sees("Puzzle 2 of 16").send(" h ").sees("2 of 5").send("\r");
    session.sees("Not yet").sees("Every cell is dead").send("\r").sees("2 of 5");
    assert!(session.send("q").ends().0);

    let mut session = plain_dashboard(&home, "puzzle:blink");
    session
        .sees("2 of 5")
        .send("hh ")
        .sees("3 of 5")
        .send("\r")
        .sees("Solved! ***")
        .sees("That is par!");
    assert!(session.terminal.screen().contents().is_ascii());
    assert!(session.send("q").ends().0);
    assert!(home.populations().is_empty());

    let mut session = plain_dashboard(&home, "glider");
    session.sees("Population").send("W").sees("solved 1 of 16").sees("Blink ***");
}

#[test]
fn a_mistake_in_a_puzzle_is_reported_before_the_dashboard_opens() {
    let home = Home::new();
    std::fs::write(home.0.path().join("a.puzzle"), "puzzle: A\ntask: B\ngaol: still\n").unwrap();
    let mut session = Session::open(&home, &["a.puzzle"]);
    assert!(!session.sees("a.puzzle: line 3, column 1: `gaol` is not one of").ends().0);
}
