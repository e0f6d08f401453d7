//! Lays a torus flat in such a way that an object which lies across an edge stays in one piece.
//!
//! If there are live cells near both of two opposite edges, the torus is cut open at its widest
//! empty gap instead of at those edges. Rows and columns are treated separately.
//!
//! ```text
//! |oo......o|   becomes   ooo......
//! ```

use crate::engine::{Bitmap, Board, Snapshot};
use crate::life::cells::set_bits;
use crate::life::{Cells, Point, Rect, Topology, best_cut};

impl Snapshot {
    /// Returns the same generation with its [unwrapped cells](Board::unwrapped_cells) on the plane.
    pub fn on_the_plane(&self) -> Self {
        Self { board: Board::Plane(self.board.unwrapped_cells()), ..self.clone() }
    }
}

impl Board {
    /// Returns the cells, with a torus cut open at its edges or, where that could cut an object in
    /// two, along its widest gaps.
    pub fn unwrapped_cells(&self) -> Cells {
        match self {
            Self::Bounded(bitmap, Topology::Torus) => bitmap.cells_in(cut_open(bitmap).window),
            _ => self.cells(),
        }
    }

    /// Returns the bounds of [`Board::unwrapped_cells`].
    pub fn unwrapped_bounds(&self) -> Option<Rect> {
        match self {
            Self::Bounded(bitmap, Topology::Torus) => cut_open(bitmap).bounds,
            _ => self.bounds(),
        }
    }
}

/// A torus that has been cut open and laid flat.
struct CutOpen {
    /// The flat window. It is as large as the torus, and may lie over its edge.
    window: Rect,
    /// The bounds of the live cells, in the window's coordinates.
    bounds: Option<Rect>,
}

/// Cuts the torus at its edges or, where that could cut an object in two, along its widest gaps.
fn cut_open(bitmap: &Bitmap) -> CutOpen {
    let rect = bitmap.size().rect();
    // The occupied columns are collected as one bit each, and the occupied rows as one flag each.
    let mut column_words = vec![0u64; (rect.width as usize).div_ceil(64)];
    let mut rows = vec![false; rect.height as usize];
    bitmap.visit_words(rect, |start, word| {
        rows[(start.y - rect.y) as usize] = true;
        column_words[(start.x - rect.x) as usize / 64] |= word;
    });
    let columns = (0..).step_by(64).zip(column_words);
    let columns = columns.flat_map(|(left, word)| set_bits(word).map(move |x| left + x));
    let rows = (0..).zip(rows).filter_map(|(y, is_occupied)| is_occupied.then_some(y));
    // For one axis, this returns where to cut, and the first and last occupied line after cutting
    // there. A line is a row or a column, counted from the board's corner.
    let cut = |occupied: Vec<i64>, side: i64| {
        let near_both_edges = *occupied.first()? < 2 && *occupied.last()? >= side - 2;
        let cut = if near_both_edges { best_cut(occupied.iter().copied(), side) } else { 0 };
        let moved = occupied.iter().map(|line| (line - cut).rem_euclid(side) + cut);
        Some((cut, moved.clone().min()?, moved.max()?))
    };
    match cut(columns.collect(), rect.width).zip(cut(rows.collect(), rect.height)) {
        Some(((x, left, right), (y, top, bottom))) => {
            let bounds = Rect::spanning(Point::new(left, top), Point::new(right, bottom));
            let window = rect.moved(Point::new(x, y));
            CutOpen { window, bounds: Some(bounds.moved(rect.corner())) }
        }
        None => CutOpen { window: rect, bounds: None },
    }
}
