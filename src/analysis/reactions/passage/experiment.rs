//! Finds out what a part does by sending ships into it.
//!
//! They are sent in one by one, far apart, until the part is as it was. A semi-Snark takes two. The
//! same ships are then sent twice over, ever closer together, until something goes wrong.

use super::{Output, Passage};
use crate::analysis::fate::{Analysis, analyze_without_facts};
use crate::analysis::objects::census::{self, CensusEntry};
use crate::analysis::objects::past::Past;
use crate::analysis::probe::Probe;
use crate::analysis::reactions::contact::{self, is_whole};
use crate::analysis::reactions::fixtures;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Result};

/// The first ship must have done all that it does within so many generations.
const LONGEST_PASSAGE: u64 = 4000;
/// The most ships that it may take until the part is as it was.
const MOST_SHIPS_IN: u64 = 4;
/// Ships are far apart if they are this many generations more than twice the time that one takes.
const SPARE_TIME: u64 = 128;

/// A part, and the ship that is sent into it.
pub struct Experiment {
    /// The part alone.
    pub part: Snapshot,
    pub period: u64,
    pub ship: Past,
}

/// The ships that come out for one that goes in.
struct Salvo {
    /// How long after the first that one was sent in.
    lag: u64,
    ships: Vec<CensusEntry>,
    /// A generation by which they are all that is left beside the part.
    settled_by: u64,
}

impl Experiment {
    /// `kind` is the census of the ship.
    pub fn passage(&self, kind: CensusEntry, resources: &Resources) -> Result<Option<Passage>> {
        let first = self.analyze(1, 0, resources)?;
        let Some(settled_at) = first.settled_at().filter(|_| self.spares_most(&first)) else {
            return Ok(None);
        };
        let ship = self.ship.cells_before(0);
        let end = settled_at + 1;
        let Some(contact) = contact::watch(&self.part, &ship, end..end, resources)? else {
            return Ok(None);
        };
        let hit_at = contact.hit_at;
        let wide =
            (2 * settled_at.saturating_sub(hit_at) + SPARE_TIME).next_multiple_of(self.period);
        let Some(salvos) = self.salvos(first, wide, resources)? else { return Ok(None) };

        let ships_in = salvos.len() as u64;
        let start = self.with_ships(ships_in, wide)?;
        let probe = &mut Probe::new(&start, resources);
        let mut outputs = Vec::new();
        for salvo in &salvos {
            outputs.extend(salvo.outputs(hit_at, probe)?);
        }
        let mut repeat_time = None;
        for gap in (self.period..=wide).rev().step_by(self.period as usize) {
            if !self.works_with(gap, &salvos, probe)? {
                break;
            }
            repeat_time = Some(gap);
        }
        let track = kind.tracks().flatten().next();
        let rule = self.part.rule.clone();
        Ok(track.map(|track| Passage {
            ship: kind,
            track,
            hit_at,
            ships_in,
            outputs,
            repeat_time,
            rule,
        }))
    }

    /// Returns so many ships, each `gap` generations behind the last.
    fn ships(&self, count: u64, gap: u64) -> Past {
        (1..count).fold(self.ship.clone(), |all, index| all.with(&self.ship.delayed(index * gap)))
    }

    fn with_ships(&self, count: u64, gap: u64) -> Result<Snapshot> {
        let board = self.part.board.painted(&self.ships(count, gap).cells_before(0), true)?;
        Ok(Snapshot { board, ..self.part.clone() })
    }

    fn analyze(&self, count: u64, gap: u64, resources: &Resources) -> Result<Analysis> {
        analyze_without_facts(
            &self.with_ships(count, gap)?,
            LONGEST_PASSAGE + count * gap,
            resources,
        )
    }

    /// Returns what stays in its place in the end, as it would be at the part's first generation.
    fn standing(&self, analysis: &Analysis) -> Cells {
        let objects = fixtures::standing(analysis, self.part.generation);
        objects.fold(Cells::default(), |all, cells| all.union(&cells))
    }

    /// Returns whether most of the part is still there, so that another ship might mend it.
    fn spares_most(&self, analysis: &Analysis) -> bool {
        let changed = self.standing(analysis).differences(&self.part.board.cells());
        changed.population() < self.part.board.population() && !analysis.fate().is_a_source()
    }

    /// Returns what comes out for each ship, if they come `gap` generations apart, until the part
    /// is as it was. Returns `None` if it never is. `first` is the analysis with one ship.
    fn salvos(
        &self,
        first: Analysis,
        gap: u64,
        resources: &Resources,
    ) -> Result<Option<Vec<Salvo>>> {
        let mut salvos = Vec::new();
        let mut earlier = Vec::new();
        let mut analysis = first;
        for count in 1..=MOST_SHIPS_IN {
            let Some(settled_by) = analysis.settled_at().filter(|_| self.spares_most(&analysis))
            else {
                break;
            };
            let mut ships = census::without(analysis.census(), &earlier, settled_by);
            ships.retain(CensusEntry::moves);
            salvos.push(Salvo { lag: (count - 1) * gap, ships, settled_by });
            if self.standing(&analysis) == self.part.board.cells() {
                return Ok(Some(salvos));
            }
            earlier = analysis.census().to_vec();
            analysis = self.analyze(count + 1, gap, resources)?;
        }
        Ok(None)
    }

    /// Returns whether twice the ships that give the `salvos`, each `gap` generations behind the
    /// last, give the same twice over.
    fn works_with(&self, gap: u64, salvos: &[Salvo], probe: &mut Probe) -> Result<bool> {
        let count = 2 * salvos.len() as u64;
        if !self.ships(count, gap).is_untouched(probe)? {
            return Ok(false);
        }
        let slowest = salvos.iter().map(|it| it.settled_by - self.part.generation).max();
        let age = (slowest.unwrap_or(0) + count * gap).next_multiple_of(self.period);
        let end = probe.after(&self.with_ships(count, gap)?, age)?;
        let mut expected = self.part.board.cells();
        for (salvo, index) in salvos.iter().cycle().zip(0..count) {
            let generation = end.generation + salvo.lag - index * gap;
            let ships = salvo.ships.iter().flat_map(|kind| kind.cells_at(generation));
            expected = ships.fold(expected, |all, ship| all.union(&ship));
        }
        Ok(end.board.cells() == expected)
    }
}

impl Salvo {
    /// Describes its ships. The probe's run has them, and its first ship hits at `hit_at`.
    fn outputs(&self, hit_at: u64, probe: &mut Probe) -> Result<Vec<Output>> {
        let mut outputs = Vec::new();
        for kind in &self.ships {
            for (index, track) in kind.tracks().flatten().enumerate() {
                let stands_free = |_: &mut Probe, now: &Snapshot| {
                    let cells = kind.cells_at(now.generation).nth(index).unwrap_or_default();
                    Ok(is_whole(&Board::Plane(cells), &now.board))
                };
                let hit = probe.after(probe.start, hit_at + self.lag - probe.start.generation)?;
                let born = probe.first_where(&hit, self.settled_by, stands_free)?;
                outputs.push(Output {
                    ship: kind.clone(),
                    track: track.shifted(Point::ORIGIN, -(self.lag as i64)),
                    delay: born.generation - hit.generation,
                });
            }
        }
        Ok(outputs)
    }
}
