//! Replacing the run or its universe, and undoing that.

use crate::catalogue;
use crate::config::BoardChoice;
use crate::dashboard::input::Action;
use crate::dashboard::simulation::loader::{Load, Loaded};
use crate::dashboard::simulation::{Scene, Ticket};
use crate::dashboard::state::{App, Camera, Mode, Purpose, Run, SeedUse, Tool, UndoOrRedo};
use crate::engine::Snapshot;
use crate::life::count::grouped;
use crate::life::{Pattern, Space};
use crate::picture::Colouring;
use crate::seed::{Placement, Seed, SeedKind, Start};

impl App {
    /// On the user's own board, whatever universe and rule the last seed brought with it.
    pub(super) fn placement(&self) -> Placement {
        let home = &self.timeline.run().home;
        Placement {
            rule: home.rule.clone(),
            ..self.settings.placement(home.board, Some(self.layout.window()))
        }
    }

    pub(super) fn new_soup(&mut self, covers_the_board: bool, purpose: Purpose) {
        let placement = self.placement();
        let soup = Seed::random_soup(placement.whole_board().filter(|_| covers_the_board));
        self.jobs.load(Load::Seed(soup, placement), purpose);
    }

    pub(super) fn empty_board(&mut self) {
        match self.placement().place(&Pattern::default().into()) {
            Ok(start) => {
                let scene = Scene::of(start.snapshot.clone());
                self.timeline.mark_undo(self.camera);
                self.start(self.run_of(start), scene);
                self.open_editor();
            }
            Err(error) => self.complain(&error),
        }
    }

    pub(super) fn change_universe(&mut self, choice: BoardChoice) {
        let (present, space) =
            (self.timeline.snapshot().clone(), choice.space(self.layout.window()));
        self.move_cells(present, space, Purpose::ChangeUniverse(choice));
    }

    /// Gives a board that was cut to the window the window's new shape, unless that would change
    /// what becomes of the user's own cells.
    pub(super) fn fill_window(&mut self) {
        let run = self.timeline.run();
        let window = run.home.board.space(self.layout.window());
        if self.jobs.loading() == Some(Purpose::FillWindow) {
            self.jobs.cancel_load();
        }
        let is_free = self.jobs.loading().is_none() && !self.timeline.is_restoring();
        let may_change = run.is_cut_to_the_window && !run.has_own_cells();
        if is_free && may_change && self.timeline.space() != window {
            self.move_cells(self.timeline.snapshot().clone(), window, Purpose::FillWindow);
        }
    }

    pub(super) fn rerun_on_plane(&mut self) {
        if self.timeline.space() == Space::Plane {
            return self.tell("This is the plane already");
        }
        let seed = Snapshot::clone(&self.timeline.findings().keyframe);
        self.move_cells(seed, Space::Plane, Purpose::RerunOnPlane);
    }

    pub(super) fn move_cells(&mut self, from: Snapshot, to: Space, purpose: Purpose) {
        self.jobs.load(Load::Move(from, to, self.settings.resources()), purpose);
    }

    pub(super) fn receive_board(&mut self, ticket: Ticket, loaded: Loaded) {
        let Some(purpose) = self.jobs.finish_load(ticket) else { return };
        match (purpose, loaded.outcome) {
            (Purpose::Preview, outcome) => self.show_preview(outcome, loaded.suggestions),
            (Purpose::Submit(usage), outcome) => {
                self.show_preview(outcome, loaded.suggestions);
                self.submit(usage);
            }
            (Purpose::Showcase, outcome) => self.begin_showcase(outcome),
            // Cells that have spread too far for a smaller window keep the torus that they have.
            (Purpose::FillWindow, Err(_)) => {}
            (_, Err(error)) => self.complain(&error),
            (Purpose::Phase(phase), Ok((start, _))) => {
                self.receive_phase(phase, &start.snapshot.board.cells())
            }
            (Purpose::Use(SeedUse::Stamp), Ok((start, _))) => self.float_seed(&start),
            (Purpose::Use(SeedUse::Start), Ok((start, scene))) => {
                self.timeline.mark_undo(self.camera);
                self.start(self.run_of(start), scene);
            }
            (Purpose::Watch, Ok((start, scene))) => self.watch_soup(start, scene, loaded.birth),
            (Purpose::NextSoup, Ok((start, scene))) => {
                if self.gives_way_to_a_soup() && self.playback.is_running() {
                    self.start(self.run_of(start), scene);
                }
            }
            (Purpose::ChangeUniverse(choice), Ok((_, scene))) => {
                self.timeline.mark_undo(self.camera);
                self.carry_on_in(scene, choice);
            }
            (Purpose::FillWindow, Ok((_, scene))) => {
                self.carry_on_in(scene, self.timeline.run().home.board);
            }
            (Purpose::ChangeUniverseAndRule(choice), Ok((_, scene))) => {
                self.timeline.mark_undo(self.camera);
                self.carry_on_in(scene, choice);
                self.timeline.set_rule(self.timeline.snapshot().clone(), self.camera);
            }
            (Purpose::NewSoupOn(choice), Ok((start, scene))) => {
                let home = self.timeline.run().home.clone().on(choice);
                self.timeline.mark_undo(self.camera);
                self.start(Run::new(start, home, self.layout.window()), scene);
                let undo = self.keymap.label(Action::Undo);
                self.tell(format!("A new soup, as the last did not fit; {undo} brings it back"));
            }
            (Purpose::StartUnderItsRule, Ok((start, scene))) => {
                let mut run = self.run_of(start);
                run.home.rule = scene.snapshot.rule.clone();
                self.timeline.mark_undo(self.camera);
                self.start(run, scene);
                self.camera = Camera::on_a_sample(self.timeline.scene(), self.layout.board);
            }
            (Purpose::RerunOnPlane, Ok((_, scene))) => self.rerun(scene),
            (Purpose::RerunUnderItsRule, Ok((_, scene))) => self.rerun_under_its_rule(scene),
        }
    }

