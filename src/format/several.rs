//! The choice among several patterns in one text or one zip.

use super::options::ReadingChoice;
use super::question::{Answer, Flag, Question};
use crate::life::text::{name_key, printable, quoted};
use crate::life::{Error, Result};

/// Returns the index of the pattern that is wanted, among some with these `names`. There is at
/// least one, and an empty name stands for a pattern that has none.
///
/// If there are several and `choice` picks none, this asks. `as_one` is a further answer, for a
/// text whose parts may belong together.
pub fn pick(names: &[String], choice: &ReadingChoice, as_one: Option<Answer>) -> Result<usize> {
    match &choice.pattern {
        Some(wanted) => find(names, wanted),
        None if names.len() == 1 => Ok(0),
        None => {
            let has = if as_one.is_some() { "may have" } else { "has" };
            let doubt = format!("it {has} {} patterns", names.len());
            Err(Question::new(doubt, answers(names).into_iter().chain(as_one)).into())
        }
    }
}

/// Returns an answer for each of the patterns with these `names`.
pub fn answers(names: &[String]) -> Vec<Answer> {
    let answer = |(name, number): (&String, usize)| {
        let label = match printable(&name[..name.floor_char_boundary(80)]) {
            name if name.is_empty() => format!("the {}", ordinal(number)),
            name => name,
        };
        Answer::new(Flag::Pattern(number.to_string()), label)
    };
    names.iter().zip(1..).map(answer).collect()
}

/// Returns the index of the pattern whose number or name is `wanted`.
fn find(names: &[String], wanted: &str) -> Result<usize> {
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    // In a zip the name is a path, which may be asked for without its folder or its extension.
    let is_named = |name: &String| {
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let stem = file_name.split('.').next().unwrap_or(name);
        [name, file_name, stem].iter().any(|it| name_key(it) == name_key(wanted))
    };
    let index = by_number.filter(|&index| index < names.len());
    index.or_else(|| names.iter().position(is_named)).ok_or_else(|| {
        let doubt = format!("there is no pattern {} in it", quoted(wanted));
        Error::from(Question::new(doubt, answers(names)))
    })
}

/// Returns words such as `2nd` or `11th`.
fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
