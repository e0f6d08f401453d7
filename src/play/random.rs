//! Random cells for the games. They come from the generator's raw output, so that the same number
//! gives the same cells in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::life::{Cells, Rect};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(number: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(number))
    }

    /// Returns a number below `count`, which must not be 0.
    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    /// Returns `count` different cells of `area`, or all of them if it has fewer.
    pub fn cells(&mut self, area: Rect, count: usize) -> Cells {
        let mut free = Vec::from_iter(area.points());
        let count = count.min(free.len());
        Cells::from_points((0..count).map(|_| free.swap_remove(self.below(free.len()))))
    }
}
