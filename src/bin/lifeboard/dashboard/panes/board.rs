//! The board pane: the cells with what lies over them, their axes, and the border.
//!
//! The *stage* says what is to be shown, which is usually the document's *scene*: one generation of
//! the run. The camera's *view* is the part of that which fits the pane, and the *picture* has a
//! shade for each pixel of the view.

use lifeboard::life::Point;
use lifeboard::picture;

use super::legend::InView;
use super::overlay::Overlay;
use super::{axes, border, marks, seam};
use crate::dashboard::context::{Screen, Stage};
use crate::dashboard::target::Target;
use crate::dashboard::widgets::frame;

pub fn draw(screen: &mut Screen) {
    let context = screen.context;
    let stage = screen.stage;
    let Stage { scene, camera, .. } = stage;
    let board = context.settings.layout.board;
    let is_editing = context.workspace.document.cursor.is_some();
    let view = camera.projection(board).view;
    let area = board.cells(camera.zoom());
    let mut picture = scene.picture(view, stage.colouring);
    let overlay = Overlay::new(stage, view);
    // On a board that stands still, the trail would be taken for live cells.
    if is_editing || !context.workspace.document.playback.is_running() {
        picture.remove_the_trail();
    }
    if let Some(extinction) = context.timeline().past_extinction().filter(|_| !stage.is_a_preview) {
        picture.add_ghost(&extinction.last_cells);
    }
    // The cells get less than the whole area only when the axes take a part of it.
    let has_axes = area != board.area;
    picture.has_grid = has_axes || is_editing;
    overlay.lay_over(&mut picture);
    let space = scene.snapshot.board.space();
    for &(cell, badge) in &stage.badges {
        picture.add_badge(view.pixel_of(camera.shown_copy(cell, space)), badge);
    }
    // When the other panes are hidden, the space outside a small board is drawn like empty cells.
    // Otherwise its shading would be the only thing on the screen besides the cells.
    if context.settings.layout.is_board_only && !is_editing {
        picture.hide_the_outside();
    }
    // A torus that fills the whole screen has the edges of the screen for its seam.
    picture.has_a_seam = !context.settings.layout.is_board_only || camera.centre() != Point::ORIGIN;
    let mut seam = picture::seam::lines(camera.projection(board), space);
    seam.retain(|_| picture.has_a_seam);
    screen.add_target(board.area, Target::Board);
    screen.cells(&picture, camera, board);
    if has_axes {
        axes::draw(screen, camera, overlay.cursor);
    }
    marks::draw(screen);
    border::draw(screen, InView { life: picture.shows_life(), seam: !seam.is_empty() });
    seam::draw(screen, &seam);
    // The frame runs round a bounded board, and shows how its edges are joined.
    frame::draw(screen, space, camera, board);
}
