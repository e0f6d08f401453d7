//! Random soups. A soup is defined by a number, a size and a density, and is the same in every
//! release.

use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::text::quoted;
use super::{Cells, CellsBuilder, Error, Point, Result, Size};

/// The share of a soup's cells that start alive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Density(f64);

impl Density {
    pub fn new(share: f64) -> Result<Self> {
        if (0.0..=1.0).contains(&share) {
            return Ok(Self(share));
        }
        Err(Error::invalid(format!("a density is between 0 and 1, not {share}")))
    }

    /// Returns 64 random cells. Each binary digit of the share, from the last to the first, mixes
    /// in one random word: a 1 with OR and a 0 with AND.
    fn word(self, rng: &mut impl Rng) -> u64 {
        const DIGITS: u32 = 16;
        let share = (self.0 * f64::from(1 << DIGITS)).round() as u32;
        if share >> DIGITS == 1 {
            return u64::MAX;
        }
        (share.trailing_zeros()..DIGITS).fold(0, |word, digit| {
            if share >> digit & 1 == 1 { word | rng.next_u64() } else { word & rng.next_u64() }
        })
    }
}

impl Default for Density {
    fn default() -> Self {
        Self(0.5)
    }
}

impl FromStr for Density {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |n| (n, 100.0));
        let share = number.trim().parse::<f64>().map_err(|_| {
            Error::invalid(format!("{} is not a density: try 0.35 or 35%", quoted(text)))
        })?;
        Self::new(share / whole)
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Random cells about the origin. The same fields give the same cells in every release.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Soup {
    pub number: u64,
    pub size: Size,
    pub density: Density,
}

impl Soup {
    pub fn cells(self) -> Result<Cells> {
        CellsBuilder::check_area(self.size.rect())?;
        let mut builder = CellsBuilder::default();
        self.words().try_for_each(|(start, word)| builder.add_word(start, word))?;
        builder.finish()
    }

    /// Returns the cells in reading order, up to 64 at a time: bit n lies n cells right of the
    /// point.
    pub fn words(self) -> impl Iterator<Item = (Point, u64)> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.number);
        let area = self.size.rect();
        let row = move |y| (area.x..area.right()).step_by(64).map(move |x| Point::new(x, y));
        (area.y..area.bottom()).flat_map(row).map(move |start| {
            let spare = 64 - (area.right() - start.x).min(64);
            (start, self.density.word(&mut rng) & u64::MAX >> spare)
        })
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "soup:{}:{}", self.number, self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup(size: &str, density: &str) -> Soup {
        Soup { number: 42, size: size.parse().unwrap(), density: density.parse().unwrap() }
    }

    #[test]
    fn a_numbered_soup_never_changes() {
        let rows = |density| soup("16x3", density).words().map(|(_, row)| row).collect::<Vec<_>>();
        assert_eq!(rows("0.5"), [26783, 14225, 60812]);
        assert_eq!(rows("0.3"), [296, 32, 264]);
    }

    #[test]
    fn density_is_the_share_of_live_cells() {
        for (density, expected) in [("0", 0), ("30%", 300_000), ("0.75", 750_000), ("1", 1_000_000)]
        {
            let alive: u32 = soup("1000x1000", density).words().map(|(_, w)| w.count_ones()).sum();
            assert!(alive.abs_diff(expected) < 2000, "{density}: {alive}");
        }
    }
}
