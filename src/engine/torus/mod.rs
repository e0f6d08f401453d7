//! The torus: a bitmap in which every cell is stepped, by as many threads as pay, or tiles while
//! little of it changes. A board with other edges is a torus whose rim is put right.

mod bitmap;
mod block;
mod cycles;
mod gather;
mod generations;
mod rim;
mod slot;
mod sparse;
mod working_copy;

use std::cell::RefCell;
use std::sync::Arc;

pub use bitmap::Bitmap;
use block::{Advance, blocks};
pub use cycles::CycleFinder;
pub use generations::Generations;
use sparse::Sparse;

use super::kernel::Kernel;
use super::{Progress, Resources, threads};
use crate::life::{Error, Result, Rule, Size, Space, Topology};

/// More generations a pass mean less copying, but a deeper margin to step.
const GENERATIONS_PER_PASS: u64 = 16;
/// Below this many bytes, handing work to another thread costs more than it saves.
const BYTES_PER_THREAD: usize = 64 << 10;
/// Stepping needs two bitmaps, and looking for a cycle a third.
const BOARDS_TO_FIND_A_CYCLE: usize = 3;
const MOST_RETIRED: usize = 4;
/// In generations. It doubles whenever tiles have been taken and given up, so that a board on the
/// borderline does not keep changing form.
const FIRST_WAIT_BEFORE_TILES: u64 = 256;
/// Finding out that the cells are clear of the rim costs about as much as a generation or two.
const LEAST_CLEAR_GENERATIONS: u64 = 4;

thread_local! {
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Torus {
    cells: Arc<Bitmap>,
    /// Earlier bitmaps, oldest first, which are used again once no snapshot holds them.
    retired: Vec<Arc<Bitmap>>,
    topology: Topology,
    rule: Rule,
    kernel: Kernel,
    threads: usize,
    /// How many bitmaps the memory budget holds.
    affordable_boards: usize,
    /// `None` if this torus can't be run as tiles.
    sparse: Option<Sparse>,
}

impl Torus {
    pub fn new(cells: Arc<Bitmap>, topology: Topology, rule: &Rule, resources: Resources) -> Self {
        let (bytes, budget) = (Bitmap::bytes(cells.size()), resources.memory.bytes());
        let threads = threads::count(bytes / BYTES_PER_THREAD, || resources.threads());
        let spare_bytes = budget.saturating_sub(BOARDS_TO_FIND_A_CYCLE * bytes);
        Self {
            // Tiles take empty space to stay empty.
            sparse: Sparse::new(cells.size(), threads, spare_bytes).filter(|_| !rule.has_b0()),
            kernel: Kernel::new(rule, resources.backend),
            affordable_boards: budget / bytes,
            retired: Vec::new(),
            rule: rule.clone(),
            topology,
            cells,
            threads,
        }
    }

    /// Stepping needs the cells twice over.
    pub fn check_budget(size: Size, topology: Topology, resources: Resources) -> Result<()> {
        let needed = 2 * Bitmap::bytes(size);
        if needed <= resources.memory.bytes() {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a {size} {topology} needs {} MiB, which is past {}",
            needed.div_ceil(1 << 20),
            resources.memory
        )))
    }

    pub fn cells(&self) -> &Arc<Bitmap> {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut Bitmap {
        Arc::make_mut(&mut self.cells)
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        if self.topology == Topology::Torus {
            return self.advance_as_a_torus(progress);
        }
        let mut cycles = CycleFinder::new(progress);
        while progress.left() > 0 {
            let may_look = progress.left() >= LEAST_CLEAR_GENERATIONS && !self.rule.has_b0();
            let clear = if may_look { rim::generations_clear(&self.cells) } else { 0 };
            if clear >= LEAST_CLEAR_GENERATIONS {
                let goal = progress.goal;
                progress.goal = progress.generation + clear.min(progress.left());
                let outcome = self.advance_as_a_torus(progress);
                progress.goal = goal;
                outcome?;
            } else {
                for _ in 0..progress.left().min(GENERATIONS_PER_PASS) {
                    self.step()?;
                    progress.advanced(1);
                    progress.check()?;
                }
            }
            self.look_for_a_cycle(&mut cycles, progress);
            progress.check()?;
        }
        Ok(())
    }

    /// One generation, whatever the edges.
    fn step(&mut self) -> Result<()> {
        let (before, space) =
            (self.cells.clone(), Space::Bounded(self.cells.size(), self.topology));
        self.pass(1)?;
        if space.has_a_rim() {
            rim::mend(&before, Arc::make_mut(&mut self.cells), space, &self.rule);
        }
        Ok(())
    }

    fn look_for_a_cycle(&self, cycles: &mut CycleFinder<Arc<Bitmap>>, progress: &mut Progress) {
        if self.affordable_boards >= BOARDS_TO_FIND_A_CYCLE {
            cycles.look(progress, |earlier| *earlier == self.cells, || self.cells.clone());
        }
    }

    fn advance_as_a_torus(&mut self, progress: &mut Progress) -> Result<()> {
        let mut cycles = CycleFinder::new(progress);
        let (start, mut wait) = (progress.generation, FIRST_WAIT_BEFORE_TILES);
        let mut next_look_at_tiles = start;
        while progress.left() > 0 {
            if progress.generation >= next_look_at_tiles {
                // Only after a pass is there an earlier board, to tell ash from what is changing.
                let is_first_look = progress.generation == start;
                let earlier = self.retired.last().filter(|_| !is_first_look).map(|cells| &**cells);
                let pays = |sparse: &&Sparse| sparse.pays(&self.cells, earlier, progress.left());
                if let Some(sparse) = self.sparse.as_ref().filter(pays) {
                    sparse.advance(&mut self.cells, &self.kernel, progress)?;
                    wait *= 2;
                }
                next_look_at_tiles =
                    progress.generation + if progress.generation == start { 1 } else { wait };
            }
            let generations = progress.left().min(GENERATIONS_PER_PASS);
            if generations > 0 {
                self.pass(generations as usize)?;
                progress.advanced(generations);
                self.look_for_a_cycle(&mut cycles, progress);
            }
            progress.check()?;
        }
        Ok(())
    }

    fn pass(&mut self, generations: usize) -> Result<()> {
        let mut next = match self.retired.iter().position(|old| Arc::strong_count(old) == 1) {
            Some(unused) => self.retired.remove(unused),
            None => Arc::new(Bitmap::new(self.cells.size())?),
        };
        let (source, kernel) = (&*self.cells, &self.kernel);
        let blocks = blocks(Arc::make_mut(&mut next), self.threads).into_iter();
        threads::share(self.threads, blocks, |blocks| {
            SCRATCH.with_borrow_mut(|scratch| {
                kernel.run(Advance { source, blocks, generations, scratch })
            });
        });
        if self.retired.len() == self.affordable_boards.saturating_sub(1).clamp(1, MOST_RETIRED) {
            self.retired.remove(0);
        }
        self.retired.push(std::mem::replace(&mut self.cells, next));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
