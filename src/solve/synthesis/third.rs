//! Sends a third glider into each collision of two.
//!
//! The search goes in *rounds*, each of which allows twice as many generations as the last, counted
//! from the touch of the first two. So the quickest reactions are tried first. A run that is still
//! busy at the end of one round is run again in the next.
//!
//! A run is dropped as soon as it looks hopeless, which proves nothing. Every find is checked.

use super::Finds;
use super::target::Target;
use crate::analysis::probe::Probe;
use crate::analysis::reactions::Part;
use crate::analysis::reactions::seed_run::{Meeting, SeedRun};
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Pattern, Point, Rect, Result};
use crate::pool;
use crate::solve::collisions::repeats_from;
use crate::solve::{Collision, GaveUp};

/// The generations that each round allows.
const ROUNDS: [u64; 6] = [24, 48, 96, 192, 384, 768];
/// The third glider hits at most so many generations after the first two touch.
const LATEST_HIT: u64 = 192;
/// It may also hit so many generations before, since three gliders can react where no two would.
const EARLIEST_HIT: u64 = 2;
/// Once the first two have settled, a glider that comes more than so many generations later can do
/// nothing new.
const TIME_TO_FLY_IN: u64 = 48;
/// A run is looked at after every so many generations.
const LOOK: u64 = 12;
/// It has settled into something else if its population is the same at so many looks in a row.
const STEADY_LOOKS: usize = 4;
/// It is hopeless if it has this many more cells than the object, or is this much wider or higher.
const MOST_SPARE_CELLS: u128 = 300;
const MOST_SPARE_ROOM: i64 = 64;
/// So many runs are made between one report to the observer and the next.
const BATCH: usize = 4096;
/// The memory that a run takes while it waits for the next round.
const BYTES_OF_A_RUN: usize = 200;

/// A collision of two gliders, and the third gliders that may yet make the object with it.
struct Pair<'a> {
    collision: &'a Collision,
    run: SeedRun,
    /// How many generations `run` has.
    generations: u64,
    open: Vec<Meeting>,
}

/// How a run stands at the end of a round.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    /// It is the object at this generation.
    Made(u64),
    Busy,
    Hopeless,
}

/// Adds to `finds` until there are enough at the end of a round. Returns why there may be more.
pub(super) fn search(
    glider: &Pattern,
    collisions: &[Collision],
    target: &Target,
    finds: &mut Finds,
    resources: &Resources,
) -> Result<GaveUp> {
    let rule = glider.rule_spec().rule;
    let third = Part::new("", &glider.cells, &rule, resources)?;
    let alone = &resources.with_threads(1);
    let mut pairs = Vec::new();
    for collision in collisions {
        let board = Board::Plane(collision.pattern().cells.clone());
        let start = Snapshot { board, rule: rule.clone(), generation: 0 };
        let run = SeedRun::new(start, Point::ORIGIN, 0, alone)?;
        pairs.push(Pair { collision, run, generations: 0, open: Vec::new() });
    }
    for time in ROUNDS {
        let longer =
            pool::map(&pairs, resources.threads, |pair| pair.lengthened(time, &third, alone))?;
        for (pair, longer) in pairs.iter_mut().zip(longer) {
            if let Some(mut longer) = longer {
                longer.open.splice(..0, pair.open.drain(..));
                *pair = longer;
            }
        }
        let runs = Vec::from_iter(
            pairs.iter().flat_map(|pair| pair.open.iter().map(move |it| (pair, it))),
        );
        if let Err(reason) = GaveUp::check_memory(runs.len() * BYTES_OF_A_RUN, resources.memory) {
            return Ok(reason);
        }
        let mut standings = Vec::new();
        for batch in runs.chunks(BATCH) {
            let results = pool::map(batch, resources.threads, |(pair, meeting)| {
                pair.standing(meeting, &third, time, target, alone)
            })?;
            for (&(pair, meeting), standing) in batch.iter().zip(&results) {
                if let Standing::Made(generation) = *standing {
                    pair.add_the_find(meeting, &third, generation, target, finds)?;
                }
            }
            finds.report(batch[0].0.collision.pattern().cells.clone());
            standings.extend(results);
        }
        if finds.are_enough() {
            return Ok(GaveUp::OutOfGenerations(time));
        }
        let mut standings = standings.into_iter();
        for pair in &mut pairs {
            pair.open.retain(|_| standings.next() == Some(Standing::Busy));
        }
    }
    Ok(GaveUp::OutOfGenerations(ROUNDS[ROUNDS.len() - 1]))
}

