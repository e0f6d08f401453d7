//! The cursor, selections and stamps.

use crate::dashboard::input::Action;
use crate::dashboard::state::{App, Editor, Mode, Stamp, Tool, camera};
use crate::life::{COORDINATE_LIMIT, Cells, Error, Pattern, Point, Rect, Result};

const LEAP: i64 = 8;

impl App {
    pub(super) fn open_editor(&mut self) {
        self.pause();
        self.camera.following = None;
        self.editor = Some(Editor { cursor: self.camera.centre, tool: Tool::Cursor });
        self.adjust_close_up();
    }

    fn close_editor(&mut self) {
        self.editor = None;
        self.adjust_close_up();
    }

    pub(super) fn act_in_editor(&mut self, action: Action) {
        let Some(&Editor { cursor, tool }) = self.editor.as_ref() else { return };
        let selection = self.editor.as_ref().and_then(|editor| editor.selection(self.space()));
        let area = selection.unwrap_or(Rect::new(cursor, 1, 1));
        match action {
            Action::Cancel if tool != Tool::Cursor => self.set_tool(Tool::Cursor),
            Action::Cancel | Action::Edit => self.close_editor(),
            Action::Confirm => {
                self.close_editor();
                self.playback.run(self.now);
            }
            Action::Move(direction) => self.move_cursor(direction.offset()),
            Action::Leap(direction) => self.move_cursor(direction.offset().times(LEAP)),
            Action::Toggle => {
                self.stroke(cursor, cursor, !self.scene.snapshot.board.is_alive(cursor), true)
            }
            Action::Pen | Action::Eraser => {
                let alive = action == Action::Pen;
                self.set_tool(if tool == (Tool::Pen { alive }) {
                    Tool::Cursor
                } else {
                    Tool::Pen { alive }
                });
                if tool != (Tool::Pen { alive }) {
                    self.stroke(cursor, cursor, alive, true);
                }
            }
            Action::Select => self.set_tool(if selection.is_some() {
                Tool::Cursor
            } else {
                Tool::Selection { anchor: cursor }
            }),
            Action::SelectAll => {
                camera::extent(&self.scene).into_iter().for_each(|bounds| self.select(bounds))
            }
            Action::Copy if selection.is_none() => self.act_on_board(action),
            Action::Copy | Action::Cut | Action::Clear => {
                let cells = self.scene.snapshot.board.cells_in(area);
                if action != Action::Copy {
                    self.draw(&cells, &Cells::default(), true);
                }
                if action != Action::Clear {
                    self.copy(&Pattern {
                        rule: Some(self.scene.snapshot.rule.clone()),
                        ..cells.centred().into()
                    });
                }
                self.set_tool(Tool::Cursor);
            }
            Action::Lift | Action::Rotate | Action::FlipAcross | Action::FlipOver => {
                match selection {
                    Some(area) if action == Action::Lift => self.lift(area),
                    Some(area) => self
                        .turn_in_place(area, action)
                        .unwrap_or_else(|error| self.complain(&error)),
                    None => self.tell(format!(
                        "Select something first: {} starts a rectangle",
                        self.keymap.label(Action::Select)
                    )),
                }
            }
            Action::ZoomIn | Action::ZoomOut => {
                self.act_on_view(action);
                self.camera.reveal(cursor, self.space(), self.layout.board);
            }
            _ => self.act_on_board(action),
        }
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.editor.iter_mut().for_each(|editor| editor.tool = tool);
    }

    fn select(&mut self, area: Rect) {
        let cursor = Point::new(area.right() - 1, area.bottom() - 1);
        self.editor = Some(Editor { cursor, tool: Tool::Selection { anchor: area.corner() } });
    }

