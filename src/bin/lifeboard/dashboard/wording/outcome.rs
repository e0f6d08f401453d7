//! Words for what a *part* does to the things that hit it. A part is a pattern that is put in their
//! way, such as an eater or a reflector.

use lifeboard::analysis::CensusEntry;
use lifeboard::analysis::objects::change::{CensusChange, Objects};
use lifeboard::analysis::objects::compass::{compass, degrees_between};
use lifeboard::life::Rule;
use lifeboard::life::count::{counted, grouped};

use super::{Names, name, plural};

/// A phrase names at most this many kinds of object. If there are more, it only counts the objects.
const MOST_KINDS_NAMED: usize = 2;

/// Returns words such as `a block`, `an eater 1` or `2 gliders`.
fn some(kind: &CensusEntry, count: u64, names: &Names) -> String {
    let name = name(kind, names);
    match count {
        1 if name.to_lowercase().starts_with(['a', 'e', 'i', 'o', '8']) => format!("an {name}"),
        1 => format!("a {name}"),
        _ => format!("{} {}", grouped(count), plural(&name)),
    }
}

/// Returns words such as `a block and 2 gliders`, or just the number of objects if there are more
/// than `MOST_KINDS_NAMED` kinds. Returns `None` if there are none.
pub fn list<'a>(
    objects: impl IntoIterator<Item = (&'a CensusEntry, u64)>,
    names: &Names,
) -> Option<String> {
    let mut kinds: Vec<(&CensusEntry, u64)> = Vec::new();
    for (kind, count) in objects {
        match kinds.iter_mut().find(|(other, _)| other.apgcode() == kind.apgcode()) {
            Some((_, sum)) => *sum += count,
            None => kinds.push((kind, count)),
        }
    }
    match kinds.len() {
        0 => None,
        1..=MOST_KINDS_NAMED => Some(
            Vec::from_iter(kinds.iter().map(|&(it, count)| some(it, count, names))).join(" and "),
        ),
        _ => Some(counted(kinds.iter().map(|it| it.1).sum::<u64>(), "object")),
    }
}

pub fn list_of(objects: &[Objects], names: &Names) -> Option<String> {
    list(objects.iter().map(|it| (it.kind, it.count)), names)
}

/// Says what a part that survives has done, as `eats the glider` or `turns the glider 90° to the
/// north-east`.
pub fn effect(change: &CensusChange, rule: &Rule, names: &Names) -> String {
    let CensusChange { lost, gained } = change;
    let the_ship = match &lost[..] {
        [Objects { kind, direction: Some(direction), count: 1 }] => Some((*kind, *direction)),
        _ => None,
    };
    match (the_ship, &gained[..]) {
        (Some((ship, _)), []) => format!("eats the {}", name(ship, names)),
        (Some((ship, before)), &[Objects { kind, direction: Some(after), count: 1 }])
            if kind.apgcode() == ship.apgcode() =>
        {
            let degrees = degrees_between(before, after, rule);
            format!("turns the {} {degrees}° to the {}", name(ship, names), compass(after, rule))
        }
        _ => match (list_of(lost, names), list_of(gained, names)) {
            (None, None) => "changes nothing in the end".into(),
            (Some(lost), None) => format!("removes {lost}"),
            (_, Some(gained)) => format!("leaves {gained}"),
        },
    }
}
