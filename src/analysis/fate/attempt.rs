//! Tries the proof that suits a pattern on the plane whose population has begun to repeat.

use super::recurrence::{Checkpoints, Recurrence};
use super::{Analysis, ash, emitter};
use crate::analysis::objects::repeat::lcm;
use crate::analysis::objects::separate::separate;
use crate::analysis::probe::Probe;
use crate::engine::Snapshot;
use crate::life::Result;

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
/// No sample is long enough for more effort than this to be of use.
const MOST_EFFORT: u64 = 4096;

/// One try at a proof.
///
/// An object's period can be a multiple of the population's. So each proof is given an `effort`, a
/// factor by which it multiplies the longest period that it looks for. The effort starts at 1, is
/// kept from one try to the next, and is doubled whenever that period may have been too short.
pub struct Attempt<'a> {
    pub now: &'a Snapshot,
    /// The period of the changes in the population.
    pub population_period: u64,
    /// The length of the last sample, which is also the longest period to look for.
    pub sampled: u64,
}

impl Attempt<'_> {
    /// Tries to prove that the pattern is a gun or a puffer.
    pub fn prove_an_emitter(
        &self,
        effort: &mut u64,
        probe: &mut Probe,
    ) -> Result<Option<Analysis>> {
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
    pub fn prove_ash(
        &self,
        effort: &mut u64,
        checkpoints: &mut Checkpoints,
        probe: &mut Probe,
    ) -> Result<Option<Analysis>> {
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
                *effort = (*effort * 2).min(MOST_EFFORT);
                Ok(None)
            }
            None => self.repeats_as_a_whole(checkpoints, probe),
        }
    }

    /// Tries to prove that the whole pattern repeats. This is for a pattern that is too large to
    /// take apart, and so gets no census.
    fn repeats_as_a_whole(
        &self,
        checkpoints: &mut Checkpoints,
        probe: &mut Probe,
    ) -> Result<Option<Analysis>> {
        let from = self.now.generation;
        let mut latest = Checkpoints::new(from);
        latest.keep(self.now);
        for multiple in 1..=MOST_MULTIPLES_OF_THE_PERIOD {
            if let Some(repeat) =
                latest.recurs_after(from, multiple * self.population_period, probe)?
            {
                return checkpoints.conclude(Recurrence { from, repeat }, probe).map(Some);
            }
        }
        Ok(None)
    }
}
