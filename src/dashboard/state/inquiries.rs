//! The question that the inspector has been asked, and the latest answer.

use crate::dashboard::simulation::inspector::{Answer, Forecast, Identity, Topic};
use crate::dashboard::simulation::{Keyframe, Ticket};
use crate::life::Result;

/// A topic, with what tells the board that it is about from any other.
#[derive(PartialEq)]
pub struct Asked {
    pub keyframe: Keyframe,
    pub generation: u64,
    pub topic: Topic,
}

#[derive(Default)]
pub struct Inquiries {
    asked: Option<Asked>,
    /// That of the answer which has yet to come.
    awaited: Option<Ticket>,
    answer: Option<Answer>,
}

impl Inquiries {
    pub fn asked(&self) -> Option<&Asked> {
        self.asked.as_ref()
    }

    /// A forecast stays until the next one comes, so that nudging a stamp does not make it flicker.
    pub fn replace(&mut self, asked: Option<Asked>, ticket: Ticket) {
        let is_a_drop = matches!(asked, Some(Asked { topic: Topic::Drop { .. }, .. }));
        self.answer.take_if(|answer| !(is_a_drop && matches!(answer, Answer::Forecast(_))));
        (self.awaited, self.asked) = (asked.is_some().then_some(ticket), asked);
    }

    pub fn receive(&mut self, ticket: Ticket, answer: Answer) {
        if self.awaited.take_if(|awaited| *awaited == ticket).is_some() {
            self.answer = Some(answer);
        }
    }

    /// Whether the answer to the present question has yet to come.
    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    /// While waiting, it is about where the stamp was before.
    pub fn forecast(&self) -> Option<&Result<Forecast>> {
        if let Some(Answer::Forecast(forecast)) = &self.answer { Some(forecast) } else { None }
    }

    pub fn identity(&self) -> Option<&Result<Identity>> {
        if let Some(Answer::Identity(identity)) = &self.answer { Some(identity) } else { None }
    }
}
