//! The cells of a line, a rectangle, an ellipse, and of the area that a flood covers.

use rustc_hash::FxHashSet;

use crate::engine::Snapshot;
use crate::life::count::grouped;
use crate::life::{Axis, Error, Point, Rect, Result};

/// The pointer can jump further than this when the view moves under it. Then only the end is drawn.
const LARGEST_SHAPE: i64 = 1 << 16;
const MOST_FLOODED_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawnShape {
    Line,
    Rectangle,
    Ellipse,
}

impl DrawnShape {
    /// Returns its outline, when it reaches from one end or corner to the other. A cell may come
    /// twice.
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
    let (span, steps) = (to - from, (to - from).distance().max(1));
    // This is `length * step / steps`, rounded to the nearest cell.
    let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    (0..=steps).map(move |step| from + Point::new(along(span.x, step), along(span.y, step)))
}

/// Gives the two cells of the ellipse in `area` for each step along `axis`. That leaves gaps where
/// the ellipse is steep, which the other axis fills.
fn arcs(area: Rect, axis: Axis) -> impl Iterator<Item = Point> {
    let (length, breadth) = (axis.side(area) - 1, axis.other().side(area) - 1);
    (0..=length).flat_map(move |step| {
        // The ellipse goes through the outer sides of the cells at its four ends.
        let from_the_middle = (2 * step - length) as f64 / (length + 1) as f64;
        let width = (breadth + 1) as f64 * (1.0 - from_the_middle.powi(2)).sqrt();
        let inset = (((breadth as f64 - width) / 2.0).ceil() as i64).clamp(0, breadth / 2);
        [inset, breadth - inset].map(|across| area.corner() + axis.point(step, across))
    })
}

/// Returns the cells that can be reached from `start` through cells of the same state that share a
/// side.
pub fn flood(start: Point, Snapshot { board, rule, .. }: &Snapshot) -> Result<Vec<Point>> {
    let (space, state) = (board.space(), board.state(start));
    let shares_a_side =
        |by: &Point| by.x == 0 || by.y == 0 || (rule.is_on_hexagons() && by.x == by.y);
    let sides: Vec<Point> = Point::AROUND.into_iter().filter(shares_a_side).collect();
    // Where there is no edge to stop it, a flood that gets past the last live cell would never end.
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
