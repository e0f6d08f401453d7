//! Choosing a theme, which is then remembered for the next launch.

use lifeboard::picture::{THEMES, Theme};

use crate::dashboard::context::Context;
use crate::dashboard::menu_item::{MenuGroup, MenuItem};

const MENU_GROUP: MenuGroup = MenuGroup { heading: "Themes", kind: "theme" };

pub fn next(context: &mut Context) {
    let present = THEMES.iter().position(|theme| theme.name == context.settings.config.theme.name);
    choose(THEMES[present.map_or(0, |at| (at + 1) % THEMES.len())], context);
}

fn choose(theme: Theme, context: &mut Context) {
    context.settings.config.theme = theme;
    context.settings.config.is_theme_set = true;
    context.settings.preferences.theme = Some(theme.name.into());
    context.services.tell(format!("The theme is now {}", theme.name));
}

pub fn menu_items() -> impl Iterator<Item = MenuItem> {
    THEMES.iter().map(|&theme| MenuItem {
        synonyms: if theme.background.is_light() { "light, white, bright" } else { "dark" },
        ..MenuItem::new(MENU_GROUP, theme.name, theme.about, move |context| choose(theme, context))
    })
}
