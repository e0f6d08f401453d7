//! Finds when and where a pattern on the plane makes one of the objects that it leaves. The hunt,
//! which is the dashboard's search through soups, uses this to open a soup just before a rare
//! object appears in it.

use super::{Analysis, DEFAULT_LIMIT, analyze};
use crate::analysis::objects::object::Object;
use crate::analysis::probe::Probe;
use crate::engine::{Resources, Snapshot};
use crate::life::{Point, Rect, Result};

/// The generation at which an object appears, and its bounding box then.
#[derive(Debug, Clone, Copy)]
pub struct Birth {
    /// The first generation at which the object stands free.
    pub generation: u64,
    /// Its bounding box at that generation.
    pub area: Rect,
}

/// Finds the birth of an object with this `apgcode`, or else that of the gun or puffer that `start`
/// becomes.
pub fn of(apgcode: &str, start: &Snapshot, resources: &Resources) -> Result<Option<Birth>> {
    let analysis = analyze(start, DEFAULT_LIMIT, resources)?;
    let mut probe = Probe::new(start, resources);
    let entry = analysis.ash().iter().find(|entry| entry.apgcode() == apgcode);
    let Some(object) = entry.map(|entry| entry.object(&mut probe)).transpose()?.flatten() else {
        return Ok(of_the_source(&analysis));
    };
    // An object may be there, go, and come again. Bisecting then finds one of the times that it
    // comes.
    let Snapshot { generation, .. } =
        probe.first_where(start, analysis.census_from, |_, now| Ok(stands_free(&object, now)))?;
    Ok(Rect::around(object.points_at(generation)).map(|area| Birth { generation, area }))
}

/// Returns whether the object's cells are alive `now`, and no other cells touch them.
fn stands_free(object: &Object, now: &Snapshot) -> bool {
    let board = now.board.cells();
    let own: Vec<Point> = object.points_at(now.generation).collect();
    let mut near = own.iter().flat_map(|&cell| Point::THREE_BY_THREE.map(|offset| cell + offset));
    near.all(|cell| board.contains(cell) == own.binary_search(&cell).is_ok())
}

/// Returns the birth of the gun or the puffer, or `None` if the fate is neither.
fn of_the_source(analysis: &Analysis) -> Option<Birth> {
    let generation = analysis.settled_at()?;
    let period = analysis.period?;
    // The core's cells were recorded one period before `census_from`. A puffer has moved since it
    // settled, so its box is moved back by the whole periods in between.
    let periods_since = (analysis.census_from - period - generation) / period;
    let travelled = analysis.displacement.unwrap_or_default().times(periods_since as i64);
    Some(Birth { generation, area: analysis.source.as_ref()?.core.bounds()?.moved(-travelled) })
}
