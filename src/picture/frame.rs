//! Paints the frame along the edges of a tube, or of a bounded board that is not a plain torus.
//!
//! A dead edge is grey. A joined edge changes colour along its length, and where two edges have the
//! same colour they are the same place. So the sides of a Klein bottle run from dark to light in
//! opposite directions.

use super::{Ink, Projection, Raster, Shade};
use crate::life::{Axis, Point, Rect, Space, Topology};

pub fn paint(raster: &mut Raster, space: Space, projection: Projection) {
    let view = projection.view;
    let Some(shown) = view.cells(space).filter(|_| space.has_a_rim()) else { return };
    let thickness = (projection.pixel.x / 3).clamp(2, 5);
    // Each of the four edges runs `along` an axis. The far ones are the bottom and the right.
    for (along, is_far) in [Axis::X, Axis::Y].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let across = along.other();
        let edge_of =
            |rect: Rect| across.of(rect.corner()) + if is_far { across.side(rect) - 1 } else { 0 };
        // An edge that is out of view is skipped.
        if edge_of(shown) != edge_of(space.rect()) {
            continue;
        }
        // The loop takes one cell from each pixel along the edge, and paints a bar beside that
        // pixel.
        let start = along.of(shown.corner());
        let last = along.of(shown.corner()) + along.side(shown) - 1;
        for place in
            (start >> view.scale..=last >> view.scale).map(|it| start.max(it << view.scale))
        {
            let cell = along.point(place, edge_of(shown));
            let dots = projection.dots_of(view.pixel_of(cell));
            let beside = if is_far { across.side(dots) } else { -thickness };
            let size = along.point(along.side(dots), thickness);
            let bar = Rect::at(dots.corner() + along.point(0, beside), size.x, size.y);
            if let Some(bar) = within(bar, dots, raster.rect()) {
                raster.fill_the_blanks(bar, ink_at(space, cell, along, is_far));
            }
        }
    }
}

/// Returns the part of `bar` that lies in the `raster`. If none does, because the pixel's `dots`
/// are at the very edge of the raster, it returns their outermost line instead.
fn within(bar: Rect, dots: Rect, raster: Rect) -> Option<Rect> {
    bar.intersection(raster).or_else(|| bar.grown(1).intersection(dots))
}

/// Returns the ink of the frame beside `cell`. The cell lies on an edge that runs `along` an axis,
/// which is the bottom or the right edge if it `is_far`.
fn ink_at(space: Space, cell: Point, along: Axis, is_far: bool) -> Ink {
    /// An edge without an end goes through its colours in so many cells, again and again.
    const LONGEST_CYCLE: i64 = 64;
    let board = space.rect();
    let is_a_sphere = space.topology() == Some(Topology::Sphere);
    let Some(beyond) = space.resolve(cell + along.point(0, if is_far { 1 } else { -1 })) else {
        return Ink::Muted;
    };
    // A place on a far edge takes the colour of the place on the near edge that it is joined to. On
    // a sphere the two far edges are joined to each other, so each place keeps its own.
    let place = along.of(if is_far && !is_a_sphere { beyond } else { cell } - board.corner());
    let cycle = if space.extent().is_some() { along.side(board) } else { LONGEST_CYCLE };
    let step = (place.rem_euclid(cycle) * i64::from(Shade::STEPS) / cycle) as u8;
    // The two pairs of joined edges have different gradients.
    let is_the_first_pair = if is_a_sphere { !is_far } else { along == Axis::X };
    if is_the_first_pair { Ink::Shade(Shade::Density(step)) } else { Ink::Seam(step) }
}
