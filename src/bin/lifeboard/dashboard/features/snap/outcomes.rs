//! The reactions that have been found, gathered into one entry for each outcome.
//!
//! An eater does the same to a glider anywhere along its lane. So an entry has all those places,
//! and *slides* from one to the next.

use std::sync::Arc;

use lifeboard::analysis::reactions::{Reaction, Way};
use lifeboard::life::{Point, Rule};
use rustc_hash::FxHashMap;

use super::effect::Effect;
use super::row::Row;
use super::search::Finds;
use crate::collection::{self, SearchText};

pub struct Outcomes {
    /// The place that was asked about.
    near: Point,
    rule: Rule,
    entries: Vec<Entry>,
    /// The index of the entry for each part's name, effect and way of touching.
    indices: FxHashMap<(String, Arc<Effect>, Way), usize>,
}

struct Entry {
    effect: Arc<Effect>,
    text: SearchText,
    /// The places, with the earliest hit first.
    reactions: Vec<Reaction>,
    /// The one that is nearest to the place that was asked about.
    nearest: Reaction,
    /// The one that the user has slid to.
    slid_to: Option<Reaction>,
}

impl Outcomes {
    pub fn new(near: Point, rule: Rule) -> Self {
        Self { near, rule, entries: Vec::new(), indices: FxHashMap::default() }
    }

    pub fn count(&self) -> u64 {
        self.entries.len() as u64
    }

    pub fn add(&mut self, (effect, reactions): Finds) {
        let effect = Arc::new(effect);
        let first = &reactions[0];
        let key = (first.part.name.clone(), Arc::clone(&effect), first.way);
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.entries.push(Entry::new(effect, first));
            self.entries.len() - 1
        });
        let entry = &mut self.entries[index];
        let candidates = reactions.iter().chain([&entry.nearest]);
        let nearest = candidates.min_by_key(|it| (distance(it, self.near), along_the_path(it)));
        entry.nearest = nearest.unwrap_or(first).clone();
        entry.reactions.extend(reactions);
        entry.reactions.sort_by_key(along_the_path);
    }

    /// Returns the rows that `filter` lets through. They are grouped by effect, with those of most
    /// use first, and otherwise the nearest.
    pub fn rows(&self, filter: &str) -> Vec<Row> {
        let texts = Vec::from_iter(self.entries.iter().map(|entry| &entry.text));
        let mut found = collection::search(filter, &texts);
        let mut nearest: FxHashMap<&str, i64> = FxHashMap::default();
        for Entry { effect, nearest: reaction, .. } in &self.entries {
            let least = nearest.entry(&effect.words).or_insert(i64::MAX);
            *least = distance(reaction, self.near).min(*least);
        }
        found.sort_by_cached_key(|&index| {
            let Entry { effect, nearest: reaction, .. } = &self.entries[index];
            let in_its_group =
                (distance(reaction, self.near), along_the_path(reaction), reaction.way);
            (effect.rank, nearest[&*effect.words], &effect.words, in_its_group)
        });
        found.into_iter().map(|index| self.row(index)).collect()
    }

    /// Moves the entry of `row` by so many `steps` along its path, as far as that goes.
    pub fn slide(&mut self, row: &Row, steps: isize) {
        let entry = &mut self.entries[row.entry];
        let place = entry.position().saturating_add_signed(steps).min(entry.reactions.len() - 1);
        entry.slid_to = Some(entry.reactions[place].clone());
    }

    fn row(&self, index: usize) -> Row {
        let entry = &self.entries[index];
        Row {
            entry: index,
            effect: Arc::clone(&entry.effect),
            reaction: entry.shown().clone(),
            position: entry.position(),
            places: entry.reactions.len(),
            rule: self.rule.clone(),
        }
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = (&Effect, &Reaction)> {
        self.entries.iter().flat_map(|it| it.reactions.iter().map(|place| (&*it.effect, place)))
    }
}

impl Entry {
    fn new(effect: Arc<Effect>, first: &Reaction) -> Self {
        let words = [&effect.words, &first.part.name].into_iter().chain(&effect.objects);
        Self {
            text: SearchText::new([].into_iter(), words.map(String::as_str)),
            effect,
            reactions: Vec::new(),
            nearest: first.clone(),
            slid_to: None,
        }
    }

    fn shown(&self) -> &Reaction {
        self.slid_to.as_ref().unwrap_or(&self.nearest)
    }

    fn position(&self) -> usize {
        self.reactions.iter().position(|it| it == self.shown()).unwrap_or(0)
    }
}

/// Returns the square of the distance from the part to `near`.
fn distance(reaction: &Reaction, near: Point) -> i64 {
    let Point { x, y } = reaction.middle() - near;
    x * x + y * y
}

fn along_the_path(reaction: &Reaction) -> (u64, Point) {
    (reaction.hit_at(), reaction.middle())
}
