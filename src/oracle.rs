//! Life as the textbook states it, for tests to compare the engines with.
//!
//! So that a fault in the product can't hide by being in both, [`evolve`] calls none of its logic:
//! it reads the rule from its `B3/S23` notation, and wraps round a torus by itself.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

use crate::life::{Cells, Point, Rule, Space};

pub type Live = BTreeSet<Point>;
type Cell = (i64, i64);

pub fn evolve(live: &Live, rule: &Rule, space: Space, generations: u64) -> Live {
    let torus = match space {
        Space::Plane => None,
        Space::Bounded(size, _) => Some((size.width(), size.height())),
    };
    let (notation, start) = (rule.to_string(), live.iter().map(|cell| (cell.x, cell.y)).collect());
    let end = (0..generations).fold(start, |live: Vec<Cell>, _| step(&live, &notation, torus));
    end.into_iter().map(|(x, y)| Point { x, y }).collect()
}

fn step(live: &[Cell], notation: &str, torus: Option<(i64, i64)>) -> Vec<Cell> {
    let ring = |side: i64| -(side / 2)..side - side / 2;
    let onto_ring = |value: i64, side: i64| (value + side / 2).rem_euclid(side) - side / 2;
    // For each cell that might live, whether it does now, and its live neighbours.
    let mut cells: FxHashMap<Cell, (bool, u8)> = FxHashMap::default();
    if let Some((width, height)) = torus {
        cells.extend(ring(width).flat_map(|x| ring(height).map(move |y| ((x, y), (false, 0)))));
    }
    for &(x, y) in live {
        cells.entry((x, y)).or_default().0 = true;
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (x, y) = (x + dx, y + dy);
            let neighbour = torus.map_or((x, y), |(w, h)| (onto_ring(x, w), onto_ring(y, h)));
            cells.entry(neighbour).or_default().1 += 1;
        }
    }
    let (births, survivals) = notation.split_once('/').unwrap();
    let lives = |(alive, neighbours): (bool, u8)| {
        if alive { survivals } else { births }.as_bytes().contains(&(b'0' + neighbours))
    };
    cells.into_iter().filter(|&(_, state)| lives(state)).map(|(cell, _)| cell).collect()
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
    prop_oneof![Just(Rule::conway()), any_rule]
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
