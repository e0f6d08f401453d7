use std::ops::ControlFlow;

use proptest::prelude::{Just, any, prop, prop_assert_eq, prop_oneof, proptest};
use proptest::strategy::Strategy as Generator;

use super::*;
use crate::engine::Backend;
use crate::life::{MemoryBudget, Rule, Space};
use crate::oracle::{Live, evolve, plane_rules, points, property_config, set_of};

fn places() -> impl Generator<Value = Point> {
    let axis = || prop_oneof![-100i64..100, -(1i64 << 60)..1 << 60];
    (axis(), axis()).prop_map(|(x, y)| Point::new(x, y))
}

fn moved(live: &Live, by: Point) -> Live {
    live.iter().map(|&point| point + by).collect()
}

fn plane(text: &str, memory: usize) -> Plane {
    let cells = text.parse::<crate::Pattern>().unwrap().cells;
    Plane::new(
        cells,
        Kernel::new(&Rule::conway(), Backend::fastest()),
        Resources { memory: MemoryBudget::of_bytes(memory), ..Resources::default() },
    )
}

fn advance(plane: &mut Plane, goal: u64) -> Result<()> {
    plane.advance(&mut Progress {
        generation: 0,
        goal,
        observer: &mut |_| ControlFlow::Continue(()),
    })
}

const R_PENTOMINO: &str = "b2o$2o$bo!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

proptest! {
    #![proptest_config(property_config(40))]

    #[test]
    fn tiles_match_the_oracle(
        live in points(16),
        place in places(),
        rule in plane_rules(),
        strides in prop::collection::vec(prop_oneof![Just(4), Just(1), 1u64..=4], 1..16),
    ) {
        let live = moved(&live, place);
        let expected = evolve(&live, &rule, Space::Plane, strides.iter().sum());
        for backend in Backend::available() {
            let kernel = Kernel::new(&rule, backend);
            let mut tiles = Tiles::on_the_plane(&Cells::from_points(live.clone()));
            for &stride in &strides {
                tiles.pass(stride, &kernel, || 1);
            }
            prop_assert_eq!(&set_of(&tiles.cells()), &expected, "{}", backend.name());
            prop_assert_eq!(tiles.population(&kernel), expected.len() as u64);
        }
    }

    #[test]
    fn hashlife_matches_the_oracle(
        live in points(16),
        place in places(),
        rule in plane_rules(),
        exponents in prop::collection::vec(0u32..6, 1..4),
    ) {
        let live = moved(&live, place);
        let expected = evolve(&live, &rule, Space::Plane, exponents.iter().map(|e| 1 << e).sum());
        for backend in Backend::available() {
            let mut hashlife = HashLife::new();
            hashlife.load(&Cells::from_points(live.clone()));
            for &exponent in &exponents {
                hashlife.step(exponent, &Kernel::new(&rule, backend), &mut |_, _| Ok(())).unwrap();
            }
            prop_assert_eq!(&set_of(&hashlife.cells()), &expected, "{}", backend.name());
        }
    }

    #[test]
    fn handing_over_at_any_time_changes_nothing(
        live in points(14),
        place in places(),
        legs in prop::collection::vec((any::<bool>(), 0u64..70), 1..6),
    ) {
        let (live, rule) = (moved(&live, place), Rule::conway());
        let mut plane = Plane::new(Cells::from_points(live.clone()), Kernel::new(&rule, Backend::fastest()), Resources::default());
        for &(tiles, generations) in &legs {
            if tiles { plane.use_tiles() } else { plane.use_hashlife() }
            advance(&mut plane, generations).unwrap();
        }
        let generations = legs.iter().map(|(_, generations)| generations).sum();
        prop_assert_eq!(set_of(plane.cells()), evolve(&live, &rule, Space::Plane, generations));
    }
}

