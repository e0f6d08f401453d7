//! What would come of dropping a stamp where it is.

use std::num::NonZeroUsize;

use crate::analysis::{self, Analysis, CensusEntry, DEFAULT_LIMIT, Fate, present};
use crate::dashboard::context::Context;
use crate::dashboard::jobs::Job;
use crate::dashboard::wording::{self, fitted};
use crate::engine::{Resources, Snapshot};
use crate::life::count::{counted, grouped};
use crate::life::{Cells, MemoryUse, Point, Result};

/// A sentence names this many kinds of object, and otherwise only counts them.
const MOST_KINDS_NAMED: usize = 2;

pub struct Forecast {
    /// The generation of the drop.
    generation: u64,
    /// What the board consists of then, unless some of it is no object.
    ingredients: Option<Vec<CensusEntry>>,
    pub analysis: Analysis,
}

/// For the present board without `lifted`, and with `cells` moved by `at`.
pub fn start(context: &Context, lifted: Cells, cells: Cells, at: Point) -> Job<Result<Forecast>> {
    // One core is left for the keys and the screen.
    let resources = context.settings.resources().share(MemoryUse::SideShow);
    let resources = Resources { threads: Some(NonZeroUsize::MIN), ..resources };
    let present = context.timeline().snapshot().clone();
    context.jobs.start(move |control| {
        let landing = present.landing(cells.moved(at)?, &lifted);
        let board = present.board.painted(&lifted, false)?.painted(&landing, true)?;
        let (dropped, observer) =
            (&Snapshot { board, ..present }.without_marks(), &mut |_| control.flow());
        Ok(Forecast {
            generation: dropped.generation,
            ingredients: present::census(dropped, resources, observer)?,
            analysis: analysis::analyze(dropped, DEFAULT_LIMIT, resources, observer)?,
        })
    })
}

/// As `2 gliders make a block at generation 7`.
pub fn in_words(forecast: &Forecast) -> String {
    let Forecast { generation, ingredients, analysis } = forecast;
    let Some(settled_at) = analysis.settled_at() else {
        return analysis.observation().unwrap_or("No end in sight".into());
    };
    let (before, after) = (ingredients.as_deref().unwrap_or_default(), analysis.census());
    let count = |census: &[CensusEntry]| census.iter().map(CensusEntry::count).sum::<u64>();
    let (subject, is_plural) =
        objects(before).map_or(("it".into(), false), |it| (it, count(before) > 1));
    let verb = |plural: &str, singular: &str| {
        format!("{subject} {}", if is_plural { plural } else { singular })
    };
    let was_there = |entry: &CensusEntry| {
        before.iter().any(|old| old.apgcode() == entry.apgcode() && old.count() >= entry.count())
    };
    let is_nothing_new = !after.is_empty() && after.iter().all(was_there);
    let is_at_once = settled_at == *generation;
    let at = if is_at_once {
        String::new()
    } else {
        format!(" at generation {}", fitted(settled_at, 9))
    };
    let mut sentence = match (analysis.fate(), objects(after)) {
        (Fate::Extinct, _) => verb("vanish", "vanishes") + &at,
        (Fate::Gun | Fate::Puffer, _) => {
            let (kind, period) =
                (analysis.kind().to_lowercase(), grouped(analysis.period().unwrap_or(1)));
            format!("{} a {kind} of period {period}{at}", verb("make", "makes"))
        }
        _ if is_at_once && is_nothing_new && count(after) == count(before) => {
            verb("never meet", "meets nothing")
        }
        _ if after.len() > MOST_KINDS_NAMED && is_at_once => {
            format!("it is {} that never meet", counted(count(after), "object"))
        }
        _ if after.len() > MOST_KINDS_NAMED => {
            format!("it settles{at} into {}", counted(count(after), "object"))
        }
        (_, Some(left)) if is_nothing_new => format!("{} {left}{at}", verb("leave", "leaves")),
        (_, Some(made)) => format!("{} {made}{at}", verb("make", "makes")),
        (_, None) if is_at_once => verb("have settled", "has settled"),
        (_, None) => verb("settle", "settles") + &at,
    };
    sentence[..1].make_ascii_uppercase();
    sentence
}

/// As `a block and 2 gliders`, or just their number if they are of more kinds. `None` for none.
fn objects(census: &[CensusEntry]) -> Option<String> {
    let phrase = |entry: &CensusEntry| match wording::objects(entry).strip_prefix("1 ") {
        Some(name) if name.starts_with(['a', 'e', 'i', 'o', '8']) => format!("an {name}"),
        Some(name) => format!("a {name}"),
        None => wording::objects(entry),
    };
    match census {
        [] => None,
        [only] => Some(phrase(only)),
        [first, second] => Some(format!("{} and {}", phrase(first), phrase(second))),
        _ => Some(counted(census.iter().map(CensusEntry::count).sum::<u64>(), "object")),
    }
}
