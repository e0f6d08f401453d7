//! Shares the visits of a pass among threads, and chooses the way in which each tile is visited.

use std::sync::Mutex;

use super::Tiles;
use super::batch::{Batches, TileBatch};
use super::grid::{TileGrid, TileId};
use super::visit::{GeneralVisit, RegisterVisit, VisitMemory};
use crate::engine::{Progress, threads};
use crate::life::{Result, Space};

/// With less work than this many visits under Conway's rule, handing some to another thread
/// costs more than it saves.
const VISITS_PER_THREAD: usize = 256;
/// Starting the threads takes as long as thousands of visits, so none are asked for until this much
/// work has been done.
const VISITS_BEFORE_SHARING: usize = 1 << 15;
/// The results of visits are cached only after this many visits with the same stride. A shorter run
/// is over before setting up a [`VisitMemory`] has paid for itself.
const VISITS_BEFORE_RECALLING: usize = 4096;
/// A thread takes this many tiles at a time.
const TILES_PER_BATCH: usize = 64;

impl Tiles {
    /// Visits the tiles in `visited`, and leaves the results in the other grid and in `affected`.
    pub(super) fn visit(&mut self, progress: &mut Progress) -> Result<()> {
        let source = &self.present;
        let stepper = &self.stepper;
        let stride = self.stride;
        let TileGrid { rows, neighbours, edges, .. } = &mut self.other;
        let rest = TileBatch {
            ids: &self.visited,
            affected: &mut self.affected,
            rows,
            first_id: 0,
            layers: source.layers,
        };
        // A `TableStepper` has one cache behind a lock, for which threads would only wait. So it is
        // given a cost of 0, which keeps it on one thread.
        let cost = if stepper.table().is_some() { 0 } else { stepper.cost() as usize };
        self.visits = self.visits.saturating_add(self.visited.len());
        let has_run_long = self.visits.saturating_mul(cost) >= VISITS_BEFORE_SHARING;
        let useful = if has_run_long { self.visited.len() * cost / VISITS_PER_THREAD } else { 1 };
        let threads = threads::count(useful, &self.resources);
        let quick_kernel = stepper.kernel().filter(|_| source.layers == 1).map(|it| it.0);
        self.visits_in_this_stride += self.visited.len();
        // Only `RegisterVisit` uses the caches, and together they may take an eighth of the memory
        // budget.
        if self.memories.len() < threads
            && self.visits_in_this_stride > VISITS_BEFORE_RECALLING
            && threads * VisitMemory::MOST_BYTES <= self.resources.memory.bytes() / 8
            && quick_kernel.is_some()
        {
            self.memories.resize_with(threads, || Mutex::new(VisitMemory::new()));
        }
        let is_at_an_edge = |&id: &TileId| edges[id as usize].is_some();
        threads::share(threads, Batches { rest, size: TILES_PER_BATCH }, progress, |batches| {
            let mut memory = self.memories.get(batches.thread).and_then(|it| it.lock().ok());
            for mut rest in batches {
                // The batch is cut into runs of tiles that are visited in the same way.
                while let Some(first) = rest.ids.first() {
                    let kernel = quick_kernel.filter(|_| !is_at_an_edge(first));
                    let differs = |id| is_at_an_edge(id) != is_at_an_edge(first);
                    let may_differ = quick_kernel.is_some() && source.space != Space::Plane;
                    let run = may_differ.then(|| rest.ids.iter().position(differs)).flatten();
                    let batch = &mut rest.take_first(run.unwrap_or(rest.ids.len()));
                    match kernel {
                        Some(kernel) => kernel.run(RegisterVisit {
                            source: &source.rows,
                            neighbours,
                            batch,
                            memory: memory.as_deref_mut(),
                            generations: stride.generations,
                        }),
                        None => {
                            let visit =
                                GeneralVisit { source, neighbours, edges, batch, stepper, stride };
                            stepper.backend.run(visit);
                        }
                    }
                }
            }
        })
    }
}
