//! The board pane: the cells, what the editor lays over them, and the border.

use ratatui::text::Line;

use super::Screen;
use super::cells::{self, Mark};
use crate::dashboard::input::Action;
use crate::dashboard::palette::Role;
use crate::dashboard::simulation::Scene;
use crate::dashboard::state::{App, Camera, Mode};
use crate::engine::Board;
use crate::life::count::fitted;
use crate::life::{Cells, Point, Rect, Space};
use crate::picture::{Colouring, Picture, Trail, View};

pub fn draw(screen: &mut Screen) {
    let app = screen.app;
    let preview = app.seed_box.preview.as_ref().filter(|_| app.is_typing_seed());
    let (scene, camera) =
        preview.map_or((&app.scene, &app.camera), |preview| (&preview.scene, &preview.camera));
    let view = camera.view(app.layout.board);
    let picture = Picture::new(&scene.trail, view, app.settings.colouring);
    let overlay = preview.is_none().then(|| Overlay::new(app, view));
    let mark = |pixel| overlay.as_ref().map_or(Mark::None, |overlay| overlay.mark(pixel, &picture));
    cells::draw(&picture, &mark, camera.zoom, screen.palette, app.layout.board, screen.buffer);
    draw_border(screen, scene, camera, preview.is_some(), picture.shows_life());
}

struct Overlay {
    view: View,
    space: Space,
    is_editing: bool,
    /// In pixels.
    cursor: Option<Point>,
    selection: Option<Rect>,
    stamp: Option<Picture>,
    lifted: Option<Picture>,
}

impl Overlay {
    fn new(app: &App, view: View) -> Self {
        let space = app.space();
        // On a torus of its own a stamp wraps round the edge, but a large one costs too much to make.
        let backing = if app.scene.bytes <= 1 << 20 { space } else { Space::Plane };
        let picture = |cells: Cells| {
            let board = Board::new(backing, &cells, app.settings.resources())
                .unwrap_or(Board::Plane(cells));
            Picture::new(&Trail::new(board), view, Colouring::Plain)
        };
        let (mut stamp, mut lifted) = (None, None);
        if let Mode::Stamp(floating) = &app.mode {
            let shown = floating.cells.moved(app.camera.shown_copy(floating.at, space));
            stamp = Some(picture(shown.unwrap_or_default()));
            lifted = floating.lifted.clone().map(picture);
        }
        let editor = app.editor.as_ref().filter(|_| stamp.is_none());
        let spotlight = match app.mode {
            Mode::Census { row, sighting } => {
                app.census().get(row).map(|entry| entry.place(sighting, app.generation()).grown(1))
            }
            _ => None,
        };
        Self {
            view,
            space,
            is_editing: app.editor.is_some(),
            cursor: editor.map(|editor| view.pixel_of(app.camera.shown_copy(editor.cursor, space))),
            selection: editor.and_then(|editor| editor.selection(space)).or(spotlight),
            stamp,
            lifted,
        }
    }

    fn mark(&self, pixel: Point, picture: &Picture) -> Mark {
        let holds = |picture: &Option<Picture>| {
            picture.as_ref().is_some_and(|picture| picture.shade(pixel).is_alive())
        };
        if holds(&self.stamp) {
            Mark::Stamp
        } else if self.cursor == Some(pixel) {
            Mark::Cursor
        } else if holds(&self.lifted)
            || (self.selection.is_some_and(|area| self.is_within(area, pixel))
                && picture.is_on_board(pixel))
        {
            Mark::Selected
        } else if self.cursor.is_some_and(|cursor| self.touches(cursor, pixel))
            && picture.shade(pixel).is_alive()
        {
            Mark::Neighbour
        } else if self.is_editing {
            Mark::Grid
        } else {
            Mark::None
        }
    }

    fn is_within(&self, area: Rect, pixel: Point) -> bool {
        let cell = self.view.cell_at(pixel);
        area.contains(self.space.wrap_about(cell, area.centre()))
    }

