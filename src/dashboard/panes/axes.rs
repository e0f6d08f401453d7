//! The numbers along the top and the left of large cells.

use crate::dashboard::layout::Area;
use crate::dashboard::render::Role;
use crate::dashboard::widgets::Screen;
use crate::dashboard::zoom::Zoom;
use crate::life::Point;
use crate::picture::View;

/// The numbers of the `cursor` pixel stand out.
pub fn draw(screen: &mut Screen, view: View, zoom: Zoom, cursor: Option<Point>) {
    let board = screen.context.layout.board;
    let space = screen.stage.scene.snapshot.board.space();
    let Some(shown) = view.cells(space) else { return };
    let (cells, (wide, tall)) = (board.cells(zoom), board.grain(zoom).characters_per_pixel);
    let first = view.pixel_of(shown.corner());
    let role = |is_cursor: bool| if is_cursor { Role::Accent } else { Role::Faint };
    screen.render(screen.palette.span("y\\x", Role::Muted), board.area);

    let xs: Vec<i64> = (shown.x..shown.right()).map(|x| space.wrap(Point::new(x, 0)).x).collect();
    let widest = xs.iter().map(|x| x.to_string().len()).max().unwrap_or(1) as i64;
    let every =
        [1, 2, 5, 10].into_iter().find(|every| every * i64::from(wide) > widest).unwrap_or(20);
    let mut first_free = cells.x;
    for (pixel, x) in (first.x..).zip(xs).filter(|(_, x)| x % every == 0) {
        // Its last digit stands over the middle of its cell, as far as the room allows.
        let (number, start) = (x.to_string(), cells.x + pixel as u16 * wide);
        let indent = (wide / 2).saturating_sub(number.len() as u16);
        let area = Area::new(start + indent, board.area.y, number.len() as u16, 1);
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
        let number = match number.len().checked_sub(room) {
            None => format!("{number:>0$}", room - 1),
            Some(0) => number,
            Some(excess) => format!("…{}", &number[excess + 1..]),
        };
        let row = Area::new(board.area.x, cells.y + pixel as u16 * tall + tall / 2, room as u16, 1);
        let role = role(cursor.is_some_and(|at| at.y == pixel));
        screen.render(screen.palette.span(number, role), row.intersection(board.area));
    }
}
