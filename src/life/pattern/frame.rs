//! The *frame* of a pattern, by which a picture keeps its margins on a bounded board.

use super::Pattern;
use crate::life::{Cells, Point, Rect, Result, Rule, Space};

/// The whole rectangle that a picture, an image or the header of an RLE gives, with its empty
/// margins. Its coordinates are those of the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatternFrame {
    pub(crate) rect: Rect,
    /// Whether the file also says where the cells are, so that they are not placed by the frame.
    pub is_fixed: bool,
}

impl Pattern {
    /// Returns the cells as they are to be put into `space`, to run under `rule`.
    ///
    /// Where there are edges, it is the frame that is centred, so that the margins are kept. If
    /// that would put a cell over an edge, or on the plane, the live cells are centred.
    pub(crate) fn cells_on(&self, space: Space, rule: &Rule) -> Cells {
        let cells = self.cells_under(rule);
        let by_the_frame = |PatternFrame { rect, .. }| {
            let moved =
                cells.moved(Rect::centred(rect.width, rect.height).corner() - rect.corner());
            moved.ok().filter(|it| it.bounds().is_some_and(|bounds| space.rect().covers(bounds)))
        };
        let Some(frame) = self.frame.filter(|frame| !frame.is_fixed) else { return cells };
        let has_lost_history = cells.population() < self.cells.population();
        match (space != Space::Plane).then(|| by_the_frame(frame)).flatten() {
            Some(placed) => placed,
            None if has_lost_history => cells.centred(),
            None => cells,
        }
    }

    /// Sets the cells of a picture that has no position, and centres the live ones. `frame` is the
    /// whole picture, in the coordinates of `cells`.
    pub(crate) fn set_framed_cells(&mut self, cells: &Cells, frame: Rect) {
        self.cells = cells.centred();
        let corner = |cells: &Cells| cells.bounds().map(Rect::corner).unwrap_or_default();
        let rect = frame.moved(corner(&self.cells) - corner(cells));
        self.frame = Some(PatternFrame { rect, is_fixed: false });
    }

    /// Moves the cells so that the top left of their frame is at `corner`, for good.
    pub(crate) fn fix_the_frame_at(&mut self, corner: Point) -> Result<()> {
        let Some(frame) = &mut self.frame else { return Ok(()) };
        let by = corner - frame.rect.corner();
        self.cells = self.cells.moved(by)?;
        *frame = PatternFrame { rect: frame.rect.moved(by), is_fixed: true };
        Ok(())
    }
}
