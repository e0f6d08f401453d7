//! Rules, which say what becomes of a cell in the next generation.
//!
//! Every `Rule` has a table with the outcome for each of the 512 ways in which a *block* of 3×3
//! cells can be alive or dead. A *plain* rule, which has two states and looks only at that block,
//! is nothing but this table. Any other rule also has an `Extension`. The `Family` of a rule is
//! worked out from the table, and decides the notation in which the rule is written.

pub(crate) mod aliases;
mod explain;
mod extension;
mod family;
mod file;
mod hensel;
mod map;
mod marks;
mod named;
mod notation;
mod range;
mod spec;

use std::fmt;
use std::sync::Arc;

pub use explain::Cause;
pub use extension::{Extension, StateBlock};
pub use family::Family;
pub use file::RuleFile;
pub use named::{NamedRule, named_rules};
pub use range::RangeRule;
pub use spec::RuleSpec;

use super::{Neighbourhood, Point, Space, Symmetry};

/// Which cells are born and which survive, by their live neighbours.
///
/// Rules are parsed from Golly's notations. Two rules for two states and the eight nearest cells
/// are equal if they decide every cell alike, however they were spelt. Under a rule with more
/// states, a cell counts as live if it is not in state 0.
///
/// ```
/// use lifeboard::Rule;
///
/// let high_life = Rule::from_fn(|alive, n| n == 3 || n == if alive { 2 } else { 6 });
/// assert_eq!(high_life, "B36/S23".parse()?);
/// assert_eq!(high_life, "HighLife".parse()?);
/// assert_eq!("b2ceikn/s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: TwoStateTable,
    /// The family of the rule. This and the counts are worked out from the table.
    family: Family,
    /// The numbers of live neighbours with which a cell can be born, and can survive.
    birth: NeighbourCounts,
    survival: NeighbourCounts,
    /// What the rule has beyond two states and range 1. If there is any, the table describes only a
    /// part of the rule, or none of it.
    extension: Option<Arc<Extension>>,
}

/// The index of the neighbourhood in which every cell is alive.
const ALL_NINE: usize = 511;

/// A set of neighbour counts: bit n stands for n neighbours.
type NeighbourCounts = u16;

/// For each neighbourhood, by its index, whether the middle cell is alive next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TwoStateTable([u64; 8]);

impl TwoStateTable {
    fn from_fn(next: impl Fn(Neighbourhood) -> bool) -> Self {
        let mut words = [0; 8];
        for block in Neighbourhood::all().filter(|&block| next(block)) {
            words[block.index() / 64] |= 1 << (block.index() % 64);
        }
        Self(words)
    }

    fn get(&self, block: Neighbourhood) -> bool {
        self.0[block.index() / 64] >> (block.index() % 64) & 1 == 1
    }
}

impl Rule {
    /// Returns Conway's Life, B3/S23.
    pub const fn conway() -> Self {
        const TABLE: TwoStateTable = {
            let (mut words, mut index) = ([0; 8], 0);
            while index < 512 {
                let block = Neighbourhood::from_index(index);
                // The population includes the middle cell.
                let lives =
                    block.population() == 3 || (block.population() == 4 && block.is_alive());
                words[index / 64] |= (lives as u64) << (index % 64);
                index += 1;
            }
            TwoStateTable(words)
        };
        Self {
            table: TABLE,
            family: Family::LifeLike,
            birth: 1 << 3,
            survival: 1 << 2 | 1 << 3,
            extension: None,
        }
    }

    /// Returns the rule under which a cell lives on if `next(alive, live_neighbours)` says so.
    ///
    /// The function is asked once about each of the 18 cases, so it costs nothing while running.
    pub fn from_fn(mut next: impl FnMut(bool, u8) -> bool) -> Self {
        let cases: [[bool; 9]; 2] =
            [false, true].map(|alive| std::array::from_fn(|count| next(alive, count as u8)));
        Self::from_blocks(|block| {
            let count = block.within(Neighbourhood::MOORE).population();
            cases[usize::from(block.is_alive())][usize::from(count)]
        })
    }

