//! Makes work at random in two dashboards at once, stops them at random, and looks for all of it.

use lifeboard::life::{Point, Rule};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::dashboard::document::Run;
use crate::dashboard::tests::*;

/// Something that the user has made, which is like nothing else that they have made.
#[derive(Debug, PartialEq)]
enum Piece {
    Cell { at: Point, state: u8, generation: u64 },
    Mark(String),
    Name(String),
    Comment(String),
}

impl Piece {
    fn is_in(&self, run: &Run) -> bool {
        match self {
            Self::Cell { at, state, generation } => run.script.keyframes().iter().any(|keyframe| {
                keyframe.generation == *generation && keyframe.board.unpack().state(*at) == *state
            }),
            Self::Mark(name) => run.marks.iter().any(|it| it.name == *name),
            Self::Name(name) => run.description().name() == Some(name),
            Self::Comment(text) => run.description().comments().any(|it| it == text),
        }
    }
}

struct User {
    random: Xoshiro256PlusPlus,
    pieces: Vec<Piece>,
    /// This makes each piece differ from the others.
    count: i64,
}

impl User {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    /// Returns a cell that is far from the origin, and from every other that it has returned.
    fn fresh_cell(&mut self) -> Point {
        self.count += 1;
        Point::new(-190 + self.count % 90 * 4, 100 + self.count / 90 * 4)
    }

    fn fresh_word(&mut self) -> String {
        self.count += 1;
        format!("word{}", self.count)
    }

    fn note_the_cell(&mut self, at: Point, board: &HeadlessDashboard) {
        let present = board.timeline().snapshot();
        let state = present.board.state(at);
        assert_ne!(state, 0);
        self.pieces.push(Piece::Cell { at, state, generation: present.generation });
    }

    /// Makes one piece of work on the board.
    fn make_something(&mut self, board: &mut HeadlessDashboard) {
        match self.random.random_range(0..6) {
            0..=2 => {
                let cell = self.fresh_cell();
                board.press("e s").answer("G", &cell.to_string());
                if board.timeline().snapshot().board.state(cell) == 0 {
                    self.note_the_cell(cell, board.press("space"));
                }
                board.press("esc");
            }
            3 => {
                let name = self.fresh_word();
                board.answer("'", &name);
                self.pieces.push(Piece::Mark(name));
            }
            4 => {
                // To give another name is to delete the one that was there.
                self.pieces
                    .retain(|it| !matches!(it, Piece::Name(_) if it.is_in(board.timeline().run())));
                let name = self.fresh_word();
                board.name_it(&name);
                self.pieces.push(Piece::Name(name));
            }
            _ => {
                let text = self.fresh_word();
                board
                    .answer(":", "name and comments")
                    .press("up")
                    .answer("enter", &text)
                    .press("esc");
                self.pieces.push(Piece::Comment(text));
            }
        }
    }

    fn do_something(&mut self, board: &mut HeadlessDashboard) {
        match self.random.random_range(0..20) {
            0..=6 => self.make_something(board),
            7 | 8 => {
                let cell = self.fresh_cell();
                self.note_the_cell(cell, board.answer("/", &cell.to_string()).press("space"));
            }
            9 | 10 => _ = board.press(self.pick(&["n", "n n", "b", "r", "P", "u ctrl-r"])),
            11 | 12 => _ = board.press(self.pick(&["ctrl-n", "ctrl-w", "{", "}"])),
            13 => _ = board.answer(":", "reopen the tab").press("esc"),
            14 => _ = board.answer("R", self.pick(&["Life", "WireWorld", "LifeHistory"])),
            15 if board.figures().1 > 1 => _ = board.press(self.pick(&["e a x esc", "X esc"])),
            15 | 16 => _ = board.answer("/", self.pick(&["block", "soup:1:5x5"])),
            17 => {
                let downs = self.pick(&["down", "down down", "down down down"]);
                board
                    .press("ctrl-o")
                    .press(downs)
                    .press(self.pick(&["enter", "ctrl-y"]))
                    .press("esc");
            }
            18 => {
                self.make_something(board.press("w"));
                self.make_something(board.press("tab"));
                if self.random.random_bool(0.7) {
                    board.press("w");
                }
            }
            _ if board.timeline().snapshot().rule == Rule::conway() => {
                board.press("O").until(|it| it.screen().contains("the seed apg:")).press("space");
                self.make_something(board.press("enter"));
                if self.random.random_bool(0.7) {
                    board.press("esc esc");
                }
            }
            _ => {}
        }
    }

    /// Quits, or else kills the dashboard with some changes on their way to the disk.
    fn stop(&mut self, mut board: HeadlessDashboard) {
        if self.random.random_bool(0.4) {
            assert!(board.quit().outcome.is_ok());
            return;
        }
        board.press_in_haste(self.pick(&["X", "ctrl-w", "ctrl-n", "n", "]"]));
        let jobs = board.app.context.services.jobs.clone();
        drop(board);
        while jobs.tally().started > jobs.tally().finished {
            std::thread::yield_now();
        }
    }

    #[track_caller]
    fn finds_everything_in(&self, home: &Home, seed: u64) {
        let tabs = Vec::from_iter(home.workspaces().into_iter().flat_map(|it| it.tabs));
        for piece in &self.pieces {
            assert!(tabs.iter().any(|tab| piece.is_in(&tab.run)), "seed {seed} has lost {piece:?}");
        }
    }
}

#[test]
fn every_piece_of_work_is_found_again() {
    for seed in 0..6 {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut user = User { random, pieces: Vec::new(), count: 0 };
        let home = Home::new();
        let mut boards = vec![home.open("block"), home.open_with("board = '400x400'", "")];
        for _ in 0..80 {
            let mut board = boards.swap_remove(user.random.random_range(0..2));
            user.do_something(&mut board);
            if board.app.context.workspace.is_on_a_detour() || user.random.random_bool(0.1) {
                user.stop(board);
                user.finds_everything_in(&home, seed);
                board = if user.random.random_bool(0.6) { home.resume() } else { home.open("") };
            }
            boards.push(board);
        }
        boards.into_iter().for_each(|board| user.stop(board));
        user.finds_everything_in(&home, seed);
        assert!(user.pieces.len() > 20);
    }
}
