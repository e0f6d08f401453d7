//! Words that explain a rule, and what it does to one cell.

use super::block::block_of;
use super::{Cause, Family, Notation, Rule, Table};
use crate::life::count::counted;
use crate::life::{Neighbourhood, Point};

/// The neighbours of a cell are counted only up to this range. Counting further, cell by cell,
/// would be too slow to follow a cursor.
const LONGEST_RANGE_INSPECTED: i64 = 50;

/// What a rule makes of one cell, in three phrases.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inspection {
    /// The cell's state, such as `alive` or `tail (2)`.
    pub state: String,
    /// The neighbours that the rule counts, such as `3 live neighbours`. It may be empty.
    pub neighbours: String,
    /// What becomes of the cell in the next step. It is empty under a very long range.
    pub outcome: String,
}

impl Rule {
    /// Explains the rule in a few sentences.
    pub fn in_words(&self) -> String {
        let dying = match self.states() - 2 {
            0 => String::new(),
            steps => format!(" Dying takes {}.", counted(steps, "step")),
        };
        match &self.0 {
            Family::TwoStates(table) | Family::Generations(table, _) => {
                table_in_words(table) + &dying
            }
            Family::History(table) | Family::Super(table) | Family::Investigator(table) => {
                table_in_words(table) + " Other states are trails and walls."
            }
            Family::File(file) => {
                format!("A table of transitions decides among {} states.", file.states)
            }
            Family::Range(rule) => {
                format!("A cell counts the live ones up to {} away.{dying}", rule.range)
            }
        }
    }

    /// Returns words such as `born with 3, lives with 2 or 3`, if the rule can be said in that way.
    pub fn in_brief(&self) -> Option<String> {
        let table = self.0.base().filter(|table| table.notation().has_two_halves())?;
        let counts = |alive| either(table.terms(alive).collect());
        let birth = counts(false).map_or("never born".into(), |it| format!("born with {it}"));
        let survival =
            counts(true).map_or("never lives on".into(), |it| format!("lives with {it}"));
        Some(format!("{birth}, {survival}"))
    }

    /// Returns the heading under which a list of rules has this one.
    pub fn heading(&self) -> &'static str {
        match self.table().map(Table::notation) {
            Some(Notation::LifeLike) => "Like Life",
            Some(Notation::Isotropic) => "Where shapes matter",
            Some(Notation::Wolfram) => "One row at a time",
            Some(_) => "Other neighbours",
            None => "More states or range",
        }
    }

    /// Explains what becomes of a cell, given the state at each offset from it.
    pub fn inspect(&self, state_at: impl Fn(Point) -> u8) -> Inspection {
        let state = state_at(Point::ORIGIN);
        let becoming = |next: u8| {
            format!("{} {}", if next == state { "Stays" } else { "Becomes" }, self.title_of(next))
        };
        let by_the_block = || becoming(self.next_state(&block_of(&state_at)));
        let in_state_1 = Neighbourhood::from_fn(|offset| state_at(offset) == 1);
        let (neighbours, outcome) = match &self.0 {
            Family::TwoStates(table) => (neighbours(table, in_state_1), outcome(table, in_state_1)),
            Family::Generations(table, _) => (neighbours(table, in_state_1), by_the_block()),
            Family::History(table) | Family::Super(table) => {
                let living = Neighbourhood::from_fn(|offset| state_at(offset) % 2 == 1);
                (neighbours(table, living), by_the_block())
            }
            Family::Investigator(_) | Family::File(_) => (String::new(), by_the_block()),
            Family::Range(rule) if rule.range > LONGEST_RANGE_INSPECTED => Default::default(),
            Family::Range(rule) => {
                let count = rule.count(&state_at);
                (format!("Its count is {count}"), becoming(rule.next(state, count)))
            }
        };
        Inspection { state: self.title_of(state), neighbours, outcome }
    }

    /// Returns a state as it is called in a sentence.
    fn title_of(&self, state: u8) -> String {
        match (self.states(), self.state_name(state)) {
            (2, _) if state == 0 => "dead".into(),
            (2, _) => "alive".into(),
            (_, Some(name)) => format!("{name} ({state})"),
            (_, None) => format!("state {state}"),
        }
    }
}

