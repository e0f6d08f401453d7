//! The object that is to be made, and how gliders that make it are aimed at its place.

use rustc_hash::FxHashSet;

use super::Synthesis;
use crate::analysis::fate::analyze_without_facts;
use crate::analysis::objects::past::Past;
use crate::analysis::probe::Probe;
use crate::analysis::reactions::check_the_rule;
use crate::engine::{Resources, Snapshot};
use crate::life::count::grouped;
use crate::life::{Cells, Error, Rect, Result};
use crate::solve::collisions::repeats_from;

/// The most cells that an object may have in all its phases together.
const MOST_CELLS: u128 = 100_000;
/// The longest period that a glider can have.
const LONGEST_GLIDER_PERIOD: u64 = 1000;

pub struct Target {
    object: Snapshot,
    period: u64,
    /// Each phase in each orientation, centred.
    shapes: FxHashSet<Cells>,
    populations: FxHashSet<u128>,
    resources: Resources,
}

impl Target {
    /// Refuses an `object` that does not repeat as a whole.
    pub fn new(object: &Snapshot, resources: &Resources) -> Result<Self> {
        let rule = &object.rule;
        check_the_rule(rule)?;
        let too_large = || {
            Error::limit(format!(
                "an object may have {} cells in all its phases",
                grouped(MOST_CELLS)
            ))
        };
        if object.board.population() > MOST_CELLS {
            return Err(too_large());
        }
        let Some((0, period)) = repeats_from(&analyze_without_facts(object, 0, resources)?) else {
            return Err(Error::invalid(format!(
                "these cells are no still life, oscillator or spaceship under {rule}, so nothing \
                 can leave them"
            )));
        };
        if object.board.population() * u128::from(period) > MOST_CELLS {
            return Err(too_large());
        }
        let mut probe = Probe::new(object, resources);
        let mut universe = probe.universe_at(object);
        let mut shapes = FxHashSet::default();
        let ways = rule.symmetries();
        for _ in 0..period {
            let phase = universe.board().cells().centred();
            shapes.extend(ways.iter().map(|&way| phase.turned(way).centred()));
            probe.advance(&mut universe, 1)?;
        }
        Ok(Self {
            object: object.clone(),
            period,
            populations: shapes.iter().map(Cells::population).collect(),
            shapes,
            resources: resources.with_threads(1),
        })
    }

    /// Returns the longer side of the object's box.
    pub fn side(&self) -> i64 {
        self.object.board.bounds().map_or(0, |it| it.width.max(it.height))
    }

    pub fn population(&self) -> u128 {
        self.object.board.population()
    }

    /// Returns whether some phase has this `population`.
    pub fn may_have(&self, population: u128) -> bool {
        self.populations.contains(&population)
    }

    /// Returns whether `cells` are the object, in any place, orientation and phase.
    pub fn is(&self, cells: &Cells) -> bool {
        self.may_have(cells.population()) && self.shapes.contains(&cells.centred())
    }

    /// Turns, moves and winds back the `gliders` so that they leave the object just as it is. They
    /// first touch at `hit_at`, and are to have made it by the generation `latest`.
    ///
    /// Returns the synthesis with the canonical form that it has just before that touch. Returns
    /// `None` if they leave something else, or can't have come from far away.
    pub fn aim(
        &self,
        gliders: &[&Cells],
        hit_at: u64,
        latest: u64,
    ) -> Result<Option<(Synthesis, Cells)>> {
        let probe = &mut Probe::new(&self.object, &self.resources);
        let Some(past) = untouched_past(gliders, probe)? else { return Ok(None) };
        let start = probe.isolated(past.cells_before(0));
        if !self.is(&probe.after(&start, latest)?.board.cells()) {
            return Ok(None);
        }
        let whole = probe.first_where(&start, latest, |_, now| Ok(self.is(&now.board.cells())))?;
        let touching = probe.after(&start, hit_at - 1)?.to_pattern(Default::default());
        let object = self.object.board.cells();
        let corner = |cells: &Cells| cells.bounds().map(Rect::corner).unwrap_or_default();
        let mut universe = probe.universe_at(&whole);
        for generation in whole.generation..whole.generation + self.period {
            let made = universe.board().cells();
            for way in self.object.rule.symmetries() {
                let turned = made.turned(way);
                let by = corner(&object) - corner(&turned);
                if turned.moved(by)? != object {
                    continue;
                }
                let generations = generation.next_multiple_of(self.period);
                let aimed = past.cells_before(generations - generation).turned(way).moved(by)?;
                let aimed = probe.isolated(aimed);
                // A rule file may treat some orientations differently.
                if probe.after(&aimed, generations)?.board == self.object.board {
                    let synthesis = Synthesis {
                        pattern: aimed.to_pattern(Default::default()),
                        gliders: gliders.len(),
                        generations,
                        duration: whole.generation.saturating_sub(hit_at),
                    };
                    return Ok(Some((synthesis, touching.canonical().cells)));
                }
            }
            probe.advance(&mut universe, 1)?;
        }
        Ok(None)
    }
}

/// Returns the past of the `gliders`, unless they have touched in it.
fn untouched_past(gliders: &[&Cells], probe: &mut Probe) -> Result<Option<Past>> {
    let each = gliders.iter().map(|it| Past::of_a_cycle(it, LONGEST_GLIDER_PERIOD, probe));
    let each: Option<Vec<Past>> = each.collect::<Result<_>>()?;
    match each.and_then(|each| each.into_iter().reduce(|all, one| all.with(&one))) {
        Some(past) if past.is_untouched(probe)? => Ok(Some(past)),
        _ => Ok(None),
    }
}
