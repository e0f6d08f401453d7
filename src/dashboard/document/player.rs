//! Going to any generation of a script: forwards by running, backwards by replaying.

use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::scene::Cost;
use super::{Keyframe, PopulationLog, Sample, Scene, Script};
use crate::analysis::extent::core_bounds;
use crate::engine::{Observer, Resources, Snapshot, Universe};
use crate::inspection::BirthsAndDeaths;
use crate::life::{Error, ErrorKind, MemoryUse, Rect, Result};
use crate::picture::Trail;

/// Counting the population of every generation gives the chart its true peak, but forces single
/// steps. These say how many bytes of board may be stepped through in that way, in a jump and in
/// one frame of a run.
const COUNTING_IN_A_JUMP: usize = 400 << 20;
const COUNTING_IN_A_FRAME: usize = 8 << 20;
/// On a board of fewer bytes than this, every frame can afford to count births and deaths and to
/// find the escaping ships.
const SMALL_BOARD: usize = 32 << 10;
/// The board before the present one, and a tally, each take one more board's memory. They are
/// left out unless the engine's budget holds this many boards.
const BOARDS_FOR_EXTRAS: usize = 4;
/// A jump is made in about this many stages, each of which gives the chart a sample.
const SEGMENTS_IN_A_JUMP: u64 = 64;
/// A stage is no shorter than this, because the engines are slower over short distances.
const SHORTEST_SEGMENT: u64 = 32;
/// A replay leaves a checkpoint this far short of its goal, for the next steps back.
const LAST_CHECKPOINT_BEFORE_GOAL: u64 = 256;
/// Work on the side of a run may take the run's time divided by this.
const SIDE_WORK_SHARE: u32 = 30;
const SHORTEST_TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(10);

/// A request for one generation of a script.
pub struct Seek {
    pub script: Script,
    pub generation: u64,
    pub pace: Pace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The generation is one frame of many, so speed comes first.
    Running,
    /// The user will look at this generation, so it gets all its details.
    Exact,
}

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
    tally: Option<BirthsAndDeaths>,
    core: Option<Rect>,
    /// When the run can next afford to count its births and deaths and to find its escaping ships.
    next_details: Instant,
    next_checkpoint: Instant,
}

impl Player {
    /// Makes a player for the run on the board, within that run's shares of `resources`.
    pub fn for_the_board(script: Script, resources: Resources) -> Self {
        let checkpoint_bytes = resources.memory.share(MemoryUse::Checkpoints).bytes();
        Self::new(script, resources.share(MemoryUse::Engine), checkpoint_bytes)
    }

    /// Makes a player for a preview in a pop-up, which never steps back.
    pub fn for_a_preview(script: Script, resources: Resources) -> Self {
        Self::new(script, resources.share(MemoryUse::Auxiliary), 0)
    }

    /// Makes a player. `resources` are for the engine, and `checkpoint_bytes` come on top of those.
    fn new(script: Script, resources: Resources, checkpoint_bytes: usize) -> Self {
        let keyframe = script.first().clone();
        Self {
            resources,
            universe: Universe::from_checked(Snapshot::clone(&keyframe), resources),
            trail: Trail::new(keyframe.board.clone()),
            trail_generation: keyframe.generation,
            trail_has_previous: false,
            bytes: keyframe.board.bytes(),
            checkpoints: Checkpoints::new(checkpoint_bytes),
            populations: PopulationLog::new(Sample::of(&keyframe)),
            tally: None,
            core: None,
            next_details: Instant::now(),
            next_checkpoint: Instant::now(),
            script,
            keyframe,
        }
    }

    /// Goes to the generation that `seek` asks for. Returns `None` if the observer cancels it.
    pub fn seek(&mut self, seek: Seek, observer: Observer) -> Option<Scene> {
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
        self.populations.add(scene.populations.peak());
        self.update_details(&scene, seek.pace);
        self.consider_checkpoint();
        Some(Scene {
            trail: self.trail.clone(),
            populations: self.populations.clone(),
            tally: self.tally,
            core: self.core,
            cost: Cost { stepping, overhead },
            failure: outcome.err(),
            ..scene
        })
    }

