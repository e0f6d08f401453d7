//! Classifies an object as a still life, an oscillator, a spaceship or something else, by the
//! prefix of its apgcode.

use std::fmt;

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
