//! The library, through its public face alone.

use std::collections::BTreeSet;

use lifeboard::{ErrorKind, GameOfLife, Pattern, Rule};

/// The cells after one generation, which must be the same on a torus and on the plane.
fn next_of(cells: &[(i64, i64)]) -> BTreeSet<(i64, i64)> {
    let [torus, plane] =
        [GameOfLife::new(9, 9).unwrap(), GameOfLife::infinite()].map(|mut game| {
            game.initialize(&Pattern::from_cells(cells.iter().copied()).unwrap()).unwrap();
            game.update().unwrap();
            game.live_cells().collect::<BTreeSet<_>>()
        });
    assert_eq!(torus, plane);
    plane
}

#[test]
fn no_live_cells_stay_none() {
    assert_eq!(next_of(&[]), BTreeSet::new());
}

#[test]
fn underpopulation() {
    assert_eq!(next_of(&[(0, 0)]), BTreeSet::new());
    assert_eq!(next_of(&[(0, 1), (0, 2)]), BTreeSet::new());
}

#[test]
fn overcrowding() {
    assert!(!next_of(&[(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]).contains(&(0, 0)));
}

#[test]
fn survival() {
    assert!(next_of(&[(0, 0), (-1, -1), (1, 1)]).contains(&(0, 0)));
    assert!(next_of(&[(0, 0), (-1, -1), (1, 1), (1, -1)]).contains(&(0, 0)));
}

#[test]
fn creation_of_life() {
    assert_eq!(next_of(&[(-1, -1), (1, -1), (0, 1)]), BTreeSet::from([(0, 0)]));
}

#[test]
fn a_picture_is_placed_at_the_centre_and_displayed() {
    let mut game = GameOfLife::new(5, 4).unwrap();
    game.initialize(&Pattern::from_rows(&[[true, true, true]])).unwrap();
    assert_eq!(game.to_string(), "! generation 0, population 3\n.....\n.....\n.OOO.\n.....\n");
}

#[test]
fn cells_are_set_read_and_counted_round_the_torus() {
    let mut game = GameOfLife::new(4, 4).unwrap();
    game.set_cell(2, i64::MAX, true).unwrap();
    assert!(game.is_alive(-2, -1));
    assert_eq!((game.live_neighbours(1, 0), game.live_neighbours(0, 0)), (1, 0));

    let mut plane = GameOfLife::infinite();
    assert_eq!(plane.set_cell(i64::MIN, 0, true).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(plane.live_neighbours(i64::MAX, i64::MIN), 0);
}

#[test]
fn a_rule_can_be_the_callers_own_function() {
    let mut game = GameOfLife::from_pattern(&"2o!".parse().unwrap()).unwrap();
    game.set_rule(Rule::from_fn(|alive, neighbours| !alive && neighbours == 2)).unwrap();
    game.update().unwrap();
    assert_eq!((game.rule().to_string().as_str(), game.population()), ("B2/S", 4));
}

#[test]
fn a_failed_change_leaves_the_game_as_it_was() {
    let mut game = GameOfLife::new(3, 3).unwrap();
    game.set_cell(0, 0, true).unwrap();
    assert!(game.initialize(&"4o!".parse().unwrap()).is_err());
    assert_eq!(game.population(), 1);
    assert!(GameOfLife::new(0, 3).is_err());
}

#[test]
fn a_saved_game_goes_on_where_it_left_off() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = GameOfLife::new(8, 6).unwrap();
    game.initialize(&"xq4_153".parse().unwrap()).unwrap();
    game.advance(13).unwrap();
    for name in ["game.rle", "game.mc.gz"] {
        game.to_pattern().save(folder.path().join(name)).unwrap();
        let reopened =
            GameOfLife::from_pattern(&Pattern::load(folder.path().join(name)).unwrap()).unwrap();
        assert_eq!((reopened.size(), reopened.to_string()), (Some((8, 6)), game.to_string()));
    }
}

#[test]
fn the_public_types_can_cross_threads() {
    fn shared(value: impl Send + Sync + Clone + std::fmt::Debug) -> String {
        std::thread::scope(|scope| scope.spawn(|| format!("{value:?}")).join().unwrap())
    }
    let game = GameOfLife::infinite();
    assert!(shared((game.analyze(1), game.to_pattern(), game)).contains("Rule(B3/S23)"));
}
