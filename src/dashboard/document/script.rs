//! A run as the few boards that determine all of its generations.

use std::ops::Deref;
use std::sync::Arc;

use crate::engine::Snapshot;

/// A moment that was set and not computed: a seed, an edit, or a change of rule or universe.
#[derive(Debug, Clone)]
pub struct Keyframe(Arc<Snapshot>);

impl Deref for Keyframe {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.0
    }
}

/// Keyframes are compared by identity, since comparing their cells could take long.
impl PartialEq for Keyframe {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The keyframes of a run in order of generation, which determine every generation of it. There is
/// always at least one.
#[derive(Debug, Clone, PartialEq)]
pub struct Script(Vec<Keyframe>);

impl Script {
    pub fn new(seed: Snapshot) -> Self {
        Self(vec![Keyframe(Arc::new(seed))])
    }

    /// Returns this script with `change` as its last keyframe, in place of any at or after the same
    /// generation. If that leaves more than `most` keyframes the earliest are dropped, but a limit
    /// below 2 counts as 2.
    pub fn with(&self, change: Snapshot, most: usize) -> Self {
        let earlier = self.0.iter().take_while(|keyframe| keyframe.generation < change.generation);
        let mut keyframes: Vec<Keyframe> = earlier.cloned().collect();
        keyframes.push(Keyframe(Arc::new(change)));
        keyframes.drain(..keyframes.len().saturating_sub(most.max(2)));
        Self(keyframes)
    }

    pub fn keyframes(&self) -> &[Keyframe] {
        &self.0
    }

    pub fn first(&self) -> &Keyframe {
        &self.0[0]
    }

    pub fn last(&self) -> &Keyframe {
        self.at(u64::MAX)
    }

    /// Returns the latest keyframe at or before `generation`, or the first if there is none so
    /// early.
    pub fn at(&self, generation: u64) -> &Keyframe {
        self.0.iter().rfind(|keyframe| keyframe.generation <= generation).unwrap_or(self.first())
    }

    /// Returns the first generation that may differ between the two, if any does.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let common = self.0.iter().zip(&other.0).take_while(|(a, b)| a == b).count();
        [self, other]
            .iter()
            .filter_map(|script| script.0.get(common))
            .map(|keyframe| keyframe.generation)
            .min()
    }
}
