//! What is being typed as a seed, and the seeds that were typed before.

use std::sync::Arc;

use super::{Camera, Field};
use crate::dashboard::simulation::Scene;
use crate::format::Meaning;
use crate::life::Error;
use crate::seed::Start;
use crate::seed::complete::Suggestions;

#[derive(Default)]
pub struct SeedBox {
    pub seed: Field,
    /// A paste that is too long for the field, or has several lines. It stands in for the field.
    pub pasted: Option<Arc<str>>,
    pub generations: Field,
    /// The last text that could be read. It stays while the next cell is half typed.
    pub preview: Option<Preview>,
    /// All that the text could mean, if that is more than one thing.
    pub meanings: Vec<Meaning>,
    pub problem: Option<Problem>,
    pub suggestions: Suggestions,
    /// Whether the user has asked for the files that the text could become.
    pub shows_candidates: bool,
    /// Newest first.
    earlier: Vec<Arc<str>>,
    /// How far back the recall has gone, and the text that it set aside.
    recall: Option<(usize, Arc<str>)>,
}

pub struct Preview {
    pub start: Start,
    pub scene: Scene,
    pub camera: Camera,
}

pub struct Problem {
    pub error: Error,
    /// Until the user presses Enter, it may only be that they have not finished.
    pub is_final: bool,
}

impl SeedBox {
    /// Whether the text is no seed yet, but the start of some files' paths.
    pub fn has_candidates(&self) -> bool {
        self.problem.is_some() && !self.suggestions.candidates.is_empty()
    }

    /// The one after the meaning that is being previewed.
    pub fn next_meaning(&self) -> Option<&Meaning> {
        let taken = self.meanings.iter().position(|meaning| meaning.is_taken)?;
        self.meanings.get((taken + 1) % self.meanings.len())
    }

    const MOST_RECALLED: usize = 100;

    pub fn text(&self) -> Arc<str> {
        self.pasted.clone().unwrap_or_else(|| self.seed.text().into())
    }

    pub fn set_text(&mut self, text: Arc<str>) {
        (self.seed, self.pasted) = if Field::can_hold(&text) {
            (Field::new(text.trim()), None)
        } else {
            (Field::default(), Some(text))
        };
    }

    /// Empties both fields. Their text can still be recalled.
    pub fn close(&mut self) {
        self.remember(self.text());
        *self = Self { earlier: std::mem::take(&mut self.earlier), ..Self::default() };
    }

    pub fn remember(&mut self, text: Arc<str>) {
        if text.trim().is_empty() {
            return;
        }
        self.earlier.retain(|old| *old != text);
        self.earlier.insert(0, text);
        self.earlier.truncate(Self::MOST_RECALLED);
        self.recall = None;
    }

    /// Goes through the earlier seeds, skipping the one that is in the box already.
    pub fn recall(&mut self, older: bool) {
        let (depth, draft) = self.recall.take().unwrap_or_else(|| (0, self.text()));
        let mut texts = vec![draft.clone()];
        texts.extend(self.earlier.iter().filter(|&text| *text != draft).cloned());
        let depth = if older { depth + 1 } else { depth.saturating_sub(1) }.min(texts.len() - 1);
        self.set_text(texts.swap_remove(depth));
        self.recall = Some((depth, draft));
    }

    pub fn end_recall(&mut self) {
        self.recall = None;
    }
}
