//! The seed box, and boards that come from the loader.

use tui_input::InputRequest;

use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::loader::{Load, Loaded};
use crate::dashboard::simulation::{Scene, Ticket};
use crate::dashboard::state::{App, Camera, Effect, Field, Mode, Preview, Problem, Purpose};
use crate::life::{Pattern, Result, Size, Space, count};
use crate::seed::{Placement, Seed, Start};

impl App {
    pub(super) fn placement(&self) -> Placement {
        let window = self.layout.window();
        let space = if self.run.fills_window { Space::Torus(window) } else { self.space() };
        Placement {
            rule: self.scene.snapshot.rule.clone(),
            ..self.settings.placement(space, Some(window))
        }
    }

    pub(super) fn load(&mut self, request: Load, purpose: Purpose) {
        let ticket = self.new_ticket();
        self.loading = Some((ticket, purpose));
        self.effects.push(Effect::Load(ticket, request.into()));
    }

    pub(super) fn start_seed(&mut self, seed: Seed, can_undo: bool) {
        self.load(Load::Seed(seed, self.placement()), Purpose::Start { can_undo });
    }

    pub(super) fn new_soup(&mut self, size: Option<Size>, can_undo: bool) {
        self.start_seed(Seed::random_soup(size), can_undo);
    }

    pub(super) fn empty_board(&mut self) {
        match self.placement().place(&Seed::Pattern { pattern: Pattern::default(), source: None }) {
            Ok(start) => {
                self.mark_undo();
                self.start(&start, Scene::of(start.snapshot.clone()), None);
                self.open_editor();
            }
            Err(error) => self.complain(&error),
        }
    }

    /// The last run's count is not meant for the next seed.
    fn focus_seed(&mut self) {
        if !self.is_typing_seed() {
            self.seed_box.generations = Field::default();
        }
        self.mode = Mode::Seed;
    }

    pub(super) fn open_seed_box(&mut self) {
        self.focus_seed();
        self.seed_box.seed.is_selected = true;
        self.seed_box.end_recall();
        self.refresh_preview();
    }

    pub(super) fn paste_seed(&mut self, text: String) {
        if matches!(self.mode, Mode::Seed)
            && self.seed_box.pasted.is_none()
            && Field::can_hold(&text)
        {
            self.seed_box.seed.paste(&text);
        } else {
            self.seed_box.set_text(text.into());
        }
        self.focus_seed();
        self.seed_box.end_recall();
        self.refresh_preview();
    }

    pub(super) fn edit_seed(&mut self, request: InputRequest) {
        use InputRequest::{
            DeleteLine, DeleteNextChar, DeletePrevChar, GoToEnd, GoToNextChar, InsertChar,
        };
        let seed = &self.seed_box.seed;
        let is_at_end = seed.input.cursor() == seed.text().chars().count();
        if matches!(request, GoToNextChar | GoToEnd) && is_at_end && self.accept_completion() {
            return;
        }
        let drops_paste =
            matches!(request, InsertChar(_) | DeletePrevChar | DeleteNextChar | DeleteLine)
                && self.seed_box.pasted.take().is_some();
        if self.seed_box.seed.edit(request) || drops_paste {
            self.seed_box.end_recall();
            self.refresh_preview();
        }
    }

    fn accept_completion(&mut self) -> bool {
        let Some(whole) = self.seed_box.completion.take() else { return false };
        self.seed_box.set_text(whole.into());
        self.refresh_preview();
        true
    }

    pub(super) fn act_in_seed_box(&mut self, action: Action) {
        match action {
            Action::Cancel => self.close_seed_box(),
            Action::Confirm | Action::Stamp => self.submit(action == Action::Stamp),
            Action::Previous | Action::Next => {
                self.mode = Mode::Seed;
                self.seed_box.recall(action == Action::Previous);
                self.refresh_preview();
            }
            Action::NextField if matches!(self.mode, Mode::Generations) => self.mode = Mode::Seed,
            Action::NextField if self.seed_box.problem.is_some() && self.accept_completion() => {}
            Action::NextField => self.focus_generations(),
            _ => {}
        }
    }

    pub(super) fn focus_generations(&mut self) {
        self.mode = Mode::Generations;
        self.seed_box.generations.is_selected = true;
    }

