//! The result of reading a text in one particular way.

use super::options::ReadAs;
use super::question::Answer;
use crate::life::{Pattern, Puzzle};

/// One way to read a text, which accounts for all of it.
pub struct Reading {
    /// The pattern that the text gives when it is read in this way.
    pub pattern: Pattern,
    /// The value of `--read-as` that asks for this reading, if any does.
    pub read_as: Option<ReadAs>,
    pub(crate) likelihood: Likelihood,
    /// Whether the reader has looked at `--pattern`, and found what that asks for.
    pub has_heeded_the_choice: bool,
    /// What else can be had from the text by asking, although there is no doubt that it means this.
    /// The list is empty, or starts with this reading.
    pub alternatives: Vec<Answer>,
    /// The puzzle that starts with this pattern, if the text is one.
    pub puzzle: Option<Box<Puzzle>>,
}

/// How plausible a reading is, from the least to the most. A likelier one is taken without asking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// People hardly ever write what this reading implies, such as a list that has a cell twice.
    Unusual,
    Usual,
    /// The text or the board has exactly the size of the picture, or a line gives the number of
    /// cells.
    Confirmed,
}

impl Reading {
    /// Makes a reading of the usual likelihood. `name` is what the text was taken to be, such as
    /// "RLE", and `read_as` is the value of `--read-as` that asks for this reading, if there is
    /// one.
    pub fn new(name: impl Into<String>, read_as: Option<ReadAs>, pattern: Pattern) -> Self {
        Self {
            pattern: Pattern { format_name: Some(name.into()), ..pattern },
            read_as,
            likelihood: Likelihood::Usual,
            has_heeded_the_choice: false,
            alternatives: Vec::new(),
            puzzle: None,
        }
    }
}
