//! History: a two-state rule whose cells remember that they have been alive, and may be
//! *marked*, which is LifeHistory's own word for two of its states.
//!
//! | State | Meaning | `is_dead` | `is_marked` | `is_first` |
//! |--:|---|:-:|:-:|:-:|
//! | 1 | alive | | | |
//! | 2 | once alive | ● | | |
//! | 3 | marked and alive | | ● | |
//! | 4 | marked and dead | ● | ● | |
//! | 5 | alive since the start | | | ● |
//!
//! Those three columns are the binary digits of the state less one, lowest first, and so they are
//! the layers after the first.

use crate::engine::Board;
use crate::engine::kernel::Lanes;

/// The number of states that are handled here, which are 0 to 5.
pub const STATES: u16 = 6;

/// Returns whether the cells of `board` can be stepped here. State 6 of History, which is a
/// boundary, and the higher states of the Super rules act on their neighbours, and need a
/// `TableStepper`. No state that is handled here ever leads to one of those.
pub fn can_step(board: &Board) -> bool {
    // With fewer than three state bits no state is above 4, so the cells need not be looked at.
    board.state_bits().len() < 3 || u16::from(board.cells().highest_state()) < STATES
}

/// Returns the cells at the index `at` that count as alive, which are those in states 1, 3 and 5.
#[inline(always)]
pub fn alive(layers: &[impl AsRef<[Lanes]>], at: usize) -> Lanes {
    layers[0].as_ref()[at] & !layers[1].as_ref()[at]
}

/// Gives the cells at the index `at` their next states, given that those in `lives` are born or
/// survive. A cell in state 5 that dies goes to state 4.
#[inline(always)]
pub fn update(layers: &mut [impl AsMut<[Lanes]>], at: usize, lives: Lanes) {
    let [occupied, is_dead, is_marked, is_first] = layers else { return };
    let occupied = &mut occupied.as_mut()[at];
    let is_dead = &mut is_dead.as_mut()[at];
    let is_marked = &mut is_marked.as_mut()[at];
    let is_first = &mut is_first.as_mut()[at];
    *occupied = *occupied | lives;
    *is_dead = *occupied & !lives;
    *is_marked = *is_marked | *is_first & !lives;
    *is_first = *is_first & lives;
}
