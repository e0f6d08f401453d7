//! One frame of an image file: a picture magnified, with its grid lines, axes and label.
//!
//! Sizes in "pixels" here are in pixels of the image file, which the painter calls dots. The
//! *magnification* is how many of them make the side of one pixel of the view.

use std::ops::RangeInclusive;

use super::axes::Axes;
use super::{
    Colouring, Framing, ImageStyle, Ink, Picture, Projection, Raster, Rgb, Shade, Trail, View,
    font, paint,
};
use crate::engine::Snapshot;
use crate::life::{Error, Point, Rect, Result, Rule};

/// If no size is asked for, cells are made large enough that a picture is about this many pixels
/// wide.
const USUAL_SIDE: i64 = 800;
/// The largest side of a cell in pixels, if no size is asked for.
const LARGEST_USUAL_CELL: i64 = 16;
/// The least and the greatest side of a cell in a picture that is there to be read closely, if no
/// size is asked for. That is one with axes or with digits on its cells.
const CELL_TO_READ: RangeInclusive<i64> = 28..=64;
/// A picture with no size asked for puts several cells in a pixel rather than be wider than this.
const LARGEST_USUAL_SIDE: i64 = 4096;
/// The limit in pixels on the sides of an image whose cell size is asked for, and on the width of a
/// strip.
pub const LARGEST_SIDE: usize = 16_384;

/// The smallest side of a cell, in pixels, that leaves room for grid lines.
const SMALLEST_CELL_IN_A_GRID: usize = 4;
/// The largest side of a dot of the label's font, in pixels.
const LARGEST_LABEL_DOT: usize = 2;
/// The space above and below the label, in dots of the font.
const LABEL_MARGIN: usize = 2;

/// The part of a universe that is drawn, and how.
pub struct Canvas {
    style: ImageStyle,
    projection: Projection,
    /// The side of a dot of the label's font, in pixels, or 0 if there is no label.
    label_dot: usize,
    axes: Option<Axes>,
    pub width: usize,
    pub height: usize,
}

impl Canvas {
    /// Makes a canvas for `area`, whose label has room for generations up to `last`.
    pub fn new(area: Rect, start: &Snapshot, last: u64, style: ImageStyle) -> Result<Self> {
        let is_hexagonal = start.rule.is_hexagonal();
        // Each row of hexagons is drawn half a cell left of the one above, so the area leans and
        // needs a quarter of its height more on each side. That is not so for a whole plain torus,
        // whose rows wrap round.
        let leans =
            is_hexagonal && start.board.space().plain_torus().is_none_or(|it| it.rect() != area);
        let more = if leans { area.height / 4 + 1 } else { 0 };
        let area = match style.framing {
            // A view leans already.
            Framing::View(_) => area,
            _ => Rect { x: area.x - more, width: area.width + 2 * more, ..area },
        };
        let (view, magnification) = view_of(area, style)?;
        let view = View { is_hexagonal, ..view };
        if style.has_grid && magnification < SMALLEST_CELL_IN_A_GRID {
            return Err(Error::invalid(format!(
                "grid lines need cells of at least {SMALLEST_CELL_IN_A_GRID} pixels, and these \
                 have {magnification}"
            )));
        }
        // Each cell has a line to its right and below it, so a grid needs one more to close it.
        let pixels = |side: usize| side * magnification + usize::from(style.has_grid);
        // Offset rows stand out at the left, and the points of hexagons at the top and the bottom.
        let (offset, point) =
            if is_hexagonal { (magnification / 2, magnification / 6) } else { (0, 0) };
        let (mut width, mut height) =
            (pixels(view.width) + offset, pixels(view.height) + 2 * point);
        let side = magnification as i64;
        let has_axes = style.has_axes && magnification >= SMALLEST_CELL_IN_A_GRID;
        let axes = has_axes.then(|| Axes::new(view, start.board.space(), side));
        let margin = axes.as_ref().map(Axes::margin).unwrap_or_default();
        width += margin.x as usize;
        height += margin.y as usize;
        let mut label_dot = 0;
        if style.has_labels {
            let dots = label(last).len() * font::ADVANCE + 1;
            label_dot = (width / dots).clamp(1, LARGEST_LABEL_DOT);
            (width, height) = (width.max(dots), height + label_height(label_dot));
        }
        let closing_line = i64::from(style.has_grid);
        let origin = Point::new(closing_line + offset as i64, closing_line + point as i64);
        let projection = Projection { view, pixel: Point::new(side, side), origin };
        Ok(Self { style, projection, label_dot, axes, width, height })
    }

    pub fn palette(&self, rule: &Rule) -> Vec<Rgb> {
        Ink::palette(&self.style.theme, &Shade::of_states(rule))
    }

    /// Returns the dots that `cell` takes up in a frame.
    pub fn dots_of(&self, cell: Point) -> Rect {
        self.projection
            .dots_of(self.projection.view.pixel_of(cell))
            .moved(self.corner_of_the_board())
    }

