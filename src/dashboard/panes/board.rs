//! The board pane: the cells with what lies over them, their axes, and the border.

use super::cells::{self, Mark, Pixel};
use super::overlay::Overlay;
use super::screen::Screen;
use super::{axes, border, frame};
use crate::picture::{Picture, Shade};

pub fn draw(screen: &mut Screen) {
    let (app, board) = (screen.app, screen.app.layout.board);
    let (scene, camera) = app.on_the_board();
    let (view, area) = (camera.view(board), board.cells(camera.zoom()));
    let mut picture =
        Picture::new(&scene.trail, &scene.snapshot.rule, view, app.settings.colouring);
    let overlay = app.preview().is_none().then(|| Overlay::new(app, view));
    if let Some(extinction) = app.timeline.past_extinction().filter(|_| overlay.is_some()) {
        picture.add_ghost(&extinction.last_cells);
    }
    let has_axes = area != board.area;
    let least_mark = if has_axes || app.editor.is_some() { Mark::Grid } else { Mark::None };
    // With nothing but the board on show, a frame round a small torus would be all that there is.
    let shows_outside = !app.layout.is_board_only || app.editor.is_some();
    cells::draw(screen, area, camera.zoom(), |at| {
        let is_lifted = overlay.as_ref().is_some_and(|overlay| overlay.is_lifted(at));
        let pixel = if is_lifted { Pixel::plain(Shade::Dead) } else { Pixel::of(&picture, at) };
        let mark = overlay.as_ref().map_or(Mark::None, |overlay| overlay.mark(at, pixel.shade));
        let shade = if shows_outside { pixel.shade } else { pixel.shade.max(Shade::Dead) };
        Pixel { shade, mark: mark.max(least_mark), ..pixel }
    });
    if has_axes {
        axes::draw(screen, view, camera.zoom(), overlay.and_then(|overlay| overlay.cursor));
    }
    border::draw(screen, picture.shows_life());
    frame::draw(screen, scene.snapshot.board.space(), view, camera.zoom(), area);
}
