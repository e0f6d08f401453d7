//! The search for a fate on the plane.
//!
//! Trying a proof is costly, so it is tried only when the population suggests one. The search goes
//! in rounds: it *samples* the population in each of some generations, tries a proof if its changes
//! repeat, and otherwise skips ahead. Samples and skips both grow with the age of the pattern.
//! A period that is too long for any sample is found by comparing cells (see `recurrence.rs`).

use super::attempt::{Attempt, GLIDER_PERIOD};
use super::growth::GrowthLog;
use super::recurrence::{Checkpoints, Recurrence, are_repetitive};
use super::{Analysis, Fate, UnknownReason};
use crate::analysis::probe::Probe;
use crate::engine::Universe;
use crate::life::count::grouped;
use crate::life::{Error, Result};

/// The shortest and the longest sample, in generations. A period is noticed only if a sample holds
/// it twice.
const SHORTEST_SAMPLE: u64 = 32;
const LONGEST_SAMPLE: u64 = 4096;
/// The most cells in one sample, summed over its generations. A sample is shortened to stay within
/// this, as estimated from the population at its start.
const MOST_SAMPLED_CELLS: u128 = 50_000_000;
/// Scattered cells, such as gliders, are dearer to step. So each square of 64×64 that has any
/// counts as at least this many. That is looked into only from the population below on.
const CELLS_PER_BLOCK: u128 = 48;
const LEAST_CELLS_TO_MEASURE: u128 = 1000;
/// Under a rule with more states or a longer range, one cell counts as this many towards that
/// limit.
const COST_OF_OTHER_FAMILIES: u128 = 16;
/// The pattern's age is divided by these to give the length of a sample, and of a skip.
const SAMPLE_PARTS_OF_AGE: u64 = 2;
const SKIP_PARTS_OF_AGE: u64 = 4;
/// Once samples are as long as they get, a further round can only find a fate that has set in since
/// the last. The last round finds that too, so the skip is then this many times the age.
const SKIP_AGES_AFTER_THE_LONGEST_SAMPLE: u64 = 5;
/// A population may grow for ever with no proof to be had, and each round costs more. So after a
/// failed try or a longest sample, the skip of a growing pattern is this many times its age.
const SKIP_AGES_WHILE_GROWING: u64 = 2;
/// A skip ends early once the population has grown by this factor.
const MOST_GROWTH_IN_A_SKIP: u128 = 3;

/// In a pattern whose period is longer than any sample, objects are looked for up to this period.
const LONGEST_PERIOD_OF_A_PART: u64 = 128;

/// Looks for a fate up to the generation `horizon`, and notes the population in `log` on the way.
/// The last round starts at or after the horizon and takes a long sample, to find a fate that set
/// in just before it.
pub fn search(probe: &mut Probe, horizon: u64, log: &mut GrowthLog) -> Result<Option<Analysis>> {
    let universe = probe.universe_at(probe.start);
    let checkpoints = Checkpoints::new(horizon);
    let mut search = Search { universe, horizon, log, checkpoints, effort: 1 };
    loop {
        let is_last_round = search.universe.generation() >= horizon;
        let skip = match search.round(is_last_round, probe)? {
            Round::End(analysis) => return Ok(Some(*analysis)),
            Round::Skip(generations) => generations,
        };
        if search.checkpoints.found.is_none() {
            if is_last_round {
                search.checkpoints.look_past_the_horizon(probe)?;
            } else {
                search.skip(skip, probe)?;
            }
        }
        if let Some(recurrence) = search.checkpoints.found {
            return search.conclude(recurrence, probe).map(Some);
        } else if is_last_round {
            return Ok(None);
        }
    }
}

struct Search<'a> {
    universe: Universe,
    horizon: u64,
    log: &'a mut GrowthLog,
    checkpoints: Checkpoints,
    /// See [`Attempt`].
    effort: u64,
}

/// How a round has ended.
enum Round {
    /// The search is over.
    End(Box<Analysis>),
    /// The next round should start after so many generations.
    Skip(u64),
}

