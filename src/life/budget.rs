//! The memory budget that the user sets, and how the dashboard divides it among its uses.

use std::fmt;

use super::Error;

/// The memory that the user allows, and the part of it that whoever holds this value may take.
///
/// A command that runs without the dashboard has one engine, which gets the whole budget, and so
/// does the library. The dashboard does several things at once, and gives each a
/// [`share`](Self::share).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemoryBudget {
    /// The bytes that the user allows in all.
    whole: usize,
    /// The bytes that the holder of this value may take.
    part: usize,
}

/// What the dashboard spends memory on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MemoryUse {
    /// The engine of the run that is on the board.
    Engine,
    /// Each of the engines of an analysis.
    AnalysisEngine,
    /// Past boards to step back from.
    Checkpoints,
    /// The runs that undo can bring back.
    Undo,
    /// The boards of a run's seed and edits.
    Keyframes,
    /// Work beside the run: a preview, a stamp's forecast, an object being identified, a GIF being
    /// saved, or a soup of the hunt.
    Auxiliary,
}

impl MemoryUse {
    /// The number of equal parts into which the budget is divided.
    const WHOLE: usize = 32;
    /// For each use: its share, in parts of [`Self::WHOLE`], and how many holders of that share
    /// there can be at a time.
    const SHARES: [(Self, usize, usize); 6] = [
        (Self::Engine, 16, 1),
        (Self::AnalysisEngine, 3, 2),
        (Self::Checkpoints, 3, 1),
        (Self::Undo, 3, 1),
        (Self::Keyframes, 2, 1),
        (Self::Auxiliary, 1, 2),
    ];
}

impl MemoryBudget {
    /// Makes a budget of which its holder may take all.
    pub const fn of_bytes(bytes: usize) -> Self {
        Self { whole: bytes, part: bytes }
    }

    /// Returns the number of bytes that the holder may take.
    pub fn bytes(self) -> usize {
        self.part
    }

    /// Returns the part of the whole budget that `usage` gets.
    pub fn share(self, usage: MemoryUse) -> Self {
        let share = MemoryUse::SHARES.iter().find(|(other, ..)| *other == usage);
        Self { part: self.whole / MemoryUse::WHOLE * share.map_or(0, |share| share.1), ..self }
    }
}

impl Error {
    pub(crate) fn outgrown(budget: MemoryBudget) -> Self {
        Self::limit(format!("the pattern has outgrown {budget}"))
    }
}

impl Default for MemoryBudget {
    fn default() -> Self {
        // This is 2 GiB.
        Self::of_bytes(2 << 30)
    }
}

/// Displays the budget for the message that says that it has run out.
impl fmt::Display for MemoryBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = if self.part < self.whole { "its share of " } else { "" };
        write!(f, "{whose}the memory budget of {} MiB", self.whole >> 20)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_add_up_to_the_whole() {
        let budget = MemoryBudget::default();
        let shares =
            MemoryUse::SHARES.map(|(usage, _, holders)| holders * budget.share(usage).bytes());
        assert_eq!(shares.iter().sum::<usize>(), budget.bytes());
    }
}
