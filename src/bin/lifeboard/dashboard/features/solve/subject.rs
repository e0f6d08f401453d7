//! Works out from the board which cells a search is about.
//!
//! Live cells that are within two cells of each other have neighbours in common. So a box is grown
//! until it has all those that are near it, and what is found in it then holds on the board.

use lifeboard::engine::Board;
use lifeboard::life::{Cells, Error, Point, Rect, Result, Size, Space, Template};

use crate::dashboard::context::Context;

/// How near a live cell must be to make a difference to another.
const REACH: i64 = 2;
const NO_MORE_ROOM: &str = "The board has no room for a larger box";

/// Returns the template of the cells that have been painted as unknown or, if there are none, of
/// the dead cells in the `selection`. Returns `None` if there is neither.
pub fn template(selection: Option<Rect>, context: &Context) -> Option<Result<Template>> {
    let board = &context.timeline().snapshot().board;
    let unknown = painted(context).or(selection.map(Cells::filled))?;
    Some(around(unknown.bounds()?, &unknown, board))
}

/// Returns the unknown cells. On a torus they are given so that they lie close together.
pub fn painted(context: &Context) -> Option<Cells> {
    let unknown = &context.timeline().run().unknown;
    let space = context.timeline().space();
    let middles =
        [Point::ORIGIN, unknown.points().next()?, context.workspace.document.camera.centre()];
    let about =
        |middle| Cells::from_points(unknown.points().map(|it| space.wrap_about(it, middle)));
    middles.map(about).into_iter().min_by_key(|cells| cells.bounds().map(Rect::area))
}

/// Returns `template` with a ring of unknown cells round it, unless there is no room for one.
pub fn enlarged(template: &Template, board: &Board) -> Result<Template> {
    let area = within(board.space(), template.area().grown(1));
    if area == template.area() {
        return Err(Error::invalid(NO_MORE_ROOM));
    }
    let ring = Cells::filled(area).without(&Cells::filled(template.area()));
    around(area, &template.unknown().union(&ring), board)
}

/// Returns a blank template that is a cell larger on each side than `area`, unless the board has no
/// room.
pub fn enlarged_blank(area: Rect, space: Space) -> Result<Template> {
    let size = with_room_round_it(Size::clamped(area.width + 2, area.height + 2), space);
    if size.rect().area() == area.area() {
        return Err(Error::invalid(NO_MORE_ROOM));
    }
    Template::blank(size.rect().moved(area.centre()))
}

/// Returns the template that has `area`, with the live cells of `board` in it and near it.
fn around(area: Rect, unknown: &Cells, board: &Board) -> Result<Template> {
    let area = grown_clear(area, board)?;
    Template::new(area, &board.cells_in(area), unknown)
}

/// Returns `area`, grown until no live cell is within reach outside it.
fn grown_clear(mut area: Rect, board: &Board) -> Result<Rect> {
    loop {
        Template::check_size(area)?;
        let near = board.cells_in(within(board.space(), area.grown(REACH))).bounds();
        let larger = near.map_or(area, |near| within(board.space(), area.union(near)));
        if larger.area() == area.area() {
            return Ok(area);
        }
        area = larger;
    }
}

/// Returns as much of `area` as `space` has.
fn within(space: Space, area: Rect) -> Rect {
    let Some(size) = space.plain_torus() else {
        return area.intersection(space.rect()).unwrap_or(area);
    };
    let [width, height] = [area.width.min(size.width()), area.height.min(size.height())];
    Rect::centred(width, height).moved(area.centre())
}

/// Cells that are to be made still with the space round them.
#[derive(Clone)]
pub struct Drawing {
    pub cells: Cells,
    /// The places that are too near to other cells for any to be added there.
    pub barred: Cells,
}

/// Returns the live cells in the `selection` and those that touch them, or else all there are.
pub fn drawing(selection: Option<Rect>, context: &Context) -> Result<Drawing> {
    /// No cell is added further from a drawing than this.
    const ROOM: i64 = 8;
    let board = &context.timeline().snapshot().board;
    let nothing = || Error::invalid("Draw some cells first, and they will be made still");
    let area = selection.or(context.timeline().scene().bounds).ok_or_else(nothing)?;
    let area = grown_clear(area, board)?;
    let cells = Some(board.cells_in(area)).filter(|it| !it.is_empty()).ok_or_else(nothing)?;
    let others = board.cells_in(within(board.space(), area.grown(ROOM + REACH))).without(&cells);
    let near = |cell: Point| Rect::at(cell, 1, 1).grown(REACH).points();
    Ok(Drawing { barred: Cells::from_points(others.points().flat_map(near)), cells })
}

/// Returns `size`, cut down until the board has room round it. What is found on the plane in such a
/// box does the same on the board.
pub fn with_room_round_it(size: Size, space: Space) -> Size {
    let room = space.rect().grown(-1);
    Size::clamped(size.width().min(room.width), size.height().min(room.height))
}

/// Returns a box of this `size` on empty cells near the cursor or the middle of the view. If there
/// is no such place, it lies right there.
pub fn free_box(size: Size, context: &Context) -> Rect {
    const SPACING: i64 = 4;
    let board = &context.timeline().snapshot().board;
    let wanted = size.rect().moved(context.workspace.place_in_focus());
    let mut shifts = Vec::from_iter(Rect::centred(21, 21).points());
    shifts.sort_by_key(|it| it.x * it.x + it.y * it.y);
    let mut places = shifts.into_iter().map(|shift| wanted.moved(shift.times(SPACING)));
    places.find(|&area| is_free(area, board)).unwrap_or(wanted)
}

/// Returns whether what is put in `area` would be clear of every live cell and of the edges.
pub fn is_free(area: Rect, board: &Board) -> bool {
    board.space().check_holds(area.grown(1)).is_ok()
        && board.cells_in(within(board.space(), area.grown(REACH))).is_empty()
}
