//! The built-in patterns. A test proves what each one is said to do.

use std::fmt;

use crate::life::count::grouped;
use crate::life::text::{name_key, quoted};
use crate::life::{Error, Pattern, Result};
use Behaviour::{Gun, Methuselah, Oscillator, Puffer, Rake, Replicator, Spaceship, StillLife};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Behaviour {
    StillLife,
    Oscillator { period: u64 },
    Spaceship { speed: &'static str },
    Methuselah { lifespan: u64 },
    Gun { period: u64 },
    Puffer { period: u64 },
    Rake { period: u64 },
    Replicator { period: u64 },
}

impl Behaviour {
    /// Whether it spreads, so that on a small torus it would soon run into itself.
    #[cfg(feature = "app")]
    pub fn needs_room(self) -> bool {
        matches!(
            self,
            Methuselah { .. } | Gun { .. } | Puffer { .. } | Rake { .. } | Replicator { .. }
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
            Replicator { period } => write!(f, "replicator, period {period}"),
        }
    }
}

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub behaviour: Behaviour,
    pub about: &'static str,
    cells: &'static str,
    /// `None` for a pattern of Life, which runs under whatever rule is at hand.
    rule: Option<&'static str>,
}

impl Entry {
    const fn under(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub fn pattern(&self) -> Pattern {
        let header = self.rule.map(|rule| format!("x = 0, y = 0, rule = {rule}\n"));
        let text = header.unwrap_or_default() + self.cells;
        let mut pattern: Pattern = text.parse().expect("the tests read every entry");
        pattern.description.set_name(self.name);
        pattern.description.add_comment(&self.behaviour.to_string());
        pattern.description.add_comment(self.about);
        pattern
    }
}

impl Pattern {
    /// A classic, such as `glider` or `Gosper glider gun`, with its middle at (0,0). Case, blanks
    /// and hyphens don't matter. The few that are not for Conway's rule have their own [rule](Pattern::rule).
    ///
    /// # Errors
    ///
    /// If the name is not among [`Pattern::built_in_names`].
    pub fn built_in(name: &str) -> Result<Self> {
        find(name).map(Entry::pattern).ok_or_else(|| unknown_name(name, nearest(name, &[])))
    }

    /// The names that [`Pattern::built_in`] knows. Later releases may add to them.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        ENTRIES.iter().map(|entry| entry.name)
    }
}

const SHORT_NAMES: [(&str, &str); 8] = [
    ("lwss", "lightweight spaceship"),
    ("mwss", "middleweight spaceship"),
    ("hwss", "heavyweight spaceship"),
    ("gosper", "Gosper glider gun"),
    ("gospergun", "Gosper glider gun"),
    ("glidergun", "Gosper glider gun"),
    ("eater", "eater 1"),
    ("figure8", "figure eight"),
];

pub fn could_be_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "-_'’".contains(c))
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let key = Some(name_key(name)).filter(|_| could_be_name(name))?;
    let key =
        SHORT_NAMES.iter().find(|(short, _)| *short == key).map_or(key, |(_, name)| name_key(name));
    ENTRIES.iter().find(|entry| name_key(entry.name) == key)
}

