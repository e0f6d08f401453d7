//! Finds cells that become a seed.
//!
//! Two questions close in from either side. Is there a parent near the seed, with nothing else
//! alive (`nearby`)? Can the cells of the seed and those near it be made at all, whatever lies
//! further out (`orphan`)? Only a no to the second is a proof. To go back several generations, a
//! third way is usually the quickest: to find the parent of a parent (`chain`).

mod chain;
mod nearby;
mod orphan;

use std::sync::Arc;

use chain::Chain;
use nearby::Nearby;
use orphan::OrphanSearch;

use super::check::{confirm, phases_of, universe_of};
use super::implications::Implications;
use super::problem::{BYTES_PER_STEP, Draft, Solution, known};
use super::rings::{around, rings};
use super::tidy::{self, Window};
use super::turns::{Effort, MILLISECOND, take_turns};
use super::{Answer, GaveUp, Observer, Progress};
use crate::engine::{Board, Resources};
use crate::life::count::grouped;
use crate::life::{Cells, Description, Error, Pattern, Point, Rect, Result, RuleSpec};

/// The most generations that one search may go back.
const MOST_GENERATIONS_BACK: u64 = 64;
/// The most live cells of a seed whose parent is looked for.
const MOST_CELLS_OF_A_SEED: u128 = 100_000;

/// The first turn has this effort, and each later one a half more, up to the longest.
const FIRST_TURN: Effort = 10 * MILLISECOND;
const LONGEST_TURN: Effort = 200 * MILLISECOND;
/// A turn starts by setting every cell again, so it has at least this effort for each live cell.
const LEAST_EFFORT_PER_CELL: Effort = 1000;
/// The number of ways in which the question is worked on, which share the memory.
const WAYS: usize = 3;
/// A seed is tried for a period of up to this.
const LONGEST_OWN_PERIOD: usize = 64;
const WINDOWS: [Window; 2] = [Window { side: 5, effort: 1000 }, Window { side: 8, effort: 5000 }];

impl Pattern {
    /// Finds a small pattern that becomes exactly this one after so many `generations`, under its
    /// rule and in its universe. [`Answer::None`] says that there is none, however large.
    ///
    /// Cancelling the `resources` gives [`Answer::Unknown`], or what has been found by then.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states, a range or B0, if `generations` is not from 1 to 64,
    /// or if the pattern has more than 100,000 cells.
    pub fn parent(&self, generations: u64, resources: &Resources) -> Result<Answer> {
        self.parent_observed(generations, resources, &mut |_| {})
    }

    /// Does as [`Self::parent`] does, and tells `observer` how the search stands.
    pub fn parent_observed(
        &self,
        generations: u64,
        resources: &Resources,
        observer: Observer,
    ) -> Result<Answer> {
        let spec = self.rule_spec();
        let implications = Arc::new(Implications::of(&spec.rule)?);
        check_the_seed(self.population())?;
        if !(1..=MOST_GENERATIONS_BACK).contains(&generations) {
            return Err(Error::limit(format!(
                "a search goes back from 1 to {MOST_GENERATIONS_BACK} generations, and not {}",
                grouped(generations)
            )));
        }
        // A board wraps the cells that lie over the edge of a torus.
        let seed = Board::new(spec.space, self.cells(), resources)?.cells();
        let generations = generations as usize;
        let setting = Setting { spec, implications, resources };

        let as_a_pattern = |cells: Cells| {
            let mut pattern = self.with_cells(cells);
            pattern.description = Description::default();
            pattern.generation = self.generation.saturating_sub(generations as u64);
            pattern
        };
        let ending = match setting.earlier_phase(&seed, generations) {
            Some(phase) => Ending::Found(phase),
            None => setting.search(&seed, generations, observer),
        };
        Ok(match ending {
            Ending::Found(untidy) => {
                let child = &phases_of(&untidy, 1, &setting.spec, resources)?[1];
                let parent = setting.tidied(&untidy, child, &WINDOWS, observer);
                let phases = phases_of(&parent, generations, &setting.spec, resources)?;
                confirm(phases[generations] == seed)?;
                Answer::Found { patterns: vec![as_a_pattern(parent)], is_complete: false }
            }
            Ending::Orphan(places) => Answer::None { culprit: Some(as_a_pattern(places).into()) },
            Ending::GaveUp(reason) => Answer::Unknown(reason),
        })
    }
}

/// Refuses a seed with this `population`, if that is too many cells to look for a parent of.
pub fn check_the_seed(population: u128) -> Result<()> {
    if population <= MOST_CELLS_OF_A_SEED {
        return Ok(());
    }
    Err(Error::limit(format!(
        "a parent is found for at most {} cells, and the seed has {}",
        grouped(MOST_CELLS_OF_A_SEED),
        grouped(population)
    )))
}

/// What all the ways of looking for a parent have in common.
struct Setting<'a> {
    spec: RuleSpec,
    implications: Arc<Implications>,
    resources: &'a Resources,
}

/// How a way of looking has ended.
enum Ending {
    Found(Cells),
    /// The cells at these places can't be made.
    Orphan(Cells),
    GaveUp(GaveUp),
}

/// One way of looking, which can be paused.
trait Way: Send {
    /// Works until `effort` has been used up, or until there is no more that it can do.
    fn run(&mut self, effort: &mut Effort, setting: &Setting) -> Option<Ending>;

    /// Returns the earliest generation, as it is being tried.
    fn glimpse(&self) -> Cells;
}

struct Worker {
    way: Box<dyn Way>,
    ending: Option<Ending>,
}

