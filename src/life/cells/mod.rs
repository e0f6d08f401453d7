//! A set of cells on the plane, as an immutable quadtree.
//!
//! Each node of the tree is a square, and a square of *level* n is 2^n cells wide. A node of level
//! 4 is a *leaf*, which is a bitmap of 16×16 cells. A larger node has four *quarters* of the next
//! level down, which are numbered in reading order:
//!
//! ```text
//! +---+---+
//! | 0 | 1 |
//! +---+---+
//! | 2 | 3 |
//! +---+---+
//! ```
//!
//! The root is centred on the origin: the cell (0,0) is at the top left of its quarter 3. Nodes
//! never change, so one node can be used in many places and by many sets.

mod algebra;
mod builder;
mod leaf;
mod node;
mod repeat;
mod states;
mod walk;

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

pub use builder::CellsBuilder;
pub use leaf::{Leaf, set_bits};
pub use node::{Node, NodeId};
use rustc_hash::FxBuildHasher;
pub use states::{
    LAYER_WEIGHTS, LayeredNode, LeafStates, MOST_LAYERS, layer_has, layer_of_states,
    states_of_layers,
};
pub use walk::FoldedNode;

use super::{COORDINATE_LIMIT, Error, Point, Rect, Result};

/// A finite set of live cells. Cloning is free, and operations return new sets that share what
/// they can with the old. Their cost follows the number of distinct nodes, not the population.
#[derive(Clone)]
pub struct Cells {
    /// The smallest square about the origin that holds the cells.
    root: Node,
    level: u32,
    /// The states of the cells as one set for each bit, if any state is not 1. The `states` module
    /// explains the encoding.
    state_bits: Option<Arc<[Cells]>>,
}

impl Cells {
    /// The level of the smallest root. It is above a leaf's, so a root always has quarters.
    pub const MIN_LEVEL: u32 = Leaf::LEVEL + 1;
    /// The level of the root that covers every cell within the coordinate limit.
    pub const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 1;

    /// Makes a set from the root of a tree, which is a square of at least [`Self::MIN_LEVEL`] whose
    /// middle is the origin.
    pub fn from_root(root: Node, level: u32) -> Result<Self> {
        let cells = Self::trimmed(root, level);
        if cells.level > Self::MAX_LEVEL { Err(Error::out_of_bounds()) } else { Ok(cells) }
    }

    /// Makes a set from a root, which is cut down to its middle for as long as that loses no cells.
    /// Equal sets therefore have roots of the same level.
    fn trimmed(mut root: Node, mut level: u32) -> Self {
        while level > Self::MIN_LEVEL {
            // Within quarter `at`, the part that touches the middle of the root is number `3 - at`.
            let outer_is_empty = root.quarters().iter().enumerate().all(|(at, quarter)| {
                quarter
                    .quarters()
                    .iter()
                    .enumerate()
                    .all(|(i, part)| i == 3 - at || part.is_empty())
            });
            if !outer_is_empty {
                break;
            }
            root = root.centre();
            level -= 1;
        }
        Self { root, level, state_bits: None }
    }

    /// Returns the root and its level.
    pub fn root(&self) -> (&Node, u32) {
        (&self.root, self.level)
    }

    /// Returns the root, padded with empty space up to `level` if it is smaller.
    fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| root.padded())
    }

    /// Returns the root together with where it lies.
    fn square(&self) -> PlacedNode<'_> {
        let half = 1 << (self.level - 1);
        PlacedNode { node: &self.root, level: self.level, corner: Point::new(-half, -half) }
    }

    /// Returns whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Returns the number of cells that are not in state 0.
    pub fn population(&self) -> u128 {
        self.root.population()
    }

    /// Returns whether the cell at `point` is in any state other than 0.
    pub fn contains(&self, point: Point) -> bool {
        self.leaf_at(point).row((point.y & 15) as usize) >> (point.x & 15) & 1 == 1
    }

    /// Returns the leaf that `point` lies in.
    fn leaf_at(&self, point: Point) -> Leaf {
        let square = self.square();
        if !square.rect().contains(point) {
            return Leaf::EMPTY;
        }
        // Each binary digit of the point's place in the square chooses a half at one level.
        let Point { x, y } = point - square.corner;
        let mut node = square.node;
        for level in (Leaf::LEVEL..square.level).rev() {
            node = &node.quarters()[(x >> level & 1 | (y >> level & 1) << 1) as usize];
        }
        node.leaf()
    }

    /// Returns the middle of its bounds, or the origin if it is empty.
    pub fn middle(&self) -> Point {
        self.bounds().map_or(Point::ORIGIN, Rect::centre)
    }

    /// Returns the same shape with the middle of its bounds at the origin.
    pub fn centred(&self) -> Self {
        self.moved(-self.middle()).expect("the plane is centred too, so what fitted it still does")
    }
}

/// A node together with where it lies.
#[derive(Clone, Copy)]
pub struct PlacedNode<'a> {
    pub(crate) node: &'a Node,
    pub(crate) level: u32,
    pub(crate) corner: Point,
}

impl PlacedNode<'_> {
    fn rect(self) -> Rect {
        Rect::at(self.corner, 1 << self.level, 1 << self.level)
    }

    fn quarter(self, index: usize) -> Self {
        let level = self.level - 1;
        let corner = self.corner + quarter_offset(index).times(1 << level);
        Self { node: &self.node.quarters()[index], level, corner }
    }
}

/// Returns the column and the row of a quarter within its square, each of which is 0 or 1.
fn quarter_offset(index: usize) -> Point {
    Point::new(index as i64 % 2, index as i64 / 2)
}

impl Default for Cells {
    fn default() -> Self {
        Self { root: Node::EMPTY, level: Self::MIN_LEVEL, state_bits: None }
    }
}

/// The hash depends on the cells alone, and not on which nodes are shared.
impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for layer in [self].into_iter().chain(self.state_bits()) {
            state.write_u64(layer.fold(0, |node| match node {
                FoldedNode::Leaf(leaf) => FxBuildHasher.hash_one(leaf),
                FoldedNode::Quarters(quarters, level) => FxBuildHasher.hash_one((quarters, level)),
            }));
        }
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first: Vec<String> = self.points().take(40).map(|point| point.to_string()).collect();
        write!(f, "{} cells: {}", self.population(), first.join("|"))
    }
}

#[cfg(test)]
mod tests;
