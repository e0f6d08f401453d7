use std::collections::VecDeque;

use crate::engine::Board;

/// The last few boards of a run, from which ages, trails and changes are read.
#[derive(Debug, Clone)]
pub struct Trail {
    /// Newest first, and never empty.
    boards: VecDeque<Board>,
}

impl Trail {
    pub const LONGEST: usize = 16;

    pub fn new(board: Board) -> Self {
        Self { boards: [board].into() }
    }

    /// How many boards of this many bytes are worth keeping.
    pub fn length_for(bytes: usize) -> usize {
        ((4 << 20) / bytes.max(1)).clamp(2, Self::LONGEST)
    }

    pub fn push(&mut self, board: Board, length: usize) {
        self.boards.push_front(board);
        self.boards.truncate(length.max(1));
    }

    /// For an edit, which leaves the other cells their ages.
    pub fn replace_present(&mut self, board: Board) {
        self.boards[0] = board;
    }

    pub fn present(&self) -> &Board {
        &self.boards[0]
    }

    /// Newest first.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.boards.iter()
    }
}