    /// Returns the first dot that the label and the axes leave for the cells.
    fn corner_of_the_board(&self) -> Point {
        let margin = self.axes.as_ref().map(Axes::margin).unwrap_or_default();
        margin + Point::new(0, label_height(self.label_dot) as i64)
    }

    /// Draws one frame. The board of `snapshot` must be the newest in `trail`.
    pub fn draw(&self, snapshot: &Snapshot, trail: &Trail) -> Raster {
        let Projection { view, pixel, origin } = self.projection;
        let mut picture = Picture::new(trail, &snapshot.next_rule(), view, self.style.colouring);

        if let Framing::View(_) = self.style.framing {
            picture.remove_the_trail();
            picture.has_a_seam = true;
        } else {
            picture.has_labels &= self.style.colouring != Colouring::Changes;
        }
        // Whoever asks for tiny cells of an exact size is likely to read them back pixel by pixel,
        // so the frame round the board is left out then.
        picture.has_a_frame =
            self.style.cell_size.is_none() || pixel.x >= SMALLEST_CELL_IN_A_GRID as i64;
        let background = Ink::Shade(Shade::Dead);
        let below_the_label = Point::new(0, label_height(self.label_dot) as i64);
        let corner = self.corner_of_the_board();
        let (width, height) = (self.width - corner.x as usize, self.height - corner.y as usize);
        let mut board = Raster::new(width, height, background);
        if self.style.has_grid && !view.is_hexagonal {
            // The painter draws the lines right of and below each cell. Filling the whole area
            // first leaves the closing lines along the top and the left.
            let cells = self.projection.dots_of(Point::new(view.width as i64, view.height as i64));
            board.fill(Rect::spanning(Point::ORIGIN, cells.corner() - origin), Ink::Line);
        }
        paint(&mut board, &picture, self.projection, self.style.has_grid);

        let mut frame = Raster::new(self.width, self.height, background);
        let scale = self.label_dot as i64;
        frame.paste(&board, corner);
        if let Some(axes) = &self.axes {
            axes.paint(&mut frame, below_the_label, self.projection);
        }
        if self.style.has_labels {
            let corner = Point::new(1, LABEL_MARGIN as i64).times(scale);
            font::write(
                &mut frame,
                &label(snapshot.generation),
                corner,
                scale,
                Ink::Shade(Shade::Plain),
            );
        }
        frame
    }
}

fn label(generation: u64) -> String {
    format!("GEN {generation}")
}

fn label_height(dot: usize) -> usize {
    (font::HEIGHT + 2 * LABEL_MARGIN) * dot
}

/// Returns the view that holds `area`, and how much it is magnified.
fn view_of(area: Rect, style: ImageStyle) -> Result<(View, usize)> {
    let side = area.width.max(area.height);
    let is_a_view = matches!(style.framing, Framing::View(_));
    // An animation has many frames, and its cells may spread much further than any view reaches.
    let most_dots = if is_a_view { LARGEST_USUAL_SIDE } else { 2 * USUAL_SIDE };
    let is_to_be_read = (style.has_axes || style.colouring.has_counts())
        && side <= most_dots / CELL_TO_READ.start();
    let (scale, magnification) = match style.cell_size.map(i64::from) {
        Some(size) if side.saturating_mul(size) > LARGEST_SIDE as i64 => {
            let (width, height) = (area.width, area.height);
            return Err(Error::limit(format!(
                "{width}x{height} cells of size {size} are past the limit of {LARGEST_SIDE} \
                 pixels a side"
            )));
        }
        Some(0) => return Err(Error::invalid("a cell must be at least 1 pixel wide")),
        Some(size) => (0, size),
        None if is_to_be_read => {
            (0, (USUAL_SIDE / side).clamp(*CELL_TO_READ.start(), *CELL_TO_READ.end()))
        }
        None if style.has_grid && side <= LARGEST_USUAL_SIDE / SMALLEST_CELL_IN_A_GRID as i64 => {
            (0, (USUAL_SIDE / side).clamp(SMALLEST_CELL_IN_A_GRID as i64, LARGEST_USUAL_CELL))
        }
        None if is_a_view && side <= USUAL_SIDE => {
            (0, (USUAL_SIDE / side).min(*CELL_TO_READ.end()))
        }
        None => (
            (0..62).find(|scale| side >> scale <= LARGEST_USUAL_SIDE).unwrap_or(62),
            (USUAL_SIDE / side).clamp(1, LARGEST_USUAL_CELL),
        ),
    };
    let pixels = |cells: i64| View::pixels_to_hold(cells, scale) as usize;
    let (width, height) = (pixels(area.width), pixels(area.height));
    Ok((
        View { centre: area.centre(), scale, width, height, is_hexagonal: false },
        magnification as usize,
    ))
}
