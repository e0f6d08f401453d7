//! What a pixel shows, before a theme gives it a colour.

use std::sync::LazyLock;

use super::Trail;
use crate::life::Rule;

/// What a pixel shows. The order matters: where several pixels share one character of the terminal,
/// the shade that comes last gives it its colour, and the shades from `Plain` on are those of live
/// cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    /// The pixel lies beyond the edge of the universe.
    Outside,
    /// The cell is dead, and the colouring says no more about it.
    Dead,
    /// The cell is dead, but was lately alive. The number is below [`Shade::TRAIL_STEPS`], and is 0
    /// when the cell has nearly faded.
    Fading(u8),
    /// One of the last cells of a run that has died out.
    Ghost,
    /// The cell was alive in the generation before this one, and is dead now.
    Died,
    /// The cell is dead now, and will be alive in the next generation.
    WillBeBorn,
    /// The cell is alive, and the colouring says no more about it.
    Plain,
    /// The cell is alive. The number is below [`Shade::STEPS`], and is 0 for the oldest cells.
    Youth(u8),
    /// The pixel holds many cells, of which some are alive. The number is below [`Shade::STEPS`],
    /// and is 0 for the sparsest pixels.
    Density(u8),
    /// The cell is in a state that the rule has a colour for. Green comes first, so that the
    /// brighter colour tends to show where pixels share a character.
    Colour {
        /// The green part, from 0 to 255.
        green: u8,
        /// The red part.
        red: u8,
        /// The blue part.
        blue: u8,
    },
    /// The cell is in a state that has no colour of its own, under a rule with more than two. The
    /// number is below [`Shade::STEPS`], and falls from its greatest for state 1 to 0 for the
    /// highest state.
    State(u8),
    /// The cell is alive now, and will be dead in the next generation.
    WillDie(Death),
    /// The cell was dead in the generation before this one, and is alive now.
    Born,
}

/// What a cell dies of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Death {
    /// The cell has too few neighbours.
    Underpopulation,
    /// The cell has too many neighbours.
    Overcrowding,
    /// The cell would have survived with as many neighbours in other places.
    WrongShape,
}

impl Death {
    const ALL: [Self; 3] = [Self::Underpopulation, Self::Overcrowding, Self::WrongShape];
}

impl Shade {
    /// The sign of a cell that will survive. Such a cell has the plain shade.
    pub const SIGN_OF_SURVIVAL: char = '=';
    /// The number of steps in a gradient, which is one for each age that a trail can tell apart.
    pub const STEPS: u8 = Trail::LONGEST as u8;
    /// The number of generations for which a cell that has died still shows.
    pub const TRAIL_STEPS: u8 = 6;
    /// The palette of a GIF has a place for each mixture of these levels of red, green and blue.
    /// With more levels, the shades would not fit it.
    const LEVELS: [u8; 5] = [0, 64, 128, 200, 255];
    const COLOURS: u8 = 5 * 5 * 5;

    /// Returns the shade of each state from 1 on. The list is empty under a rule with two states.
    pub fn of_states(rule: &Rule) -> Vec<Self> {
        let states = (1..rule.states()).filter(|_| rule.states() > 2);
        states.map(|state| Self::of_state(state as u8, rule)).collect()
    }

    /// Returns the shade of a `state` other than 0. It is the rule's own colour if there is one,
    /// and otherwise the states are spread evenly over the steps of a gradient.
    pub fn of_state(state: u8, rule: &Rule) -> Self {
        let last_step = u16::from(Self::STEPS - 1);
        let steps = (rule.states() - 2).max(1);
        let step = last_step - (u16::from(state - 1) * last_step).div_ceil(steps).min(last_step);
        rule.state_colour(state).map_or(Self::State(step as u8), Self::of_colour)
    }

    fn of_colour([red, green, blue]: [u8; 3]) -> Self {
        Self::Colour { green, red, blue }
    }

    /// Returns the mixture of [`Shade::LEVELS`] that has this number. In base 5, the digits of the
    /// number are the levels of green, red and blue.
    fn mixture(number: u8) -> Self {
        Self::of_colour(
            [number / 5 % 5, number / 25, number % 5].map(|level| Self::LEVELS[usize::from(level)]),
        )
    }

