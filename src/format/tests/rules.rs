//! Finding a pattern's rule, and saving it so that it is found again.

use std::fs;

use super::*;

#[test]
fn a_rule_below_the_cells_is_used_and_saved_with_them() {
    let spark: Pattern = INLINE_TABLE.parse().unwrap();
    let saved = Pattern::from_bytes(&written(&spark, Format::Rle)).unwrap();
    assert_eq!((&saved.cells, saved.rule()), (&spark.cells, spark.rule()));
    let rule = spark.rule().unwrap();
    assert_eq!((rule.state_name(1), rule.state_colour(2)), (Some("spark"), Some([9, 8, 7])));
    assert_eq!(rule.next_state(&[0, 0, 0, 1, 0, 2, 0, 0, 0]), 1);
    let fall = INLINE_TREE.parse::<Pattern>().unwrap().rule.unwrap();
    assert_eq!(
        [[0, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 1, 1, 1, 1, 1, 1, 1]].map(|it| fall.next_state(&it)),
        [1, 0]
    );
}

#[test]
fn a_table_may_be_written_as_freely_as_golly_allows() {
    let clean = INLINE_TABLE.parse::<Pattern>().unwrap().rule.unwrap();
    for (old, new) in [
        ("0,1,a,1", "0,1,a,1 // birth: one"),
        ("0,1,a,1", "0,1,a,1 a spark moves on, 1 cell at a time"),
        ("var a", "Var a"),
        ("n_states", "N_states"),
        ("@TABLE", "@TREE is not used here\n@TABLE"),
    ] {
        let pattern: Pattern = INLINE_TABLE.replace(old, new).parse().unwrap();
        assert!(pattern.rule.unwrap().is_known_to_behave_like(&clean), "{new}");
    }
}

#[test]
fn a_broken_rule_file_is_refused_with_its_line() {
    let all_different = (0..8).map(|it| format!("var v{it}={{{it},9}}\n")).collect::<String>();
    let vast = (0..20).map(|it| format!("{it},v0,v1,v2,v3,v4,v5,v6,v7,0\n")).collect::<String>();
    let vast =
        format!("n_states:20\nneighborhood:Moore\nsymmetries:permute\n{all_different}{vast}@X");
    for (old, new, line, cause) in [
        ("0,1,a,1", "0,1,c,1", 10, "a variable, or a state from 0 to 2, not `c`"),
        ("0,1,a,1", "0,1,1", 10, "4 entries here, and not 3"),
        ("0,1,a,1", "0,1,a,1,2", 10, "4 entries here, and not 5"),
        ("0,1,a,1", "0,1,a:1", 10, "not `a:1`"),
        ("0,1,a,1", "neighbourhood:Moore", 10, "not `neighbourhood:Moore`"),
        ("0,1,a,1", "0,1,a,b", 10, "not among the old ones"),
        ("0,1,a,1", "0,0,0,1", 4, "no neighbours"),
        ("symmetries:none", "symmetries:rotate4", 7, "not one of none, permute, reflect"),
        ("n_states:3", "", 4, "no n_states"),
        ("n_states:3", &vast, 29, "past the limit of 2^19"),
    ] {
        let error = INLINE_TABLE.replace(old, new).parse::<Pattern>().unwrap_err();
        assert!(
            error.position().unwrap().0 == line && error.to_string().contains(cause),
            "{error}"
        );
    }
}

/// Every live cell dies, and nothing is born.
const DYING_TABLE: &str = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\nvar a={0,1}\nvar \
                           b={a}\nvar c={a}\nvar d={a}\n1,a,b,c,d,0\n";

fn beside(files: &[(&str, &str)], rule: &str) -> Result<Pattern> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    fs::write(folder.path().join("p.rle"), format!("x = 1, y = 1, rule = {rule}\no!")).unwrap();
    Pattern::load(folder.path().join("p.rle"))
}

#[test]
fn a_file_beside_the_pattern_wins_over_a_built_in_name_but_not_over_notation() {
    let file = format!("@RULE Any\n@TABLE\n{DYING_TABLE}");
    let survives =
        |pattern: Pattern| pattern.rule.unwrap().next_state(&[1, 1, 0, 0, 1, 0, 0, 0, 0]) == 1;
    assert!(survives(beside(&[], "Maze").unwrap()));
    assert!(!survives(beside(&[("Maze.rule", &file)], "Maze").unwrap()));
    assert!(survives(beside(&[("B3_S23.rule", &file)], "B3/S23").unwrap()));
}

