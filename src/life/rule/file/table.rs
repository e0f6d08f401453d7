//! `@TABLE`: a list of transitions, of which the first that matches wins.
//!
//! A line of the file is *expanded* into plain transitions, which have a set of states for each
//! cell. A variable that the line uses more than once must have the same value each time, so there
//! is a transition for each of its values. Each of those is then repeated in every rotation and
//! reflection that the table's symmetries allow.
//!
//! To find the first transition that matches, 256 are tried at a time with a bit for each.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{StateBlock, number};
use crate::life::text::{quoted, strip_keyword};
use crate::life::{Allowance, Error, Result};

/// One bit for each transition of a *group*, which are tried together.
type GroupBits = [u64; 4];
const GROUP: usize = 8 * size_of::<GroupBits>();

const MOST_TRANSITIONS: usize = 1 << 19;
/// A limit on the transitions that are visited while expanding, which may come upon the same one
/// many times.
const MOST_EXPANDED: usize = 1 << 21;

/// What it takes to remember that a transition has been seen.
const BYTES_PER_SEEN_TRANSITION: usize = 110;
const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// For each neighbourhood: its name, its cells, and the symmetries that it allows besides `none`
/// and `permute`. The cells are indices into a block of 3×3 in reading order, with the middle first
/// and then the neighbours clockwise.
const NEIGHBOURHOODS: [(&str, &[usize], &[&str]); 4] = [
    ("vonNeumann", &[4, 1, 5, 7, 3], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    (
        "Moore",
        &[4, 1, 2, 5, 8, 7, 6, 3, 0],
        &["rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"],
    ),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], &["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
    ("oneDimensional", &[4, 3, 5], &["reflect"]),
];

#[derive(PartialEq, Eq, Hash)]
pub struct TransitionTable {
    /// The cells that a transition looks at, as indices into a `StateBlock`, with the middle first.
    places: &'static [usize],
    states: usize,
    /// For each group of transitions, each of the `places` and each state, the transitions that
    /// accept that state in that place.
    accepts: Vec<GroupBits>,
    /// The new state that each transition gives.
    outputs: Vec<u8>,
}

impl TransitionTable {
    /// Returns the next state of the middle cell. If no transition matches, it keeps its state.
    pub fn next(&self, block: &StateBlock) -> u8 {
        let group_size = self.places.len() * self.states;
        for (group, outputs) in self.outputs.chunks(GROUP).enumerate() {
            let accepts = |at: usize| {
                self.accepts
                    [group * group_size + at * self.states + usize::from(block[self.places[at]])]
            };
            // Tables are mostly in the order of the middle cell, which then rules out whole groups.
            let mut matching = accepts(0);
            if matching == GroupBits::default() {
                continue;
            }
            for accepts in (1..self.places.len()).map(accepts) {
                matching = std::array::from_fn(|word| matching[word] & accepts[word]);
            }
            if let Some(word) = matching.iter().position(|&word| word != 0) {
                return outputs[64 * word + matching[word].trailing_zeros() as usize];
            }
        }
        block[self.places[0]]
    }

    pub fn neighbours(&self) -> usize {
        self.places.len() - 1
    }

    /// Adds a transition. `inputs` has the states that it accepts in each of the `places`.
    fn add<'a>(&mut self, inputs: impl Iterator<Item = &'a [u8]>, output: u8) {
        let index = self.outputs.len();
        let group_size = self.places.len() * self.states;
        self.accepts.resize((index / GROUP + 1) * group_size, GroupBits::default());
        for (accepts, states) in
            self.accepts[index / GROUP * group_size..].chunks_mut(self.states).zip(inputs)
        {
            for &state in states {
                accepts[usize::from(state)][index % GROUP / 64] |= 1 << (index % 64);
            }
        }
        self.outputs.push(output);
    }
}

