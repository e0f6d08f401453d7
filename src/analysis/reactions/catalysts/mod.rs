//! Searches for catalysts. The *seed* is the pattern that is given, and a *part* is a still life or
//! an oscillator that is put beside it. The search finds the placements in which the part is hit by
//! the seed, and survives. A *placement* is a position together with a *pose*, which is an
//! orientation and a phase.
//!
//! - First the seed is run alone, and each of its generations is kept.
//! - Then `hits` finds every placement in which the part would be hit, and when.
//! - Placements that meet the same cells in the same way are put in one group. A glider does the
//!   same to an eater anywhere along its path, so this leaves far fewer to try.
//! - Last, `trial` runs one placement of each group to its end. If the search is near some place,
//!   the threads take the nearest groups first.
//!
//! A search near a place may be on any board. Every run is then on that board, and the parts keep
//! clear of its edges. A torus is taken to have its edges as far from the place as can be.

mod hits;
mod part;
mod trial;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hits::Encounters;
pub use part::Part;
use part::Pose;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
use rustc_hash::FxHashMap;
pub use trial::TrialOutcome;

use crate::analysis::fate::{Analysis, DEFAULT_LIMIT, analyze};
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::count::grouped;
use crate::life::{Cells, Error, Pattern, Point, Rect, Result, Space};

/// The built-in patterns that are tried if no part is named.
const COMMON_PARTS: [&str; 10] = [
    "eater 1",
    "block",
    "beehive",
    "boat",
    "tub",
    "loaf",
    "eater 2",
    "Snark",
    "pentadecathlon",
    "buckaroo",
];
/// The most generations within which a search may ask for the part to be hit.
const MOST_GENERATIONS: u64 = 10_000;
/// The most live cells in the seed's run, summed over its generations.
const MOST_CELLS_IN_THE_RUN: u128 = 20_000_000;
/// A trial is taken to explode if its population exceeds this number plus four times that of the
/// seed alone. The seed's population is taken at its start or late in its run, whichever is larger.
const EXPLOSIVE_POPULATION: u128 = 10_000;
/// A search near a place tries the parts whose middle is no further from it than this many cells
/// plus the part's radius.
const NEAR: i64 = 6;

/// A part in a place where it is hit, and is whole again afterwards.
///
/// ```
/// use lifeboard::{GameOfLife, Pattern};
///
/// let glider = GameOfLife::from_pattern(&Pattern::built_in("glider")?)?;
/// let found = glider.catalysts(&[Pattern::built_in("eater 1")?], 20)?;
/// let eater = found.iter().find(|it| it.objects().is_empty()).unwrap();
///
/// let mut game = glider.clone();
/// game.stamp(&eater.pattern())?;
/// game.advance(eater.recovered_at() + 10)?;
/// assert_eq!(game.population(), 7);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Catalyst {
    part: String,
    /// The cells of the part, as they are to be added to the seed.
    pub cells: Cells,
    hit_at: u64,
    /// What comes of the hit. All the placements that are hit in the same way share it.
    pub outcome: Arc<TrialOutcome>,
}

impl Catalyst {
    /// Returns the name of the part.
    pub fn part(&self) -> &str {
        &self.part
    }

    /// Returns the part as it is to be added to the seed.
    pub fn pattern(&self) -> Pattern {
        self.cells.clone().into()
    }

    /// Returns the first generation at which the seed and the part have affected each other.
    pub fn hit_at(&self) -> u64 {
        self.hit_at
    }

    /// Returns the generation from which the part is whole again. If it is hit over and over, as by
    /// a gun, this is its first recovery.
    pub fn recovered_at(&self) -> u64 {
        self.hit_at + self.outcome.recovers_after
    }

    /// Returns what is left besides the part, which is nothing if it has eaten everything. If the
    /// part has become a piece of an oscillator or a gun, this is the census of the whole.
    pub fn objects(&self) -> &[CensusEntry] {
        &self.outcome.objects
    }
}

/// A seed that is ready to have parts tried on it.
pub struct CatalystSearch {
    seed: Snapshot,
    /// The place near which the parts are tried, or `None` if they are tried everywhere.
    near: Option<Point>,
    /// A rectangle that has each cell of the board once.
    window: Rect,
    /// The cells of the seed alone at each age, from 0 up to the last at which a part may still be
    /// untouched.
    run: Vec<Cells>,
    /// For each age, the first age at which the seed has the same shape, and how far it has moved
    /// since.
    recurrences: Vec<(usize, Point)>,
    /// What becomes of the seed without any part. See `fate_without_a_part`.
    pub seed_alone: Analysis,
    /// A trial whose population exceeds this is given up.
    explosive_population: u128,
    resources: Resources,
}

/// A placement that is still to be tried. The part starts in `pose`, is moved by `offset`, and is
/// hit in the step that follows `age`.
#[derive(Clone, Copy)]
struct Candidate {
    pose: Pose,
    offset: Point,
    age: usize,
}

