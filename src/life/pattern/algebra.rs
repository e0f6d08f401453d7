//! Makes patterns from others: by moving, turning, joining and cutting them.

use std::cmp::Ordering;

use super::{Pattern, PatternFrame};
use crate::life::{Axis, Cells, Point, Rect, Result, Space, Topology};

impl Pattern {
    /// Returns the same pattern, `dx` cells to the right and `dy` down.
    ///
    /// # Errors
    ///
    /// If a cell would be outside `-2^61..2^61`.
    pub fn moved(&self, dx: i64, dy: i64) -> Result<Self> {
        Ok(Self { cells: self.cells.moved(Point::new(dx, dy))?, frame: None, ..self.clone() })
    }

    /// Returns the pattern after a quarter turn clockwise about the cell (0,0). If it has a bounded
    /// board, the two turn together about its middle. The rule does not turn, which matters for one
    /// such as a hexagonal rule.
    ///
    /// # Errors
    ///
    /// As [`Pattern::moved`].
    pub fn rotated(&self) -> Result<Self> {
        self.turned(Cells::rotated, Space::rotated)
    }

    /// Returns the pattern with left and right swapped, so that x becomes -x. If it has a bounded
    /// board, the two are mirrored together about the board's middle. To swap top and bottom
    /// instead, follow this with two quarter turns.
    ///
    /// # Errors
    ///
    /// As [`Pattern::moved`].
    pub fn flipped(&self) -> Result<Self> {
        self.turned(Cells::mirrored, Space::mirrored)
    }

    /// Turns or mirrors the cells with `turn`, and their board with `turn_space`.
    ///
    /// `turn` ends by mirroring x to -1 - x, about the line between columns -1 and 0. That line is
    /// the middle of a board of even width. If the width is odd or endless, the middle is column 0
    /// itself, so the result is moved one cell to the right.
    fn turned(&self, turn: fn(&Cells) -> Cells, turn_space: fn(Space) -> Space) -> Result<Self> {
        let space = self.space.map(turn_space);
        let width = space.map(|it| it.rect().width).filter(|&width| width < Rect::PLANE.width);
        let shift = Point::new(width.map_or(1, |width| width % 2), 0);
        let placed = |cells: &Cells| -> Result<Cells> {
            let turned = turn(cells).moved(shift)?;
            let shifted_twist = Topology::Klein { mirrored: Axis::X, is_shifted: true };
            let Some(Space::Bounded(size, _)) =
                space.filter(|it| it.topology() == Some(shifted_twist))
            else {
                return Ok(turned);
            };
            // This twist is about a line half a cell left of the middle, and no suffix names its
            // mirror image. So the cells go one column to the left, round the untwisted edge.
            let board = size.rect();
            let [left, wrapped] = [-1, board.width - 1].map(|dx| turned.moved(Point::new(dx, 0)));
            Ok(left?.union(&wrapped?).intersection(&Cells::filled(board)))
        };
        let turned_frame = |frame: PatternFrame| {
            let rect = placed(&Cells::filled(frame.rect)).ok()?.bounds()?;
            Some(PatternFrame { rect, ..frame })
        };
        let frame = self.frame.and_then(turned_frame);
        Ok(Self { cells: placed(&self.cells)?, space, frame, ..self.clone() })
    }

    /// Returns the live cells of both patterns, in the state of `other` where they overlap. The
    /// rule, the board and the name are this pattern's.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self { cells: self.cells.union(&other.cells), frame: None, ..self.clone() }
    }

    /// Returns the cells that are alive in both patterns. Their states, and all else, are this
    /// pattern's.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.with_cells(self.cells.intersection(&other.cells))
    }

    /// Returns the pattern without the cells that are alive in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.with_cells(self.cells.without(&other.cells))
    }

    /// Returns the pattern with only the cells that lie within `area`, in their places.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        let area = Rect::new(area.x, area.y, area.width, area.height);
        self.with_cells(self.cells.intersection(&Cells::filled(area)))
    }

    /// Returns the same shape in a standard place and orientation, on the plane. Two patterns have
    /// equal canonical forms just if one is the other moved, or turned or mirrored in a way that
    /// the rule treats alike.
    ///
    /// The middle of the result is at (0,0). Which orientation it has may change with a release, so
    /// store an apgcode and not this.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let centred = self.cells.centred();
        let symmetries = self.rule_spec().rule.symmetries();
        let turned = symmetries.into_iter().map(|symmetry| centred.turned(symmetry).centred());
        let first = turned.min_by(in_order).unwrap_or_default();
        Self { space: self.space.and(Some(Space::Plane)), ..self.with_cells(first) }
    }
}

/// Compares two sets of cells, in an order that depends on nothing but their cells and states.
fn in_order(one: &Cells, other: &Cells) -> Ordering {
    // Only the first difference is looked for, which is quick however large the two are.
    let first_difference = one.differences_in_state(other).points().next();
    first_difference.map_or(Ordering::Equal, |cell| other.state(cell).cmp(&one.state(cell)))
}
