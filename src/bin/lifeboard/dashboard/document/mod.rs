//! One board with its timeline, camera, playback and undo. It knows nothing of pop-ups or of keys.
//!
//! ```text
//! Document
//! |- Camera            which part of the universe is in view
//! |- Playback          the clock, which says how many generations are due
//! '- Timeline
//!    |- Run            the seed and all that the user has done to it
//!    |  '- Script      its keyframes
//!    |- Scene          the generation that is shown, ready to be drawn
//!    |- Player         computes the scene of any generation, in a job
//!    |- Findings       the fate and the census, from another job
//!    '- UndoList       earlier and later states of the run
//! ```
//!
//! A *keyframe* is a board that was set and not computed: the seed, an edit, or a change of rule or
//! universe. Every other generation is computed from the keyframe before it. To *seek* is to ask
//! for a generation. Its scene arrives later, through `Document::receive`. A *jump* is a seek with
//! `Pace::Exact`, as opposed to one frame of a running board.

pub mod analyst;
mod board_maker;
mod camera;
mod checkpoints;
mod draft;
mod lifted;
mod marks;
mod playback;
mod player;
mod population_log;
mod run;
mod scene;
mod script;
mod shown_fate;
mod speed_choice;
mod tab;
mod timeline;
mod undo;

use std::time::{Duration, Instant};

pub use board_maker::{BoardMaker, Loaded};
pub use camera::{Camera, Following};
pub use draft::{Change, Draft, MOST_UNKNOWN_CELLS, Relocated};
pub use lifeboard::format::marks::Mark;
use lifeboard::life::count::grouped;
use lifeboard::life::{Cells, GENERATION_LIMIT, Point, Rect, Result, Size, Space};
use lifeboard::picture::Colouring;
use lifeboard::seed::is_words;
pub use lifted::Lifted;
use marks::MovingMark;
pub use playback::{Count, FRAME_TIME, Playback};
pub use player::{Pace, Player, Seek};
use population_log::PopulationLog;
pub use population_log::Sample;
pub use run::{A_SOUP, HomeBoard, Run, RunId, SeedFacts, own_rule_unlike};
pub use scene::Scene;
pub use script::{Keyframe, Script};
pub use shown_fate::ShownFate;
pub use speed_choice::SpeedChoice;
pub use tab::Tab;
pub use timeline::{Timeline, UndoAs, UndoOrRedo};

use super::board_area::BoardArea;
use super::jobs::{Jobs, Urgency};
use super::zoom::Zoom;
use crate::config::Config;

/// When a run that is over is restarted, its start is shown for this long before it runs, since it
/// may be over again in one step.
const REPLAY_HOLD: Duration = Duration::from_millis(600);
/// Words melt in a generation or two, so they are shown for this long before they run.
const TIME_TO_READ: Duration = Duration::from_millis(1500);

pub struct Document {
    pub timeline: Timeline,
    pub playback: Playback,
    pub camera: Camera,
    /// The cell that is being edited. While there is one, the camera stays close and keeps it in
    /// view.
    pub cursor: Option<Point>,
    /// The part of the screen that the document is shown in.
    pub board: BoardArea,
    pub colouring: Colouring,
    /// What every edit must pass, if this is the document of a game. Such a document is not kept,
    /// and the settings for drawing and for a run that has settled don't apply to it.
    pub referee: Option<Referee>,
}

/// Refuses the cells that an edit would leave on the board, if a game does not allow them.
pub type Referee = Box<dyn Fn(&Cells) -> Result<()>>;

/// How a document was at some moment. It shares its boards with the run, and so takes little
/// memory.
pub struct Bookmark {
    place: undo::UndoStep,
    colouring: Colouring,
    playback: Playback,
}

impl Document {
    /// Opens `tab`, paused. `scene` is its first scene, and `wake` takes it on from there to the
    /// tab's generation.
    pub fn open(tab: Tab, scene: Scene, config: &Config, board: BoardArea, jobs: &Jobs) -> Self {
        let framing = || Camera::framing(&scene, tab.run.seed.kind, board);
        let mut playback = Playback::new(config.speed);
        playback.step = tab.step;
        Self {
            camera: tab.camera.map_or_else(framing, |camera| camera.suited_to(board)),
            timeline: Timeline::new(
                tab.run,
                scene,
                tab.generation,
                &config.resources(),
                jobs.clone(),
            ),
            playback,
            cursor: None,
            board,
            colouring: tab.colouring.unwrap_or(config.colouring),
            referee: None,
        }
    }

