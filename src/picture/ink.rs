//! The entries of the palette that the painter draws with. There are at most 256, which is the
//! limit for a GIF and for a picture in a terminal's sixel format.

use super::{Rgb, Shade, Theme};

/// What a dot is painted with. A theme gives each ink its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// The colour of a pixel with this shade.
    Shade(Shade),
    /// A line of the grid.
    Line,
    /// Every tenth line of the grid, and the path of a spaceship.
    TenthLine,
    /// A live cell that is selected, or that is a neighbour of the cursor.
    Accent,
    /// The outline of the cursor.
    Cursor,
    /// The background with a hint of the accent, for dead cells that are selected or about to be
    /// born.
    Tint,
    /// A dim colour, for the frame along a dead edge and for digits on dead cells.
    Muted,
    /// A step of the gradient along the second pair of a board's joined edges. The number is below
    /// [`Shade::STEPS`]. The first pair uses the shades for density.
    Seam(u8),
}

impl Ink {
    /// Returns every ink, in the order of their indices.
    fn all() -> impl Iterator<Item = Self> {
        let others =
            [Self::Line, Self::TenthLine, Self::Accent, Self::Cursor, Self::Tint, Self::Muted];
        Shade::all().map(Self::Shade).chain(others).chain((0..Shade::STEPS).map(Self::Seam))
    }

    /// Returns its place in a [`Ink::palette`].
    #[inline]
    pub fn index(self) -> u8 {
        let after_the_shades = Shade::Born.index() + 1;
        match self {
            Self::Shade(shade) => shade.index(),
            Self::Line => after_the_shades,
            Self::TenthLine => after_the_shades + 1,
            Self::Accent => after_the_shades + 2,
            Self::Cursor => after_the_shades + 3,
            Self::Tint => after_the_shades + 4,
            Self::Muted => after_the_shades + 5,
            Self::Seam(step) => after_the_shades + 6 + step,
        }
    }

    /// Returns the colour of each ink, by its index. `states` has the shade of each state of the
    /// rule.
    ///
    /// Part of the palette is a fixed set of mixtures of red, green and blue. A colour that the
    /// rule gives to a state replaces the nearest of those. Where two are nearest to the same
    /// mixture, the lower state gets it.
    pub fn palette(theme: &Theme, states: &[Shade]) -> Vec<Rgb> {
        let mut colours: Vec<Rgb> = Self::all().map(|ink| ink.colour(theme)).collect();
        for &shade in states.iter().rev() {
            colours[usize::from(shade.index())] = theme.colour(shade);
        }
        colours
    }

    fn colour(self, theme: &Theme) -> Rgb {
        let Theme { background, text, accent, warning, .. } = *theme;
        match self {
            Self::Shade(shade) => theme.colour(shade),
            Self::Line => background.mixed(text, 0.11),
            Self::TenthLine => background.mixed(text, 0.3),
            Self::Accent => accent,
            Self::Cursor => warning,
            Self::Tint => background.mixed(accent, 0.25),
            Self::Muted => background.mixed(text, 0.7),
            Self::Seam(step) => {
                let share = f32::from(step) / f32::from(Shade::STEPS - 1);
                warning.mixed(background, 0.75 * (1.0 - share))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inks_are_numbered_in_order() {
        assert!(Ink::all().enumerate().all(|(index, ink)| usize::from(ink.index()) == index));
    }
}
