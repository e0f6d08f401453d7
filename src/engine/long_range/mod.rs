//! The method for Larger than Life, whose rules count the cells up to some *range* away. Each cell
//! is a byte, the cells are kept in rectangular *chunks*, and only the parts near a change are
//! stepped.
//!
//! A cell can change only if one within its range has just changed. So each generation notes the
//! rectangle of the changes in each chunk, and the next steps those rectangles grown by the range.
//! Everything else sleeps.

mod chunks;
mod counts;

use std::hash::BuildHasher;

use chunks::Chunks;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Progress, Resources, Snapshot, edges, threads};
use crate::life::{Cells, Error, Point, RangeRule, Rect, Result, Space};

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

/// What a step has done to a part of one group of chunks.
struct ChunkChange {
    /// A rectangle that holds every cell that has changed.
    bounds: Rect,
    /// The next states of the cells of `layout`, in reading order. They are right within `bounds`.
    states: Vec<u8>,
    layout: Rect,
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
        let mut jobs: Vec<_> = self.awake_areas(rule.range)?.map(|area| (area, None)).collect();
        jobs.sort_unstable_by_key(|(area, _)| area.corner());
        let cells: u128 = jobs.iter().map(|(area, _)| area.area()).sum();
        let useful = jobs.len().min((cells / CELLS_PER_THREAD) as usize);
        let threads = threads::count(useful, &self.resources);
        threads::share(threads, jobs.iter_mut(), progress, |jobs| {
            jobs.for_each(|(area, change)| *change = self.step(*area, rule))
        })?;
        self.changes.clear();
        for ChunkChange { bounds, states, layout } in
            jobs.into_iter().filter_map(|(_, change)| change)
        {
            self.chunks.write(bounds, &states, layout);
            self.changes.push(bounds);
        }
        Ok(1)
    }

    /// Returns the areas that the next generation must step. There is one for each group of chunks
    /// that has cells within `range` of a change, even across a joined edge, and it is a rectangle
    /// round those cells. This fails if the pattern is about to pass the limit of the coordinates
    /// or the memory budget.
    fn awake_areas(&self, range: i64) -> Result<impl Iterator<Item = Rect> + use<>> {
        let mut awake: FxHashMap<Point, Rect> = FxHashMap::default();
        for near in self.changes.iter().map(|change| change.grown(range)) {
            if self.space.extent().is_none() && !Rect::PLANE.covers(near) {
                return Err(Error::out_of_bounds());
            }

            let across = edges::patches(self.space, near).into_iter().map(|it| it.source_area());
            let areas = across.chain(near.intersection(self.space.rect()));
            for (place, part) in areas.flat_map(Chunks::parts_of) {
                awake.entry(place).and_modify(|area| *area = area.union(part)).or_insert(part);
                // This estimates, in chunks, the memory that the step will add. Each awake area
                // needs about one for its result, or more with the wide margins of a long range,
                // and may become a new chunk too.
                let more = awake.len() * (2 + range as usize / 128);
                Self::check_budget(self.chunks.count() + more, &self.resources)?;
            }
        }
        let mut groups: FxHashMap<Point, Rect> = FxHashMap::default();
        for (corner, part) in awake {
            let group = groups.entry(Chunks::group_of(corner, range));
            group.and_modify(|area| *area = area.union(part)).or_insert(part);
        }
        Ok(groups.into_values())
    }

    /// Works out the next generation of `area`. Returns `None` if no
    /// cell in it changes.
    fn step(&self, area: Rect, rule: &RangeRule) -> Option<ChunkChange> {
        // The area is read with a margin of one range. The width is rounded up to a multiple of 16,
        // since whole vectors are quicker to step than the odd cells at the end of a row.
        let read =
            Rect { width: (area.width + 2 * rule.range + 15) & !15, ..area.grown(rule.range) };
        let cells = self.chunks.read(read, self.space);
        let pitch = read.width as usize;
        let states = self.resources.backend.vectorize(
            #[inline(always)]
            || counts::next_states(&cells, pitch, rule),
        );
        // The rest finds a rectangle round the changes, by cutting off unchanged rows from the top
        // and the bottom, and then unchanged strips of eight columns from each side. `before` skips
        // the margin above and to the left, so that its indices match those of `states`.
        let before = &cells[rule.range as usize * (pitch + 1)..];
        let changes = |strip: &Rect| {
            let starts =
                (strip.y..strip.bottom()).map(|y| (y - area.y) * read.width + strip.x - area.x);
            starts
                .map(|at| at as usize..(at + strip.width) as usize)
                .any(|row| before[row.clone()] != states[row])
        };
        let mut rows = (area.y..area.bottom()).map(|y| Rect { y, height: 1, ..area });
        let top = rows.find(changes)?;
        let rows = rows.rfind(changes).map_or(top, |bottom| top.union(bottom));
        let strip = |index: i64| Rect {
            x: area.x + 8 * index,
            width: (area.width - 8 * index).min(8),
            ..rows
        };
        let mut columns = (0..(area.width + 7) / 8).map(strip);
        let left = columns.find(changes)?;
        let bounds = columns.rfind(changes).map_or(left, |right| left.union(right));
        Some(ChunkChange { bounds, states, layout: Rect { width: read.width, ..area } })
    }
}
