//! Pixels as characters: large cells, half blocks or braille.

mod large;
mod painter;
mod small;

use painter::Painter;
pub use painter::{Mark, Pixel};
use ratatui::layout::Position;

use super::frame;
use super::screen::Screen;
use crate::dashboard::layout::{Area, BoardArea};
use crate::dashboard::simulation::Scene;
use crate::dashboard::state::Camera;
use crate::dashboard::zoom::Zoom;
use crate::life::Point;
use crate::picture::{Colouring, Picture};

/// A board with nothing laid over it.
pub fn draw_scene(screen: &mut Screen, scene: &Scene, camera: Camera, board: BoardArea) {
    let picture =
        Picture::new(&scene.trail, &scene.snapshot.rule, camera.view(board), Colouring::Age);
    draw(screen, board.area, camera.zoom(), |at| Pixel::of(&picture, at));
    frame::draw(
        screen,
        scene.snapshot.board.space(),
        camera.view(board),
        camera.zoom(),
        board.area,
    );
}

/// `pixel` is asked for places that are counted from the top left of `area`.
pub fn draw(screen: &mut Screen, area: Area, zoom: Zoom, pixel: impl Fn(Point) -> Pixel) {
    let painter = Painter::new(screen.palette);
    let (wide, tall) = zoom.characters_per_pixel();
    for position in area.intersection(screen.buffer.area).positions() {
        let (column, row) = (position.x - area.x, position.y - area.y);
        let (at, cell) = (zoom.pixel_at(column.into(), row.into()), &mut screen.buffer[position]);
        if zoom >= Zoom::LARGE {
            painter.large(cell, pixel(at), Position::new(column % wide, row % tall), zoom);
        } else if zoom == Zoom::HALF_BLOCKS {
            painter.halves(cell, pixel(at), pixel(at + Point::new(0, 1)));
        } else {
            let dot = |index: usize| pixel(at + Point::new(index as i64 % 2, index as i64 / 2));
            painter.braille(cell, std::array::from_fn(dot));
        }
    }
}
