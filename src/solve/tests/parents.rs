use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;

use super::{RULES, every_pattern, one_thread, stepped};
use crate::GameOfLife;
use crate::engine::Resources;
use crate::life::{Cancel, Cells, ErrorKind, Pattern, Point, Rule, RuleSpec, Space};
use crate::oracle::{self, Automaton, Live, evolve, property_config, set_of};
use crate::solve::{Answer, GaveUp};

/// A Garden of Eden of 10×10 cells, which Heule, Hartman, Kwekkeboom and Noels found.
const GARDEN_OF_EDEN: &str = "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$\
                              o2bobobo$2bob3obo!";

fn seed_of(live: &Live, rule: &Rule, space: Space) -> Pattern {
    let mut seed = Pattern::from(Cells::from_points(live.iter().copied()));
    seed.set_rule_spec(RuleSpec { rule: rule.clone(), space });
    seed
}

fn parent_of(seed: &Pattern, generations: u64) -> Pattern {
    let answer = seed.parent(generations, &Resources::default()).unwrap();
    let parent = answer.patterns().first().unwrap_or_else(|| panic!("{answer:?}")).clone();
    let RuleSpec { rule, space } = seed.rule_spec();
    assert_eq!(evolve(&set_of(parent.cells()), &rule, space, generations), set_of(seed.cells()));
    parent
}

fn compare_every_board(rule: &str, suffix: &str, generations: u64) {
    let automaton = Automaton::read(rule);
    let space = Space::from_suffix(suffix).unwrap();
    let later = |board: Live| (0..generations).fold(board, |it, _| stepped(&it, &automaton, space));
    let children: BTreeSet<Live> = every_pattern(space.rect()).map(later).collect();
    for board in every_pattern(space.rect()) {
        let seed = seed_of(&board, &rule.parse().unwrap(), space);
        match seed.parent(generations, &one_thread()).unwrap() {
            Answer::Found { patterns, .. } => assert_eq!(later(set_of(patterns[0].cells())), board),
            Answer::None { culprit } => {
                let orphan = set_of(culprit.unwrap().cells());
                let has_it = |child: &Live| child & &orphan == &board & &orphan;
                assert!(!children.iter().any(has_it), "{rule}:{suffix}: {board:?}");
            }
            unknown => panic!("{rule}:{suffix}: {board:?}: {unknown:?}"),
        }
    }
}

#[test]
fn every_board_of_a_small_torus_has_a_parent_or_an_orphan() {
    compare_every_board("B3/S23", "T4,3", 1);
    for rule in RULES {
        compare_every_board(rule, "T4,2", 1);
    }
}

#[test]
fn so_has_every_board_with_other_edges_and_two_generations_back() {
    for (suffix, rule) in ["P4,2", "K4*,2", "C4,2", "S3", "T4+1,2"].into_iter().zip(RULES) {
        compare_every_board(rule, suffix, 1);
    }
    compare_every_board("B3/S23", "K4*,2", 2);
    compare_every_board("B2-a/S12", "P3,3", 2);
}

proptest! {
    #![proptest_config(property_config(48))]

    #[test]
    fn what_a_pattern_has_become_has_a_parent_in_any_universe(
        rule in oracle::plane_rules(),
        space in prop_oneof![
            Just(Space::Plane),
            Just(Space::from_suffix("T0,6").unwrap()),
            oracle::bounded_spaces(6..12, 6..12),
        ],
        start in prop::collection::btree_set((-2i64..2, -2i64..2).prop_map(Point::from), 0..12),
        generations in 1u64..3,
    ) {
        parent_of(&seed_of(&evolve(&start, &rule, space, generations), &rule, space), generations);
    }
}

#[test]
fn a_parent_is_small() {
    for number in 1..=4 {
        for mut game in [GameOfLife::infinite(), GameOfLife::new(30, 30).unwrap()] {
            game.initialize(&Pattern::soup(number, 30, 30, 0.5).unwrap()).unwrap();
            game.advance(20).unwrap();
            let seed = game.to_pattern();
            assert!(2 * parent_of(&seed, 1).population() <= 3 * seed.population(), "{seed}");
        }
    }
    assert_eq!(parent_of(&Pattern::built_in("block").unwrap(), 1).population(), 3);
    assert_eq!(parent_of(&Pattern::default(), 3).population(), 0);
}

