//! Saves the user's work when the dashboard ends, and collects the messages to print afterwards.

use std::path::Path;

use super::context::Context;
use super::document::Timeline;
use super::features;
use super::kept::{LastBoard, StateFolder};
use crate::engine::Snapshot;
use crate::life::Result;
use crate::seed::SeedKind;

/// A soup of more bytes than this is quicker to make again than to save.
const LARGEST_SOUP_BYTES: usize = 4 << 20;

/// What the dashboard hands back to the command line when it ends.
pub struct Ending {
    /// Whether the dashboard ran to its end and everything has been kept.
    pub outcome: Result<()>,
    /// The lines to print once the terminal has been given back.
    pub messages: Vec<String>,
    /// How to make the last board again, if that is possible and there was only one tab.
    pub recipe: Option<Recipe>,
    /// A message that says where the last board is kept. It is printed if no command can be made
    /// from the recipe.
    pub whereabouts: Option<String>,
}

/// How the last board came about, if it was not edited on the way.
pub struct Recipe {
    /// The seed as it would be typed. Typing it may no longer give `start`, for example if a file
    /// has changed.
    pub source: String,
    pub is_soup: bool,
    /// The board that the run started from.
    pub start: Snapshot,
    /// How many generations the last board is on from `start`.
    pub generations: u64,
}

impl Ending {
    /// Keeps the drawings that are still unwritten, the last board, and what a hunt has found.
    pub(super) fn of(context: &mut Context) -> Self {
        context.keeper.keep(context.document.timeline.take_drawings());
        let (drawings, folder) = (context.keeper.finish(), &context.keeper.folder);
        let mut messages =
            Vec::from_iter(context.notices.shown().map(|notice| notice.text.clone()));
        let recipe = recipe(context).filter(|_| context.tabs.count() == 1);
        let boards = match context.tabs.count() {
            1 => keep_the_board(context, recipe.is_some()),
            _ => keep_the_tabs(context, folder),
        };
        let outcome = drawings
            .map_err(|error| error.prefixed("a drawing could not be kept"))
            .and(boards.map_err(|error| error.prefixed("the board could not be kept")));
        let whereabouts = outcome.clone().ok().flatten();
        // The user has drawn something, but no tab's run holds a drawing any longer, so say where
        // to find it.
        if outcome.is_ok()
            && context.keeper.has_drawings
            && context.documents().all(|it| it.timeline.run().drawing.is_none())
        {
            messages.push("what you drew is kept: the list of patterns has it".into());
        }
        if context.preferences != context.preferences_at_launch {
            // The preferences hold none of the user's work, so a failure to save them is ignored.
            let _ = context.keeper.folder.keep_preferences(&context.preferences);
        }
        let mut outcome = outcome.map(drop);
        for kept in features::keep_finds(context) {
            match kept {
                Ok(path) => messages.push(whereabouts_of_finds(&path)),
                Err(error) => {
                    outcome = outcome.and(Err(error.prefixed("the finds could not be kept")))
                }
            }
        }
        Self { outcome, messages, recipe, whereabouts }
    }
}

fn whereabouts_of_finds(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = shlex::try_quote(&path).unwrap_or_default();
    format!("the hunt's finds are kept: `lifeboard search --merge {path}` lists them")
}

/// Returns how to make the shown board again from its seed. Returns `None` if the seed has no short
/// text, or if the cells, the rule or the universe were changed on the way.
fn recipe(context: &Context) -> Option<Recipe> {
    let run = context.timeline().run();
    let start = run.script.at(context.timeline().generation());
    (run.drawing.is_none() && start == run.script.first()).then_some(Recipe {
        source: run.seed.source.clone()?,
        is_soup: run.seed.kind == SeedKind::Soup,
        start: start.snapshot(),
        generations: context.timeline().generation() - start.generation,
    })
}

/// Keeps the board, and returns a message that says where. Returns `None` if the board is not worth
/// replacing the one that is kept now.
fn keep_the_board(context: &Context, has_recipe: bool) -> Result<Option<String>> {
    let timeline = context.timeline();
    let keyframe = timeline.run().script.at(timeline.generation());
    let is_worth_keeping = |board: &LastBoard| {
        let is_kept_already = context.resumed.as_ref() == Some(keyframe)
            && board.snapshot.generation == keyframe.generation;
        let is_quickly_remade =
            board.is_soup && has_recipe && timeline.scene().bytes > LARGEST_SOUP_BYTES;
        !is_kept_already && !is_quickly_remade
    };
    let Some(board) = last_board(timeline).filter(is_worth_keeping) else { return Ok(None) };
    let file = context.keeper.folder.keep_last_board(&board)?;
    Ok(Some(match board.is_soup {
        true => format!("this soup is kept as {}", file.display()),
        false => "your board is kept: `lifeboard --resume` reopens it".into(),
    }))
}

/// Keeps the board of each tab, and returns a message that says so. Returns `None` if they are all
/// empty.
fn keep_the_tabs(context: &Context, folder: &StateFolder) -> Result<Option<String>> {
    let boards = context
        .documents()
        .enumerate()
        .filter_map(|(at, it)| Some((last_board(&it.timeline)?, at == context.tabs.current)));
    let tabs: Vec<(LastBoard, bool)> = boards.collect();
    let keep = || {
        folder
            .keep_tabs(&tabs)
            .map(|()| "your tabs are kept: `lifeboard --resume` reopens them".into())
    };
    (!tabs.is_empty()).then(keep).transpose()
}

/// Returns the board to keep from `timeline`, or `None` if there are no cells to keep.
fn last_board(timeline: &Timeline) -> Option<LastBoard> {
    let run = timeline.run();
    let keyframe = run.script.at(timeline.generation());
    // A run that has died out is of no use, but the cells that it started from are.
    let is_shown_usable = !timeline.is_restoring() && timeline.snapshot().board.population() > 0;
    let snapshot = &if is_shown_usable { timeline.snapshot().clone() } else { keyframe.snapshot() };

    (snapshot.board.population() > 0).then(|| LastBoard {
        snapshot: snapshot.clone(),
        description: run.description_of(&snapshot.board),
        is_soup: run.is_unedited_soup(),
        drawn_in: run.drawing.as_ref().map(|drawing| drawing.name.clone()),
    })
}
