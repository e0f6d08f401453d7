//! The engines for rules with more states or a longer range.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::Pattern;
use crate::life::ErrorKind;
use crate::oracle::{States, bounded_spaces, evolve_states, property_config, states_of};

type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

fn any_space() -> impl Strategy<Value = Space> {
    let without_end =
        select(vec!["", "", "T0,9", "P11,0"]).prop_map(|it| Space::from_suffix(it).unwrap());
    prop_oneof![without_end, bounded_spaces(1..20, 1..20), bounded_spaces(62..68, 9..12)]
}

/// Two patches, so that the plane has more than one window.
fn any_cells() -> impl Strategy<Value = Vec<(Point, u8)>> {
    let x = prop_oneof![4 => -6i64..6, 1 => 150i64..156];
    prop::collection::vec(
        ((x, -6i64..6).prop_map(|(x, y)| Point::new(x, y)), prop_oneof![Just(0), any::<u8>()]),
        0..120,
    )
}

/// The run is made in two advances, and with each back end.
fn check(
    cells: &[(Point, u8)],
    rule: &str,
    space: Space,
    generations: u64,
    next: impl Fn(Around) -> u8,
) {
    let rule: Rule = rule.parse().unwrap();
    let in_a_state =
        |&(cell, any): &(Point, u8)| (cell, (u16::from(any) % (rule.states() - 1)) as u8 + 1);
    let start: States =
        cells.iter().filter(|(cell, _)| space.rect().contains(*cell)).map(in_a_state).collect();
    let expected = evolve_states(&start, space, rule.range(), generations, next);
    let one = |(&cell, &state)| Cells::from_points([cell]).all_in_state(state);
    let cells = start.iter().map(one).fold(Cells::default(), |all, cell| all.union(&cell));
    for backend in Backend::available() {
        let resources = Resources { backend, ..Resources::default() };
        let board = Board::new(space, &cells, resources).unwrap();
        let mut universe =
            Universe::new(Snapshot { board, rule: rule.clone(), generation: 0 }, resources)
                .unwrap();
        universe
            .advance(generations / 3)
            .and_then(|()| universe.advance(generations - generations / 3))
            .unwrap();
        assert_eq!(states_of(&universe.board().cells()), expected, "{rule}{}", space.suffix());
        assert_eq!(universe.population(), expected.len() as u128);
    }
}

fn count(at: Around, range: i64, counts: impl Fn(i64, i64, u8) -> bool) -> usize {
    let offsets = (-range..=range).flat_map(|x| (-range..=range).map(move |y| (x, y)));
    offsets.filter(|&(x, y)| (x, y) != (0, 0) && counts(x, y, at(x, y))).count()
}

