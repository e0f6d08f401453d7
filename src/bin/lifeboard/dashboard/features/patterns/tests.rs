//! Tests of folders of pattern files, in the list of patterns and in the seed box.

use tempfile::TempDir;

use crate::dashboard::tests::*;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("ships")).unwrap();
    let story = (1..=40).map(|line| format!("#C Chapter {line}.\n")).collect::<String>();
    for (name, text) in [
        ("broken.rle", "#C Never finished.\nx = 3, y = 1, rule = B9/S2\n3o!".to_owned()),
        ("burst.rle", format!("#CXRLE Gen=900\n#N Burst\n{story}x = 3, y = 3\n3o$obo$obo!")),
        (
            "ships/walker.cells",
            "!Name: Walker\n!Found in a heap of confetti.\n.O\n..O\nOOO".to_owned(),
        ),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn with_a_collection(folder: &TempDir) -> HeadlessDashboard {
    dashboard(&format!("seed = 'block'\npattern_folders = ['{}']", folder.path().display()))
}

#[test]
fn a_file_is_found_by_its_comments_and_started_or_stamped() {
    let folder = folder();
    let mut board = with_a_collection(&folder);
    board
        .press("p")
        .write("confeti")
        .shows("walker.cells")
        .shows("Walker, 5 cells")
        .shows("1 of 1");
    assert_eq!(board.press("ctrl-t L enter").figures(), (0, 9));
    board.press("p").shows("confeti").press("enter").shows("Walker");
    assert_eq!(board.figures(), (0, 5));
}

#[test]
fn a_typed_folder_opens_the_browser_with_its_files_first() {
    let folder = folder();
    let mut board = dashboard("");
    board
        .press("/")
        .write(&folder.path().display().to_string())
        .shows("enter browses it")
        .press("enter");
    board.shows("line 2, column").shows("Never finished.").shows("walker.cells").shows("glider");
    board.press("enter down").shows("Burst, 7 cells").lacks("Chapter 15.");
    let at_first = board.screen();
    assert_ne!(board.seconds(1).screen(), at_first, "the preview moves");
    board.press("tab").shows("Chapter 15.").press("pagedown pagedown").shows("Chapter 40.");
}

#[test]
fn a_missing_folder_is_named_and_costs_nothing_else() {
    dashboard("pattern_folders = '/no/such/folder'")
        .press("p")
        .shows("/no/such/folder: ")
        .shows("glider");
}

#[test]
fn tab_on_a_path_lists_the_candidates_and_stays() {
    let folder = folder();
    let mut board = dashboard("");
    board.press("/").write(&format!("{}/b", folder.path().display())).lacks("burst.rle");
    board.press("tab").shows("broken.rle").shows("burst.rle").lacks("ships/");
    board.press("tab").write("u").press("tab").shows("7 cells").lacks("Files");
    board.press("tab").write("5").press("enter").seconds(1);
    assert_eq!(board.figures().0, 905);
}
