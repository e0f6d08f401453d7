//! Tests that every format gives the right cells, and that no text makes a reader panic.

mod accounting;
pub(crate) mod futures;
mod questions;
mod rules;
mod saving;
mod several;

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::life::{Cells, ErrorKind, Point, Rule, RuleSpec, Size};
use crate::oracle::{points, property_config, rules};

const GLIDER: &str = "(0,-1)|(1,0)|(-1,1)|(0,1)|(1,1)";
const GLIDER_RLE: &str =
    "#N Glider\n#C The smallest spaceship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn listed(pattern: &Pattern) -> String {
    let mut line = Vec::new();
    coords::write(&pattern.cells, &mut line).unwrap();
    String::from_utf8(line).unwrap().trim_end().to_owned()
}

fn cells_of(bytes: impl AsRef<[u8]>) -> String {
    Pattern::from_bytes(bytes.as_ref())
        .map_or_else(|error| error.to_string(), |pattern| listed(&pattern))
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    pattern.write(format, &mut bytes).unwrap();
    bytes
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_gives_the_same_glider() {
    for text in [
        GLIDER_RLE,
        "bo$2bo$3o!",
        "!Name: Glider\n.O\n..O\nOOO\n",
        ".*.\n..*\n***",
        "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***\n",
        "#r B3/S23\n#P -1 -1\n.*\n..*\n***\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "[M2]\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n",
        " ( 0 , -1 ) ; (1,0),(-1,1)\n(0,+1) (1,1)|(1,1)|",
    ] {
        assert_eq!(cells_of(text), GLIDER, "{text}");
    }
    assert_eq!(cells_of("xq4_153"), "(-1,-1)|(0,-1)|(1,-1)|(1,0)|(0,1)");
    assert_eq!(cells_of("xs8_33y133"), cells_of("2o5b2o$2o5b2o!"));
}

#[test]
fn files_as_people_type_and_paste_them_give_the_clean_cells() {
    for text in [
        &GLIDER_RLE.replace('\n', "\r\n"),
        &GLIDER_RLE.replace('\n', "\r"),
        &GLIDER_RLE.replace('\n', " "),
        &GLIDER_RLE.replace(' ', "\n"),
        &GLIDER_RLE.replace(' ', "\u{a0}"),
        &GLIDER_RLE.replace('\n', "\n\t  "),
        &GLIDER_RLE.replace('\n', "\n> "),
        &GLIDER_RLE.to_uppercase(),
        &GLIDER_RLE.to_lowercase(),
        &format!("\u{feff}{GLIDER_RLE}"),
        &format!("Look at this!\n```\n{GLIDER_RLE}```\nIt moves."),
        "Try [code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "My glider:\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 3\nbo$2bo$3o!\n.OO.\n",
        ".O.\n\n..O\n\nOOO",
        ".O.\n..X\n*oO",
        "Bee\n.O.\n..O\nOOO",
        "  ██\n    ██\n██████",
        "0 255 0\n0 0 255\n255 255 255",
        "g = [[0,1,0],[0,0,1],[1,1,1]]\nprint(g)",
        "! generation 4, population 5\n.Ox\nx.+\nO++",
        "x=0,y=0,rule=B3 / S23,fps=5\nbo$2\nbo$\n#C within\n3 o!",
        "x = 900, y = 1\nbo$2bx$3o5!",
        "x = 3, y = 3, rule = B3/S23bo$2bo$3o!",
        "#P 5 5\nx = 3, y = 3\nbo$2bo$3o!",
        "!Name: Glider\n!A comment that\nwas wrapped.\n  .o.\n  ..o\n  ooo\n",
        ". O .\n. . O\nO O O",
        " O\n  O\nOOO",
        ".O. ..O OOO",
        "`bo$2bo$3o!`",
        ".#.\n..#\n###",
        "A glider:\n.O.\n..O\nOOO",
    ] {
        assert_eq!(cells_of(text), GLIDER, "{text}");
    }
}

/// Returns the cells about the origin.
fn certain_shape(text: &str) -> String {
    let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    listed(&pattern.cells.centred().into())
}

#[test]
fn pictures_and_arrays_from_peoples_own_programs_give_a_glider() {
    for text in [
        "0 1 0 0\n0 0 1 0\n1 1 1 0",
        "0,1,0,0\n0,0,1,0\n1,1,1,0",
        "0, 1, 0,\n0, 0, 1,\n1, 1, 1,",
        "0;1;0\n0;0;1\n1;1;1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        "\tX\t\n\t\tX\nX\tX\tX",
        ",x,\n,,x\nx,x,x",
        "010\n001\n111",
        "010 001 111",
        "3 3\n010\n001\n111",
        "3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0",
        "3\n4\n.*..\n..*.\n***.",
        "#C a note\n#N mine\n0 1 0 0\n0 0 1 0\n1 1 1 0",
        "!Name: t\n-O-\n--O\nOOO",
        "_*_\n__*\n***",
        ".x.\n..x\nxxx",
        ".0.\n..0\n000",
        " #\n  #\n###",
        "# glider\n #\n  #\n###",
        "####\n# glider\n####\n.#.\n..#\n###",
        "####\n.O.\n..O\nOOO",
        "Box 1\n-----\n O\n  O\nOOO",
        "// glider\n.@.\n..@\n@@@",
        "░█░\n░░█\n███",
        " █\n  █\n███",
        "□ ■ □\n□ □ ■\n■ ■ ■",
        "⬜🟩⬜\n⬜⬜🟩\n🟩🟩🟩",
        "⬛\u{fe0f}🟨⬛\u{fe0f}\n⬛⬛🟨\n🟨🟨🟨",
        "{{false, true, false}, {false, false, true}, {true, true, true}}",
        "boolean[][] grid = new boolean[][] {\n  {false, true, false}, // top\n  {false, false, \
         true},\n  {true, true, true}\n};",
        "grid = [[False, True, False],\n        [False, False, True],\n        [True, True, True]]",
        "{\"cells\": [[false,true,false],[false,false,true],[true,true,true]]}",
        "int board[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "let rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];",
        "np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "rows = [\".O.\", \"..O\", \"OOO\"]",
        "[\n [\n  0,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ],\n [\n  1,\n  1,\n  1\n ]\n]",
        "0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "A = [0 1 0; 0 0 1; 1 1 1];",
        "{0,1,0,\n 0,0,1,\n 1,1,1}",
        "int[][] g = {new int[]{0,1,0}, new int[]{0,0,1}, new int[]{1,1,1}};",
        "\tO\n\t\tO\nOOO",
        "10\n0100000000\n0010000000\n1110000000",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "#Reflector by Bob\nx = 3, y = 3\nbo$2bo$3o!",
        "#R-pentomino, or not\n#Life 1.05\n#Really\n.*\n..*\n***",
        "[M2]\n#glider\n#Reflected\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n",
    ] {
        assert_eq!(certain_shape(text), GLIDER, "{text}");
    }
}

#[test]
fn no_line_of_a_picture_is_dropped_or_taken_for_cells() {
    for (text, clean) in [
        ("3 5\n.....\n.***.\n.....", "3o!"),
        ("# blinker\n.....\n###..\n.....", "3o!"),
        ("# glider\n###\n#\n #", "3o$o$bo!"),
        ("…O.\n..O.O\n..OO.", "bo$obo$2o!"),
    ] {
        assert_eq!(certain_shape(text), certain_shape(clean), "{text}");
    }
    let reading = "# blinker\n.....\n###..\n.....".parse::<Pattern>().unwrap().format_name;
    assert_eq!(reading.unwrap(), "5×3 picture, `#` alive");
}

#[test]
fn lists_of_cells_keep_their_places_and_bring_no_universe() {
    for text in [
        "[[1,1],[2,1],[3,1]]",
        "[ (1,1), (2,1), (3,1) ]",
        "cells = {(1, 1), (2, 1), (3, 1)}",
        "1,1;2,1;3,1",
        "1,1 2,1 3,1",
        "1 1, 2 1, 3 1",
        "1,1|2,1|3,1",
        "1 1 2 1 3 1",
        "1;1\n2;1\n3;1",
        "x,y\n1,1\n2,1\n3,1\n",
        "My cells,\n\"X\",\"Y\"\n\"1\",\"1\"\n,\n2,1\n3,1\n",
        "# row col\n1 1\n1 2\n1 3",
        "row\tcol\n1\t1\n1\t2\n1\t3",
    ] {
        let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(listed(&pattern), "(1,1)|(2,1)|(3,1)", "{text}");
        assert_eq!((pattern.space, pattern.rule), (None, None), "{text}");
    }
}

#[test]
fn whatever_could_be_cells_and_would_be_skipped_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("OOO\n#Life 1.06\n1 2", 1, "could be cells"),
        ("#Life 1.05\n#D note\n-O-\n***", 3, "could be cells"),
        ("#Life 1.06\n1 2 3 4", 2, "two numbers"),
        ("2 1\n.O.\n.O.", 1, "`2 1` looks like a size"),
        ("3 3\n.O.\n.O.", 1, "a picture of 3×2"),
        ("3 3 50\n.O.\n.O.\n.O.", 1, "looks like a size"),
        ("2x3\n010111", 1, "either number could be its width"),
        ("5\n0 2\n1 2\n2 2", 1, "a list of 3 cells"),
        ("9 3\n#####\n#  #@", 3, "could be cells"),
        ("#.#?\n.##.\n#..#", 1, "could be cells"),
        ("g = [[0,1,0],[0,0,1],[1,1,1]]\ng.reverse()", 2, "may turn or change the array"),
        ("aba\n.O.\n.O.", 1, "could be cells"),
        (".O.\n#..\n.O.", 2, "could be cells"),
        ("  O.\n...O", 2, "blanks that rows start with"),
        ("x,y\n#DIV/0!,0\n2,1", 2, "`#DIV/0!` stands in place of a value"),
        ("x,y\n1,2\n#N/A,#N/A\n2,1", 3, "`#N/A` stands in place of"),
        ("0,1,0\n#N/A,#N/A,#N/A\n1,1,1", 2, "`#N/A` stands in place of"),
        ("NaN,NaN,NaN\n0,1,0\n1,1,1", 1, "`NaN` stands in place of"),
        ("0 1 0\n1 1 1\nnull null null", 3, "`null` stands in place of"),
        ("about 0,1,0\n0,0,1\n1,1,1", 1, "could be cells"),
        ("Glider: .O.\n..O\nOOO", 1, "could be cells"),
        ("x = 3, y = 1\no3!", 2, "counts nothing"),
        ("(0,1,1)", 1, "expected `)`"),
        ("(0,1,1,0)", 1, "expected `)`"),
        ("(0 1)", 1, "expected `,`"),
        ("x = 3, y = 3\nbo$2bo", 2, "after 2 of the header's 3 rows"),
        ("x = 3, y = 3\nbo$2bo$\no", 3, "in the middle of a line"),
        ("bo$2bo$3", 1, "cut short"),
        ("#MCell\n#RULE /2/3\n#L AD", 3, "its highest is 2"),
        ("! generation 1, population 3\n.1.\n2.3", 3, "`2` is no state of B3/S23"),
    ] {
        let error = text.parse::<Pattern>().expect_err(text);
        assert_eq!(error.position().map(|it| it.0), Some(line), "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_rule_is_heeded_however_its_key_is_spelt() {
    for text in [
        "x = 3, y = 1, r = b36/s23\n3o!",
        "x = 3, y = 1, Rules = HighLife\n3o!",
        "x = 3, y = 1, regel = B36/S23\n3o!",
        "#Rule: B36/S23\nx = 3, y = 1\n3o!",
        "#rb36/s23\nx = 3, y = 1\n3o!",
        "!Rule: B36/S23\nOOO",
        "#R B36/S23\n0 5\n1 5",
        "#R B36/S23\n.O.\n.O.",
        "B36/S23\n3 2\n010\n010",
        "Rule: HighLife\n(0,5)|(1,5)",
        "x = 3, y = 2, rule = B36/S23\n.O.\n.O.",
        "{\"rule\": \"B36/S23\", \"cells\": [[2,1],[3,1]]}",
    ] {
        assert_eq!(text.parse::<Pattern>().unwrap().rule, "B36/S23".parse().ok(), "{text}");
    }
}

#[test]
fn every_encoding_gives_the_clean_cells() {
    let utf16 = |start: &str, order: fn(u16) -> [u8; 2]| {
        format!("{start}{GLIDER_RLE}").encode_utf16().flat_map(order).collect()
    };
    let (head, tail) = GLIDER_RLE.as_bytes().split_at(30);
    for bytes in [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        [b"#C caf\xe9 \xff 3o$\n", GLIDER_RLE.as_bytes()].concat(),
        [gzipped(head), gzipped(tail)].concat(),
        [gzipped(GLIDER_RLE.as_bytes()), vec![0; 512]].concat(),
        [gzipped(GLIDER_RLE.as_bytes()), b"\r\n".into()].concat(),
    ] {
        assert_eq!(cells_of(bytes), GLIDER);
    }
    assert!(cells_of(utf16("", u16::to_le_bytes)).contains("UTF-16 without its byte order mark"));
}

#[test]
fn faults_that_other_programs_have_shipped_are_absent() {
    assert_eq!(cells_of("x = 2, y = 4\n2o3$2o!"), "(-1,-2)|(0,-2)|(-1,1)|(0,1)");
    assert_eq!(cells_of("!\nO\n\nO"), "(0,-1)|(0,1)");
    let after = |text: &str, generations| {
        let mut game = crate::GameOfLife::from_pattern(&text.parse().unwrap()).unwrap();
        game.advance(generations).unwrap();
        game.to_pattern()
    };
    assert_eq!(after("x = 1, y = 1\n300o!", 0).population(), 300);
    assert_eq!(after("x = 1, y = 1\n300o!", 1).population(), 894);
    assert_eq!(listed(&after("4o!", 2)), cells_of("b2o$o2bo$b2o!"));
    assert_eq!(after("x = 2, y = 1, rule = B2/S\n2o!", 1).population(), 4);
    assert_eq!(
        listed(&after("x = 7, y = 4, rule = B3/S23:T7,4\n3$b3o!", 1)),
        "(-1,-2)|(-1,0)|(-1,1)"
    );
}

/// A rule under which a spark travels right along a line, and leaves cells in state 2 behind it.
const INLINE_TABLE: &str = "x = 2, y = 1, rule = Spark\nBA!\n@RULE \
                            Spark\n@TABLE\nn_states:3\nneighborhood:oneDimensional
symmetries:none\nvar a={0,1,2}\nvar b={a}\n0,1,a,1\n1,a,b,2\n@COLORS\n2 9 8 7\n@NAMES\n1 spark\n";
/// A rule under which each cell takes the state of the one to its north.
const INLINE_TREE: &str = "x = 1, y = 1, rule = Fall\no!\n@RULE \
                           Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9
1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

#[test]
fn states_are_kept_by_every_format_that_can_and_never_flattened() {
    let pattern: Pattern =
        "x = 0, y = 0, rule = 23/3/256:T70,40\n.A2pA$20.yO3X2$30BC!".parse().unwrap();
    let states: Vec<_> =
        pattern.cells.by_state().iter().map(|(state, it)| (*state, it.population())).collect();
    assert_eq!(states, [(1, 1), (2, 30), (3, 1), (24, 3), (25, 2), (255, 1)]);
    for format in [Format::Rle, Format::Macrocell] {
        let read = Pattern::from_bytes(&written(&pattern, format)).unwrap();
        assert_eq!((&read.cells, read.rule_spec()), (&pattern.cells, pattern.rule_spec()));
    }
    for format in [Format::Plaintext, Format::Life106] {
        assert!(
            pattern
                .write(format, Vec::new())
                .unwrap_err()
                .to_string()
                .contains("can't hold the states")
        );
    }
    let mcell: Pattern = "#MCell\n#RULE 23/3/256\n#L .A2a\n#L A$20.jO3X2$30BC".parse().unwrap();
    assert_eq!(mcell.cells, pattern.cells.centred());
}

#[test]
fn what_is_broken_is_refused_with_its_place_and_cause() {
    for (text, place, cause) in [
        ("(0,1)|(0;2)", (1, 9), "expected `,`"),
        ("(0,1)|(0,", (1, 10), "a number for y"),
        ("(0,9999999999999999999999)", (1, 4), "past the limit"),
        ("Dear reader,\nthis is prose.", (1, 1), "not a pattern"),
        ("<!DOCTYPE html>\n<p>x = 1, y = 1\no!", (1, 1), "web page"),
        ("bo$2bq$3o!", (1, 6), "not `q`"),
        ("x = 3, y = 3\n", (2, 1), "cut short"),
        ("x = 1, y = 1\n4294967297o!", (2, 11), "size limit"),
        ("x = 1, y = 1\n99999999999999999999b!", (2, 19), "past the limit"),
        ("x = 1, y = 1, rule = B2-z/S12\no!", (1, 25), "the letters for 2 are aceikn"),
        ("x = 1, y = 1, rule = B3/S234o!", (1, 22), "runs into the cells"),
        ("x = 1, y = 1, rule = LifeHistory\nAG!", (2, 2), "its highest is 6"),
        ("x = 1, y = 1\npA!", (2, 1), "cell state"),
        ("!\n.O\n.O?\n", (3, 3), "not `?`"),
        (".O.\n.O O.\n", (2, 3), "could be a dead cell"),
        ("#Life 1.06\n1 2\n3\n", (3, 2), "a coordinate"),
        ("[M2]\n*$\n5 1 0 0 0\n", (3, 3), "level 4 is needed"),
        ("[M2]\n*$\n4 2 0 0 0\n", (3, 3), "not been defined"),
        ("[M2]\n*$\n.*$\n", (3, 4), "cut short"),
        ("AB$AB!", (1, 2), "name one with more"),
        ("#MCell 4.20\n#L 3A?", (2, 6), "not `?`"),
        ("xq4_15-", (1, 7), "digits and letters"),
        ("xs4_333", (1, 1), "draws 6 cells"),
        ("OXO\nOXO\nOXO", (1, 2), "either `O` or `X`"),
        ("O X O\nO X O", (1, 3), "either `O` or `X`"),
        (".O.\n.#.\n.O.", (2, 2), "`#` is a third"),
        (".O.\n-O-\n.O.", (2, 1), "`-` is a third"),
        (".O?\n..O\nOOO", (1, 3), "not `?`"),
        ("x = 5, y = 1\nozb2o!", (2, 2), "`z` is a cell state that this rule does not have"),
        ("#R\n1 2\n#I other.lif", (3, 1), "another file"),
        ("Notes\n***\nMore notes", (1, 1), "not a pattern"),
        ("[[0,1,0],[0,0,1],[1,1", (1, 19), "cut short"),
        ("x,y\n1,2\n3\n", (3, 1), "this has 1 number"),
        ("1,2,1\n3,4,1", (1, 1), "this has 3 numbers"),
        ("x,y\n1,2\ntotal,2", (3, 1), "a coordinate"),
        ("[[0,1,0],[0,1],[1,1,1]]", (1, 11), "this has 2 values"),
        ("a = [[0,1],[2,3]]\nb = [[4,5]]", (2, 1), "not `b`"),
        ("[[0,1],\n// [5,5],\n[2,3]]", (2, 5), "in a comment"),
        ("(0,1)|(1,0,1)", (1, 11), "expected `)`"),
        ("[[NaN,1,0],[0,0,1]]", (1, 3), "not `NaN`"),
        ("[[[0,1,0],[0,0,1]],[[1,1,1],[0,0,0]]]", (1, 22), "a second array"),
        ("x = 3, y = 3\n.O.\n..O\nAAA", (2, 1), "no `$`"),
        ("#####\n# O #\n#####", (2, 1), "take the frame away"),
        ("100", (1, 1), "not a pattern"),
        ("ab\0cd", (1, 3), "binary"),
    ] {
        let error = Pattern::from_bytes(text.as_bytes()).expect_err(text);
        assert_eq!(error.position(), Some(place), "{text}: {error}");
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
    let whole = gzipped(GLIDER_RLE.as_bytes());
    assert!(cells_of(&whole[..whole.len() - 9]).contains("cut short"));
}

#[test]
fn a_macrocell_of_more_cells_than_fit_in_64_bits_stays_a_tree() {
    let branches: String =
        (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let pattern: Pattern = format!("[M2]\n{}\n{branches}", "********$".repeat(8)).parse().unwrap();
    assert_eq!(pattern.population(), 1 << 80);
    assert_eq!(pattern.write(Format::Rle, Vec::new()).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(
        Pattern::from_bytes(&written(&pattern, Format::Macrocell)).unwrap().cells,
        pattern.cells
    );
}

const FORMATS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext];

proptest! {
    #![proptest_config(property_config(4000))]

    #[test]
    fn mangled_bytes_give_cells_or_a_printable_error(
        format in 0usize..17,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0usize..3, prop_oneof![
            any::<u8>().prop_map(|byte| vec![byte]),
            "[0-9 \n$!#*.,=xyob:/(){};é-]{1,3}|9{17,20}|4611686018427387904|rule =".prop_map(String::into_bytes),
        ]), 1..6),
    ) {
        let pattern = Pattern { rule: Some(Rule::conway()), generation: 7, ..GLIDER_RLE.parse().unwrap() };
        let mut bytes = match format {
            4 => GLIDER.into(),
            5 => "xp2_7y1z3".into(),
            6 => "#Life 1.05\n#R 23/3:T9,9\n#P 1 -1\n.*\n**\n".into(),
            7 => "3 3\n# a\n⬜█⬜\n…█\n█ █ █".into(),
            8 => "int a[2][3] = {{0, 1, 0}, // b\n{true, '#', 1}};".into(),
            9 => "x,y\n1,2 3,4;5,6\n".into(),
            10 => "0\t1,0\n0 0 1\n111".into(),
            11 => "x = 3, y = 2, rule = 23/3/256:K9*,8\npA.2yO$B!".into(),
            12 => "#MCell 4\n#RULE 345/2/40\n#BOARD 9x9\n#WRAP 0\n#L 2.aA$\n#L 3B".into(),
            13 => "[M2]\n#R LifeHistory\n1 0 3 5 2\n2 0 1 0 1\n3 2 0 0 2".into(),
            14 => "x = 1, y = 1, rule = R2,C4,S3,5-9,B4,N@891891:T9,9\nAC!".into(),
            15 => INLINE_TABLE.into(),
            16 => INLINE_TREE.into(),
            _ => written(&pattern, FORMATS[format]),
        };
        for (place, removed, inserted) in edits {
            let at = place.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        match Pattern::from_bytes(&bytes) {
            Ok(pattern) => {
                prop_assert_eq!(pattern.bounds().is_some(), pattern.population() > 0);
                // A rule file that was read must be safe to run, on any of its states.
                if let Some(rule) = pattern.rule() {
                    prop_assert!(u16::from(rule.next_state(&[(rule.states() - 1) as u8; 9])) < rule.states());
                }
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
