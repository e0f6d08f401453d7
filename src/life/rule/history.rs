//! History, Super and Investigator rules, each of which adds further states to a two-state rule.
//!
//! Under History and Super, the odd states are alive and the even ones dead. Which odd or even
//! state a cell has is its *history state*. History has the states 0 to 6, and Super goes on to 25:
//!
//! ```text
//! 0              dead
//! 1, 2           alive, and once alive (the trail that state 1 leaves)
//! 3, 4           marked and alive, and marked and dead
//! 5              alive since the start; it becomes 4 when it dies
//! 6              a wall, which never changes and kills live cells beside it
//! 7, 8           a second pair like 3 and 4
//! 9, 11          alive, and handed down at births; they leave 10 and 12 as trails
//! 13, 15 ... 25  alive, and handed down at births; they leave no trail
//! 14, 16 ... 24  dead; most of them change according to the states beside them
//! ```

use super::block::{MIDDLE, StateBlock, state_in};
use super::table::Table;
use crate::life::Point;

pub const WALL: u8 = 6;

/// Returns the states of the neighbours, as a set: bit n stands for state n.
fn states_around(table: &Table, block: &StateBlock) -> u32 {
    let neighbours = Point::AROUND.into_iter().filter(|&offset| table.looks_at(offset));
    neighbours.fold(0, |set, at| set | 1 << (state_in(block, at) % 32))
}

/// Returns the next state under a Super rule, in which the odd states are alive. A History rule
/// uses the first seven of these states, which lead to no others.
pub fn next_under_super(table: &Table, block: &StateBlock) -> u8 {
    // This is the set of the odd states.
    const ALIVE: u32 = 0xaaaa_aaaa;
    let state = block[MIDDLE];
    let around = states_around(table, block);
    let is_near = |state: u8| around >> state & 1 == 1;
    let lives = table.next_if(block, |it| it % 2 == 1);
    let is_near_life = around & ALIVE != 0;
    match state {
        7 | 8 | 13.. if is_near(WALL) => 0,
        _ if state % 2 == 1 && lives && !is_near(WALL) => state,
        // This arm and the next two are for live cells that die.
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        WALL => WALL,
        // This arm and the next are for births. The rest are for cells that stay dead.
        4 | 8 if lives => state - 1,
        _ if lives => inherited(around & ALIVE),
        14 => 0,
        16 if is_near_life || is_near(14) => 14,
        24 if is_near_life || is_near(14) || is_near(18) => 18,
        18 if is_near(22) => 22,
        20 if is_near(18) => 18,
        22 if is_near(20) => 20,
        _ => state,
    }
}

/// Returns the state of a newborn cell. `parents` is the set of the states of its live neighbours,
/// in which bit n stands for state n.
///
/// A state from 9 up is handed down if all the parents have it, not counting those in state 7 (for
/// 9 and 11) or in state 3 (for 13 and up). Otherwise the cell gets state 1, unless all its parents
/// are in state 7 or in states from 13 up, in which case it gets state 13.
fn inherited(parents: u32) -> u8 {
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !(1 << highest);
    let ignored = if highest < 13 { 1 << 7 } else { 1 << 3 };
    let leaves_a_trail = parents & ((1 << 13) - 1) & !(1 << 7) != 0;
    match highest {
        9.. if others & !ignored == 0 => highest,
        _ if leaves_a_trail || parents == 0 => 1,
        _ => 13,
    }
}

/// Returns the next state under an Investigator table. The states from 2 up stay as they are, or
/// blink, and act on their neighbours.
pub fn next_under_investigator(table: &Table, block: &StateBlock) -> u8 {
    let state = block[MIDDLE];
    let around = states_around(table, block);
    let is_near = |states: &[u8]| states.iter().any(|state| around >> state & 1 == 1);
    // This says whether a neighbour in the state `other` counts as alive. Some states count only
    // for a dead middle cell, and some only for a live one.
    let counts = |other: u8| match other {
        1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
        17 | 19 => state == 0,
        18 | 20 => state == 1,
        _ => false,
    };
    match state {
        // These states blink in pairs.
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        2.. => state,
        // In turn, these arms are for neighbours that kill a cell, that force a birth, and that
        // allow a birth only if there is also a neighbour in state 1.
        1 if is_near(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if is_near(&[8, 9, 12, 13, 14]) => 1,
        0 if is_near(&[15, 16]) && !is_near(&[1]) => 0,
        _ => table.next_if(block, counts).into(),
    }
}

/// Returns the name of a state of History or Super from 2 up.
pub fn name(state: u8) -> &'static str {
    match state {
        2 => "once alive",
        3 => "marked, alive",
        4 => "marked, dead",
        5 => "alive at first",
        WALL => "wall",
        _ if state % 2 == 1 => "alive",
        _ => "dead",
    }
}

/// Returns the colour of a state. Those of the first seven states are the ones that Golly and the
/// forums use.
pub fn colour(state: u8) -> Option<[u8; 3]> {
    const ALIVE: [[u8; 3]; 5] =
        [[255, 192, 255], [192, 64, 255], [64, 192, 255], [255, 128, 0], [0, 255, 192]];
    Some(match state {
        0 => return None,
        1 => [0, 255, 0],
        2 => [0, 0, 128],
        3 => [216, 255, 216],
        4 => [255, 0, 0],
        5 => [255, 255, 0],
        WALL => [96, 96, 96],
        // An odd state and the even one after it share a colour, at half the brightness for the
        // even, dead one.
        _ => ALIVE[usize::from(state - 7) / 2 % ALIVE.len()].map(|it| it >> (1 - state % 2)),
    })
}
