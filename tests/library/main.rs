//! The library, through its public face alone.

mod values;

use std::collections::BTreeSet;

use lifeboard::{Edges, ErrorKind, Format, GameOfLife, Pattern, Rule};

/// Returns the cells after one generation, which must be the same on a torus and on the plane.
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

fn cells_of(pattern: &Pattern) -> BTreeSet<(i64, i64)> {
    pattern.live_cells().collect()
}

#[test]
fn a_pattern_is_moved_turned_and_flipped_about_the_middle_cell() {
    let hook = Pattern::from_cells([(0, 0), (2, 0), (2, 1)]).unwrap();
    assert_eq!(cells_of(&hook.moved(-5, 7).unwrap()), [(-5, 7), (-3, 7), (-3, 8)].into());
    assert_eq!(cells_of(&hook.rotated().unwrap()), [(0, 0), (0, 2), (-1, 2)].into());
    assert_eq!(cells_of(&hook.flipped().unwrap()), [(0, 0), (-2, 0), (-2, 1)].into());
    assert_eq!(hook.union(&hook.flipped().unwrap()).population(), 5);

    assert_eq!(hook.moved(i64::MIN, i64::MAX).unwrap_err().kind(), ErrorKind::Limit);
    let at_the_limit = Pattern::from_cells([(-1 << 61, 0)]).unwrap();
    assert_eq!(at_the_limit.flipped().unwrap_err().kind(), ErrorKind::Limit);

    let on_a_torus: Pattern = "x = 5, y = 1, rule = B3/S23:T8,3\n5o!".parse().unwrap();
    let turned = GameOfLife::from_pattern(&on_a_torus.rotated().unwrap()).unwrap();
    assert_eq!((turned.size(), turned.population()), (Some((3, 8)), 5));
}

#[test]
fn a_stamp_adds_cells_and_keeps_the_generation() {
    let mut game = GameOfLife::new(12, 12).unwrap();
    game.initialize(&Pattern::built_in("blinker").unwrap()).unwrap();
    game.advance(3).unwrap();
    game.stamp(&Pattern::built_in("block").unwrap().moved(6, 6).unwrap()).unwrap();
    let too_wide = game.stamp(&Pattern::built_in("Gosper glider gun").unwrap());
    assert!(too_wide.unwrap_err().to_string().contains("does not fit"));
    assert_eq!((game.generation(), game.population()), (3, 7));
    assert!(game.is_alive(-6, -6), "it wraps round the corner");
}

#[test]
fn built_in_patterns_and_soups_are_at_hand() {
    assert!(
        Pattern::built_in_names().all(|name| Pattern::built_in(name).unwrap().name() == Some(name))
    );
    let error = Pattern::built_in("glidr").unwrap_err().to_string();
    assert_eq!(error, "no pattern is called `glidr`: did you mean `glider`?");

    let soup = Pattern::soup(42, 8, 2, 0.5).unwrap();
    let as_the_command_prints_it: Pattern = "OOOOO..O\nO...O..O".parse().unwrap();
    assert!(soup.live_cells().eq(as_the_command_prints_it.live_cells()));
    assert!(Pattern::soup(1, 0, 9, 0.5).is_err() && Pattern::soup(1, 9, 9, f64::NAN).is_err());
}

#[test]
fn a_cancelled_advance_leaves_the_game_whole() {
    for mut game in [GameOfLife::new(300, 300).unwrap(), GameOfLife::infinite()] {
        game.initialize(&Pattern::soup(7, 300, 300, 0.4).unwrap()).unwrap();
        let mut unbroken = game.clone();
        let outcome = game.advance_while(1 << 40, |generation| generation == 0);
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
        assert!((1..1 << 40).contains(&game.generation()));
        unbroken.advance(game.generation()).unwrap();
        assert_eq!(cells_of(&game.to_pattern()), cells_of(&unbroken.to_pattern()));
    }
}

/// The population and the size of the bounding box are bgolly 3.3's, 50 generations after this
/// soup.
#[test]
fn every_family_and_every_edge_agrees_with_golly() {
    #[rustfmt::skip]
    let results = [
        ("B2cei3acj4aeikt5ajr6ck7c/S1c2ak3eikn4cjqw5cky6an7e", 9, "14x10"),
        ("B2akn3ekn4cjnq5ceiq6ae7e/S01e2cin3aqry4aery5in6i8", 2310, "117x107"),
        ("B3-qry4rwyz5kny6in8/S2-e3-cj4intz5aej6cek7c", 21, "13x17"),
        ("B2/S34H", 34, "15x18"),
        ("B2/S013V", 52, "16x15"),
        ("W30", 3355, "117x66"),
        ("W110:T31,20", 530, "31x20"),
        ("MAPd+XL9Q", 6503, "117x116"),
        ("MAPEuVT60AnQbRcHHWJl0RYtFrydKuXya3uzqp1HxXZanAjYQEbde/GJUP1jsAt/mvMo571KFCMGNZk5qM37HCJ4g:K22,19*", 192, "22x19"),
        ("B3/S23:P21,18", 59, "20x18"),
        ("B3/S23:T21+4,18", 62, "21x18"),
        ("B3/S23:T21,18-5", 73, "21x18"),
        ("B3/S23:K22*,18", 11, "5x13"),
        ("B3/S23:K21,18*+1", 27, "21x11"),
        ("B3/S23:C21,18", 49, "20x18"),
        ("B3/S23:S19", 40, "18x15"),
        ("B2/S34H:S19", 42, "13x16"),
        ("B3/S23:T0,18", 42, "23x18"),
        ("B3/S23:P17,0", 4, "2x2"),
    ];
    for (rule, population, size) in results {
        let empty: Pattern = format!("x = 0, y = 0, rule = {rule}\n!").parse().unwrap();
        let mut game = GameOfLife::from_pattern(&empty).unwrap();
        game.initialize(&Pattern::soup(15, 17, 16, 0.5).unwrap()).unwrap();
        game.advance(20).unwrap();
        for format in [Format::Rle, Format::Macrocell, Format::Life106] {
            let mut saved = Vec::new();
            game.to_pattern().write(format, &mut saved).unwrap();
            let mut game = GameOfLife::from_pattern(&Pattern::from_bytes(&saved).unwrap()).unwrap();
            game.advance(30).unwrap();
            let bounds = game.bounds().map(|it| format!("{}x{}", it.width, it.height));
            assert_eq!((game.population(), bounds.unwrap().as_str()), (population, size), "{rule}");
        }
    }
}

