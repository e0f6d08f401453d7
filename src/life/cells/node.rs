//! The nodes of the quadtree. A node is empty, a leaf, or four nodes of half its width.

use std::sync::Arc;

use super::Leaf;

/// A square of cells in an immutable quadtree. Equal squares may be shared, so a tree of a few
/// nodes can hold any number of cells. An empty square of any size is `None`. A node does not store
/// its level, so whoever holds one keeps track of that.
#[derive(Clone, Default)]
pub struct Node(Option<Arc<Occupied>>);

struct Occupied {
    population: u128,
    content: Content,
}

enum Content {
    Leaf(Leaf),
    Quarters([Node; 4]),
}

/// The address of a node, or 0 for an empty one. It is the key under which results are remembered,
/// so that work on a shared node is done once. It is unique only until the node is dropped, and two
/// nodes with the same cells may have different ids.
pub type NodeId = usize;

static EMPTY_QUARTERS: [Node; 4] = [Node::EMPTY; 4];

impl Node {
    pub(crate) const EMPTY: Self = Self(None);
    /// What a node takes on the heap, with its reference counts and the allocator's header.
    pub const BYTES: usize = size_of::<Occupied>() + 32;

    pub(crate) fn from_leaf(leaf: Leaf) -> Self {
        Self::new(leaf.population().into(), Content::Leaf(leaf))
    }

    /// Returns the square of these four, in reading order.
    pub fn join(quarters: [Self; 4]) -> Self {
        let population = quarters.iter().map(Self::population).fold(0, u128::saturating_add);
        Self::new(population, Content::Quarters(quarters))
    }

    fn new(population: u128, content: Content) -> Self {
        Self((population > 0).then(|| Arc::new(Occupied { population, content })))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn population(&self) -> u128 {
        self.0.as_ref().map_or(0, |node| node.population)
    }

    pub(crate) fn id(&self) -> NodeId {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
    }

    /// Returns whether the node has more than one owner. A node that does not is met once in a
    /// walk, and need not be remembered.
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|node| Arc::strong_count(node) > 1)
    }

    /// Returns the cells of a node at the leaves' level.
    pub fn leaf(&self) -> Leaf {
        match self.0.as_deref() {
            Some(Occupied { content: Content::Leaf(leaf), .. }) => *leaf,
            _ => Leaf::EMPTY,
        }
    }

    /// Returns the quarters of a node above the leaves' level, in reading order.
    pub fn quarters(&self) -> &[Self; 4] {
        match self.0.as_deref() {
            Some(Occupied { content: Content::Quarters(quarters), .. }) => quarters,
            _ => &EMPTY_QUARTERS,
        }
    }

    /// Returns the same cells in the middle of a square twice as wide.
    pub fn padded(&self) -> Self {
        Self::join(std::array::from_fn(|quarter| {
            let mut inner = [Self::EMPTY; 4];
            // Number `3 - quarter` is the part of the new quarter that touches the middle.
            inner[3 - quarter] = self.quarters()[quarter].clone();
            Self::join(inner)
        }))
    }

    /// Returns the square of half the width in the middle of this one, which must be at least two
    /// levels above the leaves.
    pub fn centre(&self) -> Self {
        Self::join(std::array::from_fn(|at| self.quarters()[at].quarters()[3 - at].clone()))
    }
}
