//! The commands for building: `analyze --each`, `collide` and `synthesize`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_lifeboard");

/// Returns the command with these `arguments`, which are separated by blanks.
fn lifeboard(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env("XDG_CONFIG_HOME", "/nonexistent");
    command
}

fn lines_of(output: &[u8]) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

#[track_caller]
fn json_of(arguments: &str) -> Value {
    lines_of(&lifeboard(arguments).arg("--json").unwrap().stdout).remove(0)
}

#[test]
fn each_line_gets_the_answer_of_analyze_in_order() {
    // The slow seed comes first, so that the others overtake it.
    let seeds = ["R-pentomino", "glider", "3o!", "(0,0)|(5,5)", "xs4_33", "gosper", "soup:7"];
    let expected = seeds.map(|seed| json_of(&format!("analyze {seed}")));
    let lines = seeds.join("\r\n");
    let utf16 = "\u{feff}".encode_utf16().chain(lines.encode_utf16()).flat_map(u16::to_le_bytes);
    for input in [lines.clone().into_bytes(), format!("\u{feff}{lines}\n").into(), utf16.collect()]
    {
        let output = lifeboard("analyze --each -").write_stdin(input).unwrap();
        assert_eq!(lines_of(&output.stdout), expected);
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_others_go_on() {
    let too_long = "o".repeat(2 << 20);
    let input = format!("block\n(1,\n\n-\n{too_long}\nblinker\n");
    let run = lifeboard("analyze --each -").write_stdin(input).assert().code(1);
    let lines = lines_of(&run.get_output().stdout);
    let bad_lines = lines.iter().filter(|it| it["error"].is_string()).map(|it| &it["line"]);
    assert_eq!(Vec::from_iter(bad_lines), [2, 3, 4, 5]);
    assert_eq!((lines.len(), &lines[5]["name"]), (6, &json!("blinker")));
    run.stderr("lifeboard: 4 lines could not be analysed\n");
}

#[test]
fn only_the_empty_lines_at_the_end_of_a_file_are_passed_over() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, status, lines) in [("block\nboat\n\n \n", 0, 2), ("block\n\nboat\n", 1, 3)] {
        std::fs::write(&file, text).unwrap();
        let run = lifeboard("analyze --format json --each").arg(file.path()).assert().code(status);
        assert_eq!(lines_of(&run.get_output().stdout).len(), lines);
    }
}

