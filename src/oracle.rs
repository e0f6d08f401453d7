//! Life as the textbook states it, for tests to compare the engines with.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::life::{Cells, Point, Rule, Space};

pub type Live = BTreeSet<Point>;

pub fn evolve(live: &Live, rule: &Rule, space: Space, generations: u64) -> Live {
    (0..generations).fold(live.clone(), |live, _| step(&live, rule, space))
}

fn step(live: &Live, rule: &Rule, space: Space) -> Live {
    let mut neighbours: rustc_hash::FxHashMap<Point, u8> = live.iter().map(|&p| (p, 0)).collect();
    if let Space::Torus(size) = space {
        neighbours.extend(Cells::filled(size.rect()).points().map(|point| (point, 0)));
    }
    for &cell in live {
        for offset in Point::AROUND {
            *neighbours.entry(space.wrap(cell + offset)).or_default() += 1;
        }
    }
    let next =
        neighbours.into_iter().filter(|(cell, n)| rule.next_by_count(live.contains(cell), *n));
    next.map(|(cell, _)| cell).collect()
}

pub fn set_of(cells: &Cells) -> Live {
    cells.points().collect()
}

/// Up to a few hundred cells within `reach` of the origin.
pub fn points(reach: i64) -> impl Strategy<Value = Live> {
    let point = (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y));
    prop::collection::vec(point, 0..400).prop_map(Live::from_iter)
}

/// Rules for each of the kernel's circuits alike.
pub fn rules() -> impl Strategy<Value = Rule> {
    let any_rule = any::<[[bool; 9]; 2]>()
        .prop_map(|table| Rule::from_fn(|alive, n| table[usize::from(alive)][usize::from(n)]));
    let is_middle = |alive: bool, n: u8| (2..=7).contains(&(n + u8::from(alive)));
    let middle = any_rule.clone().prop_map(move |rule| {
        Rule::from_fn(|alive, n| is_middle(alive, n) && rule.next_by_count(alive, n))
    });
    prop_oneof![Just(Rule::conway()), middle, any_rule]
}

/// As [`rules`], without birth from no neighbours.
pub fn plane_rules() -> impl Strategy<Value = Rule> {
    rules()
        .prop_map(|rule| Rule::from_fn(|alive, n| (alive || n > 0) && rule.next_by_count(alive, n)))
}

pub fn property_config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
