//! Tests of the drawings and boards that are kept in the state folder.

use std::cell::Cell;
use std::fs;

use tempfile::TempDir;

use super::*;
use crate::Pattern;
use crate::dashboard::{Ending, FirstRun, ScreenLayout, StateFolder};

use crate::seed::{Origin, Seed};

/// A state folder, and the number of dashboards that have been opened on it.
struct Home(TempDir, Cell<u64>);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap(), Cell::new(0))
    }

    fn folder(&self) -> StateFolder {
        StateFolder(Some(self.0.path().join("state")))
    }

    fn open(&self, seed: &str) -> HeadlessDashboard {
        let opened = HeadlessDashboard::opening(
            "board = 'plane'",
            ScreenLayout::new(80, 24, false),
            |settings, placement| {
                let seed = Seed::read(
                    seed,
                    Origin::Dashboard,
                    &placement.read_options(Default::default()),
                )?;
                Ok((FirstRun::of_seed(&seed, placement, settings)?, Some(self.for_one_more())))
            },
        );
        opened.unwrap()
    }

    fn resume(&self) -> HeadlessDashboard {
        let opened = HeadlessDashboard::opening(
            "",
            ScreenLayout::new(80, 24, false),
            |settings, placement| {
                Ok((
                    FirstRun::resumed(self.folder().resume()?, placement, settings)?,
                    Some(self.for_one_more()),
                ))
            },
        );
        opened.unwrap()
    }

    fn for_one_more(&self) -> (StateFolder, u64) {
        (self.folder(), self.1.replace(self.1.get() + 1))
    }

    fn quit(&self, board: &mut HeadlessDashboard) -> Ending {
        Ending::of(&mut board.app.context)
    }

    /// Returns the populations of the kept drawings, in rising order.
    fn drawings(&self) -> Vec<u128> {
        let drawings = self.folder().drawings().into_iter();
        let mut populations: Vec<u128> =
            drawings.map(|drawing| Pattern::load(drawing.path).unwrap().population()).collect();
        populations.sort();
        populations
    }

    /// Makes every file so far an hour older, since file times are coarser than a test is quick.
    fn let_an_hour_pass(&self) {
        for file in fs::read_dir(self.folder().0.unwrap()).unwrap().flatten() {
            let earlier = file.metadata().unwrap().modified().unwrap() - Duration::from_secs(3600);
            fs::File::options()
                .write(true)
                .open(file.path())
                .unwrap()
                .set_modified(earlier)
                .unwrap();
        }
    }
}

#[test]
fn a_drawing_is_kept_as_it_is_made_and_each_in_one_file() {
    for (keys, expected) in [
        ("e d l l", &[3][..]),
        ("e space esc s u e l space", &[2]),
        ("e space esc X d l l", &[1, 3]),
        ("e d l d a x", &[2]),
        ("e space esc p down enter", &[1]),
    ] {
        let home = Home::new();
        home.open("").press(keys);
        assert_eq!(home.drawings(), expected, "{keys}");
    }
}

#[test]
fn a_drawing_that_has_left_the_run_is_not_overwritten_from_its_old_generation() {
    let home = Home::new();
    let mut board = home.open("block");
    board.answer("g", "10").press("e L d l l esc esc").answer("g", "5").answer("R", "HighLife");
    board.answer("g", "10").press("e L space");
    assert_eq!(home.drawings(), [5, 7]);
}

#[test]
fn dashboards_never_overwrite_each_others_drawings() {
    let home = Home::new();
    let (mut first, mut second) = (home.open(""), home.open(""));
    home.quit(first.press("e space"));
    home.quit(second.press("e d l"));
    let mut resumed = home.resume();
    home.quit(home.open("").press("e d l l"));
    home.quit(resumed.press("e L d l"));
    assert_eq!(home.drawings(), [1, 2, 3, 4]);
}

#[test]
fn a_drawing_that_dies_is_resumed_as_it_was_drawn() {
    let home = Home::new();
    let mut board = home.open("");
    let drawn = board.press("e d l l l l l d").cells();
    assert_eq!(board.press("enter").seconds(7).figures().1, 0);
    assert!(home.quit(&mut board).outcome.is_ok());
    assert_eq!(home.resume().cells(), drawn);
}

#[test]
fn a_drawing_that_ran_on_is_resumed_where_it_was_with_the_way_back() {
    let home = Home::new();
    let mut board = home.open("");
    let drawn = board.press("e d l l l d esc").cells();
    home.quit(board.press("n n n"));
    let mut resumed = home.resume();
    assert_eq!(resumed.figures(), (3, 6));
    assert_eq!(resumed.press("r").cells(), drawn);
}

#[test]
fn neither_clearing_a_resumed_board_nor_a_soup_takes_its_place() {
    let home = Home::new();
    home.quit(home.open("").press("e d l l"));
    for keys in ["X", "e a x", "s"] {
        home.let_an_hour_pass();
        home.quit(home.resume().press(keys));
        assert_eq!(home.resume().figures().1, 3, "{keys}");
    }
}