    pub fn is_a_game(&self) -> bool {
        self.referee.is_some()
    }

    pub fn as_tab(&self) -> Tab {
        let timeline = &self.timeline;
        let generation = timeline.intended_generation();
        let is_shown = !timeline.is_restoring() && generation == timeline.generation();
        Tab {
            run: timeline.run().clone(),
            generation,
            present: is_shown.then(|| timeline.snapshot().clone()),
            running_from: self.playback.is_running().then(|| self.playback.running_from()),
            step: self.playback.step,
            camera: Some(self.camera),
            colouring: Some(self.colouring),
        }
    }

    /// Makes the present a place that undo can come back to.
    pub fn begin_an_undo_step(&mut self) {
        self.timeline.begin_an_undo_step(self.camera);
    }

    /// Replaces the run with a new one. `scene` shows the new run's seed.
    pub fn start(&mut self, run: Run, scene: Scene) {
        self.timeline.start(run.into(), scene);
        self.cursor = None;
        self.look_afresh();
    }

    /// Starts the run again from `seed`, which is one of its keyframes in another universe or under
    /// another rule.
    pub fn rerun(&mut self, seed: Relocated, now: Instant) {
        self.begin_an_undo_step();
        self.timeline.rerun(seed);
        self.cursor = None;
        self.look_afresh();
        self.run_for(self.playback.generations(), now);
    }

    /// Starts the run a step earlier, with the cells of `parent`. It is slowed down, so that the
    /// seed can be seen to form.
    pub fn start_earlier(&mut self, parent: Scene) -> Result<()> {
        self.timeline.start_earlier(parent, self.camera)?;

        if let SpeedChoice::Usual(_) = self.playback.speed_choice() {
            self.playback.set_speed(SpeedChoice::ForFewCells);
        }
        Ok(())
    }

    /// Goes on with the run of `other`, as a step that can be undone.
    pub fn take_over(&mut self, other: Self) {
        self.begin_an_undo_step();
        self.timeline.start(other.timeline.run().clone(), other.timeline.scene().clone());
        self.playback = other.playback;
        self.camera = other.camera;
        self.cursor = other.cursor;
    }

    /// Goes on from `present`, which is this generation in another universe. `home` records
    /// that universe as the user's choice, and `window` is the size that fills the board pane.
    pub fn carry_on_in(
        &mut self,
        present: Relocated,
        home: HomeBoard,
        window: Size,
        undo: UndoAs,
    ) -> Result<()> {
        let old_space = self.timeline.space();
        self.timeline.set_universe(present, home, window, undo, self.camera)?;
        self.cursor = self.cursor.map(|cell| self.timeline.space().confine(cell));
        match self.timeline.space() {
            Space::Plane => self.camera.unwrap_from(old_space),
            _ => self.look_afresh(),
        }
        Ok(())
    }