/// Reads a table, and returns it with its number of states. `heading` and `lines` are slices of
/// `text`.
pub fn read<'a>(
    text: &'a str,
    heading: &str,
    lines: &[&'a str],
    allowance: &'a Allowance,
) -> Result<(u16, TransitionTable)> {
    let setting = |name: &str| {
        lines.iter().rev().find_map(|line| value_of(name, line)).ok_or_else(|| {
            Error::invalid(format!("the table has no {name}:")).at_part(text, heading)
        })
    };
    let not_one_of = |word: &str, names: Vec<&str>| {
        Error::invalid(format!("{} is not one of {}", quoted(word), names.join(", ")))
            .at_part(text, word)
    };
    let states = number(text, setting("n_states")?, "a number of states", [2, 256])?;
    let shape = setting("neighborhood")?;
    let symmetry = setting("symmetries")?;
    let found = NEIGHBOURHOODS.into_iter().find(|(name, ..)| *name == shape);
    let (_, places, symmetries) =
        found.ok_or_else(|| not_one_of(shape, NEIGHBOURHOODS.map(|it| it.0).into()))?;
    let symmetries = [&["none", "permute"], symmetries].concat();
    if !symmetries.contains(&symmetry) {
        return Err(not_one_of(symmetry, symmetries));
    }
    let table = TransitionTable { places, states, accepts: Vec::new(), outputs: Vec::new() };
    let mut reader = TableReader {
        text,
        allowance,
        table,
        symmetry,
        variables: FxHashMap::default(),
        sets: Vec::new(),
        set_ids: FxHashMap::default(),
        seen: FxHashSet::default(),
        expanded: 0,
    };
    let is_a_setting = |line: &str| SETTINGS.iter().any(|name| value_of(name, line).is_some());
    for line in lines.iter().filter(|line| !is_a_setting(line) && !line.starts_with("//")) {
        match strip_keyword(line, "var").filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(definition) => reader.define(definition)?,
            None => reader.expand(line)?,
        }
    }
    Ok((states as u16, reader.table))
}

/// Returns the first word after the colon, if `line` gives the setting `name`.
fn value_of<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let value = strip_keyword(line, name)?.trim_start().strip_prefix(':')?;
    Some(value.split_whitespace().next().unwrap_or(value))
}

/// A set of states, given as its index in `TableReader::sets`.
type SetId = u32;

struct TableReader<'a> {
    text: &'a str,
    allowance: &'a Allowance,
    table: TransitionTable,
    symmetry: &'a str,
    /// The states that each variable stands for, in their order.
    variables: FxHashMap<&'a str, Vec<u8>>,
    /// Each distinct set of states so far, sorted. `set_ids` finds the index of one.
    sets: Vec<Vec<u8>>,
    set_ids: FxHashMap<Vec<u8>, SetId>,
    /// The inputs of the transitions so far. A later one with the same inputs would never be
    /// reached.
    seen: FxHashSet<Vec<SetId>>,
    /// The work done so far, which is counted against `MOST_EXPANDED`.
    expanded: usize,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let entries = text.split_once("//").map_or(text, |(entries, _remark)| entries);
    entries.split([',', ' ', '\t', '=', '{', '}', ';']).filter(|word| !word.is_empty())
}

impl<'a> TableReader<'a> {
    /// Returns the states that `word` stands for, which is a variable or the number of one state.
    fn members(&self, word: &str) -> Result<Vec<u8>> {
        let state =
            || number(self.text, word, "a variable, or a state", [0, self.table.states - 1]);
        self.variables.get(word).cloned().map_or_else(|| Ok(vec![state()? as u8]), Ok)
    }

    /// Reads the definition of a variable, such as `a={1,2}`, which is what follows `var`.
    fn define(&mut self, definition: &'a str) -> Result<()> {
        let mut words = words(definition);
        let mut members = Vec::new();
        let name = words.next().unwrap_or(definition);
        for word in words {
            let new: Vec<u8> =
                self.members(word)?.into_iter().filter(|it| !members.contains(it)).collect();
            members.extend(new);
        }
        if members.is_empty() {
            return Err(Error::invalid("a variable needs states, as in var a={1,2}")
                .at_part(self.text, name));
        }
        self.variables.insert(name, members);
        Ok(())
    }