#[test]
fn the_older_table_and_tree_files_are_found() {
    let tree = INLINE_TREE.split_once("@TREE\n").unwrap().1;
    for file in [("Old.table", DYING_TABLE), ("Old.tree", tree)] {
        let pattern = beside(&[file], "Old").unwrap();
        let saved = Pattern::from_bytes(&written(&pattern, Format::Rle)).unwrap();
        assert_eq!(saved.rule, pattern.rule);
    }
    let broken = beside(&[("Old.table", &DYING_TABLE.replace("d,0", "d,7"))], "Old").unwrap_err();
    assert!(broken.to_string().contains("Old.table: line 8, column 11"), "{broken}");
}

#[test]
fn wireworld_may_be_drawn_in_either_of_its_alphabets() {
    let clean: Pattern = "x = 0, y = 0, rule = WireWorld\nBA2C$4.C!".parse().unwrap();
    for text in ["tH..\n    .", "~@##\n    #", "5 2\n~@##.\n....#", "# A diode\n\ntH..\n    .\n"] {
        let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((&pattern.cells, &pattern.rule), (&clean.cells, &clean.rule), "{text}");
    }
    let choice = ReadingChoice { rule: clean.rule, ..ReadingChoice::default() };
    for (text, state) in [("###\n# #", 3), ("...\n. .", 3), ("OOO\nO.O", 1), ("###\n#.#", 3)] {
        let pattern = Pattern::from_bytes_as(text.as_bytes(), choice.clone()).unwrap();
        assert_eq!((pattern.population(), pattern.cells.highest_state()), (5, state), "{text}");
    }
}

#[test]
fn a_rule_that_is_asked_for_gives_the_letters_their_states_and_stands_in_for_an_unknown_one() {
    let rule: Rule = "WireWorld".parse().unwrap();
    let choice = ReadingChoice { rule: Some(rule), ..ReadingChoice::default() };
    let options = ReadOptions { choice, ..ReadOptions::default() };
    let clean: Pattern = "x = 5, y = 1, rule = WireWorld\nBA3C!".parse().unwrap();
    for text in [
        "BA3C!",
        "x = 5, y = 1\nBA3C!",
        "x = 5, y = 1, rule = NoSuchRule\nBA3C!",
        "#MCell\n#GAME Margolus\n#RULE MS,D0\n#L BA3C",
        "2,1,3,3,3\n0,0,0,0,0",
        "! generation 9, population 5\n21333",
    ] {
        let pattern =
            read_text(text, &options).unwrap_or_else(|error| panic!("{text}: {error}")).pattern;
        assert_eq!(pattern.cells, clean.cells, "{text}");
    }
    assert_eq!(read_text("3o!", &options).unwrap().pattern.cells.highest_state(), 1);
}

#[test]
fn the_game_of_an_mcell_file_is_heeded() {
    let rule_of = |lines: &str| {
        let pattern = format!("#MCell 4.20\n{lines}\n#L 3A").parse::<Pattern>();
        pattern.map_or_else(|error| error.to_string(), |it| it.rule_spec().to_string())
    };
    for (lines, outcome) in [
        ("#GAME WireWorld", "WireWorld"),
        ("#GAME Special rules\n#RULE WireWorld", "WireWorld"),
        ("#GAME Vote for Life\n#RULE 46789", "B4678/S35678"),
        ("#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"),
        ("#GAME 1-D totalistic\n#RULE R2,C0,M1,S2,S4,B2,B4", "`1-D totalistic` is not supported"),
        ("#GAME Generations", "needs a #RULE"),
        ("#GAME Larger than Life\n#RULE 23/3", "no rule of Larger than Life"),
    ] {
        assert!(rule_of(lines).contains(outcome), "{lines}: {}", rule_of(lines));
    }
    let brians_brain = "#MCell\n#GAME Rules table\n#RULE 1,0,0,0,0,1,0,0,0,0,0,0,0,2,2,2,\n#RULE \
                        2,2,2,2,2,2,2\n#L AB";
    let table = brians_brain.parse::<Pattern>().unwrap().rule.unwrap();
    assert!(table.is_known_to_behave_like(&"/2/3".parse().unwrap()));
}
