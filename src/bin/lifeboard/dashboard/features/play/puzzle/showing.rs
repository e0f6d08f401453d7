//! The run of an attempt, as the player watches it.

use lifeboard::life::{Goal, Puzzle, Rect};
use lifeboard::play::{Score, Verdict};

use crate::config::Speed;
use crate::dashboard::context::Context;
use crate::dashboard::document::{Camera, Document, SpeedChoice};

/// A long run is sped up so that it takes this many seconds.
const LONGEST_SHOWING: u64 = 8;
/// The generations a second of a short run.
const SLOWEST: u64 = 4;

pub struct Showing {
    pub verdict: Verdict,
    pub win: Option<Win>,
    /// Whether the run has reached the generation of the verdict.
    pub is_over: bool,
    /// Whether it goes on from there, since the player has made an oscillator.
    goes_on: bool,
    /// The cells that the camera keeps in view, which grow with the run.
    view: Rect,
    /// The document in which the attempt was made, with its undo history.
    editing: Document,
}

pub struct Win {
    pub stars: u8,
    pub score: Score,
    /// Whether it beats an earlier win.
    pub is_a_record: bool,
}

impl Showing {
    /// Puts `run`, which has the cells of the attempt, on the board in place of the game's document.
    pub fn begin(
        mut run: Document,
        puzzle: &Puzzle,
        verdict: Verdict,
        win: Option<Win>,
        context: &mut Context,
    ) -> Option<Self> {
        let editing = context.end_the_detour()?;
        let speed = (verdict.generation / LONGEST_SHOWING).max(SLOWEST);
        run.playback.set_speed(SpeedChoice::Set(Speed::PerSecond(speed)));
        run.run_for(Some(verdict.generation), context.services.now);
        context.take_a_detour(run);
        let goes_on = matches!(puzzle.goal, Goal::Oscillator { .. }) && win.is_some();
        Some(Self { verdict, win, is_over: false, goes_on, view: puzzle.frame, editing })
    }

    /// Keeps the cells in view. Returns whether the run has just come to its end.
    pub fn update(&mut self, context: &mut Context) -> bool {
        let document = &mut context.workspace.document;
        let rule = &document.timeline.snapshot().rule;
        let camera = Camera::on_all_of(self.view, rule, document.board);
        if let Some(cells) = document.timeline.scene().subject().filter(|_| !self.is_over)
            && !camera.shows(cells, document.timeline.space(), document.board)
        {
            self.view = self.view.union(cells.grown(1));
        }
        document.camera = Camera::on_all_of(self.view, rule, document.board);
        let has_ended = !self.is_over && document.timeline.generation() >= self.verdict.generation;
        if has_ended && self.goes_on {
            document.playback.set_speed(SpeedChoice::Set(Speed::PerSecond(SLOWEST)));
            document.run_for(None, context.services.now);
        }
        self.is_over |= has_ended;
        has_ended
    }

    pub fn skip_to_the_end(&self, context: &mut Context) {
        context.workspace.document.pause_at(self.verdict.generation);
    }

    /// Puts the cells of the attempt back on the board.
    pub fn end(self, context: &mut Context) {
        context.take_a_detour(self.editing);
    }
}
