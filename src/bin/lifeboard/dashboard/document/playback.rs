//! The clock of a run: how many generations are due, and how fast they really come.
//!
//! The speed is set in *steps* a second, and a step is one or more generations. As time passes,
//! steps become *owed*, and `take_due` hands them out once a frame. It hands out no more than the
//! *stride*, which is the number of generations that the engine is expected to manage in one frame.
//! `note_arrival` adjusts the stride from the time that each frame really took.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::config::Speed;
use crate::dashboard::document::{Scene, SpeedChoice};

/// A little under a sixtieth of a second, so that a late wake-up does not cost a frame.
pub const FRAME_TIME: Duration = Duration::from_millis(16);
const FRAMES_PER_SECOND: f64 = 60.0;
/// The stride allows stepping to take at least this many times the fixed cost of making a scene, so
/// that at full speed most of the time goes into stepping.
const STEPPING_PER_OVERHEAD: u32 = 10;
/// A board of at least this many bytes is taken to be stepped on several cores.
const LARGE_BOARD: usize = 256 << 10;
/// The stride to use until a frame has been timed.
const FIRST_STRIDE: f64 = 4.0;
const LONGEST_STRIDE: f64 = (1u64 << 36) as f64;
/// The stride can grow to at most this many times the generations of the last frame.
const STRIDE_GROWTH: f64 = 4.0;
const SPEED_MEASURED_OVER: Duration = Duration::from_millis(1500);

/// Whether a document is running, how fast, and where it is to pause.
#[derive(Clone)]
pub struct Playback {
    /// The speed, in steps a second.
    speed: SpeedChoice,
    /// The generations in one step.
    pub step: u64,
    pub count: Option<Count>,
    /// The generation that the last jump arrived at.
    running_from: u64,
    /// When the run was first seen to have reached its fate.
    pub settled_since: Option<Instant>,
    /// When generations last fell due, or `None` while the run is paused.
    last_due: Option<Instant>,
    /// The steps that were due at `last_due` and have not been asked for. It may be a fraction.
    owed: f64,
    /// The most generations that the engine can cover in one frame.
    stride: f64,
    /// When recent scenes came, with their generations.
    arrivals: VecDeque<(Instant, u64)>,
}

/// The number in the generations box. The run pauses each time that it has gone so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    pub generations: u64,
    /// The generation that they are counted from.
    pub from: u64,
}

impl Count {
    pub fn end(self) -> u64 {
        self.from.saturating_add(self.generations)
    }
}

