//! The engine for tubes, and for rules with more states or a longer range. It keeps a [`Board`], and
//! takes it to another form for each leg of an advance.
//!
//! | Rule | On a bounded board | In a tube | On the plane |
//! |---|---|---|---|
//! | two states | (the torus engine) | windows | (the plane engine) |
//! | Generations | the kernel and counters | windows | windows |
//! | Larger than Life | a sheet of bytes | windows | windows |
//! | a table, or marks | a sheet of bytes | windows | HashLife |

use std::sync::Arc;

use super::sheet::Sheet;
use super::state_hashlife::StateHashLife;
use super::torus::{Bitmap, CycleFinder, Generations};
use super::{Board, Progress, Resources, Snapshot, windows};
use crate::life::{Cells, Error, Extension, Result, Rule, Size, Topology};

/// On a bounded board. A long jump looks for a cycle after each leg.
const LONGEST_LEG: u64 = 1024;

pub struct Legs {
    /// Its generation is not kept up.
    pub now: Snapshot,
    resources: Resources,
    /// Kept for what it has learnt, until the cells are changed from outside.
    hashlife: Option<StateHashLife>,
}

impl Legs {
    pub fn new(now: Snapshot, resources: Resources) -> Self {
        Self { now, resources, hashlife: None }
    }

    pub fn paint(&mut self, cells: &Cells, alive: bool) -> Result<()> {
        (self.now.board, self.hashlife) = (self.now.board.painted(cells, alive)?, None);
        Ok(())
    }

    pub fn check_budget(size: Size, rule: &Rule, resources: Resources) -> Result<()> {
        // The board before a leg and after it, and what is stepped in between.
        let layers = Bitmap::bytes(size) * (1 + Cells::layers_for(rule.states()));
        let stepped = if matches!(rule.extension(), Some(Extension::Generations(_))) {
            2 * layers
        } else {
            Sheet::bytes(size, rule)
        };
        match 2 * layers + stepped {
            needed if needed <= resources.memory.bytes() => Ok(()),
            needed => Err(Error::limit(format!(
                "{size} cells under {rule} need {} MiB, which is past {}",
                needed.div_ceil(1 << 20),
                resources.memory
            ))),
        }
    }

    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        if let Board::Plane(cells) = &mut self.now.board {
            let needs_hashlife = match self.now.rule.extension() {
                Some(Extension::Range(_)) => false,
                Some(Extension::Generations(_)) => {
                    self.hashlife.is_some() || !windows::can_list(cells, self.resources)
                }
                _ => true,
            };
            if needs_hashlife {
                let new = || StateHashLife::new(cells, &self.now.rule, self.resources.memory);
                let hashlife = self.hashlife.get_or_insert_with(new);
                let outcome = hashlife.advance(progress);
                *cells = hashlife.cells()?;
                return outcome;
            }
        }
        let mut cycles = CycleFinder::new(progress);
        while progress.left() > 0 {
            if let Board::Bounded(cells, topology) = self.now.board.clone() {
                self.advance_bounded(&cells, topology, progress)?;
            } else {
                let leg = progress
                    .left()
                    .min(windows::longest_leg(self.now.board.space(), &self.now.rule));
                self.now.board = windows::after_a_leg(&self.now, leg, self.resources, progress)?;
                progress.advanced(leg);
            }
            cycles.look(progress, |earlier| *earlier == self.now.board, || self.now.board.clone());
            progress.check()?;
        }
        Ok(())
    }

    fn advance_bounded(
        &mut self,
        cells: &Bitmap,
        topology: Topology,
        progress: &mut Progress,
    ) -> Result<()> {
        let (rule, resources) = (&self.now.rule, self.resources);
        let mut run = |step: &mut dyn FnMut() -> Result<()>| {
            (0..progress.left().min(LONGEST_LEG)).try_for_each(|_| {
                step()?;
                progress.advanced(1);
                progress.check()
            })
        };
        let (outcome, later) = if let Some(Extension::Generations(_)) = rule.extension() {
            let mut board = Generations::new(cells, topology, rule, resources);
            (run(&mut || board.step()), board.cells())
        } else {
            let mut sheet = Sheet::new(cells, topology, rule, resources);
            let step = &mut || {
                sheet.step();
                Ok(())
            };
            (run(step), sheet.cells(cells.emptied()))
        };
        self.now.board = Board::Bounded(Arc::new(later), topology);
        outcome
    }
}
