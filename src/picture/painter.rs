//! The one painter of boards, for the screen, for PNG and for GIF.
//!
//! It paints the cells first, as squares or as hexagons. Then come the cursor, the digits and signs
//! that large cells carry, and the frame or the seam of a bounded board.

use super::{CellLabel, Highlight, Ink, Picture, Projection, Raster, Shade, font, frame, seam};
use crate::life::{Point, Rect};

/// From this size in dots, cells are set apart by a line of background.
const SMALLEST_SEPARATED_CELL: i64 = 6;
/// From this size in dots, a cell has room for a digit or a sign.
const SMALLEST_LABELLED_CELL: i64 = 10;
/// From this size in dots, a cell has room for both a digit and a sign.
const SMALLEST_CELL_WITH_TWO_LABELS: i64 = 14;

/// Paints over all of `raster` that the view covers. The pixels of `projection` must be square.
pub fn paint(raster: &mut Raster, picture: &Picture, projection: Projection, has_grid: bool) {
    let mut painter = Painter { raster, picture, projection, has_grid, side: projection.pixel.x };
    if projection.has_hexagons() {
        painter.hexagons()
    } else {
        painter.squares()
    }
    let highlighted = |wanted: Highlight| {
        picture
            .view
            .pixels()
            .zip(&picture.highlights)
            .filter(move |(_, highlight)| **highlight == wanted)
    };
    highlighted(Highlight::Cursor).for_each(|(pixel, _)| painter.cursor(pixel));
    if painter.side >= SMALLEST_LABELLED_CELL && picture.has_labels {
        picture.view.pixels().for_each(|pixel| painter.label(pixel));
    } else if painter.side >= SMALLEST_LABELLED_CELL {
        highlighted(Highlight::Neighbour).for_each(|(pixel, _)| painter.spot(pixel));
    }
    if painter.side >= SMALLEST_LABELLED_CELL {
        highlighted(Highlight::Unknown)
            .for_each(|(pixel, _)| painter.write(pixel, "?", Ink::Accent));
    }
    if picture.has_a_frame {
        frame::paint(raster, picture.space, projection);
    }
    if picture.has_a_seam {
        seam::paint(raster, picture.space, projection);
    }
}

struct Painter<'a> {
    raster: &'a mut Raster,
    picture: &'a Picture,
    projection: Projection,
    has_grid: bool,
    /// The side of a pixel of the view, in dots.
    side: i64,
}

/// Returns the ink that fills a pixel, apart from the lines between it and its neighbours.
#[inline]
fn ink_of(shade: Shade, highlight: Highlight) -> Ink {
    match highlight {
        Highlight::Stamp => Ink::Shade(Shade::Born),
        Highlight::Neighbour => Ink::Accent,
        Highlight::Selected if shade.is_alive() => Ink::Accent,
        Highlight::Selected | Highlight::Unknown => Ink::Tint,
        Highlight::Path => Ink::TenthLine,
        // What is not yet alive must not look so. It gets a sign, if there is room for one.
        _ if shade == Shade::WillBeBorn => Ink::Tint,

        _ => Ink::Shade(shade),
    }
}