/// Explains when cells survive and are born, leaving aside any further states that the rule has.
fn table_in_words(table: &Table) -> String {
    let terms = |alive| either(table.terms(alive).collect());
    let remark = match table.notation() {
        Notation::LifeLike => "",
        Notation::VonNeumann => " Only the four at its sides count.",
        Notation::Hexagonal => " Each is a hexagon, with six round it.",
        Notation::Isotropic => " Letters name their shapes, and - leaves those out.",
        Notation::Wolfram => return wolfram_in_words(table),
        Notation::Map(neighbours) => {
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

/// Explains a Wolfram rule by listing those of the eight rows of three cells that give a birth
/// below.
fn wolfram_in_words(table: &Table) -> String {
    let births = (0..8).map(Neighbourhood::from_index).filter(|&above| table.next(above));
    let mut cases: Vec<String> = births.map(row_above).collect();
    cases.sort_unstable();
    format!(
        "No cell dies. One is born if the three above it are {}.",
        either(cases).unwrap_or_default()
    )
}

/// Joins the choices as in `2, 3 or 4`.
fn either(mut choices: Vec<String>) -> Option<String> {
    let last = choices.pop()?;
    Some(if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) })
}

/// Returns the three cells above the middle as digits, such as `011`.
fn row_above(block: Neighbourhood) -> String {
    format!("{:03b}", Notation::wolfram_case(block))
}

/// Describes a cell's neighbours in as much detail as the rule looks at, such as
/// `3 live neighbours`.
fn neighbours(table: &Table, block: Neighbourhood) -> String {
    let count = table.live_neighbours(block);
    match (table.notation(), table.notation().shape_letter(block)) {
        (Notation::Wolfram, _) => format!("{} above it", row_above(block)),
        (_, Some(letter)) => format!("{} in shape {letter}", counted(count, "neighbour")),
        (Notation::VonNeumann | Notation::Hexagonal, _) => {
            format!("{count} of {} neighbours", table.notation().neighbours().population())
        }
        _ => counted(count, "live neighbour"),
    }
}

/// Returns what becomes of a cell in the next step, and why.
fn outcome(table: &Table, block: Neighbourhood) -> String {
    let cause = table.cause(block);
    let count = table.live_neighbours(block);
    let (fate, reason) = match cause {
        Cause::Underpopulation => ("Dies", "underpopulation"),
        Cause::Survival => ("Lives on", "survival"),
        Cause::Overcrowding => ("Dies", "overcrowding"),
        Cause::WrongShape => ("Dies", "wrong shape"),
        Cause::Reproduction => ("Is born", "reproduction"),
        Cause::StaysDead => ("Stays dead", ""),
    };
    let has = if table.next(block) { "" } else { "no " };
    let half = if block.is_alive() { 'S' } else { 'B' };
    match (table.notation(), table.notation().shape_letter(block)) {
        (Notation::Wolfram, _) if block.is_alive() => format!("{fate}: none dies"),
        (Notation::Wolfram, _) => {
            format!("{fate}: {} gives {}", row_above(block), u8::from(table.next(block)))
        }
        (Notation::Map(_), _) => format!("{fate}: by the table"),
        // The rule has this count for at least some arrangements, so the letter is the reason, as
        // in `B3a` or `no B3a`.
        (_, Some(letter)) if table.next_by_count(block.is_alive(), count) => {
            format!("{fate}: {has}{half}{count}{letter}")
        }
        _ if reason.is_empty() => fate.to_owned(),
        _ => format!("{fate}: {reason}"),
    }
}
