//! The [`Layer`] trait, through which a feature of the dashboard takes input and draws itself.
//!
//! The screen is a stack of layers, with the board at the bottom. Input goes to the top one first,
//! and drawing starts at the bottom.

use std::any::Any;
use std::time::Instant;

use crate::dashboard::pointer::Pointer;
use crossterm::event::{KeyModifiers, MouseEventKind};
use tui_input::InputRequest;

use super::context::Context;
use super::input::{Action, KeyContext};
use super::layout::Area;
use super::widgets::{Screen, Stage};

/// One open part of the dashboard, such as the board, the editor or a pop-up.
pub trait Layer: Any {
    /// Returns which keys are live while this layer is on top.
    fn key_context(&self) -> KeyContext;

    /// Returns the actions that work in this layer just now. An action that nobody offers is not
    /// delivered, so the hints and the help, which are made from this list, can't differ from what
    /// the keys do.
    fn offers(&self, context: &Context) -> Vec<Offer>;

    /// Deals with `input`, and says whether the layer closes and whether the layer below gets the
    /// input.
    fn handle(&mut self, input: &Input, context: &mut Context) -> Response;

    /// Takes the results of its jobs, and does what the clock says is due. This is called for every
    /// layer after anything has happened. Returns whether the layer stays open.
    fn update(&mut self, _context: &mut Context) -> bool {
        true
    }

    /// Returns when [`Layer::update`] will next have something to do by the clock.
    fn next_tick(&self, _context: &Context) -> Option<Instant> {
        None
    }

    /// Returns whether a job is under way whose result could change what the next key does. If so,
    /// that key is held back for a moment.
    fn is_waiting(&self) -> bool {
        false
    }

    /// Changes what the board and the stats pane show. This is called for every layer, from the
    /// bottom up, before any of them is drawn.
    fn arrange<'a>(&'a self, _context: &'a Context, _stage: &mut Stage<'a>) {}

    /// Draws over the layers below, and records where a click can land.
    fn draw(&self, _screen: &mut Screen) {}

    /// This is called if the dashboard ends while the layer is open.
    fn leave(&mut self, _context: &mut Context) {}
}

/// What a layer is given to handle. Keys have already been translated into actions or edits.
pub enum Input {
    Action(Action),
    /// An edit for the field that has the focus.
    Text(InputRequest),
    Paste(String),
    Mouse(Mouse),
}

/// A mouse event, with what it has landed on.
#[derive(Clone, Copy)]
pub struct Mouse {
    pub kind: MouseEventKind,
    pub pointer: Pointer,
    pub modifiers: KeyModifiers,
    /// What the last frame drew under the pointer.
    pub target: Target,
    /// The whole area of that target.
    pub area: Area,
}

/// What a part of the screen means to the mouse. Targets are recorded while a frame is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A button or a hint. A click does the action, as its key would.
    Action(Action),
    Board,
    /// The timeline or the chart, which show these generations from left to right.
    Time(TimeSpan),
    /// A row of the list that is in front, by its index.
    Row(usize),
    /// An example of a seed. A click puts it in the seed box.
    Seed(&'static str),
    ScrollBar,
    /// A tab, counted from the left.
    Tab(usize),
    /// A text field, by its index among those that stand side by side.
    Field(usize),
    /// Any other part of a pop-up.
    PopUp,
    /// A place with no target. While a pop-up is open, that is anywhere outside it.
    Nothing,
}

/// The generations from `first` to `last`, spread over the columns of some area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeSpan {
    pub first: u64,
    pub last: u64,
}

impl TimeSpan {
    /// Returns the generation that column `x` of the screen stands for, rounded to the nearest. The
    /// first column of `area` is `first`, and its last column is `last`.
    pub fn generation_at(self, x: u16, area: Area) -> u64 {
        let steps = u128::from(area.width.max(2) - 1);
        let column = u128::from(x.saturating_sub(area.x)).min(steps);
        self.first
            + ((u128::from(self.last.saturating_sub(self.first)) * column + steps / 2) / steps)
                as u64
    }

