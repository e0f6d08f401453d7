//! The menu, in which every action, pattern, rule, shape of board and theme is found by a word.

mod entry;

use std::any::Any;
use std::time::Instant;

use entry::{MenuEntry, MenuSubject};

use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext, Obstacles};
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText};

const MOST_RECENT: usize = 5;

struct Menu {
    title: &'static str,
    /// What stands in the filter while that is empty.
    placeholder: &'static str,
    picker: Picker<MenuEntry>,
    /// The entries, each with the words by which a search finds it. Those that were chosen recently
    /// are in here twice: first under "Recent", and again under their own headings.
    entries: Vec<(MenuEntry, SearchText)>,
}

/// What has been chosen from the menu, newest first.
#[derive(Default)]
struct Recent(Vec<MenuSubject>);

pub fn open(obstacles: Obstacles, context: &mut Context) {
    let all = MenuEntry::all(obstacles, context);
    let Recent(recent) = context.memory();
    let recent =
        recent.iter().filter_map(|subject| all.iter().find(|entry| entry.subject == *subject));
    let recent: Vec<MenuEntry> = recent.map(MenuEntry::as_recent).collect();
    let placeholder = "Type what you want: walls, slow, clear, screenshot, glider";
    open_with("Menu", placeholder, recent.into_iter().chain(all), context);
}

/// Opens the menu with only the drawing tools, which are the actions under the same heading as
/// `Action::Line`.
pub fn open_on_the_tools(obstacles: Obstacles, context: &mut Context) {
    let all = MenuEntry::all(obstacles, context);
    let heading =
        all.iter().find(|it| it.subject == MenuSubject::Action(Action::Line)).map(Item::heading);
    let tools = all.iter().filter(|it| Some(it.heading()) == heading).cloned();
    open_with("Tools", "Type what you want: line, fill, mirror", tools, context);
}

fn open_with(
    title: &'static str,
    placeholder: &'static str,
    entries: impl Iterator<Item = MenuEntry>,
    context: &mut Context,
) {
    let entries = entries.map(|entry| (entry.clone(), entry.search_text())).collect();
    let mut menu = Menu { title, placeholder, picker: Picker::new(Field::default()), entries };
    menu.refresh(context);
    context.services.open(menu);
}

pub fn is_open(layers: &[Box<dyn Layer>]) -> bool {
    layers.last().is_some_and(|top| (&**top as &dyn Any).is::<Menu>())
}

impl Layer for Menu {
    fn key_context(&self) -> KeyContext {
        KeyContext::Text
    }

    fn offers(&self, _: &Context) -> Vec<Offer> {
        let obstacle =
            self.picker.chosen().map_or(Some("Nothing has been found."), |entry| entry.obstacle);
        vec![
            hint(&[Action::Previous, Action::Next], "choose"),
            Offer { obstacle, ..button(&[Action::Confirm], "Do it") },
            unshown(&[Action::PageUp, Action::PageDown]),
            CLOSE,
        ]
    }

    fn handle(&mut self, input: &Input, context: &mut Context) -> Response {
        match (self.picker.handle(input, context), self.picker.chosen()) {
            (PickerEvent::Filter, _) => self.refresh(context),
            (PickerEvent::Choice, _) => self.preview(context),
            (
                PickerEvent::Action(Action::Confirm),
                Some(&MenuEntry { subject, obstacle: None, .. }),
            ) => {
                let Recent(recent) = context.memory();
                recent.retain(|earlier| *earlier != subject);
                recent.insert(0, subject);
                recent.truncate(MOST_RECENT);
                subject.carry_out(context);
                return Response::Close;
            }
            (PickerEvent::Action(Action::Cancel | Action::Menu), _) => return Response::Close,
            _ => {}
        }
        Response::Handled
    }

    fn update(&mut self, context: &mut Context) -> bool {
        self.picker.update(context);
        true
    }

    fn next_tick(&self, _: &Context) -> Option<Instant> {
        self.picker.preview.next_tick()
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let look = PickerText {
            title: self.title.into(),
            placeholder: self.placeholder,
            if_empty: "Nothing goes by that word.",
            preview_title: chosen.map(|entry| entry.subject.title().into()).unwrap_or_default(),
            paragraphs: chosen
                .into_iter()
                .flat_map(|entry| {
                    let keys = Some(&entry.keys)
                        .filter(|keys| !keys.is_empty())
                        .map(|keys| (format!("Keys: {}", keys.join("  ")), Role::Muted));
                    [
                        Some((entry.subject.about().into(), Role::Text)),
                        keys,
                        entry.obstacle.map(|why| (why.into(), Role::Warning)),
                    ]
                })
                .flatten()
                .collect(),
            ..PickerText::default()
        };
        self.picker.draw(screen, look);
    }
}

impl Menu {
    /// Lists the entries that match the filter. While there is a filter, a recent entry is listed
    /// only once.
    fn refresh(&mut self, context: &Context) {
        let (words, mut found) = (self.picker.filter.text().trim(), Vec::<MenuEntry>::new());
        for index in
            collection::search(words, &Vec::from_iter(self.entries.iter().map(|(_, text)| text)))
        {
            let (entry, _) = &self.entries[index];
            if words.is_empty() || found.iter().all(|earlier| earlier.subject != entry.subject) {
                found.push(entry.clone());
            }
        }
        if self.picker.set_items(found, 0) {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        let subject = self.picker.chosen().map(|entry| entry.subject);
        self.picker.preview.is_a_sample = !matches!(subject, Some(MenuSubject::Pattern(_)));
        self.picker.preview.load(subject.and_then(|subject| subject.preview(context)), context);
    }
}

#[cfg(test)]
mod tests;
