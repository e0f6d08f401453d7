//! Stepping back from the seed, to a parent that has to be found first.

use crossterm::event::MouseEventKind;
use lifeboard::engine::{Board, Snapshot};
use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Description, MemoryUse, Pattern, Result, Space};
use lifeboard::solve::{Answer, check_can_solve, check_the_seed};

use super::search::Search;
use crate::dashboard::area::{bottom_of, take_left};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen, Stage};
use crate::dashboard::document::{Keyframe, Scene};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::offer::{CLOSE, MENU, Offer, button};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;

struct ParentSearch {
    /// The first keyframe of the run. The layer closes if the run comes to have another.
    seed: Keyframe,
    step: Step,
}

/// How far it has got.
enum Step {
    Offered,
    /// The search is under way. The seed's `cells` are shown faintly beneath it.
    Searching {
        search: Search,
        cells: Cells,
    },
    /// The parent has become the start of the run.
    Found,
    /// The cells at these places can't be made.
    GardenOfEden {
        orphan: Cells,
    },
    /// There is no answer, for this reason.
    Unknown(String),
}

/// Offers to find a parent, after a step back from the start of the run.
pub fn offer(context: &mut Context) {
    let seed = context.timeline().run().script.first().clone();
    if seed.board.is_empty() || check_can_solve(&seed.rule).is_err() {
        return context.services.tell("This is where the run starts");
    }
    context.services.open(ParentSearch { seed, step: Step::Offered });
}

/// Goes to the start of the run, and looks for a parent of that.
pub fn open(context: &mut Context) {
    let seed = context.timeline().run().script.first().clone();
    if let Some(step) = start(&seed, context) {
        context.services.open(ParentSearch { seed, step });
    }
}

/// Starts the search, or tells the user why it can't.
fn start(seed: &Keyframe, context: &mut Context) -> Option<Step> {
    if seed.board.is_empty() {
        context.services.tell("The run starts with no cells, so it needs no parent");
        return None;
    }
    check_can_solve(&seed.rule).inspect_err(|error| context.services.complain(error)).ok()?;
    // The search takes the memory of the run's engine, which has nothing to keep at the seed.
    context.workspace.document.timeline.release_memory();
    context.workspace.document.pause_at(seed.generation);
    let resources = context.settings.resources().share(MemoryUse::Engine);
    let cells = seed_in_view(seed, context).unwrap_or_default();
    let seed = seed.clone();
    let search = Search::start(resources, context, move |resources, observer| {
        let snapshot = seed.snapshot();
        check_the_seed(snapshot.board.population())?;
        snapshot.to_pattern(Description::default()).parent_observed(1, resources, observer)
    });
    Some(Step::Searching { search, cells })
}

/// Returns the live cells that are on the screen, if those are the seed's and can be told apart.
fn seed_in_view(seed: &Keyframe, context: &Context) -> Option<Cells> {
    let Snapshot { board, generation, .. } = context.timeline().snapshot();
    let view = context.workspace.document.camera.view(context.settings.layout.board);
    let area = view.cells(board.space())?;
    (view.scale == 0 && *generation == seed.generation).then(|| board.cells_in(area))
}

