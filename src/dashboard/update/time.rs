//! Running, pausing and going to other generations.

use std::time::{Duration, Instant};

use crate::analysis::DEFAULT_LIMIT;
use crate::config::WhenSettled;
use crate::dashboard::simulation::{Pace, Scene, Ticket};
use crate::dashboard::state::{App, Mode, Purpose, SeedUse};
use crate::life::GENERATION_LIMIT;
use crate::life::count::grouped;

/// How long a settled board is left on show before the next soup.
const LINGER: Duration = Duration::from_secs(2);
/// How long the seed is shown before a replay, which may be over in one step.
const REPLAY_HOLD: Duration = Duration::from_secs(1);

impl App {
    /// From the present generation, and then pauses if there is a count.
    pub(super) fn run_for(&mut self, generations: Option<u64>) {
        let present = self.timeline.generation();
        self.playback.stop_at = generations.map(|generations| present + generations);
        self.playback.run(self.now);
        self.timeline.seek(present, Pace::Exact);
    }

    pub(super) fn pause_at(&mut self, generation: u64) {
        self.playback.pause();
        self.timeline.seek(generation, Pace::Exact);
    }

    /// On the generation that is in view, dropping any that are on their way.
    pub(super) fn pause(&mut self) {
        if self.playback.is_running() || self.timeline.pending().is_some() {
            self.pause_at(self.timeline.generation());
        }
    }

    /// The empty generations of a run that has died out are all alike, so they count as one.
    pub(super) fn step_back(&mut self) {
        let extinction = self.timeline.past_extinction().map_or(u64::MAX, |end| end.generation);
        let from = self.timeline.intended_generation().min(extinction);
        if from == self.timeline.first_generation() {
            self.tell("This is where the run starts");
        }
        self.pause_at(from.saturating_sub(1));
    }

    /// To the last edit, and from there to the one before, and so to the seed.
    pub(super) fn restart(&mut self) {
        let run = self.timeline.run();
        let start = run.script.at(self.timeline.intended_generation().saturating_sub(1)).generation;
        if self.timeline.past_extinction().is_some() {
            self.playback.stop_at = run.seed.generations.map(|generations| start + generations);
            self.playback.run(self.now + REPLAY_HOLD);
        }
        self.timeline.seek(start, Pace::Exact);
    }

    pub(super) fn next_run_tick(&self) -> Option<Instant> {
        self.playback.next_due().filter(|_| self.timeline.pending().is_none())
    }

    pub(super) fn tick_run(&mut self) {
        self.react_to_fate();
        if self.timeline.pending().is_none()
            && let Some(due) = self.playback.take_due(self.now)
        {
            let present = self.timeline.generation();
            let stops = [self.playback.stop_at, self.pause_for_fate(), Some(GENERATION_LIMIT)];
            let stop = stops.into_iter().flatten().filter(|&stop| stop > present).min();
            self.timeline.seek((present + due).min(stop.unwrap_or(u64::MAX)), Pace::Running);
        }
    }

    pub(super) fn receive_scene(&mut self, ticket: Ticket, scene: Scene) {
        let Some(arrival) = self.timeline.receive_scene(ticket, scene) else { return };
        let (scene, generation) = (self.timeline.scene(), self.timeline.generation());
        match arrival.pace {
            Pace::Running => self.playback.note_arrival(scene, arrival.generations, self.now),
            Pace::Exact => self.playback.note_jump(generation),
        }
        self.camera.follow(scene, self.layout.board);
        if matches!(self.mode, Mode::Census { .. }) && self.timeline.census().is_empty() {
            self.mode = Mode::Board;
        }
        if let Some(failure) = arrival.failure {
            self.playback.pause();
            self.complain(
                &failure.prefixed(&format!("Stopped at generation {}", grouped(generation))),
            );
        } else if self.playback.stop_at.take_if(|stop| *stop <= generation).is_some() {
            self.pause();
        }
    }

    /// Where the settings ask for a pause. A run that sets off from there or later is let run.
    fn pause_for_fate(&self) -> Option<u64> {
        let stop = match self.settings.when_settled {
            WhenSettled::Pause => self.timeline.settled_at(),
            WhenSettled::Auto if !self.gives_way_to_a_soup() && self.playback.stop_at.is_none() => {
                self.timeline.findings().extinction.as_ref().map(|end| end.generation)
            }
            _ => None,
        };
        stop.filter(|&stop| stop > self.playback.running_from())
    }

    /// Whether a new soup is to follow this run once it has settled.
    pub(super) fn gives_way_to_a_soup(&self) -> bool {
        let run = self.timeline.run();
        match self.settings.when_settled {
            WhenSettled::Auto => {
                self.is_untouched && run.is_unedited_soup() && run.seed.generations.is_none()
            }
            WhenSettled::NewSoup => run.drawing.is_none(),
            WhenSettled::Continue | WhenSettled::Pause => false,
        }
    }

    fn react_to_fate(&mut self) {
        let findings = self.timeline.findings();
        if findings.analysis.is_none() || !self.playback.is_running() || self.is_jumping() {
            return;
        }
        let given_up_at = findings.keyframe.generation + DEFAULT_LIMIT;
        if self.timeline.generation() < self.timeline.settled_at().unwrap_or(given_up_at) {
            self.playback.settled_since = None;
            return;
        }
        if let Some(generation) = self.pause_for_fate() {
            self.pause_at(generation);
            match self.timeline.past_extinction() {
                // The board says what it died of, and nothing older should cover that.
                Some(_) => self.notices.dismiss(),
                None => self.tell("Paused where the run reaches its fate"),
            }
        }
        let has_lingered =
            self.now - *self.playback.settled_since.get_or_insert(self.now) >= LINGER;
        let is_unattended = matches!(self.mode, Mode::Board) && self.jobs.loading().is_none();
        if has_lingered && is_unattended && self.gives_way_to_a_soup() {
            // If the soup can't be made, it is not tried again in every frame.
            self.playback.settled_since = None;
            let is_soup = self.timeline.run().is_unedited_soup();
            let purpose = if is_soup { Purpose::NextSoup } else { Purpose::Use(SeedUse::Start) };
            self.new_soup(self.layout.is_board_only, purpose);
        }
    }
}
