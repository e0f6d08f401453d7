//! One frame of an image file: a picture magnified, with its grid lines and its label.

use super::image::ImageStyle;
use super::{Picture, Shade, Trail, View, font};
use crate::life::{Error, Point, Rect, Result, Rule};

/// In pixels. With no size asked for, cells are as large as makes a picture about this wide.
const USUAL_SIDE: i64 = 800;
const LARGEST_USUAL_CELL: i64 = 16;
/// Past this, a picture with no size asked for has several cells to a pixel.
const LARGEST_USUAL_SIDE: i64 = 4096;
pub const LARGEST_SIDE: usize = 16_384;
/// From this size cells are set apart by a line of background.
const SMALLEST_SEPARATED_CELL: usize = 6;
const SMALLEST_CELL_IN_A_GRID: usize = 4;
const LARGEST_LABEL_DOT: usize = 2;
/// In the font's dots, above and below the label.
const LABEL_MARGIN: usize = 2;

/// The part of a universe that is drawn, and how.
pub struct Canvas {
    style: ImageStyle,
    view: View,
    /// The side, in the file's pixels, of each of the view's.
    magnification: usize,
    /// The side, in pixels, of a dot of the label's font. 0 if there is no label.
    label_dot: usize,
    pub width: usize,
    pub height: usize,
}

impl Canvas {
    /// The label has room for generations up to `last`.
    pub fn new(area: Rect, last: u64, style: ImageStyle) -> Result<Self> {
        let (view, magnification) = view_of(area, style)?;
        if style.has_grid && magnification < SMALLEST_CELL_IN_A_GRID {
            return Err(Error::invalid(format!(
                "grid lines need cells of at least {SMALLEST_CELL_IN_A_GRID} pixels, and these have {magnification}"
            )));
        }
        // Each cell has a line to its right and below it, so a grid needs one more to close it.
        let pixels = |side: usize| side * magnification + usize::from(style.has_grid);
        let (mut width, mut height) = (pixels(view.width), pixels(view.height));
        let mut label_dot = 0;
        if style.has_labels {
            let dots = label(last).len() * font::ADVANCE + 1;
            label_dot = (width / dots).clamp(1, LARGEST_LABEL_DOT);
            (width, height) = (width.max(dots), height + label_height(label_dot));
        }
        Ok(Self { style, view, magnification, label_dot, width, height })
    }

    /// Red, green and blue for each shade in turn, and then for the grid lines.
    pub fn palette(&self, rule: &Rule) -> Vec<u8> {
        let mut shades: Vec<Shade> = Shade::all().collect();
        // The rule's own colours go in unrounded. Where two have one place, the lower state has it.
        for shade in (1..rule.states())
            .rev()
            .filter(|_| rule.states() > 2)
            .map(|state| Shade::of_state(state as u8, rule))
        {
            shades[usize::from(shade.index())] = shade;
        }
        let theme = self.style.theme;
        let shades = shades.into_iter().map(|shade| theme.colour(shade));
        shades.chain([theme.background.mixed(theme.text, 0.25)]).flat_map(|rgb| rgb.0).collect()
    }

    /// Indices into the palette, in reading order.
    pub fn draw(&self, trail: &Trail, rule: &Rule, generation: u64) -> Vec<u8> {
        let background = Shade::Dead.index();
        let mut pixels = Vec::with_capacity(self.width * self.height);
        let text = label(generation);
        for y in 0..label_height(self.label_dot) {
            pixels.extend((0..self.width).map(|x| {
                let dot = (x / self.label_dot)
                    .checked_sub(1)
                    .zip((y / self.label_dot).checked_sub(LABEL_MARGIN));
                let is_lit = dot.is_some_and(|(x, y)| font::is_lit(&text, x, y));
                if is_lit { Shade::Plain.index() } else { background }
            }));
        }

        let has_grid = self.style.has_grid;
        let line = if has_grid { Shade::all().count() as u8 } else { background };
        let has_lines = has_grid || self.magnification >= SMALLEST_SEPARATED_CELL;
        let body = self.magnification - usize::from(has_lines);
        let mut line_row = vec![line; self.view.width * self.magnification + usize::from(has_grid)];
        line_row.resize(self.width, background);
        if has_grid {
            pixels.extend(&line_row);
        }
        let picture = Picture::new(trail, rule, self.view, self.style.colouring);
        for y in 0..self.view.height {
            let mut row = line_row.clone();
            let cells = row[usize::from(has_grid)..].chunks_mut(self.magnification);
            for (x, cell) in cells.take(self.view.width).enumerate() {
                cell[..body].fill(picture.shade(Point::new(x as i64, y as i64)).index());
            }
            (0..body).for_each(|_| pixels.extend(&row));
            if has_lines {
                pixels.extend(&line_row);
            }
        }
        pixels
    }
}

fn label(generation: u64) -> String {
    format!("GEN {generation}")
}

fn label_height(dot: usize) -> usize {
    (font::HEIGHT + 2 * LABEL_MARGIN) * dot
}

/// The view that holds `area`, and how much it is magnified.
fn view_of(area: Rect, style: ImageStyle) -> Result<(View, usize)> {
    let side = area.width.max(area.height);
    let (scale, magnification) = match style.cell_size.map(i64::from) {
        Some(size) if side.saturating_mul(size) > LARGEST_SIDE as i64 => {
            let (width, height) = (area.width, area.height);
            return Err(Error::limit(format!(
                "{width}x{height} cells of size {size} are past the limit of {LARGEST_SIDE} pixels a side"
            )));
        }
        Some(size) => (0, size),
        None if style.has_grid && side <= LARGEST_USUAL_SIDE / SMALLEST_CELL_IN_A_GRID as i64 => {
            (0, (USUAL_SIDE / side).clamp(SMALLEST_CELL_IN_A_GRID as i64, LARGEST_USUAL_CELL))
        }
        None => (
            (0..62).find(|scale| side >> scale <= LARGEST_USUAL_SIDE).unwrap_or(62),
            (USUAL_SIDE / side).clamp(1, LARGEST_USUAL_CELL),
        ),
    };
    let pixels = |cells: i64| View::pixels_to_hold(cells, scale) as usize;
    let (width, height) = (pixels(area.width), pixels(area.height));
    Ok((View { centre: area.centre(), scale, width, height }, magnification as usize))
}
