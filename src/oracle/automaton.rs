//! Rules as the oracle reads and applies them. It shares no code with the program's own reading, so
//! that a mistake in one is not hidden by the same mistake in the other.

use std::array;

/// Gives the state at an offset from the cell that is being decided.
pub type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

type WithHistory = fn(&TwoStates, Around) -> u8;

pub struct Automaton {
    pub range: i64,
    next: Box<dyn Fn(Around) -> u8>,
}

/// Clockwise from the north.
const COMPASS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Hensel's letters for one to four neighbours, each with one of its shapes as places in
/// [`COMPASS`]. With five to seven, a letter names the shape of the dead neighbours.
const SHAPES: &str = "c1 e0 c13 e02 k03 a01 i04 n15 c135 e024 k025 a012 i017 n013 y035 q015 j016 \
                      r014 c1357 e0246 k0136 a0123 i0134 n0137 y0135 q0125 j0146 r0124 t0147 \
                      w0156 z0145";

impl Automaton {
    pub fn new(range: i64, next: impl Fn(Around) -> u8 + 'static) -> Self {
        Self { range, next: Box::new(next) }
    }

    pub fn next(&self, at: Around) -> u8 {
        (self.next)(at)
    }

    /// Reads `WireWorld`, a rule such as `R2,C3,S4-7,B3,NB`, or a two-state rule. The last may be
    /// followed by `/` and a number of states, or by `History`, `Super` or `Investigator`.
    pub fn read(text: &str) -> Self {
        if text == "WireWorld" {
            return Self::new(1, |at| match at(0, 0) {
                3 if (1..=2).contains(&COMPASS.iter().filter(|&&(x, y)| at(x, y) == 1).count()) => {
                    1
                }
                state => [0, 2, 3, 3][usize::from(state)],
            });
        } else if text.starts_with('R') {
            return long_range(text);
        }
        let suffixes: [(&str, WithHistory); 3] =
            [("History", history), ("Super", life_super), ("Investigator", investigator)];
        if let Some((base, next)) =
            suffixes.into_iter().find_map(|(suffix, next)| Some((text.strip_suffix(suffix)?, next)))
        {
            let base = TwoStates::read(base);
            return Self::new(1, move |at| next(&base, at));
        }
        let with_states = text.rsplit_once('/').filter(|_| !text.starts_with("MAP"));
        let (base, states) = with_states
            .and_then(|(base, states)| Some((base, states.parse().ok()?)))
            .unwrap_or((text, 2));
        let base = TwoStates::read(base);
        Self::new(1, move |at| aged(at(0, 0), base.lives(at, |state| state == 1), states))
    }
}

pub fn aged(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

struct TwoStates {
    /// The next state for each block, whose cells in reading order are the binary digits of the
    /// index.
    table: Vec<bool>,
}

impl TwoStates {
    fn read(text: &str) -> Self {
        let neighbours =
            |places: &[usize]| Vec::from_iter(places.iter().map(|&place| COMPASS[place]));
        let all = COMPASS.to_vec();
        let hexagonal = neighbours(&[0, 2, 3, 4, 6, 7]);
        let von_neumann = neighbours(&[0, 2, 4, 6]);
        let lives = |block: usize| {
            let is_alive = |&(x, y): &(i64, i64)| block >> (4 - 3 * y - x) & 1 == 1;
            if let Some(number) = text.strip_prefix('W') {
                return is_alive(&(0, 0)) || number.parse::<u8>().unwrap() >> (block >> 6) & 1 == 1;
            } else if let Some(digits) = text.strip_prefix("MAP") {
                let mut cells = [&von_neumann, &hexagonal, &all]
                    [usize::from(digits.len() > 8) + usize::from(digits.len() > 24)]
                .clone();
                cells.push((0, 0));
                cells.sort_by_key(|&(x, y)| (y, x));
                let case =
                    cells.iter().fold(0, |case, cell| 2 * case + usize::from(is_alive(cell)));
                let mut alphabet = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['+', '/']);
                let digit = alphabet
                    .position(|letter| letter == char::from(digits.as_bytes()[case / 6]))
                    .unwrap();
                return digit >> (5 - case % 6) & 1 == 1;
            }
            let (births, survivals) = text.trim_end_matches(['H', 'V']).split_once('/').unwrap();
            let clauses = if is_alive(&(0, 0)) { survivals } else { births };
            let counted = match text.chars().last() {
                Some('H') => &hexagonal,
                Some('V') => &von_neumann,
                _ => &all,
            };
            let count = counted.iter().filter(|cell| is_alive(cell)).count();
            clauses.split_once(&count.to_string()).is_some_and(|(_, rest)| {
                let letters = rest.split(|c: char| c.is_ascii_digit()).next().unwrap();
                letters.is_empty()
                    || letters.contains(letter_of(COMPASS.each_ref().map(is_alive)))
                        != letters.starts_with('-')
            })
        };
        Self { table: (0..512).map(lives).collect() }
    }

    fn lives(&self, at: Around, is_alive: impl Fn(u8) -> bool) -> bool {
        self.table[(0..9).fold(0, |block, cell| {
            2 * block + usize::from(is_alive(at(cell % 3 - 1, cell / 3 - 1)))
        })]
    }
}

