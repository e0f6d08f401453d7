use proptest::prelude::*;

use super::*;
use crate::Pattern;
use crate::inspection::Tally;
use crate::life::{COORDINATE_LIMIT, Cause, Cells, Density, ErrorKind, Rect, Size, Soup, Space};
use crate::oracle::{bounded_spaces, evolve, plane_rules, points, property_config, rules, set_of};

const GLIDER: &str = "bo$2bo$3o!";

fn universe(text: &str, rule: &str, space: Space, resources: Resources) -> Universe {
    let board = Board::new(space, &text.parse::<Pattern>().unwrap().cells, resources).unwrap();
    Universe::new(Snapshot { board, rule: rule.parse().unwrap(), generation: 0 }, resources)
        .unwrap()
}

fn life(text: &str) -> Universe {
    universe(text, "Life", Space::Plane, Resources::default())
}

fn soup_on_torus(width: u64, height: u64, number: u64, rule: &Rule) -> Snapshot {
    let size = Size::new(width, height).unwrap();
    let soup = Soup { number, size, density: Density::default() };
    let board = Board::from_soup(Space::torus(size), soup, Resources::default()).unwrap();
    Snapshot { board, rule: rule.clone(), generation: 0 }
}

fn assert_every_backend_matches_the_oracle(start: &Snapshot, generations: u64) {
    let expected =
        evolve(&set_of(&start.board.cells()), &start.rule, start.board.space(), generations);
    for backend in Backend::available() {
        let resources = Resources { backend, ..Resources::default() };
        let mut universe = Universe::new(start.clone(), resources).unwrap();
        universe.advance(generations).unwrap();
        assert!(set_of(&universe.board().cells()) == expected, "{}", backend.name());
        assert_eq!(universe.population(), expected.len() as u128);
        assert_eq!(universe.board().bounds(), Rect::around(expected.iter().copied()));
    }
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn every_kernel_matches_the_oracle_on_a_torus(
        width in prop_oneof![1u64..5, 60u64..70, 1u64..200],
        height in prop_oneof![1u64..10, 1u64..80],
        number: u64,
        rule in rules(),
        generations in 1u64..36,
    ) {
        assert_every_backend_matches_the_oracle(&soup_on_torus(width, height, number, &rule), generations);
    }

    #[test]
    fn every_kind_of_edge_matches_the_oracle(
        space in prop_oneof![bounded_spaces(1..5, 1..5), bounded_spaces(60..70, 3..20), bounded_spaces(20..40, 20..40)],
        (number, side) in (any::<u64>(), prop_oneof![Just(6), Just(99)]),
        rule in rules(),
        generations in 1u64..36,
    ) {
        let soup = Soup { number, size: space.limited(Size::clamped(side, side)), density: Density::default() };
        let board = Board::from_soup(space, soup, Resources::default()).unwrap();
        assert_every_backend_matches_the_oracle(&Snapshot { board, rule, generation: 0 }, generations);
    }

    #[test]
    fn tubes_match_the_oracle(
        suffix in prop::sample::select(vec!["T0,1", "T0,9", "T12,0", "P0,7", "P2,0", "T0,18"]),
        live in points(9),
        gap in prop_oneof![10i64..120, Just(1 << 40)],
        rule in plane_rules(),
        generations in 1u64..40,
    ) {
        let space = Space::from_suffix(suffix).unwrap();
        let copies = live.iter().flat_map(|&cell| [Point::ORIGIN, Point::new(gap, 0), Point::new(0, -gap)].map(|by| cell + by));
        let board = Board::new(space, &Cells::from_points(copies.filter(|&cell| space.has(cell))), Resources::default()).unwrap();
        assert_every_backend_matches_the_oracle(&Snapshot { board, rule, generation: 0 }, generations);
    }

    #[test]
    fn the_tally_counts_each_cause(number: u64, rule in rules()) {
        let start = soup_on_torus(20, 13, number, &rule);
        let count = |cause| {
            let has_cause = |&cell: &Point| rule.cause(start.board.neighbourhood(cell)) == cause;
            Cells::filled(Rect::centred(20, 13)).points().filter(has_cause).count() as u128
        };
        let expected = Tally {
            births: count(Cause::Reproduction),
            underpopulation: count(Cause::Underpopulation),
            overcrowding: count(Cause::Overcrowding),
            wrong_shape: count(Cause::WrongShape),
        };
        let next_population = expected.births + count(Cause::Survival);
        prop_assert_eq!(start.tally(next_population, Resources::default()), Ok(expected));
    }
}

#[test]
fn boards_of_several_strips_and_blocks_match_the_oracle() {
    assert_every_backend_matches_the_oracle(&soup_on_torus(4300, 9, 1, &Rule::conway()), 17);
    assert_every_backend_matches_the_oracle(&soup_on_torus(11, 4301, 2, &Rule::conway()), 17);
}

#[test]
fn threads_change_nothing() {
    let run = |threads| {
        let resources = Resources { threads: NonZeroUsize::new(threads), ..Resources::default() };
        let mut universe =
            Universe::new(soup_on_torus(2100, 2101, 3, &Rule::conway()), resources).unwrap();
        universe.advance(20).unwrap();
        universe.board()
    };
    assert!(run(1) == run(3));
}