impl Search<'_> {
    fn age(&self, probe: &Probe) -> u64 {
        self.universe.generation() - probe.start.generation
    }

    /// Advances the pattern, but stops early if it recurs or has a burst of growth. One that is
    /// growing will hardly recur, and gets no checkpoints.
    fn skip(&mut self, generations: u64, probe: &mut Probe) -> Result<()> {
        let goal = self.horizon.min(self.universe.generation().saturating_add(generations));
        let most_cells = self.universe.population().saturating_mul(MOST_GROWTH_IN_A_SKIP);
        while self.universe.generation() < goal && self.checkpoints.found.is_none() {
            // The population is looked at where the age is a round number in binary, and at least
            // twice in each doubling.
            let age = self.age(probe);
            let unit = 1 << (age / 2).max(SHORTEST_SAMPLE).ilog2();
            let generations = (unit - age % unit).min(goal - self.universe.generation());
            match self.log.growth() {
                Some(_) => probe.explore(&mut self.universe, generations)?,
                None => self.checkpoints.explore(&mut self.universe, generations, probe)?,
            }
            if self.universe.population() > most_cells {
                break;
            }
        }
        Ok(())
    }

    /// Takes a sample, and tries a proof if that suggests one. It fails if the pattern has too many
    /// cells to go on with.
    fn round(&mut self, is_the_last: bool, probe: &mut Probe) -> Result<Round> {
        let age = self.age(probe);
        let population = self.universe.population();
        self.log.record(age, population);
        let cost = if probe.rule().table().is_some() { 1 } else { COST_OF_OTHER_FAMILIES };
        let most_cells = MOST_SAMPLED_CELLS / cost / u128::from(SHORTEST_SAMPLE);
        if !is_the_last && self.log.seems_endless(self.horizon - probe.start.generation) {
            let reason = UnknownReason::KeepsGrowing(self.universe.generation());
            return Ok(Round::End(Box::new(Analysis::unknown(reason, self.log))));
        } else if population > most_cells {
            return self.skip_without_a_sample(probe).map(Round::Skip);
        }
        let is_growing = self.log.growth().is_some();

        let affordable = (MOST_SAMPLED_CELLS / cost / self.cost_in_cells(population)) as u64;
        let longest = affordable.clamp(SHORTEST_SAMPLE, LONGEST_SAMPLE);
        let wanted =
            if is_the_last { LONGEST_SAMPLE / cost as u64 } else { age / SAMPLE_PARTS_OF_AGE };
        let sampled = wanted.clamp(SHORTEST_SAMPLE, longest);
        // Single generations would undo what HashLife has learnt about long steps. So the longest
        // samples are taken from a copy of the run.
        let mut copy = (sampled == longest).then(|| probe.universe_at(&self.universe.snapshot()));
        let universe = copy.as_mut().unwrap_or(&mut self.universe);
        let changes = population_changes(universe, sampled, probe)?;
        if universe.population() == 0 {
            return Ok(Round::End(Box::new(extinction(universe.generation(), probe)?)));
        } else if !is_the_last && sampled < longest {
            self.log.record(age + sampled, universe.population());
        }
        let mut skip = match (sampled == longest, is_growing) {
            (false, _) => age / SKIP_PARTS_OF_AGE,
            (true, false) => age.saturating_mul(SKIP_AGES_AFTER_THE_LONGEST_SAMPLE),
            (true, true) => age.saturating_mul(SKIP_AGES_WHILE_GROWING),
        };
        if let Some(period) = period_of(&changes) {
            // The population grows if its changes over one period do not add up to zero.
            let grows = changes[changes.len() - period..].iter().sum::<i128>() != 0;
            let now = &universe.snapshot();
            let attempt = Attempt { now, population_period: period as u64, sampled };
            let proof = if grows {
                attempt.prove_an_emitter(&mut self.effort, probe)?
            } else {
                attempt.prove_ash(&mut self.effort, &mut self.checkpoints, probe)?
            };
            if let Some(analysis) = proof {
                return Ok(Round::End(Box::new(analysis)));
            }
            skip = if grows { age.saturating_mul(SKIP_AGES_WHILE_GROWING) } else { skip };
        }
        // Without a copy, the sample itself has moved the run on.
        Ok(Round::Skip(if sampled == longest { skip.max(sampled) } else { skip }))
    }

    /// Returns what sampling one generation of a pattern with this `population` costs, counted in
    /// cells of a compact pattern.
    fn cost_in_cells(&self, population: u128) -> u128 {
        if population < LEAST_CELLS_TO_MEASURE {
            return population.max(1);
        }
        population
            .max(CELLS_PER_BLOCK * u128::from(self.universe.board().cells().tree_size().blocks))
    }

    /// Returns how far to skip when there are too many cells for even the shortest sample. HashLife
    /// can go on with a repetitive pattern that has not grown much, and a dense soup soon thins
    /// out. Any other pattern is given up.
    fn skip_without_a_sample(&mut self, probe: &mut Probe) -> Result<u64> {
        let age = self.age(probe);
        let population = self.universe.population();
        if population / 2 <= probe.start.board.population()
            && are_repetitive(&self.universe.board().cells())
        {
            return Ok(age.max(SHORTEST_SAMPLE));
        }
        let is_past_the_horizon = self.universe.generation() >= self.horizon;
        if self.log.growth().is_none() {
            probe.explore(&mut self.universe, (age / SKIP_PARTS_OF_AGE).max(SHORTEST_SAMPLE))?;
        }
        if self.universe.population() >= population || is_past_the_horizon {
            let generation = grouped(self.universe.generation());
            return Err(Error::limit(format!("too many cells at generation {generation}")));
        }
        Ok(0)
    }

    /// Returns the analysis of a pattern that has been seen to recur as a whole. It has a census if
    /// the pattern can be taken apart.
    fn conclude(&mut self, seen: Recurrence, probe: &mut Probe) -> Result<Analysis> {
        if self.universe.population() == 0 {
            return extinction(self.universe.generation(), probe);
        }
        let recurrence = self.checkpoints.shortest(seen, probe)?;
        // A very long period may well be that of several objects together, whose own are short.
        let (population_period, sampled) = match recurrence.repeat.period {
            period @ ..=LONGEST_SAMPLE => (period, LONGEST_SAMPLE),
            _ => (GLIDER_PERIOD, LONGEST_PERIOD_OF_A_PART),
        };
        let attempt = Attempt { now: &self.universe.snapshot(), population_period, sampled };
        let mut effort = 1;
        while population_period * effort <= sampled {
            let tried = effort;
            if let Some(analysis) = attempt.prove_ash(&mut effort, &mut self.checkpoints, probe)? {
                return Ok(analysis);
            } else if effort == tried {
                break;
            }
        }
        self.checkpoints.conclude(recurrence, probe)
    }
}

/// Returns the analysis of a pattern that has died out by this `generation`.
fn extinction(generation: u64, probe: &mut Probe) -> Result<Analysis> {
    let end =
        probe.first_where(probe.start, generation, |_, now| Ok(now.board.population() == 0))?;
    Ok(Analysis::settled(Fate::Extinct, &end))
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
