//! A rule, and what it does to one cell, in the rule's own terms.

use crate::life::count::counted;
use crate::life::{Cause, Family, Neighbourhood, Rule};

/// With its name, if it has one.
pub fn rule_title(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), |name| format!("{name} {rule}"))
}

pub fn rule_in_words(rule: &Rule) -> String {
    let terms = |alive| either(rule.terms(alive).collect());
    let remark = match rule.family() {
        Family::LifeLike => "",
        Family::VonNeumann => " Only the four at its sides count.",
        Family::Hexagonal => " Those at ↗ and ↙ don't count.",
        Family::Isotropic => " Letters name their shapes, and - leaves those out.",
        Family::Wolfram => return wolfram_in_words(rule),
        Family::Map(neighbours) => {
            let count = neighbours.population();
            return format!("A table decides each case of a cell and its {count} neighbours.");
        }
    };
    let survival = terms(true).map_or("No live cell survives.".into(), |counts| {
        format!("A live cell survives with {counts} live neighbours.")
    });
    let birth = terms(false)
        .map_or("No cell is born.".into(), |counts| format!("A dead one is born with {counts}."));
    format!("{survival} {birth}{remark}")
}

fn wolfram_in_words(rule: &Rule) -> String {
    let births = (0..8).map(Neighbourhood::from_index).filter(|&above| rule.next(above));
    let mut cases: Vec<String> = births.map(row_above).collect();
    cases.sort_unstable();
    format!(
        "No cell dies. One is born if the three above it are {}.",
        either(cases).unwrap_or_default()
    )
}

/// As `2, 3 or 4`.
fn either(mut choices: Vec<String>) -> Option<String> {
    let last = choices.pop()?;
    Some(if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) })
}

/// As `011`.
fn row_above(block: Neighbourhood) -> String {
    format!("{:03b}", Family::wolfram_case(block))
}

/// All that the rule sees of a cell's neighbours.
pub fn neighbours(rule: &Rule, block: Neighbourhood) -> String {
    let count = rule.live_neighbours(block);
    match (rule.family(), rule.family().shape_letter(block)) {
        (Family::Wolfram, _) => format!("{} above it", row_above(block)),
        (_, Some(letter)) => format!("{} in shape {letter}", counted(count, "neighbour")),
        (Family::VonNeumann | Family::Hexagonal, _) => {
            format!("{count} of {} neighbours", rule.family().neighbours().population())
        }
        _ => counted(count, "live neighbour"),
    }
}

/// What becomes of a cell in the next step, and why.
pub fn outcome(rule: &Rule, block: Neighbourhood) -> String {
    let (cause, count) = (rule.cause(block), rule.live_neighbours(block));
    let (fate, reason) = match cause {
        Cause::Underpopulation => ("Dies", "underpopulation"),
        Cause::Survival => ("Lives on", "survival"),
        Cause::Overcrowding => ("Dies", "overcrowding"),
        Cause::WrongShape => ("Dies", "wrong shape"),
        Cause::Reproduction => ("Is born", "reproduction"),
        Cause::StaysDead => ("Stays dead", ""),
    };
    let (has, half) =
        (if rule.next(block) { "" } else { "no " }, if block.is_alive() { 'S' } else { 'B' });
    match (rule.family(), rule.family().shape_letter(block)) {
        (Family::Wolfram, _) if block.is_alive() => format!("{fate}: none dies"),
        (Family::Wolfram, _) => {
            format!("{fate}: bit {} is {}", Family::wolfram_case(block), u8::from(rule.next(block)))
        }
        (Family::Map(_), _) => format!("{fate}: by the table"),
        (_, Some(letter)) if rule.next_by_count(block.is_alive(), count) => {
            format!("{fate}: {has}{half}{count}{letter}")
        }
        _ if reason.is_empty() => fate.to_owned(),
        _ => format!("{fate}: {reason}"),
    }
}
