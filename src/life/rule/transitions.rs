//! A rule as a list of its births and survivals, and the range of rules that agree on some of them.

use std::fmt;

use super::{Family, Notation, Rule, hensel};
use crate::life::{Neighbourhood, Point};

/// One case in which a cell is born or survives. It displays as in a rule: `B3`, or `S2i`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    /// Whether it is for a live cell, which survives. If not, it is a birth.
    pub is_survival: bool,
    /// The number of live neighbours.
    pub neighbours: u8,
    /// Hensel's letter for the shape that they make, or `None` for every shape.
    pub shape: Option<char>,
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_survival { 'S' } else { 'B' }, self.neighbours)?;
        self.shape.map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

/// All the rules that lie between two others, which are those in which some pattern works.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RuleRange {
    /// The rule with only the births and survivals that the pattern needs.
    pub min: Rule,
    /// The rule with all the births and survivals that do it no harm.
    pub max: Rule,
}

impl Rule {
    /// Returns the cases in which a cell is born, and then those in which it survives. A number of
    /// neighbours that counts in only some shapes is listed once for each of those.
    ///
    /// Returns `None` for a rule that is not made of such cases: a Wolfram rule, a `MAP`, a rule
    /// with a range, or a rule file. [`Rule::next_state`] answers for any rule.
    pub fn transitions(&self) -> Option<Vec<Transition>> {
        let table = self.0.base().filter(|table| table.notation().has_two_halves())?;
        let mut transitions = Vec::new();
        for is_survival in [false, true] {
            for neighbours in (0..=8).filter(|&count| table.next_by_count(is_survival, count)) {
                let lives = |&(_, shape): &(char, Neighbourhood)| {
                    table.next(if is_survival { shape.with(Point::ORIGIN) } else { shape })
                };
                let transition = |shape| Transition { is_survival, neighbours, shape };
                if table.minds_shapes() && !hensel::shapes(neighbours).all(|it| lives(&it)) {
                    let shapes = hensel::shapes(neighbours).filter(lives);
                    transitions.extend(shapes.map(|(letter, _)| transition(Some(letter))));
                } else {
                    transitions.push(transition(None));
                }
            }
        }
        Some(transitions)
    }

    /// Returns the range of rules, in the notation of this one, that decide the `used`
    /// neighbourhoods as it does. There is none under B0, or unless the table of births and
    /// survivals is all that decides whether a cell is born or survives.
    pub(crate) fn range_of_rules(&self, used: &[Neighbourhood]) -> Option<RuleRange> {
        self.range_within(self.0.base()?.notation(), used)
    }

    /// Returns the same range among the isotropic rules, if this rule is Life-like.
    pub(crate) fn range_of_isotropic_rules(&self, used: &[Neighbourhood]) -> Option<RuleRange> {
        self.0.base().filter(|table| table.notation() == Notation::LifeLike)?;
        self.range_within(Notation::Isotropic, used)
    }

    fn range_within(&self, notation: Notation, used: &[Neighbourhood]) -> Option<RuleRange> {
        let (Family::TwoStates(table) | Family::Generations(table, _)) = &self.0 else {
            return None;
        };
        let [min, max] = table.range_within(notation, used).map(|it| Self(self.0.with_base(it)));
        (!table.has_b0()).then_some(RuleRange { min, max })
    }
}
