//! Tests that lifting spaceships off the tiles changes nothing.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::Pattern;
use crate::engine::Board;
use crate::life::{Cancel, Cells, Rule, Symmetry};
use crate::oracle::{evolve, property_config, set_of};

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";

fn at(text: &str, x: i64, y: i64) -> Cells {
    turned_at(text, 0, Point::new(x, y))
}

/// Returns a pattern in one of its eight orientations, and moved to `place`.
fn turned_at(text: &str, way: usize, place: Point) -> Cells {
    let way = Symmetry::of_squares().nth(way).unwrap();
    Cells::from_points(
        text.parse::<Pattern>().unwrap().cells.points().map(|it| way.apply(it) + place),
    )
}

/// Runs `cells` through the `advances`, and compares them with the oracle's after each. Returns how
/// often the first ship was lifted, and how often the last one landed.
fn check(cells: &Cells, rule: &str, advances: &[u64]) -> (u32, u32) {
    let rule: Rule = rule.parse().unwrap();
    let start = Snapshot { board: Board::Plane(cells.clone()), rule: rule.clone(), generation: 0 };
    let resources = Resources::default();
    let mut tiles = Tiles::new(&start, Stepper::new(&start, resources.backend), &resources);
    let mut expected = set_of(cells);
    let mut lifts = 0;
    let mut landings = 0;
    for &goal in advances {
        let mut progress =
            Progress { generation: 0, goal, observer: &mut |_| {}, cancel: &Cancel::new() };
        while progress.left() > 0 {
            let was_empty = tiles.fleet.is_empty();
            let generations = tiles.advance(&mut progress).unwrap();
            progress.advanced(generations);
            lifts += u32::from(was_empty && !tiles.fleet.is_empty());
            landings += u32::from(!was_empty && tiles.fleet.is_empty());
        }
        expected = evolve(&expected, &rule, Space::Plane, goal);
        assert_eq!(set_of(&tiles.cells()), expected);
        assert_eq!(tiles.population(), expected.len() as u64);
    }
    (lifts, landings)
}

#[test]
fn a_glider_is_lifted_and_lands_in_time_to_hit_a_block() {
    for lane in -6..=6 {
        let (lifts, landings) =
            check(&at(GLIDER, 0, 0).union(&at(BLOCK, 200, 200 + lane)), "Life", &[900]);
        assert!(lifts > 0 && landings > 0, "{lane}");
    }
}

#[test]
fn gliders_that_will_meet_are_never_both_in_flight() {
    for lane in -8..=8 {
        check(&at(GLIDER, 0, 0).union(&at("3o$o$bo!", 300, 300 + lane)), "Life", &[700]);
    }
}

#[test]
fn a_faster_ship_catches_up_with_one_in_flight() {
    // The lightweight spaceship flies east, and is too large to be lifted.
    for row in 72..80 {
        let pair = at(GLIDER, 0, 0).union(&at("o2bo$4bo$o3bo$b4o!", -76, row));
        let (lifts, landings) = check(&pair, "Life", &[400]);
        assert!(lifts > 0 && landings > 0, "{row}");
    }
}

#[test]
fn ships_of_other_periods_and_speeds_are_lifted_too() {
    assert_eq!(check(&at("3o$bo!", 0, 0), "B3/S2-i34q", &[204, 8, 100]), (1, 0));
    assert_eq!(check(&at("bo$o$o$bo!", 5, 5), "B2/S", &[400]), (1, 0));
}

proptest! {
    #![proptest_config(property_config(40))]

    /// The things lie near the two diagonals, so that gliders often hit them.
    #[test]
    fn scattered_gliders_and_obstacles_run_as_the_oracle_has_it(
        things in prop::collection::vec(
            (select(vec![GLIDER, GLIDER, GLIDER, BLOCK, "3o!", "3o$bo!"]), 0..8usize, -110..110i64, any::<bool>(), -5..5i64),
            2..9,
        ),
        rule in select(vec!["Life", "HighLife", "B3/S2-i34q"]),
        advances in prop::collection::vec(prop_oneof![1..9u64, 100..400u64], 2..4),
    ) {
        let placed = things.iter().map(|&(text, way, along, is_rising, aside)| {
            turned_at(text, way, Point::new(along, aside + if is_rising { -along } else { along }))
        });
        check(&placed.fold(Cells::default(), |all, it| all.union(&it)), rule, &advances);
    }
}