impl Pair<'_> {
    /// Returns the pair with a run that is long enough for a round of this `time`, and with only
    /// the meetings that this adds. Returns `None` if its run is long enough already.
    fn lengthened(&self, time: u64, third: &Part, resources: &Resources) -> Result<Option<Self>> {
        let touch = self.collision.hit_at();
        let at_rest =
            repeats_from(self.collision.analysis()).map(|(from, _)| from + TIME_TO_FLY_IN);
        let generations = (touch + time.min(LATEST_HIT)).min(at_rest.unwrap_or(u64::MAX));
        let has_exploded = self.generations > 0
            && self.run.cells_at(self.generations as usize - 1).population() > MOST_SPARE_CELLS;
        if generations <= self.generations || has_exploded {
            return Ok(None);
        }
        let run = SeedRun::new(self.run.seed.clone(), Point::ORIGIN, generations, resources)?;
        let earliest = self.generations.max(touch.saturating_sub(1 + EARLIEST_HIT));
        let mut open = run.meetings(third, Rect::PLANE, resources)?;
        open.retain(|meeting| meeting.placements[0].age as u64 >= earliest);
        Ok(Some(Self { collision: self.collision, run, generations, open }))
    }

    /// Runs the three gliders of `meeting` until `time` generations after the first two touch.
    fn standing(
        &self,
        meeting: &Meeting,
        third: &Part,
        time: u64,
        target: &Target,
        resources: &Resources,
    ) -> Result<Standing> {
        let placement = meeting.placements[0];
        let mut probe = Probe::new(&self.run.seed, resources);
        let cells = self.run.cells_with(third, placement)?;
        let start = Snapshot { generation: placement.age as u64, ..probe.isolated(cells) };
        let mut universe = probe.universe_at(&start);
        let mut last_population = 0;
        let mut steady_looks = 0;
        while universe.generation() < self.collision.hit_at() + time {
            probe.advance(&mut universe, LOOK)?;
            let population = universe.population();
            steady_looks = if population == last_population { steady_looks + 1 } else { 1 };
            last_population = population;
            if target.may_have(population) && target.is(&universe.board().cells()) {
                return Ok(Standing::Made(universe.generation()));
            } else if steady_looks == STEADY_LOOKS
                || !(1..=target.population() + MOST_SPARE_CELLS).contains(&population)
            {
                return Ok(Standing::Hopeless);
            }
        }
        let side = universe.bounds().map_or(0, |it| it.width.max(it.height));
        Ok(if side > target.side() + MOST_SPARE_ROOM { Standing::Hopeless } else { Standing::Busy })
    }

    /// Keeps the first placement of `meeting` in which the third glider can have come from far
    /// away. In the earliest, the object has been made at `generation`.
    fn add_the_find(
        &self,
        meeting: &Meeting,
        third: &Part,
        generation: u64,
        target: &Target,
        finds: &mut Finds,
    ) -> Result<()> {
        let second = &self.collision.ship;
        let first = self.collision.pattern().cells.without(second);
        for placement in &meeting.placements {
            let hit_at = self.collision.hit_at().min(placement.age as u64 + 1);
            let latest = generation + (placement.age - meeting.placements[0].age) as u64;
            let gliders = [&first, second, &placement.cells(third)];
            if let Some((find, shape)) = target.aim(&gliders, hit_at, latest)? {
                finds.add(find, shape);
                break;
            }
        }
        Ok(())
    }
}
