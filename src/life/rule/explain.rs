//! What the application asks of a rule in order to show it: why a cell lives or dies, what its
//! states are called, and which rules are close to it.

use super::Family;
use super::{Extension, Rule, marks};
use crate::life::{Cells, Neighbourhood};

/// The clause of the rule that decides a cell's next state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The cell dies, with fewer neighbours than any cell that survives.
    Underpopulation,
    /// The cell stays alive.
    Survival,
    /// The cell dies, though one with fewer neighbours might survive.
    Overcrowding,
    /// The cell dies, though it would survive with as many neighbours in other places.
    WrongShape,
    /// The cell is born.
    Reproduction,
    /// The cell is dead, and is not born.
    StaysDead,
}

impl Rule {
    /// Returns why the middle cell will be alive or dead. A death counts as underpopulation if the
    /// cell has fewer neighbours than any that survives.
    pub fn cause(&self, neighbourhood: Neighbourhood) -> Cause {
        let count = self.live_neighbours(neighbourhood);
        match (neighbourhood.is_alive(), self.next(neighbourhood)) {
            (true, true) => Cause::Survival,
            (true, false) if u32::from(count) < self.survival.trailing_zeros() => {
                Cause::Underpopulation
            }
            (true, false) if self.next_by_count(true, count) => Cause::WrongShape,
            (true, false) => Cause::Overcrowding,
            (false, true) => Cause::Reproduction,
            (false, false) => Cause::StaysDead,
        }
    }

    /// Returns the rule under which the next generation is exactly the cells that have this
    /// `cause`.
    pub(crate) fn selecting(&self, cause: Cause) -> Self {
        Self::from_blocks(|block| self.cause(block) == cause)
    }

    /// Returns the rules that differ from this one in a single clause of its family, such as one
    /// count for birth. There are none for a rule file or a rule with a range.
    ///
    /// Only rules with the same lowest count for birth are kept, since most others explode or die
    /// out at once. For a Wolfram rule, the other Wolfram rules are kept instead.
    pub fn nearby(&self) -> Vec<Self> {
        if matches!(self.extension(), Some(Extension::File(_) | Extension::Range(_))) {
            return Vec::new();
        }
        let clause = |block: Neighbourhood| self.family.clause(block);
        let mut clauses: Vec<_> = Neighbourhood::all().map(clause).collect();
        clauses.sort_unstable();
        clauses.dedup();
        let with_flipped = |one| Self::from_blocks(|it| self.next(it) != (clause(it) == one));
        let is_akin = |other: &Self| match self.family {
            Family::Wolfram => other.family == Family::Wolfram,
            _ => other.birth.trailing_zeros() == self.birth.trailing_zeros(),
        };
        let extended = |rule: Self| Self { extension: self.extension.clone(), ..rule };
        clauses.into_iter().map(with_flipped).filter(is_akin).map(extended).collect()
    }
}

impl Rule {
    /// Returns whether the rule's square grid stands for a grid of hexagons.
    pub fn is_on_hexagons(&self) -> bool {
        match self.extension() {
            Some(Extension::File(file)) => file.is_on_hexagons(),
            Some(Extension::Range(rule)) => rule.is_on_hexagons(),
            _ => self.family().neighbours() == Neighbourhood::HEXAGONAL,
        }
    }

    /// Returns what the rule calls a state, if anything.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match (self.extension(), state) {
            (Some(Extension::File(file)), _) => file.names.get(&state).map(String::as_str),
            (_, 0) => Some("dead"),
            (_, 1) => Some("alive"),
            (Some(Extension::History | Extension::Super), _) => Some(marks::name(state)),
            (Some(Extension::Investigator), _) => None,
            _ => Some("dying"),
        }
    }

    /// Returns the red, green and blue of a state, if the rule has a colour of its own for it.
    pub(crate) fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        match self.extension()? {
            Extension::File(file) => file.colours.get(&state).copied(),
            Extension::History | Extension::Super => marks::colour(state),
            _ => None,
        }
    }

    /// Converts `cells` from the rule `before` to this one. Marks that this rule lacks are taken
    /// off, and other cells in states that it lacks are removed.
    pub fn adopt(&self, cells: &Cells, before: &Self) -> Cells {
        let keeps_marks = |state: u8| self.has_marks() && u16::from(state) < self.states();
        cells.with_states(|state| match state {
            // Under a rule with marks, the odd states are alive and the even ones dead.
            _ if before.has_marks() && !keeps_marks(state) => state % 2,
            _ if u16::from(state) < self.states() => state,
            _ => 0,
        })
    }
}
