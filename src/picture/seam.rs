//! The *seam* of a plain torus, which is where its opposite edges are joined.
//!
//! A torus is shown once, about the middle of the view. So its seam lies all round it if the view
//! is on the origin, and otherwise runs through it.

use super::{Ink, Projection, Raster};
use crate::life::{Axis, Point, Rect, Space};

/// The length of a dash, and of the gap after it, in dots.
const DASH: i64 = 4;

/// A straight part of the seam.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SeamLine {
    /// The direction in which the line runs.
    pub along: Axis,
    /// A line one dot thick. It lies just before the first cells of the torus, or just after the
    /// last ones if the first are not next to them in the view.
    pub dots: Rect,
}

/// Returns the parts of the seam that are in view. The upright ones are one pixel high each, since
/// they slant among hexagons.
pub fn lines(projection: Projection, space: Space) -> Vec<SeamLine> {
    let view = projection.view;
    let Some(shown) = view.cells(space).filter(|_| space.plain_torus().is_some()) else {
        return Vec::new();
    };
    // This gives each coordinate at which the torus starts again, from the first one that is shown
    // to the one after the last.
    let starts = |axis: Axis| {
        let first = axis.of(shown.corner());
        let side = axis.side(space.rect());
        let start = first + (axis.of(space.rect().corner()) - first).rem_euclid(side);
        (start..=first + axis.side(shown)).step_by(side as usize)
    };
    let row_of = |y: i64| view.pixel_of(Point::new(view.centre.x, y)).y;
    let mut lines = Vec::new();
    for row in row_of(shown.y)..=row_of(shown.bottom() - 1) {
        let y = view.cell_at(Point::new(0, row)).y;
        let columns = view.columns(space, shown, y);
        let (left, right) = (columns.start as i64, columns.end as i64);
        for column in starts(Axis::X).map(|x| view.pixel_of(Point::new(x, y)).x) {
            if (left..=right).contains(&column) {
                let dots = projection.dots_of(Point::new(column, row));
                let x = if column < right { dots.x - 1 } else { dots.x };
                lines.push(SeamLine { along: Axis::Y, dots: Rect { x, width: 1, ..dots } });
            }
        }
    }
    for y in starts(Axis::Y) {
        let columns = view.columns(space, shown, y.min(shown.bottom() - 1));
        let first = projection.dots_of(Point::new(columns.start as i64, row_of(y)));
        let corner = first.corner() - Point::new(0, (y < shown.bottom()).into());
        let dots = Rect::at(corner, columns.len() as i64 * first.width, 1);
        lines.push(SeamLine { along: Axis::X, dots });
    }
    lines
}

/// Paints the seam as a dashed line that hides no cell. Where the torus reaches the edge of the
/// raster, the line moves in by a dot.
pub(super) fn paint(raster: &mut Raster, space: Space, projection: Projection) {
    for SeamLine { along, dots } in lines(projection, space) {
        let across = along.other();
        let whole = raster.rect();
        let place = across.of(dots.corner());
        if !(-1..=across.side(whole)).contains(&place) {
            continue;
        }
        let place = place.clamp(0, (across.side(whole) - 1).max(0));
        let start = along.of(dots.corner());
        for at in (start..start + along.side(dots)).filter(|at| at.div_euclid(DASH) % 2 == 0) {
            raster.fill_the_blanks(Rect::at(along.point(at, place), 1, 1), Ink::Accent);
        }
    }
}
