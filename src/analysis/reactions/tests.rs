//! The search for catalysts, against one that tries every position with the naive automaton.

use std::collections::BTreeSet;

use super::Catalyst;
use crate::life::{Point, Rect, Rule, Space, Symmetry};
use crate::oracle::{Automaton, Live, evolve_states, set_of};
use crate::{GameOfLife, Pattern};

fn found(seed: &str, part: &str, generations: u64) -> Vec<Catalyst> {
    let pattern = |text: &str| Pattern::built_in(text).or_else(|_| text.parse()).unwrap();
    GameOfLife::from_pattern(&pattern(seed))
        .unwrap()
        .catalysts(&[pattern(part)], generations)
        .unwrap()
}

/// Returns the cells of each placement with the generations of its hit and of its recovery.
fn naive_search(
    seed: &Live,
    part: &Live,
    rule: &Rule,
    generations: u64,
) -> BTreeSet<(Live, u64, u64)> {
    const END: u64 = 160;
    let automaton = Automaton::read(&rule.to_string());
    let step = |cells: &Live| -> Live {
        let states = cells.iter().map(|&cell| (cell, 1)).collect();
        evolve_states(&states, &automaton, Space::Plane, 0..1).into_keys().collect()
    };
    let mut placements = BTreeSet::new();
    let mut tried = BTreeSet::new();
    let ways = Symmetry::of_squares().flat_map(|way| [(way, part.clone()), (way, step(part))]);
    for (way, phase) in ways {
        for offset in Rect::centred(21, 21).points() {
            let placed: Live = phase.iter().map(|&cell| way.apply(cell) + offset).collect();
            if !placed.is_disjoint(seed) || !tried.insert(placed.clone()) {
                continue;
            }
            let mut alone = seed.clone();
            let mut part = placed.clone();
            let mut both = seed | &placed;
            let Some(hit_at @ 2..) = (1..=generations).find(|_| {
                alone = step(&alone);
                part = step(&part);
                both = step(&both);
                both != &alone | &part
            }) else {
                continue;
            };
            let mut recovered_at = hit_at + 1;
            for generation in hit_at + 1..=END {
                part = step(&part);
                both = step(&both);
                let mut around =
                    part.iter().flat_map(|&cell| Point::THREE_BY_THREE.map(|by| cell + by));
                if around.any(|cell| both.contains(&cell) != part.contains(&cell)) {
                    recovered_at = generation + 1;
                }
            }
            placements.extend((recovered_at < END - 40).then_some((placed, hit_at, recovered_at)));
        }
    }
    placements
}

#[test]
fn the_list_is_that_of_a_naive_search() {
    for (seed, part, rule) in [
        ("bo$2bo$3o!", "2o$obo$2bo$2b2o!", "B3/S23"),
        ("bo$2bo$3o!", "3o!", "B3/S23"),
        ("3o$bo!", "2o$2o!", "B36/S23"),
        ("bo$2bo$3o!", "2o$obo$2bo$2b2o!", "B3/S2-i34q"),
    ] {
        let pattern = |cells: &str| format!("x = 0, y = 0, rule = {rule}\n{cells}");
        let [seed_cells, part_cells] =
            [seed, part].map(|it| set_of(&pattern(it).parse::<Pattern>().unwrap().cells));
        let expected = naive_search(&seed_cells, &part_cells, &rule.parse().unwrap(), 7);
        let found = found(&pattern(seed), &pattern(part), 7);
        let listed =
            found.iter().map(|it| (set_of(it.pattern().cells()), it.hit_at(), it.recovered_at()));
        assert_eq!(
            (BTreeSet::from_iter(listed), found.len()),
            (expected.clone(), expected.len()),
            "{seed} {part}"
        );
    }
}

#[test]
fn an_eater_eats_a_glider_or_keeps_a_boat_of_it() {
    let names =
        |it: &Catalyst| Vec::from_iter(it.objects().iter().map(|entry| entry.label().to_owned()));
    let outcomes: BTreeSet<Vec<String>> = found("glider", "eater", 40).iter().map(names).collect();
    assert!(outcomes.contains(&vec![]) && outcomes.contains(&vec!["boat".into()]), "{outcomes:?}");
}

#[test]
fn a_part_in_the_stream_of_a_gun_recovers_from_every_glider() {
    let gun = Pattern::built_in("gosper").unwrap();
    let eaters = found("gosper", "eater", 60);
    let eater = eaters
        .iter()
        .rfind(|it| it.0.outcome.is_hit_again && it.recovered_at() < it.hit_at() + 9)
        .unwrap();
    let mut game = GameOfLife::from_pattern(&gun.union(&eater.pattern())).unwrap();
    game.advance(3000).unwrap();
    assert!(game.population() < 100);
}

#[test]
fn what_can_not_be_searched_is_refused_with_the_reason() {
    let glider = Pattern::built_in("glider").unwrap();
    let block = Pattern::built_in("block").unwrap();
    let refusal = |game: GameOfLife, part: &Pattern| {
        game.catalysts(std::slice::from_ref(part), 9).unwrap_err().to_string()
    };
    assert!(
        refusal(GameOfLife::from_pattern(&block).unwrap(), &glider)
            .contains("no still life or oscillator")
    );
    assert!(refusal(GameOfLife::new(9, 9).unwrap(), &block).contains("on the plane"));
    let bosco = "x = 1, y = 1, rule = R5,C0,M1,S34..58,B34..45,NM\no!".parse().unwrap();
    assert!(refusal(GameOfLife::from_pattern(&bosco).unwrap(), &block).contains("range 1"));
}
