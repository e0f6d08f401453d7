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
    pub const LONGEST: usize = 16;

    pub fn new(board: Board) -> Self {
        Self { boards: [board].into() }
    }

    /// Returns how many boards of this many bytes are worth keeping.
    pub fn length_for(bytes: usize) -> usize {
        ((4 << 20) / bytes.max(1)).clamp(2, Self::LONGEST)
    }

    pub fn push(&mut self, board: Board, length: usize) {
        self.boards.push_front(board);
        self.boards.truncate(length.max(1));
    }

    /// Replaces the newest board after an edit, so that the cells that were not edited keep their
    /// ages.
    pub fn replace_present(&mut self, board: Board) {
        self.boards[0] = board;
    }

    pub fn present(&self) -> &Board {
        &self.boards[0]
    }

    /// Returns the boards, newest first.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.boards.iter()
    }
}
