//! Chooses which method runs now, and hands the cells from one method to another.
//!
//! ```text
//!   a bounded board      dense  ⇄  tiles                 as the board is busy or quiet
//!   the plane, a tube              tiles  ⇄  HashLife    as the pattern is chaotic or regular
//!   Larger than Life     its own method, on any board
//! ```
//!
//! The choice is made by counting work and not by timing it, so a busy machine does not
//! sway it. The unit of work is one visit to a tile under Conway's rule.
//!
//! `bounded` decides between dense and tiles, and `costs` between tiles and HashLife. `explosion`
//! gives up on a run that is bound to outgrow the memory. In these modules, *chaos* is a region
//! that keeps changing irregularly, and *ash* is the still lifes and oscillators that it leaves
//! behind.

mod bounded;
mod costs;
mod explosion;

use std::sync::OnceLock;

use bounded::DenseOrTiles;
use costs::CostModel;
use explosion::{ExplosionWatch, GrowthSample};

use super::dense::Dense;
use super::hashlife::{HashLife, StepOutcome};
use super::long_range::LongRange;
use super::step::Stepper;
use super::tiles::{FULL_STRIDE, Tiles};
use super::{Board, Progress, Resources, Snapshot};

use crate::life::count::grouped;
use crate::life::{COORDINATE_LIMIT, Cells, Error, Family, Rect, Result, Rule, Space};

/// A *block* here is a square of 64×64 with cells in it, as `Cells::tree_size` counts them. It
/// makes about this many tiles, including the empty ones that are awake beside it.
const TILES_PER_BLOCK: f64 = 5.0;
/// A pattern whose quadtree has more distinct nodes than this for each tile is taken to be chaos. A
/// tile of chaos makes three nodes, and a tile of ash far fewer.
const CHAOS_NODES_PER_TILE: f64 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Dense,
    Tiles,
    HashLife,
    LongRange,
}

/// The method that has the cells.
enum ActiveMethod {
    Dense(Dense),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
    LongRange(LongRange),
}

/// Holds the cells of a universe, as a board or in the form of the method that is running or both,
/// and changes the method when another would be cheaper.
pub struct Chooser {
    pub rule: Rule,
    pub space: Space,
    resources: Resources,
    /// The method that has the cells, or `None` while they have been set and not yet stepped.
    running: Option<ActiveMethod>,
    /// The present cells as a board. This is emptied whenever they advance, and is made again from
    /// the running method when it is asked for.
    board: OnceLock<Board>,
    /// HashLife is kept while tiles run, for the futures that it knows.
    idle_hashlife: Option<Box<HashLife>>,
    /// What a visit to a tile costs under this rule.
    visit_cost: f64,
    /// How many tiles fit in their share of the memory budget.
    most_tiles: usize,
    /// Whether HashLife can run this rule in this space. Like the two fields above, it is set by
    /// `first_method`.
    can_use_hashlife: bool,
    dense_or_tiles: DenseOrTiles,
    costs: CostModel,
    explosion: ExplosionWatch,
    /// How many generations the methods have advanced since this chooser was made.
    generations_run: u64,
    /// Tests set this to keep one method running, whatever it costs.
    pub is_forced: bool,
}

impl Chooser {
    pub fn new(board: Board, rule: Rule, resources: &Resources) -> Self {
        Self {
            rule,
            space: board.space(),
            resources: resources.clone(),
            running: None,
            board: board.into(),
            idle_hashlife: None,
            visit_cost: 1.0,
            most_tiles: 0,
            can_use_hashlife: false,
            dense_or_tiles: DenseOrTiles::default(),
            costs: CostModel::new(1.0),
            explosion: ExplosionWatch::default(),
            generations_run: 0,
            is_forced: false,
        }
    }

