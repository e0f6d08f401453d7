//! The cursor and selections.

use crate::dashboard::input::Action;
use crate::dashboard::state::{App, Editor, Tool, UndoAs};
use crate::life::{Cells, Error, Point, Rect, Result, Rule, Space, Symmetry};

/// In cells, for the keys that move far.
pub const LEAP: i64 = 8;
/// A drag can jump further than this, when the view has moved under it, and then draws no line.
const LONGEST_STROKE: i64 = 1 << 16;
/// The cursor starts in the middle of the view if a live cell is this near to it.
const NEAR: i64 = 2;

impl App {
    pub(super) fn open_editor(&mut self) {
        self.pause();
        self.camera.stop_following();
        let before = self.camera;
        self.camera.set_close_up(true);
        let (scene, board) = (self.timeline.scene(), self.layout.board);
        self.camera.find_the_cells(&before, scene, board);
        let centre = self.timeline.space().confine(self.camera.centre());
        let nearest = scene.snapshot.board.live_cell_near(centre).filter(|&cell| {
            let is_in_view = self.camera.shows(Rect::new(cell, 1, 1), self.timeline.space(), board);
            is_in_view && (cell - centre).distance() > NEAR
        });
        self.editor = Some(Editor { cursor: nearest.unwrap_or(centre), tool: Tool::Cursor });
    }

    fn close_editor(&mut self) {
        self.editor = None;
        self.adjust_close_up();
    }

