//! Running one placement to its end, to see whether the part survives.
//!
//! Nearly every placement destroys the part, and proving a fate is slow. So the run first jumps far
//! ahead, and is dropped unless the part is there. Only the few that pass are analysed, and watched
//! step by step.

use super::CatalystSearch;
use crate::analysis::fate::{DEFAULT_LIMIT, Fate, analyze_without_facts};
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::objects::repeat::lcm;
use crate::analysis::probe::Probe;
use crate::analysis::reactions::contact::{self, Contact, Recovery, is_whole};
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Result};

/// A part has so many generations to recover from a reaction that comes to an end.
pub const PATIENCE: u64 = 4096;
/// If the seed is a gun or an oscillator, and so may hit the part again and again, a part has only
/// about this long.
const PATIENCE_WITH_A_STREAM: u64 = 100;
/// The part may have become a piece of an oscillator, and be whole only now and then. So if it is
/// not whole after the jump, it is looked for again after each of these numbers of its own periods.
const FURTHER_LOOKS: [u64; 3] = [7, 11, 13];

/// What comes of a placement that the part survives.
#[derive(Debug, Clone)]
pub struct TrialOutcome {
    /// The generations from the hit until the part has recovered.
    pub recovers_after: u64,
    /// Whether it goes on being hit for ever, and recovers each time.
    pub is_hit_again: bool,
    /// Whether the seed is a gun or a puffer, and goes on working.
    pub spares_the_source: bool,
    /// This and the next field describe what is left once the part is taken away. They describe the
    /// whole, with the part, if it is hit again and again, or if the rest does not stay settled
    /// without it.
    pub period: Option<u64>,
    /// The census of the same cells.
    pub objects: Vec<CensusEntry>,
}

impl CatalystSearch {
    /// Runs the seed and the part together, and returns what comes of it. `part` has the part's
    /// cells at the generation of `seed`, which is the last before the hit, and `period` is the
    /// part's period. Returns `None` unless the part is proved to survive.
    pub(super) fn try_out(
        &self,
        seed: &Snapshot,
        part: &Cells,
        period: u64,
    ) -> Result<Option<TrialOutcome>> {
        // A trial gets a single thread, since the trials themselves run in parallel.
        let resources = &self.resources.with_threads(1);
        let both = &Snapshot { board: seed.board.painted(part, true)?, ..seed.clone() };
        if !self.seems_to_survive(part, period, &mut Probe::new(both, resources))? {
            return Ok(None);
        }
        let analysis = analyze_without_facts(both, DEFAULT_LIMIT, resources)?;
        let Some(steady_from) = analysis.steady_from() else { return Ok(None) };
        // `end` is the stretch of generations that is taken to show what happens for ever. It is
        // one full period of the steady run. At its last generation, `age` after the seed's, the
        // part is in the phase that `part` has, so that those cells can be taken away there.
        let full_period = lcm(analysis.period().unwrap_or(1), period);
        let age = (steady_from - seed.generation + 2 * full_period).next_multiple_of(period);
        let end = seed.generation + age - full_period + 1..seed.generation + age + 1;
        let Some(Contact { hit_at, recovery }) = contact::watch(seed, part, end, resources)? else {
            return Ok(None);
        };
        let spares_the_source =
            self.seed_alone.is_still_at_work(steady_from, &mut Probe::new(both, resources))?;
        let (recovered_at, rest) = match recovery {
            Recovery::Never => return Ok(None),
            Recovery::EachTime(at) => (at, analysis),
            Recovery::ForGood(at) => {
                let last = Probe::new(both, resources).after(both, age)?;
                let rest = Snapshot { board: last.board.painted(part, false)?, ..last };
                // The limit of 0 generations accepts only a rest that is already settled.
                let alone = analyze_without_facts(&rest, 0, resources)?;
                (at, if alone.settled_at().is_some() { alone } else { analysis })
            }
        };
        Ok(Some(TrialOutcome {
            recovers_after: recovered_at.saturating_sub(hit_at).max(1),
            is_hit_again: matches!(recovery, Recovery::EachTime(_)),
            spares_the_source,
            period: rest.period(),
            objects: rest.census().to_vec(),
        }))
    }

    /// Returns whether the part is still whole after a long jump, which is a cheap test before the
    /// proof.
    ///
    /// If the seed repeats, a part that copes with it is whole just before each hit, as it is at
    /// the start. So the jump is a multiple of both the seed's period and the part's. It is a
    /// multiple of twice that, because some parts are changed by one glider and restored by the
    /// next.
    fn seems_to_survive(&self, part: &Cells, period: u64, probe: &mut Probe) -> Result<bool> {
        let (patience, further_looks) = match self.seed_alone.fate() {
            Fate::Gun | Fate::Oscillator => (PATIENCE_WITH_A_STREAM, &[][..]),
            _ => (PATIENCE, &FURTHER_LOOKS[..]),
        };
        let jump =
            patience.next_multiple_of(2 * lcm(self.seed_alone.period().unwrap_or(1), period));
        let mut universe = probe.universe_at(probe.start);
        let part = Board::Plane(part.clone());
        let mut age = 0;
        while age < jump {
            // The jump is made in segments that double in length, to notice an explosion early.
            let segment = age.max(256).min(jump - age);
            probe.advance(&mut universe, segment)?;
            age += segment;
            if universe.population() > self.explosive_population {
                return Ok(false);
            }
        }
        for periods in further_looks {
            if is_whole(&part, &universe.board()) {
                break;
            }
            probe.advance(&mut universe, periods * period)?;
        }
        Ok(is_whole(&part, &universe.board()))
    }
}
