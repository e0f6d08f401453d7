//! Every distinct square that HashLife has met, each stored once and named by a number.

mod collect;

use prefetch_index::prefetch_index;

use super::table::{AHEAD, Table};
use crate::life::Cells;
use crate::life::cells::{Leaf, Part};

/// An index into the branches or, with [`Id::LEAF`] set, into the leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u32);

impl Id {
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

pub struct Branch {
    pub quarters: [Id; 4],
    /// The middle of the square after 2^`future_exponent` generations.
    pub future: Id,
    pub future_exponent: u8,
}

impl Branch {
    const FUTURE_UNKNOWN: u8 = u8::MAX;

    fn new(quarters: [Id; 4]) -> Self {
        Self { quarters, future: Id::EMPTY, future_exponent: Self::FUTURE_UNKNOWN }
    }
}

pub struct Store {
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
    branch_table: Table,
    leaf_table: Table,
}

impl Store {
    /// The most that a store can index, in bytes.
    pub const CAPACITY: u64 = 32 << 30;

    pub fn new() -> Self {
        Self {
            branches: vec![Branch::new([Id::EMPTY; 4])],
            leaves: vec![Leaf::EMPTY],
            branch_table: Table::of(&[[Id::EMPTY; 4]], |&quarters| hash_quarters(quarters)),
            leaf_table: Table::of(&[Leaf::EMPTY], hash_leaf),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.branches)
            + size_of_val(&*self.leaves)
            + self.branch_table.bytes()
            + self.leaf_table.bytes()
    }

    #[inline]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches[id.0 as usize]
    }

    #[inline]
    pub fn branch_mut(&mut self, id: Id) -> &mut Branch {
        &mut self.branches[id.0 as usize]
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id.index()]
    }

    pub fn prefetch_quarters(&self, id: Id) {
        for quarter in self.branch(id).quarters {
            if !quarter.is_leaf() {
                prefetch_index(&self.branches, quarter.index())
            } else {
                prefetch_index(&self.leaves, quarter.index())
            }
        }
    }

    /// Fills `ids` with [`Store::join`] of each of `squares`.
    ///
    /// A lookup reads a bucket and then a branch, and both are likely to miss the cache. So a first
    /// pass prefetches buckets some way ahead, takes the likely id from each and prefetches that
    /// branch. A second pass checks those ids, and does a full lookup where one was wrong.
    pub fn join_all(&mut self, squares: &[[Id; 4]], ids: &mut Vec<Id>) {
        let prefetch_bucket = |store: &Self, at: usize| {
            if let Some(&square) = squares.get(at) {
                store.branch_table.prefetch(hash_quarters(square));
            }
        };
        ids.clear();
        (0..AHEAD.min(squares.len())).for_each(|at| prefetch_bucket(self, at));
        ids.extend(squares.iter().enumerate().map(|(at, &square)| {
            prefetch_bucket(self, at + AHEAD);
            let guess = Id(self.branch_table.guess(hash_quarters(square)));
            // A branch may lie across two cache lines.
            prefetch_index(&self.branches, guess.index());
            prefetch_index(std::slice::from_ref(&self.branch(guess).future_exponent), 0);
            guess
        }));
        for (id, &square) in ids.iter_mut().zip(squares) {
            if self.branch(*id).quarters != square {
                *id = self.join(square);
            }
        }
    }

    /// The one branch that has these quarters: north-west, north-east, south-west, south-east.
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        let hash = hash_quarters(quarters);
        let found =
            self.branch_table.find(hash, |index| self.branch(Id(index)).quarters == quarters);
        Id(found.unwrap_or_else(|| {
            self.branch_table.grow_for(&self.branches, |branch| hash_quarters(branch.quarters));
            self.branch_table.insert(hash, self.branches.len() as u32);
            self.branches.push(Branch::new(quarters));
            self.branches.len() as u32 - 1
        }))
    }

    /// The middle of a square that is at least two levels above the leaves.
    pub fn centre(&mut self, id: Id) -> Id {
        let quarters = self.branch(id).quarters;
        self.join(std::array::from_fn(|at| self.branch(quarters[at]).quarters[3 - at]))
    }

    /// The id of the one stored leaf that has these cells.
    #[inline]
    pub fn intern_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::EMPTY {
            return Id::EMPTY;
        }
        let hash = hash_leaf(&leaf);
        let found = self.leaf_table.find(hash, |index| self.leaves[index as usize] == leaf);
        let index = found.unwrap_or_else(|| {
            self.leaf_table.grow_for(&self.leaves, hash_leaf);
            self.leaf_table.insert(hash, self.leaves.len() as u32);
            self.leaves.push(leaf);
            self.leaves.len() as u32 - 1
        });
        Id(index | Id::LEAF)
    }

    pub fn import(&mut self, cells: &Cells) -> Id {
        cells.fold(Id::EMPTY, |part| match part {
            Part::Leaf(leaf) => self.intern_leaf(leaf),
            Part::Quarters(quarters, _) => self.join(quarters),
        })
    }

    /// As [`Cells::fold`], for the square `root` of `level`.
    pub fn fold<T: Clone>(
        &self,
        root: Id,
        level: u32,
        empty: T,
        combine: impl FnMut(Part<T>) -> T,
    ) -> T {
        let places = vec![0; self.branches.len() + self.leaves.len()];
        let mut fold = Fold { store: self, combine, places, values: vec![empty] };
        let place = fold.place(root, level);
        fold.values.swap_remove(place)
    }
}

struct Fold<'a, T, F> {
    store: &'a Store,
    combine: F,
    /// For each branch and then each leaf, where its value is, or 0 if it has none yet.
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T: Clone, F: FnMut(Part<T>) -> T> Fold<'_, T, F> {
    fn place(&mut self, id: Id, level: u32) -> usize {
        let index = id.index() + if level == Leaf::LEVEL { self.store.branches.len() } else { 0 };
        if id != Id::EMPTY && self.places[index] == 0 {
            let part = if level == Leaf::LEVEL {
                Part::Leaf(*self.store.leaf(id))
            } else {
                let places =
                    self.store.branch(id).quarters.map(|quarter| self.place(quarter, level - 1));
                Part::Quarters(places.map(|place| self.values[place].clone()), level)
            };
            self.places[index] = self.values.len() as u32;
            self.values.push((self.combine)(part));
        }
        self.places[index] as usize
    }
}

#[inline(always)]
fn hash_quarters([a, b, c, d]: [Id; 4]) -> u64 {
    let pair = |low: Id, high: Id| u64::from(low.0) | u64::from(high.0) << 32;
    mix(pair(a, b), pair(c, d))
}

#[inline(always)]
fn hash_leaf(&Leaf([a, b, c, d]): &Leaf) -> u64 {
    mix(mix(a, b), mix(c, d))
}

/// A folded multiply, by constants with well-mixed bits.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xc2b2_ae3d_27d4_eb4f);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d)
}
