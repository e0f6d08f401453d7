//! A rule with what files append to it.

use std::fmt;
use std::str::FromStr;

use super::Rule;
use crate::life::{Error, Result, Space};

/// A rule as files spell it, which may name a universe too: `B3/S23:T64,48`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    /// The plane if there is no suffix.
    pub space: Space,
    /// The cells use LifeHistory's states, of which the odd ones are alive.
    pub history: bool,
}

impl RuleSpec {
    /// The universe, if the suffix names one.
    pub fn named_space(&self) -> Option<Space> {
        Some(self.space).filter(|&space| space != Space::Plane)
    }
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = rule.trim();
        let history = rule.to_ascii_lowercase().ends_with("history");
        let rule = if history { &rule[..rule.len() - "history".len()] } else { rule };
        Ok(Self { rule: rule.parse()?, space: Space::from_suffix(suffix)?, history })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.space.suffix())
    }
}
