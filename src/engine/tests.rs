//! Tests of the engine on large and long runs, on threads, and at its limits.

use std::time::Duration;

use proptest::prelude::*;

use super::choose::Method;
use super::*;
use crate::Pattern;
use crate::engine::BirthsAndDeaths;
use crate::life::{
    COORDINATE_LIMIT, Cancel, Cause, Cells, Density, ErrorKind, Point, Rect, Rule, Size, Soup,
    Space,
};
use crate::oracle::{evolve, property_config, rules, set_of};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const ACORN: &str = "bo$3bo$2o2b3o!";

pub fn within(mebibytes: usize) -> Resources {
    Resources::default().with_memory(mebibytes << 20)
}

/// Returns a snapshot of `cells`. The `rule` may end in the suffix of a board.
fn snapshot(cells: &Cells, rule: &str) -> Snapshot {
    let (rule, suffix) = rule.split_once(':').unwrap_or((rule, ""));
    let board =
        Board::new(Space::from_suffix(suffix).unwrap(), cells, &Resources::default()).unwrap();
    Snapshot { board, rule: rule.parse().unwrap(), generation: 0 }
}

pub fn universe(text: &str, rule: &str, resources: &Resources) -> Universe {
    let text = if text.contains(['A', 'I']) {
        format!("x = 0, y = 0, rule = LifeSuper\n{text}")
    } else {
        text.into()
    };
    Universe::new(snapshot(&text.parse::<Pattern>().unwrap().cells, rule), resources).unwrap()
}

pub fn soup_in(rule: &str, size: &str) -> Snapshot {
    snapshot(
        &Soup { number: 1, size: size.parse().unwrap(), density: Density::default() }
            .cells()
            .unwrap(),
        rule,
    )
}

fn life(text: &str) -> Universe {
    universe(text, "Life", &Resources::default())
}

fn soup_on_torus(width: u64, height: u64, number: u64, rule: &Rule) -> Snapshot {
    let size = Size::new(width, height).unwrap();
    let soup = Soup { number, size, density: Density::default() };
    let board = Board::from_soup(Space::torus(size), soup, &Resources::default()).unwrap();
    Snapshot { board, rule: rule.clone(), generation: 0 }
}

fn assert_every_backend_matches_the_oracle(start: &Snapshot, generations: u64) {
    let expected =
        evolve(&set_of(&start.board.cells()), &start.rule, start.board.space(), generations);
    for backend in Backend::available() {
        let resources = Resources { backend, ..Resources::default() };
        let mut universe = Universe::new(start.clone(), &resources).unwrap();
        universe.advance(generations).unwrap();
        assert!(set_of(&universe.board().cells()) == expected, "{}", backend.name());
        assert_eq!(universe.population(), expected.len() as u128);
        assert_eq!(universe.board().bounds(), Rect::around(expected.iter().copied()));
    }
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn the_tally_counts_each_cause(number: u64, rule in rules()) {
        let start = soup_on_torus(20, 13, number, &rule);
        let count = |cause| {
            let has_cause = |&cell: &Point| rule.table().unwrap().cause(start.board.neighbourhood(cell)) == cause;
            Cells::filled(Rect::centred(20, 13)).points().filter(has_cause).count() as u128
        };
        let expected = BirthsAndDeaths {
            births: count(Cause::Reproduction),
            underpopulation: count(Cause::Underpopulation),
            overcrowding: count(Cause::Overcrowding),
            wrong_shape: count(Cause::WrongShape),
        };
        let next_population = expected.births + count(Cause::Survival);
        prop_assert_eq!(start.births_and_deaths(next_population, &Resources::default()), Ok(expected));
    }
}

#[test]
fn boards_of_several_strips_and_blocks_match_the_oracle() {
    for letter in ["T", "P", "C"] {
        assert_every_backend_matches_the_oracle(
            &soup_in(&format!("Life:{letter}4300,9"), "4300x9"),
            17,
        );
        assert_every_backend_matches_the_oracle(
            &soup_in(&format!("Life:{letter}11,4301"), "11x4301"),
            17,
        );
    }
}

#[test]
fn sleeping_and_freed_tiles_wake_correctly_over_a_long_run() {
    let mut acorn = life(ACORN);
    let expected = evolve(&set_of(&acorn.board().cells()), &Rule::conway(), Space::Plane, 2400);
    acorn.force(Method::Tiles);
    acorn.advance(2400).unwrap();
    assert_eq!(set_of(&acorn.board().cells()), expected);
}

/// Returns soups that are large enough for each method to cut a pass into many jobs.
fn large_soups() -> [Snapshot; 4] {
    [
        ("Life:K2100*,2101", "2100x2101"),
        ("Life", "1100x1000"),
        ("345/2/4:T2100,900", "2100x900"),
        ("R5,C0,M1,S34..58,B34..45,NM", "900x700"),
    ]
    .map(|(rule, size)| soup_in(rule, size))
}

