//! The run, the generation of it that is shown, what is known of it, and its undo history.
//!
//! Jobs finish late and in any order, so this one type owns all that must stay in step.

mod changes;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lifeboard::analysis::{Analysis, Fate};
use lifeboard::engine::{Resources, Snapshot};
use lifeboard::life::{Error, MemoryUse, Space};
use lifeboard::picture::Film;

use super::analyst::{self, Extinction, Findings, Study};
use super::undo::{UndoList, UndoStep};
use super::{Camera, Pace, Player, Run, RunId, Scene, Seek, Tab};
use crate::dashboard::jobs::{Control, Job, Jobs, Urgency, lock};

/// A jump that takes longer than this shows its progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// Owns the parts of the state that must agree with each other, although the results of its jobs
/// come late and in any order. It guarantees that:
///
/// - the scene is a generation of the run, except while it is *restoring*, which is after an undo
///   or a redo until the new scene has come. Meanwhile edits and changes of rule are ignored, and
///   callers should not base any other request on the scene;
/// - the findings are about the keyframe that the scene follows from;
/// - a change that loses some of the user's work gives the run another id.
pub struct Timeline {
    run: Arc<Run>,
    /// Identifies the present seed, so that undo can tell whether it goes back to another one.
    seed_number: u64,
    scene: Scene,
    /// While restoring, the generation that the run is at. The scene still shows the run that was
    /// undone.
    restoring: Option<u64>,
    pending: Option<Pending>,
    /// The job that gets the pending generation. Its progress is the generation that it has
    /// reached.
    seeking: Option<Job<Option<Scene>, u64>>,
    /// Each job that seeks takes the player in turn, so that a run goes on from where the last job
    /// stopped.
    player: Arc<Mutex<Option<Player>>>,
    findings: Findings,
    /// The job that is working out the findings, until it has finished.
    study: Option<Study>,
    undo: UndoList,
    /// The generations of the keyframes that were discarded by a change at an earlier generation,
    /// until `take_dropped` collects them.
    dropped: Vec<u64>,
    /// Work that undo has taken back altogether, until `take_undone_work` collects it.
    undone_work: Option<Tab>,
    resources: Resources,
    /// The memory that the keyframes of the other tabs take from the budget that they all share.
    bytes_of_other_keyframes: usize,
    jobs: Jobs,
    seeds_begun: u64,
}

/// A generation that has been asked for and has not come yet.
#[derive(Debug, Clone, Copy)]
pub struct Pending {
    pub generation: u64,
    pub pace: Pace,
    /// The generation that the job has reached, once it has taken long enough for that to be worth
    /// showing.
    pub reached: Option<u64>,
}

/// What the coming of a scene has changed.
pub struct Arrival {
    pub pace: Pace,
    /// How many generations the scene is on from the last one.
    pub generations: u64,
    /// Why the scene is of an earlier generation than the one that was asked for, if it is.
    pub failure: Option<Error>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

/// How undo treats an edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UndoAs {
    NewStep,
    PartOfLastStep,
}

impl Timeline {
    /// Starts a timeline. `scene` is a generation of `run`. If that is not `generation`, the jump
    /// there waits for the first `seek`.
    pub fn new(
        run: Arc<Run>,
        scene: Scene,
        generation: u64,
        resources: &Resources,
        jobs: Jobs,
    ) -> Self {
        let jump = Pending { generation, pace: Pace::Exact, reached: None };
        let keyframe = run.script.at(scene.snapshot.generation);
        Self {
            seed_number: 0,
            restoring: None,
            pending: (generation != scene.snapshot.generation).then_some(jump),
            seeking: None,
            player: Arc::default(),
            findings: Findings::none_yet(keyframe),
            study: Some(analyst::start(keyframe.clone(), resources, &jobs)),
            undo: UndoList::new(resources.memory.share(MemoryUse::Undo).bytes()),
            dropped: Vec::new(),
            undone_work: None,
            seeds_begun: 0,
            bytes_of_other_keyframes: 0,
            resources: resources.clone(),
            jobs,
            run,
            scene,
        }
    }

    pub fn run(&self) -> &Arc<Run> {
        &self.run
    }

    /// Returns whether any run has been started in it, apart from its first.
    pub fn has_had_another_seed(&self) -> bool {
        self.seeds_begun > 0
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.scene.snapshot
    }

    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn pending(&self) -> Option<Pending> {
        self.pending
    }

    /// Returns whether the scene still shows the run that was undone.
    pub fn is_restoring(&self) -> bool {
        self.restoring.is_some()
    }

    pub fn space(&self) -> Space {
        self.scene.snapshot.board.space()
    }

