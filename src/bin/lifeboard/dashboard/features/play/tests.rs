//! Tests of Play, by keys and by mouse.

use lifeboard::life::{Cells, Point};
use lifeboard::play::{BuiltInPuzzle, Level, Score};

use super::rounds::Rounds;
use crate::dashboard::kept::Best;
use crate::dashboard::tests::*;

const OWN_PUZZLE: &str =
    "puzzle: Mine\ntask: Make it stay.\ngoal: still\nbudget: 3\nboard:\nO?\n??\n";

fn puzzle(number: usize) -> HeadlessDashboard {
    dashboard(&format!("seed = 'puzzle:{number}'"))
}

fn level(level: Level, config: &str) -> HeadlessDashboard {
    let mut board = dashboard(&format!("seed = 'glider'\n{config}"));
    board.press("W").click(level.name());
    board
}

/// Takes the cursor to each of `cells` by the arrows, and presses Space there.
fn toggle(board: &mut HeadlessDashboard, cells: &Cells) {
    for cell in cells.points() {
        let Point { x, y } = cell - board.document().cursor.unwrap();
        for (key, presses) in [("right", x), ("left", -x), ("down", y), ("up", -y)] {
            (0..presses).for_each(|_| _ = board.press(key));
        }
        board.press("space");
    }
}

fn answer_of_the_round(board: &HeadlessDashboard) -> Cells {
    board.layer::<Rounds>().unwrap().round().answer()
}

fn win_a_round(board: &mut HeadlessDashboard) -> &mut HeadlessDashboard {
    let answer = answer_of_the_round(board);
    if board.screen().contains("Dead]") {
        return board.press(if answer.is_empty() { "d" } else { "a" }).shows("Right!");
    }
    toggle(board, &answer);
    board.press("enter").shows("Right!")
}

#[test]
fn the_rounds_grow_from_one_cell_to_whole_boards() {
    let mut board = dashboard("");
    board.answer(":", "play").shows("Who lives next?").press("enter");
    for level in Level::ALL {
        for _ in 0..level.next().map_or(4, |(_, needed)| needed) {
            board.shows(level.name()).lacks("…");
            win_a_round(&mut board).lacks("…").press("enter");
        }
    }
    board.press("esc").shows("5 in a row").shows("4 in a row");
}

#[test]
fn each_missed_cell_is_shown_with_the_part_of_the_rule_that_decides_it() {
    let mut board = level(Level::SixCells, "");
    insta::assert_snapshot!("a_round", board.press("space").screen());
    let round = board.press("u").layer::<Rounds>().unwrap().round().clone();
    toggle(&mut board, &Cells::filled(round.asked).without(&round.answer()));
    insta::assert_snapshot!("a_lost_round", board.press("enter").shows("6 cells wrong").screen());
    board.press("n").shows("this is the next generation").press("b").shows("cells wrong");
    board.press("space").shows("does not work just now").press("enter").shows("0 of 3");
}

#[test]
fn a_round_gives_nothing_away_until_the_counts_are_asked_for() {
    let mut board = level(Level::OneCell, "colouring = 'next'");
    let count = board.layer::<Rounds>().unwrap().round().live_neighbours(Point::ORIGIN);
    let before = board.shows("?").lacks("digits").screen();
    assert_eq!(board.press("n right").screen(), before);
    board.press("enter").shows("Choose Alive or Dead").press("i");
    let middle_row =
        board.screen().lines().find(|line| line.starts_with("│  0")).unwrap().to_owned();
    assert!(middle_row.split(['[', ']']).nth(1).unwrap().contains(&count.to_string()));
}

#[test]
fn a_second_space_takes_a_mark_back_and_a_mirror_does_not_repeat_it() {
    let mut board = dashboard("seed = 'glider'");
    board.press("e").answer("M", "all").press("esc W").click("A small board");
    assert_eq!(board.press("left space").figures(), (0, 1));
    assert_eq!(board.press("space").shows("Check").figures(), (0, 0));
}

#[test]
fn the_rounds_follow_the_rule_of_the_board_or_say_why_not() {
    for rule in ["Seeds", "B2/S34H", "B2-a/S12", "B03/S23", "W30", "LifeHistory"] {
        for each in Level::ALL {
            let mut board = level(each, &format!("rule = '{rule}'"));
            let wanted = rule.parse::<lifeboard::Rule>().unwrap().without_history();
            assert_eq!(win_a_round(&mut board).timeline().snapshot().rule, wanted);
        }
    }
    level(Level::OneCell, "rule = 'Star Wars'").shows("needs a rule with two states").lacks("Dead");
}

#[test]
fn every_puzzle_is_won_by_keys_with_its_words_shown_whole() {
    let mut board = puzzle(1);
    for BuiltInPuzzle { puzzle, .. } in BuiltInPuzzle::all() {
        board.shows(&puzzle.name).shows("Par").lacks("…");
        board.press("enter").seconds(20).shows("Not yet").lacks("…").press("enter");
        toggle(&mut board, &puzzle.changes_in(puzzle.answer.as_ref().unwrap()));
        board.press("enter").lacks("Solved").seconds(20).shows("Solved!  ★★★").lacks("…");
        board.press("enter");
    }
    board.shows("Parent 1").press("i i i i i i i i").shows("Hint: add");
    board.press("tab").shows("Parent 2").press("esc").shows("won 48 of 48 stars");
}

#[test]
fn a_puzzle_is_played_by_the_mouse_alone() {
    let mut board = dashboard("seed = 'glider'");
    board.click("menu").write("puzzles").click("Do it").click("Stay put");
    insta::assert_snapshot!("a_puzzle", board.screen());
    board.click("Hint").click("!").click("Run]").seconds(5);
    insta::assert_snapshot!("a_won_puzzle", board.shows("Solved!  ★★☆").screen());
    board.click("Next puzzle").shows("Blink").click("List]").shows("★★☆").click("Close]");
    assert_eq!(board.cells(), GLIDER);
}

