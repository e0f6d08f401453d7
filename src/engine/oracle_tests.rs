//! Tests every family of rule, on every kind of edge and under every method, against the naive
//! automaton.

use proptest::prelude::*;
use proptest::sample::select;

use super::choose::Method;
use super::*;
use crate::life::{Cells, Point, Rule, Space};
use crate::oracle::{
    Around, Automaton, States, aged, bounded_spaces, evolve_states, property_config, states_of,
};

const METHODS: [Method; 4] = [Method::Dense, Method::Tiles, Method::HashLife, Method::LongRange];

#[derive(Debug, Clone)]
struct Case {
    space: Space,
    /// The cells to start with. Each is placed near an edge or the origin, and its number picks one
    /// of the rule's states.
    cells: Vec<(Point, u8)>,
    /// The states that occur are below this.
    most_states: u16,
    first_generation: u64,
    /// The run is made in these advances. The mixed run starts each with another method.
    advances: Vec<u64>,
}

fn spaces() -> impl Strategy<Value = Space> {
    let tubes =
        ("[TP]", prop_oneof![1..12, 12..70], any::<bool>()).prop_map(|(letter, side, is_wide)| {
            Space::from_suffix(&if is_wide {
                format!("{letter}{side},0")
            } else {
                format!("{letter}0,{side}")
            })
            .unwrap()
        });
    prop_oneof![
        Just(Space::Plane),
        tubes,
        bounded_spaces(1..8, 1..8),
        bounded_spaces(17..70, 17..56),
        bounded_spaces(120..140, 5..20)
    ]
}

fn cases(most_generations: u64) -> impl Strategy<Value = Case> {
    let cell = ((-6i64..6, -6i64..6), 0..3usize, prop_oneof![Just(0), any::<u8>()]);
    let far = prop_oneof![-100i64..100, -(1i64 << 50)..1 << 50];
    let advances = prop::collection::vec(0..most_generations, 1..4);
    (
        spaces(),
        prop::collection::vec(cell, 0..200),
        (far.clone(), far),
        select(vec![6, 256]),
        0..2u64,
        advances,
    )
        .prop_map(|(space, cells, (x, y), most_states, first_generation, advances)| {
            let board = space.rect();
            let elsewhere = if space.extent().is_some() {
                Point::new(x.rem_euclid(board.width) + board.x, board.y)
            } else {
                board.nearest_to(Point::new(x, y))
            };
            let corner = if space.extent().is_some() {
                Point::new(board.right() - 1, board.bottom() - 1)
            } else {
                elsewhere
            };
            let cells = cells.into_iter().map(|((x, y), patch, state)| {
                ([Point::ORIGIN, corner, elsewhere][patch] + Point::new(x, y), state)
            });
            Case {
                space,
                cells: cells.filter(|(cell, _)| board.contains(*cell)).collect(),
                most_states,
                first_generation,
                advances,
            }
        })
}

/// Runs the case under each method alone, under one after another, and as the engine itself
/// chooses.
fn check_against(oracle: &Automaton, text: &str, case: &Case) {
    let rule: Rule = text.parse().unwrap();
    let Case { space, first_generation, advances, .. } = case;
    let in_a_state = |&(cell, any): &(Point, u8)| {
        (cell, (u16::from(any) % (rule.states().min(case.most_states) - 1)) as u8 + 1)
    };
    let start: States = case.cells.iter().map(in_a_state).collect();
    let cells = start.iter().fold(Cells::default(), |all, (&cell, &state)| {
        all.union(&Cells::from_points([cell]).all_in_state(state))
    });
    let board = Board::new(*space, &cells, &Resources::default()).unwrap();
    let snapshot = Snapshot { board, rule: rule.clone(), generation: *first_generation };
    if let Err(refusal) = snapshot.check(&Resources::default()) {
        return assert!(rule.needs_a_bounded_board(), "{refusal}");
    }
    let expected = evolve_states(
        &start,
        oracle,
        *space,
        *first_generation..first_generation + advances.iter().sum::<u64>(),
    );
    for backend in Backend::available() {
        let new = || {
            Universe::new(snapshot.clone(), &Resources { backend, ..Resources::default() }).unwrap()
        };
        let possible: Vec<Method> =
            METHODS.into_iter().filter(|&method| new().force(method)).collect();
        let mixed = possible
            .iter()
            .copied()
            .cycle()
            .skip(case.cells.len() % 2)
            .take(advances.len())
            .collect();
        for methods in possible.iter().map(|&method| vec![method]).chain([mixed, Vec::new()]) {
            let mut universe = new();
            for (index, &generations) in advances.iter().enumerate() {
                // Once the walls of a History rule have gone it may have more methods, but never
                // fewer.
                assert!(methods.get(index).is_none_or(|&method| universe.force(method)));
                universe.advance(generations).unwrap();
            }
            assert_eq!(
                universe.population(),
                expected.len() as u128,
                "{text} under {methods:?} on {}",
                backend.name()
            );
            assert_eq!(
                states_of(&universe.board().cells()),
                expected,
                "{text} under {methods:?} on {}",
                backend.name()
            );
        }
    }
}

