//! What has been released, which every later version must keep: the library's signatures, the
//! flags, the output and the stored files. Add to this file and its data, but change nothing.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use assert_cmd::Command;
use lifeboard::{
    Analysis, CensusEntry, Error, ErrorKind, Fate, Format, GameOfLife, Pattern, Rect, Rule,
};

type Result<T> = std::result::Result<T, Error>;
type Cells = Box<dyn Iterator<Item = (i64, i64)>>;

fn lifeboard(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args(arguments.split(' ')).env("XDG_CONFIG_HOME", "/nonexistent");
    command
}

/// The compiler checks these: each line builds only if its signature still holds.
const _: fn() = || {
    let _: fn(usize, usize) -> Result<GameOfLife> = GameOfLife::new;
    let _: fn() -> GameOfLife = GameOfLife::infinite;
    let _: fn(&Pattern) -> Result<GameOfLife> = GameOfLife::from_pattern;
    let _: fn(&mut GameOfLife, &Pattern) -> Result<()> = GameOfLife::initialize;
    let _: fn(&mut GameOfLife) -> Result<()> = GameOfLife::update;
    let _: fn(&mut GameOfLife, u64) -> Result<()> = GameOfLife::advance;
    let _: fn(&GameOfLife) -> Option<(usize, usize)> = GameOfLife::size;
    let _: fn(&GameOfLife) -> u64 = GameOfLife::generation;
    let _: fn(&GameOfLife) -> u128 = GameOfLife::population;
    let _: fn(&GameOfLife) -> Cells = |it| Box::new(it.live_cells());
    let _: fn(&GameOfLife) -> Option<Rect> = GameOfLife::bounds;
    let _: fn(&GameOfLife, i64, i64) -> bool = GameOfLife::is_alive;
    let _: fn(&GameOfLife, i64, i64) -> u8 = GameOfLife::live_neighbours;
    let _: fn(&mut GameOfLife, i64, i64, bool) -> Result<()> = GameOfLife::set_cell;
    let _: fn(&GameOfLife) -> &Rule = GameOfLife::rule;
    let _: fn(&mut GameOfLife, Rule) -> Result<()> = GameOfLife::set_rule;
    let _: fn(&mut GameOfLife, usize) -> Result<()> = GameOfLife::set_memory_budget;
    let _: fn(&GameOfLife) -> Pattern = GameOfLife::to_pattern;
    let _: fn(&GameOfLife, u64) -> Result<Analysis> = GameOfLife::analyze;
    let _: fn(&GameOfLife) = GameOfLife::print_state;

    let _: fn(&[Vec<bool>]) -> Pattern = Pattern::from_rows;
    let _: fn([(i64, i64); 2]) -> Result<Pattern> = Pattern::from_cells;
    let _: fn(&[u8]) -> Result<Pattern> = Pattern::from_bytes;
    let _: fn(String) -> Result<Pattern> = Pattern::load;
    let _: fn(&Pattern, String) -> Result<()> = Pattern::save;
    let _: fn(&Pattern, Format, Vec<u8>) -> Result<()> = Pattern::write;
    let _: fn(&Pattern) -> u128 = Pattern::population;
    let _: fn(&Pattern) -> Option<Rect> = Pattern::bounds;
    let _: fn(&Pattern) -> Cells = |it| Box::new(it.live_cells());
    let _: fn(&Pattern) -> Option<&Rule> = Pattern::rule;
    let _: fn(&Pattern) -> Option<&str> = Pattern::name;
    let _: fn(&Pattern) -> Vec<&str> = |it| it.comments().chain(it.warnings()).collect();

    const _: Rule = Rule::conway();
    let _: Rule = Rule::from_fn(|alive: bool, neighbours: u8| alive && neighbours > 1);
    let _: fn(Rect) -> [i64; 4] = |it| [it.x, it.y, it.width, it.height];
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<(usize, usize)> = Error::position;
    let _: fn(std::io::Error) -> Error = Error::from;

    let _: fn(&Analysis) -> Fate = Analysis::fate;
    let _: fn(&Analysis) -> Option<u64> = Analysis::settled_at;
    let _: fn(&Analysis) -> Option<u128> = Analysis::population;
    let _: fn(&Analysis) -> Option<u64> = Analysis::period;
    let _: fn(&Analysis) -> Option<(i64, i64)> = Analysis::displacement;
    let _: fn(&Analysis) -> &[CensusEntry] = Analysis::census;
    let _: fn(&CensusEntry) -> Option<&str> = CensusEntry::name;
    let _: fn(&CensusEntry) -> &str = CensusEntry::apgcode;
    let _: fn(&CensusEntry) -> u64 = CensusEntry::count;

    let _ = [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell];
    let _ = [ErrorKind::Invalid, ErrorKind::Unsupported, ErrorKind::Limit, ErrorKind::Io];
    let _ = [Fate::Extinct, Fate::Still, Fate::Oscillator, Fate::Spaceship];
    let _ = [Fate::Ash, Fate::Gun, Fate::Unknown];

    fn is_a_value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {
    }
    fn is_plain<T: Copy + Eq>() {}
    fn is_shown<T: Display>() {}
    fn is_parsed<T: FromStr<Err = Error> + Default>() {}
    fn is_a_key<T: Eq + Hash>() {}
    fn is_an_error<T: std::error::Error>() {}
    is_a_value::<(GameOfLife, Pattern, Rule, Rect, Error, Analysis, CensusEntry, Format, Fate)>();
    is_plain::<(Rect, Format, Fate, ErrorKind)>();
    is_a_key::<(Rule, Rect)>();
    is_an_error::<Error>();
    let _ = [is_shown::<GameOfLife>, is_shown::<Rule>, is_shown::<Analysis>, is_shown::<Fate>];
    let _ = [is_parsed::<Pattern>, is_parsed::<Rule>];
};

