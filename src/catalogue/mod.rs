//! The built-in patterns, and finding them by name. The patterns themselves are in `entries.rs`,
//! and a test checks that each one behaves as its entry says.

mod entries;

use std::fmt;

pub use entries::ENTRIES;

use crate::format::ReadingChoice;
use crate::life::count::grouped;
use crate::life::text::{name_key, quoted};
use crate::life::{Error, Pattern, Result, Rule};
use Behaviour::{
    Gun, Methuselah, Oscillator, Puffer, Rake, Replicator, Spaceship, Spreader, StillLife,
};

/// What a built-in pattern does when it is run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Behaviour {
    /// It never changes.
    StillLife,
    /// It repeats in its place.
    Oscillator {
        /// The generations after which it repeats.
        period: u64,
    },
    /// It repeats, and moves.
    Spaceship {
        /// Its speed and direction, as in `c/4 diagonal`.
        speed: &'static str,
    },
    /// It is small, and takes long to settle.
    Methuselah {
        /// The generation at which it settles.
        lifespan: u64,
    },
    /// It stays in its place, and sends out spaceships.
    Gun {
        /// The generations after which its core repeats.
        period: u64,
    },
    /// It moves, and leaves objects behind.
    Puffer {
        /// The generations after which its engine repeats.
        period: u64,
    },
    /// It moves, and sends out spaceships.
    Rake {
        /// The generations after which its engine repeats.
        period: u64,
    },
    /// It makes copies of itself.
    Replicator {
        /// The generations after which there are two.
        period: u64,
    },
    /// It grows with no period, and has this population at generation 100.
    Spreader {
        /// The number of live cells at generation 100.
        population: u128,
    },
}

impl Behaviour {
    /// Returns the kind of pattern, without its period or any other figure.
    pub fn kind(self) -> &'static str {
        match self {
            StillLife => "still life",
            Oscillator { .. } => "oscillator",
            Spaceship { .. } => "spaceship",
            Methuselah { .. } => "methuselah",
            Gun { .. } => "gun",
            Puffer { .. } => "puffer",
            Rake { .. } => "rake",
            Replicator { .. } => "replicator",
            Spreader { .. } => "spreader",
        }
    }
    /// Returns whether it spreads, so that on a small torus it would soon run into itself.
    pub fn needs_room(self) -> bool {
        matches!(
            self,
            Methuselah { .. }
                | Gun { .. }
                | Puffer { .. }
                | Rake { .. }
                | Replicator { .. }
                | Spreader { .. }
        )
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            StillLife => f.write_str("still life"),
            Oscillator { period } => write!(f, "oscillator, period {period}"),
            Spaceship { speed } => write!(f, "spaceship, {speed}"),
            Methuselah { lifespan } => write!(f, "methuselah, lifespan {}", grouped(lifespan)),
            Gun { period } => write!(f, "gun, period {period}"),
            Puffer { period } => write!(f, "puffer, period {period}"),
            Rake { period } => write!(f, "rake, period {period}"),
            Spreader { population } => write!(f, "spreads, {} cells at 100", grouped(population)),
            Replicator { period } => write!(f, "replicator, period {period}"),
        }
    }
}

/// An entry of the catalogue.
#[derive(Debug)]
pub struct BuiltInPattern {
    /// The name by which Life users know it.
    pub name: &'static str,
    /// What it does when it is run.
    pub behaviour: Behaviour,
    /// A short description, for people to read.
    pub about: &'static str,
    /// The cells, as RLE with no header.
    cells: &'static str,
    /// The rule that it needs. This is `None` for a pattern of Life, which runs under whatever rule
    /// is at hand.
    pub rule: Option<&'static str>,
    /// For a part of a circuit, the cells of a glider or a Herschel on its way in.
    input: Option<&'static str>,
}

impl BuiltInPattern {
    /// Returns the entry with `rule` as the rule that it needs.
    const fn under(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Returns the entry with `input` as the signal that it takes.
    const fn taking(self, input: &'static str) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Returns a shorter name that is understood too, such as `lwss`.
    pub fn short_name(&self) -> Option<&'static str> {
        SHORT_NAMES.iter().find(|(_, name)| *name == self.name).map(|(short, _)| *short)
    }

    /// Returns the rule under which it behaves as it is said to.
    pub fn own_rule(&self) -> Rule {
        self.rule.map(read_rule).unwrap_or_default()
    }

    /// Returns the cells as a pattern that has the entry's name, with its behaviour and its
    /// description as comments.
    pub fn pattern(&self) -> Pattern {
        let rule = self.rule.map(read_rule);
        let choice = ReadingChoice { rule, ..ReadingChoice::default() };
        let mut pattern = Pattern::from_bytes_as(self.cells.as_bytes(), choice)
            .expect("the tests read every entry");
        pattern.description.set_name(self.name);
        pattern.description.add_comment(&self.behaviour.to_string());
        pattern.description.add_comment(self.about);
        if let Some(input) = self.input {
            pattern.description.add_comment(&format!("To see it work, add the cells {input}"));
        }
        pattern
    }
}

fn read_rule(name: &str) -> Rule {
    name.parse().expect("the tests read every rule")
}

impl Pattern {
    /// Returns a classic pattern, such as `glider` or `Gosper glider gun`, with its middle at
    /// (0,0). Case, blanks and hyphens don't matter. The few that are not for Conway's rule have
    /// their own [rule](Pattern::rule).
    ///
    /// # Errors
    ///
    /// If the name is not among [`Pattern::built_in_names`].
    pub fn built_in(name: &str) -> Result<Self> {
        find(name)
            .map(BuiltInPattern::pattern)
            .ok_or_else(|| unknown_name(name, nearest(name, &[])))
    }

