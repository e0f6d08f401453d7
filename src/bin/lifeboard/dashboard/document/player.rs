//! Computes the scene of any generation of a script.
//!
//! Life can't be run backwards, so an earlier generation is reached by running forwards again from
//! a keyframe or from a *checkpoint*, which is a board that was saved on the way. A seek has three
//! parts:
//!
//! ```text
//! keyframe       checkpoint                      approach    goal
//!    |---------------|-------------------------------|-+-+-+-|
//!                    ^ 1. rewind_for    2. travel      3. single steps
//! ```
//!
//! The first part is skipped if the engine is already between the checkpoint and the goal. The
//! single steps fill the *trail*, the last few boards, from which the ages of the cells are worked
//! out.

use std::time::{Duration, Instant};

use lifeboard::analysis::objects::extent::core_bounds;
use lifeboard::engine::{BirthsAndDeaths, Observer, Resources, Snapshot, Universe};
use lifeboard::life::{Cancel, ErrorKind, MemoryUse, Rect, Result};
use lifeboard::picture::Trail;

use super::checkpoints::Checkpoints;
use super::scene::Cost;
use super::{Keyframe, PopulationLog, Sample, Scene, Script};

/// Counting the population of every generation gives the chart its true peak, but forces the engine
/// to take single steps. This constant and the next limit the work that is spent on that, in a jump
/// and in one frame of a run. Each step uses up `cost_of_counting`, which is measured in bytes of
/// board.
const COUNTING_IN_A_JUMP: usize = 400 << 20;
const COUNTING_IN_A_FRAME: usize = 8 << 20;
/// On a board of fewer bytes than this, every frame can afford to count births and deaths and to
/// find the escaping ships.
const SMALL_BOARD: usize = 32 << 10;
/// Keeping the previous board, and counting the births and deaths, each take the memory of one more
/// board. Both are left out unless the engine's budget holds this many boards.
const BOARDS_FOR_EXTRAS: usize = 4;
/// A jump is made in about this many stages, each of which gives the chart a sample.
const SEGMENTS_IN_A_JUMP: u64 = 64;
/// A stage is no shorter than this, because the engines are slower over short distances.
const SHORTEST_SEGMENT: u64 = 32;
/// A replay leaves a checkpoint this far short of its goal, for the next steps back.
const LAST_CHECKPOINT_BEFORE_GOAL: u64 = 256;
/// Extra work, such as making a checkpoint or finding the escaping ships, is not repeated until
/// this many times its own duration has passed.
const SIDE_WORK_SHARE: u32 = 30;
/// Births and deaths are counted in each frame if a frame lasts this many times as long as that.
const TALLY_SHARE: u32 = 10;
const SHORTEST_TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(10);

/// A request for one generation of a script.
pub struct Seek {
    pub script: Script,
    pub generation: u64,
    pub pace: Pace,
}

/// Why a generation is wanted, which decides how much work goes into its scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The generation is one frame of many, so speed comes first.
    Running,
    /// The user will look at this generation, so it gets all its details.
    Exact,
}

/// An engine that can be sent to any generation of a script. It remembers where it is between
/// seeks.
pub struct Player {
    resources: Resources,
    script: Script,
    /// The keyframe that `universe` follows from.
    keyframe: Keyframe,
    universe: Universe,
    trail: Trail,
    /// The generation of the trail's newest board.
    trail_generation: u64,
    /// Whether the trail's second board is of the generation just before that.
    trail_has_previous: bool,
    /// The size of the board when it was last measured.
    bytes: usize,
    checkpoints: Checkpoints,
    populations: PopulationLog,
    /// The latest value for `Scene::core`, and when the run can next afford to find it.
    core: Option<Rect>,
    next_core: Instant,
    /// How long it last took to count the births and deaths.
    tally_cost: Duration,
    /// When the latest scene was made.
    last_scene: Instant,
    next_checkpoint: Instant,
}

impl Player {
    /// Makes a player for the run on the board, within that run's shares of `resources`. If a
    /// generation is `known` already, the player goes on from that and need not compute it.
    pub fn for_the_board(script: Script, known: Option<Snapshot>, resources: &Resources) -> Self {
        let checkpoint_bytes = resources.memory.share(MemoryUse::Checkpoints).bytes();
        let mut player = Self::new(script, &resources.share(MemoryUse::Engine), checkpoint_bytes);
        let is_computed =
            |it: &Snapshot| it.generation > player.script.at(it.generation).generation;
        if let Some(known) = known.filter(is_computed) {
            player.start_from(player.script.at(known.generation).clone(), known);
        }
        player
    }

    /// Makes a player for a preview in a pop-up, which never steps back.
    pub fn for_a_preview(script: Script, resources: &Resources) -> Self {
        Self::new(script, &resources.share(MemoryUse::Auxiliary), 0)
    }