/// Each command in the transcript follows a `$`, and its output follows that.
#[test]
fn the_commands_print_what_they_did() {
    let transcript = format!("\n{}", include_str!("output.txt").replace("\r\n", "\n"));
    for entry in transcript.trim_end().split("\n$ ").skip(1) {
        let (arguments, expected) = entry.split_once('\n').unwrap();
        let output = lifeboard(arguments).assert().success().get_output().stdout.clone();
        let output = String::from_utf8(output).unwrap();
        if expected.starts_with('{') {
            let [now, then] = [&output, expected].map(|text| serde_json::from_str(text).unwrap());
            assert!(has_all_of(&now, &then), "{arguments}: {output}");
        } else {
            assert_eq!(output.trim_end(), expected.trim_end(), "{arguments}");
        }
    }
}

/// Checks that the output has all the released keys and values. JSON may gain keys.
fn has_all_of(now: &serde_json::Value, then: &serde_json::Value) -> bool {
    use serde_json::Value::{Array, Object};
    match (now, then) {
        (Object(now), Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| has_all_of(now, then)))
        }
        (Array(now), Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| has_all_of(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn the_flags_for_files_and_the_small_commands_still_work() {
    let folder = tempfile::tempdir().unwrap();
    for extension in
        ["rle", "cells", "lif", "mc", "rle.gz", "json", "csv", "txt", "coords", "png", "gif"]
    {
        let arguments = format!("run glider --cell-size 3 --theme paper -o a.{extension}");
        lifeboard(&arguments).current_dir(&folder).assert().success().stdout("");
        assert!(folder.path().join(format!("a.{extension}")).metadata().unwrap().len() > 0);
    }
    for arguments in ["config", "completions bash", "patterns", "--version"] {
        assert!(!lifeboard(arguments).assert().success().get_output().stdout.is_empty());
    }
}

/// With no terminal, the dashboard checks its flags and its config and then says that it has none.
#[test]
fn the_dashboard_takes_its_flags_and_version_1_of_the_config() {
    for arguments in [
        "glider -g 5 --speed max --paused --theme colour-blind --size 9x9 --rule 23/36",
        "--resume --generations 1e3 --speed 10 --plane --density 0.2 --threads 1 --memory 8MiB",
        "--config tests/released/config-1.toml",
    ] {
        let output = lifeboard(arguments).assert().code(1).get_output().clone();
        assert!(
            String::from_utf8(output.stderr).unwrap().contains("needs a terminal"),
            "{arguments}"
        );
    }
}

/// The files in the state folder are among these. Resuming one is tested with the dashboard.
#[test]
fn version_1_of_the_pattern_files_opens_whole() {
    let cells = [(2, -1), (3, -1), (4, -1)];
    for text in [
        "#CXRLE Pos=2,-1 Gen=7\n#N mine\n#C note\nx = 3, y = 1, rule = B36/S23:T20,9\n3o!\n",
        "[M2] (lifeboard)\n#R B36/S23:T20,9\n#G 7\n#N mine\n#C note\n$$$$$$..***$\n4 0 0 1 0\n5 0 \
         2 0 0\n",
    ] {
        let pattern: Pattern = text.parse().unwrap();
        let game = GameOfLife::from_pattern(&pattern).unwrap();
        assert_eq!(
            (pattern.name(), Vec::from_iter(pattern.comments())),
            (Some("mine"), vec!["note"])
        );
        assert_eq!(
            (game.size(), game.generation(), game.rule().to_string()),
            (Some((20, 9)), 7, "B36/S23".into())
        );
        assert_eq!(Vec::from_iter(game.live_cells()), cells);
    }
    let list: Pattern = "#Life 1.06\n#R B36/S23:T20,9\n2 -1\n3 -1\n4 -1\n".parse().unwrap();
    assert_eq!(
        (Vec::from_iter(list.live_cells()), list.rule()),
        (cells.into(), "B36/S23".parse().ok().as_ref())
    );
    let picture: Pattern = "!Name: mine\n! note\nOOO\n".parse().unwrap();
    assert_eq!(
        (picture.population(), picture.name(), picture.warnings().count()),
        (3, Some("mine"), 0)
    );
}
