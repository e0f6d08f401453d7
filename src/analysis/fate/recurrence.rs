//! Finds out that a whole pattern on the plane recurs, without looking at every generation. That
//! suits a pattern that is too large, or whose period is too long, for its population to be
//! sampled.
//!
//! The run is cut into *leaps* whose length is a power of two, which HashLife takes at once. The
//! cells after each are kept as a *checkpoint*, and are compared with all the earlier ones. At the
//! horizon, one more leap is taken in as many short steps as there are checkpoints. If the pattern
//! has a period, the end of one of those steps is a multiple of it after some checkpoint (Shanks's
//! baby steps and giant steps).
//!
//! So with n checkpoints, every period up to n² is found. For a longer run the steps are of several
//! generations, and a period is found if it and the step have a common multiple within the run.

use std::collections::BTreeMap;

use super::Analysis;
use crate::analysis::objects::repeat::Repeat;
use crate::analysis::probe::Probe;
use crate::engine::{Snapshot, Universe};
use crate::life::count::prime_factors;
use crate::life::{Cells, Point, Rect, Result};

/// The leaps are made long enough for the checkpoints to have about this many nodes of the quadtree
/// in all, or fewer if the memory budget is small. That bounds the time that they take too.
const MOST_NODES: usize = 1 << 20;
/// What a node takes, with room to spare for the run itself.
const BYTES_PER_NODE: usize = 512;
const MOST_CHECKPOINTS: usize = 512;
const SHORTEST_LEAP: u64 = 256;

/// The cells at one generation, with what it takes to tell most others from them at once.
struct Checkpoint {
    snapshot: Snapshot,
    population: u128,
    bounds: Rect,
}

impl Checkpoint {
    fn of(snapshot: Snapshot) -> Self {
        let bounds = snapshot.board.bounds().unwrap_or(Rect::at(Point::ORIGIN, 0, 0));
        Self { population: snapshot.board.population(), bounds, snapshot }
    }

    fn side(&self) -> i64 {
        self.bounds.width.max(self.bounds.height)
    }

    /// Returns how it recurs, if `later` has the same cells in some place.
    fn recurs_as(&self, later: &Self) -> Result<Option<Repeat>> {
        let displacement = later.bounds.corner() - self.bounds.corner();
        let is_the_same = self.population == later.population
            && self.bounds.moved(displacement) == later.bounds
            && self.snapshot.board.cells().moved(displacement)? == later.snapshot.board.cells();
        let period = later.snapshot.generation - self.snapshot.generation;
        Ok(is_the_same.then_some(Repeat { period, displacement }))
    }
}

/// Says that the pattern at the generation `from` is there again as `repeat` says. It may also
/// recur sooner, or from an earlier generation.
#[derive(Clone, Copy)]
pub struct Recurrence {
    pub from: u64,
    pub repeat: Repeat,
}

/// The checkpoints of the run that is being analysed.
pub struct Checkpoints {
    by_generation: BTreeMap<u64, Checkpoint>,
    horizon: u64,
    /// The age of the run at which the next is due.
    next_age: u64,
    /// How many checkpoints of the present size the run may have. It is a power of two.
    affordable: u64,
    nodes: usize,
    pub found: Option<Recurrence>,
}

impl Checkpoints {
    pub fn new(horizon: u64) -> Self {
        let by_generation = BTreeMap::new();
        Self {
            by_generation,
            horizon,
            next_age: SHORTEST_LEAP,
            affordable: 1,
            nodes: 0,
            found: None,
        }
    }

    /// Advances `universe` by so many `generations`, and takes the checkpoints on the way. It stops
    /// early at the one with which a recurrence is found.
    pub fn explore(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        probe: &mut Probe,
    ) -> Result<()> {
        let first = probe.start.generation;
        let goal = universe.generation() + generations;
        while self.found.is_none() {
            // The run may have gone past some checkpoints without them.
            let age = universe.generation() - first;
            if self.next_age <= age {
                self.next_age = (age + 1).next_multiple_of(self.leap(age, probe));
            }
            let due = first + self.next_age;
            let due =
                if universe.generation() < self.horizon { due.min(self.horizon) } else { u64::MAX };
            if due > goal {
                break;
            }
            probe.explore(universe, due - universe.generation())?;
            self.take(universe.snapshot(), probe)?;
            if self.found.is_some() {
                return Ok(());
            }
        }
        probe.explore(universe, goal - universe.generation())
    }

    /// Returns the length of a leap at this `age`. A run is never more than doubled by one, since a
    /// far horizon may be out of its reach.
    fn leap(&self, age: u64, probe: &Probe) -> u64 {
        let wanted = (self.horizon - probe.start.generation).div_ceil(self.affordable);
        let longest = 1 << age.max(1).ilog2();
        wanted.min(longest).next_power_of_two().max(SHORTEST_LEAP)
    }

