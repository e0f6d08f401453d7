//! Tests that what each earlier release has kept opens whole. The files in
//! `tests/stored_files/state` were written by the releases that their folders are named after.

use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use lifeboard::Pattern;
use lifeboard::life::Point;

use crate::dashboard::tests::*;

/// Returns a home with the files of `release`, which are given oldest first, an hour apart.
fn home_of(release: &str, files: &[&str]) -> Home {
    let home = Home::new();
    let originals =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored_files/state").join(release);
    fs::create_dir(home.path()).unwrap();
    for (hours, name) in (1..).zip(files.iter().rev()) {
        let copy = home.path().join(name);
        fs::write(&copy, fs::read(originals.join(name)).unwrap()).unwrap();
        let written = SystemTime::now() - Duration::from_hours(hours);
        File::options().write(true).open(copy).unwrap().set_modified(written).unwrap();
    }
    home
}

#[test]
fn the_first_releases_board_and_drawings_open_whole() {
    let home = home_of("858519e", &["drawing-1.rle", "board.rle"]);
    let mut resumed = home.resume();
    assert_eq!((resumed.cells().as_str(), resumed.figures().0), ("(-1,0)|(0,0)|(1,0)|(0,1)", 2));
    assert_eq!(resumed.rule(), "B36/S23:T20,9");
    resumed.press("i").shows("the smallest thing").lacks("kept this");
    resumed.press("esc ctrl-o").shows("2 hours ago");
    assert_eq!(
        (home.titles(), home.populations()),
        (vec!["blinker".into(), "block".into()], vec![4, 5])
    );
}

#[test]
fn the_second_releases_board_is_resumed_with_its_drawing_and_not_its_soup() {
    let files = ["drawing-27b63cb7-1.rle", "last-board.rle", "last-soup.rle"];
    let home = home_of("639964b", &files);
    let mut resumed = home.resume();
    assert_eq!((resumed.rule().as_str(), resumed.figures()), ("WireWorld:T50,36", (3, 5)));
    assert_eq!(resumed.timeline().snapshot().board.state(Point::ORIGIN), 3);
    assert_eq!(resumed.timeline().run().description().comments().count(), 0);
    assert_eq!(resumed.press("r").figures(), (0, 5));
    assert_eq!(resumed.press("ctrl-o").answer("ctrl-u", "soup:7").figures(), (0, 20));
}

#[test]
fn the_third_releases_tabs_names_and_marks_open_whole() {
    let drawing = "drawing-ad6702e5-1.rle";
    let files = ["last-board.rle", "last-soup.rle", drawing, "tab-1.rle", "tab-2.rle", "tab-3.rle"];
    let home = home_of("c080e81", &files);
    let mut resumed = home.resume();
    assert_eq!((resumed.tab_populations(), resumed.figures()), (vec![5, 3, 48], (1, 3)));
    assert_eq!(resumed.answer("G", "gate").document().camera.centre(), Point::new(5, -2));
    assert_eq!(resumed.press("r").cells(), "(0,0)|(1,0)|(2,0)");
    // The soup has a mark, and so is work.
    let titles = ["glider + Row of three + pulsar", "Row of three", "soup:7:6x6", "my board"];
    assert_eq!(home.titles(), titles);
    let with_history = home.workspaces()[3].tabs[0].run.script.first().snapshot();
    assert_eq!([-1, 0, 1].map(|x| with_history.board.state(Point::new(x, 0))), [3, 4, 1]);
    assert!(files.iter().all(|name| home.path().join("migrated").join(name).is_file()));
}

#[test]
fn a_macrocell_is_migrated_and_a_damaged_file_is_left_alone() {
    let home = home_of("858519e", &[]);
    Pattern::built_in("pulsar").unwrap().save(home.path().join("last-board.mc")).unwrap();
    fs::write(home.path().join("drawing-2.rle"), "x = 3, y = 1, rule = Gone\n3o!").unwrap();
    let mut resumed = home.resume();
    assert_eq!(resumed.figures().1, 48);
    resumed.press("ctrl-o").write("read").shows("can't be read").shows("Gone");
    assert!(home.path().join("drawing-2.rle").is_file());
}
