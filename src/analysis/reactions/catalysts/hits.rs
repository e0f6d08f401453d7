//! Finding every place at which a part would be hit, and when, without running it there.
//!
//! Until the hit, the seed and the part each run as if alone. They first affect each other at a
//! cell that has some of both around it, and whose next state is then not what either would have
//! given it. So each block of 3×3 cells in the seed's run is paired with each block of the part. If
//! the two blocks would interact, then the part is hit in the position that lays the one on the
//! other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::part::{Part, Pose};
use crate::analysis::objects::repeat::lcm;
use crate::life::{Cells, Point, Rect, Rule, StateBlock};

/// A cell that has something in the block of 3×3 around it.
struct NearbyCell {
    cell: Point,
    block: StateBlock,
    /// The state that this block gives it.
    next: u8,
}

impl NearbyCell {
    /// Returns every cell, live or dead, that has one of `cells` in its block.
    fn all_of(cells: &Cells, rule: &Rule) -> Vec<Self> {
        let mut blocks: FxHashMap<Point, StateBlock> = FxHashMap::default();
        for cell in cells.points() {
            let state = cells.state(cell);
            for (index, offset) in Point::THREE_BY_THREE.into_iter().enumerate() {
                blocks.entry(cell - offset).or_default()[index] = state;
            }
        }
        let described = |(cell, block)| Self { cell, block, next: rule.next_state(&block) };
        blocks.into_iter().map(described).collect()
    }

    /// Returns whether the two blocks affect each other when one is laid on the other. They do if
    /// they have a cell in the same place, or if together they give the middle cell another state
    /// than the higher of the two that they give it alone.
    fn interacts_with(&self, other: &Self, rule: &Rule) -> bool {
        let both: StateBlock = std::array::from_fn(|at| self.block[at] | other.block[at]);
        let overlaps =
            self.block.iter().zip(other.block).any(|(&own, other)| own != 0 && other != 0);
        overlaps || rule.next_state(&both) != self.next.max(other.next)
    }
}

/// All that one part could meet in the run of a seed.
pub struct Encounters<'a> {
    part: &'a Part,
    rule: &'a Rule,
    /// The offsets by which the part may be moved.
    offsets: Rect,
    /// The blocks of the seed's run with their ages, the earliest first. A block that comes again
    /// in the same place, with the part in the same phase, is listed only the first time.
    seed: Vec<(usize, NearbyCell)>,
    /// The part's blocks, by orientation and phase.
    own: Vec<Vec<Vec<NearbyCell>>>,
}

impl<'a> Encounters<'a> {
    /// Collects the blocks of the seed and of the part. `run` has the seed's cells at each age.
    pub fn new(run: &[Cells], part: &'a Part, offsets: Rect, rule: &'a Rule) -> Self {
        // Cells of the seed outside this area cannot share a block with the part at any of the
        // offsets.
        let within_reach = Cells::filled(offsets.grown(part.radius() + 3));
        let periods = part.orientations.iter().map(|phases| phases.len() as u64);
        let period = periods.fold(1, lcm) as usize;
        // A block that comes again while the part is in the same phase can't make a first hit.
        let mut seed = Vec::new();
        let mut seen = FxHashSet::default();
        for (age, cells) in run.iter().enumerate() {
            let blocks = NearbyCell::all_of(&cells.intersection(&within_reach), rule).into_iter();
            let new = blocks.filter(|it| seen.insert((age % period, it.cell, it.block)));
            seed.extend(new.map(|it| (age, it)));
        }
        let blocks_of =
            |phases: &Vec<Cells>| phases.iter().map(|it| NearbyCell::all_of(it, rule)).collect();
        Self { part, rule, offsets, seed, own: part.orientations.iter().map(blocks_of).collect() }
    }

    /// Returns each offset at which the part is hit if it starts in this `pose`, with the last age
    /// at which it is still untouched there.
    pub fn hits(&self, pose: Pose) -> FxHashMap<Point, usize> {
        let mut hits = FxHashMap::default();
        for (age, theirs) in &self.seed {
            for own in &self.own[pose.orientation][self.part.later(pose, *age).phase] {
                let offset = theirs.cell - own.cell;
                if self.offsets.contains(offset) && own.interacts_with(theirs, self.rule) {
                    hits.entry(offset).or_insert(*age);
                }
            }
        }
        hits
    }
}
