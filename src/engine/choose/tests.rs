//! Tests that the engine picks a suitable method, and keeps within its memory budget.

use super::*;
use crate::engine::Universe;
use crate::engine::tests::{ACORN, GLIDER, soup_in, universe, within};

const R_PENTOMINO: &str = "b2o$2o$bo!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

impl Universe {
    /// Keeps `method` running from now on, whatever it costs. Returns false if it can't run the
    /// cells.
    pub(in crate::engine) fn force(&mut self, method: Method) -> bool {
        self.chooser.first_method().unwrap();
        self.chooser.is_forced = true;
        self.chooser.change_to(method).unwrap()
    }

    fn method_after(&mut self, generations: u64) -> Method {
        self.advance(generations).unwrap();
        match self.chooser.running.as_ref().unwrap() {
            ActiveMethod::Dense(_) => Method::Dense,
            ActiveMethod::Tiles(_) => Method::Tiles,
            ActiveMethod::HashLife(_) => Method::HashLife,
            ActiveMethod::LongRange(_) => Method::LongRange,
        }
    }
}

#[test]
fn chaos_stays_with_tiles_and_regularity_goes_to_hashlife() {
    for rule in ["Life", "LifeHistory"] {
        let mut chaos = universe(R_PENTOMINO, rule, &within(1024));
        assert_eq!(chaos.method_after(400), Method::Tiles);
        assert_eq!(chaos.method_after(1 << 40), Method::HashLife);
        assert_eq!(chaos.board().cells().with_states(|state| state % 2).population(), 116);
    }
}

#[test]
fn hashlife_gives_chaos_back_to_tiles() {
    let mut soup = Universe::new(soup_in("Life", "200x200"), &within(1024)).unwrap();
    soup.force(Method::HashLife);
    soup.chooser.is_forced = false;
    assert_eq!(soup.method_after(500), Method::Tiles);
}

#[test]
fn a_quiet_board_is_run_as_tiles_and_a_busy_one_as_a_bitmap_whatever_its_edges() {
    for rule in [
        "Life:T1024,1024",
        "Life:P1024,1024",
        "Life:K1024*,1024",
        "LifeHistory:S1024",
        "23/3/3:C1024,1024",
    ] {
        assert_eq!(universe(ACORN, rule, &within(1024)).method_after(16), Method::Tiles, "{rule}");
        assert_eq!(
            Universe::new(soup_in(rule, "1024x1024"), &within(1024)).unwrap().method_after(1),
            Method::Dense,
            "{rule}"
        );
    }
}

#[test]
fn changing_between_tiles_and_the_bitmap_changes_nothing() {
    // The acorn starts small and grows too busy for tiles. Its gliders wrap, and in the end it is
    // ash.
    for (seed, rule, generations) in
        [(ACORN, "Life:T701,530", 9001), ("2o$obo$3bo!", "Seeds:K701*,530", 700)]
    {
        let [mut dense, mut mixed] = [(); 2].map(|()| universe(seed, rule, &within(1024)));
        assert!(dense.force(Method::Dense) && mixed.method_after(9) == Method::Tiles);
        dense.advance(generations).and_then(|()| mixed.advance(generations - 9)).unwrap();
        assert!(mixed.board() == dense.board());
    }
}

#[test]
fn every_method_for_a_bounded_board_skips_whole_cycles() {
    let life_by_range = "R1,C0,M0,S2..3,B3..3,NM:T50,37";
    for (rule, method) in [
        ("Life:T50,37", Method::Dense),
        ("Life:T50,37", Method::Tiles),
        (life_by_range, Method::LongRange),
    ] {
        let [mut far, mut near] = [(); 2].map(|()| universe(GLIDER, rule, &within(1024)));
        assert!(far.force(method));
        far.advance(10u64.pow(18) + 1).unwrap();
        near.advance((10u64.pow(18) + 1) % (4 * 50 * 37)).unwrap();
        assert_eq!(far.board(), near.board());
    }
}

#[test]
fn hashlife_gives_the_same_cells_in_little_memory() {
    let cramped = Resources {
        memory: crate::life::MemoryBudget::of_bytes(400 << 10),
        ..Resources::default()
    };
    for (seed, rule, generations) in
        [(R_PENTOMINO, "Life", 1 << 20), (GUN, "Life", 1 << 30), (".2I$2I$.I!", "LifeSuper", 1200)]
    {
        let [roomy, cramped] = [within(1024), cramped.clone()].map(|resources| {
            let mut universe = universe(seed, rule, &resources);
            universe.force(Method::HashLife);
            universe.advance(generations).unwrap();
            let Some(ActiveMethod::HashLife(hashlife)) = &universe.chooser.running else {
                panic!("another method has taken over")
            };
            (hashlife.bytes(), universe.board())
        });
        assert!(
            cramped.0 < roomy.0.min(400 << 10) && cramped.1 == roomy.1,
            "{seed}: {} and {}",
            cramped.0,
            roomy.0
        );
    }
}
