//! The line at the foot of the board that offers the last work after a plain launch. It disappears
//! at the first key or click.

use crate::dashboard::area::take_left;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::Job;
use crate::dashboard::kept::Entry;
use crate::dashboard::offer::Offer;
use crate::dashboard::render::Role;
use crate::dashboard::text::{shortened, width};
use crate::dashboard::wording;

struct ResumeOffer {
    looking: Option<Job<Option<Entry>>>,
    entry: Option<Entry>,
}

pub fn offer_the_last_work(context: &mut Context) {
    if context.welcomes_an_offer() {
        let find = super::last_work(&context.services);
        let looking =
            context.services.jobs.start(move |_| find().filter(|it| it.worth().is_work()));
        context.services.open(ResumeOffer { looking: Some(looking), entry: None });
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
        context.services.attention.is_untouched && (self.looking.is_some() || self.entry.is_some())
    }

    fn draw(&self, screen: &mut Screen) {
        let Some(entry) = &self.entry else { return };
        let Some(mut row) = screen.row_for_an_offer() else { return };
        let button = screen.button(Action::Resume, "Resume");
        let age = format!(", {} ", wording::age(entry.age()));
        let room = usize::from(row.width.saturating_sub(button.width() + 1));
        let title = shortened(&entry.title(), room.saturating_sub(width(&age)));
        take_left(&mut row, 1);
        screen.put_on_the_left(&mut row, [button]);
        screen.line(&mut row, title + &age, Role::Text);
    }
}
