//! The search for a fate on the plane.
//!
//! Trying a proof is costly, so it is tried only when the population suggests one. The search goes
//! in rounds: it *samples* the population in each of some generations, tries a proof if its changes
//! repeat, and otherwise skips ahead. Samples and skips both grow with the age of the pattern.

use super::growth::GrowthLog;
use super::{Analysis, Fate, ash, emitter};
use crate::analysis::objects::repeat::{Repeat, lcm};
use crate::analysis::objects::separate::separate;
use crate::analysis::probe::Probe;
use crate::engine::{Snapshot, Universe};
use crate::life::count::grouped;
use crate::life::{Error, Point, Result};

/// The shortest and the longest sample, in generations. A period is noticed only if a sample holds
/// it twice.
const SHORTEST_SAMPLE: u64 = 32;
const LONGEST_SAMPLE: u64 = 4096;
/// The most cells in one sample, summed over its generations. A sample is shortened to stay within
/// this, as estimated from the population at its start.
const MOST_SAMPLED_CELLS: u128 = 50_000_000;
/// Under a rule with more states or a longer range, one cell counts as this many towards that
/// limit.
const COST_OF_OTHER_FAMILIES: u128 = 16;
/// The pattern's age is divided by these to give the length of a sample, and of a skip.
const SAMPLE_PARTS_OF_AGE: u64 = 2;
const SKIP_PARTS_OF_AGE: u64 = 4;
/// A population may repeat its growth for ever with no proof to be had, and each try costs more.
/// So after a failed try at a growing pattern, the skip is this many times its age.
const SKIP_AGES_WHILE_GROWING: u64 = 2;

/// A glider's population never changes, but it takes this long to recur.
pub const GLIDER_PERIOD: u64 = 4;
/// Among the objects that a gun or a puffer leaves, periods are looked for up to this number times
/// the `effort` of the try (see `Attempt`).
const FIRST_OBJECT_PERIOD: u64 = 8;
/// Whatever the effort, they are looked for no further than this or the population's period,
/// whichever is longer.
const USUAL_OBJECT_PERIOD: u64 = 16;
/// Tries at proving a gun or a puffer do not raise the effort beyond this.
const MOST_EFFORT_ON_AN_EMITTER: u64 = 16;
/// A pattern that is compared as a whole may have up to this many times its population's period.
const MOST_MULTIPLES_OF_THE_PERIOD: u64 = 8;

/// Looks for a fate up to the generation `horizon`, and notes the population in `log` on the way.
/// The last round starts at or after the horizon and takes a long sample, to find a fate that set
/// in just before it.
pub fn search(probe: &mut Probe, horizon: u64, log: &mut GrowthLog) -> Result<Option<Analysis>> {
    let start = probe.start;
    let mut universe = probe.universe_at(start);
    let mut effort = 1;
    loop {
        let age = universe.generation() - start.generation;
        let is_last_round = universe.generation() >= horizon;
        log.record(age, universe.population());
        let cost = if start.rule.table().is_some() { 1 } else { COST_OF_OTHER_FAMILIES };
        let affordable = (MOST_SAMPLED_CELLS / cost / universe.population().max(1)) as u64;
        if affordable < SHORTEST_SAMPLE {
            // There are too many cells for even the shortest sample. A dense soup soon thins out,
            // so the search skips ahead for as long as the population falls, and gives up when it
            // does not.
            let population = universe.population();
            probe.explore(&mut universe, (age / SKIP_PARTS_OF_AGE).max(SHORTEST_SAMPLE))?;
            if universe.population() >= population || is_last_round {
                let generation = grouped(universe.generation());
                return Err(Error::limit(format!("too many cells at generation {generation}")));
            }
            continue;
        }
        let wanted =
            if is_last_round { LONGEST_SAMPLE / cost as u64 } else { age / SAMPLE_PARTS_OF_AGE };
        let sampled = wanted.clamp(SHORTEST_SAMPLE, LONGEST_SAMPLE).min(affordable);
        let changes = population_changes(&mut universe, sampled, probe)?;
        if !is_last_round {
            log.record(age + sampled, universe.population());
        }
        if universe.population() == 0 {
            let end = probe.first_where(start, universe.generation(), |_, now| {
                Ok(now.board.population() == 0)
            })?;
            return Ok(Some(Analysis::settled(Fate::Extinct, &end)));
        }
        let mut skip = age / SKIP_PARTS_OF_AGE;
        if let Some(period) = period_of(&changes) {
            // The population grows if its changes over one period do not add up to zero.
            let grows = changes[changes.len() - period..].iter().sum::<i128>() != 0;
            let attempt =
                Attempt { now: &universe.snapshot(), population_period: period as u64, sampled };
            let proof = if grows {
                attempt.prove_an_emitter(&mut effort, probe)
            } else {
                attempt.prove_ash(&mut effort, probe)
            };
            if let Some(analysis) = proof? {
                return Ok(Some(analysis));
            }
            skip = if grows { SKIP_AGES_WHILE_GROWING * age } else { skip };
        }
        if is_last_round {
            return Ok(None);
        }
        let skip = skip.min(horizon.saturating_sub(universe.generation()));
        probe.explore(&mut universe, skip)?;
    }
}

