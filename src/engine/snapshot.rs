use super::{Board, Resources, Torus, Universe};
use crate::life::{Cause, Description, Error, Pattern, Result, Rule, Space};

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
        match self.board.space() {
            Space::Bounded(size, topology) => Torus::check_budget(size, topology, resources),
            space if self.rule.has_b0() => Err(Error::unsupported(format!(
                "{} has B0, which would fill the infinite {} in one step: run it on a torus",
                self.rule,
                if space == Space::Plane { "plane" } else { "tube" }
            ))),
            _ => Ok(()),
        }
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
    /// are counted by stepping under a rule that keeps just those alive.
    pub fn tally(&self, next_population: u128, resources: Resources) -> Result<Tally> {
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
