use std::fmt;
use std::str::FromStr;

use super::text::{name_key, quoted};
use super::{Error, Neighbourhood, Result, Size};

/// Which cells are born and which survive, by their number of live neighbours.
///
/// ```
/// use lifeboard::Rule;
///
/// let high_life = Rule::from_fn(|alive, n| n == 3 || n == if alive { 2 } else { 6 });
/// assert_eq!(high_life, "B36/S23".parse()?);
/// assert_eq!(high_life, "HighLife".parse()?);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: Counts,
    survival: Counts,
}

/// A set of neighbour counts: bit n stands for n neighbours.
type Counts = u16;

/// Rules by their common names. Where two share a rule, the first is the one shown.
pub const NAMED_RULES: [(&str, &str); 19] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Replicator", "B1357/S1357"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("Amoeba", "B357/S1358"),
];

const SUPPORTED: &str = "lifeboard runs birth/survival rules such as B3/S23 or HighLife";

/// The clause of the rule that decides a cell's next state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Underpopulation,
    Survival,
    Overcrowding,
    Reproduction,
    StaysDead,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const fn conway() -> Self {
        Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 }
    }

    /// The rule under which a cell lives on if `next(alive, live_neighbours)` says so.
    ///
    /// The function is asked once about each of the 18 cases, so it costs nothing while running.
    pub fn from_fn(mut next: impl FnMut(bool, u8) -> bool) -> Self {
        let mut counts = |alive| (0..=8).filter(|&n| next(alive, n)).map(|n| 1 << n).sum();
        Self { birth: counts(false), survival: counts(true) }
    }

    /// Whether the middle cell is alive in the next generation.
    pub(crate) fn next(&self, neighbourhood: Neighbourhood) -> bool {
        self.next_by_count(neighbourhood.is_alive(), neighbourhood.live_neighbours())
    }

    /// The rule as the table that [`Rule::from_fn`] takes. This is for compiling the rule to a
    /// circuit and for spelling it out; to decide a cell, use [`Rule::next`].
    pub(crate) fn next_by_count(&self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    /// Birth from no neighbours, which fills all empty space at once.
    pub(crate) fn has_b0(&self) -> bool {
        self.next(Neighbourhood::default())
    }

    /// Whether the cell might be born if some, but not all, of its live neighbours were taken away.
    pub(crate) fn may_give_birth_with_fewer(&self, neighbourhood: Neighbourhood) -> bool {
        (1..neighbourhood.live_neighbours()).any(|fewer| self.next_by_count(false, fewer))
    }

    /// Why the middle cell will be alive or dead.
    pub(crate) fn cause(&self, neighbourhood: Neighbourhood) -> Cause {
        self.cause_by_count(neighbourhood.is_alive(), neighbourhood.live_neighbours())
    }

    /// The rule under which the next generation is exactly the cells that have this `cause`.
    pub(crate) fn selecting(&self, cause: Cause) -> Self {
        Self::from_fn(|alive, neighbours| self.cause_by_count(alive, neighbours) == cause)
    }

    /// A death counts as underpopulation if the cell has fewer neighbours than any that survives.
    fn cause_by_count(&self, alive: bool, neighbours: u8) -> Cause {
        let too_few = u32::from(neighbours) < self.survival.trailing_zeros();
        match (alive, self.next_by_count(alive, neighbours)) {
            (true, true) => Cause::Survival,
            (true, false) if too_few => Cause::Underpopulation,
            (true, false) => Cause::Overcrowding,
            (false, true) => Cause::Reproduction,
            (false, false) => Cause::StaysDead,
        }
    }

    pub(crate) fn name(&self) -> Option<&'static str> {
        let notation = self.to_string();
        NAMED_RULES.iter().find(|(_, rule)| *rule == notation).map(|(name, _)| *name)
    }

    fn from_name(name: &str) -> Option<Self> {
        let key = name_key(name);
        let key = if key == "conwayslife" { "life" } else { &key };
        let (_, notation) = NAMED_RULES.iter().find(|(name, _)| name_key(name) == key)?;
        Self::from_notation(notation)
    }

    fn from_notation(text: &str) -> Option<Self> {
        let text: String = text.to_ascii_uppercase().split_whitespace().collect();
        let (first, second) = text
            .split_once('/')
            .or_else(|| {
                let start = text.get(1..)?.find(['B', 'S'])? + 1;
                Some(text.split_at(start))
            })
            .or_else(|| text.starts_with(['B', 'S']).then_some((&text, "")))?;
        // With no letters, survival comes first.
        let birth_first = first.starts_with('B') || second.starts_with('S');
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        let counts = |half: &str, letter: char| {
            let digits = half.strip_prefix(letter).unwrap_or(half);
            digits.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
        };
        Some(Self { birth: counts(birth, 'B')?, survival: counts(survival, 'S')? })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::conway()
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads `B36/S23`, `23/36` (survival first) or a common name such as `HighLife`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        Self::from_notation(text).or_else(|| Self::from_name(text)).ok_or_else(|| {
            match foreign_family(text) {
                Some(family) => Error::unsupported(format!(
                    "{} is {family}, which is not supported: {SUPPORTED}",
                    quoted(text)
                )),
                None => Error::invalid(format!(
                    "{} is not a known rule: {SUPPORTED}, with neighbour counts from 0 to 8",
                    quoted(text)
                )),
            }
        })
    }
}

