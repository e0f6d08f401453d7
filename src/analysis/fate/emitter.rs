//! Proving that a pattern is a gun or a puffer.
//!
//! Either has a *core* that, run alone for one period, gives itself and a *salvo* of objects. A
//! gun's core stays in place and a puffer's moves. By induction it does so for ever, provided that
//! nothing ever disturbs it or the objects:
//!
//! 1. The courses of all the objects, and of their copies in every later salvo, are compared with
//!    each other and with the core's. There must be a last generation at which any two are close.
//! 2. The pattern is run until then, and must be just what the core and the salvo predict.
//!
//! Each salvo repeats the one before, a period later and a displacement further on. So what the
//! first salvo has come through unharmed, such as a crossing with another stream, all the rest
//! will.

use rustc_hash::FxHashSet;

use super::ash::{common_period, convoys, keep_formation, near_misses};
use super::{Analysis, Fate};
use crate::analysis::objects::census::{self, CensusEntry};
use crate::analysis::objects::copies::moves_onto;
use crate::analysis::objects::course::Course;
use crate::analysis::objects::object::{Object, cells_at};
use crate::analysis::objects::repeat::{Repeat, lcm};
use crate::analysis::objects::separate::{Separation, separate};
use crate::analysis::probe::Probe;
use crate::engine::{Board, Snapshot};
use crate::life::count::gcd;
use crate::life::{Cells, Point, Rect, Result};

/// Objects that are this near to the core count as part of it. The margin is in cells, and is
/// multiplied by the rule's range.
const CORE_MARGIN: i64 = 8;
/// The proof is given up if some objects stay close to each other for more periods than this.
const MOST_PERIODS_TO_CLEAR: i128 = 256;
/// The core's period is looked for among the divisors of this many multiples of the period with
/// which the population grows.
const MOST_POPULATION_PERIODS: u64 = 4;
/// If the core has only a few cells, they can be found again in many places on a later board. So
/// only this many of the shortest displacements are tried for each period.
const MOST_DISPLACEMENTS: usize = 3;

/// A gun or a puffer, and what else its pattern has left.
#[derive(Debug, Clone)]
pub struct GunOrPuffer {
    /// The cells of the gun or the puffer's engine, with every object that moves along with it.
    pub core: Cells,
    /// The core without the objects in it that have another velocity, such as gliders on their way.
    body: Cells,
    /// The generation at which it has that core and that body.
    seen_at: u64,
    repeat: Repeat,
    /// After this many generations the core and all that it leaves are in the same phase again.
    pub full_period: u64,
    /// The objects that the pattern has left besides the salvos.
    pub ash: Vec<CensusEntry>,
}

impl GunOrPuffer {
    /// Returns whether its body is where it should be in another run, soon after the generation
    /// `steady_from`. That is the run of `probe`, which starts with the same gun or puffer among
    /// other things.
    pub fn is_still_at_work(&self, steady_from: u64, probe: &mut Probe) -> Result<bool> {
        let age = steady_from.saturating_sub(self.seen_at).next_multiple_of(self.repeat.period);
        let then = probe.after(probe.start, self.seen_at + age - probe.start.generation)?;
        let body = self.body.moved(self.repeat.travel(age))?;
        Ok(body.points().all(|cell| then.board.state(cell) == body.state(cell)))
    }

    /// Returns a copy, without the ash, that is moved `by` some cells and is `later` by some
    /// generations.
    pub fn shifted(&self, by: Point, later: i64) -> Result<Self> {
        Ok(Self {
            core: self.core.moved(by)?,
            body: self.body.moved(by)?,
            seen_at: self.seen_at.saturating_add_signed(later),
            ash: Vec::new(),
            ..*self
        })
    }
}

/// A gun or a puffer that has been seen to work for one period, but may not yet be proved to go on
/// for ever.
struct Emitter {
    /// The core alone, at a generation of the real run.
    core: Snapshot,
    /// See `GunOrPuffer::body`.
    body: Cells,
    repeat: Repeat,
    /// What the core adds in its first period.
    salvo: Vec<Object>,
    /// The objects that were already clear of the core before that period.
    departed: Vec<Object>,
}

