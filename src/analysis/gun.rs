//! Proving that a pattern emits spaceships for ever.
//!
//! The core, run alone for one period, must give itself and some spaceships. By induction it does
//! so for ever, if those spaceships get clear of it and no spaceship ever meets another.

use super::ash::{convoys, keep_formation, near_misses};
use super::course::Course;
use super::object::{Object, cells_at};
use super::probe::Probe;
use super::separate::{Parts, separate};
use super::{Analysis, Fate, census, lcm};
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Rect, Result};

/// Spaceships that are this near to the core count as part of it.
const CORE_MARGIN: i64 = 8;
/// The proof is given up if a salvo stays near the core for more periods than this.
const MOST_PERIODS_TO_CLEAR: i128 = 256;

struct Gun {
    /// The core alone, at a generation of the real run.
    core: Snapshot,
    period: u64,
    /// What the core adds in its first period.
    salvo: Vec<Object>,
    /// The spaceships that had left before.
    departed: Vec<Object>,
}

/// `now` is the board that `parts` describes. The population's growth repeats every
/// `population_period`, and spaceships are looked for up to `longest_period`.
pub fn prove(
    now: &Snapshot,
    parts: Parts,
    population_period: u64,
    longest_period: u64,
    probe: &mut Probe,
) -> Result<Option<Analysis>> {
    let staying = parts.objects.iter().filter(|object| !object.moves()).map(Object::envelope);
    let Some(core_area) =
        staying.chain(Rect::around(parts.rest.into_iter().flatten())).reduce(Rect::union)
    else {
        return Ok(None);
    };
    let core_area = Course::at_rest(core_area.grown(CORE_MARGIN));
    let has_left = |object: &Object| !Course::of(object).meets_from(core_area, now.generation);
    let departed: Vec<Object> = parts.objects.into_iter().filter(has_left).collect();
    let cells = now.board.cells().without(&cells_at(&departed, now.generation));
    let core = Snapshot { generation: now.generation, ..probe.isolated(cells.clone()) };

    for period in likely_periods(population_period) {
        let later = probe.after(&core, period)?;
        let later_cells = later.board.cells();
        if !cells.without(&later_cells).is_empty() {
            continue;
        }
        let added = Snapshot { board: Board::Plane(later_cells.without(&cells)), ..later };
        let salvo = separate(&added, longest_period, probe)?
            .filter(|parts| parts.rest.is_empty())
            .map(|parts| parts.objects);
        let Some(salvo) =
            salvo.filter(|salvo| !salvo.is_empty() && salvo.iter().all(Object::moves))
        else {
            return Ok(None);
        };
        let gun = Gun { core, period, salvo, departed };
        if !gun.fires_for_ever(now, probe)? {
            return Ok(None);
        }
        let census = census::tally(&gun.salvo, probe.rule());
        return Ok(Some(Analysis {
            period: Some(period),
            census,
            ..Analysis::settled(Fate::Gun, &gun.first_settled(now, probe)?)
        }));
    }
    Ok(None)
}

/// The population can repeat sooner than the cells, or later if the spaceships' own count varies.
fn likely_periods(population_period: u64) -> impl Iterator<Item = u64> {
    let shorter = [4, 2].into_iter().filter(move |&parts| population_period.is_multiple_of(parts));
    shorter
        .map(move |parts| population_period / parts)
        .chain([1, 2, 4].map(|times| population_period * times))
}

impl Gun {
    fn fires_for_ever(&self, now: &Snapshot, probe: &mut Probe) -> Result<bool> {
        let (start, emitted) = (now.generation, now.generation + self.period);
        let Some(envelope) = self.envelope(probe)?.map(Course::at_rest) else { return Ok(false) };
        let last_contact = self
            .salvo
            .iter()
            .filter_map(|ship| Course::of(ship).encounter(envelope))
            .map(|close| *close.end())
            .max();
        let periods =
            (last_contact.unwrap_or(0) - i128::from(start)).max(0) / i128::from(self.period) + 2;
        if periods > MOST_PERIODS_TO_CLEAR {
            return Ok(false);
        }

        // Until the first salvo is well clear, the claim is checked by running it.
        let periods = periods as u64;
        let clear = start + periods * self.period;
        for periods in [periods, periods + 1] {
            if probe.after(&self.core, periods * self.period)?.board
                != Board::Plane(self.predicted(periods))
            {
                return Ok(false);
            }
        }
        let everything = self.predicted(periods).union(&cells_at(&self.departed, clear));
        if probe.after(now, clear - start)?.board != Board::Plane(everything) {
            return Ok(false);
        }

        // From then on every spaceship flies straight, so it is enough to compare their courses.
        let stream = self.stream(periods + 1);
        let departed_meet = near_misses(&convoys(&self.departed), probe)?
            .iter()
            .any(|close| *close.end() >= clear.into());
        let returns = self.departed.iter().any(|ship| Course::of(ship).meets_from(envelope, clear));
        let streams_cross = self.salvo.iter().any(|ship| {
            let crosses = |other: &Object, from, only_later| {
                !ship.keeps_pace_with(other)
                    && Course::of(ship).crosses(emitted, Course::of(other), from, only_later)
            };
            self.salvo.iter().any(|other| crosses(other, clear, false))
                || self.departed.iter().any(|other| crosses(other, clear, true))
        });
        Ok(!departed_meet
            && !returns
            && !streams_cross
            && keep_formation(
                &convoys(stream.iter().chain(&self.departed)),
                clear + self.period,
                probe,
            )?)
    }

    /// A rectangle that holds the core throughout a period.
    fn envelope(&self, probe: &mut Probe) -> Result<Option<Rect>> {
        let mut universe = probe.run(&self.core);
        let mut envelope = self.core.board.bounds();
        for _ in 0..self.period {
            probe.advance(&mut universe, 1)?;
            envelope = envelope.into_iter().chain(universe.board().bounds()).reduce(Rect::union);
        }
        Ok(envelope)
    }

    fn stream(&self, salvos: u64) -> Vec<Object> {
        let delays = (0..salvos).map(|index| (index * self.period) as i64);
        delays.flat_map(|delay| self.salvo.iter().map(move |ship| ship.delayed(delay))).collect()
    }

    fn predicted(&self, periods: u64) -> Cells {
        let ships = cells_at(&self.stream(periods), self.core.generation + periods * self.period);
        self.core.board.cells().union(&ships)
    }

    /// The first generation at which there is nothing but departed spaceships and cells of the
    /// finished gun, and from which it grows by a salvo in each period.
    fn first_settled(&self, now: &Snapshot, probe: &mut Probe) -> Result<Snapshot> {
        let ships = self.salvo.iter().chain(&self.departed);
        let period = ships.map(|ship| ship.cycle.period()).fold(self.period, lcm);
        probe.first_where(probe.start, now.generation, |probe, then| {
            let (cells, later) = (then.board.cells(), probe.after(then, period)?.board.cells());
            let same_phase = period - (now.generation - then.generation) % period;
            let lasting = probe.after(now, same_phase)?.board.cells().intersection(&later);
            let lost = cells.without(&lasting).without(&cells_at(&self.departed, then.generation));
            let growth = cells_at(&self.stream(period / self.period), then.generation + period);
            Ok(lost.is_empty() && later.population() == cells.population() + growth.population())
        })
    }
}
