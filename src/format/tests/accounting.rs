//! Every line and every glyph of a text is cells, a heading that agrees with them, or a comment.

use std::time::Duration;

use super::*;
use crate::life::{Cancel, MemoryBudget};

const BEEHIVE: &str = "b2o$o2bo$b2o!";
const BLOCK: &str = "2o$2o!";

#[test]
fn a_text_that_only_one_reading_accounts_for_is_read_without_a_word() {
    let one = "1.000000000000000000e+00";
    let by_numpy = format!("0.0e+00 {one} 0.0e+00\n0.0e+00 {one} 0.0e+00\n{one} {one} 0.0e+00");
    for (text, clean) in [
        ("3 3\n##.\n#.#\n##.", "2o$obo$2o!"),
        ("3 2\n###\n# #", "3o$obo!"),
        ("1   1\n 1 1\n  1", "o3bo$bobo$2bo!"),
        (" 1 1\n1   1\n 1 1", "bobo$o3bo$bobo!"),
        ("0110$1001$0110!", BEEHIVE),
        ("x = 4, y = 3\n0110$\n1001$\n0110!", BEEHIVE),
        ("4\n0 0\n1 0\n0 1\n1 1", BLOCK),
        ("20 10\n4\n5 5\n6 5\n5 6\n6 6", BLOCK),
        (",1,1,\n1,,,1\n,1,1,", BEEHIVE),
        ("\t1\t1\t\n1\t\t\t1\n\t1\t1\t", BEEHIVE),
        ("P1\n4 3\n0 1 1 0 1 0\n0 1 0 1 1 0", BEEHIVE),
        ("P1\n# by hand\n4 3 011010010110\n", BEEHIVE),
        (",,,,\n,x,x,x,\n,,,,\n,,,,", "3o!"),
        ("x,y,alive\n0,0,1\n1,0,true\n2,0,0\n3,0,False\n4,0,1", "2o2bo!"),
        ("x,y,Remarks\n0,0,checked\n1,0,new", "2o!"),
        ("r,c\n4,5\n4,6\n4,7", "3o!"),
        (",0,1\n0,1,1\n1,1,1\n2,1,0", "2o$2o$o!"),
        (",row,col\n0,5,5\n1,5,6\n2,5,7", "3o!"),
        ("[{\"x\": 1, \"y\": 2}, {\"x\": 2, \"y\": 2}, {\"x\": 4, \"y\": 2}]", "2obo!"),
        (&by_numpy, "bo$bo$2o!"),
        ("2.0e+00 3.0e+00\n3.0e+00 3.0e+00", "2o!"),
        ("Blinker\n4 5\n5 5\n6 5", "3o!"),
        ("Blinker\n(4,5)|(5,5)|(6,5)", "3o!"),
        ("12 x 12\n4 5\n5 5\n6 5", "3o!"),
        ("#R\n-1 0\n0 0\n1 0", "3o!"),
        ("10 10\n11 10\n10 11\n11 11", BLOCK),
        ("7x7\n..OOO..", "3o!"),
        ("2x2\n1111", BLOCK),
        ("[[1,1],[1,1]]", BLOCK),
        ("(0,0)|(1,0)\n(0,1)|(1,1)", BLOCK),
        ("x,y,age\n0,0,7\n1,0,0\n2,0,1", "obo!"),
        ("# x, y\n[[4,5],[5,5],[6,5]]", "3o!"),
        ("⬜⬜⬜⬜\n⬛⬛⬛⬜\n⬜⬜⬜⬜", "3o!"),
        ("⬛⬛⬛⬛\n⬜⬜⬜⬛\n⬛⬛⬛⬛", "3o!"),
        ("1\n1\n1", "o$o$o!"),
        ("2024-01-05\n.OO.\nO..O\n.OO.\n------", BEEHIVE),
        ("0,1,1,0;1,0,0,1;0,1,1,0", BEEHIVE),
        (".OO./O..O/.OO.", BEEHIVE),
        (",0,1,2,3\n0,0,1,1,0\n1,1,0,0,1\n2,0,1,1,0", BEEHIVE),
        ("0,1,2,3\n0,1,1,0\n1,0,0,1\n0,1,1,0", BEEHIVE),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,1,1", "bo$3o!"),
        ("1 .OO.\n2 O..O\n3 .OO.", BEEHIVE),
        ("[[\" \",\"X\",\" \"],[\"\",\"\",\"\"],[\"X\",\"X\",\"X\"]]", "bo2$3o!"),
        ("let g: [[u8; 3]; 2] = [[0,1,0],[1,1,1]];", "bo$3o!"),
        ("row_index,col_index\n4,5\n4,6\n4,7", "3o!"),
        ("Live cells (y, x):\n(4,5)\n(4,6)\n(4,7)", "3o!"),
        ("# cells as (row, col)\n[[4,5],[4,6],[4,7]]", "3o!"),
        ("size: 10\n4 5\n5 5\n6 5", "3o!"),
        ("width = 4\nheight = 3\n.OO.\nO..O\n.OO.", BEEHIVE),
        ("x = 4, y = 3\n.OO.\nO..O\n.OO.", BEEHIVE),
        ("boob\nobbo\nboob", BEEHIVE),
        (".2O\nO2.O\n.2O", BEEHIVE),
        ("O10.O\n12O", "o10bo$12o!"),
        (".OO. # the top row\nO..O\n.OO.\nGeneration 0", BEEHIVE),
        ("4 5 # left end\n5 5\n6 5", "3o!"),
        ("{\"width\": 4, \"height\": 3, \"grid\": [[0,1,1,0],[1,0,0,1],[0,1,1,0]]}", BEEHIVE),
        (
            "{\n \"name\": \"Bee, hive\",\n \"cells\": [[0,1,1,0],[1,0,0,1],[0,1,1,0]],\n \
             \"generation\": 7\n}",
            BEEHIVE,
        ),
        ("{\"height\": 3, \"width\": 4, \"cells\": [0,1,1,0,1,0,0,1,0,1,1,0]}", BEEHIVE),
        (
            "import numpy as np\n# at (0, 0)\ng = np.array([[0,1,1,0],[1,0,0,1],[0,1,1,0]], \
             dtype=int)",
            BEEHIVE,
        ),
        ("x = 3, y = 1\n3o!\nIt writes \"State = 0, Symbol = 0\", and costs $5!\n0 1 2\n--", "3o!"),
    ] {
        assert_eq!(certain_shape(text), certain_shape(clean), "{text}");
    }
}

