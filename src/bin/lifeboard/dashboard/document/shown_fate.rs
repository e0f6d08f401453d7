//! What the user may be told of the fate of a run.
//!
//! The `hide_fate` setting lets a learner guess first. This is the one place that reads it.
//! Whatever puts the fate on the screen asks a [`ShownFate`], to which a hidden fate looks like one
//! that has not been found yet.

use lifeboard::analysis::{Analysis, CensusEntry};
use lifeboard::picture::Colouring;

use super::Timeline;
use crate::config::Config;

#[derive(Clone, Copy)]
pub struct ShownFate<'a> {
    timeline: &'a Timeline,
    /// Whether the user has asked not to be told what is to come.
    is_for_guessing: bool,
}

impl<'a> ShownFate<'a> {
    pub fn of(timeline: &'a Timeline, config: &Config) -> Self {
        Self { timeline, is_for_guessing: config.hide_fate }
    }

    /// Returns whether the user may be told of what happens at `generation`.
    fn may_tell_of(self, generation: u64) -> bool {
        !self.is_for_guessing || generation <= self.timeline.generation()
    }

    /// Returns what to say in place of anything that would give the fate away, or `None` if it may
    /// be told. A hidden fate may be told once the run has settled. A pattern that repeats from the
    /// start must first be seen to do so.
    pub fn secret(self) -> Option<&'static str> {
        const LONGEST_WAIT: u64 = 100;
        let findings = self.timeline.findings();
        let period = findings.analysis.as_ref().and_then(Analysis::period).unwrap_or(0);
        let has_repeated_at = findings.keyframe.generation + period.min(LONGEST_WAIT);
        let has_happened =
            self.timeline.settled_at().is_some_and(|at| self.may_tell_of(at.max(has_repeated_at)));
        (self.is_for_guessing && !has_happened).then_some("The fate is hidden until it happens.")
    }

    /// Returns what to say in place of the fate of a pattern that has not been run yet, or `None`
    /// if that may be told.
    pub fn secret_of_another_pattern(self) -> Option<&'static str> {
        self.is_for_guessing.then_some("The fate is hidden. Run it and see.")
    }

    /// Returns what to say in place of what the next step does to a cell, or `None` if that may be
    /// told.
    pub fn secret_of_a_cell(self) -> Option<&'static str> {
        self.is_for_guessing.then_some("What becomes of it?")
    }

    /// Returns the colouring to show in place of `wanted`, which may give the next step away.
    pub fn colouring(self, wanted: Colouring) -> Colouring {
        if self.is_for_guessing && wanted == Colouring::Next { Colouring::Counts } else { wanted }
    }

    pub fn analysis(self) -> Option<&'a Analysis> {
        self.timeline.findings().analysis.as_ref().filter(|_| self.secret().is_none())
    }

    /// Returns the objects that the run leaves.
    pub fn census(self) -> &'a [CensusEntry] {
        self.analysis().map_or(&[], Analysis::census)
    }

    pub fn settled_at(self) -> Option<u64> {
        self.analysis()?.settled_at()
    }

    pub fn period(self) -> Option<u64> {
        self.analysis()?.period()
    }

    /// Returns the generation at which the run first differs from the same run on the plane,
    /// because it has met itself across the edge of its torus.
    pub fn meeting(self) -> Option<u64> {
        self.timeline.findings().meeting.filter(|&at| self.may_tell_of(at))
    }

    /// Returns the [`Self::meeting`], unless the run is an unedited soup, of which nobody expects
    /// anything in particular.
    pub fn meeting_worth_telling(self) -> Option<u64> {
        self.meeting().filter(|_| !self.timeline.run().is_unedited_soup())
    }

    /// Gives the comments on the seed. Those of a famous pattern usually say what becomes of it.
    pub fn comments(self) -> impl Iterator<Item = &'a str> {
        let description = &self.timeline.run().seed.description;
        description.comments().take_while(move |_| self.secret().is_none())
    }
}
