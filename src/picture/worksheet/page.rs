//! A sheet of paper, in black on white, and the text on it.

use std::io::Write;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::life::{Point, Rect, Result};
use crate::picture::carried::CarriedPattern;
use crate::picture::image::failure;
use crate::picture::{Effort, Ink, Raster, Rgb, Shade, Theme};

/// A4, at 150 dots an inch.
const WIDTH: i64 = 1240;
const HEIGHT: i64 = 1754;
const MARGIN: i64 = 80;
const FONT_SIZE: RasterHeight = RasterHeight::Size32;
pub const LETTER_WIDTH: i64 = get_raster_width(FontWeight::Regular, FONT_SIZE) as i64;
pub const LINE_HEIGHT: i64 = FONT_SIZE.val() as i64 + 4;

const WHITE: Rgb = Rgb([255; 3]);
const GREY: Rgb = Rgb([128; 3]);
const BLACK: Rgb = Rgb([0; 3]);

/// Live cells are black. The shades of density run from white to black, and smooth the letters.
pub const INK_ON_PAPER: Theme = Theme {
    name: "ink on paper",
    about: "Black on white.",
    background: WHITE,
    text: BLACK,
    accent: BLACK,
    warning: BLACK,
    young: BLACK,
    grown: GREY,
    old: WHITE,
    trail: WHITE,
    birth: BLACK,
    death: BLACK,
    lonely: BLACK,
};

/// A page that is filled from the top down.
pub struct Page {
    pub raster: Raster,
    /// The part within the margins that is still empty.
    pub room: Rect,
}

impl Page {
    pub fn new() -> Self {
        let raster = Raster::new(WIDTH as usize, HEIGHT as usize, Ink::Shade(Shade::Dead));
        Self { room: raster.rect().grown(-MARGIN), raster }
    }

    /// Writes `text` on as many lines as it needs, and leaves half a line empty below it.
    pub fn paragraph(&mut self, text: &str, weight: FontWeight) {
        for line in textwrap::wrap(text, (self.room.width / LETTER_WIDTH) as usize) {
            self.write(&line, self.room.corner(), weight);
            self.move_down(LINE_HEIGHT);
        }
        self.move_down(LINE_HEIGHT / 2);
    }

    fn move_down(&mut self, dots: i64) {
        self.room.y += dots;
        self.room.height -= dots;
    }

    /// Writes one line, with its top left at `corner`.
    pub fn write(&mut self, line: &str, corner: Point, weight: FontWeight) {
        for (letter, index) in line.chars().zip(0..) {
            let Some(glyph) = get_raster(letter, weight, FONT_SIZE) else { continue };
            for (row, y) in glyph.rows().zip(0..) {
                for (&darkness, x) in row.iter().zip(index * LETTER_WIDTH..) {
                    let step = darkness / (u8::MAX / Shade::STEPS + 1);
                    if step > 0 {
                        let dot = Rect::at(corner + Point::new(x, y), 1, 1);
                        self.raster.fill(dot, Ink::Shade(Shade::Density(step)));
                    }
                }
            }
        }
    }

    pub fn write_png(&self, pattern: &CarriedPattern, writer: impl Write) -> Result<()> {
        let mut palette = Ink::palette(&INK_ON_PAPER, &[]);
        // The lines that suit a screen would not show in print.
        for line in [Ink::Line, Ink::TenthLine] {
            palette[usize::from(line.index())] = GREY;
        }
        self.raster.write_png(&palette, Effort::Thorough, Some(pattern), writer).map_err(failure)
    }
}
