//! The rule picker, nearby rules, and boards with other edges.

use super::*;
use crate::life::NAMED_RULES;

impl Rehearsal {
    /// The rule with the universe's suffix.
    fn rule(&self) -> String {
        format!("{}{}", self.app.timeline.snapshot().rule, self.app.timeline.space().suffix())
    }
}

#[test]
fn the_picker_previews_a_rule_and_changes_nothing_until_it_is_applied() {
    let mut board = on_the_plane("block");
    insta::assert_snapshot!(board.press("R down").screen());
    let at_first = board.screen();
    assert_ne!(board.seconds(1).screen(), at_first, "the preview moves");
    assert_eq!(board.press("esc").rule(), "B3/S23");
    assert_eq!(board.answer("R", "just f").rule(), "B2-a/S12");
    assert_eq!(board.answer("R", "b2/s34h:k12*,9").rule(), "B2/S34H:K12*,9");
    assert_eq!(board.press("u").rule(), "B2-a/S12");
}

#[test]
fn the_picker_says_what_is_wrong_and_stays_open() {
    let mut board = on_the_plane("block");
    board.answer("R", "B3/S2x").shows("the letters for 2 are aceikn").press("esc");
    board.answer("R", "B03/S23").shows("would fill the infinite").press("esc");
    assert_eq!(board.rule(), "B3/S23");
}

#[test]
fn every_named_rule_has_a_sample_that_starts_and_lasts() {
    for named in &NAMED_RULES {
        let mut board = dashboard("");
        board.press("R").write(named.name).press("ctrl-o").answer("g", "40");
        let (generation, population) = board.figures();
        assert!(board.rule().starts_with(named.notation), "{}", named.name);
        assert!(generation == 40 && population > 0, "{}", named.name);
    }
}

#[test]
fn a_nearby_rule_runs_the_same_seed() {
    // The rule is picked at random. On the plane, one that explodes would be analysed for minutes.
    let mut board = dashboard("board = '16x16'\nseed = 'beacon'");
    let seed = board.cells();
    board.answer("g", "50").press("m").shows("m goes on");
    let rule = &board.app.timeline.snapshot().rule;
    assert!(crate::Rule::conway().nearby().contains(rule));
    assert_eq!((board.figures().0, board.cells()), (0, seed));
    assert_eq!((board.press("u").rule().as_str(), board.figures().0), ("B3/S23:T16,16", 50));
    assert_ne!(board.press("R tab enter").rule(), "B3/S23:T16,16");
}

#[test]
fn a_built_in_pattern_for_another_rule_brings_it_and_takes_it_away() {
    let mut board = dashboard("seed = 'HighLife replicator'");
    assert_eq!(board.lacks("is meant for").rule(), "B36/S23");
    assert_eq!(board.answer("/", "acorn").rule(), "B3/S23");
}

#[test]
fn the_inspector_speaks_the_rules_own_terms() {
    let inspected = |rule: &str| {
        let mut board = dashboard(&format!("rule = '{rule}'\nseed = '(0,-1)|(1,-1)|(-1,0)'"));
        board.press("e");
        board
    };
    inspected("tlife").shows("3 neighbours in shape j").shows("Is born: B3j");
    inspected("B3-j/S23").shows("Stays dead: no B3j");
    inspected("B2/S34H").shows("2 of 6 neighbours").shows("Is born");
    inspected("W30").shows("011 above it").shows("Is born: 011 gives 1");
}

#[test]
fn the_frame_shows_how_the_edges_are_joined() {
    let screens = ["K14*,10", "T14+4,10", "S10", "P0,8"].map(|suffix| {
        let screen = dashboard(&format!("rule = 'Life:{suffix}'\nseed = 'glider'")).screen();
        let board_pane =
            screen.lines().take(20).map(|line| String::from_iter(line.chars().take(52)));
        board_pane.collect::<Vec<_>>().join("\n")
    });
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn edges_are_chosen_and_stay_for_the_next_seed() {
    let mut board = dashboard("seed = 'glider'");
    assert_eq!(board.press("E down down enter").rule(), "B3/S23:K48,32*");
    assert_eq!(board.answer("/", "block").rule(), "B3/S23:K48,32*");
    assert_eq!(board.answer("T", "20x10").rule(), "B3/S23:K20,10*");
    assert_eq!(board.press("t t").rule(), "B3/S23:K20,10*");
    assert_eq!(board.answer("E", "sphere").rule(), "B3/S23:S20");
    assert_eq!(board.answer("E", "tube").rule(), "B3/S23:T0,20");
    assert_eq!(board.answer("E", ":T9+2,7").rule(), "B3/S23:T9+2,7");
    assert_eq!((board.press("u").rule().as_str(), board.figures().1), ("B3/S23:T0,20", 4));
}

#[test]
fn own_cells_are_never_cropped_by_a_change_of_edges() {
    let mut board = dashboard("seed = '50o!'");
    assert_eq!(
        (board.answer("E", "dead").rule().as_str(), board.figures().1),
        ("B3/S23:P50,36", 50)
    );
    board.answer("T", "9x9").shows("does not fit");
    assert_eq!(dashboard("").press("S").answer("E", "dead").rule(), "B3/S23:P48,32");
}

#[test]
fn editing_stops_at_a_wall() {
    let mut board = dashboard("board = '8x6'\nedges = 'dead'\nseed = '(0,0)'");
    assert_eq!(board.press("e L L J J space").cells(), "(0,0)|(3,2)");
    board
        .press("/")
        .write("glider")
        .press("ctrl-t enter")
        .shows("only from -4 to 3")
        .shows("stamping");
    assert_eq!(board.press("H right K down enter").figures().1, 7);
}

#[test]
fn the_config_must_give_a_sphere_a_square() {
    let error = Rehearsal::new("board = '8x6'\nedges = 'sphere'", 80, 24).err().unwrap();
    assert!(
        error.to_string().contains("line 2, column 9: a sphere is made from a square"),
        "{error}"
    );
}

#[test]
fn a_stamp_that_is_too_large_says_just_that() {
    let mut board = dashboard("board = '8x8'\nedges = 'dead'\nseed = 'glider'");
    board
        .press("/")
        .write("pulsar")
        .press("ctrl-t")
        .shows("does not fit")
        .lacks("this is the plane");
}
