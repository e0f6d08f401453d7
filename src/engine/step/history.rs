//! History: a two-state rule whose cells remember that they have been alive, and may carry a mark.
//!
//! | State | Meaning | `is_dead` | `is_marked` | `is_first` |
//! |--:|---|:-:|:-:|:-:|
//! | 1 | alive | | | |
//! | 2 | once alive | ● | | |
//! | 3 | marked and alive | | ● | |
//! | 4 | marked and dead | ● | ● | |
//! | 5 | alive since the start | | | ● |
//!
//! Those three columns are the binary digits of the state less one, and so they are the layers.

use crate::engine::Board;
use crate::engine::kernel::Lanes;

pub const STATES: u16 = 6;

/// Returns whether the cells of `board` can be stepped here. A wall, and the higher states of
/// Super, act on their neighbours and need the rule's table. No state that is handled here ever
/// leads to one of those.
pub fn can_step(board: &Board) -> bool {
    board.state_bits().len() < 3 || u16::from(board.cells().highest_state()) < STATES
}

#[inline(always)]
pub fn alive(layers: &[impl AsRef<[Lanes]>], at: usize) -> Lanes {
    layers[0].as_ref()[at] & !layers[1].as_ref()[at]
}

#[inline(always)]
pub fn update(layers: &mut [impl AsMut<[Lanes]>], at: usize, lives: Lanes) {
    let [occupied, is_dead, is_marked, is_first] = layers else { return };
    let (occupied, is_dead) = (&mut occupied.as_mut()[at], &mut is_dead.as_mut()[at]);
    let (is_marked, is_first) = (&mut is_marked.as_mut()[at], &mut is_first.as_mut()[at]);
    *occupied = *occupied | lives;
    *is_dead = *occupied & !lives;
    *is_marked = *is_marked | *is_first & !lives;
    *is_first = *is_first & lives;
}
