//! Every distinct square that HashLife has met, each stored once and named by a number.

use rustc_hash::FxHashMap;

use crate::life::cells::{Leaf, Node, Part};
use crate::life::{Cells, Result};

/// An index into the branches or, with [`Id::LEAF`] set, into the leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(u32);

impl Id {
    /// The empty square of every level.
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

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
            branch_table: Table::new(),
            leaf_table: Table::new(),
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

    #[inline]
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let [a, b, c, d] = quarters.map(|id| u64::from(id.0));
        let (branches, unused) = (&mut self.branches, self.branch_table.next_index());
        let index = self.branch_table.find_or_add(hash(a | b << 32, c | d << 32), |index| {
            branches[index].quarters == quarters
        });
        if index == unused {
            branches.push(Branch::new(quarters));
        }
        Id(index)
    }

    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        squares.map(|quarters| self.join(quarters))
    }

    /// The middle of a square that is at least two levels above the leaves.
    pub fn centre(&mut self, id: Id) -> Id {
        let quarters = self.branch(id).quarters;
        self.join(std::array::from_fn(|at| self.branch(quarters[at]).quarters[3 - at]))
    }

    #[inline]
    pub fn intern_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::EMPTY {
            return Id::EMPTY;
        }
        let [a, b, c, d] = leaf.0;
        let (leaves, unused) = (&mut self.leaves, self.leaf_table.next_index());
        let index = self
            .leaf_table
            .find_or_add(hash(hash(a, b), hash(c, d)), |index| leaves[index] == leaf);
        if index == unused {
            leaves.push(leaf);
        }
        Id(index | Id::LEAF)
    }

    pub fn import(&mut self, cells: &Cells) -> Id {
        cells.fold(Id::EMPTY, |part| match part {
            Part::Leaf(leaf) => self.intern_leaf(leaf),
            Part::Quarters(quarters, _) => self.join(quarters),
        })
    }

    pub fn export(&self, root: Id, level: u32) -> Result<Cells> {
        Cells::from_root(self.export_node(root, &mut FxHashMap::default()), level)
    }

    fn export_node(&self, id: Id, done: &mut FxHashMap<Id, Node>) -> Node {
        if id == Id::EMPTY {
            return Node::EMPTY;
        }
        if let Some(node) = done.get(&id) {
            return node.clone();
        }
        let node = if id.0 & Id::LEAF != 0 {
            Node::from_leaf(*self.leaf(id))
        } else {
            Node::join(self.branch(id).quarters.map(|quarter| self.export_node(quarter, done)))
        };
        done.insert(id, node.clone());
        node
    }
}

#[inline]
fn hash(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xc2b2_ae3d_27d4_eb4f);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d)
}

/// Hands out the indices 1, 2, 3 and finds them again by hash. A slot keeps the top half of the
/// hash beside the index, so that neither a miss nor growing the table has to touch the nodes.
struct Table {
    slots: Vec<u64>,
    used: u32,
}

impl Table {
    const HASH: u64 = u64::MAX << 32;

    fn new() -> Self {
        Self { slots: vec![0; 64], used: 0 }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    fn next_index(&self) -> u32 {
        self.used + 1
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn find_or_add(&mut self, hash: u64, matches: impl Fn(usize) -> bool) -> u32 {
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            let slot = self.slots[at];
            if (slot ^ hash) & Self::HASH == 0 && matches(slot as u32 as usize) {
                return slot as u32;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.used += 1;
        self.slots[at] = hash & Self::HASH | u64::from(self.used);
        if self.used as usize * 8 > self.slots.len() * 5 {
            self.grow();
        }
        self.used
    }

    #[cold]
    fn grow(&mut self) {
        let doubled = vec![0; self.slots.len() * 2];
        for slot in
            std::mem::replace(&mut self.slots, doubled).into_iter().filter(|&slot| slot != 0)
        {
            let mut at = self.home(slot);
            while self.slots[at] != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
