//! A text that could be read in several ways gets a question, and each answer gives its cells.

use super::super::question::Question;
use super::*;

/// Returns each flag that the question about `text` names, with what that gives.
fn answers(text: &str) -> Vec<(String, Pattern)> {
    let error = text.parse::<Pattern>().expect_err(text);
    let question = Question::of(&error).unwrap_or_else(|| panic!("{text}: {error}"));
    assert_eq!(error.kind(), ErrorKind::Ambiguous);
    let flags = question.answers.iter().map(|answer| &answer.flag);
    let read = |flag| {
        let pattern = Pattern::from_bytes_as(text.as_bytes(), ReadingChoice::default().with(flag));
        assert!(error.to_string().contains(&flag.to_string()));
        (flag.to_string(), pattern.unwrap_or_else(|error| panic!("{text} with {flag}: {error}")))
    };
    flags.map(read).collect()
}

#[test]
fn each_answer_about_the_cells_gives_its_own() {
    const COORDS: &str = "--read-as coords";
    const PICTURE: &str = "--read-as picture";
    const WIDE: &str = "--read-as wide-picture";
    const SIZED: &str = "--read-as sized-coords";
    let script = "local g = golly()\nlocal p = [[\nx = 3, y = 1\n3o!\n]]\ng.putcells(p)";
    let cases: &[(&str, &[(&str, &str)])] = &[
        ("0 1\n1 1\n1 0", &[(COORDS, "bo$2o!"), (PICTURE, "bo$2o$o!")]),
        ("[[1,1],[0,1]]", &[(COORDS, "2o!"), (PICTURE, "2o$bo!")]),
        ("5,5\n0,0\n1,1", &[(COORDS, "o$bo4$5bo!"), (SIZED, "o$bo!")]),
        ("9,9\n1,2\n2,2\n9,2", &[(COORDS, "2o6bo7$8bo!"), (SIZED, "2o6bo!")]),
        ("  *  \n    *\n* * *", &[(WIDE, "bo$2bo$3o!"), (PICTURE, "2bo$4bo$obobo!")]),
        ("██  ██\n██  ██", &[(WIDE, "obo$obo!"), (PICTURE, "2o2b2o$2o2b2o!")]),
        ("⬜⬛⬜\n⬛⬛⬛", &[("--pattern dark", "bo$3o!"), ("--pattern light", "obo!")]),
        ("0 1\n0 0 1\n1 1 1", &[(PICTURE, "bo$2bo$3o!")]),
        ("11\n101\n010", &[(PICTURE, "2o$obo$bo!")]),
        ("0 3 0\n0 0 12\n1 7 2", &[(PICTURE, "bo$2bo$3o!")]),
        ("0,1,1", &[(PICTURE, "2o!")]),
        ("[0,1,0,0,0,1,1,1,1]", &[(PICTURE, "o3b4o!")]),
        ("! generation 0, population 5\n.O.\n..O", &[(PICTURE, "o$bo!")]),
        ("1 2 3 4\n5 6 7 8", &[(COORDS, "o2$2bo2$4bo2$6bo!")]),
        ("x,y,generation\n1,2,0\n2,2,1", &[(COORDS, "2o!")]),
        ("x,y,state\n1,2,1\n2,2,3", &[(COORDS, "2o!")]),
        ("generation,population\n0,5\n1,5", &[(COORDS, "2o!")]),
        (script, &[("--read-as rle", "3o!")]),
    ];
    for (text, expected) in cases {
        let found =
            answers(text).into_iter().map(|(flag, it)| (flag, listed(&it.cells.centred().into())));
        let expected = expected.iter().map(|(flag, rle)| (flag.to_string(), certain_shape(rle)));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{text}");
    }
}

#[test]
fn each_answer_about_the_rule_names_one() {
    let cases: &[(&str, &[&str])] = &[
        ("Name: g, Rule: B36/S23\n.O.\nOOO", &["B36/S23", "B3/S23"]),
        ("A glider in B36/S23:\nx = 3, y = 2\nbo$3o!", &["B36/S23", "B3/S23"]),
        ("!Name: Replicator (HighLife)\n.O.\nOOO", &["B36/S23", "B3/S23"]),
        ("survive: 2, 3\nbirth: 3, 6\n.O.\nOOO", &["B36/S23", "B3/S23"]),
        ("HighLife replicator\n.O.\nOOO", &["B36/S23", "B3/S23"]),
        ("A ship in Seeds\n.O.\nOOO", &["B2/S", "B3/S23"]),
        ("Glider, rule 23/36\n.O.\nOOO", &["B36/S23", "B3/S23"]),
        ("x = 3, y = 2\nbo$3o!\nrule = B36/S23", &["B36/S23", "B3/S23"]),
        ("!Rule: NoSuchRule\n.O.\nOOO", &["B3/S23"]),
        ("Rule: B2/S\nRule: B36/S23\n.O.\nOOO", &["B2/S", "B36/S23"]),
        ("x = 3, y = 2, rule = Fredkin:T9,9\nbo$3o!", &["B13/S13V", "B1357/S02468"]),
        ("x = 3, y = 2, rule = B2-4/S\nbo$3o!", &["B234/S", "B24/S"]),
    ];
    for (text, rules) in cases {
        let found = answers(text).into_iter().map(|(flag, pattern)| (flag, pattern.population()));
        let expected = rules.iter().map(|rule| (format!("--rule {rule}"), 4));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{text}");
    }
    for certain in ["B2-3/S", "B13/S13V", "Maze", "B2-a/S12", "R2,C2,S2-5,B3"] {
        assert!(format!("x = 1, y = 1, rule = {certain}\no!").parse::<Pattern>().is_ok());
    }
}