/// The name that may have been meant, of the built-in ones and the `others`.
pub fn nearest(name: &str, others: &[&'static str]) -> Option<&'static str> {
    let key = name_key(name);
    let names = || ENTRIES.iter().map(|entry| entry.name).chain(others.iter().copied());
    let distance = |name: &&str| strsim::damerau_levenshtein(&key, &name_key(name));
    let closest = names().min_by_key(distance).filter(|name| 3 * distance(name) <= key.len() + 1);
    let has_it = |name: &&str| key.len() > 2 && name_key(name).contains(&key);
    closest.filter(|name| distance(name) <= 2).or_else(|| names().find(has_it)).or(closest)
}

pub fn unknown_name(name: &str, nearest: Option<&str>) -> Error {
    let hint = nearest.map(|name| format!(": did you mean `{name}`?")).unwrap_or_default();
    Error::invalid(format!("no pattern is called {}{hint}", quoted(name)))
}

/// The entries that mention every one of the words, those with them in the name first.
#[cfg(feature = "app")]
pub fn search(words: &str) -> Vec<&'static Entry> {
    let mentions =
        |text: &str| words.split_whitespace().all(|word| name_key(text).contains(&name_key(word)));
    let exact = find(words).map(|entry| entry.name);
    let matches = |entry: &&Entry| {
        Some(entry.name) == exact
            || mentions(&format!("{} {} {}", entry.name, entry.behaviour, entry.about))
    };
    let mut found: Vec<&Entry> = ENTRIES.iter().filter(matches).collect();
    found.sort_by_key(|entry| (Some(entry.name) != exact, !mentions(entry.name)));
    found
}

const fn entry(
    name: &'static str,
    behaviour: Behaviour,
    about: &'static str,
    cells: &'static str,
) -> Entry {
    Entry { name, behaviour, about, cells, rule: None }
}

#[rustfmt::skip]
pub static ENTRIES: &[Entry] = &[
    entry("glider", Spaceship { speed: "c/4 diagonal" }, "Five cells that walk. Start here.",
        "bo$2bo$3o!"),
    entry("lightweight spaceship", Spaceship { speed: "c/2 orthogonal" }, "The smallest ship that flies straight.",
        "o2bo$4bo$o3bo$b4o!"),
    entry("middleweight spaceship", Spaceship { speed: "c/2 orthogonal" }, "A cell longer, with a spark on its back.",
        "2bo$o3bo$5bo$o4bo$b5o!"),
    entry("heavyweight spaceship", Spaceship { speed: "c/2 orthogonal" }, "The longest of the family that flies alone.",
        "2b2o$o4bo$6bo$o5bo$b6o!"),
    entry("loafer", Spaceship { speed: "c/7 orthogonal" }, "Nudges a loaf along, in no hurry.",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    entry("copperhead", Spaceship { speed: "c/10 orthogonal" }, "Small, slow, and overlooked until 2016.",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    entry("weekender", Spaceship { speed: "2c/7 orthogonal" }, "Two steps in seven: it moves at weekends.",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
    entry("Canada goose", Spaceship { speed: "c/4 diagonal" }, "A glider with a long tail in tow.",
        "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!"),
    entry("Schick engine", Spaceship { speed: "c/2 orthogonal" }, "Two ships that drag a flickering exhaust.",
        "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!"),

    entry("Gosper glider gun", Gun { period: 30 }, "The first proof that a pattern can grow for ever.",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    entry("Simkin glider gun", Gun { period: 120 }, "A few blocks that pass a Herschel back and forth.",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),

    entry("R-pentomino", Methuselah { lifespan: 1103 }, "Five cells, a thousand generations of chaos.",
        "b2o$2o$bo!"),
    entry("acorn", Methuselah { lifespan: 5206 }, "Seven cells that grow into a forest of 633.",
        "bo$3bo$2o2b3o!"),
    entry("diehard", Methuselah { lifespan: 130 }, "Struggles on, then vanishes without a trace.",
        "6bo$2o$bo3b3o!"),
    entry("B-heptomino", Methuselah { lifespan: 148 }, "Lunges forward; it drives many puffers.",
        "ob2o$3o$bo!"),
    entry("pi-heptomino", Methuselah { lifespan: 173 }, "A symmetric burst seen in most soups.",
        "3o$obo$obo!"),
    entry("Herschel", Methuselah { lifespan: 128 }, "The signal that Life's circuits carry.",
        "o$3o$obo$2bo!"),
    entry("century", Methuselah { lifespan: 103 }, "Lasts just over a hundred generations.",
        "2b2o$3o$bo!"),
    entry("thunderbird", Methuselah { lifespan: 243 }, "Two lines that spread a pair of wings.",
        "3o2$bo$bo$bo!"),
    entry("multum in parvo", Methuselah { lifespan: 3933 }, "Much in little: seven cells on a slant.",
        "3b3o$2bo2bo$bo$o!"),
    entry("rabbits", Methuselah { lifespan: 17331 }, "Nine cells that multiply accordingly.",
        "o3b3o$3o2bo$bo!"),
    entry("bunnies", Methuselah { lifespan: 17332 }, "Rabbits, one generation younger.",
        "o5bo$2bo3bo$2bo2bobo$bobo!"),

    entry("puffer train", Puffer { period: 140 }, "Two ships escort an engine that belches debris.",
        "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"),
    entry("blinker puffer", Puffer { period: 8 }, "Lays a neat row of blinkers.",
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"),
    entry("space rake", Rake { period: 20 }, "A flying gun: its exhaust is gliders.",
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"),
    entry("block layer", Puffer { period: 288 }, "Ten cells, the fewest that can grow for ever.",
        "6bo$4bob2o$4bobo$4bo$2bo$obo!"),

    entry("blinker", Oscillator { period: 2 }, "Three in a row, the smallest thing that blinks.",
        "3o!"),
    entry("toad", Oscillator { period: 2 }, "Two rows that puff out and draw back.",
        "b3o$3o!"),
    entry("beacon", Oscillator { period: 2 }, "Two blocks whose facing corners flash.",
        "2o$2o$2b2o$2b2o!"),
    entry("clock", Oscillator { period: 2 }, "Seems to turn, but only rocks.",
        "2bo$obo$bobo$bo!"),
    entry("pulsar", Oscillator { period: 3 }, "Large and symmetric, yet common in soups.",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    entry("caterer", Oscillator { period: 3 }, "Twelve cells that serve up a spark.",
        "2bo$o3b4o$o3bo$o$3bo$b2o!"),
    entry("mold", Oscillator { period: 4 }, "A loaf with something growing on it.",
        "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"),
    entry("pinwheel", Oscillator { period: 4 }, "A hand that turns inside a fixed case.",
        "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o!"),
    entry("octagon", Oscillator { period: 5 }, "A ring that breathes in and out.",
        "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    entry("fumarole", Oscillator { period: 5 }, "A vent that lets off a puff at the top.",
        "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"),
    entry("unix", Oscillator { period: 6 }, "Two blocks that keep eating the same meal.",
        "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"),
    entry("figure eight", Oscillator { period: 8 }, "Two squares, corner to corner.",
        "3o$3o$3o$3b3o$3b3o$3b3o!"),
    entry("Kok's galaxy", Oscillator { period: 8 }, "Four arms that whirl outwards.",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    entry("tumbler", Oscillator { period: 14 }, "Turns itself upside down and back.",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    entry("pentadecathlon", Oscillator { period: 15 }, "What a row of ten cells turns into.",
        "2bo4bo$2ob4ob2o$2bo4bo!"),
    entry("queen bee shuttle", Oscillator { period: 30 }, "Leaves a beehive at each turn, for a block to eat.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    entry("twin bees shuttle", Oscillator { period: 46 }, "Two B-heptominoes that fly to and fro.",
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"),

    entry("block", StillLife, "The commonest thing that a soup leaves.", "2o$2o!"),
    entry("beehive", StillLife, "Six cells in a ring; often comes in fours.", "b2o$o2bo$b2o!"),
    entry("loaf", StillLife, "A beehive with one corner pushed out.", "b2o$o2bo$bobo$2bo!"),
    entry("boat", StillLife, "The only still life of five cells.", "2o$obo$bo!"),
    entry("ship", StillLife, "A boat with two bows. It goes nowhere.", "2o$obo$b2o!"),
    entry("tub", StillLife, "Four cells round an empty one.", "bo$obo$bo!"),
    entry("pond", StillLife, "Eight cells round an empty block.", "b2o$o2bo$o2bo$b2o!"),
    entry("snake", StillLife, "Two hooks that hold each other in check.", "2obo$ob2o!"),
    entry("eater 1", StillLife, "Swallows a glider and heals itself.", "2o$obo$2bo$2b2o!"),

    entry("HighLife replicator", Replicator { period: 12 }, "Under HighLife it copies itself, again and again.",
        "2b3o$bo2bo$o3bo$o2bo$3o!").under("HighLife"),
    entry("bomber", Spaceship { speed: "c/6 diagonal" }, "Under HighLife: a replicator that a blinker tames.",
        "bo$bo$bo3$3bo$2b2o$bobo$3o2$6b3o$5bobo$5b2o$5bo!").under("HighLife"),
    entry("flying T", Spaceship { speed: "c/5 orthogonal" }, "Under tlife, four cells are a spaceship.",
        "3o$bo!").under("tlife"),
    entry("tlife hook", Oscillator { period: 160 }, "Under tlife, seven cells take a long way round.",
        "2o$2o$bo$bo$bo!").under("tlife"),
    entry("moon", Spaceship { speed: "c orthogonal" }, "Under Seeds it flies at the speed of light.",
        "bo$o$o$bo!").under("Seeds"),
    entry("Just Friends glider", Spaceship { speed: "c/6 diagonal" }, "Under Just Friends, three cells are enough.",
        "2o2$bo!").under("Just Friends"),
    entry("crawler", Spaceship { speed: "c/8 diagonal" }, "The glider of the rule 2x2.",
        "bo$3o$2b2o$2bo$bo!").under("2x2"),
    entry("Morley puffer", Puffer { period: 170 }, "Under Morley, ten cells that creep and lay eggs.",
        "4o$o2bo$b2o$b2o!").under("Morley"),
    entry("honeycomb spinner", Oscillator { period: 12 }, "Under Hexagonal Life, with six neighbours a cell.",
        "obo$obo$2bo$bo!").under("Hexagonal Life"),
    entry("brain wave", Spaceship { speed: "c orthogonal" }, "Under Brian's Brain: two cells fire, and two rest.",
        "2A$2B!").under("Brian's Brain"),
    entry("brain spinner", Oscillator { period: 3 }, "Under Brian's Brain, one of the few things that stay.",
        "2.B$B2A$.2AB$.B!").under("Brian's Brain"),
    entry("Star Wars station", Oscillator { period: 12 }, "Under Star Wars, a wall with sparks that circle it.",
        "2.A$C3A$B.A$.A!").under("Star Wars"),
    entry("bug", Spaceship { speed: "5c/6 orthogonal" }, "Under Bosco's rule, a hollow body that crawls.",
        "4b3o$2b7o$10o$5o4bo$5o4b2o$5o4b2o$5o4bo$10o$2b7o$4b3o!").under("Bosco's rule"),
    entry("Bosco", Oscillator { period: 166 }, "The bug of its own rule that turns round and back.",
        "2b5o$b7o$b8o$4ob5o$3o3b4o$2o5b4o$2o4b4o$bo3b5o$b2ob5o$3b4o$4bo!").under("Bosco's rule"),
    entry("WireWorld clock", Oscillator { period: 14 }, "Under WireWorld, a loop that sends out electrons.",
        ".BA4C$C6.8CBA12CBA$.6C24.C$31.C$8.11CAB10C$7.C$7.B$8.A12CBA9C!").under("WireWorld"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GameOfLife;

    #[test]
    fn every_built_in_pattern_does_what_it_says() {
        for Entry { name, behaviour, rule, .. } in ENTRIES {
            let pattern = Pattern::built_in(name).unwrap();
            let mut game = GameOfLife::from_pattern(&pattern).unwrap();
            if let Replicator { period } = *behaviour {
                game.advance(period).unwrap();
                let copies = pattern.moved(-2, -2).unwrap().union(&pattern.moved(2, 2).unwrap());
                assert_eq!(game.to_pattern().cells, copies.cells);
                continue;
            }
            let analysis = game.analyze(30_000).unwrap();
            let verdict = analysis.to_string().to_lowercase();
            match *behaviour {
                Methuselah { lifespan } => {
                    assert_eq!(analysis.settled_at(), Some(lifespan), "{name}")
                }
                Gun { period } | Puffer { period } | Rake { period } => {
                    assert!(verdict.starts_with(&behaviour.to_string()), "{name}: {verdict}");
                    assert_eq!(analysis.period(), Some(period), "{name}");
                }
                _ if rule.is_some() => assert_eq!(verdict, behaviour.to_string(), "{name}"),
                _ => {
                    assert_eq!(verdict, behaviour.to_string(), "{name}");
                    let census: Vec<_> =
                        analysis.census().iter().map(|entry| entry.label()).collect();
                    assert_eq!(census, [*name]);
                    assert_eq!(analysis.facts().and_then(|facts| facts.name()), Some(*name));
                }
            }
        }
    }
}
