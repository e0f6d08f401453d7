//! The result of reading a text in one particular way, and the choice among several patterns in one
//! text.

use super::options::{Meaning, ReadAs, ReadOptions, ReadingChoice};
use crate::life::text::{name_key, printable, quoted};
use crate::life::{Error, Pattern, Result};

/// One way to read a text. Whatever it does not account for is among the warnings of its pattern.
pub struct Reading {
    pub pattern: Pattern,
    /// The value of `--read-as` that asks for this reading, if any does.
    pub read_as: Option<ReadAs>,
    pub likelihood: Likelihood,
    /// All that the text could mean, if that is more than one thing.
    pub meanings: Vec<Meaning>,
}

/// How plausible a reading is, from the least to the most. It decides between readings that have
/// the same number of warnings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// People hardly ever write what this reading implies, such as a list that has a cell twice.
    Unusual,
    Usual,
    /// The text has a line that looks like the size of a board, and the cells fit on that board.
    WithinItsSize,
    /// The text has a line that gives exactly the size of the picture, or the number of cells.
    Confirmed,
}

impl Reading {
    /// Makes a reading of the usual likelihood. `name` is what the text was taken to be, such as
    /// "RLE", and `read_as` is the value of `--read-as` that asks for this reading, if there is
    /// one.
    pub fn new(name: impl Into<String>, read_as: Option<ReadAs>, pattern: Pattern) -> Self {
        let pattern = Pattern { format_name: Some(name.into()), ..pattern };
        Self { pattern, read_as, likelihood: Likelihood::Usual, meanings: Vec::new() }
    }
}

/// The patterns of a text or a zip, and which of them is wanted.
pub struct PatternsInText {
    /// The index of the wanted pattern in `names`.
    pub index: usize,
    names: Vec<String>,
    choice: ReadingChoice,
}

impl PatternsInText {
    /// Chooses among patterns with these `names`, of which there is at least one. An empty name
    /// stands for a pattern that has none. `options` may ask for a pattern by its number or its
    /// name, and otherwise the first is taken.
    pub fn choose(names: Vec<String>, options: &ReadOptions) -> Result<Self> {
        let mut several = Self { index: 0, names, choice: options.choice.clone() };
        let Some(wanted) = &options.choice.pattern else { return Ok(several) };
        let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        // In a zip the name is a path, which may be asked for without its folder or its extension.
        let is_named = |name: &String| {
            let file_name = name.rsplit('/').next().unwrap_or(name);
            let stem = file_name.split('.').next().unwrap_or(name);
            [name, file_name, stem].iter().any(|it| name_key(it) == name_key(wanted))
        };
        let index = by_number.filter(|&index| index < several.names.len());
        several.index =
            index.or_else(|| several.names.iter().position(is_named)).ok_or_else(|| {
                Error::invalid(format!(
                    "there is no pattern {} in it, only {}",
                    quoted(wanted),
                    several.list()
                ))
            })?;
        Ok(several)
    }

    /// Returns whether there is a choice to make, and nobody has made it.
    pub fn is_open(&self) -> bool {
        self.names.len() > 1 && self.choice.pattern.is_none()
    }

    /// Returns a message that says that there are several patterns, and how to choose one.
    pub fn advice(&self) -> String {
        format!(
            "it has {} patterns, of which --pattern N chooses one: {}",
            self.names.len(),
            self.list()
        )
    }

    /// Lists all the patterns among the meanings of `reading`, if there are several, so that the
    /// user can be offered the others. It also adds a warning if the user has not chosen one.
    pub fn offer(self, mut reading: Reading) -> Reading {
        if self.is_open() {
            reading
                .pattern
                .warnings
                .insert(0, format!("the first pattern was read, but {}", self.advice()));
        }
        if self.names.len() > 1 {
            let meaning = |index: usize| Meaning {
                label: format!("pattern {}", self.label(index)),
                choice: ReadingChoice {
                    pattern: Some((index + 1).to_string()),
                    ..self.choice.clone()
                },
                is_taken: index == self.index,
            };
            reading.meanings = (0..self.names.len()).map(meaning).collect();
        }
        reading
    }

    fn label(&self, index: usize) -> String {
        match self.names[index].as_str() {
            "" => (index + 1).to_string(),
            name => format!("{} ({})", index + 1, printable(&name[..name.floor_char_boundary(80)])),
        }
    }

    fn list(&self) -> String {
        const MOST_LISTED: usize = 40;
        let labels: Vec<String> =
            (0..self.names.len().min(MOST_LISTED)).map(|it| self.label(it)).collect();
        labels.join(", ") + if self.names.len() > MOST_LISTED { ", and more" } else { "" }
    }
}
