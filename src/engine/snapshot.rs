//! A [`Snapshot`] is a board with its rule and its generation, which is all that it takes to go on
//! with a run.

use super::{Board, Resources};
use crate::life::{Cells, Description, Error, Pattern, Result, Rule};

/// All that it takes to go on from a moment of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    /// The cells, in their universe.
    pub board: Board,
    /// The rule that they go on under.
    pub rule: Rule,
    /// The generation that they are at.
    pub generation: u64,
}

impl Snapshot {
    /// Refuses a snapshot that can't be run: one with states that its rule lacks, with B0 where
    /// that is not supported, or too large for the budget.
    pub fn check(&self, resources: &Resources) -> Result<()> {
        // The cells need looking at only if their layers could hold a state that the rule lacks.
        if 1 << self.board.state_bits().len() >= self.rule.states() {
            let space = self.board.space();
            for strip in space.strips(space.rect()) {
                self.rule.check_has_states_of(&self.board.cells_in(strip))?;
            }
        }
        let space = self.board.space();
        let rule = &self.rule;
        if rule.needs_a_bounded_board() && space.extent().is_none() {
            return Err(Error::unsupported(format!(
                "{rule} has B0, which would fill a board without an end in one step: run it on a \
                 torus, or on another bounded board"
            )));
        }
        // Stepping needs two bitmaps for each layer. Under a rule with more than two states it also
        // needs two for the cells that count as alive, which are kept apart from the layers.
        let bitmaps = 2 * (Cells::layers_for(rule.states()) + usize::from(rule.states() > 2));
        Board::check_budget(space, bitmaps, resources.clone())
    }

    /// Returns the snapshot with plain cells and a plain rule, if it is under a History or a
    /// Super rule and has no walls. Any other snapshot is returned as it is.
    pub fn without_history(&self) -> Self {
        let plain_board = || {
            let space = self.board.space();
            let mut board = Board::new(space, &Cells::default(), &Resources::default()).ok()?;
            for strip in space.strips(space.rect()) {
                board
                    .paint(&self.rule.cells_without_history(&self.board.cells_in(strip))?, true)
                    .ok()?;
            }
            Some(board)
        };
        let board = self.rule.keeps_history().then(plain_board).flatten();
        board.map_or_else(
            || self.clone(),
            |board| Self { board, rule: self.rule.without_history(), ..*self },
        )
    }

    /// Returns all the cells as a pattern, with the rule, the universe and the generation.
    pub fn to_pattern(&self, description: Description) -> Pattern {
        self.pattern_of(self.board.cells(), description)
    }

    /// Returns `cells` as a pattern with this rule, universe and generation.
    pub fn pattern_of(&self, cells: Cells, description: Description) -> Pattern {
        Pattern {
            cells,
            rule: Some(self.rule.clone()),
            space: Some(self.board.space()),
            generation: self.generation,
            description,
            ..Pattern::default()
        }
    }
}
