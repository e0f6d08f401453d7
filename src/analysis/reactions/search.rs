//! The one search for reactions, which decides what is tried, and in which order.
//!
//! A search near a place may be on any board. Every run is then on that board, and the parts keep
//! clear of its edges.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::part::{Part, PartKind};
use super::reaction::{Reaction, Way};
use super::seed_run::{Meeting, Placement, SHORTEST_FLIGHT, SeedRun};
use super::trial::Trials;
use crate::analysis::fate::{Analysis, DEFAULT_LIMIT, analyze};
use crate::engine::{Resources, Snapshot};
use crate::life::{Error, Point, Rect, Result, Space};
use crate::pool;

/// A search near a place tries a catalyst with its middle no further from that than this many cells
/// plus its radius.
const NEAR_FOR_A_CATALYST: i64 = 6;
/// It tries a ship or a gun with its middle no further away than this.
const NEAR_FOR_A_SHIP: i64 = 100;
/// The most meetings that are tried for a ship, and for a gun.
const MOST_TRIALS_OF_A_SHIP: usize = 5000;
const MOST_TRIALS_OF_A_GUN: usize = 1500;
/// A gun is tried at no more than so many distances for each way in which its stream can hit.
const MOST_DISTANCES_OF_A_GUN: usize = 8;

/// A seed that is ready to have parts tried on it.
pub struct ReactionSearch {
    /// The place near which the parts are tried, or `None` if they are tried everywhere.
    near: Option<Point>,
    run: SeedRun,
    trials: Trials,
    resources: Resources,
}

impl ReactionSearch {
    /// Prepares a search. The parts are to meet `seed` within so many `generations`, and `near` a
    /// place if one is given. Without one the seed must be on the plane.
    pub fn new(
        seed: Snapshot,
        near: Option<Point>,
        generations: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let space = seed.board.space();
        if space != Space::Plane && near.is_none() {
            let obstacle = format!("catalysts are found on the plane, and not on a {space}");
            return Err(Error::unsupported(obstacle));
        }
        let run = SeedRun::new(seed, near.unwrap_or_default(), generations, resources)?;
        let seed_alone = fate_without_a_part(&run.seed, resources)?;
        if seed_alone.settled_at().is_none() {
            return Err(Error::limit(
                "the fate of these cells is unknown, so what a part does to them can't be proved",
            ));
        }
        let trials = Trials::new(&run.seed, seed_alone, generations, resources)?;
        Ok(Self { near, run, trials, resources: resources.clone() })
    }

    /// Returns what becomes of the seed without any part.
    pub fn seed_alone(&self) -> &Analysis {
        &self.trials.seed_alone
    }

    /// Hands the reactions of `part` to `found`, one meeting at a time and from any thread. A
    /// catalyst has one only where it survives. In a search near a place, the nearest tend to come
    /// first.
    ///
    /// Returns whether every meeting was tried. There are limits for a ship and for a gun.
    pub fn place(&self, part: &Arc<Part>, found: &(dyn Fn(Vec<Reaction>) + Sync)) -> Result<bool> {
        let mut meetings = self.meetings(part)?;
        let most = match part.kind {
            PartKind::Catalyst => usize::MAX,
            PartKind::Ship => MOST_TRIALS_OF_A_SHIP,
            PartKind::Gun => MOST_TRIALS_OF_A_GUN,
        };
        let is_whole = meetings.len() <= most;
        meetings.truncate(most);
        pool::for_each(&meetings, self.resources.threads, |(way, meeting)| {
            self.resources.cancel.check()?;
            let tried = meeting.placements[0];
            if let Some(outcome) = self.trials.try_out(&self.run, part, tried)? {
                let outcome = Arc::new(outcome);
                let reaction = |&placement: &Placement| Reaction {
                    part: Arc::clone(part),
                    outcome: Arc::clone(&outcome),
                    way: *way,
                    placement,
                    tried,
                    generation: self.run.seed.generation,
                };
                found(meeting.placements.iter().map(reaction).collect());
            }
            Ok(())
        })?;
        Ok(is_whole)
    }

    /// Returns the meetings in the order in which they are to be tried. The nearest of each way
    /// comes first, then the second nearest of each, and so on.
    fn meetings(&self, part: &Part) -> Result<Vec<(Way, Meeting)>> {
        let reach = match part.kind {
            PartKind::Catalyst => NEAR_FOR_A_CATALYST + part.radius(),
            PartKind::Ship | PartKind::Gun => NEAR_FOR_A_SHIP,
        };
        let offsets = self.near.map_or(Rect::PLANE, |it| Rect::at(it, 1, 1).grown(reach));
        let mut meetings = self.run.meetings(part, offsets, &self.resources)?;
        if part.kind == PartKind::Ship {
            // A ship that starts right beside its target may be where it could never have flown.
            meetings.retain_mut(|meeting| {
                meeting.placements.retain(|it| it.age >= SHORTEST_FLIGHT);
                !meeting.placements.is_empty()
            });
        }
        if let Some(near) = self.near {
            meetings.sort_by_cached_key(|meeting| {
                meeting.placements.iter().map(|it| (it.offset - near).distance()).min()
            });
        }
        let mut counts: FxHashMap<Way, usize> = FxHashMap::default();
        let mut ranked = Vec::new();
        for meeting in meetings {
            let way = self.way_of(&meeting, part);
            let rank = counts.entry(way).or_default();
            if part.kind != PartKind::Gun || *rank < MOST_DISTANCES_OF_A_GUN {
                ranked.push((*rank, way, meeting));
            }
            *rank += 1;
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        Ok(ranked.into_iter().map(|(_, way, meeting)| (way, meeting)).collect())
    }

    fn way_of(&self, meeting: &Meeting, part: &Part) -> Way {
        let (pose, place) = meeting.placements[0].at_the_hit(part);
        let cell = place + meeting.touch.cell;
        Way {
            pose,
            touch: meeting.touch,
            target: self.trials.is_beside_a_fixture(cell).then_some(cell),
        }
    }
}

/// Returns the fate that the effect of a part is measured against. A seed that consists of objects,
/// or is a gun or a puffer, is taken for what it is now, whatever the edges would make of it. So an
/// eater is said to eat a glider, and not to remove the block that the glider would leave at a
/// wall.
fn fate_without_a_part(seed: &Snapshot, resources: &Resources) -> Result<Analysis> {
    if seed.board.space() != Space::Plane {
        let as_it_is = analyze(&seed.on_the_plane(), 0, resources)?;
        if as_it_is.settled_at().is_some() {
            return Ok(as_it_is);
        }
    }
    analyze(seed, DEFAULT_LIMIT, resources)
}
