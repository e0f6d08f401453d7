//! A rule together with the suffix by which files name a universe.

use std::fmt;
use std::str::FromStr;

use super::Rule;
use crate::life::{Error, Result, Space};

/// A rule as files spell it, which may name a universe too: `B3/S23:T64,48`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct RuleSpec {
    /// What comes before the suffix.
    pub rule: Rule,
    /// The universe, which is the plane if there is no suffix.
    pub space: Space,
}

impl RuleSpec {
    /// Returns the universe, if the suffix names one.
    pub fn named_space(&self) -> Option<Space> {
        Some(self.space).filter(|&space| space != Space::Plane)
    }

    /// Returns the rule and its suffix as they are written into a file, which Golly should be able
    /// to read.
    pub fn for_a_file(&self) -> String {
        self.rule.for_a_file() + &self.space.suffix()
    }

    /// Reads a rule with its suffix. `find` reads the part before the suffix.
    pub fn read(text: &str, find: impl FnOnce(&str) -> Result<Rule>) -> Result<Self> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { rule: find(rule.trim())?, space: Space::from_suffix(suffix)? })
    }
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, str::parse)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.space.suffix())
    }
}