#[test]
fn a_pattern_that_repeats_goes_back_any_distance() {
    assert_eq!(parent_of(&Pattern::built_in("glider").unwrap(), 63).population(), 5);
    parent_of(&Pattern::built_in("pulsar").unwrap(), 40);
}

#[test]
fn the_orphan_of_a_garden_of_eden_is_the_part_at_fault_and_has_no_parent_itself() {
    let garden: Pattern = GARDEN_OF_EDEN.parse().unwrap();
    let seed = garden.union(&Pattern::built_in("pulsar").unwrap().moved(40, 0).unwrap());
    let answer = seed.parent(1, &Resources::default()).unwrap();
    let Answer::None { culprit: Some(orphan) } = answer else { panic!("{answer:?}") };
    assert!(garden.bounds().unwrap().grown(1).covers(orphan.bounds().unwrap()));
    let by_itself = seed.intersection(&orphan).parent(2, &Resources::default()).unwrap();
    assert!(matches!(by_itself, Answer::None { .. }));
}

#[test]
fn a_seed_whose_only_parents_are_endless_is_unknown() {
    // Under this rule a cell is born just if an odd number of the two cells above its corners are
    // alive. One cell can be made by a row that never ends, but by nothing smaller.
    let rule = Rule::from_blocks(|it| it.has(Point::new(-1, -1)) != it.has(Point::new(1, -1)));
    let seed = seed_of(&Live::from([Point::ORIGIN]), &rule, Space::Plane);
    let answer = seed.parent(1, &Resources::default()).unwrap();
    assert!(matches!(answer, Answer::Unknown(GaveUp::OutOfRoom(_))), "{answer:?}");
}

#[test]
fn on_a_bounded_board_that_same_seed_is_proved_to_have_none() {
    let rule = Rule::from_blocks(|it| it.has(Point::new(-1, -1)) != it.has(Point::new(1, -1)));
    let seed = seed_of(&Live::from([Point::ORIGIN]), &rule, Space::from_suffix("T44,3").unwrap());
    let answer = seed.parent(1, &Resources::default()).unwrap();
    assert!(matches!(answer, Answer::None { culprit: Some(_) }), "{answer:?}");
}

#[test]
fn the_answer_is_the_same_with_any_number_of_threads() {
    let seed: Pattern = "3o2bo$o3b2o$b4o$2o3bo$ob2obo!".parse().unwrap();
    assert_eq!(seed.parent(3, &one_thread()), seed.parent(3, &Resources::default()));
}

#[test]
fn running_out_of_time_or_memory_is_unknown() {
    let seed: Pattern = GARDEN_OF_EDEN.parse().unwrap();
    let within = |resources: Resources| seed.parent(1, &resources).unwrap();
    let late = one_thread().with_cancel(&Cancel::after(Duration::ZERO));
    assert_eq!(within(late), Answer::Unknown(GaveUp::OutOfTime));
    let cramped = within(one_thread().with_memory(100_000));
    assert!(matches!(cramped, Answer::Unknown(GaveUp::OutOfMemory(_))), "{cramped:?}");
}

#[test]
fn what_cannot_be_solved_is_refused_by_name() {
    for (rule, fault) in [
        ("345/2/4", "4 states"),
        ("LifeHistory", "7 states"),
        ("R2,C2,S4-7,B5,NM", "a range of 2"),
        ("B03/S23", "B0"),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let error =
            seed_of(&Live::new(), &rule, Space::Plane).parent(1, &one_thread()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("{rule} has {fault},")), "{error}");
    }
    let glider = Pattern::built_in("glider").unwrap();
    let large = Pattern::soup(1, 600, 600, 0.5).unwrap();
    for (seed, generations) in [(&glider, 0), (&glider, 65), (&large, 1)] {
        assert_eq!(seed.parent(generations, &one_thread()).unwrap_err().kind(), ErrorKind::Limit);
    }
}
