//! Whether things that move in straight lines ever come close enough to affect each other.
//! Every answer errs on the side of "they may".

use std::ops::RangeInclusive;

use super::object::Object;
use crate::life::{Point, Rect};

/// Cells further apart than this have no neighbour in common.
const REACH: i64 = 2;

/// A box that moves steadily, `displacement` in every `period`, and is `rect` at time `since`.
#[derive(Clone, Copy)]
pub struct Course {
    rect: Rect,
    since: i64,
    displacement: Point,
    period: i64,
}

/// `s * self.s + t * self.t <= self.most`, for a time s on one course and t on the other.
#[derive(Clone, Copy)]
struct Condition {
    s: i128,
    t: i128,
    most: i128,
}

impl Course {
    pub fn of(object: &Object) -> Self {
        let (envelope, displacement) = (object.envelope(), object.cycle.displacement);
        // The object does not move evenly within a period, so it may lag behind a box that does, by
        // up to a period's displacement.
        let rect = envelope.union(envelope.moved(-displacement));
        Self { rect, since: object.since, displacement, period: object.cycle.period() as i64 }
    }

    pub fn at_rest(rect: Rect) -> Self {
        Self { rect, since: 0, displacement: Point::ORIGIN, period: 1 }
    }

    /// The generations at which the two are close.
    pub fn encounter(self, other: Self) -> Option<RangeInclusive<i128>> {
        solve(self.closeness(other).map(|c| Condition { s: 0, t: c.s + c.t, most: c.most }))
    }

    pub fn meets_from(self, other: Self, generation: u64) -> bool {
        self.encounter(other).is_some_and(|close| *close.end() >= generation.into())
    }

    /// Whether any place on this course, from time `from` on, is close to any place on the other,
    /// from `other_from` on. With `only_later`, the other must get there after this one does.
    pub fn crosses(self, from: u64, other: Self, other_from: u64, only_later: bool) -> bool {
        let mut conditions = self.closeness(other).to_vec();
        conditions.push(Condition { s: -1, t: 0, most: -i128::from(from) });
        conditions.push(Condition { s: 0, t: -1, most: -i128::from(other_from) });
        conditions.extend(only_later.then_some(Condition { s: 1, t: -1, most: 0 }));
        // Fourier-Motzkin: some s exists if each lower bound on it is below each upper bound.
        let with_sign =
            |sign: i128| conditions.iter().copied().filter(move |c| c.s.signum() == sign);
        let combined = with_sign(-1).flat_map(|low| {
            with_sign(1).map(move |high| Condition {
                s: 0,
                t: low.t * high.s - high.t * low.s,
                most: low.most * high.s - high.most * low.s,
            })
        });
        solve(combined.chain(with_sign(0))).is_some()
    }

    /// The conditions for the two boxes to be within [`REACH`] of each other: on each axis, neither
    /// starts beyond the other's far side plus that reach. They are multiplied by both periods, to
    /// keep them in whole numbers.
    fn closeness(self, other: Self) -> [Condition; 4] {
        let on_axis = |pick: fn(Point) -> i64| {
            let scale = i128::from(self.period * other.period);
            let (speed, other_speed) = (
                i128::from(pick(self.displacement) * other.period),
                i128::from(pick(other.displacement) * self.period),
            );
            let first = |rect: Rect| i128::from(pick(rect.corner()));
            let reach = |rect: Rect| {
                first(rect) + i128::from(pick(Point::new(rect.width, rect.height)) - 1 + REACH)
            };
            let head_start = speed * i128::from(self.since) - other_speed * i128::from(other.since);
            [
                Condition {
                    s: speed,
                    t: -other_speed,
                    most: scale * (reach(other.rect) - first(self.rect)) + head_start,
                },
                Condition {
                    s: -speed,
                    t: other_speed,
                    most: scale * (reach(self.rect) - first(other.rect)) - head_start,
                },
            ]
        };
        let ([a, b], [c, d]) = (on_axis(|point| point.x), on_axis(|point| point.y));
        [a, b, c, d]
    }
}

/// The values of t that meet conditions on t alone, rounded outwards.
fn solve(conditions: impl IntoIterator<Item = Condition>) -> Option<RangeInclusive<i128>> {
    let (mut low, mut high) = (i128::MIN, i128::MAX);
    for Condition { t, most, .. } in conditions {
        match t.signum() {
            1 => high = high.min(most.div_euclid(t) + 1),
            -1 => low = low.max(-most.div_euclid(-t) - 1),
            _ if most < 0 => return None,
            _ => {}
        }
    }
    (low <= high).then_some(low..=high)
}
