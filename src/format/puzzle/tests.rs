//! Puzzles as people write them, rightly and wrongly.

use crate::life::{Goal, Pattern, Puzzle, Rect};

const CLEAN: &str = "\
puzzle: Corner
task: Make it stay.
goal: still
budget: 2
board:
OO?
@??
";

#[test]
fn a_puzzle_has_its_cells_its_area_and_a_par() {
    let puzzle: Puzzle = CLEAN.parse().unwrap();
    assert_eq!(puzzle.frame, Rect::new(-1, -1, 3, 2));
    assert_eq!((puzzle.cells.population(), puzzle.area.population()), (3, 4));
    assert_eq!((&puzzle.goal, puzzle.par), (&Goal::Still { deadline: None }, 2));
    assert_eq!(format!("{CLEAN}answer:\nOO.\nOO.").parse::<Puzzle>().unwrap().par, 1);
    assert_eq!(CLEAN.parse::<Pattern>().unwrap(), puzzle.pattern());
}

#[test]
fn the_ways_in_which_people_type_give_the_same_puzzle() {
    let clean: Puzzle = CLEAN.parse().unwrap();
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', " \n\n"),
        CLEAN.replace('\n', "\n    "),
        CLEAN.replace("goal: still", "# The goal: see below.\nGoal :\tSTILL"),
        CLEAN.replace("it stay", "it\n  stay"),
        CLEAN.replace("OO?\n@??", "  o * ?\n  @ ? ?"),
        CLEAN.replace("board:\n", "board: "),
        CLEAN.replace("budget: 2\n", "") + "budget: 2",
    ] {
        assert_eq!(text.parse::<Puzzle>().as_ref(), Ok(&clean), "{text}");
        assert_eq!(text.parse::<Pattern>().unwrap(), clean.pattern(), "{text}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_place_and_its_cause() {
    let long_row = format!("board:\n{}\n#", "?".repeat(65));
    for (right, wrong, message) in [
        ("budget", "budgit", "line 4, column 1: `budgit` is not one of puzzle, task"),
        ("budget: 2", "budget = 2", "line 4, column 1: expected a line such as `budget: 3`"),
        ("budget: 2", "budget: two", "line 4, column 9: expected a whole number"),
        ("budget: 2", "budget: 0", "line 4, column 9: `budget` must be from 1 to"),
        ("budget: 2", "budget:", "line 4, column 1: expected something after `budget:`"),
        ("budget: 2\n", "", "line 6, column 4: the puzzle ends without a line such as `budget: 3`"),
        (
            "budget: 2",
            "budget: 2\npar: 3",
            "line 5, column 6: the par is more than the budget of 2",
        ),
        ("budget: 2", "budget: 2\nbudget: 3", "line 5, column 1: `budget` is given twice"),
        ("still", "stil", "line 3, column 7: `stil` is not one of still, oscillator"),
        ("still", "still\nperiod: 2", "line 4, column 1: the goal `still` has no use for `period`"),
        ("still", "parent", "line 7, column 4: the puzzle ends without a line such as `target:`"),
        ("still", "keep\ntarget:\nOO", "line 5, column 1: this picture has 2x1 cells, and the"),
        ("still", "still\nrule: B3/S2x", "line 4, column"),
        ("still", "still\nrule: Brian's Brain", "line 4, column 7: a puzzle needs a rule with"),
        ("still", "still\nrule: Life:T2,2", "line 7, column 1: this does not fit the 2x2 torus"),
        ("@??", "@?", "line 7, column 1: this row has 2 cells, and the first has 3"),
        ("@??", "@0?", "line 7, column 2: `0` is no cell: . is dead, O is alive"),
        ("@??", "#??", "line 7, column 1: `#` is no cell"),
        ("OO?\n@??", "OO.", "line 6, column 1: no cell may be changed"),
        ("OO?\n@??", "", "line 5, column 1: expected rows of cells below this"),
        ("board:\nOO?\n@??", &long_row, "line 6, column 1: a side has at most 64 cells"),
    ] {
        let error = CLEAN.replace(right, wrong).parse::<Pattern>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{wrong}: {error}");
    }
}

#[test]
fn the_words_of_a_puzzle_cannot_send_commands_to_a_terminal() {
    let puzzle: Puzzle = CLEAN.replace("Corner", "\x1b[2J").parse().unwrap();
    assert_eq!(puzzle.name, "\u{fffd}[2J");
}

#[test]
fn a_pattern_under_a_task_and_a_goal_is_no_puzzle() {
    let homework = "Task: run this\nGoal: see it blink\n\nx = 3, y = 1\n3o!";
    assert_eq!(homework.parse::<Pattern>().unwrap().population(), 3);
}

#[test]
fn a_puzzle_from_a_mail_or_a_chat_opens_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let clean: Puzzle = CLEAN.parse().unwrap();
    let mailed = String::from_iter(CLEAN.lines().map(|line| format!("> {line}\n")));
    for text in [mailed, format!("```text\n{CLEAN}```\n")] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), clean);
        for name in ["corner.txt", "corner.puzzle"] {
            let path = folder.path().join(name);
            std::fs::write(&path, &text).unwrap();
            assert_eq!(Pattern::load(path).unwrap(), clean.pattern(), "{name}: {text}");
        }
    }
}
