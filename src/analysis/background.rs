//! Helps to run rules with B0, under which empty space comes alive.
//!
//! On a board without an end, the infinitely many live cells cannot be stored. So the board holds
//! the cells that differ from the background, and a stand-in rule without B0 steps those. If the
//! background blinks, two stand-ins take turns. See [`Rule::stand_ins`].

use crate::engine::Snapshot;
use crate::life::Rule;

impl Snapshot {
    /// Returns the rule that takes the stored cells on to the next generation. That is the
    /// snapshot's own rule, except under B0 on a board without an end.
    pub fn next_rule(&self) -> Rule {
        let [even, odd] = self.rule.stand_ins(self.board.space());
        if self.generation.is_multiple_of(2) { even } else { odd }
    }

    /// Returns whether the background is dead at even generations and alive at odd ones.
    pub fn blinks(&self) -> bool {
        let [even, odd] = self.rule.stand_ins(self.board.space());
        even != odd
    }

    /// Returns the same run under a rule without B0, if one rule can stand in for every generation.
    pub fn without_b0(&self) -> Self {
        Self {
            rule: if self.blinks() { self.rule.clone() } else { self.next_rule() },
            ..self.clone()
        }
    }
}
