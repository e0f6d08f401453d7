//! Skipping whole cycles in a long jump. On a torus everything repeats in the end.

use crate::engine::Progress;

/// In generations. A shorter jump is not worth the copy of the board that looking takes.
const LONG_JUMP: u64 = 1 << 18;

/// Compares each board that it is shown with an earlier one, which it replaces at ever longer
/// intervals (Brent's method). So it finds a cycle of any length, and keeps only one board.
pub struct CycleFinder<Board> {
    is_looking: bool,
    start: u64,
    /// With its generation.
    earlier: Option<(Board, u64)>,
}

impl<Board> CycleFinder<Board> {
    pub fn new(progress: &Progress) -> Self {
        Self { is_looking: progress.left() >= LONG_JUMP, start: progress.generation, earlier: None }
    }

    /// If the present board is the earlier one, advances `progress` by as many cycles as fit.
    pub fn look(
        &mut self,
        progress: &mut Progress,
        is_present: impl FnOnce(&Board) -> bool,
        present: impl FnOnce() -> Board,
    ) {
        match &self.earlier {
            _ if !self.is_looking => {}
            Some((board, since)) if is_present(board) => {
                let cycle = progress.generation - since;
                progress.advanced(progress.left() / cycle * cycle);
                (self.is_looking, self.earlier) = (false, None);
            }
            Some((_, since)) if progress.generation - since <= (since - self.start) / 2 => {}
            _ => self.earlier = Some((present(), progress.generation)),
        }
    }
}