fn foreign_family(text: &str) -> Option<&'static str> {
    let upper = text.to_ascii_uppercase();
    let numbered = |letter: char| {
        upper
            .strip_prefix(letter)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let suffixed =
        |suffix: &str| upper.strip_suffix(suffix).is_some_and(|rest| rest.parse::<Rule>().is_ok());
    let hensel_letters = upper.chars().all(|c| "012345678BS/_-ACEIJKNQRTWYZ".contains(c));
    if text.len() > 1000 {
        None
    } else if upper.starts_with("MAP") {
        Some("a MAP rule")
    } else if numbered('W') {
        Some("a one-dimensional Wolfram rule")
    } else if numbered('R') && upper.contains(',') {
        Some("a Larger than Life rule")
    } else if upper.matches('/').count() == 2 || numbered('G') {
        Some("a Generations rule")
    } else if suffixed("V") {
        Some("a rule on the von Neumann neighbourhood")
    } else if suffixed("H") {
        Some("a rule on the hexagonal neighbourhood")
    } else if suffixed("SUPER") {
        Some("a multi-state Super rule")
    } else if hensel_letters && (numbered('B') || numbered('S') || upper.contains('/')) {
        upper.contains(|c| "ACEIJKNQRTWYZ".contains(c)).then_some("a non-totalistic (Hensel) rule")
    } else {
        None
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8)
                .filter(|&n| self.next_by_count(alive, n))
                .map(|n| char::from(b'0' + n))
                .collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// A rule as files spell it, which may name a torus too: `B3/S23:T64,48`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub torus: Option<Size>,
    /// The cells use LifeHistory's states, of which the odd ones are alive.
    pub history: bool,
}

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, edges) = text.split_once(':').unwrap_or((text, ""));
        let rule = rule.trim();
        let history = rule.to_ascii_lowercase().ends_with("history");
        let rule = if history { &rule[..rule.len() - "history".len()] } else { rule };
        Ok(Self { rule: rule.parse()?, torus: parse_edges(edges)?, history })
    }
}

fn parse_edges(text: &str) -> Result<Option<Size>> {
    let edges: String = text.to_ascii_uppercase().split_whitespace().collect();
    let Some(letter) = edges.chars().next() else { return Ok(None) };
    let sides = &edges[letter.len_utf8()..];
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let refused = match (letter, width.parse::<u64>(), height.parse::<u64>()) {
        ('T' | 'P', Ok(0), Ok(0)) => return Ok(None),
        ('T', Ok(0), Ok(_)) | ('T', Ok(_), Ok(0)) => "an infinite cylinder",
        ('T', Ok(width), Ok(height)) => return Size::new(width, height).map(Some),
        ('T', ..) if sides.contains(['+', '-']) => "a shifted torus",
        ('P', ..) => "a bounded plane",
        ('K', ..) => "a Klein bottle",
        ('C', ..) => "a cross-surface",
        ('S', ..) => "a sphere",
        _ => return Err(Error::invalid(format!("{} is not a grid: try :T64,48", quoted(text)))),
    };
    Err(Error::unsupported(format!(
        "{} is {refused}, which is not supported: lifeboard has the infinite plane and the plain \
         torus, as in :T64,48",
        quoted(&format!(":{text}"))
    )))
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        self.torus.map_or(Ok(()), |size| write!(f, ":T{},{}", size.width(), size.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> String {
        text.parse::<RuleSpec>().map_or_else(|error| error.to_string(), |spec| spec.to_string())
    }

    #[test]
    fn every_spelling_of_life_is_life() {
        for text in [
            "B3/S23",
            "b3s23",
            "S23/B3",
            "S23B3",
            "B3/23",
            "23/3",
            "B3 / S32",
            "life",
            "LifeHistory",
        ] {
            assert_eq!(canonical(text), "B3/S23", "{text}");
        }
    }

    #[test]
    fn halves_may_be_empty_and_survival_comes_first() {
        for (text, rule) in [
            ("/2", "B2/S"),
            ("B3", "B3/S"),
            ("3/23", "B23/S3"),
            ("day and night", "B3678/S34678"),
            ("Seeds", "B2/S"),
            ("b3/s23:t8", "B3/S23:T8,8"),
        ] {
            assert_eq!(canonical(text), rule, "{text}");
        }
    }

    #[test]
    fn other_families_and_edges_are_refused_by_name() {
        for (text, name) in [
            ("B2-a/S12", "Hensel"),
            ("345/2/4", "Generations"),
            ("B2/S34H", "hexagonal"),
            ("B2/S3V", "von Neumann"),
            ("W110", "Wolfram"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("B3/S23:K8*,6", "Klein bottle"),
            ("B3/S23:T0,7", "cylinder"),
            ("B3/S23:T12,20+4", "shifted torus"),
            ("B9/S23", "from 0 to 8"),
            ("WireWorld", "not a known rule"),
            ("", "not a known rule"),
        ] {
            assert!(canonical(text).contains(name), "{text}: {}", canonical(text));
        }
    }

    #[test]
    fn named_rules_are_written_canonically() {
        for (name, notation) in NAMED_RULES {
            assert_eq!(canonical(name), notation);
        }
    }
}