/// Tries to prove that the pattern is a gun or a puffer. `now` is the board that `parts` describes.
/// The population's growth repeats every `population_period`, and objects with periods up to
/// `longest_period` are looked for.
pub fn prove(
    now: &Snapshot,
    parts: &Separation,
    population_period: u64,
    longest_period: u64,
    probe: &mut Probe,
) -> Result<Option<Analysis>> {
    let active = parts.non_objects.concat();
    let mut universe = probe.universe_at(now);
    for period in likely_periods(population_period) {
        let ahead = now.generation + period - universe.generation();
        probe.advance(&mut universe, ahead)?;
        let later = universe.board();
        // A gun that is made of signals in a loop may be nothing but objects for a while.
        let displacements = if active.is_empty() {
            vec![Point::ORIGIN]
        } else {
            moves_onto(&active, &later, period * now.rule.range() as u64)
        };
        for displacement in displacements.into_iter().take(MOST_DISPLACEMENTS) {
            let repeat = Repeat { period, displacement };
            if let Some(emitter) = Emitter::find(now, parts, repeat, &later, longest_period, probe)?
            {
                let is_proved = emitter.goes_on_for_ever(now, probe)?;
                return is_proved.then(|| emitter.analysis(now, probe)).transpose();
            }
        }
    }
    Ok(None)
}

/// Gives the periods that the core may have, shortest first. The population can repeat sooner than
/// the core does, or later if the population of the objects varies too.
fn likely_periods(population_period: u64) -> impl Iterator<Item = u64> {
    (1..=MOST_POPULATION_PERIODS * population_period)
        .filter(move |&period| period / gcd(period, population_period) <= MOST_POPULATION_PERIODS)
}

/// Returns a box around all that belongs to the core. That is the pieces that are not objects, the
/// objects that have the core's velocity, and the places where the cells one period `later` differ
/// from those that the objects alone would give. Those places count both as they are and moved back
/// by one displacement.
fn core_area(parts: &Separation, repeat: Repeat, later: &Cells) -> Option<Rect> {
    let undisturbed = cells_at(&parts.objects, parts.generation + repeat.period);
    let surprises = later.differences(&undisturbed).bounds();
    let escort = parts.objects.iter().filter(|object| object.repeat().keeps_pace_with(repeat));
    escort
        .map(Object::envelope)
        .chain(Rect::around(parts.non_objects.iter().flatten().copied()))
        .chain(surprises.map(|area| area.union(area.moved(-repeat.displacement))))
        .reduce(Rect::union)
}

impl Emitter {
    /// Looks for a core that recurs as `repeat` says, with nothing but objects beside it.
    fn find(
        now: &Snapshot,
        parts: &Separation,
        repeat: Repeat,
        later: &Board,
        longest_period: u64,
        probe: &mut Probe,
    ) -> Result<Option<Self>> {
        let Some(area) = core_area(parts, repeat, &later.cells()) else { return Ok(None) };
        let course =
            Course::of_area(area.grown(CORE_MARGIN * now.rule.range()), now.generation, repeat);
        // An object has departed if it will never again come close to the core. Everything else is
        // taken to be the core.
        let has_left = |object: &&Object| !Course::of(object).meets_from(course, now.generation);
        let departed: Vec<Object> = parts.objects.iter().filter(has_left).cloned().collect();
        let cells = now.board.cells().without(&cells_at(&departed, now.generation));
        let expected = cells.moved(repeat.displacement)?;
        let core = Snapshot { generation: now.generation, ..probe.isolated(cells) };

        // After a period alone, the core must be there again, and whatever is extra is the salvo.
        let next = probe.after(&core, repeat.period)?;
        if next.board.cells().intersection(&expected) != expected {
            return Ok(None);
        }
        let added = Snapshot { board: Board::Plane(next.board.cells().without(&expected)), ..next };
        let leaves = |object: &Object| !object.repeat().keeps_pace_with(repeat);
        let loose: Vec<Object> = parts.objects.iter().filter(|it| leaves(it)).cloned().collect();
        let body = core.board.cells().without(&cells_at(&loose, now.generation));
        Ok(separate(&added, longest_period, probe)?
            .and_then(Separation::only_objects)
            .filter(|salvo| !salvo.is_empty() && salvo.iter().all(leaves))
            .map(|salvo| Self { core, body, repeat, salvo, departed }))
    }

