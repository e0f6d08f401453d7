//! What a pattern does, in words that need no glossary.

use lifeboard::analysis::{Analysis, CensusEntry, Fate};
use lifeboard::life::count::{counted, grouped};

/// Returns a sentence on what the pattern does once it has settled, or `None` if that is unknown.
pub fn behaviour(analysis: &Analysis) -> Option<String> {
    let every = match analysis.period().unwrap_or(1) {
        1 => "every generation".into(),
        period => format!("every {} generations", grouped(period)),
    };
    let has_ships = analysis.census().iter().any(CensusEntry::moves);
    let way = analysis.displacement().map(way).unwrap_or_default();
    Some(match analysis.fate() {
        Fate::Extinct => "No cell stays alive.".into(),
        Fate::Still => "It stays as it is for ever.".into(),
        Fate::Oscillator if has_ships => format!("The whole board repeats itself {every}."),
        Fate::Oscillator => format!("It stays in one place, and repeats itself {every}."),
        Fate::Spaceship => format!("It travels: {every} it has the same shape again, {way}."),
        Fate::Gun => format!("It stays in one place, and sends out more spaceships {every}."),
        Fate::Puffer => format!("It travels, and leaves more behind it {every}."),
        Fate::Ash => "Nothing new happens to what is left, but some of it flies away.".into(),
        _ => return None,
    })
}

/// Returns words such as `2 cells to the left and 1 cell down`.
fn way((dx, dy): (i64, i64)) -> String {
    let part = |by: i64, back: &str, on: &str| {
        let direction = if by < 0 { back } else { on };
        (by != 0).then(|| format!("{} {direction}", counted(by.unsigned_abs(), "cell")))
    };
    let parts = [part(dx, "to the left", "to the right"), part(dy, "up", "down")];
    Vec::from_iter(parts.into_iter().flatten()).join(" and ")
}