    /// Returns the index of the level that is nearest to a value of red, green or blue.
    fn nearest_level(part: u8) -> u8 {
        let is_past_the_middle = |pair: &&[u8]| part > pair[0].midpoint(pair[1]);
        Self::LEVELS.windows(2).filter(is_past_the_middle).count() as u8
    }

    /// Returns every shade in order, so that a palette can be a list.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Outside, Self::Dead]
            .into_iter()
            .chain((0..Self::TRAIL_STEPS).map(Self::Fading))
            .chain([Self::Ghost, Self::Died, Self::WillBeBorn, Self::Plain])
            .chain((0..Self::STEPS).map(Self::Youth))
            .chain((0..Self::STEPS).map(Self::Density))
            .chain((0..Self::COLOURS).map(Self::mixture))
            .chain((0..Self::STEPS).map(Self::State))
            .chain(Death::ALL.map(Self::WillDie))
            .chain([Self::Born])
    }

    /// Returns the shade's place in [`Shade::all`]. A rule's own colour takes the place of the
    /// nearest mixture.
    #[inline(always)]
    pub fn index(self) -> u8 {
        const AFTER_TRAIL: u8 = 2 + Shade::TRAIL_STEPS;
        const FIRST_YOUTH: u8 = AFTER_TRAIL + 4;
        const AFTER_DENSITY: u8 = FIRST_YOUTH + 2 * Shade::STEPS;
        const AFTER_STATES: u8 = AFTER_DENSITY + Shade::COLOURS + Shade::STEPS;
        match self {
            Self::Outside => 0,
            Self::Dead => 1,
            Self::Fading(step) => 2 + step,
            Self::Ghost => AFTER_TRAIL,
            Self::Died => AFTER_TRAIL + 1,
            Self::WillBeBorn => AFTER_TRAIL + 2,
            Self::Plain => AFTER_TRAIL + 3,
            Self::Youth(step) => FIRST_YOUTH + step,
            Self::Density(step) => FIRST_YOUTH + Self::STEPS + step,
            Self::Colour { green, red, blue } => {
                AFTER_DENSITY
                    + 25 * Self::nearest_level(green)
                    + 5 * Self::nearest_level(red)
                    + Self::nearest_level(blue)
            }
            Self::State(step) => AFTER_DENSITY + Self::COLOURS + step,
            Self::WillDie(death) => AFTER_STATES + death as u8,
            Self::Born => AFTER_STATES + Death::ALL.len() as u8,
        }
    }

    /// Returns the sign that a large cell carries to say what has happened to it, or will.
    pub fn sign(self) -> Option<char> {
        match self {
            Self::Born | Self::WillBeBorn => Some('+'),
            Self::Died | Self::Ghost => Some('x'),
            Self::WillDie(Death::Underpopulation) => Some('↓'),
            Self::WillDie(Death::Overcrowding) => Some('↑'),
            Self::WillDie(Death::WrongShape) => Some('!'),
            _ => None,
        }
    }

    /// Returns whether the shade stands for a cell that is alive now.
    pub fn is_alive(self) -> bool {
        self >= Self::Plain
    }
}

/// A shade as its [index](Shade::index), which takes one byte. These are in the order of the
/// shades.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShadeIndex(pub u8);

impl From<Shade> for ShadeIndex {
    #[inline(always)]
    fn from(shade: Shade) -> Self {
        Self(shade.index())
    }
}

impl ShadeIndex {
    /// Returns the shade that has this index. For a rule's own colour that is the nearest mixture.
    #[inline]
    pub fn shade(self) -> Shade {
        static ALL: LazyLock<Vec<Shade>> = LazyLock::new(|| Shade::all().collect());
        ALL[usize::from(self.0)]
    }

    #[inline(always)]
    pub fn is_alive(self) -> bool {
        self >= Shade::Plain.into()
    }

    #[inline(always)]
    pub fn is_fading(self) -> bool {
        self > Shade::Dead.into() && self < Shade::Ghost.into()
    }
}
