//! The work that the state asks of the world outside, and the answers that it is waiting for.

use crate::config::BoardChoice;
use crate::dashboard::simulation::inspector::Inquiry;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::simulation::saver::Save;
use crate::dashboard::simulation::{Ticket, Work};

/// Something for the main loop to do.
pub enum Effect {
    /// Hand this to a worker.
    Work(Work),
    /// Put this text on the terminal's clipboard.
    Copy(Vec<u8>),
    /// Set the terminal up afresh, and draw all of the screen.
    Repaint,
    Suspend,
}

/// What a board is being loaded for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To preview what is in the seed box.
    Preview,
    /// To use what is in the seed box, which the user has confirmed before its preview came.
    Submit(SeedUse),
    /// To show it in the pop-up that is open.
    Showcase,
    /// To watch it make the object that is chosen in the hunt.
    Watch,
    /// To use a seed that the user has asked for outside the seed box.
    Use(SeedUse),
    /// To follow a run that has settled, unasked.
    NextSoup,
    /// To carry the run on in a universe that the user has chosen.
    ChangeUniverse(BoardChoice),
    /// The same, under the rule that comes with the board.
    ChangeUniverseAndRule(BoardChoice),
    /// To start a soup on a board that the user has chosen, and that the last one did not fit.
    NewSoupOn(BoardChoice),
    /// To start a seed, whose rule becomes the user's own.
    StartUnderItsRule,
    /// To start the run again, likewise.
    RerunUnderItsRule,
    /// To carry the run on in a board that fills the window's new shape.
    FillWindow,
    RerunOnPlane,
    /// To take the stamp to this phase.
    Phase(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeedUse {
    /// In place of the run.
    Start,
    /// Floating over the board.
    Stamp,
}

#[derive(Default)]
pub struct Jobs {
    effects: Vec<Effect>,
    /// There is one loader, so a new load takes the place of the last.
    loading: Option<(Ticket, Purpose)>,
    saves_under_way: usize,
    last_ticket: Ticket,
}

impl Jobs {
    pub fn ask(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    pub fn new_ticket(&mut self) -> Ticket {
        self.last_ticket += 1;
        self.last_ticket
    }

    pub fn load(&mut self, request: Load, purpose: Purpose) {
        let ticket = self.new_ticket();
        self.loading = Some((ticket, purpose));
        self.effects.retain(|effect| !matches!(effect, Effect::Work(Work::Load(..))));
        self.ask(Effect::Work(Work::Load(ticket, Some(request.into()))));
    }

    pub fn loading(&self) -> Option<Purpose> {
        self.loading.map(|(_, purpose)| purpose)
    }

    /// Puts the board that is being loaded, if any, to another use.
    pub fn repurpose_load(&mut self, purpose: Purpose) {
        self.loading.iter_mut().for_each(|(_, old)| *old = purpose);
    }

    pub fn cancel_load(&mut self) {
        if let Some((ticket, _)) = self.loading.take() {
            self.ask(Effect::Work(Work::Load(ticket, None)));
        }
    }

    /// What the board with this ticket is for, or `None` if it is no longer wanted.
    pub fn finish_load(&mut self, ticket: Ticket) -> Option<Purpose> {
        self.loading.take_if(|(awaited, _)| *awaited == ticket).map(|(_, purpose)| purpose)
    }

    /// In place of any that has not been handed out yet.
    pub fn inquire(&mut self, inquiry: Option<Inquiry>) -> Ticket {
        let ticket = self.new_ticket();
        self.effects.retain(|effect| !matches!(effect, Effect::Work(Work::Inquire(..))));
        self.ask(Effect::Work(Work::Inquire(ticket, inquiry.map(Box::new))));
        ticket
    }

    pub fn save(&mut self, job: Save) {
        self.saves_under_way += 1;
        self.ask(Effect::Work(Work::Save(job.into())));
    }

    pub fn finish_save(&mut self) {
        self.saves_under_way -= 1;
    }

    pub fn is_saving(&self) -> bool {
        self.saves_under_way > 0
    }
}
