//! The table of births and survivals, on which most families of rule are built.

use rustc_hash::FxHashMap;

use super::block::StateBlock;
use super::hensel;
use super::notation::Notation;
use crate::life::{Neighbourhood, Point, Symmetry};

/// The index of the neighbourhood in which every cell is alive.
const ALL_NINE: usize = 511;

/// A set of neighbour counts: bit n stands for n neighbours.
type NeighbourCounts = u16;

/// Whether a cell is alive next, for each of the 512 ways in which its block of 3×3 can be alive or
/// dead.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Table {
    /// One bit for each neighbourhood, by its index. The other fields follow from these.
    bits: [u64; 8],
    notation: Notation,
    /// The numbers of live neighbours with which a cell can be born.
    birth: NeighbourCounts,
    /// The numbers with which it can survive.
    survival: NeighbourCounts,
}

/// The clause of the rule that decides a cell's next state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The cell dies, with fewer neighbours than any cell that survives.
    Underpopulation,
    /// The cell stays alive.
    Survival,
    /// The cell dies, though one with fewer neighbours might survive.
    Overcrowding,
    /// The cell dies, though it would survive with as many neighbours in other places.
    WrongShape,
    /// The cell is born.
    Reproduction,
    /// The cell is dead, and is not born.
    StaysDead,
}

impl Table {
    /// The table of Conway's Life.
    pub const CONWAY: Self = {
        let mut bits = [0; 8];
        let mut index = 0;
        while index < 512 {
            let block = Neighbourhood::from_index(index);
            // The population includes the middle cell.
            let lives = block.population() == 3 || (block.population() == 4 && block.is_alive());
            bits[index / 64] |= (lives as u64) << (index % 64);
            index += 1;
        }
        Self { bits, notation: Notation::LifeLike, birth: 1 << 3, survival: 1 << 2 | 1 << 3 }
    };

    /// Makes the table under which the middle cell lives on if `lives` says so.
    pub fn from_fn(lives: impl Fn(Neighbourhood) -> bool) -> Self {
        let mut bits = [0; 8];
        for block in Neighbourhood::all().filter(|&block| lives(block)) {
            bits[block.index() / 64] |= 1 << (block.index() % 64);
        }
        let notation = Notation::of(|block| is_set(&bits, block));
        let counts = |alive| {
            Neighbourhood::all()
                .filter(|&block| block.is_alive() == alive && is_set(&bits, block))
                .map(|block| block.within(notation.neighbours()).population())
                .fold(0, |counts, count| counts | 1 << count)
        };
        Self { bits, notation, birth: counts(false), survival: counts(true) }
    }

    /// Returns the briefest notation that can express the table.
    pub(crate) fn notation(&self) -> Notation {
        self.notation
    }

    /// Returns whether the middle cell is alive in the next generation.
    pub fn next(&self, neighbourhood: Neighbourhood) -> bool {
        is_set(&self.bits, neighbourhood)
    }

    /// Returns whether the middle cell lives on, where `is_alive` says which states count as alive.
    pub(super) fn next_if(&self, block: &StateBlock, is_alive: impl Fn(u8) -> bool) -> bool {
        let index = block.iter().rfold(0, |index, &it| 2 * index + usize::from(is_alive(it)));
        self.next(Neighbourhood::from_index(index))
    }

