//! Finds still lifes, oscillators and spaceships in a box.
//!
//! A [`Query`] says what is wanted. It has one or more *cases* (`cases`), each of which is a box
//! with a symmetry about its middle, and makes one problem (`layout`). A `team` of solvers works on
//! them, and what they find is checked and counted in `finds`.

mod cases;
mod finds;
mod layout;
mod still;
mod symmetry;
mod team;
mod worker;

use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::Arc;

use layout::Brief;
pub use symmetry::WantedSymmetry;

use super::implications::{Implications, check_can_solve};
use super::{Answer, Observer};
use crate::analysis::objects::repeat::Repeat;
use crate::engine::Resources;
use crate::life::count::{counted, grouped};
use crate::life::text::quoted;
use crate::life::{Error, Point, Rect, Result, Rule, Space, Template};

/// The longest period that can be searched for.
const LONGEST_PERIOD: u64 = 64;
/// The most cells in all the generations of a box. Making a problem with so many takes a second.
const MOST_CELLS_IN_A_PERIOD: u128 = 1 << 20;

/// What is wanted of a pattern: that it has exactly some period, and moves so far in that time.
///
/// Its generations from 0 to the period less one lie in the box of the template, and generation 0
/// is as the template says. Finds that differ only by place, phase, turn or mirror count as one.
///
/// ```
/// use lifeboard::{Query, Resources};
///
/// let mut query = Query::new("4x4".parse()?);
/// query.period = 4;
/// query.movement = (1, 1);
/// let answer = query.find(&Resources::default())?;
/// assert_eq!(answer.patterns()[0].population(), 5);
/// # Ok::<(), lifeboard::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The box, and what is known of generation 0.
    pub template: Template,
    /// The rule, which is the template's own or else Life unless it is changed.
    pub rule: Rule,
    /// The universe that the box lies in, which is the plane unless it is changed.
    pub space: Space,
    /// The period, which is 1 for a still life.
    pub period: u64,
    /// How far it moves in one period, to the right and down.
    pub movement: (i64, i64),
    /// Its symmetry. If the template has any known cell, this is about the middle of the box.
    pub symmetry: WantedSymmetry,
    /// The most live cells in generation 0.
    pub most_cells: Option<usize>,
    /// How many finds are wanted.
    pub count: Count,
    /// Whether to leave out an oscillator that differs from an earlier find only in the cells that
    /// stay alive, and any find with an object beside it that it does not need.
    pub skips_variants: bool,
}

/// How many finds are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    /// So many, or all if there are fewer.
    Some(NonZeroUsize),
    /// All that there are.
    All,
}

impl Count {
    /// One find.
    pub const ONE: Self = Self::Some(NonZeroUsize::MIN);

    pub(super) fn most(self) -> usize {
        if let Self::Some(count) = self { count.get() } else { usize::MAX }
    }
}

impl FromStr for Count {
    type Err = Error;

    /// Reads a number from 1 on, or `all`.
    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse() {
            Ok(count) => Ok(Self::Some(count)),
            Err(_) if text.trim().eq_ignore_ascii_case("all") => Ok(Self::All),
            Err(_) => {
                Err(Error::invalid(format!("{} is not a number from 1 on, or all", quoted(text))))
            }
        }
    }
}

impl Query {
    /// Makes a query for one still life that fits `template`.
    pub fn new(template: Template) -> Self {
        Self {
            rule: template.rule().cloned().unwrap_or_default(),
            template,
            space: Space::Plane,
            period: 1,
            movement: (0, 0),
            symmetry: WantedSymmetry::default(),
            most_cells: None,
            count: Count::ONE,
            skips_variants: false,
        }
    }

    /// Searches for it. Cancelling the `resources` gives what has been found by then, or else
    /// [`Answer::Unknown`].
    ///
    /// # Errors
    ///
    /// As [`Self::check`].
    pub fn find(&self, resources: &Resources) -> Result<Answer> {
        self.find_observed(resources, &mut |_| {})
    }

