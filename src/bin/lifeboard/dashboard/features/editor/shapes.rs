//! The cells of a line, a rectangle, an ellipse, and of the area that a flood covers.

use lifeboard::engine::Snapshot;
use lifeboard::life::count::grouped;
use lifeboard::life::{Axis, Error, Point, Rect, Result};
use rustc_hash::FxHashSet;

/// The greatest width or height of a line or a shape, in cells. The cell under the pointer can jump
/// further than this when the view moves during a drag, and then only the end point is drawn.
const LARGEST_SHAPE: i64 = 1 << 16;
const MOST_FLOODED_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawnShape {
    Line,
    Rectangle,
    Ellipse,
}

impl DrawnShape {
    /// Returns the cells of the shape's outline. `from` and `to` are the ends of a line, or
    /// opposite corners of the box round a rectangle or an ellipse. A cell may be listed more than
    /// once.
    pub fn outline(self, from: Point, to: Point) -> Vec<Point> {
        if (to - from).distance() > LARGEST_SHAPE {
            return vec![to];
        }
        let corners = [from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from];
        match self {
            Self::Line => line(from, to).collect(),
            Self::Rectangle => corners.windows(2).flat_map(|it| line(it[0], it[1])).collect(),
            Self::Ellipse => [Axis::X, Axis::Y]
                .into_iter()
                .flat_map(|it| arcs(Rect::spanning(from, to), it))
                .collect(),
        }
    }
}

fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = (to - from).distance().max(1);
    // This is `length * step / steps`, rounded to the nearest cell.
    let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}

/// Gives cells of the ellipse that fills `area`: for each step along `axis`, one on either side.
/// That leaves gaps where the outline runs nearly at right angles to `axis`, so the caller does
/// this for both axes.
fn arcs(area: Rect, axis: Axis) -> impl Iterator<Item = Point> {
    let length = axis.side(area) - 1;
    let breadth = axis.other().side(area) - 1;
    (0..=length).flat_map(move |step| {
        // The ellipse touches the outer sides of the outermost cells, so its diameters are `length
        // + 1` and `breadth + 1`. `from_the_middle` is the position along the axis on a scale from
        // -1 to 1, `width` is the width of the ellipse there, and `inset` is the number of cells
        // between the side of `area` and the outline.
        let from_the_middle = (2 * step - length) as f64 / (length + 1) as f64;
        let width = (breadth + 1) as f64 * (1.0 - from_the_middle.powi(2)).sqrt();
        let inset = (((breadth as f64 - width) / 2.0).ceil() as i64).clamp(0, breadth / 2);
        [inset, breadth - inset].map(|across| area.corner() + axis.point(step, across))
    })
}

/// Returns the cells that can be reached from `start` through cells of the same state that share a
/// side.
pub fn flood(start: Point, Snapshot { board, rule, .. }: &Snapshot) -> Result<Vec<Point>> {
    let space = board.space();
    let state = board.state(start);
    let shares_a_side =
        |by: &Point| by.x == 0 || by.y == 0 || (rule.is_hexagonal() && by.x == by.y);
    let sides: Vec<Point> = Point::AROUND.into_iter().filter(shares_a_side).collect();
    // On a board without a fixed size, a flood that gets past all the live cells might never end.
    // So it fails once it is more than 64 cells outside their bounds.
    let limits = if space.extent().is_some() {
        Some(space.rect())
    } else {
        board.bounds().map(|it| it.grown(64))
    };
    let mut waiting = Vec::from_iter(space.resolve(start));
    let mut reached = FxHashSet::from_iter(waiting.clone());
    while let Some(cell) = waiting.pop() {
        if !limits.is_some_and(|it| it.contains(cell)) {
            return Err(Error::invalid("This area is not enclosed, so the flood would never end"));
        } else if reached.len() > MOST_FLOODED_CELLS {
            return Err(Error::limit(format!(
                "A flood covers at most {} cells",
                grouped(MOST_FLOODED_CELLS as u64)
            )));
        }
        let around = sides.iter().filter_map(|&by| space.resolve(cell + by));
        waiting.extend(around.filter(|&next| board.state(next) == state && reached.insert(next)));
    }
    Ok(reached.into_iter().collect())
}
