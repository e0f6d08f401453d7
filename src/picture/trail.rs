//! The last few boards of a run, which the colours for age and change are worked out from.

use std::collections::VecDeque;

use crate::engine::Board;

/// The last few boards of a run, from which ages, trails and changes are read.
#[derive(Debug, Clone)]
pub struct Trail {
    /// The boards, newest first. There is always at least one.
    boards: VecDeque<Board>,
}

impl Trail {
    /// The most boards that are worth keeping, and so the greatest age that colours can show.
    pub const LONGEST: usize = 16;

    /// Makes a trail that has only the present board.
    pub fn new(board: Board) -> Self {
        Self { boards: [board].into() }
    }

    /// Returns how many boards to keep if each takes this many `bytes`. It is as many as fit in 4
    /// MiB, but at least the two that show a change, and at most `LONGEST`.
    pub fn length_for(bytes: usize) -> usize {
        ((4 << 20) / bytes.max(1)).clamp(2, Self::LONGEST)
    }

    /// Adds the newest board, and drops the oldest ones so that at most `length` remain.
    pub fn push(&mut self, board: Board, length: usize) {
        self.boards.push_front(board);
        self.boards.truncate(length.max(1));
    }

    /// Replaces the newest board after an edit, so that the cells that were not edited keep their
    /// ages.
    pub fn replace_present(&mut self, board: Board) {
        self.boards[0] = board;
    }

    pub(crate) fn present(&self) -> &Board {
        &self.boards[0]
    }

    /// Returns the boards, newest first.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.boards.iter()
    }
}
