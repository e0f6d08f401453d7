//! What the dashboard opens with.

use super::document::{DrawnKeyframe, HomeBoard, Run, Script};
use super::input::Keymap;
use super::kept::{Preferences, Resumed, StateFolder};
use super::layout::ScreenLayout;
use crate::config::{Abilities, BoardChoice, Settings};
use crate::life::Result;
use crate::seed::{AskedSpace, Browsable, Placement, Seed, SeedKind};

/// Everything that the dashboard needs in order to open. The command line prepares it.
pub struct Launch {
    pub settings: Settings,
    pub preferences: Preferences,
    pub abilities: Abilities,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub folder: StateFolder,
    pub first_run: FirstRun,
    /// A folder of patterns or the result of a search, which is to be opened as a list at the
    /// start.
    pub browsed: Option<Browsable>,
    /// How many generations to run before pausing.
    pub generations: Option<u64>,
    pub is_paused: bool,
    /// Decides every random choice that the dashboard makes.
    pub random_seed: u64,
}

/// The run that the dashboard opens with. It is shown from its last keyframe.
pub struct FirstRun {
    pub(super) run: Run,
    /// Whether the run was read from the state folder by `--resume`.
    pub(super) is_resumed: bool,
    /// The runs of the other tabs that are resumed, from left to right.
    pub(super) other_tabs: Vec<Run>,
    /// The index of this run's tab among all the tabs.
    pub(super) tab: usize,
}

impl FirstRun {
    /// Starts a run from `seed`. The universe and the rule that `placement` asks for become the
    /// run's `HomeBoard`, so later seeds use them too.
    pub fn of_seed(seed: &Seed, placement: &Placement, settings: &Settings) -> Result<Self> {
        // If nothing is asked for, the settings decide. If only edges are asked for and the
        // settings give no size, the board takes its size from the window. Anything else is a fixed
        // universe.
        let board = match (placement.asked_space, settings.board) {
            (AskedSpace { whole: None, size: None, edges: None }, board) => board,
            (
                AskedSpace { whole: None, size: None, edges: Some(edges) },
                BoardChoice::Auto | BoardChoice::Window(_) | BoardChoice::PLANE,
            ) => BoardChoice::Window(edges),
            _ => BoardChoice::Fixed(placement.as_asked(placement.space)?),
        };
        let first_bounded = BoardChoice::Auto.joined(settings.edges.into())?;
        let rule = placement.asked_rule.as_ref().unwrap_or(&settings.rule);
        let window = placement.window.unwrap_or(ScreenLayout::default().window());
        let home = HomeBoard { board, last_bounded: first_bounded, rule: rule.clone() }.on(board);
        let run = Run::new(placement.place(seed)?, home, window);
        Ok(Self { run, is_resumed: false, other_tabs: Vec::new(), tab: 0 })
    }

    /// Adds `warning`, if there is one, to those that are shown when the dashboard opens.
    pub fn warn(&mut self, warning: Option<String>) {
        self.run.seed.warnings.extend(warning);
    }

    /// Opens the kept `tabs`, of which there is at least one. One that can't be opened does not
    /// hold up the others.
    pub fn resumed(
        tabs: Vec<Result<Resumed>>,
        placement: &Placement,
        settings: &Settings,
    ) -> Result<Self> {
        let (mut other_tabs, mut tab, mut failure) = (Vec::new(), 0, None);
        for resumed in tabs {
            match resumed.and_then(|it| Ok((it.was_shown, Self::run_of(it, placement, settings)?)))
            {
                Ok((was_shown, run)) => {
                    tab = if was_shown { other_tabs.len() } else { tab };
                    other_tabs.push(run);
                }
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure.take_if(|_| other_tabs.is_empty()) {
            return Err(error);
        }
        let mut first = Self { run: other_tabs.remove(tab), is_resumed: true, other_tabs, tab };
        first.warn(failure.map(|error| format!("a tab could not be resumed: {error}")));
        Ok(first)
    }

    /// Makes the run of one kept board. If the board grew from a drawing, that drawing becomes the
    /// first keyframe, so that the user can go back to it.
    fn run_of(resumed: Resumed, placement: &Placement, settings: &Settings) -> Result<Run> {
        let mut run = Self::of_seed(&resumed.board.into(), placement, settings)?.run;
        run.seed.reading = None;
        if resumed.is_soup {
            run.seed.kind = SeedKind::Soup;
        }
        if let Some((name, pattern)) = resumed.drawing {
            if let Ok(drawn) = placement.place(&pattern.into()) {
                run.script = Script::of_seed(&drawn.snapshot).with(run.script.first().clone());
            }
            let keyframe = run.script.first().clone();
            run.drawing = Some(DrawnKeyframe { name, keyframe, is_resumed: true });
        }
        Ok(run)
    }
}
