//! The menu, in which every action, pattern, rule, shape of board and theme is found by a word.

mod entry;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use entry::MenuEntry;

use crate::collection::{self, SearchText};
use crate::dashboard::context::{Context, Input, Layer, Response, Screen};
use crate::dashboard::input::{Action, KeyContext, Obstacles};
use crate::dashboard::menu_item::MenuItem;
use crate::dashboard::offer::{CLOSE, Offer, button, hint, unshown};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Field, Item, Picker, PickerEvent, PickerText};

const MOST_RECENT: usize = 5;

struct Menu {
    recent: Recent,
    title: &'static str,
    /// What stands in the filter while that is empty.
    placeholder: &'static str,
    picker: Picker<MenuEntry>,
    /// The entries, each with the words by which a search finds it. Those that were chosen recently
    /// are in here twice: first under "Recent", and again under their own headings.
    entries: Vec<(MenuEntry, SearchText)>,
}

/// What has been chosen from the menu, newest first. Its clones share one list.
#[derive(Clone, Default)]
pub struct Recent(Rc<RefCell<Vec<MenuItem>>>);

impl Recent {
    fn add(&self, item: &MenuItem) {
        let mut items = self.0.borrow_mut();
        items.retain(|earlier| !earlier.is_the_same_as(item));
        items.insert(0, item.clone());
        items.truncate(MOST_RECENT);
    }

    /// Returns those of `all` that are recent, under a heading that says so.
    fn among(&self, all: &[MenuEntry]) -> Vec<MenuEntry> {
        let entry_for = |item: &MenuItem| all.iter().find(|it| it.item.is_the_same_as(item));
        self.0.borrow().iter().filter_map(entry_for).map(MenuEntry::as_recent).collect()
    }
}

/// Opens the menu with every action, followed by the `items` of the features.
pub fn open(
    obstacles: Obstacles,
    items: impl Iterator<Item = MenuItem>,
    recent: &Recent,
    context: &mut Context,
) {
    let mut all = MenuEntry::of_the_actions(obstacles, &context.settings.keymap);
    all.extend(items.map(MenuEntry::of_an_item));
    let placeholder = "Type what you want: walls, slow, clear, screenshot, glider";
    open_with("Menu", placeholder, recent.among(&all).into_iter().chain(all), recent, context);
}

/// Opens the menu with only the drawing tools, which are the actions under the same heading as
/// `Action::Line`.
pub fn open_on_the_tools(obstacles: Obstacles, recent: &Recent, context: &mut Context) {
    let all = MenuEntry::of_the_actions(obstacles, &context.settings.keymap);
    let heading_of = |action| all.iter().find(|it| it.action == Some(action)).map(Item::heading);
    let headings = [Action::Line, Action::MakeStill].map(heading_of);
    let is_a_tool = |entry: &&MenuEntry| {
        headings.contains(&Some(entry.heading()))
            && entry.action.is_some_and(|action| action.binding().works_in(KeyContext::Edit))
    };
    let tools = all.iter().filter(is_a_tool).cloned();
    open_with("Tools", "Type what you want: line, fill, mirror", tools, recent, context);
}

fn open_with(
    title: &'static str,
    placeholder: &'static str,
    entries: impl Iterator<Item = MenuEntry>,
    recent: &Recent,
    context: &mut Context,
) {
    let entries = entries.map(|entry| (entry.clone(), entry.search_text())).collect();
    let mut menu = Menu {
        recent: recent.clone(),
        title,
        placeholder,
        picker: Picker::new(Field::default()),
        entries,
    };
    menu.refresh(context);
    context.services.open(menu);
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
                Some(MenuEntry { item, obstacle: None, .. }),
            ) => {
                self.recent.add(item);
                (item.choose)(context);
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

    fn opened_by(&self) -> Option<Action> {
        Some(Action::Menu)
    }

    fn draw(&self, screen: &mut Screen) {
        let chosen = self.picker.chosen();
        let look = PickerText {
            title: self.title.into(),
            placeholder: self.placeholder,
            if_empty: "Nothing goes by that word.",
            preview_title: chosen.map(|entry| entry.item.title.into()).unwrap_or_default(),
            paragraphs: chosen
                .into_iter()
                .flat_map(|entry| {
                    let keys = Some(&entry.keys)
                        .filter(|keys| !keys.is_empty())
                        .map(|keys| (format!("Keys: {}", keys.join("  ")), Role::Muted));
                    [
                        Some((entry.item.about.into(), Role::Text)),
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
        let words = self.picker.filter.text().trim();
        let mut found = Vec::<MenuEntry>::new();
        for index in
            collection::search(words, &Vec::from_iter(self.entries.iter().map(|(_, text)| text)))
        {
            let (entry, _) = &self.entries[index];
            if words.is_empty()
                || found.iter().all(|earlier| !earlier.item.is_the_same_as(&entry.item))
            {
                found.push(entry.clone());
            }
        }
        if self.picker.set_items(found, 0) {
            self.preview(context);
        }
    }

    fn preview(&mut self, context: &Context) {
        let item = self.picker.chosen().map(|entry| &entry.item);
        let maker = item.and_then(|item| {
            (item.preview)(Picker::<MenuEntry>::preview_area(&context.settings), context)
        });
        self.picker.preview.is_a_sample = item.is_none_or(|item| item.is_previewed_as_a_sample);
        self.picker.preview.load(maker, context);
    }
}

#[cfg(test)]
mod tests;
