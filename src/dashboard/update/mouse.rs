//! Clicks, drags and the wheel.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::dashboard::input::Action;
use crate::dashboard::layout::first_visible;
use crate::dashboard::state::{App, Drag, Editor, Mode, Tool, UndoAs};
use crate::dashboard::zoom::Zoom;
use crate::life::Point;

const ROWS_A_WHEEL_STEP: i64 = 3;

impl App {
    pub(super) fn handle_mouse(&mut self, mouse: MouseEvent) {
        let pointer = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::Down(button) => {
                self.note_touch();
                self.press(pointer, button, mouse.modifiers);
            }
            MouseEventKind::Drag(_) => self.drag_to(pointer),
            MouseEventKind::Up(_) => self.drag = None,
            MouseEventKind::ScrollUp => self.scroll(pointer, -1),
            MouseEventKind::ScrollDown => self.scroll(pointer, 1),
            MouseEventKind::Moved
                if matches!(self.mode, Mode::Stamp(_))
                    && self.layout.board.area.contains(pointer) =>
            {
                self.move_stamp(self.cell_under(pointer));
            }
            // Every motion is reported, and most change nothing.
            _ => return,
        }
        self.needs_drawing = true;
    }

    fn cell_under(&self, pointer: Position) -> Point {
        self.camera.cell_at(pointer, self.layout.board)
    }

    fn scroll(&mut self, pointer: Position, rows: i32) {
        self.note_touch();
        match &self.mode {
            Mode::Page { .. } => self.scroll_page(ROWS_A_WHEEL_STEP * i64::from(rows)),
            Mode::Browser(browser)
                if browser.comment_scroll.is_some()
                    && !self.layout.browser().list.contains(pointer) =>
            {
                self.scroll_page(ROWS_A_WHEEL_STEP * i64::from(rows))
            }
            Mode::Browser(browser) => {
                self.choose_pattern(browser.row.saturating_add_signed(rows as isize))
            }
            Mode::Rules(picker) => {
                self.choose_rule(picker.row.saturating_add_signed(rows as isize))
            }
            Mode::Hunt(hunt) => self.choose_find(hunt.row().saturating_add_signed(rows as isize)),
            _ if self.layout.board.area.contains(pointer) => {
                self.camera.zoom_about(pointer, -rows, self.timeline.space(), self.layout.board)
            }
            _ => {}
        }
    }

    fn press(&mut self, pointer: Position, button: MouseButton, modifiers: KeyModifiers) {
        let (layout, stats) = (self.layout, self.stats_layout());
        let list = layout.browser().list;
        let row_at = |chosen| first_visible(chosen, list.height) + usize::from(pointer.y - list.y);
        match &self.mode {
            Mode::Browser(browser) if list.contains(pointer) => {
                let row = row_at(browser.row);
                if row == browser.row {
                    self.act_in_browser(Action::Confirm)
                } else {
                    self.choose_pattern(row)
                }
            }
            Mode::Rules(picker) if list.contains(pointer) => {
                let row = row_at(picker.row);
                if Some(row) == picker.named_row() {
                    self.act_in_rule_picker(Action::Confirm)
                } else {
                    self.choose_rule(row)
                }
            }
            Mode::Hunt(hunt) if list.contains(pointer) => {
                let row = row_at(hunt.row());
                if row == hunt.row() {
                    self.act_in_hunt(Action::Confirm)
                } else {
                    self.choose_find(row)
                }
            }
            Mode::Browser(_) | Mode::Rules(_) | Mode::Hunt(_) | Mode::Prompt(_) => {}
            Mode::Page { .. } => self.mode.close_page(),
            Mode::Seed if layout.seed.contains(pointer) => {}
            _ if layout.seed.contains(pointer) => self.open_seed_box(),
            _ if layout.generations.contains(pointer) => {
                self.open_seed_box();
                self.focus_generations();
            }
            Mode::Seed | Mode::Generations => self.close_seed_box(),
            _ if layout.board.area.contains(pointer) => {
                self.press_board(pointer, button, modifiers)
            }
            _ if self.editor.is_some() || matches!(self.mode, Mode::Stamp(_)) => {}
            _ if stats.chart.contains(pointer) => {
                self.drag = Some(Drag::Chart);
                self.drag_to(pointer);
            }
            _ if stats.census.contains(pointer) => {
                self.press_census(usize::from(
                    (pointer.y - stats.census.y) / stats.census_row_height,
                ));
            }
            _ => {}
        }
    }

    /// A second press on a row goes to the next object of its kind.
    fn press_census(&mut self, shown_row: usize) {
        let (chosen, next_sighting) = match self.mode {
            Mode::Census { row, sighting } => (row, sighting + 1),
            _ => (0, 0),
        };
        let row = first_visible(chosen, self.stats_layout().census_rows()) + shown_row;
        if let Some(count) = self.timeline.census().get(row).map(|entry| entry.count() as usize) {
            self.visit_object(row, if row == chosen { next_sighting % count } else { 0 });
        }
    }

    fn press_board(&mut self, pointer: Position, button: MouseButton, modifiers: KeyModifiers) {
        let mut cell = self.cell_under(pointer);
        let in_view = self
            .camera
            .view(self.layout.board)
            .cells(self.timeline.space())
            .is_some_and(|view| view.contains(cell));
        let tool = self.editor.as_ref().map(|editor| editor.tool);
        match (button, tool) {
            (MouseButton::Left, _) if matches!(self.mode, Mode::Stamp(_)) => {
                self.move_stamp(cell);
                self.drop_stamp(false);
            }
            (MouseButton::Left | MouseButton::Right, Some(tool))
                if in_view && matches!(self.mode, Mode::Board) =>
            {
                if !modifiers.is_empty() || matches!(tool, Tool::Selection { .. }) {
                    self.editor =
                        Some(Editor { cursor: cell, tool: Tool::Selection { anchor: cell } });
                    self.drag = Some(Drag::Select);
                    return;
                }
                // A half block holds two cells. If only the lower is alive, it is the one meant.
                let (board, below) = (&self.timeline.snapshot().board, cell + Point::new(0, 1));
                if self.camera.zoom() == Zoom::HALF_BLOCKS
                    && !board.is_alive(cell)
                    && board.is_alive(below)
                {
                    cell = below;
                }
                let alive = button == MouseButton::Left && board.state(cell) != self.pen_state();
                self.editor = Some(Editor { cursor: cell, tool: Tool::Cursor });
                let has_drawn = self.stroke(cell, cell, alive, UndoAs::NewStep);
                self.drag = has_drawn.then_some(Drag::Paint { last: cell, alive });
            }
            _ => self.drag = Some(Drag::Pan { last: pointer }),
        }
    }

    fn drag_to(&mut self, pointer: Position) {
        let cell = self.cell_under(pointer);
        let cursor = self.timeline.space().confine(cell);
        match self.drag {
            Some(Drag::Pan { last }) => {
                let pixel = |at: Position| self.camera.zoom().pixel_at(at.x.into(), at.y.into());
                self.camera.pan(pixel(last) - pixel(pointer));
                self.drag = Some(Drag::Pan { last: pointer });
            }
            Some(Drag::Paint { last, alive }) => {
                self.drag = Some(Drag::Paint { last: cell, alive });
                self.editor.iter_mut().for_each(|editor| editor.cursor = cursor);
                self.stroke(last, cell, alive, UndoAs::PartOfLastStep);
            }
            Some(Drag::Select) => self.editor.iter_mut().for_each(|editor| editor.cursor = cursor),
            Some(Drag::Chart) => {
                let (chart, (first, last)) = (
                    self.stats_layout().plot(),
                    self.timeline.scene().populations.span().into_inner(),
                );
                let steps = u128::from(chart.width.max(2) - 1);
                let column = u128::from(pointer.x.saturating_sub(chart.x)).min(steps);
                self.pause_at(
                    first + ((u128::from(last - first) * column + steps / 2) / steps) as u64,
                );
            }
            None => {}
        }
    }
}
