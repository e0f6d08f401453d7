//! Noticing a replicator by its population.
//!
//! The copies of a replicator destroy each other where they meet. So the population climbs,
//! collapses to that of the two outermost copies, and climbs twice as high. Chaos does not do that,
//! since its ash stays, and nor does an oscillator, since its peaks are all alike.

/// A collapse is a fall of the population to its peak divided by this.
const COLLAPSE: u64 = 3;
/// This many collapses, each from a peak half as high again as the last, are taken for a
/// replicator.
const COLLAPSES: u32 = 3;

/// Counts the collapses in the population of one soup.
pub struct ReplicationWatch {
    /// The highest population since the last collapse.
    peak: u64,
    /// A collapse from a lower peak does not count.
    least_peak: u64,
    collapses: u32,
}

impl ReplicationWatch {
    /// Starts to watch a soup that has this many `cells`. The first peak must be at least four
    /// times that, so that the dying down of the soup's own first burst does not count as a
    /// collapse.
    pub fn new(cells: usize) -> Self {
        Self { peak: 0, least_peak: 4 * cells as u64, collapses: 0 }
    }

    /// Takes the next `population`, and returns whether there is a replicator.
    pub fn sees_one(&mut self, population: u64) -> bool {
        self.peak = self.peak.max(population);
        if self.peak >= self.least_peak && population <= self.peak / COLLAPSE {
            *self = Self { peak: 0, least_peak: self.peak * 3 / 2, collapses: self.collapses + 1 };
        }
        self.collapses >= COLLAPSES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replicator_is_seen_and_a_large_oscillator_or_a_puffer_is_not() {
        let seen_at = |population: fn(u64) -> u64| {
            let mut watch = ReplicationWatch::new(128);
            (0..10_000).find(|&look| watch.sees_one(population(look)))
        };
        assert_eq!(seen_at(|look| 100 + (20 << look.count_ones())), Some(128));
        assert_eq!(seen_at(|look| 100 + look % 50 * 100), None);
        assert_eq!(seen_at(|look| 100 + 5 * look + look % 12 * 30), None);
    }
}
