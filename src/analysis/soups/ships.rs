//! Takes escaping spaceships off the soup's board, where they would cost as much as the soup
//! itself.
//!
//! Nothing is guessed. A ship stays out only for as long as nothing on the plane could reach it,
//! even at the speed of light. Then its distance is measured again, and if that is too short it is
//! put back.

use super::LOOK;
use super::clusters::Clusters;
use crate::analysis::course::{Course, REACH};
use crate::analysis::object::Object;
use crate::analysis::probe::Probe;
use crate::engine::ReusablePlane;
use crate::life::{Rect, Result};

/// Only a group with at most this many cells is tried as a ship, since chaos takes few shapes of
/// that size.
const MOST_CELLS: u32 = 6;

/// The ships that have been lifted. No two of them will ever meet.
#[derive(Default)]
pub struct Ships {
    lifted: Vec<Object>,
    /// For each ship, the last generation at which it is sure to be undisturbed.
    safe_until: Vec<u64>,
}

impl Ships {
    pub fn lifted(&self) -> &[Object] {
        &self.lifted
    }

    pub fn population_at(&self, generation: u64) -> u64 {
        self.lifted.iter().map(|ship| ship.points_at(generation).len() as u64).sum()
    }

    /// Takes escaping ships off the board, and puts back those that the soup might reach.
    /// Afterwards the ships that are off the board are safe until the next look.
    pub fn lift_and_return(
        &mut self,
        plane: &mut ReusablePlane,
        clusters: &mut Clusters,
        now: u64,
        probe: &mut Probe,
    ) -> Result<()> {
        for (ship, safe_until) in self.lifted.iter().zip(&mut self.safe_until) {
            if *safe_until < now + LOOK {
                *safe_until = last_safe(ship, now, |area| plane.distance_from(area, None));
            }
        }
        if self.safe_until.iter().any(|&safe_until| safe_until < now + LOOK) {
            // The one that comes back could set something off near the others, so they all do.
            plane.add(self.lifted.iter().flat_map(|ship| ship.points_at(now)));
            *self = Self::default();
            return Ok(());
        }
        let mut cells = Vec::new();
        for isolated in plane.isolated_tiles(MOST_CELLS).collect::<Vec<_>>() {
            cells.clear();
            plane.list_cells_of(isolated, &mut cells);
            let Some(ship) = clusters.lone_ship(&mut cells, now, probe)? else { continue };
            let safe_until =
                last_safe(&ship, now, |area| plane.distance_from(area, Some(isolated)));
            let meets = |other: &Object| Course::of(&ship).meets_from(Course::of(other), now);
            if safe_until >= now + LOOK && !self.lifted.iter().any(meets) {
                plane.remove(isolated);
                self.lifted.push(ship);
                self.safe_until.push(safe_until);
            }
        }
        Ok(())
    }
}

/// Returns the last generation before `ship` could come within reach of cells that spread at the
/// speed of light. `distance` tells how far from an area they are now.
fn last_safe(ship: &Object, now: u64, distance: impl Fn(Rect) -> Option<i64>) -> u64 {
    let (period, step) = (ship.cycle.period() as i64, ship.cycle.displacement);
    // It stays within its envelope for the present period, and that then moves on by a step.
    let Some(distance) = distance(ship.envelope_at(now)) else { return u64::MAX };
    let room = distance - REACH - 1 - step.distance();
    now + (room * period / (period + step.distance())).max(0) as u64
}
