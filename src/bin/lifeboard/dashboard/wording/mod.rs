//! Numbers and findings in the words that the screen uses.

mod behaviour;
pub mod edges;
pub mod outcome;
mod rules;

use std::time::Duration;

pub use behaviour::behaviour;
pub use edges::edges_in_words;
use lifeboard::analysis::{Analysis, CensusEntry, Fate, UnknownReason};
use lifeboard::engine::BirthsAndDeaths;
use lifeboard::life::count::{counted, grouped};
use lifeboard::search::ObjectClass;
pub use rules::{inspection, out_of_its_rule, rule_name, rule_title, state_title};

use super::document::analyst::Extinction;
use super::document::{Playback, ShownFate, Timeline};
pub use crate::collection::names::Names;
use crate::config::Speed;

/// Returns `number` in full if that takes at most `room` characters, and otherwise rounded, as
/// `12k`, `3.4M` or `1.2e15`.
pub fn fitted(number: impl Into<u128>, room: usize) -> String {
    let number = number.into();
    let full = grouped(number);
    if full.len() <= room || number < 1000 {
        return full;
    }
    // Rounding may carry into the next unit, as when 999,999 becomes 1.0M. Adding `number / 1999`
    // lifts 999,500 and above into that unit.
    let thousands = (number + number / 1999).ilog10() / 3;
    let value = number as f64 / 1000f64.powi(thousands as i32);
    match ['k', 'M', 'G', 'T'].get(thousands as usize - 1) {
        // A value that rounds to less than 10 gets one decimal place.
        Some(unit) => format!("{value:.*}{unit}", usize::from(value < 9.95)),
        None => format!("{:.*e}", usize::from(room > 4), number as f64),
    }
}

/// Returns the speed in steps a second, as `30/s` or `max`.
pub fn speed(set: Speed) -> String {
    match set {
        Speed::Max => "max".into(),
        Speed::PerSecond(set) => format!("{}/s", fitted(set, 4)),
    }
}

/// Returns "running". The measured generations a second are added if the speed is `max`, if a step
/// is more than one generation, or if the run is clearly slower than the speed that is set. If
/// the two need more than `room` columns, the word is left out.
pub fn running(playback: &Playback, room: usize) -> String {
    /// A measured speed wobbles by less than this share of itself.
    const WOBBLE: f64 = 0.2;
    let is_news = |reached: &f64| match playback.speed() {
        Speed::PerSecond(set) => playback.step > 1 || *reached < set as f64 * (1.0 - WOBBLE),
        Speed::Max => true,
    };
    playback.speed_reached().filter(is_news).map_or("running".into(), |reached| {
        let figure = format!("at {}/s", fitted(reached.round() as u128, 4));
        Some(format!("running {figure}")).filter(|text| text.len() <= room).unwrap_or(figure)
    })
}

/// Returns the user's own name for an object, or else its common name, or else what sort of thing
/// it is.
pub fn name(entry: &CensusEntry, names: &Names) -> String {
    let name = names.get(entry.apgcode()).map(String::as_str).or(entry.name());
    name.map_or_else(|| ObjectClass::of(entry.apgcode()).to_string(), str::to_owned)
}

/// Returns the name of a pattern that is one object.
pub fn name_of_the_whole<'a>(analysis: &'a Analysis, names: &'a Names) -> Option<&'a str> {
    let facts = analysis.facts()?;
    let only_object =
        Some(analysis.census()).filter(|_| analysis.object_count() == 1).map(|it| it[0].apgcode());
    facts
        .apgcode()
        .or(only_object)
        .and_then(|it| names.get(it))
        .map(String::as_str)
        .or(facts.name())
}

/// Returns the facts of an object, each with its label. Those that most people look for come first,
/// but a long apgcode comes last.
pub fn facts(analysis: &Analysis, names: &Names) -> Vec<(&'static str, String)> {
    const FIRST: [&str; 5] = ["Period", "Speed", "Bounding box", "Cells", "apgcode"];
    const SHORT_CODE: usize = 50;
    let name = name_of_the_whole(analysis, names).map(|name| ("Name", name.to_owned()));
    let figures = analysis.fact_list().into_iter().filter(|(label, _)| *label != "Name");
    let is_long = |(label, value): &(&str, String)| *label == "apgcode" && value.len() > SHORT_CODE;
    let (apgcode, mut figures): (Vec<_>, Vec<_>) = figures.partition(is_long);
    figures.sort_by_key(|(label, _)| !FIRST.contains(label));
    let mut rows = Vec::from_iter(name.into_iter().chain(figures));
    rows.extend(apgcode);
    rows
}

/// Returns a line of a census, as `3 blocks`, `1 loaf` or `2 boats with tail`.
pub fn objects(entry: &CensusEntry, names: &Names) -> String {
    let name = name(entry, names);
    format!("{} {}", grouped(entry.count()), if entry.count() == 1 { name } else { plural(&name) })
}