    pub fn undo_or_redo(&mut self, way: UndoOrRedo) {
        let Some(camera) = self.timeline.go_through_history(way, self.camera) else { return };
        self.camera = camera;
        self.playback.pause();
        self.adjust_close_up();
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            place: self.timeline.as_undo_step(self.camera),
            colouring: self.colouring,
            playback: self.playback.clone(),
        }
    }

    /// Puts the document back as it was at the bookmark. The undo steps that have been added since
    /// then stay.
    pub fn go_back_to(&mut self, Bookmark { place, colouring, playback }: Bookmark, now: Instant) {
        self.camera = place.camera;
        self.colouring = colouring;
        self.playback = playback;
        self.cursor = None;
        self.timeline.restore(place);
        if self.playback.is_running() {
            self.playback.run(now);
        }
    }

    /// Runs from the present generation. If a number of `generations` is given, it pauses after
    /// that many.
    pub fn run_for(&mut self, generations: Option<u64>, now: Instant) {
        let present = self.timeline.intended_generation();
        self.playback.count = generations.map(|generations| Count { generations, from: present });
        if generations == Some(0) {
            self.playback.pause();
        } else {
            self.playback.run(now);
        }
        self.timeline.seek(present, Pace::Exact);
        self.let_words_be_read(now);
    }

    /// Delays a run that is about to set off from a seed of words.
    fn let_words_be_read(&mut self, now: Instant) {
        let has_words = self.timeline.run().seed.source.as_deref().is_some_and(is_words);
        let is_at_the_start = self.timeline.intended_generation() == 0;
        if has_words
            && is_at_the_start
            && self.timeline.run().forms_at.is_none()
            && self.playback.is_running()
        {
            self.playback.run(now + TIME_TO_READ);
        }
    }

    pub fn pause_at(&mut self, generation: u64) {
        self.playback.pause();
        self.timeline.seek(generation.min(GENERATION_LIMIT), Pace::Exact);
    }

    /// Pauses on the generation that is in view, and drops any that are on their way.
    pub fn pause(&mut self) {
        if self.playback.is_running() || self.timeline.pending().is_some() {
            self.pause_at(self.timeline.generation());
        }
    }

    /// Returns the count, if the run is paused where that ends.
    pub fn finished_count(&self) -> Option<Count> {
        let is_at_the_end = |count: &Count| count.end() == self.timeline.intended_generation();
        self.playback.count.filter(is_at_the_end).filter(|_| !self.playback.is_running())
    }

    /// Goes back to the latest keyframe before the present generation. So repeated calls go back
    /// from edit to edit, and end at the seed. A run that has finished its count goes back to where
    /// that began. Such a run, or one that has died out, is also set running again.
    pub fn restart(&mut self, now: Instant) {
        let before = self.timeline.intended_generation().saturating_sub(1);
        let finished = self.finished_count().filter(|count| count.generations > 0);
        let start = finished.map_or(self.timeline.run().script.at(before).generation, |it| it.from);
        if finished.is_some() || self.timeline.past_extinction().is_some() {
            self.playback.run(now + REPLAY_HOLD);
        }
        if let Some(count) = &mut self.playback.count {
            count.from = count.from.min(start);
        }
        self.timeline.seek(start, Pace::Exact);
        self.let_words_be_read(now);
    }

    /// Returns whether a jump is under way that the user has asked for.
    pub fn is_jumping(&self) -> bool {
        self.timeline.pending().is_some_and(|pending| pending.pace == Pace::Exact)
    }

    /// Returns when the run will next have generations due. Returns `None` while it is paused or a
    /// scene is still on its way.
    pub fn next_tick(&self) -> Option<Instant> {
        self.playback.next_due().filter(|_| self.timeline.pending().is_none())
    }

    /// Asks for the generations that are due at `now`, without passing `stop`.
    pub fn run_on(&mut self, now: Instant, stop: Option<u64>) {
        if self.timeline.pending().is_none()
            && let Some(due) = self.playback.take_due(now)
        {
            let present = self.timeline.generation();
            let stops = [
                self.playback.stop_at(),
                self.timeline.run().forms_at,
                stop,
                Some(GENERATION_LIMIT),
            ];
            let stop = stops.into_iter().flatten().filter(|&stop| stop > present).min();
            self.timeline
                .seek(present.saturating_add(due).min(stop.unwrap_or(u64::MAX)), Pace::Running);
        }
    }

    /// Takes what the timeline's jobs have finished. An error says why the run has stopped short.
    pub fn receive(&mut self, now: Instant) -> Result<()> {
        let Some(arrival) = self.timeline.receive() else { return Ok(()) };
        let scene = self.timeline.scene();
        let generation = self.timeline.generation();
        match arrival.pace {
            Pace::Running => self.playback.note_arrival(scene, arrival.generations, now),
            Pace::Exact => self.playback.note_jump(generation),
        }
        match (self.camera.is_following_on_request(), self.cursor, self.colouring) {
            // The view must not move under a hand that is drawing.
            (false, Some(_), _) => self.camera.suit_the_rule(&scene.snapshot.rule),
            // The counts of neighbours need cells that stay large.
            (false, None, colouring)
                if colouring.has_counts() && scene.snapshot.rule.has_causes() =>
            {
                self.camera.go_along_with(scene, self.board)
            }
            _ => self.camera.follow(scene, self.board),
        }
        if let Some(failure) = arrival.failure {
            self.playback.pause();
            return Err(failure.prefixed(&format!("Stopped at generation {}", grouped(generation))));
        } else if arrival.pace == Pace::Running
            && [self.playback.stop_at(), self.timeline.run().forms_at].contains(&Some(generation))
        {
            self.pause();
        }
        Ok(())
    }

    /// Sets how hard the analysis works: slowly while the board runs, not at all while it is
    /// paused, and flat out while somebody waits for it.
    pub fn pace_the_analysis(&self, is_awaited: bool) {
        self.timeline.set_urgency_of_the_analysis(match self.playback.is_running() {
            _ if is_awaited => Urgency::High,
            true => Urgency::Low,
            false => Urgency::Held,
        });
    }

    /// Returns whether all of `cells` are in view.
    pub fn shows(&self, cells: Option<Rect>) -> bool {
        cells.is_none_or(|cells| self.camera.shows(cells, self.timeline.space(), self.board))
    }

    /// Points the camera as for a new seed. If the user has asked it to follow the pattern, it goes
    /// on following.
    fn look_afresh(&mut self) {
        let was_following = self.camera.is_following_on_request();
        self.camera =
            Camera::framing(self.timeline.scene(), self.timeline.run().seed.kind, self.board);
        if was_following {
            self.start_following();
        }
        self.adjust_close_up();
    }

    /// Returns whether the camera moves with the pattern. By itself it does not on a bounded board.
    pub fn goes_along_with_the_cells(&self) -> bool {
        self.camera.following().is_some_and(|it| !it.only_zooms_out_in(self.timeline.space()))
    }

    pub fn start_following(&mut self) {
        let closest = self.camera.zoom().max(Zoom::ONE_TO_ONE);
        self.camera.start_following(closest, self.timeline.scene(), self.board);
    }

    /// Zooms in by `steps`, or out if that is negative. It keeps `focus` in view if there is one,
    /// and otherwise the live cells.
    pub fn zoom(&mut self, steps: i32, focus: Option<Point>) {
        let before = self.camera;
        let space = self.timeline.space();
        self.camera.zoom_by(steps, space, self.board);
        match focus {
            Some(cell) => self.camera.reveal(cell, space, self.board),
            None => self.camera.find_the_cells(&before, self.timeline.scene(), self.board),
        }
    }

    /// Returns `place` moved by this many `pixels`, and brings it into view. The distance is in
    /// pixels and not in cells so that a key makes a visible difference at any zoom.
    pub fn nudged(&mut self, place: Point, pixels: Point) -> Point {
        let place =
            self.timeline.space().confine(self.camera.moved_by_pixels(place, pixels, self.board));
        self.camera.reveal(place, self.timeline.space(), self.board);
        place
    }

    /// Takes the view to `cell`, and the cursor too if there is one.
    pub fn visit(&mut self, cell: Point) {
        self.cursor = self.cursor.and(Some(cell));
        self.camera.visit(cell);
    }

    /// Brings `area` into view with a margin round it, or just its middle if it is too large for
    /// that.
    pub fn reveal(&mut self, area: Rect) {
        const MARGIN: i64 = 4;
        let zoom = self.camera.zoom();
        let space = self.timeline.space();
        let fitting = (0..=MARGIN)
            .rev()
            .map(|it| area.grown(it))
            .find(|it| zoom.fitting(it.grown(1), self.board) == zoom);
        let corners = fitting
            .into_iter()
            .flat_map(|it| [it.corner(), Point::new(it.right() - 1, it.bottom() - 1)]);
        for cell in corners.chain([area.centre()]) {
            self.camera.reveal(space.confine(cell), space, self.board);
        }
    }

    /// Brings all of `area` into view, and zooms out if it must.
    pub fn take_in(&mut self, area: Rect) {
        let zoom = self.camera.zoom();
        let steps = zoom.fitting(area.grown(1), self.board).0 - zoom.0;
        if steps < 0 {
            self.camera.zoom_by(steps, self.timeline.space(), self.board);
        }
        self.reveal(area);
    }

    /// Goes on after it has been opened or has been in another tab, as if no time had passed.
    pub fn wake(&mut self, now: Instant) {
        self.timeline.seek(self.timeline.intended_generation(), Pace::Exact);
        if self.playback.is_running() {
            self.playback.run(now);
        }
    }

    /// Zooms in to large cells if the cursor or the colouring needs them, and back out when neither
    /// does.
    pub fn adjust_close_up(&mut self) {
        let before = self.camera;
        let has_signs = match self.colouring {
            Colouring::Next | Colouring::Counts => true,
            Colouring::Changes => before.zoom() >= Zoom::ONE_TO_ONE,
            Colouring::Age | Colouring::Plain => false,
        };
        self.camera.set_close_up(self.cursor.is_some() || has_signs);
        if self.camera.zoom() > before.zoom() {
            self.camera.find_the_cells(&before, self.timeline.scene(), self.board);
        } else if self.camera.zoom() < before.zoom() {
            self.camera.follow(self.timeline.scene(), self.board);
        }
    }
}
