//! Snapping a part into place. A *part* is a small pattern such as an eater or a reflector: either
//! the floating stamp, or each of the common catalysts in turn.
//!
//! A background search looks for nearby places where the run would hit the part and the part would
//! recover. A picker lists them, grouped by their effect, and the user can drop the part at one of
//! them.

mod placement;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use lifeboard::engine::{Snapshot, Universe};
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Cells, Error, Point, Result, Space};
use lifeboard::seed::Start;
use placement::{Query, SnapPlacement};

use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen, Stamp};
use crate::dashboard::document::{BoardMaker, Draft, Lifted};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::{Job, lock};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Picker, PickerEvent, PickerText};

/// The preview starts so many generations before the hit.
const LEAD_IN: u64 = 16;

struct Snap {
    picker: Picker<SnapPlacement>,
    /// The board that the part is to be added to, without the cells that the stamp was lifted from.
    board: Snapshot,
    /// The cells of the floating stamp, and what it was lifted from. This is `None` if no stamp
    /// floats.
    stamp: Option<(Cells, Lifted)>,
    /// The placements that have been found so far, in the order of the list.
    placements: Vec<SnapPlacement>,
    /// The search adds its placements here, and each update moves them to `placements`.
    new_finds: Arc<Mutex<Vec<SnapPlacement>>>,
    /// The search, until it has ended. Its progress is the name of the part that it is trying.
    searching: Option<Job<Result<()>, String>>,
    part_being_tried: String,
    failure: Option<Error>,
}

/// Opens the list when no stamp is floating. It tries the common parts near the cursor or, if there
/// is none, near the middle of the view.
pub fn open(context: &mut Context) {
    let near = context.workspace.place_in_focus();
    open_near(near, None, Lifted::default(), context);
}

/// Opens the list for a stamp that floats. If the user chooses a place, the stamp is
/// dropped there and its layer closes.
pub fn open_for_a_stamp(Stamp { name, cells, at, lifted }: Stamp, context: &mut Context) {
    open_near(at, Some((name, cells)), lifted, context);
}

fn open_near(near: Point, part: Option<(String, Cells)>, lifted: Lifted, context: &mut Context) {
    context.workspace.document.pause();
    let present = context.timeline().snapshot().clone();
    let board = match present.board.painted(&lifted.cells, false) {
        Ok(board) => Snapshot { board, ..present },
        Err(error) => return context.services.complain(&error),
    };
    let stamp = part.as_ref().map(|(_, cells)| (cells.clone(), lifted));
    let query = Query { board: board.clone(), part, near };
    let new_finds = Arc::default();
    let searching = Some(query.start(Arc::clone(&new_finds), context));
    context.services.open(Snap {
        picker: Picker::new(Field::default()),
        placements: Vec::new(),
        part_being_tried: String::new(),
        failure: None,
        board,
        stamp,
        new_finds,
        searching,
    });
}

