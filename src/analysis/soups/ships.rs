//! Takes escaping spaceships off the soup's plane, where stepping them would cost as much as the
//! soup itself. The cells of such a *lifted* ship can be worked out for any generation without
//! running it.
//!
//! This never changes the result. A ship stays off the plane only for as long as nothing on it
//! could reach the ship, even at the speed of light. Then its distance is measured again, and if
//! that is too short it is put back.

use super::LOOK;
use super::clusters::Clusters;
use crate::analysis::objects::course::{Course, REACH};
use crate::analysis::objects::object::Object;
use crate::analysis::probe::Probe;
use crate::engine::ReusablePlane;
use crate::life::{Rect, Result};

/// Only an isolated tile with at most this many cells is tried as a ship. Each new shape costs a
/// trial run, and chaos makes endless new shapes that are larger. So gliders are taken off, and the
/// rarer large ships stay on the board.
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
    /// Afterwards the ships that are off the board are safe for [`LOOK`] generations, when this is
    /// called again.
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
            // A ship that is put back could set something off near the others, so all are put back.
            plane.add(self.lifted.iter().flat_map(|ship| ship.points_at(now)));
            *self = Self::default();
            return Ok(());
        }
        let mut cells = Vec::new();
        for isolated in plane.isolated_tiles(MOST_CELLS) {
            cells.clear();
            plane.list_cells_of(isolated, &mut cells);
            let Some(ship) = clusters.lone_ship(&mut cells, now, probe)? else { continue };
            // The ship is still on the board, so its own tile is left out of the measurement.
            let left_out = Some(isolated);
            let safe_until = last_safe(&ship, now, |area| plane.distance_from(area, left_out));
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
/// speed of light. `gap_to` tells how far from an area the nearest of those cells is now.
fn last_safe(ship: &Object, now: u64, gap_to: impl Fn(Rect) -> Option<i64>) -> u64 {
    let period = ship.cycle.period() as i64;
    let stride = ship.cycle.displacement.distance();
    // The envelope is the box round all the ship's phases in the present period.
    let Some(gap) = gap_to(ship.envelope_at(now)) else { return u64::MAX };
    // The gap must stay larger than `REACH`. The envelope moves in jumps of one `stride`, which is
    // the ship's move in a period, and the next jump may come at any moment.
    let room = gap - (REACH + 1) - stride;
    // At worst the soup spreads one cell a generation while the ship flies straight at it, so the
    // gap closes by 1 + stride / period cells a generation.
    now + (room * period / (period + stride)).max(0) as u64
}
