//! Changing the cells. A stroke is made at once. Any other edit may be slow, and so is made by a
//! job that the user can cancel.

use std::time::Duration;

use lifeboard::life::{Cancel, Cells, Result};

use super::Context;
use super::services::{EditUnderWay, task};
use crate::dashboard::document::{Change, Draft, Scene, UndoAs};
use crate::dashboard::input::Action;

/// An edit that has taken this long is shown to be under way.
const SLOW: Duration = Duration::from_millis(200);

/// What a stroke makes of the cells that it passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Alive,
    Dead,
    /// They are left for a search to choose.
    Unknown,
}

impl Context {
    /// Gives the `cells` of a stroke this `paint`. Returns whether it could.
    pub fn paint(&mut self, cells: &Cells, paint: Paint, undo: UndoAs) -> bool {
        if !self.prepare_for_an_edit() {
            return false;
        }
        let mut draft = self.timeline().draft()(&Cancel::new());
        let painted = match paint {
            Paint::Alive => draft.add(cells),
            // Erasing by hand is the user's way to delete cells, so they are not kept elsewhere.
            Paint::Dead => draft.lift(cells),
            Paint::Unknown => draft.make_unknown(cells),
        };
        let outcome = painted.and_then(|()| self.apply(change_of(draft), undo));
        outcome.inspect_err(|error| self.services.complain(error)).is_ok()
    }

    /// Starts a job in which `work` reads or changes a draft of the board. Whatever it has changed
    /// becomes one step of undo, and `then` is called with its result. A failure is shown as a
    /// notice, and changes nothing.
    pub fn edit<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Draft) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        if !self.prepare_for_an_edit() {
            return;
        }
        let begin_the_draft = self.timeline().draft();
        let job = self.services.jobs.start(move |control| {
            let mut draft = begin_the_draft(control.cancel());
            let result = work(&mut draft)?;
            let change = change_of(draft);
            let scene = change.as_ref().map(|change| Scene::of(change.snapshot.clone()));
            Ok((change, scene, result))
        });
        let finish = |context: &mut Self, outcome: Result<(Option<Change>, Option<Scene>, T)>| {
            let applied = outcome.and_then(|(change, scene, result)| {
                context.apply(change, UndoAs::NewStep)?;
                // The keys that have been waiting may need the new bounds at once.
                if let Some(scene) = scene {
                    context.workspace.document.timeline.take_the_figures_of(scene);
                }
                Ok(result)
            });
            match applied {
                Ok(result) => then(context, result),
                Err(error) => context.services.complain(&error),
            }
        };
        self.services.editing =
            Some(EditUnderWay { job: task(job, finish), slow_from: self.services.now + SLOW });
    }

    /// Applies the edit if its job has ended. If the dashboard is ending, it waits for a quick edit
    /// and gives up a slow one.
    pub(super) fn take_the_edit(&mut self) {
        if self.services.is_done && self.services.has_a_slow_edit() {
            self.services.editing = None;
        }
        if let Some(mut edit) = self.services.editing.take()
            && !(edit.job)(self)
        {
            self.services.editing = Some(edit);
        }
    }

    /// Returns whether the board can be edited now, and if so pauses it.
    fn prepare_for_an_edit(&mut self) -> bool {
        if self.timeline().is_restoring() || self.services.is_editing() {
            return false;
        }
        // A board that is being loaded would replace the edit, or lack it.
        self.services.cancel_load();
        self.workspace.document.pause();
        true
    }

    fn apply(&mut self, change: Option<Change>, undo: UndoAs) -> Result<()> {
        let Some(change) = change else { return Ok(()) };
        if let Some(referee) = &self.workspace.document.referee {
            referee(&change.snapshot.board.cells())?;
        }
        let is_under_another_rule = change.snapshot.rule != self.timeline().snapshot().rule;
        let has_lost_states = change.is_destructive && is_under_another_rule;
        self.workspace.document.timeline.apply(change, undo, self.workspace.document.camera)?;
        if has_lost_states {
            self.tell_of_lost_states();
        }
        Ok(())
    }

    pub fn tell_of_lost_states(&mut self) {
        let undo = self.settings.key(Action::Undo);
        self.services
            .tell(format!("The states that this rule lacks have gone; {undo} brings them back"));
    }
}

/// Returns what `draft` has changed, if anything.
fn change_of(draft: Draft) -> Option<Change> {
    draft.is_changed().then(|| draft.finish())
}
