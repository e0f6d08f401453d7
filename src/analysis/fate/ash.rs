//! Proves that a pattern has become ash: a set of objects that will never affect each other again.
//!
//! Objects with the same velocity are run together for one period, which shows that they leave each
//! other alone. Objects with different velocities are compared by their courses, which must never
//! come close again. The generation at which the pattern settled is then found by bisection.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Analysis, Fate};
use crate::analysis::objects::census;
use crate::analysis::objects::course::Course;
use crate::analysis::objects::object::{Object, cells_at};
use crate::analysis::objects::repeat::{Repeat, lcm};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Snapshot};
use crate::life::Result;

/// The proof is given up if objects of one velocity take longer than this to repeat all together.
const LONGEST_COMMON_PERIOD: u64 = 1 << 20;
/// Objects are listed by their places, so this many in a row mostly lie close together.
const OBJECTS_IN_A_BUNDLE: usize = 32;

/// Tries to prove that `objects`, which are the whole pattern at `generation`, never meet again.
/// Returns `None` if some of them may.
pub fn prove(objects: &[Object], generation: u64, probe: &mut Probe) -> Result<Option<Analysis>> {
    let convoys = convoys(objects);
    let near_misses = near_misses(&convoys, probe)?;
    if near_misses.iter().any(|close| *close.end() >= generation.into())
        || !keep_formation(&convoys, generation, probe)?
    {
        return Ok(None);
    }
    let settled = first_settled(objects, &near_misses, generation, probe)?;
    let census = census::tally(objects, probe.rule());
    // If all the objects have one velocity, the pattern repeats as a whole. Otherwise it is ash,
    // whose period is that of the objects that stay in place.
    Ok(Some(match convoys.as_slice() {
        [only] => {
            let period = common_period(only.iter().copied());
            let repeat = Repeat { period, displacement: only[0].repeat().travel(period) };
            Analysis::repeating(&settled, repeat, census, probe)?
        }
        _ => {
            let period = convoys
                .iter()
                .find(|convoy| !convoy[0].moves())
                .map(|convoy| common_period(convoy.iter().copied()));
            Analysis { period, census, ..Analysis::settled(Fate::Ash, &settled) }
        }
    }))
}

/// Returns the generation at which the pattern settled into `objects`. They are known to be the
/// whole pattern from `generation` on.
pub fn settled_at(objects: &[Object], generation: u64, probe: &mut Probe) -> Result<u64> {
    let near_misses = near_misses(&convoys(objects), probe)?;
    Ok(first_settled(objects, &near_misses, generation, probe)?.generation)
}

/// Sorts the objects into *convoys*, which are groups with the same velocity.
pub fn convoys<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<Vec<&'a Object>> {
    let mut convoys: Vec<Vec<&Object>> = Vec::new();
    for object in objects {
        match convoys.iter_mut().find(|convoy| convoy[0].keeps_pace_with(object)) {
            Some(convoy) => convoy.push(object),
            None => convoys.push(vec![object]),
        }
    }
    convoys
}

/// Returns the number of generations after which all the objects are in the same phases again.
pub fn common_period<'a>(objects: impl IntoIterator<Item = &'a Object>) -> u64 {
    objects.into_iter().map(|object| object.cycle.period()).fold(1, lcm)
}

/// Returns whether the objects within each convoy leave each other alone. They stay as close as
/// they are, so it is enough to run them for one period.
pub fn keep_formation(
    convoys: &[Vec<&Object>],
    generation: u64,
    probe: &mut Probe,
) -> Result<bool> {
    for convoy in convoys {
        let period = common_period(convoy.iter().copied());
        let at = |generation| cells_at(convoy.iter().copied(), generation);
        let start = probe.isolated(at(generation));
        if period > LONGEST_COMMON_PERIOD
            || probe.after(&start, period)?.board != Board::Plane(at(generation + period))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns the stretches of time, past and future, in which objects of different velocities are
/// close to each other.
pub fn near_misses(
    convoys: &[Vec<&Object>],
    probe: &mut Probe,
) -> Result<Vec<RangeInclusive<i128>>> {
    let mut near_misses = Vec::new();
    let mut earlier: Vec<Bundle> = Vec::new();
    for convoy in convoys {
        let bundles = Vec::from_iter(convoy.chunks(OBJECTS_IN_A_BUNDLE).map(Bundle::of));
        for bundle in &bundles {
            probe.check()?;
            for other in earlier.iter().filter(|other| other.may_be_met_by(bundle.all)) {
                for course in bundle.courses.iter().filter(|it| other.may_be_met_by(**it)) {
                    near_misses.extend(other.courses.iter().filter_map(|&it| course.encounter(it)));
                }
            }
        }
        earlier.extend(bundles);
    }
    Ok(near_misses)
}

/// Some objects of one convoy. Most other objects pass far from all of them, which one comparison
/// with the course of `all` shows.
struct Bundle {
    courses: Vec<Course>,
    all: Course,
}

impl Bundle {
    fn of(objects: &[&Object]) -> Self {
        let courses = Vec::from_iter(objects.iter().map(|object| Course::of(object)));
        Self { all: courses.iter().fold(courses[0], |all, &it| all.along_with(it)), courses }
    }

    fn may_be_met_by(&self, course: Course) -> bool {
        course.encounter(self.all).is_some()
    }
}

/// Returns the snapshot of the first generation from which the pattern consists of just its final
/// `objects`, each where it would be if it were run backwards. That is already known to hold at the
/// generation `known`.
fn first_settled(
    objects: &[Object],
    near_misses: &[RangeInclusive<i128>],
    known: u64,
    probe: &mut Probe,
) -> Result<Snapshot> {
    let is_settled = |now: &Snapshot| now.board == Board::Plane(cells_at(objects, now.generation));
    let mut settled = probe.first_where(probe.start, known, |_, now| Ok(is_settled(now)))?;
    // Bisecting assumes that a pattern which has settled stays so. But two objects that pass close
    // by may disturb each other for a while and then recover, so those generations are checked.
    let (first, last) = (i128::from(settled.generation), i128::from(known));
    let doubtful: BTreeSet<i128> = near_misses
        .iter()
        .flat_map(|close| *close.start().max(&first)..=*close.end().min(&last))
        .collect();
    let mut universe = probe.universe_at(&settled);
    for generation in doubtful.into_iter().map(|generation| generation as u64) {
        if generation < settled.generation {
            continue;
        }
        let ahead = generation - universe.generation();
        probe.advance(&mut universe, ahead)?;
        if !is_settled(&universe.snapshot()) {
            settled =
                probe.first_where(&universe.snapshot(), known, |_, now| Ok(is_settled(now)))?;
        }
    }
    Ok(settled)
}
