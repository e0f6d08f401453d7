//! The torus: every cell is stepped in every generation, by as many threads as pay.

mod bitmap;
mod block;

use std::cell::RefCell;
use std::sync::Arc;

pub use bitmap::Bitmap;
use block::{Advance, Block, blocks};
use rayon::prelude::*;

use super::kernel::{Kernel, Lanes};
use super::{Progress, Resources};
use crate::life::{Error, Result, Size};

/// More generations a pass mean less copying, but a deeper margin to step.
const GENERATIONS_PER_PASS: u64 = 16;
/// Below this many bytes, handing work to another thread costs more than it saves.
const BYTES_PER_THREAD: usize = 128 << 10;
const LONG_JUMP: u64 = 1 << 18;
const MOST_RETIRED: usize = 4;

thread_local! {
    static SCRATCH: RefCell<Vec<Lanes>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Torus {
    cells: Arc<Bitmap>,
    /// Earlier bitmaps, which are used again once no snapshot holds them.
    retired: Vec<Arc<Bitmap>>,
    kernel: Kernel,
    threads: usize,
    /// How many bitmaps the memory budget holds.
    affordable_boards: usize,
}

impl Torus {
    pub fn new(cells: Arc<Bitmap>, kernel: Kernel, resources: Resources) -> Self {
        let useful_threads = Bitmap::bytes(cells.size()) / BYTES_PER_THREAD;
        let threads = if useful_threads > 1 { useful_threads.min(resources.threads()) } else { 1 };
        let affordable_boards = resources.memory.bytes() / Bitmap::bytes(cells.size());
        Self { cells, retired: Vec::new(), kernel, threads, affordable_boards }
    }

    /// Stepping needs the cells twice over.
    pub fn check_budget(size: Size, resources: Resources) -> Result<()> {
        let needed = 2 * Bitmap::bytes(size);
        if needed <= resources.memory.bytes() {
            return Ok(());
        }
        Err(Error::limit(format!(
            "a {size} torus needs {} MiB, which is past {}",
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

    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        // A long jump looks out for a board that it has seen before, and then skips whole cycles.
        let is_long = progress.left() >= LONG_JUMP && self.affordable_boards >= 3;
        let (start, mut anchor) =
            (progress.generation, is_long.then(|| (self.cells.clone(), progress.generation)));
        while progress.left() > 0 {
            let generations = progress.left().min(GENERATIONS_PER_PASS);
            self.pass(generations as usize)?;
            progress.advanced(generations);
            match &anchor {
                Some((cells, since)) if *cells == self.cells => {
                    let cycle = progress.generation - since;
                    progress.advanced(progress.left() / cycle * cycle);
                    anchor = None;
                }
                Some((_, since)) if progress.generation - since > (since - start) / 2 => {
                    anchor = Some((self.cells.clone(), progress.generation))
                }
                _ => {}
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
        let advance = |block: Block| {
            SCRATCH.with_borrow_mut(|scratch| {
                kernel.run(Advance { source, block, generations, scratch })
            })
        };
        let blocks = blocks(Arc::make_mut(&mut next), self.threads);
        if self.threads > 1 {
            blocks.into_par_iter().with_max_len(1).for_each(advance);
        } else {
            blocks.into_iter().for_each(advance);
        }
        if self.retired.len() == self.affordable_boards.saturating_sub(1).clamp(1, MOST_RETIRED) {
            self.retired.remove(0);
        }
        self.retired.push(std::mem::replace(&mut self.cells, next));
        Ok(())
    }
}
