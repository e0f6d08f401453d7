//! Taking the camera to each of the objects that the run leaves. The census in the stats pane has a
//! row for each kind of object. Up and Down choose the row, and Left and Right go through the
//! objects of that kind.

use lifeboard::analysis::Analysis;
use lifeboard::life::count::grouped;

use crate::dashboard::context::{
    Context, FactsSubject, Input, Layer, Request, Response, Screen, Stage, SynthesisSubject,
};
use crate::dashboard::input::{Action, Direction, KeyContext, LEFT_AND_RIGHT, UP_AND_DOWN};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::target::Target;

/// The layer, which holds the object that is being visited.
#[derive(Clone, Copy)]
struct CensusVisit {
    /// The row of the census, which is a kind of object.
    row: usize,
    /// The index of the object among those of its kind.
    sighting: usize,
}

pub fn open(context: &mut Context) {
    open_at(0, context);
}

pub fn open_at(row: usize, context: &mut Context) {
    let visit = CensusVisit { row, sighting: 0 };
    visit.show(context);
    context.services.open(visit);
}

impl CensusVisit {
    /// Takes the camera to the object and pauses. If the objects of the census have not all formed
    /// yet, the run jumps ahead to a generation by which they have.
    fn show(&self, context: &mut Context) {
        let timeline = context.timeline();
        let is_there_from = context.fate().analysis().map(Analysis::census_from);
        let Some((entry, from)) = context.fate().census().get(self.row).zip(is_there_from) else {
            return;
        };
        let generation = timeline.generation().max(from);
        let space = timeline.space();
        let place = space.confine(space.wrap(entry.place(self.sighting, generation).centre()));
        if generation > timeline.generation() {
            context.services.tell(format!(
                "Gone on to generation {}, where it has settled",
                grouped(generation)
            ));
        }
        context.workspace.document.camera.visit(place);
        context.workspace.document.pause_at(generation);
    }
}

impl Layer for CensusVisit {
    fn key_context(&self) -> KeyContext {
        KeyContext::List
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            button(&[Action::Confirm], "Next of its kind"),
            button(&[Action::About], "Facts"),
            button(&[Action::Copy], "Copy"),
            unshown(&[Action::CopyWithFacts, Action::Synthesize]),
            hint(UP_AND_DOWN, "kind"),
            hint(LEFT_AND_RIGHT, "which one"),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        let Self { row, sighting } = *self;
        let census = context.fate().census();
        let Some(entry) = census.get(row) else { return Response::Close };
        let rows = census.len();
        let count = entry.count() as usize;
        (self.row, self.sighting) = match input {
            Input::Action(Action::Move(Direction::Down)) => ((row + 1) % rows, 0),
            Input::Action(Action::Move(Direction::Up)) => ((row + rows - 1) % rows, 0),
            Input::Action(Action::Move(Direction::Left)) => (row, (sighting + count - 1) % count),
            Input::Action(Action::Move(Direction::Right) | Action::Confirm) => {
                (row, (sighting + 1) % count)
            }
            Input::Action(Action::About) => {
                context.services.request(Request::Identify(FactsSubject::Cells(entry.cells())));
                return Response::Handled;
            }
            Input::Action(Action::Copy) => {
                context.copy(&entry.cells());
                return Response::Handled;
            }
            Input::Action(Action::CopyWithFacts) => {
                context
                    .services
                    .request(Request::CopyWithFacts(FactsSubject::Cells(entry.cells())));
                return Response::Handled;
            }
            Input::Action(Action::Synthesize) => {
                let cells = entry.cells_at(context.timeline().generation()).nth(sighting);
                let subject = SynthesisSubject::Cells(cells.unwrap_or_default());
                context.services.request(Request::Synthesize(subject));
                return Response::Close;
            }
            Input::Action(_) => return Response::Close,
            Input::Mouse(mouse) => match mouse.target {
                _ if !mouse.is_a_press() => return Response::Pass,
                // A second press on a row goes to the next object of its kind.
                Target::Row(pressed) => {
                    (pressed, if pressed == row { (sighting + 1) % count } else { 0 })
                }
                Target::Field(_) | Target::Time(_) => return Response::CloseAndPass,
                _ => return Response::Pass,
            },
            Input::Paste(_) => return Response::CloseAndPass,
            Input::Text(_) => return Response::Handled,
        };
        self.show(context);
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.row < context.fate().census().len()
    }

    fn draw(&self, screen: &mut Screen) {
        screen.tool_bar();
    }

    fn arrange(&self, context: &Context, stage: &mut Stage) {
        let entry = context.fate().census().get(self.row);
        let generation = context.timeline().generation();
        stage.selection = entry.map(|entry| entry.place(self.sighting, generation).grown(1));
        stage.census_row = Some(self.row);
    }
}