    pub fn generation(&self) -> u64 {
        self.restoring.unwrap_or(self.scene.snapshot.generation)
    }

    pub fn first_generation(&self) -> u64 {
        self.run.script.first().generation
    }

    /// Returns the generation that the run is at, or is on its way to at the user's request.
    pub fn intended_generation(&self) -> u64 {
        let jump = self.pending.filter(|pending| pending.pace == Pace::Exact);
        jump.map_or(self.generation(), |pending| pending.generation)
    }

    pub fn settled_at(&self) -> Option<u64> {
        self.findings.analysis.as_ref().and_then(Analysis::settled_at)
    }

    /// Returns how the run died out, if it has by the generation that is shown.
    pub fn past_extinction(&self) -> Option<&Extinction> {
        let is_past =
            |extinction: &&Extinction| extinction.generation <= self.scene.snapshot.generation;
        self.findings.extinction.as_ref().filter(is_past)
    }

    /// Returns the generation at which the seed forms from a parent, unless the run is past that.
    pub fn seed_to_come(&self) -> Option<u64> {
        self.run.forms_at.filter(|&forms_at| forms_at >= self.generation())
    }

    /// Returns what an animation of the run would show. Up to where a seed forms from its parent,
    /// that is the way there. If the last keyframe is only a short way back, that is the way from
    /// there to here. Otherwise it is what comes next, which for an oscillator is one period.
    pub fn film(&self) -> Film {
        const MOST_GENERATIONS: u64 = 300;
        let keyframe = &self.findings.keyframe;
        let present = self.snapshot();
        let has_settled = self.settled_at().is_some_and(|at| at <= present.generation);
        let period = self.findings.analysis.as_ref().and_then(Analysis::period);
        let is_in_place =
            self.findings.analysis.as_ref().is_some_and(|it| it.fate() == Fate::Oscillator);
        let (start, generations) = match (present.generation - keyframe.generation, period) {
            _ if let Some(forms_at) = self.seed_to_come() => {
                let first = self.run.script.first();
                (first.snapshot(), forms_at - first.generation)
            }
            (so_far @ 1..=MOST_GENERATIONS, _) => (keyframe.snapshot(), so_far),
            // The last step of a period would repeat the first frame, so leaving it out makes a
            // seamless loop.
            (_, Some(period @ 2..=MOST_GENERATIONS)) if has_settled && is_in_place => {
                (present.clone(), period - 1)
            }
            _ => (present.clone(), Film::USUAL_GENERATIONS),
        };
        let resources = self.resources.share(MemoryUse::Auxiliary);
        Film { start, generations, every: Some(1), resources }
    }