impl Setting<'_> {
    /// Returns what `seed` was so many `generations` ago, if it repeats itself.
    fn earlier_phase(&self, seed: &Cells, generations: usize) -> Option<Cells> {
        let (period, movement) = self.recurrence_of(seed)?;
        let periods = generations.div_ceil(period);
        let forwards = periods * period - generations;
        let phase = phases_of(seed, forwards, &self.spec, self.resources).ok()?.pop()?;
        let earlier = phase.moved(-movement.times(periods as i64)).ok()?;
        Some(Cells::from_points(earlier.points().map(|cell| self.spec.space.wrap(cell))))
    }

    /// Returns the period of `seed` and how far it moves in that, if it soon has the same cells
    /// again.
    fn recurrence_of(&self, seed: &Cells) -> Option<(usize, Point)> {
        let mut universe = universe_of(seed, &self.spec, self.resources).ok()?;
        let corner = |cells: &Cells| cells.bounds().map(Rect::corner).unwrap_or_default();
        for period in 1..=LONGEST_OWN_PERIOD {
            universe.advance(1).ok()?;
            if universe.population() == seed.population() {
                let later = universe.board().cells();
                let movement = corner(&later) - corner(seed);
                if self.spec.space.allows_move(movement) && seed.moved(movement).ok()? == later {
                    return Some((period, movement));
                }
            }
        }
        None
    }

    fn search(&self, seed: &Cells, generations: usize, observer: Observer) -> Ending {
        let mut ways: Vec<Box<dyn Way>> = vec![Box::new(Nearby::new(seed, generations, 0))];
        if generations > 1 {
            ways.insert(0, Box::new(Chain::new(seed, generations)));
        }
        // Most seeds have a parent after one turn, so the search for a proof starts after that.
        let proof = Box::new(OrphanSearch::new(seed, generations, 1));
        match (self.work_on(seed, ways, Some(proof), observer), self.spec.space.extent()) {
            // All the room that there is has been tried, and only the orphan is still to be found.
            (Ending::GaveUp(GaveUp::OutOfRoom(_)), Some(size)) => {
                let whole_board = (size.width() + size.height()) as usize;
                let proof = Box::new(OrphanSearch::new(seed, generations, whole_board));
                self.work_on(seed, vec![proof], None, observer)
            }
            (ending, _) => ending,
        }
    }

    /// Gives the `ways` turns until one has an answer, or all have given up. A `latecomer` joins
    /// them after their first turn.
    fn work_on(
        &self,
        seed: &Cells,
        ways: Vec<Box<dyn Way>>,
        mut latecomer: Option<Box<dyn Way>>,
        observer: Observer,
    ) -> Ending {
        let mut workers = Vec::from_iter(ways.into_iter().map(|way| Worker { way, ending: None }));
        let least_effort = LEAST_EFFORT_PER_CELL * seed.population() as Effort;
        let mut effort = FIRST_TURN;
        let mut reason = GaveUp::Stopped;
        while !workers.is_empty() {
            take_turns(&mut workers, self.resources, |worker| {
                worker.ending = worker.way.run(&mut effort.max(least_effort), self);
            });
            observer(Progress { glimpse: workers[0].way.glimpse(), finds: &[] });
            for worker in workers.extract_if(.., |worker| worker.ending.is_some()) {
                match worker.ending {
                    // Running out of memory is the reason that the user can do something about.
                    Some(Ending::GaveUp(_)) if matches!(reason, GaveUp::OutOfMemory(_)) => {}
                    Some(Ending::GaveUp(its_reason)) => reason = its_reason,
                    Some(ending) => return ending,
                    None => {}
                }
            }
            if let Err(reason) = GaveUp::check(&self.resources.cancel) {
                return Ending::GaveUp(reason);
            }
            workers.extend(latecomer.take().map(|way| Worker { way, ending: None }));
            effort = (effort * 3 / 2).min(LONGEST_TURN);
        }
        Ending::GaveUp(reason)
    }

    /// Returns the first `count` rings round `cells`, for a problem of so many `generations`. There
    /// are fewer if they cover the board.
    fn rings(
        &self,
        cells: &Cells,
        count: usize,
        generations: usize,
    ) -> Result<Vec<Vec<Point>>, GaveUp> {
        let mut places = 0;
        let within_the_budget = |ring: Vec<Point>| {
            places += ring.len();
            self.check_memory(places * generations * BYTES_PER_STEP)?;
            GaveUp::check(&self.resources.cancel).map(|()| ring)
        };
        rings(self.spec.space, cells.points()).take(count).map(within_the_budget).collect()
    }

    /// Fails if so many `bytes` are more than one way of looking may take.
    fn check_memory(&self, bytes: usize) -> Result<(), GaveUp> {
        GaveUp::check_memory(bytes.saturating_mul(WAYS), self.resources.memory)
    }

    /// Returns a parent of `child` that has no more cells than the `untidy` one.
    fn tidied(
        &self,
        untidy: &Cells,
        child: &Cells,
        windows: &[Window],
        observer: Observer,
    ) -> Cells {
        let space = self.spec.space;
        let places = around(space, untidy.points().chain(child.points()), 1);
        if self.check_memory(places.len() * BYTES_PER_STEP).is_err() {
            return untidy.clone();
        }
        let mut draft = Draft::new(&self.implications);
        let parent = draft.add_unknowns(&places);
        draft.add_all_steps(space, &parent, &known(child));
        draft.look_for(&parent);
        let problem = draft.finish();
        let solution =
            Solution::from_fn(&problem, |it| untidy.contains(problem.places[it.index()]));
        tidy::tidied(&problem, space, solution, windows, &self.resources.cancel, observer)
    }
}
