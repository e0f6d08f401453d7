//! Larger than Life: cells as bytes, in chunks, of which only the parts near a change are stepped.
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

/// With fewer, handing work to another thread costs more than it saves.
const CELLS_PER_THREAD: u128 = 1 << 15;

pub struct LongRange {
    chunks: Chunks,
    /// Every cell that the last generation changed lies in one of these.
    changes: Vec<Rect>,
    space: Space,
    resources: Resources,
}

/// A rectangle within one chunk that is to be stepped.
struct Job {
    area: Rect,
    /// The bounds of the cells that change, and the next states of the whole area in reading order.
    result: Option<(Rect, Vec<u8>)>,
}

impl LongRange {
    pub fn new(start: &Snapshot, resources: Resources) -> Result<Self> {
        let (space, mut chunks) = (start.board.space(), Chunks::default());
        // Under B0 empty space changes too. Otherwise it is as if the cells had just appeared.
        let mut changes = Vec::from_iter(start.rule.has_b0().then(|| space.rect()));
        for (area, states) in start.board.cells().leaves_of_states() {
            Self::check_budget(chunks.count(), resources)?;
            chunks.write(area, states.as_flattened());
            changes.extend(area.intersection(space.rect()));
        }
        Ok(Self { chunks, changes, space, resources })
    }

    /// This leaves half the budget for a copy of the cells as a tree.
    fn check_budget(chunks: usize, Resources { memory, .. }: Resources) -> Result<()> {
        let fits = chunks * Chunks::BYTES_EACH <= memory.bytes() / 2;
        if fits { Ok(()) } else { Err(Error::outgrown(memory)) }
    }

    pub fn cells(&self, states: u16) -> Cells {
        self.chunks.cells(Cells::layers_for(states))
    }

    /// A hash of the cells that have just changed. Once a pattern repeats itself, so does this.
    pub fn fingerprint(&self) -> u64 {
        let hash = |&area: &Rect| {
            FxBuildHasher.hash_one((area.corner(), self.chunks.read(area, self.space)))
        };
        self.changes.iter().map(hash).fold(0, u64::wrapping_add)
    }

    /// Advances by one generation, or to the goal if nothing changes any more, and returns by how many.
    pub fn advance(&mut self, rule: &RangeRule, progress: &mut Progress) -> Result<u64> {
        if self.changes.is_empty() {
            return Ok(progress.left());
        }
        let mut jobs = self.jobs(rule.range)?;
        let cells: u128 = jobs.iter().map(|job| job.area.area()).sum();
        let useful = jobs.len().min((cells / CELLS_PER_THREAD) as usize);
        let threads = threads::count(useful, self.resources);
        threads::share(threads, jobs.iter_mut(), progress, |jobs| {
            jobs.for_each(|job| job.result = self.step(job.area, rule))
        })?;
        self.changes.clear();
        for Job { area, result } in jobs {
            let Some((change, states)) = result else { continue };
            self.chunks.write(area, &states);
            self.changes.push(change);
        }
        Ok(1)
    }

    /// Returns a job for each chunk that has cells within `range` of a change.
    fn jobs(&self, range: i64) -> Result<Vec<Job>> {
        let mut awake: FxHashMap<Point, Rect> = FxHashMap::default();
        for near in self.changes.iter().map(|change| change.grown(range)) {
            if self.space.extent().is_none() && !Rect::PLANE.covers(near) {
                return Err(Error::out_of_bounds());
            }
            // Whole vectors are quicker to step than the odd cells at the end of a row.
            let (x, right) = (near.x & !15, (near.right() + 15) & !15);
            let near = Rect { x, width: right - x, ..near };
            let across = edges::patches(self.space, near).into_iter().map(|it| it.source_area());
            let areas = across.chain(near.intersection(self.space.rect()));
            for (place, part) in areas.flat_map(Chunks::parts_of) {
                awake.entry(place).and_modify(|area| *area = area.union(part)).or_insert(part);
                // A job's result takes up to a chunk's memory, and may become a new chunk.
                Self::check_budget(self.chunks.count() + 2 * awake.len(), self.resources)?;
            }
        }
        let mut jobs: Vec<Job> =
            awake.into_values().map(|area| Job { area, result: None }).collect();
        jobs.sort_unstable_by_key(|job| job.area.corner());
        Ok(jobs)
    }

    fn step(&self, area: Rect, rule: &RangeRule) -> Option<(Rect, Vec<u8>)> {
        let (range, width, after) = (rule.range as usize, area.width as usize, rule.after());
        let (cells, pitch) =
            (self.chunks.read(area.grown(rule.range), self.space), width + 2 * range);
        let mut next = vec![0; area.area() as usize];
        // For each row and each column, 0 if none of its cells changes.
        let (mut rows, mut columns) = (vec![0; area.height as usize], vec![0; width]);
        self.resources.backend.vectorize(
            #[inline(always)]
            || {
                let lives = counts::lives(&cells, pitch, rule);
                for (y, (next, row)) in next.chunks_mut(width).zip(&mut rows).enumerate() {
                    let now = cells[(y + range) * pitch + range..].iter().zip(&lives[y * pitch..]);
                    let mut changes = 0;
                    let results = next.iter_mut().zip(&mut columns);
                    for ((next, column), (&state, &lives)) in results.zip(now) {
                        *next = after(state, lives != 0);
                        (*column, changes) = (*column | *next ^ state, changes | *next ^ state);
                    }
                    *row = changes;
                }
            },
        );
        let first = |lines: &[u8]| lines.iter().position(|&it| it != 0).map(|at| at as i64);
        let last = |lines: &[u8]| lines.iter().rposition(|&it| it != 0).map(|at| at as i64);
        let start = Point::new(first(&columns)?, first(&rows)?);
        let end = Point::new(last(&columns)?, last(&rows)?);
        Some((Rect::spanning(start, end).moved(area.corner()), next))
    }
}