#[test]
fn threads_change_nothing() {
    for start in large_soups() {
        let [alone, shared] = [1, 3].map(|threads| {
            let resources = Resources::default().with_threads(threads);
            let mut universe = Universe::new(start.clone(), &resources).unwrap();
            universe.advance(20).map(|()| universe.board()).unwrap()
        });
        assert!(alone == shared, "{}", start.rule);
    }
}

#[test]
fn a_generation_can_be_cancelled_in_the_middle_and_loses_nothing() {
    for start in large_soups() {
        let one_thread = Resources::default().with_threads(1);
        let [mut cancelled, mut straight] =
            [(); 2].map(|()| Universe::new(start.clone(), &one_thread).unwrap());
        cancelled.advance(1).unwrap();
        cancelled.cancel = Cancel::after(Duration::ZERO);
        let error = cancelled.advance(1).unwrap_err();
        cancelled.cancel = Cancel::new();
        assert_eq!(
            (error.kind(), cancelled.generation()),
            (ErrorKind::Cancelled, 1),
            "{}",
            start.rule
        );
        cancelled.advance(5).and_then(|()| straight.advance(6)).unwrap();
        assert!(cancelled.board() == straight.board(), "{}", start.rule);
    }
}

#[test]
fn a_glider_on_an_8x6_torus_is_first_back_at_generation_96() {
    let mut universe = universe(GLIDER, "Life:T8,6", &Resources::default());
    let start = universe.board();
    let back = (1..200).find(|_| universe.advance(1).is_ok() && universe.board() == start);
    assert_eq!(back, Some(96));
}

#[test]
fn the_r_pentomino_depends_on_its_universe() {
    for (rule, population) in [("Life", 116), ("Life:T50,20", 16)] {
        let mut universe = universe("b2o$2o$bo!", rule, &Resources::default());
        universe.advance(1103).unwrap();
        assert_eq!(universe.population(), population);
    }
}

#[test]
fn a_glider_is_exact_after_any_number_of_generations() {
    let mut universe = life(GLIDER);
    let start = universe.board().cells();
    universe.advance(10u64.pow(18)).unwrap();
    let distance = 10i64.pow(18) / 4;
    assert_eq!(universe.board().cells(), start.moved(Point::new(distance, distance)).unwrap());
}

#[test]
fn distant_blinkers_blink() {
    let far = 10i64.pow(15);
    let mut universe = life(&format!("(0,0)|(1,0)|(2,0)|({far},0)|({far},1)|({far},2)"));
    universe.advance(1_000_000_001).unwrap();
    assert_eq!(
        universe.board().bounds(),
        Some(Rect::spanning(Point::new(1, -1), Point::new(far + 1, 1)))
    );
}