/// Advances `universe` by so many `generations`, and returns by how much the population changed in
/// each.
fn population_changes(
    universe: &mut Universe,
    generations: u64,
    probe: &mut Probe,
) -> Result<Vec<i128>> {
    let mut population = universe.population() as i128;
    let step = |_| {
        probe.explore(universe, 1)?;
        let before = std::mem::replace(&mut population, universe.population() as i128);
        Ok(population - before)
    };
    (0..generations).map(step).collect()
}

/// Returns the shortest period with which the later half of `changes` either repeats, or differs
/// from one period to the next by amounts that repeat.
///
/// The second case is the sign of a stream whose members swell and shrink in step, as lightweight
/// spaceships from a gun of even period do. Each new member widens the swings of the population by
/// the same amount.
pub fn period_of(changes: &[i128]) -> Option<usize> {
    // This gives the indices at which to test a `period`, for a test that compares so many
    // `periods`. It starts halfway through, or earlier if the periods need the room, and ends where
    // the test would run off the end. It is `None` if there are too few changes.
    let recent = |periods: usize, period: usize| {
        let length = (changes.len() / 2).max(periods * period);
        changes.len().checked_sub(length).map(|first| first..changes.len() - (periods - 1) * period)
    };
    (1..=changes.len() / 2).find(|&period| {
        let rise = |at: usize| changes[at + period] - changes[at];
        recent(2, period).is_some_and(|mut all| all.all(|at| rise(at) == 0))
            || recent(3, period).is_some_and(|mut all| all.all(|at| rise(at) == rise(at + period)))
    })
}

/// One try at a proof.
///
/// An object's period can be a multiple of the population's. So each proof is given an `effort`, a
/// factor by which it multiplies the longest period that it looks for. The effort starts at 1, is
/// kept from one try to the next, and is doubled whenever that period may have been too short.
struct Attempt<'a> {
    now: &'a Snapshot,
    /// The period of the changes in the population.
    population_period: u64,
    /// The length of the last sample, which is also the longest period to look for.
    sampled: u64,
}

impl Attempt<'_> {
    /// Tries to prove that the pattern is a gun or a puffer.
    fn prove_an_emitter(&self, effort: &mut u64, probe: &mut Probe) -> Result<Option<Analysis>> {
        let longest_period = (FIRST_OBJECT_PERIOD * *effort)
            .min(self.sampled)
            .min(self.population_period.max(USUAL_OBJECT_PERIOD));
        *effort = (*effort * 2).min(MOST_EFFORT_ON_AN_EMITTER);
        let Some(parts) = separate(self.now, longest_period, probe)? else { return Ok(None) };
        // `parts` describes the board at the end of the watch, so the board is taken there too.
        let now = probe.after(self.now, longest_period)?;
        emitter::prove(&now, &parts, self.population_period, longest_period, probe)
    }

    /// Tries to prove that the pattern is nothing but objects that will never meet. That covers a
    /// still life, an oscillator and a spaceship as well as ash.
    fn prove_ash(&self, effort: &mut u64, probe: &mut Probe) -> Result<Option<Analysis>> {
        let longest_period =
            (lcm(self.population_period, GLIDER_PERIOD) * *effort).min(self.sampled);
        let mut parts = separate(self.now, longest_period, probe)?;
        // If the pattern settled only during the watch, its last reactions may have put separate
        // objects in one group. So it is watched again from the end of that watch.
        if parts.as_ref().is_some_and(|it| it.non_objects.is_empty() && !it.lead_back_to(self.now))
        {
            parts = separate(&probe.after(self.now, longest_period)?, longest_period, probe)?;
        }
        match parts {
            Some(parts) if parts.non_objects.is_empty() => {
                ash::prove(&parts.objects, parts.generation, probe)
            }
            Some(_) => {
                *effort = (*effort * 2).min(LONGEST_SAMPLE);
                Ok(None)
            }
            None => self.repeats_as_a_whole(probe),
        }
    }

    /// Tries to prove that the whole pattern repeats. This is for a pattern that is too large to
    /// take apart, and so gets no census.
    fn repeats_as_a_whole(&self, probe: &mut Probe) -> Result<Option<Analysis>> {
        let corner = |snapshot: &Snapshot| {
            snapshot.board.bounds().map_or(Point::ORIGIN, |bounds| bounds.corner())
        };
        let recurs = |then: &Snapshot, later: &Snapshot, by: Point| {
            Ok(then.board.cells().moved(by)? == later.board.cells())
        };
        let mut later = self.now.clone();
        for period in
            (1..=MOST_MULTIPLES_OF_THE_PERIOD).map(|multiple| multiple * self.population_period)
        {
            later = probe.after(&later, self.population_period)?;
            let by = corner(&later) - corner(self.now);
            if recurs(self.now, &later, by)? {
                let settled =
                    probe.first_where(probe.start, self.now.generation, |probe, then| {
                        recurs(then, &probe.after(then, period)?, by)
                    })?;
                let repeat = Repeat { period, displacement: by };
                return Analysis::repeating(&settled, repeat, Vec::new(), probe).map(Some);
            }
        }
        Ok(None)
    }
}
