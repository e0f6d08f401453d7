//! The rows of the menu.

use crate::collection::SearchText;
use crate::dashboard::input::{Action, Key, Keymap, Obstacles, TABLE};
use crate::dashboard::menu_item::{MenuGroup, MenuItem};
use crate::dashboard::render::Role;
use crate::dashboard::widgets::{Item, RowLabel};

#[derive(Clone)]
pub struct MenuEntry {
    pub item: MenuItem,
    /// The action that it does, unless it is one of the features' own items.
    pub action: Option<Action>,
    pub keys: Vec<String>,
    /// Why it can't be chosen just now.
    pub obstacle: Option<&'static str>,
}

impl MenuEntry {
    /// Returns an entry for each action, in the order of the key table.
    pub fn of_the_actions(obstacles: Obstacles, keymap: &Keymap) -> Vec<Self> {
        // `obstacles` has every action in the order of `TABLE`, so the two can be zipped.
        let headings = TABLE.iter().flat_map(|(heading, group)| group.iter().map(|_| *heading));
        let entries = obstacles.into_iter().zip(headings).map(|((binding, obstacle), heading)| {
            let action = binding.action;
            let group = MenuGroup { heading, kind: "" };
            let item = MenuItem::new(group, binding.title, binding.about, move |context| {
                // Choosing the menu from the menu only closes it.
                if action != Action::Menu {
                    context.services.perform(action);
                }
            });
            Self {
                item: MenuItem {
                    synonyms: binding.synonyms,
                    keywords: binding.name.into(),
                    ..item
                },
                action: Some(action),
                keys: keymap.keys(action).iter().map(Key::to_string).collect(),
                obstacle,
            }
        });
        entries.collect()
    }

    pub fn of_an_item(item: MenuItem) -> Self {
        Self { item, action: None, keys: Vec::new(), obstacle: None }
    }

    pub fn as_recent(&self) -> Self {
        let mut entry = self.clone();
        entry.item.group.heading = "Recent";
        entry
    }

    /// Returns the words by which a search finds the entry. A synonym counts as a name.
    pub fn search_text(&self) -> SearchText {
        let MenuItem { title, about, synonyms, keywords, .. } = &self.item;
        let names = [*title].into_iter().chain(synonyms.split(", "));
        SearchText::new(names, [keywords.as_str(), about].into_iter())
    }
}

impl PartialEq for MenuEntry {
    fn eq(&self, other: &Self) -> bool {
        self.item.is_the_same_as(&other.item) && self.heading() == other.heading()
    }
}

impl Item for MenuEntry {
    const COLUMNS: u16 = 33;
    const IS_USED_BY_ONE_CLICK: bool = true;

    fn label(&self) -> RowLabel {
        let detail = self.keys.first().map_or(self.item.group.kind, String::as_str);
        let role = if self.obstacle.is_some() { Role::Faint } else { Role::Text };
        RowLabel { name: self.item.title.into(), detail: detail.into(), role }
    }

    fn heading(&self) -> &'static str {
        self.item.group.heading
    }
}