#[test]
fn passing_a_limit_leaves_the_last_good_generation() {
    let edge = COORDINATE_LIMIT - 3000;
    let mut runaway = life(&format!("#CXRLE Pos={edge},0\nx = 3, y = 3\n{GLIDER}"));
    assert_eq!(runaway.advance(100_000).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(runaway.population(), 5);
    assert!(runaway.generation() > 0);
    assert_eq!(life(GLIDER).advance(u64::MAX).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_explosion_stops_at_the_memory_budget_with_its_cells_intact() {
    for rule in ["Seeds", "B2/SHistory", "B2/SInvestigator", "2345/12/3", "R3,C2,S0-48,B1-48"] {
        let [mut cramped, mut roomy] =
            [1, 256].map(|mebibytes| universe("2o$obo$3bo!", rule, &within(mebibytes)));
        let error = cramped.advance(1 << 40).unwrap_err();
        assert!(error.to_string().contains("memory budget of 1 MiB"), "{rule}: {error}");
        roomy.advance(cramped.generation()).unwrap();
        assert!(cramped.board() == roomy.board(), "{rule}");
    }
}

#[test]
fn a_spaceship_jumps_far_under_every_family_and_in_a_tube() {
    const LIGHTWEIGHT: &str = "o2bo$4bo$o3bo$b4o!";
    for (ship, rule, (cells, generations)) in [
        ("BA$BA!", "/2/3", (1, 1)),
        ("BA$BA!", "/2/3:T0,5", (1, 1)),
        (LIGHTWEIGHT, "Life:T0,75", (1, 2)),
        (LIGHTWEIGHT, "Life:P0,12", (1, 2)),
        (LIGHTWEIGHT, "LifeInvestigator", (1, 2)),
        (LIGHTWEIGHT, "B0123478/S01234678", (1, 2)),
    ] {
        let mut universe = universe(ship, rule, &within(256));
        let far = 1 << 50;
        let expected =
            universe.board().cells().moved(Point::new(far * cells / generations, 0)).unwrap();
        universe.advance(far as u64).unwrap();
        assert_eq!(universe.board().cells(), expected, "{rule}");
    }
}

#[test]
fn objects_that_lie_far_apart_cost_nothing_for_the_space_between_them() {
    let blocks = (0..700).flat_map(|at| Rect::at(Point::new(100 * at, 100 * at), 2, 2).points());
    let blocks = Cells::from_points(blocks);
    for rule in ["23/3/3", "LifeHistory", "LifeInvestigator", "R1,C0,M0,S2..3,B3..3,NM"] {
        let mut universe = Universe::new(snapshot(&blocks, rule), &within(256)).unwrap();
        universe.advance(1 << 40).unwrap();
        assert_eq!(universe.board().cells(), blocks, "{rule}");
    }
}

#[test]
fn a_cancelled_advance_can_be_taken_up_again() {
    let mut interrupted = life("bo$3bo$2o2b3o!");
    let mut straight = life("bo$3bo$2o2b3o!");
    let goal = 1 << 30;
    let mut calls = 0;
    while interrupted.generation() < goal {
        let cancel = Cancel::new();
        interrupted.cancel = cancel.clone();
        let mut every_tenth = |_| {
            calls += 1;
            if calls % 10 == 0 {
                cancel.cancel();
            }
        };
        let outcome =
            interrupted.advance_observed(goal - interrupted.generation(), &mut every_tenth);
        assert!(outcome.err().is_none_or(|error| error.kind() == ErrorKind::Cancelled));
    }
    straight.advance(goal).unwrap();
    assert!(calls > 10);
    assert_eq!(interrupted.snapshot(), straight.snapshot());
}

#[test]
fn birth_from_nothing_needs_a_bounded_board_under_a_rule_with_history_or_a_range() {
    for rule in ["B0/S8History", "R2,C2,S1,B0"] {
        let refusal = snapshot(&Cells::default(), rule).check(&Resources::default()).unwrap_err();
        assert!(refusal.to_string().contains("torus"));
    }
}

#[test]
fn a_torus_is_cut_open_between_objects() {
    let block =
        universe("(9,9)|(10,9)|(9,10)|(10,10)", "Life:T20,20", &Resources::default()).board();
    assert_eq!(block.bounds().map(|bounds| bounds.width), Some(20));
    assert_eq!(block.unwrapped_cells().bounds().map(Rect::area), Some(4));
}

proptest! {
    #![proptest_config(property_config(100))]

    #[test]
    fn the_cell_found_near_a_point_is_alive_and_nearly_the_nearest(
        live in crate::oracle::points(300),
        (x, y) in (-900i64..900, -900i64..900),
        on_torus: bool,
    ) {
        let space = if on_torus { Space::torus(Size::clamped(700, 601)) } else { Space::Plane };
        let board = Board::new(space, &Cells::from_points(live.clone()), &Resources::default()).unwrap();
        let point = Point::new(x, y);
        let found = board.live_cell_near(Point::new(x, y));
        let nearest = live.iter().map(|&cell| space.wrap(cell - point).distance()).min();
        prop_assert_eq!(found.map(|cell| board.is_alive(cell)), nearest.map(|_| true));
        prop_assert!(found.map(|cell| (cell - point).distance()) <= nearest.map(|least| 2 * least));
        prop_assert_eq!(board.unwrapped_bounds(), board.unwrapped_cells().bounds());
    }
}

#[test]
fn a_glider_goes_on_for_ever_in_a_tube_and_turns_into_a_block_at_a_wall() {
    let after = |suffix, generations| {
        let mut universe = universe(GLIDER, &format!("Life:{suffix}"), &Resources::default());
        universe.advance(generations).unwrap();
        universe.bounds().map(|it| (it.x, it.y, it.width))
    };
    assert_eq!(after("T0,7", 28 << 50), Some(((7 << 50) - 1, -1, 3)));
    assert_eq!(after("P300,300", 1 << 60), Some((148, 148, 2)));
    assert_eq!(after("P0,20", 1 << 60), Some((8, 8, 2)));
}

#[test]
fn a_range_that_spans_several_chunks_counts_every_cell() {
    const RANGE: i64 = 140;
    let seeds = [(-200, -3), (0, 0), (90, 130), (400, 10)].map(|(x, y)| Point::new(x, y));
    let rule = format!("R{RANGE},C0,M0,S2..3,B1..1,NM").parse().unwrap();
    let start = Snapshot { board: Board::Plane(Cells::from_points(seeds)), rule, generation: 0 };
    let mut universe = Universe::new(start, &Resources::default()).unwrap();
    universe.advance(1).unwrap();
    let is_born = |cell: &Point| {
        let near = seeds.iter().filter(|&&seed| (seed - *cell).distance() <= RANGE);
        near.count() == 1 && !seeds.contains(cell)
    };
    let everywhere = crate::life::Rect::centred(1200, 600).points();
    assert!(universe.board().cells() == Cells::from_points(everywhere.filter(is_born)));
}
