//! What the rule picker holds.

use super::{Field, Showcase};
use crate::life::text::name_key;
use crate::life::{NAMED_RULES, NamedRule, Result, RuleSpec};

pub struct RulePicker {
    pub field: Field,
    /// The seed of the preview. It stays while nearby rules are tried.
    pub sample: &'static str,
    /// `None` while it is loading.
    pub preview: Option<Result<Showcase>>,
    /// The row of the list that was chosen last.
    pub row: usize,
}

impl RulePicker {
    /// What is in the field, which may be just the start of a name.
    pub fn rule(&self) -> Result<RuleSpec> {
        let typed = name_key(self.field.text());
        let starts_so = |named: &&NamedRule| name_key(named.name).starts_with(&typed);
        self.field.text().parse().or_else(|error| {
            NAMED_RULES
                .iter()
                .find(starts_so)
                .filter(|_| !typed.is_empty())
                .ok_or(error)?
                .notation
                .parse()
        })
    }

    /// The row of that rule, if it has a name.
    pub fn named_row(&self) -> Option<usize> {
        let name = self.rule().ok()?.rule.name()?;
        NAMED_RULES.iter().position(|named| named.name == name)
    }
}