    /// Returns the rule under which the middle cell lives on if `next` says so.
    pub fn from_blocks(next: impl Fn(Neighbourhood) -> bool) -> Self {
        let table = TwoStateTable::from_fn(next);
        let family = Family::of(&table);
        let counts = |alive| {
            let living = Neighbourhood::all().filter(|&it| it.is_alive() == alive && table.get(it));
            living.fold(0, |counts, it| counts | 1 << it.within(family.neighbours()).population())
        };
        Self { table, family, birth: counts(false), survival: counts(true), extension: None }
    }

    /// Returns the family of the table.
    pub fn family(&self) -> Family {
        self.family
    }

    /// Returns whether the middle cell is alive in the next generation.
    pub fn next(&self, neighbourhood: Neighbourhood) -> bool {
        self.table.get(neighbourhood)
    }

    /// Returns whether the cell at `offset` counts as a neighbour.
    pub fn looks_at(&self, offset: Point) -> bool {
        self.family.neighbours().has(offset)
    }

    /// Returns how many of the cells that the rule looks at are alive, not counting the middle one.
    pub fn live_neighbours(&self, neighbourhood: Neighbourhood) -> u8 {
        neighbourhood.within(self.family.neighbours()).population()
    }

    /// Returns whether a cell with so many live neighbours is alive next, for at least one
    /// arrangement of them. This is for compiling the rule and for spelling it out. To decide a
    /// cell, use [`Rule::next`].
    pub fn next_by_count(&self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    /// Returns whether a cell is born with no live neighbours, which fills all empty space at once.
    pub fn has_b0(&self) -> bool {
        self.next(Neighbourhood::default())
    }

    /// Returns whether empty space is taken to be alive at this generation. Under B0 it is at the
    /// odd ones, and at all of them if a cell with eight live neighbours survives.
    pub(crate) fn is_background_alive(&self, generation: u64) -> bool {
        self.has_b0() && (generation % 2 == 1 || self.next(Neighbourhood::from_index(ALL_NINE)))
    }

    /// Returns the two rules that are run in place of this one: the first steps from an even
    /// generation, and the second from an odd one.
    ///
    /// Both are this rule itself, unless it has B0 (birth with no live neighbours) and `space` has
    /// no end. Then the endless empty background comes to life, so what is stored is the cells that
    /// differ from the background, as in Golly. If a cell with eight live neighbours survives, the
    /// background is taken to be alive at every generation. Otherwise it blinks, and is alive at
    /// the odd ones.
    pub(crate) fn stand_ins(&self, space: Space) -> [Self; 2] {
        if !self.has_b0() || space.extent().is_some() {
            return [self.clone(), self.clone()];
        }
        let opposite = |block: Neighbourhood| Neighbourhood::from_index(block.index() ^ ALL_NINE);
        // This gives the rule for the stored cells, given whether the background is alive before
        // the step and after it. Where it is alive, the stored cells are the opposite of the real
        // ones.
        let between = |is_alive_before: bool, is_alive_after: bool| {
            Self::from_blocks(|it| {
                self.next(if is_alive_before { opposite(it) } else { it }) != is_alive_after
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
    pub(crate) fn is_isotropic(&self) -> bool {
        matches!(self.family, Family::LifeLike | Family::VonNeumann | Family::Isotropic)
    }

    /// Returns the ways to turn and mirror a pattern that don't change what it does.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_the_rule = |&way: &Symmetry| {
            Neighbourhood::all().all(|block| self.next(block) == self.next(block.turned(way)))
        };
        match self.family {
            _ if self.is_isotropic() => Symmetry::of_squares().collect(),
            Family::Hexagonal => Symmetry::of_hexagons().collect(),
            Family::Map(Neighbourhood::HEXAGONAL) => {
                Symmetry::of_hexagons().filter(keeps_the_rule).collect()
            }
            _ => Symmetry::of_squares().filter(keeps_the_rule).collect(),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::conway()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;
