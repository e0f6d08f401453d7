//! Runs one small soup (a random starting pattern) after another on the same tiles, which spares
//! each the cost of setting up an engine.

use super::affected::AffectedTiles;
use super::batch::TileBatch;
use super::grid::{TileId, VOID};
use super::rows::SIDE;
use super::visit::{RegisterVisit, VisitMemory};
use super::{FULL_STRIDE, LEAST_GROWTH_BEFORE_TIDYING, Stride, Tiles};
use crate::engine::kernel::{Backend, Circuit, Kernel, KernelTask, Lanes, Rows, Simd, SimdTask};
use crate::engine::step::Stepper;
use crate::engine::{Board, Resources, Snapshot};
use crate::life::{Cells, Point, Rect, Table};

/// Visits are remembered only from this many tiles on. A smaller soup is nearly all chaos, in which
/// no visit comes up again.
const TILES_BEFORE_RECALLING: usize = 150;

/// Tiles on the plane, on one thread, that keep their memory when they are emptied. Populations and
/// distances are those after the last [`ReusablePlane::advance`].
pub struct ReusablePlane {
    tiles: Tiles,
    kernel: Kernel,
    counts: TilePopulations,
    memory: VisitMemory,
}

#[derive(Default)]
struct TilePopulations {
    /// The population of each tile, by its id.
    populations: Vec<u32>,
    /// The tiles that have live cells.
    occupied: Vec<TileId>,
}

/// A tile that is changing, and has as many cells as its four neighbours had a pass ago, or more. It
/// is likely to hold the whole of something that is far from all else.
#[derive(Clone, Copy)]
pub struct IsolatedTile(TileId);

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
            counts: TilePopulations::default(),
            memory: VisitMemory::new(),
        }
    }

    /// Removes all the cells, ready for the next soup.
    pub fn clear(&mut self) {
        self.tiles.present.clear();
        self.tiles.other.clear();
        self.tiles.tidy_at = LEAST_GROWTH_BEFORE_TIDYING;
    }

    /// Brings `cells` to life.
    pub fn add(&mut self, cells: impl IntoIterator<Item = Point>) {
        // `last` is the tile of the cell before, which spares a look-up while the cells stay in one
        // tile.
        let Tiles { present: grid, other, .. } = &mut self.tiles;
        let mut last = None;
        for cell in cells {
            let place = grid.parity.place_of(cell);
            let id = match last {
                Some((last_place, id)) if last_place == place => id,
                _ => last.insert((place, grid.get_or_create(place, other))).1,
            };
            let Point { x, y } = cell - grid.corner_of(id);
            grid.rows[id as usize].add_to_row(y as usize, 1 << x);
        }
        // This makes the next pass wake every tile that has cells.
        self.tiles.stride = Stride::default();
    }

    /// Advances by `generations`, which must be a multiple of four, and returns the population.
    pub fn advance(&mut self, generations: u64) -> u64 {
        self.tiles.set_stride(Stride { generations: FULL_STRIDE, is_odd: false });
        self.tiles.tidy();
        let memory = (self.tiles.count() > TILES_BEFORE_RECALLING).then_some(&mut self.memory);
        self.kernel.run(Passes {
            tiles: &mut self.tiles,
            memory,
            count: generations / FULL_STRIDE,
        });
        self.kernel.backend.vectorize(
            #[inline(always)]
            || self.counts.recount(&self.tiles.present.rows),
        )
    }

    /// Returns how many tiles the last pass visited.
    pub fn last_visited(&self) -> usize {
        self.tiles.last_visited()
    }

    /// Returns whether every cell is as it was eight generations ago.
    pub fn at_rest(&self) -> bool {
        self.tiles.at_rest()
    }

    /// Reports the live cells, in no order.
    pub fn for_each_cell(&self, mut report: impl FnMut(Point)) {
        self.counts.occupied.iter().for_each(|&id| self.for_each_cell_in(id, &mut report));
    }

    /// Returns the isolated tiles that have at least one cell and at most `most_cells`.
    pub fn isolated_tiles(&self, most_cells: u32) -> Vec<IsolatedTile> {
        let Tiles { present, other, .. } = &self.tiles;
        let mut isolated = Vec::new();
        self.kernel.backend.vectorize(
            #[inline(always)]
            || {
                for id in self.tiles.changed() {
                    let population = self.counts.populations[id as usize];
                    if (1..=most_cells).contains(&population) {
                        let mut around = 0;
                        for neighbour in present.neighbours[id as usize] {
                            around += Lanes::population(&other.rows[neighbour as usize].0);
                        }
                        isolated.extend((around <= population.into()).then_some(IsolatedTile(id)));
                    }
                }
            },
        );
        isolated
    }

    /// Adds the live cells of an isolated tile to `cells`, in no order.
    pub fn list_cells_of(&self, IsolatedTile(id): IsolatedTile, cells: &mut Vec<Point>) {
        self.for_each_cell_in(id, |cell| cells.push(cell));
    }

    fn for_each_cell_in(&self, id: TileId, mut report: impl FnMut(Point)) {
        let corner = self.tiles.present.corner_of(id);
        self.tiles.present.rows[id as usize].for_each_cell(|cell| report(corner + cell));
    }

    /// Empties an isolated tile.
    pub fn remove(&mut self, IsolatedTile(id): IsolatedTile) {
        let Tiles { present, other, .. } = &mut self.tiles;
        present.rows[id as usize] = Rows::default();
        other.wake_at(present.places_around(id, AffectedTiles::ALL), present);
        present.wake_at([present.places[id as usize]], other);
        self.counts.populations[id as usize] = 0;
        self.counts.occupied.retain(|&other| other != id);
    }

    /// Returns a distance from `area` within which there is no live cell, apart from those of the
    /// tile that is `left_out`. Returns `None` if there are no cells.
    pub fn distance_from(&self, area: Rect, left_out: Option<IsolatedTile>) -> Option<i64> {
        let left_out = left_out.map_or(VOID, |IsolatedTile(id)| id);
        // These are the corners that a tile can have if it overlaps the area.
        let first = area.corner() - Point::new(SIDE - 1, SIDE - 1);
        let last = Point::new(area.right() - 1, area.bottom() - 1);
        let mut least = i64::MAX;
        for &id in &self.counts.occupied {
            let Point { x, y } = self.tiles.present.corner_of(id);
            let distance = (first.x - x).max(x - last.x).max(first.y - y).max(y - last.y);
            least = least.min(if id == left_out { i64::MAX } else { distance });
        }
        (least < i64::MAX).then_some(least.max(0))
    }
}

