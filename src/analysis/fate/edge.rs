//! Finds the generation at which a run on a torus first differs from the same run on the plane. The
//! two are run side by side and compared.

use crate::analysis::probe::Probe;
use crate::engine::{Observer, Resources, Snapshot};
use crate::life::Result;

/// The largest torus that is checked, in cells. On a larger one the second run would cost more than
/// the answer is worth.
const LARGEST_AREA: u128 = 1 << 22;

/// Returns the first generation, up to `until`, at which the pattern has met itself round the edge.
/// Merely crossing the edge, as a lone glider does, is no meeting.
///
/// It also returns `None`, without looking, for a board that is not a plain torus or is too large,
/// and under a rule that has B0 or is not plain.
pub fn first_meeting(
    start: &Snapshot,
    until: u64,
    resources: &Resources,
    observer: Observer,
) -> Result<Option<u64>> {
    let Some(size) = start.board.space().plain_torus() else { return Ok(None) };
    if size.rect().area() > LARGEST_AREA || start.rule.has_b0() || start.rule.table().is_none() {
        return Ok(None);
    }
    let mut probe = Probe::new(start, resources).observed_by(observer);
    let mut torus = probe.universe_at(start);
    let mut plane = probe.universe_at(&start.on_the_plane());
    while torus.generation() < until {
        let Some(bounds) = plane.board().bounds() else { break };
        // The gap is the empty space between the pattern and itself round the edge. It closes by at
        // most one cell a generation from each side, so the runs cannot differ for half that many
        // generations, and those are taken in one jump.
        let gap = (size.width() - bounds.width).min(size.height() - bounds.height);
        let safe = (gap / 2).max(1) as u64;
        probe.explore(&mut torus, safe)?;
        probe.advance(&mut plane, safe)?;
        let wrapped = torus.board();
        if wrapped.population() != plane.population()
            || !plane.board().cells().points().all(|cell| wrapped.is_alive(cell))
        {
            return Ok(Some(torus.generation()));
        }
    }
    Ok(None)
}
