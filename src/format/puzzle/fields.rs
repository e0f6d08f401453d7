//! Cuts the text of a puzzle into *fields*. A field is a line such as `budget: 3`, with the lines
//! below it that belong to it.

use crate::format::integer;
use crate::format::source::Source;
use crate::life::text::{printable, quoted};
use crate::life::{Error, Result};

const KEYS: [&str; 13] = [
    "puzzle",
    "task",
    "lesson",
    "rule",
    "goal",
    "generations",
    "period",
    "population",
    "budget",
    "par",
    "board",
    "target",
    "answer",
];
const PICTURES: [&str; 3] = ["board", "target", "answer"];
const SENTENCES: [&str; 2] = ["task", "lesson"];
/// A sentence of this many characters still fits beside the board on a small screen.
const LONGEST_TEXT: usize = 200;

pub struct Field<'a> {
    source: Source<'a>,
    /// The key as it is written.
    pub key: &'a str,
    /// What follows the colon, and then the further lines. None is empty.
    pub lines: Vec<&'a str>,
}

/// The fields that have not been taken yet.
pub struct Fields<'a> {
    source: Source<'a>,
    fields: Vec<Field<'a>>,
}

/// Returns the key and the value of a line such as `budget: 3`.
pub fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let key = key.trim();
    (!key.is_empty() && key.chars().all(char::is_alphabetic)).then(|| (key, value.trim()))
}

fn is_one_of(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|it| it.eq_ignore_ascii_case(key))
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

impl<'a> Fields<'a> {
    pub fn of(source: Source<'a>) -> Result<Self> {
        let mut fields: Vec<Field> = Vec::new();
        let mut indent_of_the_key = 0;
        for line in source.text.lines() {
            let words = line.trim();
            if words.is_empty() || is_a_comment(words) {
                continue;
            }
            let keyed = key_and_value(line);
            let is_indented = indent_of(line) > indent_of_the_key;
            match (keyed, fields.last_mut()) {
                (Some((key, value)), _) if is_one_of(key, &KEYS) => {
                    if fields.iter().any(|earlier| earlier.key.eq_ignore_ascii_case(key)) {
                        return Err(source.fault(key, format!("{} is given twice", quoted(key))));
                    }
                    indent_of_the_key = indent_of(line);
                    let lines = Vec::from_iter(Some(value).filter(|it| !it.is_empty()));
                    fields.push(Field { source, key, lines });
                }
                (_, Some(field)) if is_indented && is_one_of(field.key, &SENTENCES) => {
                    field.lines.push(words)
                }
                (Some((key, _)), _) => {
                    let cause = format!("{} is not one of {}", quoted(key), KEYS.join(", "));
                    return Err(source.fault(key, cause));
                }
                (None, Some(field)) if is_one_of(field.key, &PICTURES) => field.lines.push(words),
                (None, _) => {
                    let cause = "expected a line such as `budget: 3`. A comment starts with #, and \
                                 the next line of a sentence with a blank";
                    return Err(source.fault(words, cause));
                }
            }
        }
        Ok(Self { source, fields })
    }

    pub fn take(&mut self, key: &str) -> Option<Field<'a>> {
        let index = self.fields.iter().position(|field| field.key.eq_ignore_ascii_case(key))?;
        Some(self.fields.remove(index))
    }

    /// Takes a field that must be there. `example` is what its value could be.
    pub fn require(&mut self, key: &str, example: &str) -> Result<Field<'a>> {
        self.take(key).ok_or_else(|| {
            let line = format!("{key}: {example}");
            let missing = format!("the puzzle ends without a line such as `{}`", line.trim_end());
            Error::invalid(missing).at(self.source.text, self.source.text.trim_end().len())
        })
    }

    /// Returns a field that nobody has taken, if there is one.
    pub fn left_over(&self) -> Option<&Field<'a>> {
        self.fields.first()
    }
}

/// A line of nothing but `#` and `.` is a row of a picture that has the wrong glyph.
fn is_a_comment(line: &str) -> bool {
    let could_be_a_row = line.contains(['.', '?']) && line.chars().all(|c| "#.?@ ".contains(c));
    line.starts_with('#') && !could_be_a_row
}

impl<'a> Field<'a> {
    /// Returns an error that points at the value, or at the key if there is no value.
    pub fn fault(&self, cause: impl AsRef<str>) -> Error {
        self.source.fault(self.lines.first().unwrap_or(&self.key), cause)
    }

    pub fn value(&self) -> Result<&'a str> {
        let missing = || self.fault(format!("expected something after `{}:`", self.key));
        self.lines.first().copied().ok_or_else(missing)
    }

    /// Returns all its lines as one.
    pub fn text(&self) -> Result<String> {
        self.value()?;
        let text = printable(&self.lines.join(" "));
        if text.chars().count() > LONGEST_TEXT {
            return Err(self.fault(format!("this is longer than {LONGEST_TEXT} characters")));
        }
        Ok(text)
    }

    /// Returns its value as a number from `least` to `most`.
    pub fn number(&self, least: u64, most: u64) -> Result<u64> {
        let number = integer(self.source.text, self.value()?, "a whole number, in digits alone")?;
        let within = u64::try_from(number).ok().filter(|it| (least..=most).contains(it));
        within.ok_or_else(|| self.fault(format!("`{}` must be from {least} to {most}", self.key)))
    }
}
