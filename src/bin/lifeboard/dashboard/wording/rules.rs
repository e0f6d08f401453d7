//! Words that explain a rule, and what it does to one cell.

use lifeboard::engine::Snapshot;
use lifeboard::life::count::counted;
use lifeboard::life::{Cause, Extension, Family, Neighbourhood, Point, Rule, StateBlock};

/// The neighbours of a cell are counted only up to this range. Counting further, cell by cell,
/// would hold up the keys.
const LONGEST_RANGE_INSPECTED: i64 = 50;

/// Returns the rule's notation, after its name if it has one.
pub fn rule_title(rule: &Rule) -> String {
    let notation = rule.to_string();
    rule.name().filter(|&name| name != notation).map_or(notation, |name| format!("{name} {rule}"))
}

/// Returns the rule's name, or its notation if it has none.
pub fn rule_name(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), str::to_owned)
}

/// Warns that a pattern which is meant for `own_rule` is under `rule`.
pub fn out_of_its_rule(own_rule: &Rule, rule: &Rule) -> String {
    format!("This is meant for {}, not {rule}, and may fall apart.", rule_name(own_rule))
}

/// Returns a state's number and its name, as `2 tail`.
pub fn state_title(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or(format!("state {state}"), |name| format!("{state} {name}"))
}

/// Explains the rule in a few sentences.
pub fn rule_in_words(rule: &Rule) -> String {
    let dying = match rule.states() - 2 {
        0 => String::new(),
        steps => format!(" Dying takes {}.", counted(steps, "step")),
    };
    match rule.extension() {
        None => table_in_words(rule),
        Some(Extension::Generations(_)) => table_in_words(rule) + &dying,
        Some(Extension::Range(rule)) => {
            format!("A cell counts the live ones up to {} away.{dying}", rule.range)
        }
        Some(Extension::File(file)) => {
            format!("A table of transitions decides among {} states.", file.states)
        }
        Some(_) => table_in_words(rule) + " Other states are marks and walls.",
    }
}

/// Returns words such as `born with 3, lives with 2 or 3`, if the rule can be said in that way.
pub fn rule_in_brief(rule: &Rule) -> Option<String> {
    let is_by_count = !matches!(rule.family(), Family::Wolfram | Family::Map(_))
        && !matches!(rule.extension(), Some(Extension::File(_) | Extension::Range(_)));
    let counts = |alive| either(rule.terms(alive).collect());
    let birth = counts(false).map_or("never born".into(), |counts| format!("born with {counts}"));
    let survival =
        counts(true).map_or("never lives on".into(), |counts| format!("lives with {counts}"));
    is_by_count.then(|| format!("{birth}, {survival}"))
}

/// Explains when cells survive and are born, leaving aside any further states that the rule has.
fn table_in_words(rule: &Rule) -> String {
    let terms = |alive| either(rule.terms(alive).collect());
    let remark = match rule.family() {
        Family::LifeLike => "",
        Family::VonNeumann => " Only the four at its sides count.",
        Family::Hexagonal => " Each is a hexagon, with six round it.",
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

/// Explains a Wolfram rule by listing those of the eight rows of three cells that give a birth
/// below.
fn wolfram_in_words(rule: &Rule) -> String {
    let births = (0..8).map(Neighbourhood::from_index).filter(|&above| rule.next(above));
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
    format!("{:03b}", Family::wolfram_case(block))
}

/// Returns three phrases about one cell: its state, the neighbours that the rule counts, and what
/// becomes of it in the next step. The last two may be empty.
pub fn inspection(now: &Snapshot, cell: Point) -> [String; 3] {
    let (board, rule, state) = (&now.board, &now.next_rule(), now.board.state(cell));
    let state_at = |by: Point| board.space().resolve(cell + by).map_or(0, |it| board.state(it));
    let title = |state: u8| match (rule.states(), state) {
        (2, 0) => "dead".to_owned(),
        (2, _) => "alive".to_owned(),
        _ => rule
            .state_name(state)
            .map_or(format!("state {state}"), |name| format!("{name} ({state})")),
    };
    let (sight, next) = match rule.extension() {
        None => {
            let block = board.neighbourhood(cell);
            return [title(state), neighbours(rule, block), outcome(rule, block)];
        }
        Some(Extension::Range(range)) if range.range > LONGEST_RANGE_INSPECTED => {
            return [title(state), String::new(), String::new()];
        }
        Some(Extension::Range(range)) => {
            let count = range.count(state_at);
            (format!("Its count is {count}"), range.next(state, count))
        }
        Some(extension) => {
            let block: StateBlock = std::array::from_fn(|at| {
                state_at(Point::new(at as i64 % 3 - 1, at as i64 / 3 - 1))
            });
            // Under a rule with marks, such as LifeHistory, every odd state is alive.
            let is_alive =
                |by| if rule.has_marks() { state_at(by) % 2 == 1 } else { state_at(by) == 1 };
            let sight = match extension {
                Extension::File(_) | Extension::Investigator => String::new(),
                _ => neighbours(rule, Neighbourhood::from_fn(is_alive)),
            };
            (sight, rule.next_state(&block))
        }
    };
    [
        title(state),
        sight,
        format!("{} {}", if next == state { "Stays" } else { "Becomes" }, title(next)),
    ]
}

/// Describes a cell's neighbours in as much detail as the rule looks at, such as
/// `3 live neighbours`.
fn neighbours(rule: &Rule, block: Neighbourhood) -> String {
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

/// Returns what becomes of a cell in the next step, and why.
fn outcome(rule: &Rule, block: Neighbourhood) -> String {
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
            format!("{fate}: {} gives {}", row_above(block), u8::from(rule.next(block)))
        }
        (Family::Map(_), _) => format!("{fate}: by the table"),
        // The rule has this count for at least some arrangements, so the letter is the reason, as
        // in `B3a` or `no B3a`.
        (_, Some(letter)) if rule.next_by_count(block.is_alive(), count) => {
            format!("{fate}: {has}{half}{count}{letter}")
        }
        _ if reason.is_empty() => fate.to_owned(),
        _ => format!("{fate}: {reason}"),
    }
}