    /// Does as [`Self::find`] does, and tells `observer` how the search stands.
    pub fn find_observed(&self, resources: &Resources, observer: Observer) -> Result<Answer> {
        self.check()?;
        let (dx, dy) = self.movement;
        if dx.unsigned_abs().max(dy.unsigned_abs()) > self.period {
            // Nothing travels more than a cell in a generation.
            return Ok(Answer::None { culprit: None });
        }
        let implications = Arc::new(Implications::of(&self.rule)?);
        team::search(&Brief::new(self, implications), resources, observer)
    }

    /// Refuses what can't be searched for. This takes no time.
    ///
    /// # Errors
    ///
    /// If the rule has more than two states, a range or B0, if the period is not from 1 to 64 or is
    /// too long for so large a box, if the rule, the movement or the template can't have the
    /// symmetry, or if the universe has no room.
    pub fn check(&self) -> Result<()> {
        check_can_solve(&self.rule)?;
        if !(1..=LONGEST_PERIOD).contains(&self.period) {
            return Err(Error::limit(format!(
                "a period is from 1 to {LONGEST_PERIOD}, and not {}",
                grouped(self.period)
            )));
        }
        let area = self.template.area();
        if area.area() * u128::from(self.period) > MOST_CELLS_IN_A_PERIOD {
            return Err(Error::limit(format!(
                "in a box of {}x{} the period is at most {}, and not {}",
                area.width,
                area.height,
                MOST_CELLS_IN_A_PERIOD / area.area(),
                self.period
            )));
        }
        self.space.check_holds(area)?;
        if self.moves() && !self.space.has_room_for(area.grown(1)) {
            return Err(Error::invalid(format!(
                "a spaceship needs room to move in, and its box fills the {}",
                self.space
            )));
        }
        cases::check_has_a_case(self)
    }

    /// Returns what it asks for, as in `oscillator of period 3 in this 8x6 box`. The noun is in the
    /// plural unless `count` is 1.
    pub fn in_words(&self, count: usize) -> String {
        let ending = if count == 1 { "" } else { "s" };
        let period = self.period;
        let repeat = Repeat { period, displacement: self.displacement() };
        let mut words = match period {
            _ if self.moves() => format!("{} spaceship{ending} of period {period}", repeat.speed()),
            1 => format!("still life{ending}"),
            _ => format!("oscillator{ending} of period {period}"),
        };
        let symmetry = Some(self.symmetry).filter(|&it| it != WantedSymmetry::default());
        let demands = [
            symmetry.map(|it| format!("the symmetry {it}")),
            self.most_cells.map(|most| format!("at most {}", counted(most as u64, "cell"))),
        ];
        let demands: Vec<String> = demands.into_iter().flatten().collect();
        if !demands.is_empty() {
            words += &format!(" with {}", demands.join(" and "));
        }
        let Rect { width, height, .. } = self.template.area();
        let known = if self.template.is_blank() { "" } else { ", given its known cells" };
        format!("{words} in this {width}x{height} box{known}")
    }

    fn moves(&self) -> bool {
        self.movement != (0, 0)
    }

    /// Returns the movement, cut down to a length at which no sum with it can overflow.
    fn displacement(&self) -> Point {
        let limit = 2 * LONGEST_PERIOD as i64;
        Point::new(self.movement.0.clamp(-limit, limit), self.movement.1.clamp(-limit, limit))
    }

    /// Returns the universe to search in. That is the plane, unless an edge could make a
    /// difference.
    fn effective_space(&self) -> Space {
        let is_clear_of_edges = self.space.check_holds(self.template.area().grown(1)).is_ok();
        if is_clear_of_edges || self.moves() { Space::Plane } else { self.space }
    }

    /// Returns whether a find would be one wherever it lay in the box.
    fn is_movable(&self) -> bool {
        self.template.is_blank() && self.effective_space() == Space::Plane
    }
}