    /// Compares the cells `now` with the checkpoints, and keeps them as one if there is room.
    fn take(&mut self, now: Snapshot, probe: &Probe) -> Result<()> {
        let nodes = nodes_of(&now.board.cells());
        let most_nodes = MOST_NODES.min(probe.memory() / BYTES_PER_NODE);
        self.affordable = 1 << (most_nodes / nodes).clamp(1, MOST_CHECKPOINTS).ilog2();
        let now = Checkpoint::of(now);
        self.keep_the_start(probe);
        self.compare(&now)?;
        self.nodes += nodes;
        if self.nodes <= 2 * most_nodes {
            self.by_generation.insert(now.snapshot.generation, now);
        }
        Ok(())
    }

    fn keep_the_start(&mut self, probe: &Probe) {
        let start = self.by_generation.entry(probe.start.generation);
        start.or_insert_with(|| Checkpoint::of(probe.start.clone()));
    }

    /// Notes the shortest recurrence that ends `now`, if there is one.
    fn compare(&mut self, now: &Checkpoint) -> Result<()> {
        for (&from, earlier) in self.by_generation.range(..now.snapshot.generation).rev() {
            if let Some(repeat) = earlier.recurs_as(now)? {
                self.found = Some(Recurrence { from, repeat });
                break;
            }
        }
        Ok(())
    }

    /// Takes the short steps after the horizon, unless the pattern is then larger than it has ever
    /// been. That is the sign of one that flies apart.
    pub fn look_past_the_horizon(&mut self, probe: &mut Probe) -> Result<()> {
        let Some(last) = self.by_generation.get(&self.horizon) else { return Ok(()) };
        if self.by_generation.range(..self.horizon).all(|(_, it)| it.side() < last.side()) {
            return Ok(());
        }
        let first = probe.start.generation;
        let limit = self.horizon - first;
        let leap = self.leap(u64::MAX >> 1, probe).min(limit);
        let step = leap.div_ceil(self.affordable).next_power_of_two();
        let mut universe = probe.universe_at(&last.snapshot);
        let mut ages = ((limit + 1).next_multiple_of(step)..=limit + leap).step_by(step as usize);
        while let Some(age) = ages.next().filter(|_| self.found.is_none()) {
            let generations = first + age - universe.generation();
            probe.advance(&mut universe, generations)?;
            self.compare(&Checkpoint::of(universe.snapshot()))?;
        }
        Ok(())
    }

    /// Returns how the pattern recurs from the generation `from` on, if it does so after `period`.
    pub fn recurs_after(
        &mut self,
        from: u64,
        period: u64,
        probe: &mut Probe,
    ) -> Result<Option<Repeat>> {
        self.reach(from, probe)?;
        self.reach(from + period, probe)?;
        self.by_generation[&from].recurs_as(&self.by_generation[&(from + period)])
    }

    /// Makes the cells `now` a checkpoint, without comparing them.
    pub fn keep(&mut self, now: &Snapshot) {
        self.by_generation.entry(now.generation).or_insert_with(|| Checkpoint::of(now.clone()));
    }

    /// Makes a checkpoint at `generation`, by running on from the latest before it.
    fn reach(&mut self, generation: u64, probe: &mut Probe) -> Result<()> {
        let latest = self.by_generation.range(..=generation).next_back();
        let latest = latest.map_or(probe.start, |(_, checkpoint)| &checkpoint.snapshot);
        let then = probe.after(latest, generation - latest.generation)?;
        self.keep(&then);
        Ok(())
    }

    /// Returns the same recurrence with its true period, which divides the one that was seen.
    pub fn shortest(&mut self, mut seen: Recurrence, probe: &mut Probe) -> Result<Recurrence> {
        for prime in prime_factors(seen.repeat.period) {
            while seen.repeat.period.is_multiple_of(prime)
                && let Some(sooner) =
                    self.recurs_after(seen.from, seen.repeat.period / prime, probe)?
            {
                seen.repeat = sooner;
            }
        }
        Ok(seen)
    }

    /// Returns the analysis, without a census, of a pattern that has this `recurrence` with its
    /// true period. The first generation of the cycle is found by bisection.
    pub fn conclude(&mut self, recurrence: Recurrence, probe: &mut Probe) -> Result<Analysis> {
        let Recurrence { from: mut settled_at, repeat } = recurrence;
        // No generation before this is in the cycle. The first of them is tried first, since most
        // large patterns are in their cycle from the start.
        let mut earliest = probe.start.generation;
        let mut tried = earliest;
        while earliest < settled_at {
            match self.recurs_after(tried, repeat.period, probe)? {
                Some(_) => settled_at = tried,
                None => earliest = tried + 1,
            }
            tried = earliest.midpoint(settled_at);
        }
        self.reach(settled_at, probe)?;
        Analysis::repeating(&self.by_generation[&settled_at].snapshot, repeat, Vec::new(), probe)
    }
}

fn nodes_of(cells: &Cells) -> usize {
    let layers = std::iter::once(cells).chain(cells.state_bits());
    layers.map(|layer| layer.tree_size().distinct_nodes).sum::<usize>().max(1)
}

/// Returns whether `cells` are mostly copies of the same squares, so that HashLife is likely to run
/// them however many they are. Without copies, a node could not stand for more than a full leaf.
pub fn are_repetitive(cells: &Cells) -> bool {
    const CELLS_IN_A_LEAF: u128 = 256;
    cells.population() > CELLS_IN_A_LEAF * nodes_of(cells) as u128
}
