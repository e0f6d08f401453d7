//! Snapping a part into place. A *part* is the floating stamp, which may be a catalyst, a spaceship
//! or a gun, or else each of the common catalysts in turn.
//!
//! A background search looks for nearby places where the part would meet the run. A picker lists
//! them with a row for each outcome, and the user can slide the part along its path and drop it.

mod effect;
mod outcomes;
mod row;
mod search;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use lifeboard::analysis::reactions::PartKind;
use lifeboard::engine::{Snapshot, Universe};
use lifeboard::life::count::counted;
use lifeboard::life::{Cells, Point, Rect, Result, Space};
use lifeboard::seed::Start;
use outcomes::Outcomes;
use row::Row;
use search::{Finds, Progress, Query};

use crate::dashboard::context::{Context, Input, Layer, Message, Response, Screen, Stamp};
use crate::dashboard::document::{BoardMaker, Draft, Lifted};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::jobs::{Job, lock};
use crate::dashboard::offer::{Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Picker, PickerEvent, PickerText};

/// The preview starts so many generations before the hit.
const LEAD_IN: u64 = 16;
/// It shows so many cells on each side of the place where a ship hits.
const AROUND_A_HIT: i64 = 7;

struct Snap {
    picker: Picker<Row>,
    /// The board that the part is to be added to, without the cells that the stamp was lifted from.
    board: Snapshot,
    /// The cells of the floating stamp, and what it was lifted from. This is `None` if no stamp
    /// floats.
    stamp: Option<(Cells, Lifted)>,
    outcomes: Outcomes,
    /// The search adds its finds here, and each update moves them to `outcomes`.
    new_finds: Arc<Mutex<Vec<Finds>>>,
    /// The search, until it has ended.
    searching: Option<Job<Result<bool>, Progress>>,
    part_being_tried: Option<Progress>,
    /// Once the search has ended, whether it has tried every place.
    ending: Option<Result<bool>>,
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
        outcomes: Outcomes::new(near, board.rule.clone()),
        part_being_tried: None,
        ending: None,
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
            with_a_choice(button(&[Action::Confirm], "Drop")),
            with_a_choice(button(&[Action::SlideBack], "Sooner")),
            with_a_choice(button(&[Action::SlideOn], "Later")),
            with_a_choice(button(&[Action::NextField], "Next kind")),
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
            (PickerEvent::Action(Action::SlideBack), Some(row)) => self.slide(row, -1, context),
            (PickerEvent::Action(Action::SlideOn), Some(row)) => self.slide(row, 1, context),
            (PickerEvent::Action(Action::Confirm), Some(row)) => {
                self.drop_at(row, context);
                return Response::Close;
            }
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        let progress = self.searching.as_ref().and_then(Job::take_progress);
        self.part_being_tried = progress.or(self.part_being_tried.take());
        self.ending = Job::take_result(&mut self.searching).or(self.ending.take());
        let new_finds = std::mem::take(&mut *lock(&self.new_finds));
        if !new_finds.is_empty() {
            new_finds.into_iter().for_each(|finds| self.outcomes.add(finds));
            self.refresh(context);
        }
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let story = chosen.map(|row| (row.story(screen.context.names()), Role::Text));
        let look = PickerText {
            title: "Snap into place".into(),
            placeholder: match self.kind() {
                PartKind::Catalyst => "Type to narrow the list: eats, turns, north, loop",
                PartKind::Ship => "Type to narrow the list: nothing, pond, glider",
                PartKind::Gun => "Type to narrow the list: nothing, sends, north",
            },
            status: Some(self.status()),
            preview_title: chosen.map(Row::title_with_the_position).unwrap_or_default(),
            paragraphs: story.into_iter().collect(),
            if_empty: &self.why_there_is_no_row(),
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Snap {
    fn kind(&self) -> PartKind {
        self.part_being_tried.as_ref().map_or(PartKind::Catalyst, |&(_, kind)| kind)
    }

    fn is_on_the_plane(&self) -> bool {
        self.board.board.space() == Space::Plane
    }

    fn status(&self) -> Message {
        let found = counted(self.outcomes.count(), "outcome");
        match (&self.ending, &self.part_being_tried) {
            (Some(Err(error)), _) => (format!("Stopped: {error}"), Role::Warning),
            (Some(Ok(true)), _) if self.kind() == PartKind::Catalyst && !self.is_on_the_plane() => {
                let hint = "The plane, which has no edges, may have more";
                (format!("{found} in all. {hint}"), Role::Strong)
            }
            (Some(Ok(true)), _) => (format!("{found} in all"), Role::Strong),
            (Some(Ok(false)), _) => {
                (format!("{found} in all, from the nearest places only"), Role::Strong)
            }
            (None, Some((name, _))) => (format!("{found} so far, trying {name}…"), Role::Muted),
            (None, None) => ("Running the board…".into(), Role::Muted),
        }
    }

    fn why_there_is_no_row(&self) -> String {
        let reason = match &self.ending {
            Some(Err(error)) => return error.to_string(),
            None => "Nothing yet.",
            _ if self.outcomes.count() > 0 => "No outcome has those words.",
            _ if self.kind() != PartKind::Catalyst => {
                "There is nothing to hit from near here. Try closer to some cells."
            }
            _ if self.is_on_the_plane() => {
                "Nothing survives a hit near here. Try closer to the path of a spaceship."
            }
            _ => {
                "Nothing survives for good near here. On this board, what leaves may come back. \
                 Try closer to the path of a spaceship, or on the plane."
            }
        };
        reason.into()
    }

    fn refresh(&mut self, context: &Context) {
        let shown = |snap: &Self| snap.picker.chosen().map(|row| row.reaction.clone());
        let before = shown(self);
        self.picker.set_items(self.outcomes.rows(self.picker.filter.text()), 0);
        if shown(self) != before {
            self.preview(context);
        }
    }

    fn slide(&mut self, row: Row, steps: isize, context: &Context) {
        self.outcomes.slide(&row, steps);
        self.picker.picked = Some(row);
        self.refresh(context);
    }

    fn preview(&mut self, context: &Context) {
        let Some(Row { reaction, .. }) = self.picker.chosen().cloned() else {
            return self.picker.preview.load(None, context);
        };
        let board = self.board.clone();
        let resources = context.settings.resources_on_the_side();
        let cells = reaction.cells();
        self.picker.preview.focus = match reaction.part.kind {
            PartKind::Catalyst => cells.bounds(),
            _ => Some(Rect::at(reaction.place_of_the_hit(), 1, 1).grown(AROUND_A_HIT)),
        };
        self.picker.preview.length = reaction.outcome.settles_after.map(|it| LEAD_IN + it);
        let just_before_the_hit = BoardMaker::making(move |control| {
            let both = Snapshot { board: board.board.painted(&cells, true)?, ..board };
            let generations = (reaction.hit_at() - both.generation).saturating_sub(LEAD_IN);
            let mut universe = Universe::new(both, &resources.with_cancel(control.cancel()))?;
            universe.advance(generations)?;
            Ok(Start::bare(universe.snapshot()))
        });
        self.picker.preview.load(Some(just_before_the_hit), context);
    }

    fn drop_at(&self, row: Row, context: &mut Context) {
        let landed = row.reaction.cells();
        let bounds = landed.bounds();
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
            if let Some(area) = bounds {
                context.workspace.document.take_in(area);
            }
            context.services.tell(format!("Dropped {}, which {}", row.title(), row.effect.words));
        });
    }
}

#[cfg(test)]
mod tests;
