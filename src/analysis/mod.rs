//! What becomes of a pattern, and what it leaves. Cheap signs decide when to look closely; a
//! verdict always comes from comparing cells.

mod ash;
mod census;
mod course;
pub mod edge;
pub mod extent;
mod gun;
mod names;
mod object;
mod plane;
mod probe;
mod separate;
mod torus;

use std::fmt;

pub use census::CensusEntry;
use probe::Probe;

use crate::engine::{Observer, Resources, Snapshot};
use crate::life::count::{counted, grouped};
use crate::life::{Edges, Error, ErrorKind, Point, Result, Space};

/// How many generations ahead to look, unless told otherwise.
pub const DEFAULT_LIMIT: u64 = 100_000;

/// What a pattern becomes in the end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Every cell dies.
    Extinct,
    /// Nothing changes any more.
    Still,
    /// The whole pattern repeats in place.
    Oscillator,
    /// The whole pattern repeats, moved.
    Spaceship,
    /// Still lifes, oscillators and spaceships that move apart and never meet again.
    Ash,
    /// A periodic core that emits spaceships for ever.
    Gun,
    /// None of the others could be shown within the limit.
    Unknown,
}

/// The name in lower case, as `analyze --json` prints it.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Extinct => "extinct",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Ash => "ash",
            Self::Gun => "gun",
            Self::Unknown => "unknown",
        })
    }
}

/// A pattern's fate with its particulars. It displays as one sentence.
///
/// ```
/// use lifeboard::{Fate, GameOfLife};
///
/// let r_pentomino = GameOfLife::from_pattern(&"b2o$2o$bo!".parse()?)?;
/// let analysis = r_pentomino.analyze(10_000)?;
/// assert_eq!((analysis.fate(), analysis.settled_at()), (Fate::Ash, Some(1103)));
/// assert_eq!(analysis.census()[0].name(), Some("block"));
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Analysis {
    fate: Fate,
    /// The generation and the population then.
    settled: Option<(u64, u128)>,
    period: Option<u64>,
    displacement: Option<Point>,
    census: Vec<CensusEntry>,
    /// What kept the search from reaching its limit.
    obstacle: Option<Error>,
}

impl Analysis {
    const UNKNOWN: Self = Self {
        fate: Fate::Unknown,
        settled: None,
        period: None,
        displacement: None,
        census: Vec::new(),
        obstacle: None,
    };

    /// What the pattern becomes.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// The first generation that belongs to the fate.
    pub fn settled_at(&self) -> Option<u64> {
        self.settled.map(|(generation, _)| generation)
    }

    /// The population at [`Analysis::settled_at`].
    pub fn population(&self) -> Option<u128> {
        self.settled.map(|(_, population)| population)
    }

    /// The period of the whole pattern, of a gun's core, or of the part of ash that stays behind.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// How far a pattern that repeats as a whole moves in one period, as `(x, y)`.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement.map(|by| (by.x, by.y))
    }

    /// The objects that are left, commonest first. For a gun, those that it emits in one period.
    pub fn census(&self) -> &[CensusEntry] {
        &self.census
    }

    pub(crate) fn obstacle(&self) -> Option<&Error> {
        self.obstacle.as_ref()
    }

    fn settled(fate: Fate, at: &Snapshot) -> Self {
        Self { fate, settled: Some((at.generation, at.board.population())), ..Self::UNKNOWN }
    }

    fn repeating(
        at: &Snapshot,
        period: u64,
        displacement: Point,
        census: Vec<CensusEntry>,
    ) -> Self {
        let fate = match (period, displacement) {
            _ if at.board.population() == 0 && period == 1 => {
                return Self::settled(Fate::Extinct, at);
            }
            (1, Point::ORIGIN) => Fate::Still,
            (_, Point::ORIGIN) => Fate::Oscillator,
            _ => Fate::Spaceship,
        };
        Self {
            period: Some(period),
            displacement: Some(displacement),
            census,
            ..Self::settled(fate, at)
        }
    }

    /// A spaceship's speed, as Life users write it.
    pub(crate) fn speed(&self) -> String {
        speed(self.displacement.unwrap_or_default(), self.period.unwrap_or(1))
    }

    /// How many objects the census counts.
    pub(crate) fn object_count(&self) -> u64 {
        self.census.iter().map(CensusEntry::count).sum()
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (at, period) = (self.settled_at().unwrap_or(0), grouped(self.period.unwrap_or(1)));
        let since =
            if at > 0 { format!(", from generation {}", grouped(at)) } else { String::new() };
        match self.fate {
            Fate::Extinct => write!(f, "Died out at {}", grouped(at)),
            Fate::Still => write!(f, "Still life{since}"),
            Fate::Oscillator => write!(f, "Oscillator, period {period}{since}"),
            Fate::Spaceship => write!(f, "Spaceship, {}{since}", self.speed()),
            Fate::Gun => write!(f, "Gun, period {period}{since}"),
            Fate::Ash => {
                let ships = self.census.iter().filter(|entry| entry.moves());
                let ships = counted(ships.map(CensusEntry::count).sum::<u64>(), "spaceship");
                write!(f, "Settled at {}, {ships} escaping", grouped(at))
            }
            Fate::Unknown => match &self.obstacle {
                Some(obstacle) => write!(f, "Fate unknown, {obstacle}"),
                None => f.write_str("Fate unknown, within the limit"),
            },
        }
    }
}

/// As Life users write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
fn speed(displacement: Point, period: u64) -> String {
    let (far, near) =
        (displacement.distance() as u64, displacement.x.abs().min(displacement.y.abs()) as u64);
    if near != 0 && near != far {
        return format!("({far},{near})c/{period} oblique");
    }
    let common = gcd(far, period);
    let cells = if far == common { String::new() } else { (far / common).to_string() };
    let generations =
        if period == common { String::new() } else { format!("/{}", period / common) };
    format!("{cells}c{generations} {}", if near == 0 { "orthogonal" } else { "diagonal" })
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Saturates.
fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

/// Looks for a fate that sets in within `limit` generations of `start`.
pub fn analyze(
    start: &Snapshot,
    limit: u64,
    resources: Resources,
    observer: Observer,
) -> Result<Analysis> {
    let horizon = start.generation.saturating_add(limit);
    let mut probe = Probe::new(start, resources, observer);
    let found = start.check(resources).and_then(|()| match start.board.space() {
        Space::Plane => plane::search(&mut probe, horizon),
        Space::Bounded(size, Edges::Torus) => torus::search(&mut probe, size, horizon),
    });
    match found {
        Ok(Some(analysis)) if analysis.settled_at().is_some_and(|at| at <= horizon) => Ok(analysis),
        Ok(_) => Ok(Analysis::UNKNOWN),
        Err(error) if error.kind() == ErrorKind::Limit => {
            Ok(Analysis { obstacle: Some(error), ..Analysis::UNKNOWN })
        }
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests;
