//! The keys of the board itself.

use crate::config::BoardChoice;
use crate::dashboard::input::{Action, Direction};
use crate::dashboard::layout::ScreenLayout;
use crate::dashboard::simulation::Pace;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::state::{App, Effect, Mode, Page, Purpose, Question, Zoom};
use crate::engine::Snapshot;
use crate::format::Format;
use crate::life::count::counted;
use crate::life::text::name_key;
use crate::life::{Cells, Error, Pattern, Point, Space};
use crate::picture::{Colouring, THEMES};

/// Terminals refuse more than a few hundred KiB by OSC 52.
const MOST_COPIED_CELLS: u128 = 200_000;
/// For more, macrocell is the format to offer.
const MOST_RLE_CELLS: u128 = 1 << 26;

impl App {
    pub(super) fn act_on_board(&mut self, action: Action) {
        match action {
            Action::RunOrPause if self.playback.is_running() => self.pause(),
            Action::RunOrPause => self.playback.run(self.now),
            Action::Step => self.pause_at(self.intended_generation() + 1),
            Action::StepBack => self.step_back(),
            Action::Faster => self.playback.set_speed(self.playback.speed.faster()),
            Action::Slower => self.playback.set_speed(self.playback.speed.slower()),
            Action::Restart => self.restart(),
            Action::Cancel => self.cancel_work(),

            Action::TypeSeed => self.open_seed_box(),
            Action::TypeCell => self.paste_seed("(".into()),
            Action::Browse => self.open_browser(),
            Action::NewSoup => self.new_soup(None, true),
            Action::FullSoup => self.new_soup(
                Some(self.placement().space.torus().unwrap_or(self.layout.window())),
                true,
            ),
            Action::EmptyBoard => self.empty_board(),
            Action::SwitchUniverse if self.space() == Space::Plane => {
                self.change_universe(self.torus)
            }
            Action::SwitchUniverse => self.change_universe(BoardChoice::Fixed(Space::Plane)),
            Action::RerunOnPlane => self.rerun_on_plane(),

            Action::GoTo => self.ask(Question::Generation),
            Action::TorusSize => self.ask(Question::TorusSize),
            Action::Rule => self.ask(Question::Rule),
            Action::Save => self.ask(Question::FileName),
            Action::Copy => self.copy_board(),
            Action::Paste => self.paste_stamp(),
            Action::Edit => self.open_editor(),
            Action::Census => self.visit_object(0, 0),
            Action::About => self.mode = Mode::Page { page: Page::About, scroll: 0 },

            Action::Move(direction) => self.pan(direction, 12),
            Action::Leap(direction) => self.pan(direction, 2),
            Action::Fit => self.camera.fit(&self.scene, Zoom::LARGE, self.layout.board),
            Action::Follow => {
                self.camera.following =
                    self.camera.following.xor(Some(self.camera.zoom.max(Zoom::HALF_BLOCKS)));
                self.camera.follow(&self.scene, self.layout.board);
            }
            Action::Colouring => self.next_colouring(),
            Action::Theme => self.next_theme(),
            _ => self.act_on_view(action),
        }
    }

    /// The keys that work while a stamp is floating too.
    pub(super) fn act_on_view(&mut self, action: Action) {
        match action {
            Action::ZoomIn => self.camera.zoom_by(1, None, self.space(), self.layout.board),
            Action::ZoomOut => self.camera.zoom_by(-1, None, self.space(), self.layout.board),
            Action::Undo => self.undo_or_redo(true),
            Action::Redo => self.undo_or_redo(false),
            Action::BoardOnly => self.set_board_only(!self.board_only),
            _ => {}
        }
    }

    fn set_board_only(&mut self, board_only: bool) {
        self.board_only = board_only;
        self.layout =
            ScreenLayout::new(self.layout.screen.width, self.layout.screen.height, board_only);
        if board_only {
            self.tell(format!("{} brings the panes back", self.keymap.label(Action::BoardOnly)));
        }
    }

