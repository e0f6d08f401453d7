//! The changes to the document that several features make, with what is said to the user about them.

use rand::RngExt;

use super::{Context, task};
use crate::catalogue;
use crate::config::BoardChoice;
use crate::dashboard::document::{Loaded, Request, Run, Scene, UndoAs, UndoOrRedo};
use crate::dashboard::input::Action;
use crate::life::count::grouped;
use crate::life::{Cells, Space};
use crate::picture::Colouring;
use crate::seed::{Placement, SOUP_NUMBERS, SeedKind, Start};

impl Context {
    /// On the user's own board, whatever universe and rule the last seed brought with it.
    pub fn placement(&self) -> Placement {
        let home = &self.timeline().run().home;
        Placement {
            rule: home.rule.clone(),
            soup_number: self.random.borrow_mut().random_range(SOUP_NUMBERS),
            ..self.settings.placement(home.board, Some(self.layout.window()))
        }
    }

    /// Makes a board in place of any that is being made, and then calls `then`. A failure is shown.
    pub fn load(&mut self, request: Request, then: impl FnOnce(&mut Self, Loaded) + 'static) {
        let finish = |context: &mut Self, outcome| match outcome {
            Ok(loaded) => then(context, loaded),
            Err(error) => context.complain(&error),
        };
        self.loading = Some((task(request.start(&self.jobs), finish), true));
    }

    /// The same for a board that the user has not asked for. Nothing is said of it, even if it fails.
    pub fn load_unasked(
        &mut self,
        request: Request,
        then: impl FnOnce(&mut Self, Loaded) + 'static,
    ) {
        let finish = |context: &mut Self, outcome: Result<Loaded, _>| {
            if let Ok(loaded) = outcome {
                then(context, loaded);
            }
        };
        self.loading = Some((task(request.start(&self.jobs), finish), false));
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn is_loading_on_request(&self) -> bool {
        self.loading.as_ref().is_some_and(|(_, is_asked_for)| *is_asked_for)
    }

    pub fn cancel_load(&mut self) {
        self.loading = None;
    }

    pub fn run_of(&self, start: Start) -> Run {
        Run::new(start, self.timeline().run().home.clone(), self.layout.window())
    }

    /// Starts a seed, as a step that can be undone.
    pub fn start_seed(&mut self, Loaded { start, scene }: Loaded) {
        self.document.mark_undo();
        self.start(self.run_of(start), scene);
    }

    /// Replaces the run with a new one, whose seed `scene` is.
    pub fn start(&mut self, run: Run, scene: Scene) {
        self.cancel_load();
        self.document.start(run, scene);
        self.begin_playing();
    }

    pub fn begin_playing(&mut self) {
        self.document.run_for(self.timeline().run().seed.generations, self.now);
        self.document.adjust_close_up();
        if let Some(remark) = self.remark_on_the_seed() {
            self.tell(remark);
        }
    }

    fn remark_on_the_seed(&self) -> Option<String> {
        let (run, rule) = (self.timeline().run(), &self.timeline().snapshot().rule);
        let was_given_room =
            run.home.board == BoardChoice::Auto && self.timeline().space() == Space::Plane;
        let entry = run.seed.description.name().and_then(catalogue::find);
        let meant_for = entry.and_then(|entry| entry.pattern().rule).unwrap_or_default();
        let is_its_rule = *rule == meant_for || (rule.has_marks() && rule.plain() == meant_for);
        let needs_large_cells = self.document.colouring == Colouring::Next && rule.is_plain();
        Some(match run.seed.kind {
            _ if !run.seed.warnings.is_empty() => run.seed.warnings.join("; "),
            SeedKind::BuiltIn(_) if !is_its_rule => format!(
                "This pattern is meant for {}, not {rule}: {} changes the rule",
                meant_for.name().unwrap_or_default(),
                self.key(Action::Rule)
            ),
            _ if needs_large_cells && !self.document.shows(self.timeline().scene().bounds) => {
                format!(
                    "This colouring needs large cells: {} changes it",
                    self.key(Action::Colouring)
                )
            }
            SeedKind::BuiltIn(_) if was_given_room => "It needs room, so this is the plane".into(),
            _ => return None,
        })
    }

    /// Kills some cells and then brings others to life. Returns whether it could.
    pub fn edit(&mut self, killed: &Cells, born: &Cells, undo: UndoAs) -> bool {
        if self.timeline().is_restoring() {
            return false;
        }
        // A board that is being loaded would replace the edit, or lack it.
        self.cancel_load();
        self.document.edit(killed, born, undo).inspect_err(|error| self.complain(error)).is_ok()
    }

    pub fn undo_or_redo(&mut self, way: UndoOrRedo) {
        match (self.document.undo_or_redo(way), way) {
            (true, _) => self.cancel_load(),
            (false, UndoOrRedo::Undo) => self.tell("Nothing to undo"),
            (false, UndoOrRedo::Redo) => self.tell("Nothing to redo"),
        }
    }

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