    /// Returns the names that [`Pattern::built_in`] knows. Later releases may add to them.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        ENTRIES.iter().map(|entry| entry.name)
    }
}

/// Other names for some entries, each with the entry's full name. The short name must be written as
/// `name_key` would give it, in lower-case letters and digits.
const SHORT_NAMES: [(&str, &str); 14] = [
    ("lwss", "lightweight spaceship"),
    ("mwss", "middleweight spaceship"),
    ("hwss", "heavyweight spaceship"),
    ("gosper", "Gosper glider gun"),
    ("gospergun", "Gosper glider gun"),
    ("glidergun", "Gosper glider gun"),
    ("eater", "eater 1"),
    ("bouncer", "p8 bouncer"),
    ("bumper", "p8 bumper"),
    ("ccsemisnark", "semi-Snark"),
    ("period46gun", "p46 gun"),
    ("newgun", "p46 gun"),
    ("octagon", "octagon 2"),
    ("figure8", "figure eight"),
];

/// Returns the names of the entries, and then their short names.
pub fn all_names() -> impl Iterator<Item = &'static str> {
    Pattern::built_in_names().chain(SHORT_NAMES.map(|(short, _)| short))
}

/// Returns whether `text` has only characters that a name might have. Names are compared without
/// their punctuation, so this check keeps a path such as `./glider` from being taken for one.
pub fn could_be_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "-_'’".contains(c))
}

/// Returns the entry with this name or short name. Case, blanks and hyphens don't matter.
pub fn find(name: &str) -> Option<&'static BuiltInPattern> {
    let key = Some(name_key(name)).filter(|_| could_be_name(name))?;
    let key =
        SHORT_NAMES.iter().find(|(short, _)| *short == key).map_or(key, |(_, name)| name_key(name));
    ENTRIES.iter().find(|entry| name_key(entry.name) == key)
}

/// Returns the name that may have been meant, of the built-in ones and the `others`.
///
/// The first choice is the closest name, if it is within two typos. The second is a name that
/// contains `name`, and the last is the closest name with more typos. The closest name counts only
/// if it has no more than about one typo for every three letters of `name`.
pub fn nearest(name: &str, others: &[&'static str]) -> Option<&'static str> {
    let key = name_key(name);
    let names = || ENTRIES.iter().map(|entry| entry.name).chain(others.iter().copied());
    let distance = |name: &&str| strsim::damerau_levenshtein(&key, &name_key(name));
    let closest = names().min_by_key(distance).filter(|name| 3 * distance(name) <= key.len() + 1);
    let has_it = |name: &&str| key.len() > 2 && name_key(name).contains(&key);
    closest.filter(|name| distance(name) <= 2).or_else(|| names().find(has_it)).or(closest)
}

/// Returns the error for a name that no pattern has, which suggests `nearest` if there is one.
pub fn unknown_name(name: &str, nearest: Option<&str>) -> Error {
    let hint = nearest.map(|name| format!(": did you mean `{name}`?")).unwrap_or_default();
    Error::invalid(format!("no pattern is called {}{hint}", quoted(name)))
}

/// Returns the entries that mention every one of the words. An entry that the words name exactly
/// comes first, and then those that have all the words in their name.
pub fn search(words: &str) -> Vec<&'static BuiltInPattern> {
    let mentions =
        |text: &str| words.split_whitespace().all(|word| name_key(text).contains(&name_key(word)));
    let exact = find(words).map(|entry| entry.name);
    let matches = |entry: &&BuiltInPattern| {
        Some(entry.name) == exact
            || mentions(&format!("{} {} {}", entry.name, entry.behaviour, entry.about))
    };
    let mut found: Vec<&BuiltInPattern> = ENTRIES.iter().filter(matches).collect();
    found.sort_by_key(|entry| (Some(entry.name) != exact, !mentions(entry.name)));
    found
}

#[cfg(test)]
pub(crate) mod tests;
