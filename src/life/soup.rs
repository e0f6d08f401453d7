//! Soups, which are rectangles of random cells. A soup is defined by a number, a size and a
//! density, and is the same in every release.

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
    pub(crate) fn new(share: f64) -> Result<Self> {
        if (0.0..=1.0).contains(&share) {
            return Ok(Self(share));
        }
        Err(Error::invalid(format!("a density is between 0 and 1, not {share}")))
    }

    /// Returns 64 random cells, one to a bit, each of which is alive with this density as its
    /// chance.
    ///
    /// The share is rounded to 16 binary digits. Starting from an empty word, each digit from the
    /// least significant upwards mixes in one random word. A 0 uses AND, which takes the chance p
    /// of a bit being set to p/2, and a 1 uses OR, which takes it to (1 + p)/2. Either way the
    /// digit is put in front of the binary digits of p, so p ends up equal to the share.
    fn word(self, rng: &mut impl Rng) -> u64 {
        const DIGITS: u32 = 16;
        let share = (self.0 * f64::from(1 << DIGITS)).round() as u32;
        // A share that rounds to 1 has no digits after the point to work with.
        if share >> DIGITS == 1 {
            return u64::MAX;
        }
        // The zeros at the end are skipped, since AND would leave the empty word as it is.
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
    /// The seed of the random number generator.
    pub number: u64,
    /// The rectangle about the origin that the soup fills.
    pub size: Size,
    /// The share of its cells that are alive.
    pub density: Density,
}

impl Soup {
    /// Returns the cells, or an error if the area is past the size limit.
    pub fn cells(self) -> Result<Cells> {
        CellsBuilder::check_area(self.size.rect())?;
        let mut builder = CellsBuilder::default();
        self.words().try_for_each(|(start, word)| builder.add_word(start, word))?;
        builder.finish()
    }

    /// Returns the cells in reading order, as words of up to 64 cells with the point at which each
    /// starts. Bit n of a word is the cell that lies n to the right of that point.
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
