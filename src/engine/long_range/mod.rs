//! The method for Larger than Life, whose rules count the cells up to some *range* away. Each cell
//! is a byte, the cells are kept in rectangular *chunks*, and only the parts near a change are
//! stepped.
//!
//! A cell can change only if one within its range has just changed. So each generation notes some
//! rectangles round its changes (`changes`), and the next steps those rectangles grown by the range
//! (`awake`). Everything else sleeps.

mod awake;
mod changes;
mod chunks;
mod counts;

use std::hash::BuildHasher;

use awake::AwakeAreas;
use chunks::Chunks;
use rustc_hash::FxBuildHasher;

use super::{Progress, Resources, Snapshot, edges, threads};
use crate::life::{Cells, Error, RangeRule, Rect, Result, Space};

/// With fewer cells than this, handing work to another thread costs more than it saves.
const CELLS_PER_THREAD: u128 = 1 << 15;

/// A universe that is being run under a Larger than Life rule.
pub struct LongRange {
    chunks: Chunks,
    /// Every cell that the last generation changed lies in one of these.
    changes: Vec<Rect>,
    space: Space,
    resources: Resources,
}

/// What a step has done to one area.
#[derive(Default)]
struct Stepped {
    /// Every cell that has changed lies in one of these.
    changes: Vec<Rect>,
    /// The next states of the area, in rows of `pitch` cells.
    states: Vec<u8>,
    pitch: i64,
}

impl LongRange {
    pub fn new(start: &Snapshot, resources: &Resources) -> Result<Self> {
        let space = start.board.space();
        let mut chunks = Chunks::default();
        // The first generation must step whatever can change. So all the cells count as having just
        // changed, and under B0 the whole board does, since empty space changes too.
        let mut changes = Vec::from_iter(start.rule.has_b0().then(|| space.rect()));
        for (area, states) in start.board.cells().leaves_of_states() {
            Self::check_budget(chunks.count(), &resources.clone())?;
            chunks.write(area, states.as_flattened(), area);
            changes.extend(area.intersection(space.rect()));
        }
        Ok(Self { chunks, changes, space, resources: resources.clone() })
    }

    /// Refuses this many `chunks` if they would take over half the budget. The rest is for a copy
    /// of the cells as a tree.
    fn check_budget(chunks: usize, &Resources { memory, .. }: &Resources) -> Result<()> {
        let fits = chunks * Chunks::BYTES_EACH <= memory.bytes() / 2;
        if fits { Ok(()) } else { Err(Error::outgrown(memory)) }
    }

    pub fn cells(&self, states: u16) -> Cells {
        self.chunks.cells(Cells::layers_for(states))
    }

    /// Returns a hash of the cells that have just changed. Once a pattern repeats itself, so does
    /// this.
    pub fn fingerprint(&self) -> u64 {
        let hash = |&area: &Rect| {
            FxBuildHasher.hash_one((area.corner(), self.chunks.read(area, self.space)))
        };
        self.changes.iter().map(hash).fold(0, u64::wrapping_add)
    }

    /// Advances by one generation, or to the goal if nothing changes any more, and returns by how
    /// many.
    pub fn advance(&mut self, rule: &RangeRule, progress: &mut Progress) -> Result<u64> {
        if self.changes.is_empty() {
            return Ok(progress.left());
        }
        let mut jobs: Vec<_> =
            self.awake_areas(rule.range)?.map(|area| (area, Stepped::default())).collect();
        jobs.sort_unstable_by_key(|(area, _)| area.corner());
        let cells: u128 = jobs.iter().map(|(area, _)| area.area()).sum();
        let useful = jobs.len().min((cells / CELLS_PER_THREAD) as usize);
        let threads = threads::count(useful, &self.resources);
        threads::share(threads, jobs.iter_mut(), progress, |jobs| {
            jobs.for_each(|(area, stepped)| *stepped = self.step(*area, rule))
        })?;
        self.changes.clear();
        for (area, Stepped { changes, states, pitch }) in jobs {
            for &change in &changes {
                self.chunks.write(change, &states, Rect { width: pitch, ..area });
            }
            self.changes.extend(changes);
        }
        Ok(1)
    }

    /// Returns areas that hold every cell within `range` of a change, even across a joined edge.
    /// This fails if the pattern is about to pass the limit of the coordinates or the memory
    /// budget.
    fn awake_areas(&self, range: i64) -> Result<impl Iterator<Item = Rect> + use<>> {
        let mut awake = AwakeAreas::new(range);
        for near in self.changes.iter().map(|change| change.grown(range)) {
            if self.space.extent().is_none() && !Rect::PLANE.covers(near) {
                return Err(Error::out_of_bounds());
            }

            let across = edges::patches(self.space, near).into_iter().map(|it| it.source_area());
            let areas = across.chain(near.intersection(self.space.rect()));
            for part in areas.flat_map(AwakeAreas::parts_of) {
                awake.add(part);
                // This estimates, in chunks, the memory that the step will add. Each awake area
                // needs about one for its result, or more with the wide margins of a long range,
                // and may become a new chunk too.
                let more = awake.chunks() * (2 + range as usize / 128);
                Self::check_budget(self.chunks.count() + more, &self.resources)?;
            }
        }
        Ok(awake.into_areas())
    }

    /// Works out the next generation of `area`.
    fn step(&self, area: Rect, rule: &RangeRule) -> Stepped {
        let read = awake::read_for(area, rule.range);
        let cells = self.chunks.read(read, self.space);
        let pitch = read.width as usize;
        self.resources.backend.vectorize(
            #[inline(always)]
            || {
                let states = counts::next_states(&cells, pitch, rule);
                // This skips the margin above and to the left, to line up with `states`.
                let before = &cells[rule.range as usize * (pitch + 1)..];
                let changes = changes::between(before, &states, pitch, area, 2 * rule.range);
                // Without a change the states are not needed, and are freed at once.
                let states = if changes.is_empty() { Vec::new() } else { states };
                Stepped { changes, states, pitch: read.width }
            },
        )
    }
}
