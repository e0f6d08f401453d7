//! Asking for a cell of the board, by its coordinates or by the name of a mark.

use lifeboard::life::text::quoted;
use lifeboard::life::{Error, Point, Result};

use super::Prompt;
use crate::dashboard::context::Context;
use crate::dashboard::document::Timeline;

/// A prompt lists at most this many marks, newest first.
const MOST_LISTED: usize = 9;

/// Opens a prompt for a place, with `present` as the suggested answer, and calls `then` with the
/// place that is given.
pub fn ask(
    title: &'static str,
    present: Point,
    context: &mut Context,
    then: impl Fn(Point, &mut Context) + 'static,
) {
    let advice = "Type x,y, such as 100,-20, or the name of a place that you have marked.";
    let offer = format!("{},{}", present.x, present.y);
    let mut prompt = Prompt::new(title, &offer, advice, move |context, text| {
        read(text, context.timeline()).map(|it| then(it, context))
    });
    prompt.choices = [("0,0".into(), "the origin".into())]
        .into_iter()
        .chain(marks(context.timeline()))
        .collect();
    prompt.verb = "Go";
    context.services.open(prompt);
}

/// Reads the name of a mark, or two numbers with or without brackets.
pub fn read(text: &str, timeline: &Timeline) -> Result<Point> {
    if let Some(mark) = timeline.run().marks.iter().find(|it| it.is_called(text)) {
        return Ok(mark.cell);
    }
    let numbers = text.trim_matches(['(', ')']).split([',', ' ']).filter(|it| !it.is_empty());
    let [Ok(x), Ok(y)] = Vec::from_iter(numbers.map(str::parse))[..] else {
        return Err(Error::invalid(format!("{} is no place: try 100,-20", quoted(text))));
    };
    let cell = Point::new(x, y).within_limits()?;
    let space = timeline.space();
    Some(space.wrap(cell))
        .filter(|&it| space.has(it))
        .ok_or_else(|| Error::invalid(format!("{cell} lies beyond the {space}")))
}

/// Returns the name and the coordinates of the newest marks, as choices for a prompt.
pub fn marks(timeline: &Timeline) -> Vec<(String, String)> {
    let newest = timeline.run().marks.iter().rev().take(MOST_LISTED);
    newest.map(|it| (it.name.clone(), it.cell.to_string())).collect()
}
