//! Times `parent`, `find`, `collide`, `synthesize` and `analyze --each` as whole commands, and
//! checks each kind of answer.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const LIFEBOARD: &str = env!("CARGO_BIN_EXE_lifeboard");
const ROUNDS: usize = 3;

/// Gardens of Eden. Heule, Hartman, Kwekkeboom and Noels found the first, and Eker the second.
const GARDEN_10X10: &str =
    "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";
const GARDEN_45X5: &str = "2obobo2bob3obo2b3ob7o2b6o2bobobobo$\
                           b2obob2obobobobobob3obobobobobobob3obobobo$\
                           2b2ob2o2b4o2b6o2b6o2b5ob5obo$\
                           b2obob2obobobobobob3obobobobobobob3obobobo$\
                           2obobo2bob3obo2b3ob7o2b6o2bobobobo!";

/// The commands that make the files of the seeds.
const SEEDS: [[&str; 2]; 5] = [
    ["soup:1:30x30 -g 20", "soup-1.rle"],
    ["soup:2:30x30 -g 20", "soup-2.rle"],
    ["soup:4:100x100 -g 50", "large.rle"],
    [GARDEN_10X10, "garden-10x10.rle"],
    [GARDEN_45X5, "garden-45x5.rle"],
];

/// Each command, with the answer that it must give.
const QUESTIONS: [(&str, &str); 27] = [
    ("parent text:HELLO", "found"),
    ("parent soup-1.rle", "found"),
    ("parent soup-2.rle", "found"),
    ("parent large.rle", "found"),
    ("parent text:HELLO -g 2", "found"),
    ("parent text:HELLO -g 3", "found"),
    ("parent garden-10x10.rle", "none"),
    ("parent garden-45x5.rle", "none"),
    ("find 10x10 --period 3", "found"),
    ("find 9x9 --period 3", "found"),
    ("find 8x6 --period 3", "none"),
    ("find 10x10 --period 4", "found"),
    ("find 10x10 --period 3 --max-cells 12", "found"),
    ("find 7x7 --count all", "found"),
    ("find 16x5 --period 3 --move 0,1", "found"),
    ("find 15x5 --period 3 --move 0,1", "none"),
    ("find 14x6 --period 3 --move 0,1", "none"),
    ("find 30x30 --period 3 --move 0,1", "found"),
    ("find 26x7 --period 4 --move 0,1", "none"),
    ("find 26x8 --period 4 --move 0,1", "found"),
    ("collide glider glider", "found"),
    ("collide pulsar lwss", "found"),
    ("synthesize eater", "found"),
    ("synthesize pentadecathlon", "found"),
    ("synthesize lwss", "found"),
    ("synthesize pulsar", "found"),
    ("synthesize snake", "unknown"),
];

/// `analyze --each` is given each collision of two gliders so many times.
const COPIES_OF_A_COLLISION: usize = 200;

/// Runs a command, and returns its seconds and the JSON that it prints.
fn run(arguments: &str, folder: &Path) -> (f64, serde_json::Value) {
    let mut command = Command::new(LIFEBOARD);
    command.args(arguments.split(' ')).current_dir(folder);
    let started = Instant::now();
    let output = command.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    (seconds, serde_json::from_slice(&output.stdout).unwrap_or_default())
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for [seed, file] in SEEDS {
        run(&format!("run {seed} -o {file}"), folder);
    }
    // Any further argument, other than cargo's own flag, picks the commands that have that word.
    let word = std::env::args().skip(1).find(|it| !it.starts_with("--")).unwrap_or_default();
    println!("| Command | Answer | Seconds |\n|---|---|--:|");
    for (question, expected) in QUESTIONS.into_iter().filter(|it| it.0.contains(&word)) {
        let rounds = (0..ROUNDS).map(|_| run(&format!("{question} --json"), folder));
        let (seconds, json) = rounds.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        assert_eq!(json["answer"], expected, "{question}");
        let mut answer = match json["patterns"].as_array().unwrap().as_slice() {
            [] => expected.to_owned(),
            [find] => format!("{} cells", find["population"]),
            finds => format!("{} finds", finds.len()),
        };
        if let Some(seed) = question.strip_prefix("parent ").filter(|_| expected == "found") {
            let (_, seed) = run(&format!("run {} --json", seed.split(' ').next().unwrap()), folder);
            answer += &format!(", for {}", seed["population"]);
        }
        println!("| `{question}` | {answer} | {seconds:.3} |");
    }
    if "analyze --each".contains(&word) {
        time_a_list(folder);
    }
}

fn time_a_list(folder: &Path) {
    let (_, json) = run("collide glider glider --json", folder);
    let finds = json["patterns"].as_array().unwrap();
    let lines =
        String::from_iter(finds.iter().map(|it| format!("{}\n", it["cells"].as_str().unwrap())));
    std::fs::write(folder.join("seeds.txt"), lines.repeat(COPIES_OF_A_COLLISION)).unwrap();
    let seconds =
        (0..ROUNDS).map(|_| run("analyze --each seeds.txt", folder).0).fold(f64::MAX, f64::min);
    let seeds = finds.len() * COPIES_OF_A_COLLISION;
    let rate = seeds as f64 / seconds;
    println!(
        "| `analyze --each`, on {seeds} collisions of two gliders | {rate:.0} a second | {seconds:.3} |"
    );
}
