//! The distinct squares of cells with states, each stored once.

use std::array;
use std::hash::BuildHasher;

use prefetch_index::prefetch_index;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A square, whose level the holder keeps track of. At level 0 it is a state, and at level 1 its four
/// states, a byte each. Above that it is the place of a node. An empty square is 0 at every level.
pub type Square = u32;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub quarters: [Square; 4],
    /// Its middle, 2^`exponent` generations on.
    pub future: Square,
    pub exponent: Option<u8>,
    level: u8,
}

pub struct Store {
    pub nodes: Vec<Node>,
    /// Open addressing. A slot has half of a node's hash above its place, or is 0. So a search
    /// seldom has to look at a node that is not the one.
    slots: Vec<u64>,
}

impl Store {
    /// With up to four slots, and both lists while they grow.
    pub const BYTES_PER_NODE: usize = 2 * size_of::<Node>() + 6 * size_of::<u64>();

    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], slots: vec![0; 1 << 10] }
    }

    #[inline]
    pub fn quarters(&self, square: Square, level: u32) -> [Square; 4] {
        if level == 1 {
            square.to_le_bytes().map(u32::from)
        } else {
            self.nodes[square as usize].quarters
        }
    }

    /// The square of `level` that has these quarters.
    #[inline(always)]
    pub fn join(&mut self, quarters: [Square; 4], level: u32) -> Square {
        if level == 1 || quarters == [0; 4] {
            return u32::from_le_bytes(quarters.map(|state| state as u8));
        }
        let tag = tag(quarters, level);
        let mut at = tag as usize & (self.slots.len() - 1);
        while self.slots[at] != 0 {
            let square = self.slots[at] as Square;
            if (self.slots[at] >> 32) as u32 == tag {
                let node = &self.nodes[square as usize];
                if node.quarters == quarters && u32::from(node.level) == level {
                    return square;
                }
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        let square = self.nodes.len() as Square;
        self.nodes.push(Node { quarters, level: level as u8, ..Node::default() });
        self.slots[at] = u64::from(tag) << 32 | u64::from(square);
        if 2 * self.nodes.len() > self.slots.len() {
            self.grow();
        }
        square
    }

    /// The same for several, whose cache misses then overlap.
    #[inline(always)]
    pub fn join_each<const N: usize>(
        &mut self,
        quarters: [[Square; 4]; N],
        level: u32,
    ) -> [Square; N] {
        let (mask, mut squares) = (self.slots.len() - 1, [0; N]);
        for &quarters in &quarters {
            prefetch_index(&self.slots, tag(quarters, level) as usize & mask);
        }
        for &quarters in &quarters {
            prefetch_index(
                &self.nodes,
                self.slots[tag(quarters, level) as usize & mask] as Square as usize,
            );
        }
        for (square, quarters) in squares.iter_mut().zip(quarters) {
            *square = self.join(quarters, level);
        }
        squares
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![0; 2 * self.slots.len()];
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut at = (slot >> 32) as usize & (slots.len() - 1);
            while slots[at] != 0 {
                at = (at + 1) & (slots.len() - 1);
            }
            slots[at] = slot;
        }
        self.slots = slots;
    }

    /// The square in the middle of four of `level`, which is as large as each.
    #[inline]
    pub fn middle(&mut self, squares: [Square; 4], level: u32) -> Square {
        let inner = array::from_fn(|at| self.quarters(squares[at], level)[3 - at]);
        self.join(inner, level)
    }

    /// The same cells in the middle of a square twice as wide.
    pub fn padded(&mut self, square: Square, level: u32) -> Square {
        let quarters = self.quarters(square, level);
        let padded = array::from_fn(|at| {
            self.join(array::from_fn(|inner| if inner == 3 - at { quarters[at] } else { 0 }), level)
        });
        self.join(padded, level + 1)
    }

    /// Brings a square of an `old` store into this one, without any futures.
    pub fn copy(
        &mut self,
        old: &Self,
        square: Square,
        level: u32,
        done: &mut FxHashMap<Square, Square>,
    ) -> Square {
        if level == 1 || square == 0 {
            return square;
        } else if let Some(&copy) = done.get(&square) {
            return copy;
        }
        let quarters = old.quarters(square, level).map(|it| self.copy(old, it, level - 1, done));
        let copy = self.join(quarters, level);
        done.insert(square, copy);
        copy
    }
}

#[inline(always)]
fn tag([a, b, c, d]: [Square; 4], level: u32) -> u32 {
    let pair = |high: Square, low: Square| u64::from(high) << 32 | u64::from(low);
    FxBuildHasher.hash_one((pair(a, b), pair(c, d), level)) as u32
}
