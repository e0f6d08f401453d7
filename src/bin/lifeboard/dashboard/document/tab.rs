//! A document as a value, which is what is kept of it.

use std::sync::Arc;

use lifeboard::engine::Snapshot;
use lifeboard::picture::Colouring;

use super::{Camera, Run, Scene};

/// All that it takes to open a document again as it was, apart from its undo history. It shares its
/// boards with the document, and so is cheap to make.
#[derive(Debug, Clone)]
pub struct Tab {
    pub run: Arc<Run>,
    /// The generation that is shown, or is on its way.
    pub generation: u64,
    /// The board of that generation, if it is at hand. Otherwise it has to be computed.
    pub present: Option<Snapshot>,
    /// The generation that the run was set going from, unless it is paused.
    pub running_from: Option<u64>,
    /// The generations in one step.
    pub step: u64,
    /// The camera, or `None` for the one that a new seed gets.
    pub camera: Option<Camera>,
    /// The colouring, or `None` for the one that the settings give.
    pub colouring: Option<Colouring>,
}

impl Tab {
    /// Makes a tab that shows the last keyframe of `run`.
    pub fn new(run: Run) -> Self {
        Self {
            generation: run.script.last().generation,
            run: Arc::new(run),
            present: None,
            running_from: None,
            step: 1,
            camera: None,
            colouring: None,
        }
    }

    /// Makes the scene to open it with, which can take a while. That is the present board or, if
    /// that is not at hand, the keyframe that it follows from.
    pub fn first_scene(&self) -> Scene {
        let keyframe = || self.run.script.at(self.generation).snapshot();
        Scene::of(self.present.clone().unwrap_or_else(keyframe))
    }

    /// Returns whether the two differ only in what a running board changes by itself: the
    /// generation, and the place of a camera that follows the cells.
    pub fn is_unchanged_from(&self, earlier: &Self) -> bool {
        let following = |tab: &Self| tab.camera.and_then(|camera| camera.following());
        let is_at_the_same_moment = match self.running_from {
            Some(_) if following(self).is_some() => following(self) == following(earlier),
            Some(_) => self.camera == earlier.camera,
            None => {
                self.camera == earlier.camera
                    && self.generation == earlier.generation
                    && self.present.is_some() == earlier.present.is_some()
            }
        };
        Arc::ptr_eq(&self.run, &earlier.run)
            && self.running_from == earlier.running_from
            && self.step == earlier.step
            && self.colouring == earlier.colouring
            && is_at_the_same_moment
    }
}
