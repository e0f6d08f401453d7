//! The `Run`, which records a seed and the changes that the user has made to it. It holds no
//! computed generations.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lifeboard::catalogue;
use lifeboard::engine::Board;
use lifeboard::format::marks::{self, Mark};
use lifeboard::life::{Cells, Description, Rule, Size, Space};
use lifeboard::note::Note;
use lifeboard::seed::{SeedKind, Start};

use super::marks::unwrapped;
use super::{Keyframe, Script};
use crate::config::BoardChoice;

pub const A_SOUP: &str = "random soup";

/// Returns the rule that a seed is meant for, if it is a built-in pattern and `rule` is another.
pub fn own_rule_unlike(rule: &Rule, kind: SeedKind, description: &Description) -> Option<Rule> {
    let name = description.name().filter(|_| matches!(kind, SeedKind::BuiltIn(_)))?;
    let own_rule = catalogue::find(name)?.own_rule();
    let is_its_rule = *rule == own_rule || rule.without_history() == own_rule;
    (!is_its_rule).then_some(own_rule)
}

/// A seed with all that has been done to it. Undo swaps one of these for another.
#[derive(Debug, Clone)]
pub struct Run {
    pub id: RunId,
    pub script: Script,
    pub seed: SeedFacts,
    /// The universe and the rule that the next seed gets, unless it brings its own.
    pub home: HomeBoard,
    /// Whether the board has its size only because the window had that size.
    pub is_cut_to_the_window: bool,
    /// The places that have been given names, oldest first.
    pub marks: Vec<Mark>,
    /// Whether the user has added or removed a mark, as against those that came with the seed.
    pub is_marked_by_the_user: bool,
    /// The cells that the user has left for a search to choose. The run takes them to be dead.
    pub unknown: Cells,
    /// The generation at which the seed forms, if the run has been made to start with a parent of
    /// it.
    pub forms_at: Option<u64>,
}

/// What is known of a run's seed besides its cells.
#[derive(Debug, Clone)]
pub struct SeedFacts {
    pub kind: SeedKind,
    /// Whether the user has typed or pasted the cells.
    pub is_typed: bool,
    pub description: Description,
    /// Whether the user has written the description, and so means it to hold for the edited cells
    /// too.
    pub is_described_by_the_user: bool,
    /// The line that goes above the comments once the cells have been edited. There is none if the
    /// seed came with no name and no comments, or if the description has that line already.
    pub line_for_an_edit: Option<String>,
    /// What to type to get the seed again, if that is short.
    pub source: Option<String>,
    /// The format that the seed's text was taken to be in.
    pub reading: Option<String>,
    pub notes: Vec<Note>,
    /// What was in the seed box, if the run was started from there.
    pub typed: Option<Arc<str>>,
}

/// Tells a run from the others in this process. A run keeps its id for as long as it holds all the
/// work that it held before. When it loses some it becomes another *branch* of its seed, and the
/// keeper sets the earlier branch aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RunId {
    seed: u64,
    branch: u64,
}

