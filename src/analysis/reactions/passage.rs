//! What a reflector, an eater or a converter does to a spaceship: what comes out, how much later,
//! and how soon the next ship may follow.
//!
//! Ships are sent in one by one, far apart, until the part is as it was. A semi-Snark takes two. The
//! same ships are then sent twice over, ever closer together, until something goes wrong.

use super::contact::{self, is_whole};
use super::fixtures::Fixtures;
use crate::analysis::fate::{Analysis, analyze_without_facts};
use crate::analysis::objects::census::{self, CensusEntry};
use crate::analysis::objects::compass::compass;
use crate::analysis::objects::object::{CycleFinder, cells_at};
use crate::analysis::objects::past::Past;
use crate::analysis::objects::separate::separate_with;
use crate::analysis::objects::track::Track;
use crate::analysis::probe::Probe;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::count::{counted, grouped};
use crate::life::{Cells, Point, Result, Rule, Space};

/// A pattern with more cells is not looked into.
const MOST_CELLS: u128 = 4000;
/// Nor is one with more ships, or a part with a longer period, or a ship with a longer one.
const MOST_SHIPS: usize = 4;
const LONGEST_PERIOD: u64 = 256;
const LONGEST_PERIOD_OF_A_SHIP: u64 = 16;
/// The ships are told from the part by watching the cells for each of these numbers of generations.
const WATCHES: [u64; 2] = [1, 4];
/// The first ship must have done all that it does within so many generations.
const LONGEST_PASSAGE: u64 = 4000;
/// The most ships that it may take until the part is as it was.
const MOST_SHIPS_IN: u64 = 4;
/// Ships are far apart if they are this many generations more than twice the time that one takes.
const SPARE_TIME: u64 = 128;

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

/// A part, and the ship that is sent into it.
struct Experiment {
    /// The part alone.
    part: Snapshot,
    period: u64,
    ship: Past,
}

/// The ships that come out for one that goes in.
struct Salvo {
    /// How long after the first that one was sent in.
    lag: u64,
    ships: Vec<CensusEntry>,
    /// A generation by which they are all that is left beside the part.
    settled_by: u64,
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
        for watch in WATCHES {
            let finder = &mut CycleFinder::new(LONGEST_PERIOD_OF_A_SHIP);
            let Some(pieces) = separate_with(finder, start, watch, probe)? else { break };
            let ships = Vec::from_iter(pieces.objects.into_iter().filter(|it| it.moves()));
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

    /// Does as [`Self::of`] does, but is quick to return `None` if the `analysis` of `start` shows that
    /// nothing stands through its run.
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
            facts.push(("Whole again after", format!("{} of them", self.ships_in)));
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

impl Experiment {
    /// `kind` is the census of the ship.
    fn passage(&self, kind: CensusEntry, resources: &Resources) -> Result<Option<Passage>> {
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
        let kinds = analysis.census().iter().filter(|kind| !kind.moves());
        let objects = kinds.flat_map(|kind| kind.cells_at(self.part.generation));
        objects.fold(Cells::default(), |all, cells| all.union(&cells))
    }

    /// Returns whether most of the part is still there, so that another ship might mend it.
    fn spares_most(&self, analysis: &Analysis) -> bool {
        let changed = self.standing(analysis).differences(&self.part.board.cells());
        changed.population() < self.part.board.population() && !analysis.fate().is_a_source()
    }

    /// Returns what comes out for each ship, if they come `gap` generations apart, until the part is
    /// as it was. Returns `None` if it never is. `first` is the analysis with one ship.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;
    use crate::catalogue::tests::with_its_input;

    fn passage(pattern: &Pattern) -> Option<Passage> {
        let board = Board::Plane(pattern.cells.clone());
        let start = Snapshot { board, rule: Rule::conway(), generation: pattern.generation };
        Passage::of(&start, &Resources::default()).unwrap()
    }

    #[test]
    fn the_built_in_parts_have_their_known_repeat_times() {
        for (name, ships_in, ships_out, repeat_time) in [
            ("Snark", 1, 1, 43),
            ("bouncer", 1, 1, 24),
            ("bumper", 1, 1, 40),
            ("semi-Snark", 2, 1, 51),
            ("eater 5", 1, 0, 14),
        ] {
            let passage = passage(&with_its_input(name).1).expect(name);
            let figures = (passage.ships_in, passage.outputs.len(), passage.repeat_time);
            assert_eq!(figures, (ships_in, ships_out, Some(repeat_time)), "{name}");
            for Output { track, .. } in passage.outputs {
                let [a, b] = [track.direction, passage.track.direction];
                assert_eq!(a.x * b.x + a.y * b.y, 0, "{name} turns it by a right angle");
            }
        }
    }

    #[test]
    fn the_figures_are_the_same_from_any_generation_and_with_a_second_ship_behind() {
        let (snark, both) = with_its_input("Snark");
        let figures =
            |pattern: &Pattern| passage(pattern).unwrap().fact_list(|it| it.label().into());
        let further_back = both.difference(&snark).moved(-20, 20).unwrap();
        assert_eq!(figures(&both.advanced(3).unwrap()), figures(&both));
        assert_eq!(figures(&both.union(&further_back)), figures(&both));
        let Output { track, delay, .. } = passage(&both).unwrap().outputs[0];
        let hit_at = passage(&both).unwrap().hit_at;
        let then = both.advanced(hit_at + delay).unwrap();
        let around = crate::Rect::at(track.place_at(hit_at + delay), 1, 1).grown(2);
        assert!(then.cropped(around).population() >= 5);
    }

    #[test]
    fn a_ship_that_misses_or_wrecks_the_part_has_no_passage() {
        let (snark, both) = with_its_input("Snark");
        for lanes in [1, 60] {
            let glider = both.difference(&snark).moved(-lanes, 0).unwrap();
            assert!(passage(&snark.union(&glider)).is_none());
        }
        assert!(passage(&snark).is_none());
    }
}
