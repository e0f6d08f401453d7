//! A rectangle of dots, each the index of an ink.

use flate2::Compression;
use flate2::write::ZlibEncoder;

use std::io::Write;

use super::carried::CarriedPattern;
use super::{Ink, Rgb, Shade};
use crate::format::image::carried;
use crate::life::{Point, Rect};

/// A picture that has been painted, and has no colours yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Raster {
    /// The number of dots in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The index of the ink of each dot, in reading order.
    pub dots: Vec<u8>,
}

impl Raster {
    /// Makes a raster that is all of one ink.
    pub fn new(width: usize, height: usize, ink: Ink) -> Self {
        Self { width, height, dots: vec![ink.index(); width * height] }
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.width as i64, self.height as i64)
    }

    /// Returns the part of each row that lies in `area`. What lies outside the raster is left out.
    pub fn rows_mut(&mut self, area: Rect) -> impl DoubleEndedIterator<Item = &mut [u8]> {
        let Rect { x, y, width, height } =
            area.intersection(self.rect()).unwrap_or(Rect::at(Point::ORIGIN, 0, 0));
        let rows = self.dots.chunks_mut(self.width.max(1)).skip(y as usize).take(height as usize);
        rows.map(move |row| &mut row[x as usize..][..width as usize])
    }

    pub(crate) fn fill(&mut self, area: Rect, ink: Ink) {
        let index = ink.index();
        self.rows_mut(area).for_each(|row| row.fill(index));
    }

    /// Fills `area` with one ink, except where that would hide a cell.
    pub fn fill_the_blanks(&mut self, area: Rect, ink: Ink) {
        let blank =
            [Ink::Shade(Shade::Outside), Ink::Shade(Shade::Dead), Ink::Line, Ink::TenthLine]
                .map(Ink::index);
        let dots = self.rows_mut(area).flatten();
        dots.filter(|dot| blank.contains(dot)).for_each(|dot| *dot = ink.index());
    }

    /// Returns a copy of `area`, which lies within the raster.
    pub fn cropped(&self, area: Rect) -> Self {
        let (width, height) = (area.width as usize, area.height as usize);
        let rows = self.dots.chunks(self.width).skip(area.y as usize).take(height);
        let parts: Vec<&[u8]> = rows.map(|row| &row[area.x as usize..][..width]).collect();
        Self { width, height, dots: parts.concat() }
    }

    /// Puts `other` at `corner`, which is within the raster.
    pub fn paste(&mut self, other: &Self, corner: Point) {
        for (row, part) in
            self.rows_mut(other.rect().moved(corner)).zip(other.dots.chunks(other.width))
        {
            row.copy_from_slice(&part[..row.len()]);
        }
    }

    /// Writes the raster as a PNG. If a `pattern` is given, the image carries it,
    /// so that it can be opened as a seed.
    pub fn write_png(
        &self,
        palette: &[Rgb],
        effort: Effort,
        pattern: Option<&CarriedPattern>,
        writer: impl Write,
    ) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(writer, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Rgb::flattened(palette));
        let mut png = encoder.write_header()?;
        if let Some(pattern) = pattern {
            let text = carried::text(&self.dots, pattern.text());
            let mut chunk = png::text_metadata::ITXtChunk::new(carried::KEYWORD, text);
            chunk.compress_text().and_then(|()| png.write_text_chunk(&chunk))?;
        }
        match effort {
            Effort::Quick => png.write_chunk(png::chunk::IDAT, &self.compressed_quickly()?)?,
            Effort::Thorough => png.write_image_data(&self.dots)?,
        }
        png.finish()
    }

    /// Returns the image data of a PNG. The library would hand each row to the compressor by
    /// itself, which takes half as long again as compressing them all at once.
    fn compressed_quickly(&self) -> std::io::Result<Vec<u8>> {
        // Most rows of dots repeat the one above, and this filter turns those into zeros.
        const LESS_THE_ROW_ABOVE: u8 = 2;
        let mut filtered = Vec::with_capacity(self.dots.len() + self.height);
        let mut above = &vec![0; self.width][..];
        for row in self.dots.chunks(self.width) {
            filtered.push(LESS_THE_ROW_ABOVE);
            filtered.extend(row.iter().zip(above).map(|(dot, above)| dot.wrapping_sub(*above)));
            above = row;
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&filtered)?;
        encoder.finish()
    }
}

/// How hard to try to make a PNG small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Compresses little, for a frame on the screen.
    Quick,
    /// Compresses well, for a file.
    Thorough,
}
