//! Tests of saving and copying.

use lifeboard::Pattern;
use lifeboard::picture::{Rgb, THEMES};

use crate::dashboard::tests::*;

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let name = path.to_str().unwrap();
    let saved = || Pattern::load(&path).unwrap().generation();
    let mut board = on_the_plane("glider");
    board.answer("ctrl-s", name).shows("Saved").press("n");
    board.answer("ctrl-s", name).shows("Overwrite?").write("n");
    assert_eq!(saved(), 0);
    board.answer("ctrl-s", name).write("y");
    assert_eq!(saved(), 1);
    board.answer("ctrl-s", &format!("{name}/below.png")).shows("Not saved");
}

#[test]
fn a_gif_shows_the_way_here_at_the_speed_that_is_set() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.gif");
    let mut board = dashboard("seed = 'glider'\nspeed = 5");
    board.answer("g", "8").press("ctrl-s").write(path.to_str().unwrap());
    board.shows("Generations 0 to 8").press("enter").shows("Saved");
    let frames = gif::DecodeOptions::new().read_info(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(frames.into_iter().map(|frame| frame.unwrap().delay)), [20; 9]);
}

/// Saves a PNG of `board`, and returns it with the pattern that it carries.
fn picture_of(board: &mut HeadlessDashboard) -> (image::RgbImage, Pattern) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("view.png");
    board.answer("ctrl-s", path.to_str().unwrap());
    (image::open(&path).unwrap().into_rgb8(), Pattern::load(path).unwrap())
}

#[test]
fn a_png_shows_a_close_view_in_large_cells_with_its_axes_and_counts() {
    const SIDE: u32 = 61;
    let mut board = dashboard("seed = '(-1,0)|(0,0)|(1,0)'\ncolouring = 'plain'");
    let (plain, _) = picture_of(&mut board);
    let dots_of = |picture: &image::RgbImage, colour: Rgb| {
        picture.pixels().filter(|dot| dot.0 == colour.0).count() as u32
    };
    // Each cell gives a dot of its width and of its height to the grid.
    assert_eq!(dots_of(&plain, THEMES[0].text), 3 * (SIDE - 1) * (SIDE - 1));
    // The view has 13 by 9 cells, and the numbers are beside them.
    assert!(plain.width() > 13 * SIDE + 20 && plain.height() > 9 * SIDE + 20);
    let margin = image::imageops::crop_imm(&plain, 0, 0, 30, plain.height()).to_image();
    let muted = THEMES[0].background.mixed(THEMES[0].text, 0.7);
    assert!(dots_of(&margin, muted) > 0);

    let (counted, _) = picture_of(board.answer(":", "counts alone"));
    assert!(dots_of(&counted, muted) > dots_of(&plain, muted));
    assert!(dots_of(&counted, THEMES[0].text) < dots_of(&plain, THEMES[0].text));
}

#[test]
fn a_png_leaves_out_what_is_not_in_view_but_carries_it() {
    let mut board = dashboard("seed = 'glider'\nboard = 'plane'\ncolouring = 'plain'");
    let has_cells = |it: &image::RgbImage| it.pixels().any(|dot| dot.0 == THEMES[0].text.0);
    assert!(has_cells(&picture_of(&mut board).0));
    let (picture, carried) = picture_of(board.press("L L L"));
    assert!(!has_cells(&picture) && carried.population() == 5);
}

#[test]
fn a_view_is_saved_at_any_zoom_on_any_board() {
    for config in ["board = 'plane'", "board = '9x8'", "rule = 'B2/S34H'", "rule = 'B3/S23:T0,9'"] {
        let mut board = dashboard(&format!("seed = 'glider'\n{config}"));
        for keys in ["] ] ]", "[ [ [ [ [", &["["; 60].join(" ")] {
            assert_eq!(picture_of(board.press(keys)).1.population(), 5, "{config}");
        }
    }
}

#[test]
fn copying_gives_plain_rle_with_a_torus_only_if_one_was_chosen() {
    let copied =
        |board: &mut HeadlessDashboard| String::from_utf8(board.press("y").copied.clone()).unwrap();
    let glider = |rule: &str| format!("x = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n");
    // By now it lies across the edge.
    assert_eq!(copied(dashboard("seed = 'glider'").answer("g", "72")), glider("B3/S23"));
    assert_eq!(copied(&mut dashboard("seed = 'glider'\nboard = '9x8'")), glider("B3/S23:T9,8"));
}

#[test]
fn copying_claims_no_success_past_what_tmux_carries() {
    let mut board = HeadlessDashboard::new("seed = ''\nboard = 'plane'", 80, 24).unwrap();
    board.press("/").write("soup:1:1100x1100");
    board.app.context.settings.config.density = "0.35".parse().unwrap();
    board.press("backspace").write("0");
    board.press_in_haste("enter y").shows("too much for a terminal's clipboard").lacks("Copied");
}

