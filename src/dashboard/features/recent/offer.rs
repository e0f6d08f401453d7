//! The line at the foot of the board that offers the last work after a plain launch. It disappears
//! at the first key or click.

use crate::dashboard::context::Context;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::kept::Entry;
use crate::dashboard::layer::{Input, Layer, Offer, Response};
use crate::dashboard::layout::{bottom_of, take_left};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::Screen;
use crate::dashboard::widgets::text::{shortened, width};
use crate::dashboard::wording;

struct ResumeOffer {
    looking: Option<Job<Option<Entry>>>,
    entry: Option<Entry>,
}

pub fn offer_the_last_work(context: &mut Context) {
    // The bar of buttons is missing on a tiny screen and in the screensaver, where the offer would
    // be in the way.
    if context.is_untouched && !context.layout.transport.is_empty() {
        let find = super::last_work(context);
        let looking = context.jobs.start(move |_| find().filter(|it| it.worth().is_work()));
        context.open(ResumeOffer { looking: Some(looking), entry: None });
    }
}

impl Layer for ResumeOffer {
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
        if let Some(found) = Job::take_result(&mut self.looking) {
            self.entry = found;
        }
        context.is_untouched && (self.looking.is_some() || self.entry.is_some())
    }

    fn draw(&self, screen: &mut Screen) {
        // A notice about the seed matters more than the offer.
        let Some(entry) = self.entry.as_ref().filter(|_| screen.context.notices.shown().is_none())
        else {
            return;
        };
        let mut row = bottom_of(screen.context.layout.board.area, 1);
        let button = screen.button(Action::Resume, "Resume");
        let age = format!(", {} ", wording::age(entry.age()));
        let room = usize::from(row.width.saturating_sub(button.width() + 1));
        let title = shortened(&entry.title(), room.saturating_sub(width(&age)));
        screen.clear(row);
        take_left(&mut row, 1);
        screen.put_on_the_left(&mut row, [button]);
        screen.line(&mut row, title + &age, Role::Text);
    }
}
