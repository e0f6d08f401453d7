//! The run of a seed by itself, and the ways in which a part can meet it.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::hits::{Encounters, Touch};
use super::part::{Part, PartKind, Pose, check_the_rule};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::count::grouped;
use crate::life::{Cells, Error, Point, Rect, Result, Space};
use crate::pool;

/// The most generations within which a search may ask for the part to meet the seed.
const MOST_GENERATIONS: u64 = 10_000;
/// The most live cells in the seed's run, summed over its generations.
const MOST_CELLS_IN_THE_RUN: u128 = 20_000_000;
/// A ship is put down at least so many generations before it hits, wherever that is possible.
pub const SHORTEST_FLIGHT: usize = 8;

/// A seed with the cells that it has at each *age*, which is the number of generations since its
/// start.
pub struct SeedRun {
    pub seed: Snapshot,
    /// A rectangle that has each cell of the board once.
    window: Rect,
    /// The cells at each age, from 0 up to the last at which a part may still be untouched.
    frames: Vec<Cells>,
    /// For each age, the first age at which the seed has the same shape, and how far it has moved
    /// since.
    recurrences: Vec<(usize, Point)>,
}

/// A part that starts in `pose`, is moved by `offset`, and meets the seed in the step that follows
/// `age`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement {
    pub age: usize,
    pub(super) pose: Pose,
    pub(super) offset: Point,
}

/// Placements in which the same cells meet in the same way, so that they have the same outcome.
pub struct Meeting {
    /// There is at least one. The earliest hit comes first.
    pub placements: Vec<Placement>,
    pub(super) touch: Touch,
}

impl Placement {
    /// Returns the cells of `part`, as they are to be added to the seed.
    pub fn cells(self, part: &Part) -> Cells {
        part.cells(self.pose).moved(self.offset).expect("a placement lies within its board")
    }

    /// Returns the pose that the part has just before the hit, and how far that pose is moved.
    pub(super) fn at_the_hit(self, part: &Part) -> (Pose, Point) {
        let (pose, travel) = part.later(self.pose, self.age);
        (pose, self.offset + travel)
    }

    /// Returns the cells of a catalyst or a ship just before the hit.
    pub(super) fn cells_at_the_hit(self, part: &Part) -> Result<Cells> {
        let (pose, offset) = self.at_the_hit(part);
        part.cells(pose).moved(offset)
    }
}

impl SeedRun {
    /// Runs `seed` for so many `generations`. A torus is taken to have its edges as far from
    /// `centre` as can be.
    pub fn new(
        seed: Snapshot,
        centre: Point,
        generations: u64,
        resources: &Resources,
    ) -> Result<Self> {
        check_the_rule(&seed.rule)?;
        if generations > MOST_GENERATIONS {
            let most = grouped(MOST_GENERATIONS);
            return Err(Error::limit(format!("a part must be hit within {most} generations")));
        }
        let space = seed.board.space();
        let window = space.cells_around(centre);
        let mut probe = Probe::new(&seed, resources);
        let mut universe = probe.universe_at(&seed);
        let mut frames = Vec::new();
        let mut cells = 0;
        for age in 0..generations {
            cells += universe.population();
            if cells > MOST_CELLS_IN_THE_RUN {
                return Err(Error::limit(format!(
                    "there are too many cells to search more than {age} generations"
                )));
            }
            frames.push(universe.board().cells_in(window));
            probe.advance(&mut universe, 1)?;
        }
        Ok(Self { recurrences: recurrences(&frames, space), seed, window, frames })
    }

    /// Returns the seed's cells at this `age`.
    pub fn cells_at(&self, age: usize) -> &Cells {
        &self.frames[age]
    }

    /// Returns the seed's cells together with those of `part`, just before the hit.
    pub fn cells_with(&self, part: &Part, placement: Placement) -> Result<Cells> {
        Ok(self.cells_at(placement.age).union(&placement.cells_at_the_hit(part)?))
    }

    /// Returns the seed at this `age`.
    pub fn snapshot_at(&self, age: usize, resources: &Resources) -> Result<Snapshot> {
        Ok(Snapshot {
            board: Board::new(self.seed.board.space(), &self.frames[age], resources)?,
            rule: self.seed.rule.clone(),
            generation: self.seed.generation + age as u64,
        })
    }

    /// Returns the bounds of all the cells of the run.
    pub fn envelope(&self) -> Option<Rect> {
        self.frames.iter().filter_map(Cells::bounds).reduce(Rect::union)
    }

    /// Returns all the ways in which `part`, moved by one of the `offsets`, meets the seed. Their
    /// order does not depend on the threads.
    pub fn meetings(
        &self,
        part: &Part,
        offsets: Rect,
        resources: &Resources,
    ) -> Result<Vec<Meeting>> {
        let encounters = Encounters::new(&self.frames, part, offsets, &self.seed.rule);
        // At age 0 the part overlaps the seed or affects it from the very first step.
        let earliest = part.time_to_get_ready().max(1) as usize;
        let meetings: Mutex<FxHashMap<_, Meeting>> = Mutex::default();
        pool::for_each(&part.poses(), resources.threads, |&pose| {
            resources.cancel.check()?;
            let envelope = part.envelope(pose);
            let hits = encounters.hits(pose).into_iter().filter(|&(offset, (age, _))| {
                // `hits` does not look across an edge, so none may be within the part's reach.
                age >= earliest && self.window.covers(envelope(age).grown(2).moved(offset))
            });
            let mut meetings = meetings.lock().unwrap_or_else(PoisonError::into_inner);
            for (offset, (age, touch)) in hits {
                let placement = Placement { age, pose, offset };
                let (pose, place) = placement.at_the_hit(part);
                let (same_shape_at, travel) = self.recurrences[age];
                // Two placements have the same outcome if, just before the hit, the part is in the
                // same pose, the seed has the same shape, and they lie the same way to each other.
                // With a gun it also matters how far off that is.
                let flight = (part.kind == PartKind::Gun).then_some(age);
                let meeting = meetings.entry((pose, same_shape_at, place - travel, flight));
                let meeting = meeting.or_insert(Meeting { placements: Vec::new(), touch });
                meeting.placements.push(placement);
            }
            Ok(())
        })?;
        let meetings = meetings.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut meetings = Vec::from_iter(meetings.into_values());
        meetings.iter_mut().for_each(|meeting| meeting.placements.sort_unstable());
        meetings.sort_unstable_by_key(|meeting| meeting.placements[0]);
        Ok(meetings)
    }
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
