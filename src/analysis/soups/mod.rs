//! Takes the census of one soup after another. It gives the same census as [`analyze`], in a small
//! part of the time.
//!
//! A soup runs in a [`ReusablePlane`], which keeps its cells in square *tiles* and steps only those
//! that are *awake*, because something in or near them is changing. The soup is checked every
//! `LOOK` generations, and each check is called a *look*.
//!
//! When the population holds steady, the cells are cut into clusters, which are mostly known from
//! earlier soups (`clusters.rs`). If those can never affect each other, the census is proved. The
//! few soups whose population becomes regular in any other way, such as those that make a puffer,
//! go to [`analyze`].

mod clusters;
mod growth_code;
mod replication;

use clusters::{ClusterVerdict, Clusters};
use replication::ReplicationWatch;

use super::fate::plane::period_of;
use super::fate::{Analysis, DEFAULT_LIMIT, Fate, analyze, ash};
use super::objects::object::Object;
use super::probe::Probe;
use crate::engine::{Board, Resources, ReusablePlane, Snapshot};
use crate::life::{Cancel, Cells, Point, Result, Rule, Table};

/// The generations from one look to the next. The commonest periods divide it.
const LOOK: u64 = 24;
/// A pass of the tiles advances by four generations.
const PASSES_IN_A_LOOK: usize = LOOK as usize / 4;
/// A population is steady if it has been the same at this many looks. With fewer, chaos is often
/// taken apart in vain, which costs more than waiting.
const STEADY_LOOKS: usize = 4;
/// Populations are also compared this many looks apart. That is 120 generations, which shows the
/// periods 5, 15 and 30 as well.
const LONGER_LAG: usize = 5;
/// At this look and at each doubling of it, a soup is sent to [`analyze`] if the changes in its
/// population have become periodic.
const FIRST_LOOK_FOR_A_PERIOD: usize = 128;
/// A soup with more cells is taken to explode.
const MOST_CELLS: u64 = 50_000;
/// A soup is also taken to explode if it has more tiles awake at once than this, for each cell that
/// it starts with. Chaos that is going to die down stays far below this.
const MOST_AWAKE_TILES_A_CELL: usize = 4;
/// A soup is also taken to explode if it takes more visits to tiles than this, for each cell that
/// it starts with. An average soup of Life takes ten.
const MOST_VISITS_A_CELL: usize = 20_000;
/// A soup that starts with fewer cells than this gets the same limits as one that has this many.
const USUAL_CELLS: usize = 128;

/// What has become of a soup.
pub enum SoupOutcome {
    /// It has settled, and left these objects.
    Settled(Remains),
    /// It has grown too large to go on with.
    Explodes,
    /// No fate was proved within [`DEFAULT_LIMIT`] generations.
    Unknown,
}

/// The objects that a soup leaves.
pub struct Remains(Proof);

/// What is known of a settled soup, which depends on how its census was proved.
enum Proof {
    /// These objects are all that there is from `generation` on.
    Objects { objects: Vec<Object>, generation: u64 },
    /// The full analysis was needed. A gun or a puffer counts as one of the `kinds`.
    Analysis { kinds: Vec<(String, u64)>, settled_at: u64 },
}

impl Remains {
    /// Reports each apgcode with a count. The same code may come more than once. `rule` is the one
    /// that the soup was run under.
    pub fn for_each_kind(&self, rule: &Rule, mut report: impl FnMut(&str, u64)) {
        match &self.0 {
            Proof::Objects { objects, .. } => {
                objects.iter().for_each(|object| report(object.cycle.apgcode(rule), 1));
            }
            Proof::Analysis { kinds, .. } => {
                kinds.iter().for_each(|(apgcode, count)| report(apgcode, *count));
            }
        }
    }

    /// Returns a generation by which the soup has settled. [`CensusTaker::settled_at`] finds the
    /// exact one.
    pub fn settled_by(&self) -> u64 {
        match self.0 {
            Proof::Objects { generation, .. } => generation,
            Proof::Analysis { settled_at, .. } => settled_at,
        }
    }
}

/// Takes censuses on one thread, under one rule. What it has seen before makes it faster, and
/// changes no answer.
pub struct CensusTaker {
    /// An empty plane with the rule.
    blank: Snapshot,
    resources: Resources,
    plane: ReusablePlane,
    clusters: Clusters,
}

impl CensusTaker {
    /// Prepares to run soups under `table`, which must not have B0.
    pub fn new(table: &Table, resources: &Resources) -> Self {
        let resources = resources.with_threads(1);
        Self {
            blank: Snapshot {
                board: Board::Plane(Cells::default()),
                rule: table.clone().into(),
                generation: 0,
            },
            plane: ReusablePlane::new(table, resources.backend),
            resources,
            clusters: Clusters::default(),
        }
    }

