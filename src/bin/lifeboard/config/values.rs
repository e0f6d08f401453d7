//! The kinds of value that both the config and the flags take.

use std::str::FromStr;

use lifeboard::life::text::quoted;
use lifeboard::life::{Edges, Error, Result, Size, Space, Topology};
use lifeboard::seed::space_filling;

use super::count;

/// The universe that a seed is put in if it names none of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardChoice {
    /// A torus that fills the board pane, except that a built-in pattern that needs room gets the
    /// plane.
    Auto,
    /// A board that fills the board pane, measured anew with each seed.
    Window(Edges),
    Fixed(Space),
}

impl BoardChoice {
    pub const PLANE: Self = Self::Fixed(Space::Plane);

    /// Returns the universe for this choice. `window` is the size of the torus that fills the board
    /// pane.
    pub fn space(self, window: Size) -> Space {
        match self {
            Self::Auto => Space::torus(window),
            Self::Window(edges) => space_filling(window, edges),
            Self::Fixed(space) => space,
        }
    }

    /// If this choice is a plain torus, returns the same board with its edges joined as `topology`
    /// says. Any other choice stays as it is. A topology is a kind of `Edges` with any shift.
    pub fn joined(self, topology: Topology) -> Result<Self> {
        Ok(match self {
            _ if topology == Topology::Torus => self,
            Self::Auto | Self::Window(Edges::Torus) => Self::Window(topology.edges()),
            Self::Fixed(Space::Bounded(size, Topology::Torus)) => {
                Self::Fixed(Space::bounded(size, topology)?)
            }
            _ => self,
        })
    }
}

impl FromStr for BoardChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "window" | "torus" => Ok(Self::Window(Edges::Torus)),
            "plane" | "infinite" => Ok(Self::PLANE),
            size if size.starts_with(|c: char| c.is_ascii_digit()) => {
                Ok(Self::Fixed(Space::torus(size.parse()?)))
            }
            _ => Err(Error::invalid(format!(
                "{} is not auto, window, plane or a size such as 200x100",
                quoted(text)
            ))),
        }
    }
}

/// How fast a run goes: so many generations a second, or as fast as it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u64),
    Max,
}

impl Speed {
    pub const USUAL: Self = Self::PerSecond(30);
    /// The greatest number of generations a second that the config or a flag may ask for.
    const FASTEST_ASKED: u64 = 1_000_000_000_000;

    /// Gives the speeds that the keys for faster and slower go through.
    fn ladder() -> impl DoubleEndedIterator<Item = Self> {
        let slow = [1, 2, 5, 10, 15, 30, 60, 120, 300, 1000, 3000];
        slow.into_iter()
            .chain([4, 5, 6, 9].map(|power| 10u64.pow(power)))
            .map(Self::PerSecond)
            .chain([Self::Max])
    }

    pub fn faster(self) -> Self {
        Self::ladder().find(|&speed| speed > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::ladder().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl FromStr for Speed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match count::parse(text) {
            Ok(rate @ 1..=Self::FASTEST_ASKED) => Ok(Self::PerSecond(rate)),
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err(Error::invalid(format!(
                "{} is not a speed: give generations a second, from 1 to 1e12, or max",
                quoted(text)
            ))),
        }
    }
}

/// A memory budget, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemorySize(pub usize);

impl FromStr for MemorySize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        // `g`, `gb` and `gib` all mean GiB, and likewise for `k` and `m`. A bare number is in MiB.
        // Any other first letter gives NaN, which fails the check for 1 MiB to 16 TiB below.
        let mebibytes = match (number.trim().parse::<f64>(), unit.trim_end_matches(['i', 'b'])) {
            (Ok(number), "k") => number / 1024.0,
            (Ok(number), "m") => number,
            (Ok(number), "") if unit.is_empty() => number,
            (Ok(number), "g") => number * 1024.0,
            _ => f64::NAN,
        };
        if (1.0..=16_777_216.0).contains(&mebibytes) {
            return Ok(Self((mebibytes * 1_048_576.0) as usize));
        }
        Err(Error::invalid(format!(
            "{} is not a memory budget: try 512MiB or 4GiB, and at least 1MiB",
            quoted(text)
        )))
    }
}

/// What the dashboard does when a run settles, which is when nothing new will happen in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WhenSettled {
    /// New soups follow each other until the user first touches something. After that a run goes
    /// on when it has settled, and pauses only if it has died out.
    Auto,
    Continue,
    Pause,
    NewSoup,
}
