//! The families of rule. Only this module's siblings and the engine's steppers tell them apart.

use std::sync::Arc;

use super::block::{MIDDLE, StateBlock, next_state_under_generations, state_in};
use super::file::RuleFile;
use super::history;
use super::range::RangeRule;
use super::table::Table;

/// A rule as what it is. A family decides how a rule is stepped and how it is written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Family {
    /// A rule with two states, which its table describes in full.
    TwoStates(Table),
    /// A Generations rule with this many states. Only state 1 counts as alive. A cell that fails to
    /// survive goes through all the higher states, and only then makes room for a birth.
    Generations(Table, u16),
    /// A table whose cells also record their history. The `history` module describes this and the
    /// next two.
    History(Table),
    Super(Table),
    Investigator(Table),
    /// A rule that is read from one of Golly's rule files.
    File(Arc<RuleFile>),
    /// A rule that counts the cells within a range, such as Larger than Life.
    Range(Arc<RangeRule>),
}

impl Family {
    pub fn states(&self) -> u16 {
        match self {
            Self::TwoStates(_) => 2,
            Self::Generations(_, states) => *states,
            Self::History(_) => 7,
            Self::Super(_) => 26,
            Self::Investigator(_) => 21,
            Self::File(file) => file.states,
            Self::Range(rule) => rule.states,
        }
    }

    /// Returns the table of births and survivals that the rule is built on, if there is one.
    pub fn base(&self) -> Option<&Table> {
        match self {
            Self::TwoStates(table)
            | Self::Generations(table, _)
            | Self::History(table)
            | Self::Super(table)
            | Self::Investigator(table) => Some(table),
            Self::File(_) | Self::Range(_) => None,
        }
    }

    /// Returns the same family, built on another table. A family that has none stays as it is.
    pub fn with_base(&self, table: Table) -> Self {
        match self {
            Self::TwoStates(_) => Self::TwoStates(table),
            Self::Generations(_, states) => Self::Generations(table, *states),
            Self::History(_) => Self::History(table),
            Self::Super(_) => Self::Super(table),
            Self::Investigator(_) => Self::Investigator(table),
            Self::File(_) | Self::Range(_) => self.clone(),
        }
    }

    /// Returns the next state of the middle cell. Any cells beyond the block are in state 0.
    pub fn next_state(&self, block: &StateBlock) -> u8 {
        match self {
            Self::TwoStates(table) | Self::Generations(table, _) => {
                let lives = table.next_if(block, |state| state == 1);
                next_state_under_generations(block[MIDDLE], lives, self.states())
            }
            Self::History(table) | Self::Super(table) => history::next_under_super(table, block),
            Self::Investigator(table) => history::next_under_investigator(table, block),
            Self::File(file) => file.next(block),
            Self::Range(rule) => {
                rule.next(block[MIDDLE], rule.count(|offset| state_in(block, offset)))
            }
        }
    }
}
