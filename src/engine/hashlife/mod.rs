//! HashLife. The cells are a quadtree in which each distinct square is stored once (`store`). The
//! *future* of a square is its middle half some generations later. It is computed once and kept
//! with the square (`future`), so a pattern that repeats itself in space and time can be advanced
//! by huge numbers of generations at once. A *step* here is one such leap, by a power of two.
//!
//! It runs on the plane. A tube is laid out on the plane for each step, and cut out again
//! afterwards.
//!
//! When the store fills its share of the budget, it keeps the present cells and the step in
//! progress with their known futures, and if need be takes shorter steps.

mod future;
mod leaves;
mod store;
mod table;

use future::{FutureSearch, Stop};
use leaves::Leaves;
use store::{SquareId, Store};

use super::step::Stepper;
use super::{Progress, Resources, Snapshot, edges};
use crate::life::cells::{FoldedNode, LayeredNode, Node};
use crate::life::{Cells, Error, MemoryBudget, Point, Rect, Result, Space};

/// The first step is of at most 2 to this power generations. It is short so that little is lost if
/// HashLife is tried and turns out slower than tiles.
const FIRST_EXPONENT: u32 = 5;
/// These say how often a step may run out of memory before it is made shorter. The first applies if
/// the garbage collection could keep the step's work so far, and the second if it had to drop it.
const TRIES_THAT_RESUME: u32 = 16;
const TRIES_FROM_SCRATCH: u32 = 2;
/// HashLife runs in no wider a joined tube than this. Laying a tube out costs time for each of the
/// offsets that its copies have from the grid of squares.
const WIDEST_TUBE: i64 = 4096;

/// A universe that is being run by HashLife.
pub struct HashLife {
    store: Store,
    leaves: Leaves,
    space: Space,
    /// The state that stands for a wall of a tube. It is the first state that the rule does not
    /// use.
    wall: u8,
    memory: MemoryBudget,
    /// The smallest square about the origin that holds the cells.
    root: SquareId,
    /// The level of `root`, which is 2 to this power cells wide.
    level: u32,
    /// A step is of at most 2 to this power generations.
    exponent: u32,
    /// How often the present step has run out of memory.
    tries: u32,
}

/// What has come of a step.
pub enum StepOutcome {
    /// The step was completed. `futures` is how many it had to compute, which measures its cost.
    Advanced { generations: u64, futures: u64 },
    /// The step was given up, since it was not allowed to compute more futures.
    TooSlow { generations: u64 },
    /// Garbage has been collected, and the step can be tried again.
    OutOfMemory,
}

impl HashLife {
    /// Returns whether HashLife can and should be used for `start`. A tube with walls needs a spare
    /// state to stand for them, and a rule without B0. A bounded board is left to the other
    /// methods, and to `cycles` once it repeats.
    pub fn can_run(start: &Snapshot) -> bool {
        match start.board.space() {
            _ if start.rule.range() > 1 => false,
            Space::Plane => true,
            Space::Tube(tube) if tube.is_joined => tube.side <= WIDEST_TUBE,
            Space::Tube(_) => start.rule.states() < 256 && !start.rule.has_b0(),
            Space::Bounded(..) => false,
        }
    }

    /// Makes a HashLife for the rule and the space of `start`. It has no cells until they are
    /// [loaded](Self::load).
    pub fn new(start: &Snapshot, resources: &Resources) -> Self {
        let space = start.board.space();
        let wall = start.rule.states() as u8;
        let leaves = Leaves::new(match edges::has_walls(space) {
            true => Stepper::with_walls(&start.rule, wall, resources.backend),
            false => Stepper::new(start, resources.backend),
        });
        let store = leaves.new_store();
        let memory = resources.memory;
        let root = SquareId::EMPTY;
        let level = Cells::MIN_LEVEL;
        Self { store, leaves, space, wall, memory, root, level, exponent: FIRST_EXPONENT, tries: 0 }
    }

    /// Replaces the cells, and keeps every future known so far.
    pub fn load(&mut self, cells: &Cells) {
        (self.root, self.level) = self.import(cells);
        self.exponent = FIRST_EXPONENT;
    }

