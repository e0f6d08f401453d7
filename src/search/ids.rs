//! The ids of soups, and sets of them. An id is spelt as a text, its *root*, followed by a number.
//! The soup depends only on that spelling, so ids with different roots can be the same soup.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::life::count::grouped;

/// The id of a soup. Ids sort by their root, and then by their number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SoupId {
    pub(crate) root: Arc<str>,
    /// The number that follows the root.
    pub number: u64,
}

impl fmt::Display for SoupId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.root, self.number)
    }
}

/// Ids that follow each other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SoupIdRange {
    /// The text that each id starts with.
    pub root: Arc<str>,
    /// The numbers that follow it.
    pub numbers: Range<u64>,
}

impl SoupIdRange {
    pub(crate) fn id(&self, number: u64) -> SoupId {
        SoupId { root: self.root.clone(), number }
    }

    /// Returns how many soups the range has.
    pub fn soups(&self) -> u64 {
        self.numbers.end.saturating_sub(self.numbers.start)
    }

    /// Returns a range with the same root and other `numbers`.
    pub fn with(&self, numbers: Range<u64>) -> Self {
        Self { root: self.root.clone(), numbers }
    }

    /// Returns the id among these that is spelt `text`.
    pub fn find(&self, text: &str) -> Option<SoupId> {
        let id = self.id(text.strip_prefix(&*self.root)?.parse().ok()?);
        (self.numbers.contains(&id.number) && id.to_string() == text).then_some(id)
    }

    /// Returns an id that both ranges have, if there is one. Their roots may differ: `run1` with 0
    /// is spelt like `run` with 10.
    pub fn shared_id(&self, other: &Self) -> Option<SoupId> {
        let (short, long) =
            if self.root.len() <= other.root.len() { (self, other) } else { (other, self) };
        // If they share any ids, the first of those is the first id of one of the ranges, or else
        // is where the numbers of `long` gain a digit (10, 100 and so on). So only those are tried.
        let longer_numbers = (1..=u64::MAX.ilog10()).map(|digits| 10_u64.pow(digits));
        let later = longer_numbers.filter(|number| long.numbers.contains(number));
        let firsts = [short, long].map(|range| range.id(range.numbers.start));
        let is_in_both =
            |id: &SoupId| [short, long].iter().all(|it| it.find(&id.to_string()).is_some());
        firsts.into_iter().chain(later.map(|number| long.id(number))).find(is_in_both)
    }
}

impl fmt::Display for SoupIdRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Range { start, end } = self.numbers;
        write!(f, "{} from {} to {}", self.root, grouped(start), grouped(end - 1))
    }
}

/// The set of soups that a search has covered, as ranges of ids. The ranges share no id, and are
/// sorted by root and then by number. Ranges of one root that touch are merged.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Coverage(Vec<SoupIdRange>);

impl Coverage {
    /// Returns the ranges, in their order.
    pub fn ranges(&self) -> &[SoupIdRange] {
        &self.0
    }

    /// Returns how many soups are covered.
    pub fn soups(&self) -> u64 {
        self.0.iter().map(SoupIdRange::soups).fold(0, u64::saturating_add)
    }

    /// Returns the root of the ranges, if they all have the same one.
    pub fn root(&self) -> Option<&Arc<str>> {
        let root = &self.0.first()?.root;
        self.0.iter().all(|range| range.root == *root).then_some(root)
    }

    /// Returns the ranges that are left after skipping those with an earlier root, and those of
    /// `root` whose `numbers.end` is less than `number`. Ranges with later roots are included.
    fn starting_at(&self, root: &str, number: u64) -> &[SoupIdRange] {
        &self.0
            [self.0.partition_point(|range| (&*range.root, range.numbers.end) < (root, number))..]
    }

    /// Returns an id of `range` that is already covered. Two ranges can share an id only if the
    /// root of one is the root of the other followed by digits, or by nothing.
    pub fn shared_id(&self, range: &SoupIdRange) -> Option<SoupId> {
        let root = &*range.root;
        // The first range of the same root may end just where `range` starts, so the second is
        // tried as well.
        let same = self.starting_at(root, range.numbers.start).iter().take(2);
        let longer = self.starting_at(&format!("{root}0"), 0).iter().take_while(|own| {
            own.root
                .strip_prefix(root)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        });
        let shorter = possible_roots(root).flat_map(|shorter| {
            self.starting_at(shorter, 0).iter().take_while(move |own| &*own.root == shorter)
        });
        same.chain(longer).chain(shorter).find_map(|own| own.shared_id(range))
    }

    /// Returns the id that is spelt `text`, if it is covered.
    pub fn find(&self, text: &str) -> Option<SoupId> {
        possible_roots(text).find_map(|root| {
            let number: u64 = text[root.len()..].parse().ok()?;
            self.starting_at(root, number.saturating_add(1)).first()?.find(text)
        })
    }

    /// Adds `range`, which must share no id with those that are there.
    pub fn add(&mut self, mut range: SoupIdRange) {
        if range.soups() == 0 {
            return;
        }
        let later = self.starting_at(&range.root, range.numbers.start);
        let first = self.0.len() - later.len();
        let touches =
            |own: &&SoupIdRange| own.root == range.root && own.numbers.start <= range.numbers.end;
        let touching = later.iter().take_while(touches).count();
        for own in &later[..touching] {
            range.numbers =
                own.numbers.start.min(range.numbers.start)..own.numbers.end.max(range.numbers.end);
        }
        self.0.splice(first..first + touching, [range]);
    }

    /// Returns what lies between two ranges of one root.
    pub fn gaps(&self) -> impl Iterator<Item = SoupIdRange> {
        let pairs = self.0.windows(2).filter(|pair| pair[0].root == pair[1].root);
        pairs.map(|pair| pair[0].with(pair[0].numbers.end..pair[1].numbers.start))
    }

    /// Returns the parts of `wanted` that no range of its root has.
    pub fn missing_from(&self, wanted: &SoupIdRange) -> Vec<SoupIdRange> {
        let mut missing = Vec::new();
        let Range { start: mut next, end } = wanted.numbers.clone();
        let is_within =
            |range: &&SoupIdRange| range.root == wanted.root && range.numbers.start < end;
        for range in self.starting_at(&wanted.root, next).iter().take_while(is_within) {
            missing.push(wanted.with(next..range.numbers.start.min(end)));
            next = next.max(range.numbers.end);
        }
        missing.push(wanted.with(next..end));
        missing.retain(|range| range.soups() > 0);
        missing
    }
}

/// Returns what is left of `text` when one or more of the digits at its end are taken away.
fn possible_roots(text: &str) -> impl Iterator<Item = &str> {
    let shortest = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    (shortest..text.len()).map(|length| &text[..length])
}
