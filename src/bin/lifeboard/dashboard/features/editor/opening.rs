//! Opening and closing the editor, with what each does to the camera, the cursor and the run.

use lifeboard::life::{Pattern, Point, Rect};
use lifeboard::seed::SeedKind;

use super::tools::stroke;
use super::{Editor, NEAR};
use crate::dashboard::context::{Context, Layer, Paint, Response};
use crate::dashboard::document::{Camera, Loaded, Scene, UndoAs};
use crate::dashboard::pointer::Pointer;
use crate::dashboard::zoom::Zoom;

/// Pauses the run, zooms in far enough to edit cells, and opens the editor with the cursor at or
/// near the middle of the view.
pub fn open(context: &mut Context) {
    let document = &mut context.workspace.document;
    document.pause();
    document.camera.stop_following();
    let before = document.camera;
    let scene = document.timeline.scene();
    let space = document.timeline.space();
    if scene.population == 0 {
        document.camera.zoom_by(
            Zoom::TILES.0 - before.zoom().0.min(Zoom::TILES.0),
            space,
            document.board,
        );
    }
    document.camera.set_close_up(true);
    document.camera.find_the_cells(&before, scene, document.board);
    let centre = space.confine(document.camera.centre());
    let is_worth_going_to = |&cell: &Point| {
        document.shows(Some(Rect::at(cell, 1, 1))) && (cell - centre).distance() > NEAR
    };
    document.cursor =
        scene.snapshot.board.live_cell_near(centre).filter(is_worth_going_to).or(Some(centre));
    context.services.open(Editor::new(false));
}

/// Opens the editor after zooming in about a place on the screen, and brings the cell that is there
/// to life.
pub(super) fn open_at(position: Pointer, context: &mut Context) {
    let space = context.timeline().space();
    let document = &mut context.workspace.document;
    let closest = if document.timeline.scene().population == 0 { Zoom::TILES } else { Zoom::LARGE };
    document.camera.zoom_about(
        position,
        (closest.0 - document.camera.zoom().0).max(0),
        space,
        document.board,
    );
    let cell = space.confine(document.camera.cell_at(position, document.board));
    document.cursor = Some(cell);
    let has_just_drawn = stroke(cell, cell, Paint::Alive, UndoAs::NewStep, context);
    context.services.open(Editor::new(has_just_drawn));
}

/// Opens the editor on the document's cursor, with a `game` above it that passes input down to it.
pub fn open_beneath(game: Box<dyn Layer>, context: &mut Context) {
    context.services.open(Editor::new(false));
    context.services.open_boxed(game);
}

pub fn open_on_an_empty_board(context: &mut Context) {
    match context.placement().place(&Pattern::default().into()) {
        Ok(start) => {
            context.start_seed(Loaded { scene: Scene::of(start.snapshot.clone()), start });
            open(context);
        }
        Err(error) => context.services.complain(&error),
    }
}

/// Closes the editor, and sets the board running if `and_run` is true.
pub(super) fn close(and_run: bool, context: &mut Context) -> Response {
    let document = &mut context.workspace.document;
    document.cursor = None;
    document.adjust_close_up();
    if and_run {
        // A drawing of a few cells would otherwise shrink to a speck.
        let close = Camera::framing(document.timeline.scene(), SeedKind::Own, document.board);
        if close.is_following() && close.zoom() >= document.camera.zoom() {
            document.camera = close;
        }
        document.run_for(document.playback.generations(), context.services.now);
        if document.timeline.run().is_edited() {
            let population = document.timeline.snapshot().board.population();
            document.playback.set_speed(document.playback.speed_choice().for_own_cells(population));
        }
    }
    Response::Close
}
