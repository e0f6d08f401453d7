//! Runs a find in the engine, which shares no logic with the solvers.

use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::{Cancel, Cells, Error, Result, RuleSpec};

pub fn universe_of(cells: &Cells, spec: &RuleSpec, resources: &Resources) -> Result<Universe> {
    let board = Board::new(spec.space, cells, resources)?;
    Universe::new(Snapshot { board, rule: spec.rule.clone(), generation: 0 }, resources)
}

/// Returns `start`, and then each of the next `generations`. This takes little time, and is done
/// even if the search has been cancelled, so that what was found by then is not lost.
pub fn phases_of(
    start: &Cells,
    generations: usize,
    spec: &RuleSpec,
    resources: &Resources,
) -> Result<Vec<Cells>> {
    let resources = &resources.with_cancel(&Cancel::new()).with_threads(1);
    let mut universe = universe_of(start, spec, resources)?;
    let mut phases = vec![universe.board().cells()];
    for _ in 0..generations {
        universe.advance(1)?;
        phases.push(universe.board().cells());
    }
    Ok(phases)
}

/// Fails unless a find `does_as_asked`.
pub fn confirm(does_as_asked: bool) -> Result<()> {
    let fault = "a find does not run as it should, which is a fault in lifeboard's solver";
    if does_as_asked { Ok(()) } else { Err(Error::invalid(fault)) }
}
