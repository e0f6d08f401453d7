//! Builds a quadtree from cells that arrive in any order.
//!
//! The cells are first gathered into leaves of 16×16. The leaves are then sorted into the order of
//! the tree, and joined from the bottom up.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{Cells, FoldedNode, Leaf, Node};
use crate::life::{Allowance, COORDINATE_LIMIT, Error, Point, Rect, Result};

/// A few bytes of input can name billions of cells, so these limits bound what an input may cost.
const MOST_LEAVES: usize = 1 << 22;
const MOST_NODES: usize = 6 << 20;

/// What a leaf takes while it is being gathered, in the list and in the index.
const BYTES_PER_GATHERED_LEAF: usize = 3 * size_of::<(Point, Leaf)>();

/// Gathers cells from untrusted input, and refuses those that pass a limit.
#[derive(Default)]
pub struct CellsBuilder<'a> {
    leaves: Vec<(Point, Leaf)>,
    /// The index in `leaves` of the leaf with each top left corner.
    index_by_corner: FxHashMap<Point, u32>,
    /// The index in `leaves` of the leaf that was last written to.
    last_used: usize,
    allowance: Option<&'a Allowance>,
}

impl<'a> CellsBuilder<'a> {
    /// Makes a builder that also refuses whatever `allowance` does not cover.
    pub fn within(allowance: &'a Allowance) -> Self {
        Self { allowance: Some(allowance), ..Self::default() }
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        self.allowance.map_or(Ok(()), |allowance| allowance.spend(bytes))
    }

    /// Refuses an area that is about to be filled, before any time is spent on it.
    pub fn check_area(area: Rect) -> Result<()> {
        let leaves = |side: i64| (side as u128).div_ceil(Leaf::SIDE as u128);
        let fits = leaves(area.width) * leaves(area.height) <= MOST_LEAVES as u128;
        if fits { Ok(()) } else { Err(too_large()) }
    }

    /// Returns whether `cells`, given one by one, would be within the limits.
    pub fn could_build(cells: &Cells) -> bool {
        let [leaves, nodes] = cells.fold([0usize; 2], |part| match part {
            FoldedNode::Leaf(_) => [1, 1],
            FoldedNode::Quarters(counts, _) => {
                counts.into_iter().fold([0, 1], |sum, part: [usize; 2]| {
                    [0, 1].map(|i| sum[i].saturating_add(part[i]))
                })
            }
        });
        leaves <= MOST_LEAVES && nodes <= MOST_NODES
    }

    /// Adds `length` cells from `start` rightwards.
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<()> {
        if length / Leaf::SIDE as u64 > MOST_LEAVES as u64 {
            return Err(too_large());
        }
        start.within_limits()?;
        (0..length).step_by(64).try_for_each(|done| {
            let spare = 64 - (length - done).min(64);
            self.add_word(start + Point::new(done as i64, 0), u64::MAX >> spare)
        })
    }

    /// Adds up to 64 cells of one row. Bit n of `word` is the cell that lies n to the right of
    /// `start`.
    pub fn add_word(&mut self, start: Point, word: u64) -> Result<()> {
        if word == 0 {
            return Ok(());
        }
        start.within_limits()?;
        (start + Point::new(word.ilog2().into(), 0)).within_limits()?;
        let mut corner = Point::new(start.x & !15, start.y & !15);
        let mut bits = u128::from(word) << (start.x & 15);
        while bits != 0 {
            if bits as u16 != 0 {
                self.leaf_at(corner)?.add_to_row((start.y & 15) as usize, bits as u16);
            }
            bits >>= 16;
            corner.x += 16;
        }
        Ok(())
    }

    /// Returns the leaf with this `corner`, and adds an empty one if there is none.
    fn leaf_at(&mut self, corner: Point) -> Result<&mut Leaf> {
        // Cells mostly arrive row by row, so the wanted leaf is often the one after the last in the
        // list. Trying that first saves a look-up in the index.
        let next = self.last_used + 1;
        self.last_used = if self.leaves.get(next).is_some_and(|(at, _)| *at == corner) {
            next
        } else {
            *self.index_by_corner.entry(corner).or_insert(self.leaves.len() as u32) as usize
        };
        if self.last_used == self.leaves.len() {
            if self.leaves.len() == MOST_LEAVES {
                return Err(too_large());
            }
            self.spend(BYTES_PER_GATHERED_LEAF)?;
            self.leaves.push((corner, Leaf::EMPTY));
        }
        Ok(&mut self.leaves[self.last_used].1)
    }

