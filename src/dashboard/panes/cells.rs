//! A picture as characters: large cells, half blocks or braille.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::symbols::braille::BRAILLE;

use crate::dashboard::palette::{Palette, Role};
use crate::dashboard::state::Zoom;
use crate::life::Point;
use crate::picture::{Picture, Shade};

/// What the editor lays over a pixel. Where several share a character, the greatest shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    None,
    /// Shows where the empty cells are.
    Grid,
    Selected,
    /// A live neighbour of the cell under the cursor.
    Neighbour,
    Stamp,
    Cursor,
}

pub fn draw(
    picture: &Picture,
    mark: &dyn Fn(Point) -> Mark,
    zoom: Zoom,
    palette: &Palette,
    area: Rect,
    buffer: &mut Buffer,
) {
    let painter = Painter {
        palette,
        accent: palette.colour(Role::Accent),
        warning: palette.colour(Role::Warning),
        faint: palette.colour(Role::Border),
        tint: palette.tint(),
    };
    let pixel = |at: Point| Pixel { shade: picture.shade(at), mark: mark(at) };
    for position in area.intersection(buffer.area).positions() {
        let (column, row) = (position.x - area.x, position.y - area.y);
        let (at, cell) = (zoom.pixel_at(column.into(), row.into()), &mut buffer[position]);
        if zoom >= Zoom::LARGE {
            let (wide, tall) = zoom.characters_per_pixel();
            painter.large(cell, pixel(at), column % wide, wide, row % tall == tall / 2);
        } else if zoom == Zoom::HALF_BLOCKS {
            painter.halves(cell, pixel(at), pixel(at + Point::new(0, 1)));
        } else {
            painter.braille(
                cell,
                std::array::from_fn(|dot| pixel(at + Point::new(dot as i64 % 2, dot as i64 / 2))),
            );
        }
    }
}

#[derive(Clone, Copy)]
struct Pixel {
    shade: Shade,
    mark: Mark,
}

impl Pixel {
    fn is_solid(self) -> bool {
        self.shade.is_alive() || self.mark == Mark::Stamp
    }
}

struct Painter<'a> {
    palette: &'a Palette,
    accent: Color,
    warning: Color,
    faint: Color,
    tint: Color,
}

