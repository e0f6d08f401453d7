//! Watching a soup make one of the hunt's finds. It is a detour with a document of its own.

use lifeboard::analysis::fate::birth::Birth;
use lifeboard::life::Rule;
use lifeboard::life::count::grouped;

use super::finds::Find;
use super::{Hunt, SharedMemory};
use crate::dashboard::context::{Context, Input, Layer, Response, Stage};
use crate::dashboard::document::{Camera, Loaded, Pace};
use crate::dashboard::input::{Action, KeyContext, TAB_ACTIONS};
use crate::dashboard::offer::{Offer, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::target::Target;
use crate::dashboard::workspace::MOST_TABS;

/// The run starts this many generations before the object forms, or at generation 0 if the object
/// forms sooner than that.
const LEAD_IN: u64 = 90;
/// The run pauses this many generations after the object has formed, when the reaction has had time
/// to clear.
const GENERATIONS_TO_CLEAR: u64 = 16;

pub(super) struct Watch {
    pub(super) find: Find,
    /// When and where the soup makes the object, if that is known.
    pub(super) birth: Option<Birth>,
    /// The rule of the hunt to go back to. The user may change the board's rule while they watch.
    rule: Rule,
    memory: SharedMemory,
}

pub fn open(
    find: Find,
    loaded: Loaded,
    birth: Option<Birth>,
    memory: SharedMemory,
    context: &mut Context,
) {
    let rule = loaded.start.snapshot.rule.clone();
    let mut soup = context.new_document(loaded);
    soup.run_for(None, context.services.now);
    soup.adjust_close_up();
    if let Some(Birth { generation, area }) = birth {
        soup.camera = Camera::on_a_place(area, &soup.timeline.snapshot().rule, soup.board);
        let from = generation.saturating_sub(LEAD_IN);
        soup.timeline.seek(from, Pace::Exact);
        soup.run_for(Some(generation + GENERATIONS_TO_CLEAR - from), context.services.now);
    }
    context.take_a_detour(soup);
    context.services.open(Watch { find, birth, rule, memory });
}

impl Layer for Watch {
    fn key_context(&self) -> KeyContext {
        KeyContext::Board
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        vec![
            hint(&[Action::Cancel], "back to the hunt"),
            unshown(&[Action::Tour]).disabled_if(true, "Leave the hunt first."),
            unshown(TAB_ACTIONS).disabled_if(true, "Leave the hunt first."),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match input {
            // The board uses Esc first, to stop something slow or to bring the panes back.
            Input::Action(Action::Cancel)
                if context.is_busy() || context.settings.layout.is_board_only =>
            {
                Response::Pass
            }
            Input::Action(Action::Cancel | Action::Hunt) => {
                context.end_the_detour();
                let hunt = Hunt::new(&self.rule, Some(self.find.clone()), &self.memory, context);
                context.services.open(hunt);
                Response::Close
            }
            Input::Mouse(mouse) if matches!(mouse.target, Target::Tab(_)) => Response::Handled,
            _ => Response::Pass,
        }
    }

    /// Closes the layer if the user has started another seed. That new run is their own. It gets a
    /// new tab if there is room and their board holds work, and otherwise replaces that board.
    fn update(&mut self, context: &mut Context) -> bool {
        let is_the_soup = !context.timeline().has_had_another_seed();
        if !is_the_soup && let Some(other) = context.end_the_detour() {
            if context.timeline().run().has_work() && context.workspace.tabs.count() < MOST_TABS {
                context.add_tab(other);
            } else {
                context.workspace.document.take_over(other);
            }
        }
        is_the_soup
    }

    fn arrange(&self, context: &Context, stage: &mut Stage) {
        let (Some(birth), generation) = (self.birth, context.timeline().generation()) else {
            return;
        };
        stage.selection =
            (generation <= birth.generation + GENERATIONS_TO_CLEAR).then(|| birth.area.grown(1));
        let forms = if generation < birth.generation { "forms" } else { "formed" };
        let text =
            format!("The {} {forms} at generation {}", self.find.name(), grouped(birth.generation));
        stage.banner = (!context.timeline().run().is_edited()).then_some((text, Role::Accent));
    }

    fn leave(&mut self, context: &mut Context) {
        if let Some(soup) = context.timeline().run().seed.source.clone() {
            context
                .services
                .tell(format!("the soup that makes the {} is {soup}", self.find.name()));
        }
    }
}
