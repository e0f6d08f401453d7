//! Past boards that make stepping back quick.

use lifeboard::engine::Snapshot;

const MOST_CHECKPOINTS: usize = 256;

/// Saved boards from which a run can be computed again. When there are too many, they are thinned
/// out so that they lie close together near the present and further apart away from it.
pub struct Checkpoints {
    /// The checkpoints with their sizes in bytes, in order of generation.
    kept: Vec<(Snapshot, usize)>,
    /// The most bytes that the checkpoints may take together.
    budget: usize,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self { kept: Vec::new(), budget }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn latest_up_to(&self, generation: u64) -> Option<&Snapshot> {
        self.kept
            .iter()
            .map(|(snapshot, _)| snapshot)
            .rfind(|snapshot| snapshot.generation <= generation)
    }

    pub fn forget_from(&mut self, generation: u64) {
        self.kept.retain(|(snapshot, _)| snapshot.generation < generation);
    }

    pub fn add(&mut self, snapshot: Snapshot, bytes: usize) {
        let present = snapshot.generation;
        if let Err(place) = self.kept.binary_search_by_key(&present, |(kept, _)| kept.generation) {
            self.kept.insert(place, (snapshot, bytes));
        }
        while self.kept.len() > MOST_CHECKPOINTS
            || self.kept.iter().map(|(_, bytes)| bytes).sum::<usize>() > self.budget
        {
            self.kept.remove(self.least_missed(present));
        }
    }

    /// Returns the index of the checkpoint to drop. It is the one for which the gap between its
    /// neighbours, divided by its distance from `present`, is smallest. The last is dropped only if
    /// it is the only one.
    fn least_missed(&self, present: u64) -> usize {
        let generation = |index: usize| self.kept[index].0.generation;
        let loss = |&index: &usize| {
            let before = index.checked_sub(1).map_or(0, generation);
            (generation(index + 1) - before) as f64
                / (generation(index).abs_diff(present) + 1) as f64
        };
        (0..self.kept.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lifeboard::engine::Board;

    #[test]
    fn a_long_run_keeps_to_the_budget_and_covers_near_and_far() {
        let mut checkpoints = Checkpoints::new(40 * 1000);
        for generation in 0..20_000 {
            checkpoints.add(
                Snapshot {
                    board: Board::Plane(Default::default()),
                    rule: Default::default(),
                    generation,
                },
                1000,
            );
        }
        assert_eq!(checkpoints.kept.len(), 40);
        for ago in [1, 10, 100, 1000, 10_000] {
            let nearest = checkpoints.latest_up_to(20_000 - ago).unwrap().generation;
            assert!(20_000 - nearest <= 2 * ago, "{ago}: {nearest}");
        }
    }
}
