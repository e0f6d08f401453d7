//! Works out what becomes of a pattern, which is its *fate*.
//!
//! [`analyze`] runs the pattern and watches for cheap signs that it has settled, such as a
//! population that repeats. A sign only decides when to try a proof, and every verdict comes from
//! comparing cells. The module `plane` leads the search on the plane, where `ash` and `emitter`
//! hold the proofs, and `recurrence` finds long periods. The module `whole` leads it on every other
//! board, by waiting for the whole pattern to recur.

pub(super) mod ash;
pub(super) mod attempt;
pub mod birth;
pub mod edge;
pub(super) mod emitter;
mod growth;
pub(super) mod plane;
mod recurrence;
mod whole;
mod words;

use std::fmt;

use emitter::GunOrPuffer;
use growth::{Growth, GrowthLog};

use super::facts::Facts;
use super::objects::census::CensusEntry;
use super::objects::repeat::Repeat;
use super::probe::Probe;
use crate::engine::{Observer, Resources, Snapshot};
use crate::life::count::{counted, grouped};
use crate::life::{Error, ErrorKind, Pattern, Point, Result, Space};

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
    /// A moving engine that leaves objects for ever. If they are all spaceships, it is a *rake*.
    Puffer,
}

impl Fate {
    /// Returns whether the pattern emits objects for ever, as a gun and a puffer do.
    pub fn is_a_source(self) -> bool {
        matches!(self, Self::Gun | Self::Puffer)
    }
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
            Self::Puffer => "puffer",
            Self::Unknown => "unknown",
        })
    }
}

/// Why a fate is unknown. It displays as words that can follow "Fate unknown:".
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum UnknownReason {
    /// No fate was shown to set in within so many generations. A higher limit may show one.
    NoneWithin(u64),
    /// The analysis ran into a limit of memory or size, which the error names.
    Obstacle(Error),
    /// The search was given up at this generation, since the pattern had grown large and showed no
    /// sign of stopping. With a higher limit it goes on for longer.
    KeepsGrowing(u64),
}

impl fmt::Display for UnknownReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoneWithin(limit) => {
                write!(f, "none was shown within {}", counted(*limit, "generation"))
            }
            Self::Obstacle(error) => error.fmt(f),
            Self::KeepsGrowing(generation) => {
                write!(f, "it is large and still growing at generation {}", grouped(*generation))
            }
        }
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
    /// The generation at which it has settled, and the population then.
    settled: Option<(u64, u128)>,
    period: Option<u64>,
    displacement: Option<Point>,
    census: Vec<CensusEntry>,
    /// The objects of the census are there from this generation on.
    census_from: u64,
    facts: Option<Facts>,
    /// The gun or the puffer, if that is the fate.
    pub(super) source: Option<GunOrPuffer>,
    /// What was seen of a pattern whose fate is unknown.
    growth: Option<Growth>,
    reason: Option<UnknownReason>,
}

impl Analysis {
    const UNKNOWN: Self = Self {
        fate: Fate::Unknown,
        settled: None,
        period: None,
        displacement: None,
        census: Vec::new(),
        census_from: 0,
        facts: None,
        source: None,
        growth: None,
        reason: None,
    };

    /// Returns what the pattern becomes.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// Returns the first generation that belongs to the fate.
    pub fn settled_at(&self) -> Option<u64> {
        self.settled.map(|(generation, _)| generation)
    }

    /// Returns the population at [`Analysis::settled_at`].
    pub fn population(&self) -> Option<u128> {
        self.settled.map(|(_, population)| population)
    }

