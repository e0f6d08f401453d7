//! Finding every place at which a part would be hit, and when, without running it there.
//!
//! Until the hit, the seed and the part each run as if alone. They first affect each other at a
//! cell that has some of both around it, and whose next state is then not what either would have
//! given it. So each block of 3×3 cells in the seed's run is paired with each block of the part. If
//! the two blocks would interact, then the part is hit in the position that lays the one on the
//! other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::part::{Part, PartKind, Pose};
use crate::life::{Cells, Point, Rect, Rule, StateBlock};

/// Where and how a part and the seed first affect each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Touch {
    /// The cell at which they do, among the cells of the pose that the part has then.
    pub cell: Point,
    /// What the seed has round that cell.
    block: StateBlock,
}

/// A block of 3×3 cells, and the state that it gives its middle cell.
#[derive(Clone, Copy)]
struct Block {
    states: StateBlock,
    next: u8,
}

impl Block {
    fn new(states: StateBlock, rule: &Rule) -> Self {
        Self { states, next: rule.next_state(&states) }
    }

    /// Returns whether the two blocks affect each other when one is laid on the other. They do if
    /// they have a cell in the same place, or if together they give the middle cell another state
    /// than the higher of the two that they give it alone.
    fn interacts_with(self, other: Self, rule: &Rule) -> bool {
        let both: StateBlock = std::array::from_fn(|at| self.states[at] | other.states[at]);
        let overlaps =
            self.states.iter().zip(other.states).any(|(&own, other)| own != 0 && other != 0);
        overlaps || rule.next_state(&both) != self.next.max(other.next)
    }
}

/// Returns every cell, live or dead, that has one of `cells` in its block, with that block.
fn blocks_of(cells: &Cells) -> FxHashMap<Point, StateBlock> {
    let mut blocks: FxHashMap<Point, StateBlock> = FxHashMap::default();
    for cell in cells.points() {
        let state = cells.state(cell);
        for (index, offset) in Rect::centred(3, 3).points().enumerate() {
            blocks.entry(cell - offset).or_default()[index] = state;
        }
    }
    blocks
}

/// All that one part could meet in the run of a seed.
pub struct Encounters<'a> {
    part: &'a Part,
    rule: &'a Rule,
    /// The offsets by which the part may be moved.
    offsets: Rect,
    /// The different blocks that the seed's run has.
    blocks: Vec<Block>,
    /// For each age, the cells of the seed's run, each with the index of its block in `blocks`.
    seed: Vec<Vec<(Point, usize)>>,
}

impl<'a> Encounters<'a> {
    /// Collects the blocks of the seed. `run` has its cells at each age.
    pub fn new(run: &[Cells], part: &'a Part, offsets: Rect, rule: &'a Rule) -> Self {
        // Cells of the seed outside this area cannot share a block with the part at any of the
        // offsets. Nothing flies faster than a cell a generation.
        let stays = part.kind == PartKind::Catalyst;
        let flight = if stays { 0 } else { run.len() as i64 };
        let within_reach = Cells::filled(offsets.grown(part.radius() + flight + 3));
        let period = part.period() as usize;
        let mut blocks = Vec::new();
        let mut indices = FxHashMap::default();
        let mut seen = FxHashSet::default();
        let mut seed = Vec::new();
        for (age, cells) in run.iter().enumerate() {
            let mut present = Vec::new();
            for (cell, states) in blocks_of(&cells.intersection(&within_reach)) {
                let index = *indices.entry(states).or_insert_with(|| {
                    blocks.push(Block::new(states, rule));
                    blocks.len() - 1
                });
                // A block that comes again, while the part is in the same phase and place, can't
                // make a first hit.
                if !stays || seen.insert((age % period, cell, index)) {
                    present.push((cell, index));
                }
            }
            seed.push(present);
        }
        Self { part, rule, offsets, blocks, seed }
    }

    /// Returns each offset at which the part meets the seed if it starts in this `pose`, with the
    /// last age at which the two are still untouched there, and how they touch next.
    pub fn hits(&self, pose: Pose) -> FxHashMap<Point, (usize, Touch)> {
        let phases = &self.part.orientations[pose.orientation].phases;
        let own: Vec<_> = phases.iter().map(blocks_of).collect();
        // For a phase of the part and a block of the seed, these are the cells of the part on which
        // that block would have an effect.
        let mut touched: Vec<Option<Vec<Point>>> = vec![None; own.len() * self.blocks.len()];
        let mut hits: FxHashMap<Point, (usize, Touch)> = FxHashMap::default();
        for (age, present) in self.seed.iter().enumerate() {
            let (Pose { phase, .. }, travel) = self.part.later(pose, age);
            for &(place, index) in present {
                let block = self.blocks[index];
                let cells = touched[phase * self.blocks.len() + index]
                    .get_or_insert_with(|| self.cells_touched_by(block, &own[phase]));
                for &cell in &*cells {
                    let offset = place - cell - travel;
                    if self.offsets.contains(offset) {
                        let hit = (age, Touch { cell, block: block.states });
                        let first = hits.entry(offset).or_insert(hit);
                        if first.0 == age {
                            *first = hit.min(*first);
                        }
                    }
                }
            }
        }
        hits
    }

    fn cells_touched_by(&self, block: Block, own: &FxHashMap<Point, StateBlock>) -> Vec<Point> {
        let is_touched =
            |states: StateBlock| Block::new(states, self.rule).interacts_with(block, self.rule);
        own.iter().filter(|&(_, &states)| is_touched(states)).map(|(&cell, _)| cell).collect()
    }
}