    /// Runs the `soup`, given as its live cells, until it settles or is given up.
    pub fn take_census(&mut self, soup: &[Point]) -> Result<SoupOutcome> {
        let Self { plane, clusters, .. } = self;
        let mut probe = Probe::new(&self.blank, &self.resources);

        let mut populations = Vec::with_capacity(FIRST_LOOK_FOR_A_PERIOD);
        // `next_try` is the first generation at which it is worth judging the clusters again.
        // `visits` estimates the work so far, as the number of times that a tile has been stepped.
        let mut next_try = 0;
        let mut visits = 0;
        let cells = soup.len().max(USUAL_CELLS);
        let mut replication = ReplicationWatch::new(cells);
        plane.start(soup);
        for generation in (1..=DEFAULT_LIMIT.div_ceil(LOOK)).map(|look| look * LOOK) {
            probe.check()?;
            let population = plane.advance(LOOK);
            let awake = plane.last_visited();
            visits += awake * PASSES_IN_A_LOOK;
            if population > MOST_CELLS
                || replication.sees_one(population)
                || awake > MOST_AWAKE_TILES_A_CELL * cells
                || visits > MOST_VISITS_A_CELL * cells
            {
                return Ok(SoupOutcome::Explodes);
            }
            populations.push(population);
            if generation >= next_try && (plane.at_rest() || is_steady(&populations)) {
                match clusters.judge(plane, generation, &mut probe)? {
                    ClusterVerdict::Settled(objects) => {
                        return Ok(SoupOutcome::Settled(Remains(Proof::Objects {
                            objects,
                            generation,
                        })));
                    }
                    ClusterVerdict::NotBefore(later) => next_try = later,
                }
            }
            if is_regular(&populations) {
                return self.analyze(soup);
            }
        }
        Ok(SoupOutcome::Unknown)
    }

    /// Returns the generation at which `soup`, which leaves `remains`, settles. This costs a few
    /// runs of it, and is finished even if the work has been cancelled.
    pub fn settled_at(&self, soup: &[Point], remains: &Remains) -> Result<u64> {
        let Proof::Objects { objects, generation } = &remains.0 else {
            return Ok(remains.settled_by());
        };
        let start = self.start(soup);
        let resources = self.resources.with_cancel(&Cancel::new());
        let mut probe = Probe::new(&start, &resources);
        ash::settled_at(objects, *generation, &mut probe)
    }

    /// Returns the `soup` as a snapshot at generation 0.
    fn start(&self, soup: &[Point]) -> Snapshot {
        Snapshot {
            board: Board::Plane(Cells::from_points(soup.iter().copied())),
            ..self.blank.clone()
        }
    }

    /// Takes the census by the full analysis, which runs the soup again from its start.
    fn analyze(&self, soup: &[Point]) -> Result<SoupOutcome> {
        let analysis = analyze(&self.start(soup), DEFAULT_LIMIT, &self.resources)?;
        let Some(settled_at) = analysis.settled_at() else { return Ok(SoupOutcome::Unknown) };
        // A pattern that repeats but is too large to take apart has a fate and no census.
        if analysis.census().is_empty() && analysis.fate() != Fate::Extinct {
            return Ok(SoupOutcome::Unknown);
        }
        let kinds = census_of_a_search(&analysis, &self.blank, &self.resources)?;
        Ok(SoupOutcome::Settled(Remains(Proof::Analysis { kinds, settled_at })))
    }
}

/// Returns the census of `analysis` in the form that a soup search counts it, as apgcodes with
/// their counts. A gun or a puffer is one object in this form, and its endless output is not
/// counted. `start` is needed only for its rule.
pub fn census_of_a_search(
    analysis: &Analysis,
    start: &Snapshot,
    resources: &Resources,
) -> Result<Vec<(String, u64)>> {
    let mut kinds = Vec::new();
    if let Some(source) = &analysis.source {
        kinds.push((growth_code::of(source, &mut Probe::new(start, resources))?, 1));
    }
    kinds.extend(analysis.ash().iter().map(|entry| (entry.apgcode().to_owned(), entry.count())));
    Ok(kinds)
}

/// Returns whether the population has stopped changing. `populations` has one entry for each look.
fn is_steady(populations: &[u64]) -> bool {
    // This tells whether each of the last so many `looks` has the same population as the look `lag`
    // before it.
    let repeats = |lag: usize, looks: usize| {
        let recent = populations.iter().rev();
        let earlier = populations.iter().rev().skip(lag);
        recent.zip(earlier).take_while(|(now, then)| now == then).nth(looks - 1).is_some()
    };
    repeats(1, STEADY_LOOKS - 1) || repeats(LONGER_LAG, LONGER_LAG)
}

/// Returns whether the changes in the population have become periodic. This is tested only at the
/// looks that `FIRST_LOOK_FOR_A_PERIOD` describes, and is false at all others.
fn is_regular(populations: &[u64]) -> bool {
    let looks = populations.len();
    let changes = populations.windows(2).map(|pair| i128::from(pair[1]) - i128::from(pair[0]));
    looks >= FIRST_LOOK_FOR_A_PERIOD
        && looks.is_power_of_two()
        && period_of(&changes.collect::<Vec<_>>()).is_some()
}

#[cfg(test)]
mod tests;
