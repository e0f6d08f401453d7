//! One find of the search for reactions.

use std::sync::Arc;

use super::hits::Touch;
use super::outcome::Outcome;
use super::part::{Part, Pose};
use super::seed_run::Placement;
use crate::analysis::objects::track::Track;
use crate::life::{Cells, Point};

/// A part in a place where it meets the seed, and what comes of that.
#[derive(Debug, Clone)]
pub struct Reaction {
    /// The part, which all its reactions share.
    pub part: Arc<Part>,
    /// What comes of it. The reactions of one meeting share this, and it describes the one that was
    /// run.
    pub outcome: Arc<Outcome>,
    /// How the part and the seed touch.
    pub way: Way,
    pub(super) placement: Placement,
    /// The placement that was run.
    pub(super) tried: Placement,
    /// The generation of the seed.
    pub(super) generation: u64,
}

/// How a part and the seed first touch. It stays the same when the part slides along the path of a
/// ship, or a ship along its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Way {
    pub(super) pose: Pose,
    pub(super) touch: Touch,
    /// The cell at which the part touches a fixture, if it does.
    pub(super) target: Option<Point>,
}

impl Reaction {
    /// Returns the cells of the part, as they are to be added to the seed.
    pub fn cells(&self) -> Cells {
        self.placement.cells(&self.part)
    }

    /// Returns a cell in the middle of the part.
    pub fn middle(&self) -> Point {
        self.placement.offset
    }

    /// Returns the first generation at which the seed and the part have affected each other.
    pub fn hit_at(&self) -> u64 {
        self.generation + self.placement.age as u64 + 1
    }

    /// Returns a cell at which they first do.
    pub fn place_of_the_hit(&self) -> Point {
        self.placement.at_the_hit(&self.part).1 + self.way.touch.cell
    }

    /// Returns the generation from which a catalyst is whole again. If it is hit over and over, as
    /// by a gun, this is its first recovery.
    pub fn recovered_at(&self) -> Option<u64> {
        self.outcome.recovers_after.map(|generations| self.hit_at() + generations)
    }

    /// Returns whether it destroys a gun, or a fixture other than the one that it touches first.
    pub fn does_damage(&self) -> bool {
        let targets = usize::from(self.way.target.is_some());
        self.outcome.wrecks_a_source || self.outcome.fixtures_lost > targets
    }

    /// Returns whether the part touches a fixture first, and nothing is destroyed.
    pub fn spares_its_target(&self) -> bool {
        self.way.target.is_some() && self.outcome.fixtures_lost == 0 && !self.does_damage()
    }

    /// Returns the line along which a ship, or the first ship of a gun, comes in.
    pub fn track(&self) -> Option<Track> {
        let track = self.part.track(self.placement.pose)?;
        Some(track.shifted(self.placement.offset, self.generation as i64))
    }

    /// Returns the line that a ship of the outcome takes with the part in this place.
    pub fn own_copy_of(&self, track: Track) -> Track {
        let place = |placement: Placement| placement.at_the_hit(&self.part).1;
        let delay = self.placement.age as i64 - self.tried.age as i64;
        track.shifted(place(self.placement) - place(self.tried), delay)
    }
}

impl PartialEq for Reaction {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.part, &other.part) && self.placement == other.placement
    }
}
