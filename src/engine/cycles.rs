//! Skips whole cycles in a long jump. On a bounded board everything repeats in the end.

use super::{Board, Progress};

/// Cycles are looked for only in a jump of at least this many generations. A shorter one is not
/// worth the copy of the board that looking takes.
const LONG_JUMP: u64 = 1 << 18;
const GENERATIONS_BETWEEN_LOOKS: u64 = 16;

/// Compares the board with an earlier one, which it replaces at ever longer intervals (Brent's
/// method). So it finds a cycle of any length, and keeps only one board.
pub struct CycleFinder {
    start: u64,
    next_look: u64,
    earlier: Option<Earlier>,
}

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

    /// If the present board is the earlier one, advances `progress` by as many cycles as fit.
    ///
    /// The `fingerprint` is a cheap number that repeats once the run does. The `board`, which may
    /// be dear to make, is compared only if the fingerprints agree.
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
            Some(earlier) if is_the_same(earlier) => {
                let cycle = generation - earlier.generation;
                progress.advanced(progress.left() / cycle * cycle);
                (self.next_look, self.earlier) = (u64::MAX, None);
            }
            Some(earlier)
                if generation - earlier.generation <= (earlier.generation - self.start) / 2 => {}
            _ => self.earlier = Some(Earlier { fingerprint, board: board().clone(), generation }),
        }
    }
}
