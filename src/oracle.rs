//! Life as the textbook states it, for tests to compare the engines with.
//!
//! So that a fault in the product can't hide by being in both, [`evolve`] calls none of its logic.
//! It reads the rule from its `B3/S23` or `MAP` notation and the universe from its suffix, and finds
//! the cells beyond an edge by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashSet;

use crate::life::{Cells, Family, Neighbourhood, Point, Rule, Space};

pub type Live = BTreeSet<Point>;
type Cell = (i64, i64);

/// In reading order.
const BLOCK: [Cell; 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub fn evolve(live: &Live, rule: &Rule, space: Space, generations: u64) -> Live {
    let (table, grid) = (table(rule), Grid::read(&space.suffix()));
    let start = live.iter().map(|cell| (cell.x, cell.y)).collect();
    let end = (0..generations).fold(start, |live, _| step(&live, &table, &grid));
    end.into_iter().map(|(x, y)| Point { x, y }).collect()
}

fn step(live: &FxHashSet<Cell>, table: &[bool], grid: &Grid) -> FxHashSet<Cell> {
    let block = |(x, y): Cell| BLOCK.map(|(dx, dy)| grid.cell_at((x + dx, y + dy)));
    let mut may_live: FxHashSet<Cell> = live.iter().flat_map(|&it| block(it)).flatten().collect();
    if grid.width > 0 && grid.height > 0 {
        may_live.extend(ring(grid.width).flat_map(|x| ring(grid.height).map(move |y| (x, y))));
    }
    let is_alive = |cell: Option<Cell>| usize::from(cell.is_some_and(|it| live.contains(&it)));
    may_live.retain(|&cell| table[block(cell).into_iter().fold(0, |n, it| 2 * n + is_alive(it))]);
    may_live
}

/// The next state for each block, whose cells in reading order are the binary digits of the index.
fn table(rule: &Rule) -> Vec<bool> {
    let notation = rule.to_string();
    if notation.chars().all(|c| "BS/012345678".contains(c)) {
        let (births, survivals) = notation.split_once('/').unwrap();
        let lives = |block: u16| {
            let counts = if block & 16 == 0 { births } else { survivals };
            counts.contains(&(block & !16).count_ones().to_string())
        };
        return (0..512).map(lives).collect();
    }
    let digits: Vec<char> =
        ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']).collect();
    let bits = |digit: char| {
        let value = digits.iter().position(|&it| it == digit).unwrap();
        [32, 16, 8, 4, 2, 1].map(|bit| value & bit != 0)
    };
    rule.as_a_map()[3..].chars().flat_map(bits).collect()
}

fn ring(side: i64) -> Range<i64> {
    -(side / 2)..side - side / 2
}

/// A suffix such as `:K40*+1,20`. A side of 0 has no end.
#[derive(Default)]
struct Grid {
    letter: char,
    width: i64,
    height: i64,
    /// For the width and for the height.
    has_star: [bool; 2],
    shifts: [i64; 2],
}

impl Grid {
    fn read(suffix: &str) -> Self {
        let Some(letter) = suffix.chars().nth(1) else { return Self::default() };
        let sides =
            <[&str; 2]>::from(suffix[2..].split_once(',').unwrap_or((&suffix[2..], &suffix[2..])));
        let [width, height] =
            sides.map(|it| it.split(['*', '+', '-']).next().unwrap().parse().unwrap());
        let shifts = sides.map(|it| it.find(['+', '-']).map_or(0, |at| it[at..].parse().unwrap()));
        Self { letter, width, height, has_star: sides.map(|side| side.contains('*')), shifts }
    }

    /// For a place that is one cell beyond an edge, or any way beyond a plain torus's or a dead one.
    fn cell_at(&self, (x, y): Cell) -> Option<Cell> {
        let (w, h, [x_shift, y_shift]) = (self.width, self.height, self.shifts);
        let (x, y) = (x + w / 2, y + h / 2);
        let beyond =
            |at: i64, side: i64| i64::from(side > 0) * (i64::from(at >= side) - i64::from(at < 0));
        let (x, y) = match (self.letter, beyond(x, w), beyond(y, h)) {
            (_, 0, 0) => (x, y),
            ('P', ..) => return None,
            ('T', across, down) => (x + down * x_shift, y + across * y_shift),
            ('K', _, -1 | 1) if self.has_star[0] => (w - 1 - x - x_shift, y),
            ('K', -1 | 1, _) if self.has_star[1] => (x, h - 1 - y - y_shift),
            ('K', ..) => (x, y),
            ('C', 0, _) => (w - 1 - x, y),
            ('C', _, 0) => (x, h - 1 - y),
            ('S', 0, -1) => (0, x),
            ('S', 0, 1) => (w - 1, x),
            ('S', -1, 0) => (y, 0),
            ('S', 1, 0) => (y, h - 1),
            _ => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
        };
        let onto = |at: i64, side: i64| if side == 0 { at } else { at.rem_euclid(side) - side / 2 };
        Some((onto(x, w), onto(y, h)))
    }
}

pub fn set_of(cells: &Cells) -> Live {
    cells.points().collect()
}

/// Up to a few hundred cells within `reach` of the origin.
pub fn points(reach: i64) -> impl Strategy<Value = Live> {
    let point = (-reach..reach, -reach..reach).prop_map(|(x, y)| Point::new(x, y));
    prop::collection::vec(point, 0..400).prop_map(Live::from_iter)
}

/// Conway's rule, other Life-like ones and those of every other family: a third each, since each has
/// a circuit of its own.
pub fn rules() -> impl Strategy<Value = Rule> {
    let others = prop::sample::select(vec![
        Family::VonNeumann,
        Family::Hexagonal,
        Family::Isotropic,
        Family::Wolfram,
        Family::Map(Neighbourhood::VON_NEUMANN),
        Family::Map(Neighbourhood::HEXAGONAL),
        Family::Map(Neighbourhood::MOORE),
    ]);
    let family = prop_oneof![Just(Family::LifeLike), others];
    let any_rule = (family, any::<[u64; 16]>()).prop_map(|(family, bits)| {
        Rule::from_blocks(|block| match family.clause(block) {
            (is_alive, 0) if family == Family::Wolfram => is_alive,
            (is_alive, case) => bits[case / 64 * 2 + usize::from(is_alive)] >> (case % 64) & 1 == 1,
        })
    });
    prop_oneof![1 => Just(Rule::conway()), 2 => any_rule]
}

/// As [`rules`], without birth from no neighbours.
pub fn plane_rules() -> impl Strategy<Value = Rule> {
    rules().prop_map(|rule| {
        Rule::from_blocks(|it| rule.next(it) && (it.is_alive() || rule.live_neighbours(it) > 0))
    })
}

/// Boards with every kind of edge.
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

/// `next` decides a cell from the states within `range` of it, by their offsets.
pub fn evolve_states(
    start: &States,
    space: Space,
    range: i64,
    generations: u64,
    next: impl Fn(&dyn Fn(i64, i64) -> u8) -> u8,
) -> States {
    let grid = Grid::read(&space.suffix());
    let step = |now: States, _| {
        let at = |x: i64, y: i64| grid.cell_at((x, y)).map(|(x, y)| Point { x, y });
        let near = |cell: &Point| {
            let Point { x, y } = *cell;
            (-range..=range)
                .flat_map(move |dx| (-range..=range).filter_map(move |dy| at(x + dx, y + dy)))
        };
        let state_at = |x, y| at(x, y).and_then(|cell| now.get(&cell).copied()).unwrap_or(0);
        let decided = |cell: Point| (cell, next(&|dx, dy| state_at(cell.x + dx, cell.y + dy)));
        let may_live: Live = now.keys().flat_map(near).collect();
        may_live.into_iter().map(decided).filter(|(_, state)| *state != 0).collect()
    };
    (0..generations).fold(start.clone(), step)
}
