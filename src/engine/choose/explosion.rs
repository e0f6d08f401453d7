//! Notices early that a long jump is hopeless, because chaos is spreading faster than any memory
//! could hold.
//!
//! Under a rule such as Seeds, chaos spreads for ever and fills an area that grows with the square
//! of the time. Running it until the memory budget is full would take minutes, and would only end
//! in an error. So the number of tiles is looked at each time the run's age has doubled, and the
//! growth is projected to the end of the jump.

/// The area must have grown by this factor in each of several doublings of the time, one after the
/// other. Growth with the square of the time gives a factor of 4.
const LEAST_GROWTH: f64 = 3.3;
const DOUBLINGS: u32 = 3;
/// The jump is given up only if it would need this many times the tiles that there is room for.
const LEAST_EXCESS: f64 = 16.0;
/// A run with fewer tiles than this is never given up, since going on costs little.
const LEAST_TILES: usize = 10_000;
/// The least density of chaos, in live cells for each tile. Streams of spaceships are far thinner,
/// and HashLife may yet cope with those.
const LEAST_DENSITY: u64 = 30;
/// The share of the tiles that must be awake. This keeps a spacefiller from being given up. It
/// grows as fast as chaos, but the tiles behind its front sleep.
const LEAST_AWAKE: f64 = 0.8;

/// Follows the growth of a run from one doubling of its age to the next.
#[derive(Default)]
pub struct ExplosionWatch {
    /// The age and the number of tiles at the last look.
    last: (u64, usize),
    /// How many looks in a row have found growth by at least `LEAST_GROWTH`.
    streak: u32,
}

/// The state of a run between two passes of its tiles.
pub struct GrowthSample {
    /// How many generations have been run.
    pub age: u64,
    pub tiles: usize,
    pub awake: usize,
}

impl ExplosionWatch {
    /// Returns about how many more generations can be run, if chaos is exploding and would need far
    /// more than `most_tiles` within the generations that are `left`.
    pub fn foresee(
        &mut self,
        now: GrowthSample,
        left: u64,
        most_tiles: usize,
        population: impl FnOnce() -> u64,
    ) -> Option<u64> {
        let GrowthSample { age, tiles, awake } = now;
        let (last_age, last_tiles) = self.last;
        if age < 2 * last_age {
            return None;
        }
        self.streak =
            if tiles as f64 >= LEAST_GROWTH * last_tiles as f64 { self.streak + 1 } else { 0 };
        self.last = (age, tiles);
        // This is the age at which there would be `count` tiles, if their number grows with the
        // square of the age.
        let age_when = |count: f64| age as f64 * (count / tiles as f64).sqrt();
        let is_hopeless = self.streak >= DOUBLINGS
            && tiles >= LEAST_TILES
            && awake as f64 >= LEAST_AWAKE * tiles as f64
            && (age + left) as f64 > age_when(LEAST_EXCESS * most_tiles as f64)
            && population() >= LEAST_DENSITY * tiles as u64;
        is_hopeless.then(|| (age_when(most_tiles as f64) as u64).saturating_sub(age))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the first age at which a run with so many tiles at each age is given up.
    fn given_up_at(tiles: fn(u64) -> u64, density: u64, goal: u64) -> Option<u64> {
        let mut watch = ExplosionWatch::default();
        (1..goal.min(20_000)).find(|&age| {
            let count = tiles(age) as usize;
            let now = GrowthSample { age, tiles: count, awake: count };
            watch.foresee(now, goal - age, 200_000, || density * tiles(age)).is_some()
        })
    }

    #[test]
    fn only_dense_growth_with_the_square_of_the_time_and_far_to_go_is_given_up() {
        let exploding = |age| age * age / 300 + 1;
        assert_eq!(given_up_at(exploding, 120, 1 << 30), Some(2048));
        assert_eq!(given_up_at(exploding, 120, 20_000), None);
        assert_eq!(given_up_at(exploding, 5, 1 << 30), None);
        assert_eq!(given_up_at(|age| 10 * age, 120, 1 << 30), None);
    }
}
