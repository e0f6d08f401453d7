//! Running one placement to its end.
//!
//! Nearly every placement destroys a catalyst, and proving a fate is slow. So the run first jumps
//! far ahead, and is dropped unless the catalyst is there. Only the few that pass are analysed, and
//! watched step by step. A ship or a gun has an outcome in every placement.

use super::contact::{self, Contact, Recovery, is_whole};
use super::fixtures::Fixtures;
use super::outcome::Outcome;
use super::part::{Part, PartKind};
use super::seed_run::{Placement, SeedRun};
use crate::analysis::fate::emitter::GunOrPuffer;
use crate::analysis::fate::{Analysis, DEFAULT_LIMIT, Fate, analyze_without_facts};
use crate::analysis::objects::census::{self, CensusEntry};
use crate::analysis::objects::present;
use crate::analysis::objects::repeat::lcm;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Result};

/// A catalyst has so many generations to recover from a reaction that comes to an end, and what the
/// stream of a gun does has so many to settle.
const PATIENCE: u64 = 4096;
/// If the seed is a gun or an oscillator, and so may hit the part again and again, a part has only
/// about this long.
const PATIENCE_WITH_A_STREAM: u64 = 100;
/// The part may have become a piece of an oscillator, and be whole only now and then. So if it is
/// not whole after the jump, it is looked for again after each of these numbers of its own periods.
const FURTHER_LOOKS: [u64; 3] = [7, 11, 13];

/// A reaction that settles into this period, or a longer one, is taken to go on for ever.
const LONG_PERIOD: u64 = 16;
/// A trial is taken to explode if its population exceeds this number plus four times that of the
/// seed alone. The seed's population is taken at its start or late in its run, whichever is larger.
const EXPLOSIVE_POPULATION: u128 = 10_000;

/// What the trials of all parts against one seed have in common.
pub struct Trials {
    /// What becomes of the seed without any part.
    pub seed_alone: Analysis,
    fixtures: Fixtures,
    /// A trial whose population exceeds this is given up.
    explosive_population: u128,
    /// A trial gets a single thread, since the trials themselves run in parallel.
    resources: Resources,
}

impl Trials {
    /// Prepares for parts that meet `seed` within so many `generations`.
    pub fn new(
        seed: &Snapshot,
        seed_alone: Analysis,
        generations: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let at_first = seed.board.population();
        let later = match seed_alone.settled_at() {
            Some(_) => {
                Probe::new(seed, resources).after(seed, generations + PATIENCE)?.board.population()
            }
            None => at_first,
        };
        Ok(Self {
            fixtures: Fixtures::of(seed, &seed_alone),
            seed_alone,
            explosive_population: EXPLOSIVE_POPULATION + 4 * at_first.max(later),
            resources: resources.with_threads(1),
        })
    }

    pub(super) fn is_beside_a_fixture(&self, cell: Point) -> bool {
        self.fixtures.are_near(cell)
    }

    /// Returns what comes of `part` in this `placement`. Returns `None` for a catalyst that is not
    /// proved to survive, and for a gun that is in the seed's way before its stream is.
    pub(super) fn try_out(
        &self,
        run: &SeedRun,
        part: &Part,
        placement: Placement,
    ) -> Result<Option<Outcome>> {
        let seed = &run.snapshot_at(placement.age, &self.resources)?;
        match part.kind {
            PartKind::Catalyst => {
                let period = part.orientations[placement.pose.orientation].phases.len() as u64;
                self.try_a_catalyst(seed, &placement.cells_at_the_hit(part)?, period)
            }
            PartKind::Ship => self.try_a_ship(seed, &placement.cells_at_the_hit(part)?).map(Some),
            PartKind::Gun => self.try_a_gun(&run.seed, seed, part, placement),
        }
    }

    /// Looks `limit` generations ahead for the fate of `both`, which are a seed and a part. If they
    /// explode, it is unknown.
    pub fn fate_of(&self, both: &Snapshot, limit: u64) -> Result<Analysis> {
        let mut probe = Probe::new(both, &self.resources);
        if probe.outgrows(&mut probe.universe_at(both), PATIENCE, self.explosive_population)? {
            return Ok(Analysis::of_an_explosion());
        }
        analyze_without_facts(both, limit, &self.resources)
    }

    /// Returns all that can be said of `both` from their `analysis`, whatever the part is.
    fn outcome(&self, both: &Snapshot, analysis: &Analysis) -> Result<Outcome> {
        let probe = &mut Probe::new(both, &self.resources);
        let toll = self.fixtures.toll(analysis, probe)?;
        let wrecks_a_source = is_wrecked(self.seed_alone.source.as_ref(), analysis, probe)?;
        let has_an_end = !self.seed_alone.fate().is_a_source() && !analysis.fate().is_a_source();
        let settled_at =
            analysis.settled_at().filter(|_| has_an_end && analysis.period() < Some(LONG_PERIOD));
        Ok(Outcome {
            recovers_after: None,
            is_hit_again: toll.is_hit_again,
            closes_a_loop: false,
            wrecks_a_source,
            fixtures_lost: toll.lost,
            fate: analysis.fate(),
            settles_after: settled_at.map(|at| at.saturating_sub(both.generation)),
            period: analysis.period(),
            objects: analysis.census().to_vec(),
        })
    }

