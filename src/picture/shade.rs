//! What a pixel shows, before a theme gives it a colour.

use super::Trail;

/// Where several pixels share one character, the greatest shade gives it its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    /// Beyond the edge of a torus.
    Outside,
    Dead,
    /// Dead, but lately alive. From 0, which has nearly faded, up to [`Shade::TRAIL_STEPS`].
    Trail(u8),
    /// One of the last cells of a run that has died out.
    Ghost,
    /// Alive in the generation before this one.
    Died,
    /// Dead now, and alive in the next generation.
    WillBeBorn,
    /// Alive, with nothing more to say.
    Plain,
    /// Alive. From 0, the oldest, up to [`Shade::STEPS`].
    Youth(u8),
    /// A square of many cells, some alive. From 0, the sparsest, up to [`Shade::STEPS`].
    Density(u8),
    /// Alive now, and dead in the next generation.
    WillDie,
    /// Dead in the generation before this one.
    Born,
}

impl Shade {
    pub const STEPS: u8 = Trail::LONGEST as u8;
    pub const TRAIL_STEPS: u8 = 6;

    /// In order, so that a palette can be a list.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Outside, Self::Dead]
            .into_iter()
            .chain((0..Self::TRAIL_STEPS).map(Self::Trail))
            .chain([Self::Ghost, Self::Died, Self::WillBeBorn, Self::Plain])
            .chain((0..Self::STEPS).map(Self::Youth))
            .chain((0..Self::STEPS).map(Self::Density))
            .chain([Self::WillDie, Self::Born])
    }

    /// Its place in [`Shade::all`].
    pub fn index(self) -> u8 {
        const AFTER_TRAIL: u8 = 2 + Shade::TRAIL_STEPS;
        const FIRST_YOUTH: u8 = AFTER_TRAIL + 4;
        const AFTER_DENSITY: u8 = FIRST_YOUTH + 2 * Shade::STEPS;
        match self {
            Self::Outside => 0,
            Self::Dead => 1,
            Self::Trail(step) => 2 + step,
            Self::Ghost => AFTER_TRAIL,
            Self::Died => AFTER_TRAIL + 1,
            Self::WillBeBorn => AFTER_TRAIL + 2,
            Self::Plain => AFTER_TRAIL + 3,
            Self::Youth(step) => FIRST_YOUTH + step,
            Self::Density(step) => FIRST_YOUTH + Self::STEPS + step,
            Self::WillDie => AFTER_DENSITY,
            Self::Born => AFTER_DENSITY + 1,
        }
    }

    pub fn is_alive(self) -> bool {
        self >= Self::Plain
    }
}