impl CatalystSearch {
    /// Prepares a search. The parts are to be hit within so many `generations` of `seed`, and
    /// `near` a place if one is given. Without one the seed must be on the plane.
    pub fn new(
        seed: Snapshot,
        near: Option<Point>,
        generations: u64,
        resources: &Resources,
    ) -> Result<Self> {
        check_can_search(&seed, near, generations)?;
        let space = seed.board.space();
        let window = space.cells_around(near.unwrap_or_default());
        let seed_alone = fate_without_a_part(&seed, resources)?;
        if seed_alone.settled_at().is_none() {
            return Err(Error::limit(
                "the fate of these cells is unknown, so no part can be proved to survive them",
            ));
        }
        let mut probe = Probe::new(&seed, resources);
        let mut universe = probe.universe_at(&seed);
        let mut run = Vec::new();
        let mut cells = 0;
        for age in 0..generations {
            cells += universe.population();
            if cells > MOST_CELLS_IN_THE_RUN {
                return Err(Error::limit(format!(
                    "there are too many cells to search more than {age} generations"
                )));
            }
            run.push(universe.board().cells_in(window));
            probe.advance(&mut universe, 1)?;
        }
        probe.advance(&mut universe, trial::PATIENCE)?;
        let explosive_population =
            EXPLOSIVE_POPULATION + 4 * universe.population().max(seed.board.population());
        Ok(Self {
            recurrences: recurrences(&run, space),
            seed,
            near,
            window,
            run,
            seed_alone,
            explosive_population,
            resources: resources.clone(),
        })
    }

    /// Returns those of the common catalysts and reflectors that are still lifes or oscillators
    /// under the seed's rule. It is an error if there are none.
    pub fn common_parts(&self) -> Result<Vec<Part>> {
        let part = |name| self.part(name, &Pattern::built_in(name)?.cells);
        let parts: Vec<Part> = COMMON_PARTS.into_iter().flat_map(part).collect();
        let rule = &self.seed.rule;
        let none = || {
            Error::invalid(format!(
                "none of the common catalysts is stable under {rule}: give a part"
            ))
        };
        Some(parts).filter(|parts| !parts.is_empty()).ok_or_else(none)
    }

    /// Makes a part from `cells`, which must be a still life or an oscillator under the seed's
    /// rule.
    pub fn part(&self, name: &str, cells: &Cells) -> Result<Part> {
        Part::new(name, cells, &self.seed.rule, &self.resources)
    }

    /// Returns every placement in which one of the `parts` is hit and survives. They come part by
    /// part, with the earliest hit first.
    pub fn all(&self, parts: &[Part]) -> Result<Vec<Catalyst>> {
        let mut all: Vec<Catalyst> = Vec::new();
        for part in parts {
            let found = Mutex::new(Vec::new());
            let keep =
                |more| found.lock().unwrap_or_else(PoisonError::into_inner).extend::<Vec<_>>(more);
            self.place(part, &keep)?;
            let mut found: Vec<Catalyst> =
                found.into_inner().unwrap_or_else(PoisonError::into_inner);
            // Two of the parts may be the same thing.
            found.retain(|new| {
                all.iter().all(|old| old.hit_at != new.hit_at || old.cells != new.cells)
            });
            found.sort_by_cached_key(|it| (it.hit_at, Vec::from_iter(it.cells.points())));
            all.append(&mut found);
        }
        Ok(all)
    }

    /// Hands the placements in which `part` is hit and survives to `found`, one group at a time and
    /// from any thread. In a search near a place, the nearest tend to come first.
    pub fn place(&self, part: &Part, found: &(dyn Fn(Vec<Catalyst>) + Sync)) -> Result<()> {
        let groups = self.groups(part)?;
        self.on_every_thread(&groups, |group| {
            let Candidate { pose, offset, age } = group[0];
            let generation = self.seed.generation + age as u64;
            let seed = Snapshot {
                board: Board::new(self.seed.board.space(), &self.run[age], &self.resources)?,
                generation,
                ..self.seed.clone()
            };
            let cells = part.cells(part.later(pose, age)).moved(offset)?;
            if let Some(outcome) = self.try_out(&seed, &cells, part.period(pose) as u64)? {
                let outcome = Arc::new(outcome);
                let catalyst = |it: &Candidate| {
                    Ok(Catalyst {
                        part: part.name.clone(),
                        cells: part.cells(it.pose).moved(it.offset)?,
                        hit_at: self.seed.generation + it.age as u64 + 1,
                        outcome: outcome.clone(),
                    })
                };
                found(group.iter().map(catalyst).collect::<Result<_>>()?);
            }
            Ok(())
        })
    }