#[test]
fn sleeping_and_freed_tiles_wake_correctly_over_a_long_run() {
    let mut plane = plane("bo$3bo$2o2b3o!", 1 << 30);
    let expected = evolve(&set_of(plane.cells()), &Rule::conway(), Space::Plane, 2400);
    let mut tiles = Tiles::on_the_plane(plane.cells());
    for _ in 0..600 {
        tiles.pass(4, &plane.kernel, || 1);
    }
    assert_eq!(set_of(&tiles.cells()), expected);
    advance(&mut plane, 2400).unwrap();
    assert_eq!(set_of(plane.cells()), expected);
}

#[test]
fn chaos_stays_with_tiles_and_regularity_goes_to_hashlife() {
    let mut chaos = plane(R_PENTOMINO, 1 << 30);
    advance(&mut chaos, 1000).unwrap();
    assert!(matches!(chaos.strategy, Strategy::Tiles(_)));
    advance(&mut chaos, 1 << 40).unwrap();
    assert!(matches!(chaos.strategy, Strategy::HashLife));
    assert_eq!(chaos.population(), 116);
}

#[test]
fn hashlife_gives_chaos_back_to_tiles() {
    let soup = crate::life::Soup {
        number: 1,
        size: "200x200".parse().unwrap(),
        density: Default::default(),
    };
    let board = crate::engine::Board::from_soup(Space::Plane, soup, Default::default()).unwrap();
    let mut plane = Plane::new(
        board.cells(),
        Kernel::new(&Rule::conway(), Backend::fastest()),
        Resources::default(),
    );
    plane.use_hashlife();
    advance(&mut plane, 500).unwrap();
    assert!(matches!(plane.strategy, Strategy::Tiles(_)));
}

#[test]
fn a_small_budget_collects_garbage_and_gives_the_same_cells() {
    for (seed, generations) in [(R_PENTOMINO, 1 << 20), (GUN, 1 << 22)] {
        let (mut roomy, mut cramped) = (plane(seed, 1 << 30), plane(seed, 200 << 10));
        for plane in [&mut roomy, &mut cramped] {
            // With tiles made to look this dear, HashLife never hands the cells back.
            plane.use_hashlife();
            plane.ledger.record_pass(1 << 30, 1 << 30, 1);
            advance(plane, generations).unwrap();
        }
        assert!(roomy.collections == 0 && cramped.collections > 0, "{}", cramped.collections);
        assert!(cramped.hashlife.bytes() < cramped.resources.memory.bytes());
        assert_eq!(roomy.cells(), cramped.cells());
    }
}

#[test]
fn threads_change_nothing() {
    let soup = crate::life::Soup {
        number: 1,
        size: "1100x1000".parse().unwrap(),
        density: Default::default(),
    };
    let cells =
        crate::engine::Board::from_soup(Space::Plane, soup, Default::default()).unwrap().cells();
    let [alone, shared] = [1, 3].map(|threads| {
        let (mut tiles, kernel) =
            (Tiles::on_the_plane(&cells), Kernel::new(&Rule::conway(), Backend::fastest()));
        let mut has_asked = false;
        for _ in 0..3 {
            tiles.pass(FULL_STRIDE, &kernel, || {
                has_asked = true;
                threads
            });
        }
        assert!(has_asked);
        tiles.cells()
    });
    assert!(alone == shared);
}

#[test]
fn a_collection_keeps_the_futures_that_are_still_of_use() {
    let work_after_collecting = |most_bytes| {
        let Plane { mut hashlife, kernel, cells, .. } = plane(GUN, 1 << 30);
        hashlife.load(cells.get().unwrap());
        let step =
            |hashlife: &mut HashLife| hashlife.step(10, &kernel, &mut |_, _| Ok(())).unwrap();
        (0..8).for_each(|_| _ = step(&mut hashlife));
        let before = hashlife.bytes();
        hashlife.collect_garbage(most_bytes);
        assert!(hashlife.bytes() < before);
        (step(&mut hashlife), hashlife.cells())
    };
    let ((with_futures, cells), (without, same_cells)) =
        (work_after_collecting(usize::MAX), work_after_collecting(0));
    assert!(with_futures < without && cells == same_cells, "{with_futures}, {without}");
}
