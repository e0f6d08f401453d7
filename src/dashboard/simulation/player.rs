//! Going to any generation of a script: forwards by running, backwards by replaying.

use std::time::{Duration, Instant};

use super::checkpoints::Checkpoints;
use super::{Keyframe, PopulationLog, Script};
use crate::engine::{Observer, Resources, Snapshot, Tally, Universe};
use crate::life::{Error, ErrorKind, Rect, Result, Space};
use crate::picture::Trail;

/// How many bytes of board a jump, and one frame of a run, may go through to count every generation.
const COUNTING_IN_A_JUMP: usize = 400 << 20;
const COUNTING_IN_A_FRAME: usize = 8 << 20;
/// Below this many bytes, every frame can afford its tally.
const SMALL_BOARD: usize = 32 << 10;
/// A jump is made in about this many legs, each of which gives the chart a sample.
const LEGS_IN_A_JUMP: u64 = 64;
/// The engines are slower over short distances.
const SHORTEST_LEG: u64 = 32;
/// A replay leaves a checkpoint this far short of its goal, for the next steps back.
const REPLAY_FOOTHOLD: u64 = 256;
/// Work on the side of a run may take one part in this many of its time.
const SIDE_WORK_SHARE: u32 = 30;

pub struct Seek {
    pub script: Script,
    pub generation: u64,
    pub pace: Pace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// One frame of many, so speed comes first.
    Running,
    /// The user will look at this one.
    Exact,
}

/// A generation with all that is shown of it.
#[derive(Debug, Clone)]
pub struct Scene {
    pub snapshot: Snapshot,
    pub trail: Trail,
    pub population: u128,
    pub bounds: Option<Rect>,
    pub bytes: usize,
    /// Of the step that led here. While a huge board is running, of a recent one.
    pub tally: Option<Tally>,
    pub populations: PopulationLog,
    /// The time that went into covering the distance, and the time that any frame would take.
    pub travel_time: Duration,
    pub fixed_time: Duration,
    /// Why it stops short of the generation asked for.
    pub failure: Option<Error>,
}

impl Scene {
    pub fn of(now: Snapshot) -> Self {
        let population = now.board.population();
        Self {
            trail: Trail::new(now.board.clone()),
            population,
            bounds: now.board.bounds(),
            bytes: now.board.bytes(),
            tally: None,
            populations: PopulationLog::new(now.generation, population),
            travel_time: Duration::ZERO,
            fixed_time: Duration::ZERO,
            failure: None,
            snapshot: now,
        }
    }
}

pub struct Player {
    resources: Resources,
    script: Script,
    /// The one that `universe` follows from.
    keyframe: Keyframe,
    universe: Universe,
    trail: Trail,
    /// The generation at the head of the trail, and whether the board behind it is the one before.
    trail_head: (u64, bool),
    bytes: usize,
    checkpoints: Checkpoints,
    populations: PopulationLog,
    tally: Option<Tally>,
    next_tally: Instant,
    next_checkpoint: Instant,
}

impl Player {
    pub fn new(script: Script, resources: Resources) -> Self {
        let keyframe = script.first().clone();
        Self {
            resources,
            universe: Universe::from_checked(Snapshot::clone(&keyframe), resources),
            trail: Trail::new(keyframe.board.clone()),
            trail_head: (keyframe.generation, false),
            bytes: keyframe.board.bytes(),
            checkpoints: Checkpoints::new(resources.memory / 8),
            populations: PopulationLog::new(keyframe.generation, keyframe.board.population()),
            tally: None,
            next_tally: Instant::now(),
            next_checkpoint: Instant::now(),
            script,
            keyframe,
        }
    }