    fn cancel_work(&mut self) {
        if self.loading.is_some()
            || self
                .playback
                .pending
                .is_some_and(|pending| pending.pace == Pace::Exact || pending.reached.is_some())
        {
            self.loading = None;
            self.pause();
            self.tell("Cancelled");
        } else if self.board_only {
            self.set_board_only(false);
        }
    }

    /// By one part in `parts` of the board.
    fn pan(&mut self, direction: Direction, parts: usize) {
        let (view, offset) = (self.camera.view(self.layout.board), direction.offset());
        let step = |side: usize| (side / parts).max(1) as i64;
        self.camera.pan(Point::new(offset.x * step(view.width), offset.y * step(view.height)));
    }

    fn next_colouring(&mut self) {
        let all = Colouring::ALL;
        let next = all
            .iter()
            .position(|(_, colouring)| *colouring == self.settings.colouring)
            .map_or(0, |at| (at + 1) % all.len());
        self.settings.colouring = all[next].1;
        self.adjust_close_up();
        self.tell(match all[next].1 {
            Colouring::Age => "Coloured by age",
            Colouring::Changes => "Changes: + was just born, x has just died",
            Colouring::Plain => "Plain cells",
        });
    }

    pub(super) fn adjust_close_up(&mut self) {
        let marks_changes =
            self.settings.colouring == Colouring::Changes && self.camera.zoom >= Zoom::HALF_BLOCKS;
        self.camera.set_close_up(self.editor.is_some() || marks_changes);
    }

    fn next_theme(&mut self) {
        let next = THEMES
            .iter()
            .position(|theme| theme.name == self.settings.theme.name)
            .map_or(0, |at| (at + 1) % THEMES.len());
        self.settings.theme = THEMES[next];
        self.tell(format!("Theme: {}", THEMES[next].name));
    }

    pub(super) fn change_universe(&mut self, choice: BoardChoice) {
        let space = choice.space(self.layout.window());
        let purpose = Purpose::ChangeUniverse { fills_window: choice == BoardChoice::Window };
        self.load(
            Load::Move(self.scene.snapshot.clone(), space, self.settings.resources()),
            purpose,
        );
    }

    fn rerun_on_plane(&mut self) {
        if self.space() == Space::Plane {
            return self.tell("This is the plane already");
        }
        let seed = Snapshot::clone(&self.findings.keyframe);
        self.load(Load::Move(seed, Space::Plane, self.settings.resources()), Purpose::Rerun);
    }

    fn copy_board(&mut self) {
        if self.scene.population > MOST_COPIED_CELLS {
            return self.complain(&too_many_to_copy());
        }
        self.copy(&self.scene.snapshot.to_pattern(self.run.description.clone()));
    }

    /// To the terminal's clipboard as RLE, and to the dashboard's own for stamping.
    pub(super) fn copy(&mut self, pattern: &Pattern) {
        self.clipboard = Some(Cells::centred(&pattern.cells));
        let mut text = Vec::new();
        let written = if pattern.population() > MOST_COPIED_CELLS {
            Err(too_many_to_copy())
        } else {
            pattern.write(Format::Rle, &mut text)
        };
        match written {
            Ok(()) => {
                self.effects.push(Effect::Copy(text));
                self.tell(format!(
                    "Copied {} as RLE; {} stamps them",
                    counted(pattern.population(), "cell"),
                    self.keymap.label(Action::Paste)
                ));
            }
            Err(error) => self.complain(&error),
        }
    }

    /// A name to offer for a file, from the pattern's own.
    pub(super) fn file_name(&self) -> String {
        let name = self.run.description.name().unwrap_or("pattern");
        let words = name
            .split('.')
            .next()
            .unwrap_or(name)
            .split([' ', ':', '-', '_'])
            .map(name_key)
            .filter(|word| !word.is_empty());
        let words: Vec<String> = words.take(4).chain([self.generation().to_string()]).collect();
        format!(
            "{}.{}",
            words.join("-"),
            if self.scene.population > MOST_RLE_CELLS { "mc" } else { "rle" }
        )
    }
}

fn too_many_to_copy() -> Error {
    Error::limit(format!(
        "A terminal's clipboard takes at most {}: save a file instead",
        counted(MOST_COPIED_CELLS, "cell")
    ))
}
