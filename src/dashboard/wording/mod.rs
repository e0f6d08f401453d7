//! Numbers and findings in the words that the screen uses.

pub mod edges;
mod rules;

use std::time::Duration;

pub use edges::edges_in_words;
pub use rules::{inspection, rule_in_words, rule_title, state_title};

use super::document::Timeline;
use super::document::analyst::Extinction;
use crate::analysis::{CensusEntry, Fate};
use crate::config::Speed;
use crate::inspection::Tally;
use crate::life::count::{counted, grouped};

/// In full if that takes at most `room` characters, else rounded: `12k`, `3.4M` or `1.2e15`.
pub fn fitted(number: impl Into<u128>, room: usize) -> String {
    let number = number.into();
    let full = grouped(number);
    if full.len() <= room || number < 1000 {
        return full;
    }
    // Rounding may carry into the next unit: 999,999 is 1.0M.
    let thousands = (number + number / 1999).ilog10() / 3;
    let value = number as f64 / 1000f64.powi(thousands as i32);
    match ['k', 'M', 'G', 'T'].get(thousands as usize - 1) {
        Some(unit) => format!("{value:.*}{unit}", usize::from(value < 9.95)),
        None => format!("{:.*e}", usize::from(room > 4), number as f64),
    }
}

/// The speed that the run really has, with the one that is set if that is another.
pub fn speed(set: Speed, reached: Option<f64>) -> String {
    /// A measured speed wobbles by less than this share of itself.
    const WOBBLE: f64 = 0.2;
    let rate = |rate: f64| fitted(rate.round() as u128, 5);
    match (set, reached) {
        (Speed::Max, None) => "max".into(),
        (Speed::Max, Some(reached)) => format!("{}/s (max)", rate(reached)),
        (Speed::PerSecond(set), Some(reached)) if reached < set as f64 * (1.0 - WOBBLE) => {
            format!("{}/s (set {})", rate(reached), rate(set as f64))
        }
        (Speed::PerSecond(set), _) => format!("{}/s", fitted(set, 9)),
    }
}

/// What becomes of a run, as seen from the generation that is shown.
pub struct Verdict {
    pub headline: String,
    /// The heading of the census, or else what there is to add.
    pub sequel: String,
    pub is_known: bool,
}

pub fn verdict(timeline: &Timeline) -> Verdict {
    let findings = timeline.findings();
    let unknown =
        |headline: &str, sequel| Verdict { headline: headline.into(), sequel, is_known: false };
    let Some(analysis) = &findings.analysis else {
        return unknown("Fate not known yet", String::new());
    };
    let Some(settled_at) = analysis.settled_at() else {
        let why = analysis.observation().or(analysis.obstacle().map(ToString::to_string));
        return unknown("Fate unknown", why.unwrap_or("No end in sight.".into()));
    };
    let (at, period) = (fitted(settled_at, 9), grouped(analysis.period().unwrap_or(1)));
    let is_to_come = settled_at > timeline.generation();
    let is_from_the_start = settled_at == findings.keyframe.generation;
    let is_one_object = analysis.object_count() <= 1;
    let (kind, only_ships) = (analysis.kind(), analysis.census().iter().all(CensusEntry::moves));
    let deaths = findings.extinction.as_ref().map(deaths).unwrap_or_default();
    let (headline, sequel) = match analysis.fate() {
        Fate::Extinct if is_from_the_start => ("The board is empty".into(), ""),
        Fate::Extinct if is_to_come => (format!("Dies out at {at}"), ""),
        Fate::Extinct => (format!("Died out at {at}"), deaths.as_str()),
        Fate::Gun | Fate::Puffer if is_to_come => (
            format!("A {} from {at}", kind.to_lowercase()),
            if only_ships { "Will send out:" } else { "Will leave each period:" },
        ),
        Fate::Gun | Fate::Puffer => (
            format!("{kind}, period {period}"),
            if only_ships { "Sends out each period:" } else { "Leaves each period:" },
        ),
        Fate::Spaceship if is_to_come => (format!("A spaceship from {at}"), "Will be left:"),
        Fate::Spaceship => {
            (format!("Spaceship, {}", analysis.speed().unwrap_or_default()), "Made of:")
        }
        _ if is_to_come => (format!("Settles at {at}"), "Will be left:"),
        Fate::Still if is_one_object => ("Still life".into(), "Made of:"),
        Fate::Oscillator if is_one_object => (format!("Oscillator, period {period}"), "Made of:"),
        _ if is_from_the_start => ("Settled from the start".into(), "Made of:"),
        _ => (format!("Settled at {at}"), "What is left:"),
    };
    let has_sequel = analysis.fate() == Fate::Extinct || !analysis.census().is_empty();
    Verdict {
        headline,
        sequel: if has_sequel { sequel.into() } else { String::new() },
        is_known: true,
    }
}

/// What the last cells of a run died of.
pub fn deaths(extinction: &Extinction) -> String {
    let Tally { underpopulation, overcrowding, wrong_shape, .. } = extinction.deaths;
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

/// As `5 hours ago`.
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
    fn the_speed_that_is_set_is_named_only_if_the_run_falls_short() {
        assert_eq!(speed(Speed::PerSecond(30), Some(29.2)), "30/s");
        assert_eq!(speed(Speed::PerSecond(30_000), Some(12_345.0)), "12k/s (set 30k)");
        assert_eq!(speed(Speed::Max, Some(835_000.0)), "835k/s (max)");
    }
}
