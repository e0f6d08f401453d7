//! A run as the few boards that determine all of its generations.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use lifeboard::engine::{PackedBoard, Snapshot};
use lifeboard::life::Rule;

/// A moment that was set and not computed: a seed, an edit, or a change of rule or universe. It is
/// free to clone.
#[derive(Debug, Clone)]
pub struct Keyframe(Arc<PackedSnapshot>);

/// What a keyframe holds. It takes memory for its cells, and not for the area of its board.
#[derive(Debug)]
pub struct PackedSnapshot {
    pub board: PackedBoard,
    pub rule: Rule,
    pub generation: u64,
    /// Whether the user has edited the cells at this generation.
    pub is_edit: bool,
    bytes: OnceLock<usize>,
}

impl Keyframe {
    /// Packs `snapshot`. The result shares what memory it can with `like`.
    pub fn new(snapshot: &Snapshot, is_edit: bool, like: Option<&Self>) -> Self {
        Self(Arc::new(PackedSnapshot {
            board: PackedBoard::new(&snapshot.board, like.map(|it| &it.board)),
            rule: snapshot.rule.clone(),
            generation: snapshot.generation,
            is_edit,
            bytes: OnceLock::new(),
        }))
    }

    /// Unpacks the board, which on a large bounded one takes a moment.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            board: self.board.unpack(),
            rule: self.rule.clone(),
            generation: self.generation,
        }
    }

    /// Returns roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        *self.bytes.get_or_init(|| self.board.bytes_beside(None))
    }
}

impl Deref for Keyframe {
    type Target = PackedSnapshot;

    fn deref(&self) -> &PackedSnapshot {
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
    pub fn new(seed: Keyframe) -> Self {
        Self(vec![seed])
    }

    /// Returns the script of a seed that has not been edited.
    pub fn of_seed(seed: &Snapshot) -> Self {
        Self::new(Keyframe::new(seed, false, None))
    }

    /// Returns this script with `change` as its last keyframe, in place of any at or after the same
    /// generation.
    pub fn with(&self, change: Keyframe) -> Self {
        let earlier = self.0.iter().take_while(|keyframe| keyframe.generation < change.generation);
        let mut keyframes: Vec<Keyframe> = earlier.cloned().collect();
        keyframes.push(change);
        Self(keyframes)
    }

    /// Returns this script with `parent` in place of its first keyframe, which it becomes in one
    /// step. The other keyframes come `delay` generations later than they did.
    pub fn starting_with(&self, parent: Keyframe, delay: u64) -> Self {
        let delayed = |keyframe: &Keyframe| {
            Keyframe(Arc::new(PackedSnapshot {
                board: keyframe.board.clone(),
                rule: keyframe.rule.clone(),
                generation: keyframe.generation + delay,
                is_edit: keyframe.is_edit,
                bytes: keyframe.bytes.clone(),
            }))
        };
        Self([parent].into_iter().chain(self.0[1..].iter().map(delayed)).collect())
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

    /// Returns roughly the memory that the keyframes take.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(Keyframe::bytes).sum()
    }

    /// Returns the keyframes from the first that `other` lacks.
    pub fn beyond(&self, other: &Self) -> &[Keyframe] {
        let common = self.0.iter().zip(&other.0).take_while(|(a, b)| a == b).count();
        &self.0[common..]
    }

    /// Returns the first generation that may differ between the two, if any does.
    pub fn first_difference(&self, other: &Self) -> Option<u64> {
        let firsts = [self.beyond(other).first(), other.beyond(self).first()];
        firsts.into_iter().flatten().map(|keyframe| keyframe.generation).min()
    }
}
