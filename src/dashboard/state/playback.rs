//! The clock of a run: how many generations are due, and how fast they really come.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::config::Speed;
use crate::dashboard::simulation::{Pace, Scene, Ticket};

/// A little under a sixtieth of a second, so that a late wake-up does not cost a frame.
pub const FRAME_TIME: Duration = Duration::from_millis(16);
/// Flat out, covering distance takes at least this many times the fixed cost of a frame.
const TRAVEL_SHARE: u32 = 10;
const LARGE_BOARD: usize = 256 << 10;
const LONGEST_STRIDE: f64 = (1u64 << 36) as f64;
const MEASURED_OVER: Duration = Duration::from_millis(1500);

/// A generation that has been asked for and has not come yet.
#[derive(Debug, Clone, Copy)]
pub struct Pending {
    pub ticket: Ticket,
    pub generation: u64,
    pub pace: Pace,
    /// Set once it has taken long enough to show progress.
    pub reached: Option<u64>,
}

pub struct Playback {
    pub speed: Speed,
    pub stop_at: Option<u64>,
    pub pending: Option<Pending>,
    /// When the last generations fell due. `None` while paused.
    last_due: Option<Instant>,
    /// The part of a generation, or the generations, that are still owed from then.
    owed: f64,
    /// The most generations that the engine can cover in one frame.
    stride: f64,
    arrivals: VecDeque<(Instant, u64)>,
}

impl Playback {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            stop_at: None,
            pending: None,
            last_due: None,
            owed: 0.0,
            stride: 4.0,
            arrivals: VecDeque::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.last_due.is_some()
    }

    pub fn run(&mut self, now: Instant) {
        (self.last_due, self.owed) = (Some(now), 0.0);
        self.arrivals.clear();
    }

    pub fn pause(&mut self) {
        self.last_due = None;
    }

    /// Another board or rule may be far slower than the last.
    pub fn forget_pace(&mut self) {
        self.stride = 4.0;
        self.arrivals.clear();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.owed) = (speed, self.owed.min(1.0));
        self.arrivals.clear();
    }

    /// When more generations will be due, if the run is waiting for nothing else.
    pub fn next_due(&self) -> Option<Instant> {
        let wait = match self.speed {
            Speed::PerSecond(rate) if (rate as f64) < 60.0 * self.stride => {
                let until_next = Duration::from_secs_f64((1.0 - self.owed).max(0.0) / rate as f64);
                until_next.max(FRAME_TIME)
            }
            _ if self.stride == LONGEST_STRIDE => FRAME_TIME,
            _ => FRAME_TIME / 2,
        };
        self.last_due.filter(|_| self.pending.is_none()).map(|last| last + wait)
    }

    /// The generations that are due now, which the caller is to ask for.
    pub fn take_due(&mut self, now: Instant) -> Option<u64> {
        let last = self.last_due.filter(|_| self.next_due().is_some_and(|due| due <= now))?;
        self.last_due = Some(now);
        self.owed = match self.speed {
            // What the engine can't keep up with is dropped, not saved up.
            Speed::PerSecond(rate) => {
                (self.owed + (now - last).as_secs_f64() * rate as f64).min(rate as f64 / 4.0 + 1.5)
            }
            Speed::Max => self.stride,
        };
        let mut due = (self.owed + 1e-6).min(self.stride) as u64;
        if due > 64 {
            // HashLife takes a step for each binary one, and a frame ends with a single generation.
            let spare_digits = (due - 1).ilog2() - 2;
            due = ((due - 1) >> spare_digits << spare_digits) + 1;
        }
        self.owed -= due as f64;
        (due > 0).then_some(due)
    }

    /// A frame of the run has come, `generations` on from the last.
    pub fn note_arrival(&mut self, scene: &Scene, generations: u64, now: Instant) {
        // Drawing takes a core from a board that is stepped on all of them.
        let frames = if self.speed == Speed::Max && scene.bytes >= LARGE_BOARD { 2 } else { 1 };
        let aim = (FRAME_TIME * frames).max(scene.fixed_time * TRAVEL_SHARE);
        let affordable =
            generations as f64 * aim.as_secs_f64() / scene.travel_time.as_secs_f64().max(1e-6);
        self.stride =
            affordable.min((4.0 * generations as f64).max(self.stride)).clamp(2.0, LONGEST_STRIDE);
        while self.arrivals.get(2).is_some_and(|(then, _)| now - *then > MEASURED_OVER) {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back((now, scene.snapshot.generation));
    }

    pub fn note_jump(&mut self) {
        self.arrivals.clear();
    }

    /// In generations a second.
    pub fn speed_reached(&self) -> Option<f64> {
        let (&(start, first), &(end, last)) = self.arrivals.front().zip(self.arrivals.back())?;
        (self.is_running() && end > start)
            .then(|| last.saturating_sub(first) as f64 / (end - start).as_secs_f64())
    }
}
