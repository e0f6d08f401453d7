//! The period and the displacement with which something recurs, and the speed that follows from
//! them.

use crate::life::Point;
use crate::life::count::gcd;

/// Says that something has the same cells again after `period` generations, moved by
/// `displacement`.
#[derive(Debug, Clone, Copy)]
pub struct Repeat {
    pub period: u64,
    pub displacement: Point,
}

impl Repeat {
    pub const STILL: Self = Self { period: 1, displacement: Point::ORIGIN };

    /// Returns the displacement in `generations` that are a multiple of the period.
    pub fn travel(self, generations: u64) -> Point {
        self.displacement.times((generations / self.period) as i64)
    }

    /// Returns whether the two have the same velocity.
    pub fn keeps_pace_with(self, other: Self) -> bool {
        let both_periods = self.period * other.period;
        self.travel(both_periods) == other.travel(both_periods)
    }

    /// Returns the speed as Life users write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6
    /// oblique`.
    pub fn speed(self) -> String {
        let [as_it_is, reduced] = self.fractions();
        let direction = self.direction();
        format!("{} {direction}", if direction == "oblique" { as_it_is } else { reduced })
    }

    /// Returns the speed in lowest terms, followed by the unreduced speed if that differs: `c/53
    /// orthogonal (4c/212)`.
    pub fn speed_both_ways(self) -> String {
        let [as_it_is, reduced] = self.fractions();
        let by_period = if as_it_is == reduced { String::new() } else { format!(" ({as_it_is})") };
        format!("{reduced} {}{by_period}", self.direction())
    }

    /// Returns the longer and the shorter side of the displacement.
    fn far_and_near(self) -> (u64, u64) {
        let [x, y] = [self.displacement.x, self.displacement.y].map(i64::unsigned_abs);
        (x.max(y), x.min(y))
    }

    fn direction(self) -> &'static str {
        match self.far_and_near() {
            (_, 0) => "orthogonal",
            (far, near) if far == near => "diagonal",
            _ => "oblique",
        }
    }

    /// Returns the speed over one period, and in lowest terms.
    fn fractions(self) -> [String; 2] {
        let (far, near) = self.far_and_near();
        [1, gcd(gcd(far, near), self.period)].map(|common| {
            let cells = match (far / common, near / common) {
                (far, near) if near != 0 && near != far => format!("({far},{near})"),
                (1, _) => String::new(),
                (far, _) => far.to_string(),
            };
            match self.period / common {
                1 => format!("{cells}c"),
                generations => format!("{cells}c/{generations}"),
            }
        })
    }
}

/// Returns the least common multiple, or `u64::MAX` if that is too large.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}
