//! Operations that make new sets of cells from old ones: moving, turning, joining and cutting.
//!
//! Each one walks the quadtree and remembers its result for every shared node, so its cost follows
//! the number of distinct nodes and not the population.

use std::array;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, FoldedNode, Leaf, Node, NodeId, quarter_offset};
use crate::life::{Error, Point, Rect, Result, Symmetry};

impl Cells {
    /// Returns the set of all cells of `rect` that are within the coordinate limits.
    pub fn filled(rect: Rect) -> Self {
        let within_root = rect.intersection(Rect::PLANE).map(|r| r.moved(-Rect::PLANE.corner()));
        Self::trimmed(
            fill(within_root, Self::MAX_LEVEL, &mut FxHashMap::default()),
            Self::MAX_LEVEL,
        )
    }

    /// Returns the cells moved `by` an offset. Fails if one would pass the coordinate limit.
    pub fn moved(&self, by: Point) -> Result<Self> {
        let distance = by.x.unsigned_abs().max(by.y.unsigned_abs());
        if distance == 0 || self.is_empty() {
            return Ok(self.clone());
        }
        if distance >> Self::MAX_LEVEL > 0 {
            return Err(Error::out_of_bounds());
        }
        // Moving the cells one way is the same as moving a window over them the other way. `level`
        // is that of a window large enough to hold the moved cells. `surroundings` is twice as
        // wide, and `corner` gives where the window starts in it: a quarter of the way in, less
        // `by`.
        let level = self.level.max(distance.ilog2() + 2) + 1;
        let corner = |by: i64| ((1i128 << (level - 1)) - i128::from(by)) as u64;
        let mut shift = Shift { x: corner(by.x), y: corner(by.y), done: FxHashMap::default() };
        let surroundings = self.root_at(level + 1);
        let moved =
            Self::from_root(shift.window(surroundings.quarters().each_ref(), level), level)?;
        Ok(moved.with_state_bits(
            self.state_bits().iter().map(|it| it.moved(by)).collect::<Result<_>>()?,
        ))
    }

    /// Returns the cells with left and right swapped: x becomes -1 - x.
    pub fn mirrored(&self) -> Self {
        self.rearranged([1, 0, 3, 2], Leaf::mirrored)
    }

    /// Returns the cells with x and y swapped.
    pub fn transposed(&self) -> Self {
        self.rearranged([0, 2, 1, 3], Leaf::transposed)
    }

    /// Returns the cells with top and bottom swapped: y becomes -1 - y.
    pub fn upside_down(&self) -> Self {
        self.transposed().mirrored().transposed()
    }

    /// Returns the cells after a quarter turn clockwise: (x, y) becomes (-1 - y, x).
    pub fn rotated(&self) -> Self {
        self.transposed().mirrored()
    }

    /// Returns these cells with the `other` cells brought to life, or killed.
    pub fn painted(&self, other: &Self, alive: bool) -> Self {
        if alive { self.union(other) } else { self.without(other) }
    }

    /// Returns the same shape turned or mirrored, though not always about the same point. The
    /// symmetries of a square keep the top left corner of the cell (0,0) in place. The others,
    /// which are for hexagons, keep that cell itself in place, and are slower because they go cell
    /// by cell.
    pub fn turned(&self, way: Symmetry) -> Self {
        if !way.keeps_squares() {
            let layers = [self].into_iter().chain(self.state_bits());
            let turned = |layer: &Self| Self::from_points(layer.points().map(|it| way.apply(it)));
            return Self::from_layers(layers.map(turned));
        }
        let cells = if way.tilts_rows() { self.transposed() } else { self.clone() };
        let signs = way.apply(Point::new(1, 1));
        let cells = if signs.x < 0 { cells.mirrored() } else { cells };
        if signs.y < 0 { cells.upside_down() } else { cells }
    }

    /// Rebuilds the tree with `leaf` applied to every leaf, and with quarter i of every other node
    /// taken from its quarter `order[i]`.
    fn rearranged(&self, order: [usize; 4], leaf: fn(Leaf) -> Leaf) -> Self {
        let root = self.fold(Node::EMPTY, |part: FoldedNode<Node>| match part {
            FoldedNode::Leaf(cells) => Node::from_leaf(leaf(cells)),
            FoldedNode::Quarters(quarters, _) => {
                Node::join(order.map(|from| quarters[from].clone()))
            }
        });
        let state_bits = self.state_bits().iter().map(|bit| bit.rearranged(order, leaf));
        Self { root, level: self.level, state_bits: None }.with_state_bits(state_bits.collect())
    }

    /// Returns the cells that are in either set. A cell that is in both has the state that it has
    /// in `other`.
    pub fn union(&self, other: &Self) -> Self {
        let state_bits = self
            .pairs_of_state_bits(other)
            .map(|(ours, theirs)| ours.without(other).union(&theirs));
        self.combined(other, |a, b| a | b).with_state_bits(state_bits.collect())
    }

    /// Returns the cells that are in both sets, with the states that they have in this one.
    pub fn intersection(&self, other: &Self) -> Self {
        let state_bits = self.state_bits().iter().map(|bit| bit.intersection(other));
        self.combined(other, |a, b| a & b).with_state_bits(state_bits.collect())
    }

    /// Returns those of these cells that `other` does not have.
    pub fn without(&self, other: &Self) -> Self {
        let state_bits = self.state_bits().iter().map(|bit| bit.without(other));
        self.combined(other, |a, b| a & !b).with_state_bits(state_bits.collect())
    }

