//! The job that reads the text of the seed box.

use std::sync::Arc;

use lifeboard::format::ReadingChoice;
use lifeboard::life::{Error, Pattern};
use lifeboard::seed::complete::Suggestions;

use crate::config::count;
use crate::dashboard::context::Context;
use crate::dashboard::document::{BoardMaker, Loaded};
use crate::dashboard::jobs::Job;
use crate::dashboard::widgets::Field;

/// What has come of reading a text.
pub struct ReadText {
    /// The board to preview. If the text is no seed, it has the cells that have been typed so far,
    /// or none.
    pub board: Option<Loaded>,
    /// Why the text is no seed.
    pub problem: Option<Error>,
    /// The number of generations at the end of the text, as in `glider 100`.
    pub count: Option<u64>,
    pub suggestions: Suggestions,
}

/// Starts to read `text`. If it ends in a number, it may also be tried as a seed followed by a
/// count of generations.
pub fn start(text: Arc<str>, choice: ReadingChoice, context: &Context) -> Job<ReadText> {
    let maker = |text: &str| context.maker_for(text.into(), choice.clone());
    let whole = context.maker_for(text.clone(), choice.clone());
    let counted =
        without_a_count(&text).map(|(seed, count)| (maker(seed), count, seed.ends_with('!')));
    let so_far = cells_so_far(&text).map(maker);
    let empty = BoardMaker::placing(Pattern::default().into(), context.placement());
    context.services.jobs.start(move |control| {
        let whole = whole.carry_out(control);
        let suggestions = Suggestions::for_text(&text);
        // The whole text is preferred if it can be read, since `eater 1` is a name and not `eater`
        // for one generation. RLE is the exception, because whatever follows its `!` is ignored,
        // and so the whole text would be read without its count.
        let counted = counted.filter(|(.., is_rle)| whole.is_err() || *is_rle);
        let (outcome, count) =
            match counted.map(|(seed, count, _)| (seed.carry_out(control), count)) {
                Some((Ok(loaded), count)) => (Ok(loaded), Some(count)),
                _ => (whole, None),
            };
        // `./` can also be read as a picture of one dead cell, but Enter would browse the folder.
        let (board, problem) = match outcome {
            Ok(loaded) => (Some(loaded).filter(|_| suggestions.browsable.is_none()), None),
            Err(problem) => (so_far.and_then(|cells| cells.carry_out(control).ok()), Some(problem)),
        };
        let board = board.or_else(|| empty.carry_out(control).ok());
        ReadText { board, problem, count, suggestions }
    })
}

/// Splits a line that ends in a number of generations into the rest and that number.
pub fn without_a_count(text: &str) -> Option<(&str, u64)> {
    let (seed, last_word) = text.trim().rsplit_once(' ').filter(|_| Field::can_hold(text))?;
    Some((seed.trim_end_matches([' ', ',']), count::parse(last_word).ok()?))
}

/// Returns the whole cells of a list whose next cell is half typed, as in `(0,1)|(0,`.
fn cells_so_far(text: &str) -> Option<&str> {
    let (whole, rest) = text.split_at(text.rfind(')')? + 1);
    rest.chars().all(|c| c.is_ascii_digit() || "|(,- ".contains(c)).then_some(whole)
}
