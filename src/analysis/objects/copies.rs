//! Finds the places on a board where a copy of some cells lies.

use crate::engine::Board;
use crate::life::{Point, Rect};

/// Returns the moves of at most `reach` cells that put every one of `cells` on a live cell of
/// `board`, the shortest first. The board may have other cells too, and states are not compared.
/// Moves that differ only by whole trips round a torus are given once.
pub fn moves_onto(cells: &[Point], board: &Board, reach: u64) -> Vec<Point> {
    let Some(&first) = cells.first() else { return Vec::new() };
    let within_reach = Rect::at(first, 1, 1).grown(reach as i64);
    let window = within_reach.intersection(board.space().cells_around(first));
    // The first cell has to land on a live cell, so only those moves are tried.
    let landings = window.into_iter().flat_map(|window| board.cells_in(window).points());
    let mut moves: Vec<Point> = landings
        .map(|cell| cell - first)
        .filter(|&by| {
            board.space().allows_move(by) && cells.iter().all(|&cell| board.is_alive(cell + by))
        })
        .collect();
    moves.sort_by_key(|by| by.distance());
    moves
}