    /// Returns the period of the whole pattern, of a gun's core or a puffer's engine, or of the
    /// part of ash that stays behind.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Returns how far a pattern that repeats as a whole, or a puffer's engine, moves in one
    /// period, as `(x, y)`.
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.displacement.map(|by| (by.x, by.y))
    }

    /// Returns the objects that are left, commonest first. For a gun or a puffer, those of one
    /// period.
    pub fn census(&self) -> &[CensusEntry] {
        &self.census
    }

    /// Returns the figures of a still life, oscillator or spaceship. Returns `None` for any other
    /// fate, and if all the phases would take more than 64 MiB.
    pub fn facts(&self) -> Option<&Facts> {
        self.facts.as_ref()
    }

    /// Returns why the fate is [`Fate::Unknown`], or `None` if it is known.
    pub fn unknown_reason(&self) -> Option<&UnknownReason> {
        self.reason.as_ref()
    }

    /// Returns each object of the census, with the entry for its kind. It has the place and the
    /// phase that it has at the generation [`Analysis::census_from`]. On a bounded board it is
    /// given in one piece, and so may lie over an edge.
    pub fn objects(&self) -> impl Iterator<Item = (&CensusEntry, Pattern)> {
        self.census
            .iter()
            .flat_map(|kind| kind.objects_at(self.census_from).map(move |object| (kind, object)))
    }

    /// Returns a generation by which the objects of the census are there.
    pub fn census_from(&self) -> u64 {
        self.census_from
    }

    /// Returns a generation from which nothing new happens. A gun settles once its core repeats,
    /// but its stream may meet a reflector long after that.
    pub(super) fn steady_from(&self) -> Option<u64> {
        self.settled_at().map(|at| at.max(self.census_from))
    }

    /// Returns the analysis of a pattern that has grown too fast to be looked into.
    pub(super) fn of_an_explosion() -> Self {
        let reason = UnknownReason::Obstacle(Error::limit("it explodes"));
        Self { reason: Some(reason), ..Self::UNKNOWN }
    }

    fn unknown(reason: UnknownReason, log: &GrowthLog) -> Self {
        Self { growth: log.growth(), reason: Some(reason), ..Self::UNKNOWN }
    }

    /// Returns an analysis which says only that `fate` sets in with the snapshot `at`.
    fn settled(fate: Fate, at: &Snapshot) -> Self {
        let settled = Some((at.generation, at.board.population()));
        Self { fate, settled, census_from: at.generation, ..Self::UNKNOWN }
    }

    /// Returns the analysis of a pattern that recurs as a whole, as `repeat` says, from the
    /// snapshot `at` on. If working out its facts runs into a limit, they are left out.
    fn repeating(
        at: &Snapshot,
        repeat: Repeat,
        census: Vec<CensusEntry>,
        probe: &mut Probe,
    ) -> Result<Self> {
        let fate = match (repeat.period, repeat.displacement) {
            (1, _) if at.board.population() == 0 => return Ok(Self::settled(Fate::Extinct, at)),
            (1, Point::ORIGIN) => Fate::Still,
            (_, Point::ORIGIN) => Fate::Oscillator,
            _ => Fate::Spaceship,
        };
        let facts = match probe.wants_facts.then(|| Facts::of(at, repeat, probe)) {
            None => None,
            Some(Err(error)) if error.kind() == ErrorKind::Limit => None,
            Some(facts) => facts?,
        };
        Ok(Self {
            period: Some(repeat.period),
            displacement: Some(repeat.displacement),
            census,
            facts,
            ..Self::settled(fate, at)
        })
    }

    /// Returns the objects that the pattern leaves once only. That is the census, except for a gun
    /// or a puffer, where it is the objects that are not part of its endless output.
    pub(super) fn ash(&self) -> &[CensusEntry] {
        self.source.as_ref().map_or(&self.census, |source| &source.ash)
    }

    /// Returns how many objects the census counts.
    pub fn object_count(&self) -> u64 {
        self.census.iter().map(CensusEntry::count).sum()
    }
}

/// Looks for a fate that sets in within `limit` generations of `start`.
///
/// Running into a limit, such as that on memory, is not an error. The fate is then unknown, and the
/// error is kept as its [reason](Analysis::unknown_reason).
pub fn analyze(start: &Snapshot, limit: u64, resources: &Resources) -> Result<Analysis> {
    analyze_observed(start, limit, resources, &mut |_| {})
}

/// Does what [`analyze`] does, and keeps telling `observer` how far the pattern has been run.
pub fn analyze_observed(
    start: &Snapshot,
    limit: u64,
    resources: &Resources,
    observer: Observer,
) -> Result<Analysis> {
    analyze_with(start, limit, true, resources, observer)
}

/// Does what [`analyze`] does, but leaves out the facts, which can take longer than all the rest.
pub(crate) fn analyze_without_facts(
    start: &Snapshot,
    limit: u64,
    resources: &Resources,
) -> Result<Analysis> {
    analyze_with(start, limit, false, resources, &mut |_| {})
}

fn analyze_with(
    start: &Snapshot,
    limit: u64,
    wants_facts: bool,
    resources: &Resources,
    observer: Observer,
) -> Result<Analysis> {
    let horizon = start.generation.saturating_add(limit);
    let start = &start.without_b0();
    let mut probe = Probe::new(start, resources).observed_by(observer);
    probe.wants_facts = wants_facts;
    let mut log = GrowthLog::default();
    let found = start.check(resources).and_then(|()| search(&mut probe, horizon, &mut log));
    let unknown = |reason| Analysis::unknown(reason, &log);
    match found {
        Ok(Some(analysis)) if analysis.settled_at().is_none_or(|at| at <= horizon) => Ok(analysis),
        Ok(_) => Ok(unknown(UnknownReason::NoneWithin(limit))),
        Err(error) if error.kind() == ErrorKind::Limit => {
            Ok(unknown(UnknownReason::Obstacle(error)))
        }
        Err(error) => Err(error),
    }
}

/// Chooses how to search. A pattern can be taken apart into objects only on the plane, against a
/// background that stays empty.
fn search(probe: &mut Probe, horizon: u64, log: &mut GrowthLog) -> Result<Option<Analysis>> {
    /// A pattern is no longer expected to recur as a whole once its longer side has grown by this
    /// many times the rule's range.
    const MOST_SPREAD: i64 = 256;
    let Snapshot { board, rule, .. } = probe.start;
    if board.space() != Space::Plane || rule.has_b0() {
        return whole::search(probe, horizon, i64::MAX);
    }
    // The search on the plane is led by the population, which under a rule with more states may say
    // nothing at all: that of a WireWorld circuit never changes. So the cells are compared first.
    if rule.table().is_none() {
        let side = board.bounds().map_or(0, |it| it.width.max(it.height));
        let found = whole::search(probe, horizon, side.saturating_add(MOST_SPREAD * rule.range()))?;
        if found.is_some() {
            return Ok(found);
        }
    }
    plane::search(probe, horizon, log)
}
