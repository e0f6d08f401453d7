//! What lies beyond the edges of a board, for every topology and for tubes.
//!
//! Every method steps a piece of the board with a *margin* of cells around it. Where that margin
//! reaches over a joined edge, it is filled as if copies of the board covered the whole plane, each
//! moved, mirrored or turned as the edges demand:
//!
//! ```text
//!    torus      Klein bottle   cross-surface
//!    b b b         b b b           q d q          The board is the middle b. A margin that
//!    b b b         p b p           p b p          lies over several copies is cut into
//!    b b b         b b b           q d q          *patches*, each of which lies within one.
//! ```
//!
//! Beyond a wall there is nothing to copy. There a method must clear the cells after each
//! generation.

use crate::life::{Cells, Point, Rect, Rule, Space, Topology, Tube};

/// A rectangle beyond a joined edge that shows a rectangle of the board.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub area: Rect,
    /// The cell of the board that the top left corner shows.
    first: Point,
    /// A step to the right in the patch is this step on the board.
    pub right: Point,
    /// A step downwards in the patch is this step on the board.
    down: Point,
}

impl Patch {
    /// Returns the cell of the board that is shown at `cell`.
    #[inline]
    pub fn source(&self, cell: Point) -> Point {
        self.first + self.right.times(cell.x - self.area.x) + self.down.times(cell.y - self.area.y)
    }

    /// Returns the rectangle of the board that the patch shows.
    pub fn source_area(&self) -> Rect {
        let last = self.source(Point::new(self.area.right() - 1, self.area.bottom() - 1));
        Rect::at(self.first, 1, 1).union(Rect::at(last, 1, 1))
    }

    /// Returns the largest patch in the top left corner of `area`, or `None` beyond a wall.
    fn in_the_corner_of(area: Rect, space: Space) -> Option<Self> {
        let board = space.rect();
        let corner = area.corner();
        let first = space.resolve(corner)?;
        // Returns the step on the board that matches a step `forward` in the patch, and how many
        // cells long the patch can be in that direction. It ends after `most` cells, or where this
        // copy of the board ends, or where its source meets an edge of the board. `offset` is the
        // corner's distance from the board's own corner, and `side` is the board's length, both in
        // that direction.
        let follow = |forward: Point, offset: i64, side: i64, most: i64| {
            let step = space.resolve(corner + forward).map_or(Point::ORIGIN, |it| it - first);
            let room_on_the_board = match (step.x, step.y) {
                (1, 0) => board.right() - first.x,
                (-1, 0) => first.x - board.x + 1,
                (0, 1) => board.bottom() - first.y,
                (0, -1) => first.y - board.y + 1,
                _ => 1,
            };
            (step, most.min(side - offset.rem_euclid(side)).min(room_on_the_board))
        };
        let (right, width) = follow(Point::new(1, 0), corner.x - board.x, board.width, area.width);
        let (down, height) =
            follow(Point::new(0, 1), corner.y - board.y, board.height, area.height);
        Some(Self { area: Rect::at(corner, width, height), first, right, down })
    }
}

/// Cuts the part of `area` that lies beyond joined edges into patches. It takes the largest patch
/// from the top left corner, and then does the same with what is left beside it and below it.
pub fn patches(space: Space, area: Rect) -> Vec<Patch> {
    if space == Space::Plane || has_walls(space) || space.rect().covers(area) {
        return Vec::new();
    }
    let mut patches = Vec::new();
    let mut uncut = vec![area];
    while let Some(area) = uncut.pop() {
        let Some(patch) = Patch::in_the_corner_of(area, space) else { continue };
        let Rect { width, height, .. } = patch.area;
        let beside = Rect { x: area.x + width, width: area.width - width, ..patch.area };
        let below = Rect { y: area.y + height, height: area.height - height, ..area };
        uncut.extend([beside, below].into_iter().filter(|rest| rest.area() > 0));
        patches.extend((!space.rect().covers(patch.area)).then_some(patch));
    }
    patches
}

/// Returns whether the edges are walls, beyond which every cell is dead.
pub fn has_walls(space: Space) -> bool {
    space.topology() == Some(Topology::Dead)
}

/// Returns the most generations for which a margin may be stepped before it is filled again.
///
/// A margin that is mirrored or turned keeps in step with its source only if the rule treats all
/// directions alike. And a margin that is deeper than the board would be cut into very many
/// patches.
pub fn longest_stride(space: Space, rule: &Rule) -> u64 {
    match space {
        Space::Bounded(_, topology) if topology.turns_patterns() && !rule.is_isotropic() => 1,
        Space::Bounded(_, Topology::Torus | Topology::Dead) | Space::Tube(_) | Space::Plane => {
            u64::MAX
        }
        Space::Bounded(size, _) => size.width().min(size.height()) as u64,
    }
}

/// Lays the `cells` of a tube out on the plane, so that they can be stepped as if there were no
/// edges. Within the square of `level` about the origin, a joined tube is repeated side by side,
/// and a tube with walls gets a line of cells in the state `wall` along each edge.
pub fn with_surroundings(cells: &Cells, tube: Tube, level: u32, wall: u8) -> Cells {
    if tube.is_joined {
        return cells.repeated(tube.across, tube.side, level);
    }
    let square = Rect::centred(1 << level, 1 << level);
    let inside = tube.rect();
    let walls = Cells::filled(inside.grown(1)).without(&Cells::filled(inside));
    cells.union(&walls.intersection(&Cells::filled(square)).all_in_state(wall))
}
