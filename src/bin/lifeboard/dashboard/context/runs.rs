//! The changes to the document that several features make, with what is said to the user about
//! them.

use lifeboard::life::count::grouped;
use lifeboard::life::{Description, Result, Space};
use lifeboard::note::Note;
use lifeboard::picture::Colouring;
use lifeboard::seed::{Placement, SOUP_NUMBERS, SeedKind, Start};
use rand::RngExt;

use super::{Context, task};
use crate::config::BoardChoice;
use crate::dashboard::document::{
    BoardMaker, Document, HomeBoard, Loaded, Run, Scene, SpeedChoice, Tab, UndoOrRedo,
};
use crate::dashboard::input::Action;
use crate::dashboard::jobs::Job;

impl Context {
    /// Returns how a new seed is to be placed. It uses the universe and the rule that the user has
    /// chosen (the `HomeBoard`), and not any that the last seed brought with it.
    pub fn placement(&self) -> Placement {
        self.placement_on(&self.timeline().run().home)
    }

    pub fn placement_on(&self, home: &HomeBoard) -> Placement {
        Placement {
            rule: home.rule.clone(),
            soup_number: self.random.borrow_mut().random_range(SOUP_NUMBERS),
            ..self.config.placement(home.board, Some(self.layout.window()))
        }
    }

    /// Starts a job that makes a board, and calls `then` once the board is ready. Any load that is
    /// under way is cancelled. A failure is shown as a notice.
    pub fn load(&mut self, maker: BoardMaker, then: impl FnOnce(&mut Self, Loaded) + 'static) {
        self.load_with(maker.start(&self.jobs), then);
    }

    /// Calls `then` with the result of any other work that the user waits for, and can cancel with
    /// Esc.
    pub fn load_with<T: 'static>(
        &mut self,
        job: Job<Result<T>>,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let finish = |context: &mut Self, outcome| match outcome {
            Ok(loaded) => then(context, loaded),
            Err(error) => context.complain(&error),
        };
        self.loading = Some((task(job, finish), true));
    }

    /// Does as [`Self::load_with`] does, for work that the user has not asked for. Nothing is said
    /// of it, even if it fails.
    pub fn load_unasked<T: 'static>(
        &mut self,
        job: Job<Result<T>>,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let finish = |context: &mut Self, outcome: Result<T>| {
            if let Ok(loaded) = outcome {
                then(context, loaded);
            }
        };
        self.loading = Some((task(job, finish), false));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Returns whether a load is under way that the user has asked for.
    pub fn is_loading_on_request(&self) -> bool {
        self.loading.as_ref().is_some_and(|(_, is_asked_for)| *is_asked_for)
    }

    pub fn cancel_load(&mut self) {
        self.loading = None;
    }

    /// Makes a run from `start`, with the same `HomeBoard` as the present run.
    pub fn run_of(&self, start: Start) -> Run {
        Run::new(start, self.timeline().run().home.clone(), self.layout.window())
    }

    /// Starts a seed, as a step that can be undone.
    pub fn start_seed(&mut self, Loaded { start, scene }: Loaded) {
        self.document.mark_undo();
        self.start(self.run_of(start), scene);
    }

    /// Replaces the run with a new one, and sets it running for as many generations as the last.
    /// `scene` shows the new run's seed.
    pub fn start(&mut self, run: Run, scene: Scene) {
        self.cancel_load();
        self.document.start(run, scene);
        self.begin_playing(self.document.playback.generations());
    }

    /// Sets a new run going at a suitable speed, and shows any remark on its seed.
    pub(super) fn begin_playing(&mut self, generations: Option<u64>) {
        self.document.run_for(generations, self.now);
        self.document.adjust_close_up();
        let seed = &self.timeline().run().seed;
        let speed =
            self.speed_for(seed.kind, &seed.description, self.timeline().scene().population);
        self.document.playback.set_speed(speed);
        self.document.playback.step = 1;
        if let Some(remark) = self.remark_on_the_seed() {
            self.tell(remark);
        }
        self.tell_of_the_notes();
    }

    /// Shows the notes about the seed, if it has any, in place of any other notice.
    pub(super) fn tell_of_the_notes(&mut self) {
        if let Some(text) = Note::joined(&self.timeline().run().seed.notes) {
            self.tell(text);
        }
    }

    /// Returns the speed that a seed would get, unless it is a few cells of the user's own.
    pub fn speed_for_the_next_seed(&self) -> SpeedChoice {
        self.document.playback.speed_choice().for_the_next_seed(self.config.speed)
    }

    /// Returns the speed that a seed would get if it has this `kind`, `description` and `population`.
    pub fn speed_for(
        &self,
        kind: SeedKind,
        description: &Description,
        population: u128,
    ) -> SpeedChoice {
        let speed = self.speed_for_the_next_seed();
        let is_made_by_hand = kind == SeedKind::Own && description.name().is_none();
        if is_made_by_hand { speed.for_own_cells(population) } else { speed }
    }

    /// Makes a paused document for another seed, which can be put on the board in place of the
    /// user's own.
    pub fn new_document(&mut self, Loaded { start, scene }: Loaded) -> Document {
        let tab = Tab { colouring: Some(self.document.colouring), ..Tab::new(self.run_of(start)) };
        let mut document =
            Document::open(tab, scene, &self.config, self.document.board, &self.jobs);
        document.playback.set_speed(self.speed_for_the_next_seed());
        document
    }

    /// Returns the most important thing that there is to tell the user about a new seed, if there
    /// is any.
    fn remark_on_the_seed(&self) -> Option<String> {
        let (run, rule) = (self.timeline().run(), &self.timeline().snapshot().rule);
        let was_given_room =
            run.home.board == BoardChoice::Auto && self.timeline().space() == Space::Plane;
        let needs_large_cells = self.document.colouring == Colouring::Next && rule.has_causes();
        Some(match run.seed.kind {
            _ if needs_large_cells && !self.document.shows(self.timeline().scene().bounds) => {
                format!(
                    "This colouring needs large cells: {} changes it",
                    self.key(Action::Colouring)
                )
            }
            SeedKind::BuiltIn(_) if was_given_room => {
                "It needs room, so it runs on the endless plane".into()
            }
            _ => return None,
        })
    }

    /// Changes the run's name, comments or marked places, as a step that can be undone.
    pub fn annotate(&mut self, change: impl FnOnce(&mut Run)) {
        // A board that is being carried to another universe would lack a new mark.
        self.cancel_load();
        self.document.timeline.annotate(change, self.document.camera);
    }

    pub fn undo_or_redo(&mut self, way: UndoOrRedo) {
        self.document.undo_or_redo(way);
        self.cancel_load();
    }

    /// Warns the user if a change at an earlier generation has discarded edits at later ones.
    pub(super) fn tell_of_dropped_changes(&mut self) {
        let (dropped, undo) = (self.document.timeline.take_dropped(), self.key(Action::Undo));
        let text = match dropped[..] {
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
}
