//! The question that is put to the user when a text or an image could be read in several ways.
//!
//! A question travels as an [`Error`] of the kind `Ambiguous`. Its message names the flag for each
//! answer, which is all that a command needs. The dashboard takes the answers out again with
//! [`Question::of`], and shows them as a list.

use std::fmt;

use super::options::ReadAs;
use super::options::ReadingChoice;
use crate::life::{Error, ErrorKind, Rule};

/// One thing that the user can say about how to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flag {
    /// Read the text in this way.
    ReadAs(ReadAs),
    /// Take the pattern with this number or name.
    Pattern(String),
    /// Take the cells of an image to be this many pixels wide.
    CellSize(u32),
    /// Read the pattern for this rule.
    Rule(Rule),
}

/// Writes the flag as it is typed on the command line.
impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ReadAs(kind) => write!(f, "--read-as {kind}"),
            Self::Pattern(which) => write!(f, "--pattern {which}"),
            Self::CellSize(side) => write!(f, "--read-cell-size {side}"),
            Self::Rule(rule) => write!(f, "--rule {rule}"),
        }
    }
}

impl ReadingChoice {
    /// Returns this choice with what `flag` says in place of its own word on that.
    pub fn with(&self, flag: &Flag) -> Self {
        let mut choice = self.clone();
        match flag.clone() {
            Flag::ReadAs(kind) => choice.read_as = Some(kind),
            Flag::Pattern(which) => choice.pattern = Some(which),
            Flag::CellSize(side) => choice.cell_size = Some(side),
            Flag::Rule(rule) => choice.rule = Some(rule),
        }
        choice
    }
}

/// One way to read, in a form that can be offered to the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    /// What to say in order to get this reading.
    pub flag: Flag,
    /// What the flag gives, as words that can follow "for", such as "a picture".
    pub label: String,
}

impl Answer {
    pub(crate) fn new(flag: Flag, label: impl Into<String>) -> Self {
        Self { flag, label: label.into() }
    }

    pub(crate) fn read_as(kind: ReadAs, label: impl Into<String>) -> Self {
        Self::new(Flag::ReadAs(kind), label)
    }

    /// Makes the two answers to whether the dark or the light cells are alive.
    pub fn dark_or_light() -> [Self; 2] {
        ["dark", "light"].map(|word| {
            Self::new(Flag::Pattern(word.into()), format!("{word} cells as the live ones"))
        })
    }
}

/// A doubt about how to read a text, with the answers that would settle it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// What is in doubt, as a sentence with no full stop.
    pub doubt: String,
    /// There may be only one, if the other possibility is that the text has a mistake.
    pub answers: Vec<Answer>,
}

impl Question {
    pub(crate) fn new(doubt: impl Into<String>, answers: impl IntoIterator<Item = Answer>) -> Self {
        Self { doubt: doubt.into(), answers: answers.into_iter().collect() }
    }

    /// Returns the question that `error` stands for, if it is one.
    pub fn of(error: &Error) -> Option<&Self> {
        std::error::Error::source(error)?.downcast_ref()
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 40;
        write!(f, "{}: give ", self.doubt)?;
        let last = self.answers.len().saturating_sub(1);
        for (index, Answer { flag, label }) in self.answers.iter().enumerate() {
            match index {
                0 => write!(f, "{flag} for {label}")?,
                _ if index == last => write!(f, ", or {flag} for {label}")?,
                1..MOST_LISTED => write!(f, ", {flag} for {label}")?,
                MOST_LISTED => f.write_str(", and so on")?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl std::error::Error for Question {}

impl From<Question> for Error {
    fn from(question: Question) -> Self {
        Self::new(ErrorKind::Ambiguous, question.to_string()).caused_by(question)
    }
}
