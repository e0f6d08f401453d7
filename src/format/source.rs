//! A text that is being read, with all that surrounds it.

use super::archive::Archive;
use super::options::ReadOptions;
use super::pen::{Pen, StatePen};
use super::rule_files::RuleFinder;
use crate::life::{Allowance, Error, ErrorKind, Pattern, Result, Rule, RuleSpec};

#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The whole text. Readers pass slices of it around, from which an error gets its place.
    pub text: &'a str,
    pub options: &'a ReadOptions<'a>,
    /// The zip that the text came out of.
    pub archive: Option<&'a Archive<'a>>,
}

impl<'a> Source<'a> {
    pub fn allowance(self) -> &'a Allowance<'a> {
        &self.options.allowance
    }

    /// Charges the allowance for holding the lines of the text in two lists.
    pub fn spend_on_lines(self) -> Result<()> {
        self.allowance().spend(2 * size_of::<&str>() * self.text.matches('\n').count())
    }

    pub fn pen(self) -> Pen<'a> {
        Pen::within(self.allowance())
    }

    pub fn state_pen(self, states: u16) -> StatePen<'a> {
        StatePen::within(self.allowance(), states)
    }

    /// Returns where `part`, a slice of the text, starts.
    pub fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Returns the text before `part`, which is a slice of it.
    pub fn before(self, part: &str) -> &'a str {
        &self.text[..self.offset_of(part)]
    }

    /// Returns the text from the start of `part` on.
    pub fn from(self, part: &str) -> &'a str {
        &self.text[self.offset_of(part)..]
    }

    /// Returns the text after `part`.
    pub fn after(self, part: &str) -> &'a str {
        &self.from(part)[part.len()..]
    }

    pub fn line_number(self, part: &str) -> usize {
        self.before(part).matches('\n').count() + 1
    }

    /// Returns an error that points at `part`.
    pub fn fault(self, part: &str, cause: impl AsRef<str>) -> Error {
        Error::invalid(cause).at_part(self.text, part)
    }

    /// Returns the rule that cells are in the states of, if the text names `own` or no rule.
    pub fn rule_to_run_under(self, own: Option<&'a Rule>) -> Option<&'a Rule> {
        self.options.asked_rule.or(own).or(self.options.rule_at_hand)
    }

    /// Reads the rule that `spec`, a slice of the text, names. Whatever is doubtful about it
    /// becomes a warning of `pattern`. If the rule can't be found and the user has asked for
    /// another, that one is used.
    pub fn rule(self, spec: &str, pattern: &mut Pattern) -> Result<RuleSpec> {
        let finder = RuleFinder {
            text: self.text,
            folder: self.options.folder,
            archive: self.archive,
            allowance: self.allowance(),
        };
        match (finder.read(spec), self.options.asked_rule) {
            (Ok(found), None) => {
                pattern.warnings.extend(found.remark_on(spec));
                Ok(found)
            }
            (Err(error), Some(asked)) if error.kind() != ErrorKind::Cancelled => {
                RuleSpec::read(spec, |_| Ok(asked.clone()))
            }
            (found, _) => found,
        }
        // An error in a rule file below the cells has its place already.
        .map_err(|error| {
            if error.position().is_some() { error } else { error.at_part(self.text, spec) }
        })
    }
}
