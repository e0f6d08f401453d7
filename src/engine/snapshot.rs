use super::{Board, Legs, Resources, Torus};
use crate::life::{Description, Error, Pattern, Result, Rule, Space, Topology};

/// All that it takes to go on from a moment of a run.
#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    pub board: Board,
    pub rule: Rule,
    pub generation: u64,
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
}
