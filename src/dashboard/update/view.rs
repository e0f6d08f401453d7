//! Changing how the run is looked at: the camera, the colours and the panes.

use crate::dashboard::input::{Action, Direction};
use crate::dashboard::layout::ScreenLayout;
use crate::dashboard::state::{App, Camera, Mode};
use crate::dashboard::zoom::Zoom;
use crate::life::Point;
use crate::picture::{Colouring, THEMES};
use crate::seed::SeedKind;

impl App {
    /// Takes the best first look at a new board. If the user asked for following, that goes on.
    pub(super) fn look_afresh(&mut self) {
        let was_following = self.camera.is_following_on_request();
        let kind = self.timeline.run().seed.kind;
        self.camera = Camera::framing(self.timeline.scene(), kind, self.layout.board);
        if was_following {
            self.start_following();
        }
        self.adjust_close_up();
    }

    /// For a drawing that is about to run, which would otherwise shrink to a speck.
    pub(super) fn keep_a_few_cells_large(&mut self) {
        let close = Camera::framing(self.timeline.scene(), SeedKind::Own, self.layout.board);
        if close.is_following() && close.zoom() > self.camera.zoom() {
            self.camera = close;
        }
    }

    /// By one part in `parts` of the board.
    pub(super) fn pan(&mut self, direction: Direction, parts: usize) {
        let (view, offset) = (self.camera.view(self.layout.board), direction.offset());
        let step = |side: usize| (side / parts).max(1) as i64;
        self.camera.pan(Point::new(offset.x * step(view.width), offset.y * step(view.height)));
    }

    /// Zooms in on what is being worked on: the stamp, the cursor, or else the cells.
    pub(super) fn zoom(&mut self, steps: i32) {
        let (before, space, board) = (self.camera, self.timeline.space(), self.layout.board);
        self.camera.zoom_by(steps, space, board);
        match (&self.mode, &self.editor) {
            (Mode::Stamp(stamp), _) => self.camera.reveal(stamp.at, space, board),
            (_, Some(editor)) => self.camera.reveal(editor.cursor, space, board),
            _ => self.camera.find_the_cells(&before, self.timeline.scene(), board),
        }
    }

    pub(super) fn fit(&mut self) {
        self.camera.fit(self.timeline.scene(), self.layout.board);
        if self.camera.is_fitted_to_the_core() {
            let key = self.keymap.label(Action::Fit);
            self.tell(format!("{key} again takes in the escaping spaceships"));
        }
    }

    pub(super) fn toggle_following(&mut self) {
        if self.camera.is_following() {
            self.camera.stop_following()
        } else {
            self.start_following()
        }
    }

    fn start_following(&mut self) {
        let closest = self.camera.zoom().max(Zoom::HALF_BLOCKS);
        self.camera.start_following(closest, self.timeline.scene(), self.layout.board);
    }

    pub(super) fn next_colouring(&mut self) {
        let all = Colouring::ALL.map(|(_, colouring)| colouring);
        self.settings.colouring =
            following(&all, |colouring| *colouring == self.settings.colouring);
        self.adjust_close_up();
        self.tell(match self.settings.colouring {
            Colouring::Age => "Coloured by age",
            Colouring::Changes => "The last step: who was born, and who died",
            Colouring::Next => "The next step: digits count live neighbours",
            Colouring::Plain => "Plain cells",
        });
    }

    pub(super) fn next_theme(&mut self) {
        self.settings.theme = following(&THEMES, |theme| theme.name == self.settings.theme.name);
        self.tell(format!("Theme: {}", self.settings.theme.name));
    }

    /// Goes close enough for the editor or for marks on the cells, and back when neither needs it.
    pub(super) fn adjust_close_up(&mut self) {
        let before = self.camera;
        let has_marks = match self.settings.colouring {
            Colouring::Next => true,
            Colouring::Changes => before.zoom() >= Zoom::HALF_BLOCKS,
            Colouring::Age | Colouring::Plain => false,
        };
        self.camera.set_close_up(self.editor.is_some() || has_marks);
        if self.camera.zoom() > before.zoom() {
            self.camera.find_the_cells(&before, self.timeline.scene(), self.layout.board);
        }
    }

    pub(super) fn set_board_only(&mut self, is_board_only: bool) {
        let screen = self.layout.screen;
        self.layout = ScreenLayout::new(screen.width, screen.height, is_board_only);
        self.fill_window();
        if is_board_only {
            self.tell(format!("{} brings the panes back", self.keymap.label(Action::BoardOnly)));
        }
    }
}

/// The item after the current one, going round.
fn following<T: Copy>(items: &[T], is_current: impl Fn(&T) -> bool) -> T {
    items[items.iter().position(is_current).map_or(0, |at| (at + 1) % items.len())]
}
