//! The infinite plane: tiles for chaos, HashLife for regularity, and the hand-over between them.

mod explosion;
mod hashlife;
mod ledger;

use std::sync::OnceLock;

use explosion::{ExplosionWatch, Sighting};
use hashlife::{HashLife, Stop};
use ledger::Ledger;

use super::kernel::Kernel;
use super::tiles::{FULL_STRIDE, Tiles};
use super::{Progress, Resources};
use crate::life::count::grouped;
use crate::life::{COORDINATE_LIMIT, Cells, Error, Point, Rect, Result};

/// HashLife's first steps are short, so that a trial that fails has not lost much.
const FIRST_EXPONENT: u32 = 5;
/// A square of 64×64 with cells in it makes about this many tiles, counting awake margins.
const TILES_PER_BLOCK: f64 = 5.0;
/// A tile of chaos makes three nodes of a tree, and a tile of ash far fewer.
const DENSE_NODES_PER_TILE: f64 = 1.5;
/// How often a step may run out of memory before it is made shorter: if the collections keep its work
/// so far, and if they have to drop it.
const TRIES_THAT_RESUME: u32 = 16;
const TRIES_FROM_SCRATCH: u32 = 2;

enum Strategy {
    /// The cells have been set and not yet stepped.
    Undecided,
    Tiles(Box<Tiles>),
    HashLife,
}

pub struct Plane {
    strategy: Strategy,
    /// Kept while tiles run, for the futures that it knows.
    hashlife: HashLife,
    /// The present cells as a tree, once they have been asked for.
    cells: OnceLock<Cells>,
    kernel: Kernel,
    resources: Resources,
    ledger: Ledger,
    explosion: ExplosionWatch,
    /// HashLife's steps are at most 2 to this power.
    exponent: u32,
    /// How often the present step has run out of memory.
    tries: u32,
    /// How often garbage has been collected in all.
    collections: u64,
    generations_run: u64,
}

impl Plane {
    pub fn new(cells: Cells, kernel: Kernel, resources: Resources) -> Self {
        Self {
            strategy: Strategy::Undecided,
            hashlife: HashLife::new(),
            cells: cells.into(),
            kernel,
            resources,
            ledger: Ledger::new(),
            explosion: ExplosionWatch::default(),
            exponent: FIRST_EXPONENT,
            tries: 0,
            collections: 0,
            generations_run: 0,
        }
    }

