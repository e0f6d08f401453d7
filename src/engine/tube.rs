//! A universe with two edges and no ends.
//!
//! It is advanced in *legs* of some generations. For each leg, every occupied *stretch* of it is run as
//! a bounded board, with so much room at both ends that no cell gets there. So it costs what the
//! stretches do, however far apart they lie.

use std::sync::Arc;

use super::torus::{Bitmap, CycleFinder, Torus};
use super::{Progress, Resources};
use crate::life::cells::Leaf;
use crate::life::{Cells, Error, Point, Rect, Result, Rule, Size, Tube};

const LONGEST_LEG: u64 = 128;
/// The most memory that a block of 64×64 cells takes, as a list of leaves and as a tree.
const BYTES_PER_BLOCK: u64 = 2 << 10;

/// A leaf with its corner.
type PlacedLeaf = (Point, Leaf);

pub struct TubeEngine {
    pub cells: Cells,
    pub tube: Tube,
    pub rule: Rule,
    pub resources: Resources,
}

impl TubeEngine {
    pub fn advance(&mut self, progress: &mut Progress) -> Result<()> {
        let mut cycles = CycleFinder::new(progress);
        while progress.left() > 0 {
            let generations = progress.left().min(LONGEST_LEG);
            self.cells = self.after_a_leg(generations, progress)?;
            progress.advanced(generations);
            cycles.look(progress, |earlier| *earlier == self.cells, || self.cells.clone());
            progress.check()?;
        }
        Ok(())
    }

    fn after_a_leg(&self, generations: u64, progress: &mut Progress) -> Result<Cells> {
        let memory = self.resources.memory;
        if self.cells.extent().blocks.saturating_mul(BYTES_PER_BLOCK) > memory.bytes() as u64 {
            return Err(Error::limit(format!("the cells of this tube are past {memory}")));
        }
        let along = self.tube.across.other();
        let room = generations.next_multiple_of(Leaf::SIDE as u64) as i64;
        let mut leaves: Vec<PlacedLeaf> = self.cells.leaves().collect();
        leaves.sort_unstable_by_key(|&(corner, _)| along.of(corner));
        // Two stretches must not come to share a leaf.
        let are_close =
            |a: &PlacedLeaf, b: &PlacedLeaf| along.of(b.0 - a.0) <= 2 * room + Leaf::SIDE;
        let mut later = Vec::new();
        for stretch in leaves.chunk_by(are_close) {
            later.extend(self.run_stretch(stretch, room, generations, progress)?);
        }
        Ok(Cells::from_leaves(later))
    }

    /// `leaves` are in their order along the tube.
    fn run_stretch(
        &self,
        leaves: &[PlacedLeaf],
        room: i64,
        generations: u64,
        progress: &mut Progress,
    ) -> Result<Vec<PlacedLeaf>> {
        let (along, topology) = (self.tube.across.other(), self.tube.topology());
        let (start, end) =
            (along.of(leaves[0].0) - room, along.of(leaves[leaves.len() - 1].0) + room);
        // In whole leaves on both sides of the middle, so that they keep their shape on the board.
        let half = ((end - start) / Leaf::SIDE / 2 + 1) * Leaf::SIDE;
        let (sides, middle) = (along.point(2 * half, self.tube.side), along.point(start + half, 0));
        let size = Size::new(sides.x as u64, sides.y as u64)?;
        Torus::check_budget(size, topology, self.resources)?;

        let mut bitmap = Bitmap::new(size)?;
        leaves.iter().for_each(|&(corner, leaf)| bitmap.paint_leaf(corner - middle, leaf, true));
        let mut board = Torus::new(Arc::new(bitmap), topology, &self.rule, self.resources);
        let observer = &mut |_| (progress.observer)(progress.generation);
        board.advance(&mut Progress { generation: 0, goal: generations, observer })?;

        let later = board.cells().cells_in(size.rect());
        let placed = later.leaves().map(|(corner, leaf)| (corner + middle, leaf));
        let within_limits = |it: PlacedLeaf| Rect::PLANE.contains(it.0).then_some(it);
        placed.map(within_limits).collect::<Option<_>>().ok_or_else(Error::out_of_bounds)
    }
}