    /// Makes a player. `resources` are for the engine, and `checkpoint_bytes` come on top of those.
    fn new(script: Script, resources: &Resources, checkpoint_bytes: usize) -> Self {
        let keyframe = script.first().clone();
        let seed = keyframe.snapshot();
        Self {
            resources: resources.clone(),
            trail: Trail::new(seed.board.clone()),
            trail_generation: seed.generation,
            trail_has_previous: false,
            bytes: seed.board.bytes(),
            checkpoints: Checkpoints::new(checkpoint_bytes),
            populations: PopulationLog::new(Sample::of(&seed)),
            universe: Universe::from_checked(seed, resources),
            core: None,
            next_core: Instant::now(),
            tally_cost: Duration::ZERO,
            last_scene: Instant::now(),
            next_checkpoint: Instant::now(),
            script,
            keyframe,
        }
    }

    /// Goes to the generation that `seek` asks for. Returns `None` if it is cancelled.
    pub fn seek(&mut self, seek: Seek, cancel: &Cancel, observer: Observer) -> Option<Scene> {
        self.adopt(seek.script);
        let goal = seek.generation.max(self.script.first().generation);
        let keyframe = self.script.at(goal).clone();
        // The last few generations are stepped singly, to fill the trail.
        let single_steps = match seek.pace {
            Pace::Exact => self.trail_length() - 1,
            Pace::Running => (self.trail_length() - 1).min(1),
        };
        let approach = goal.saturating_sub(single_steps as u64).max(keyframe.generation);
        self.rewind_for(keyframe, approach, goal);
        self.universe.cancel = cancel.clone();

        let started = Instant::now();
        let mut outcome = self.travel(approach, seek.pace, observer);
        let stepping = started.elapsed();
        while outcome.is_ok() && self.universe.generation() < goal {
            self.extend_trail();
            outcome = self.advance(1, observer);
        }
        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
            return None;
        }
        self.extend_trail();
        let scene = Scene::of(self.universe.snapshot());
        let overhead = started.elapsed() - stepping;
        self.bytes = scene.bytes;
        // The log of a fresh scene has just one sample, which is that of its own generation.
        self.populations.add(scene.populations.peak());
        let tally = self.tally(&scene, seek.pace);
        self.update_core(&scene, seek.pace);
        self.consider_checkpoint();
        Some(Scene {
            trail: self.trail.clone(),
            populations: self.populations.clone(),
            tally,
            core: self.core,
            cost: Cost { stepping, overhead },
            failure: outcome.err(),
            ..scene
        })
    }

    /// Gives up all the memory that it does not need to go on from where it is.
    pub fn release_memory(&mut self) {
        self.universe = Universe::from_checked(self.universe.snapshot(), &self.resources);
        self.checkpoints = Checkpoints::new(self.checkpoints.budget());
    }

    /// Returns how many boards the trail is to hold, including the present one.
    fn trail_length(&self) -> usize {
        let has_room =
            self.bytes.saturating_mul(BOARDS_FOR_EXTRAS) <= self.resources.memory.bytes();
        if has_room { Trail::length_for(self.bytes) } else { 1 }
    }

    /// Changes to `script`, and forgets the checkpoints and the populations that no longer hold
    /// under it.
    fn adopt(&mut self, script: Script) {
        if script.first() != self.script.first() {
            *self = Self::new(script, &self.resources, self.checkpoints.budget());
        } else if let Some(generation) = script.first_difference(&self.script) {
            self.checkpoints.forget_from(generation);
            self.populations.forget_from(generation);
            self.script = script;
        }
    }

    /// Restarts the engine from the latest checkpoint up to `approach`, or from `keyframe` if there
    /// is no such checkpoint after it. Nothing is done if the engine already follows from
    /// `keyframe` and lies between that starting point and `goal`.
    fn rewind_for(&mut self, keyframe: Keyframe, approach: u64, goal: u64) {
        let checkpoint = self
            .checkpoints
            .latest_up_to(approach)
            .filter(|kept| kept.generation > keyframe.generation);
        let start = checkpoint.map_or(keyframe.generation, |kept| kept.generation);
        if keyframe == self.keyframe && (start..=goal).contains(&self.universe.generation()) {
            return;
        }
        let best = checkpoint.map_or_else(|| keyframe.snapshot(), Snapshot::clone);
        self.start_from(keyframe, best);
    }

    /// Restarts the engine from `best`, which is `keyframe` or follows from it.
    fn start_from(&mut self, keyframe: Keyframe, best: Snapshot) {
        self.populations.add(Sample::of(&best));
        // A new board for the generation that the trail ends at is taken for an edit. The earlier
        // boards then stay, so that the cells keep their ages.
        let is_edit =
            best.generation == self.trail_generation && best.board.space() == self.universe.space();
        if is_edit {
            self.trail.replace_present(best.board.clone());
        } else {
            self.trail = Trail::new(best.board.clone());
        }
        self.trail_generation = best.generation;
        self.trail_has_previous = false;
        self.core = None;
        self.universe = Universe::from_checked(best, &self.resources);
        self.keyframe = keyframe;
    }

    /// Advances to `goal` in stages, whose ends give the chart its samples and leave checkpoints.
    fn travel(&mut self, goal: u64, pace: Pace, observer: Observer) -> Result<()> {
        let mut counting_left =
            if pace == Pace::Exact { COUNTING_IN_A_JUMP } else { COUNTING_IN_A_FRAME };
        let segment = ((goal - self.populations.span().start()) / SEGMENTS_IN_A_JUMP)
            .max(SHORTEST_SEGMENT)
            .next_power_of_two();
        let last_checkpoint = goal.saturating_sub(LAST_CHECKPOINT_BEFORE_GOAL);
        while self.universe.generation() < goal {
            let now = self.universe.generation();
            let charted = *self.populations.span().end();
            let is_replay = now < charted;
            // Generations that the chart has already are covered in long stages, with one stop for
            // a checkpoint shortly before the goal. New ones are taken singly for as long as
            // counting them all is affordable. After that a jump goes in segments, and a frame of a
            // run goes straight to its goal.
            let stop = if is_replay {
                if now < last_checkpoint { last_checkpoint.min(charted) } else { charted }
            } else if self.populations.is_complete() && counting_left > self.cost_of_counting() {
                counting_left -= self.cost_of_counting();
                now + 1
            } else if pace == Pace::Exact {
                now + segment
            } else {
                goal
            };
            self.advance(stop.min(goal) - now, observer)?;
            if is_replay && stop == last_checkpoint {
                self.next_checkpoint = Instant::now();
            }
            if pace == Pace::Exact {
                self.log_population();
                self.consider_checkpoint();
            }
        }
        Ok(())
    }

    /// Estimates the cost of a single step, in bytes of board: the size of the board, plus a fixed
    /// amount that any step costs.
    fn cost_of_counting(&self) -> usize {
        const ANY_STEP: usize = 32_000;
        // A plane may have grown since it was last measured, by about this much a cell.
        const BYTES_PER_CELL: u128 = 30;
        let peak = self.populations.peak().population;
        let grown = peak.saturating_mul(BYTES_PER_CELL).min(1 << 30) as usize;
        let is_plane = self.universe.space().extent().is_none();
        ANY_STEP + if is_plane { self.bytes.max(grown) } else { self.bytes }
    }

    fn advance(&mut self, generations: u64, observer: Observer) -> Result<()> {
        observer(self.universe.generation());
        self.universe.cancel.check()?;
        self.universe.advance_observed(generations, observer)?;
        if self.populations.is_complete() {
            self.log_population();
        }
        Ok(())
    }

    /// Gives the chart a sample of the present generation, if that is beyond those that it has.
    fn log_population(&mut self) {
        if self.universe.generation() > *self.populations.span().end() {
            self.populations.add(match self.universe.rule().states() {
                2 => Sample::new(self.universe.generation(), self.universe.population(), &[]),
                _ => Sample::of(&self.universe.snapshot()),
            });
        }
    }

    /// Adds the present board to the trail, unless it is there already.
    fn extend_trail(&mut self) {
        let generation = self.universe.generation();
        if generation != self.trail_generation {
            self.trail.push(self.universe.board(), self.trail_length());
            self.trail_has_previous = generation == self.trail_generation + 1;
            self.trail_generation = generation;
        }
    }

    /// Returns whether extra work for a scene has to be held to a share of the time.
    fn is_pressed_for_time(&self, pace: Pace) -> bool {
        pace == Pace::Running && self.bytes > SMALL_BOARD
    }

    /// Counts the births and deaths of the step that led to `scene`. While a large board is
    /// running, that is done only if the frames come slowly enough for each to afford it. Counting
    /// now and then would make the figures flicker.
    fn tally(&mut self, scene: &Scene, pace: Pace) -> Option<BirthsAndDeaths> {
        let started = Instant::now();
        let frame_time = started - std::mem::replace(&mut self.last_scene, started);
        if self.is_pressed_for_time(pace) && frame_time < self.tally_cost * TALLY_SHARE {
            return None;
        }
        let previous = Snapshot {
            board: self.trail.boards().nth(1).filter(|_| self.trail_has_previous)?.clone(),
            generation: scene.snapshot.generation - 1,
            ..scene.snapshot.clone()
        };
        let tally = previous.births_and_deaths(scene.population, &self.resources).ok();
        self.tally_cost = started.elapsed();
        tally
    }

    /// Finds the core. While a large board is running, this is done only now and then.
    fn update_core(&mut self, scene: &Scene, pace: Pace) {
        let started = Instant::now();
        if !self.is_pressed_for_time(pace) || started >= self.next_core {
            self.core = core_bounds(&scene.snapshot);
            self.next_core = started + started.elapsed() * SIDE_WORK_SHARE;
        }
    }

    /// Saves the present board as a checkpoint, if enough time has passed since the last one.
    fn consider_checkpoint(&mut self) {
        let started = Instant::now();
        if started >= self.next_checkpoint {
            let snapshot = self.universe.snapshot();
            let bytes = snapshot.board.bytes();
            self.checkpoints.add(snapshot, bytes);
            // While a checkpoint holds on to a torus, the engine has to fill a new one. That costs
            // about a nanosecond a byte.
            let cost = started.elapsed() + Duration::from_nanos(bytes as u64);
            self.next_checkpoint =
                started + (cost * SIDE_WORK_SHARE).max(SHORTEST_TIME_BETWEEN_CHECKPOINTS);
        }
    }
}
