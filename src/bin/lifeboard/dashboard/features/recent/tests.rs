//! Tests of the list of recent work, and of the offer to resume.

use std::fs::File;
use std::time::SystemTime;

use crate::dashboard::tests::*;

/// Returns a home with, from oldest to newest, a drawing with a name, a pasted pattern with a
/// comment, two tabs, and a pulsar that was only looked at.
fn home_with_work() -> Home {
    let home = Home::new();
    home.open("").press("e d l l esc esc").name_it("Three in a row").quit();
    home.open("#C Found in the attic.\nx = 2, y = 1\n2o!").quit();
    home.open(GLIDER).press("ctrl-n").answer("/", "boat").quit();
    home.open("pulsar").quit();
    home
}

#[test]
fn the_list_shows_the_name_the_age_and_the_tabs_beside_a_preview() {
    let home = home_with_work();
    let mut board = home.open("block");
    let screen = board.answer(":", "recent work").screen();
    // The name of the entry's folder differs from run to run.
    let folder = home.work()[0].path.file_name().unwrap().to_str().unwrap().to_owned();
    insta::assert_snapshot!(screen.replace(&folder, &"#".repeat(folder.len())));
}

#[test]
fn work_is_found_by_its_name_and_its_comments_in_both_lists() {
    let home = home_with_work();
    for key in ["ctrl-o", "p"] {
        for (words, population) in [("three in a row", 3), ("attic", 2)] {
            let mut board = home.open("block");
            assert_eq!(board.answer(key, words).figures().1, population, "{key} {words}");
        }
    }
    let mut board = home.open("block");
    board
        .press("p")
        .shows("Start here")
        .shows("Three in a")
        .click("All recent work")
        .press("enter");
    board.shows("Only looked at").shows("pulsar");
}

#[test]
fn an_entry_opens_whole_and_what_was_open_stays_in_the_list() {
    let home = home_with_work();
    let mut board = home.open("(7,7)");
    board.press("ctrl-o").shows("open now").answer("ctrl-u", "boat").shows("is in Recent work");
    assert_eq!(board.tab_populations(), [5, 5]);
    assert_eq!(board.press("ctrl-o down enter").cells(), "(7,7)");
    assert_eq!(home.work().len(), 4);
}

#[test]
fn an_entry_opens_as_tabs_or_is_added_to_the_board() {
    let home = home_with_work();
    let mut board = home.open("block");
    assert_eq!(board.press("ctrl-o").click("As a tab").tab_populations(), [4, 5, 5]);
    board.press("ctrl-o").write("attic").press("ctrl-t L enter");
    assert_eq!(board.tab_populations(), [4, 5, 7]);
    board.press("ctrl-n ctrl-n ctrl-n ctrl-n ctrl-n ctrl-o ctrl-y").shows("no more than nine");
}

#[test]
fn an_entry_is_renamed_and_a_name_makes_it_work() {
    let home = home_with_work();
    let mut board = home.open("block");
    board.press("ctrl-o").answer("f2", "Harbour").shows("Harbour");
    board.press("up").answer("f2", "Star").lacks("Only looked at");
    assert_eq!(home.titles()[..2], ["Star", "Harbour"]);
    board.press("enter").shows("Board ─ Star").press("ctrl-o").answer("f2", "Sun").press("esc");
    assert_eq!(board.shows("Board ─ Sun").timeline().run().title(), home.titles()[0]);
}

#[test]
fn a_deleted_entry_can_be_restored_at_once_or_for_thirty_days() {
    let home = home_with_work();
    let mut board = home.open("block");
    board.press("ctrl-o").click("Delete]").shows("can be restored").press("enter");
    assert_eq!(board.shows("Restore it first").click("Restore]").figures().1, 4);
    assert_eq!(home.work().len(), 3);
    board.press("ctrl-x down ctrl-x").quit();
    assert_eq!(home.resume().figures().1, 3);

    let deleted = home.folder().entries().into_iter().rfind(|it| it.is_deleted()).unwrap();
    let marker = File::options().write(true).open(deleted.path.join("deleted")).unwrap();
    marker.set_modified(SystemTime::now() - Duration::from_hours(31 * 24)).unwrap();
    home.open("block").quit();
    assert!(!deleted.path.exists());
    let mut board = home.open("block");
    board.press("ctrl-o").shows("Deleted").press("up ctrl-x enter");
    assert_eq!(board.tab_populations(), [5, 5]);
}

#[test]
fn what_is_open_anywhere_is_not_deleted() {
    let home = Home::new();
    let mut first = home.open(GLIDER);
    first.press("ctrl-o ctrl-x").shows("what you have open");
    home.open("block").press("ctrl-o ctrl-x").shows("open in another lifeboard");
    assert_eq!(home.work().len(), 1);
}

#[test]
fn a_launch_offers_the_last_work_in_a_line_that_blocks_nothing() {
    Home::new().open("soup").lacks("Resume").press("ctrl-u").shows("no earlier work");
    let home = home_with_work();
    assert_eq!(home.open("soup").shows("Resume] (0,-1)").press("n").lacks("Resume").figures().0, 1);
    assert_eq!(home.open("soup").click("Resume]").tab_populations(), [5, 5]);
    home.resume().lacks("Resume");
}

#[test]
fn work_is_not_opened_in_the_middle_of_the_tour() {
    let home = home_with_work();
    home.open("block")
        .press("w ctrl-u")
        .shows("End the tour")
        .press("ctrl-o enter")
        .shows("End the tour");
}

#[test]
fn what_another_dashboard_has_just_deleted_is_restored_by_opening_it() {
    let home = Home::new();
    home.open(GLIDER).quit();
    let mut first = home.open("");
    first.press("ctrl-o");
    home.open("").press("ctrl-o ctrl-x");
    first.press("enter e L space").quit();
    assert_eq!(home.populations(), [6]);
}
