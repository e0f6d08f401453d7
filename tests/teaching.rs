//! The commands for a teacher: `puzzles`, a puzzle as a seed, and `run --worksheet`.

use std::path::Path;

use assert_cmd::Command;
use lifeboard::Pattern;
use serde_json::Value;

/// Returns the command with these `arguments`, which are separated by blanks, to run in `folder`.
fn lifeboard(arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("XDG_CONFIG_HOME", folder);
    command
}

#[track_caller]
fn output_of(arguments: &str, folder: &Path) -> String {
    String::from_utf8(lifeboard(arguments, folder).unwrap().stdout).unwrap()
}

#[track_caller]
fn complaint_of(arguments: &str, folder: &Path) -> String {
    let failure = lifeboard(arguments, folder).assert().failure();
    String::from_utf8(failure.get_output().stderr.clone()).unwrap()
}

#[test]
fn each_listed_puzzle_is_a_seed_and_so_is_its_file() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    let listed: Vec<Value> = serde_json::from_str(&output_of("puzzles --json", folder)).unwrap();
    let lines = output_of("puzzles", folder);
    assert_eq!((listed.len(), lines.lines().count()), (16, 16));
    for (puzzle, line) in listed.iter().zip(lines.lines()) {
        let [name, seed, text] = ["name", "seed", "text"].map(|key| puzzle[key].as_str().unwrap());
        assert!(line.contains(name));
        assert_eq!(output_of(&format!("puzzles {}", puzzle["number"]), folder), text);
        std::fs::write(folder.join("mine.txt"), text).unwrap();
        assert_eq!(output_of("run mine.txt", folder), output_of(&format!("run {seed}"), folder));
    }
    assert!(complaint_of("puzzles 17", folder).contains("a number from 1 to 16"));
}

#[test]
fn a_mistake_in_a_puzzle_names_the_file_the_place_and_the_cause() {
    let home = tempfile::tempdir().unwrap();
    let text = output_of("puzzles blink", home.path());
    for (right, wrong, message) in [
        ("budget: 5", "budget: five", "a.puzzle: line 5, column 9: expected a whole number"),
        (text.as_str(), "Title: Mine", "a.puzzle: line 1, column 1: `Title` is not one of puzzle"),
        ("OOO.", "OO..", "a.puzzle: line 14, column 1: this answer does not reach the goal"),
    ] {
        std::fs::write(home.path().join("a.puzzle"), text.replace(right, wrong)).unwrap();
        let complaint = complaint_of("run a.puzzle", home.path());
        assert!(complaint.contains(message), "{complaint}");
    }
}

#[test]
fn a_worksheet_and_its_answers_are_pages_in_black_and_white() {
    let home = tempfile::tempdir().unwrap();
    let run = lifeboard("run glider --worksheet -o sheet.png", home.path()).assert();
    run.success().stdout("").stderr("lifeboard: the answers are in sheet-answers.png\n");
    let [sheet, answers] = ["sheet.png", "sheet-answers.png"].map(|name| {
        let path = home.path().join(name);
        assert_eq!(Pattern::load(&path).unwrap(), Pattern::built_in("glider").unwrap());
        let page = image::open(path).unwrap().into_rgb8();
        assert_eq!((page.dimensions(), page[(0, 0)].0), ((1240, 1754), [255; 3]));
        assert!(page.pixels().all(|dot| dot[0] == dot[1] && dot[1] == dot[2]));
        page.pixels().filter(|dot| dot[0] == 0).count()
    });
    assert!(answers > 2 * sheet, "{sheet}, {answers}");
}

#[test]
fn a_worksheet_refuses_what_it_has_no_use_for() {
    let home = tempfile::tempdir().unwrap();
    for (flags, message) in [
        ("", "add -o NAME.png"),
        ("-o a.gif", "should end in .png"),
        ("-o a.png -g 0", "from 1 to 19 generations"),
        ("-o a.png --theme moss", "cannot be used with"),
        ("-o a.png --every 2", "cannot be used with"),
    ] {
        let complaint = complaint_of(&format!("run glider --worksheet {flags}"), home.path());
        assert!(complaint.contains(message), "{complaint}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
