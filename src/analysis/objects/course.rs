//! Decides whether things that move in straight lines ever come close enough to affect each other.
//!
//! Each thing is replaced by a box that holds it and moves steadily. "The boxes are close at
//! generation t" is then a set of linear inequalities in t, which are solved exactly. Because the
//! boxes are larger than the things, an answer can only err on the side of "they may meet".

use std::ops::RangeInclusive;

use super::object::Object;
use super::repeat::Repeat;
use crate::life::{Point, Rect};

/// Cells further apart than this have no neighbour in common. Under a longer range, every box is
/// grown by as much as the range is longer.
pub const REACH: i64 = 2;

/// A box that moves steadily, and is `rect` at the generation `since`. Two courses are *close*
/// while their boxes are within `REACH` of each other.
#[derive(Clone, Copy)]
pub struct Course {
    rect: Rect,
    since: i64,
    repeat: Repeat,
}

/// The inequality `self.k * k + self.t * t <= self.most` in two unknowns: t is a generation, and k
/// is the number of a member of a stream. The fields `k` and `t` are their coefficients.
#[derive(Clone, Copy)]
struct Condition {
    k: i128,
    t: i128,
    most: i128,
}

impl Course {
    pub fn of(object: &Object) -> Self {
        Self::holding(
            object.envelope().grown(object.cycle.range - 1),
            object.since,
            object.repeat(),
        )
    }

    /// Does the same as `holding`, for a generation that is given as a `u64`.
    pub fn of_area(envelope: Rect, since: u64, repeat: Repeat) -> Self {
        Self::holding(envelope, since as i64, repeat)
    }

    /// Makes the course of something that stays within `envelope` in the period that starts at
    /// `since`. It need not move evenly, so it may lag behind an evenly moving box by up to one
    /// period's displacement.
    fn holding(envelope: Rect, since: i64, repeat: Repeat) -> Self {
        Self { rect: envelope.union(envelope.moved(-repeat.displacement)), since, repeat }
    }

    /// Returns the course of a box that holds both of these, which must have the same velocity.
    pub fn along_with(self, other: Self) -> Self {
        // The other box is taken to the last generation before `self.since` that is a whole number
        // of its periods away. At `self.since` it lies between there and one displacement further.
        let Repeat { period, displacement } = other.repeat;
        let periods = (self.since - other.since).div_euclid(period as i64);
        let before = other.rect.moved(displacement.times(periods));
        Self { rect: self.rect.union(before).union(before.moved(displacement)), ..self }
    }

    /// Returns the generations at which the two are close.
    pub fn encounter(self, other: Self) -> Option<RangeInclusive<i128>> {
        // With a spacing of zero, every copy of `other` is `other` itself, so k drops out.
        solve(self.closeness(other, Repeat { period: 0, displacement: Point::ORIGIN }))
    }

    /// Returns whether the two are close at `generation` or at any later one.
    pub fn meets_from(self, other: Self, generation: u64) -> bool {
        self.encounter(other).is_some_and(|close| *close.end() >= generation.into())
    }

    /// Returns the generations at which this is close to any member of a stream. Member 0 is
    /// `first`, which exists from the generation `born`, and each of the others follows the last by
    /// `spacing`.
    pub fn encounter_with_stream(
        self,
        first: Self,
        born: u64,
        spacing: Repeat,
    ) -> Option<RangeInclusive<i128>> {
        let mut conditions = self.closeness(first, spacing).to_vec();
        // These two say that k >= 0, and that member k exists only from `born + k * period` on.
        conditions.push(Condition { k: -1, t: 0, most: 0 });
        conditions.push(Condition { k: spacing.period.into(), t: -1, most: -i128::from(born) });
        // k is removed by Fourier-Motzkin elimination. A condition with a negative coefficient of k
        // is a lower bound on k, and one with a positive coefficient is an upper bound. Some k
        // exists if no lower bound is above an upper bound, so each such pair gives a condition on
        // t alone. That k need not be whole, which can only add generations to the answer.
        let with_sign =
            |sign: i128| conditions.iter().copied().filter(move |c| c.k.signum() == sign);
        let combined = with_sign(-1).flat_map(|low| {
            with_sign(1).map(move |high| Condition {
                k: 0,
                t: low.t * high.k - high.t * low.k,
                most: low.most * high.k - high.most * low.k,
            })
        });
        solve(combined.chain(with_sign(0)))
    }

    /// Returns the conditions for this box to be within [`REACH`] of the k-th copy of the other,
    /// where each copy follows the last by `spacing`. On each axis, neither box may start beyond
    /// the other's far side plus that reach. The conditions are multiplied by both periods, to keep
    /// them in whole numbers.
    fn closeness(self, other: Self, spacing: Repeat) -> [Condition; 4] {
        let on_axis = |pick: fn(Point) -> i64| {
            let period = i128::from(self.repeat.period);
            let other_period = i128::from(other.repeat.period);
            let scale = period * other_period;
            let speed = i128::from(pick(self.repeat.displacement)) * other_period;
            let other_speed = i128::from(pick(other.repeat.displacement)) * period;
            let first = |rect: Rect| i128::from(pick(rect.corner()));
            let reach = |rect: Rect| {
                first(rect) + i128::from(pick(Point::new(rect.width, rect.height)) - 1 + REACH)
            };
            // The boxes are given at different generations. This term allows for that, by taking
            // both back to generation 0.
            let head_start = speed * i128::from(self.since) - other_speed * i128::from(other.since);
            // How much further ahead this box is for each later copy, and for each generation.
            let k = other_speed * i128::from(spacing.period)
                - scale * i128::from(pick(spacing.displacement));
            let t = speed - other_speed;
            [
                Condition {
                    k,
                    t,
                    most: scale * (reach(other.rect) - first(self.rect)) + head_start,
                },
                Condition {
                    k: -k,
                    t: -t,
                    most: scale * (reach(self.rect) - first(other.rect)) - head_start,
                },
            ]
        };
        let [a, b] = on_axis(|point| point.x);
        let [c, d] = on_axis(|point| point.y);
        [a, b, c, d]
    }
}

/// Returns the range of t that meets all the conditions, whose coefficients of k must be 0. The
/// range is widened by one at each end, to allow for rounding. An end that no condition limits is
/// `i128::MIN` or `i128::MAX`.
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
