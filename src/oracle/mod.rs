//! Cellular automata as the textbook states them, for tests to compare the engine with.
//!
//! So that a fault in the product can't hide by being in both, the oracle calls none of its logic.
//! It reads a rule from its notation and a board from its suffix, and decides each cell by itself.

mod automaton;
mod grid;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use automaton::{Around, Automaton, aged};
use grid::OracleGrid;
use lifeboard::life::rule::Notation;
use lifeboard::life::{Cells, Neighbourhood, Point, Rule, Space};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::{FxHashMap, FxHashSet};

pub type Live = BTreeSet<Point>;
type Cell = (i64, i64);

/// Runs live cells under a rule with two states.
pub fn evolve(live: &Live, rule: &Rule, space: Space, generations: u64) -> Live {
    let start = live.iter().map(|&cell| (cell, 1)).collect();
    evolve_states(&start, &Automaton::read(&rule.to_string()), space, 0..generations)
        .into_keys()
        .collect()
}

/// Runs `start` through these `generations`.
///
/// Under B0 on a board without an end, what is given and returned are the cells that differ from
/// the background. The oracle runs the true cells, and the background beside them.
pub fn evolve_states(
    start: &States,
    rule: &Automaton,
    space: Space,
    generations: Range<u64>,
) -> States {
    let grid = OracleGrid::read(&space.suffix());
    let range = rule.range;
    let [after_dead, after_alive] = [0, 1].map(|state| rule.next(&|_, _| state));
    let background = |generation: u64| {
        u8::from(!grid.is_bounded() && after_dead == 1 && (after_alive == 1 || generation % 2 == 1))
    };
    let step = |now: FxHashMap<Cell, u8>, generation: u64| {
        let offsets = (-range..=range).flat_map(|dx| (-range..=range).map(move |dy| (dx, dy)));
        let near = |&(x, y): &Cell| offsets.clone().map(move |(dx, dy)| (x + dx, y + dy));
        let mut may_live: FxHashSet<Cell> =
            now.keys().flat_map(near).filter_map(|place| grid.cell_at(place)).collect();
        if after_dead != 0 {
            may_live.extend(grid.cells());
        }
        let state_at = |place| {
            grid.cell_at(place).and_then(|cell| now.get(&cell).copied()).unwrap_or(0)
                ^ background(generation)
        };
        let decided = |(x, y): Cell| {
            ((x, y), rule.next(&|dx, dy| state_at((x + dx, y + dy))) ^ background(generation + 1))
        };
        may_live.into_iter().map(decided).filter(|(_, state)| *state != 0).collect()
    };
    let end = generations
        .fold(start.iter().map(|(cell, &state)| ((cell.x, cell.y), state)).collect(), step);
    end.into_iter().map(|((x, y), state)| (Point { x, y }, state)).collect()
}

pub fn set_of(cells: &Cells) -> Live {
    cells.points().collect()
}

/// Generates up to a few hundred cells within `reach` of the origin.
pub fn points(reach: i64) -> impl Strategy<Value = Live> {
    let point = (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y));
    prop::collection::vec(point, 0..400).prop_map(Live::from_iter)
}

/// Generates rules: a third are Conway's, a third are other Life-like ones, and a third are of the
/// other families. Each of these has its own code in the kernel.
pub fn rules() -> impl Strategy<Value = Rule> {
    let others = prop::sample::select(vec![
        Notation::VonNeumann,
        Notation::Hexagonal,
        Notation::Isotropic,
        Notation::Wolfram,
        Notation::Map(Neighbourhood::VON_NEUMANN),
        Notation::Map(Neighbourhood::HEXAGONAL),
        Notation::Map(Neighbourhood::MOORE),
    ]);
    let notation = prop_oneof![Just(Notation::LifeLike), others];
    let any_rule = (notation, any::<[u64; 16]>()).prop_map(|(notation, bits)| {
        Rule::from_blocks(|block| match notation.clause(block) {
            (is_alive, 0) if notation == Notation::Wolfram => is_alive,
            (is_alive, case) => bits[case / 64 * 2 + usize::from(is_alive)] >> (case % 64) & 1 == 1,
        })
    });
    prop_oneof![1 => Just(Rule::conway()), 2 => any_rule]
}

/// Generates rules as [`rules`] does, but none with birth from no neighbours.
pub fn plane_rules() -> impl Strategy<Value = Rule> {
    rules().prop_map(|rule| {
        let table = rule.table().unwrap();
        Rule::from_blocks(|it| table.next(it) && (it.is_alive() || rule.live_neighbours(it) > 0))
    })
}

/// Generates boards with every kind of edge.
pub fn bounded_spaces(widths: Range<u64>, heights: Range<u64>) -> impl Strategy<Value = Space> {
    (widths, heights, -9i64..9, 0usize..10).prop_map(|(w, h, shift, kind)| {
        let suffixes = [
            format!("T{w},{h}"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("P{w},{h}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{w}*+1,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{h}"),
        ];
        Space::from_suffix(&suffixes[kind]).unwrap()
    })
}

pub fn property_config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The cells that are not in state 0.
pub type States = BTreeMap<Point, u8>;

pub fn states_of(cells: &Cells) -> States {
    cells.points().map(|cell| (cell, cells.state(cell))).collect()
}
