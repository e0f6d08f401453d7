//! The changes that the user makes to a run: to its cells, its rule, its universe and its words.

use std::sync::Arc;

use lifeboard::engine::Snapshot;
use lifeboard::life::{Cancel, Error, GENERATION_LIMIT, MemoryUse, Result, RuleSpec, Size};

use super::{Timeline, UndoAs};
use crate::dashboard::document::{
    Camera, Change, Draft, HomeBoard, Keyframe, Pace, Relocated, Run, Scene, Script,
};
use crate::dashboard::jobs::Job;

impl Timeline {
    /// Starts a job that carries the cells of `from`, which is a generation of this run, to another
    /// universe or rule.
    pub fn relocate(&self, from: Snapshot, spec: RuleSpec) -> Job<Result<Relocated>> {
        let run = self.run.clone();
        let resources = self.resources.clone();
        self.jobs.start(move |control| {
            let resources = &resources.with_cancel(control.cancel());
            let mut draft = Draft::new(from, &run, resources);
            draft.set_rule(spec.rule)?;
            draft.move_to(spec.space)?;
            let change = draft.finish();
            Ok(Relocated { scene: Scene::of(change.snapshot.clone()), change })
        })
    }

    /// Starts again from the cells of one of its keyframes, in another universe or under another
    /// rule.
    pub fn rerun(&mut self, Relocated { change, scene }: Relocated) {
        let generation = scene.snapshot.generation;
        self.drop_changes_after(generation);
        let mut run = Run::clone(&self.run);
        let is_lost = |it: &Keyframe| it.generation != generation && run.is_work(it);
        if run.script.keyframes().iter().any(is_lost) || (change.is_destructive && run.has_work()) {
            run.id = run.id.branched();
        }
        run.script = Script::new(Keyframe::new(&scene.snapshot, run.is_edited(), None));
        run.forms_at = None;
        run.is_cut_to_the_window &= scene.snapshot.board.space() == self.space();
        run.marks = change.marks;
        run.unknown = change.unknown;
        self.start(Arc::new(run), scene);
    }

    /// Starts the run a step earlier, with the cells of `parent`, as a step that can be undone. If
    /// it started at generation 0, all its generations get numbers that are one higher.
    pub fn start_earlier(&mut self, parent: Scene, camera: Camera) -> Result<()> {
        let seed = self.run.script.first().clone();
        let delay = parent.snapshot.generation + 1 - seed.generation;
        if self.run.script.last().generation + delay > GENERATION_LIMIT {
            return Err(Error::limit("the last edit would pass the generation limit of 2^62"));
        }
        self.begin_an_undo_step(camera);
        let run = Arc::make_mut(&mut self.run);
        if let Some(name) = run.seed.description.name().filter(|_| !run.is_edited()) {
            run.seed.line_for_an_edit = Some(format!("Worked back from {name}"));
        }
        run.script =
            run.script.starting_with(Keyframe::new(&parent.snapshot, true, Some(&seed)), delay);
        run.forms_at = Some(run.forms_at.unwrap_or(seed.generation) + delay);
        self.scene = parent;
        self.restoring = None;
        self.seek(self.generation(), Pace::Exact);
        self.refresh_findings();
        Ok(())
    }

    /// Returns a function that begins a draft of the present board, on any thread. The function is
    /// given the test for whether the work has been cancelled.
    pub fn draft(&self) -> impl FnOnce(&Cancel) -> Draft + Send + use<> {
        let present = self.snapshot().clone();
        let run = self.run.clone();
        let resources = self.resources.clone();
        move |cancel| Draft::new(present, &run, &resources.with_cancel(cancel))
    }

    /// Goes on from `change`, which is the present generation with other cells or under another
    /// rule. It does nothing while restoring.
    pub fn apply(&mut self, change: Change, undo: UndoAs, camera: Camera) -> Result<()> {
        if self.is_restoring() {
            return Ok(());
        }
        let is_edit = change.snapshot.rule == self.snapshot().rule;
        let script = self.script_with(&change.snapshot, is_edit)?;
        if undo == UndoAs::NewStep {
            self.begin_an_undo_step(camera);
        }
        self.rewrite(script, change);
        Ok(())
    }

