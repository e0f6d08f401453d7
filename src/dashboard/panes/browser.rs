//! The browser of built-in patterns.

use super::cells::{self, Mark};
use super::{Screen, boxes};
use crate::dashboard::layout::{BrowserLayout, first_visible};
use crate::dashboard::palette::Role;
use crate::dashboard::state::Browser;
use crate::picture::{Colouring, Picture};

pub fn draw(screen: &mut Screen, browser: &Browser) {
    let BrowserLayout { pane, search, mut list, preview, mut about } = screen.app.layout.browser();
    let place =
        format!("{} of {}", (browser.row + 1).min(browser.found.len()), browser.found.len());
    screen.clear(pane);
    screen
        .render(screen.pane("Patterns", true).title_bottom(screen.label(place, Role::Muted)), pane);
    let ghost =
        if browser.search.text().is_empty() { "type to search: gun, period 3, c/4" } else { "" };
    boxes::draw_field(screen, &browser.search, ghost, None, true, search);

    for (row, entry) in
        browser.found.iter().enumerate().skip(first_visible(browser.row, list.height))
    {
        let name = format!(" {:<1$}", entry.name, list.width.into());
        screen.line(&mut list, name, if row == browser.row { Role::Chosen } else { Role::Text });
    }
    let Some((entry, showing)) = browser.found.get(browser.row).zip(browser.showing.as_ref())
    else {
        return screen.line(&mut list, "No pattern matches.", Role::Muted);
    };
    let picture = Picture::new(&showing.scene.trail, showing.camera.view(preview), Colouring::Age);
    cells::draw(
        &picture,
        &|_| Mark::None,
        showing.camera.zoom,
        screen.palette,
        preview,
        screen.buffer,
    );
    screen.line(&mut about, entry.behaviour.to_string(), Role::Accent);
    screen.paragraph(&mut about, entry.about, Role::Text);
}
