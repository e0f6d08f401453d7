//! Tests that the user's work is kept, and that it opens again as it was.

mod damage;
mod random_work;
mod stored_files;

use std::fs;

use lifeboard::Pattern;
use lifeboard::life::{Cells, Point};
use lifeboard::seed::Placement;

use super::*;
use crate::dashboard::FirstWorkspace;
use crate::dashboard::input::Action;
use crate::dashboard::workspace::Worth;

#[test]
fn a_drawing_is_one_entry_until_it_is_replaced_or_wiped_out() {
    for (keys, expected) in [
        ("e d l l", &[3][..]),
        ("e d l d space space space", &[2]),
        ("e space esc s u e l space", &[2]),
        ("e space esc X d l l", &[1, 3]),
        ("e d l d a x", &[2]),
        ("e d l d a x u", &[2]),
        ("e d l j d a #", &[3, 4]),
        ("e d l l d a r", &[3]),
        ("e space esc p enter", &[1]),
        ("e d l l d u", &[3]),
        ("e space l space l space u", &[2]),
        ("e space l space esc s u u u", &[2]),
    ] {
        let home = Home::new();
        home.open("").press(keys);
        assert_eq!(home.populations(), expected, "{keys}");
    }
}

#[test]
fn cells_that_a_change_of_rule_removes_stay_in_the_recent_work() {
    for new_rule in ["Life", "Life:T30,30"] {
        let home = Home::new();
        let mut board = home.open_with("rule = 'WireWorld'", "");
        let wire = board.press("e S d l l l esc esc").timeline().snapshot().clone();
        assert_eq!(board.answer("R", new_rule).shows("have gone").figures().1, 0);
        board.quit();
        assert_eq!(*home.resume().timeline().snapshot(), wire);
    }
}

#[test]
fn edits_that_an_earlier_change_drops_stay_in_the_recent_work() {
    for keys in ["e K space", "R H i g h enter", "m"] {
        let home = Home::new();
        let mut board = home.open_with("board = '30x30'", "(0,0)|(0,1)|(1,0)|(1,1)");
        board.answer("g", "10").press("e L d l l esc esc").answer("g", "5").press(keys);
        let scripts = home.workspaces().into_iter().map(|it| it.tabs[0].run.script.clone());
        let generations =
            scripts.map(|it| Vec::from_iter(it.keyframes().iter().map(|it| it.generation)));
        assert_eq!(Vec::from_iter(generations)[1], [0, 10], "{keys}");
    }
}

#[test]
fn a_workspace_is_resumed_as_it_was_even_after_a_kill() {
    let home = Home::new();
    let mut board = home.open("glider");
    board.answer("g", "8").press("e L d l l esc esc").answer("g", "20").answer("R", "HighLife");
    board.name_it("Mine").answer("G", "7,-3").answer("'", "gate").answer("x", "4").press("n [ c");
    board.press("ctrl-n ctrl-n").answer("/", "(0,0)|(1,0)|(2,0)").press("space");
    board.answer(":", "klein").press("n {");
    let state = |board: &mut HeadlessDashboard| {
        let document = board.press("}").document();
        let run = document.timeline.run();
        let keyframes = Vec::from_iter(run.script.keyframes().iter().map(|it| it.snapshot()));
        let words = (run.description(), run.marks.clone(), run.seed.typed.clone());
        let view = (document.camera.centre(), document.camera.zoom(), document.colouring);
        let present = document.timeline.snapshot().clone();
        (keyframes, present, words, view, document.playback.step, run.home.clone())
    };
    let before = [(); 3].map(|()| state(&mut board));
    drop(board);
    let mut resumed = home.resume();
    assert_eq!(resumed.app.context.workspace.tabs.current, 1);
    assert_eq!([(); 3].map(|()| state(&mut resumed)), before);
    assert_eq!(home.titles(), ["Mine + empty board + (0,0)|(1,0)|(2,0)"]);
}

#[test]
fn a_running_board_is_resumed_within_a_second_of_where_it_was_killed() {
    let home = Home::new();
    let reached = home.open("text:HELLO").press("space").seconds(5).figures().0;
    assert!((reached - 30..=reached).contains(&home.resume().figures().0) && reached > 100);
}

#[test]
fn a_far_generation_is_resumed_from_its_own_file_with_the_way_back() {
    let home = Home::new();
    let mut board = home.open(GLIDER);
    let far = board.answer("g", "1e15").cells();
    board.quit();
    assert!(home.workspaces()[0].tabs[0].present.is_some());
    let mut resumed = home.resume();
    assert_eq!((resumed.cells(), resumed.figures().0), (far, 10u64.pow(15)));
    assert_eq!(resumed.press("r").cells(), GLIDER);
}