    /// `None` if the observer cancels it.
    pub fn seek(&mut self, seek: Seek, observer: Observer) -> Option<Scene> {
        self.adopt(seek.script);
        let goal = seek.generation.max(self.script.first().generation);
        let keyframe = self.script.at(goal).clone();
        // The last few generations are stepped singly, for the trail.
        let lead =
            if seek.pace == Pace::Exact { Trail::length_for(self.bytes) as u64 - 1 } else { 1 };
        let approach = goal.saturating_sub(lead).max(keyframe.generation);
        self.rewind_for(keyframe, approach, goal);

        let started = Instant::now();
        let mut outcome = self.travel(approach, seek.pace, observer);
        let travel_time = started.elapsed();
        while outcome.is_ok() && self.universe.generation() < goal {
            self.extend_trail();
            outcome = self.advance(1, observer);
        }
        if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled) {
            return None;
        }
        self.extend_trail();
        let scene = Scene::of(self.universe.snapshot());
        let fixed_time = started.elapsed() - travel_time;
        self.bytes = scene.bytes;
        self.populations.add(scene.snapshot.generation, scene.population);
        self.update_tally(scene.population, seek.pace);
        self.consider_checkpoint();
        let (trail, populations) = (self.trail.clone(), self.populations.clone());
        Some(Scene {
            trail,
            populations,
            tally: self.tally,
            travel_time,
            fixed_time,
            failure: outcome.err(),
            ..scene
        })
    }

    fn adopt(&mut self, script: Script) {
        if script.first() != self.script.first() {
            *self = Self::new(script, self.resources);
        } else if let Some(generation) = script.parts_from(&self.script) {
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
        self.populations.add(best.generation, best.board.population());
        let is_edit =
            best.generation == self.trail_head.0 && best.board.space() == self.universe.space();
        if is_edit {
            self.trail.replace_present(best.board.clone());
        } else {
            self.trail = Trail::new(best.board.clone());
        }
        (self.trail_head, self.tally) = ((best.generation, false), None);
        self.universe = Universe::from_checked(best, self.resources);
        self.keyframe = keyframe;
    }

    fn travel(&mut self, goal: u64, pace: Pace, observer: Observer) -> Result<()> {
        let mut counting_left =
            if pace == Pace::Exact { COUNTING_IN_A_JUMP } else { COUNTING_IN_A_FRAME };
        let leg = ((goal - self.populations.span().start()) / LEGS_IN_A_JUMP)
            .max(SHORTEST_LEG)
            .next_power_of_two();
        while self.universe.generation() < goal {
            let (now, charted) = (self.universe.generation(), *self.populations.span().end());
            let is_replay = now < charted;
            let foothold = goal.saturating_sub(REPLAY_FOOTHOLD);
            let stop = match is_replay {
                true if now < foothold => foothold.min(charted),
                true => charted,
                false
                    if self.populations.is_complete()
                        && counting_left > self.cost_of_counting() =>
                {
                    counting_left -= self.cost_of_counting();
                    now + 1
                }
                false if pace == Pace::Exact => now + leg,
                false => goal,
            };
            self.advance(stop.min(goal) - now, observer)?;
            if is_replay && stop == foothold {
                self.next_checkpoint = Instant::now();
            }
            if pace == Pace::Exact {
                self.chart();
                self.consider_checkpoint();
            }
        }
        Ok(())
    }

    /// In bytes. A plane may have grown since it was last measured, by about this much a cell.
    fn cost_of_counting(&self) -> usize {
        const OVERHEAD: usize = 32_000;
        const BYTES_PER_CELL: u128 = 30;
        let grown =
            self.populations.peak().population.saturating_mul(BYTES_PER_CELL).min(1 << 30) as usize;
        OVERHEAD
            + if self.universe.space() == Space::Plane { self.bytes.max(grown) } else { self.bytes }
    }

    fn advance(&mut self, generations: u64, observer: Observer) -> Result<()> {
        if observer(self.universe.generation()).is_break() {
            return Err(Error::cancelled());
        }
        self.universe.advance_observed(generations, observer)?;
        if self.populations.is_complete() {
            self.chart();
        }
        Ok(())
    }

    fn chart(&mut self) {
        if self.universe.generation() > *self.populations.span().end() {
            self.populations.add(self.universe.generation(), self.universe.population());
        }
    }

    fn extend_trail(&mut self) {
        let (generation, (head, _)) = (self.universe.generation(), self.trail_head);
        if generation != head {
            self.trail.push(self.universe.board(), Trail::length_for(self.bytes));
            self.trail_head = (generation, generation == head + 1);
        }
    }

    fn update_tally(&mut self, population: u128, pace: Pace) {
        let started = Instant::now();
        if pace == Pace::Running && self.bytes > SMALL_BOARD && started < self.next_tally {
            return;
        }
        let before = self.trail.boards().nth(1).filter(|_| self.trail_head.1);
        let before = before
            .map(|board| Snapshot { board: board.clone(), ..Snapshot::clone(&self.keyframe) });
        self.tally = before.and_then(|before| before.tally(population, self.resources).ok());
        self.next_tally = started + started.elapsed() * SIDE_WORK_SHARE;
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
                started + (cost * SIDE_WORK_SHARE).max(Duration::from_millis(10));
        }
    }
}
