//! Changes to the run, and undoing them.

use crate::dashboard::input::Action;
use crate::dashboard::simulation::{Pace, Scene};
use crate::dashboard::state::{App, Camera, Mode, Moment, Run, Tool, Worth};
use crate::engine::{Board, Snapshot};
use crate::life::{Cells, Result, Rule};
use crate::seed::{Start, catalogue};

impl App {
    fn moment(&self) -> Moment {
        Moment {
            run: self.run.clone(),
            generation: self.generation(),
            camera: self.camera,
            bytes: self.scene.bytes,
        }
    }

    /// Makes the present a place that undo can come back to.
    pub(super) fn mark_undo(&mut self) {
        self.undo.push(self.moment());
    }

    pub(super) fn undo_or_redo(&mut self, is_undo: bool) {
        let present = self.moment();
        let Some(moment) =
            (if is_undo { self.undo.undo(present) } else { self.undo.redo(present) })
        else {
            return self.tell(if is_undo { "Nothing to undo" } else { "Nothing to redo" });
        };
        let space = moment.run.script.at(moment.generation).board.space();
        if space != self.space() || moment.run.description != self.run.description {
            self.camera = moment.camera;
        }
        if matches!(&self.mode, Mode::Stamp(stamp) if stamp.lifted.is_some()) {
            self.mode = Mode::Board;
        }
        (self.run, self.restoring, self.playback.stop_at) =
            (moment.run, Some(moment.generation), None);
        // What was under way would go on as part of a step that is no longer the last.
        (self.loading, self.drag) = (None, None);
        self.set_tool(Tool::Cursor);
        self.pause_at(moment.generation);
    }

    /// Replaces the run with a new one.
    pub(super) fn start(&mut self, start: &Start, scene: Scene, generations: Option<u64>) {
        let fills_window = self.run.fills_window
            && start.snapshot.board.space().torus() == Some(self.layout.window());
        if self.run.worth == Worth::Drawing {
            self.covered_drawings.retain(|(run, _)| run.id != self.run.id);
            self.covered_drawings.push((self.run.clone(), self.scene.snapshot.clone()));
        }
        let was_following = self.camera.following.is_some();
        self.camera = Camera::framing(&scene, start.is_soup, self.layout.board);
        self.camera.following = was_following.then_some(self.camera.zoom);
        (self.run, self.scene, self.restoring) =
            (Run::of(start, self.new_ticket(), fills_window), scene, None);
        self.editor = None;
        self.refresh_findings();
        self.begin_playing(start, generations);
    }

    pub(super) fn begin_playing(&mut self, start: &Start, generations: Option<u64>) {
        self.run_for(generations);
        self.adjust_close_up();
        let is_built_in = start.source.as_deref().and_then(catalogue::find).is_some();
        if is_built_in && start.snapshot.rule != Rule::conway() {
            self.tell(format!(
                "This pattern is meant for Life, not {}: {} changes the rule",
                start.snapshot.rule,
                self.keymap.label(Action::Rule)
            ));
        }
        if !start.notices.is_empty() {
            self.tell(start.notices.join("; "));
        }
    }

    /// Makes `now` the present, in place of whatever the run had from its generation on.
    pub(super) fn rewrite(&mut self, now: Snapshot) {
        let only_the_rule_changes = now.generation == self.run.script.first().generation
            && now.rule != self.scene.snapshot.rule;
        self.run.source.take_if(|_| !only_the_rule_changes);
        self.run.script =
            self.run.script.with(now.clone(), self.settings.memory.0 / 8 / self.scene.bytes.max(1));
        self.loading = None;
        self.scene.trail.replace_present(now.board.clone());
        self.scene.tally = None;
        (self.scene.snapshot, self.restoring) = (now, None);
        self.seek(self.generation(), Pace::Exact);
        self.refresh_findings();
    }

    /// Kills some cells and then brings others to life, as a step of its own for undo or as part
    /// of the last one.
    pub(super) fn draw(&mut self, killed: &Cells, born: &Cells, is_new_step: bool) {
        if self.restoring.is_some() {
            return;
        }
        let painted = |board: Board, cells: &Cells, alive| -> Result<Board> {
            if cells.is_empty() { Ok(board) } else { board.painted(cells, alive) }
        };
        match painted(self.scene.snapshot.board.clone(), killed, false)
            .and_then(|board| painted(board, born, true))
        {
            Ok(board) => {
                if is_new_step {
                    self.mark_undo();
                }
                self.playback.pause();
                self.run.worth = Worth::Drawing;
                self.rewrite(Snapshot { board, ..self.scene.snapshot.clone() });
            }
            Err(error) => self.complain(&error),
        }
    }
}