    /// Returns the analysis of an emitter that has been proved. Its census is that of one salvo.
    fn analysis(&self, now: &Snapshot, probe: &mut Probe) -> Result<Analysis> {
        let Repeat { period, displacement } = self.repeat;
        let moves = displacement != Point::ORIGIN;
        let fate = if moves { Fate::Puffer } else { Fate::Gun };
        Ok(Analysis {
            period: Some(period),
            displacement: moves.then_some(displacement),
            census: census::tally(&self.salvo, probe.rule()),
            census_from: self.after(1),
            source: Some(self.source(probe)),
            ..Analysis::settled(fate, &self.first_settled(now, probe)?)
        })
    }

    /// Returns the core, and the departed objects that it did not make as part of a salvo. An
    /// object is taken to be from a salvo if it lies just where a member of an earlier salvo would.
    fn source(&self, probe: &Probe) -> GunOrPuffer {
        let cells = |object: &Object| object.points_at(self.core.generation).collect::<Vec<_>>();
        let salvos = (self.after(1) - probe.start.generation) / self.repeat.period;
        let earlier =
            |back| self.salvo.iter().map(move |it| cells(&it.repeated(self.repeat, back)));
        let trail: FxHashSet<Vec<Point>> = (-(salvos as i64)..0).flat_map(earlier).collect();
        let ash = self.departed.iter().filter(|object| !trail.contains(&cells(object)));
        GunOrPuffer {
            core: self.core.board.cells(),
            body: self.body.clone(),
            seen_at: self.core.generation,
            repeat: self.repeat,
            full_period: lcm(self.repeat.period, common_period(&self.salvo)),
            ash: census::tally(&ash.cloned().collect::<Vec<_>>(), probe.rule()),
        }
    }

    /// Returns the generation that comes this many `periods` after the core's.
    fn after(&self, periods: u64) -> u64 {
        self.core.generation + periods * self.repeat.period
    }

    /// Carries out the two steps of the proof that the module's comment describes, and returns
    /// whether it succeeds.
    fn goes_on_for_ever(&self, now: &Snapshot, probe: &mut Probe) -> Result<bool> {
        let busy_for = self.last_close_pass(probe)?.saturating_sub(now.generation.into()).max(0);
        // Adding 2 makes the run end more than a full period after the last close pass.
        let periods = busy_for / i128::from(self.repeat.period) + 2;
        if periods > MOST_PERIODS_TO_CLEAR {
            return Ok(false);
        }
        let clear = self.after(periods as u64);
        let periods = periods as u64;
        let predicted = self.predicted(&self.core, periods)?;
        let everything = predicted.union(&cells_at(&self.departed, clear));
        let all_objects = [self.stream(periods + 1), self.departed.clone()].concat();
        // The real run must match the prediction, the core must get through one more period with
        // its salvos around it, and objects of the same velocity must leave each other alone.
        Ok(probe.after(now, clear - now.generation)?.board == Board::Plane(everything)
            && self.is_undisturbed_for_a_period(periods, probe)?
            && keep_formation(&convoys(&all_objects), self.after(periods + 1), probe)?)
    }

