//! Finding patterns that are not yet known.
//!
//! - `parent` goes back before the seed.
//! - `form` asks what oscillator or spaceship is wanted.
//! - `finder` searches for that or for a still life, and `finds` lists what it has found.
//! - `subject` works out from the board which cells a search is about.
//! - `search` is the job behind them all, and what it shows on the board.
//! - `synthesis` lists the gliders that leave an object.

mod finder;
mod finds;
mod form;
pub mod parent;
mod search;
mod subject;
pub mod synthesis;

use form::Wanted;
pub use form::WantedMemory;
use lifeboard::life::Rect;
use lifeboard::solve::check_can_solve;

use crate::dashboard::context::Context;
use crate::dashboard::input::Action;

/// Carries out `MakeStill`, `FindOscillator` or `FindSpaceship`. `selection` is the editor's, if it
/// has one.
pub fn open(action: Action, selection: Option<Rect>, memory: &WantedMemory, context: &mut Context) {
    if context.timeline().is_restoring() {
        return;
    }
    context.workspace.document.pause();
    let opened = check_can_solve(&context.timeline().snapshot().rule).and_then(|()| match action {
        Action::MakeStill => finder::make_it_still(selection, context),
        Action::FindSpaceship => form::open(Wanted::Spaceship, selection, memory, context),
        _ => form::open(Wanted::Oscillator, selection, memory, context),
    });
    if let Err(error) = opened {
        context.services.complain(&error);
    }
}

#[cfg(test)]
mod tests;