#[test]
fn a_glider_on_an_8x6_torus_is_first_back_at_generation_96() {
    let mut universe =
        universe(GLIDER, "Life", Space::torus(Size::new(8, 6).unwrap()), Resources::default());
    let start = universe.board();
    let back = (1..200).find(|_| universe.advance(1).is_ok() && universe.board() == start);
    assert_eq!(back, Some(96));
}

#[test]
fn a_far_jump_on_a_torus_skips_whole_cycles() {
    let space = Space::torus(Size::new(50, 37).unwrap());
    let [mut far, mut near] =
        [(); 2].map(|()| universe(GLIDER, "Life", space, Resources::default()));
    far.advance(10u64.pow(18) + 1).unwrap();
    near.advance((10u64.pow(18) + 1) % (4 * 50 * 37)).unwrap();
    assert_eq!(far.board(), near.board());
}

#[test]
fn the_r_pentomino_depends_on_its_universe() {
    for (space, population) in [(Space::Plane, 116), (Space::torus(Size::new(50, 20).unwrap()), 16)]
    {
        let mut universe = universe("b2o$2o$bo!", "Life", space, Resources::default());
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
    let seeds = |memory| {
        universe(
            "2o$obo$3bo!",
            "Seeds",
            Space::Plane,
            Resources { memory: MemoryBudget::of_bytes(memory), ..Resources::default() },
        )
    };
    let (mut cramped, mut roomy) = (seeds(1 << 20), seeds(1 << 30));
    let error = cramped.advance(1 << 40).unwrap_err();
    assert!(error.to_string().contains("memory budget of 1 MiB"), "{error}");
    roomy.advance(cramped.generation()).unwrap();
    assert!(cramped.board() == roomy.board());
}

#[test]
fn a_cancelled_advance_can_be_taken_up_again() {
    let (mut interrupted, mut straight) = (life("bo$3bo$2o2b3o!"), life("bo$3bo$2o2b3o!"));
    let goal = 1 << 30;
    let mut calls = 0;
    let mut every_tenth = |_| {
        calls += 1;
        if calls % 10 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    while let Err(error) =
        interrupted.advance_observed(goal - interrupted.generation(), &mut every_tenth)
    {
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
    straight.advance(goal).unwrap();
    assert!(calls > 10);
    assert_eq!(interrupted.snapshot(), straight.snapshot());
}

#[test]
fn birth_from_nothing_is_refused_on_the_plane() {
    let start = Snapshot {
        board: Board::Plane(Cells::default()),
        rule: "B0/S8".parse().unwrap(),
        generation: 0,
    };
    assert!(start.check(Resources::default()).unwrap_err().to_string().contains("torus"));
}

#[test]
fn a_torus_is_cut_open_between_objects() {
    let space = Space::torus(Size::new(20, 20).unwrap());
    let block =
        universe("(9,9)|(10,9)|(9,10)|(10,10)", "Life", space, Resources::default()).board();
    assert_eq!(block.bounds().map(|bounds| bounds.width), Some(20));
    assert_eq!(block.unwrapped_cells().bounds().map(Rect::area), Some(4));
}

#[test]
fn an_edit_of_a_large_torus_shares_all_but_the_columns_that_it_touches() {
    let before = soup_on_torus(4096, 4096, 1, &Rule::conway()).board;
    let after =
        before.painted(&Cells::from_points([Point::ORIGIN]), !before.is_alive(Point::ORIGIN));
    let after = after.unwrap();
    assert_ne!(after.is_alive(Point::ORIGIN), before.is_alive(Point::ORIGIN));
    assert_eq!(after.bytes_shared_with(&before), before.bytes() / 32 * 31);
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
        let board = Board::new(space, &Cells::from_points(live.clone()), Resources::default()).unwrap();
        let (point, found) = (Point::new(x, y), board.live_cell_near(Point::new(x, y)));
        let nearest = live.iter().map(|&cell| space.wrap(cell - point).distance()).min();
        prop_assert_eq!(found.map(|cell| board.is_alive(cell)), nearest.map(|_| true));
        prop_assert!(found.map(|cell| (cell - point).distance()) <= nearest.map(|least| 2 * least));
        prop_assert_eq!(board.unwrapped_bounds(), board.unwrapped_cells().bounds());
    }
}

#[test]
fn a_glider_goes_on_for_ever_in_a_tube_and_turns_into_a_block_at_a_wall() {
    let after = |suffix, generations| {
        let mut universe =
            universe(GLIDER, "Life", Space::from_suffix(suffix).unwrap(), Resources::default());
        universe.advance(generations).unwrap();
        universe.bounds().map(|it| (it.x, it.y, it.width))
    };
    assert_eq!(after("T0,7", 28 * 1000), Some((6999, -1, 3)));
    assert_eq!(after("P300,300", 1 << 60), Some((148, 148, 2)));
    assert_eq!(after("P0,20", 1 << 60), Some((8, 8, 2)));
}
