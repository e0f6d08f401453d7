//! Every distinct square that HashLife has met, each stored once and named by a number.

mod collect;

use prefetch_index::prefetch_index;
use rustc_hash::FxHashMap;

use super::table::{HashTable, Home};
use crate::engine::Backend;
use crate::life::cells::{FoldedNode, Leaf, set_bits};

/// [`Store::join_all`] takes this many squares through one stage before it starts the next.
const JOINS_AT_ONCE: usize = u64::BITS as usize;

/// An index into the branches or, with [`SquareId::LEAF`] set, into the leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SquareId(u32);

impl SquareId {
    /// The empty square of every level.
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A square that is made of four smaller ones, with the one future that was last computed for it.
pub struct Branch {
    /// The north-west, north-east, south-west and south-east quarters.
    pub quarters: [SquareId; 4],
    /// The middle half of the square some generations later.
    pub future: SquareId,
    /// Says how many generations later `future` is, and whether they start at an odd generation of
    /// a blinking background. See `FutureSearch::kind_of_future`.
    pub kind_of_future: u8,
}

impl Branch {
    const FUTURE_UNKNOWN: u8 = u8::MAX;

    /// Returns whether it has these `quarters`, by one comparison and not four.
    #[inline(always)]
    fn has(&self, quarters: [SquareId; 4]) -> bool {
        halves(self.quarters) == halves(quarters)
    }

    fn new(quarters: [SquareId; 4]) -> Self {
        Self { quarters, future: SquareId::EMPTY, kind_of_future: Self::FUTURE_UNKNOWN }
    }
}

/// The squares, in one list of branches and one of leaves. Each list starts with the empty square,
/// and has a hash table that finds a square by its contents.
pub struct Store {
    branches: Vec<Branch>,
    /// The words of one leaf after another.
    leaves: Vec<u64>,
    words_per_leaf: usize,
    pub leaf_level: u32,
    branch_table: HashTable,
    leaf_table: HashTable,
    backend: Backend,
}

impl Store {
    /// The most that a store can index, in bytes.
    pub const CAPACITY: u64 = 32 << 30;

    pub fn new(leaf_level: u32, words_per_leaf: usize, backend: Backend) -> Self {
        let branches = vec![Branch::new([SquareId::EMPTY; 4])];
        let leaves = vec![0; words_per_leaf];
        let mut store = Self {
            branches,
            leaves,
            words_per_leaf,
            leaf_level,
            branch_table: HashTable::default(),
            leaf_table: HashTable::default(),
            backend,
        };
        store.index_the_branches();
        store.index_the_leaves();
        store
    }

    /// Builds the hash table of the branches anew, with room for about as many again.
    #[cold]
    fn index_the_branches(&mut self) {
        self.branch_table
            .rebuild(self.branches.len(), |index| hash_quarters(self.branches[index].quarters));
    }

    #[cold]
    fn index_the_leaves(&mut self) {
        let count = self.leaf_count();
        let words = self.words_per_leaf;
        self.leaf_table.rebuild(count, |index| hash_leaf(&self.leaves[index * words..][..words]));
    }

    fn leaf_count(&self) -> usize {
        self.leaves.len() / self.words_per_leaf
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.branches)
            + size_of_val(&*self.leaves)
            + self.branch_table.bytes()
            + self.leaf_table.bytes()
    }

    #[inline]
    pub fn branch(&self, id: SquareId) -> &Branch {
        &self.branches[id.0 as usize]
    }

    #[inline]
    pub fn branch_mut(&mut self, id: SquareId) -> &mut Branch {
        &mut self.branches[id.0 as usize]
    }

    #[inline]
    pub fn leaf(&self, id: SquareId) -> &[u64] {
        &self.leaves[id.index() * self.words_per_leaf..][..self.words_per_leaf]
    }

    /// Asks the processor to start loading the quarters of the branch `id` into its cache.
    pub fn prefetch_quarters(&self, id: SquareId) {
        for quarter in self.branch(id).quarters {
            if !quarter.is_leaf() {
                prefetch_index(&self.branches, quarter.index())
            } else {
                prefetch_index(&self.leaves, quarter.index() * self.words_per_leaf)
            }
        }
    }

