//! The `Run`, which records a seed and the changes that the user has made to it. It holds no
//! computed generations.

use std::sync::Arc;

use super::landmarks::{self, Landmark};
use super::{Keyframe, Script};
use crate::config::BoardChoice;
use crate::engine::Board;
use crate::life::{Description, Rule, Size, Space};
use crate::seed::{SeedKind, Start};

/// A seed with all that has been done to it. Undo swaps one of these for another.
#[derive(Debug, Clone)]
pub struct Run {
    pub script: Script,
    pub seed: SeedFacts,
    /// The latest edit of the cells, or `None` if they have not been edited.
    pub drawing: Option<DrawnKeyframe>,
    /// The universe and the rule that the next seed gets, unless it brings its own.
    pub home: HomeBoard,
    /// Whether the board has its size only because the window had that size.
    pub is_cut_to_the_window: bool,
    /// The places that have been given names, oldest first.
    pub landmarks: Vec<Landmark>,
}

/// What is known of a run's seed besides its cells.
#[derive(Debug, Clone)]
pub struct SeedFacts {
    pub kind: SeedKind,
    pub description: Description,
    /// Whether the user has written the description, and so means it to hold for the edited cells
    /// too.
    pub is_described_by_the_user: bool,
    /// What to type to get the seed again, if that is short.
    pub source: Option<String>,
    /// The format that the seed's text was taken to be in.
    pub reading: Option<String>,
    pub warnings: Vec<String>,
    /// What was in the seed box, if the run was started from there.
    pub typed: Option<Arc<str>>,
    /// How many generations the user has asked to run before pausing.
    pub generations: Option<u64>,
}

/// A keyframe that was made by editing cells. It is saved in the state folder as a *drawing*.
#[derive(Debug, Clone, PartialEq)]
pub struct DrawnKeyframe {
    /// The name of the file that the drawing is kept in.
    pub name: String,
    pub keyframe: Keyframe,
    /// Whether an earlier dashboard wrote that file, in which case this one must not change it.
    pub is_resumed: bool,
}

/// The universe and the rule that the user has chosen. A seed may bring its own, but those hold
/// only for that seed and do not change these.
#[derive(Debug, Clone, PartialEq)]
pub struct HomeBoard {
    pub board: BoardChoice,
    /// The board that switching back from the plane gives.
    pub last_bounded: BoardChoice,
    pub rule: Rule,
}

impl HomeBoard {
    /// Returns the same choices with another universe.
    pub fn on(self, board: BoardChoice) -> Self {
        let last_bounded = if board == BoardChoice::PLANE { self.last_bounded } else { board };
        Self { board, last_bounded, ..self }
    }

    /// Returns whether the chosen board takes its size from the window, and `space` is what that
    /// gives for a `window` of this size.
    pub fn is_window(&self, space: Space, window: Size) -> bool {
        !matches!(self.board, BoardChoice::Fixed(_)) && space == self.board.space(window)
    }
}

impl Run {
    pub fn new(start: Start, home: HomeBoard, window: Size) -> Self {
        let Start { snapshot, kind, mut description, source, reading, warnings, .. } = start;
        Self {
            landmarks: landmarks::take_from(&mut description, &snapshot.board),
            is_cut_to_the_window: home.is_window(snapshot.board.space(), window),
            script: Script::of_seed(&snapshot),
            seed: SeedFacts {
                kind,
                description,
                source,
                reading,
                warnings,
                is_described_by_the_user: false,
                typed: None,
                generations: None,
            },
            drawing: None,
            home,
        }
    }

    /// Returns the run's name and comments. Once the cells have been edited, those of the seed no
    /// longer hold, so the description says "Edited from" the seed, unless the user has written it.
    pub fn description(&self) -> Description {
        let is_edited = self.drawing.as_ref().is_some_and(|drawing| !drawing.is_resumed);
        match is_edited && !self.seed.is_described_by_the_user {
            true => self.seed.description.derived("Edited from"),
            false => self.seed.description.clone(),
        }
    }

    /// Returns the description to save with `board`, which is one of this run's generations. It
    /// includes a comment for each landmark.
    pub fn description_of(&self, board: &Board) -> Description {
        let mut description = self.description();
        landmarks::add_to(&mut description, &self.landmarks, board);
        description
    }

    pub fn describe_as(&mut self, description: Description) {
        (self.seed.description, self.seed.is_described_by_the_user) = (description, true);
    }

    pub fn is_unedited_soup(&self) -> bool {
        self.seed.kind == SeedKind::Soup && self.drawing.is_none()
    }

    /// Returns whether the user typed, opened or drew any of its cells.
    pub fn has_own_cells(&self) -> bool {
        self.seed.kind == SeedKind::Own || self.drawing.is_some()
    }
}