impl Painter<'_> {
    fn ink(&self, pixel: Point) -> Ink {
        ink_of(self.picture.shade(pixel), self.picture.highlight(pixel))
    }

    /// Returns the ink of the line to the right of `pixel` or below it. `coordinate` is the x or
    /// the y of the cells just beyond that line, and decides whether it is a tenth line of the
    /// grid.
    fn line(&self, pixel: Point, coordinate: i64) -> Ink {
        match self.picture.shade(pixel) {
            Shade::Outside => Ink::Shade(Shade::Outside),
            _ if self.has_grid && coordinate % 10 == 0 => Ink::TenthLine,
            _ if self.has_grid => Ink::Line,
            _ if self.picture.highlight(pixel) == Highlight::Selected => Ink::Tint,
            _ => Ink::Shade(Shade::Dead),
        }
    }

    /// Paints the cells as squares. For each row of pixels, two rows of dots are put together:
    /// `body`, which is copied down the height of the cells, and `line`, which goes below them if
    /// the cells are set apart by lines.
    fn squares(&mut self) {
        let picture = self.picture;
        let view = self.picture.view;
        let side = self.side as usize;
        let has_lines = self.has_grid || self.side >= SMALLEST_SEPARATED_CELL;
        let mut body = vec![0; view.width * side];
        let mut line = vec![0; view.width * side];
        let mut inks = Vec::new();
        // These are the x coordinates of the cells just beyond the right side of each column.
        let columns: Vec<i64> = (1..=view.width as i64)
            .map(|x| picture.space.wrap(view.cell_at(Point::new(x, 0))).x)
            .collect();
        for (y, shades) in (0..).zip(picture.shades.chunks(view.width.max(1))) {
            // This is `ink_of` for pixels with no highlight, in a form that works on many at once.
            let tint = Ink::Tint.index();
            inks.clear();
            inks.extend(
                shades.iter().map(|&it| if it == Shade::WillBeBorn.into() { tint } else { it.0 }),
            );
            let highlights = picture.highlights.iter().skip(y as usize * view.width);
            for ((ink, shade), &highlight) in inks.iter_mut().zip(shades).zip(highlights) {
                if highlight != Highlight::None {
                    *ink = ink_of(shade.shade(), highlight).index();
                }
            }
            match side {
                1 => body.copy_from_slice(&inks),
                2 => body
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(&inks)
                    .for_each(|(dots, &ink)| *dots = [ink; 2]),
                _ => body.chunks_mut(side).zip(&inks).for_each(|(dots, &ink)| dots.fill(ink)),
            }
            if has_lines {
                let row = picture.space.wrap(view.cell_at(Point::new(0, y + 1))).y;
                for (x, (body, line)) in (0..).zip(body.chunks_mut(side).zip(line.chunks_mut(side)))
                {
                    let pixel = Point::new(x, y);
                    body[side - 1] = self.line(pixel, columns[x as usize]).index();
                    line.fill(self.line(pixel, row).index());
                    // Where two lines cross, the higher index wins, which puts a tenth line on top.
                    line[side - 1] = line[side - 1].max(body[side - 1]);
                }
            }
            let first = self.projection.dots_of(Point::new(0, y));
            let strip = Rect { width: body.len() as i64, ..first };
            let body_height = self.side - i64::from(has_lines);
            let below = Rect { y: strip.y + body_height, height: has_lines.into(), ..strip };
            for (area, dots) in [(Rect { height: body_height, ..strip }, &body), (below, &line)] {
                for row in self.raster.rows_mut(area) {
                    row.copy_from_slice(&dots[(-strip.x).max(0) as usize..][..row.len()]);
                }
            }
        }
    }

    /// Paints the cells as hexagons. Each is painted whole in the ink of the lines, and then again
    /// a little smaller in its own ink.
    fn hexagons(&mut self) {
        let whole = self.hexagon(0.0);
        let body = self.hexagon(1.0);
        for pixel in self.picture.view.pixels() {
            // The coordinate 1 is not a multiple of ten, so hexagons get no tenth lines.
            self.stamp(pixel, &whole, self.line(pixel, 1));
        }
        for pixel in self.picture.view.pixels() {
            if self.ink(pixel) != self.line(pixel, 1) {
                self.stamp(pixel, &body, self.ink(pixel));
            }
        }
    }

    /// Returns the rows of dots of a hexagon with a point at the top, measured from the top left of
    /// a pixel's dots. With a `narrower` of 0 such hexagons touch each other, and otherwise they
    /// are that many dots less wide.
    fn hexagon(&self, narrower: f32) -> Vec<Rect> {
        let side = self.side as f32;
        let row = |y: i64| {
            // The points are two thirds of `side` above and below the centre. From each of them the
            // hexagon widens by three dots a row until it has its full width.
            let from_the_point =
                side * 2.0 / 3.0 - (y as f32 + 0.5 - side / 2.0).abs() - 0.6 * narrower;
            let width = (3.0 * from_the_point).min(side - narrower);
            let left = ((side - width) / 2.0 - 0.25).round() as i64;
            let right = ((side + width) / 2.0 - 0.25).round() as i64;
            (right > left).then(|| Rect::at(Point::new(left, y), right - left, 1))
        };
        (-self.side..2 * self.side).filter_map(row).collect()
    }

    /// Fills the rectangles of `shape`, which are measured from the top left of the dots of
    /// `pixel`.
    fn stamp(&mut self, pixel: Point, shape: &[Rect], ink: Ink) {
        let corner = self.projection.dots_of(pixel).corner();
        shape.iter().for_each(|row| self.raster.fill(row.moved(corner), ink));
    }

    /// Writes on a cell its number of live neighbours, if that is known, and the sign of its shade.
    /// A cell with no room for both gets only the number.
    fn label(&mut self, pixel: Point) {
        if matches!(self.picture.highlight(pixel), Highlight::Stamp | Highlight::Unknown) {
            return;
        }
        let ink = match self.picture.shade(pixel) {
            Shade::WillBeBorn => Ink::Shade(Shade::Born),
            Shade::Ghost => Ink::Shade(Shade::Plain),
            Shade::Dead if self.picture.has_a_badge(pixel) => Ink::Accent,
            Shade::Dead => Ink::Muted,
            _ => Ink::Shade(Shade::Dead),
        };
        let CellLabel { count, sign } = self.picture.label(pixel);
        let digit = count.map(|count| char::from(b'0' + count));
        let sign = sign.filter(|_| digit.is_none() || self.side >= SMALLEST_CELL_WITH_TWO_LABELS);
        if digit.is_some() || sign.is_some() {
            self.write(pixel, &String::from_iter(digit.into_iter().chain(sign)), ink);
        }
    }

    /// Writes `text` in the middle of a cell.
    fn write(&mut self, pixel: Point, text: &str, ink: Ink) {
        let scale = (self.side / SMALLEST_CELL_WITH_TWO_LABELS).max(1);
        let spare = Point::new(self.side - 1, self.side - 1) - font::size_of(text, scale);
        let corner = self.projection.dots_of(pixel).corner() + Point::new(spare.x / 2, spare.y / 2);
        font::write(self.raster, text, corner, scale, ink);
    }

    /// Shows a live neighbour of the cursor with a spot. A colour alone would not do, since the
    /// cell may have nearly the accent's colour anyway.
    fn spot(&mut self, pixel: Point) {
        let body =
            Rect { width: self.side - 1, height: self.side - 1, ..self.projection.dots_of(pixel) };
        self.raster.fill(body.grown(-self.side * 3 / 8), Ink::Shade(Shade::Dead));
    }

    /// Paints the cursor as a ring round a smaller copy of the cell, with a gap that sets it off
    /// from any colour.
    fn cursor(&mut self, pixel: Point) {
        let thickness = (self.side / 10).max(2);
        // Each shape is filled over the one before, so many dots in from the edge of the cell. The
        // first reaches one dot outside it.
        let rings = [
            (-1, Ink::Cursor),
            (thickness - 1, Ink::Shade(Shade::Dead)),
            (thickness * 3 / 2 - 1, self.ink(pixel)),
        ];
        for (inset, ink) in rings {
            let shape = match self.projection.has_hexagons() {
                true => self.hexagon((2 * inset + 1) as f32),
                false => vec![Rect::at(Point::ORIGIN, self.side - 1, self.side - 1).grown(-inset)],
            };
            self.stamp(pixel, &shape, ink);
        }
    }
}
