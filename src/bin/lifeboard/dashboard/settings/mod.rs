//! The *settings* are how the dashboard is set up: by the config, by the terminal that it runs in,
//! and by what the user has chosen since. They hold none of the user's work.

mod brush;
mod paste_mode;

use std::num::NonZeroUsize;

pub use brush::{Brush, Repeats};
use lifeboard::engine::Resources;
use lifeboard::life::MemoryUse;
pub use paste_mode::PasteMode;

use super::input::{Action, Keymap};
use super::kept::Preferences;
use super::layout::ScreenLayout;
use super::pointer::MouseReports;
use crate::config::{Abilities, Config};

pub struct Settings {
    pub config: Config,
    pub preferences: Preferences,
    /// The preferences as they were at the start. They are saved at the end only if they differ
    /// from these.
    pub preferences_at_launch: Preferences,
    /// What the terminal can do.
    pub abilities: Abilities,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub brush: Brush,
    pub paste_mode: PasteMode,
}

impl Settings {
    /// Returns the threads and the memory that the dashboard may use in all.
    pub fn resources(&self) -> Resources {
        self.config.resources()
    }

    /// Returns the resources for work beside the run, such as a forecast. It has one core, so that
    /// the keys and the screen don't wait for it.
    pub fn resources_on_the_side(&self) -> Resources {
        Resources {
            threads: Some(NonZeroUsize::MIN),
            ..self.resources().share(MemoryUse::Auxiliary)
        }
    }

    /// Returns the name of the key for `action`, to be used in a sentence.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action)
    }

    /// Returns how the terminal is to report the mouse.
    pub fn mouse_reports(&self) -> MouseReports {
        let is_fine =
            self.abilities.has_a_fine_pointer() && self.layout.board.renderer.has_pixels();
        match (self.config.mouse, is_fine) {
            (false, _) => MouseReports::None,
            (true, false) => MouseReports::InCharacters,
            (true, true) => MouseReports::InDots,
        }
    }
}