    /// Takes the population and the bounds from `scene`, which shows the present cells.
    pub fn take_the_figures_of(&mut self, scene: Scene) {
        self.scene.population = scene.population;
        self.scene.bounds = scene.bounds;
        self.scene.overview = scene.overview;
    }

    /// Changes what is said about the run, and not its cells, as a step that can be undone.
    pub fn annotate(&mut self, change: impl FnOnce(&mut Run), camera: Camera) {
        self.begin_an_undo_step(camera);
        change(Arc::make_mut(&mut self.run));
    }

    /// Makes the rule that the board has now the one for later seeds.
    pub fn make_the_rule_the_users_own(&mut self) {
        Arc::make_mut(&mut self.run).home.rule = self.snapshot().rule.clone();
    }

    /// Goes on from a generation of this run in another universe.
    pub fn set_universe(
        &mut self,
        Relocated { change, scene }: Relocated,
        home: HomeBoard,
        window: Size,
        undo: UndoAs,
        camera: Camera,
    ) -> Result<()> {
        let script = self.script_with(&scene.snapshot, false)?;
        if undo == UndoAs::NewStep {
            self.begin_an_undo_step(camera);
        }
        let run = Arc::make_mut(&mut self.run);
        run.is_cut_to_the_window = home.is_window(scene.snapshot.board.space(), window);
        run.home = home;
        self.scene = Scene { populations: self.scene.populations.clone(), ..scene };
        self.rewrite(script, change);
        Ok(())
    }

    /// Returns the run's script with `present` as its last keyframe. It is refused if there is no
    /// memory for it. The seed and one change are always allowed, and so is a small change to the
    /// last keyframe.
    fn script_with(&self, present: &Snapshot, is_edit: bool) -> Result<Script> {
        const SMALL_CHANGE_BYTES: usize = 1 << 20;
        let old = self.run.script.at(present.generation);
        let replaces_it = old.generation == present.generation;
        let keyframe = Keyframe::new(present, is_edit || (replaces_it && old.is_edit), Some(old));
        let is_small =
            replaces_it && keyframe.board.bytes_beside(Some(&old.board)) <= SMALL_CHANGE_BYTES;
        let script = self.run.script.with(keyframe);
        let budget = self.resources.memory.share(MemoryUse::Keyframes);
        if script.keyframes().len() > 2
            && !is_small
            && script.bytes() + self.bytes_of_other_keyframes > budget.bytes()
        {
            return Err(Error::limit(format!(
                "This change was not made, as the earlier edits have filled {budget}. Save the \
                 board and open that file, or raise --memory"
            )));
        }
        Ok(script)
    }

    /// Goes on under `script`, whose last keyframe is the board of `change`.
    fn rewrite(&mut self, script: Script, change: Change) {
        let present = change.snapshot;
        self.drop_changes_after(present.generation);
        let run = Arc::make_mut(&mut self.run);
        let is_lost = |old: &Keyframe| match old.generation == present.generation {
            true => change.is_destructive && run.has_work(),
            false => run.is_work(old),
        };
        if run.script.beyond(&script).iter().any(is_lost) {
            run.id = run.id.branched();
        }
        run.script = script;
        run.forms_at.take_if(|forms_at| present.generation < *forms_at);
        run.marks = change.marks;
        run.unknown = change.unknown;
        // The cells show at once. The figures about them come with the player's scene.
        self.scene.trail.replace_present(present.board.clone());
        self.scene.by_state.retain(|_| present.rule == self.scene.snapshot.rule);
        self.scene.snapshot = present;
        self.scene.tally = None;
        self.restoring = None;
        self.seek(self.generation(), Pace::Exact);
        self.refresh_findings();
    }

    /// Notes that the keyframes after `generation` are about to be discarded, so that the user can
    /// be told. A change of universe is left out if the user has supplied none of the cells, since
    /// the board may only have been following the size of the window.
    fn drop_changes_after(&mut self, generation: u64) {
        let keyframes = self.run.script.keyframes().windows(2);
        let is_own = |pair: &&[Keyframe]| {
            self.run.has_own_cells() || pair[0].board.space() == pair[1].board.space()
        };
        let changes = keyframes.filter(is_own).map(|pair| pair[1].generation);
        self.dropped.extend(changes.filter(|&at| at > generation));
    }
}