fn aged(state: u8, is_born: bool, survives: bool, states: u16) -> u8 {
    match state {
        0 => is_born.into(),
        1 if survives => 1,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

proptest! {
    #![proptest_config(property_config(40))]

    #[test]
    fn generations_match_the_oracle(
        cells in any_cells(),
        space in any_space(),
        (survival, birth) in ("0?1?2?3?4?5?8?", "2?3?4?7?"),
        states in select(vec![3u16, 4, 5, 17, 256]),
        generations in 1u64..20,
    ) {
        check(&cells, &format!("{survival}/{birth}/{states}"), space, generations, |at| {
            let count = count(at, 1, |_, _, state| state == 1).to_string();
            aged(at(0, 0), birth.contains(&count), survival.contains(&count), states)
        });
    }

    #[test]
    fn long_ranges_match_the_oracle(
        cells in any_cells(),
        suffix in select(vec!["", "T23,17", "T3,2", "P14,15", "T0,9"]),
        (range, shape) in (2i64..5, select(vec!["M", "N", "X"])),
        states in 2u16..5,
        generations in 1u64..6,
    ) {
        let rule = format!("R{range},C{states},S1,4-7,B3-4,8,N{shape}");
        check(&cells, &rule, Space::from_suffix(suffix).unwrap(), generations, |at| {
            let count = count(at, range, |x, y, state| state == 1 && match shape {
                "N" => x.abs() + y.abs() <= range,
                "X" => x.abs() == y.abs(),
                _ => true,
            });
            aged(at(0, 0), matches!(count, 3 | 4 | 8), matches!(count, 1 | 4..=7), states)
        });
    }

    #[test]
    fn weights_match_the_oracle(cells in any_cells(), generations in 1u64..6) {
        let sum = |at: Around, range: i64, weight: &dyn Fn(i64, i64, u8) -> i64| -> i64 {
            (-range..=range).flat_map(|x| (-range..=range).map(move |y| (x, y))).map(|(x, y)| weight(x, y, at(x, y))).sum()
        };
        check(&cells, "R2,C2,S15-30,B12-20,NG", Space::Plane, generations, |at| {
            let count = sum(at, 2, &|x, y, state| (3 - x.abs()) * (3 - y.abs()) * i64::from(state));
            aged(at(0, 0), (12..=20).contains(&count), (15..=30).contains(&count), 2)
        });
        check(&cells, "R1,C3,S0-4,B3-5,NW12930a104,021", Space::Plane, generations, |at| {
            let weights = [[1, 2, -1], [3, 0, -2], [1, 0, 4]];
            let count = sum(at, 1, &|x, y, state| weights[(y + 1) as usize][(x + 1) as usize] * [0, 2, 1][usize::from(state)]);
            aged(at(0, 0), (3..=5).contains(&count), (0..=4).contains(&count), 3)
        });
    }

    #[test]
    fn wireworld_matches_the_oracle(cells in any_cells(), space in any_space(), generations in 1u64..70) {
        check(&cells, "WireWorld", space, generations, |at| match at(0, 0) {
            3 if matches!(count(at, 1, |_, _, state| state == 1), 1 | 2) => 1,
            state => [0, 2, 3, 3][usize::from(state)],
        });
    }

    #[test]
    fn life_history_matches_the_oracle(cells in any_cells(), space in any_space(), generations in 1u64..40) {
        check(&cells, "LifeHistory", space, generations, |at| {
            let (alive, walls) = (count(at, 1, |_, _, it| it % 2 == 1), count(at, 1, |_, _, it| it == 6));
            match at(0, 0) {
                state @ (1 | 3 | 5) if walls == 0 && matches!(alive, 2 | 3) => state,
                0 | 2 if alive == 3 => 1,
                4 if alive == 3 => 3,
                state => [0, 2, 2, 4, 4, 4, 6][usize::from(state)],
            }
        });
    }
}

fn universe(text: &str, mebibytes: usize) -> Universe {
    let (pattern, memory) =
        (text.parse::<Pattern>().unwrap(), MemoryBudget::of_bytes(mebibytes << 20));
    let start =
        Snapshot { board: Board::Plane(pattern.cells), rule: pattern.rule.unwrap(), generation: 0 };
    Universe::new(start, Resources { memory, ..Resources::default() }).unwrap()
}

#[test]
fn hashlife_jumps_far_and_gives_the_same_in_little_memory() {
    const CHAOS: &str = "x = 0, y = 0, rule = LifeSuper\n.2I$2I$.I!";
    let [mut roomy, mut cramped] = [64, 1].map(|mebibytes| universe(CHAOS, mebibytes));
    roomy.advance(1200).and_then(|()| cramped.advance(1200)).unwrap();
    assert!(roomy.board() == cramped.board());
    roomy.advance(1 << 50).unwrap();
    assert_eq!(roomy.board().cells().with_states(|state| state % 2).population(), 116);
}

#[test]
fn an_explosion_ends_at_a_whole_generation() {
    for rule in ["B2/SHistory", "2345/12/3", "R3,C2,S0-48,B1-48"] {
        let mut universe = universe(&format!("x = 0, y = 0, rule = {rule}\n2A2$.A.A$3.A!"), 1);
        assert_eq!(universe.advance(1 << 20).unwrap_err().kind(), ErrorKind::Limit, "{rule}");
        let mut again = self::universe(&format!("x = 0, y = 0, rule = {rule}\n2A2$.A.A$3.A!"), 256);
        again.advance(universe.generation()).unwrap();
        assert!(again.board() == universe.board(), "{rule}");
    }
}
