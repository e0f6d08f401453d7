//! What a reaction does, in words, and how much use it is to a builder.

use lifeboard::analysis::objects::change::CensusChange;
use lifeboard::analysis::objects::compass::compass;
use lifeboard::analysis::reactions::{Outcome, PartKind, Reaction};
use lifeboard::analysis::{Analysis, CensusEntry, Fate};
use lifeboard::life::Rule;
use lifeboard::life::count::grouped;

use crate::dashboard::wording::outcome::{self, list};
use crate::dashboard::wording::{self, Names};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Effect {
    pub rank: Rank,
    /// Words such as `eats the glider`, which are the heading of its rows.
    pub words: String,
    /// All that a ship or a gun leaves, of which the words may give only the number.
    pub objects: Vec<String>,
}

/// The order of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Loop,
    /// A catalyst removes something, adds nothing but spaceships, and does not change the period.
    Clean,
    /// It leaves so many objects.
    Leaves(u64),
    Unsettled,
    Damaging,
}

impl Effect {
    /// Describes `reaction`. `seed_alone` is what becomes of the board without it.
    pub fn of(reaction: &Reaction, seed_alone: &Analysis, rule: &Rule, names: &Names) -> Self {
        let outcome = &*reaction.outcome;
        let kind = reaction.part.kind;
        let (rank, words) = match (kind, outcome.period) {
            (_, Some(period)) if outcome.closes_a_loop => {
                (Rank::Loop, format!("closes a loop of period {}", grouped(period)))
            }
            _ if outcome.fate == Fate::Unknown => (Rank::Unsettled, "makes a lasting mess".into()),
            (PartKind::Gun, _) if outcome.wrecks_a_source => {
                (Rank::Damaging, "wrecks a gun".into())
            }
            _ if outcome.wrecks_a_source => {
                (Rank::Damaging, format!("wrecks the {}", seed_alone.kind().to_lowercase()))
            }
            (PartKind::Catalyst, _) => of_a_catalyst(outcome, seed_alone, rule, names),
            (PartKind::Ship, _) => of_a_ship(reaction, seed_alone, rule, names),
            (PartKind::Gun, _) => of_a_gun(outcome, rule, names),
        };
        let is_listed = kind != PartKind::Catalyst && !outcome.wrecks_a_source;
        let objects = outcome.objects.iter().filter(|_| is_listed);
        let objects = objects.map(|entry| wording::objects(entry, names)).collect();
        if reaction.does_damage() && rank < Rank::Unsettled {
            return Self { rank: Rank::Damaging, words: words + ", with damage", objects };
        }
        Self { rank, words, objects }
    }
}

fn of_a_catalyst(
    outcome: &Outcome,
    seed_alone: &Analysis,
    rule: &Rule,
    names: &Names,
) -> (Rank, String) {
    let mut change = CensusChange::between(seed_alone.census(), &outcome.objects);
    if seed_alone.fate().is_a_source() {
        change = change.of_the_ships();
    }
    // A part may catch one glider as a boat and let the next take that away, which doubles the
    // period.
    let new_period =
        outcome.period.filter(|_| outcome.is_hit_again && outcome.period != seed_alone.period());
    let is_clean = new_period.is_none()
        && !change.lost.is_empty()
        && change.gained.iter().all(|it| it.direction.is_some());
    let rank = if is_clean { Rank::Clean } else { Rank::Leaves(1) };
    (rank, outcome::effect(&change, rule, names) + &at_period(new_period))
}

fn of_a_ship(
    reaction: &Reaction,
    seed_alone: &Analysis,
    rule: &Rule,
    names: &Names,
) -> (Rank, String) {
    let outcome = &reaction.outcome;
    let objects = &outcome.objects;
    let rank = Rank::Leaves(objects.iter().map(CensusEntry::count).sum());
    if outcome.fate.is_a_source() && !seed_alone.fate().is_a_source() {
        return (rank, format!("makes a {}{}", outcome.fate, at_period(outcome.period)));
    }
    let left = list(objects.iter().map(|it| (it, it.count())), names);
    match (left, only_ship(objects, rule)) {
        (None, _) if reaction.spares_its_target() => {
            (Rank::Clean, "is eaten, and leaves nothing".into())
        }
        (Some(ship), Some(way)) if reaction.spares_its_target() => {
            (Rank::Clean, format!("comes out as {ship} going {way}"))
        }
        (left, _) => (rank, format!("leaves {}", left.as_deref().unwrap_or("nothing"))),
    }
}

fn of_a_gun(outcome: &Outcome, rule: &Rule, names: &Names) -> (Rank, String) {
    let (ships, debris): (Vec<CensusEntry>, _) =
        outcome.objects.iter().cloned().partition(CensusEntry::moves);
    let in_words = |objects: &[CensusEntry]| list(objects.iter().map(|it| (it, it.count())), names);
    if outcome.fixtures_lost > 0 {
        let left = in_words(&debris).unwrap_or("nothing".into());
        let rank = Rank::Leaves(debris.iter().map(CensusEntry::count).sum());
        return (rank, format!("destroys its target, leaving {left}"));
    }
    let words =
        match (in_words(&ships).filter(|_| outcome.fate == Fate::Gun), only_ship(&ships, rule)) {
            (None, _) => "lets nothing out".into(),
            (Some(ship), Some(way)) => format!("sends {ship} {way}"),
            (Some(ships), None) => format!("sends {ships}"),
        };
    (Rank::Clean, words + &at_period(outcome.period))
}

/// Returns the point of the compass that the `objects` fly to, if they are one spaceship.
fn only_ship(objects: &[CensusEntry], rule: &Rule) -> Option<&'static str> {
    match Vec::from_iter(objects.iter().flat_map(CensusEntry::tracks))[..] {
        [Some(track)] => Some(compass(track.direction, rule)),
        _ => None,
    }
}

fn at_period(period: Option<u64>) -> String {
    period.map(|period| format!(", at period {}", grouped(period))).unwrap_or_default()
}