impl Painter<'_> {
    fn colour(&self, pixel: Pixel) -> Color {
        match pixel.mark {
            Mark::Stamp | Mark::Neighbour => self.warning,
            Mark::Selected if pixel.is_solid() => self.accent,
            Mark::Selected => self.tint,
            _ => self.palette.shade(pixel.shade),
        }
    }

    /// What lies behind a character. Sixteen colours have nothing faint enough for it.
    fn backdrop(&self, pixel: Pixel) -> Color {
        match pixel.shade {
            _ if !self.palette.is_rich() => Color::Reset,
            _ if pixel.mark == Mark::Selected => self.tint,
            Shade::Outside | Shade::Trail(_) => self.palette.shade(pixel.shade),
            _ => self.palette.shade(Shade::Dead),
        }
    }

    /// Without colours to do it, characters have to tell these apart.
    fn stand_in(&self, pixel: Pixel) -> Option<char> {
        match (pixel.mark, pixel.shade) {
            _ if self.palette.is_rich() => None,
            (Mark::Stamp, _) if !self.palette.has_colour() => Some('▒'),
            (Mark::Selected, _) if !pixel.is_solid() => Some(':'),
            (Mark::Selected, _) if !self.palette.has_colour() => Some('▓'),
            (_, Shade::Outside) if !pixel.is_solid() => Some('·'),
            _ => None,
        }
    }

    fn large(&self, cell: &mut Cell, pixel: Pixel, column: u16, wide: u16, is_middle_row: bool) {
        let (mut colour, mut backdrop) = (self.colour(pixel), self.backdrop(pixel));
        let glyph = match (pixel.mark, pixel.shade) {
            (Mark::Cursor, _) if column == 0 || column == wide - 1 => {
                (colour, backdrop) = (self.accent, self.palette.shade(Shade::Dead));
                cell.modifier = if pixel.is_solid() {
                    Modifier::BOLD | Modifier::REVERSED
                } else {
                    Modifier::BOLD
                };
                if column == 0 { '[' } else { ']' }
            }
            (Mark::Stamp, _) => '█',
            (_, Shade::Born) => {
                cell.modifier = Modifier::REVERSED | Modifier::BOLD;
                '+'
            }
            (_, Shade::Died) => 'x',
            _ if pixel.is_solid() => {
                // Some fonts' full block leaves a seam, which the background fills.
                backdrop =
                    if self.palette.is_rich() && !self.palette.ascii { colour } else { backdrop };
                '█'
            }
            (Mark::Grid, Shade::Dead | Shade::Trail(_))
                if is_middle_row && column == wide / 2 - 1 && self.palette.is_rich() =>
            {
                colour = self.faint;
                '·'
            }
            _ => ' ',
        };
        let colour =
            if pixel.shade == Shade::Outside && !pixel.is_solid() { self.faint } else { colour };
        cell.set_char(self.stand_in(pixel).unwrap_or(glyph)).set_fg(colour).set_bg(backdrop);
    }

    fn halves(&self, cell: &mut Cell, top: Pixel, bottom: Pixel) {
        let greater = if (top.is_solid(), top.mark, top.shade)
            > (bottom.is_solid(), bottom.mark, bottom.shade)
        {
            top
        } else {
            bottom
        };
        if self.palette.is_rich() && !self.palette.ascii {
            let colour = |pixel: Pixel| {
                if pixel.mark == Mark::Cursor { self.warning } else { self.colour(pixel) }
            };
            let (upper, lower) = (colour(top), colour(bottom));
            // A live half is the glyph, so that the board still reads when it is copied as text.
            match (top.is_solid(), bottom.is_solid()) {
                (true, true) if upper == lower => cell.set_char('█').set_fg(upper).set_bg(upper),
                (false, false) if upper == lower => cell.set_char(' ').set_bg(upper),
                (true, false) => cell.set_char('▀').set_fg(upper).set_bg(lower),
                _ => cell.set_char('▄').set_fg(lower).set_bg(upper),
            };
            return;
        }
        let has = |shade: Shade| top.shade == shade || bottom.shade == shade;
        let glyph = match (has(Shade::Born), has(Shade::Died), top.is_solid(), bottom.is_solid()) {
            (true, true, ..) => '±',
            (true, false, ..) => '+',
            (false, true, ..) => 'x',
            (.., true, true) => '█',
            (.., true, false) => '▀',
            (.., false, true) => '▄',
            _ => ' ',
        };
        self.finish(cell, glyph, greater, top.mark.max(bottom.mark));
    }

    fn braille(&self, cell: &mut Cell, dots: [Pixel; 8]) {
        let lit = (0..8).filter(|&dot| dots[dot].is_solid()).fold(0, |lit, dot| lit | 1 << dot);
        let greatest = dots
            .into_iter()
            .max_by_key(|dot| (dot.is_solid(), dot.mark, dot.shade))
            .unwrap_or(dots[0]);
        let shade = match greatest.shade {
            Shade::Trail(_) | Shade::Died => Shade::Dead,
            shade => shade,
        };
        let glyph = match shade {
            // With every dot lit and no colour, only the glyph is left to show the density.
            Shade::Density(step) if lit == 0xff && !self.palette.has_colour() => {
                ['⣿', '▒', '▓', '█'][usize::from(step * 4 / Shade::STEPS)]
            }
            _ if lit == 0 => ' ',
            _ => BRAILLE[lit],
        };
        self.finish(
            cell,
            glyph,
            Pixel { shade, ..greatest },
            dots.iter().fold(Mark::None, |mark, dot| mark.max(dot.mark)),
        );
    }

    fn finish(&self, cell: &mut Cell, glyph: char, pixel: Pixel, mark: Mark) {
        let colour = if pixel.is_solid() || pixel.shade == Shade::Died {
            self.colour(pixel)
        } else {
            self.faint
        };
        cell.set_char(self.stand_in(pixel).unwrap_or(glyph))
            .set_fg(colour)
            .set_bg(self.backdrop(pixel));
        if mark == Mark::Cursor {
            cell.set_fg(self.accent).modifier = Modifier::REVERSED;
        }
    }
}
