//! The states of cells, for rules that have more than two.
//!
//! A set of cells holds those that are not in state 0, so that code which does not care about
//! states can ignore them. The states are kept beside it in further sets, its *state bits*. State
//! bit n holds the cells for which the state, less one, has bit n set. Cells that are all in state
//! 1 thus have no state bits, and cost nothing extra.
//!
//! The set itself and its state bits are together its *layers*:
//!
//! ```text
//! state             0  1  2  3  4  5
//! layer 0, the set  .  o  o  o  o  o
//! layer 1, bit 0    .  .  o  .  o  .
//! layer 2, bit 1    .  .  .  o  o  .
//! layer 3, bit 2    .  .  .  .  .  o
//! ```

use std::array;

use rustc_hash::FxHashMap;

use super::{Cells, FoldedNode, Leaf, Node, NodeId};
use crate::life::{Point, Rect};

/// The number of layers for 256 states: the set itself and eight state bits.
pub const MOST_LAYERS: usize = 9;
/// A cell's state is the sum of the weights of the layers that it is in.
pub const LAYER_WEIGHTS: [u8; MOST_LAYERS] = [1, 1, 2, 4, 8, 16, 32, 64, 128];

/// The states in a square of 16×16, by row.
pub type LeafStates = [[u8; 16]; 16];

/// The lowest bit of each byte.
const ONES: u64 = u64::MAX / 0xff;

/// An occupied square as [`Cells::fold_layers`] presents it.
pub enum LayeredNode<'a, T> {
    /// A square of 16×16, with a leaf for each layer.
    Leaf(&'a [Leaf; MOST_LAYERS]),
    /// The values of its quarters, and its own level.
    Quarters([T; 4], u32),
}

/// Returns whether a cell in `state` is in the layer of this index.
#[inline]
pub fn layer_has(layer: usize, state: u8) -> bool {
    state != 0 && (layer == 0 || (state - 1) >> (layer - 1) & 1 == 1)
}

/// Returns a word with 1 in each byte that is not 0 in `bytes`, and 0 in the others. Adding 0x7f to
/// the low seven bits of a byte carries into its top bit if any of them is set.
#[inline(always)]
fn nonzero(bytes: u64) -> u64 {
    (((bytes & (0x7f * ONES)) + 0x7f * ONES) | bytes) >> 7 & ONES
}

/// Returns the states of up to 32 cells in a row. Bit x of each of the `layers` is cell x.
#[inline(always)]
pub fn states_of_layers<const CELLS: usize>(layers: impl IntoIterator<Item = u32>) -> [u8; CELLS] {
    let mut states = [0; CELLS];
    for (layer, weight) in layers.into_iter().zip(LAYER_WEIGHTS) {
        for (eight, bits) in states.as_chunks_mut().0.iter_mut().zip(layer.to_le_bytes()) {
            // The product copies the eight bits into every byte, and the mask keeps bit n in byte
            // n. This gives a byte of 0 or 1 for each of eight cells.
            let ones = nonzero((u64::from(bits) * ONES) & 0x8040_2010_0804_0201);
            *eight = (u64::from_le_bytes(*eight) + ones * u64::from(weight)).to_le_bytes();
        }
    }
    states
}

