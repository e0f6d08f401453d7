//! Tests that rules are read and written in every notation as Golly does it.

use proptest::prelude::*;

use super::*;
use crate::oracle::{property_config, rules};

fn canonical(text: &str) -> String {
    text.parse::<RuleSpec>().map_or_else(|error| error.to_string(), |spec| spec.to_string())
}

#[test]
fn every_spelling_of_life_is_life() {
    for text in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "S23B3",
        "B3/23",
        "23/3",
        "B3 / S32",
        "life",
        "Conway's Life",
        "B3aceijknqry/S2aceikn3",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
    ] {
        assert_eq!(text.parse::<RuleSpec>().unwrap().rule, Rule::conway(), "{text}");
        assert_eq!(canonical(text), "B3/S23", "{text}");
    }
}

/// The forms on the right are those that bgolly 3.3 writes.
#[test]
fn rules_are_written_as_golly_writes_them() {
    for (text, rule) in [
        ("/2", "B2/S"),
        ("B3", "B3/S"),
        ("B2-3/S", "B23/S"),
        ("3/23", "B23/S3"),
        ("B2ceik/S4cekaini", "B2-an/S4aceikn"),
        ("B3ceaik/S4ceknaiy", "B3aceik/S4aceikny"),
        ("B3ceaikn/S4ceknaiyq", "B3-jqry/S4-jrtwz"),
        ("B1C2-CEK_S4-ceknaiq", "B1c2ain/S4jrtwyz"),
        ("B2a2c/S", "B2ac/S"),
        ("b2/s34h", "B2/S34H"),
        ("013/2v", "B2/S013V"),
        ("w030", "W30"),
        ("B2/S345/4", "345/2/4"),
        ("34/2/4h", "34/2/4H"),
        ("g3b2s", "/2/3"),
        ("g4b2s34h", "34/2/4H"),
        ("g5b2-as12", "12/2-a/5"),
        ("r2b4t4s10t19", "R2,C0,M1,S10..19,B4..4,NM"),
        ("g3r2b4t4s10t19", "R2,C3,M1,S10..19,B4..4,NM"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R5,C0,M1,S34..58,B34..45,NM:T4,40", "R5,C0,M1,S34..58,B34..45,NM:T4,40"),
        ("MAPARYXfhZofugWaH7oaIDogA==", "MAPARYXfhZofugWaH7oaIDogA"),
        ("MAPAAD//w", "MAPAAD//w"),
    ] {
        assert_eq!(canonical(text), rule, "{text}");
    }
}

#[test]
fn a_fault_is_named_and_pointed_at() {
    for (text, message) in [
        ("B3/S2-ix34q", "`x` (character 8) is no shape: the letters for 2 are aceikn"),
        ("B3z/S23", "the letters for 3 are aceijknqry"),
        ("B3/S8a", "8 takes no letters"),
        ("Conway--", "not a known rule"),
        ("Conway++", "not a known rule"),
        ("B2a2/S", "2 is given twice"),
        ("B2/S7H", "only 6 neighbours"),
        ("B2o/S2m34H", "not supported with H or V"),
        ("B3/S23 an", "not a known rule"),
        ("W31", "an even number"),
        ("MAPAAD", "86, 22 or 6 base64 digits"),
        ("MAPAA?//w", "`?` is no base64 digit, at character 6"),
        ("345/2/257", "from 2 to 256"),
        ("/02/3", "B0 can't go with"),
        ("R501,C0,M1,S3..5,B3..4,NM", "from 1 to 500"),
        ("R2,C2,S5-99,B7", "above the 25"),
        ("R2,C2,S5,B7,NL", "triangular"),
        ("R2,C2,S5,B7,N@12", "takes 6 hexadecimal"),
        ("B9/S23", "from 0 to 8"),
        ("Langtons-Loops", "not a known rule"),
        ("", "not a known rule"),
    ] {
        assert!(canonical(text).contains(message), "{text}: {}", canonical(text));
    }
    let in_a_file = "x = 1, y = 1, rule = B3/S2-ix\no!".parse::<crate::Pattern>().unwrap_err();
    assert_eq!(in_a_file.position(), Some((1, 29)));
}

#[test]
fn a_rule_with_a_range_is_saved_in_a_form_that_golly_reads() {
    for (text, saved) in [
        ("R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM"),
        ("R4,C0,M1,S41..81,B41..81,NM", "R4,C0,M1,S41..81,B41..81,NM"),
        ("r2,b3..4,s3..5,m1:T30,30", "R2,C0,M1,S3..5,B3..4,NM:T30,30"),
        ("R2,C2,S3-5,B3,4", "R2,C2,M0,S3..5,B3..4,NM"),
        ("R2,C0,M0,S3..25,B3..25,NM", "R2,C0,M0,S3..24,B3..24,NM"),
        ("R2,C0,M1,S0..3,B3..3,NN", "R2,C0,M1,S1..3,B3..3,NN"),
        ("R3,C2,S2,5-7,B3,N+", "R3,C2,S2,5-7,B3,N+"),
        ("R3,C2,M1,S3,6..8,B3", "R3,C2,S2,5-7,B3"),
        ("R1,C0,M1,S5..6,B9..9,NG", "R1,C0,S4-5,B9,NG"),
    ] {
        let spec: RuleSpec = text.parse().unwrap();
        assert_eq!(spec.for_a_file(), saved);
        assert_eq!(saved.parse::<RuleSpec>().unwrap(), spec);
    }
}

#[test]
fn under_m1_a_gaussian_count_has_one_more_for_a_live_middle() {
    let lone_cell_survives = |rule: &str| {
        let pattern = format!("x = 1, y = 1, rule = {rule}\no!").parse().unwrap();
        let mut game = crate::GameOfLife::from_pattern(&pattern).unwrap();
        game.update().unwrap();
        game.is_alive(0, 0)
    };
    assert!(!lone_cell_survives("R1,C0,M1,S4..4,B9..9,NG"));
    assert!(lone_cell_survives("R1,C0,M1,S5..5,B9..9,NG"));
    assert!(lone_cell_survives("R1,C0,M0,S4..4,B9..9,NG"));
}

#[test]
fn named_rules_are_written_canonically() {
    for NamedRule { name, notation, .. } in &named::NAMED_RULES {
        assert_eq!(canonical(name), *notation);
        assert_eq!(notation.parse::<Rule>().unwrap().name(), Some(*name));
    }
}

#[test]
fn each_rule_has_its_own_symmetries() {
    let count = |text: &str| text.parse::<Rule>().unwrap().symmetries().len();
    let rules = ["Life", "tlife", "B2/S013V", "B2/S34H", "W90", "W30"];
    assert_eq!(rules.map(count), [8, 8, 8, 12, 2, 1]);
}

#[test]
fn nearby_rules_differ_in_one_clause() {
    let nearby = |text: &str| -> Vec<String> {
        text.parse::<Rule>().unwrap().nearby().iter().map(Rule::to_string).collect()
    };
    let near_life = nearby("Life");
    assert_eq!((near_life.len(), near_life[0].as_str()), (14, "B34/S23"));
    assert!(nearby("tlife").contains(&"B3/S234q".to_owned()));
    assert_eq!(nearby("W30"), ["W14", "W26", "W94", "W28", "W62", "W22", "W158"]);
}

proptest! {
    #![proptest_config(property_config(300))]

    #[test]
    fn what_is_written_reads_back(rule in rules()) {
        prop_assert_eq!(&rule.to_string().parse::<Rule>().unwrap(), &rule);
        prop_assert_eq!(&map::write(rule.table().unwrap(), Neighbourhood::MOORE).parse::<Rule>().unwrap(), &rule);
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in prop::collection::vec(
        prop::sample::select("BSbs0123489-aceixzHVW/_ :TKPC*+,é".chars().collect::<Vec<_>>()), 0..12,
    )) {
        if let Ok(spec) = String::from_iter(text).parse::<RuleSpec>() {
            prop_assert_eq!(spec.to_string().parse::<RuleSpec>().unwrap(), spec);
        }
    }
}

#[test]
fn a_suffix_names_the_same_universe_under_a_rule_with_a_range() {
    for suffix in [":T0,10", ":P10,0", ":T3,3"] {
        let spec: RuleSpec = format!("R2,C2,S2-5,B3{suffix}").parse().unwrap();
        assert_eq!(spec.space.suffix(), suffix);
    }
}

#[test]
fn the_names_of_other_programs_are_understood() {
    for (name, notation) in aliases::ALIASES {
        assert_eq!(name.parse::<Rule>().unwrap(), notation.parse().unwrap());
    }
    assert_eq!(["faders", "History"].map(canonical), ["2/2/25", "LifeHistory"]);
}

#[test]
fn a_rule_for_triangles_is_refused_by_name() {
    for text in ["B4/S345L", "b2s3le", "B49X/S12YLV", "345/4/5L", "B4/S345LHistory"] {
        assert!(canonical(text).contains("triangular"), "{text}: {}", canonical(text));
    }
}

#[test]
fn a_rule_with_a_range_has_the_symmetries_of_its_neighbourhood() {
    let count = |text: &str| text.parse::<Rule>().unwrap().symmetries().len();
    let rules = ["R2,C2,S2,B3", "R2,C2,S2,B3,NH", "R2,C2,S2,B3,N3", "R1,C2,S2,B2,N@E0"];
    assert_eq!(rules.map(count), [8, 12, 6, 2]);
}

#[test]
fn a_rule_written_with_a_range_of_1_decides_a_block() {
    let with_a_range: Rule = "R1,C2,S2-3,B3".parse().unwrap();
    assert!(with_a_range.is_known_to_behave_like(&Rule::conway()));
}

#[test]
fn the_transitions_are_those_of_the_notation() {
    let transitions = |text: &str| {
        let all = text.parse::<Rule>().unwrap().transitions()?;
        Some(Vec::from_iter(all.iter().map(Transition::to_string)).join(" "))
    };
    assert_eq!(transitions("HighLife").unwrap(), "B3 B6 S2 S3");
    assert_eq!(transitions("tlife").unwrap(), "B3 S2a S2c S2e S2k S2n S3 S4q");
    assert_eq!(transitions("34/2/4H").unwrap(), "B2 S3 S4");
    assert_eq!(["W30", "WireWorld", "Bosco"].map(transitions), [None, None, None]);
}