#[test]
fn the_browser_lists_the_drawings_newest_first() {
    let home = Home::new();
    home.open("").press("e space");
    home.let_an_hour_pass();
    home.open("").press("e d l");
    let mut board = home.open("glider");
    let screen = board.press("p").shows("Start here").press("up up").shows("2 cells").screen();
    assert!(screen.find("my drawing, just now") < screen.find("my drawing, 1 hour ago"));
    assert_eq!(board.press("down enter").cells(), "(0,0)");
}

#[test]
fn a_failure_to_keep_is_shown_at_once_and_fails_the_exit() {
    let home = Home::new();
    fs::write(home.folder().0.unwrap(), "in the way").unwrap();
    let mut board = home.open("");
    board.press("e space").shows("not being kept").press("l").shows("not being kept");
    assert!(home.quit(&mut board).outcome.is_err());

    fs::remove_file(home.folder().0.unwrap()).unwrap();
    board.press("space").lacks("not being kept");
    assert!(home.quit(&mut board).outcome.is_ok());
}

#[test]
#[cfg(unix)]
fn the_folder_is_private_even_if_it_was_made_before() {
    use std::os::unix::fs::PermissionsExt;
    let (home, open_to_all) = (Home::new(), fs::Permissions::from_mode(0o755));
    let path = home.folder().0.unwrap();
    fs::create_dir(&path).and_then(|()| fs::set_permissions(&path, open_to_all)).unwrap();
    home.open("").press("e space");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn version_1_of_the_folder_opens_whole() {
    let home = Home::new();
    let path = home.folder().0.unwrap();
    let board = "#CXRLE Pos=2,-1 Gen=7\n#N mine\n#C lifeboard kept this drawing\n#C note\nx = 3, \
                 y = 1, rule = B36/S23:T9,8\n3o!\n";
    fs::create_dir(&path).unwrap();
    fs::write(path.join("drawing-1.rle"), "x = 2, y = 2\n2o$2o!\n").unwrap();
    home.let_an_hour_pass();
    fs::write(path.join("board.rle"), board).unwrap();

    let mut resumed = home.resume();
    assert_eq!((resumed.cells().as_str(), resumed.figures().0), ("(2,-1)|(3,-1)|(4,-1)", 7));
    resumed
        .shows("mine")
        .shows("B36/S23")
        .shows("9x8 torus")
        .press("i")
        .shows("note")
        .lacks("kept this");
    home.quit(resumed.press("esc X space"));
    assert_eq!(home.drawings(), [1, 3, 4]);
}

#[test]
fn only_a_run_that_was_not_edited_has_a_recipe() {
    let home = Home::new();
    let mut board = home.open("soup:7:9x9");
    let recipe = home.quit(board.press("n n")).recipe.unwrap();
    assert_eq!((recipe.source.as_str(), recipe.generations), ("soup:7:9x9", 2));
    assert!(home.quit(board.press("e space")).recipe.is_none());
}

#[test]
fn a_board_resumes_with_its_states_its_rule_and_its_edges() {
    for seed in [
        "LifeHistory BACED!",
        "WireWorld:K9*,8 BA3C!",
        "B2-a/S12:T0,9 2obo!",
        "R2,C4,S3,B4:P9,9 ABC!",
    ] {
        let home = Home::new();
        let mut board = home.open(&format!("x = 0, y = 0, rule = {seed}"));
        home.quit(board.press("e down space esc n"));
        let resumed = home.resume();
        assert_eq!(resumed.timeline().snapshot(), board.timeline().snapshot(), "{seed}");
        assert_eq!(resumed.timeline().run().seed.description.comments().count(), 0, "{seed}");
    }
}

#[test]
fn every_tab_is_resumed_with_its_drawing_until_a_single_board_is_left() {
    let populations = |board: &HeadlessDashboard| {
        Vec::from_iter(board.app.context.documents().map(|it| it.timeline.scene().population))
    };
    let home = Home::new();
    let mut board = home.open("glider");
    board
        .press("ctrl-n e d l l esc esc n ctrl-n")
        .answer("R", "HighLife")
        .answer("/", "block")
        .press("{");
    assert!(home.quit(&mut board).whereabouts.unwrap().contains("your tabs are kept"));

    let mut board = home.resume();
    assert_eq!(
        (populations(&board), board.figures(), home.drawings()),
        (vec![5, 3, 4], (1, 3), vec![3])
    );
    assert_eq!((board.press("r").figures().0, board.press("}").rule().as_str()), (0, "B36/S23"));
    home.let_an_hour_pass();
    home.quit(board.press("ctrl-w"));
    assert_eq!(populations(&home.resume()), [5, 3]);
    home.let_an_hour_pass();
    home.quit(board.press("ctrl-w"));
    assert_eq!(populations(&home.resume()), [5]);
}