/// Returns a word in which bit x says whether `states[x]` is in this `layer`. There may be up to 32
/// states, and their number must be a multiple of 8.
#[inline(always)]
pub fn layer_of_states(states: &[u8], layer: usize) -> u32 {
    states.as_chunks().0.iter().rfold(0, |bits, &eight| {
        let eight = u64::from_le_bytes(eight);
        let ones = if layer == 0 {
            nonzero(eight)
        } else {
            // The subtraction takes 1 from each state that is not 0.
            (eight - nonzero(eight)) >> (layer - 1) & ONES
        };
        // The product adds up shifted copies, in which the low bit of each byte lands in the top
        // byte.
        bits << 8 | (ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}

impl Leaf {
    /// Returns the state of each cell of a square, given the square's leaf in each layer.
    pub fn states(layers: &[Self]) -> LeafStates {
        let used =
            layers.iter().rposition(|layer| *layer != Self::EMPTY).map_or(0, |last| last + 1);
        array::from_fn(|y| states_of_layers(layers[..used].iter().map(|layer| layer.row(y).into())))
    }

    pub(crate) fn layer_of(states: &LeafStates, layer: usize) -> Self {
        Self::from_rows(|y| layer_of_states(&states[y], layer) as u16)
    }
}

impl Cells {
    /// Returns how many layers it takes to hold so many states.
    pub fn layers_for(states: u16) -> usize {
        1 + (u16::BITS - (states - 2).leading_zeros()) as usize
    }

    /// Makes a set with states from its `layers`, each of which must lie within the first.
    pub fn from_layers(layers: impl IntoIterator<Item = Self>) -> Self {
        let mut layers = layers.into_iter();
        layers.next().unwrap_or_default().with_state_bits(layers.collect())
    }

    pub(crate) fn state_bits(&self) -> &[Self] {
        self.state_bits.as_deref().unwrap_or_default()
    }

    /// Returns the set with these state bits. Empty ones at the end are dropped, so that equal sets
    /// have equal lists.
    pub(super) fn with_state_bits(self, mut state_bits: Vec<Self>) -> Self {
        while state_bits.pop_if(|bit| bit.is_empty()).is_some() {}
        Self { state_bits: (!state_bits.is_empty()).then(|| state_bits.into()), ..self }
    }

    /// Returns each state bit of this set with the same one of `other`. A missing one is empty.
    pub(super) fn pairs_of_state_bits(&self, other: &Self) -> impl Iterator<Item = (Self, Self)> {
        let bit =
            |cells: &Self, index: usize| cells.state_bits().get(index).cloned().unwrap_or_default();
        let count = self.state_bits().len().max(other.state_bits().len());
        (0..count).map(move |index| (bit(self, index), bit(other, index)))
    }

    /// Returns the state of a cell.
    pub fn state(&self, point: Point) -> u8 {
        let bits =
            self.state_bits().iter().rfold(0, |bits, it| 2 * bits + u8::from(it.contains(point)));
        if self.contains(point) { bits + 1 } else { 0 }
    }

    /// Returns the same cells, all in `state`, which must not be 0.
    pub fn all_in_state(&self, state: u8) -> Self {
        let flat = Self { state_bits: None, ..self.clone() };
        let layer = |index| if layer_has(index, state) { flat.clone() } else { Self::default() };
        Self::from_layers((0..MOST_LAYERS).map(layer))
    }

    /// Returns the cells in each state that occurs, lowest first.
    pub fn by_state(&self) -> Vec<(u8, Self)> {
        let mut groups = vec![(1, self.all_in_state(1))];
        for (index, bit) in self.state_bits().iter().enumerate().rev() {
            let split = |(state, cells): (u8, Self)| {
                [
                    (state, cells.without(bit)),
                    (state.saturating_add(1 << index), cells.intersection(bit)),
                ]
            };
            groups = groups.into_iter().flat_map(split).collect();
            groups.retain(|(_, cells)| !cells.is_empty());
        }
        groups.retain(|(_, cells)| !cells.is_empty());
        groups
    }

    /// Returns the cells with each state replaced by what `new` gives for it. A cell whose new
    /// state is 0 is removed.
    pub fn with_states(&self, new: impl Fn(u8) -> u8) -> Self {
        let kept = self.by_state().into_iter().filter(|&(state, _)| new(state) != 0);
        kept.fold(Self::default(), |all, (state, cells)| all.union(&cells.all_in_state(new(state))))
    }

    /// Returns the highest state of any cell, or 1 if there are no cells.
    pub fn highest_state(&self) -> u8 {
        let mut state = 1;
        let mut highest = self.all_in_state(1);
        for (index, bit) in self.state_bits().iter().enumerate().rev() {
            let with_the_bit = highest.intersection(bit);
            if !with_the_bit.is_empty() {
                state += 1 << index;
                highest = with_the_bit;
            }
        }
        state
    }

    /// Gives every occupied square of 16×16 with its states.
    pub fn leaves_of_states(&self) -> impl Iterator<Item = (Rect, LeafStates)> {
        self.leaves().map(|(corner, leaf)| {
            let state_bits = self.state_bits().iter().map(|bit| bit.leaf_at(corner));
            (
                Rect::at(corner, Leaf::SIDE, Leaf::SIDE),
                Leaf::states(&Vec::from_iter([leaf].into_iter().chain(state_bits))),
            )
        })
    }

    /// Computes a value from the leaves up, as `fold` does, but looks at all the layers together.
    /// `value` is called for each distinct occupied square, an empty square has the default value,
    /// and the root's value is returned.
    pub fn fold_layers<T: Copy + Default>(&self, mut value: impl FnMut(LayeredNode<T>) -> T) -> T {
        if self.state_bits.is_none() {
            // One tree is much quicker to walk than nine side by side.
            return self.fold(T::default(), |part| match part {
                FoldedNode::Leaf(leaf) => value(LayeredNode::Leaf(&array::from_fn(|at| {
                    if at == 0 { leaf } else { Leaf::EMPTY }
                }))),
                FoldedNode::Quarters(quarters, level) => {
                    value(LayeredNode::Quarters(quarters, level))
                }
            });
        }
        let layer = |index: usize| match index.checked_sub(1) {
            None => self.root.clone(),
            Some(bit) => {
                self.state_bits().get(bit).map_or(Node::EMPTY, |it| it.root_at(self.level))
            }
        };
        let roots: [Node; MOST_LAYERS] = array::from_fn(layer);
        fold(roots.each_ref(), self.level, &mut value, &mut FxHashMap::default())
    }
}

/// Does the work of `fold_layers` for one square, which is given as its node in each layer.
fn fold<T: Copy + Default>(
    layers: [&Node; MOST_LAYERS],
    level: u32,
    value: &mut impl FnMut(LayeredNode<T>) -> T,
    done: &mut FxHashMap<[NodeId; MOST_LAYERS], T>,
) -> T {
    if layers[0].is_empty() {
        return T::default();
    }
    if let Some(&known) = done.get(&layers.map(Node::id)) {
        return known;
    }
    let result = if level == Leaf::LEVEL {
        value(LayeredNode::Leaf(&layers.map(Node::leaf)))
    } else {
        let quarter =
            |index: usize| fold(layers.map(|it| &it.quarters()[index]), level - 1, value, done);
        let quarters = array::from_fn(quarter);
        value(LayeredNode::Quarters(quarters, level))
    };
    done.insert(layers.map(Node::id), result);
    result
}