    fn set_id(&mut self, mut states: Vec<u8>) -> SetId {
        states.sort_unstable();
        *self.set_ids.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as SetId - 1
        })
    }

    /// Returns the states and variables of a transition, with the new state last.
    ///
    /// Golly ignores whatever follows the new state, and people write remarks there. But a valid
    /// state or variable that is separated in the same way as the others is no remark. It shows
    /// that the line is for another neighbourhood, which is an error.
    fn entries(&self, line: &'a str) -> Result<Vec<&'a str>> {
        let length = self.table.places.len() + 1;
        let mut entries: Vec<&str> = words(line).collect();
        let first = entries.first().copied().unwrap_or(line);
        // With at most ten states, a transition may be packed into one word, such as `012345`.
        let is_packed = self.table.states <= 10
            && first.bytes().all(|byte| byte.is_ascii_digit())
            && (entries.len() == 1 || first.len() == length)
            && !self.variables.contains_key(first);
        if is_packed {
            entries = (0..first.len()).map(|at| &first[at..=at]).collect();
        }
        let is_one_too_many = |extra: &&str| {
            let offset_in_line = extra.as_ptr().addr() - line.as_ptr().addr();
            let before = &line[..offset_in_line];
            let is_joined =
                is_packed || before.trim_end().ends_with([',', ';']) || !line.contains(',');
            is_joined && self.members(extra).is_ok()
        };
        if entries.len() < length || entries.get(length).is_some_and(is_one_too_many) {
            entries.iter().take(length).try_for_each(|entry| self.members(entry).map(drop))?;
            let cause =
                format!("a transition has {length} entries here, and not {}", entries.len());
            return Err(Error::invalid(cause).at_part(self.text, line));
        }
        entries.truncate(length);
        Ok(entries)
    }

    /// Adds all the transitions that one line of the table stands for.
    fn expand(&mut self, line: &'a str) -> Result<()> {
        let words = self.entries(line)?;
        let text = self.text;
        let length = words.len();
        let fault = |cause: String| Error::invalid(cause).at_part(text, line);
        let members = words.iter().map(|word| self.members(word)).collect::<Result<Vec<_>>>()?;
        let is_used_twice = |word: &str| words.iter().filter(|other| **other == word).count() > 1;
        if members[length - 1].len() > 1 && !is_used_twice(words[length - 1]) {
            return Err(fault("the new state is a variable that is not among the old ones".into()));
        }
        // A variable that is used more than once is *bound*, and each `binding` below is one choice
        // of values for all of those. The order of the transitions decides which wins. As in Golly,
        // the variables are taken in the order of their names, and the first changes fastest.
        let bound: BTreeMap<&str, &[u8]> = words
            .iter()
            .zip(&members)
            .filter(|(it, _)| is_used_twice(it))
            .map(|(word, it)| (*word, &it[..]))
            .collect();
        let bindings = bound.values().fold(1usize, |product, it| product.saturating_mul(it.len()));
        self.count_expanded(bindings, line)?;
        let unbound: Vec<SetId> =
            members.iter().map(|states| self.set_id(states.clone())).collect();
        for mut binding in 0..bindings {
            let mut sets = unbound.clone();
            for (name, values) in &bound {
                let value = self.set_id(vec![values[binding % values.len()]]);
                sets.iter_mut()
                    .zip(&words)
                    .filter(|(_, word)| *word == name)
                    .for_each(|(set, _)| *set = value);
                binding /= values.len();
            }
            let output = self.sets[sets[length - 1] as usize][0];
            for neighbours in images(&sets[1..length - 1], self.symmetry) {
                let inputs = [&sets[..1], &neighbours].concat();
                if !self.seen.contains(&inputs) {
                    let bytes = inputs.len() * self.table.states / 8 + BYTES_PER_SEEN_TRANSITION;
                    self.allowance.spend(bytes).map_err(|error| error.at_part(text, line))?;
                    self.table.add(inputs.iter().map(|&set| &self.sets[set as usize][..]), output);
                    self.seen.insert(inputs);
                }
                self.count_expanded(1, line)?;
            }
        }
        Ok(())
    }

    fn count_expanded(&mut self, more: usize, line: &str) -> Result<()> {
        self.expanded = self.expanded.saturating_add(more);
        if self.expanded <= MOST_EXPANDED && self.table.outputs.len() <= MOST_TRANSITIONS {
            return Ok(());
        }
        let cause = "with this line the table expands past the limit of 2^19 transitions, or 2^21 \
                     with repeats";
        Err(Error::limit(cause).at_part(self.text, line))
    }
}

/// Returns the orders of `neighbours` that `symmetry` treats alike.
fn images(neighbours: &[SetId], symmetry: &str) -> Vec<Vec<SetId>> {
    if symmetry == "permute" {
        let mut sorted = neighbours.to_vec();
        sorted.sort_unstable();
        return std::iter::successors(Some(sorted), |order| next_permutation(order)).collect();
    }
    // The number of rotations is the digit in a name such as `rotate4`.
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let mut mirrored = neighbours.to_vec();
    // A mirror leaves the northern neighbour, which comes first, where it is. The one-dimensional
    // neighbourhood has only west and east, and swaps them.
    mirrored[usize::from(neighbours.len() > 2)..].reverse();
    let ways = [Some(neighbours.to_vec()), symmetry.contains("reflect").then_some(mirrored)];
    let turned = |mut order: Vec<SetId>| {
        (0..turns).map(move |_| {
            order.rotate_left(neighbours.len() / turns);
            order.clone()
        })
    };
    ways.into_iter().flatten().flat_map(turned).collect()
}

/// Returns the arrangement of the same items that comes next in dictionary order, or `None` after
/// the last.
fn next_permutation(order: &[SetId]) -> Option<Vec<SetId>> {
    let pivot = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = order.to_vec();
    next.swap(pivot, order.iter().rposition(|&item| item > order[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
