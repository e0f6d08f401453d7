//! A universe without end, run as bounded boards.
//!
//! It is advanced in *legs* of some generations. For each leg, every cluster of cells is run in a
//! *window* of its own, with so much room around it that no cell gets to an edge that the universe
//! does not have. So it costs what the clusters do, however far apart they lie.

use super::{Board, Progress, Resources, Snapshot, Universe};
use crate::life::cells::Leaf;
use crate::life::{Axis, Cells, Error, Point, Rect, Result, Rule, Size, Space, Topology};

/// How far a cell can get in one leg. A longer leg needs more room, and less copying.
const ROOM_IN_A_TUBE: i64 = 128;
const ROOM_ON_THE_PLANE: i64 = 48;
/// The most memory that a block of 64×64 cells takes in one layer, as a list of leaves and as a tree.
const BYTES_PER_BLOCK: u64 = 2 << 10;

/// The generations of a whole leg.
pub fn longest_leg(space: Space, rule: &Rule) -> u64 {
    let room = if space == Space::Plane { ROOM_ON_THE_PLANE } else { ROOM_IN_A_TUBE };
    (room / rule.range()).max(1) as u64
}

/// Whether the memory holds a list of all the leaves of `cells`.
pub fn can_list(cells: &Cells, resources: Resources) -> bool {
    let bytes_per_block = BYTES_PER_BLOCK * (1 + cells.planes().len() as u64);
    cells.extent().blocks.saturating_mul(bytes_per_block) <= resources.memory.bytes() as u64
}

/// `progress` is only asked whether to go on.
pub fn after_a_leg(
    now: &Snapshot,
    generations: u64,
    resources: Resources,
    progress: &mut Progress,
) -> Result<Board> {
    let (space, cells) = (now.board.space(), now.board.cells());
    if !can_list(&cells, resources) {
        return Err(Error::limit(format!("the cells are past {}", resources.memory)));
    }
    let room = generations as i64 * now.rule.range();
    let mut corners: Vec<Point> = cells.leaves().map(|(corner, _)| corner).collect();
    let mut later = Cells::default();
    for cluster in clusters(&mut corners, space, 2 * room) {
        let (size, middle) = window(cluster.grown(room), space)?;
        let inside = cells.intersection(&Cells::filled(cluster)).moved(-middle)?;
        let board = Board::new(
            Space::Bounded(size, space.topology().unwrap_or(Topology::Torus)),
            &inside,
            resources,
        )?;
        let mut universe =
            Universe::new(Snapshot { board, rule: now.rule.clone(), generation: 0 }, resources)?;
        universe
            .advance_observed(generations, &mut |_| (progress.observer)(progress.generation))?;
        later = later.union(&universe.board().cells().moved(middle)?);
    }
    Board::new(space, &later, resources)
}

/// The board that holds `area`, and where its middle lies. That is at the corner of a leaf, so that
/// cells are cheap to move there. Across a tube, it is the tube.
fn window(area: Rect, space: Space) -> Result<(Size, Point)> {
    let on_axis = |axis: Axis| match space {
        Space::Tube(tube) if tube.across == axis => (tube.side, 0),
        _ => {
            let (start, middle) = (axis.of(area.corner()), axis.of(area.centre()) & -Leaf::SIDE);
            (2 * (middle - start).max(start + axis.side(area) - middle), middle)
        }
    };
    let ((width, x), (height, y)) = (on_axis(Axis::X), on_axis(Axis::Y));
    Ok((Size::new(width as u64, height as u64)?, Point::new(x, y)))
}

/// Cuts the leaves with these `corners` apart wherever a row or a column has a gap of over `gap` cells.
fn clusters(corners: &mut [Point], space: Space, gap: i64) -> Vec<Rect> {
    let is_endless = |axis: &Axis| !matches!(space, Space::Tube(tube) if tube.across == *axis);
    let (mut pending, mut clusters) = (vec![corners], Vec::new());
    while let Some(corners) = pending.pop() {
        let is_close =
            |axis: Axis| move |a: &Point, b: &Point| axis.of(*b - *a) <= gap + Leaf::SIDE;
        let has_a_gap = |&axis: &Axis| {
            corners.sort_unstable_by_key(|&corner| axis.of(corner));
            corners.chunk_by(is_close(axis)).nth(1).is_some()
        };
        match [Axis::X, Axis::Y].into_iter().filter(is_endless).find(has_a_gap) {
            Some(axis) => pending.extend(corners.chunk_by_mut(is_close(axis))),
            None => clusters.extend(
                corners.iter().map(|&it| Rect::new(it, Leaf::SIDE, Leaf::SIDE)).reduce(Rect::union),
            ),
        }
    }
    clusters
}