#[test]
fn a_script_gets_each_answer_before_it_writes_the_next_seed() {
    let mut child = std::process::Command::new(BINARY)
        .args(["analyze", "--each", "-", "--rule", "HighLife"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (seed, fate) in [("block", "still"), ("glider", "spaceship")] {
        writeln!(input, "{seed}").unwrap();
        assert_eq!(lines_of(output.next().unwrap().unwrap().as_bytes())[0]["fate"], fate);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_places_are_where_a_run_has_the_objects() {
    let analysis = json_of("analyze B-heptomino");
    let run = json_of(&format!("run B-heptomino -g {}", analysis["places_at"]));
    let places = analysis["places"].as_array().unwrap();
    let least = |key: &str| places.iter().filter_map(|it| it["bounds"][key].as_i64()).min();
    assert_eq!([least("x"), least("y")], ["x", "y"].map(|key| run["bounds"][key].as_i64()));
    let ships = places.iter().filter(|it| it["lane"].is_i64()).map(|it| &it["name"]);
    assert_eq!((places.len(), Vec::from_iter(ships)), (6, vec![&json!("glider"); 2]));
}

#[test]
fn collide_lists_each_collision_as_analyze_sees_it() {
    let answer = json_of("collide glider glider");
    let finds = answer["patterns"].as_array().unwrap();
    assert_eq!(
        (&answer["answer"], &answer["complete"], finds.len()),
        (&json!("found"), &json!(true), 71)
    );
    assert_eq!(json_of("collide glider glider --threads 1"), answer);
    let seeds =
        String::from_iter(finds.iter().map(|it| format!("{}\n", it["cells"].as_str().unwrap())));
    let output = lifeboard("analyze --each -").write_stdin(seeds).unwrap();
    for (find, analysis) in finds.iter().zip(lines_of(&output.stdout)) {
        for key in ["fate", "settled_at", "objects", "places"] {
            assert_eq!(find[key], analysis[key], "{key} of {}", find["cells"]);
        }
    }
}

#[test]
fn makes_keeps_what_leaves_just_those_objects() {
    let count = |makes: &str| {
        json_of(&format!("collide glider glider --makes {makes}"))["patterns"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["nothing", "block", "3o9$3o9$3o9$3o!"].map(count), [28, 6, 3]);
    assert_eq!(json_of("collide glider glider --makes snake")["answer"], "none");
}

#[test]
fn a_synthesis_runs_into_the_seed() {
    let find = &json_of("synthesize beacon")["patterns"][0];
    let run = |seed: &str, generations: &Value| {
        lifeboard(&format!("run {seed} -g {generations} --format coords")).unwrap().stdout
    };
    assert_eq!(
        run(find["cells"].as_str().unwrap(), &find["generations"]),
        run("beacon", &json!(0))
    );
    assert_eq!(json_of("synthesize beacon --gliders 2")["answer"], "none");
    assert_eq!(json_of("synthesize snake --timeout 0")["answer"], "unknown");
}

#[test]
fn what_can_not_be_asked_is_refused_with_the_reason() {
    for (arguments, reason) in [
        ("collide glider block", "is no spaceship"),
        ("collide glider glider --makes acorn", "must consist of still lifes"),
        ("collide glider glider --size 30x30", "give --plane"),
        ("collide glider glider --rule B03/S23", "the background is alive"),
        ("analyze --each - --format text", "prints only JSON"),
        ("synthesize acorn", "no still life, oscillator or spaceship"),
        ("synthesize block --gliders 4", "1 to 3 gliders"),
    ] {
        let run = lifeboard(arguments).assert().code(1).stdout("");
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert!(said.contains(reason), "{arguments}: {said}");
    }
}

#[test]
fn analyze_says_what_a_reflector_does_to_its_glider() {
    let snark = lifeboard("run Snark --format coords").unwrap().stdout;
    let seed =
        format!("{}|(-5,9)|(-4,9)|(-6,10)|(-4,10)|(-4,11)", String::from_utf8_lossy(&snark).trim());
    let analysis = json_of(&format!("analyze {seed}"));
    let glider = analysis["places"].as_array().unwrap().iter().find(|it| it["name"] == "glider");
    for key in ["direction", "lane", "timing"] {
        assert_eq!(analysis["passage"]["out"][0][key], glider.unwrap()[key]);
    }
    assert_eq!(analysis["passage"]["repeat_time"], 43);
    let text = lifeboard(&format!("analyze {seed}")).unwrap().stdout;
    assert!(text.ends_with(b"Repeat time        43\n"));
}

#[test]
fn a_label_keeps_its_place_while_the_cells_fly_off() {
    let seed = "#C [[ LABEL 1 1 8 \"start\" ]]\nx = 3, y = 3\nbo$2bo$3o!";
    let output = lifeboard("run - -g 40 --format rle").write_stdin(seed).unwrap().stdout;
    assert!(String::from_utf8_lossy(&output).contains("[[ LABEL -9 -9 8 \"start\" ]]"));
}

#[test]
fn collisions_are_saved_with_labels_or_as_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["all.rle", "all.png"] {
        lifeboard("collide block glider -o").arg(name).current_dir(&folder).assert().success();
    }
    let sheet = std::fs::read_to_string(folder.path().join("all.rle")).unwrap();
    assert_eq!(sheet.lines().filter(|it| it.contains("LABEL") && it.contains("Leaves")).count(), 6);
}