#[test]
fn a_board_resumes_with_its_states_its_rule_and_its_edges() {
    for seed in [
        "LifeHistory BACED!",
        "WireWorld:K9*,8 BA3C!",
        "B2-a/S12:T0,9 2obo!",
        "B03/S23 2obo!",
        "R2,C4,S3,B4:P9,9 ABC!",
        "Flip 2A!\n@RULE Flip\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002",
    ] {
        let home = Home::new();
        let mut board = home.open(&format!("x = 0, y = 0, rule = {seed}"));
        board.press("n e down space esc n").quit();
        assert_eq!(home.resume().timeline().snapshot(), board.timeline().snapshot(), "{seed}");
    }
    // A file could not name this board, since Golly would make it larger.
    let home = Home::new();
    let mut board = home.open_with("rule = 'Bosco'\nboard = '6x6'", "(0,0)");
    board.quit();
    assert_eq!(home.resume().timeline().snapshot(), board.timeline().snapshot());
}

#[test]
fn tabs_outlast_other_launches_and_other_dashboards() {
    let home = Home::new();
    let with_tabs = |seeds: &[&str]| {
        let mut board = home.open("block");
        seeds.iter().for_each(|seed| _ = board.press("ctrl-n").answer("/", seed));
        board
    };
    let mut first = with_tabs(&["boat", "ship", "loaf", "pond"]);
    let mut second = with_tabs(&["glider"]);
    second.quit();
    assert!(first.quit().whereabouts.unwrap().contains("--resume"));
    home.open("pulsar").quit();
    home.open("pulsar").press("ctrl-n").quit();
    assert_eq!(home.resume().tab_populations(), [4, 5, 6, 7, 8]);
    assert_eq!(home.titles(), ["block + boat + ship + loaf + pond", "block + glider"]);
}

#[test]
fn words_and_typed_seeds_stay_when_they_are_replaced_or_their_tab_is_closed() {
    let home = Home::new();
    let mut board = home.open("block");
    board.answer("'", "here").answer("/", "boat").name_it("Dinghy").answer("/", "(0,0)|(5,5)");
    board.press("ctrl-n { ctrl-w");
    assert_eq!(home.titles(), ["(0,0)|(5,5)", "Dinghy", "block"]);
    assert_eq!(Vec::from_iter(home.work()[2].marks()), ["here"]);
    // What comes back is not listed twice.
    board.answer(":", "reopen the tab").press("u");
    assert_eq!(home.titles(), ["empty board + Dinghy", "(0,0)|(5,5)", "block"]);
}

#[test]
fn the_same_seed_typed_again_and_again_is_kept_once() {
    let home = Home::new();
    let mut board = home.open(GLIDER);
    board.press("/ enter n / enter n n / enter").quit();
    assert_eq!(home.titles(), [GLIDER]);
}

#[test]
fn an_entry_outlasts_whatever_becomes_of_a_copy_of_it() {
    let home = Home::new();
    home.open("").press("e d l l").quit();
    let mut board = home.open("block");
    board.press("ctrl-o ctrl-y s u e L space").quit();
    assert_eq!(home.populations(), [3, 4, 4]);
}

#[test]
fn a_marked_soup_that_gives_way_to_the_next_is_not_lost_to_undo() {
    let home = Home::new();
    let mut board = home.open_with("when_settled = 'new-soup'", "soup:1:2x2");
    board.answer("'", "here").press("space").seconds(3).press("u");
    assert_eq!(board.timeline().run().marks.len(), 1);
}

#[test]
fn an_edit_is_kept_although_the_board_is_replaced_as_soon_as_it_is_made() {
    let home = Home::new();
    let mut board = home.open("");
    let context = &mut board.app.context;
    context.edit(|draft| draft.add(&Cells::from_points([Point::ORIGIN])), |_, ()| {});
    context.services.perform(Action::EmptyBoard);
    board.press("]");
    assert_eq!(home.populations(), [1]);
}

#[test]
fn work_that_undo_has_taken_back_is_not_resumed_before_other_work() {
    let home = Home::new();
    home.open(GLIDER).quit();
    home.open("block").press("e L space u").quit();
    assert_eq!(home.resume().cells(), GLIDER);
    assert_eq!(home.titles(), [GLIDER, "block, edited"]);
}

#[test]
fn the_tour_never_takes_the_users_place() {
    for way_out in ["ctrl-l", "esc esc esc", "esc esc tab tab"] {
        let home = Home::new();
        let mut board = home.open(GLIDER);
        board.answer("'", "here").press("w tab tab tab tab tab e d l l").press(way_out).quit();
        let resumed = home.resume();
        assert_eq!((resumed.cells().as_str(), resumed.timeline().run().marks.len()), (GLIDER, 1));
        drop(resumed);
        // Nor does it take the place of the work of an earlier launch.
        home.open("soup").press("w tab tab tab tab tab e d l").press(way_out).quit();
        assert_eq!(home.resume().cells(), GLIDER, "{way_out}");
        assert_eq!(home.populations(), [2, 3, 5]);
    }
}

