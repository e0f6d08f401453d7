//! The search for reactions, as it is asked about catalysts: still lifes and oscillators that are
//! hit by the seed, and survive.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::part::{Part, PartKind};
use super::reaction::Reaction;
use super::search::ReactionSearch;
use crate::analysis::objects::census::CensusEntry;
use crate::engine::Resources;
use crate::life::text::quoted;
use crate::life::{Cells, Error, Pattern, Result, Rule};

/// The built-in patterns that are tried if no part is named.
const COMMON_PARTS: [&str; 10] = [
    "eater 1",
    "block",
    "beehive",
    "boat",
    "tub",
    "loaf",
    "eater 2",
    "Snark",
    "pentadecathlon",
    "buckaroo",
];

/// A part in a place where it is hit, and is whole again afterwards.
///
/// ```
/// use lifeboard::{GameOfLife, Pattern};
///
/// let glider = GameOfLife::from_pattern(&Pattern::built_in("glider")?)?;
/// let found = glider.catalysts(&[Pattern::built_in("eater 1")?], 20)?;
/// let eater = found.iter().find(|it| it.objects().is_empty()).unwrap();
///
/// let mut game = glider.clone();
/// game.stamp(&eater.pattern())?;
/// game.advance(eater.recovered_at() + 10)?;
/// assert_eq!(game.population(), 7);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Catalyst(pub(super) Reaction);

impl Catalyst {
    /// Returns the name of the part.
    pub fn part(&self) -> &str {
        &self.0.part.name
    }

    /// Returns the part as it is to be added to the seed.
    pub fn pattern(&self) -> Pattern {
        self.0.cells().into()
    }

    /// Returns the first generation at which the seed and the part have affected each other.
    pub fn hit_at(&self) -> u64 {
        self.0.hit_at()
    }

    /// Returns the generation from which the part is whole again. If it is hit over and over, as by
    /// a gun, this is its first recovery.
    pub fn recovered_at(&self) -> u64 {
        self.0.recovered_at().expect("a catalyst recovers")
    }

    /// Returns what is left besides the part, which is nothing if it has eaten everything. If the
    /// part has become a piece of an oscillator or a gun, this is the census of the whole.
    pub fn objects(&self) -> &[CensusEntry] {
        &self.0.outcome.objects
    }
}

impl Part {
    /// Refuses cells that are no still life or oscillator under `rule`.
    pub fn catalyst(name: &str, cells: &Cells, rule: &Rule, resources: &Resources) -> Result<Self> {
        Self::of_kind(PartKind::Catalyst, name, cells, rule, resources)?.ok_or_else(|| {
            Error::invalid(format!(
                "{} is no still life or oscillator under {rule}, so it can't be whole again in its \
                 place",
                quoted(name)
            ))
        })
    }

    /// Returns those of the common catalysts and reflectors that are still lifes or oscillators
    /// under `rule`. It is an error if there are none.
    pub fn common_catalysts(rule: &Rule, resources: &Resources) -> Result<Vec<Self>> {
        let mut parts = Vec::new();
        for name in COMMON_PARTS {
            let cells = Pattern::built_in(name)?.cells;
            parts.extend(Self::of_kind(PartKind::Catalyst, name, &cells, rule, resources)?);
        }
        let none = format!("none of the common catalysts is stable under {rule}: give a part");
        Some(parts).filter(|parts| !parts.is_empty()).ok_or_else(|| Error::invalid(none))
    }
}

impl ReactionSearch {
    /// Returns every placement in which one of the `parts`, which are catalysts, is hit and
    /// survives. They come part by part, with the earliest hit first.
    pub fn catalysts(&self, parts: Vec<Part>) -> Result<Vec<Catalyst>> {
        let mut all = Vec::new();
        let mut listed = FxHashSet::default();
        for part in parts {
            let found = Mutex::new(Vec::new());
            self.place(&Arc::new(part), &|reactions| {
                found.lock().unwrap_or_else(PoisonError::into_inner).extend(reactions);
            })?;
            let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
            // Two of the parts may be the same thing.
            found.retain(|reaction| listed.insert(reaction.cells()));
            found.sort_by_cached_key(|it| (it.hit_at(), Vec::from_iter(it.cells().points())));
            all.extend(found.into_iter().map(Catalyst));
        }
        Ok(all)
    }
}
