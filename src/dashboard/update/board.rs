//! The keys of the board itself.

use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::state::{App, Page, Purpose, Question, SeedUse, UndoOrRedo};
use crate::life::Space;

/// A pan key moves the view by one part in this many of the board.
const PAN_PARTS: usize = 12;
const FAR_PAN_PARTS: usize = 2;

impl App {
    pub(super) fn act_on_board(&mut self, action: Action) {
        match action {
            Action::RunOrPause if self.playback.is_running() => self.pause(),
            Action::RunOrPause => self.playback.run(self.now),
            Action::Step => self.pause_at(self.timeline.intended_generation() + 1),
            Action::StepBack => self.step_back(),
            Action::Faster => self.playback.set_speed(self.playback.speed().faster()),
            Action::Slower => self.playback.set_speed(self.playback.speed().slower()),
            Action::Restart => self.restart(),
            Action::Cancel => self.cancel_work(),

            Action::TypeSeed => self.open_seed_box(),
            Action::TypeCell => self.paste_seed("(".into()),
            Action::Browse => self.open_browser(),
            Action::NewSoup => self.new_soup(false, Purpose::Use(SeedUse::Start)),
            Action::FullSoup => self.new_soup(true, Purpose::Use(SeedUse::Start)),
            Action::EmptyBoard => self.empty_board(),
            Action::SwitchUniverse if self.timeline.space() == Space::Plane => {
                self.change_universe(self.timeline.run().home.last_bounded);
            }
            Action::SwitchUniverse => self.change_universe(BoardChoice::PLANE),
            Action::RerunOnPlane => self.rerun_on_plane(),

            Action::GoTo => self.ask(Question::Generation),
            Action::TorusSize => self.ask(Question::TorusSize),
            Action::Edges => self.ask(Question::Edges),
            Action::Rule => self.open_rule_picker(),
            Action::NearbyRule => self.try_a_nearby_rule(),
            Action::Save => self.ask(Question::FileName),
            Action::Copy => self.copy_board(),
            Action::Paste => self.paste_stamp(),
            Action::Edit => self.open_editor(),
            Action::Census => self.visit_object(0, 0),
            Action::Hunt => self.open_hunt(),
            Action::About => self.mode.open_page(Page::About),

            Action::Move(direction) => self.pan(direction, PAN_PARTS),
            Action::Leap(direction) => self.pan(direction, FAR_PAN_PARTS),
            Action::Fit => self.fit(),
            Action::Follow => self.toggle_following(),
            Action::Colouring => self.next_colouring(),
            Action::Theme => self.next_theme(),
            _ => self.act_on_view(action),
        }
    }

    /// The keys that work while a stamp is floating too.
    pub(super) fn act_on_view(&mut self, action: Action) {
        match action {
            Action::ZoomIn => self.zoom(1),
            Action::ZoomOut => self.zoom(-1),
            Action::Undo => _ = self.undo_or_redo(UndoOrRedo::Undo),
            Action::Redo => _ = self.undo_or_redo(UndoOrRedo::Redo),
            Action::BoardOnly => self.set_board_only(!self.layout.is_board_only),
            _ => {}
        }
    }

    fn cancel_work(&mut self) {
        let is_slow_frame = self.timeline.pending().is_some_and(|frame| frame.reached.is_some());
        if self.jobs.loading().is_some() || self.is_jumping() || is_slow_frame {
            self.jobs.cancel_load();
            self.pause();
            self.tell("Cancelled");
        } else if self.layout.is_board_only {
            self.set_board_only(false);
        } else if self.watch().is_some() {
            self.open_hunt();
        }
    }
}
