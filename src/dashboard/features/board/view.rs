//! Changing how the run is looked at: the camera, the colours and the panes.

use crate::dashboard::context::Context;
use crate::dashboard::features::shape;
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::layout::ScreenLayout;
use crate::life::Point;
use crate::picture::{Colouring, THEMES};

/// By one part in `parts` of the board.
pub fn pan(direction: Direction, parts: usize, context: &mut Context) {
    let (camera, board) = (&mut context.document.camera, context.layout.board);
    let (view, offset) = (camera.view(board), direction.offset());
    let step = |side: usize| (side / parts).max(1) as i64;
    camera.pan(Point::new(offset.x * step(view.width), offset.y * step(view.height)), board);
}

pub fn fit(context: &mut Context) {
    let document = &mut context.document;
    document.camera.fit(document.timeline.scene(), document.board);
    if document.camera.is_fitted_to_the_core() {
        context
            .tell(format!("{} again takes in the escaping spaceships", context.key(Action::Fit)));
    }
}

pub fn next_colouring(context: &mut Context) {
    let all = Colouring::ALL.map(|(_, colouring)| colouring);
    context.document.colouring =
        following(&all, |colouring| *colouring == context.document.colouring);
    context.document.adjust_close_up();
    context.tell(match context.document.colouring {
        Colouring::Age => "Coloured by age",
        Colouring::Changes => "The last step: who was born, and who died",
        Colouring::Next => "The next step: digits count live neighbours",
        Colouring::Plain => "Plain cells",
    });
}

pub fn next_theme(context: &mut Context) {
    context.settings.theme = following(&THEMES, |theme| theme.name == context.settings.theme.name);
    context.tell(format!("Theme: {}", context.settings.theme.name));
}

pub fn toggle_the_panes(context: &mut Context) {
    let ScreenLayout { screen, is_board_only, .. } = context.layout;
    context.set_layout(ScreenLayout::new(screen.width, screen.height, !is_board_only));
    shape::fill_the_window(context);
    if !is_board_only {
        context.tell(format!("{} brings the panes back", context.key(Action::BoardOnly)));
    }
}

/// The item after the current one, going round.
fn following<T: Copy>(items: &[T], is_current: impl Fn(&T) -> bool) -> T {
    items[items.iter().position(is_current).map_or(0, |at| (at + 1) % items.len())]
}
