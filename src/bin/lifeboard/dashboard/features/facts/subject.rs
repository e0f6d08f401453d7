//! What facts are given about.

use lifeboard::analysis::objects::present;
use lifeboard::engine::{Board, Resources, Snapshot};
use lifeboard::life::{Error, Point, Result};

use crate::dashboard::context::{Context, FactsSubject};

/// Returns the subject's cells by themselves, centred on the origin of the plane. They are
/// taken from the board `now`. It also returns where their middle was.
pub fn alone(
    subject: FactsSubject,
    now: &Snapshot,
    resources: &Resources,
) -> Result<(Snapshot, Point)> {
    if now.rule.has_b0() && now.board.space().extent().is_some() {
        return Err(Error::unsupported(
            "Under a rule with B0, no part of a bounded board can live alone",
        ));
    }
    let cells = match subject {
        FactsSubject::Cells(cells) | FactsSubject::Find(cells) => cells,
        FactsSubject::ObjectAt(cell) => {
            present::object_at(&now.without_history(), cell, resources)?
        }
    };
    if cells.is_empty() {
        return Err(Error::invalid("There are no cells here"));
    }
    // Under some rules with B0 the background is dead at even generations and alive at odd
    // ones. The cells then have to keep the parity of their generation.
    let generation = if now.blinks() { now.generation % 2 } else { 0 };
    let board = Board::Plane(cells.centred());
    Ok((Snapshot { board, rule: now.rule.clone(), generation }, cells.middle()))
}

/// Returns whether facts about the board would give away a fate that is hidden, and if so says
/// that.
pub fn is_refused(context: &mut Context) -> bool {
    context.fate().secret().inspect(|&secret| context.services.tell(secret)).is_some()
}
