//! What the two games share: a board of their own with a camera that stays put, and keeping the
//! rest of the dashboard out of the way.

use std::slice;

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cells, Point, Rect, Rule};
use lifeboard::seed::Start;

use crate::dashboard::area::{Area, take_top};
use crate::dashboard::context::{Context, Input, Message, Response, Screen, Stage};
use crate::dashboard::document::{Camera, Document, Loaded, Referee, Scene, UndoOrRedo};
use crate::dashboard::input::{Action, KeyContext, bindings};
use crate::dashboard::offer::{MENU, Offer, button, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::target::{Mouse, Target};
use crate::dashboard::zoom::Zoom;

const LEAVE_FIRST: &str = "This does not work in a game. Leave Play first.";
pub const BACK_TO_THE_LIST: Offer =
    button(&[Action::Cancel], "List").with_tip("Goes back to the list of games.");

/// Makes the document of a game. It has a `cursor`, for as long as which the editor stays open.
pub fn document(
    start: Snapshot,
    cursor: Point,
    referee: Referee,
    context: &mut Context,
) -> Document {
    let scene = Scene::of(start.clone());
    let mut document = context.new_document(Loaded { scene, start: Start::bare(start) });
    document.cursor = Some(cursor);
    document.referee = Some(referee);
    document
}

/// Returns the cells that the player has on the board. After an undo they are here at once, while
/// the scene is still on its way.
pub fn cells_drawn(context: &Context) -> Cells {
    context.timeline().run().script.first().snapshot().board.cells()
}

/// Keeps the cursor `within` some cells, and points the camera at all of `frame`. If its cells
/// would be too small to mark, the camera goes along with the cursor instead.
pub fn hold_the_view(frame: Rect, within: Rect, context: &mut Context) {
    let document = &mut context.workspace.document;
    let rule = &document.timeline.snapshot().rule;
    let cursor = within.nearest_to(document.cursor.unwrap_or_default());
    let whole = Camera::on_all_of(frame, rule, document.board);
    if whole.zoom() >= Zoom::LARGE {
        document.camera = whole;
    } else if document.camera.zoom() != Zoom::LARGE {
        document.camera = Camera::at(cursor, Zoom::LARGE, rule);
    } else {
        document.camera.reveal(cursor, document.timeline.space(), document.board);
    }
    document.cursor = Some(cursor);
}

pub fn offer_to_undo(context: &Context) -> Offer {
    button(&[Action::Undo], "Undo")
        .with_tip("Takes back your last change.")
        .disabled_if(!context.timeline().can_go(UndoOrRedo::Undo), "There is nothing to undo.")
}

/// Says what the rule is, to somebody who may not know which cells are neighbours.
pub fn rule_in_words(rule: &Rule) -> PanelPart {
    let corners = if rule.has_eight_neighbours() { " Corners count too." } else { "" };
    PanelPart::Aside(rule.in_words() + corners)
}

/// Returns a game's `own` offers, followed by one that turns down each other action.
pub fn only(own: Vec<Offer>) -> Vec<Offer> {
    use Action::{Help, Mouse, Play, Quit, Repaint, Suspend, Theme};
    let harmless = [MENU, unshown(&[Help, Mouse, Play, Quit, Repaint, Suspend, Theme])];
    let others = bindings().map(|binding| {
        let is_for_games = binding.works_in(KeyContext::Play);
        let why = if is_for_games { "This does not work just now." } else { LEAVE_FIRST };
        unshown(slice::from_ref(&binding.action)).disabled_if(true, why)
    });
    own.into_iter().chain(harmless).chain(others).collect()
}

/// Returns whether `mouse` is a plain press on the board, or some part of a drag or a move.
pub fn is_for_the_editor(mouse: Mouse) -> bool {
    let is_plain = mouse.modifiers.is_empty() && mouse.wheel().is_none();
    is_plain && (mouse.target == Target::Board || !mouse.is_a_press())
}

/// Deals with input that a game has no use for. An action has been on offer, and so is meant for a
/// layer below.
pub fn pass_or_turn_down(input: &Input, context: &mut Context) -> Response {
    match input {
        Input::Action(_) => return Response::Pass,
        Input::Mouse(mouse) if !mouse.is_a_press() => {}
        Input::Mouse(Mouse { target: Target::Field(_) | Target::Tab(_), .. }) | Input::Paste(_) => {
            context.services.tell(LEAVE_FIRST)
        }
        _ => {}
    }
    Response::Handled
}

/// Returns the forms of a legend that has these `entries`, each with one fewer than the last.
pub fn forms_of(entries: impl Iterator<Item = String>) -> Vec<String> {
    let entries = Vec::from_iter(entries);
    (1..=entries.len()).rev().map(|count| entries[..count].join("  ")).collect()
}

/// What a game says in the stats pane.
pub struct Panel {
    pub title: String,
    /// What matters most. A screen with no stats pane shows only this.
    pub headline: Message,
    pub parts: Vec<PanelPart>,
}

pub enum PanelPart {
    Text(String, Role),
    /// A paragraph that is left out unless it fits whole.
    Aside(String),
    /// A label with its value.
    Figure(&'static str, String),
    Gap,
}

impl Panel {
    /// Puts the panel on `stage`, in place of what the editor has there.
    pub fn show(self, context: &Context, stage: &mut Stage) {
        stage.activity = None;
        stage.shows_the_cursors_neighbours = false;
        stage.stats_title = Some(self.title.clone());
        stage.stats_line = Some((self.in_one_line(), Role::Text));
        stage.banner = context.settings.layout.stats_pane.is_empty().then(|| self.headline.clone());
        stage.stats = Some(Box::new(move |screen, area, _| self.draw(screen, area)));
    }

    /// Returns the first thing that it says after the headline.
    fn in_one_line(&self) -> String {
        let first = self.parts.iter().find_map(|part| match part {
            PanelPart::Text(text, _) => Some(text.clone()),
            PanelPart::Figure(label, value) => Some(format!("{label} {value}")),
            PanelPart::Aside(_) | PanelPart::Gap => None,
        });
        first.unwrap_or_default()
    }

    fn draw(&self, screen: &mut Screen, mut area: Area) {
        match &self.headline {
            // Good news is a bar across the whole pane.
            (text, Role::Chosen) => {
                let width = usize::from(area.width);
                screen.line(&mut area, format!("{text:^width$}"), Role::Chosen)
            }
            (text, role) => screen.paragraph(&mut area, text, *role),
        }
        for part in &self.parts {
            match part {
                PanelPart::Text(text, role) => screen.paragraph(&mut area, text, *role),
                PanelPart::Aside(text) => screen.whole_paragraph(&mut area, text, Role::Muted),
                PanelPart::Figure(label, value) => {
                    screen.figure(&mut area, label, value, Role::Text)
                }
                PanelPart::Gap => _ = take_top(&mut area, 1),
            }
        }
    }
}
