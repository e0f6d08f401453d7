//! What the known cells of one step imply for its unknown ones, as a table.
//!
//! A *step* has ten cells: a block of 3×3 in reading order, and then what its middle cell becomes.
//! Each is unknown, dead or alive, which makes a number of ten digits in base 3.

use crate::life::{Error, Neighbourhood, Result, Rule};

/// The number of cells in a step.
pub const STEP_CELLS: usize = 10;
/// The place in a step of the cell in the next generation.
pub const NEXT: usize = 9;
/// What a digit is worth in each place.
pub const PLACE_VALUES: [u16; STEP_CELLS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];

/// What is known of the cells of a step, with a [`Value`] for each digit.
pub type Knowledge = u16;

/// What is known of one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Unknown = 0,
    Dead = 1,
    Alive = 2,
}

impl Value {
    pub fn of(is_alive: bool) -> Self {
        if is_alive { Self::Alive } else { Self::Dead }
    }

    /// Returns what `knowledge` says of the cell in this `place` of its step.
    pub fn within(knowledge: Knowledge, place: usize) -> Self {
        [Self::Unknown, Self::Dead, Self::Alive][usize::from(knowledge / PLACE_VALUES[place] % 3)]
    }

    /// Returns what this value adds to the knowledge of a step, if it is in this `place`.
    pub fn at(self, place: usize) -> Knowledge {
        self as u16 * PLACE_VALUES[place]
    }
}

/// What follows from some knowledge of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Implication {
    Nothing,
    /// The rule allows no such step.
    Conflict,
    /// The unknown cell in this place must be dead. If several cells are forced, only one is named
    /// here, and the next follows once that is known.
    Dead(u8),
    /// The unknown cell in this place must be alive.
    Alive(u8),
}

/// This has room for any `u16`, so that looking in it needs no check of the index.
type ByKnowledge<T> = Box<[T; 1 << 16]>;

/// The implication of all that can be known of a step, under one rule.
pub struct Implications {
    by_knowledge: ByKnowledge<Implication>,
    /// How many of the unknown cells are forced.
    forced_cells: ByKnowledge<u8>,
}

impl Implication {
    /// Returns the place of the cell that is forced, and whether it is alive, if one is forced.
    #[inline]
    pub fn forced(self) -> Option<(usize, bool)> {
        match self {
            Self::Dead(place) => Some((place.into(), false)),
            Self::Alive(place) => Some((place.into(), true)),
            Self::Nothing | Self::Conflict => None,
        }
    }
}

/// The places of a step that can still be dead, and those that can still be alive, as bits.
#[derive(Clone, Copy, Default)]
struct Possibilities {
    dead: u16,
    alive: u16,
}

impl Implications {
    /// Makes the table, or says why nothing can be solved under `rule`.
    pub fn of(rule: &Rule) -> Result<Self> {
        check_can_solve(rule)?;
        let lives = |block: Neighbourhood| rule.next_state(&block.states()) == 1;
        let mut possibilities = vec![Possibilities::default(); 3 * usize::from(PLACE_VALUES[NEXT])];
        for block in Neighbourhood::all() {
            let alive = block.index() as u16 | u16::from(lives(block)) << NEXT;
            let digit = |place: usize| Value::of(alive >> place & 1 == 1).at(place);
            let knowledge: Knowledge = (0..STEP_CELLS).map(digit).sum();
            possibilities[usize::from(knowledge)] = Possibilities { dead: !alive, alive };
        }
        // An unknown cell allows all that a dead or a live one does. Each pass forgets one place.
        for size in PLACE_VALUES.map(usize::from) {
            for group in possibilities.chunks_exact_mut(3 * size) {
                let (if_unknown, known) = group.split_at_mut(size);
                let (if_dead, if_alive) = known.split_at(size);
                for ((either, one), other) in if_unknown.iter_mut().zip(if_dead).zip(if_alive) {
                    either.dead = one.dead | other.dead;
                    either.alive = one.alive | other.alive;
                }
            }
        }
        let mut by_knowledge = Box::new([Implication::Nothing; 1 << 16]);
        let mut forced_cells = Box::new([0; 1 << 16]);
        for (knowledge, (possible, unknown)) in
            possibilities.into_iter().zip(unknown_places()).enumerate()
        {
            by_knowledge[knowledge] = possible.implication(unknown);
            forced_cells[knowledge] = possible.forced(unknown).count_ones() as u8;
        }
        Ok(Self { by_knowledge, forced_cells })
    }

    #[inline]
    pub fn cells_forced_by(&self, knowledge: Knowledge) -> u32 {
        self.forced_cells[usize::from(knowledge)].into()
    }

    #[inline]
    pub fn given(&self, knowledge: Knowledge) -> Implication {
        self.by_knowledge[usize::from(knowledge)]
    }
}

impl Possibilities {
    /// Returns those of the `unknown` places that can have only one value. Both are given as bits.
    fn forced(self, unknown: u16) -> u16 {
        (self.dead ^ self.alive) & unknown
    }

    fn implication(self, unknown: u16) -> Implication {
        let forced = self.forced(unknown);
        let place = forced.trailing_zeros() as u8;
        match forced {
            _ if self.dead | self.alive == 0 => Implication::Conflict,
            0 => Implication::Nothing,
            _ if self.alive >> place & 1 == 1 => Implication::Alive(place),
            _ => Implication::Dead(place),
        }
    }
}

/// Returns the places that are unknown, as bits, for each knowledge in turn.
fn unknown_places() -> Vec<u16> {
    (0..STEP_CELLS).fold(vec![0], |lower, place| {
        let if_unknown: Vec<u16> = lower.iter().map(|bits| bits | 1 << place).collect();
        [if_unknown, lower.clone(), lower].concat()
    })
}

/// Refuses a rule under which nothing can be solved, and says why.
pub fn check_can_solve(rule: &Rule) -> Result<()> {
    let fault = match rule.states() {
        states @ 3.. => format!("{states} states"),
        _ if rule.range() > 1 => format!("a range of {}", rule.range()),
        _ if rule.has_b0() => "B0".into(),
        _ => return Ok(()),
    };
    Err(Error::unsupported(format!(
        "{rule} has {fault}, and solving needs a rule with two states, a range of 1 and no B0"
    )))
}