#[test]
fn a_selection_is_saved_alone_and_an_edit_is_not_saved_under_the_seeds_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut board = on_the_plane("block");
    let mut saved_after = |keys: &str, name: &str| {
        let path = folder.path().join(name);
        board.press(keys).answer("ctrl-s", path.to_str().unwrap());
        let pattern = Pattern::load(path).unwrap();
        (pattern.population(), pattern.name().is_some(), String::from_iter(pattern.comments()))
    };
    assert!(matches!(saved_after("e", "whole.rle"), (4, true, _)));
    assert_eq!(saved_after("v up", "part.rle"), (2, false, "A part of block".into()));
    let (population, has_a_name, comments) = saved_after("esc L space", "edited.rle");
    assert!(population == 5 && !has_a_name && comments.starts_with("Edited from block"));
}

#[test]
fn marks_stay_on_their_cells_in_a_saved_selection_that_lies_across_the_edge() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.rle");
    let mut board = dashboard("seed = '(3,0)|(4,0)|(-4,0)'\nboard = '9x8'");
    board.press("e").answer("G", "3,0").answer("'", "left");
    board.answer("G", "-4,0").answer("'", "right");
    board.press("a").answer("ctrl-s", path.to_str().unwrap());
    let saved = Pattern::load(path).unwrap();
    assert_eq!(saved.bounds().unwrap().width, 3);
    let places = Vec::from_iter(saved.comments().filter(|it| it.contains("LABEL")));
    assert_eq!(places, [r#"[[ LABEL 0 0 32 "left" ]]"#, r#"[[ LABEL 2 0 32 "right" ]]"#]);
}

#[test]
fn an_edited_pattern_keeps_its_author_and_comments_under_a_line_that_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.rle");
    for (heading, is_renamed, name, first_line) in [
        ("#N Row\n", false, None, "Edited from Row"),
        ("#N Row\n", true, Some("Mine"), "Edited from Row"),
        ("", false, None, "Edited from a pattern"),
    ] {
        let mut board = on_the_plane("");
        board.send(Event::Paste(format!("{heading}#O Ann\n#C It blinks.\nx = 3, y = 1\n3o!")));
        board.press("enter");
        if is_renamed {
            board.answer(":", "name and comments").answer("enter", "Mine").press("esc");
        }
        // After a turn all the cells are still selected.
        for keys in ["e L space", "a r"] {
            _ = std::fs::remove_file(&path);
            board.press(keys).answer("ctrl-s", &path.display().to_string());
            let saved = Pattern::load(&path).unwrap();
            assert_eq!(saved.name(), name);
            assert_eq!(Vec::from_iter(saved.comments()), [first_line, "Author: Ann", "It blinks."]);
        }
    }
}

#[test]
fn what_is_copied_has_the_future_of_the_board() {
    for (config, header) in [
        ("seed = 'glider'", "x = 3, y = 3, rule = B3/S23\n"),
        ("seed = 'soup:1:40x30'", "rule = B3/S23:T54,36"),
        ("seed = 'glider'\nboard = 'plane'\nrule = 'B03/S23'", "Gen=1"),
        ("seed = 'glider'\nrule = 'B0123478/S01234678'", "differ from the background"),
        ("seed = '(2,1)|(3,1)|(3,2)|(1,2)|(3,3)'\nboard = '9x9'\nedges = 'dead'", "#CXRLE Pos="),
    ] {
        let mut board = dashboard(config);
        let text = String::from_utf8(board.press("n y").copied.clone()).unwrap();
        assert!(text.contains(header), "{text}");
        let mut copy = lifeboard::GameOfLife::from_pattern(&text.parse().unwrap()).unwrap();
        copy.advance(30).unwrap();
        assert_eq!(board.answer("g", "31").figures().1, copy.population(), "{text}");
    }
}

#[test]
fn a_worksheet_is_saved_with_its_answers_and_asks_before_it_overwrites_those() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, answers] = ["a.png", "a-answers.png"].map(|name| folder.path().join(name));
    std::fs::write(&answers, "mine").unwrap();
    let mut board = dashboard("seed = 'glider'");
    board.answer(":", "worksheet").shows("How many").press("enter").shows("worksheet-answers.png");
    board.write(sheet.to_str().unwrap()).press("enter").shows("Overwrite?");
    assert!(!sheet.exists());
    board.write("y").shows("Saved");
    assert!([sheet, answers].iter().all(|it| Pattern::load(it).unwrap().population() == 5));
    board.press("S").answer(":", "worksheet").press("enter").shows("don't fit on a");
}
