//! Counts the living cells of a snapshot, and the births and deaths of its next step by cause. It
//! also deals with the *history states* of History rules. Under those, cells in odd states are
//! alive and cells in even states are dead. The *trail*, state 2, is for dead cells that were once
//! alive.

use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::{Cause, Cells, Error, Result, Rule};

/// The births and the deaths of one step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BirthsAndDeaths {
    /// The number of cells that are born.
    pub births: u128,
    /// The deaths of cells with too few neighbours.
    pub underpopulation: u128,
    /// The deaths of cells with too many neighbours.
    pub overcrowding: u128,
    /// The deaths of cells that would have survived with as many neighbours in other places.
    pub wrong_shape: u128,
}

impl Snapshot {
    /// Returns the population, without the trail and the other states that are not alive.
    pub fn living(&self) -> u128 {
        // The state bits hold `state - 1`. So the lowest is set for the cells in even states, which
        // are states of dead cells.
        let dead = self
            .rule
            .keeps_history()
            .then(|| self.board.state_bits().first().map(Board::population));
        self.board.population() - dead.flatten().unwrap_or(0)
    }

    /// Returns the cells of `stamp` that are to be written when it is dropped on the board.
    /// `lifted` is the cells that are taken off the board first.
    ///
    /// That is the whole stamp, except under a History rule. There the stamp's trail is written
    /// only on empty cells, and its other states for dead cells are not written on live ones.
    pub fn landing(&self, stamp: Cells, lifted: &Cells) -> Cells {
        const TRAIL: u8 = 2;
        let Some(area) = stamp.bounds().filter(|_| self.rule.keeps_history()) else { return stamp };
        let below = self.board.cells_in(area).without(lifted);
        let alive_below = below.with_states(|state| state % 2);
        let landing = |(state, cells): (u8, Cells)| match state {
            TRAIL => cells.without(&below).all_in_state(state),
            _ if state % 2 == 0 => cells.without(&alive_below).all_in_state(state),
            _ => cells.all_in_state(state),
        };
        stamp.by_state().into_iter().map(landing).fold(Cells::default(), |all, it| all.union(&it))
    }

    /// Counts the births and deaths of the step from here to a generation with `next_population`
    /// cells. The cells with one cause are counted by stepping under a rule that keeps just those
    /// alive. Only a two-state rule of range 1 has causes.
    pub fn births_and_deaths(
        &self,
        next_population: u128,
        resources: &Resources,
    ) -> Result<BirthsAndDeaths> {
        let rule = self.next_rule();
        let Some(table) = rule.table() else {
            return Err(Error::unsupported("this rule has no causes of death to count"));
        };
        let count = |cause: Cause| {
            let rule = Rule::from_blocks(|block| table.cause(block) == cause);
            let start = Self { board: self.board.clone(), rule, generation: 0 };
            let mut universe = Universe::new(start, resources)?;
            universe.advance(1).map(|()| universe.population())
        };
        let survivors = count(Cause::Survival)?;
        let underpopulation = count(Cause::Underpopulation)?;
        let wrong_shape = if table.minds_shapes() { count(Cause::WrongShape)? } else { 0 };
        let overcrowding = self.board.population() - survivors - underpopulation - wrong_shape;
        Ok(BirthsAndDeaths {
            births: next_population.saturating_sub(survivors),
            underpopulation,
            overcrowding,
            wrong_shape,
        })
    }
}

impl BirthsAndDeaths {
    /// Returns the number of deaths of every cause.
    pub fn deaths(self) -> u128 {
        self.underpopulation + self.overcrowding + self.wrong_shape
    }
}
