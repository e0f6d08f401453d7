//! Draws pixels that share a character: two as half blocks, or up to eight as dots.

use lifeboard::picture::Highlight;
use lifeboard::picture::Shade;
use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use super::Pixel;
use super::painter::TextPainter;

impl TextPainter<'_> {
    /// Draws two pixels in one character. In xterm `▀` stops short of the top of its character,
    /// which draws a seam through live cells. So wherever there is colour, an upper half is drawn
    /// as the background of `▄`.
    pub(super) fn halves(&self, cell: &mut Cell, top: Pixel, bottom: Pixel) {
        if self.palette.has_fine_colours() {
            let colour = |pixel: Pixel| match (pixel.highlight, pixel.shade) {
                (Highlight::Cursor, _) => self.palette.shade(Shade::Plain),
                (Highlight::None, Shade::WillBeBorn) => self.palette.shade(Shade::Born),
                _ => self.colour(pixel),
            };
            let upper = colour(top);
            let lower = colour(bottom);
            match () {
                _ if upper != lower => cell.set_char('▄').set_fg(lower).set_bg(upper),
                _ if top.is_solid() => cell.set_char('█').set_fg(upper).set_bg(upper),
                _ => cell.set_char(' ').set_bg(upper),
            };
            return;
        }
        // Here the character has only one colour, so its glyph must show what the two cells are.
        let has = |is_wanted: fn(Shade) -> bool| is_wanted(top.shade) || is_wanted(bottom.shade);
        let has_birth = has(|shade| matches!(shade, Shade::Born | Shade::WillBeBorn));
        let has_death =
            has(|shade| matches!(shade, Shade::Ghost | Shade::Died | Shade::WillDie(_)));
        // Two cells in a character can show only one state, and state 1 comes first.
        let sign = self
            .sign_of_state(greatest(&[top, bottom]))
            .filter(|_| top.state != 1 && bottom.state != 1);
        let glyph = match (has_birth, has_death, top.is_solid(), bottom.is_solid()) {
            (true, true, ..) => '±',
            (true, false, ..) => '+',
            (false, true, ..) => 'x',
            (.., true, true) => '█',
            (.., true, false) => '▀',
            (.., false, true) => '▄',
            _ => ' ',
        };
        self.in_one_colour(cell, sign.unwrap_or(glyph), &[top, bottom]);
        self.close_the_seam(cell);
        if cell.symbol() == "▀" && self.palette.has_colour() && !self.palette.is_ascii() {
            cell.set_char('▄').modifier.toggle(Modifier::REVERSED);
        }
    }

    /// Draws up to eight pixels in one character. `characters` has one for each set of lit dots.
    pub(super) fn dots(&self, cell: &mut Cell, mut dots: [Pixel; 8], characters: &[char]) {
        // A character has only one colour, which should be that of its live cells. So these shades
        // of dead cells are not shown.
        for dot in &mut dots {
            if matches!(dot.shade, Shade::Fading(_) | Shade::Died | Shade::WillBeBorn) {
                dot.shade = Shade::Dead;
            }
        }
        let is_lit = |dot: &usize| dots[*dot].is_solid() || dots[*dot].shade == Shade::Ghost;
        let lit = (0..8).filter(is_lit).fold(0, |lit, dot| lit | 1 << dot);
        let glyph = match greatest(&dots).shade {
            // With every dot lit and no colour, only the glyph is left to show the density.
            Shade::Density(step) if lit == 0xff && !self.palette.has_colour() => {
                ['⣿', '▒', '▓', '█'][usize::from(step * 4 / Shade::STEPS)]
            }
            _ if lit == 0 => ' ',
            _ => characters[lit],
        };
        self.in_one_colour(cell, glyph, &dots);
    }

    /// Writes `glyph`, or a stand-in for it, in the colour of the `greatest` of the `pixels` that
    /// share the character. If the cursor is on any of them, the whole character is highlighted.
    fn in_one_colour(&self, cell: &mut Cell, glyph: char, pixels: &[Pixel]) {
        let pixel = greatest(pixels);
        // The shades below `Ghost` are those of the outside, of dead cells and of their trails.
        let colour = if pixel.is_solid() || pixel.shade >= Shade::Ghost {
            self.colour(pixel)
        } else {
            self.faint
        };
        cell.set_char(self.stand_in(pixel).unwrap_or(glyph))
            .set_fg(colour)
            .set_bg(self.backdrop(pixel));
        if pixels.iter().any(|pixel| pixel.highlight == Highlight::Cursor) {
            cell.set_fg(self.accent).modifier = Modifier::REVERSED;
        }
    }
}

/// Returns the pixel that gives a character its colour. A solid pixel wins over any other, then the
/// greater highlight wins, and then the greater shade.
fn greatest(pixels: &[Pixel]) -> Pixel {
    let greatest =
        pixels.iter().max_by_key(|pixel| (pixel.is_solid(), pixel.highlight, pixel.shade));
    greatest.copied().unwrap_or(Pixel::EMPTY)
}
