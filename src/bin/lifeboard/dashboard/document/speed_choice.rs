//! The speed of a run with the reason for it, and the rule by which a new seed gets its speed.

use crate::config::Speed;

/// How fast a run goes, and who has decided that.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpeedChoice {
    /// The speed of the settings.
    Usual(Speed),
    /// A slow speed, at which a few cells of the user's own can be followed.
    ForFewCells,
    /// The user has set this speed.
    Set(Speed),
}

impl SpeedChoice {
    /// The most cells that count as few.
    pub const FEW_CELLS: u128 = 12;
    /// The speed at which each generation can still be seen.
    pub const SLOW: Speed = Speed::PerSecond(5);
    /// A higher speed is set in order to get through one long run, and would only blur the next.
    const FASTEST_KEPT: Speed = Speed::PerSecond(1000);

    pub fn speed(self) -> Speed {
        match self {
            Self::Usual(speed) | Self::Set(speed) => speed,
            Self::ForFewCells => Self::SLOW,
        }
    }

    /// Returns the next higher speed, as one that the user has set.
    pub fn faster(self) -> Self {
        Self::Set(self.speed().faster())
    }

    /// Returns the next lower speed, as one that the user has set.
    pub fn slower(self) -> Self {
        Self::Set(self.speed().slower())
    }

    /// Returns the choice for the next seed. `usual` is the speed of the settings.
    pub fn for_the_next_seed(self, usual: Speed) -> Self {
        match self {
            Self::Set(speed) if speed <= Self::FASTEST_KEPT => self,
            _ => Self::Usual(usual),
        }
    }

    /// Returns the choice for this many cells that the user has typed or drawn. A few are slowed
    /// down, unless the user has set a speed here or in the settings.
    pub fn for_own_cells(self, population: u128) -> Self {
        let is_few = (1..=Self::FEW_CELLS).contains(&population);
        match self {
            Self::Usual(Speed::USUAL) if is_few => Self::ForFewCells,
            Self::ForFewCells if !is_few => Self::Usual(Speed::USUAL),
            _ => self,
        }
    }
}
