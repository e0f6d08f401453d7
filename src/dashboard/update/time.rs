//! Running, pausing and going to other generations.

use std::time::Duration;

use crate::analysis::{Analysis, Fate};
use crate::config::WhenSettled;
use crate::dashboard::simulation::{Pace, Scene, Seek, Ticket};
use crate::dashboard::state::{App, Effect, Findings, Mode, Pending, Worth};
use crate::life::count::grouped;
use crate::life::{Error, GENERATION_LIMIT};

/// How long a settled board is left on show before the next soup.
const LINGER: Duration = Duration::from_secs(3);

impl App {
    /// The generation that the run is at, or is on its way to at the user's request.
    pub(super) fn intended_generation(&self) -> u64 {
        let jump = self.playback.pending.filter(|pending| pending.pace == Pace::Exact);
        jump.map_or(self.generation(), |pending| pending.generation)
    }

    pub(super) fn seek(&mut self, generation: u64, pace: Pace) {
        let generation = generation.max(self.run.script.first().generation);
        let ticket = self.new_ticket();
        self.playback.pending = Some(Pending { ticket, generation, pace, reached: None });
        self.effects
            .push(Effect::Seek(ticket, Seek { script: self.run.script.clone(), generation, pace }));
    }

    /// From the present generation, and then pauses if there is a count.
    pub(super) fn run_for(&mut self, generations: Option<u64>) {
        self.playback.stop_at = generations.map(|generations| self.generation() + generations);
        self.playback.run(self.now);
        self.seek(self.generation(), Pace::Exact);
    }

    pub(super) fn pause_at(&mut self, generation: u64) {
        self.playback.pause();
        self.seek(generation, Pace::Exact);
    }

    /// On the generation that is in view, dropping any that are on their way.
    pub(super) fn pause(&mut self) {
        if self.playback.is_running() || self.playback.pending.is_some() {
            self.pause_at(self.generation());
        }
    }

    pub(super) fn step_back(&mut self) {
        let generation = self.intended_generation();
        if generation == self.run.script.first().generation {
            self.tell("This is where the run starts");
        }
        self.pause_at(generation.saturating_sub(1));
    }

    /// To the last edit, and from there to the one before, and so to the seed.
    pub(super) fn restart(&mut self) {
        let generation =
            self.run.script.at(self.intended_generation().saturating_sub(1)).generation;
        self.seek(generation, Pace::Exact);
    }

    pub(super) fn tick_run(&mut self) {
        self.react_to_fate();
        if let Some(due) = self.playback.take_due(self.now) {
            let now = self.generation();
            let stops = [self.playback.stop_at, self.pause_for_fate(), Some(GENERATION_LIMIT)];
            let stop = stops.into_iter().flatten().filter(|&stop| stop > now).min();
            self.seek((now + due).min(stop.unwrap_or(u64::MAX)), Pace::Running);
        }
    }

    pub(super) fn receive_progress(&mut self, ticket: Ticket, generation: u64) {
        if let Some(pending) =
            self.playback.pending.as_mut().filter(|pending| pending.ticket == ticket)
        {
            pending.reached = Some(generation);
        }
    }

    pub(super) fn receive_scene(&mut self, ticket: Ticket, scene: Scene) {
        let Some(pending) = self.playback.pending.take_if(|pending| pending.ticket == ticket)
        else {
            return;
        };
        let generation = scene.snapshot.generation;
        match pending.pace {
            Pace::Running => self.playback.note_arrival(
                &scene,
                generation.saturating_sub(self.generation()),
                self.now,
            ),
            Pace::Exact => self.playback.note_jump(),
        }
        (self.scene, self.restoring) = (scene, None);
        self.camera.follow(&self.scene, self.layout.board);
        self.refresh_findings();
        if pending.pace == Pace::Exact {
            self.findings.running_from = generation;
        }
        if let Some(failure) = self.scene.failure.take() {
            self.playback.pause();
            self.complain(&Error::new(
                failure.kind(),
                format!("Stopped at generation {}: {failure}", grouped(generation)),
            ));
        } else if self.playback.stop_at.take_if(|stop| *stop <= generation).is_some() {
            self.pause();
        }
    }

    /// Asks for an analysis if the generation in view follows from another keyframe than before.
    pub(super) fn refresh_findings(&mut self) {
        let keyframe = self.run.script.at(self.generation());
        if *keyframe != self.findings.keyframe {
            self.findings = Findings::of(keyframe);
            self.effects.push(Effect::Analyse(keyframe.clone()));
            self.playback.forget_pace();
            if matches!(self.mode, Mode::Census { .. }) {
                self.mode = Mode::Board;
            }
        }
    }

    /// Where the settings ask for a pause. A run that sets off from there or later is let run.
    fn pause_for_fate(&self) -> Option<u64> {
        let is_wanted = self.settings.when_settled == WhenSettled::Pause;
        let settled_at = self.findings.analysis.as_ref().and_then(Analysis::settled_at);
        settled_at.filter(|&at| is_wanted && at > self.findings.running_from)
    }

    fn react_to_fate(&mut self) {
        let Some(analysis) = self.findings.analysis.as_ref().filter(|_| self.playback.is_running())
        else {
            return;
        };
        let give_up_at = self.findings.keyframe.generation + crate::analysis::DEFAULT_LIMIT;
        let end = if analysis.fate() == Fate::Unknown {
            give_up_at
        } else {
            analysis.settled_at().unwrap_or(0)
        };
        if self.generation() < end {
            self.findings.settled_since = None;
            return;
        }
        if let Some(generation) = self.pause_for_fate() {
            self.pause_at(generation);
            self.tell("Paused where the run reaches its fate");
        }
        let lingered = self.now - *self.findings.settled_since.get_or_insert(self.now) >= LINGER;
        let is_unattended = matches!(self.mode, Mode::Board)
            && self.loading.is_none()
            && self.run.worth != Worth::Drawing;
        if self.settings.when_settled == WhenSettled::NewSoup && lingered && is_unattended {
            self.new_soup(None, self.run.worth != Worth::Soup);
        }
    }
}
