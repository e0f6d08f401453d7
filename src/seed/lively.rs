//! Chooses a soup that is worth watching, for when the dashboard starts one unasked.

use super::{Placement, Seed, Start};
use crate::engine::Universe;
use crate::life::Result;

/// A soup that still changes after this many generations is good enough. That is half a minute at
/// the usual speed.
const LONG_LIFE: u64 = 900;
/// The population is looked at once in this many generations, which every common period divides.
const STRIDE: u64 = 60;
const MOST_TRIES: u64 = 40;
/// A soup on a larger board lives long by itself, and would be slow to try.
const LARGEST_BOARD: u128 = 1 << 16;

impl Placement {
    /// Places `seed`. If it is a soup without a number, some numbers are tried in turn for one that
    /// lives long.
    pub fn place_lively(&self, seed: &Seed) -> Result<Start> {
        let first = self.place(seed)?;
        let is_quick_to_try = first.snapshot.rule.table().is_some()
            && self.whole_board().is_some_and(|board| board.rect().area() <= LARGEST_BOARD);
        let &Seed::Soup { number: None, size } = seed else { return Ok(first) };
        if !is_quick_to_try || size.is_some_and(|size| size.rect().area() > LARGEST_BOARD) {
            return Ok(first);
        }
        let mut best = (self.lifetime(&first), first);
        for number in self.soup_number + 1..self.soup_number + MOST_TRIES {
            if best.0 >= LONG_LIFE {
                break;
            }
            let start = self.place(&Seed::Soup { number: Some(number), size })?;
            best = std::cmp::max_by_key(best, (self.lifetime(&start), start), |(lifetime, _)| {
                *lifetime
            });
        }
        Ok(best.1)
    }

    /// Returns about how long the population goes on changing, up to `LONG_LIFE`.
    fn lifetime(&self, start: &Start) -> u64 {
        let mut universe = Universe::from_checked(start.snapshot.clone(), &self.resources);
        let mut keeps_changing = |_: &u64| {
            let before = universe.population();
            universe.advance(STRIDE).is_ok() && universe.population() != before
        };
        let strides = (1..=LONG_LIFE / STRIDE + 1).take_while(&mut keeps_changing).last();
        strides.unwrap_or(0).saturating_sub(1) * STRIDE
    }
}
