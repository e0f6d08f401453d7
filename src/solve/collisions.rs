//! Lists the ways in which a spaceship, coming from far away, can hit a seed.
//!
//! The search for reactions gives every *meeting* of the two. Those are dropped in which the ship
//! would have touched the seed before generation 0, and those that are turned or mirrored copies of
//! others. The rest are run to their ends.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Answer, GaveUp, Observer, Progress};
use crate::analysis::fate::analyze_without_facts;
use crate::analysis::objects::past::{Past, Surroundings};
use crate::analysis::objects::present;
use crate::analysis::objects::repeat::lcm;
use crate::analysis::probe::Probe;
use crate::analysis::reactions::seed_run::{Meeting, Placement, SHORTEST_FLIGHT, SeedRun};
use crate::analysis::reactions::trial::Trials;
use crate::analysis::reactions::{Part, PartKind};
use crate::analysis::{Analysis, CensusEntry, DEFAULT_LIMIT, Fate};
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};
use crate::pool;

/// So many collisions are run between one report to the observer and the next.
const BATCH: usize = 256;
/// A collision is taken to need this many bytes, and as many again for each object that it leaves.
const BYTES_OF_AN_OBJECT: usize = 1000;

/// A question about the collisions of a spaceship with a seed, on the plane and under the seed's
/// rule. Collisions that differ only by place, time, turn or mirror count as one.
///
/// ```
/// use lifeboard::{CollisionQuery, Pattern, Resources};
///
/// let glider = Pattern::built_in("glider")?;
/// let mut query = CollisionQuery::new(glider.clone(), glider);
/// assert_eq!(query.find(&Resources::default())?.patterns().len(), 71);
///
/// query.makes = Some(Pattern::built_in("pond")?);
/// assert_eq!(query.find(&Resources::default())?.patterns().len(), 2);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CollisionQuery {
    /// What is to be hit.
    pub seed: Pattern,
    /// The spaceship, which may come from any side.
    pub ship: Pattern,
    /// If the seed does not repeat as a whole, it must be hit within so many generations.
    pub generations: u64,
    /// If this is given, only those collisions are wanted that leave just the objects that it
    /// consists of, in any place. With no cells, they are to leave nothing.
    pub makes: Option<Pattern>,
}

/// One way in which a spaceship hits a seed.
#[derive(Debug, Clone)]
pub struct Collision {
    pattern: Pattern,
    pub(super) ship: Cells,
    hit_at: u64,
    analysis: Analysis,
}

impl Collision {
    /// Returns the seed in its own place, and the ship on its way in.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns the first generation at which the two have affected each other.
    pub fn hit_at(&self) -> u64 {
        self.hit_at
    }

    /// Returns what becomes of them. It has no [facts](Analysis::facts).
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }
}

impl CollisionQuery {
    /// The value of [`Self::generations`] unless it is changed.
    pub const USUAL_GENERATIONS: u64 = 100;

    /// Makes a query for all the collisions of `ship` with `seed`.
    pub fn new(seed: Pattern, ship: Pattern) -> Self {
        Self { seed, ship, generations: Self::USUAL_GENERATIONS, makes: None }
    }

    /// Lists them, with those that leave the fewest objects first. Cancelling the `resources` gives
    /// what has been found by then, or else [`Answer::Unknown`].
    ///
    /// # Errors
    ///
    /// If the ship is no spaceship, the seed is empty or not on the plane, `makes` is not made of
    /// objects, or the rule has a range or B0.
    pub fn find(&self, resources: &Resources) -> Result<Answer<Collision>> {
        self.find_observed(resources, &mut |_| {})
    }

    /// Does as [`Self::find`] does, and tells `observer` how the search stands.
    pub fn find_observed(
        &self,
        resources: &Resources,
        observer: Observer<Collision>,
    ) -> Result<Answer<Collision>> {
        let mut finds = Vec::new();
        let outcome = self.search(&mut finds, resources, observer);
        let gave_up = GaveUp::if_stopped(outcome, &resources.cancel)?;
        finds.sort_by_cached_key(|Collision { analysis, hit_at, .. }| {
            let objects = counts(analysis.census());
            let duration = analysis.settled_at().map(|at| at.saturating_sub(*hit_at));
            (duration.is_none(), analysis.object_count(), objects, duration)
        });
        Ok(Answer::of(finds, gave_up))
    }

