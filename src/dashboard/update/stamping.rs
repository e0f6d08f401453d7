//! Floating a stamp, changing it and dropping it.

use std::sync::Arc;

use super::editing::{LEAP, way_to_turn};
use crate::dashboard::input::Action;
use crate::dashboard::simulation::inspector::Subject;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::state::{App, Mode, Page, Purpose, SeedUse, Stamp, Tool, UndoAs};
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Error, MemoryUse, Point, Rect};
use crate::seed::{MOVED_TO_THE_PLANE, Start};

impl App {
    pub(super) fn lift(&mut self, area: Rect) {
        let cells = self.timeline.snapshot().board.cells_in(area);
        let Some(bounds) = cells.bounds() else {
            return self.tell("There are no cells in the selection");
        };
        self.set_tool(Tool::Cursor);
        self.mode = Mode::Stamp(Stamp::new(cells.centred(), bounds.centre(), Some(cells)));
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

    /// Text that can't be read is not lost: the seed box can recall it.
    pub(super) fn paste_as_a_stamp(&mut self, text: String) {
        let text: Arc<str> = text.into();
        self.seed_box.remember(text.clone());
        let request = self.request_for_text(text, Default::default());
        self.jobs.load(request, Purpose::Use(SeedUse::Stamp));
    }

    pub(super) fn float_seed(&mut self, seed: &Start) {
        let (cells, own_rule) = (seed.snapshot.board.unwrapped_cells(), &seed.snapshot.rule);
        let rule = &self.timeline.snapshot().rule;
        self.float(
            if own_rule.has_marks() { rule.adopt(&cells, own_rule) } else { cells }.centred(),
        );
        // What is said of the seed's own universe is nothing to a stamp.
        let warnings: Vec<&str> = seed
            .warnings
            .iter()
            .map(String::as_str)
            .filter(|it| !it.ends_with(MOVED_TO_THE_PLANE))
            .collect();
        if !warnings.is_empty() && matches!(self.mode, Mode::Stamp(_)) {
            self.tell(warnings.join("; "));
        }
    }

    /// Lets centred `cells` float over the board.
    fn float(&mut self, cells: Cells) {
        if let Err(error) = self.timeline.snapshot().rule.check_has_states_of(&cells) {
            return self.complain(&error);
        }
        let space = self.timeline.space();
        match cells.bounds() {
            None => self.tell("There are no cells to stamp"),
            Some(bounds)
                if !space.has_room_for(bounds)
                    && !space.has_room_for(Rect::centred(bounds.height, bounds.width)) =>
            {
                let Rect { width, height, .. } = bounds;
                self.complain(&Error::invalid(format!(
                    "{width}x{height} does not fit the {space}"
                )));
            }
            _ => {
                self.pause();
                self.camera.stop_following();
                let at = self.editor.as_ref().map_or(self.camera.centre(), |editor| editor.cursor);
                self.mode = Mode::Stamp(Stamp::new(cells, space.confine(at), None));
            }
        }
    }

    pub(super) fn act_on_stamp(&mut self, action: Action) {
        let Mode::Stamp(stamp) = &mut self.mode else { return };
        let at = stamp.at;
        match action {
            Action::Cancel => {
                self.mode = Mode::Board;
                self.jobs.cancel_load();
            }
            Action::Rotate | Action::FlipAcross | Action::FlipOver => {
                let way = way_to_turn(stamp.cells(), action, &self.timeline.snapshot().rule);
                if let Err(error) = way.and_then(|way| stamp.turn(way)) {
                    self.complain(&error);
                }
                // A phase that is on its way was worked out from the cells as they were.
                if let Some(Purpose::Phase(phase)) = self.jobs.loading() {
                    self.ask_for_phase(phase);
                }
            }
            Action::Step | Action::StepBack => {
                let phase = match self.jobs.loading() {
                    Some(Purpose::Phase(on_its_way)) => on_its_way,
                    _ => stamp.phase(),
                };
                self.ask_for_phase(if action == Action::Step { phase + 1 } else { phase - 1 });
            }
            Action::About => {
                let subject = Subject::Cells(stamp.cells().clone());
                self.mode.open_page(Page::Identity(subject));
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

    fn ask_for_phase(&mut self, phase: i64) {
        let Mode::Stamp(stamp) = &self.mode else { return };
        let alone = Snapshot {
            board: Board::Plane(stamp.first_cells().clone()),
            rule: self.timeline.snapshot().rule.clone(),
            generation: 0,
        };
        let resources = self.settings.resources().share(MemoryUse::SideShow);
        self.jobs.load(Load::Phase(alone, phase, resources), Purpose::Phase(phase));
    }

    pub(super) fn receive_phase(&mut self, phase: i64, cells: &Cells) {
        let Mode::Stamp(stamp) = &mut self.mode else { return };
        if cells.is_empty() {
            return self.tell("One more step, and the stamp would have died out");
        }
        match stamp.set_phase(phase, cells).map(|()| stamp.at) {
            Ok(at) => {
                let at = self.nudged(at, Point::ORIGIN);
                self.move_stamp(at);
            }
            Err(error) => self.complain(&error),
        }
    }

    pub(super) fn move_stamp(&mut self, at: Point) {
        if let Mode::Stamp(stamp) = &mut self.mode {
            let at = self.timeline.space().confine(at);
            stamp.at = at;
            self.editor.iter_mut().for_each(|editor| editor.cursor = at);
        }
    }

    pub(super) fn drop_stamp(&mut self, keep: bool) {
        let Mode::Stamp(mut stamp) = std::mem::replace(&mut self.mode, Mode::Board) else { return };
        let lifted = stamp.lifted.clone().unwrap_or_default();
        let cells = stamp.cells().moved(stamp.at).inspect_err(|error| self.complain(error));
        let cells = cells.map(|cells| self.timeline.snapshot().landing(cells, &lifted));
        if !cells.is_ok_and(|cells| self.draw(&lifted, &cells, UndoAs::NewStep)) {
            self.mode = Mode::Stamp(stamp);
        } else if keep {
            stamp.lifted = None;
            self.mode = Mode::Stamp(stamp);
        }
    }
}
