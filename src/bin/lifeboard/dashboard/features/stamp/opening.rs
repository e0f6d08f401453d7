//! The ways in which a stamp starts to float.

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Error, ErrorKind, MemoryUse, Rect};
use lifeboard::note::Note;
use lifeboard::seed::Start;

use super::Floating;
use crate::dashboard::context::{Context, Lifting, Request, Stamp};
use crate::dashboard::document::{BoardMaker, Draft, Lifted};

/// Makes the cells and the marks of a selection float.
pub fn lift(Lifting { area, first_action, then }: Lifting, context: &mut Context) {
    let work = move |draft: &mut Draft| {
        let cells = draft.gather(area, MemoryUse::Auxiliary)?;
        let bounds = cells.bounds().ok_or(Error::invalid("There are no cells in the selection"))?;
        let stamp = cells.centred();
        let mut lifted = Lifted { cells, marks: draft.marks_in(area) };
        lifted.carry_the_marks(|cells| cells.moved(-bounds.centre()))?;
        Ok((stamp, bounds.centre(), lifted))
    };
    context.edit(work, move |context, (cells, at, lifted)| {
        let mut stamp = Floating::new(cells, at, lifted);
        if let Some(action) = first_action {
            stamp.act(action, context);
        }
        context.services.open(stamp);
        then();
    });
}

/// Lets `stamp` float where it says, aimed at the cells that it has lifted.
pub fn float_there(Stamp { name, cells, at, lifted }: Stamp, context: &mut Context) {
    let document = &mut context.workspace.document;
    document.camera.stop_following();
    cells.bounds().into_iter().for_each(|bounds| document.take_in(bounds.moved(at)));
    if !lifted.cells.is_empty() {
        context.services.tell("Dropped here, they take the place of the object");
    }
    context.services.open(Floating {
        name: Some(name),
        is_aimed: true,
        ..Floating::new(cells, at, lifted)
    });
}

pub fn float_what_was_copied(context: &mut Context) {
    float(context.workspace.clipboard.first().cloned().unwrap_or_default(), None, context);
}

/// Reads `text` and lets its cells float. Text that can't be read is not lost, since the seed box
/// can recall it. Text that could be read in several ways goes there at once.
pub fn float_text(text: &str, context: &mut Context) {
    context.workspace.remember_seed(text.into());
    let maker = context.maker_for(text.into(), Default::default());
    let text = text.to_owned();
    let job = context.services.jobs.start(|control| Ok(maker.carry_out(control)));
    context.services.load_with(job, move |context, outcome| match outcome {
        _ if context.services.attention.has_a_pop_up => {}
        Ok(loaded) => float_seed(&loaded.start, context),
        Err(error) if error.kind() == ErrorKind::Ambiguous => {
            context.services.request(Request::TypeSeed(text))
        }
        Err(error) => context.services.complain(&error),
    });
}

/// Lets the cells of `maker` float once they have come, unless a pop-up has been opened
/// meanwhile.
pub fn load_and_float(maker: BoardMaker, context: &mut Context) {
    context.services.load(maker, |context, loaded| {
        if !context.services.attention.has_a_pop_up {
            float_seed(&loaded.start, context);
        }
    });
}

/// Lets the cells of `seed` float. If its rule has history states, as LifeHistory does, they are
/// first converted to the rule of the board.
pub fn float_seed(seed: &Start, context: &mut Context) {
    let Snapshot { board, rule, .. } = &seed.snapshot;
    let cells = context.timeline().snapshot().rule.adopt_history(&board.unwrapped_cells(), rule);
    let notes = Note::joined(seed.notes.iter().filter(|note| !note.is_about_the_board()));
    if float(cells.centred(), seed.description.name(), context)
        && let Some(text) = notes
    {
        context.services.tell(text);
    }
}

/// Lets centred `cells` float over the board. Returns whether they can.
fn float(cells: Cells, name: Option<&str>, context: &mut Context) -> bool {
    let space = context.timeline().space();
    let states = context.timeline().snapshot().rule.check_has_states_of(&cells);
    match (states, cells.bounds()) {
        (Err(error), _) => context.services.complain(&error),
        (_, None) => context.services.tell("There are no cells to stamp"),
        // A stamp that would fit after a quarter turn is allowed, since the user can turn it.
        (_, Some(bounds @ Rect { width, height, .. }))
            if !space.has_room_for(bounds) && !space.has_room_for(Rect::centred(height, width)) =>
        {
            context
                .services
                .complain(&Error::invalid(format!("{width}x{height} does not fit the {space}")));
        }
        _ => {
            context.services.cancel_load();
            context.workspace.document.pause();
            context.workspace.document.camera.stop_following();
            context.services.open(Floating {
                name: name.map(str::to_owned),
                ..Floating::new(cells, context.workspace.place_in_focus(), Lifted::default())
            });
            return true;
        }
    }
    false
}