impl TilePopulations {
    /// Counts the cells of each tile, and returns the whole population. Which tiles are empty is
    /// hard to predict, so this has no `if`.
    #[inline(always)]
    fn recount(&mut self, tiles: &[Rows]) -> u64 {
        self.populations.resize(tiles.len(), 0);
        self.occupied.resize(tiles.len(), VOID);
        let mut total = 0;
        let mut occupied = 0;
        for (id, (population, rows)) in (0..).zip(self.populations.iter_mut().zip(tiles)) {
            *population = Lanes::population(&rows.0) as u32;
            total += u64::from(*population);
            // Every id is written, but the next one overwrites it unless the tile has cells.
            self.occupied[occupied] = id;
            occupied += usize::from(*population > 0);
        }
        self.occupied.truncate(occupied);
        total
    }
}

/// The task of making several passes as [`Tiles::advance`] does. With a handful of tiles, sharing
/// them out and calling the kernel anew for each pass would take about a twentieth of the time.
struct Passes<'a> {
    tiles: &'a mut Tiles,
    memory: Option<&'a mut VisitMemory>,
    count: u64,
}

impl KernelTask for Passes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, circuit: impl Circuit<S>) {
        let Self { tiles, mut memory, count } = self;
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
                memory: memory.as_deref_mut(),
                generations: FULL_STRIDE,
            };
            visit.run(simd, circuit);
            tiles.end_pass().run(simd);
        }
    }
}