impl Layer for Snap {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        // The reason stays on the screen for a while, so it must hold even if a place turns up.
        let reason = "Wait for a place in the list, and then choose it.";
        let with_a_choice =
            |offer: Offer| offer.disabled_if(self.picker.chosen().is_none(), reason);
        vec![
            hint(&[Action::Previous, Action::Next], "choose"),
            with_a_choice(button(&[Action::Confirm], "Drop it there")),
            with_a_choice(button(&[Action::NextField], "Next outcome")),
            unshown(&[Action::PageUp, Action::PageDown]),
            button(&[Action::Cancel], "Cancel"),
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (PickerEvent::Filter, _) => self.refresh(context),
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            (PickerEvent::Action(Action::NextField), _) => {
                self.picker.choose_under_the_next_heading();
                self.preview(context);
            }
            (PickerEvent::Action(Action::Confirm), Some(placement)) => {
                self.drop_at(placement, context);
                return Response::Close;
            }
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if let Some(name) = self.searching.as_ref().and_then(Job::take_progress) {
            self.part_being_tried = name;
        }
        self.failure =
            Job::take_result(&mut self.searching).and_then(Result::err).or(self.failure.take());
        let new_finds = std::mem::take(&mut *lock(&self.new_finds));
        if !new_finds.is_empty() {
            self.placements.extend(new_finds);
            placement::sort(&mut self.placements);
            self.refresh(context);
        }
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        let found = counted(self.placements.len() as u64, "place");
        let chosen = self.picker.chosen();
        let status = match (&self.failure, &self.searching) {
            (Some(error), _) => (format!("Stopped: {error}"), Role::Warning),
            (_, Some(_)) => {
                (format!("{found} so far, trying {}…", self.part_being_tried), Role::Muted)
            }
            _ => (format!("{found} in all"), Role::Strong),
        };
        let failure = self.failure.as_ref().map(ToString::to_string);
        let if_empty = match (&failure, &self.searching) {
            (Some(error), _) => error,
            (_, Some(_)) => "Nothing yet.",
            _ if !self.placements.is_empty() => "No place has those words.",
            _ if self.board.board.space() == Space::Plane => {
                "Nothing survives a hit near here. Try closer to the path of a spaceship."
            }
            _ => {
                "Nothing survives for good near here. On this board, what leaves may come back. \
                 Try closer to the path of a spaceship, or on the plane."
            }
        };
        let story = |it: &SnapPlacement| {
            let hit_at = grouped(it.catalyst.hit_at());
            let recovered_at = grouped(it.catalyst.recovered_at());
            (
                format!(
                    "It {}. It is hit at {hit_at}, and whole again at {recovered_at}.",
                    it.effect
                ),
                Role::Text,
            )
        };
        let look = PickerText {
            title: "Snap into place".into(),
            placeholder: "Type to narrow the list: eats, turns, north",
            status: Some(status),
            preview_title: chosen.map(SnapPlacement::title).unwrap_or_default(),
            paragraphs: chosen.map(story).into_iter().collect(),
            if_empty,
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Snap {
    fn refresh(&mut self, context: &Context) {
        let text = |it: &SnapPlacement| {
            SearchText::new([].into_iter(), [&*it.effect, it.catalyst.part()].into_iter())
        };
        let texts: Vec<SearchText> = self.placements.iter().map(text).collect();
        let mut found = collection::search(self.picker.filter.text(), &Vec::from_iter(&texts));
        // The search puts the best match first, but the list has to stay grouped by effect.
        found.sort_unstable();
        if self
            .picker
            .set_items(found.into_iter().map(|at| self.placements[at].clone()).collect(), 0)
        {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        let Some(SnapPlacement { catalyst, .. }) = self.picker.chosen().cloned() else {
            return self.picker.preview.load(None, context);
        };
        let board = self.board.clone();
        let resources = context.settings.resources_on_the_side();
        self.picker.preview.focus = catalyst.cells.bounds();
        let just_before_the_hit = BoardMaker::making(move |control| {
            let both = Snapshot { board: board.board.painted(&catalyst.cells, true)?, ..board };
            let generations = (catalyst.hit_at() - both.generation).saturating_sub(LEAD_IN);
            let mut universe = Universe::new(both, &resources.with_cancel(control.cancel()))?;
            universe.advance(generations)?;
            Ok(Start::bare(universe.snapshot()))
        });
        self.picker.preview.load(Some(just_before_the_hit), context);
    }

    fn drop_at(&self, placement: SnapPlacement, context: &mut Context) {
        let landed = placement.catalyst.cells.clone();
        let stamp = self.stamp.clone();
        let is_floating = stamp.is_some();
        let work = move |draft: &mut Draft| {
            if let Some((stamp, lifted)) = stamp {
                lifted.put_down_as(&stamp, &landed, draft)?;
            }
            draft.add(&landed)
        };
        context.edit(work, move |context, ()| {
            // The stamp's layer is still open, and has to be closed too.
            if is_floating {
                context.services.perform(Action::Cancel);
            }
            if let Some(area) = placement.catalyst.cells.bounds() {
                context.workspace.document.reveal(area);
            }
            context.services.tell(format!(
                "Dropped {}, which {}",
                placement.title(),
                placement.effect
            ));
        });
    }
}

#[cfg(test)]
mod tests;
