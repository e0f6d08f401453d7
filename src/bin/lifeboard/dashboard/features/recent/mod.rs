//! The list of recent work, which has every workspace that has been kept. The list of patterns
//! shows the newest of the same rows.

mod offer;

use lifeboard::life::Error;
pub use offer::offer_the_last_work;

use crate::collection;
use crate::dashboard::context::{Context, Input, Layer, Response, Screen, Services};
use crate::dashboard::input::{Action, KeyContext};
use crate::dashboard::kept::Entry;
use crate::dashboard::offer::{CLOSE, Offer, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{
    Field, Item, Picker, PickerEvent, PickerText, RowLabel, Section, WorkListing, WorkRow,
    open_whole,
};

struct RecentWork {
    picker: Picker<WorkRow>,
    listing: WorkListing,
}

pub fn open(context: &mut Context) {
    let mut picker = Picker::new(Field::default());
    // The cells stand still, so that the user can recognise what they made.
    picker.preview.holds_still = true;
    context.services.open(RecentWork { picker, listing: WorkListing::default() });
}

/// Opens the last work, other than what is open, as `--resume` does.
pub fn resume(context: &mut Context) {
    let find = last_work(&context.services);
    open_whole(|| find().ok_or(Error::invalid("There is no earlier work to resume")), context);
}

/// Returns a function for a job, which finds the entry to resume.
fn last_work(services: &Services) -> impl FnOnce() -> Option<Entry> + Send + use<> {
    let folder = services.keeper.folder.clone();
    let own = services.keeper.entry().clone();
    move || Entry::to_resume(folder.entries().into_iter().filter(|it| !it.is_called(&own)))
}

impl Layer for RecentWork {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, context: &Context) -> Vec<Offer> {
        let choosing = hint(&[Action::Previous, Action::Next], "choose");
        let of_the_row = self.picker.chosen().into_iter().flat_map(|row| row.offers(context));
        let paging = unshown(&[Action::PageUp, Action::PageDown]);
        [choosing].into_iter().chain(of_the_row).chain([paging, CLOSE]).collect()
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen().cloned()) {
            (PickerEvent::Filter, _) => self.refresh(context),
            (PickerEvent::Choice, _) => self.preview(context),
            (PickerEvent::Action(Action::Cancel), _) => return Response::Close,
            (PickerEvent::Action(action), Some(row)) => {
                self.picker.picked = Some(row.clone());
                return row.act(action, context);
            }
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        if self.listing.update(context) {
            let before = self.picker.chosen().cloned();
            self.refresh(context);
            // The chosen entry may have been written again.
            let pair = before.as_ref().zip(self.picker.chosen());
            if pair.is_some_and(|(old, new)| !old.entry.has_the_same_preview_as(&new.entry)) {
                self.preview(context);
            }
        }
        self.picker.update(context);
        true
    }

    fn is_waiting(&self) -> bool {
        self.listing.is_waiting()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen().map(|row| row.describe(self.picker.preview.start()));
        let (preview_title, paragraphs) = chosen.unwrap_or_default();
        let if_empty = match self.listing.rows() {
            [] if self.listing.is_waiting() => "",
            [] => "Nothing yet. Whatever you draw, type, paste, name or mark will be here.",
            _ => "Nothing has those words.",
        };
        let look = PickerText {
            title: "Recent work".into(),
            placeholder: "Type to search the names and comments",
            status: Some(("Your work stays here until you delete it.".into(), Role::Muted)),
            if_empty,
            preview_title,
            paragraphs,
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl RecentWork {
    /// Lists the rows that match the filter, section by section.
    fn refresh(&mut self, context: &Context) {
        let rows = self.listing.rows();
        let texts = Vec::from_iter(rows.iter().map(|row| &*row.search_text));
        let found = collection::search(self.picker.filter.text(), &texts);
        let mut found = Vec::from_iter(found.into_iter().map(|index| rows[index].clone()));
        found.sort_by_key(|row| row.section);
        if self.picker.set_items(found, 0) {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        self.picker.preview.load(self.picker.chosen().map(|row| row.preview(context)), context);
    }
}

impl Item for WorkRow {
    const COLUMNS: u16 = 38;
    const KEEPS_ITS_HEADINGS: bool = true;

    fn label(&self) -> RowLabel {
        self.label_within(Self::COLUMNS)
    }

    fn heading(&self) -> &str {
        match self.section {
            Section::Work => "Your work",
            Section::LookedAt => "Only looked at (the last twenty)",
            Section::Deleted => "Deleted",
        }
    }
}

#[cfg(test)]
mod tests;
