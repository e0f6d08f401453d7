//! Highlighting the rotor of an oscillator or a gun on the board. The *rotor* is the cells that
//! change during a period, and the *stator* is those that stay alive throughout.

use lifeboard::analysis::{Fate, facts};
use lifeboard::engine::Universe;
use lifeboard::life::Cells;
use lifeboard::life::count::{counted, grouped};

use crate::dashboard::context::{Context, Input, Layer, Response, Stage};
use crate::dashboard::document::Keyframe;
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{Offer, hint, unshown};
use crate::dashboard::render::Role;

struct Rotor {
    /// The keyframe of the run for which the rotor was worked out. The layer closes once the run
    /// has another, as after an edit.
    keyframe: Keyframe,
    /// The cells of the rotor.
    cells: Cells,
    /// The number of cells in the stator.
    stator: u128,
}

/// Returns the generation from which the run repeats without moving, and its period. Returns `None`
/// if it is not known to do so.
fn cycle(context: &Context) -> Option<(u64, u64)> {
    let analysis = context.fate().analysis()?;
    let stays = matches!(analysis.fate(), Fate::Oscillator | Fate::Gun | Fate::Ash | Fate::Still);
    analysis.settled_at().zip(analysis.period()).filter(|_| stays)
}

pub fn offer(context: &Context) -> Offer {
    unshown(&[Action::Rotor])
        .disabled_if(cycle(context).is_none(), "This run is not known to repeat in its place.")
}

/// Works out the rotor in the background and then shows it. If the run has not settled yet, it
/// jumps to the generation at which it does.
pub fn open(context: &mut Context) {
    let Some((settled_at, period)) = cycle(context) else { return };
    let keyframe = context.timeline().findings().keyframe.clone();
    let resources = context.settings.resources_on_the_side();
    let job = context.services.jobs.start(move |control| {
        let resources = &resources.with_cancel(control.cancel());
        let mut universe = Universe::new(keyframe.snapshot().without_history(), resources)?;
        universe.advance(settled_at - keyframe.generation)?;
        let cells = facts::rotor(&universe.snapshot(), period, resources)?;
        Ok(Rotor { stator: universe.board().cells().without(&cells).population(), cells, keyframe })
    });
    context.services.load_with(job, move |context, rotor| {
        if context.timeline().generation() < settled_at {
            context.workspace.document.pause_at(settled_at);
        }
        context.services.on_the_board(|context| context.services.open(rotor));
    });
}

impl Layer for Rotor {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![hint(&[Action::Cancel], "hide the rotor")]
    }

    fn handle(&mut self, input: &Input, _: &mut Context) -> Response {
        if let Input::Action(Action::Cancel | Action::Rotor) = input {
            Response::Close
        } else {
            Response::Pass
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        context.timeline().findings().keyframe == self.keyframe
    }

    fn arrange<'a>(&'a self, _: &'a Context, stage: &mut Stage<'a>) {
        let rotor = counted(self.cells.population(), "cell");
        let stator = grouped(self.stator);
        stage.highlighted = Some(&self.cells);
        stage.banner = Some((format!("Lit: the rotor, {rotor}. Stator: {stator}."), Role::Accent));
    }
}
