//! Writes a rule in its canonical notation, and tells what a pattern file needs to know of it.

use std::fmt;

use super::{Family, Notation, Rule, Table, map};
use crate::life::Neighbourhood;

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with_suffix = |table: &Table, suffix: &str| {
            let start = if *table == Table::CONWAY { "Life".into() } else { two_states(table) };
            start + suffix
        };
        f.write_str(&match &self.0 {
            Family::TwoStates(table) => two_states(table),
            Family::Generations(table, states) => generations(table, *states),
            Family::History(table) => with_suffix(table, "History"),
            Family::Super(table) => with_suffix(table, "Super"),
            Family::Investigator(table) => with_suffix(table, "Investigator"),
            Family::File(file) => file.name.clone(),
            Family::Range(rule) => rule.spelling.as_given.clone(),
        })
    }
}

fn two_states(table: &Table) -> String {
    match table.notation() {
        Notation::Wolfram => {
            let births = Neighbourhood::all().filter(|&it| !it.is_alive() && table.next(it));
            let number = births.fold(0, |number, it| number | 1 << Notation::wolfram_case(it));
            format!("W{number}")
        }
        Notation::Map(neighbours) => map::write(table, neighbours),
        _ => format!("B{}/S{}{}", half(table, false), half(table, true), suffix(table)),
    }
}

fn generations(table: &Table, states: u16) -> String {
    match table.notation() {
        Notation::Wolfram => format!("{}/{states}", map::write(table, Neighbourhood::MOORE)),
        Notation::Map(neighbours) => format!("{}/{states}", map::write(table, neighbours)),
        _ => format!("{}/{}/{states}{}", half(table, true), half(table, false), suffix(table)),
    }
}

/// Returns the terms for survival if `alive`, or else for birth.
fn half(table: &Table, alive: bool) -> String {
    table.terms(alive).collect()
}

/// Returns the letter that names the neighbourhood, if it needs one.
fn suffix(table: &Table) -> &'static str {
    match table.notation() {
        Notation::VonNeumann => "V",
        Notation::Hexagonal => "H",
        _ => "",
    }
}

impl Rule {
    /// Returns the rule as it is written into a file, which Golly should be able to read.
    pub(super) fn for_a_file(&self) -> String {
        match &self.0 {
            Family::Range(rule) => rule.spelling.for_golly.clone(),
            _ => self.to_string(),
        }
    }

    /// Returns the text of the rule's file, if it must be saved along with a pattern so that the
    /// pattern can be opened where that file is missing.
    pub(crate) fn text_to_carry(&self) -> Option<&str> {
        let Family::File(file) = &self.0 else { return None };
        file.text_to_carry.as_deref()
    }

    /// Returns the first line of colours or names in the rule's file that could not be read.
    pub(crate) fn unread_line(&self) -> Option<&str> {
        let Family::File(file) = &self.0 else { return None };
        file.unread_line.as_deref()
    }

    /// Returns whether the rule is written with its range, as Larger than Life is. Golly and MCell
    /// treat such a rule apart from the others, even if the range is 1.
    pub(crate) fn is_written_with_a_range(&self) -> bool {
        matches!(self.0, Family::Range(_))
    }
}
