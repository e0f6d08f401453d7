//! Finds the bounds of a pattern without the spaceships that are flying away from it.
//!
//! The result is used only to choose what to show. It proves nothing, and no verdict rests on it.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::object::step;
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Point, Rect, Table};

/// The period of the glider and of the light, middle and heavyweight spaceships.
const SPACESHIP_PERIOD: usize = 4;
/// The heavyweight spaceship has 18 cells in its larger phase.
const LARGEST_SPACESHIP: usize = 18;
/// Cells this close together share a neighbour, and so count as one cluster.
const CLUSTER_REACH: i64 = 2;
/// Past either of these limits, the search for spaceships would take longer than a few frames.
const MOST_CELLS: u128 = 200_000;
const MOST_SPACESHIPS: usize = 1000;

/// Returns the bounds of a pattern on the plane without the spaceships on its outskirts. `None` if
/// it has no such spaceships, consists of nothing else, or is too large to look through.
pub fn core_bounds(snapshot: &Snapshot) -> Option<Rect> {
    let Board::Plane(cells) = &snapshot.board else { return None };
    let table = snapshot.rule.table()?;
    if cells.population() > MOST_CELLS {
        return None;
    }
    let points: Vec<Point> = cells.points().collect();
    let mut in_spaceships = FxHashSet::default();
    let mut spaceships = 0;
    // This returns the cell that lies furthest in the direction `outwards` and is not part of a
    // spaceship. It goes through the cells from the outside in, and sets aside each spaceship that
    // it meets.
    let mut outermost_staying = |outwards: Point| {
        let distance = |cell: Point| cell.x * outwards.x + cell.y * outwards.y;
        let mut queue: BinaryHeap<(i64, Point)> =
            points.iter().map(|&cell| (distance(cell), cell)).collect();
        while let Some((_, cell)) = queue.pop().filter(|_| spaceships < MOST_SPACESHIPS) {
            if !in_spaceships.contains(&cell) {
                let Some(spaceship) = spaceship_at(cell, cells, table) else {
                    return Some(cell);
                };
                in_spaceships.extend(spaceship);
                spaceships += 1;
            }
        }
        None
    };
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| Point::new(x, y));
    let outermost: Option<Vec<Point>> = sides.into_iter().map(&mut outermost_staying).collect();
    Rect::around(outermost?).filter(|_| spaceships > 0)
}

/// Returns the cluster that `cell` belongs to, if that cluster recurs in another place when it is
/// run alone.
fn spaceship_at(cell: Point, cells: &Cells, table: &Table) -> Option<Vec<Point>> {
    let mut cluster = vec![cell];
    let mut visited = 0;
    while let Some(&member) = cluster.get(visited) {
        for near in Rect::at(member, 1, 1).grown(CLUSTER_REACH).points() {
            if !cluster.contains(&near) && cells.contains(near) {
                cluster.push(near);
            }
        }
        if cluster.len() > LARGEST_SPACESHIP {
            return None;
        }
        visited += 1;
    }
    cluster.sort_unstable();
    let later = (0..SPACESHIP_PERIOD).fold(cluster.clone(), |now, _| step(&now, table));
    let displacement = *later.first()? - cluster[0];
    let has_moved = later.into_iter().eq(cluster.iter().map(|&cell| cell + displacement));
    (has_moved && displacement != Point::ORIGIN).then_some(cluster)
}