impl Playback {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed: SpeedChoice::Usual(speed),
            step: 1,
            count: None,
            running_from: 0,
            settled_since: None,
            last_due: None,
            owed: 0.0,
            stride: FIRST_STRIDE,
            arrivals: VecDeque::new(),
        }
    }

    pub fn speed(&self) -> Speed {
        self.speed.speed()
    }

    pub fn speed_choice(&self) -> SpeedChoice {
        self.speed
    }

    /// Returns the number of generations that each seed is to be run for.
    pub fn generations(&self) -> Option<u64> {
        self.count.map(|count| count.generations)
    }

    /// Returns the generation at which the count ends.
    pub fn stop_at(&self) -> Option<u64> {
        self.count.map(Count::end)
    }

    pub fn running_from(&self) -> u64 {
        self.running_from
    }

    pub fn is_running(&self) -> bool {
        self.last_due.is_some()
    }

    /// Runs from the time `start`, which may be still to come.
    pub fn run(&mut self, start: Instant) {
        self.last_due = Some(start);
        self.owed = 0.0;
        self.arrivals.clear();
    }

    pub fn pause(&mut self) {
        self.last_due = None;
    }

    pub fn set_speed(&mut self, speed: SpeedChoice) {
        self.speed = speed;
        self.owed = self.owed.min(1.0);
        self.arrivals.clear();
    }

    /// Returns the most steps that the engine can cover in one frame. One is taken however long it
    /// takes.
    fn steps_per_frame(&self) -> f64 {
        (self.stride / self.step as f64).max(1.0)
    }

    /// Returns when more generations will be due, or `None` while the run is paused. If the engine
    /// can keep up with the speed, that is when the next step is owed, but at least a frame later.
    /// Otherwise it is after half a frame, or a whole one if the stride can grow no further.
    pub fn next_due(&self) -> Option<Instant> {
        let wait = match self.speed() {
            Speed::PerSecond(rate)
                if (rate as f64) < FRAMES_PER_SECOND * self.steps_per_frame() =>
            {
                let until_next = Duration::from_secs_f64((1.0 - self.owed).max(0.0) / rate as f64);
                until_next.max(FRAME_TIME)
            }
            _ if self.stride == LONGEST_STRIDE => FRAME_TIME,
            _ => FRAME_TIME / 2,
        };
        self.last_due.map(|last| last + wait)
    }

    /// Returns the generations that are due now, which the caller is to ask for.
    pub fn take_due(&mut self, now: Instant) -> Option<u64> {
        let last = self.last_due.filter(|_| self.next_due().is_some_and(|due| due <= now))?;
        self.last_due = Some(now);
        self.owed = match self.speed() {
            Speed::PerSecond(rate) => {
                // What the engine can't keep up with is dropped after a quarter of a second.
                let most_owed = rate as f64 / 4.0 + 1.5;
                (self.owed + (now - last).as_secs_f64() * rate as f64).min(most_owed)
            }
            Speed::Max => self.steps_per_frame(),
        };
        const ROUNDING_ERROR: f64 = 1e-6;
        let due = quick_to_step((self.owed + ROUNDING_ERROR).min(self.steps_per_frame()) as u64);
        self.owed -= due as f64;
        (due > 0).then_some(due.saturating_mul(self.step))
    }

    /// Notes that a frame of the run has come, this many `generations` on from the last.
    pub fn note_arrival(&mut self, scene: &Scene, generations: u64, now: Instant) {
        // Drawing takes a core away from a board that is stepped on all of them, so at full speed
        // such a board is drawn half as often.
        let frames = if self.speed() == Speed::Max && scene.bytes >= LARGE_BOARD { 2 } else { 1 };
        let aim = (FRAME_TIME * frames).max(scene.cost.overhead * STEPPING_PER_OVERHEAD);
        let took = scene.cost.stepping.max(Duration::from_micros(1));
        // The new stride is the number of generations that would take the time `aim` at the rate
        // just measured.
        let affordable = generations as f64 * aim.div_duration_f64(took);
        let most = (STRIDE_GROWTH * generations as f64).max(self.stride);
        self.stride = affordable.min(most).clamp(2.0, LONGEST_STRIDE);
        while self.arrivals.get(2).is_some_and(|(then, _)| now - *then > SPEED_MEASURED_OVER) {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back((now, scene.snapshot.generation));
    }

    /// Notes that the run has been put at `generation` without running there. It may have another
    /// board or rule now, which may be far slower than the last.
    pub fn note_jump(&mut self, generation: u64) {
        self.running_from = generation;
        self.settled_since = None;
        self.stride = FIRST_STRIDE;
        self.arrivals.clear();
    }

    /// Returns the measured speed, in generations a second.
    pub fn speed_reached(&self) -> Option<f64> {
        let (&(start, first), &(end, last)) = self.arrivals.front().zip(self.arrivals.back())?;
        (self.is_running() && end > start)
            .then(|| last.saturating_sub(first) as f64 / (end - start).as_secs_f64())
    }
}

/// Returns a count that is a little below `generations`, and cheaper for HashLife.
///
/// HashLife advances by powers of two, so a count costs one step for each 1 in its binary form. The
/// player takes the last generation of a frame by itself, so all but that one are rounded down to
/// their three leading binary digits: 1,000 becomes 896 + 1.
fn quick_to_step(generations: u64) -> u64 {
    const LEADING_DIGITS: u32 = 3;
    const LARGEST_EXACT: u64 = 64;
    if generations <= LARGEST_EXACT {
        return generations;
    }
    let dropped_digits = (generations - 1).ilog2() + 1 - LEADING_DIGITS;
    ((generations - 1) >> dropped_digits << dropped_digits) + 1
}
