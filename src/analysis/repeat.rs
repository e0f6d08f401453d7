//! How something recurs: after how long, and how far away.

use crate::life::Point;

#[derive(Debug, Clone, Copy)]
pub struct Repeat {
    pub period: u64,
    pub displacement: Point,
}

impl Repeat {
    pub const STILL: Self = Self { period: 1, displacement: Point::ORIGIN };

    /// The displacement in `generations` that are a multiple of the period.
    pub fn travel(self, generations: u64) -> Point {
        self.displacement.times((generations / self.period) as i64)
    }

    /// Whether the two have the same velocity.
    pub fn keeps_pace_with(self, other: Self) -> bool {
        let both_periods = self.period * other.period;
        self.travel(both_periods) == other.travel(both_periods)
    }

    /// As Life users write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`.
    pub fn speed(self) -> String {
        let Self { period, displacement: Point { x, y } } = self;
        let (far, near) = (x.abs().max(y.abs()) as u64, x.abs().min(y.abs()) as u64);
        if near != 0 && near != far {
            return format!("({far},{near})c/{period} oblique");
        }
        let common = gcd(far, period);
        let cells = if far == common { String::new() } else { (far / common).to_string() };
        let generations =
            if period == common { String::new() } else { format!("/{}", period / common) };
        format!("{cells}c{generations} {}", if near == 0 { "orthogonal" } else { "diagonal" })
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Saturates.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}