    /// Returns the cells that are in just one of the two, whatever their states.
    pub fn differences(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    /// Returns the places at which the two have different states, all in state 1.
    pub fn differences_in_state(&self, other: &Self) -> Self {
        let state_bits =
            self.pairs_of_state_bits(other).map(|(ours, theirs)| ours.differences(&theirs));
        state_bits.fold(self.differences(other), |all, more| all.union(&more))
    }

    /// Applies a bitwise `operation` to the two sets, ignoring states. It must give 0 for two
    /// zeros.
    fn combined(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        let level = self.level.max(other.level);
        let a = self.root_at(level);
        let b = other.root_at(level);
        Self::trimmed(combine(&a, &b, level, operation, &mut FxHashMap::default()), level)
    }
}

impl Eq for Cells {}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.level == other.level
            && self.state_bits() == other.state_bits()
            && equal(&self.root, &other.root, self.level, &mut FxHashSet::default())
    }
}

/// Returns whether two nodes of `level` have the same cells. `seen` holds the pairs of shared nodes
/// that have been compared.
fn equal(a: &Node, b: &Node, level: u32, seen: &mut FxHashSet<[NodeId; 2]>) -> bool {
    if a.population() != b.population() {
        return false;
    }
    if level == Leaf::LEVEL {
        return a.leaf() == b.leaf();
    }
    // If this pair of nodes has been met before it was equal, or the comparison would have ended
    // there.
    a.id() == b.id()
        || ((a.is_shared() || b.is_shared()) && !seen.insert([a.id(), b.id()]))
        || a.quarters().iter().zip(b.quarters()).all(|(a, b)| equal(a, b, level - 1, seen))
}

/// Applies `operation` to two nodes of `level`. `done` holds the results for earlier pairs.
fn combine(
    a: &Node,
    b: &Node,
    level: u32,
    operation: fn(u64, u64) -> u64,
    done: &mut FxHashMap<[NodeId; 2], Node>,
) -> Node {
    if a.is_empty() || b.is_empty() {
        // The result is either the other node or nothing, and trying one bit shows which.
        let kept = operation((!a.is_empty()).into(), (!b.is_empty()).into()) == 1;
        return if kept { if a.is_empty() { b } else { a }.clone() } else { Node::EMPTY };
    }
    if let Some(node) = done.get(&[a.id(), b.id()]) {
        return node.clone();
    }
    let node = if level == Leaf::LEVEL {
        Node::from_leaf(Leaf(array::from_fn(|i| operation(a.leaf().0[i], b.leaf().0[i]))))
    } else {
        let a = a.quarters();
        let b = b.quarters();
        Node::join(array::from_fn(|i| combine(&a[i], &b[i], level - 1, operation, done)))
    };
    done.insert([a.id(), b.id()], node.clone());
    node
}

/// Returns a square of `level` in which `rect` is filled. The rectangle is measured from the
/// square's own corner, and lies within it.
fn fill(rect: Option<Rect>, level: u32, done: &mut FxHashMap<(Rect, u32), Node>) -> Node {
    let Some(rect) = rect else { return Node::EMPTY };
    if level == Leaf::LEVEL {
        let row = u16::MAX >> (Leaf::SIDE - rect.width) << rect.x;
        let rows = rect.y as usize..rect.bottom() as usize;
        return Node::from_leaf(Leaf::from_rows(|y| if rows.contains(&y) { row } else { 0 }));
    }
    if let Some(node) = done.get(&(rect, level)) {
        return node.clone();
    }
    let half = 1 << (level - 1);
    let node = Node::join(array::from_fn(|quarter| {
        let relative = rect.moved(-quarter_offset(quarter).times(half));
        fill(relative.intersection(Rect::at(Point::ORIGIN, half, half)), level - 1, done)
    }));
    done.insert((rect, level), node.clone());
    node
}

/// Cuts out squares that lie `x` cells to the right of the tree's own squares and `y` cells below
/// them. At each level, only the remainder of the offset by the width of a square matters.
struct Shift {
    x: u64,
    y: u64,
    done: FxHashMap<[NodeId; 4], Node>,
}

impl Shift {
    /// Returns the square of `level` that lies at the offset within four `squares` of that level,
    /// which are given in reading order.
    ///
    /// The quarters of the four make a grid of 4×4. Each quarter of the window lies within 2×2 of
    /// those, and is cut from them in the same way.
    ///
    /// ```text
    /// +-------+-------+
    /// |    +--|----+  |
    /// |    |  |    |  |
    /// +----|--+----|--+
    /// |    +--|----+  |
    /// |       |       |
    /// +-------+-------+
    /// ```
    fn window(&mut self, squares: [&Node; 4], level: u32) -> Node {
        let within = |offset: u64| offset & u64::MAX >> (64 - level);
        let (x, y) = (within(self.x), within(self.y));
        if (x, y) == (0, 0) || squares.iter().all(|square| square.is_empty()) {
            return squares[0].clone();
        }
        let key = squares.map(Node::id);
        if let Some(node) = self.done.get(&key) {
            return node.clone();
        }
        let node = if level == Leaf::LEVEL {
            Node::from_leaf(Leaf::window(squares.map(Node::leaf), x as usize, y as usize))
        } else {
            let part = |column: usize, row: usize| {
                &squares[column / 2 + row / 2 * 2].quarters()[column % 2 + row % 2 * 2]
            };
            let (left, top) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
            Node::join(array::from_fn(|quarter| {
                let (column, row) = (left + quarter % 2, top + quarter / 2);
                self.window(array::from_fn(|i| part(column + i % 2, row + i / 2)), level - 1)
            }))
        };
        self.done.insert(key, node.clone());
        node
    }
}