    pub fn board(&self) -> &Board {
        self.board.get_or_init(|| {
            match self.running.as_ref().expect("a board is dropped only once a method has it") {
                ActiveMethod::Dense(dense) => dense.board(),
                ActiveMethod::Tiles(tiles) => Board::of_cells(self.space, tiles.cells()),
                ActiveMethod::HashLife(hashlife) => Board::of_cells(self.space, hashlife.cells()),
                ActiveMethod::LongRange(chunks) => {
                    Board::of_cells(self.space, chunks.cells(self.rule.states()))
                }
            }
        })
    }

    /// Stops the method, and returns the board so that its cells can be edited.
    pub fn board_mut(&mut self) -> &mut Board {
        // The board must be made before the method that has the cells is dropped.
        self.board();
        self.running = None;
        self.idle_hashlife = None;
        self.board.get_mut().expect("the board has just been made")
    }

    /// Returns the population, without making a board of the cells if that can be avoided.
    pub fn population(&self) -> u128 {
        match (self.board.get(), &self.running) {
            (None, Some(ActiveMethod::Dense(dense))) => dense.occupied().population().into(),
            (None, Some(ActiveMethod::Tiles(tiles))) => tiles.population().into(),
            (None, Some(ActiveMethod::HashLife(hashlife))) => hashlife.population(),
            _ => self.board().population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match &self.running {
            Some(ActiveMethod::HashLife(hashlife)) => hashlife.bounds(),
            _ => self.board().bounds(),
        }
    }

    /// Returns whether cycles should be looked for. Where HashLife can run, it skips them by
    /// itself.
    pub fn needs_cycles(&self) -> bool {
        self.running.is_some() && !self.can_use_hashlife
    }

    /// Returns a number that repeats once the run does. A bitmap needs none, as it is quick to
    /// compare.
    pub fn fingerprint(&self) -> u64 {
        match &self.running {
            Some(ActiveMethod::Tiles(tiles)) => tiles.fingerprint(),
            Some(ActiveMethod::LongRange(chunks)) => chunks.fingerprint(),
            _ => 0,
        }
    }

    /// Notes that a new advance begins, after which the board is likely to be asked for.
    pub fn begin_advance(&mut self) {
        self.dense_or_tiles.begin_advance();
    }

    /// Either changes the method or lets it make one pass. Returns the number of generations
    /// advanced, which is 0 if the method was changed or if HashLife did not complete its step.
    pub fn advance(&mut self, progress: &mut Progress) -> Result<u64> {
        if let Some(method) = self.better_method(progress.left())? {
            return self.change_to(method).map(|_| 0);
        }
        let generations = match &mut self.running {
            None => 0,
            Some(ActiveMethod::Dense(dense)) => dense.advance(progress)?,
            Some(ActiveMethod::LongRange(chunks)) => match self.rule.family() {
                Family::Range(rule) => chunks.advance(rule, progress)?,
                _ => 0,
            },
            Some(ActiveMethod::Tiles(tiles)) => {
                let generations = tiles.advance(progress)?;
                self.costs.record_pass(tiles, self.visit_cost, generations);
                generations
            }
            Some(ActiveMethod::HashLife(hashlife)) => {
                match hashlife.advance(progress, |futures, generations| {
                    self.is_forced || self.costs.allows(futures, generations)
                })? {
                    StepOutcome::Advanced { generations, futures } => {
                        self.costs.record_step(futures, generations);
                        generations
                    }
                    StepOutcome::TooSlow { generations } => {
                        self.reconsider_hashlife(generations).map(|()| 0)?
                    }
                    StepOutcome::OutOfMemory => 0,
                }
            }
        };
        if generations > 0 {
            self.board.take();
            self.generations_run += generations;
            self.dense_or_tiles.record_pass(generations);
        }
        Ok(generations)
    }

    /// Returns the method that should take over when this many generations are `left`, if any
    /// should.
    fn better_method(&mut self, left: u64) -> Result<Option<Method>> {
        let bounded = &mut self.dense_or_tiles;
        Ok(match &self.running {
            None => Some(self.first_method()?),
            _ if self.is_forced => None,
            Some(ActiveMethod::Dense(dense)) => {
                bounded.prefers_tiles(dense, left).then_some(Method::Tiles)
            }
            Some(ActiveMethod::Tiles(tiles)) if bounded.prefers_dense(tiles, left) => {
                Some(Method::Dense)
            }
            Some(ActiveMethod::Tiles(_)) => {
                self.is_time_for_hashlife(left)?.then_some(Method::HashLife)
            }
            Some(ActiveMethod::HashLife(_) | ActiveMethod::LongRange(_)) => None,
        })
    }

    /// Returns the cells and the rule, to start a method from. The generation is left at 0, since
    /// the methods take it from `Progress`.
    fn snapshot(&self) -> Snapshot {
        Snapshot { board: self.board().clone(), rule: self.rule.clone(), generation: 0 }
    }

    /// Returns the method to start with, and sets up the costs and limits for this rule.
    ///
    /// A bounded board starts with the dense method if the rule runs on the kernel, and otherwise
    /// with tiles. A board without an end starts with tiles too, unless HashLife can run it and the
    /// cells are either too many for tiles or so repetitive that their quadtree is far smaller.
    fn first_method(&mut self) -> Result<Method> {
        if matches!(self.rule.family(), Family::Range(_)) {
            return Ok(Method::LongRange);
        }
        let start = self.snapshot();
        let stepper = Stepper::new(&start, self.resources.backend);
        // The tiles get a quarter of the budget, which leaves over half for a copy of the cells as
        // a tree.
        self.most_tiles = self.resources.memory.bytes() / 4 / Tiles::bytes_per_tile(stepper.layers);
        self.visit_cost = stepper.cost();
        self.can_use_hashlife = HashLife::can_run(&start);
        // The argument is what stepping leaves adds to the cost of a future. On the kernel it is 1
        // under Conway's rule, and rises five times as fast as the cost of a visit. A
        // `TableStepper` is slow, but its leaves are so small that most of their futures are known
        // already.
        self.costs = CostModel::new(if stepper.table().is_some() {
            1.0
        } else {
            5.0 * stepper.cost() - 4.0
        });
        let (is_compressed, fits) = match &start.board {
            Board::Bounded(..) if stepper.kernel().is_some() => return Ok(Method::Dense),
            Board::Bounded(bitmap, _) => {
                (false, bounded::fewest_tiles(bitmap, &self.rule) <= self.most_tiles)
            }
            Board::Plane(cells) | Board::Tube(cells, _) => {
                let extent = cells.tree_size();
                let fits = self.tiles_can_hold(cells, extent.blocks);
                // The blocks can outnumber the distinct nodes only if many are copies of each
                // other.
                (extent.blocks > 1000 + extent.distinct_nodes as u64, fits)
            }
        };
        match (self.can_use_hashlife && (is_compressed || !fits), fits) {
            (true, _) => Ok(Method::HashLife),
            (false, true) => Ok(Method::Tiles),
            (false, false) => Err(Error::outgrown(self.resources.memory)),
        }
    }

    /// Returns whether `cells`, which occupy this many `blocks` of 64×64, would take at most half
    /// of the tiles that there is room for, and are at least 1024 cells from the limit of the
    /// coordinates.
    fn tiles_can_hold(&self, cells: &Cells, blocks: u64) -> bool {
        let is_clear_of_the_limit = |bounds: Rect| Rect::PLANE.grown(-1024).covers(bounds);
        blocks as f64 * TILES_PER_BLOCK * 2.0 <= self.most_tiles as f64
            && (cells.root().1 < Cells::MAX_LEVEL
                || cells.bounds().is_none_or(is_clear_of_the_limit))
    }

    /// Hands the cells over. Returns false, and changes nothing, if `method` can't run them.
    pub fn change_to(&mut self, method: Method) -> Result<bool> {
        let start = self.snapshot();
        let resources = self.resources.clone();
        let stepper = || Stepper::new(&start, resources.backend);
        let next = match (method, matches!(start.rule.family(), Family::Range(_))) {
            (Method::LongRange, true) => {
                ActiveMethod::LongRange(LongRange::new(&start, &resources)?)
            }
            (Method::Dense, false)
                if let Some(dense) = Dense::new(&start, &stepper(), &resources) =>
            {
                self.dense_or_tiles.note_change_to_dense(&dense, self.visit_cost, self.most_tiles);
                ActiveMethod::Dense(dense)
            }
            (Method::Tiles, false) => {
                self.stop_running();
                ActiveMethod::Tiles(Box::new(Tiles::new(&start, stepper(), &resources)))
            }
            (Method::HashLife, false) if HashLife::can_run(&start) => {
                self.stop_running();
                let new = || Box::new(HashLife::new(&start, &resources));
                let mut hashlife = self.idle_hashlife.take().unwrap_or_else(new);
                hashlife.load(&start.board.cells());
                ActiveMethod::HashLife(hashlife)
            }
            _ => return Ok(false),
        };
        self.running = Some(next);
        Ok(true)
    }

    /// Frees the memory of the method that is running, before another takes its own. HashLife is
    /// kept for later instead, if it takes at most an eighth of the budget.
    fn stop_running(&mut self) {
        if let Some(ActiveMethod::HashLife(hashlife)) = self.running.take() {
            self.idle_hashlife =
                Some(hashlife).filter(|it| it.bytes() <= self.resources.memory.bytes() / 8);
        }
    }

    /// Returns whether HashLife should take over from the tiles. It fails if tiles can't go on with
    /// the run and HashLife would do no better.
    fn is_time_for_hashlife(&mut self, left: u64) -> Result<bool> {
        let (Some(ActiveMethod::Tiles(tiles)), memory) = (&self.running, self.resources.memory)
        else {
            return Ok(false);
        };
        if tiles.at_rest() && left >= FULL_STRIDE {
            return Ok(false);
        } else if tiles.count() > self.most_tiles {
            // Chaos that has outgrown tiles would only outgrow HashLife too, and far more slowly.
            let nodes = || self.board().cells().tree_size().distinct_nodes as f64;
            let goes_on =
                self.can_use_hashlife && nodes() <= CHAOS_NODES_PER_TILE * tiles.count() as f64;
            return if goes_on { Ok(true) } else { Err(Error::outgrown(memory)) };
        } else if tiles.reach() >= COORDINATE_LIMIT {
            return if self.can_use_hashlife { Ok(true) } else { Err(Error::out_of_bounds()) };
        }
        let age = self.generations_run;
        let awake = tiles.last_visited();
        let now = GrowthSample { age, tiles: tiles.count(), awake };
        if self.space == Space::Plane
            && let Some(more) =
                self.explosion.foresee(now, left, self.most_tiles, || tiles.population())
        {
            return Err(Error::limit(format!(
                "the pattern is exploding, and would outgrow {memory} in about {} more generations",
                grouped(more)
            )));
        }
        // HashLife can lay a tube out only in the middle quarter of the plane.
        let has_room = self.space == Space::Plane || tiles.reach() < COORDINATE_LIMIT / 8;
        Ok(self.can_use_hashlife
            && has_room
            && self.costs.grants_trial(tiles, self.generations_run, left))
    }

    /// Decides what to do when HashLife has run out of credit (see `costs.rs`) in a step of this
    /// many `generations`. It gets more credit if the cost model allows that, or if tiles can't
    /// hold the cells. Otherwise the tiles take over.
    fn reconsider_hashlife(&mut self, generations: u64) -> Result<()> {
        let cells = self.board().cells();
        // `passes` is the number of passes that tiles would need for each generation.
        let blocks = cells.tree_size().blocks;
        let passes = 1.0 / FULL_STRIDE.min(generations) as f64;
        if self.costs.extends_credit(blocks as f64 * TILES_PER_BLOCK, passes * self.visit_cost) {
            return Ok(());
        }
        if self.tiles_can_hold(&cells, blocks) {
            self.change_to(Method::Tiles)?;
        } else {
            self.costs.double_credit();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
