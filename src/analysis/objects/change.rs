//! Compares two censuses, to tell which objects have been lost and which have been gained.

use std::collections::BTreeMap;

use super::census::CensusEntry;
use crate::life::Point;

/// Some objects of one kind that all go the same way.
pub struct Objects<'a> {
    /// The entry for their kind, in either census.
    pub kind: &'a CensusEntry,
    /// `None` if they stay in their place.
    pub direction: Option<Point>,
    /// How many have been lost or gained.
    pub count: u64,
}

/// The difference between two censuses. Objects are compared by their kind and direction, and not
/// by their place. So a spaceship that has been turned counts as one lost and one gained.
#[derive(Default)]
pub struct CensusChange<'a> {
    /// What only the earlier census has.
    pub lost: Vec<Objects<'a>>,
    /// What only the later census has.
    pub gained: Vec<Objects<'a>>,
}

impl<'a> CensusChange<'a> {
    /// Compares two censuses.
    pub fn between(before: &'a [CensusEntry], after: &'a [CensusEntry]) -> Self {
        // For each kind and direction, this holds the number after less the number before.
        let mut balances = BTreeMap::new();
        for (census, sign) in [(before, -1), (after, 1)] {
            for kind in census {
                for track in kind.tracks() {
                    let direction = track.map(|it| it.direction);
                    balances.entry((kind.apgcode(), direction)).or_insert((kind, 0i64)).1 += sign;
                }
            }
        }
        let mut change = Self::default();
        for ((_, direction), (kind, balance)) in balances.into_iter().filter(|(_, it)| it.1 != 0) {
            let side = if balance < 0 { &mut change.lost } else { &mut change.gained };
            side.push(Objects { kind, direction, count: balance.unsigned_abs() });
        }
        change
    }

    /// Keeps only the changes to spaceships. This is for comparing with the census of a gun, which
    /// lists only the ships that it makes in one period.
    pub fn of_the_ships(mut self) -> Self {
        self.lost.retain(|it| it.direction.is_some());
        self.gained.retain(|it| it.direction.is_some());
        self
    }
}