/// Returns the plural of an object's name. The ending goes on the last word before any word that
/// joins another object to it.
fn plural(name: &str) -> String {
    let joints = [" with ", " on ", " and ", " siamese ", " tie ", " at "];
    let (head, rest) = name
        .split_at(joints.iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let endings = [
        ("eater 1", "eaters"),
        ("loaf", "loaves"),
        ("goose", "geese"),
        ("ry", "ries"),
        ("by", "bies"),
        ("xy", "xies"),
        ("x", "xes"),
        ("ch", "ches"),
        ("s", "s"),
    ];
    let irregular = endings
        .iter()
        .find_map(|(singular, plural)| Some(format!("{}{plural}", head.strip_suffix(singular)?)));
    irregular.unwrap_or_else(|| format!("{head}s")) + rest
}

/// What becomes of a run, as seen from the generation that is shown.
pub struct FateInWords {
    /// The fate in a few words, such as `Settles at 1,103`.
    pub headline: String,
    /// The heading of the census, or else a further remark on the fate.
    pub sequel: String,
    pub is_known: bool,
}

/// Puts the fate of the run into words. `room` is the number of columns that the headline has.
pub fn verdict(timeline: &Timeline, fate: ShownFate, room: usize) -> FateInWords {
    const ROOM_FOR_THE_WORD_GENERATION: usize = 36;
    let findings = timeline.findings();
    let unknown =
        |headline: &str, sequel| FateInWords { headline: headline.into(), sequel, is_known: false };
    let Some(analysis) = fate.analysis() else {
        let is_hidden = fate.secret().is_some();
        return unknown(
            if is_hidden { "What will become of it?" } else { "Its fate is not yet known" },
            String::new(),
        );
    };
    let Some(settled_at) = analysis.settled_at() else {
        let obstacle =
            analysis.unknown_reason().filter(|it| matches!(it, UnknownReason::Obstacle(_)));
        let why = analysis.observation().or(obstacle.map(ToString::to_string));
        return unknown("Its fate is unknown", why.unwrap_or("No end is in sight.".into()));
    };
    let at = fitted(settled_at, 9);
    let period = grouped(analysis.period().unwrap_or(1));
    let at = if room >= ROOM_FOR_THE_WORD_GENERATION { format!("generation {at}") } else { at };
    let is_to_come = settled_at > timeline.generation();
    let is_from_the_start = settled_at == findings.keyframe.generation;
    let is_one_object = analysis.object_count() <= 1;
    let kind = analysis.kind();
    let only_ships = analysis.census().iter().all(CensusEntry::moves);
    let (headline, sequel) = match analysis.fate() {
        Fate::Extinct if is_from_the_start => ("The board is empty".into(), ""),
        Fate::Extinct if is_to_come => (format!("Dies out at {at}"), ""),
        Fate::Extinct => (format!("Died out at {at}"), ""),
        Fate::Gun | Fate::Puffer if is_to_come => (
            format!("Becomes a {} at {at}", kind.to_lowercase()),
            if only_ships { "It will send out:" } else { "Each period will leave:" },
        ),
        Fate::Gun | Fate::Puffer => (
            format!("{kind}, period {period}"),
            if only_ships { "Each period sends out:" } else { "Each period leaves:" },
        ),
        Fate::Spaceship if is_to_come => (format!("Flies off at {at}"), "It will leave:"),
        Fate::Spaceship => {
            (format!("Spaceship, {}", analysis.speed().unwrap_or_default()), "It is made of:")
        }
        _ if is_to_come => (format!("Settles at {at}"), "It will leave:"),
        Fate::Still if is_one_object => ("Still life".into(), "It is made of:"),
        Fate::Oscillator if is_one_object => {
            (format!("Oscillator, period {period}"), "It is made of:")
        }
        _ if settled_at == timeline.first_generation() => {
            ("Settled from the start".into(), "It is made of:")
        }
        _ => (format!("Settled at {at}"), "It has left:"),
    };
    let has_sequel = !analysis.census().is_empty();
    FateInWords {
        headline,
        sequel: if has_sequel { sequel.into() } else { String::new() },
        is_known: true,
    }
}

/// Returns what the last cells of a run died of.
pub fn deaths(extinction: &Extinction) -> String {
    let BirthsAndDeaths { underpopulation, overcrowding, wrong_shape, .. } = extinction.deaths;
    let causes = [
        (underpopulation, "underpopulation"),
        (overcrowding, "overcrowding"),
        (wrong_shape, "a wrong shape"),
    ];
    let phrase = |(index, (count, cause))| match index {
        0 => format!("{} died of {cause}", counted(count, "cell")),
        _ => format!("{} of {cause}", grouped(count)),
    };
    let phrases = causes.into_iter().filter(|&(count, _)| count > 0).enumerate().map(phrase);
    phrases
        .reduce(|all, phrase| format!("{all} and {phrase}"))
        .unwrap_or("The last cells died".into())
}

pub fn capitalised(mut sentence: String) -> String {
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

/// Returns words such as `5 hours ago`.
pub fn age(age: Duration) -> String {
    const UNITS: [(&str, u64); 3] = [("day", 86_400), ("hour", 3600), ("min", 60)];
    let unit = UNITS.into_iter().find(|(_, seconds)| age.as_secs() >= *seconds);
    unit.map_or("just now".into(), |(name, seconds)| {
        format!("{} ago", counted(age.as_secs() / seconds, name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_rounded_only_when_it_does_not_fit() {
        let numbers: [u128; 6] = [999, 1000, 835_400, 999_999, 3_400_000_000, 1 << 62];
        assert_eq!(numbers.map(|n| fitted(n, 4)), ["999", "1.0k", "835k", "1.0M", "3.4G", "5e18"]);
        assert_eq!(fitted(1_234_567u64, 9), "1,234,567");
    }

    #[test]
    fn names_take_their_plurals_where_english_does() {
        let names = [
            "block",
            "loaf",
            "eater 1",
            "tub with tail",
            "half-bakery",
            "phoenix",
            "bookends",
            "still life",
            "period 112 spaceship",
            "period 2 oscillator",
            "eater 2",
        ];
        assert_eq!(
            names.map(plural),
            [
                "blocks",
                "loaves",
                "eaters",
                "tubs with tail",
                "half-bakeries",
                "phoenixes",
                "bookends",
                "still lifes",
                "period 112 spaceships",
                "period 2 oscillators",
                "eater 2s",
            ]
        );
    }
}