    /// Fills `ids` with [`Store::join`] of each of `squares`.
    ///
    /// A lookup reads a bucket and then a branch, and both are likely to miss the cache. So a first
    /// stage prefetches the buckets. A second takes the likely id from each and prefetches that
    /// branch. A third checks those ids, and does a full lookup where one was wrong.
    pub fn join_all(&mut self, squares: &[[SquareId; 4]], ids: &mut [SquareId]) {
        self.backend.vectorize(
            #[inline(always)]
            || {
                let mut homes = [Home::default(); JOINS_AT_ONCE];
                for (squares, ids) in
                    squares.chunks(JOINS_AT_ONCE).zip(ids.chunks_mut(JOINS_AT_ONCE))
                {
                    guess_all(&self.branch_table, &self.branches, squares, &mut homes, ids);
                    let mut wrong = 0;
                    for (&id, &square) in ids.iter().zip(squares).rev() {
                        wrong = 2 * wrong + u64::from(!self.branch(id).has(square));
                    }
                    for at in set_bits(wrong).map(|at| at as usize) {
                        ids[at] = self.find_or_add_branch(squares[at]);
                    }
                }
            },
        );
    }

    /// Returns the one branch that has these quarters, and stores it first if it is new. Their
    /// order is north-west, north-east, south-west, south-east.
    pub fn join(&mut self, quarters: [SquareId; 4]) -> SquareId {
        self.backend.vectorize(
            #[inline(always)]
            || self.find_or_add_branch(quarters),
        )
    }

    #[inline(always)]
    fn find_or_add_branch(&mut self, quarters: [SquareId; 4]) -> SquareId {
        let hash = hash_quarters(quarters);
        let is_wanted = |index| self.branch(SquareId(index)).has(quarters);
        if let Some(index) = self.branch_table.find(hash, is_wanted) {
            return SquareId(index);
        }
        if self.branch_table.is_full_with(self.branches.len()) {
            self.index_the_branches();
        }
        let index = self.branches.len() as u32;
        self.branch_table.insert(hash, index);
        self.branches.push(Branch::new(quarters));
        SquareId(index)
    }

    /// Adds to `unknown` each of the `ids` that has no future of this `kind`, and adds it only
    /// once. Those then count as having that kind of future, so the caller must either set their
    /// futures or [forget](Self::forget_futures) them.
    pub fn claim_unknown(&mut self, ids: &[SquareId], kind: u8, unknown: &mut Vec<SquareId>) {
        let branches = self.branches.as_mut_slice();
        // The future of the empty square is always the empty square.
        branches[SquareId::EMPTY.index()].kind_of_future = kind;
        unknown.resize(ids.len(), SquareId::EMPTY);
        let list = unknown.as_mut_slice();
        // Every id is written, and the place moves on only past an unknown one. An `if` would be
        // mispredicted for nearly every unknown square.
        let mut count = 0;
        for &id in ids {
            list[count] = id;
            count += usize::from(branches[id.0 as usize].kind_of_future != kind);
        }
        let mut distinct = 0;
        for at in 0..count {
            let id = list[at];
            list[distinct] = id;
            let earlier = std::mem::replace(&mut branches[id.0 as usize].kind_of_future, kind);
            distinct += usize::from(earlier != kind);
        }
        unknown.truncate(distinct);
    }

    pub fn replace_by_futures(&self, ids: &mut [SquareId]) {
        ids.iter_mut().for_each(|id| *id = self.branch(*id).future);
    }

    pub fn forget_futures(&mut self, ids: &[SquareId]) {
        for &id in ids {
            *self.branch_mut(id) = Branch::new(self.branch(id).quarters);
        }
    }

    /// Returns the middle of a square that is at least two levels above the leaves.
    pub fn centre(&mut self, id: SquareId) -> SquareId {
        let quarters = self.branch(id).quarters;
        // The part of quarter `at` that touches the centre is its diagonally opposite one,
        // `3 - at`.
        self.join(std::array::from_fn(|at| self.branch(quarters[at]).quarters[3 - at]))
    }

    /// Returns the id of the one stored leaf that has these cells, and stores it first if it is
    /// new.
    pub fn intern_leaf(&mut self, leaf: &[u64]) -> SquareId {
        self.backend.vectorize(
            #[inline(always)]
            || self.find_or_add_leaf(leaf),
        )
    }

