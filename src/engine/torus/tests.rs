use std::ops::ControlFlow;

use proptest::prelude::*;

use super::*;
use crate::engine::{Backend, Board, Snapshot, Universe};
use crate::life::{Cells, Point, Space};
use crate::oracle::{Live, evolve, plane_rules, points, property_config, set_of};

fn bitmap(size: Size, cells: &Cells) -> Arc<Bitmap> {
    let mut bitmap = Bitmap::new(size).unwrap();
    bitmap.paint_cells(cells, true);
    Arc::new(bitmap)
}

/// Advances as tiles, however busy they get.
fn as_tiles(cells: &mut Arc<Bitmap>, kernel: &Kernel, goal: u64) {
    let sparse = Sparse::at_any_cost(cells.size());
    let mut progress =
        Progress { generation: 0, goal, observer: &mut |_| ControlFlow::Continue(()) };
    sparse.advance(cells, kernel, &mut progress).unwrap();
    assert_eq!(progress.left(), 0);
}

fn cells_of(text: &str) -> Cells {
    text.parse::<crate::Pattern>().unwrap().cells
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn tiles_match_the_oracle_across_the_edges_of_any_torus(
        (width, height) in (48i64..125, 48i64..100),
        live in points(14),
        (x, y) in (prop_oneof![Just(0), -20i64..20], -20i64..20),
        rule in plane_rules(),
        generations in 1u64..50,
    ) {
        let (size, near_a_corner) = (Size::clamped(width, height), Point::new(x + width / 2, y + height / 2));
        let live: Live = live.iter().map(|&cell| Space::torus(size).wrap(cell + near_a_corner)).collect();
        let expected = evolve(&live, &rule, Space::torus(size), generations);
        for backend in Backend::available() {
            let mut cells = bitmap(size, &Cells::from_points(live.clone()));
            as_tiles(&mut cells, &Kernel::new(&rule, backend), generations);
            prop_assert_eq!(&set_of(&cells.cells_in(size.rect())), &expected, "{}", backend.name());
        }
    }
}

#[test]
fn changing_between_tiles_and_the_bitmap_changes_nothing() {
    // The acorn starts small and grows too busy for tiles. Its gliders wrap, and in the end it is ash.
    for (seed, rule, generations) in
        [("bo$3bo$2o2b3o!", "Life", 9001), ("2o$obo$3bo!", "Seeds", 700)]
    {
        let (size, rule) = (Size::clamped(701, 530), rule.parse().unwrap());
        let start = Snapshot {
            board: Board::Bounded(bitmap(size, &cells_of(seed)), Topology::Torus),
            rule,
            generation: 0,
        };
        let mut dense = Torus::new(
            bitmap(size, &cells_of(seed)),
            Topology::Torus,
            &start.rule,
            Resources::default(),
        );
        assert!(dense.sparse.take().unwrap().pays(&dense.cells, None, generations));
        let observer = &mut |_| ControlFlow::Continue(());
        dense.advance(&mut Progress { generation: 0, goal: generations, observer }).unwrap();

        let mut mixed = Universe::new(start, Resources::default()).unwrap();
        mixed.advance(generations).unwrap();
        assert!(mixed.board() == Board::Bounded(dense.cells, Topology::Torus));
    }
}

#[test]
fn tiles_skip_whole_cycles_too() {
    let (size, kernel) = (Size::clamped(100, 73), Kernel::new(&Rule::conway(), Backend::fastest()));
    let [mut far, mut near] = [(); 2].map(|()| bitmap(size, &cells_of("bo$2bo$3o!")));
    as_tiles(&mut far, &kernel, 10u64.pow(18) + 1);
    as_tiles(&mut near, &kernel, (10u64.pow(18) + 1) % (4 * 100 * 73));
    assert!(far == near);
}

#[test]
fn tiles_are_taken_for_a_quiet_board_and_not_for_a_busy_one() {
    let size = Size::clamped(1024, 1024);
    let sparse = Sparse::new(size, 1, 1 << 30).unwrap();
    let full = bitmap(size, &Cells::filled(size.rect()));
    assert!(sparse.pays(&bitmap(size, &cells_of("3o!")), None, 1));
    assert!(!sparse.pays(&full, None, 10_000) && sparse.pays(&full, Some(&full), 10_000));
    assert!(!Sparse::new(size, 1, 1 << 10).unwrap().pays(&full, Some(&full), 10_000));
}
