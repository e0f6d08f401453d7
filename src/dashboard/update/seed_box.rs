//! Typing a seed and a number of generations.

use std::sync::Arc;

use tui_input::InputRequest;

use crate::dashboard::input::Action;
use crate::dashboard::simulation::Scene;
use crate::dashboard::simulation::loader::Load;
use crate::dashboard::state::{App, Camera, Field, Mode, Preview, Problem, Purpose, SeedUse};
use crate::format::Choice;
use crate::life::{Result, count};
use crate::seed::Start;
use crate::seed::complete::Suggestions;

impl App {
    /// With the seed of the run in it, if that was typed, ready to be changed or replaced.
    pub(super) fn open_seed_box(&mut self) {
        if !self.is_typing_seed() {
            self.seed_box.set_text(self.timeline.run().seed.typed.clone().unwrap_or_default());
        }
        (self.mode, self.seed_box.seed.is_selected) = (Mode::Seed, true);
        self.seed_box.end_recall();
        self.refresh_preview();
    }

    pub(super) fn paste_seed(&mut self, text: String) {
        let is_typing = matches!(self.mode, Mode::Seed) && self.seed_box.pasted.is_none();
        if is_typing && Field::can_hold(&text) {
            self.seed_box.seed.paste(&text);
        } else {
            self.seed_box.set_text(text.into());
        }
        self.mode = Mode::Seed;
        self.seed_box.end_recall();
        self.refresh_preview();
    }

    pub(super) fn edit_seed(&mut self, request: InputRequest) {
        use InputRequest::{
            DeleteLine, DeleteNextChar, DeletePrevChar, GoToEnd, GoToNextChar, InsertChar,
        };
        let seed = &self.seed_box.seed;
        let is_at_end = seed.input.cursor() == seed.text().chars().count();
        if matches!(request, GoToNextChar | GoToEnd) && is_at_end && self.accept_completion() {
            return;
        }
        let drops_paste =
            matches!(request, InsertChar(_) | DeletePrevChar | DeleteNextChar | DeleteLine)
                && self.seed_box.pasted.take().is_some();
        if self.seed_box.seed.edit(request) || drops_paste {
            self.seed_box.end_recall();
            self.refresh_preview();
        }
    }

    /// Returns whether there was one.
    fn accept_completion(&mut self) -> bool {
        let Some(whole) = self.seed_box.suggestions.completion.take() else { return false };
        self.seed_box.set_text(whole.into());
        self.refresh_preview();
        true
    }

    pub(super) fn act_in_seed_box(&mut self, action: Action) {
        match action {
            Action::Cancel => self.close_seed_box(),
            Action::Confirm => self.submit(SeedUse::Start),
            Action::Stamp => self.submit(SeedUse::Stamp),
            Action::Previous | Action::Next => {
                self.mode = Mode::Seed;
                self.seed_box.recall(action == Action::Previous);
                self.refresh_preview();
            }
            Action::NextField if matches!(self.mode, Mode::Generations) => self.mode = Mode::Seed,
            Action::NextField => self.complete_or_go_on(),
            Action::NextReading => self.read_otherwise(),
            _ => {}
        }
    }

    /// An unfinished path keeps the focus, as it would in a shell.
    fn complete_or_go_on(&mut self) {
        let (seed_box, is_being_read) = (&self.seed_box, self.jobs.loading().is_some());
        let is_a_path = match &seed_box.problem {
            _ if is_being_read => seed_box.seed.text().contains(std::path::is_separator),
            Some(problem) => {
                problem.error.has_file() || !seed_box.suggestions.candidates.is_empty()
            }
            None => false,
        };
        let has_completed = self.seed_box.problem.is_some() && self.accept_completion();
        self.seed_box.shows_candidates = is_a_path;
        if !is_a_path && !has_completed {
            self.focus_generations();
        }
    }

    pub(super) fn focus_generations(&mut self) {
        self.mode = Mode::Generations;
        self.seed_box.generations.is_selected = true;
    }

    pub(super) fn close_seed_box(&mut self) {
        self.mode = Mode::Board;
        self.jobs.cancel_load();
        self.seed_box.close();
    }

    /// Takes the next of the things that the text could mean.
    fn read_otherwise(&mut self) {
        let meanings = &mut self.seed_box.meanings;
        let Some(taken) = meanings.iter().position(|meaning| meaning.is_taken) else { return };
        let next = (taken + 1) % meanings.len();
        (meanings[taken].is_taken, meanings[next].is_taken) = (false, true);
        let choice = meanings[next].choice.clone();
        self.jobs.load(self.request_for_text(self.seed_box.text(), choice), Purpose::Preview);
    }

    pub(super) fn request_for_text(&self, text: Arc<str>, choice: Choice) -> Load {
        Load::Text(text, choice, self.timeline.snapshot().rule.clone(), self.placement())
    }

    fn refresh_preview(&mut self) {
        self.seed_box.meanings.clear();
        let text = self.seed_box.text();
        self.seed_box.suggestions.completion = None;
        if text.trim().is_empty() {
            self.seed_box.suggestions = Suggestions::default();
            (self.seed_box.preview, self.seed_box.problem) = (None, None);
            self.jobs.cancel_load();
        } else {
            self.jobs.load(self.request_for_text(text, Choice::default()), Purpose::Preview);
        }
    }

    pub(super) fn show_preview(
        &mut self,
        outcome: Result<(Start, Scene)>,
        suggestions: Suggestions,
    ) {
        self.seed_box.suggestions = suggestions;
        match outcome {
            Ok((start, scene)) => {
                if self.seed_box.meanings.is_empty() {
                    self.seed_box.meanings = start.meanings.clone();
                }
                let camera = Camera::framing(&scene, start.kind, self.layout.board);
                self.seed_box.preview = Some(Preview { start, scene, camera });
                self.seed_box.problem = None;
            }
            Err(error) => self.seed_box.problem = Some(Problem { error, is_final: false }),
        }
    }

    pub(super) fn submit(&mut self, usage: SeedUse) {
        let typed = Some(self.seed_box.generations.text().trim()).filter(|text| !text.is_empty());
        let generations = match typed.map(count::parse).transpose() {
            Ok(generations) => generations,
            Err(error) => {
                self.mode = Mode::Generations;
                return self.complain(&error);
            }
        };
        if self.jobs.loading().is_some() {
            return self.jobs.repurpose_load(Purpose::Submit(usage));
        }
        if let Some(folder) = self.seed_box.suggestions.folder.take() {
            self.close_seed_box();
            return self.browse_folder(folder);
        }
        if let Some(problem) = &mut self.seed_box.problem {
            problem.is_final = true;
            (self.mode, self.seed_box.preview) = (Mode::Seed, None);
            return;
        }
        let (text, preview) = (self.seed_box.text(), self.seed_box.preview.take());
        self.close_seed_box();
        match (preview, usage) {
            (Some(Preview { start, scene, .. }), SeedUse::Start) => {
                let mut run = self.run_of(start);
                (run.seed.typed, run.seed.generations) = (Some(text), generations);
                self.timeline.mark_undo(self.camera);
                self.start(run, scene);
            }
            (Some(preview), SeedUse::Stamp) => self.float_seed(&preview.start),
            // With no seed, the count is for the board as it is.
            (None, _) if generations.is_some() => self.run_for(generations),
            (None, _) => {}
        }
    }
}
