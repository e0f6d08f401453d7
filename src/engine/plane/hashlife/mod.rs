//! HashLife: the future of each distinct square is computed once, so a pattern that repeats itself
//! in space and time can be advanced by astronomical steps.

mod base;
mod future;
mod store;
mod table;

use future::Search;
pub use future::Stop;
use store::{Id, Store};

use crate::engine::kernel::Kernel;
use crate::life::cells::{Node, Part};
use crate::life::{Cells, Error, Point, Rect};

pub struct HashLife {
    store: Store,
    /// The smallest square about the origin that holds the cells.
    root: Id,
    level: u32,
    /// The squares that the last step was working on, if it was stopped.
    in_progress: Vec<Id>,
}

impl HashLife {
    pub const MOST_BYTES: u64 = Store::CAPACITY;

    pub fn new() -> Self {
        Self {
            store: Store::new(),
            root: Id::EMPTY,
            level: Cells::MIN_LEVEL,
            in_progress: Vec::new(),
        }
    }

    /// Replaces the cells, and keeps every future known so far.
    pub fn load(&mut self, cells: &Cells) {
        (self.root, self.level) = (self.store.import(cells), cells.root().1);
    }

    pub fn cells(&self) -> Cells {
        let root = self.store.fold(self.root, self.level, Node::EMPTY, |part| match part {
            Part::Leaf(leaf) => Node::from_leaf(leaf),
            Part::Quarters(quarters, _) => Node::join(quarters),
        });
        Cells::from_root(root, self.level).expect("a step that passes the limit is refused")
    }

    pub fn population(&self) -> u128 {
        self.store.fold(self.root, self.level, 0, |part| match part {
            Part::Leaf(leaf) => leaf.population().into(),
            Part::Quarters(populations, _) => populations.iter().sum(),
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let half = 1 << (self.level - 1);
        let within_root = self.store.fold(self.root, self.level, None, Part::bounds)?;
        Some(within_root.moved(Point::new(-half, -half)))
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Drops every square that is no part of the present cells or of a stopped step, nor a known
    /// future of those. If more than `most_bytes` are left then, it keeps only the present cells,
    /// and returns false.
    pub fn collect_garbage(&mut self, most_bytes: usize) -> bool {
        let mut roots = std::mem::take(&mut self.in_progress);
        roots.insert(0, self.root);
        self.store.collect(&mut roots, true);
        let has_room = self.bytes() <= most_bytes;
        if !has_room {
            self.store.collect(&mut roots[..1], false);
        }
        self.root = roots[0];
        has_room
    }

    /// Advances 2^`exponent` generations, and returns how many futures it had to compute.
    ///
    /// `proceed` is asked now and then, with that count and the bytes in use. If it refuses, the
    /// cells stay as they were, and the same step tried again takes up where this one stopped.
    pub fn step(
        &mut self,
        exponent: u32,
        kernel: &Kernel,
        proceed: &mut dyn FnMut(u64, usize) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        // Only the middle half of a square has a known future, and cells may spread into all of it.
        let padded_level = (self.level + 2).max(exponent + 3);
        let padded = (self.level..padded_level).fold(self.root, |root, _| self.pad(root));
        let mut search = Search::new(&mut self.store, kernel, exponent, proceed);
        let mut future = [padded];
        let outcome = search.futures(&mut future, padded_level);
        let ([mut root], work) = (future, search.work());
        self.in_progress = search.into_squares_in_progress();
        outcome?;
        let mut level = padded_level - 1;
        while level > Cells::MIN_LEVEL {
            let centre = self.store.centre(root);
            if self.pad(centre) != root {
                break;
            }
            (root, level) = (centre, level - 1);
        }
        if level > Cells::MAX_LEVEL {
            return Err(Stop::Failed(Error::out_of_bounds()));
        }
        (self.root, self.level) = (root, level);
        Ok(work)
    }

    /// The square of twice the width that has this one in its middle.
    fn pad(&mut self, id: Id) -> Id {
        let [nw, ne, sw, se] = self.store.branch(id).quarters;
        let none = Id::EMPTY;
        let quarters = [
            [none, none, none, nw],
            [none, none, ne, none],
            [none, sw, none, none],
            [se, none, none, none],
        ];
        let quarters = quarters.map(|parts| self.store.join(parts));
        self.store.join(quarters)
    }
}
