//! The notations for a table of births and survivals. Each can say less than the next, and says it
//! more briefly.

use super::hensel;
use crate::life::{Neighbourhood, Point};

/// A table is written in the first of these that can express it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Notation {
    /// Only the number of live cells among the eight neighbours matters, as in `B3/S23`.
    LifeLike,
    /// Only the number of live cells among the four that share a side with the cell matters, as in
    /// `B2/S013V`.
    VonNeumann,
    /// Only the number of live cells among six neighbours matters, as in `B2/S34H`. The
    /// north-eastern and the south-western neighbours are left out.
    Hexagonal,
    /// The shape that the live neighbours make matters, but not which way it faces: `B2-a/S12`.
    Isotropic,
    /// A one-dimensional rule such as `W30`, which draws each row below the one before. No cell
    /// dies, and the three cells above a cell decide whether it is born.
    Wolfram,
    /// Any function at all of the cell and of the neighbours in this mask, written as a `MAP`.
    Map(Neighbourhood),
}

impl Notation {
    /// Returns the first notation that can express a table. `lives` says whether the middle cell of
    /// a block is alive next.
    pub(super) fn of(lives: impl Fn(Neighbourhood) -> bool) -> Self {
        let expresses = |notation: &Self| {
            // A notation can express the table if all blocks with the same clause have the same
            // outcome.
            let mut outcomes = [[None; 512]; 2];
            Neighbourhood::all().all(|block| {
                let (is_alive, case) = notation.clause(block);
                let outcome = outcomes[usize::from(is_alive)][case].get_or_insert(lives(block));
                *outcome == lives(block)
            })
        };
        // The notation of a Wolfram rule has no way to say that cells die, and may not have a birth
        // in empty space.
        let is_allowed = |notation: &Self| {
            let empty = Neighbourhood::default();
            let alone = Neighbourhood::MIDDLE;
            *notation != Self::Wolfram || (!lives(empty) && lives(alone))
        };
        let simplest_first = [
            Self::LifeLike,
            Self::VonNeumann,
            Self::Hexagonal,
            Self::Isotropic,
            Self::Wolfram,
            Self::Map(Neighbourhood::VON_NEUMANN),
            Self::Map(Neighbourhood::HEXAGONAL),
        ];
        let notation = simplest_first.into_iter().filter(is_allowed).find(expresses);
        notation.unwrap_or(Self::Map(Neighbourhood::MOORE))
    }

    /// Returns the cells that count as neighbours.
    pub fn neighbours(self) -> Neighbourhood {
        match self {
            Self::LifeLike | Self::Isotropic => Neighbourhood::MOORE,
            Self::VonNeumann => Neighbourhood::VON_NEUMANN,
            Self::Hexagonal => Neighbourhood::HEXAGONAL,
            Self::Wolfram => Neighbourhood::ROW_ABOVE,
            Self::Map(neighbours) => neighbours,
        }
    }

    /// Returns whether the number of live neighbours is all that matters.
    pub fn only_counts(self) -> bool {
        matches!(self, Self::LifeLike | Self::VonNeumann | Self::Hexagonal)
    }

    /// Returns whether it has one half for the births and one for the survivals, as `B3/S23` does.
    pub(super) fn has_two_halves(self) -> bool {
        !matches!(self, Self::Wolfram | Self::Map(_))
    }

    /// Returns the letter for the shape of the live neighbours, in the notation that has such
    /// letters.
    pub fn shape_letter(self, block: Neighbourhood) -> Option<char> {
        hensel::letter_of(block).filter(|_| self == Self::Isotropic)
    }

    /// Returns which bit of a Wolfram rule's number decides a birth in `block`. It is the three
    /// cells above the middle, read from left to right as a binary number.
    pub fn wolfram_case(block: Neighbourhood) -> u8 {
        (-1..=1).fold(0, |case, x| 2 * case + u8::from(block.has(Point::new(x, -1))))
    }

    /// Returns the *clause* that decides `block`, which is one of the cases that the
    /// notation can switch on or off, such as "birth with 3 neighbours". It is given as whether the
    /// middle cell is alive and a number below 512. Two blocks have the same clause if no rule in
    /// the notation can tell them apart.
    pub fn clause(self, block: Neighbourhood) -> (bool, usize) {
        let neighbours = block.within(self.neighbours());
        let count = usize::from(neighbours.population());
        let case = match self {
            Self::LifeLike | Self::VonNeumann | Self::Hexagonal => count,
            Self::Isotropic => {
                // The remainder by 32 is the letter's place in the alphabet, from 1 to 26.
                32 * count + hensel::letter_of(block).map_or(0, |letter| letter as usize % 32)
            }
            Self::Wolfram if block.is_alive() => 0,
            Self::Wolfram | Self::Map(_) => neighbours.index(),
        };
        (block.is_alive(), case)
    }
}