    pub fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| match &self.strategy {
            Strategy::Tiles(tiles) => tiles.cells(),
            Strategy::HashLife | Strategy::Undecided => self.hashlife.cells(),
        })
    }

    /// This and the bounds spare the making of a tree where they can.
    pub fn population(&self) -> u128 {
        match (self.cells.get(), &self.strategy) {
            (None, Strategy::Tiles(tiles)) => tiles.population(&self.kernel).into(),
            (None, Strategy::HashLife) => self.hashlife.population(),
            _ => self.cells().population(),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self.strategy {
            Strategy::HashLife => self.hashlife.bounds(),
            _ => self.cells().bounds(),
        }
    }

    pub fn set_cell(&mut self, point: Point, alive: bool) {
        let (old, cell) = (self.cells(), Cells::from_points([point]));
        self.cells = if alive { old.union(&cell) } else { old.without(&cell) }.into();
        self.strategy = Strategy::Undecided;
    }

    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        while progress.left() > 0 {
            let generations = match self.strategy {
                Strategy::Undecided => self.decide(),
                Strategy::Tiles(_) => self.pass_tiles(progress.left())?,
                Strategy::HashLife => self.step_hashlife(progress)?,
            };
            if generations > 0 {
                self.cells.take();
                self.generations_run += generations;
                progress.advanced(generations);
            }
            progress.check()?;
        }
        Ok(())
    }

    /// Starts with tiles, unless the tree is far smaller than they would be.
    fn decide(&mut self) -> u64 {
        let extent = self.cells().extent();
        let compressed = extent.blocks > 1000 + extent.distinct_nodes as u64;
        if compressed || !self.tiles_can_hold(extent.blocks) {
            self.use_hashlife();
        } else {
            self.use_tiles();
        }
        0
    }

    fn use_hashlife(&mut self) {
        let cells = self.cells().clone();
        self.strategy = Strategy::HashLife;
        self.hashlife.load(&cells);
        self.exponent = FIRST_EXPONENT;
    }

    fn use_tiles(&mut self) {
        let cells = self.cells().clone();
        if self.hashlife.bytes() > self.resources.memory.bytes() / 8 {
            self.hashlife = HashLife::new();
        }
        self.strategy = Strategy::Tiles(Box::new(Tiles::on_the_plane(&cells)));
    }

    /// Either strategy leaves over half the budget for a copy of the cells as a tree.
    fn most_tiles(&self) -> usize {
        self.resources.memory.bytes() / 4 / Tiles::BYTES_PER_TILE
    }

    fn most_hashlife_bytes(&self) -> usize {
        (self.resources.memory.bytes() as u64 / 5 * 2).min(HashLife::MOST_BYTES) as usize
    }

    fn tiles_can_hold(&self, blocks: u64) -> bool {
        let clear_of_the_limit =
            |bounds: Rect| Rect::PLANE.grown(-1024).union(bounds) == Rect::PLANE.grown(-1024);
        blocks as f64 * TILES_PER_BLOCK * 2.0 <= self.most_tiles() as f64
            && (self.cells().root().1 < Cells::MAX_LEVEL
                || self.cells().bounds().is_none_or(clear_of_the_limit))
    }

    /// Returns the number of generations advanced.
    fn pass_tiles(&mut self, left: u64) -> Result<u64> {
        let most_tiles = self.most_tiles();
        let Strategy::Tiles(tiles) = &mut self.strategy else { return Ok(0) };
        if tiles.at_rest() && left >= FULL_STRIDE {
            return Ok(left - left % FULL_STRIDE);
        }
        // A run that has gone on for long will likely go on as long again.
        let horizon = left.max(self.generations_run);
        if tiles.count() > most_tiles {
            // Chaos that has outgrown tiles would only outgrow HashLife too, and far more slowly.
            let count = tiles.count();
            if self.cells().extent().distinct_nodes as f64 > DENSE_NODES_PER_TILE * count as f64 {
                return Err(self.over_budget());
            }
            self.use_hashlife();
            return Ok(0);
        }
        if tiles.reach() >= COORDINATE_LIMIT || self.ledger.grants_trial(tiles.count(), horizon) {
            self.use_hashlife();
            return Ok(0);
        }
        let now = Sighting {
            age: self.generations_run,
            tiles: tiles.count(),
            awake: tiles.last_visited(),
        };
        if let Some(more) =
            self.explosion.foresee(now, left, most_tiles, || tiles.population(&self.kernel))
        {
            let (budget, more) = (self.resources.memory, grouped(more));
            return Err(Error::limit(format!(
                "the pattern is exploding, and would outgrow {budget} in about {more} more generations"
            )));
        }
        let stride = left.min(FULL_STRIDE);
        tiles.pass(stride, &self.kernel, || self.resources.threads());
        self.ledger.record_pass(tiles.last_visited(), tiles.count(), stride);
        Ok(stride)
    }

    /// Returns the number of generations advanced.
    fn step_hashlife(&mut self, progress: &mut Progress) -> Result<u64> {
        // The short steps come first, while the pattern is still small.
        let exponent = self.exponent.min(progress.left().trailing_zeros());
        let generations = 1 << exponent;
        let most_bytes = self.most_hashlife_bytes();
        let mut proceed = |futures: u64, bytes: usize| match progress.check() {
            Err(cancelled) => Err(Stop::Failed(cancelled)),
            Ok(()) if bytes > most_bytes => Err(Stop::OutOfMemory),
            Ok(()) if !self.ledger.allows(futures, generations) => Err(Stop::TooSlow),
            Ok(()) => Ok(()),
        };
        let outcome = proceed(0, self.hashlife.bytes())
            .and_then(|()| self.hashlife.step(exponent, &self.kernel, &mut proceed));
        match outcome {
            Ok(futures) => {
                self.ledger.record_step(futures, generations);
                if std::mem::take(&mut self.tries) == 0 {
                    self.exponent = self.exponent.max(exponent + 1);
                }
                return Ok(generations);
            }
            Err(Stop::TooSlow) => self.reconsider(exponent),
            Err(Stop::OutOfMemory) => self.collect_garbage(exponent)?,
            Err(Stop::Failed(error)) => return Err(error),
        }
        Ok(0)
    }

    fn reconsider(&mut self, exponent: u32) {
        let blocks = self.cells().extent().blocks;
        let stride = FULL_STRIDE.min(1 << exponent);
        if self.ledger.extends_credit(blocks as f64 * TILES_PER_BLOCK, 1.0 / stride as f64) {
            return;
        }
        if self.tiles_can_hold(blocks) { self.use_tiles() } else { self.ledger.double_credit() }
    }

    /// The step is then tried again. If it keeps filling the store, it is made shorter.
    fn collect_garbage(&mut self, failed_exponent: u32) -> Result<()> {
        let most_left = self.most_hashlife_bytes() / 2;
        let has_kept_its_work = self.hashlife.collect_garbage(most_left);
        self.collections += 1;
        self.tries += 1;
        let is_too_long =
            self.tries >= if has_kept_its_work { TRIES_THAT_RESUME } else { TRIES_FROM_SCRATCH };
        if self.hashlife.bytes() > most_left || (is_too_long && failed_exponent == 0) {
            self.tries = 0;
            return Err(self.over_budget());
        }
        self.exponent = failed_exponent;
        if is_too_long {
            (self.exponent, self.tries) = (failed_exponent.saturating_sub(2), 1);
        }
        Ok(())
    }

    fn over_budget(&self) -> Error {
        Error::limit(format!("the pattern has outgrown {}", self.resources.memory))
    }
}

#[cfg(test)]
mod tests;