    /// Returns whether a cell with so many live neighbours is alive next, for at least one
    /// arrangement of them. To decide a cell, use [`Table::next`].
    pub(crate) fn next_by_count(&self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    /// Returns whether the cell at `offset` counts as a neighbour.
    pub fn looks_at(&self, offset: Point) -> bool {
        self.notation.neighbours().has(offset)
    }

    /// Returns how many of the cells that count as neighbours are alive.
    pub fn live_neighbours(&self, neighbourhood: Neighbourhood) -> u8 {
        neighbourhood.within(self.notation.neighbours()).population()
    }

    pub(super) fn has_b0(&self) -> bool {
        self.next(Neighbourhood::default())
    }

    /// Does what `Rule::is_background_alive` says.
    pub(super) fn is_background_alive(&self, generation: u64) -> bool {
        self.has_b0() && (generation % 2 == 1 || self.next(Neighbourhood::from_index(ALL_NINE)))
    }

    /// Returns the tables that step the cells which differ from the background, from an even
    /// generation and from an odd one. This table must have B0.
    pub(super) fn stand_ins(&self) -> [Self; 2] {
        let opposite = |block: Neighbourhood| Neighbourhood::from_index(block.index() ^ ALL_NINE);
        // Where the background is alive, the stored cells are the opposite of the real ones.
        let between = |is_alive_before: bool, is_alive_after: bool| {
            Self::from_fn(|block| {
                self.next(if is_alive_before { opposite(block) } else { block }) != is_alive_after
            })
        };
        let stays_alive = self.is_background_alive(0);
        [between(stays_alive, true), between(true, stays_alive)]
    }

    /// Returns whether the cell might be born if some, but not all, of its live neighbours were
    /// taken away.
    pub(crate) fn may_give_birth_with_fewer(&self, neighbourhood: Neighbourhood) -> bool {
        (1..self.live_neighbours(neighbourhood)).any(|fewer| self.next_by_count(false, fewer))
    }

    /// Returns whether a pattern behaves the same in all eight orientations of a square.
    pub(super) fn is_isotropic(&self) -> bool {
        matches!(self.notation, Notation::LifeLike | Notation::VonNeumann | Notation::Isotropic)
    }

    /// Returns the ways to turn and mirror a pattern that don't change what it does.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_the_table = |&symmetry: &Symmetry| {
            Neighbourhood::all().all(|block| self.next(block) == self.next(block.turned(symmetry)))
        };
        match self.notation {
            _ if self.is_isotropic() => Symmetry::of_squares().collect(),
            Notation::Hexagonal => Symmetry::of_hexagons().collect(),
            Notation::Map(Neighbourhood::HEXAGONAL) => {
                Symmetry::of_hexagons().filter(keeps_the_table).collect()
            }
            _ => Symmetry::of_squares().filter(keeps_the_table).collect(),
        }
    }

    /// Returns why the middle cell will be alive or dead. A death counts as underpopulation if the
    /// cell has fewer neighbours than any that survives.
    pub fn cause(&self, neighbourhood: Neighbourhood) -> Cause {
        let count = self.live_neighbours(neighbourhood);
        match (neighbourhood.is_alive(), self.next(neighbourhood)) {
            (true, true) => Cause::Survival,
            (true, false) if u32::from(count) < self.survival.trailing_zeros() => {
                Cause::Underpopulation
            }
            (true, false) if self.next_by_count(true, count) => Cause::WrongShape,
            (true, false) => Cause::Overcrowding,
            (false, true) => Cause::Reproduction,
            (false, false) => Cause::StaysDead,
        }
    }

    /// Returns whether a cell can die of [`Cause::WrongShape`].
    pub fn minds_shapes(&self) -> bool {
        matches!(self.notation, Notation::Isotropic | Notation::Map(_))
    }

    /// Returns the tables that differ from this one in a single clause of its notation, such as one
    /// count for birth.
    ///
    /// Only those with the same lowest count for birth are kept, since most others explode or die
    /// out at once. For a Wolfram rule, the other Wolfram rules are kept instead.
    pub(super) fn nearby(&self) -> Vec<Self> {
        let clause = |block: Neighbourhood| self.notation.clause(block);
        let mut clauses: Vec<_> = Neighbourhood::all().map(clause).collect();
        clauses.sort_unstable();
        clauses.dedup();
        let with_flipped = |one| Self::from_fn(|it| self.next(it) != (clause(it) == one));
        let is_akin = |other: &Self| match self.notation {
            Notation::Wolfram => other.notation == Notation::Wolfram,
            _ => other.birth.trailing_zeros() == self.birth.trailing_zeros(),
        };
        clauses.into_iter().map(with_flipped).filter(is_akin).collect()
    }

    /// Returns two tables in `notation` that decide the `used` neighbourhoods as this one does. In
    /// every case that those leave open, the cell is dead under the first and alive under the
    /// second.
    pub(super) fn range_within(&self, notation: Notation, used: &[Neighbourhood]) -> [Self; 2] {
        let fixed: FxHashMap<_, bool> =
            used.iter().map(|&block| (notation.clause(block), self.next(block))).collect();
        [false, true].map(|otherwise| {
            Self::from_fn(|block| fixed.get(&notation.clause(block)).copied().unwrap_or(otherwise))
        })
    }

    /// Returns the terms for survival if `alive`, or else for birth, such as `2-i` and `3`. They
    /// say it all for the notations that are written in two halves.
    pub(super) fn terms(&self, alive: bool) -> impl Iterator<Item = String> {
        let term = move |count: u8| {
            let mut with = String::new();
            let mut without = String::new();
            for (letter, shape) in hensel::shapes(count).filter(|_| !self.notation.only_counts()) {
                let block = if alive { shape.with(Point::ORIGIN) } else { shape };
                if self.next(block) { &mut with } else { &mut without }.push(letter);
            }
            // The shapes that are left out are listed after a `-` only if that is shorter.
            match without.len() {
                0 => count.to_string(),
                missing if 1 + missing < with.len() => format!("{count}-{without}"),
                _ => format!("{count}{with}"),
            }
        };
        (0..=8).filter(move |&count| self.next_by_count(alive, count)).map(term)
    }
}

fn is_set(bits: &[u64; 8], block: Neighbourhood) -> bool {
    bits[block.index() / 64] >> (block.index() % 64) & 1 == 1
}
