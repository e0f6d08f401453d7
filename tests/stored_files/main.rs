//! Files that users have stored with a release, which every later one must open whole. The tests of
//! the dashboard resume the state folders in `state/`.

use assert_cmd::Command;
use lifeboard::{GameOfLife, Pattern};

/// With no terminal, the dashboard checks its config and then says that it has none.
#[test]
fn version_1_of_the_config_is_read() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboard"));
    command.args(["--config", "tests/stored_files/config-1.toml"]);
    let output = command.assert().code(1).get_output().clone();
    assert!(String::from_utf8(output.stderr).unwrap().contains("needs a terminal"));
}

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
