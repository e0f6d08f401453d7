//! Generations: a cell that fails to survive counts up through the higher states, and then is dead.
//!
//! The layers after the first hold the state less one. That is 0 for a live cell, and so they are a
//! binary counter of how long each cell has been dying.

use crate::engine::kernel::Lanes;

#[derive(Clone, Copy)]
pub struct Generations {
    pub states: u16,
}

/// Returns the cells in state 1 at the index `at`, which are those that are in the first layer and
/// in no other.
#[inline(always)]
pub fn alive(layers: &[impl AsRef<[Lanes]>], at: usize) -> Lanes {
    layers[1..].iter().fold(layers[0].as_ref()[at], |alive, digit| alive & !digit.as_ref()[at])
}

impl Generations {
    /// Gives the cells at the index `at` their next states, and returns those that are alive
    /// afterwards. The kernel has found that the cells in `lives` are born or survive, but it takes
    /// dying cells for dead ones, so births on those are left out here.
    #[inline(always)]
    pub fn update(self, layers: &mut [impl AsMut<[Lanes]>], at: usize, lives: Lanes) -> Lanes {
        let [occupied, digits @ ..] = layers else { return lives };
        let occupied = &mut occupied.as_mut()[at];
        let last_count = self.states - 2;
        // A cell is dying if any digit of its counter is set. It is in the rule's last state, and
        // so is dead next, if every digit equals that of `last_count`.
        let mut dying = Lanes::default();
        let mut not_at_the_last = Lanes::default();
        for (place, digit) in digits.iter_mut().enumerate() {
            let digit = digit.as_mut()[at];
            dying = dying | digit;
            not_at_the_last = not_at_the_last | digit ^ Lanes::all(last_count >> place & 1 == 1);
        }
        let alive = lives & !dying;
        // One is added to the counter of each cell that goes on dying, a digit at a time.
        let goes_on = *occupied & !alive & not_at_the_last;
        let mut carry = goes_on;
        for digit in digits {
            let digit = &mut digit.as_mut()[at];
            (*digit, carry) = ((*digit ^ carry) & goes_on, *digit & carry);
        }
        *occupied = alive | goes_on;
        alive
    }
}
