//! Working out what would come of dropping a stamp where it is, and saying it.

use std::sync::Arc;

use lifeboard::analysis::objects::compass::compass_letters;
use lifeboard::analysis::reactions::contact::{Contact, Recovery};
use lifeboard::analysis::reactions::forecast::{Baseline, Forecast};
use lifeboard::analysis::{CensusEntry, Fate};
use lifeboard::engine::Snapshot;
use lifeboard::life::count::{counted, grouped};
use lifeboard::life::{Cells, Result};

use crate::dashboard::context::Context;
use crate::dashboard::jobs::Job;
use crate::dashboard::wording::outcome::{effect, list, list_of};
use crate::dashboard::wording::{self, Names, capitalised, fitted};

/// With more kinds of object than this, a sentence only counts them.
const MOST_KINDS_NAMED: usize = 2;
/// At most this many of the ships that leave are listed.
const MOST_SHIPS: usize = 100;

/// Starts a job that works out a forecast. `stamp` has already been moved to its place on the
/// board, and `lifted` are the cells of the board that it was lifted from.
///
/// A baseline is the analysis of the board without the stamp. That of the last forecast is used
/// again if the board is still the same, as it usually is when the stamp has only moved.
pub fn start(
    context: &Context,
    stamp: Result<Cells>,
    lifted: Cells,
    baseline: Option<Arc<Baseline>>,
) -> Job<Result<Forecast>> {
    let resources = context.settings.resources_on_the_side();
    let mode = context.settings.paste_mode;
    let present = context.timeline().snapshot().clone();
    context.services.jobs.start(move |control| {
        let resources = &resources.with_cancel(control.cancel());
        let (killed, born) = mode.edit(stamp?, &lifted, &present)?;
        let board = Snapshot { board: present.board.painted(&killed, false)?, ..present.clone() }
            .without_history();
        let born = present
            .rule
            .cells_without_history(&born)
            .filter(|_| !board.rule.keeps_history())
            .unwrap_or(born);
        let baseline = match baseline.filter(|it| it.is_of(&board)) {
            Some(baseline) => baseline,
            None => Arc::new(Baseline::of(board, resources)?),
        };
        Forecast::of(baseline, &born, resources)
    })
}

/// Returns the forecast in one sentence. For a stamp that is hit and survives, it says what effect
/// the stamp has. Otherwise it says what becomes of the board and the stamp together, or that the
/// stamp misses the output of a gun or a puffer.
pub fn headline(forecast: &Forecast, context: &Context) -> String {
    let rule = &context.timeline().snapshot().rule;
    let names = context.names();
    let is_a_source = forecast.baseline.analysis.fate().is_a_source();
    match (forecast.contact, forecast.change()) {
        (_, Some(change)) if forecast.recovers() => format!("It {}", effect(&change, rule, names)),
        (None, Some(change)) if is_a_source && change.gained.is_empty() => {
            "It misses everything".into()
        }
        _ => fate_in_words(forecast, names),
    }
}

/// Returns labels and values that say when the stamp is hit, whether it recovers, and what is used
/// up.
pub fn figures(forecast: &Forecast, context: &Context) -> Vec<(&'static str, String)> {
    let at = |generation: u64| fitted(generation, 7);
    // `watched_until` is set if the forecast had to stop early, so that what comes later is
    // unknown.
    let mut figures = match (forecast.contact, forecast.watched_until) {
        (None, None) => vec![("Hit", "never".into())],
        (None, Some(until)) => vec![("Not hit before", at(until))],
        (Some(Contact { hit_at, .. }), Some(_)) => vec![("Hit at", at(hit_at))],
        (Some(Contact { hit_at, recovery }), None) => match recovery {
            Recovery::Never if forecast.goes_on_working => {
                vec![("Hit at", at(hit_at)), ("Goes on working", "yes".into())]
            }
            Recovery::Never => vec![("Hit at", at(hit_at)), ("Survives", "no".into())],
            Recovery::ForGood(then) => vec![("Hit at", at(hit_at)), ("Whole again at", at(then))],
            Recovery::EachTime(then) => {
                vec![("First hit at", at(hit_at)), ("Whole again at", at(then))]
            }
        },
    };
    // What a survivor uses up is in the headline already.
    let change = forecast.change().filter(|_| forecast.contact.is_some() && !forecast.recovers());
    figures.extend(
        change.and_then(|it| list_of(&it.lost, context.names())).map(|lost| ("Uses up", lost)),
    );
    figures
}

/// A spaceship that leaves.
pub struct Ship {
    pub name: String,
    /// A point of the compass, such as `NE`.
    pub direction: String,
    pub lane: String,
    pub timing: String,
}

pub fn ships(forecast: &Forecast, context: &Context) -> Vec<Ship> {
    let rule = &context.timeline().snapshot().rule;
    let names = context.names();
    // A gun sends the same ship again in each period, so its timing is given modulo the period.
    let period = forecast.analysis.period().filter(|_| forecast.analysis.fate() == Fate::Gun);
    let ships = forecast.analysis.census().iter().flat_map(|kind| {
        kind.tracks().flatten().map(move |track| {
            let timing = track.timing_in_a_stream(period);
            Ship {
                name: wording::name(kind, names),
                direction: compass_letters(track.direction, rule),
                lane: track.lane.to_string(),
                timing: timing.to_string(),
            }
        })
    });
    ships.take(MOST_SHIPS).collect()
}

/// Returns a sentence such as `2 gliders make a block at generation 7`.
fn fate_in_words(forecast: &Forecast, names: &Names) -> String {
    let analysis = &forecast.analysis;
    let Some(settled_at) = analysis.settled_at() else {
        return analysis.observation().unwrap_or("No end in sight".into());
    };
    let before = forecast.ingredients.as_deref().unwrap_or_default();
    let after = analysis.census();
    let count = |census: &[CensusEntry]| census.iter().map(CensusEntry::count).sum::<u64>();
    let objects = |census: &[CensusEntry]| list(census.iter().map(|it| (it, it.count())), names);
    let (subject, is_plural) =
        objects(before).map_or(("it".into(), false), |it| (it, count(before) > 1));
    let verb = |plural: &str, singular: &str| {
        format!("{subject} {}", if is_plural { plural } else { singular })
    };
    let was_there = |entry: &CensusEntry| {
        before.iter().any(|old| old.apgcode() == entry.apgcode() && old.count() >= entry.count())
    };
    let is_nothing_new = !after.is_empty() && after.iter().all(was_there);
    let is_at_once = settled_at == forecast.baseline.generation();
    let at = if is_at_once {
        String::new()
    } else {
        format!(" at generation {}", fitted(settled_at, 9))
    };
    capitalised(match (analysis.fate(), objects(after)) {
        (Fate::Extinct, _) => verb("vanish", "vanishes") + &at,
        (Fate::Gun | Fate::Puffer, _) => {
            let kind = analysis.kind().to_lowercase();
            let period = grouped(analysis.period().unwrap_or(1));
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
    })
}
