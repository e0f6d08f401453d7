//! Every other kind of edge, on top of the torus.
//!
//! In one generation, what lies beyond the edges matters only to the cells on the *rim*, the outermost
//! ring. So the board is stepped as a torus, and then its rim is decided again, cell by cell.

use super::Bitmap;
use crate::life::{Axis, Neighbourhood, Point, Rule, Space};

/// `next` is `before` one generation on, as a torus. It becomes what it is in `space`.
pub fn mend(before: &Bitmap, next: &mut Bitmap, space: Space, rule: &Rule) {
    let board = before.size().rect();
    let edges = [
        (board.corner(), Axis::X),
        (board.corner(), Axis::Y),
        (Point::new(board.x, board.bottom() - 1), Axis::X),
        (Point::new(board.right() - 1, board.y), Axis::Y),
    ];
    for (start, along) in edges {
        let mut block = Neighbourhood::default();
        for index in 0..along.side(board) {
            let cell = start + along.point(index, 0);
            let is_alive = |offset| space.resolve(cell + offset).is_some_and(|it| before.has(it));
            block = match along {
                _ if index == 0 => Neighbourhood::from_fn(is_alive),
                Axis::X => block.moved_right(is_alive),
                Axis::Y => block.moved_down(is_alive),
            };
            if next.has(cell) != rule.next(block) {
                next.paint(cell, 1, rule.next(block));
            }
        }
    }
}

/// For how many generations the edges can't matter, since no cell reaches the rim before then. The
/// rule must not have B0.
pub fn generations_clear(cells: &Bitmap) -> u64 {
    let board = cells.size().rect();
    cells.bounds().map_or(u64::MAX, |live| {
        let across = (live.x - board.x).min(board.right() - live.right());
        across.min(live.y - board.y).min(board.bottom() - live.bottom()) as u64
    })
}
