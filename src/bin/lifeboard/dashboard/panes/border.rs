//! The border of the board pane, and the labels in it.
//!
//! ```text
//! ╭ Board ─ name or tabs ──────────────── activity ─ universe ╮
//! │                                                           │
//! ╰ a note or a legend ───────── the cell under the pointer ──╯
//! ```

use ratatui::layout::Margin;

use super::legend::{self, InView};
use super::tabs;
use crate::dashboard::area::{Area, bottom_of, take_left, take_right, top_of};
use crate::dashboard::context::{Message, Screen, Stage};
use crate::dashboard::render::Role;
use crate::dashboard::text::{shortened, width};

/// The columns that a label takes besides its text: a blank on each side, and one character of the
/// border's line after it.
const LABEL_OVERHEAD: u16 = 3;
const TITLE: &str = "Board";

pub fn draw(screen: &mut Screen, in_view: InView) {
    let area = screen.context.settings.layout.board_pane;
    screen.render(screen.pane(TITLE, false), area);
    let between_the_corners = area.inner(Margin::new(1, 0));
    draw_titles(screen, top_of(between_the_corners, 1));

    let mut row = bottom_of(between_the_corners, 1);
    let pointed_at = cell_under_the_pointer(screen).map(|text| (text, Role::Accent));
    if let Some((text, role)) = pointed_at.or_else(|| scale(screen)) {
        draw_on_the_right(screen, &mut row, text, role);
    }
    let fitting =
        legend::forms(screen, in_view).into_iter().find(|it| it.width() <= row.width.into());
    screen.render(fitting.unwrap_or_default(), row);
}

/// Draws the pattern's name or the tabs, what the user is doing, and the universe if there is room.
fn draw_titles(screen: &mut Screen, mut row: Area) {
    /// A longer name is cut short to make room for the universe. The page of facts has it in full.
    const NAME_BEFORE_THE_UNIVERSE: usize = 26;
    let stage = screen.stage;
    let tab_count = screen.context.workspace.tabs.count();
    take_left(&mut row, TITLE.len() as u16 + LABEL_OVERHEAD);
    let has_tabs = tab_count > 1;
    let room_for_the_name = match &stage.name {
        _ if has_tabs => tab_count as u16 * LABEL_OVERHEAD,
        Some(name) => width(name).min(NAME_BEFORE_THE_UNIVERSE) as u16 + 2,
        None => 0,
    };
    let taken_by = |text: &str| text.len() as u16 + LABEL_OVERHEAD;
    let universe = stage.scene.snapshot.board.space().to_string();
    if room_for_the_name + taken_by(&universe) + stage.activity.map_or(0, taken_by) <= row.width {
        draw_on_the_right(screen, &mut row, universe, Role::Muted);
    }
    if let Some(activity) = stage.activity {
        draw_on_the_right(screen, &mut row, activity.into(), Role::Chosen);
    }
    if has_tabs {
        tabs::draw(screen, row);
    } else if let (Some(name), room @ 1..) = (&stage.name, row.width.saturating_sub(2)) {
        screen.render(screen.label(shortened(name, room.into()), Role::Text), row);
    }
}

/// Takes the right of `row` for a label, and for a piece of the border's line before it.
fn draw_on_the_right(screen: &mut Screen, row: &mut Area, text: String, role: Role) {
    let label = screen.label(text, role);
    let area = take_right(row, label.width() as u16);
    screen.render(label, area);
    take_right(row, 1);
}

/// Returns the scale, as `1:16`, if the view is from so far away that cells share a dot.
fn scale(screen: &Screen) -> Option<Message> {
    let board = screen.context.settings.layout.board;
    let zoom = screen.stage.camera.zoom();
    (board.grain(zoom).scale > 0).then(|| (board.renderer.describe(zoom), Role::Muted))
}

/// Returns words such as `(3,-4) is alive`. From far away, where a pixel is many cells, only the
/// place is given.
fn cell_under_the_pointer(screen: &Screen) -> Option<String> {
    let context = screen.context;
    let Stage { scene, camera, .. } = screen.stage;
    let board = context.settings.layout.board;
    let space = scene.snapshot.board.space();
    let pointer = context.services.attention.pointer.filter(|&at| {
        board.cells(camera.zoom()).contains(at.position) && !context.services.attention.has_a_pop_up
    })?;
    let view = camera.view(board);
    let cell = space.wrap(camera.cell_on_the_board_at(space, pointer, board)?);
    let rule = &scene.snapshot.rule;
    let state = scene.snapshot.board.state(cell);
    let state = rule.state_name(state).map_or(format!("in state {state}"), str::to_owned);
    Some(if view.scale > 0 { format!("near {cell}") } else { format!("{cell} is {state}") })
}