fn check(text: &str, case: &Case) {
    check_against(&Automaton::read(text), text, case);
}

const LIFE_LIKE: &str = "B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?";
const ISOTROPIC: &str = "B(1[ce])?(2-?[cekain])?3(-?c?e?k?a?in?y?q?j?r?)?(4-?c?e?k?a?i?n?y?q?j?rt?\
                         w?z?)?(6-?[cekain])?/S0?(1[ce])?2(-?[cekain])?3(-?[cekainyqjr])?(4-?\
                         [cekainyqjrtwz])?(5-?[cekainyqjr])?(7[ce])?";

fn two_state_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "B3/S23",
        LIFE_LIKE,
        ISOTROPIC,
        "B1?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B1?2?3?4?/S0?1?2?3?4?V",
        "MAP[A-Z][A-Za-z0-9+/]{84}A",
        (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ]
}

proptest! {
    #![proptest_config(property_config(120))]

    #[test]
    fn rules_with_two_states(rule in two_state_rules(), case in cases(22)) {
        check(&rule, &case);
    }

    #[test]
    fn rules_with_b0(rule in "B01?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?|B01?2?3?4?/S1?2?3?4?V|MAP[g-z][A-Za-z0-9+/]{84}[AQgw]", case in cases(12)) {
        check(&rule, &case);
    }

    #[test]
    fn generations(base in prop_oneof![LIFE_LIKE, ISOTROPIC], states in select(vec![3, 4, 5, 6, 17, 256]), case in cases(12)) {
        check(&format!("{base}/{states}"), &case);
    }

    #[test]
    fn history_super_and_investigator(rule in "(B3/S23|B36/S23|B2e3/S23-a4i|B03/S23)(History|Super|Investigator)", case in cases(12)) {
        check(&rule, &case);
    }

    #[test]
    fn a_rule_table(case in cases(20)) {
        check("WireWorld", &case);
    }

    #[test]
    fn long_ranges(rule in "R[2-4],C[2-4],S1,4-7,B(0,)?3-4,8,N[MNXBH]", case in cases(4)) {
        check(&rule, &case);
    }
}

proptest! {
    #![proptest_config(property_config(30))]

    #[test]
    fn weighted_neighbourhoods(case in cases(4)) {
        fn sum(at: Around, range: i64, weight: impl Fn(i64, i64, u8) -> i64) -> i64 {
            (-range..=range).flat_map(|x| (-range..=range).map(move |y| (x, y))).map(|(x, y)| weight(x, y, at(x, y))).sum()
        }
        let gaussian = Automaton::new(2, |at| {
            let count = sum(at, 2, |x, y, state| (3 - x.abs()) * (3 - y.abs()) * i64::from(state));
            aged(at(0, 0), if at(0, 0) == 0 { 12..=20 } else { 15..=30 }.contains(&count), 2)
        });
        check_against(&gaussian, "R2,C2,S15-30,B12-20,NG", &case);
        let weighted = Automaton::new(1, |at| {
            let weights = [[1, 2, -1], [3, 0, -2], [1, 0, 4]];
            let count = sum(at, 1, |x, y, state| weights[(y + 1) as usize][(x + 1) as usize] * [0, 2, 1][usize::from(state)]);
            aged(at(0, 0), if at(0, 0) == 0 { 3..=5 } else { 0..=4 }.contains(&count), 3)
        });
        check_against(&weighted, "R1,C3,S0-4,B3-5,NW12930a104,021", &case);
    }

    /// These runs are long enough for tiles to sleep, to be freed and to be woken through the
    /// edges.
    #[test]
    fn long_runs_of_life(rule in "B3/S23(History)?", case in cases(300)) {
        check(&rule, &case);
    }
}
