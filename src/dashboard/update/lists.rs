//! Moving through the census, and through a page of text.

use crate::analysis::Analysis;
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::simulation::inspector::Subject;
use crate::dashboard::state::{App, Mode, Page};
use crate::life::Cells;
use crate::life::count::grouped;

impl App {
    /// Shows one object of a census row, going on to the generation at which it is there.
    pub(super) fn visit_object(&mut self, row: usize, sighting: usize) {
        let is_there_from = self.timeline.findings().analysis.as_ref().map(Analysis::census_from);
        let (Some(entry), Some(from)) = (self.timeline.census().get(row), is_there_from) else {
            return self.tell("No objects are known to be left");
        };
        let generation = self.timeline.generation().max(from);
        let space = self.timeline.space();
        let place = space.confine(space.wrap(entry.place(sighting, generation).centre()));
        self.camera.visit(place);
        self.mode = Mode::Census { row, sighting };
        if generation > self.timeline.generation() {
            self.tell(format!(
                "Gone on to generation {}, where it has settled",
                grouped(generation)
            ));
        }
        self.pause_at(generation);
    }

    pub(super) fn act_in_census(&mut self, action: Action) {
        let Mode::Census { row, sighting } = self.mode else { return };
        let (rows, count) = (
            self.timeline.census().len().max(1),
            self.timeline.census().get(row).map_or(1, |entry| entry.count() as usize),
        );
        match action {
            Action::Cancel => self.mode = Mode::Board,
            Action::About => {
                let Some(entry) = self.timeline.census().get(row) else { return };
                let cells = Cells::from_points(entry.shape().iter().copied());
                self.mode.open_page(Page::Identity(Subject::Cells(cells)));
            }
            Action::Move(Direction::Down) => self.visit_object((row + 1) % rows, 0),
            Action::Move(Direction::Up) => self.visit_object((row + rows - 1) % rows, 0),
            Action::Move(Direction::Right) | Action::Confirm => {
                self.visit_object(row, (sighting + 1) % count)
            }
            Action::Move(Direction::Left) => self.visit_object(row, (sighting + count - 1) % count),
            _ => {}
        }
    }

    pub(super) fn act_on_page(&mut self, action: Action) {
        let rows = i64::from(self.layout.page().height.saturating_sub(2));
        match action {
            Action::Cancel | Action::Confirm | Action::About => self.mode.close_page(),
            Action::Copy => self.copy_apgcode(),
            Action::Move(direction) => {
                self.scroll_page(direction.offset().y + direction.offset().x * rows)
            }
            Action::Leap(direction) => self.scroll_page(direction.offset().y * rows),
            _ => {}
        }
    }

    pub(super) fn scroll_page(&mut self, rows: i64) {
        if let Some(scroll) = self.mode.scroll_mut() {
            *scroll = scroll.saturating_add_signed(rows as isize);
        }
    }

    /// Only drawing a page tells how long it is.
    pub fn limit_scroll(&mut self, furthest: usize) {
        if let Some(scroll) = self.mode.scroll_mut() {
            *scroll = furthest.min(*scroll);
        }
    }
}
