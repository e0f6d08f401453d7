//! The program's settings. They start at their defaults, `config.toml` changes those, and the
//! command line's flags change them again. Most values are checked as they are read.

pub mod count;
mod file;
mod graphics;
pub mod movement;
mod terminal;
mod values;

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
pub use graphics::{Graphics, Protocol};
use lifeboard::engine::Resources;
use lifeboard::life::{Density, Edges, Error, MemoryBudget, Result, Rule, Size, Space};
use lifeboard::picture::{Colouring, THEMES, Theme};
use lifeboard::seed::{AskedSpace, Placement, SOUP_NUMBERS};
pub use terminal::{Abilities, CharacterSize, ColourDepth, Glyphs};
pub use values::{BoardChoice, MemorySize, Speed, WhenSettled};

/// A config file that gives every setting at its default, with comments.
pub const SAMPLE: &str = include_str!("../../../../config.toml");

#[derive(Debug, Clone)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Config {
    /// The universe that a seed is put in if it names none of its own. The `edges` have already
    /// been applied to it, unless it is the plane.
    pub board: BoardChoice,
    pub edges: Edges,
    pub rule: Rule,
    /// The text of the seed that runs at launch.
    pub seed: Located<String>,
    /// The folders whose files are in the list of patterns.
    pub pattern_folders: Vec<PathBuf>,
    /// The share of a soup's cells that start alive.
    pub density: Density,
    pub speed: Speed,
    pub when_settled: WhenSettled,
    pub memory: MemorySize,
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
    pub theme: Theme,
    /// Whether the user has chosen a theme. If not, a terminal with a light background gets the
    /// light theme.
    pub is_theme_set: bool,
    /// Whether what becomes of a run is kept from the user until it happens.
    pub hide_fate: bool,
    pub colouring: Colouring,
    /// The colours to use, or `None` to go by the environment.
    pub colour_depth: Option<ColourDepth>,
    /// Whether to draw with ASCII characters only.
    pub ascii: bool,
    /// Whether the dashboard takes the mouse. If not, the terminal has it for selecting text.
    pub mouse: bool,
    pub graphics: Graphics,
    /// Actions with their keys. The dashboard checks these, since it owns the key table.
    pub keys: Vec<Located<(String, Vec<String>)>>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            board: BoardChoice::Auto,
            edges: Edges::Torus,
            rule: Rule::conway(),
            seed: Located { value: "soup".into(), place: None },
            pattern_folders: Vec::new(),
            density: Density::default(),
            speed: Speed::USUAL,
            when_settled: WhenSettled::Auto,
            memory: MemorySize(MemoryBudget::default().bytes()),
            threads: 0,
            theme: THEMES[0],
            is_theme_set: false,
            hide_fate: false,
            colouring: Colouring::Age,
            colour_depth: None,
            ascii: false,
            mouse: true,
            graphics: Graphics::Auto,
            keys: Vec::new(),
        }
    }
}

impl Config {
    /// Reads the settings from `file`, or else from the user's own config if there is one.
    pub fn of_the_user(file: Option<&Path>) -> Result<Self> {
        let file = file.map(PathBuf::from).or_else(|| user_file().filter(|file| file.exists()));
        file.map_or_else(|| Ok(Self::default()), |file| Self::load(&file))
    }

    /// Returns how a seed is placed (its universe, its rule and so on) if no flag says otherwise.
    /// `window` is the size of the torus that fills the board pane. It is `None` for a command that
    /// runs without the dashboard, and then the universe is the plane.
    pub fn placement(&self, board: BoardChoice, window: Option<Size>) -> Placement {
        Placement {
            asked_space: AskedSpace::default(),
            asked_rule: None,
            space: window.map_or(Space::Plane, |window| board.space(window)),
            gives_room: board == BoardChoice::Auto,
            has_a_chosen_size: matches!(board, BoardChoice::Fixed(Space::Bounded(..))),
            rule: self.rule.clone(),
            edges: self.edges,
            window,
            soup_number: rand::random_range(SOUP_NUMBERS),
            density: self.density,
            resources: self.resources(),
        }
    }

    pub fn resources(&self) -> Resources {
        Resources {
            memory: MemoryBudget::of_bytes(self.memory.0),
            // 0 becomes `None`, which leaves the number of threads to the pool.
            threads: self.threads.try_into().ok(),
            ..Resources::default()
        }
    }
}

/// A value that is checked later, with its place in the config file so that an error can name that.
#[derive(Debug, Clone)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Located<T> {
    pub value: T,
    /// An error with no message, which serves only to hold the file, the line and the column. This
    /// is `None` for a value that did not come from a file.
    place: Option<Error>,
}

impl<T> Located<T> {
    /// Returns `error` with this value's place in the config file. If the error already names a
    /// file, such as a pattern file, that name is kept as part of its message.
    pub fn blame(&self, error: Error) -> Error {
        match &self.place {
            Some(place) if error.has_file() => {
                Error::new(error.kind(), error.to_string()).at_place_of(place)
            }
            Some(place) => error.at_place_of(place),
            None => error,
        }
    }
}

/// Returns where the user's config file belongs, whether or not it exists.
fn user_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("lifeboard/config.toml"))
}

/// Returns the folder for what the dashboard keeps from one launch to the next.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("lifeboard"))
}

/// Returns where the user keeps rule files.
pub fn rule_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("lifeboard/rules"))
}
