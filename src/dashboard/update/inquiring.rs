//! Keeping the inspector's question in step with what is on the screen.

use crate::dashboard::simulation::inspector::{Inquiry, Subject, Topic};
use crate::dashboard::state::{App, Asked, Effect, Mode, Page};
use crate::life::{Point, Rect};

/// The cursor points at a live cell that is this near to it, such as the rim of a pond.
const POINTING_REACH: i64 = 2;

impl App {
    /// With no selection and no cell near the cursor, the question is about the whole board.
    pub(super) fn identify_in_editor(&mut self, cursor: Point, selection: Option<Rect>) {
        let board = &self.timeline.snapshot().board;
        let pointed_at = || {
            let cell = board.live_cell_near(cursor)?;
            ((cell - cursor).distance() <= POINTING_REACH).then_some(Subject::ObjectAt(cell))
        };
        let subject = selection.map(Subject::Area).or_else(pointed_at);
        self.mode.open_page(subject.map_or(Page::About, Page::Identity));
    }

    /// Asks anew if the stamp, the page or the board under them has changed.
    pub(super) fn refresh_inquiry(&mut self) {
        let topic = match (&self.mode, self.mode.behind_any_page()) {
            _ if self.timeline.is_restoring() => None,
            (Mode::Page { page: Page::Identity(subject), .. }, _) => {
                Some(Topic::Identity(subject.clone()))
            }
            (_, Mode::Stamp(stamp)) => Some(Topic::Drop {
                lifted: stamp.lifted.clone().unwrap_or_default(),
                cells: stamp.cells().clone(),
                at: stamp.at,
            }),
            _ => None,
        };
        let wanted = topic.map(|topic| Asked {
            keyframe: self.timeline.findings().keyframe.clone(),
            generation: self.timeline.generation(),
            topic,
        });
        if wanted.as_ref() != self.inquiries.asked() {
            let present = self.timeline.snapshot().clone();
            let inquiry =
                wanted.as_ref().map(|asked| Inquiry { present, topic: asked.topic.clone() });
            self.inquiries.replace(wanted, self.jobs.inquire(inquiry));
        }
    }

    pub(super) fn copy_apgcode(&mut self) {
        if let Some(apgcode) = self.apgcode_on_the_page().map(str::to_owned) {
            self.jobs.ask(Effect::Copy(apgcode.into_bytes()));
            self.tell("Offered the apgcode to the terminal's clipboard");
        }
    }
}