    /// Adds to `finds`, and returns why there may be more.
    fn search(
        &self,
        finds: &mut Vec<Collision>,
        resources: &Resources,
        observer: Observer<Collision>,
    ) -> Result<Option<GaveUp>> {
        let seed = alone_on_the_plane(&self.seed)?;
        let rule = &seed.rule;
        let ship =
            Part::of_kind(PartKind::Ship, "", &self.ship.cells_under(rule), rule, resources)?;
        let ship =
            ship.ok_or_else(|| Error::invalid(format!("the ship is no spaceship under {rule}")))?;
        let wanted = self.makes.as_ref().map(|it| objects_of(it, &seed, resources)).transpose()?;

        let seed_alone = analyze_without_facts(&seed, self.generations, resources)?;
        let period = repeats_from(&seed_alone).filter(|&(from, _)| from == 0).map(|it| it.1);
        let generations = match period {
            Some(period) => lcm(period, ship.period()).saturating_add(SHORTEST_FLIGHT as u64),
            None => self.generations,
        };
        let run = SeedRun::new(seed.clone(), Point::ORIGIN, generations, resources)?;
        let sees_all = period.is_some() || has_seen_all(&run, generations, &seed_alone, &ship);
        let placements = different_placements(&run, period, &ship, resources)?;
        let trials = Trials::new(&seed, seed_alone, generations, resources)?;

        let mut unknown_fates = 0;
        let mut bytes = 0;
        for batch in placements.chunks(BATCH) {
            let collisions = pool::map(batch, resources.threads, |placement| {
                let cells = run.cells_with(&ship, *placement)?;
                let age = placement.age as u64;
                let both =
                    Snapshot { board: Board::Plane(cells), rule: rule.clone(), generation: age };
                let ship = placement.cells(&ship);
                Ok(Collision {
                    pattern: seed.pattern_of(run.cells_at(0).union(&ship), Default::default()),
                    ship,
                    hit_at: age + 1,
                    analysis: trials.fate_of(&both, DEFAULT_LIMIT)?,
                })
            })?;
            let glimpse = collisions[0].pattern.cells.clone();
            for collision in collisions {
                let analysis = &collision.analysis;
                unknown_fates += u64::from(wanted.is_some() && analysis.fate() == Fate::Unknown);
                if wanted.as_ref().is_none_or(|wanted| leaves_just(analysis, wanted)) {
                    bytes += BYTES_OF_AN_OBJECT * (1 + analysis.object_count() as usize);
                    finds.push(collision);
                }
            }
            if let Err(reason) = GaveUp::check_memory(bytes, resources.memory) {
                return Ok(Some(reason));
            }
            observer(Progress { glimpse, finds });
        }
        Ok(match unknown_fates {
            _ if !sees_all => Some(GaveUp::OutOfGenerations(generations)),
            0 => None,
            _ => Some(GaveUp::UnknownFates(unknown_fates)),
        })
    }
}

/// Returns the cells of `pattern` at generation 0, without any history.
pub(super) fn alone_on_the_plane(pattern: &Pattern) -> Result<Snapshot> {
    let spec = pattern.rule_spec();
    if spec.space != Space::Plane {
        let obstacle =
            format!("ships come from far away only on the plane, and not on a {}", spec.space);
        return Err(Error::unsupported(obstacle));
    }
    let board = Board::Plane(pattern.cells.clone());
    let start = Snapshot { board, rule: spec.rule, generation: 0 }.without_history();
    start.rule.check_has_states_of(&start.board.cells())?;
    if start.board.population() == 0 {
        return Err(Error::invalid("the seed has no cells"));
    }
    Ok(start)
}

