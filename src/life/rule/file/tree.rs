//! `@TREE`: a decision tree that looks at one cell of the block at each level.
//!
//! After the settings, each line of the section is a node: its level, and then an entry for each
//! state that the cell may have. At level 1 an entry is the new state. At a higher level it is the
//! number of an earlier node of the level below, counted from 0. The last node is the root.

use super::{StateBlock, number};
use crate::life::text::strip_keyword;
use crate::life::{Error, Result};

const SETTINGS: [&str; 3] = ["num_states", "num_neighbors", "num_nodes"];

/// The places in a [`StateBlock`] that are looked at, from the root down.
const FOUR_NEIGHBOURS: &[usize] = &[1, 3, 5, 7, 4];
const EIGHT_NEIGHBOURS: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

#[derive(PartialEq, Eq, Hash)]
pub struct Tree {
    places: &'static [usize],
    /// The children of all nodes, one for each state. An entry is where a node of the next level
    /// starts, or at the last level the new state.
    entries: Vec<u32>,
    /// Where the root's entries start in `entries`.
    root: u32,
}

impl Tree {
    pub fn next(&self, block: &StateBlock) -> u8 {
        let descend =
            |node: u32, &place: &usize| self.entries[node as usize + usize::from(block[place])];
        self.places.iter().fold(self.root, descend) as u8
    }
}

/// Reads a tree, and returns it with its number of states. `heading` and `lines` are slices of
/// `text`.
pub fn read(text: &str, heading: &str, lines: &[&str]) -> Result<(u16, Tree)> {
    let fault = |cause: &str, part: &str| Error::invalid(cause).at_part(text, part);
    let setting = |name: &str, limits| {
        let value = lines.iter().find_map(|line| value_of(name, line));
        number(
            text,
            value.ok_or_else(|| fault(&format!("the tree has no {name}="), heading))?,
            name,
            limits,
        )
    };
    let states = setting("num_states", [2, 256])?;
    let count = setting("num_nodes", [1, 1 << 23])?;
    let places = match setting("num_neighbors", [4, 8])? {
        4 => FOUR_NEIGHBOURS,
        8 => EIGHT_NEIGHBOURS,
        _ => return Err(fault("num_neighbors is 4 or 8", heading)),
    };
    let mut entries = Vec::new();
    let mut levels = Vec::new();
    let is_a_setting = |line: &str| SETTINGS.iter().any(|name| value_of(name, line).is_some());
    for line in lines.iter().filter(|line| !is_a_setting(line)) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.len() != states + 1 {
            return Err(fault("a node is its level, and an entry for each state", line));
        }
        let level = number(text, words[0], "a level", [1, places.len()])?;
        for word in &words[1..] {
            let entry = if level == 1 {
                number(text, word, "a state", [0, states - 1])?
            } else {
                let node =
                    word.parse::<usize>().ok().filter(|&it| levels.get(it) == Some(&(level - 1)));
                states
                    * node
                        .ok_or_else(|| fault("this is no earlier node of the level below", word))?
            };
            entries.push(entry as u32);
        }
        levels.push(level);
    }
    if levels.len() != count || levels.last() != Some(&places.len()) {
        let cause =
            "the tree does not end with its root, after num_nodes nodes: it looks cut short";
        return Err(fault(cause, lines.last().unwrap_or(&heading)));
    }
    Ok((states as u16, Tree { places, root: (entries.len() - states) as u32, entries }))
}

/// Returns what follows the `=`, if `line` gives the setting `name`.
fn value_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    strip_keyword(line, name)?.trim_start().strip_prefix('=')
}
