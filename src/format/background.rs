//! The two ways in which a file can hold a bounded board under a rule with B0.
//!
//! Under such a rule empty space, the *background*, comes alive. lifeboard works with the *true
//! cells* of a bounded board. Golly keeps the *differences*, which are the cells that are unlike
//! the background, and so are the opposite whenever the background is alive. Files are written for
//! Golly, with a comment that says so.

use super::options::ReadAs;
use super::question::{Answer, Question};
use super::source::Source;
use crate::life::{Cells, Pattern, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Holding {
    TrueCells,
    Differences,
}

impl Holding {
    fn comment(self) -> &'static str {
        match self {
            Self::TrueCells => "Under B0, these are the true cells. Golly would misread them.",
            Self::Differences => {
                "Under B0, these are the cells that differ from the background, as in Golly."
            }
        }
    }

    /// Returns `pattern` as a file is to hold it.
    pub fn of(self, pattern: &Pattern) -> Pattern {
        let mut held = pattern.clone();
        if can_be_held_in_two_ways(pattern) {
            held.description.add_comment(self.comment());
            if self == Self::Differences {
                held.cells = held_in_the_other_way(pattern);
            }
        }
        held
    }
}

fn can_be_held_in_two_ways(pattern: &Pattern) -> bool {
    let spec = pattern.rule_spec();
    spec.rule.has_stand_ins() && spec.space.extent().is_some()
}

fn held_in_the_other_way(pattern: &Pattern) -> Cells {
    let spec = pattern.rule_spec();
    if spec.rule.is_background_alive(pattern.generation) {
        spec.space.opposite_of(&pattern.cells)
    } else {
        pattern.cells.clone()
    }
}

/// Turns the cells of `pattern`, which has just been read, into the true cells. `by_origin` is what
/// such a file holds if it has no comment on that, where the program that wrote it is known. This
/// asks if it matters and nothing says.
pub fn make_true(source: Source, pattern: &mut Pattern, by_origin: Option<Holding>) -> Result<()> {
    if !can_be_held_in_two_ways(pattern) {
        return Ok(());
    }
    let by_comment = [Holding::TrueCells, Holding::Differences]
        .into_iter()
        .find(|holding| pattern.comments().any(|comment| comment == holding.comment()));
    if let Some(holding) = by_comment {
        pattern.description.retain_comments(|comment| comment != holding.comment());
    }
    let by_choice = match source.options.choice.read_as {
        Some(ReadAs::TrueCells) => Some(Holding::TrueCells),
        Some(ReadAs::Differences) => Some(Holding::Differences),
        _ => None,
    };
    match by_comment.or(by_choice).or(by_origin) {
        Some(Holding::Differences) => pattern.cells = held_in_the_other_way(pattern),
        None if pattern.rule_spec().rule.is_background_alive(pattern.generation) => {
            let doubt = "under B0 the background is alive here, and the file does not say whether \
                         its cells are the live ones or those that differ from that";
            let answers = [
                Answer::read_as(ReadAs::Differences, "a file from Golly"),
                Answer::read_as(
                    ReadAs::TrueCells,
                    "the live cells, as lifeboard used to save them",
                ),
            ];
            return Err(Question::new(doubt, answers).into());
        }
        _ => {}
    }
    Ok(())
}
