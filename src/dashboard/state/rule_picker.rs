//! What the rule picker holds.

use super::{Field, Showcase};
use crate::format::rule_files;
use crate::life::text::name_key;
use crate::life::{NAMED_RULES, NamedRule, Result, Rule, RuleSpec};

pub struct RulePicker {
    pub field: Field,
    /// What the field says, which may be just the start of a name.
    pub rule: Result<RuleSpec>,
    /// The seed of the preview. It stays while nearby rules are tried.
    pub sample: &'static str,
    /// `None` while it is loading.
    pub preview: Option<Result<Showcase>>,
    /// The row of the list that was chosen last.
    pub row: usize,
}

impl RulePicker {
    /// After the field has changed. It may name a rule file, or `present`, whose file may be gone.
    pub fn read_the_field(&mut self, present: &Rule) {
        let (text, typed) = (self.field.text(), name_key(self.field.text()));
        let starts_so =
            |named: &&NamedRule| !typed.is_empty() && name_key(named.name).starts_with(&typed);
        self.rule = match text == present.to_string() {
            true => Ok(RuleSpec { rule: present.clone(), ..RuleSpec::default() }),
            false => rule_files::read_alone(text),
        }
        .or_else(|error| NAMED_RULES.iter().find(starts_so).ok_or(error)?.notation.parse());
    }

    /// The row of that rule, if it has a name.
    pub fn named_row(&self) -> Option<usize> {
        let name = self.rule.as_ref().ok()?.rule.name()?;
        NAMED_RULES.iter().position(|named| named.name == name)
    }
}
