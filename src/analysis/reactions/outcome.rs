//! What comes of a meeting between a seed and a part.

use crate::analysis::fate::Fate;
use crate::analysis::objects::census::CensusEntry;

/// What comes of a meeting. A *fixture* is a still life or an oscillator of the seed that would be
/// there for ever without the part.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// For a catalyst, the generations from the hit until it has recovered.
    pub recovers_after: Option<u64>,
    /// Whether a catalyst, or else some fixture, goes on being hit for ever and recovers each time.
    pub is_hit_again: bool,
    /// Whether a ship now goes round and round, and nothing is damaged.
    pub closes_a_loop: bool,
    /// Whether the seed or the part is a gun or a puffer, and is stopped.
    pub wrecks_a_source: bool,
    /// How many fixtures are gone.
    pub fixtures_lost: usize,
    /// The fate of the seed and the part together.
    pub fate: Fate,
    /// The generations from the hit until they have come to an end, unless something goes on for
    /// ever.
    pub settles_after: Option<u64>,
    /// The period that goes with `objects`.
    pub period: Option<u64>,
    /// What is left.
    ///
    /// - For a catalyst it is all but the catalyst. It is the whole if the catalyst is hit again
    ///   and again, or if the rest does not stay settled without it.
    /// - For a ship it is all that the seed would not leave by itself.
    /// - For a gun it is the ships that leave in each period, and what is left of a lost fixture.
    pub objects: Vec<CensusEntry>,
}
