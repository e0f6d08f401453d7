//! Tests of the rule picker and of nearby rules.

use lifeboard::life::Rule;

use crate::dashboard::tests::*;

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
    board.answer("R", "B03/S23History").shows("has B0, which would fill").press("esc");
    assert_eq!(board.rule(), "B3/S23");
}

#[test]
fn every_named_rule_has_a_sample_that_starts_and_lasts() {
    for (named, _) in Rule::named() {
        let mut board = dashboard("seed = 'block'").ignoring_fates();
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
    let rule = &board.timeline().snapshot().rule;
    assert!(lifeboard::Rule::conway().nearby().contains(rule));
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
    inspected("tlife").shows("3 neighbours in shape").shows("Is born: B3j");
    inspected("B3-j/S23").shows("Stays dead: no B3j");
    inspected("B2/S34H").shows("2 of 6 neighbours").shows("Is born");
    inspected("W30").shows("011 above it").shows("Is born: 011 gives 1");
}

#[test]
fn a_part_of_a_name_finds_the_rule() {
    let mut board = on_the_plane("block").ignoring_fates();
    board.press("R").write("brain").shows("Brian's Brain").lacks("not a rule").press("enter");
    assert_eq!(board.rule(), "/2/3");
}

#[test]
fn a_spelling_with_two_meanings_lists_them_both() {
    let mut board = on_the_plane("block").ignoring_fates();
    board.press("R").write("B2-4/S").shows("B234/S").shows("B24/S").press("down enter");
    assert_eq!(board.rule(), "B24/S");
}