    pub(super) fn close_seed_box(&mut self) {
        (self.mode, self.loading) = (Mode::Board, None);
        (self.seed_box.preview, self.seed_box.problem, self.seed_box.completion) =
            (None, None, None);
    }

    fn refresh_preview(&mut self) {
        let text = self.seed_box.text();
        self.seed_box.completion = None;
        if text.trim().is_empty() {
            (self.seed_box.preview, self.seed_box.problem, self.loading) = (None, None, None);
        } else {
            self.load(Load::Text(text, self.placement()), Purpose::Preview);
        }
    }

    fn generations_typed(&self) -> Result<Option<u64>> {
        Some(self.seed_box.generations.text().trim())
            .filter(|text| !text.is_empty())
            .map(count::parse)
            .transpose()
    }

    fn submit(&mut self, as_stamp: bool) {
        let generations = match self.generations_typed() {
            Ok(generations) => generations,
            Err(error) => {
                self.mode = Mode::Generations;
                return self.complain(&error);
            }
        };
        if let Some((_, purpose)) = &mut self.loading {
            *purpose = Purpose::Submit { as_stamp };
        } else if let Some(problem) = &mut self.seed_box.problem {
            problem.is_final = true;
            (self.mode, self.seed_box.preview) = (Mode::Seed, None);
        } else if let Some(Preview { start, scene, .. }) = self.seed_box.preview.take() {
            self.seed_box.remember(self.seed_box.text());
            self.close_seed_box();
            if as_stamp {
                return self.float(start.snapshot.board.unwrapped_cells().centred());
            }
            self.mark_undo();
            self.start(&start, scene, generations);
        } else {
            // With no seed, the count is for the board as it is.
            self.close_seed_box();
            if generations.is_some() {
                self.run_for(generations);
            }
        }
    }

    pub(super) fn receive_board(&mut self, ticket: Ticket, loaded: Loaded) {
        let Some((_, purpose)) = self.loading.take_if(|(awaited, _)| *awaited == ticket) else {
            return;
        };
        match (purpose, loaded.outcome) {
            (Purpose::Preview | Purpose::Submit { .. }, outcome) => {
                self.seed_box.completion = loaded.completion;
                self.show_preview(outcome);
                if let Purpose::Submit { as_stamp } = purpose {
                    self.submit(as_stamp);
                }
            }
            (_, Err(error)) => self.complain(&error),
            (Purpose::Start { can_undo }, Ok((start, scene))) => {
                if can_undo {
                    self.mark_undo();
                }
                self.start(&start, scene, None);
            }
            (Purpose::ChangeUniverse { fills_window }, Ok((start, scene))) => {
                self.leave_universe();
                self.run.fills_window = fills_window;
                if scene.snapshot.board.space() != Space::Plane {
                    self.camera = Camera::framing(&scene, false, self.layout.board);
                } else {
                    self.camera.centre = self.space().wrap(self.camera.centre);
                }
                self.scene = Scene { populations: self.scene.populations.clone(), ..scene };
                self.rewrite(start.snapshot);
            }
            (Purpose::Rerun, Ok((start, scene))) => {
                self.leave_universe();
                let (old, stop_at) = (self.run.clone(), self.playback.stop_at);
                let is_seed = self.findings.keyframe == *old.script.first();
                let start = Start {
                    description: old.description,
                    source: old.source.filter(|_| is_seed),
                    ..start
                };
                self.start(&start, scene, None);
                (self.run.id, self.run.worth, self.playback.stop_at) = (old.id, old.worth, stop_at);
            }
        }
    }

    fn leave_universe(&mut self) {
        self.mark_undo();
        if self.space() != Space::Plane {
            self.torus = if self.run.fills_window {
                BoardChoice::Window
            } else {
                BoardChoice::Fixed(self.space())
            };
        }
    }

    fn show_preview(&mut self, outcome: Result<(Start, Scene)>) {
        match outcome {
            Ok((start, scene)) => {
                let camera = Camera::framing(&scene, start.is_soup, self.layout.board);
                (self.seed_box.preview, self.seed_box.problem) =
                    (Some(Preview { start, scene, camera }), None);
            }
            Err(error) => self.seed_box.problem = Some(Problem { error, is_final: false }),
        }
    }
}
