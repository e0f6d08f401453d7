//! The states of a block of 3×3 cells, and how a cell ages under a Generations rule.

use crate::life::Point;

/// The states of a cell and of the eight around it, in reading order.
pub type StateBlock = [u8; 9];

/// The index of the cell itself in a `StateBlock`.
pub const MIDDLE: usize = 4;

/// Returns the state at `offset` from the middle of `block`. Beyond the block it is 0.
pub fn state_in(block: &StateBlock, offset: Point) -> u8 {
    if offset.distance() <= 1 { block[(3 * offset.y + offset.x + 4) as usize] } else { 0 }
}

/// Makes a block from the state at each offset from its middle.
pub fn block_of(state_at: impl Fn(Point) -> u8) -> StateBlock {
    std::array::from_fn(|at| state_at(Point::new(at as i64 % 3 - 1, at as i64 / 3 - 1)))
}

/// Returns the next state of a cell under a Generations rule with this many `states`, which may be
/// just two. `lives` is whether its neighbours call for a birth or for survival.
///
/// A cell in state 0 or 1 that `lives` gets state 1. Any other cell that is not in state 0 goes on
/// to the next state, or from the last state back to 0.
#[inline(always)]
pub fn next_state_under_generations(state: u8, lives: bool, states: u16) -> u8 {
    // This has no branches, so that the compiler can work on a vector of cells at once.
    let stays = (state <= 1) & lives;
    let ages = (state != 0) & (state != (states - 1) as u8);
    u8::from(stays) | (state.wrapping_add(1) * u8::from(ages & !stays))
}
