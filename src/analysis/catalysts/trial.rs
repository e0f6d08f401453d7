//! Running one placement to its end, to see whether the part survives.
//!
//! Nearly every placement destroys the part, and proving a fate is slow. So the run first jumps far
//! ahead, and is dropped unless the part is there. Only the few that pass are analysed, and watched
//! step by step.

use std::ops::ControlFlow;

use super::{CatalystSearch, IsCancelled};
use crate::analysis::contact::{self, Contact, Recovery, is_whole};
use crate::analysis::probe::Probe;
use crate::analysis::{CensusEntry, DEFAULT_LIMIT, Fate, analyze, lcm};
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Result};

/// A part has so many generations to recover from a reaction that comes to an end.
pub const PATIENCE: u64 = 4096;
/// If the seed goes on for ever, as a gun does, a part has only this long.
const PATIENCE_WITH_A_STREAM: u64 = 100;
/// The part may have become a piece of an oscillator, and be whole only now and then. So it is
/// looked for at a few generations.
const FURTHER_LOOKS: [u64; 3] = [7, 11, 13];

/// What comes of a placement that the part survives.
#[derive(Debug, Clone)]
pub struct TrialOutcome {
    /// The generations from the hit until the part has recovered.
    pub recovers_after: u64,
    /// Whether it goes on being hit for ever, and recovers each time.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub is_hit_again: bool,
    /// The fate, the period and the census of all but the part. They include it if the rest can't
    /// do without it.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub fate: Fate,
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub period: Option<u64>,
    pub objects: Vec<CensusEntry>,
}

impl CatalystSearch {
    /// Runs the seed and the part together, and returns what comes of it. `part` has the cells at
    /// the generation of `seed`, which is the last before the hit. Returns `None` unless it is
    /// proved to survive.
    pub(super) fn try_out(
        &self,
        seed: &Snapshot,
        part: &Cells,
        period: u64,
        is_cancelled: IsCancelled,
    ) -> Result<Option<TrialOutcome>> {
        let resources = self.resources_of_a_thread();
        let observer = &mut |_| {
            if is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let both = &Snapshot { board: seed.board.painted(part, true)?, ..seed.clone() };
        if !self.seems_to_survive(part, period, &mut Probe::new(both, resources, observer))? {
            return Ok(None);
        }
        let analysis = analyze(both, DEFAULT_LIMIT, resources, observer)?;
        let Some(steady_from) = analysis.steady_from() else { return Ok(None) };
        // The end is one full period that starts after the hit, and ends with the part in its first
        // phase.
        let full_period = lcm(analysis.period().unwrap_or(1), period);
        let age = (steady_from - seed.generation + 2 * full_period).next_multiple_of(period);
        let end = seed.generation + age - full_period + 1..seed.generation + age + 1;
        let Some(Contact { hit_at, recovery }) =
            contact::watch(seed, part, end, resources, observer)?
        else {
            return Ok(None);
        };
        let (recovered_at, rest) = match recovery {
            Recovery::Never => return Ok(None),
            Recovery::EachTime(at) => (at, analysis),
            Recovery::ForGood(at) => {
                let last = Probe::new(both, resources, observer).after(both, age)?;
                let rest = Snapshot { board: last.board.painted(part, false)?, ..last };
                let alone = analyze(&rest, 0, resources, observer)?;
                (at, if alone.settled_at().is_some() { alone } else { analysis })
            }
        };
        Ok(Some(TrialOutcome {
            recovers_after: recovered_at.saturating_sub(hit_at).max(1),
            is_hit_again: matches!(recovery, Recovery::EachTime(_)),
            fate: rest.fate,
            period: rest.period,
            objects: rest.census,
        }))
    }

    /// Returns whether the part is still whole after a long jump, which is a cheap test before the
    /// proof. If the seed repeats, a part that copes with it is whole just before each hit. So the
    /// jump is by a multiple of both periods, and of two for a part that catches one glider and
    /// lets the next clear it.
    fn seems_to_survive(&self, part: &Cells, period: u64, probe: &mut Probe) -> Result<bool> {
        let (patience, further_looks) = match self.seed_alone.fate() {
            Fate::Gun | Fate::Oscillator => (PATIENCE_WITH_A_STREAM, &[][..]),
            _ => (PATIENCE, &FURTHER_LOOKS[..]),
        };
        let jump =
            patience.next_multiple_of(2 * lcm(self.seed_alone.period().unwrap_or(1), period));
        let (mut universe, part) = (probe.run(probe.start), Board::Plane(part.clone()));
        let mut age = 0;
        while age < jump {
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

    fn resources_of_a_thread(&self) -> Resources {
        Resources { threads: Some(std::num::NonZeroUsize::MIN), ..self.resources }
    }
}