    #[inline(always)]
    fn find_or_add_leaf(&mut self, leaf: &[u64]) -> SquareId {
        if leaf.iter().fold(0, |any, word| any | word) == 0 {
            return SquareId::EMPTY;
        }
        let hash = hash_leaf(leaf);
        // For a few words, this is quicker than the call to the library that `==` would make.
        let is_the_same = |index| {
            self.leaf(SquareId(index)).iter().zip(leaf).fold(0, |any, (a, b)| any | a ^ b) == 0
        };
        let index = self.leaf_table.find(hash, is_the_same).unwrap_or_else(|| {
            let index = self.leaf_count();
            if self.leaf_table.is_full_with(index) {
                self.index_the_leaves();
            }
            self.leaf_table.insert(hash, index as u32);
            self.leaves.extend_from_slice(leaf);
            index as u32
        });
        SquareId(index | SquareId::LEAF)
    }

    /// Folds the square `root` of `level` as [`Cells::fold`](crate::life::Cells::fold) does. The
    /// function `cells_of` gives the cells of a square of 16×16.
    pub fn fold<T: Clone>(
        &self,
        root: SquareId,
        level: u32,
        empty: T,
        cells_of: impl Fn(SquareId) -> Leaf,
        combine: impl FnMut(FoldedNode<T>) -> T,
    ) -> T {
        let places = FxHashMap::default();
        let mut fold =
            StoreFold { store: self, cells_of: &cells_of, combine, places, values: vec![empty] };
        let place = fold.place(root, level);
        fold.values.swap_remove(place)
    }
}

/// Does the first two stages of [`Store::join_all`].
#[inline(always)]
fn guess_all(
    table: &HashTable,
    branches: &[Branch],
    squares: &[[SquareId; 4]],
    homes: &mut [Home],
    ids: &mut [SquareId],
) {
    for (home, &square) in homes.iter_mut().zip(squares) {
        *home = table.home(hash_quarters(square));
        table.prefetch(*home);
    }
    for (id, home) in ids.iter_mut().zip(&*homes) {
        *id = SquareId(table.guess(home));
        // A branch may lie across two cache lines.
        prefetch_index(branches, id.0 as usize);
        prefetch_index(branches, id.0 as usize + 1);
    }
}

/// The working state of `Store::fold`, which computes a value once for each distinct square.
struct StoreFold<'a, T, F> {
    store: &'a Store,
    cells_of: &'a dyn Fn(SquareId) -> Leaf,
    combine: F,
    /// Where the value of each square is. A list for all the squares would take time for the whole
    /// store, which may be far larger than the present cells.
    places: FxHashMap<SquareId, u32>,
    values: Vec<T>,
}

impl<T: Clone, F: FnMut(FoldedNode<T>) -> T> StoreFold<'_, T, F> {
    /// Returns the index in `values` of the value for the square `id`, and computes that value if
    /// it is not there yet. Index 0 has the value for an empty square.
    fn place(&mut self, id: SquareId, level: u32) -> usize {
        if id == SquareId::EMPTY {
            return 0;
        } else if let Some(&place) = self.places.get(&id) {
            return place as usize;
        }
        let part = if level == Leaf::LEVEL {
            FoldedNode::Leaf((self.cells_of)(id))
        } else {
            let places =
                self.store.branch(id).quarters.map(|quarter| self.place(quarter, level - 1));
            FoldedNode::Quarters(places.map(|place| self.values[place].clone()), level)
        };
        self.places.insert(id, self.values.len() as u32);
        self.values.push((self.combine)(part));
        self.values.len() - 1
    }
}

#[inline(always)]
fn halves([a, b, c, d]: [SquareId; 4]) -> [u64; 2] {
    pulp::cast([a.0, b.0, c.0, d.0])
}

#[inline(always)]
fn hash_quarters(quarters: [SquareId; 4]) -> u64 {
    let [north, south] = halves(quarters);
    mix(north, south)
}

#[inline(always)]
fn hash_leaf(words: &[u64]) -> u64 {
    words.as_chunks().0.iter().fold(0, |hash, &[a, b]| mix(hash ^ a, b))
}

/// Mixes two words into a hash. Each is combined with a constant by `xor`, and the two are
/// multiplied. The halves of that product are folded together and multiplied by a third constant.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xc2b2_ae3d_27d4_eb4f);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d)
}
