//! The names of the places that the user has marked.

use lifeboard::life::Point;

use crate::dashboard::area::Area;
use crate::dashboard::context::Screen;
use crate::dashboard::render::Role;
use crate::dashboard::text::width;

/// Draws the names of the marked places. Each name stands in the row above its cell and points down
/// at it, so that the cell stays in sight. For a cell in the top row, the name is in that row too.
pub fn draw(screen: &mut Screen) {
    let camera = screen.stage.camera;
    let board = screen.context.settings.layout.board;
    let timeline = screen.context.timeline();
    let projection = camera.projection(board);
    let cells = board.cells(camera.zoom());
    let grain = board.grain(camera.zoom());
    for mark in timeline.run().marks.iter().filter(|_| !screen.stage.is_a_preview) {
        let pixel = projection.view.pixel_of(camera.shown_copy(mark.cell, timeline.space()));
        if projection.view.index_of(pixel).is_none() {
            continue;
        }
        let dots = projection.dots_of(pixel);
        let Point { x, y } = grain.character_at(Point::new(dots.x + (dots.width - 1) / 2, dots.y));
        if (0..cells.width.into()).contains(&x) && (0..=cells.height.into()).contains(&y) {
            let label = format!("▾{}", mark.name);
            let area = Area::new(
                cells.x + x as u16,
                cells.y + (y - 1).max(0) as u16,
                width(&label) as u16,
                1,
            )
            .intersection(cells);
            screen.clear(area);
            screen.render(screen.palette.span(label, Role::Accent), area);
        }
    }
}
