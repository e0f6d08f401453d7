//! The search for a fate on the plane. It follows the population for a while, tries a proof if
//! that keeps a rhythm, and otherwise skips ahead.

use super::probe::Probe;
use super::separate::separate;
use super::{Analysis, Fate, ash, gun, lcm};
use crate::engine::{Snapshot, Universe};
use crate::life::count::grouped;
use crate::life::{Error, Point, Result};

const SHORTEST_WATCH: u64 = 32;
const LONGEST_WATCH: u64 = 4096;
/// The most cells in one watch, summed over its generations.
const MOST_WATCHED_CELLS: u128 = 50_000_000;

pub fn search(probe: &mut Probe, horizon: u64) -> Result<Option<Analysis>> {
    let start = probe.start;
    let mut universe = probe.run(start);
    let mut patience = 1;
    loop {
        let (elapsed, is_last) =
            (universe.generation() - start.generation, universe.generation() >= horizon);
        let affordable = (MOST_WATCHED_CELLS / universe.population().max(1)) as u64;
        if affordable < SHORTEST_WATCH {
            // Too many to watch. A dense soup soon thins out, so it gets time while it does.
            let population = universe.population();
            probe.explore(&mut universe, (elapsed / 4).max(SHORTEST_WATCH))?;
            if universe.population() >= population || is_last {
                return Err(Error::limit(format!(
                    "too many cells at generation {}",
                    grouped(universe.generation())
                )));
            }
            continue;
        }
        let watch = if is_last {
            LONGEST_WATCH
        } else {
            (elapsed / 2).clamp(SHORTEST_WATCH, LONGEST_WATCH)
        }
        .min(affordable);
        let changes = population_changes(&mut universe, watch, probe)?;
        if universe.population() == 0 {
            let end = probe.first_where(start, universe.generation(), |_, now| {
                Ok(now.board.population() == 0)
            })?;
            return Ok(Some(Analysis::settled(Fate::Extinct, &end)));
        }
        let mut skip = elapsed / 4;
        if let Some(rhythm) = rhythm(&changes) {
            let grows = changes[changes.len() - rhythm..].iter().sum::<i128>() != 0;
            let attempt =
                Attempt { now: &universe.snapshot(), rhythm: rhythm as u64, watch, grows };
            if let Some(analysis) = attempt.prove(&mut patience, probe)? {
                return Ok(Some(analysis));
            }
            // A puffer keeps a rhythm for ever, and each look for a gun in it costs more.
            skip = if grows { 2 * elapsed } else { skip };
        }
        if is_last {
            return Ok(None);
        }
        let skip = skip.min(horizon.saturating_sub(universe.generation()));
        probe.explore(&mut universe, skip)?;
    }
}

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

/// The shortest period that the later half of `changes` keeps.
fn rhythm(changes: &[i128]) -> Option<usize> {
    (1..=changes.len() / 2).find(|&period| {
        let recent = &changes[changes.len() - (changes.len() / 2).max(2 * period)..];
        recent[period..] == recent[..recent.len() - period]
    })
}

struct Attempt<'a> {
    now: &'a Snapshot,
    rhythm: u64,
    watch: u64,
    grows: bool,
}

impl Attempt<'_> {
    /// An object's period can be a multiple of the population's. So each time some piece does not
    /// recur, `patience` doubles the longest period that is looked for.
    fn prove(&self, patience: &mut u64, probe: &mut Probe) -> Result<Option<Analysis>> {
        if self.grows {
            let watched = (8 * *patience).min(self.watch).min(self.rhythm.max(16));
            *patience = (*patience * 2).min(16);
            let Some(parts) = separate(self.now, watched, probe)? else { return Ok(None) };
            let now = probe.after(self.now, watched)?;
            return gun::prove(&now, parts, self.rhythm, watched, probe);
        }
        let watched = (lcm(self.rhythm, 4) * *patience).min(self.watch);
        match separate(self.now, watched, probe)? {
            Some(parts) if parts.rest.is_empty() => {
                ash::prove(&parts.objects, parts.generation, probe)
            }
            Some(_) => {
                *patience = (*patience * 2).min(LONGEST_WATCH);
                Ok(None)
            }
            None => self.repeats_as_a_whole(probe),
        }
    }

    /// For a pattern that is too large to take apart, and so has no census.
    fn repeats_as_a_whole(&self, probe: &mut Probe) -> Result<Option<Analysis>> {
        let corner = |snapshot: &Snapshot| {
            snapshot.board.bounds().map_or(Point::ORIGIN, |bounds| bounds.corner())
        };
        let recurs = |then: &Snapshot, later: &Snapshot, by: Point| {
            Ok(then.board.cells().moved(by)? == later.board.cells())
        };
        let mut later = self.now.clone();
        for period in (1..=8).map(|multiple| multiple * self.rhythm) {
            later = probe.after(&later, self.rhythm)?;
            let by = corner(&later) - corner(self.now);
            if recurs(self.now, &later, by)? {
                let settled =
                    probe.first_where(probe.start, self.now.generation, |probe, then| {
                        recurs(then, &probe.after(then, period)?, by)
                    })?;
                return Ok(Some(Analysis::repeating(&settled, period, by, Vec::new())));
            }
        }
        Ok(None)
    }
}
