//! Walks a quadtree to find its cells in several orders, its bounds and its size.

use std::array;

use rustc_hash::FxHashMap;

use super::{Cells, Leaf, Node, NodeId, PlacedNode, quarter_offset};
use crate::life::{Point, Rect};

/// Live cells side by side in one row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellRun {
    pub start: Point,
    pub length: i64,
}

/// Two measures of the size of a tree.
#[derive(Debug, Clone, Copy)]
pub struct TreeSize {
    /// The number of occupied nodes, in which a shared node counts once.
    pub distinct_nodes: usize,
    /// The number of occupied squares of 64×64, in which a shared node counts wherever it appears.
    pub blocks: u64,
}

/// An occupied node as [`Cells::fold`] presents it.
pub enum FoldedNode<T> {
    /// A square of 16×16.
    Leaf(Leaf),
    /// The values of its quarters, and its own level.
    Quarters([T; 4], u32),
}

impl FoldedNode<Option<Rect>> {
    /// Returns the bounds of a node's cells, measured from its own corner.
    pub fn bounds(self) -> Option<Rect> {
        match self {
            Self::Leaf(leaf) => leaf.bounds(),
            Self::Quarters(bounds, level) => (0..4)
                .filter_map(|i| Some(bounds[i]?.moved(quarter_offset(i).times(1 << (level - 1)))))
                .reduce(Rect::union),
        }
    }
}

impl Cells {
    /// Computes a value from the leaves up, and returns the root's. `combine` is called once for
    /// each distinct occupied node, and an empty node has the value `empty`.
    pub fn fold<T: Clone>(&self, empty: T, combine: impl FnMut(FoldedNode<T>) -> T) -> T {
        TreeFold { empty, combine, done: FxHashMap::default() }.node(&self.root, self.level)
    }

    pub(crate) fn tree_size(&self) -> TreeSize {
        let mut distinct_nodes = 0;
        let blocks = self.fold(0, |part| {
            distinct_nodes += 1;
            match part {
                // A square of 64×64 has level 6, so only larger nodes add up their quarters.
                FoldedNode::Quarters(blocks, 7..) => {
                    blocks.into_iter().fold(0, u64::saturating_add)
                }
                _ => 1,
            }
        });
        TreeSize { distinct_nodes, blocks }
    }

    /// Returns roughly the memory that the cells take, with their states.
    pub fn bytes(&self) -> usize {
        let layers = std::iter::once(self).chain(self.state_bits());
        layers.map(|layer| layer.tree_size().distinct_nodes * Node::BYTES).sum()
    }

    /// Returns the smallest rectangle that holds every live cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.fold(None, FoldedNode::bounds)?.moved(self.square().corner))
    }

    /// Visits the occupied squares of `level`, which is at least a leaf's, that touch `window`.
    /// If the whole tree is no larger than such a square, its quarters are visited.
    pub fn visit(&self, window: Rect, level: u32, visit: &mut dyn FnMut(PlacedNode)) {
        fn descend(
            square: PlacedNode,
            window: Rect,
            level: u32,
            visit: &mut dyn FnMut(PlacedNode),
        ) {
            for index in (0..4).rev() {
                let part = square.quarter(index);
                if part.node.is_empty() || part.rect().intersection(window).is_none() {
                    continue;
                }
                if part.level <= level { visit(part) } else { descend(part, window, level, visit) }
            }
        }
        descend(self.square(), window, level, visit);
    }

    /// Returns every occupied leaf with its corner.
    pub fn leaves(&self) -> impl Iterator<Item = (Point, Leaf)> + use<> {
        let mut pending = vec![(self.root.clone(), self.level, self.square().corner)];
        std::iter::from_fn(move || {
            loop {
                let (node, level, corner) = pending.pop()?;
                if level == Leaf::LEVEL {
                    return Some((corner, node.leaf()));
                }
                let quarters =
                    (0..4).rev().map(|i| PlacedNode { node: &node, level, corner }.quarter(i));
                let occupied = quarters.filter(|square| !square.node.is_empty());
                pending.extend(occupied.map(|part| (part.node.clone(), part.level, part.corner)));
            }
        })
    }

    /// Returns every cell that is not in state 0, in no promised order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.leaves().flat_map(|(corner, leaf)| leaf.points().map(move |point| corner + point))
    }

    /// Visits the runs of live cells in reading order. Each run is as long as it can be, even where
    /// it crosses from one leaf into the next.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(CellRun) -> Result<(), E>,
    ) -> Result<(), E> {
        // A band is the occupied squares of one level that lie side by side, from left to right.
        // Each is split into an upper and a lower band until it consists of leaves. The lower band,
        // of quarters 2 and 3, goes on the stack first so that the upper one is visited first.
        let mut bands = vec![vec![self.square()]];
        while let Some(band) = bands.pop() {
            match band.first() {
                None => {}
                Some(first) if first.level == Leaf::LEVEL => visit_band(&band, &mut visit)?,
                Some(_) => bands.extend([[2, 3], [0, 1]].map(|half| {
                    let quarters = band.iter().flat_map(|square| half.map(|i| square.quarter(i)));
                    quarters.filter(|square| !square.node.is_empty()).collect()
                })),
            }
        }
        Ok(())
    }
}

/// Visits the runs in one row of `leaves`, which are given from left to right.
fn visit_band<E>(
    leaves: &[PlacedNode],
    visit: &mut impl FnMut(CellRun) -> Result<(), E>,
) -> Result<(), E> {
    for y in 0..16 {
        // The latest run is held back, because it may go on in the next leaf.
        let mut open: Option<CellRun> = None;
        for square in leaves {
            let mut row = u32::from(square.node.leaf().row(y));
            while row != 0 {
                let x = row.trailing_zeros();
                let length = (row >> x).trailing_ones();
                row &= u32::MAX << (x + length);
                let start = square.corner + Point::new(x.into(), y as i64);
                match &mut open {
                    Some(run) if run.start.x + run.length == start.x => {
                        run.length += i64::from(length)
                    }
                    _ => open
                        .replace(CellRun { start, length: length.into() })
                        .map_or(Ok(()), &mut *visit)?,
                }
            }
        }
        open.map_or(Ok(()), &mut *visit)?;
    }
    Ok(())
}

/// The state of one call of `Cells::fold`. `done` holds the values of the shared nodes so far.
struct TreeFold<T, F> {
    empty: T,
    combine: F,
    done: FxHashMap<NodeId, T>,
}

impl<T: Clone, F: FnMut(FoldedNode<T>) -> T> TreeFold<T, F> {
    fn node(&mut self, node: &Node, level: u32) -> T {
        if node.is_empty() {
            return self.empty.clone();
        }
        let shared = node.is_shared();
        if shared && let Some(value) = self.done.get(&node.id()) {
            return value.clone();
        }
        let value = if level == Leaf::LEVEL {
            (self.combine)(FoldedNode::Leaf(node.leaf()))
        } else {
            let quarters = array::from_fn(|i| self.node(&node.quarters()[i], level - 1));
            (self.combine)(FoldedNode::Quarters(quarters, level))
        };
        if shared {
            self.done.insert(node.id(), value.clone());
        }
        value
    }
}
