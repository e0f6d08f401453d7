//! Classifies an object as a still life, an oscillator, a spaceship or something else, by the
//! prefix of its apgcode, and finds the speed of a spaceship.

use std::fmt;

use crate::analysis::objects::object::{CycleFinder, Object, Piece};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Pattern, Rule};

/// A speed is worked out only if the length of the apgcode, times the period, is no more than this.
const MOST_WORK: u64 = 100_000;

/// The sort of object that an apgcode stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ObjectClass {
    /// It never changes.
    StillLife {
        /// Its population.
        cells: u64,
    },
    /// It repeats in its place.
    Oscillator {
        /// The generations after which it repeats.
        period: u64,
    },
    /// It repeats, and moves.
    Spaceship {
        /// The generations after which it repeats.
        period: u64,
    },
    /// A gun or a puffer. Any code with an unknown prefix is taken for one.
    Growth,
}

impl ObjectClass {
    /// Returns the class that the prefix of `apgcode` names.
    pub fn of(apgcode: &str) -> Self {
        let prefix = apgcode.split('_').next().and_then(|prefix| prefix.split_at_checked(2));
        match prefix.map(|(letters, number)| (letters, number.parse())) {
            Some(("xs", Ok(cells))) => Self::StillLife { cells },
            Some(("xp", Ok(period))) => Self::Oscillator { period },
            Some(("xq", Ok(period))) => Self::Spaceship { period },
            _ => Self::Growth,
        }
    }
}

impl fmt::Display for ObjectClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StillLife { cells } => write!(f, "{cells}-cell still life"),
            Self::Oscillator { period } => write!(f, "period {period} oscillator"),
            Self::Spaceship { period } => write!(f, "period {period} spaceship"),
            Self::Growth => f.write_str("puffer or gun"),
        }
    }
}

/// Returns the speed of the spaceship with this `apgcode`, which it does not hold itself. It is
/// found by running the cells for a period under `rule`.
pub fn speed(apgcode: &str, rule: &Rule) -> Option<String> {
    let ObjectClass::Spaceship { period } = ObjectClass::of(apgcode) else { return None };
    if !(1..=MOST_WORK).contains(&period.saturating_mul(apgcode.len() as u64)) {
        return None;
    }
    let cells = apgcode.parse::<Pattern>().ok().map(|it| it.cells).filter(|it| !it.is_empty())?;
    let start = Snapshot { board: Board::Plane(cells), rule: rule.clone(), generation: 0 };
    let resources = Resources::default().with_threads(1);
    let ship = Piece::of(&start);
    let object = CycleFinder::new(period).identify(&ship, 0, &mut Probe::new(&start, &resources));
    Some(object.ok()??).filter(Object::moves).map(|ship| ship.repeat().speed())
}