#[test]
fn xlife_moves_its_cells_by_the_numbers_after_r() {
    assert_eq!(cells_of("#R -4 -2\n0 0\n1 0\n#A\n7 7"), "(-4,-2)|(-3,-2)|(7,7)");
}

#[test]
fn a_binary_pbm_is_read_too() {
    assert_eq!(cells_of(b"P4\n4 3\n\x60\x90\x60"), cells_of(BEEHIVE));
}

#[test]
fn a_text_that_is_not_what_was_asked_for_is_refused() {
    for (text, read_as) in
        [("bo$2bo$3o!", ReadAs::Coords), ("4 5\n5 5", ReadAs::Image), ("(1,2)", ReadAs::Rle)]
    {
        let choice = ReadingChoice { read_as: Some(read_as), ..ReadingChoice::default() };
        let outcome = read_text(text, &ReadOptions { choice, ..ReadOptions::default() });
        assert!(outcome.is_err_and(|error| error.position().is_some()), "{text}");
    }
}

#[test]
fn reading_and_writing_count_against_the_memory_budget_and_can_be_cancelled() {
    let sparse = format!("x = 1, y = 1, rule = 345/2/256\n{}!", "yO1000.".repeat(2000));
    let all_different: String = (0..8).map(|it| format!("var v{it}={{{it},9}}\n")).collect();
    let large_table = format!(
        "x = 1, y = 1, rule = T\nA!\n@RULE \
         T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{all_different}1,v0,v1,\
         v2,v3,v4,v5,v6,v7,0"
    );
    let small = Allowance::of(MemoryBudget::of_bytes(4 << 20));
    for text in [&sparse, &large_table] {
        let failure = |allowance: Allowance| {
            read_file(text.as_bytes(), &ReadOptions { allowance, ..ReadOptions::default() }).err()
        };
        assert!(failure(small.clone()).unwrap().to_string().contains("the memory budget of 4 MiB"));
        let cancelled = failure(Allowance::default().with_cancel(&Cancel::after(Duration::ZERO)));
        assert_eq!(cancelled.unwrap().kind(), ErrorKind::Cancelled);
    }
    let outcome =
        sparse.parse::<Pattern>().unwrap().write_within(Format::Macrocell, Vec::new(), &small);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_rule_beside_the_cells_is_heeded_if_it_is_labelled_or_in_the_title() {
    let read = |text: String| text.parse::<Pattern>().unwrap();
    let labelled = [
        "Rules: 23/36",
        "Ruleset: B36/S23",
        "#C rule B36/S23",
        "!Rule: B36/S23 (HighLife)",
        "Glider (B36/S23)",
        "!Name: Glider [B36/S23]",
        "# unlike B2/S\n#R B36/S23",
    ];
    let in_json = "{\"rulestring\": \"B36/S23\", \"cells\": [[0,1,0],[1,1,1]]}".to_owned();
    for text in labelled.map(|line| format!("{line}\n.O.\nOOO")).into_iter().chain([in_json]) {
        assert_eq!(read(text.clone()).rule, "B36/S23".parse().ok(), "{text}");
    }
    for text in [
        "Glider (B36/S23)\n3o!",
        "#C rule 23/36\nx = 3, y = 1\n3o!",
        "x = 3, y = 1, rule: B36/S23\n3o!",
        "#N Glider (B36/S23)\nx = 3, y = 1\n3o!",
        "Glider (B36/S23)\n4,5\n5,5",
    ] {
        assert_eq!(read(text.into()).rule, "B36/S23".parse().ok(), "{text}");
    }
    for text in ["#C It also works in B36/S23.\nx = 3, y = 1\n3o!", "Block (2x2)\nOO\nOO"] {
        assert_eq!(read(text.into()).rule_spec().rule, Rule::conway(), "{text}");
    }
}

#[test]
fn under_wireworld_a_hash_is_wire_even_with_no_electron() {
    let ring: Pattern = "Rule: WireWorld\n.###.\n#...#\n.###.".parse().unwrap();
    assert_eq!(
        (ring.population(), ring.cells.by_state().len(), ring.cells.highest_state()),
        (8, 1, 3)
    );
}

#[test]
fn what_would_be_merged_or_dropped_is_refused() {
    for text in [
        "#Life 1.06\n0 0\n#Life 1.06\n1 1",
        "[[1],[2],[0,1,2]]",
        "0b010\n0b111",
        "1,2\n1,3\n1,4 last",
        ".O.\n..O\nOOO\n...  (row 4)",
        "1,2 head\n1,3\n1,4",
        "x = 3, y = 3\nbo$2b0$3o!",
        "x = 3, y = 3\nbo!2bo$3o!",
        ".O. ...\n..O O.O\nOOO .OO",
        "0,00;1,00;0,00\n0,00;0,00;1,00",
        "0;1;0\n1;1;1\n#NV;#NV;#NV",
        "0,1,0\n1,1,1\n###,###,###",
        "#Life 1.06\n0 0\n#N/A #N/A\n1 1",
        "Glider (B4/S345L)\n.O.\nOOO",
    ] {
        assert!(text.parse::<Pattern>().is_err_and(|error| error.position().is_some()), "{text}");
    }
}
