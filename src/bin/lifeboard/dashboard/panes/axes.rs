//! The coordinates along the top and the left of the board, which are shown when cells are large.

use lifeboard::life::Point;

use crate::dashboard::area::Area;
use crate::dashboard::context::Screen;
use crate::dashboard::document::Camera;
use crate::dashboard::render::Role;

/// Draws the axes, on which the numbers of the `cursor` pixel stand out. Hexagons have no columns,
/// so only their rows get numbers.
pub fn draw(screen: &mut Screen, camera: &Camera, cursor: Option<Point>) {
    let board = screen.context.settings.layout.board;
    let space = screen.stage.scene.snapshot.board.space();
    let projection = camera.projection(board);
    let Some(shown) = camera.view(board).cells(space) else { return };
    let cells = board.cells(camera.zoom());
    let grain = board.grain(camera.zoom());
    let first = projection.view.pixel_of(shown.corner());
    // This gives the column and the row of the dot that lies `at` from the corner of `pixel`. They
    // are counted from the top left corner of the area for the cells.
    let character =
        |pixel: Point, at: Point| grain.character_at(projection.dots_of(pixel).corner() + at);
    // This is the width of a cell, in columns.
    let wide = grain.pixel.x / grain.character.x;
    let role = |is_cursor: bool| if is_cursor { Role::Accent } else { Role::Faint };
    screen.render(
        screen.palette.span(if projection.view.is_hexagonal { "  y" } else { "y\\x" }, Role::Muted),
        board.area,
    );

    let xs: Vec<i64> = (shown.x..shown.right()).map(|x| space.wrap(Point::new(x, 0)).x).collect();
    let widest = xs.iter().map(|x| x.to_string().len()).max().unwrap_or(1) as i64;
    // Only the multiples of `every` are numbered, so that the widest number has a blank after it.
    let every = [1, 2, 5, 10].into_iter().find(|every| every * wide > widest).unwrap_or(20);
    let mut first_free = cells.x;
    for (pixel, x) in
        (first.x..).zip(xs).filter(|(_, x)| x % every == 0 && !projection.view.is_hexagonal)
    {
        // The number's last digit stands over the middle of its cell. A number that is too long for
        // that starts at the cell's left edge.
        let number = x.to_string();
        let start = character(Point::new(pixel, 0), Point::new(grain.character.x / 2, 0)).x;
        let indent = (wide / 2 - number.len() as i64).max(0);
        let area = Area::new(
            cells.x + (start + indent).max(0) as u16,
            board.area.y,
            number.len() as u16,
            1,
        );
        if area.x >= first_free && area.right() <= cells.right() {
            screen.render(
                screen.palette.span(number, role(cursor.is_some_and(|at| at.x == pixel))),
                area,
            );
            first_free = area.right() + 1;
        }
    }

    let room = usize::from(cells.x - board.area.x);
    for (pixel, y) in (first.y..).zip(shown.y..shown.bottom()) {
        let number = space.wrap(Point::new(0, y)).y.to_string();
        // A short number is followed by a blank, and one that is too long loses its first digits.
        let number = match number.len().checked_sub(room) {
            None => format!("{number:>0$}", room - 1),
            Some(0) => number,
            Some(excess) => format!("…{}", &number[excess + 1..]),
        };
        let middle = character(Point::new(0, pixel), Point::new(0, grain.pixel.y / 2)).y;
        let row = Area::new(board.area.x, cells.y + middle.max(0) as u16, room as u16, 1);
        let role = role(cursor.is_some_and(|at| at.y == pixel));
        screen.render(screen.palette.span(number, role), row.intersection(board.area));
    }
}
