//! A *haul*, which is apgsearch's word for what a search has found. Hauls add up to the same in any
//! order.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::class;
use super::{Coverage, SoupId, SoupSymmetry};
use crate::analysis::objects::names;
use crate::life::{Error, Pattern, Result, Rule};

/// How many sample soups are kept for each kind of object.
const SAMPLES: usize = 5;
/// How many of the longest-lived soups are kept.
pub const LONGEST: usize = 10;

/// All that has been found in some soups of one rule and one symmetry.
#[derive(Debug, Clone, PartialEq)]
pub struct Haul {
    /// The rule that the soups are run under.
    pub rule: Rule,
    /// The symmetry that the soups are made with.
    pub symmetry: SoupSymmetry,
    /// The ids of the soups that have been searched.
    pub coverage: Coverage,
    /// What has been found, by apgcode.
    pub kinds: FxHashMap<String, ObjectCount>,
    /// The soups that took longest to settle, longest first.
    pub longest: Vec<Lifespan>,
    /// The soups that did not settle into a census, sorted. None of their objects are counted.
    pub unresolved: Vec<SoupId>,
}

/// How often one kind of object has been found, and in which soups.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ObjectCount {
    /// How many have been found in all.
    pub count: u64,
    /// The first soups that give this object.
    pub samples: Vec<SoupId>,
}

/// A soup, and the generation at which it settles.
#[derive(Debug, Clone, PartialEq)]
pub struct Lifespan {
    /// The id of the soup.
    pub soup: SoupId,
    /// The first generation that belongs to its fate.
    pub settled_at: u64,
}

impl Haul {
    /// Makes a haul of no soups.
    pub fn new(rule: Rule, symmetry: SoupSymmetry) -> Self {
        Self {
            rule,
            symmetry,
            coverage: Coverage::default(),
            kinds: FxHashMap::default(),
            longest: Vec::new(),
            unresolved: Vec::new(),
        }
    }

    /// Counts an object that `soup` has given. Soups must be counted in their order.
    pub(crate) fn count(&mut self, apgcode: &str, count: u64, soup: &SoupId) {
        let kind = match self.kinds.get_mut(apgcode) {
            Some(kind) => kind,
            None => self.kinds.entry(apgcode.to_owned()).or_default(),
        };
        kind.count += count;
        if kind.samples.len() < SAMPLES && kind.samples.last() != Some(soup) {
            kind.samples.push(soup.clone());
        }
    }

    /// Enters `lifespans` in the list of the longest-lived soups, and cuts it back to its length.
    /// Of two that are equal, the lower id comes first.
    pub(crate) fn rank(&mut self, lifespans: impl IntoIterator<Item = Lifespan>) {
        self.longest.extend(lifespans);
        self.longest.sort_by_key(|it| (Reverse(it.settled_at), it.soup.clone()));
        self.longest.truncate(LONGEST);
    }

    /// Returns the shortest lifespan in the list of the longest-lived, or 0 while the list is not
    /// full. A soup that settles sooner can't get into it any more.
    pub(crate) fn shortest_ranked(&self) -> u64 {
        self.longest.get(LONGEST - 1).map_or(0, |last| last.settled_at)
    }

    /// Adds another haul to this one. It is refused if it is of another rule or symmetry, or has a
    /// soup that this has too.
    pub fn add(&mut self, other: Self) -> Result<()> {
        other.check_is_of(&self.rule, self.symmetry)?;
        if let Some(id) = other.coverage.ranges().iter().find_map(|it| self.coverage.shared_id(it))
        {
            return Err(Error::invalid(format!(
                "the ranges overlap: the soup {id} would count twice"
            )));
        }
        other.coverage.ranges().iter().for_each(|range| self.coverage.add(range.clone()));
        for (apgcode, ObjectCount { count, samples }) in other.kinds {
            let kind = self.kinds.entry(apgcode).or_default();
            kind.count = kind.count.saturating_add(count);
            kind.samples.extend(samples);
            kind.samples.sort();
            kind.samples.truncate(SAMPLES);
        }
        self.rank(other.longest);
        self.unresolved.extend(other.unresolved);
        self.unresolved.sort();
        Ok(())
    }

    /// Returns whether the haul is of this rule and this symmetry.
    pub fn is_of(&self, rule: &Rule, symmetry: SoupSymmetry) -> bool {
        (&self.rule, self.symmetry) == (rule, symmetry)
    }

    fn check_is_of(&self, rule: &Rule, symmetry: SoupSymmetry) -> Result<()> {
        if self.is_of(rule, symmetry) {
            return Ok(());
        }
        let (what, own, other) = match self.rule == *rule {
            true => ("symmetry", self.symmetry.to_string(), symmetry.to_string()),
            false => ("rule", self.rule.to_string(), rule.to_string()),
        };
        Err(Error::invalid(format!(
            "this result's {what} is {own}, and can't be mixed with {other}"
        )))
    }

    /// Returns the number of objects of all kinds together.
    pub fn objects(&self) -> u64 {
        self.kinds.values().map(|kind| kind.count).fold(0, u64::saturating_add)
    }

    /// Returns the objects with their apgcodes, the commonest first.
    pub fn commonest_first(&self) -> Vec<(&str, &ObjectCount)> {
        let mut kinds: Vec<_> =
            self.kinds.iter().map(|(code, kind)| (code.as_str(), kind)).collect();
        kinds.sort_unstable_by_key(|&(apgcode, kind)| (Reverse(kind.count), apgcode));
        kinds
    }

    /// Returns the common name of an object under the haul's rule, if it has one.
    pub fn name_of(&self, apgcode: &str) -> Option<&'static str> {
        names::of(apgcode, &self.rule)
    }

    /// Returns the speed of a spaceship under the haul's rule, such as `c/4 diagonal`.
    pub fn speed_of(&self, apgcode: &str) -> Option<String> {
        class::speed(apgcode, &self.rule)
    }

    /// Returns the cells of a soup, such as one of the samples, with the haul's rule.
    pub fn soup(&self, id: &SoupId) -> Pattern {
        let mut soup = self.symmetry.pattern(&id.to_string());
        soup.set_rule(self.rule.clone());
        soup
    }

    /// Returns the text by which a user asks for `soup` as a seed.
    pub fn seed(&self, soup: &SoupId) -> String {
        self.symmetry.seed(&soup.to_string())
    }
}
