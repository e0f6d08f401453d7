//! The board pane: the cells with what lies over them, their axes, and the border.

use super::overlay::Overlay;
use super::{axes, border, frame};
use crate::dashboard::layer::Target;
use crate::dashboard::render::{Mark, Pixel};
use crate::dashboard::widgets::{Screen, Stage};
use crate::picture::Shade;

pub fn draw(screen: &mut Screen) {
    let (context, stage @ Stage { scene, camera, .. }) = (screen.context, screen.stage);
    let (board, is_editing) = (context.layout.board, context.document.cursor.is_some());
    let (view, area) = (camera.view(board), board.cells(camera.zoom()));
    let (mut picture, overlay) =
        (scene.picture(view, context.document.colouring), Overlay::new(stage, view));
    if is_editing {
        picture.remove_the_trail();
    }
    if let Some(extinction) = context.timeline().past_extinction().filter(|_| !stage.is_a_preview) {
        picture.add_ghost(&extinction.last_cells);
    }
    let has_axes = area != board.area;
    let least_mark = if has_axes || is_editing { Mark::Grid } else { Mark::None };
    // With nothing but the board on show, a frame round a small torus would be all that there is.
    let shows_outside = !context.layout.is_board_only || is_editing;
    screen.mark(board.area, Target::Board);
    screen.cells(area, camera.zoom(), |at| {
        let pixel =
            if overlay.is_lifted(at) { Pixel::plain(Shade::Dead) } else { Pixel::of(&picture, at) };
        let shade = if shows_outside { pixel.shade } else { pixel.shade.max(Shade::Dead) };
        Pixel { shade, mark: overlay.mark(at, pixel.shade).max(least_mark), ..pixel }
    });
    if has_axes {
        axes::draw(screen, view, camera.zoom(), overlay.cursor);
    }
    border::draw(screen, picture.shows_life());
    frame::draw(screen, scene.snapshot.board.space(), camera, board);
}