#[test]
fn edits_keep_to_the_area_and_the_budget() {
    let mut board = puzzle(1);
    assert_eq!(
        board.press("up left space").shows("only the cells of the marked area").figures().1,
        3
    );
    assert_eq!(board.press("up space left space").shows("only 1 cell").figures().1, 4);
    board.press("u").shows("0 of 1").press("space r").shows("0 of 1").press("u").shows("1 of 1");
}

#[test]
fn a_lost_attempt_can_be_looked_through_and_changed() {
    let mut board = puzzle(3);
    board.press("left space enter").seconds(2).shows("missing 1 cell");
    assert_eq!(board.press("b").figures(), (0, 1));
    board.press("b").shows("This is the start").press("space").shows("1 of 5");
    board.press("esc enter").shows("1 of 5").press("r").shows("0 of 5");
}

#[test]
fn the_rest_of_the_dashboard_keeps_out_of_a_game() {
    let mut board = dashboard("seed = 'glider'\nwhen_settled = 'new-soup'");
    let before = board.press("n").screen();
    board.press("W").click("Stop the glider").press("s p e X / t").shows("Puzzle 9");
    board.click("Rule:").shows("Leave Play first").click("no limit").shows("Leave Play first");
    board.send(Event::Paste("3o!".into()));
    board.press("enter").seconds(30).shows("Not yet").lacks("Type a seed");
    assert_eq!(board.press("esc esc").screen(), before);
    // A pattern from the menu is a way out.
    board.press("W").click("Blink").press("space enter").answer(":", "pulsar").lacks("Puzzle");
    assert_eq!(board.figures(), (0, 48));
    board.press("ctrl-o").lacks("my drawing");
}

#[test]
fn the_tour_ends_in_play_and_a_puzzle_waits_for_its_end() {
    let mut board = dashboard("seed = 'glider'");
    board.press("w").answer("/", "puzzle:2").shows("End the tour");
    board.press("tab tab tab tab tab tab").click("W Play").shows("Who lives next?").lacks(" of 7");
    assert_eq!(board.press("esc").cells(), GLIDER);
}

#[test]
fn a_teachers_puzzle_opens_from_a_file_a_paste_or_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.puzzle");
    std::fs::write(&path, OWN_PUZZLE).unwrap();
    let mut board = dashboard("seed = 'glider'");
    board.press("z").answer("/", path.to_str().unwrap()).shows("Make it stay.");
    board.press("i").shows("no answer to give away").press("esc esc");
    board.send(Event::Paste(OWN_PUZZLE.into()));
    board.shows("enter Play").press("enter").shows("Changes").press("esc esc");
    board
        .answer("/", folder.path().to_str().unwrap())
        .shows("mine")
        .press("enter")
        .shows("Changes");
    board.press("esc esc").send(Event::Paste(OWN_PUZZLE.replace("3", "x")));
    board.press("enter").shows("line 4, column 9");
}

#[test]
fn the_best_result_is_kept_and_merged_with_what_another_dashboard_has_kept() {
    let mut board = dashboard("");
    let folder = board.app.context.services.keeper.folder.clone();
    board.send(Event::Paste(OWN_PUZZLE.into()));
    board.press("enter space left space right up space enter").seconds(3).shows("That is par!");
    let other = Best { stars: 1, score: Score::Cells(4) };
    folder.change_results(|results| results.note_a_win("Blink", other)).unwrap();
    board.press("enter space enter").seconds(3).shows("Your best yet!");
    board.press("enter space enter").seconds(3).lacks("Your best");
    let results = folder.results().unwrap().puzzles;
    assert_eq!(results["Mine ae22e963"], Best { stars: 3, score: Score::Cells(2) });
    assert_eq!(results["Blink"].score, Score::Cells(4));
}

#[test]
fn damaged_results_are_reported_and_left_as_they_are() {
    let mut board = dashboard("");
    let folder = board.app.context.services.keeper.folder.0.clone().unwrap();
    std::fs::write(folder.join("play.json"), "{ \"puzzles").unwrap();
    board
        .press("W")
        .shows("can't be read")
        .click("Stay put")
        .press("space enter")
        .shows("not kept");
    assert_eq!(std::fs::read_to_string(folder.join("play.json")).unwrap(), "{ \"puzzles");
}

#[test]
fn the_games_work_on_a_screen_of_any_size() {
    for (columns, rows) in [(200, 60), (50, 20), (30, 12), (10, 4), (0, 0)] {
        let mut board = HeadlessDashboard::new("seed = 'puzzle:1'", columns, rows).unwrap();
        for keys in ["space", "enter", "enter", "esc", "up up", "enter", "i", "space", "enter"] {
            board.press(keys).draw();
            board.wait(Duration::from_millis(300));
            board.draw();
        }
        let results = board.app.context.services.keeper.folder.results().unwrap();
        assert_eq!(results.puzzles["Stay put"].stars, 3);
    }
    HeadlessDashboard::new("seed = 'puzzle:1'", 50, 20)
        .unwrap()
        .shows("Add one cell")
        .shows("0 of 1");
}

#[test]
fn hints_lead_to_the_answer_and_cost_the_third_star_even_when_playing_again() {
    let mut board = puzzle(2);
    board.press("down space i space i space i space i").shows("Hint: take away the cell at (0,1)");
    board.press("space i").shows("You need no hint").press("enter").seconds(5).shows("★★☆");
    board.press("r space left space left space enter").seconds(5).shows("Solved!  ★★☆");
}
