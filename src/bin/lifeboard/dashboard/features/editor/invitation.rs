//! The "Draw here" button, which appears beside the pointer after a click on a paused board.

use crossterm::event::MouseEventKind;

use super::opening::open_at;
use crate::dashboard::area::Area;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::Offer;
use crate::dashboard::pointer::Pointer;
use crate::dashboard::target::Target;

struct Invitation {
    clicked: Pointer,
}

pub fn invite(clicked: Pointer, context: &mut Context) {
    context.services.open(Invitation { clicked });
}

impl Layer for Invitation {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        Vec::new()
    }

    /// Opens the editor at the clicked cell if the user presses the button or its key, or clicks
    /// the same place again. Any other input, except a mere move of the mouse, takes the button
    /// away.
    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let is_on_the_board =
            |it: Pointer| context.settings.layout.board.area.contains(it.position);
        match input {
            Input::Action(Action::Cancel) => return Response::Close,
            // The Draw button below the board asks for the same action, but for no cell.
            Input::Action(Action::Edit)
                if context.services.attention.pointer.is_none_or(is_on_the_board) => {}
            Input::Mouse(mouse)
                if mouse.is_a_press()
                    && mouse.target == Target::Board
                    && mouse.pointer.position == self.clicked.position => {}
            Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => return Response::Pass,
            _ => return Response::CloseAndPass,
        }
        open_at(self.clicked, context);
        Response::Close
    }

    fn update(&mut self, context: &mut Context) -> bool {
        !context.services.attention.has_a_pop_up
    }

    fn draw(&self, screen: &mut Screen) {
        let board = screen.context.settings.layout.board.area;
        let button = screen.button(Action::Edit, "Draw here");
        let clicked = self.clicked.position;
        let x = clicked.x.min(board.right().saturating_sub(button.width()));
        let y = if clicked.y + 1 < board.bottom() {
            clicked.y + 1
        } else {
            clicked.y.saturating_sub(1)
        };
        screen.put_on_the_left(&mut Area::new(x, y, button.width(), 1), [button.pressed_if(true)]);
    }
}