    /// Puts `cells` into the store, and returns their root and its level.
    fn import(&mut self, cells: &Cells) -> (SquareId, u32) {
        let root = cells.fold_layers(|part| match part {
            LayeredNode::Leaf(layers) => self.leaves.import(&mut self.store, layers),
            LayeredNode::Quarters(quarters, _) => self.store.join(quarters),
        });
        (root, cells.root().1)
    }

    /// Computes a value for one `layer` of the present cells from the leaves up, once for each
    /// distinct square. `empty` is the value of an empty square. Layer 0 has all the cells that are
    /// not in state 0.
    fn fold_layer<T: Clone>(
        &self,
        layer: usize,
        empty: T,
        combine: impl FnMut(FoldedNode<T>) -> T,
    ) -> T {
        let leaf = |id| self.leaves.export(&self.store, id, layer);
        self.store.fold(self.root, self.level, empty, leaf, combine)
    }

    pub fn cells(&self) -> Cells {
        Cells::from_layers((0..self.leaves.stepper.layers).map(|layer| {
            let root = self.fold_layer(layer, Node::EMPTY, |part| match part {
                FoldedNode::Leaf(leaf) => Node::from_leaf(leaf),
                FoldedNode::Quarters(quarters, _) => Node::join(quarters),
            });
            Cells::from_root(root, self.level).expect("a step that passes the limit is refused")
        }))
    }

