//! Gathers the areas that a generation must step into a few rectangles.
//!
//! Each rectangle is read with a margin of one range, so two that lie close together are cheaper as
//! one, and two that lie far apart are not. They may overlap, since both then give the same cells.

use rustc_hash::FxHashMap;

use super::changes::CELLS_AT_ONCE;
use super::chunks::Chunks;
use crate::life::{Point, Rect};

/// Setting out to step a rectangle costs about as much as stepping this many cells.
const CELLS_FOR_SETTING_OUT: u128 = 1024;
/// An area that is no wider or higher than this is stepped in one piece, even if it lies across
/// several chunks.
const LONGEST_UNCUT_SIDE: i64 = 64;
/// A group of chunks has at most this many rectangles.
const MOST_AREAS_IN_A_GROUP: usize = 8;

pub struct AwakeAreas {
    range: i64,
    /// The rectangles, by the group of chunks that their middle lies in.
    groups: FxHashMap<Point, Vec<Rect>>,
}

/// Returns the cells that are read in order to step `area`. They include a margin of one `range`,
/// and their width is rounded up, since whole vectors are quicker to step than the odd cells at the
/// end of a row.
pub fn read_for(area: Rect, range: i64) -> Rect {
    let read = area.grown(range);
    Rect { width: (read.width as u64).next_multiple_of(CELLS_AT_ONCE as u64) as i64, ..read }
}

impl AwakeAreas {
    pub fn new(range: i64) -> Self {
        Self { range, groups: FxHashMap::default() }
    }

    /// Returns how many chunks the groups with an awake area have.
    pub fn chunks(&self) -> usize {
        self.groups.len() * Chunks::in_a_group(self.range)
    }

    /// Cuts `area` into the parts that can be [added](Self::add).
    pub fn parts_of(area: Rect) -> impl Iterator<Item = Rect> {
        let is_small = area.width.max(area.height) <= LONGEST_UNCUT_SIDE;
        let parts = (!is_small).then(|| Chunks::parts_of(area).map(|(_, part)| part));
        is_small.then_some(area).into_iter().chain(parts.into_iter().flatten())
    }

    pub fn add(&mut self, mut area: Rect) {
        let range = self.range;
        let cost = |area: Rect| read_for(area, range).area() + CELLS_FOR_SETTING_OUT;
        let middle = area.corner() + Point::new(area.width / 2, area.height / 2);
        let group = self.groups.entry(Chunks::group_of(middle, range)).or_default();
        while let Some(other) = group.iter().position(|&other| {
            group.len() == MOST_AREAS_IN_A_GROUP
                || cost(area.union(other)) <= cost(area) + cost(other)
        }) {
            area = area.union(group.swap_remove(other));
        }
        group.push(area);
    }

    pub fn into_areas(self) -> impl Iterator<Item = Rect> {
        self.groups.into_values().flatten()
    }
}
