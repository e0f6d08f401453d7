//! Describes how a pattern of unknown fate was seen to grow. This is an observation, and proves
//! nothing.

use std::fmt;

/// Growth that has gone on for fewer generations may be a mere burst.
const LEAST_AGE: u64 = 500;
/// Growth is taken to be endless only once there are this many cells, and this many times as
/// many as at the start. No methuselah gets so far.
const LEAST_ENDLESS_CELLS: u128 = 50_000;
const LEAST_ENDLESS_FACTOR: u128 = 8;

/// How the population depends on the time. It displays as the words that follow "it grows", such as
/// "about linearly".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    Slow,
    Linear,
    Fast,
    Quadratic,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Slow => "more slowly than linearly",
            Self::Linear => "about linearly",
            Self::Fast => "faster than linearly",
            Self::Quadratic => "about quadratically",
        })
    }
}

/// The population at some ages, in order.
#[derive(Default)]
pub struct GrowthLog(Vec<(u64, u128)>);

impl GrowthLog {
    pub fn record(&mut self, age: u64, population: u128) {
        self.0.push((age, population));
    }

    /// Returns whether the pattern is taken to grow without end. It must still be growing at least
    /// linearly, and have far more cells than at the start. The higher the `limit` of the
    /// generations, the more cells that takes.
    pub fn seems_endless(&self, limit: u64) -> bool {
        let (Some(&(_, first)), Some(&(_, last))) = (self.0.first(), self.0.last()) else {
            return false;
        };
        last >= LEAST_ENDLESS_CELLS.max(u128::from(limit / 2))
            && last / LEAST_ENDLESS_FACTOR >= first
            && self.growth().is_some_and(|growth| growth != Growth::Slow)
    }

    /// Estimates the power of the time with which the population grows. Returns `None` if the run
    /// is too short, or the population has not clearly grown.
    ///
    /// It compares the rates of growth in two stretches: from about a ninth of the last age to a
    /// third, and from there to the end. Unlike the population itself, the rate does not depend on
    /// how many cells there were to begin with.
    pub fn growth(&self) -> Option<Growth> {
        let at_a_third_of = |age: u64| self.0.iter().rfind(|(earlier, _)| *earlier <= age / 3);
        let late = self.0.last().filter(|(age, _)| *age >= LEAST_AGE)?;
        let middle = at_a_third_of(late.0)?;
        let early = at_a_third_of(middle.0)?;
        // Each entry is (age, population). The population must have risen in both stretches, and by
        // at least half in all.
        if early.1 >= middle.1 || middle.1 >= late.1 || late.1 < early.1 * 3 / 2 {
            return None;
        }
        // This gives the middle of a stretch, and the rate of growth in it.
        let stretch = |from: &(u64, u128), to: &(u64, u128)| {
            ((from.0 + to.0) as f64 / 2.0, (to.1 - from.1) as f64 / (to.0 - from.0) as f64)
        };
        let (then, old_rate) = stretch(early, middle);
        let (now, rate) = stretch(middle, late);
        // If the population grows as t^n, its rate grows as t^(n - 1). This solves that for n.
        Some(match 1.0 + (rate / old_rate).log(now / then) {
            ..0.8 => Growth::Slow,
            ..1.2 => Growth::Linear,
            1.75..2.25 => Growth::Quadratic,
            _ => Growth::Fast,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_of_the_growth_is_found_whatever_the_start() {
        let growth = |population: fn(u64) -> u64| {
            let mut log = GrowthLog::default();
            (0..17).map(|power| 1 << power).for_each(|age| log.record(age, population(age).into()));
            log.growth()
        };
        assert_eq!(growth(|age| 9000 + age), Some(Growth::Linear));
        assert_eq!(growth(|age| 9000 + age * age / 1000), Some(Growth::Quadratic));
        assert_eq!(growth(|age| age * age.isqrt()), Some(Growth::Fast));
        assert_eq!(growth(|age| 50 * age.isqrt()), Some(Growth::Slow));
        assert_eq!(growth(|age| 9000 + age % 7), None);
    }
}
