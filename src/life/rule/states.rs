//! What a rule says about its states: how many there are, their names and colours, and which of
//! them only record a cell's history.

use super::{Family, Rule, history};
use crate::life::{Cells, Error, Result};

impl Rule {
    /// Returns how many states a cell can be in, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.0.states()
    }

    /// Refuses cells in a state that the rule does not have.
    pub fn check_has_states_of(&self, cells: &Cells) -> Result<()> {
        match cells.highest_state() {
            state if u16::from(state) < self.states() => Ok(()),
            state => Err(Error::invalid(format!(
                "there are cells in state {state}, and {self} has only the states 0 to {}",
                self.states() - 1
            ))),
        }
    }

    /// Returns what the rule calls a state, if anything.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match (&self.0, state) {
            (Family::File(file), _) => file.names.get(&state).map(String::as_str),
            (_, 0) => Some("dead"),
            (_, 1) => Some("alive"),
            (Family::History(_) | Family::Super(_), _) => Some(history::name(state)),
            (Family::Investigator(_), _) => None,
            _ => Some("dying"),
        }
    }

    /// Returns the red, green and blue of a state, if the rule has a colour of its own for it.
    pub(crate) fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        match &self.0 {
            Family::File(file) => file.colours.get(&state).copied(),
            Family::History(_) | Family::Super(_) => history::colour(state),
            _ => None,
        }
    }

    /// Returns whether the states only record the history of cells that are alive or dead. The odd
    /// states are then the living ones.
    pub fn keeps_history(&self) -> bool {
        matches!(self.0, Family::History(_) | Family::Super(_))
    }

    /// Returns the rule that the living cells follow, such as Life for LifeHistory. A rule that
    /// keeps no history is returned as it is.
    pub fn without_history(&self) -> Self {
        match &self.0 {
            Family::History(table) | Family::Super(table) => table.clone().into(),
            _ => self.clone(),
        }
    }

    /// Returns the living cells among `cells`, which evolve as under [`Rule::without_history`].
    /// Returns `None` if the rule keeps no history, or if there is a wall, which would kill some.
    pub fn cells_without_history(&self, cells: &Cells) -> Option<Cells> {
        let has_a_wall = || {
            cells.highest_state() >= history::WALL
                && !cells.with_states(|state| u8::from(state == history::WALL)).is_empty()
        };
        (self.keeps_history() && !has_a_wall()).then(|| cells.with_states(|state| state % 2))
    }

    /// Converts `cells` from the rule `before` to this one. A history state that this rule lacks
    /// becomes alive or dead, and other cells in states that it lacks are removed.
    pub fn adopt(&self, cells: &Cells, before: &Self) -> Cells {
        let has = |state: u8| u16::from(state) < self.states();
        cells.with_states(|state| match state {
            _ if before.keeps_history() && !(self.keeps_history() && has(state)) => state % 2,
            _ if has(state) => state,
            _ => 0,
        })
    }

    /// Converts the history states of `cells` from the rule `before` to this one, and leaves any
    /// other states as they are.
    pub fn adopt_history(&self, cells: &Cells, before: &Self) -> Cells {
        if before.keeps_history() { self.adopt(cells, before) } else { cells.clone() }
    }
}
