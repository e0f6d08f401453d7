//! Chooses the colours of a pixel that is drawn in text, at any size.

use lifeboard::grid::state_sign;
use lifeboard::picture::Highlight;
use lifeboard::picture::Shade;
use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::Pixel;
use crate::dashboard::render::{Palette, Role};

/// Draws pixels into characters, with the methods in `large.rs` and `small.rs`. Its fields are the
/// colours that are needed for every character, which are looked up only once.
pub struct TextPainter<'a> {
    pub palette: &'a Palette,
    pub accent: Color,
    pub muted: Color,
    pub faint: Color,
    pub dead: Color,
    /// The colour of an empty tile.
    pub floor: Color,
    tint: Color,
}

impl<'a> TextPainter<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self {
            palette,
            accent: palette.colour(Role::Accent),
            muted: palette.colour(Role::Muted),
            faint: palette.colour(Role::Border),
            dead: palette.shade(Shade::Dead),
            floor: palette.floor(),
            tint: palette.tint(),
        }
    }

    pub(super) fn colour(&self, pixel: Pixel) -> Color {
        match pixel.highlight {
            Highlight::Stamp => self.palette.shade(Shade::Born),
            Highlight::Neighbour => self.accent,
            Highlight::Selected if pixel.is_solid() => self.accent,
            _ if pixel.is_tinted() => self.tint,
            _ => self.palette.shade(pixel.shade),
        }
    }

    /// Returns the background colour for a character that shows `pixel`. With sixteen colours or
    /// none it is the terminal's own background, since none of the sixteen is faint enough.
    pub(super) fn backdrop(&self, pixel: Pixel) -> Color {
        match pixel.shade {
            _ if !self.palette.has_backgrounds() => Color::Reset,
            _ if pixel.is_tinted() => self.tint,
            Shade::Outside | Shade::Fading(_) => self.palette.shade(pixel.shade),
            _ => self.dead,
        }
    }

    /// Gives a full block a background of its own colour. In some fonts the full block stops short
    /// of the top of its character, which would leave a thin line (a seam) between rows.
    pub fn close_the_seam(&self, cell: &mut Cell) {
        if cell.symbol() == "█" && cell.fg != Color::Reset && !self.palette.is_ascii() {
            cell.bg = cell.fg;
        }
    }

    /// Returns the digit or letter for a state above 1, if the terminal has no colour to show the
    /// state by.
    pub(super) fn sign_of_state(&self, pixel: Pixel) -> Option<char> {
        let is_needed = pixel.state > 1 && !self.palette.has_colour();
        is_needed.then(|| state_sign(pixel.state).map_or('*', char::from))
    }

    /// Returns a character that shows a stamp, a selection or the outside of the board, where there
    /// are too few colours to do it.
    pub(super) fn stand_in(&self, pixel: Pixel) -> Option<char> {
        match (pixel.highlight, pixel.shade) {
            _ if self.palette.has_backgrounds() => None,
            (Highlight::Stamp, _) => Some('▒'),
            (Highlight::Path, _) => Some('·'),
            (Highlight::Unknown, _) => Some('?'),
            (Highlight::Selected, _) if !pixel.is_solid() => Some(':'),
            (Highlight::Selected, _) if !self.palette.has_colour() => Some('▓'),
            (_, Shade::Outside) if !pixel.is_solid() => Some('·'),
            _ => None,
        }
    }
}
