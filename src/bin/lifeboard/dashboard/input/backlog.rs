//! The input that comes while a job is making an edit.
//!
//! It waits its turn, so that keys mean the same whether the edit before them is quick or slow.
//! Once the edit has proved slow, Esc cancels it, and input that only changes the view goes ahead.

use std::collections::VecDeque;

use crossterm::event::{Event, MouseEventKind};

use super::Action;

/// What an event is to an edit that is under way.
#[derive(Clone, Copy, PartialEq)]
pub enum Bearing {
    Cancels,
    /// It does not depend on the result, and so need not wait.
    Harmless,
    MustWait,
}

impl Bearing {
    /// `action` is what `event` asks for, if anything.
    pub fn of(event: &Event, action: Option<Action>) -> Self {
        use Action::{Cancel, Help, Leap, Menu, Move, Quit, Repaint, Suspend, ZoomIn, ZoomOut};
        match (action, event) {
            (Some(Cancel), _) => Self::Cancels,
            (Some(Move(_) | Leap(_) | ZoomIn | ZoomOut), _) => Self::Harmless,
            (Some(Menu | Help | Repaint | Suspend | Quit), _) => Self::Harmless,
            (None, Event::Mouse(mouse)) => match mouse.kind {
                MouseEventKind::Down(_) | MouseEventKind::Drag(_) => Self::MustWait,
                _ => Self::Harmless,
            },
            _ => Self::MustWait,
        }
    }
}

/// The events that are waiting, oldest first.
#[derive(Default)]
pub struct Backlog(VecDeque<(Event, Bearing)>);

impl Backlog {
    pub fn push(&mut self, event: Event, bearing: Bearing) {
        self.0.push_back((event, bearing));
    }

    pub fn take_next(&mut self) -> Option<Event> {
        self.0.pop_front().map(|(event, _)| event)
    }

    pub fn take_next_if_harmless(&mut self) -> Option<Event> {
        self.0.pop_front_if(|(_, bearing)| *bearing == Bearing::Harmless).map(|(event, _)| event)
    }

    /// Returns whether some event cancels the edit. If so, it is dropped with all that came before
    /// it, since that was meant for the edited board.
    pub fn take_a_cancellation(&mut self) -> bool {
        let at = self.0.iter().position(|(_, bearing)| *bearing == Bearing::Cancels);
        at.map(|at| self.0.drain(..=at)).is_some()
    }
}
