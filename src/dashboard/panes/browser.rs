//! The browser of built-in patterns and kept drawings.

use super::boxes;
use super::cells::{self, Pixel};
use super::palette::Role;
use super::screen::Screen;
use super::text::shortened;
use crate::dashboard::layout::{BrowserLayout, first_visible};
use crate::dashboard::state::{Browser, BrowserItem};
use crate::dashboard::wording;
use crate::life::count::counted;
use crate::picture::{Colouring, Picture};

pub fn draw(screen: &mut Screen, browser: &Browser) {
    let BrowserLayout { pane, search, mut list, preview: board, mut about } =
        screen.app.layout.browser();
    let place =
        format!("{} of {}", (browser.row + 1).min(browser.found.len()), browser.found.len());
    screen.clear(pane);
    screen
        .render(screen.pane("Patterns", true).title_bottom(screen.label(place, Role::Muted)), pane);
    let suggestion =
        if browser.search.text().is_empty() { "type to search: gun, period 3, c/4" } else { "" };
    boxes::draw_field(screen, &browser.search, suggestion, None, true, search);

    let (room, first) =
        (usize::from(list.width).saturating_sub(1), first_visible(browser.row, list.height));
    for (row, item) in browser.found.iter().enumerate().skip(first).take(list.height.into()) {
        let name = match item {
            BrowserItem::BuiltIn(entry) => entry.name.to_owned(),
            BrowserItem::Drawing(drawing) => format!("my drawing, {}", wording::age(drawing.age)),
        };
        let role = if row == browser.row { Role::Chosen } else { Role::Text };
        screen.line(&mut list, format!(" {:<room$}", shortened(&name, room)), role);
    }
    let Some(item) = browser.found.get(browser.row) else {
        return screen.line(&mut list, "No pattern matches.", Role::Muted);
    };

    let mut population = None;
    match &browser.preview {
        Some(Ok(preview)) => {
            let (scene, camera) = (&preview.scene, preview.camera);
            let picture = Picture::new(
                &scene.trail,
                &scene.snapshot.rule,
                camera.view(board),
                Colouring::Age,
            );
            cells::draw(screen, board.area, camera.zoom(), |at| Pixel::of(&picture, at));
            population = Some(scene.population);
        }
        Some(Err(error)) => {
            screen.paragraph(&mut { board.area }, &error.to_string(), Role::Warning)
        }
        None => {}
    }
    let (kind, remark) = match item {
        BrowserItem::BuiltIn(entry) => (entry.behaviour.to_string(), entry.about.to_owned()),
        BrowserItem::Drawing(drawing) => (
            population.map(|population| counted(population, "cell")).unwrap_or_default(),
            format!("Kept as {}", drawing.path.file_name().unwrap_or_default().display()),
        ),
    };
    screen.line(&mut about, kind, Role::Accent);
    screen.paragraph(&mut about, &remark, Role::Text);
}
