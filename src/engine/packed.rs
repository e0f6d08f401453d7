//! A board that is put away for later, in a form that takes memory only for its cells.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Board;
use super::bitmap::PackedBitmap;
use crate::life::cells::{Node, NodeId};
use crate::life::{Cells, Space, Topology};

/// The cells of a [`Board`]. A quadtree is stored as it is, and a bitmap without its empty parts.
#[derive(Debug, Clone)]
pub struct PackedBoard(Packing);

#[derive(Debug, Clone)]
enum Packing {
    Bitmap(PackedBitmap, Topology),
    Tree(Cells, Space),
}

impl PackedBoard {
    /// Packs `board`. The result shares what it can with `like`, which should be a similar board.
    pub fn new(board: &Board, like: Option<&Self>) -> Self {
        Self(match board {
            Board::Bounded(bitmap, topology) => {
                Packing::Bitmap(PackedBitmap::new(bitmap, like.and_then(Self::bitmap)), *topology)
            }
            Board::Plane(cells) | Board::Tube(cells, _) => {
                Packing::Tree(cells.clone(), board.space())
            }
        })
    }

    /// Returns the board that was packed.
    pub fn unpack(&self) -> Board {
        match &self.0 {
            Packing::Bitmap(packed, topology) => {
                Board::Bounded(Arc::new(packed.unpack()), *topology)
            }
            Packing::Tree(cells, space) => Board::of_cells(*space, cells.clone()),
        }
    }

    /// Returns the universe that the cells are in.
    pub fn space(&self) -> Space {
        match &self.0 {
            Packing::Bitmap(packed, topology) => Space::Bounded(packed.size(), *topology),
            Packing::Tree(_, space) => *space,
        }
    }

    /// Returns whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Packing::Bitmap(packed, _) => packed.is_empty(),
            Packing::Tree(cells, _) => cells.is_empty(),
        }
    }

    /// Returns roughly the memory that this takes, without what it is known to share with `other`.
    pub fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let cells = match &self.0 {
            Packing::Bitmap(packed, _) => return packed.bytes_beside(other.and_then(Self::bitmap)),
            Packing::Tree(cells, _) => cells,
        };
        let their_layers = other.and_then(Self::tree).map(roots).unwrap_or_default();
        let mut seen = FxHashSet::default();
        for (layer, root) in roots(cells).into_iter().enumerate() {
            collect_own_nodes(root, their_layers.get(layer).unwrap_or(&&Node::EMPTY), &mut seen);
        }
        seen.len() * Node::BYTES
    }

    fn bitmap(&self) -> Option<&PackedBitmap> {
        if let Packing::Bitmap(packed, _) = &self.0 { Some(packed) } else { None }
    }

    fn tree(&self) -> Option<&Cells> {
        if let Packing::Tree(cells, _) = &self.0 { Some(cells) } else { None }
    }
}

/// Returns the root of each layer of `cells`.
fn roots(cells: &Cells) -> Vec<&Node> {
    std::iter::once(cells).chain(cells.state_bits()).map(|layer| layer.root().0).collect()
}

/// Adds the nodes of `ours` to `seen`, except those that `theirs` has in the same place.
fn collect_own_nodes(ours: &Node, theirs: &Node, seen: &mut FxHashSet<NodeId>) {
    if !ours.is_empty() && ours.id() != theirs.id() && seen.insert(ours.id()) {
        for (ours, theirs) in ours.quarters().iter().zip(theirs.quarters()) {
            collect_own_nodes(ours, theirs, seen);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{Resources, Universe};
    use crate::life::{Point, Rect, Size};
    use crate::oracle::{bounded_spaces, points, property_config};

    fn board(space: Space, cells: &Cells) -> Board {
        Board::new(space, cells, &Resources::default()).unwrap()
    }

    proptest! {
        #![proptest_config(property_config(100))]

        #[test]
        fn a_board_is_unpacked_as_it_was(
            space in prop_oneof![bounded_spaces(70..700, 70..200), Just(Space::Plane)],
            scattered in points(30),
            state in 1u8..9,
            side in 1i64..70,
        ) {
            let sparse = board(space, &Cells::from_points(scattered).all_in_state(state));
            let dense = sparse.painted(&Cells::filled(Rect::centred(side, side)), true).unwrap();
            let packed = PackedBoard::new(&sparse, None);
            prop_assert_eq!(PackedBoard::new(&dense, Some(&packed)).unpack(), dense);
            prop_assert_eq!(packed.unpack(), sparse);
        }
    }

    #[test]
    fn scattered_cells_on_a_huge_board_cost_little_even_after_a_step() {
        let diagonal = (-2000..2000).step_by(50).map(|at| Point::new(at, at));
        let blocks = diagonal.flat_map(|corner| Rect::at(corner, 2, 2).points());
        let space = Space::torus(Size::clamped(4096, 4096));
        let start = crate::engine::Snapshot {
            board: board(space, &Cells::from_points(blocks)),
            rule: Default::default(),
            generation: 0,
        };
        let mut universe = Universe::new(start, &Resources::default()).unwrap();
        universe.advance(1).unwrap();
        assert!(PackedBoard::new(&universe.board(), None).bytes_beside(None) < 8 << 10);
    }

    #[test]
    fn an_edit_costs_only_what_it_changes() {
        let soup = crate::Pattern::soup(1, 2048, 2048, 0.5).unwrap().cells;
        for space in [Space::torus(Size::clamped(4096, 4096)), Space::Plane] {
            let before = board(space, &soup);
            let after = before.painted(&Cells::filled(Rect::at(Point::ORIGIN, 9, 9)), true);
            let before = PackedBoard::new(&before, None);
            let after = PackedBoard::new(&after.unwrap(), Some(&before));
            assert!(after.bytes_beside(Some(&before)) < after.bytes_beside(None) / 10, "{space}");
        }
    }
}
