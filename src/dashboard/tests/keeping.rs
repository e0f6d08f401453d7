use std::path::Path;

use super::*;
use crate::Pattern;
use crate::dashboard::resume;
use crate::dashboard::state::Worth;

/// Keeps the board, and lists the files then in the folder with their populations.
fn keep(board: &Rehearsal, folder: &Path, resumed: bool) -> String {
    resume::keep(&board.app, folder, resumed).unwrap();
    let describe = |file: std::fs::DirEntry| {
        format!(
            "{} {}",
            file.file_name().display(),
            Pattern::load(file.path()).unwrap().population()
        )
    };
    let mut files: Vec<String> =
        std::fs::read_dir(folder).unwrap().flatten().map(describe).collect();
    files.sort();
    files.join(", ")
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let (name, saved) = (path.to_str().unwrap(), || Pattern::load(&path).unwrap().generation);
    let mut board = on_the_plane("glider");
    board
        .answer("ctrl-s", name)
        .shows("Saved")
        .press("n")
        .answer("ctrl-s", name)
        .shows("Overwrite?");
    board.write("n");
    assert_eq!(saved(), 0);
    board.answer("ctrl-s", name).write("y");
    assert_eq!(saved(), 1);
    board.answer("ctrl-s", &format!("{name}/below.png")).shows("Not saved");
}

#[test]
fn copying_gives_rle() {
    assert!(on_the_plane("glider").press("y").copied.ends_with(b"rule = B3/S23\nbo$2bo$3o!\n"));
}

#[test]
fn a_drawing_outlasts_soups_and_is_set_aside_for_anything_else() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_eq!(keep(&dashboard("seed = 'soup:42:8x2'"), folder, false), "board.rle 9");
    assert_eq!(
        keep(dashboard("seed = ''").press("e space esc s P s"), folder, false),
        "board.rle 1"
    );
    assert_eq!(keep(&dashboard("seed = 'soup:2'"), folder, false), "board.rle 1");
    assert_eq!(keep(&on_the_plane("glider"), folder, false), "board.rle 5, drawing-1.rle 1");
}

#[test]
fn no_drawing_of_a_session_is_lost_or_kept_twice() {
    for (keys, resumed, expected) in [
        ("e space esc s u e l space", true, "board.rle 2"),
        ("e space esc X l d l l", true, "board.rle 3, drawing-1.rle 1"),
        ("e space esc p enter", false, "board.rle 5, drawing-1.rle 5, drawing-2.rle 1"),
        ("X", true, "board.rle 0, drawing-1.rle 5"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        keep(on_the_plane("block").press("e L space"), folder.path(), false);
        assert_eq!(keep(on_the_plane("").press(keys), folder.path(), resumed), expected, "{keys}");
    }
}

#[test]
fn the_first_format_of_the_kept_board_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = "#CXRLE Pos=2,-1 Gen=7\n#N mine\n#C lifeboard kept this drawing\n#C note\nx = 3, y = 1, rule = B36/S23:T9,8\n3o!\n";
    std::fs::write(folder.path().join("board.rle"), file).unwrap();
    let (pattern, worth) = resume::reopen(folder.path()).unwrap();
    assert_eq!(
        (pattern.live_cells().min(), pattern.generation, worth),
        (Some((2, -1)), 7, Worth::Drawing)
    );
    assert_eq!(
        (pattern.rule_spec().to_string(), Vec::from_iter(pattern.comments())),
        ("B36/S23:T9,8".into(), vec!["note"])
    );
}

#[test]
fn only_a_run_that_was_not_edited_has_a_command() {
    let mut board = dashboard("seed = 'soup:7'\ndensity = 0.3");
    let command = |board: &Rehearsal| resume::command(&board.app);
    assert_eq!(
        command(board.press("n n")).unwrap(),
        "lifeboard soup:7:17x12 --size 50x36 --density 0.3 -g 2"
    );
    assert_eq!(
        command(board.answer("/", "(0,0); (1,0)")).unwrap(),
        "lifeboard '(0,0); (1,0)' --size 50x36 -g 0"
    );
    assert_eq!(command(board.press("e space")), None);
}
