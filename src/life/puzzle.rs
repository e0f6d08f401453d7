//! A [`Puzzle`] as its file describes it. The module `play` judges attempts at one.

use super::count::counted;
use super::{Cells, Description, Error, Pattern, Point, Rect, Result, RuleSpec};

/// Some cells, of which a player may change a few in order to reach a goal. The cells as the player
/// leaves them are an *attempt*.
#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    /// What it is called.
    pub name: String,
    /// The goal, in a sentence for the player.
    pub task: String,
    /// What the player is told once they have won.
    pub lesson: Option<String>,
    /// The rule, which has two states and no B0, and the universe.
    pub spec: RuleSpec,
    /// The cells that the file draws, which the player is shown.
    pub frame: Rect,
    /// The cells that are alive before the player has changed any.
    pub cells: Cells,
    /// The *marked area*, which is the cells that the player may change.
    pub area: Cells,
    /// What must become of an attempt.
    pub goal: Goal,
    /// The most cells that an attempt may change.
    pub budget: u64,
    /// The result to aim for: a number of changed cells or, under [`Goal::Last`], of generations.
    pub par: u64,
    /// An attempt that reaches the par, from which hints are given.
    pub answer: Option<Cells>,
    /// An error that points at the answer in the file, for use if the answer turns out to lose.
    pub(crate) place_of_the_answer: Option<Error>,
}

/// What must become of an attempt. Where a goal has a `deadline`, the run must have settled by that
/// generation.
#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    /// Some cells are left, and none changes any more.
    Still {
        /// With 0, the attempt itself must be a still life.
        deadline: Option<u64>,
    },
    /// An oscillator is left.
    Oscillator {
        /// The period that it must have, if that matters.
        period: Option<u64>,
        /// See [`Goal`].
        deadline: Option<u64>,
    },
    /// A spaceship flies away.
    Spaceship {
        /// See [`Goal`].
        deadline: Option<u64>,
    },
    /// The run settles, and no spaceship is left.
    Stop {
        /// See [`Goal`].
        deadline: Option<u64>,
    },
    /// Every cell dies.
    Extinct {
        /// See [`Goal`].
        deadline: Option<u64>,
    },
    /// Some cells stand in their places once the run has settled, and nothing touches them.
    Keep {
        /// Those cells.
        target: Cells,
        /// See [`Goal`].
        deadline: Option<u64>,
    },
    /// The attempt becomes exactly some cells.
    Parent {
        /// Those cells.
        target: Cells,
        /// The generation at which they must be there.
        generation: u64,
    },
    /// The population gets large enough.
    Grow {
        /// The population to reach.
        population: u64,
        /// The last generation at which it may do so.
        deadline: u64,
    },
    /// The run takes long to settle. The longer it takes, the better the attempt is.
    Last {
        /// The fewest generations that win.
        generations: u64,
    },
}

impl Goal {
    /// Returns the word for it in a file.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Still { .. } => "still",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Stop { .. } => "stop",
            Self::Extinct { .. } => "extinct",
            Self::Keep { .. } => "keep",
            Self::Parent { .. } => "parent",
            Self::Grow { .. } => "grow",
            Self::Last { .. } => "last",
        }
    }

    /// Returns the cells that must be alive in the end, if it names any.
    pub fn target(&self) -> Option<&Cells> {
        match self {
            Self::Keep { target, .. } | Self::Parent { target, .. } => Some(target),
            _ => None,
        }
    }

    /// Returns what the par and a result are counted in, which is `cell` or `generation`.
    pub fn unit(&self) -> &'static str {
        if let Self::Last { .. } = self { "generation" } else { "cell" }
    }
}

/// Why a puzzle does not allow an attempt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Foul {
    /// It changes this cell, which is outside the marked area.
    OutsideTheArea(Point),
    /// It changes too many cells.
    OverTheBudget,
}

impl Puzzle {
    /// The longest side of a puzzle's picture, in cells.
    pub const LONGEST_SIDE: i64 = 64;
    /// An attempt is followed for this many generations, and no goal may name more.
    pub const MOST_GENERATIONS: u64 = 10_000;

    /// Returns the cells that `attempt` has added or removed.
    pub fn changes_in(&self, attempt: &Cells) -> Cells {
        attempt.differences(&self.cells)
    }

    /// Returns why `attempt` is not allowed, if it is not.
    pub fn foul_in(&self, attempt: &Cells) -> Option<Foul> {
        let changes = self.changes_in(attempt);
        match changes.without(&self.area).points().next() {
            Some(cell) => Some(Foul::OutsideTheArea(cell)),
            None => (changes.population() > self.budget.into()).then_some(Foul::OverTheBudget),
        }
    }

    /// Refuses an attempt that leaves the marked area, or is over the budget.
    pub fn check_allows(&self, attempt: &Cells) -> Result<()> {
        let cause = match self.foul_in(attempt) {
            None => return Ok(()),
            Some(Foul::OutsideTheArea(cell)) => format!("{cell} is outside the marked area"),
            Some(Foul::OverTheBudget) => {
                format!("at most {} may be changed", counted(self.budget, "cell"))
            }
        };
        Err(Error::invalid(cause))
    }

    /// Returns the cells that it starts with, as a pattern whose comment is the task.
    pub fn pattern(&self) -> Pattern {
        let mut pattern = Pattern::from(self.cells.clone());
        pattern.set_rule_spec(self.spec.clone());
        pattern.description = Description::new(Some(&self.name), [&self.task]);
        pattern
    }
}
