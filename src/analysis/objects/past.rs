//! Winds objects back in time, to tell whether they can have come from far away.

use rustc_hash::FxHashSet;

use super::course::{Course, REACH};
use super::object::{CycleFinder, Object, Piece, cells_at};
use super::present::objects_in;
use super::repeat::{Repeat, lcm};
use crate::analysis::probe::Probe;
use crate::engine::Board;
use crate::life::{Cells, Point, Rect, Result};

/// The number that is given to the present generation, so that there are earlier ones.
const NOW: u64 = 1 << 40;
/// Objects that were close to each other longer ago than this are taken to have touched.
const LONGEST_PAST: u64 = 100_000;

/// Some objects, each of which is known at every earlier generation.
#[derive(Clone)]
pub struct Past(Vec<Object>);

impl Past {
    /// Returns `None` unless `cells` recur as a whole within so many `generations`.
    pub fn of_a_cycle(cells: &Cells, generations: u64, probe: &mut Probe) -> Result<Option<Self>> {
        let piece = Piece::of(&probe.isolated(cells.clone()));
        let object = CycleFinder::new(generations).identify(&piece, NOW, probe)?;
        Ok(object.map(|object| Self(vec![object])))
    }

    /// Returns `None` unless `cells` are objects that have never touched.
    pub fn of_objects(cells: &Cells, probe: &mut Probe) -> Result<Option<Self>> {
        match objects_in(cells.clone(), NOW, probe)?.map(Self) {
            Some(past) if past.is_untouched(probe)? => Ok(Some(past)),
            _ => Ok(None),
        }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    /// Returns the same objects, so many `generations` behind.
    pub fn delayed(&self, generations: u64) -> Self {
        Self(self.0.iter().map(|it| it.shifted(Point::ORIGIN, generations as i64)).collect())
    }

    /// Returns the cells of so many `generations` ago.
    pub fn cells_before(&self, generations: u64) -> Cells {
        cells_at(&self.0, NOW - generations)
    }

    /// Returns whether the objects can be wound back any distance without affecting each other.
    ///
    /// They are run from before the first time that two of them were close. The population must be
    /// right in each generation, and the cells in the end.
    pub fn is_untouched(&self, probe: &mut Probe) -> Result<bool> {
        // Objects that keep pace with each other are as close as ever in any one period.
        let mut generations = self.0.iter().map(|it| it.cycle.period()).fold(1, lcm);
        for (index, one) in self.0.iter().enumerate().filter(|(_, it)| it.moves()) {
            let others = self.0.iter().enumerate().filter(|&(at, it)| at > index || !it.moves());
            for (_, other) in others.filter(|(_, other)| !other.keeps_pace_with(one)) {
                generations = generations.max(since_first_close(one, Course::of(other)));
            }
        }
        if generations > LONGEST_PAST {
            return Ok(false);
        }
        let mut universe = probe.universe_at(&probe.isolated(self.cells_before(generations)));
        for generation in NOW - generations + 1..=NOW {
            probe.advance(&mut universe, 1)?;
            let apart: usize = self.0.iter().map(|it| it.points_at(generation).len()).sum();
            if universe.population() != apart as u128 {
                return Ok(false);
            }
        }
        Ok(universe.board() == Board::Plane(self.cells_before(0)))
    }

    /// Returns whether the objects, which all move, have kept clear of `area` until now.
    pub fn has_avoided(&self, area: &Surroundings) -> bool {
        self.0.iter().all(|ship| {
            let course = Course::of_area(area.bounds, NOW, Repeat::STILL);
            let generations = since_first_close(ship, course).min(LONGEST_PAST);
            let mut cells = (NOW - generations..=NOW).flat_map(|it| ship.points_at(it));
            cells.all(|cell| !area.places.contains(&cell))
        })
    }
}

/// Returns how long ago `object` first came close to `course`, or 0 if it has not yet.
fn since_first_close(object: &Object, course: Course) -> u64 {
    let first = Course::of(object).encounter(course).map_or(NOW.into(), |close| *close.start());
    i128::from(NOW).saturating_sub(first).clamp(0, NOW.into()) as u64
}

/// The places that have a neighbour in common with some cells.
pub struct Surroundings {
    /// The bounds of those cells.
    bounds: Rect,
    places: FxHashSet<Point>,
}

impl Surroundings {
    pub fn of(cells: &Cells) -> Self {
        let around = |cell| Rect::at(cell, 1, 1).grown(REACH).points();
        Self {
            bounds: cells.bounds().unwrap_or(Rect::centred(1, 1)),
            places: cells.points().flat_map(around).collect(),
        }
    }
}
