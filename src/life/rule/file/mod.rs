//! Golly's rule files: a table or a tree of transitions, with colours and names for the states.

mod table;
mod tree;

use std::collections::BTreeMap;

use table::TransitionTable;
use tree::Tree;

use super::block::StateBlock;
use crate::life::text::{printable, quoted};
use crate::life::{Allowance, Error, Result};

/// A rule that has been read from a file. `colours` and `names` are those of its states.
#[derive(PartialEq, Eq, Hash)]
pub struct RuleFile {
    pub(crate) name: String,
    /// How many states a cell can be in.
    pub states: u16,
    pub(crate) colours: BTreeMap<u8, [u8; 3]>,
    pub(crate) names: BTreeMap<u8, String>,
    /// The text of the file, if it must be saved along with a pattern so that the pattern can be
    /// opened where the file is missing.
    pub text_to_carry: Option<String>,
    /// The first line of colours or names that could not be read.
    pub unread_line: Option<String>,
    transitions: Transitions,
}

#[derive(PartialEq, Eq, Hash)]
enum Transitions {
    Table(TransitionTable),
    Tree(Tree),
}

/// The lines of a section that hold anything, without their comments. They are slices of the file.
type SectionLines<'a> = Vec<&'a str>;

impl RuleFile {
    pub(crate) fn next(&self, block: &StateBlock) -> u8 {
        match &self.transitions {
            Transitions::Table(table) => table.next(block),
            Transitions::Tree(tree) => tree.next(block),
        }
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(&self.transitions, Transitions::Table(table) if table.neighbours() == 6)
    }

    /// Reads the rule whose text is `part`. Errors give their line and column within `text`, which
    /// is the file as the user sees it. The two must be slices of one string, and usually `part`
    /// lies within `text`. Returns `None` if `part` has neither a table nor a tree.
    pub fn read(name: &str, text: &str, part: &str, allowance: &Allowance) -> Result<Option<Self>> {
        // The lines are listed in vectors, which may have room for twice as many.
        allowance.spend(2 * part.lines().count() * size_of::<&str>())?;
        let sections = sections(part);
        // A line of the description may look like a heading, such as "@TREE is not used here". So a
        // heading that is alone on its line is preferred to one that is not.
        let with_transitions = sections
            .iter()
            .filter(|(heading, _)| ["@TABLE", "@TREE"].contains(&first_word(heading)));
        let alone = with_transitions.clone().find(|(heading, _)| *heading == first_word(heading));
        let found = alone.or(with_transitions.clone().next());
        let Some((heading, lines)) = found else { return Ok(None) };
        let (states, transitions) = if first_word(heading) == "@TABLE" {
            table::read(text, heading, lines, allowance)
                .map(|(states, it)| (states, Transitions::Table(it)))?
        } else {
            tree::read(text, heading, lines).map(|(states, it)| (states, Transitions::Tree(it)))?
        };
        let mut file = Self {
            // Any of these would end the name early in the header of a pattern.
            name: printable(name).replace([' ', ':', ',', '$', '!', '='], "_"),
            states,
            colours: BTreeMap::default(),
            names: BTreeMap::default(),
            text_to_carry: None,
            unread_line: None,
            transitions,
        };
        if file.next(&StateBlock::default()) != 0 {
            let cause =
                "this rule gives birth to cells that have no neighbours, which is not supported";
            return Err(Error::unsupported(cause).at_part(text, heading));
        }
        file.take_looks_from(part);
        Ok(Some(file))
    }

    pub(crate) fn carrying(self, text_to_carry: Option<String>) -> Self {
        Self { text_to_carry, ..self }
    }

    /// Takes the colours and the names of states from `text`, each unless the rule has some
    /// already. A line that can't be read is only noted, since no cell depends on it.
    pub fn take_looks_from(&mut self, text: &str) {
        for (heading, lines) in sections(text) {
            let add = match first_word(heading) {
                "@COLORS" if self.colours.is_empty() => Self::add_colours,
                "@NAMES" if self.names.is_empty() => Self::add_name,
                _ => continue,
            };
            for line in lines {
                // A line of words is a description, which these sections often have.
                if add(self, line).is_none() && line.starts_with(|c: char| c.is_ascii_digit()) {
                    self.unread_line.get_or_insert_with(|| printable(line));
                }
            }
        }
    }

    fn add_name(&mut self, line: &str) -> Option<()> {
        let (state, name) = line.split_once([' ', '\t'])?;
        self.names.insert(state.parse().ok()?, printable(name.trim()));
        Some(())
    }

    /// Reads a line of `@COLORS`, or returns `None` if it can't. Four numbers are a state with its
    /// red, green and blue. Six are two colours, between which the states from 1 to the last are
    /// spread evenly. Any further numbers are ignored.
    fn add_colours(&mut self, line: &str) -> Option<()> {
        let numbers: Vec<u8> =
            line.split_whitespace().map_while(|it| it.parse::<u8>().ok()).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b, ..] => {
                let steps = i32::from(self.states - 2).max(1);
                for state in 1..self.states {
                    let between = |(from, to): (u8, u8)| {
                        (i32::from(from)
                            + (i32::from(to) - i32::from(from)) * i32::from(state - 1) / steps)
                            as u8
                    };
                    self.colours
                        .insert(state as u8, [(r, last_r), (g, last_g), (b, last_b)].map(between));
                }
            }
            [state, r, g, b, ..] => _ = self.colours.insert(state, [r, g, b]),
            _ => return None,
        }
        Some(())
    }
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or(line)
}

/// Splits `text` into its sections, each with the line that is its heading.
fn sections(text: &str) -> Vec<(&str, SectionLines<'_>)> {
    let mut sections: Vec<(&str, SectionLines)> = Vec::new();
    for line in text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()) {
        if line.starts_with('@') {
            sections.push((line, Vec::new()));
        } else if let Some((_, lines)) = sections.last_mut().filter(|_| !line.is_empty()) {
            lines.push(line);
        }
    }
    sections
}

/// Reads `word`, a slice of `text`, as a number from `least` to `most`.
fn number(text: &str, word: &str, what: &str, [least, most]: [usize; 2]) -> Result<usize> {
    word.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        let cause = format!("expected {what} from {least} to {most}, not {}", quoted(word.trim()));
        Error::invalid(cause).at_part(text, word.trim_start())
    })
}
