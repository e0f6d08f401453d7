//! The line at the foot of the board that offers the tour on the first launch. It disappears at the
//! first key or click.

use crate::dashboard::area::take_left;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::Offer;
use crate::dashboard::render::Role;

const QUESTION: &str = " New to the Game of Life? ";

struct Welcome;

pub fn offer_on_the_first_launch(context: &mut Context) {
    if !context.settings.preferences.has_been_offered_the_tour && context.welcomes_an_offer() {
        context.settings.preferences.has_been_offered_the_tour = true;
        context.services.open(Welcome);
    }
}

impl Layer for Welcome {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        Vec::new()
    }

    fn handle(&mut self, _: &Input, _: &mut Context) -> Response {
        Response::Pass
    }

    fn update(&mut self, context: &mut Context) -> bool {
        // The offer stays open until the user does anything.
        context.services.attention.is_untouched
    }

    fn draw(&self, screen: &mut Screen) {
        if let Some(mut row) = screen.row_for_an_offer() {
            screen.line(&mut take_left(&mut row, QUESTION.len() as u16), QUESTION, Role::Text);
            screen.put_on_the_left(&mut row, [screen.button(Action::Tour, "Take the tour")]);
        }
    }
}