    /// Returns the column of the screen that stands for `generation`, kept within `area`.
    pub fn column_of(self, generation: u64, area: Area) -> u16 {
        let share = generation.saturating_sub(self.first) as f64
            / self.last.saturating_sub(self.first).max(1) as f64;
        area.x + (share.min(1.0) * f64::from(area.width.saturating_sub(1))).round() as u16
    }
}

/// What a layer has done with some input.
pub enum Response {
    /// The input goes no further, and the layer stays open.
    Handled,
    /// The layer below gets the input.
    Pass,
    /// The input goes no further, and the layer closes.
    Close,
    /// The layer closes, and the one below gets the input.
    CloseAndPass,
}

/// Some actions that a layer takes, and how the screen shows them.
#[derive(Clone, Copy)]
pub struct Offer {
    pub actions: &'static [Action],
    pub place: OfferPlace,
    /// The word on the hint or the button.
    pub word: &'static str,
    /// What the button does here, if the key table's sentence for the action would mislead.
    pub tip: Option<&'static str>,
    /// Why the actions can't be used just now. The menu shows this, and so does pressing their
    /// keys.
    pub obstacle: Option<&'static str>,
    /// Whether the button stands for a tool that is in use.
    pub is_on: bool,
}

/// Where an offer is shown. A *hint* is a key with a word, on the line at the foot of the screen.
#[derive(Clone, Copy, PartialEq)]
pub enum OfferPlace {
    /// Only the menu and the help show it.
    Nowhere,
    /// Hints are shown in the order in which they are offered, as far as there is room.
    Hint,
    /// A hint that stays at the end of the line, however little room there is.
    Pinned,
    /// It is shown among the buttons of a pop-up or of a tool bar. If there is no room for it
    /// there, it is a hint.
    Button,
}

/// Makes an offer that has neither a hint nor a button. Its keys work all the same.
pub const fn unshown(actions: &'static [Action]) -> Offer {
    Offer { actions, place: OfferPlace::Nowhere, word: "", tip: None, obstacle: None, is_on: false }
}

/// Makes an offer that is shown as a hint, if there is room.
pub const fn hint(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Hint, word, ..unshown(actions) }
}

/// Makes an offer whose hint stays however little room there is.
pub const fn pinned(actions: &'static [Action], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Pinned, word, ..unshown(actions) }
}

/// Makes an offer that is shown as a button.
pub const fn button(action: &'static [Action; 1], word: &'static str) -> Offer {
    Offer { place: OfferPlace::Button, word, ..unshown(action) }
}

pub const CLOSE: Offer = button(&[Action::Cancel], "Close");
pub const MENU: Offer = pinned(&[Action::Menu], "menu");

impl Offer {
    /// Returns the same offer, but without its hint or button unless `is_due` is true. Its keys
    /// work either way.
    pub fn shown_if(self, is_due: bool) -> Self {
        Self { place: if is_due { self.place } else { OfferPlace::Nowhere }, ..self }
    }

    /// Returns the same offer, but disabled if `is_in_the_way` is true. `why` is the sentence that
    /// tells the user the reason. If the offer is disabled already, it keeps its earlier reason.
    pub fn disabled_if(self, is_in_the_way: bool, why: &'static str) -> Self {
        Self { obstacle: self.obstacle.or(is_in_the_way.then_some(why)), ..self }
    }

    pub const fn with_tip(self, tip: &'static str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    pub fn on_if(self, is_on: bool) -> Self {
        Self { is_on, ..self }
    }
}

impl Mouse {
    pub fn is_a_press(self) -> bool {
        matches!(self.kind, MouseEventKind::Down(_))
    }

    pub fn is_a_drag(self) -> bool {
        matches!(self.kind, MouseEventKind::Drag(_))
    }

    /// Returns -1 for a step of the wheel upwards, and 1 for one downwards.
    pub fn wheel(self) -> Option<isize> {
        match self.kind {
            MouseEventKind::ScrollUp => Some(-1),
            MouseEventKind::ScrollDown => Some(1),
            _ => None,
        }
    }
}
