//! The colours that the painter has. There are at most 256, as a GIF and a sixel picture demand.

use super::{Rgb, Shade, Theme};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Shade(Shade),
    /// A line of the grid. The next ink is for every tenth line.
    Line,
    TenthLine,
    Accent,
    Cursor,
    /// The background with a hint of the accent, for what is selected.
    Tint,
    /// A dim colour, for a wall and for digits on dead cells.
    Muted,
    /// A colour for the second pair of joined edges, from 0 up to [`Shade::STEPS`].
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

    /// Returns the colour of each ink. A rule's own colours for its `states` replace the nearest
    /// mixtures in the palette. Where two of them are nearest to the same mixture, the earlier
    /// state gets it.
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
