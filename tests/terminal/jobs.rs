//! Each of the usual jobs, done at 80x24 once by clicks and once through the menu.

use crate::session::{Home, Session};

const ENTER: &str = "\r";

impl Session {
    fn menu(&mut self, words: &str) -> &mut Self {
        self.send("\x10").sees("Type what you want").send(words).send(ENTER)
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Clicks an entry of the menu, for the jobs that have no button on the first screen. The wheel
    /// turns the list.
    fn click_in_the_menu(&mut self, title: &str) -> &mut Self {
        self.click("menu").sees(" 1 of ");
        while !self.terminal.screen().contents().contains(&format!("  {title}  ")) {
            let before = self.terminal.screen().contents();
            self.send("\x1b[<65;10;10M").until(|screen| screen.contents() != before);
        }
        self.click(&format!(" {title}  "))
    }
}

type Way = fn(&mut Session) -> &mut Session;

/// Starts `seed` paused, and expects each of the two ways to lead to all of `signs`.
#[track_caller]
fn job(seed: &str, by_clicks: Way, by_the_menu: Way, signs: &[&str]) {
    for way in [by_clicks, by_the_menu] {
        let home = Home::new();
        std::fs::write(home.0.path().join("mine.rle"), "x = 7, y = 1\n7o!").unwrap();
        let mut session = Session::dashboard(&home, &[seed, "--paused"]);
        way(&mut session);
        signs.iter().for_each(|sign| _ = session.sees(sign));
    }
}

#[test]
fn try_a_classic() {
    job(
        "block",
        |it| it.click("patterns").click("copperhead").click("Run"),
        |it| it.menu("copperhead"),
        &["Spaceship, c/10"],
    );
}

#[test]
fn type_your_own_cells() {
    const CELLS: &str = "(0,1)|(1,1)|(2,1)";
    job(
        "block",
        |it| it.click("or glider").send(CELLS).click("enter Run"),
        |it| it.menu("type a seed").send(CELLS).send(ENTER),
        &["Oscillator, period 2"],
    );
}

#[test]
fn see_who_will_be_born_and_who_will_die() {
    job(
        "blinker",
        |it| it.click("neighbours").click("n Step"),
        |it| it.menu("neighbours").menu("step"),
        &["Generation 1 ", "3+", "1↓"],
    );
}

#[test]
fn draw() {
    job(
        "block",
        |it| it.click("Draw").click("empty").sees("Population 0").click_at(20, 8).click_at(24, 8),
        |it| it.menu("clear").menu("pen").menu("move right"),
        &["Population 2 "],
    );
}

#[test]
fn go_back_to_something_that_you_made() {
    fn replace_it(session: &mut Session) -> &mut Session {
        session.send("s").sees("random soup")
    }
    job(
        "text:HI",
        |it| {
            replace_it(it)
                .click_in_the_menu("Recent work")
                .sees("Your work")
                .sees("1 tab")
                .click("Open")
        },
        |it| replace_it(it).menu("recent work").sees("1 tab").menu("confirm"),
        &[" HI "],
    );
}

#[test]
fn add_a_pattern_to_what_is_there() {
    job(
        "block",
        |it| it.click("patterns").click("Add to the board").click("Turn").click_at(10, 6),
        |it| {
            it.menu("patterns")
                .menu("add to the board")
                .sees("stamping")
                .menu("turn")
                .menu("move far left")
                .menu("drop")
        },
        &["Population 9 "],
    );
}

#[test]
fn build_a_collision() {
    job(
        "block",
        |it| {
            it.click("patterns")
                .click("Add to the board")
                .click("Later")
                .sees("Phase +1")
                .click("Later")
        },
        |it| {
            it.menu("patterns")
                .menu("collision")
                .sees("stamping")
                .menu("step")
                .sees("Phase +1")
                .menu("step")
        },
        &["Phase +2", "If dropped here:"],
    );
}

#[test]
fn find_out_what_something_is() {
    job("toad", |it| it.click("facts"), |it| it.menu("what is it"), &["xp2_7e"]);
}

#[test]
fn browse_a_folder_of_patterns() {
    job(
        "block",
        |it| {
            it.click("or glider")
                .click("./")
                .sees("browses it")
                .click("enter Run")
                .sees("mine.rle, 7 cells")
                .click("Open paused")
        },
        |it| {
            it.menu("folder")
                .sees("browses it")
                .send(ENTER)
                .sees("mine.rle, 7 cells")
                .menu("open paused")
        },
        &["Population 7 ", "paused"],
    );
}

#[test]
fn open_a_pattern_from_the_web() {
    const TEXT: &str = "#N Pasted\rx = 3, y = 3\rbo$2bo$3o!";
    job(
        "block",
        |it| it.click("or glider").paste(TEXT).click("enter Run"),
        |it| it.menu("web").paste(TEXT).send(ENTER),
        &[" Pasted ", "running"],
    );
}

#[test]
fn move_through_time() {
    job(
        "R-pentomino",
        |it| it.click("+").sees("Settles at").click("◆"),
        |it| it.menu("faster").menu("jump").send("1103").send(ENTER),
        &["60/s", "Generation 1,103"],
    );
}

#[test]
fn leave_the_torus_for_the_plane() {
    job(
        "glider",
        |it| {
            it.click("Torus ▾")
                .click("Plane")
                .click("Apply")
                .sees("Plane ▾")
                .click_in_the_menu("Follow")
        },
        |it| it.menu("plane").sees("Plane ▾").menu("follow"),
        &["Plane ▾", "following"],
    );
}

#[test]
fn try_other_rules() {
    job(
        "block",
        |it| it.click("Life ▾").click("Seeds").click("Apply"),
        |it| it.menu("seeds"),
        &["Seeds B2/S ▾"],
    );
}

#[test]
fn put_walls_round_the_board() {
    job(
        "block",
        |it| it.click("Torus ▾").click("Walls").click("Apply"),
        |it| it.menu("walls"),
        &["Walls ▾"],
    );
}

#[test]
fn hunt_for_rare_objects() {
    job(
        "block",
        |it| it.click_in_the_menu("Hunt").sees("Its soup is").click("Watch "),
        |it| it.menu("rare").sees("Its soup is").send(ENTER),
        &["back to the hunt"],
    );
}

#[test]
fn save_a_picture() {
    job(
        "block",
        |it| it.click_in_the_menu("Save").click("block-0.png").click("Save "),
        |it| it.menu("screenshot").send(ENTER),
        &["Saved block-0.png"],
    );
}

#[test]
fn just_watch() {
    let fills_the_screen: Way =
        |it| it.until(|screen| screen.rows(0, 80).filter(|row| row.contains('▄')).count() > 22);
    for way in [|it| it.click_in_the_menu("Screensaver"), |it| it.menu("watch")] as [Way; 2] {
        let mut session = Session::dashboard(&Home::new(), &["block", "--paused"]);
        fills_the_screen(way(&mut session))
            .send("\x1b[<35;9;9M")
            .click("Show the panes")
            .sees("Population");
    }
}

/// This is the tutorial on building a circuit, key for key.
#[test]
fn turn_the_stream_of_a_gun_twice_eat_it_and_post_the_result() {
    use base64::Engine;

    let mut session = Session::dashboard(&Home::new(), &["Simkin glider gun", "--paused"]);
    for (part, place, words, effect) in [
        ("Snark", "-60,-60", "north-east", "turns the glider 90° to the north-east"),
        ("Snark", "-15,-105", "south-east", "turns the glider 90° to the south-east"),
        ("eater", "25,-70", "eats", "eats the glider"),
    ] {
        session
            .send(&format!("/{part}\x14"))
            .sees("stamping")
            .send(&format!("G{place}{ENTER}A{words}"));
        session.sees("in all").sees(effect).send(ENTER).sees("Dropped");
    }
    session.send("\x19").sees("Copied");
    let sent = String::from_utf8_lossy(&session.raw);
    let encoded = sent.rsplit("\x1b]52;c;").next().unwrap().split(['\x1b', '\x07']).next().unwrap();
    let post =
        String::from_utf8(base64::prelude::BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
    assert!(
        post.contains("#C Period: 120\n") && post.contains("#C Minimum rule: B3/S23\n"),
        "{post}"
    );
    let game = lifeboard::GameOfLife::from_pattern(&post.parse().unwrap()).unwrap();
    assert_eq!(
        (game.population(), game.analyze(2000).unwrap().period()),
        (36 + 2 * 52 + 7, Some(120))
    );
}

/// These are the keys of `docs/tutorial.md`, section by section.
#[test]
fn follow_the_tutorial() {
    const CTRL_G: &str = "\x07";
    let [up, right, left] = ["\x1b[A", "\x1b[C", "\x1b[D"];
    let home = Home::new();
    let mut session = Session::dashboard(&home, &[]);
    session.send("/(0,1)|(1,1)|(2,1)").sees("3 cells").send(CTRL_G).sees("Oscillator, period 2");
    session.send("N").sees("3+").send("nn").sees("Generation 2 ").send("b").sees("Generation 1 ");
    session.send("Npglider").sees("Five cells that walk").send(ENTER).sees("Spaceship, c/4");
    session.send("/text:HELLO\t20").send(ENTER).sees("Finished 20 generations");
    session.send("#\x7f").send(ENTER).sees("no limit").sees("running");
    session.send("X").sees("Population 0 ").send(&format!(" {right} {right} {up} {up}{left} "));
    session.sees("Population 5 ").send(ENTER).sees("running").sees("Spaceship, c/4");
    session.send("/R-pentomino").send(ENTER).sees("Settles at 1,103");
    session.send("g1103").send(ENTER).sees("Generation 1,103 ").send("f").sees("8 blocks");
    session.send("\x13").sees(".rle").send("ash.png").send(ENTER).sees("Saved");
    session.click("8 blocks").sees("Next of its kind").send("\x1b").sees("patterns");
    assert!(session.send("q").ends().0 && home.0.path().join("ash.png").exists());
}
