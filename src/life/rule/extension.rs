//! Rules that are more than a table of 512 cases: those with more states, or with a longer range.

use std::sync::Arc;

use super::{RangeRule, Rule, RuleFile, marks};
use crate::life::{Cells, Error, Neighbourhood, Result};

/// The states of a cell and of the eight around it, in reading order.
pub type StateBlock = [u8; 9];
/// The index of the cell itself in a `StateBlock`.
pub(super) const MIDDLE: usize = 4;

/// What a rule has beyond its table for two states.
#[derive(PartialEq, Eq, Hash)]
pub enum Extension {
    /// A Generations rule with this many states. Only state 1 counts as alive. A cell that fails to
    /// survive goes through all the higher states, and only then makes room for a birth.
    Generations(u16),
    /// The two-state rule of the table, with marks on the cells. The `marks` module describes this
    /// and the next two.
    History,
    /// As `History`, with further marks that are handed down.
    Super,
    /// As `History`, with marks that act on their neighbours.
    Investigator,
    /// A rule that is read from a file. It makes no use of the two-state table.
    File(RuleFile),
    /// A rule that counts the cells within a range. It makes no use of the two-state table either.
    Range(RangeRule),
}

impl Rule {
    /// Returns how many states a cell can be in, from 2 to 256.
    pub fn states(&self) -> u16 {
        match self.extension() {
            None => 2,
            Some(Extension::Generations(states)) => *states,
            Some(Extension::History) => 7,
            Some(Extension::Super) => 26,
            Some(Extension::Investigator) => 21,
            Some(Extension::File(file)) => file.states,
            Some(Extension::Range(rule)) => rule.states,
        }
    }

    /// Returns what the rule has beyond its table for two states.
    pub fn extension(&self) -> Option<&Extension> {
        self.extension.as_deref()
    }

    /// Returns whether this is a two-state rule of range 1, which its table of 512 cases describes
    /// in full.
    pub fn is_plain(&self) -> bool {
        self.extension.is_none()
    }

    /// Returns the two-state rule that has the same table of births and survivals as this one.
    pub fn plain(&self) -> Self {
        Self { extension: None, ..self.clone() }
    }

    /// Returns two rules of `family` that decide the `used` neighbourhoods as this one does. In
    /// every case that those leave open, the cell is dead under the first rule and alive under the
    /// second. Both have this rule's extension.
    pub(crate) fn least_and_greatest_like_it<'a>(
        &self,
        family: super::Family,
        used: impl IntoIterator<Item = &'a Neighbourhood>,
    ) -> [Self; 2] {
        let fixed: rustc_hash::FxHashMap<_, bool> =
            used.into_iter().map(|&it| (family.clause(it), self.next(it))).collect();
        [false, true].map(|otherwise| Self {
            extension: self.extension.clone(),
            ..Self::from_blocks(|it| fixed.get(&family.clause(it)).copied().unwrap_or(otherwise))
        })
    }

    pub(super) fn extended(self, extension: Extension) -> Self {
        Self { extension: Some(Arc::new(extension)), ..self }
    }

    /// Makes a rule that `extension` describes in full. Its two-state table says only whether it
    /// has B0.
    pub(super) fn from_extension(extension: Extension, has_b0: bool) -> Self {
        Self::from_fn(|alive, count| has_b0 && !alive && count == 0).extended(extension)
    }

    /// Returns the text of the rule's file, if it must be saved along with a pattern so that the
    /// pattern can be opened where that file is missing.
    pub(crate) fn text_to_carry(&self) -> Option<&str> {
        if let Some(Extension::File(file)) = self.extension() {
            file.text_to_carry.as_deref()
        } else {
            None
        }
    }

    /// Returns the greatest distance at which one cell can affect another in one step.
    pub fn range(&self) -> i64 {
        if let Some(Extension::Range(rule)) = self.extension() { rule.range } else { 1 }
    }

    /// Returns whether this is a History or a Super rule, under which the odd states are alive and
    /// the even ones dead.
    pub fn has_marks(&self) -> bool {
        matches!(self.extension(), Some(Extension::History | Extension::Super))
    }

    /// Returns the live cells among `cells`, if this is a History or a Super rule and there is no
    /// wall among them. They then evolve as under the plain two-state rule.
    pub fn without_marks(&self, cells: &Cells) -> Option<Cells> {
        let has_a_wall = || {
            cells.highest_state() >= marks::WALL
                && !cells.with_states(|state| u8::from(state == marks::WALL)).is_empty()
        };
        (self.has_marks() && !has_a_wall()).then(|| cells.with_states(|state| state % 2))
    }

    /// Returns the next state of the middle cell. This is not for an [`Extension::Range`].
    pub fn next_state(&self, block: &StateBlock) -> u8 {
        match self.extension() {
            Some(Extension::File(file)) => file.next(block),
            Some(Extension::History | Extension::Super) => marks::next_under_super(self, block),
            Some(Extension::Investigator) => marks::next_under_investigator(self, block),
            _ => next_state_under_generations(
                block[MIDDLE],
                self.next_if(block, |it| it == 1),
                self.states(),
            ),
        }
    }

    /// Returns whether the two rules decide every cell alike. With more than four states there are
    /// too many cases to try, and the answer is no.
    pub(crate) fn is_known_to_behave_like(&self, other: &Self) -> bool {
        let states = u32::from(self.states());
        // The nine states of a block are the digits of `case` in base `states`.
        let block =
            |case: u32| std::array::from_fn(|at| (case / states.pow(at as u32) % states) as u8);
        let looks_at_a_block = |rule: &Self| !matches!(rule.extension(), Some(Extension::Range(_)));
        (states <= 4 && self.states() == other.states())
            && (looks_at_a_block(self) && looks_at_a_block(other))
            && (0..states.pow(9)).map(block).all(|it| self.next_state(&it) == other.next_state(&it))
    }

    /// Returns whether the middle cell lives under the two-state table, where `is_alive` says which
    /// states count as alive.
    pub(super) fn next_if(&self, block: &StateBlock, is_alive: impl Fn(u8) -> bool) -> bool {
        let index = block.iter().rfold(0, |index, &it| 2 * index + usize::from(is_alive(it)));
        self.next(Neighbourhood::from_index(index))
    }

    /// Refuses cells in a state that the rule does not have.
    pub fn check_has_states_of(&self, cells: &Cells) -> Result<()> {
        match cells.highest_state() {
            state if u16::from(state) < self.states() => Ok(()),
            state => Err(Error::invalid(format!(
                "there are cells in state {state}, and {self} has only the states 0 to {}",
                self.states() - 1
            ))),
        }
    }
}

/// Returns the next state of a cell under a Generations rule with this many `states`, which may be
/// just two. `lives` is whether its neighbours call for a birth or for survival.
///
/// A cell in state 0 or 1 that `lives` gets state 1. Any other cell that is not in state 0 goes on
/// to the next state, or from the last state back to 0.
#[inline(always)]
pub fn next_state_under_generations(state: u8, lives: bool, states: u16) -> u8 {
    // This has no branches, so that the compiler can work on a vector of cells at once.
    let (stays, ages) = ((state <= 1) & lives, (state != 0) & (state != (states - 1) as u8));
    u8::from(stays) | (state.wrapping_add(1) * u8::from(ages & !stays))
}