    pub(crate) fn finish(mut self) -> Result<Cells> {
        self.index_by_corner = FxHashMap::default();
        let leaves = &mut self.leaves;
        leaves.sort_unstable_by(|a, b| tree_order(a.0, b.0));
        // The nodes are estimated before any is made. The highest bit in which the corners of two
        // successive leaves differ gives the level at which their paths from the root part, and the
        // second leaf needs a new node at each level between there and itself.
        let branches_between = |pair: &[(Point, Leaf)]| {
            let parting = (pair[0].0.x ^ pair[1].0.x) | (pair[0].0.y ^ pair[1].0.y);
            let crosses_an_axis = parting < 0;
            if crosses_an_axis { 0 } else { (parting.ilog2() - Leaf::LEVEL) as usize }
        };
        let nodes = leaves.len() + leaves.windows(2).map(branches_between).sum::<usize>();
        if nodes > MOST_NODES {
            return Err(too_large());
        }
        // The gathered leaves are about to be freed. The nodes are charged for twice, because
        // nearly every pattern is then moved to its place, which makes a second tree beside this
        // one.
        self.allowance.inspect(|it| it.refund(self.leaves.len() * BYTES_PER_GATHERED_LEAF));
        self.spend(2 * nodes * Node::BYTES)?;
        Ok(Cells::from_leaves(self.leaves))
    }
}

fn too_large() -> Error {
    Error::limit(
        "the pattern is past the size limit: its cells may touch 2^22 squares of 16x16, and fewer \
         if these lie far apart (macrocell files have no such limit)",
    )
}

impl Cells {
    /// Builds a set from leaves, whose corners must be distinct multiples of 16 within the limits.
    pub fn from_leaves(mut leaves: Vec<(Point, Leaf)>) -> Self {
        leaves.sort_unstable_by(|a, b| tree_order(a.0, b.0));
        // The root must reach the farthest leaf on either side of the origin. `!value` mirrors a
        // negative coordinate, OR keeps the highest bit of any, and 15 gives the smallest root.
        let reach = |value: i64| if value < 0 { !value } else { value };
        let reach = leaves.iter().fold(15, |far, (at, _)| far | reach(at.x) | reach(at.y));
        let level = reach.ilog2() + 2;
        Self::trimmed(assemble(&leaves, level, 1 << (level - 1)), level)
    }

    /// Builds a set from points that the program has made itself, and so need no checks. Any that
    /// lie past the limits are left out.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Self {
        let mut leaves: FxHashMap<Point, Leaf> = FxHashMap::default();
        for point in points.into_iter().filter(|point| point.within_limits().is_ok()) {
            let leaf = leaves.entry(Point::new(point.x & !15, point.y & !15)).or_default();
            leaf.add_to_row((point.y & 15) as usize, 1 << (point.x & 15));
        }
        Self::from_leaves(leaves.into_iter().collect())
    }
}

/// Returns the order in which a depth-first walk of the tree meets two points, which is known as
/// Z-order. The axis on which they differ in the higher bit decides, and y wins a tie.
fn tree_order(a: Point, b: Point) -> Ordering {
    let apart = |a: i64, b: i64| ((a + COORDINATE_LIMIT) ^ (b + COORDINATE_LIMIT)).leading_zeros();
    if apart(a.x, b.x) < apart(a.y, b.y) { a.x.cmp(&b.x) } else { a.y.cmp(&b.y) }
}

/// Joins sorted leaves into a node of `level`. `origin` is how far the origin lies from the root's
/// corner on each axis.
fn assemble(mut leaves: &[(Point, Leaf)], level: u32, origin: i64) -> Node {
    match leaves {
        [] => Node::EMPTY,
        [(_, leaf), ..] if level == Leaf::LEVEL => Node::from_leaf(*leaf),
        _ => Node::join(std::array::from_fn(|quarter| {
            let half = |value: i64| ((value + origin) >> (level - 1) & 1) as usize;
            let count = leaves.partition_point(|(at, _)| half(at.x) + 2 * half(at.y) <= quarter);
            let (inside, rest) = leaves.split_at(count);
            leaves = rest;
            assemble(inside, level - 1, origin)
        })),
    }
}
