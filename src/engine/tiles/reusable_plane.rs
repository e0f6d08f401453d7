//! Runs one small soup (a random starting pattern) after another on the same tiles, which spares
//! each the cost of setting up an engine.

use super::batch::TileBatch;
use super::visit::{RegisterVisit, VisitMemory};
use super::{FULL_STRIDE, LEAST_GROWTH_BEFORE_TIDYING, Stride, Tiles};
use crate::engine::kernel::{Backend, Circuit, Kernel, KernelTask, Simd, SimdTask};
use crate::engine::step::Stepper;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Table};

/// Visits are remembered only from this many tiles on. A smaller soup is nearly all chaos, in which
/// no visit comes up again.
const TILES_BEFORE_RECALLING: usize = 150;

/// Tiles on the plane, on one thread, that keep their memory when they are emptied.
pub struct ReusablePlane {
    tiles: Tiles,
    kernel: Kernel,
    memory: VisitMemory,

    /// The population of each tile after the last advance.
    populations: Vec<u16>,
}

impl ReusablePlane {
    /// Prepares the kernel for `table`, which must not have B0.
    pub fn new(table: &Table, backend: Backend) -> Self {
        let empty = Snapshot {
            board: Board::Plane(Cells::default()),
            rule: table.clone().into(),
            generation: 0,
        };
        Self {
            tiles: Tiles::new(&empty, Stepper::new(&empty, backend), &Resources::default()),
            kernel: Kernel::new(table, backend),

            memory: VisitMemory::new(),
            populations: Vec::new(),
        }
    }

    /// Replaces the cells by those of a `soup`.
    pub fn start(&mut self, soup: &[Point]) {
        self.tiles.present.clear();
        self.tiles.other.clear();
        self.tiles.fleet.clear();
        self.tiles.visited.clear();
        self.populations.clear();
        self.tiles.tidy_at = LEAST_GROWTH_BEFORE_TIDYING;
        self.tiles.stride = Stride { generations: FULL_STRIDE, is_odd: false };
        self.tiles.add(soup.iter().copied());
    }

    /// Advances by `generations`, which must be a multiple of four, and returns the population.
    pub fn advance(&mut self, generations: u64) -> u64 {
        let count = generations / FULL_STRIDE;
        self.tiles.look_after_the_ships(&self.populations, count);
        self.tiles.tidy();
        // Under Conway's rule, stepping a tile costs little more than looking it up.
        let recalls = self.tiles.count() > TILES_BEFORE_RECALLING && self.kernel.cost() > 1.0;
        let Self { tiles, kernel, memory, .. } = self;
        match recalls {
            true => kernel.run(Passes::<true> { tiles, memory, count }),
            false => kernel.run(Passes::<false> { tiles, memory, count }),
        }
        self.populations = self.tiles.tile_populations();
        self.tiles.population_from(&self.populations)
    }

    /// Returns how many tiles the last pass visited.
    pub fn last_visited(&self) -> usize {
        self.tiles.last_visited()
    }

    /// Returns whether every cell is as it was eight generations ago, apart from those of some lone
    /// spaceships.
    pub fn at_rest(&self) -> bool {
        self.tiles.are_asleep()
    }

    /// Reports the live cells, in no order.
    pub fn for_each_cell(&self, mut report: impl FnMut(Point)) {
        for (id, tile) in self.tiles.present.occupied(0) {
            let corner = self.tiles.present.corner_of(id);
            tile.for_each_cell(|cell| report(corner + cell));
        }
        self.tiles.fleet.cells().for_each(report);
    }
}

/// The task of making several passes as [`Tiles::advance`] does. With a handful of tiles, sharing
/// them out and calling the kernel anew for each pass would take about a twentieth of the time.
/// Whether it `RECALLS` visits is a constant, since that makes the loop without them faster.
struct Passes<'a, const RECALLS: bool> {
    tiles: &'a mut Tiles,
    memory: &'a mut VisitMemory,

    count: u64,
}

impl<const RECALLS: bool> KernelTask for Passes<'_, RECALLS> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { tiles, memory, count } = self;
        for _ in 0..count {
            tiles.begin_pass();
            let batch = &mut TileBatch {
                first_id: 0,
                layers: 1,
                ids: &tiles.visited,
                rows: &mut tiles.other.rows,
                affected: &mut tiles.affected,
            };
            let visit = RegisterVisit {
                source: &tiles.present.rows,
                neighbours: &tiles.other.neighbours,
                batch,
                memory: RECALLS.then_some(&mut *memory),
                generations: FULL_STRIDE,
            };
            visit.run(simd, circuit);
            tiles.end_pass().run(simd);
        }
    }
}
