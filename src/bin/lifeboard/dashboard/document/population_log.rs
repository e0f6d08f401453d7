//! The population over time, for the chart.

use std::ops::RangeInclusive;

use lifeboard::engine::Snapshot;

const MOST_SAMPLES: usize = 1024;
/// The cells of a board with more bytes than this take too long to count by state.
const LARGEST_BOARD_TO_COUNT: usize = 1 << 20;

/// Returns how many cells are in each state that occurs. The list is empty under a rule with two
/// states, and for a large board.
pub fn count_by_state(Snapshot { board, rule, .. }: &Snapshot) -> Vec<(u8, u128)> {
    let is_counted = rule.states() > 2 && board.bytes() <= LARGEST_BOARD_TO_COUNT;
    let groups = is_counted.then(|| board.cells().by_state());
    groups.into_iter().flatten().map(|(state, cells)| (state, cells.population())).collect()
}

/// The population at one generation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    pub generation: u64,
    pub population: u128,
    /// The cells in state 1, in state 2, and in all the higher states, if they were counted.
    pub by_state: [u128; 3],
}

impl Sample {
    pub fn new(generation: u64, population: u128, counts: &[(u8, u128)]) -> Self {
        let mut by_state = [0; 3];
        counts.iter().for_each(|&(state, cells)| by_state[usize::from(state.min(3)) - 1] += cells);
        Self { generation, population, by_state }
    }

    pub fn of(snapshot: &Snapshot) -> Self {
        Self::new(snapshot.generation, snapshot.living(), &count_by_state(snapshot))
    }
}

/// The population over a whole run. Each sample is the exact count at one generation, and never an
/// average. When there are more than `MOST_SAMPLES`, they are thinned out to about half as many.
#[derive(Debug, Clone)]
pub struct PopulationLog {
    /// There is always at least one sample. All but the last are at least `spacing` apart.
    samples: Vec<Sample>,
    spacing: u64,
    /// The sample with the greatest population. It is kept here even if it is thinned out of
    /// `samples`.
    peak: Sample,
    /// Whether every generation has been counted, which makes the peak the true one.
    is_complete: bool,
}

impl PopulationLog {
    pub fn new(first: Sample) -> Self {
        Self { samples: vec![first], spacing: 1, peak: first, is_complete: true }
    }

    pub fn span(&self) -> RangeInclusive<u64> {
        self.samples[0].generation..=self.samples[self.samples.len() - 1].generation
    }

    pub fn peak(&self) -> Sample {
        self.peak
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Adds a sample. If the log already spans its generation, the sample is not stored, but it may
    /// still raise the peak, since a jump may have passed over that generation.
    pub fn add(&mut self, sample: Sample) {
        let Sample { generation, population, .. } = sample;
        let end = *self.span().end();
        if population > self.peak.population && generation >= *self.span().start() {
            self.peak = sample;
        }
        if generation <= end {
            return;
        }
        self.is_complete &= generation == end + 1;
        // The last sample is always the newest. It stays only if it is far enough from the one
        // before it.
        if let [.., before, last] = self.samples[..]
            && last.generation - before.generation < self.spacing
        {
            self.samples.pop();
        }
        self.samples.push(sample);
        if self.samples.len() > MOST_SAMPLES {
            self.spacing = (2 * (generation - self.span().start()) / MOST_SAMPLES as u64).max(2);
            let mut due = 0;
            let spacing = self.spacing;
            self.samples.retain(|sample| {
                let keep = sample.generation >= due || sample.generation == generation;
                due = if keep { sample.generation + spacing } else { due };
                keep
            });
        }
    }

    /// Drops the samples from `generation` on, because the run takes another course there. It must
    /// be after the start.
    pub fn forget_from(&mut self, generation: u64) {
        let was_counted = self.is_complete && *self.span().end() + 1 >= generation;
        self.samples
            .truncate(self.samples.partition_point(|sample| sample.generation < generation).max(1));
        // The true peak is still known if it came before the cut, or if no samples have been
        // thinned out.
        self.is_complete = was_counted && (self.spacing == 1 || self.peak.generation < generation);
        if self.peak.generation >= generation {
            self.peak = self
                .samples
                .iter()
                .copied()
                .fold(self.samples[0], |a, b| if b.population > a.population { b } else { a });
        }
    }

    /// Returns the least and the greatest `count` of the whole run.
    pub fn range_of(&self, count: impl Fn(&Sample) -> u128) -> (u128, u128) {
        let counts = self.samples.iter().chain([&self.peak]).map(count);
        counts.fold((u128::MAX, 0), |(least, most), it| (least.min(it), most.max(it)))
    }

    /// Returns the greatest `count` in the generations from `from` to `to`. The values at the two
    /// ends are interpolated between the samples on either side.
    pub fn most_in(&self, from: f64, to: f64, count: impl Fn(&Sample) -> u128) -> f64 {
        let first_from = |generation: f64| {
            self.samples.partition_point(|sample| (sample.generation as f64) < generation)
        };
        let interpolated = |generation: f64| {
            let next = first_from(generation).min(self.samples.len() - 1);
            let a = self.samples[next.saturating_sub(1)];
            let b = self.samples[next];
            let gap = (b.generation - a.generation).max(1) as f64;
            let share = ((generation - a.generation as f64) / gap).clamp(0.0, 1.0);
            count(&a) as f64 + (count(&b) as f64 - count(&a) as f64) * share
        };
        let later = &self.samples[first_from(from)..];
        let within = later.iter().take_while(|sample| sample.generation as f64 <= to);
        let peak = Some(&self.peak).filter(|peak| (from..=to).contains(&(peak.generation as f64)));
        let populations = within.chain(peak).map(|sample| count(sample) as f64);
        populations.chain([interpolated(from), interpolated(to)]).fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_log_stays_small_and_keeps_its_span_and_peak() {
        let mut populations = PopulationLog::new(Sample::new(0, 1, &[]));
        (1..=100_000).for_each(|generation| {
            populations.add(Sample::new(generation, if generation == 777 { 50 } else { 9 }, &[]))
        });
        assert!(populations.samples.len() <= MOST_SAMPLES && populations.is_complete());
        assert_eq!((populations.span(), populations.peak().generation), (0..=100_000, 777));
        let most_in = |from, to| populations.most_in(from, to, |sample| sample.population);
        assert_eq!((most_in(700.0, 800.0), most_in(5e4, 6e4)), (50.0, 9.0));
        populations.add(Sample::new(100_002, 9, &[]));
        assert!(!populations.is_complete());
        populations.add(Sample::new(100_001, 60, &[]));
        assert_eq!(populations.peak().generation, 100_001);
    }
}
