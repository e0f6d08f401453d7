//! The names of rules and of their states.

use lifeboard::engine::Snapshot;
use lifeboard::life::rule::Inspection;
use lifeboard::life::{Point, Rule};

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

/// Explains what becomes of one cell in the next step.
pub fn inspection(now: &Snapshot, cell: Point) -> Inspection {
    let board = &now.board;
    now.next_rule().inspect(|by| board.space().resolve(cell + by).map_or(0, |it| board.state(it)))
}
