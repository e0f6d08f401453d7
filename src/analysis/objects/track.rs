//! The straight line along which a spaceship flies, and when it passes each point of that line.
//!
//! A ship wobbles from phase to phase, so its track is measured from the mean of all its cells over
//! one period, in space and in time. That mean lies on the same line whichever phase the period
//! starts with.

use super::object::Object;
use crate::life::Point;
use crate::life::count::gcd;

/// The line of flight of one spaceship, and its timing along that line. Two ships of one kind are
/// the very same ship if their tracks have the same direction, lane and timing.
#[derive(Debug, Clone, Copy)]
pub struct Track {
    /// The shortest step in whole cells that goes its way, such as (1,-1).
    pub direction: Point,
    /// Numbers the parallel lines: it is y for a ship that flies across, x for one that flies up or
    /// down, and x - y or x + y for one on a diagonal.
    pub lane: i64,
    /// The generation at which it passes the column x = 0, or the row y = 0 if it flies up or down.
    pub timing: i64,
    /// Where its middle is at the generation `seen_at`.
    place: Point,
    seen_at: i64,
    /// How far it moves in one period.
    displacement: Point,
    period: i64,
}

impl Track {
    /// Returns the timing modulo `period`, if the ship is one of a stream that has that period.
    pub fn timing_in_a_stream(self, period: Option<u64>) -> i64 {
        period.map_or(self.timing, |period| self.timing.rem_euclid(period as i64))
    }

    /// Returns `None` if the object stays in its place.
    pub(crate) fn of(object: &Object) -> Option<Self> {
        let displacement = object.cycle.displacement;
        let period = object.cycle.period() as i64;
        let divisor = gcd(displacement.x.unsigned_abs(), displacement.y.unsigned_abs()) as i64;
        // The divisor is 0 for an object that does not move, so the division fails and gives
        // `None`.
        let direction =
            Point::new(displacement.x.checked_div(divisor)?, displacement.y.checked_div(divisor)?);
        let seen_at = object.since.max(0);
        // These are sums over every cell of every phase. The lane and the timing are worked out
        // from the sums and divided only at the end, so that the means are not rounded first.
        let mut x = 0i128;
        let mut y = 0i128;
        let mut time = 0i128;
        let mut cells = 0i128;
        for generation in seen_at..seen_at + period {
            for cell in object.points_at(generation as u64) {
                (x, y) = (x + i128::from(cell.x), y + i128::from(cell.y));
                time += i128::from(generation);
                cells += 1;
            }
        }
        // This divides by the number of cells, and rounds to the nearest whole number.
        let mean = |sum: i128| (2 * sum + cells).div_euclid(2 * cells) as i64;
        let (across, down) = (i128::from(direction.x), i128::from(direction.y));
        // The cross product of the position and the direction is the same all along the line.
        let lane = if down == 0 { y } else { (x * down - y * across) * down.signum() };
        let (position, travel) =
            if across == 0 { (y, displacement.y) } else { (x, displacement.x) };
        // Going back from `time` by the position divided by the speed gives the time at position 0.
        let timing = time
            - (position * i128::from(period * travel.signum())).div_euclid(travel.abs().into());
        Some(Self {
            direction,
            lane: mean(lane),
            timing: mean(timing),
            place: Point::new(mean(x), mean(y)),
            seen_at: mean(time),
            displacement,
            period,
        })
    }

    /// Returns the track of a ship that is moved `by` some cells, and is `later` by some
    /// generations.
    pub fn shifted(self, by: Point, later: i64) -> Self {
        let Point { x: across, y: down } = self.direction;
        let lanes = if down == 0 { by.y } else { (by.x * down - by.y * across) * down.signum() };
        let (ahead, travel) =
            if across == 0 { (by.y, self.displacement.y) } else { (by.x, self.displacement.x) };
        let sooner = i128::from(ahead) * i128::from(self.period) / i128::from(travel);
        Self {
            lane: self.lane + lanes,
            timing: (i128::from(self.timing) + i128::from(later) - sooner) as i64,
            place: self.place + by,
            seen_at: self.seen_at + later,
            ..self
        }
    }

    /// Returns where its middle is at `generation`, if nothing gets in its way before or after.
    pub fn place_at(self, generation: u64) -> Point {
        let age = i128::from(generation) - i128::from(self.seen_at);
        let travel = |by: i64| (i128::from(by) * age).div_euclid(self.period.into()) as i64;
        self.place + Point::new(travel(self.displacement.x), travel(self.displacement.y))
    }

    /// Returns a generation at which the ship is known to be on this track.
    pub fn seen_at(self) -> u64 {
        self.seen_at as u64
    }
}