    /// `place` moved by so many pixels, so that a key always makes a visible difference.
    fn nudged(&mut self, place: Point, pixels: Point) -> Point {
        let moved = |from: i64, by: i64| {
            from.saturating_add(by.saturating_mul(1 << self.camera.zoom.scale()))
                .clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1)
        };
        let place = Point::new(moved(place.x, pixels.x), moved(place.y, pixels.y));
        self.camera.reveal(place, self.space(), self.layout.board);
        place
    }

    fn move_cursor(&mut self, by: Point) {
        let Some(&Editor { cursor: from, tool }) = self.editor.as_ref() else { return };
        let cursor = self.nudged(from, by);
        self.editor = Some(Editor { cursor, tool });
        if let Tool::Pen { alive } = tool {
            self.stroke(from, cursor, alive, false);
        }
    }

    /// Sets every cell on the line between two.
    pub(super) fn stroke(&mut self, from: Point, to: Point, alive: bool, is_new_step: bool) {
        if self.camera.zoom.scale() > 0 {
            return self.tell(format!(
                "Cells are too small to draw here: {} zooms in",
                self.keymap.label(Action::ZoomIn)
            ));
        }
        const LONGEST: i64 = 1 << 16;
        let from = if (to - from).distance() > LONGEST { to } else { from };
        let (span, steps) = (to - from, (to - from).distance().max(1));
        let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| {
            self.space().wrap(from + Point::new(along(span.x, step), along(span.y, step)))
        });
        let (line, none) = (Cells::from_points(line), Cells::default());
        if alive {
            self.draw(&none, &line, is_new_step)
        } else {
            self.draw(&line, &none, is_new_step)
        }
    }

    fn turn_in_place(&mut self, area: Rect, action: Action) -> Result<()> {
        let cells = self.scene.snapshot.board.cells_in(area);
        let turn =
            |cells: &Cells| Ok::<Cells, Error>(turned(&cells.moved(-area.corner())?, action));
        let Some(scene) = turn(&Cells::filled(area))?.bounds() else { return Ok(()) };
        let target = Rect::centred(scene.width, scene.height).moved(area.centre());
        if self.space().torus().is_some_and(|size| !size.holds(target)) {
            return Err(Error::invalid("Turned, the selection would not fit the torus"));
        }
        self.draw(&cells, &turn(&cells)?.moved(target.corner() - scene.corner())?, true);
        self.select(target);
        Ok(())
    }

    fn lift(&mut self, area: Rect) {
        let cells = self.scene.snapshot.board.cells_in(area);
        let Some(bounds) = cells.bounds() else {
            return self.tell("There are no cells in the selection");
        };
        self.set_tool(Tool::Cursor);
        self.mode =
            Mode::Stamp(Stamp { cells: cells.centred(), at: bounds.centre(), lifted: Some(cells) });
    }

    pub(super) fn paste_stamp(&mut self) {
        match self.clipboard.clone() {
            Some(cells) => self.float(cells),
            None => self.tell(format!(
                "Nothing has been copied: {} copies",
                self.keymap.label(Action::Copy)
            )),
        }
    }

    /// Lets centred `cells` float over the board.
    pub(super) fn float(&mut self, cells: Cells) {
        self.mode = Mode::Board;
        match (self.space().torus(), cells.bounds()) {
            (_, None) => self.tell("There are no cells to stamp"),
            (Some(size), Some(bounds))
                if !size.holds(bounds)
                    && !size.holds(Rect::centred(bounds.height, bounds.width)) =>
            {
                self.complain(&Error::invalid(format!(
                    "{}x{} does not fit the {size} torus",
                    bounds.width, bounds.height
                )));
            }
            _ => {
                self.pause();
                let at = self.editor.as_ref().map_or(self.camera.centre, |editor| editor.cursor);
                self.mode = Mode::Stamp(Stamp { cells, at, lifted: None });
            }
        }
    }

    pub(super) fn act_on_stamp(&mut self, action: Action) {
        let Mode::Stamp(stamp) = &mut self.mode else { return };
        let at = stamp.at;
        match action {
            Action::Cancel => self.mode = Mode::Board,
            Action::Rotate | Action::FlipAcross | Action::FlipOver => {
                stamp.cells = turned(&stamp.cells, action).centred()
            }
            Action::Move(direction) | Action::Leap(direction) => {
                let steps = if action == Action::Move(direction) { 1 } else { LEAP };
                let at = self.nudged(at, direction.offset().times(steps));
                self.move_stamp(at);
            }
            Action::Confirm | Action::StampAgain => self.drop_stamp(action == Action::StampAgain),
            _ => self.act_on_view(action),
        }
    }

    pub(super) fn move_stamp(&mut self, at: Point) {
        if let Mode::Stamp(stamp) = &mut self.mode {
            stamp.at = at;
            self.editor.iter_mut().for_each(|editor| editor.cursor = at);
        }
    }

    pub(super) fn drop_stamp(&mut self, keep: bool) {
        let Mode::Stamp(stamp) = std::mem::replace(&mut self.mode, Mode::Board) else { return };
        match stamp.cells.moved(stamp.at) {
            Ok(cells) => self.draw(&stamp.lifted.clone().unwrap_or_default(), &cells, true),
            Err(error) => self.complain(&error),
        }
        if self.notice.as_ref().is_some_and(|notice| notice.is_problem) {
            self.mode = Mode::Stamp(stamp);
        } else if keep {
            self.mode = Mode::Stamp(Stamp { lifted: None, ..stamp });
        }
    }
}

/// Somewhere near the origin: the caller puts it in its place.
fn turned(cells: &Cells, action: Action) -> Cells {
    match action {
        Action::Rotate => cells.transposed().mirrored(),
        Action::FlipOver => cells.transposed().mirrored().transposed(),
        _ => cells.mirrored(),
    }
}
