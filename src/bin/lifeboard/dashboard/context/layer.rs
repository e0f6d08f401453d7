//! The [`Layer`] trait, through which a feature of the dashboard takes input and draws itself.
//!
//! The screen is a stack of layers, with the board at the bottom. Input goes to the top one first,
//! and drawing starts at the bottom.

use std::any::Any;
use std::time::Instant;

use tui_input::InputRequest;

use super::{Context, Screen, Stage};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::Offer;
use crate::dashboard::target::Mouse;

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

    /// Returns the action that opens this layer, if that is to close it again and not to open a
    /// second one.
    fn opened_by(&self) -> Option<Action> {
        None
    }

    /// Returns whether a notice is drawn on top of this layer, which would otherwise cover it.
    fn lets_notices_through(&self) -> bool {
        false
    }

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