    /// Returns the generations of the keyframes that earlier changes have discarded since the last
    /// call.
    pub fn take_dropped(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.dropped)
    }

    pub fn take_undone_work(&mut self) -> Option<Tab> {
        self.undone_work.take()
    }

    /// Asks for a generation, and cancels any request that is under way. The scene comes through
    /// `receive`.
    pub fn seek(&mut self, generation: u64, pace: Pace) {
        let generation = generation.max(self.first_generation());
        self.pending = Some(Pending { generation, pace, reached: None });
        let seek = Seek { script: self.run.script.clone(), generation, pace };
        let player = self.player.clone();
        let resources = self.resources.clone();
        let shown = (!self.is_restoring()).then(|| self.snapshot().clone());
        self.seeking = Some(self.jobs.start(move |control| {
            // This waits for the previous job to let go of the player. By then this job may have
            // been cancelled too.
            let mut player = Some(lock(&player)).filter(|_| !control.cancel().is_cancelled())?;
            let player = player.get_or_insert_with(|| {
                Player::for_the_board(seek.script.clone(), shown, &resources)
            });
            let mut next_report = Instant::now() + PROGRESS_AFTER;
            player.seek(seek, control.cancel(), &mut |reached| {
                if Instant::now() >= next_report {
                    next_report = Instant::now() + PROGRESS_EVERY;
                    control.report(reached);
                }
            })
        }));
    }

    /// Takes what its jobs have finished. Returns what has changed if a scene has come.
    pub fn receive(&mut self) -> Option<Arrival> {
        let meeting = self.study.as_ref().and_then(Job::take_progress);
        self.findings.meeting = meeting.or(self.findings.meeting);
        if let Some(findings) = Job::take_result(&mut self.study) {
            self.findings = findings;
        }

        let pending = self.pending.as_mut()?;
        pending.reached = self.seeking.as_ref()?.take_progress().or(pending.reached);
        let mut scene = Job::take_result(&mut self.seeking)??;
        if self.jobs.has_simulated_clock {
            scene.cost = Default::default();
        }
        let generations = scene.snapshot.generation.saturating_sub(self.generation());
        let arrival =
            Arrival { pace: self.pending.take()?.pace, generations, failure: scene.failure.take() };
        self.scene = scene;
        self.restoring = None;
        self.refresh_findings();
        Some(arrival)
    }

    pub fn set_urgency_of_the_analysis(&self, urgency: Urgency) {
        self.study.iter().for_each(|study| study.set_urgency(urgency));
    }

    /// Makes the present a place that undo can come back to, with `camera` as it is there.
    pub fn begin_an_undo_step(&mut self, camera: Camera) {
        self.undo.push(self.as_undo_step(camera));
    }

    /// Undoes or redoes one step. Returns the camera to look through, or `None` if there is nothing
    /// to undo or redo. That is the present `camera`, unless the step has another seed or universe.
    pub fn go_through_history(&mut self, way: UndoOrRedo, camera: Camera) -> Option<Camera> {
        let present = self.as_undo_step(camera);
        let step = match way {
            UndoOrRedo::Undo => self.undo.undo(present),
            UndoOrRedo::Redo => self.undo.redo(present),
        }?;
        let is_same_board = step.seed_number == self.seed_number
            && step.run.script.at(step.generation).board.space()
                == self.run.script.at(self.generation()).board.space();
        let camera = if is_same_board { camera } else { step.camera };
        if way == UndoOrRedo::Undo {
            self.note_undone_work(&step);
        }
        self.restore(step);
        Some(camera)
    }

    /// Notes the run as it was before undoing began, if going back to `step` takes away the last of
    /// the work on its seed. One undo too many is a common slip.
    fn note_undone_work(&mut self, step: &UndoStep) {
        let Some(fullest) = self.undo.furthest_redo_of(self.seed_number) else { return };
        let is_all_undone = if step.seed_number == self.seed_number {
            !step.run.has_work()
        } else {
            // The keeper sees to the present run, since that leaves the workspace.
            !Arc::ptr_eq(&fullest.run, &self.run)
        };
        if self.run.has_work() && is_all_undone {
            let run = Run { id: RunId::new(), ..Run::clone(&fullest.run) };
            self.undone_work = Some(Tab { camera: Some(fullest.camera), ..Tab::new(run) });
        }
    }

    /// Puts back the run of `step`, and asks for the scene of its generation.
    pub(super) fn restore(&mut self, step: UndoStep) {
        self.run = step.run;
        self.seed_number = step.seed_number;
        self.restoring = Some(step.generation);
        self.seek(step.generation, Pace::Exact);
    }

    pub fn can_go(&self, way: UndoOrRedo) -> bool {
        if way == UndoOrRedo::Undo { self.undo.has_a_past() } else { self.undo.has_a_future() }
    }

    /// Replaces the run with a new one. `scene` shows the new run's seed.
    pub fn start(&mut self, run: Arc<Run>, scene: Scene) {
        self.run = run;
        self.scene = scene;
        self.restoring = None;
        self.seeds_begun += 1;
        self.seed_number = self.seeds_begun;
        self.seek(self.generation(), Pace::Exact);
        self.refresh_findings();
    }

    /// Stops its work and gives up its engine and its checkpoints, while another timeline is on the
    /// board.
    pub fn release_memory(&mut self) {
        // A jump goes on when the timeline is next on the board.
        self.pending.take_if(|pending| pending.pace != Pace::Exact);
        self.seeking = None;
        self.set_urgency_of_the_analysis(Urgency::Held);
        let player = self.player.clone();
        // The job that was seeking may hold the lock for a moment longer.
        drop(
            self.jobs.start(move |_: &Control| {
                lock(&player).iter_mut().for_each(Player::release_memory)
            }),
        );
    }

    /// Shares the budgets of undo and of the keyframes among this many `timelines`. The keyframes
    /// of them all take `keyframe_bytes` at present.
    pub fn share_the_memory_among(&mut self, timelines: usize, keyframe_bytes: usize) {
        self.bytes_of_other_keyframes = keyframe_bytes - self.run.script.bytes();
        self.undo.set_budget(self.resources.memory.share(MemoryUse::Undo).bytes() / timelines);
    }

    /// Asks for an analysis if the scene follows from another keyframe than before.
    fn refresh_findings(&mut self) {
        let keyframe = self.run.script.at(self.generation());
        if *keyframe != self.findings.keyframe {
            self.findings = Findings::none_yet(keyframe);
            self.study = Some(analyst::start(keyframe.clone(), &self.resources, &self.jobs));
        }
    }

    pub(super) fn as_undo_step(&self, camera: Camera) -> UndoStep {
        UndoStep {
            run: self.run.clone(),
            seed_number: self.seed_number,
            generation: self.generation(),
            camera,
        }
    }
}
