//! Checks every operation on sets of cells against the same operation on a plain set of points.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::oracle::{points, property_config, set_of};

proptest! {
    #![proptest_config(property_config(64))]

    #[test]
    fn a_tree_holds_the_cells_it_was_given(live in points(40), probe in points(40)) {
        let mut builder = CellsBuilder::default();
        live.iter().for_each(|&point| builder.add_run(point, 1).unwrap());
        let cells = builder.finish().unwrap();
        prop_assert_eq!(&cells, &Cells::from_points(live.clone()));
        prop_assert_eq!(&set_of(&cells), &live);
        prop_assert_eq!(cells.population(), live.len() as u128);
        prop_assert_eq!(cells.bounds(), Rect::around(live.clone()));
        prop_assert!(probe.iter().all(|&point| cells.contains(point) == live.contains(&point)));
    }

    #[test]
    fn runs_come_whole_and_in_reading_order(live in points(18)) {
        let mut listed = Vec::new();
        let Ok(()) = Cells::from_points(live.clone()).try_for_each_run(|run| {
            assert!(!live.contains(&(run.start + Point::new(run.length, 0))));
            listed.extend((0..run.length).map(|x| run.start + Point::new(x, 0)));
            Ok::<(), std::convert::Infallible>(())
        });
        prop_assert_eq!(listed, Vec::from_iter(live));
    }

    #[test]
    fn moving_and_turning_act_on_every_cell(live in points(40), x in -99i64..99, y: i64) {
        let cells = Cells::from_points(live.clone());
        let mapped = |map: &dyn Fn(Point) -> Point| live.iter().map(|&p| map(p)).collect::<BTreeSet<_>>();
        let by = Point::new(x, y >> 4);
        prop_assert_eq!(set_of(&cells.moved(by).unwrap()), mapped(&|p| p + by));
        prop_assert_eq!(set_of(&cells.mirrored()), mapped(&|p| Point::new(-1 - p.x, p.y)));
        prop_assert_eq!(set_of(&cells.transposed()), mapped(&|p| Point::new(p.y, p.x)));
    }

    #[test]
    fn set_operations_match_those_of_sets(a in points(20), b in points(40), x in -30i64..30) {
        let (left, right) = (Cells::from_points(a.clone()), Cells::from_points(b.clone()));
        prop_assert_eq!(set_of(&left.union(&right)), &a | &b);
        prop_assert_eq!(set_of(&left.without(&right)), &a - &b);
        let rect = Rect::at(Point::new(x, -7), 33, 21);
        let inside = b.iter().copied().filter(|&point| rect.contains(point));
        prop_assert_eq!(right.intersection(&Cells::filled(rect)), Cells::from_points(inside));
    }
}

#[test]
fn a_regular_set_costs_little_however_many_cells_it_has() {
    let rect = Rect::centred(1 << 60, (1 << 60) + 3);
    let moved = Cells::filled(rect).moved(Point::new(5, -77)).unwrap();
    assert_eq!(moved.population(), rect.area());
    assert_eq!(moved.bounds(), Some(rect.moved(Point::new(5, -77))));
    assert_eq!(moved.centred(), Cells::filled(rect));
}

#[test]
fn no_cell_is_moved_past_the_limit() {
    let corner = Cells::from_points([Rect::PLANE.corner()]);
    let far_side = 2 * COORDINATE_LIMIT - 1;
    assert_eq!(corner.moved(Point::new(far_side, far_side)).unwrap().population(), 1);
    assert!(corner.moved(Point::new(-1, 0)).is_err());
    assert!(corner.moved(Point::new(0, i64::MAX)).is_err());
}
