//! Draws cells that take two characters or more, and so have room for a label.
//!
//! A cell that is four or more columns wide is drawn as a *tile*: its last column and the upper
//! half of its first row are left empty, so that cells which touch can be counted. Here are two
//! tiles, of which the second is labelled as having one live neighbour and being about to die:
//!
//! ```text
//! ▄▄▄ ▄▄▄
//! ███  1↓
//! ```

use lifeboard::picture::{CellLabel, Highlight, Shade};
use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::Modifier;

use super::Pixel;
use super::painter::TextPainter;
use crate::dashboard::render::Role;

/// What is written across the middle of a cell.
#[derive(Clone, Copy)]
enum Lettering {
    /// A character that stands in the middle of a tile, or in both columns of a two-column cell.
    Sign(char),
    /// A character that stands in the middle of a tile, or in the first column of a two-column
    /// cell.
    Single(char),
    /// The number of live neighbours, and beside it a sign or a blank.
    Count(u8, char),
}

impl Lettering {
    /// Chooses what is written on a cell whose visible part is `columns` wide.
    fn of(pixel: Pixel, columns: u16) -> Option<Self> {
        let CellLabel { count, sign } = pixel.label;
        Some(match (pixel.highlight, count) {
            (Highlight::Stamp, _) => return None,
            _ if pixel.shade == Shade::Outside => return None,
            (Highlight::Unknown, _) => Self::Single('?'),
            // The brackets leave room for one character, and the sign of a badge matters most.
            (Highlight::Cursor, _) if pixel.has_a_badge && columns <= 3 => {
                let digit = count.map(|count| char::from(b'0' + count));
                Self::Sign(sign.or(digit)?)
            }
            (_, None) if pixel.has_a_badge => Self::Single(sign?),
            (_, Some(count)) => Self::Count(count, sign.unwrap_or(' ')),
            (Highlight::Neighbour, _) => Self::Single('●'),
            _ => Self::Sign(sign?),
        })
    }

    /// Returns the character for `column` of a cell whose visible part is `columns` wide.
    fn character(self, column: u16, columns: u16) -> char {
        let middle = (columns - 1) / 2;
        match self {
            Self::Sign(sign) if columns == 2 => sign,
            Self::Sign(sign) | Self::Single(sign) if column == middle => sign,
            Self::Count(count, _) if column == middle => char::from(b'0' + count),
            Self::Count(_, sign) if column == middle + 1 => sign,
            _ => ' ',
        }
    }
}

impl TextPainter<'_> {
    /// Draws one character of a large cell, which is `wide` columns by `tall` rows with its gap.
    /// `place` is where that character lies within the cell.
    pub(super) fn large(
        &self,
        cell: &mut Cell,
        pixel: Pixel,
        place: Position,
        (wide, tall): (u16, u16),
    ) {
        let is_tile = tall > 1;
        let columns = wide - u16::from(is_tile);
        if pixel.shade == Shade::Outside && !pixel.is_solid() {
            let glyph = self.stand_in(pixel).unwrap_or(' ');
            cell.set_char(glyph).set_fg(self.faint).set_bg(self.backdrop(pixel));
            return;
        }
        // The floor is a faint background that makes an empty tile visible.
        let has_floor = is_tile && self.palette.has_fine_colours();
        let backdrop = match self.backdrop(pixel) {
            _ if pixel.shade == Shade::Ghost && self.palette.has_backgrounds() => {
                self.colour(pixel)
            }
            _ if has_floor && !pixel.is_tinted() => self.floor,
            backdrop => backdrop,
        };
        // The last column of a tile is the gap beside it.
        if place.x >= columns {
            return;
        }
        // The upper half of a tile's first row is the gap above it.
        if is_tile && place.y == 0 {
            match () {
                _ if self.palette.is_ascii() => cell,
                _ if pixel.is_solid() => cell.set_char('▄').set_fg(self.colour(pixel)),
                _ if has_floor => cell.set_char('▄').set_fg(backdrop),
                _ => cell,
            };
            return;
        }

        let is_middle_row = place.y == tall / 2;
        let label = self
            .sign_of_state(pixel)
            .map(Lettering::Single)
            .or(Lettering::of(pixel, columns))
            .filter(|_| is_middle_row);
        let label = label.map(|label| label.character(place.x, columns));
        // Beside a badge the cell keeps its glyph, which without colour says what kind it is.
        let label = label.filter(|&character| character != ' ' || !pixel.has_a_badge);
        // The cursor is shown as `[` and `]` at the sides of its cell. In the narrowest cell, a badge
        // takes the place of the second.
        let is_last = place.x == columns - 1 && !(pixel.has_a_badge && columns == 2);
        let is_bracket = pixel.highlight == Highlight::Cursor && (place.x == 0 || is_last);
        // Without a floor, a dot in the middle shows where an empty cell is.
        let is_grid_dot = (pixel.is_in_a_grid || pixel.highlight != Highlight::None || is_tile)
            && !has_floor
            && !pixel.has_a_badge
            && is_middle_row
            && place.x == (columns - 1) / 2;
        let (glyph, colour) = match (label, self.stand_in(pixel)) {
            _ if is_bracket => (if place.x == 0 { '[' } else { ']' }, self.accent),
            (None, Some(stand_in)) => (stand_in, self.colour(pixel)),
            (Some(label), _) if pixel.highlight == Highlight::Unknown => (label, self.accent),
            (Some(label), _) if pixel.shade == Shade::Dead => {
                (label, if pixel.has_a_badge { self.accent } else { self.muted })
            }
            (Some(label), _) if pixel.shade == Shade::Ghost => {
                (label, self.palette.colour(Role::Text))
            }
            (Some(label), _) => (label, self.colour(pixel)),
            _ if pixel.is_solid() => ('█', self.colour(pixel)),
            _ if is_grid_dot => ('·', self.faint),
            _ => (' ', self.faint),
        };
        cell.set_char(glyph).set_fg(colour).set_bg(backdrop);
        // Reverse video keeps a live cell filled with its colour behind the text.
        if (is_bracket || label.is_some()) && pixel.is_solid() {
            cell.set_bg(self.dead).modifier = Modifier::REVERSED;
        } else if is_bracket {
            cell.modifier = Modifier::BOLD;
        }
        self.close_the_seam(cell);
    }
}