    pub(super) fn act_in_editor(&mut self, action: Action) {
        let Some(&Editor { cursor, tool }) = self.editor.as_ref() else { return };
        let selection = self.selection();
        let area = selection.unwrap_or(Rect::new(cursor, 1, 1));
        match action {
            Action::Cancel if tool != Tool::Cursor => self.set_tool(Tool::Cursor),
            Action::Cancel | Action::Edit => self.close_editor(),
            Action::Confirm => {
                self.close_editor();
                self.keep_a_few_cells_large();
                self.playback.run(self.now);
            }
            Action::Move(direction) => self.move_cursor(direction.offset()),
            Action::Leap(direction) => self.move_cursor(direction.offset().times(LEAP)),
            Action::Toggle => {
                let is_drawn = self.timeline.snapshot().board.state(cursor) == self.pen_state();
                self.stroke(cursor, cursor, !is_drawn, UndoAs::NewStep);
            }
            Action::NextState | Action::PreviousState => {
                let (state, highest) =
                    (u16::from(self.pen_state()), self.timeline.snapshot().rule.states() - 1);
                let step = if action == Action::NextState { 1 } else { highest - 1 };
                self.chosen_state = ((state - 1 + step) % highest + 1) as u8;
            }
            Action::Pen | Action::Eraser => {
                let alive = action == Action::Pen;
                let pen = Tool::Pen { alive };
                let is_down = tool != pen && self.stroke(cursor, cursor, alive, UndoAs::NewStep);
                self.set_tool(if is_down { pen } else { Tool::Cursor });
            }
            Action::Select => self.set_tool(if selection.is_some() {
                Tool::Cursor
            } else {
                Tool::Selection { anchor: cursor }
            }),
            Action::SelectAll => {
                self.timeline.scene().bounds.into_iter().for_each(|bounds| self.select(bounds));
            }
            Action::Step | Action::StepBack if selection.is_some() => {
                self.lift(area);
                self.act_on_stamp(action);
            }
            Action::About => self.identify_in_editor(cursor, selection),
            Action::Copy if selection.is_none() => self.act_on_board(action),
            Action::Copy | Action::Cut | Action::Clear => {
                let cells = self.timeline.snapshot().board.cells_in(area);
                if action != Action::Copy {
                    self.draw(&cells, &Cells::default(), UndoAs::NewStep);
                }
                if action != Action::Clear {
                    self.copy(&cells, Space::Plane);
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
    pub(super) fn nudged(&mut self, place: Point, pixels: Point) -> Point {
        let place = self.timeline.space().confine(self.camera.moved_by_pixels(place, pixels));
        self.camera.reveal(place, self.timeline.space(), self.layout.board);
        place
    }

    fn move_cursor(&mut self, by: Point) {
        let Some(&Editor { cursor: from, tool }) = self.editor.as_ref() else { return };
        let cursor = self.nudged(from, by);
        self.editor = Some(Editor { cursor, tool });
        if let Tool::Pen { alive } = tool {
            self.stroke(from, cursor, alive, UndoAs::PartOfLastStep);
        }
    }

    /// Sets every cell on the line between two. Returns whether it could.
    pub(super) fn stroke(&mut self, from: Point, to: Point, alive: bool, undo: UndoAs) -> bool {
        if self.camera.zoom().scale() > 0 {
            let key = self.keymap.label(Action::ZoomIn);
            self.tell(format!("Cells are too small to draw here: {key} zooms in"));
            return false;
        }
        let from = if (to - from).distance() > LONGEST_STROKE { to } else { from };
        let (span, steps) = (to - from, (to - from).distance().max(1));
        // `length * step / steps`, rounded to the nearest cell.
        let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
        let line = (0..=steps).map(|step| {
            self.timeline.space().wrap(from + Point::new(along(span.x, step), along(span.y, step)))
        });
        let line = Cells::from_points(line.filter(|&cell| self.timeline.space().has(cell)));
        let line = line.all_in_state(self.pen_state());
        if line.is_empty() {
            return false;
        }
        let none = Cells::default();
        if alive { self.draw(&none, &line, undo) } else { self.draw(&line, &none, undo) }
    }

    /// Kills some cells and then brings others to life. Returns whether it could.
    pub(super) fn draw(&mut self, killed: &Cells, born: &Cells, undo: UndoAs) -> bool {
        if self.timeline.is_restoring() {
            return false;
        }
        // A board that is being loaded would replace the edit, or lack it.
        self.jobs.cancel_load();
        self.playback.pause();
        self.timeline
            .edit(killed, born, undo, self.camera)
            .inspect_err(|error| self.complain(error))
            .is_ok()
    }

    fn turn_in_place(&mut self, area: Rect, action: Action) -> Result<()> {
        let cells = self.timeline.snapshot().board.cells_in(area);
        let way = way_to_turn(&cells, action, &self.timeline.snapshot().rule)?;
        let cells_in_place = cells.moved(-area.corner())?;
        let turned = cells_in_place.turned(way);
        // A rectangle of hexagons is no rectangle once it is turned, so there the cells give the outline.
        let outline = match way.keeps_squares() {
            true => Cells::filled(area).moved(-area.corner())?.turned(way).bounds(),
            false => turned.bounds(),
        };
        let Some(outline) = outline else { return Ok(()) };
        let target = Rect::centred(outline.width, outline.height).moved(area.centre());
        let space = self.timeline.space();
        if space.check_holds(target).is_err() {
            return Err(Error::invalid(format!("Turned, the selection would not fit the {space}")));
        }
        self.draw(&cells, &turned.moved(target.corner() - outline.corner())?, UndoAs::NewStep);
        self.select(target);
        Ok(())
    }
}

/// The symmetry of the rule's own grid that `action` stands for.
pub fn way_to_turn(cells: &Cells, action: Action, rule: &Rule) -> Result<Symmetry> {
    /// Hexagons are turned one by one, while the screen waits.
    const MOST_HEXAGONS: u128 = 1 << 22;
    let is_of_hexagons = rule.is_on_hexagons();
    if is_of_hexagons && cells.population() > MOST_HEXAGONS {
        return Err(Error::limit("That is too many cells to turn on a honeycomb"));
    }
    Ok(match action {
        Action::Rotate => Symmetry::turn(is_of_hexagons),
        Action::FlipOver => Symmetry::flip_over(is_of_hexagons),
        _ => Symmetry::flip_across(is_of_hexagons),
    })
}