    pub fn population(&self) -> u128 {
        self.fold_layer(0, 0, |part| match part {
            FoldedNode::Leaf(leaf) => leaf.population().into(),
            FoldedNode::Quarters(populations, _) => populations.iter().sum(),
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let half = 1 << (self.level - 1);
        Some(self.fold_layer(0, None, FoldedNode::bounds)?.moved(Point::new(-half, -half)))
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Returns how large the store may grow. That leaves over half the budget for a copy of the
    /// cells as a tree.
    fn most_bytes(&self) -> usize {
        (self.memory.bytes() as u64 / 5 * 2).min(Store::CAPACITY) as usize
    }

    /// Tries one step. Each step that needs no garbage collection lets the next be twice as long.
    /// From time to time `allows(futures, generations)` is asked whether that many futures may be
    /// computed for a step of that length, and the step is given up if not.
    ///
    /// Unless it has advanced, the cells stay as they were. The futures computed so far are kept if
    /// there is room, so the next try takes up where this one stopped.
    pub fn advance(
        &mut self,
        progress: &mut Progress,
        allows: impl Fn(u64, u64) -> bool,
    ) -> Result<StepOutcome> {
        // The step must divide the generations that are left. So the short steps that an odd
        // distance needs come first, while the pattern is still small.
        let exponent = self.exponent.min(progress.left().trailing_zeros());
        // A tube is laid out as `Cells`, which must hold the square that the step needs.
        let exponent =
            if self.space == Space::Plane { exponent } else { exponent.min(Cells::MAX_LEVEL - 4) };
        let generations = 1 << exponent;
        let most_bytes = self.most_bytes();
        let is_odd = self.leaves.stepper.is_odd(progress.generation);
        let mut proceed = |futures: u64, bytes: usize| match progress.check() {
            Err(cancelled) => Err(Stop::Failed(cancelled)),
            Ok(()) if bytes > most_bytes => Err(Stop::OutOfMemory(Vec::new())),
            Ok(()) if !allows(futures, generations) => Err(Stop::TooSlow),
            Ok(()) => Ok(()),
        };
        match proceed(0, self.bytes()).and_then(|()| self.step(exponent, is_odd, &mut proceed)) {
            Ok(futures) => {
                if std::mem::take(&mut self.tries) == 0 {
                    self.exponent = self.exponent.max(exponent + 1);
                }
                Ok(StepOutcome::Advanced { generations, futures })
            }
            Err(Stop::TooSlow) => Ok(StepOutcome::TooSlow { generations }),
            Err(Stop::OutOfMemory(in_progress)) => {
                self.make_room(exponent, in_progress).map(|()| StepOutcome::OutOfMemory)
            }
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Advances 2^`exponent` generations, and returns how many futures it had to compute. For a
    /// tube, each distinct square of its layout on the plane is counted as one more.
    fn step(
        &mut self,
        exponent: u32,
        is_odd: bool,
        proceed: &mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        // Only the middle half of a square has a known future, so the cells must not spread beyond
        // that. Two more levels put them in the middle quarter, which leaves them an eighth of the
        // width to spread into on each side. They spread by at most one cell a generation, so the
        // square must also be eight times as wide as the step is long.
        let padded_level = (self.level + 2).max(exponent + 3);
        let mut laying_out = 0;
        let (root, level) = match self.space {
            Space::Tube(_) if padded_level > Cells::MAX_LEVEL => {
                return Err(Stop::Failed(Error::out_of_bounds()));
            }
            Space::Tube(tube) => {
                let cells = edges::with_surroundings(&self.cells(), tube, padded_level, self.wall);
                laying_out = cells.tree_size().distinct_nodes as u64;
                self.import(&cells)
            }
            _ => (self.root, self.level),
        };
        let padded = (level..padded_level).fold(root, |root, _| self.pad(root));
        let search =
            FutureSearch::new(&mut self.store, &mut self.leaves, exponent, is_odd, proceed);
        let (mut root, futures) = search.future(padded, padded_level)?;
        let mut level = padded_level - 1;
        // The root is cut down to its middle for as long as that loses no cells.
        while level > Cells::MIN_LEVEL {
            let centre = self.store.centre(root);
            if self.pad(centre) != root {
                break;
            }
            root = centre;
            level -= 1;
        }
        if level > Cells::MAX_LEVEL {
            return Err(Stop::Failed(Error::out_of_bounds()));
        }
        self.root = root;
        self.level = level;
        if self.space != Space::Plane {
            (self.root, self.level) =
                self.import(&self.cells().intersection(&Cells::filled(self.space.rect())));
        }
        Ok(futures + laying_out)
    }

    /// Returns the square of twice the width that has this one in its middle.
    fn pad(&mut self, id: SquareId) -> SquareId {
        let [nw, ne, sw, se] = self.store.branch(id).quarters;
        let none = SquareId::EMPTY;
        let quarters = [
            [none, none, none, nw],
            [none, none, ne, none],
            [none, sw, none, none],
            [se, none, none, none],
        ];
        let quarters = quarters.map(|parts| self.store.join(parts));
        self.store.join(quarters)
    }

    /// Collects garbage after a step of 2^`failed_exponent` generations has filled the store.
    ///
    /// It keeps the present cells, the squares `in_progress`, and their known futures. If those
    /// take over half of what the store may hold, it keeps only the present cells. A step that
    /// keeps filling the store is cut to a quarter of its length. This fails if the present cells
    /// alone are too large, or if even a step of one generation keeps filling the store.
    fn make_room(&mut self, failed_exponent: u32, in_progress: Vec<SquareId>) -> Result<()> {
        let most_left = self.most_bytes() / 2;
        let mut roots = [vec![self.root], in_progress].concat();
        // The flag says whether the known futures are kept.
        self.store.collect(&mut roots, true);
        let has_kept_its_work = self.bytes() <= most_left;
        if !has_kept_its_work {
            self.store.collect(&mut roots[..1], false);
        }
        self.root = roots[0];
        self.exponent = failed_exponent;
        self.tries += 1;
        let is_too_long =
            self.tries >= if has_kept_its_work { TRIES_THAT_RESUME } else { TRIES_FROM_SCRATCH };
        if self.bytes() > most_left || (is_too_long && failed_exponent == 0) {
            self.tries = 0;
            return Err(Error::outgrown(self.memory));
        }
        if is_too_long {
            // Leaving `tries` at 1 keeps the next success from making the step longer again at
            // once.
            self.exponent = failed_exponent.saturating_sub(2);
            self.tries = 1;
        }
        Ok(())
    }
}
