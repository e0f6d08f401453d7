//! The text that is being read, together with the options and the zip that it came from.

use super::archive::Archive;
use super::options::{ReadAs, ReadOptions, TextKind};
use super::pen::{Pen, StatePen};
use super::question::{Answer, Flag, Question};
use super::rule_files::RuleFinder;
use crate::life::text::quoted;
use crate::life::{Allowance, Error, ErrorKind, Result, Rule, RuleSpec};

/// What every reader is given.
///
/// Wherever a method takes a `part`, that must be a slice of `text` and not a copy, because its
/// position is worked out from its address. For the same reason, readers compare the pointers of
/// two slices to tell which comes first, and use an empty slice to point at the end of a line.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The whole text.
    pub text: &'a str,
    pub options: &'a ReadOptions<'a>,
    /// The zip that the text came out of.
    pub archive: Option<&'a Archive<'a>>,
}

impl<'a> Source<'a> {
    pub fn allowance(self) -> &'a Allowance {
        &self.options.allowance
    }

    /// Charges the allowance for two vectors that each hold a slice for every line of the text.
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

    /// Returns an error that points at `part`.
    pub fn fault(self, part: &str, cause: impl AsRef<str>) -> Error {
        Error::invalid(cause).at_part(self.text, part)
    }

    /// Returns a question about `part`.
    pub fn ask(
        self,
        part: &str,
        doubt: impl Into<String>,
        answers: impl IntoIterator<Item = Answer>,
    ) -> Error {
        Error::from(Question::new(doubt, answers)).at_part(self.text, part)
    }

    /// Asks about `part`, which may be a mistake, unless the user has said that the text is of the
    /// kind that `read_as` is for. `label` says what is then made of it.
    pub fn confirm(self, part: &str, doubt: &str, read_as: ReadAs, label: &str) -> Result<()> {
        if self.options.choice.kind() == read_as.kind() {
            return Ok(());
        }
        Err(self.ask(part, doubt, [Answer::read_as(read_as, label)]))
    }

    /// Returns whether the user has said that the text is of this kind.
    pub fn is_said_to_be(self, kind: TextKind) -> bool {
        self.options.choice.kind() == Some(kind)
    }

    /// Returns whether the user has chosen a board of exactly this width and height.
    pub fn is_the_board(self, sides: [u64; 2]) -> bool {
        self.options.board.is_some_and(|size| [size.width() as u64, size.height() as u64] == sides)
    }

    /// Returns the rule that the pattern will run under, which decides the states that its cells
    /// may have. That is the rule that the user asked for, or else `own`, which the text names, or
    /// else the rule at hand.
    pub fn rule_to_run_under(self, own: Option<&'a Rule>) -> Option<&'a Rule> {
        self.options.choice.rule.as_ref().or(own).or(self.options.rule_at_hand)
    }

    /// Reads the rule that `spec`, a slice of the text, names. If it can't be read and the user has
    /// asked for another, that one is returned, with the universe that `spec` names.
    pub fn rule(self, spec: &str) -> Result<RuleSpec> {
        let finder = RuleFinder {
            text: self.text,
            folder: self.options.folder,
            archive: self.archive,
            allowance: self.allowance(),
        };
        let name = spec.split(':').next().unwrap_or(spec);
        match (finder.read(spec), &self.options.choice.rule) {
            (Ok(found), None) if let Some(other) = found.rule.other_meaning_of(name) => {
                let answers = [(found.rule, "lifeboard's"), (other, "LifeViewer's")]
                    .map(|(rule, whose)| Answer::new(Flag::Rule(rule), format!("{whose} rule")));
                Err(self.ask(spec, format!("two rules are called {}", quoted(name)), answers))
            }
            (Err(error), Some(asked)) if error.kind() != ErrorKind::Cancelled => {
                RuleSpec::read(spec, |_| Ok(asked.clone()))
            }
            (found, _) => found,
        }
        // An error in a rule file that is part of the text has its position already.
        .map_err(|error| {
            if error.position().is_some() { error } else { error.at_part(self.text, spec) }
        })
    }
}