impl Layer for ParentSearch {
    fn key_context(&self) -> KeyContext {
        // The run must not change while its parent is looked for.
        if let Step::Searching { .. } = self.step { KeyContext::List } else { KeyContext::Board }
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        match self.step {
            Step::Offered => vec![
                button(&[Action::Confirm], "Find a parent")
                    .with_tip("Finds cells that become these, and starts the run with them."),
                CLOSE,
            ],
            Step::Searching { .. } => vec![button(&[Action::Cancel], "Stop"), MENU],
            Step::Found => vec![
                button(&[Action::StepBack], "Further back")
                    .with_tip("Finds a parent of these cells too."),
                button(&[Action::SaveAnimation], "Save a GIF"),
                button(&[Action::RunOrPause], "Run"),
            ],
            Step::GardenOfEden { .. } | Step::Unknown(_) => vec![CLOSE],
        }
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        use Action::{Cancel, Confirm, FindParent, Fit, Leap, Move, StepBack, ZoomIn, ZoomOut};
        let action = match input {
            Input::Action(action) => Some(*action),
            _ => None,
        };
        match (&self.step, action) {
            (Step::Searching { .. }, Some(Cancel)) => {
                context.services.tell("Stopped. Whether there is a parent is unknown");
                Response::Close
            }
            (Step::Searching { .. }, _) => Response::Handled,
            (_, Some(Cancel)) => Response::Close,
            (Step::Offered, Some(Confirm))
            | (Step::Found, Some(StepBack))
            | (_, Some(FindParent)) => {
                let Some(step) = start(&self.seed, context) else { return Response::Close };
                self.step = step;
                Response::Handled
            }
            // A key that is held down to rewind must not start a search.
            (_, Some(StepBack)) => Response::Handled,
            (_, Some(Move(_) | Leap(_) | ZoomIn | ZoomOut | Fit)) => Response::Pass,
            _ if let Input::Mouse(mouse) = input
                && !matches!(mouse.kind, MouseEventKind::Down(_)) =>
            {
                Response::Pass
            }
            _ => Response::CloseAndPass,
        }
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let timeline = context.timeline();
        if *timeline.run().script.first() != self.seed
            || timeline.intended_generation() != self.seed.generation
        {
            return false;
        }
        let Step::Searching { search, .. } = &mut self.step else { return true };
        let Some(answer) = search.update() else { return true };
        let taken = answer.and_then(|answer| self.take(answer, context));
        taken.inspect_err(|error| context.services.complain(error)).is_ok()
    }

    fn arrange<'a>(&'a self, context: &'a Context, stage: &mut Stage<'a>) {
        let message = match &self.step {
            Step::Offered => "This is where the run starts. What came before it?".into(),
            Step::Searching { search, cells } => {
                stage.lifted = Some(cells);
                return search.arrange("a parent", context, stage);
            }
            Step::Found => {
                let forms_at = context.timeline().run().forms_at.unwrap_or_default();
                let later = counted(forms_at.saturating_sub(self.seed.generation), "generation");
                format!("These cells become the seed in {later}.")
            }
            Step::GardenOfEden { orphan } => {
                stage.highlighted = Some(orphan);
                let place = if stage.scene.snapshot.board.space() == Space::Plane {
                    ""
                } else {
                    " on this board"
                };
                format!(
                    "This is a Garden of Eden: it has no parent{place}. The part that is lit can't be made."
                )
            }
            Step::Unknown(reason) => format!("Whether there is a parent is unknown, as {reason}."),
        };
        stage.banner = Some((message, Role::Strong));
        stage.covered_rows = 1;
    }

    fn draw(&self, screen: &mut Screen) {
        if let Step::Searching { .. } = self.step {
            return screen.tool_bar();
        }
        // The buttons that move through time stay where they are, since they are being used.
        let mut row = bottom_of(screen.context.settings.layout.board.area, 1);
        screen.clear(row);
        screen.add_target(row, Target::PopUp);
        take_left(&mut row, 1);
        screen.buttons(row);
    }
}

impl ParentSearch {
    fn take(&mut self, answer: Answer, context: &mut Context) -> Result<()> {
        self.step = match answer {
            Answer::Found { patterns, .. } => {
                self.start_with(&patterns[0], context)?;
                Step::Found
            }
            Answer::None { culprit } => {
                let orphan = culprit.map(|it| it.cells().clone()).unwrap_or_default();
                if let Some(area) = orphan.bounds() {
                    context.workspace.document.take_in(area);
                }
                Step::GardenOfEden { orphan }
            }
            Answer::Unknown(reason) => Step::Unknown(reason.to_string()),
        };
        Ok(())
    }

    fn start_with(&mut self, parent: &Pattern, context: &mut Context) -> Result<()> {
        let space = self.seed.board.space();
        let board = Board::new(space, parent.cells(), &context.settings.resources())?;
        let snapshot =
            Snapshot { board, rule: self.seed.rule.clone(), generation: parent.generation() };
        context.services.cancel_load();
        context.workspace.document.start_earlier(Scene::of(snapshot))?;
        if let Some(area) = context.timeline().scene().bounds {
            context.workspace.document.take_in(area);
        }
        self.seed = context.timeline().run().script.first().clone();
        Ok(())
    }
}
