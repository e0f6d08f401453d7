//! Garbage collection: finding the squares that are still of use, and closing the gaps between
//! them.

use super::{Branch, HashTable, SquareId, Store};

/// Holds a number for each branch and each leaf, which is 0 for garbage. For any other square it is
/// first a flag, and then its new index. The empty square has index 0 before and after.
struct Survivors {
    branches: Vec<u32>,
    leaves: Vec<u32>,
}

impl Survivors {
    fn of(&mut self, id: SquareId) -> &mut u32 {
        let list = if id.is_leaf() { &mut self.leaves } else { &mut self.branches };
        &mut list[id.index()]
    }

    /// Flags the square `id` and all that it consists of. The recursion goes down a level each
    /// time, so it is at most some sixty calls deep.
    fn reach(&mut self, id: SquareId, store: &Store, with_futures: bool) {
        if id == SquareId::EMPTY || std::mem::replace(self.of(id), 1) == 1 || id.is_leaf() {
            return;
        }
        let branch = store.branch(id);
        store.prefetch_quarters(id);
        for part in branch.quarters.into_iter().chain(with_futures.then_some(branch.future)) {
            self.reach(part, store, with_futures);
        }
    }

    /// Replaces each flag by the square's new index, counting from 1 in the present order.
    fn number(&mut self) {
        for list in [&mut self.branches, &mut self.leaves] {
            (1..)
                .zip(list.iter_mut().filter(|flag| **flag != 0))
                .for_each(|(index, flag)| *flag = index);
        }
    }

    /// Returns the id that a square has after the collection, or `None` if it is garbage.
    fn new_id(&mut self, id: SquareId) -> Option<SquareId> {
        let index = *self.of(id);
        (index != 0 || id == SquareId::EMPTY).then_some(SquareId(index | id.0 & SquareId::LEAF))
    }
}

impl Store {
    /// Keeps `roots` and all that they consist of, and gives them their new ids. If `with_futures`
    /// is set, it keeps the known futures of all those too, and theirs in turn. That pays because a
    /// regular pattern is mostly made of squares that it has had before, and will have again.
    pub fn collect(&mut self, roots: &mut [SquareId], with_futures: bool) {
        // The tables are made anew anyway, and dropping them first makes room for the flags.
        self.branch_table = HashTable::default();
        self.leaf_table = HashTable::default();
        let mut survivors = Survivors {
            branches: vec![0; self.branches.len()],
            leaves: vec![0; self.leaf_count()],
        };
        roots.iter().for_each(|&root| survivors.reach(root, self, with_futures));
        survivors.number();

        keep_survivors(&mut self.leaves, &survivors.leaves, self.words_per_leaf);
        keep_survivors(&mut self.branches, &survivors.branches, 1);
        let mut renumber = |id: SquareId| survivors.new_id(id);
        for branch in &mut self.branches {
            let quarters =
                branch.quarters.map(|quarter| renumber(quarter).unwrap_or(SquareId::EMPTY));
            *branch = match renumber(branch.future) {
                Some(future) => Branch { quarters, future, ..*branch },
                None => Branch::new(quarters),
            };
        }
        roots.iter_mut().for_each(|root| *root = renumber(*root).unwrap_or(SquareId::EMPTY));
        drop(survivors);
        self.index_the_branches();
        self.index_the_leaves();
    }
}

/// Closes the gaps between the `items` that are flagged. Each flag stands for `items_per_flag` of
/// them. The first, which is the empty square's, always stays.
fn keep_survivors<T>(items: &mut Vec<T>, flags: &[u32], items_per_flag: usize) {
    let stay = flags.iter().enumerate().map(|(index, &flag)| index == 0 || flag != 0);
    let mut stay = stay.flat_map(|stays| std::iter::repeat_n(stays, items_per_flag));
    items.retain(|_| stay.next() == Some(true));
}