    /// Returns the last generation at which the first salvo or a departed object is close to
    /// anything of another velocity. It is `i128::MAX` if there is no end to that.
    fn last_close_pass(&self, probe: &mut Probe) -> Result<i128> {
        let core = self.course(probe)?;
        let among_the_departed = near_misses(&convoys(&self.departed), probe)?;
        let mut last = among_the_departed.iter().map(|close| *close.end()).fold(0, i128::max);
        for object in self.salvo.iter().chain(&self.departed) {
            probe.check()?;
            let course = Course::of(object);
            let others = self.salvo.iter().filter(|other| !other.keeps_pace_with(object));
            let with_streams = others.filter_map(|other| {
                course.encounter_with_stream(Course::of(other), self.after(1), self.repeat)
            });
            last = with_streams.chain(course.encounter(core)).fold(last, |a, b| a.max(*b.end()));
        }
        Ok(last)
    }

    /// Returns the course of a box that holds the core, and the salvo that it is making, throughout
    /// a period.
    fn course(&self, probe: &mut Probe) -> Result<Course> {
        let mut universe = probe.universe_at(&self.core);
        let mut envelope = universe.bounds().unwrap_or(Rect::PLANE);
        for _ in 0..self.repeat.period {
            probe.advance(&mut universe, 1)?;
            envelope = universe.bounds().into_iter().fold(envelope, Rect::union);
        }
        Ok(Course::of_area(
            envelope.grown(probe.rule().range() - 1),
            self.core.generation,
            self.repeat,
        ))
    }

    /// Returns whether the core, with this many `salvos` around it, goes through one more period
    /// just as each part would alone. Every generation is compared, because a disturbance may heal.
    fn is_undisturbed_for_a_period(&self, salvos: u64, probe: &mut Probe) -> Result<bool> {
        let whole = probe.isolated(self.predicted(&self.core, salvos)?);
        let mut whole = probe.universe_at(&whole);
        let mut core = probe.universe_at(&self.core);
        for _ in 0..self.repeat.period {
            probe.advance(&mut whole, 1)?;
            probe.advance(&mut core, 1)?;
            if whole.board() != Board::Plane(self.predicted(&core.snapshot(), salvos)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns the objects of the first so many `salvos`.
    fn stream(&self, salvos: u64) -> Vec<Object> {
        let copies =
            |index| self.salvo.iter().map(move |object| object.repeated(self.repeat, index));
        (0..salvos as i64).flat_map(copies).collect()
    }

    /// Returns what `core`, which is from the first period, should have become after this many
    /// `periods`, salvos included.
    fn predicted(&self, core: &Snapshot, periods: u64) -> Result<Cells> {
        let time = periods * self.repeat.period;
        let by = self.repeat.displacement.times(periods as i64);
        let stream = cells_at(&self.stream(periods), core.generation + time);
        Ok(core.board.cells().moved(by)?.union(&stream))
    }

    /// Returns the first generation at which there is nothing but the finished emitter and objects
    /// that have departed, and from which the pattern grows by one salvo in each period.
    fn first_settled(&self, now: &Snapshot, probe: &mut Probe) -> Result<Snapshot> {
        let objects = self.salvo.iter().chain(&self.departed);
        let period = lcm(self.repeat.period, common_period(objects));
        let salvos = self.stream(period / self.repeat.period);
        probe.first_where(probe.start, now.generation, |probe, then| {
            // This moves the cells of a later board back by the distance that the core has
            // travelled since `then`. The board must be a whole number of periods after `then`.
            let aligned = |later: &Snapshot| {
                later.board.cells().moved(-self.repeat.travel(later.generation - then.generation))
            };
            // So many generations after `now`, the pattern is in the same phase as at `then`.
            let same_phase = period - (now.generation - then.generation) % period;
            let cells = then.board.cells();
            let later = probe.after(then, period)?;
            // A cell of the finished emitter or of its salvos is there again one `period` later,
            // and also in the proved run after `now`. Any other cell of `then` counts as `lost`,
            // unless it belongs to a departed object.
            let lasting = aligned(&probe.after(now, same_phase)?)?.intersection(&aligned(&later)?);
            let lost = cells.without(&lasting).without(&cells_at(&self.departed, then.generation));
            let growth: usize = salvos.iter().map(|it| it.points_at(later.generation).len()).sum();
            Ok(lost.is_empty() && later.board.population() == cells.population() + growth as u128)
        })
    }
}
