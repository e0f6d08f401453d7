//! Choosing a theme, which is then remembered for the next launch.

use lifeboard::picture::{THEMES, Theme};

use crate::dashboard::context::Context;

pub fn next(context: &mut Context) {
    let present = THEMES.iter().position(|theme| theme.name == context.settings.config.theme.name);
    choose(THEMES[present.map_or(0, |at| (at + 1) % THEMES.len())], context);
}

pub fn choose(theme: Theme, context: &mut Context) {
    (context.settings.config.theme, context.settings.config.is_theme_set) = (theme, true);
    context.settings.preferences.theme = Some(theme.name.into());
    context.services.tell(format!("The theme is now {}", theme.name));
}

/// Returns the words by which the menu finds `theme`, besides its name.
pub fn synonyms(theme: Theme) -> &'static str {
    if theme.background.is_light() { "light, white, bright" } else { "dark" }
}