#[test]
fn nothing_lies_beyond_an_edge_that_is_not_a_torus() {
    let mut game = GameOfLife::with_edges(8, 6, Edges::Klein).unwrap();
    assert_eq!((game.edges(), game.size()), (Some(Edges::Klein), Some((8, 6))));
    game.set_cell(3, -3, true).unwrap();
    let error = game.set_cell(4, 0, true).unwrap_err().to_string();
    assert_eq!(error, "the pattern has x from 4 to 4, and the 8x6 Klein bottle only from -4 to 3");
    assert!(!game.is_alive(-5, -3) && !game.is_alive(i64::MAX, i64::MIN));
    assert_eq!([game.live_neighbours(-4, 1), game.live_neighbours(-4, -1)], [1, 0]);
    assert_eq!(game.live_neighbours(i64::MAX, 0), 0);
    assert!(GameOfLife::with_edges(8, 6, Edges::Sphere).is_err());
}

#[test]
fn a_turned_pattern_runs_as_the_turned_run_under_every_kind_of_edge() {
    let after_a_run = |pattern: &Pattern| {
        let mut game = GameOfLife::from_pattern(pattern).unwrap();
        game.advance(6).unwrap();
        game.to_pattern()
    };
    let cells = |pattern: Pattern| std::collections::BTreeSet::from_iter(pattern.live_cells());
    for board in ["P8,7", "T8+3,7", "T8,7-2", "K8*,7", "K8*+1,7", "K7,8*+1", "C8,7"] {
        let empty: Pattern = format!("x = 0, y = 0, rule = B3/S23:{board}\n!").parse().unwrap();
        let start = empty.union(&Pattern::soup(1, 7, 7, 0.4).unwrap());
        for turn in [Pattern::rotated, Pattern::flipped] {
            let turned_first = turn(&start).unwrap();
            let run_first = after_a_run(&start);
            assert_eq!(
                cells(after_a_run(&turned_first)),
                cells(turn(&run_first).unwrap()),
                "{board}"
            );
        }
    }
}

#[test]
fn a_turned_pattern_stays_on_its_board_and_keeps_its_states() {
    for board in ["P4,3", "P3,4", "K4*,4", "S3"] {
        let empty: Pattern =
            format!("#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23:{board}\n!").parse().unwrap();
        let mut game = GameOfLife::from_pattern(&empty).unwrap();
        let (width, height) = game.size().unwrap();
        game.stamp(&Pattern::soup(1, width, height, 1.0).unwrap()).unwrap();
        for turned in [game.to_pattern().rotated(), game.to_pattern().flipped()] {
            let turned = GameOfLife::from_pattern(&turned.unwrap()).unwrap();
            assert_eq!(turned.population(), (width * height) as u128, "{board}");
        }
    }
    let with_history: Pattern = "x = 3, y = 1, rule = LifeHistory\n2AD!".parse().unwrap();
    let mut game = GameOfLife::infinite();
    game.set_rule("LifeHistory".parse().unwrap()).unwrap();
    game.initialize(&with_history.flipped().unwrap().moved(1, 0).unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|x| game.state(x, 0)), [4, 1, 1]);
    game.set_rule("HighLife".parse().unwrap()).unwrap();
    assert_eq!([0, 1, 2].map(|x| game.state(x, 0)), [0, 1, 1]);
}

#[test]
fn a_picture_lands_on_a_bounded_board_as_its_rows_do() {
    let o = false;
    let x = true;
    let cells_of = |pattern: &Pattern| {
        let mut game = GameOfLife::new(8, 8).unwrap();
        game.initialize(pattern).unwrap();
        game.to_string()
    };
    let rows = Pattern::from_rows(&[[x, x, o, o, o], [o, o, o, o, o], [o, o, o, o, o]]);
    let picture: Pattern = "OO...\n.....\n.....".parse().unwrap();
    assert_eq!(cells_of(&picture), cells_of(&rows));
    assert_eq!(cells_of(&picture.rotated().unwrap()), cells_of(&rows.rotated().unwrap()));
}