/// Returns the generation from which a pattern repeats as a whole, and its period.
pub(super) fn repeats_from(analysis: &Analysis) -> Option<(u64, u64)> {
    match analysis.fate() {
        Fate::Extinct | Fate::Still | Fate::Oscillator | Fate::Spaceship => {
            Some((analysis.settled_at()?, analysis.period().unwrap_or(1)))
        }
        _ => None,
    }
}

/// Returns whether a ship that hits after the `generations` of the `run` can do nothing new. That
/// is so if the seed has come to rest, and a ship has since had the time to fly past all that it
/// did.
fn has_seen_all(run: &SeedRun, generations: u64, seed_alone: &Analysis, ship: &Part) -> bool {
    let side = run.envelope().map_or(0, |it| it.width.max(it.height));
    let at_rest = repeats_from(seed_alone).filter(|_| seed_alone.fate() != Fate::Spaceship);
    at_rest.is_some_and(|(from, period)| {
        from + lcm(period, ship.period()) + ship.time_to_pass(side) < generations
    })
}

/// Returns one placement for each different collision. `period` is that of a seed that repeats as a
/// whole from its start.
fn different_placements(
    run: &SeedRun,
    period: Option<u64>,
    ship: &Part,
    resources: &Resources,
) -> Result<Vec<Placement>> {
    let probe = &mut Probe::new(&run.seed, resources);
    let seed = run.cells_at(0);
    let past = match period {
        Some(period) => Past::of_a_cycle(seed, period, probe)?,
        None => Past::of_objects(seed, probe)?,
    };
    // If the seed has no past, it is enough that the ship has not flown by its first cells.
    let past = past.ok_or_else(|| Surroundings::of(seed));
    let mut comes_from_afar = |placement: Placement| match (
        Past::of_a_cycle(&placement.cells(ship), ship.period(), probe)?,
        &past,
    ) {
        (None, _) => Ok(false),
        (Some(ship), Ok(seed)) => seed.with(&ship).is_untouched(probe),
        (Some(ship), Err(surroundings)) => Ok(ship.has_avoided(surroundings)),
    };
    let mut placements = Vec::new();
    let mut seen = FxHashSet::default();
    for Meeting { placements: mut alike, .. } in run.meetings(ship, Rect::PLANE, resources)? {
        resources.cancel.check()?;
        let both = run.cells_with(ship, alike[0])?;
        let shape = run.seed.pattern_of(both, Default::default()).canonical().cells;
        if seen.contains(&shape) {
            continue;
        }
        alike.sort_by_key(|it| (it.age < SHORTEST_FLIGHT, it.age.abs_diff(SHORTEST_FLIGHT)));
        // Under a seed that repeats, the placements of a meeting are one flight at different times.
        alike.truncate(if period.is_some() { 1 } else { usize::MAX });
        for placement in alike {
            if comes_from_afar(placement)? {
                seen.insert(shape);
                placements.push(placement);
                break;
            }
        }
    }
    Ok(placements)
}

/// How many objects there are of each kind, by their apgcodes.
type Counts = BTreeMap<String, u64>;

fn counts(census: &[CensusEntry]) -> Counts {
    census.iter().map(|kind| (kind.apgcode().to_owned(), kind.count())).collect()
}

fn leaves_just(analysis: &Analysis, wanted: &Counts) -> bool {
    let has_an_end = analysis.fate() != Fate::Unknown && !analysis.fate().is_a_source();
    has_an_end && counts(analysis.census()) == *wanted
}

/// Returns the objects that `pattern` consists of, under the rule of `seed`.
fn objects_of(pattern: &Pattern, seed: &Snapshot, resources: &Resources) -> Result<Counts> {
    let alone = Snapshot { board: Board::Plane(pattern.cells_under(&seed.rule)), ..seed.clone() };
    alone.check(resources)?;
    let census = present::census(&alone, resources)?.ok_or_else(|| {
        Error::invalid(format!(
            "what is to be made must consist of still lifes, oscillators and spaceships under {}",
            seed.rule
        ))
    })?;
    Ok(counts(&census))
}
