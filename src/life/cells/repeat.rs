//! Covers a square of the plane with copies of a band of cells. The time that this takes follows
//! the number of distinct nodes, and not the number of copies.
//!
//! The band runs along the x axis, and its copies are stacked above and below it. A *strip* is a
//! part of the band that is as wide as one node. Every square of the result that lies above or
//! below a strip shows that strip's rows over and over. Such squares differ only in their *phase*,
//! which is the row of the band that their top row shows, so one node is built for each strip and
//! phase.
//!
//! ```text
//! a band of 3 rows    squares of 4 rows
//!        a            a  phase 0
//!        b            b
//!        c            c
//!                     a
//!                     b  phase 1
//!                     c
//!                     a
//!                     b
//! ```

use rustc_hash::FxHashMap;

use super::{Cells, Leaf, Node, NodeId};
use crate::life::{Axis, Rect};

impl Cells {
    /// Returns the square of `level` about the origin, filled with copies of these cells that lie
    /// `period` apart along `axis`. They must lie in that square, and in a centred band that is
    /// `period` wide.
    pub fn repeated(&self, axis: Axis, period: i64, level: u32) -> Self {
        if axis == Axis::X {
            return self.transposed().repeated(Axis::Y, period, level).transposed();
        }
        let band = Rect::centred(1, period);
        // The phases that occur are listed for each level, starting from the root's only one. The
        // upper half of a square has the square's phase, and the lower half starts half a side on.
        let mut phases = vec![vec![(-(1 << (level - 1)) - band.y).rem_euclid(period)]];
        for level in (Leaf::LEVEL..level).rev() {
            let halves =
                phases[0].iter().flat_map(|&phase| [phase, (phase + (1 << level)) % period]);
            let mut halves: Vec<i64> = halves.collect();
            halves.sort_unstable();
            halves.dedup();
            phases.insert(0, halves);
        }
        Self::from_layers([self].into_iter().chain(self.state_bits()).map(|layer| {
            let root = layer.root_at(level);
            let mut copies = Copies { band, phases: &phases, done: FxHashMap::default() };
            Self::trimmed(
                copies.of_strip(&[(-(1 << (level - 1)), &root)], level).pop().unwrap_or_default(),
                level,
            )
        }))
    }
}

/// Builds the squares of the result for one layer of the cells.
struct Copies<'a> {
    band: Rect,
    /// For each level from the leaves up, the phases that its squares have, in order.
    phases: &'a [Vec<i64>],
    /// The results of `of_strip` so far, by strip.
    done: FxHashMap<Vec<(i64, NodeId)>, Vec<Node>>,
}

impl Copies<'_> {
    /// Returns a square for each phase of `level`, or none if the strip is empty. The strip is
    /// given as its occupied nodes, each with the y of its top.
    fn of_strip(&mut self, strip: &[(i64, &Node)], level: u32) -> Vec<Node> {
        let key: Vec<_> = strip.iter().map(|(top, node)| (*top, node.id())).collect();
        if let Some(squares) = self.done.get(&key) {
            return squares.clone();
        } else if strip.is_empty() {
            return Vec::new();
        }
        let phases = &self.phases[(level - Leaf::LEVEL) as usize];
        let period = self.band.height;
        let squares: Vec<Node> = if level == Leaf::LEVEL {
            let row = |phase: i64| {
                let y = self.band.y + phase % period;
                let place = strip.binary_search_by_key(&(y & -Leaf::SIDE), |(top, _)| *top);
                place.map_or(0, |place| strip[place].1.leaf().row((y & 15) as usize))
            };
            phases
                .iter()
                .map(|phase| Node::from_leaf(Leaf::from_rows(|y| row(phase + y as i64))))
                .collect()
        } else {
            let half = 1 << (level - 1);
            let smaller = &self.phases[(level - Leaf::LEVEL) as usize - 1];
            // These are the squares for the left and the right half of the strip.
            let sides = [0, 1].map(|side| {
                let quarters = strip.iter().flat_map(|&(top, node)| {
                    [(top, &node.quarters()[side]), (top + half, &node.quarters()[side + 2])]
                });
                self.of_strip(
                    &Vec::from_iter(quarters.filter(|(_, node)| !node.is_empty())),
                    level - 1,
                )
            });
            let quarter = |phase: i64, at: usize| {
                let place = smaller
                    .partition_point(|&other| other < (phase + at as i64 / 2 * half) % period);
                sides[at % 2].get(place).cloned().unwrap_or_default()
            };
            phases
                .iter()
                .map(|&phase| Node::join(std::array::from_fn(|at| quarter(phase, at))))
                .collect()
        };
        self.done.insert(key, squares.clone());
        squares
    }
}
