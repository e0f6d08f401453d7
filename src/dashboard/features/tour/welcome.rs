//! The line at the foot of the board that offers the tour on the first launch. It disappears at the
//! first key or click.

use crate::dashboard::context::Context;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::layer::{Input, Layer, Offer, Response};
use crate::dashboard::layout::{bottom_of, take_left};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::Screen;

const QUESTION: &str = " New to the Game of Life? ";

struct Welcome;

pub fn offer_on_the_first_launch(context: &mut Context) {
    // The bar of buttons is missing on a tiny screen and in the screensaver, where the offer would
    // be in the way.
    if !context.preferences.has_been_offered_the_tour
        && context.is_untouched
        && !context.layout.transport.is_empty()
    {
        context.preferences.has_been_offered_the_tour = true;
        context.open(Welcome);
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
        context.is_untouched
    }

    fn draw(&self, screen: &mut Screen) {
        // A notice about the seed matters more than the offer.
        if screen.context.notices.shown().is_none() {
            let mut row = bottom_of(screen.context.layout.board.area, 1);
            screen.clear(row);
            screen.line(&mut take_left(&mut row, QUESTION.len() as u16), QUESTION, Role::Text);
            screen.put_on_the_left(&mut row, [screen.button(Action::Tour, "Take the tour")]);
        }
    }
}
