//! Keeps what is left to keep when the dashboard ends, and collects the messages to print
//! afterwards.

use lifeboard::engine::Snapshot;
use lifeboard::life::Result;
use lifeboard::seed::SeedKind;

use super::context::Context;
use super::workspace::Worth;
use crate::dashboard::document::Timeline;

/// What the dashboard hands back to the command line when it ends.
pub struct Ending {
    /// Whether the dashboard ran to its end and everything has been kept.
    pub outcome: Result<()>,
    /// The lines to print once the terminal has been given back.
    pub messages: Vec<String>,
    /// How to make the last board again, if that is possible and there was only one tab.
    pub recipe: Option<Recipe>,
    /// A message that says that the workspace is kept. It is printed if no command can be made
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
    /// Keeps the workspace for the last time, with the preferences. `farewells` are what the
    /// features have to say of what they have kept themselves.
    pub(super) fn of(context: &mut Context, farewells: Vec<Result<String>>) -> Self {
        context.keep();
        context.end_the_detour();
        let mut outcome = context
            .services
            .keeper
            .finish()
            .map_err(|error| error.prefixed("your work could not be kept"));
        let mut messages =
            Vec::from_iter(context.services.notices.shown().map(|notice| notice.text.clone()));
        let has_work = context.workspace.saved().worth() == Worth::Work;
        let whereabouts = (outcome.is_ok() && has_work)
            .then(|| "your work is kept: `lifeboard --resume` reopens it".into());
        if outcome.is_ok() && !has_work && context.services.keeper.has_set_work_aside() {
            messages.push("your work is kept: Recent work, in the menu, lists it".into());
        }
        let recipe = recipe(context.timeline()).filter(|_| context.workspace.tabs.count() == 1);
        if context.settings.preferences != context.settings.preferences_at_launch {
            // The preferences hold none of the user's work, so a failure to save them is ignored.
            let _ = context.services.keeper.folder.keep_preferences(&context.settings.preferences);
        }
        for farewell in farewells {
            match farewell {
                Ok(message) => messages.push(message),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        Self { outcome, messages, recipe, whereabouts }
    }
}

/// Returns how to make the shown board again from its seed. Returns `None` if the seed has no short
/// text, if the cells, the rule or the universe were changed on the way, or if the user has added
/// words, which the seed would not bring back.
fn recipe(timeline: &Timeline) -> Option<Recipe> {
    let run = timeline.run();
    let start = run.script.at(timeline.generation());
    let is_as_it_came = !run.is_edited() && !run.has_own_words() && start == run.script.first();
    Some(Recipe {
        source: run.seed.source.clone().filter(|_| is_as_it_came)?,
        is_soup: run.seed.kind == SeedKind::Soup,
        start: start.snapshot(),
        generations: timeline.generation() - start.generation,
    })
}
