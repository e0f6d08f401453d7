//! The changes to the document that several features make, with what is said to the user about
//! them.

use std::sync::Arc;

use lifeboard::format::{ReadOptions, ReadingChoice};
use lifeboard::life::count::grouped;
use lifeboard::life::{Description, Rule, RuleSpec, Space};
use lifeboard::note::Note;
use lifeboard::seed::{Origin, Placement, SOUP_NUMBERS, Seed, SeedKind, Start};
use rand::RngExt;

use super::{Context, Request};
use crate::config::BoardChoice;
use crate::dashboard::document::{
    BoardMaker, Document, HomeBoard, Loaded, Run, Scene, SpeedChoice, Tab, UndoAs, UndoOrRedo,
};
use crate::dashboard::input::Action;

impl Context {
    /// Returns how a new seed is to be placed. It uses the universe and the rule that the user has
    /// chosen (the `HomeBoard`), and not any that the last seed brought with it.
    pub fn placement(&self) -> Placement {
        self.placement_on(&self.timeline().run().home)
    }

    pub fn placement_on(&self, home: &HomeBoard) -> Placement {
        Placement {
            rule: home.rule.clone(),
            soup_number: self.services.random.borrow_mut().random_range(SOUP_NUMBERS),
            ..self.settings.config.placement(home.board, Some(self.settings.layout.window()))
        }
    }

    /// Returns a maker that reads `text` as a seed. Text that names no rule may be meant for the
    /// run on the board, so if that run's rule has more than two states, the cells may use them.
    pub fn maker_for(&self, text: Arc<str>, choice: ReadingChoice) -> BoardMaker {
        let rule = Some(self.timeline().snapshot().rule.clone()).filter(|rule| rule.states() > 2);
        let placement = Placement { asked_rule: choice.rule.clone(), ..self.placement() };
        BoardMaker::reading(placement, move |options| {
            let rule_at_hand = rule.as_ref().or(options.rule_at_hand);
            Seed::read(&text, Origin::Dashboard, &ReadOptions { choice, rule_at_hand, ..options })
        })
    }

    /// Goes on in another universe and under `rule`, as a step that can be undone, and then calls
    /// `then`.
    pub fn carry_over(&mut self, rule: Rule, choice: BoardChoice, then: fn(&mut Context)) {
        let spec = RuleSpec { rule, space: choice.space(self.settings.layout.window()) };
        let job = self.timeline().relocate(self.timeline().snapshot().clone(), spec);
        self.services.load_with(job, move |context, present| {
            if present.change.is_destructive {
                context.tell_of_lost_states();
            }
            let home = context.timeline().run().home.clone().on(choice);
            let window = context.settings.layout.window();
            match context.workspace.document.carry_on_in(present, home, window, UndoAs::NewStep) {
                Ok(()) => then(context),
                Err(error) => context.services.complain(&error),
            }
        });
    }

    /// Makes a run from `start`, with the same `HomeBoard` as the present run.
    pub fn run_of(&self, start: Start) -> Run {
        Run::new(start, self.timeline().run().home.clone(), self.settings.layout.window())
    }

    /// Starts a seed, as a step that can be undone. A puzzle is played instead.
    pub fn start_seed(&mut self, Loaded { start, scene }: Loaded) {
        if let Some(puzzle) = start.puzzle {
            return self.services.request(Request::Play(puzzle));
        }
        self.workspace.document.begin_an_undo_step();
        self.start(self.run_of(start), scene);
    }

    /// Replaces the run with a new one, and sets it running for as many generations as the last.
    /// `scene` shows the new run's seed.
    pub fn start(&mut self, run: Run, scene: Scene) {
        self.services.cancel_load();
        self.workspace.document.start(run, scene);
        self.begin_playing(self.workspace.document.playback.generations());
    }

    /// Sets a new run going at a suitable speed, and shows any remark on its seed.
    pub(super) fn begin_playing(&mut self, generations: Option<u64>) {
        self.workspace.document.run_for(generations, self.services.now);
        self.workspace.document.adjust_close_up();
        let seed = &self.timeline().run().seed;
        let speed =
            self.speed_for(seed.kind, &seed.description, self.timeline().scene().population);
        self.workspace.document.playback.set_speed(speed);
        self.workspace.document.playback.step = 1;
        if let Some(remark) = self.remark_on_the_seed() {
            self.services.tell(remark);
        }
        self.tell_of_the_notes();
    }

    /// Shows the notes about the seed, if it has any, in place of any other notice.
    pub(super) fn tell_of_the_notes(&mut self) {
        if let Some(text) = Note::joined(&self.timeline().run().seed.notes) {
            self.services.tell(text);
        }
    }

    /// Returns the speed that a seed would get, unless it is a few cells of the user's own.
    pub fn speed_for_the_next_seed(&self) -> SpeedChoice {
        self.workspace
            .document
            .playback
            .speed_choice()
            .for_the_next_seed(self.settings.config.speed)
    }

    /// Returns the speed that a seed would get if it has this `kind`, `description` and
    /// `population`.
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
        let tab = Tab {
            colouring: Some(self.workspace.document.colouring),
            ..Tab::new(self.run_of(start))
        };
        let mut document = Document::open(
            tab,
            scene,
            &self.settings.config,
            self.workspace.document.board,
            &self.services.jobs,
        );
        document.playback.set_speed(self.speed_for_the_next_seed());
        document
    }

    /// Returns the most important thing that there is to tell the user about a new seed, if there
    /// is any.
    fn remark_on_the_seed(&self) -> Option<String> {
        let run = self.timeline().run();
        let rule = &self.timeline().snapshot().rule;
        let was_given_room =
            run.home.board == BoardChoice::Auto && self.timeline().space() == Space::Plane;
        let needs_large_cells = self.workspace.document.colouring.has_counts() && rule.has_causes();
        Some(match run.seed.kind {
            _ if needs_large_cells
                && !self.workspace.document.shows(self.timeline().scene().bounds) =>
            {
                format!(
                    "This colouring needs large cells: {} changes it",
                    self.settings.key(Action::Colouring)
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
        self.services.cancel_load();
        self.workspace.document.timeline.annotate(change, self.workspace.document.camera);
    }

    pub fn undo_or_redo(&mut self, way: UndoOrRedo) {
        self.workspace.document.undo_or_redo(way);
        self.services.cancel_load();
    }

    /// Warns the user if a change at an earlier generation has discarded edits at later ones.
    pub(super) fn tell_of_dropped_changes(&mut self) {
        let dropped = self.workspace.document.timeline.take_dropped();
        let undo = self.settings.key(Action::Undo);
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
        self.services.notices.show(text, true, self.services.now);
    }
}
