//! What a reflector, an eater or a converter does to a spaceship: what comes out, how much later,
//! and how soon the next ship may follow.

mod experiment;

use std::collections::BTreeSet;

use experiment::Experiment;

use super::fixtures::Fixtures;
use crate::analysis::fate::Analysis;
use crate::analysis::objects::census::{self, CensusEntry};
use crate::analysis::objects::compass::compass;
use crate::analysis::objects::object::{CycleFinder, Object, Piece, cells_at};
use crate::analysis::objects::past::Past;
use crate::analysis::objects::separate::separate_with;
use crate::analysis::objects::track::Track;
use crate::analysis::probe::Probe;
use crate::engine::{Resources, Snapshot};
use crate::life::count::{counted, grouped};
use crate::life::{Point, Result, Rule, Space};

/// A pattern with more cells is not looked into.
const MOST_CELLS: u128 = 4000;
/// Nor is one with more ships, or a part with a longer period, or a ship with a longer one.
const MOST_SHIPS: usize = 4;
const LONGEST_PERIOD: u64 = 256;
const LONGEST_PERIOD_OF_A_SHIP: u64 = 16;
/// A ship that is in several pieces is told from the part by watching it for so many generations.
const WATCH: u64 = 4;

/// What a still or periodic part does to the spaceship that is on its way in.
#[derive(Debug, Clone)]
pub struct Passage {
    /// The kind of that ship.
    pub ship: CensusEntry,
    /// The line along which it comes.
    pub track: Track,
    /// The first generation at which it has affected the part.
    pub hit_at: u64,
    /// How many such ships it takes until the part is as it was.
    pub ships_in: u64,
    /// The ships that come out for those. There are none from an eater.
    pub outputs: Vec<Output>,
    /// The fewest generations between ships at which the part works, and works at every longer gap
    /// that its period allows. There is none if no second ship can follow.
    pub repeat_time: Option<u64>,
    rule: Rule,
}

/// A spaceship that comes out of a part.
#[derive(Debug, Clone)]
pub struct Output {
    /// Its kind.
    pub ship: CensusEntry,
    /// Its line, as if the ship that sets it off were the one that is on its way in.
    pub track: Track,
    /// The generations from that ship's hit until this one stands free.
    pub delay: u64,
}

impl Passage {
    /// Returns `None` unless `start` is a still life or an oscillator, with a spaceship that hits
    /// it and leaves it whole. It is taken to be on the plane.
    pub fn of(start: &Snapshot, resources: &Resources) -> Result<Option<Self>> {
        if start.board.population() > MOST_CELLS || start.rule.has_b0() {
            return Ok(None);
        }
        let start =
            &if start.board.space() == Space::Plane { start.clone() } else { start.on_the_plane() };
        let probe = &mut Probe::new(start, resources);
        for find_the_objects in [objects_in_one_piece, objects_that_are_watched] {
            let mut ships = find_the_objects(probe)?;
            ships.retain(Object::moves);
            let part = start.board.painted(&cells_at(&ships, start.generation), false)?;
            let part = Snapshot { board: part, ..start.clone() };
            if !(1..=MOST_SHIPS).contains(&ships.len()) {
                continue;
            }
            let Some(period) = period_in_place(&part, probe)? else { continue };
            let mut passages = Vec::new();
            for ship in ships {
                let kind = census::tally(std::slice::from_ref(&ship), &start.rule).remove(0);
                let cells = cells_at([&ship], start.generation);
                if let Some(ship) = Past::of_a_cycle(&cells, LONGEST_PERIOD_OF_A_SHIP, probe)? {
                    let experiment = Experiment { part: part.clone(), period, ship };
                    passages.extend(experiment.passage(kind, resources)?);
                }
            }
            return Ok(passages.into_iter().min_by_key(|passage| passage.hit_at));
        }
        Ok(None)
    }

    /// Does as [`Self::of`] does, but is quick to return `None` if the `analysis` of `start` shows
    /// that nothing stands through its run.
    pub fn in_the_run_of(
        start: &Snapshot,
        analysis: &Analysis,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let has_fixtures = start.board.population() <= MOST_CELLS
            && (start.board.space() != Space::Plane || !Fixtures::of(start, analysis).are_none());
        if has_fixtures { Self::of(start, resources) } else { Ok(None) }
    }

    /// Returns the facts, each with its label. `name` gives the name of a kind of ship.
    pub fn fact_list(&self, name: impl Fn(&CensusEntry) -> String) -> Vec<(&'static str, String)> {
        let going = |ship: &CensusEntry, Track { direction, lane, timing, .. }: Track| {
            let way = compass(direction, &self.rule);
            format!("{}, {way}, lane {lane}, timing {timing}", name(ship))
        };
        let mut facts = vec![("In", going(&self.ship, self.track))];
        if self.ships_in > 1 {
            facts.push(("Takes", format!("{} of them until it is as it was", self.ships_in)));
        }
        facts.push(("Hit at", grouped(self.hit_at)));
        for Output { ship, track, delay } in &self.outputs {
            facts.push(("Out", going(ship, *track)));
            facts.push(("Delay", format!("{} from the hit", counted(*delay, "generation"))));
        }
        if self.outputs.is_empty() {
            facts.push(("Out", "nothing".into()));
        }
        let repeat_time = self.repeat_time.map_or("no second ship can follow".into(), grouped);
        facts.push(("Repeat time", repeat_time));
        facts
    }
}

/// Returns the objects that some touching cells of the probe's pattern are by themselves. This
/// finds a glider even if it is just about to hit.
fn objects_in_one_piece(probe: &mut Probe) -> Result<Vec<Object>> {
    let start = probe.start;
    let mut finder = CycleFinder::new(LONGEST_PERIOD_OF_A_SHIP);
    let mut rest: BTreeSet<Point> = start.board.cells().points().collect();
    let mut objects = Vec::new();
    while let Some(first) = rest.pop_first() {
        let mut points = vec![first];
        let mut visited = 0;
        while let Some(&cell) = points.get(visited) {
            points.extend(Point::AROUND.into_iter().filter_map(|by| rest.take(&(cell + by))));
            visited += 1;
        }
        points.sort_unstable();
        objects.extend(finder.identify(&Piece::within(start, points), start.generation, probe)?);
    }
    Ok(objects)
}

fn objects_that_are_watched(probe: &mut Probe) -> Result<Vec<Object>> {
    let finder = &mut CycleFinder::new(LONGEST_PERIOD_OF_A_SHIP);
    Ok(separate_with(finder, probe.start, WATCH, probe)?.map_or_else(Vec::new, |it| it.objects))
}

/// Returns the period of a still life or an oscillator.
fn period_in_place(part: &Snapshot, probe: &mut Probe) -> Result<Option<u64>> {
    let population = part.board.population();
    let mut universe = probe.universe_at(part);
    for period in (1..=LONGEST_PERIOD).take_while(|_| population > 0) {
        probe.advance(&mut universe, 1)?;
        if universe.population() == population && universe.board() == part.board {
            return Ok(Some(period));
        } else if universe.population() > 2 * MOST_CELLS {
            break;
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests;