fn letter_of(live: [bool; 8]) -> char {
    let is_crowded = live.iter().filter(|&&it| it).count() > 4;
    let is_like = |shape: &&str| {
        let shape: [bool; 8] =
            array::from_fn(|place| shape.contains(&place.to_string()) != is_crowded);
        let turned =
            |turn: usize, way: usize| array::from_fn(|place| shape[(turn + way * place) % 8]);
        [0, 2, 4, 6].into_iter().any(|turn| live == turned(turn, 1) || live == turned(turn, 7))
    };
    SHAPES.split(' ').find(is_like).unwrap().chars().next().unwrap()
}

fn states_around(at: Around) -> [u8; 8] {
    COMPASS.map(|(x, y)| at(x, y))
}

/// Returns the next state under a History rule. This and the next two functions are for rules that
/// look at all eight neighbours.
fn history(base: &TwoStates, at: Around) -> u8 {
    let lives = base.lives(at, |state| state % 2 == 1);
    match at(0, 0) {
        state @ (1 | 3 | 5) if lives && !states_around(at).contains(&6) => state,
        0 | 2 if lives => 1,
        4 if lives => 3,
        state => [0, 2, 2, 4, 4, 4, 6][usize::from(state)],
    }
}

fn life_super(base: &TwoStates, at: Around) -> u8 {
    let around = states_around(at);
    let lives = base.lives(at, |state| state % 2 == 1);
    let state = at(0, 0);
    let parents: Vec<u8> = around.into_iter().filter(|state| state % 2 == 1).collect();
    let are_alike_but_for = |colour: u8, ignored: u8| {
        parents.contains(&colour) && parents.iter().all(|&it| it == colour || it == ignored)
    };
    let colour = [9, 11]
        .into_iter()
        .find(|&it| are_alike_but_for(it, 7))
        .or((13..26).find(|&it| are_alike_but_for(it, 3)));
    let newborn = colour.unwrap_or(
        if parents.is_empty() || parents.iter().any(|it| [1, 3, 5, 9, 11].contains(it)) {
            1
        } else {
            13
        },
    );
    let is_at_a_wall = around.contains(&6);
    match state {
        1 | 3..=6 => history(base, at),
        7 | 8 | 13.. if is_at_a_wall => 0,
        7 | 9 | 11 => {
            if lives && !is_at_a_wall {
                state
            } else {
                state + 1
            }
        }
        _ if state % 2 == 1 => {
            if lives {
                state
            } else {
                0
            }
        }
        8 if lives => 7,
        _ if lives => newborn,
        14 => 0,
        16 if !parents.is_empty() || around.contains(&14) => 14,
        18 if around.contains(&22) => 22,
        20 if around.contains(&18) => 18,
        22 if around.contains(&20) => 20,
        24 if !parents.is_empty() || around.contains(&14) || around.contains(&18) => 18,
        _ => state,
    }
}

fn investigator(base: &TwoStates, at: Around) -> u8 {
    let is_near = |states: &[u8]| states_around(at).iter().any(|state| states.contains(state));
    let lives = |also: [u8; 2]| {
        base.lives(at, |state| {
            [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || also.contains(&state)
        })
    };
    match at(0, 0) {
        0 => (is_near(&[8, 9, 12, 13, 14])
            || lives([17, 19]) && (is_near(&[1]) || !is_near(&[15, 16])))
        .into(),
        1 => (lives([18, 20]) && !is_near(&[2, 3, 6, 7, 14, 16])).into(),
        state => [2, 3, 4, 5, 7, 6, 8, 9, 11, 10, 13, 12, 14, 15, 16, 17, 18, 20, 19]
            [usize::from(state) - 2],
    }
}

fn long_range(text: &str) -> Automaton {
    let field = |letter: char| {
        text.split(['R', 'C', 'S', 'B', 'N'])
            .nth("RCSB".find(letter).unwrap() + 1)
            .unwrap()
            .trim_end_matches(',')
    };
    let counts = |letter: char| -> Vec<usize> {
        let bounds =
            field(letter).split(',').map(|item| item.split_once('-').unwrap_or((item, item)));
        bounds.flat_map(|(least, most)| least.parse().unwrap()..=most.parse().unwrap()).collect()
    };
    let range = field('R').parse::<i64>().unwrap();
    let states = field('C').parse().unwrap();
    let survival = counts('S');
    let birth = counts('B');
    let is_a_neighbour = |&(x, y): &(i64, i64)| match text.chars().last() {
        _ if (x, y) == (0, 0) => false,
        Some('N') => x.abs() + y.abs() <= range,
        Some('X') => x.abs() == y.abs(),
        Some('B') => (x + y) % 2 != 0,
        Some('H') => (x - y).abs() <= range,
        _ => true,
    };
    let neighbours: Vec<_> = (-range..=range)
        .flat_map(|x| (-range..=range).map(move |y| (x, y)))
        .filter(is_a_neighbour)
        .collect();
    Automaton::new(range, move |at| {
        let count = neighbours.iter().filter(|&&(x, y)| at(x, y) == 1).count();
        aged(at(0, 0), if at(0, 0) == 0 { &birth } else { &survival }.contains(&count), states)
    })
}
