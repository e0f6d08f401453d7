//! Finds out when a board has come back to an earlier state, and then skips whole cycles of a long
//! jump without stepping them. A bounded board has only so many states, so it always repeats in the
//! end.

use super::{Board, Progress};

/// Cycles are looked for only in a jump of at least this many generations. A shorter one is not
/// worth the copy of the board that looking takes.
const LONG_JUMP: u64 = 1 << 18;
const GENERATIONS_BETWEEN_LOOKS: u64 = 16;

/// Compares the board with an earlier one, which it replaces at ever longer intervals (Brent's
/// method). So it finds a cycle of any length, and keeps only one board.
pub struct CycleFinder {
    /// The generation at which the jump began.
    start: u64,
    /// The generation before which `look` does nothing. It is `u64::MAX` once a cycle has been
    /// skipped.
    next_look: u64,
    earlier: Option<Earlier>,
}

/// The board that later ones are compared with.
struct Earlier {
    fingerprint: u64,
    board: Board,
    generation: u64,
}

impl CycleFinder {
    /// Returns `None` for a jump that is too short.
    pub fn for_jump(progress: &Progress) -> Option<Self> {
        let start = progress.generation;
        (progress.left() >= LONG_JUMP).then_some(Self { start, next_look: start, earlier: None })
    }

    /// If the present board equals the earlier one, advances `progress` by as many whole cycles as
    /// fit before its goal.
    ///
    /// The `fingerprint` is a number that is cheap to compute and that repeats once the run does.
    /// The `board` may be costly to make, so it is asked for only if the fingerprints agree or if
    /// it is to be kept as the earlier board.
    pub fn look<'a>(
        &mut self,
        progress: &mut Progress,
        fingerprint: impl FnOnce() -> u64,
        board: impl Fn() -> &'a Board,
    ) {
        let generation = progress.generation;
        if generation < self.next_look {
            return;
        }
        self.next_look = generation + GENERATIONS_BETWEEN_LOOKS;
        let fingerprint = fingerprint();
        // Under B0 the same cells can have one future at an even generation and another at an odd
        // one.
        let is_the_same = |earlier: &Earlier| {
            earlier.generation % 2 == generation % 2
                && earlier.fingerprint == fingerprint
                && earlier.board == *board()
        };
        match &self.earlier {
            // The distance between the two is a multiple of the period, which is all that skipping
            // needs.
            Some(earlier) if is_the_same(earlier) => {
                let cycle = generation - earlier.generation;
                progress.advanced(progress.left() / cycle * cycle);
                self.next_look = u64::MAX;
                self.earlier = None;
            }
            // The earlier board is kept until the jump has gone on half as long again as it had
            // when that board was taken.
            Some(earlier)
                if generation - earlier.generation <= (earlier.generation - self.start) / 2 => {}
            _ => self.earlier = Some(Earlier { fingerprint, board: board().clone(), generation }),
        }
    }
}
