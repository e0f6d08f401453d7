//! The dense method: a whole bounded board as a bitmap, in which every cell is stepped.
//!
//! A *pass* cuts the board into blocks and advances each by a *stride* of several generations, on
//! several threads if the board is large enough. It reads one bitmap and writes another. For each
//! block, `gather` copies the cells and their margin out of the bitmap, and `working_copy` steps
//! that copy.
//!
//! Under a rule with more than two states the stride is one generation, after which the layers of
//! the states are brought up to date.

mod block;
mod gather;
mod slot;
mod working_copy;

use std::cell::RefCell;
use std::sync::Arc;

use block::{Advance, blocks};

use super::bitmap::Bitmap;
use super::kernel::{Kernel, Lanes};
use super::step::{BitLayers, Stepper};
use super::{Board, Progress, Resources, Snapshot, edges, threads};
use crate::life::{Result, Space, Topology};

/// The most generations in one pass. More would mean less copying, but a deeper margin to step.
const LONGEST_STRIDE: u64 = 16;
/// Below this many bytes, handing work to another thread costs more than it saves.
const BYTES_PER_THREAD: usize = 64 << 10;
/// The most bitmaps of earlier generations that are kept to be used again.
const MOST_RETIRED: usize = 4;

thread_local! {
    /// Each thread's memory for its working copy, which is kept from one pass to the next.
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// A bounded board that is being run by the dense method.
pub struct Dense {
    /// The cells that the kernel takes to be alive.
    pub alive: Arc<Bitmap>,
    /// The layers of the states. Under a two-state rule there are none, since `alive` says it all.
    layers: Vec<Bitmap>,
    /// Earlier bitmaps of live cells, oldest first, which are used again once no snapshot holds
    /// them.
    retired: Vec<Arc<Bitmap>>,
    /// How many bitmaps `retired` may hold within the memory budget. It is at least 1.
    most_retired: usize,
    topology: Topology,
    kernel: Kernel,
    family: BitLayers,
    stride: u64,
    threads: usize,
}

impl Dense {
    /// Returns `None` unless the board is bounded and the rule runs on the kernel.
    pub fn new(start: &Snapshot, stepper: &Stepper, resources: &Resources) -> Option<Self> {
        let (Board::Bounded(cells, topology), (kernel, family)) = (&start.board, stepper.kernel()?)
        else {
            return None;
        };
        let bytes = Bitmap::bytes(cells.size());
        let mut dense = Self {
            alive: cells.clone(),
            layers: Vec::new(),
            retired: Vec::new(),
            most_retired: (resources.memory.bytes() / bytes)
                .saturating_sub(2 * stepper.layers)
                .clamp(1, MOST_RETIRED),
            topology: *topology,
            kernel: kernel.clone(),
            family,
            stride: LONGEST_STRIDE.min(edges::longest_stride(start.board.space(), &start.rule)),
            threads: threads::count(bytes / BYTES_PER_THREAD, resources),
        };
        if stepper.layers > 1 {
            let layers = cells.split_into(stepper.layers);
            let mut alive = Bitmap::empty(cells.size());
            for column in (0..cells.column_count()).filter(|&column| cells.may_have_cells(column)) {
                let states: Vec<&[Lanes]> =
                    layers.iter().map(|layer| layer.column(column)).collect();
                for (row, alive) in alive.column_mut(column).iter_mut().enumerate() {
                    *alive = family.alive(&states, row);
                }
            }
            dense.alive = Arc::new(alive);
            dense.layers = layers;
            dense.stride = 1;
        }
        Some(dense)
    }

    /// Returns the cells that are not in state 0.
    pub fn occupied(&self) -> &Bitmap {
        self.layers.first().unwrap_or(&self.alive)
    }

    /// Returns the live cells before the last pass, if there has been one.
    pub fn earlier(&self) -> Option<&Bitmap> {
        self.retired.last().map(|cells| &**cells)
    }

    pub fn board(&self) -> Board {
        let layered = || Arc::new(Bitmap::from_layers(self.layers.clone()));
        let cells = if self.layers.is_empty() { self.alive.clone() } else { layered() };
        Board::Bounded(cells, self.topology)
    }

    /// Returns what one generation of the whole board costs. The unit is the time that one thread
    /// takes to step one vector once under Conway's rule, without any copying.
    pub fn cost(&self) -> f64 {
        /// Copying the blocks out and back costs about as much as this many generations.
        const COPYING: f64 = 4.0;
        let vectors = (Bitmap::bytes(self.alive.size()) / size_of::<Lanes>()) as f64;
        let stepping = (self.kernel.cost() + COPYING / self.stride as f64) / self.threads as f64;
        vectors * (stepping + self.layers.len() as f64)
    }

    /// Makes one pass, and returns the number of generations advanced. If it is cancelled, the
    /// cells stay as they were.
    pub fn advance(&mut self, progress: &mut Progress) -> Result<u64> {
        let mut next = match self.retired.iter().position(|old| Arc::strong_count(old) == 1) {
            Some(unused) => self.retired.remove(unused),
            None => Arc::new(Bitmap::new(self.alive.size())?),
        };
        let source = &*self.alive;
        let generations = self.stride.min(progress.left()) as usize;
        let space = Space::Bounded(source.size(), self.topology);
        let target = Arc::make_mut(&mut next);
        let blocks = blocks(target, self.threads).into_iter();
        threads::share(self.threads, blocks, progress, |blocks| {
            SCRATCH.with_borrow_mut(|scratch| {
                self.kernel.run(Advance { source, space, blocks, generations, scratch })
            });
        })?;
        if !self.layers.is_empty() {
            self.update_the_layers(target);
        }
        if self.retired.len() == self.most_retired {
            self.retired.remove(0);
        }
        self.retired.push(std::mem::replace(&mut self.alive, next));
        Ok(generations as u64)
    }

    /// Gives the cells their next states. On entry, `lives` has the cells that the kernel has found
    /// to be born or to survive. On return, it has the cells that count as alive in the new
    /// generation.
    fn update_the_layers(&mut self, lives: &mut Bitmap) {
        let family = self.family;
        let backend = self.kernel.backend;
        let mut columns: Vec<_> = self.layers.iter_mut().map(Bitmap::columns_mut).collect();
        let mut states = Vec::new();
        for lives in lives.columns_mut() {
            states.clear();
            states.extend(columns.iter_mut().filter_map(Iterator::next));
            backend.vectorize(
                #[inline(always)]
                || {
                    for (row, lives) in lives.iter_mut().enumerate() {
                        *lives = family.update(&mut states, row, *lives);
                    }
                },
            );
        }
    }
}
