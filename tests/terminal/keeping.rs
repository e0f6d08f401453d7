//! The user's work outlasts the process, however that ends.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::session::{Home, Session};

#[test]
fn a_drawing_outlasts_a_kill() {
    let home = Home::new();
    let mut session = Session::dashboard(&home, &["--paused"]);
    session.send("Xdlll");
    home.until(|home| home.populations() == [4]);
    session.signal("KILL");
    Session::dashboard(&home, &["--resume"]).sees("Population 4 ");
}

#[test]
fn two_dashboards_that_end_together_keep_both_drawings() {
    let home = Home::new();
    let mut sessions =
        [("Xdl", "Population 2 "), ("Xdll", "Population 3 ")].map(|(keys, drawn)| {
            let mut session = Session::dashboard(&home, &["block", "--paused"]);
            session.send(keys).sees(drawn);
            session
        });
    sessions.iter_mut().for_each(|session| _ = session.signal("HUP"));
    sessions.iter_mut().for_each(|session| assert!(session.ends().0));
    assert_eq!(home.populations(), [2, 3]);
}

#[test]
fn only_a_plain_launch_offers_the_last_work() {
    let home = Home::new();
    Session::dashboard(&home, &["text:HI"]).send("q").ends();
    let mut session = Session::dashboard(&home, &["block"]);
    assert!(!session.sees("Still life").terminal.screen().contents().contains("Resume"));
    Session::dashboard(&home, &[]).click("Resume").sees("Board ─ HI");
}

/// Something that the user has made, which is like nothing else that they have made.
#[derive(Debug)]
enum Piece {
    /// A cell in the row `ROW`, by its x.
    Cell(i64),
    /// A mark or a comment.
    Word(String),
}

const ROW: i64 = 500;
const ESC: &str = "\x1b";

impl Piece {
    fn is_in(&self, home: &Home) -> bool {
        home.work().iter().any(|(record, boards)| match self {
            Self::Cell(x) => boards.iter().any(|it| it.live_cells().any(|cell| cell == (*x, ROW))),
            Self::Word(word) => record.contains(&format!("\"{word}\"")),
        })
    }
}

/// Makes the piece with this `number` on the board, and waits until it is on the disk.
fn make_a_piece(
    number: i64,
    random: &mut impl RngExt,
    session: &mut Session,
    home: &Home,
) -> Piece {
    let x = 10 * number;
    let word = format!("word{number}");
    let piece = match random.random_range(0..4) {
        0 => {
            session.send("'").sees("Mark this place").send(&format!("{word}\r"));
            Piece::Word(word)
        }
        1 => {
            session.send(":name and comments\r").sees("Add a comment").send("\x1b[A\r");
            session.sees("An empty line").send(&format!("{word}\r")).lacks("An empty line");
            session.send(ESC).lacks("Add a comment");
            Piece::Word(word)
        }
        _ => {
            session.send("e").sees("drawing").send(&format!("sG{x},{ROW}\r e"));
            Piece::Cell(x)
        }
    };
    home.until(|home| piece.is_in(home));
    session.lacks("Mark this place").lacks("─ drawing");
    piece
}

#[test]
fn every_piece_of_work_is_found_again_after_kills_at_random_moments() {
    // Each of these makes the work on the board move to another entry, or come back from one.
    const UPHEAVALS: [&str; 9] =
        ["Xe", "\x0e", "\x0e{\x17", "n", "nnr", "RWireWorld\r", "RLife\r", "Xeu", "w\tw"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(30);
    let home = Home::new();
    let open = |argument: &str| Session::dashboard(&home, &[argument, "--paused"]);
    let mut sessions = [open("--plane"), open("--plane")];
    let mut pieces = Vec::new();
    for number in 1..=36 {
        let session = &mut sessions[random.random_range(0..2)];
        let detour = random.random_range(0..8);
        match detour {
            // The tour's torus is too small for the row.
            0 => _ = session.send("w").sees("1 of 7").send("t").lacks("torus"),
            1 => {
                session.send("\x0eR").sees("Apply").send("Life\r").lacks("Apply");
                session.send("O").sees("the seed apg:").send("\r").sees("back to the hunt");
            }
            2 => {
                pieces.push(Piece::Cell(-number));
                session.send(&format!("/({},{ROW})", -number)).sees("1 cell").send("\x07");
                home.until(|home| pieces[pieces.len() - 1].is_in(home));
            }
            _ => {}
        }
        pieces.push(make_a_piece(number, &mut random, session, &home));
        if detour > 1 && random.random_bool(0.5) {
            continue;
        }
        // The kill is to land before, during or after the writing of what these keys change.
        session.send(UPHEAVALS.choose(&mut random).unwrap());
        std::thread::sleep(std::time::Duration::from_millis(random.random_range(190..230)));
        session.signal("KILL").child.wait().unwrap();
        *session = open(if random.random_bool(0.7) { "--resume" } else { "--plane" });
        assert!(!session.terminal.screen().contents().contains("could not be read"));
    }
    sessions.iter_mut().for_each(|session| _ = session.signal("KILL").child.wait());
    for piece in pieces {
        assert!(piece.is_in(&home), "{piece:?} is lost");
    }
}
