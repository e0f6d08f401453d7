use super::{Board, Legs, Resources, Torus, Universe};
use crate::life::{Cause, Cells, Description, Error, Pattern, Result, Rule, Space, Topology};

/// All that it takes to go on from a moment of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    pub board: Board,
    pub rule: Rule,
    pub generation: u64,
}

/// What one generation's step did.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub births: u128,
    pub underpopulation: u128,
    pub overcrowding: u128,
    pub wrong_shape: u128,
}

impl Snapshot {
    /// Whether it can be run.
    pub fn check(&self, resources: Resources) -> Result<()> {
        if !self.board.planes().is_empty() {
            self.rule.check_has_states_of(&self.board.cells())?;
        }
        let is_simply_joined = |it: Topology| matches!(it, Topology::Torus | Topology::Dead);
        match self.board.space() {
            space if self.rule.range() > 1 && !space.topology().is_none_or(is_simply_joined) => {
                Err(Error::unsupported(format!(
                    "a rule with a range above 1 runs only with torus or dead edges, and not on a {space}"
                )))
            }
            Space::Bounded(size, _) if !self.rule.is_plain() => {
                Legs::check_budget(size, &self.rule, resources)
            }
            Space::Bounded(size, topology) => Torus::check_budget(size, topology, resources),
            space if self.rule.has_b0() => Err(Error::unsupported(format!(
                "{} has B0, which would fill the infinite {} in one step: run it on a torus, or on another bounded board",
                self.rule,
                if space == Space::Plane { "plane" } else { "tube" }
            ))),
            _ => Ok(()),
        }
    }

    /// Under a History rule, if there are no walls, the plain cells and rule that it comes to. Otherwise itself.
    pub fn without_marks(&self) -> Self {
        let cells = self.rule.is_history().then(|| self.board.cells());
        let plain = cells.and_then(|cells| self.rule.without_marks(&cells));
        let board =
            plain.and_then(|it| Board::new(self.board.space(), &it, Resources::default()).ok());
        board.map_or_else(|| self.clone(), |board| Self { board, rule: self.rule.plain(), ..*self })
    }

    /// The population, without the trail and the other marks that are not alive.
    pub fn living(&self) -> u128 {
        // The first plane has the even states.
        let marks =
            self.rule.has_marks().then(|| self.board.planes().first().map(Board::population));
        self.board.population() - marks.flatten().unwrap_or(0)
    }

    /// The cells of `stamp` that land on the board once `lifted` has gone from it. A trail lands only on
    /// empty cells, and no other mark of a dead cell lands on a live one.
    pub fn landing(&self, stamp: Cells, lifted: &Cells) -> Cells {
        const TRAIL: u8 = 2;
        let Some(area) = stamp.bounds().filter(|_| self.rule.has_marks()) else { return stamp };
        let below = self.board.cells_in(area).without(lifted);
        let alive_below = below.with_states(|state| state % 2);
        let landing = |(state, cells): (u8, Cells)| match state {
            TRAIL => cells.without(&below).all_in_state(state),
            _ if state % 2 == 0 => cells.without(&alive_below).all_in_state(state),
            _ => cells.all_in_state(state),
        };
        stamp.by_state().into_iter().map(landing).fold(Cells::default(), |all, it| all.union(&it))
    }

    pub fn to_pattern(&self, description: Description) -> Pattern {
        Pattern {
            cells: self.board.cells(),
            rule: Some(self.rule.clone()),
            space: Some(self.board.space()),
            generation: self.generation,
            description,
            ..Pattern::default()
        }
    }

    /// The step from here to a generation with `next_population` cells. The cells with one cause
    /// are counted by stepping under a rule that keeps just those alive. Only a plain rule has causes.
    pub fn tally(&self, next_population: u128, resources: Resources) -> Result<Tally> {
        if !self.rule.is_plain() {
            return Err(Error::unsupported("this rule has no causes of death to count"));
        }
        let count = |cause: Cause| {
            let rule = self.rule.selecting(cause);
            let start = Self { board: self.board.clone(), rule, generation: 0 };
            let mut universe = Universe::new(start, resources)?;
            universe.advance(1).map(|()| universe.population())
        };
        let (survivors, underpopulation) =
            (count(Cause::Survival)?, count(Cause::Underpopulation)?);
        let wrong_shape =
            if self.rule.family().only_counts() { 0 } else { count(Cause::WrongShape)? };
        let overcrowding = self.board.population() - survivors - underpopulation - wrong_shape;
        Ok(Tally {
            births: next_population.saturating_sub(survivors),
            underpopulation,
            overcrowding,
            wrong_shape,
        })
    }
}

impl Tally {
    pub fn deaths(self) -> u128 {
        self.underpopulation + self.overcrowding + self.wrong_shape
    }
}
