//! Rules, which say what becomes of a cell in the next generation.
//!
//! A [`Rule`] is one of several *families*, such as two states, Generations or a rule file. Most
//! are built on a [`Table`], which has the outcome for each of the 512 ways in which a *block* of
//! 3×3 cells can be alive or dead.
//!
//! Only this module and the engine's steppers tell the families apart. Other code asks a rule for
//! what it needs to know.

pub(crate) mod aliases;
mod block;
mod family;
mod file;
mod hensel;
mod history;
mod map;
mod named;
mod notation;
mod range;
mod reading;
mod spec;
mod states;
mod table;
mod transitions;
mod words;
mod writing;

use std::fmt;
use std::sync::Arc;

pub use block::StateBlock;
pub(crate) use family::Family;
pub(crate) use file::RuleFile;
pub use named::NamedRule;
pub use notation::Notation;
pub(crate) use range::RangeRule;
pub use spec::RuleSpec;
pub use table::{Cause, Table};
pub use transitions::{RuleRange, Transition};
pub use words::Inspection;

use super::{Neighbourhood, Space, Symmetry};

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
pub struct Rule(Family);

impl Rule {
    /// Returns Conway's Life, B3/S23.
    pub const fn conway() -> Self {
        Self(Family::TwoStates(Table::CONWAY))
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
        Table::from_fn(next).into()
    }

    /// Returns the rule as what it is. This is for the engine's steppers.
    pub(crate) fn family(&self) -> &Family {
        &self.0
    }

    /// Returns a table that decides every cell under this rule. There is none if the rule has more
    /// states, a range, or a file.
    pub fn table(&self) -> Option<&Table> {
        if let Family::TwoStates(table) = &self.0 { Some(table) } else { None }
    }

    /// Returns whether each birth and death has a [`Cause`], so that it can be shown and counted.
    pub fn has_causes(&self) -> bool {
        self.table().is_some()
    }

    /// Returns the next state of the middle cell. Under a rule with a longer range, the cells
    /// beyond the block are taken to be in state 0.
    pub fn next_state(&self, block: &StateBlock) -> u8 {
        self.0.next_state(block)
    }

    /// Returns the greatest distance at which one cell can affect another in one step.
    pub fn range(&self) -> i64 {
        if let Family::Range(rule) = &self.0 { rule.range } else { 1 }
    }

    /// Returns how many of the eight cells round the middle one are alive, leaving out those that
    /// the rule does not look at.
    pub fn live_neighbours(&self, neighbourhood: Neighbourhood) -> u8 {
        let neighbours =
            self.0.base().map_or(Neighbourhood::MOORE, |it| it.notation().neighbours());
        neighbourhood.within(neighbours).population()
    }

    /// Returns whether it has two states, and looks at all the eight cells round the middle one.
    pub fn has_eight_neighbours(&self) -> bool {
        self.table().is_some_and(|table| table.notation().neighbours() == Neighbourhood::MOORE)
    }

    /// Returns whether a cell is born with no live neighbours, which fills all empty space at once.
    pub fn has_b0(&self) -> bool {
        match &self.0 {
            Family::Range(rule) => rule.next(0, rule.count_in_empty_space) != 0,
            family => family.base().is_some_and(Table::has_b0),
        }
    }

    /// Returns whether the rule can't run on the plane or a tube, since it has B0 and nothing can
    /// stand in for it.
    pub fn needs_a_bounded_board(&self) -> bool {
        self.has_b0() && !self.has_stand_ins()
    }

    /// Returns whether the rule has B0, and can be run on the cells that differ from the
    /// background.
    pub(crate) fn has_stand_ins(&self) -> bool {
        self.table().is_some_and(Table::has_b0)
    }

    /// Returns whether empty space is taken to be alive at this generation. Under a rule with
    /// stand-ins it is at the odd ones, and at all of them if a cell with eight live neighbours
    /// survives.
    pub(crate) fn is_background_alive(&self, generation: u64) -> bool {
        self.table().is_some_and(|table| table.is_background_alive(generation))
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
        match self.table().filter(|table| table.has_b0() && space.extent().is_none()) {
            Some(table) => table.stand_ins().map(Self::from),
            None => [self.clone(), self.clone()],
        }
    }

    /// Returns whether a pattern is known to behave the same in all eight orientations of a square.
    /// Under a rule file that is not known.
    pub(crate) fn is_isotropic(&self) -> bool {
        match &self.0 {
            Family::Range(rule) => Symmetry::of_squares().all(|it| rule.symmetries.contains(&it)),
            family => family.base().is_some_and(Table::is_isotropic),
        }
    }

    /// Returns the ways to turn and mirror a pattern that don't change what it does. A rule file
    /// with more than two states is taken to have all those of a square.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        match &self.0 {
            Family::Range(rule) => rule.symmetries.clone(),
            Family::File(file) if file.states == 2 => {
                Table::from_fn(|block| file.next(&block.states()) == 1).symmetries()
            }
            family => {
                family.base().map_or_else(|| Symmetry::of_squares().collect(), Table::symmetries)
            }
        }
    }

    /// Returns whether the rule's square grid stands for a grid of hexagons.
    pub fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::File(file) => file.is_hexagonal(),
            Family::Range(rule) => rule.is_hexagonal,
            family => family
                .base()
                .is_some_and(|it| it.notation().neighbours() == Neighbourhood::HEXAGONAL),
        }
    }

    /// Returns whether each row is drawn below the one before, as under a Wolfram rule.
    pub fn grows_downwards(&self) -> bool {
        self.0.base().is_some_and(|table| table.notation() == Notation::Wolfram)
    }

    /// Returns the rules that differ from this one in a single clause, such as one count for birth,
    /// and are not likely to explode or die out at once. There are none for a rule file or a rule
    /// with a range.
    pub fn nearby(&self) -> Vec<Self> {
        let tables = self.0.base().map(Table::nearby).unwrap_or_default();
        tables.into_iter().map(|table| Self(self.0.with_base(table))).collect()
    }

    /// Returns whether the two rules decide every cell alike. With more than four states or a
    /// longer range there are too many cases to try, and the answer is no.
    pub(crate) fn is_known_to_behave_like(&self, other: &Self) -> bool {
        let states = u32::from(self.states());
        if states > 4 || self.states() != other.states() || self.range().max(other.range()) > 1 {
            return false;
        }
        // The nine states of a block are the digits of `case` in base `states`.
        let block =
            |case: u32| std::array::from_fn(|at| (case / states.pow(at as u32) % states) as u8);
        (0..states.pow(9)).map(block).all(|it| self.next_state(&it) == other.next_state(&it))
    }
}

impl From<Table> for Rule {
    fn from(table: Table) -> Self {
        Self(Family::TwoStates(table))
    }
}

impl From<RuleFile> for Rule {
    fn from(file: RuleFile) -> Self {
        Self(Family::File(Arc::new(file)))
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