    /// Returns whether a ship that has this `outcome` goes round and round.
    fn is_a_loop(&self, outcome: &Outcome) -> bool {
        outcome.is_hit_again
            && outcome.fate == Fate::Oscillator
            && outcome.fixtures_lost == 0
            && !self.seed_alone.fate().is_a_source()
    }

    /// `ship` has the ship's cells at the generation of `seed`, which is the last before the hit.
    fn try_a_ship(&self, seed: &Snapshot, ship: &Cells) -> Result<Outcome> {
        let both = &Snapshot { board: seed.board.painted(ship, true)?, ..seed.clone() };
        let analysis = self.fate_of(both, DEFAULT_LIMIT)?;
        let outcome = self.outcome(both, &analysis)?;
        let objects = if !self.seed_alone.fate().is_a_source() {
            let generation = analysis.census_from().max(self.seed_alone.census_from());
            Some(census::without(analysis.census(), self.seed_alone.census(), generation))
        } else if outcome.wrecks_a_source {
            None
        } else {
            self.debris(both, &[seed], analysis.census_from())?
        };
        Ok(Outcome {
            closes_a_loop: self.is_a_loop(&outcome),
            objects: objects.unwrap_or(outcome.objects),
            ..outcome
        })
    }

    /// Returns the objects that `both` have at `generation`, and that none of the patterns has when
    /// it runs `alone`. The census of a gun or a puffer has only what that makes, so this compares
    /// cells.
    fn debris(
        &self,
        both: &Snapshot,
        alone: &[&Snapshot],
        generation: u64,
    ) -> Result<Option<Vec<CensusEntry>>> {
        let mut probe = Probe::new(both, &self.resources);
        let generations = generation - both.generation;
        let mut debris = probe.after(both, generations)?;
        for pattern in alone {
            debris.board.paint(&probe.after(pattern, generations)?.board.cells(), false)?;
        }
        present::census(&debris, &self.resources)
    }

    /// `start` is the seed at age 0, and `seed` is its last generation before the hit.
    fn try_a_gun(
        &self,
        start: &Snapshot,
        seed: &Snapshot,
        part: &Part,
        placement: Placement,
    ) -> Result<Option<Outcome>> {
        let mut probe = Probe::new(start, &self.resources);
        let gun = placement.cells(part);
        let mut at_the_hit =
            |board: Board| probe.after(&Snapshot { board, ..start.clone() }, placement.age as u64);
        let gun_alone = at_the_hit(Board::new(start.board.space(), &gun, &self.resources)?)?;
        let both = &at_the_hit(start.board.painted(&gun, true)?)?;
        if both.board != seed.board.painted(&gun_alone.board.cells(), true)? {
            return Ok(None);
        }
        let analysis = self.fate_of(both, PATIENCE)?;
        let mut outcome = self.outcome(both, &analysis)?;
        let began = start.generation as i64 - placement.pose.phase as i64;
        let source = part.orientations[placement.pose.orientation].alone.source.as_ref();
        let source = source.map(|it| it.shifted(placement.offset, began)).transpose()?;
        let probe = &mut Probe::new(both, &self.resources);
        outcome.wrecks_a_source |= is_wrecked(source.as_ref(), &analysis, probe)?;
        outcome.objects.retain(CensusEntry::moves);
        if outcome.fixtures_lost > 0 && !outcome.wrecks_a_source {
            let debris = self.debris(both, &[seed, &gun_alone], analysis.census_from())?;
            outcome.objects.extend(debris.into_iter().flatten().filter(|kind| !kind.moves()));
        }
        Ok(Some(outcome))
    }

    /// `part` has the catalyst's cells at the generation of `seed`, which is the last before the
    /// hit, and `period` is its period.
    fn try_a_catalyst(
        &self,
        seed: &Snapshot,
        part: &Cells,
        period: u64,
    ) -> Result<Option<Outcome>> {
        let resources = &self.resources;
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
        let whole = self.outcome(both, &analysis)?;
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
        let outcome = Outcome {
            recovers_after: Some(recovered_at.saturating_sub(hit_at).max(1)),
            is_hit_again: matches!(recovery, Recovery::EachTime(_)),
            period: rest.period(),
            objects: rest.census().to_vec(),
            ..whole
        };
        let has_a_ship = self.seed_alone.census().iter().any(CensusEntry::moves);
        Ok(Some(Outcome { closes_a_loop: has_a_ship && self.is_a_loop(&outcome), ..outcome }))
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
        if probe.outgrows(&mut universe, jump, self.explosive_population)? {
            return Ok(false);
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

/// Returns whether there is a `source` in the probe's run, and it has stopped by the time of the
/// fate that `analysis` gives. If the fate is unknown, it is taken to.
fn is_wrecked(
    source: Option<&GunOrPuffer>,
    analysis: &Analysis,
    probe: &mut Probe,
) -> Result<bool> {
    Ok(match (source, analysis.steady_from()) {
        (Some(source), Some(steady_from)) => !source.is_still_at_work(steady_from, probe)?,
        (source, _) => source.is_some(),
    })
}
