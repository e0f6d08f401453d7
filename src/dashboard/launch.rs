//! What the dashboard opens with.

use std::path::PathBuf;

use super::document::{DrawnKeyframe, HomeBoard, Run, Script};
use super::input::Keymap;
use super::kept::{Preferences, Resumed, StateFolder};
use super::layout::ScreenLayout;
use crate::config::{Abilities, BoardChoice, Settings};
use crate::life::Result;
use crate::seed::{AskedSpace, Placement, Seed, SeedKind};

pub struct Launch {
    pub settings: Settings,
    pub preferences: Preferences,
    pub abilities: Abilities,
    pub keymap: Keymap,
    pub layout: ScreenLayout,
    pub folder: StateFolder,
    pub first_run: FirstRun,
    /// The folder whose files are to be listed at once.
    pub browsed_folder: Option<PathBuf>,
    /// How many to run before pausing.
    pub generations: Option<u64>,
    pub is_paused: bool,
    /// Decides every random choice that the dashboard makes.
    pub random_seed: u64,
}

/// It is shown from its last keyframe.
pub struct FirstRun {
    pub(super) run: Run,
    pub(super) is_resumed: bool,
}

impl FirstRun {
    /// The universe and the rule that `placement` asks for become the user's own.
    pub fn of_seed(seed: &Seed, placement: &Placement, settings: &Settings) -> Result<Self> {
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
        Ok(Self { run, is_resumed: false })
    }

    pub fn warn(&mut self, warning: Option<String>) {
        self.run.seed.warnings.extend(warning);
    }

    /// A board that grew from a drawing gets that drawing as its past.
    pub fn resumed(resumed: Resumed, placement: &Placement, settings: &Settings) -> Result<Self> {
        let mut run = Self::of_seed(&resumed.board.into(), placement, settings)?.run;
        run.seed.reading = None;
        if resumed.is_soup {
            run.seed.kind = SeedKind::Soup;
        }
        if let Some((name, pattern)) = resumed.drawing {
            if let Ok(drawn) = placement.place(&pattern.into()) {
                let board = (**run.script.first()).clone();
                run.script = Script::new(drawn.snapshot).with(board, usize::MAX);
            }
            let keyframe = run.script.first().clone();
            run.drawing = Some(DrawnKeyframe { name, keyframe, is_resumed: true });
        }
        Ok(Self { run, is_resumed: true })
    }
}