#[test]
fn boards_that_were_only_looked_at_are_pruned_and_displace_no_work() {
    let home = Home::new();
    home.open("").press("e d l l").quit();
    let mut board = home.resume();
    (0..30).for_each(|_| _ = board.press("s"));
    board.answer("/", "pulsar").quit();
    let entries = home.folder().entries();
    assert_eq!((entries.len(), entries[0].worth()), (21, Worth::Pattern));
    assert_eq!(home.resume().figures().1, 3);
}

#[test]
fn with_no_work_a_pattern_is_resumed_before_a_soup() {
    let home = Home::new();
    assert!(home.try_to_resume().is_err_and(|it| it.to_string().contains("no work to resume")));
    home.open("soup:1:9x9").quit();
    assert_eq!(home.resume().timeline().run().seed.source.as_deref(), Some("soup:1:9x9"));
    home.open("pulsar").quit();
    home.open("soup").quit();
    assert_eq!(home.resume().figures().1, 48);
}

#[test]
fn resuming_goes_on_in_the_same_entry_unless_another_dashboard_has_it() {
    let home = Home::new();
    home.open("").press("e space").quit();
    let mut first = home.resume();
    first.press("e L space");
    assert_eq!(home.populations(), [2]);
    home.resume().shows("This is a copy").press("e J d l").quit();
    first.press("L space").quit();
    assert_eq!(home.populations(), [3, 4]);
}

#[test]
fn flags_change_a_copy_of_what_is_resumed() {
    let home = Home::new();
    home.open("x = 3, y = 1, rule = LifeHistory ACE!").press("n n").quit();
    let resumed = home.launch("", |config, placement| {
        let placement = Placement { asked_rule: "HighLife".parse().ok(), ..placement.clone() };
        FirstWorkspace::resumed(&home.folder(), &placement, config)
    });
    let resumed = resumed.unwrap();
    assert_eq!((resumed.rule().as_str(), resumed.figures()), ("B36/S23", (2, 3)));
    assert_eq!(home.work().len(), 2);
}

#[test]
fn a_board_is_an_ordinary_pattern_file_with_its_words() {
    let home = Home::new();
    home.open("").press("e d l l esc esc").name_it("Row").answer("G", "1,1").answer("'", "here");
    let files = fs::read_dir(&home.work()[0].path).unwrap().map(|file| file.unwrap().path());
    let boards = Vec::from_iter(files.filter_map(|path| Pattern::load(path).ok()));
    let [board] = &boards[..] else { panic!("{boards:?}") };
    assert_eq!((board.name(), board.population()), (Some("Row"), 3));
    assert_eq!(Vec::from_iter(board.comments()), [r#"[[ LABEL 1 1 32 "here" ]]"#]);
}

#[test]
fn a_huge_board_is_kept_in_parts_and_an_edit_rewrites_one_of_them() {
    let home = Home::new();
    let mut board = home.open_with("board = '4096x4096'\nmemory = 32", "(-1100,-256)|(1100,256)");
    let files = || {
        let files = fs::read_dir(&home.work()[0].path).unwrap().map(|it| it.unwrap().path());
        Vec::from_iter(files.filter(|path| path.extension() == Some("rle".as_ref())))
    };
    board.press("e a # v");
    let before = files();
    board.answer("G", "1500,0").press("space");
    assert_eq!((before.len(), files().iter().filter(|it| before.contains(it)).count()), (2, 1));
    let kept = home.workspaces()[0].tabs[0].run.script.last().snapshot();
    assert!(kept == *board.timeline().snapshot() && kept.board.is_alive(Point::new(1500, 0)));
}

#[test]
fn only_a_run_that_holds_no_more_than_its_seed_has_a_recipe() {
    let recipe_after = |keys| Home::new().open("soup:7:9x9").press(keys).quit().recipe;
    let recipe = recipe_after("n n").unwrap();
    assert_eq!((recipe.source.as_str(), recipe.generations), ("soup:7:9x9", 2));
    assert!(recipe_after("e space").is_none() && recipe_after("' enter").is_none());
}

#[test]
#[cfg(unix)]
fn the_folder_is_private_even_if_it_was_made_before() {
    use std::os::unix::fs::PermissionsExt;
    let home = Home::new();
    fs::create_dir(home.path()).unwrap();
    fs::set_permissions(home.path(), fs::Permissions::from_mode(0o755)).unwrap();
    home.open("").press("e space");
    assert_eq!(home.path().metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
