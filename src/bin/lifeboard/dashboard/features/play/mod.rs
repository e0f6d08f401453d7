//! Play: rounds of "Who lives next?", and puzzles.
//!
//! The `list` offers the games. Each game is a detour, and a layer above the editor. It passes the
//! cursor's keys and the clicks down to the editor, and a referee in its document refuses the edits
//! that it does not allow. `arena` has what the two games share in that.

mod arena;
mod entry;
mod fireworks;
mod list;
mod memory;
mod puzzle;
mod rounds;

use entry::PuzzleEntry;
use lifeboard::life::Puzzle;
pub use memory::PlayMemory;

use crate::dashboard::context::Context;
use crate::dashboard::input::Action;
use crate::dashboard::workspace::ON_A_DETOUR;

pub fn open(memory: &PlayMemory, context: &mut Context) {
    when_ready(memory, context, |memory, context| list::open(None, memory, context));
}

/// Plays a puzzle that has been given as a seed.
pub fn open_a_puzzle(puzzle: Puzzle, memory: &PlayMemory, context: &mut Context) {
    when_ready(memory, context, |memory, context| {
        puzzle::open(PuzzleEntry::of(puzzle), memory, context)
    });
}

/// Reads the results, closes whatever is open over the board, and calls `then`.
fn when_ready(
    memory: &PlayMemory,
    context: &mut Context,
    then: impl FnOnce(PlayMemory, &mut Context) + 'static,
) {
    let memory = memory.clone();
    let folder = context.services.keeper.folder.clone();
    let job = context.services.jobs.start(move |_| Ok(folder.results()));
    context.services.load_with(job, move |context, results| {
        match results {
            Ok(results) => memory.take_on(&results),
            Err(error) => context.services.complain(&error.prefixed("Your results can't be read")),
        }
        // A game says what it wants in the panes.
        if context.settings.layout.is_board_only {
            context.services.perform(Action::BoardOnly);
        }
        context.services.on_the_board(|context| match context.workspace.is_on_a_detour() {
            true => context.services.tell(ON_A_DETOUR),
            false => then(memory, context),
        });
    });
}

#[cfg(test)]
mod tests;
