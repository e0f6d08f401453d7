//! The browser: the search, the list, and the chosen pattern with its comments.

use ratatui::text::Line;

use super::palette::Role;
use super::screen::Screen;
use super::text::{shortened, width, wrapped};
use super::{boxes, cells};
use crate::collection::PatternFile;
use crate::dashboard::layout::{Area, BrowserLayout, first_visible};
use crate::dashboard::state::{Browser, BrowserItem};
use crate::dashboard::wording;
use crate::life::count::{counted, grouped};
use crate::life::{Rule, Space};

/// A comment line of this many characters was probably broken to fit its file, and runs on.
const FULL_LINE: usize = 55;

/// Returns how far the comments can be scrolled.
pub fn draw(screen: &mut Screen, browser: &Browser) -> usize {
    let BrowserLayout { pane, search, list, preview: board, about } = screen.app.layout.browser();
    draw_frame(screen, browser, pane);
    let suggestion =
        if browser.search.text().is_empty() { "type to search: gun, period 3, c/4" } else { "" };
    boxes::draw_field(screen, &browser.search, suggestion, None, true, search);
    draw_list(screen, browser, list);
    let Some(item) = browser.chosen() else { return 0 };
    match (browser.comment_scroll, &browser.preview) {
        (Some(scroll), _) => {
            return draw_about(screen, browser, item, scroll, board.area.union(about));
        }
        (_, Some(Ok(preview))) => cells::draw_scene(screen, &preview.scene, preview.camera, board),
        (_, Some(Err(error))) => {
            screen.paragraph(&mut { board.area }, &error.to_string(), Role::Warning)
        }
        (_, None) => {}
    }
    draw_about(screen, browser, item, 0, about)
}

fn draw_frame(screen: &mut Screen, browser: &Browser, pane: Area) {
    let (row, rows) = ((browser.row + 1).min(browser.found.len()), browser.found.len());
    let mut place = format!("{} of {}", grouped(row as u64), grouped(rows as u64));
    if let Some(BrowserItem::File(file)) = browser.chosen()
        && !file.subfolder.is_empty()
    {
        place += &format!(", in {}", shortened(&file.subfolder, usize::from(pane.width) / 3));
    }
    let state = match &browser.listing {
        _ if browser.listing_ticket.is_none() => None,
        Some(listing) if listing.is_complete => match &listing.problem {
            Some(problem) => Some((problem.to_string(), Role::Warning)),
            None => listing
                .files
                .is_empty()
                .then(|| ("the folder has no pattern files".into(), Role::Warning)),
        },
        _ => Some(("reading the files…".into(), Role::Muted)),
    };
    let room = usize::from(pane.width).saturating_sub(width(&place) + 7);
    let mut block = screen.pane("Patterns", true).title_bottom(screen.label(place, Role::Muted));
    if let Some((text, role)) = state {
        block = block
            .title_bottom(Line::from(screen.label(shortened(&text, room), role)).right_aligned());
    }
    screen.clear(pane);
    screen.render(block, pane);
}

fn draw_list(screen: &mut Screen, browser: &Browser, mut list: Area) {
    let (room, first) =
        (usize::from(list.width).saturating_sub(1), first_visible(browser.row, list.height));
    for (row, item) in browser.found.iter().enumerate().skip(first).take(list.height.into()) {
        let name = match item {
            BrowserItem::BuiltIn(entry) => entry.name.to_owned(),
            BrowserItem::Drawing(drawing) => format!("my drawing, {}", wording::age(drawing.age)),
            BrowserItem::File(file) => file.file_name.clone(),
        };
        let role = if row == browser.row { Role::Chosen } else { Role::Text };
        screen.line(&mut list, format!(" {:<room$}", shortened(&name, room)), role);
    }
    if browser.found.is_empty() {
        screen.line(&mut list, "No pattern matches.", Role::Muted);
    }
}

/// Returns how far it can be scrolled.
fn draw_about(
    screen: &mut Screen,
    browser: &Browser,
    item: &BrowserItem,
    scroll: usize,
    mut area: Area,
) -> usize {
    let first = browser.preview.iter().flatten().map(|preview| preview.script.first()).next();
    let cells = first.map(|first| counted(first.board.population(), "cell"));
    let (heading, paragraphs) = match item {
        BrowserItem::BuiltIn(entry) => (entry.behaviour.to_string(), vec![entry.about.to_owned()]),
        BrowserItem::Drawing(drawing) => (
            cells.unwrap_or_default(),
            vec![format!("Kept as {}", drawing.path.file_name().unwrap_or_default().display())],
        ),
        BrowserItem::File(file) => {
            let name = file.description.name().unwrap_or(&file.file_name).to_owned();
            let rule = first.map(|it| &it.rule).filter(|&rule| *rule != Rule::conway());
            let space = first.map(|it| it.board.space()).filter(|&space| space != Space::Plane);
            let facts =
                [Some(name), cells, rule.map(Rule::to_string), space.map(|it| it.to_string())];
            (Vec::from_iter(facts.into_iter().flatten()).join(", "), paragraphs(file))
        }
    };
    screen.line(&mut area, heading, Role::Accent);
    for warning in browser.preview.iter().flatten().flat_map(|preview| preview.warnings.first()) {
        screen.paragraph(&mut area, warning, Role::Warning);
    }
    let lines: Vec<String> =
        paragraphs.iter().flat_map(|text| wrapped(text, area.width.into())).collect();
    let furthest = lines.len().saturating_sub(area.height.into());
    for line in &lines[scroll.min(furthest)..] {
        let is_cut_off = area.height == 1 && scroll < furthest;
        screen.line(
            &mut area,
            if is_cut_off { format!("{line}…") } else { line.clone() },
            Role::Text,
        );
    }
    furthest
}

/// The comments, and where the file lies.
fn paragraphs(file: &PatternFile) -> Vec<String> {
    let (mut paragraphs, mut runs_on) = (Vec::<String>::new(), false);
    for line in file.description.comments() {
        match paragraphs.last_mut().filter(|_| runs_on && !line.is_empty()) {
            Some(paragraph) => paragraph.extend([" ", line]),
            None => paragraphs.push(line.to_owned()),
        }
        runs_on = line.len() >= FULL_LINE && line.contains(' ') && !line.ends_with('.');
    }
    paragraphs.extend([String::new(), file.path.display().to_string()]);
    paragraphs
}
