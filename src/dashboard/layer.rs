//! What a feature of the dashboard is to the rest of it.
//!
//! The screen is a stack of layers, with the board at the bottom. Input goes to the top one first, and
//! drawing starts at the bottom.

use std::any::Any;
use std::time::Instant;

use crossterm::event::{KeyModifiers, MouseEventKind};
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::context::Context;
use super::input::{Action, KeyContext};
use super::layout::Area;
use super::widgets::{Screen, Stage};

pub trait Layer: Any {
    /// Which keys are live while this layer is on top.
    fn key_context(&self) -> KeyContext;

    /// The actions that work in this layer just now. An action that nobody offers is not delivered, so
    /// the hints and the help, which are made from this list, can't differ from what the keys do.
    fn offers(&self, context: &Context) -> Vec<Offer>;

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response;

    /// Takes the results of its jobs, and does what the clock says is due. This is called for every
    /// layer after anything has happened. Returns whether the layer stays open.
    fn update(&mut self, _context: &mut Context) -> bool {
        true
    }

    /// When [`Layer::update`] will next have something to do by the clock.
    fn next_tick(&self, _context: &Context) -> Option<Instant> {
        None
    }

    /// Whether an answer is on its way that the next key might build on.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Changes what the board and the stats pane show.
    fn arrange<'a>(&'a self, _context: &'a Context, _stage: &mut Stage<'a>) {}

    /// Draws over the layers below, and records where a click can land.
    fn draw(&self, _screen: &mut Screen) {}

    /// Is called if the dashboard ends while the layer is open.
    fn leave(&mut self, _context: &mut Context) {}
}

pub enum Input {
    Action(Action),
    /// For the field that has the focus.
    Text(InputRequest),
    Paste(String),
    Mouse(Mouse),
}

#[derive(Clone, Copy)]
pub struct Mouse {
    pub kind: MouseEventKind,
    pub position: Position,
    pub modifiers: KeyModifiers,
    /// What was last drawn under the pointer, and the whole area of that.
    pub target: Target,
    pub area: Area,
}

/// What a part of the screen is to the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A button or a hint. A click does the action, as its key would.
    Action(Action),
    Board,
    /// The plot of the population over time.
    Chart,
    /// A row of the list that is in front, by its index.
    Row(usize),
    ScrollBar,
    /// A text field, by its index among those that stand side by side.
    Field(usize),
    /// Any other part of a pop-up.
    PopUp,
    Nothing,
}

pub enum Response {
    Handled,
    /// The layer below gets the input.
    Pass,
    Close,
    /// The layer closes, and the one below gets the input.
    CloseAndPass,
}

/// Some actions that work, with a word for them if they deserve a hint.
#[derive(Clone, Copy)]
pub struct Offer {
    pub actions: &'static [Action],
    pub hint: Option<&'static str>,
    /// Whether the hint stays at the end of the line, however little room there is.
    pub is_pinned: bool,
}

/// Hints are shown in the order in which they are offered, as far as there is room.
pub const fn hint(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { actions, hint: Some(word), is_pinned: false }
}

pub const fn pinned(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { is_pinned: true, ..hint(actions, word) }
}

pub const fn also(actions: &'static [Action]) -> Offer {
    Offer { actions, hint: None, is_pinned: false }
}

pub const BACK: Offer = pinned(&[Action::Cancel], "back");
pub const HELP: Offer = pinned(&[Action::Help], "help");

impl Offer {
    /// The same actions, with no hint unless it `is_due`.
    pub fn hinted_if(self, is_due: bool) -> Self {
        if is_due { self } else { also(self.actions) }
    }
}

impl Mouse {
    pub fn is_a_press(self) -> bool {
        matches!(self.kind, MouseEventKind::Down(_))
    }

    /// -1 for a step of the wheel upwards, and 1 for one downwards.
    pub fn wheel(self) -> Option<isize> {
        match self.kind {
            MouseEventKind::ScrollUp => Some(-1),
            MouseEventKind::ScrollDown => Some(1),
            _ => None,
        }
    }
}
