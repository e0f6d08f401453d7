//! What the dashboard opens with.

use std::sync::Arc;

use lifeboard::engine::Universe;
use lifeboard::format::ReadingChoice;
use lifeboard::life::{Description, Error, Puzzle, Result};
use lifeboard::note::Note;
use lifeboard::seed::{AskedSpace, Browsable, Origin, Placement, Seed};

use super::document::{HomeBoard, Keyframe, Run, Tab};
use super::input::Keymap;
use super::kept::{Entry, EntryReader, Opened, Preferences, StateFolder};
use super::layout::ScreenLayout;
use super::workspace::SavedWorkspace;
use crate::config::{Abilities, BoardChoice, Config, Speed};

/// Everything that the dashboard needs in order to open. The command line prepares it.
pub struct Launch {
    pub config: Config,
    pub preferences: Preferences,
    pub abilities: Abilities,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub folder: StateFolder,
    pub first: FirstWorkspace,
    /// A folder of patterns or the result of a search, which is to be opened as a list at the
    /// start.
    pub browsed: Option<Browsable>,
    /// The seed that was given, if the user has still to say how to read it.
    pub in_doubt: Option<SeedInDoubt>,
    /// Whether the user has asked for nothing in particular, and so is offered their last work.
    pub is_plain: bool,
    /// How many generations to run before pausing.
    pub generations: Option<u64>,
    /// The speed that a flag asks for, which counts as if the user had set it in the dashboard.
    pub speed: Option<Speed>,
    pub is_paused: bool,
    /// Decides every random choice that the dashboard makes.
    pub random_seed: u64,
}

/// A seed that could be read in several ways, with what has been said about it so far.
#[derive(Clone, Default)]
pub struct SeedInDoubt {
    pub text: String,
    pub choice: ReadingChoice,
}

/// The workspace that the dashboard opens with.
pub struct FirstWorkspace {
    pub(super) opened: Opened,
    /// Whether it was read from the state folder by `--resume`.
    pub(super) is_resumed: bool,
    /// What could not be resumed, or is in use elsewhere.
    pub(super) remarks: Vec<String>,
    /// The puzzle that was given as the seed. The workspace has a soup in its place.
    pub(super) puzzle: Option<Box<Puzzle>>,
}

impl FirstWorkspace {
    /// Starts a run from `seed`. The universe and the rule that `placement` asks for become the
    /// run's `HomeBoard`, so later seeds use them too. Cells count as the user's work if they were
    /// typed on the command line, and not if they are in the config.
    pub fn of_seed(
        seed: &Seed,
        origin: Origin,
        placement: &Placement,
        config: &Config,
    ) -> Result<Self> {
        let start = placement.place_lively(seed)?;
        if start.puzzle.is_some() {
            let behind_it = Self::of_seed(&Seed::random_soup(None), origin, placement, config)?;
            return Ok(Self { puzzle: start.puzzle, ..behind_it });
        }
        let is_typed = start.is_spelt_out && origin == Origin::CommandLine;
        let window = placement.window.unwrap_or(ScreenLayout::default().window());
        let mut run = Run::new(start, home_board(placement, config)?, window);
        run.seed.is_typed = is_typed;
        let opened = Opened::new(SavedWorkspace::of_one(Tab::new(run)));
        Ok(Self { opened, is_resumed: false, remarks: Vec::new(), puzzle: None })
    }

    /// Opens the last workspace that has work in it. If `placement` asks for a universe or a rule,
    /// a copy of it goes on in those.
    pub fn resumed(folder: &StateFolder, placement: &Placement, config: &Config) -> Result<Self> {
        let entries = folder.entries();
        let Some(entry) = Entry::to_resume(entries.clone()) else {
            let unreadable = entries.iter().find_map(Entry::problem).cloned();
            return Err(unreadable.unwrap_or(Error::invalid("there is no work to resume yet")));
        };
        let home = home_board(placement, config)?;
        let reader = EntryReader { home, resources: config.resources() };
        let is_as_it_was =
            placement.asked_rule.is_none() && placement.asked_space == AskedSpace::default();
        let opened = if is_as_it_was {
            reader.adopt(&entry)?
        } else {
            let Opened { mut workspace, problem, .. } = reader.copy(&entry)?;
            for tab in &mut workspace.tabs {
                go_on_as_asked(tab, placement, &reader.home)?;
            }
            Opened { problem, ..Opened::new(workspace) }
        };
        let newer = entries.iter().take_while(|other| other.path != entry.path);
        let passed_over = newer.filter(|other| !other.is_deleted()).find_map(Entry::problem);
        let passed_over = passed_over.map(|error| format!("newer work could not be read: {error}"));
        let remarks = opened.remark().into_iter().chain(passed_over).collect();
        Ok(Self { opened, is_resumed: true, remarks, puzzle: None })
    }

    /// Adds `note`, if there is one, to those that are shown when the dashboard opens.
    pub fn add_note(&mut self, note: Option<Note>) {
        self.shown_run().seed.notes.extend(note);
    }

    pub(super) fn shown_run(&mut self) -> &mut Run {
        let workspace = &mut self.opened.workspace;
        Arc::make_mut(&mut workspace.tabs[workspace.shown].run)
    }
}

/// Returns the universe and the rule that the flags and the settings choose for a seed.
fn home_board(placement: &Placement, config: &Config) -> Result<HomeBoard> {
    // If nothing is asked for, the settings decide. If only edges are asked for and the settings
    // give no size, the board takes its size from the window. Anything else is a fixed universe.
    let board = match (placement.asked_space, config.board) {
        (AskedSpace { whole: None, size: None, edges: None }, board) => board,
        (
            AskedSpace { whole: None, size: None, edges: Some(edges) },
            BoardChoice::Auto | BoardChoice::Window(_) | BoardChoice::PLANE,
        ) => BoardChoice::Window(edges),
        _ => BoardChoice::Fixed(placement.as_asked(placement.space)?),
    };
    let first_bounded = BoardChoice::Auto.joined(config.edges.into())?;
    let rule = placement.asked_rule.as_ref().unwrap_or(&config.rule);
    Ok(HomeBoard { board, last_bounded: first_bounded, rule: rule.clone() }.on(board))
}

/// Makes `tab` go on from its generation in the universe and under the rule that `placement` asks
/// for.
fn go_on_as_asked(tab: &mut Tab, placement: &Placement, home: &HomeBoard) -> Result<()> {
    let mut universe = Universe::new(tab.first_scene().snapshot, &placement.resources)?;
    universe.advance(tab.generation - universe.generation())?;
    let mut pattern = universe.snapshot().to_pattern(Description::default());
    if let Some(rule) = &placement.asked_rule {
        pattern = pattern.with_cells(rule.adopt_history(pattern.cells(), universe.rule()));
    }
    let present = placement.place(&pattern.into())?.snapshot;
    let run = Arc::make_mut(&mut tab.run);
    run.script = run.script.with(Keyframe::new(&present, run.is_edited(), None));
    run.home = home.clone();
    run.is_cut_to_the_window &= present.board.space() == universe.space();
    tab.camera = tab.camera.filter(|_| present.board.space() == universe.space());
    tab.present = None;
    Ok(())
}