    fn touches(&self, cursor: Point, pixel: Point) -> bool {
        self.selection.is_none()
            && self.view.scale == 0
            && self.space.wrap(pixel - cursor).distance() == 1
    }
}

fn draw_border(
    screen: &mut Screen,
    scene: &Scene,
    camera: &Camera,
    is_preview: bool,
    shows_life: bool,
) {
    let (app, area) = (screen.app, screen.app.layout.board_pane);
    let (rule, space) = (&scene.snapshot.rule, scene.snapshot.board.space());
    let room = usize::from(area.width).saturating_sub(2);
    let mode = match app.mode {
        _ if is_preview => Some("preview"),
        Mode::Stamp(_) => Some("stamping"),
        _ if app.editor.is_some() => Some("editing"),
        _ => camera.following.map(|_| "following"),
    };
    let mode = mode.map(|mode| screen.label(mode, Role::Chosen));

    let named_rule = rule.name().map(|name| format!("{name} {rule}"));
    let name = app.run.description.name().filter(|_| !is_preview).map(str::to_owned);
    let mut spare =
        room.saturating_sub(" Board ".len() + mode.as_ref().map_or(0, |mode| mode.width() + 1));
    let needed = |text: &String| text.chars().count() + 3;
    let rule = named_rule
        .filter(|text| needed(text) + needed(&space.to_string()) <= spare)
        .unwrap_or(rule.to_string());
    let mut block = screen.pane("Board", false);
    for title in [Some(rule), Some(space.to_string()), name].into_iter().flatten() {
        if let Some(left) = spare.checked_sub(needed(&title)) {
            (block, spare) = (block.title(screen.label(title, Role::Muted)), left);
        }
    }
    if let Some(mode) = mode {
        block = block.title(Line::from(mode).right_aligned());
    }

    let centre = space.wrap(camera.centre);
    let signed = |value: i64| {
        if value.abs() < 1_000_000_000 {
            value.to_string()
        } else {
            format!("{:.3e}", value as f64)
        }
    };
    let place = screen.label(
        format!("{} at ({},{})", camera.zoom.ratio(), signed(centre.x), signed(centre.y)),
        Role::Muted,
    );
    let note = if shows_life { None } else { whereabouts(app, scene, centre) };
    let note = note.map(|text| screen.label(text, Role::Accent)).or_else(|| {
        let meeting = app.findings.meeting.filter(|_| !is_preview && app.editor.is_none())?;
        let (generation, key) = (fitted(meeting, 9), app.keymap.label(Action::RerunOnPlane));
        let meets = if meeting > app.generation() { "meets" } else { "met" };
        let long =
            format!("{meets} itself round the edge at {generation}; {key} reruns it on the plane");
        let fits = long.len() + place.width() + 3 <= room;
        Some(screen.label(
            if fits { long } else { format!("{meets} itself at {generation}; {key} for plane") },
            Role::Muted,
        ))
    });
    if note.as_ref().map_or(0, |note| note.width()) + place.width() < room {
        block = block.title_bottom(Line::from(place).right_aligned());
    }
    screen.render(note.into_iter().fold(block, |block, note| block.title_bottom(note)), area);
}

/// Where the cells are, when none is in view.
fn whereabouts(app: &App, scene: &Scene, centre: Point) -> Option<String> {
    let bounds = scene.bounds?;
    let nearest = Point::new(
        centre.x.clamp(bounds.x, bounds.right() - 1),
        centre.y.clamp(bounds.y, bounds.bottom() - 1),
    );
    let (way, key) =
        (scene.snapshot.board.space().wrap(nearest - centre), app.keymap.label(Action::Fit));
    if way == Point::ORIGIN {
        return Some(format!("cells lie out of view; {key} fits them"));
    }
    let third =
        |part: i64| if part.abs() < way.distance() / 2 { 1 } else { (part.signum() + 1) as usize };
    let arrow = [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][third(way.y)][third(way.x)];
    Some(format!("cells lie {} {arrow}; {key} fits them", fitted(way.distance() as u64, 7)))
}
