//! Asking for a cell of the board, by its coordinates or by the name of a mark.

use lifeboard::life::count::counted;
use lifeboard::life::text::quoted;
use lifeboard::life::{Error, Point, Result};
use rustc_hash::FxHashSet;

use super::Prompt;
use crate::collection::{self, SearchText};
use crate::dashboard::context::Context;
use crate::dashboard::document::{Mark, Timeline};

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
    let advice = "Type x,y, such as 100,-20, or some of the name of a marked place.";
    let offer = format!("{},{}", present.x, present.y);
    let mut prompt = Prompt::new(title, &offer, advice, move |context, text| {
        let timeline = context.timeline();
        let by_a_part_of_its_name = |error| {
            let has_a_letter = text.contains(char::is_alphabetic);
            let (name, _) =
                marks(timeline, text).into_iter().find(|_| has_a_letter).ok_or(error)?;
            read(&name, present, timeline)
        };
        read(text, present, timeline).or_else(by_a_part_of_its_name).map(|it| then(it, context))
    });
    prompt.choices = [("0,0".into(), "the origin".into())]
        .into_iter()
        .chain(marks(context.timeline(), ""))
        .collect();
    prompt.narrowing = Some(Box::new(|context, text| marks(context.timeline(), text)));
    prompt.verb = "Go";
    context.services.open(prompt);
}

/// Reads the name of a mark, or two numbers with or without brackets. If several marks have the
/// name, it is the one after that at `present`, so that asking again goes through them all.
pub fn read(text: &str, present: Point, timeline: &Timeline) -> Result<Point> {
    let marks = timeline.run().marks.iter().filter(|it| it.is_called(text));
    let cells = Vec::from_iter(marks.map(|it| it.cell));
    let next = cells.iter().rposition(|&cell| cell == present).map_or(0, |at| at + 1);
    if let Some(&cell) = cells.get(next).or(cells.first()) {
        return Ok(cell);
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

/// Returns the names that have the words of `filter`, as choices for a prompt. The best match comes
/// first, and otherwise the newest. Each has its coordinates, or else the number of its places.
pub fn marks(timeline: &Timeline, filter: &str) -> Vec<(String, String)> {
    let all = &timeline.run().marks;
    let texts = all.iter().rev().map(|it| SearchText::new([&*it.name].into_iter(), [].into_iter()));
    let texts = Vec::from_iter(texts);
    let found = collection::search(filter, &Vec::from_iter(&texts));
    let mut listed = FxHashSet::default();
    let found = found.into_iter().map(|at| &all[all.len() - 1 - at]);
    let described = |mark: &Mark| match all.iter().filter(|it| it.is_called(&mark.name)).count() {
        1 => (mark.name.clone(), mark.cell.to_string()),
        places => (mark.name.clone(), counted(places as u64, "place")),
    };
    found.filter(|mark| listed.insert(&mark.name)).take(MOST_LISTED).map(described).collect()
}