    /// Returns the placements in which the part is hit. Those in one group have the same outcome.
    fn groups(&self, part: &Part) -> Result<Vec<Vec<Candidate>>> {
        let offsets =
            self.near.map_or(Rect::PLANE, |it| Rect::at(it, 1, 1).grown(NEAR + part.radius()));
        let encounters = Encounters::new(&self.run, part, offsets, &self.seed.rule);
        let groups: Mutex<FxHashMap<_, Vec<Candidate>>> = Mutex::default();
        self.on_every_thread(&part.poses(), |&pose| {
            let hits = encounters.hits(pose);
            let mut groups = groups.lock().unwrap_or_else(PoisonError::into_inner);
            // At age 0 the part overlaps the seed or affects it from the very first step. Such
            // placements are left out.
            let hits = hits.into_iter().filter(|&(_, age)| age > 0);
            // `hits` does not look across an edge, so none may be within the part's reach.
            let reach = part.envelope(pose).grown(2);
            for (offset, age) in hits.filter(|&(offset, _)| self.window.covers(reach.moved(offset)))
            {
                let (same_shape_at, travel) = self.recurrences[age];
                // Two placements have the same outcome if, just before the hit, the part is in the
                // same pose, the seed has the same shape, and they lie the same way to each other.
                let meeting = (part.later(pose, age), same_shape_at, offset - travel);
                groups.entry(meeting).or_default().push(Candidate { pose, offset, age });
            }
            Ok(())
        })?;
        let mut groups = Vec::from_iter(
            groups.into_inner().unwrap_or_else(PoisonError::into_inner).into_values(),
        );
        if let Some(near) = self.near {
            groups.sort_by_cached_key(|group| {
                group.iter().map(|it| (it.offset - near).distance()).min()
            });
        }
        Ok(groups)
    }

    /// Does `work` for all the `items`, on every thread. Each thread takes the next of the `items`
    /// whenever it is free. The first failure stops them all.
    fn on_every_thread<T: Sync>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<()> + Sync,
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        let work_on = |_| {
            while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                let outcome = self.resources.cancel.check().and_then(|()| work(item));
                outcome.inspect_err(|_| next.store(items.len(), Ordering::Relaxed))?;
            }
            Ok(())
        };
        match crate::pool::size(self.resources.threads) {
            1 => work_on(0),
            threads => (0..threads).into_par_iter().try_for_each(work_on),
        }
    }
}

/// Returns the fate that the effect of a part is measured against. A seed that consists of objects,
/// or is a gun or a puffer, is taken for what it is now, whatever the edges would make of it. So an
/// eater is said to eat a glider, and not to remove the block that the glider would leave at a
/// wall.
fn fate_without_a_part(seed: &Snapshot, resources: &Resources) -> Result<Analysis> {
    if seed.board.space() != Space::Plane {
        let as_it_is = analyze(&seed.on_the_plane(), 0, resources)?;
        if as_it_is.settled_at().is_some() {
            return Ok(as_it_is);
        }
    }
    analyze(seed, DEFAULT_LIMIT, resources)
}

/// Refuses a search under B0 or a range above 1, for too many `generations`, or of the whole of
/// a board that is not the plane.
fn check_can_search(
    Snapshot { board, rule, .. }: &Snapshot,
    near: Option<Point>,
    generations: u64,
) -> Result<()> {
    let obstacle = match board.space() {
        _ if rule.has_b0() => {
            format!("under {rule} the background is alive, so no part stands by itself")
        }
        _ if rule.range() > 1 => {
            format!("catalysts are found only under rules of range 1, which {rule} is not")
        }
        _ if generations > MOST_GENERATIONS => {
            return Err(Error::limit(format!(
                "a part must be hit within {} generations",
                grouped(MOST_GENERATIONS)
            )));
        }
        Space::Plane => return Ok(()),
        _ if near.is_some() => return Ok(()),
        space => format!("catalysts are found on the plane, and not on a {space}"),
    };
    Err(Error::unsupported(obstacle))
}

/// Returns, for each age of the `run`, the first age that has the same shape, and how far the shape
/// has moved since then. A shape that is new gives its own age and no move, and so does one that
/// would behave differently in its new place in this `space`.
fn recurrences(run: &[Cells], space: Space) -> Vec<(usize, Point)> {
    let corner = |age: usize| run[age].bounds().map_or(Point::ORIGIN, Rect::corner);
    // The ages at which a new shape came up are filed by population and size, so that few shapes
    // have to be compared cell by cell.
    let mut firsts: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    let recurrence = |age: usize| {
        let size = run[age].bounds().map(|it| (it.width, it.height));
        let alike = firsts.entry((run[age].population(), size)).or_default();
        let travel = |first: usize| corner(age) - corner(first);
        let is_the_same = |&first: &usize| {
            space.allows_move(travel(first))
                && run[first].moved(travel(first)).is_ok_and(|it| it == run[age])
        };
        let first = alike.iter().copied().find(is_the_same).unwrap_or(age);
        alike.extend((first == age).then_some(age));
        (first, travel(first))
    };
    (0..run.len()).map(recurrence).collect()
}

#[cfg(test)]
mod tests;
