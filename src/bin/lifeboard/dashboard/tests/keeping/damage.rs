//! Tests of a state folder that can't be written, or whose files have been damaged.

use std::fs;

use serde_json::{Value, json};

use crate::dashboard::tests::*;

/// Changes the record of the newest work.
fn change_the_record(home: &Home, change: impl FnOnce(&mut Value)) {
    let path = home.work()[0].path.join("workspace.json");
    let mut record = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    change(&mut record);
    fs::write(path, record.to_string()).unwrap();
}

#[test]
fn a_failure_to_keep_work_is_shown_at_once_and_fails_the_exit() {
    let home = Home::new();
    fs::write(home.path(), "in the way").unwrap();
    assert!(home.open("soup").lacks("not being kept").quit().outcome.is_ok());
    let mut board = home.open("");
    board.press("e space").shows("not being kept").press("l").shows("not being kept");
    assert!(board.quit().outcome.is_err());
}

#[test]
fn work_that_could_not_be_kept_is_written_once_that_is_possible() {
    let home = Home::new();
    fs::write(home.path(), "in the way").unwrap();
    let mut board = home.open("");
    board.press("e space esc X d l d").shows("not being kept");
    fs::remove_file(home.path()).unwrap();
    board.seconds(5).press("l").lacks("not being kept");
    assert_eq!(home.populations(), [1, 2]);

    fs::remove_dir_all(home.path()).unwrap();
    board.press("space");
    assert_eq!(home.populations(), [3]);
}

#[test]
fn a_damaged_board_is_named_and_costs_no_other_tab_and_its_entry_stays() {
    let home = Home::new();
    home.open(GLIDER).press("ctrl-n e d l l").quit();
    let entry = home.work()[0].path.clone();
    change_the_record(&home, |record| record["tabs"][0]["keyframes"][0]["files"] = json!(["lost"]));
    let record = fs::read(entry.join("workspace.json")).unwrap();
    let mut resumed = home.resume();
    assert_eq!(resumed.shows("could not be read").tab_populations(), [3]);
    resumed.press("e space").quit();
    assert_eq!(fs::read(entry.join("workspace.json")).unwrap(), record);
}

#[test]
fn a_record_that_can_not_be_read_is_passed_over_with_a_word_and_never_removed() {
    let changes: [fn(&mut Value); 5] = [
        |record| record["version"] = json!(2),
        |record| record["shown"] = json!(1),
        |record| record["tabs"][0]["keyframes"] = json!([]),
        |record| record["tabs"][0]["generation"] = json!(u64::MAX),
        |record| *record = json!("text"),
    ];
    for change in changes {
        let home = Home::new();
        home.open(GLIDER).quit();
        home.open("(0,0)").quit();
        change_the_record(&home, change);
        let mut resumed = home.resume();
        assert_eq!(resumed.shows("newer work could not be read").cells(), GLIDER);
        resumed.press("ctrl-o down").shows("can't be read").press("enter esc").quit();
        assert_eq!(home.work().len(), 2);
    }
}

#[test]
fn wild_values_in_a_record_do_no_harm() {
    let home = Home::new();
    home.open(GLIDER).quit();
    change_the_record(&home, |record| {
        let tab = &mut record["tabs"][0];
        let following = json!({"closest": i32::MIN, "furthest": i32::MAX, "is_automatic": false});
        tab["view"] =
            json!({"x": i64::MAX, "y": i64::MIN, "zoom": i32::MAX, "following": following});
        tab["words"]["marks"] = json!([{"name": "\u{1b}[2J", "x": i64::MIN, "y": i64::MAX}]);
        tab["title"] = json!("\u{1b}[2J");
        tab["step"] = json!(0);
        tab["home"]["rule"] = json!("gone");
    });
    assert!(!home.open("").press("ctrl-o").screen().contains('\u{1b}'));
    let mut resumed = home.resume();
    assert_eq!(resumed.press("n f ] G").figures(), (1, 5));
    assert!(!resumed.screen().contains('\u{1b}'));
}