impl RunId {
    pub fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        Self { seed: number, branch: number }
    }

    pub fn branched(self) -> Self {
        Self { seed: self.seed, ..Self::new() }
    }

    /// Returns whether `other` is an earlier branch of the same seed. Only undo leads there, so the
    /// user has taken back whatever this branch had of its own.
    pub fn is_undone_by(self, other: Self) -> bool {
        other.seed == self.seed && other.branch < self.branch
    }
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
        let Start { snapshot, kind, mut description, source, reading, notes, .. } = start;
        let marks = marks::take_from(&mut description, || snapshot.board.bounds());
        let line_for_an_edit = match description.name() {
            Some(name) => Some(format!("Edited from {name}")),
            None => description.comments().next().map(|_| "Edited from a pattern".into()),
        };
        Self {
            id: RunId::new(),
            marks,
            is_marked_by_the_user: false,
            unknown: Cells::default(),
            forms_at: None,
            is_cut_to_the_window: home.is_window(snapshot.board.space(), window),
            script: Script::of_seed(&snapshot),
            seed: SeedFacts {
                kind,
                is_typed: false,
                description,
                source,
                reading,
                notes,
                is_described_by_the_user: false,
                line_for_an_edit,
                typed: None,
            },
            home,
        }
    }

    /// Returns the run's name and comments. Once the cells have been edited, the comments stand
    /// under a line that says so, and the seed's name goes unless the user has chosen to have it.
    pub fn description(&self) -> Description {
        let seed = &self.seed;
        let Some(line) = seed.line_for_an_edit.as_ref().filter(|_| self.is_edited()) else {
            return seed.description.clone();
        };
        let name = seed.description.name().filter(|_| seed.is_described_by_the_user);
        Description::new(name, [line.as_str()].into_iter().chain(seed.description.comments()))
    }

    /// Returns the description to save with `board`, which is one of this run's generations. It
    /// includes a comment for each mark.
    pub fn description_of(&self, board: &Board) -> Description {
        let mut description = self.description();
        if !self.marks.is_empty() {
            marks::add_to(&mut description, &self.marks, board.bounds());
        }
        description
    }

    /// Does as [`Run::description_of`] does for a `selection` of all the cells of a board in
    /// `space`, which has been put on the plane.
    pub fn description_of_all(&self, selection: &Board, space: Space) -> Description {
        let marks = unwrapped(&self.marks, selection.bounds(), space);
        let mut description = self.description();
        marks::add_to(&mut description, &marks, selection.bounds());
        description
    }

    /// Replaces the name and the comments that [`Run::description`] gives.
    pub fn describe_as(&mut self, description: Description) {
        if self.is_edited() {
            self.seed.line_for_an_edit = None;
        }
        self.seed.description = description;
        self.seed.is_described_by_the_user = true;
    }

    /// Returns the latest keyframe at which the user has edited the cells.
    pub fn last_edit(&self) -> Option<&Keyframe> {
        self.script.keyframes().iter().rfind(|keyframe| keyframe.is_edit)
    }

    pub fn is_edited(&self) -> bool {
        self.last_edit().is_some()
    }

    /// Returns whether the user has drawn, typed, pasted, named or marked anything in it.
    pub fn has_work(&self) -> bool {
        self.has_own_words()
            || !self.unknown.is_empty()
            || self.script.keyframes().iter().any(|it| self.is_work(it))
    }

    /// Returns whether `keyframe` has cells that the user has drawn, typed or pasted.
    pub fn is_work(&self, keyframe: &Keyframe) -> bool {
        let is_typed = self.seed.is_typed && keyframe == self.script.first();
        (keyframe.is_edit || is_typed) && !keyframe.board.is_empty()
    }

    /// Returns whether the user has changed its name, its comments or its marks.
    pub fn has_own_words(&self) -> bool {
        self.seed.is_described_by_the_user || self.is_marked_by_the_user
    }

    /// Returns the name to show on the board, if it has one. A soup's is the seed that gives it
    /// again, which is left to the facts.
    pub fn name(&self) -> Option<&str> {
        let seed = &self.seed;
        if seed.kind == SeedKind::Soup && !seed.is_described_by_the_user {
            Some(A_SOUP)
        } else {
            seed.description.name()
        }
    }

    /// Returns the rule that it is meant for, if it is an unedited built-in pattern and `rule` is
    /// another.
    pub fn own_rule_unlike(&self, rule: &Rule) -> Option<Rule> {
        let seed = &self.seed;
        own_rule_unlike(rule, seed.kind, &seed.description).filter(|_| !self.is_edited())
    }

    /// Returns what to call it in a list.
    pub fn title(&self) -> String {
        let seed = &self.seed;
        match (self.name(), &seed.source) {
            (Some(name), _) if self.is_edited() && !seed.is_described_by_the_user => {
                format!("{name}, edited")
            }
            (Some(name), _) => name.into(),
            _ if self.is_edited() => "my drawing".into(),
            (None, Some(text)) if !text.is_empty() => text.clone(),
            _ if seed.is_typed => "pasted cells".into(),
            _ if self.script.first().board.is_empty() => "empty board".into(),
            _ => "cells with no name".into(),
        }
    }

    pub fn is_unedited_soup(&self) -> bool {
        self.seed.kind == SeedKind::Soup && !self.is_edited()
    }

    /// Returns whether the user typed, opened or drew any of its cells.
    pub fn has_own_cells(&self) -> bool {
        self.seed.kind == SeedKind::Own || self.is_edited()
    }
}
