//! What the user has picked in the dashboard, which is remembered without touching their config.

use lifeboard::format::file;
use lifeboard::life::Result;
use lifeboard::picture::Theme;
use serde::{Deserialize, Serialize};

use super::StateFolder;
use crate::config::Config;

const FILE: &str = "preferences.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The name of the theme that was last picked.
    pub theme: Option<String>,
    /// The theme that the config named when the preferences were last applied. If the config names
    /// another one since, that is the later choice, and `theme` is forgotten.
    configured_theme: Option<String>,
    pub has_been_offered_the_tour: bool,
}

impl Preferences {
    /// Puts the theme that was last picked into `config`, which have been read from the config.
    /// It does not if the config's own theme has changed since then.
    pub fn apply(&mut self, config: &mut Config) {
        let configured = config.is_theme_set.then(|| config.theme.name.to_owned());
        if std::mem::replace(&mut self.configured_theme, configured) != self.configured_theme {
            self.theme = None;
        }
        if let Some(theme) = self.theme.as_ref().and_then(|name| name.parse::<Theme>().ok()) {
            // If both name the same theme, the config's version stays, since it may have changed
            // some colours.
            config.theme = if theme.name == config.theme.name { config.theme } else { theme };
            config.is_theme_set = true;
        }
    }
}

impl StateFolder {
    /// Reads the preferences, or gives the defaults if the file is missing or damaged. Nothing in
    /// it is the user's work.
    pub fn preferences(&self) -> Preferences {
        let bytes = self.0.as_ref().and_then(|folder| std::fs::read(folder.join(FILE)).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn keep_preferences(&self, preferences: &Preferences) -> Result<()> {
        file::write_atomically(&self.create()?.join(FILE), |writer| {
            Ok(serde_json::to_writer_pretty(writer, preferences).map_err(std::io::Error::from)?)
        })
    }
}