    /// Starts the run again from `scene`, which is its seed in another universe or under another rule.
    pub(super) fn rerun(&mut self, scene: Scene) {
        self.timeline.mark_undo(self.camera);
        self.timeline.rerun(scene);
        self.editor = None;
        self.look_afresh();
        self.playback.run(self.now);
    }

    /// Goes on from `scene`, whose universe the user knows as `choice`.
    fn carry_on_in(&mut self, scene: Scene, choice: BoardChoice) {
        let (old_space, home) = (self.timeline.space(), self.timeline.run().home.clone());
        self.timeline.set_universe(scene, home.on(choice), self.layout.window());
        if self.timeline.space() == Space::Plane {
            self.camera.unwrap_from(old_space);
        } else {
            self.look_afresh();
        }
    }

    pub(super) fn run_of(&self, start: Start) -> Run {
        Run::new(start, self.timeline.run().home.clone(), self.layout.window())
    }

    /// Replaces the run with a new one, whose seed `scene` is.
    pub(super) fn start(&mut self, run: Run, scene: Scene) {
        self.drop_work_in_hand();
        self.timeline.start(run, scene);
        self.editor = None;
        self.look_afresh();
        self.begin_playing();
    }

    pub(super) fn begin_playing(&mut self) {
        self.run_for(self.timeline.run().seed.generations);
        self.adjust_close_up();
        if let Some(remark) = self.remark_on_the_seed() {
            self.tell(remark);
        }
    }

    fn remark_on_the_seed(&self) -> Option<String> {
        let (run, rule) = (self.timeline.run(), &self.timeline.snapshot().rule);
        let was_given_room =
            run.home.board == BoardChoice::Auto && self.timeline.space() == Space::Plane;
        let entry = run.seed.description.name().and_then(catalogue::find);
        let meant_for = entry.and_then(|entry| entry.pattern().rule).unwrap_or_default();
        match run.seed.kind {
            _ if !run.seed.warnings.is_empty() => Some(run.seed.warnings.join("; ")),
            SeedKind::BuiltIn(_)
                if *rule != meant_for && !(rule.has_marks() && rule.plain() == meant_for) =>
            {
                Some(format!(
                    "This pattern is meant for {}, not {rule}: {} changes the rule",
                    meant_for.name().unwrap_or_default(),
                    self.keymap.label(Action::Rule)
                ))
            }
            _ if self.settings.colouring == Colouring::Next
                && rule.is_plain()
                && !self.shows_every_cell() =>
            {
                Some(format!(
                    "This colouring needs large cells: {} changes it",
                    self.keymap.label(Action::Colouring)
                ))
            }
            SeedKind::BuiltIn(_) if was_given_room => {
                Some("It needs room, so this is the plane".into())
            }
            _ => None,
        }
    }

    fn shows_every_cell(&self) -> bool {
        let bounds = self.timeline.scene().bounds;
        bounds
            .is_none_or(|cells| self.camera.shows(cells, self.timeline.space(), self.layout.board))
    }

    pub(super) fn tell_of_dropped_changes(&mut self) {
        let undo = self.keymap.label(Action::Undo);
        let text = match self.timeline.take_dropped()[..] {
            [] => return,
            [only] => {
                format!("Your edit at generation {} is gone: {undo} brings it back", grouped(only))
            }
            [first, .., last] => format!(
                "Your edits from generation {} to {} are gone: {undo} brings them back",
                grouped(first),
                grouped(last)
            ),
        };
        self.notices.show(text, true, self.now);
    }

    /// Returns whether there was a step to take.
    pub(super) fn undo_or_redo(&mut self, way: UndoOrRedo) -> bool {
        let Some(camera) = self.timeline.go_through_history(way, self.camera) else {
            self.tell(match way {
                UndoOrRedo::Undo => "Nothing to undo",
                UndoOrRedo::Redo => "Nothing to redo",
            });
            return false;
        };
        (self.camera, self.playback.stop_at) = (camera, None);
        self.playback.pause();
        self.drop_work_in_hand();
        self.adjust_close_up();
        true
    }

    /// What was under way belongs to a run that is no longer there.
    fn drop_work_in_hand(&mut self) {
        self.jobs.cancel_load();
        self.drag = None;
        self.set_tool(Tool::Cursor);
        if matches!(self.mode.behind_any_page(), Mode::Stamp(stamp) if stamp.lifted.is_some()) {
            self.mode = Mode::Board;
        }
    }
}