    /// Gives up all the memory that it does not need to go on from where it is.
    pub fn rest(&mut self) {
        self.universe = Universe::from_checked(self.universe.snapshot(), self.resources);
        self.checkpoints = Checkpoints::new(self.checkpoints.budget());
    }

    fn trail_length(&self) -> usize {
        let has_room =
            self.bytes.saturating_mul(BOARDS_FOR_EXTRAS) <= self.resources.memory.bytes();
        if has_room { Trail::length_for(self.bytes) } else { 1 }
    }

    /// Forgets what is not true of `script`.
    fn adopt(&mut self, script: Script) {
        if script.first() != self.script.first() {
            *self = Self::new(script, self.resources, self.checkpoints.budget());
        } else if let Some(generation) = script.first_difference(&self.script) {
            self.checkpoints.forget_from(generation);
            self.populations.forget_from(generation);
            self.script = script;
        }
    }

    /// Goes back or skips ahead to the best place to start from, unless it is already there.
    fn rewind_for(&mut self, keyframe: Keyframe, approach: u64, goal: u64) {
        let checkpoint = self
            .checkpoints
            .latest_up_to(approach)
            .filter(|kept| kept.generation > keyframe.generation);
        let best = checkpoint.unwrap_or(&keyframe).clone();
        if keyframe == self.keyframe
            && (best.generation..=goal).contains(&self.universe.generation())
        {
            return;
        }
        self.populations.add(Sample::of(&best));
        let is_edit =
            best.generation == self.trail_generation && best.board.space() == self.universe.space();
        if is_edit {
            self.trail.replace_present(best.board.clone());
        } else {
            self.trail = Trail::new(best.board.clone());
        }
        (self.trail_generation, self.trail_has_previous) = (best.generation, false);
        (self.tally, self.core) = (None, None);
        self.universe = Universe::from_checked(best, self.resources);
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
            let (now, charted) = (self.universe.generation(), *self.populations.span().end());
            let is_replay = now < charted;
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

    /// Returns what a single step costs, as the bytes of board that would take as long.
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
        if observer(self.universe.generation()).is_break() {
            return Err(Error::cancelled());
        }
        self.universe.advance_observed(generations, observer)?;
        if self.populations.is_complete() {
            self.log_population();
        }
        Ok(())
    }

    fn log_population(&mut self) {
        if self.universe.generation() > *self.populations.span().end() {
            self.populations.add(match self.universe.rule().states() {
                2 => Sample::new(self.universe.generation(), self.universe.population(), &[]),
                _ => Sample::of(&self.universe.snapshot()),
            });
        }
    }

    fn extend_trail(&mut self) {
        let generation = self.universe.generation();
        if generation != self.trail_generation {
            self.trail.push(self.universe.board(), self.trail_length());
            self.trail_has_previous = generation == self.trail_generation + 1;
            self.trail_generation = generation;
        }
    }

    fn update_details(&mut self, scene: &Scene, pace: Pace) {
        let started = Instant::now();
        if pace == Pace::Running && self.bytes > SMALL_BOARD && started < self.next_details {
            return;
        }
        let previous = self.trail.boards().nth(1).filter(|_| self.trail_has_previous);
        let previous = previous.map(|board| Snapshot {
            board: board.clone(),
            generation: scene.snapshot.generation - 1,
            ..scene.snapshot.clone()
        });
        self.tally =
            previous.and_then(|previous| previous.tally(scene.population, self.resources).ok());
        self.core = core_bounds(&scene.snapshot);
        self.next_details = started + started.elapsed() * SIDE_WORK_SHARE;
    }

    fn consider_checkpoint(&mut self) {
        let started = Instant::now();
        if started >= self.next_checkpoint {
            let snapshot = self.universe.snapshot();
            let bytes = snapshot.board.bytes();
            self.checkpoints.add(snapshot, bytes);
            // A torus that is kept makes the engine fill a new one, at about a nanosecond a byte.
            let cost = started.elapsed() + Duration::from_nanos(bytes as u64);
            self.next_checkpoint =
                started + (cost * SIDE_WORK_SHARE).max(SHORTEST_TIME_BETWEEN_CHECKPOINTS);
        }
    }
}
