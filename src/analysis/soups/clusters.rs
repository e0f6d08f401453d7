//! Proves from remembered shapes that a soup has become nothing but objects that will never meet.
//!
//! A *cluster* is a set of cells that lie close together, and it must recur when left alone. It may
//! be several objects, such as a block beside a beehive. Each shape of cluster is run and taken
//! apart only once, by the same code as in any analysis, and the result is remembered.
//!
//! Cells are first put in one cluster if they have a neighbour in common. Clusters of the same
//! velocity are then joined if they come that close in another phase. The clusters that remain
//! separate are too far apart to affect each other, so no object is split between two of them. What
//! is left to check is that no spaceship will ever come close to another cluster.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::LOOK;
use crate::analysis::fate::attempt::GLIDER_PERIOD;
use crate::analysis::objects::course::{Course, REACH};
use crate::analysis::objects::object::{CycleFinder, Object, Piece};
use crate::analysis::objects::repeat::{Repeat, lcm};
use crate::analysis::objects::separate::{Separation, separate_with};
use crate::analysis::objects::sets::{DisjointSets, Member};
use crate::analysis::probe::Probe;
use crate::engine::ReusablePlane;
use crate::life::cells::set_bits;
use crate::life::{Cells, Point, Rect, Result};

/// A soup that leaves an object with a longer period is left to the full analysis.
const LONGEST_PERIOD: u64 = 48;
/// The shapes are forgotten when they have this many cells in all, which keeps the memory from
/// growing.
const MOST_REMEMBERED_CELLS: usize = 300_000;
/// After a cluster that does not recur, the next try waits for the soup's age divided by this.
const WAIT_PARTS_OF_AGE: u64 = 16;

/// The result of one try at proving that a soup has settled.
pub enum ClusterVerdict {
    Settled(Vec<Object>),
    /// Another try is of no use before this generation.
    NotBefore(u64),
}

/// What is remembered of one shape of cluster: the `whole` taken as a single object, and the
/// separate objects that are its `parts`. They are placed with the first cell at the origin in
/// generation 0.
struct ClusterShape {
    whole: Object,
    parts: Vec<Object>,
}

/// A shape in its place.
struct Cluster {
    shape: Rc<ClusterShape>,
    whole: Object,
    /// The cluster's first cell in reading order, and that cell's number.
    first: (Point, Member),
}

/// The shapes that are remembered from soup to soup, and the working memory for judging one soup.
#[derive(Default)]
pub struct Clusters {
    shapes: KnownShapes,
    /// The soup's cells in reading order, and which of them belong together.
    cells: Vec<Point>,
    sets: DisjointSets,
    /// Pairs of numbers that are being sorted. As one word, a pair sorts several times as fast.
    keys: Vec<u64>,
}

impl Clusters {
    /// Decides whether the soup on `plane` has settled.
    pub fn judge(
        &mut self,
        plane: &ReusablePlane,
        now: u64,
        probe: &mut Probe,
    ) -> Result<ClusterVerdict> {
        self.list_in_reading_order(plane);
        self.join_near_cells();
        let clusters = loop {
            let Some(clusters) = self.clusters(now, probe)? else {
                return Ok(ClusterVerdict::NotBefore(now + now / WAIT_PARTS_OF_AGE + LOOK));
            };
            if !self.join_near_clusters(&clusters) {
                break clusters;
            }
        };
        let wholes = clusters.iter().map(|cluster| &cluster.whole);
        if let Some(over) = end_of_next_encounter(wholes, now) {
            return Ok(ClusterVerdict::NotBefore(over));
        }
        let mut objects = Vec::with_capacity(2 * clusters.len());
        for Cluster { shape, first: (place, _), .. } in &clusters {
            objects.extend(shape.parts.iter().map(|part| part.shifted(*place, now as i64)));
        }
        Ok(ClusterVerdict::Settled(objects))
    }

    /// Makes `cells` those of `plane`. No soup spreads far enough to need more than 32 bits for a
    /// coordinate.
    fn list_in_reading_order(&mut self, plane: &ReusablePlane) {
        const MIDDLE: i64 = 1 << 31;
        self.keys.clear();
        plane.for_each_cell(|cell| {
            self.keys.push(key((cell.y + MIDDLE) as u32, (cell.x + MIDDLE) as u32))
        });
        self.keys.sort_unstable();
        self.cells.clear();
        self.cells.extend(self.keys.iter().map(|&key| {
            let [y, x] = pair_in(key).map(|coordinate| i64::from(coordinate) - MIDDLE);
            Point::new(x, y)
        }));
    }

    /// Starts the sets afresh, and joins every two cells that have a neighbour in common. The cells
    /// must be in reading order.
    fn join_near_cells(&mut self) {
        self.sets.clear();
        // The cells before this one are in rows that are out of reach.
        let mut in_reach = 0;
        for (index, cell) in self.cells.iter().enumerate() {
            let member = self.sets.add();
            while self.cells[in_reach].y < cell.y - REACH {
                in_reach += 1;
            }
            // Few of the others are near, so they are picked out without a branch for each.
            for (first, others) in
                (in_reach..).step_by(64).zip(self.cells[in_reach..index].chunks(64))
            {
                let is_near = |other: &Point| u64::from(other.x.abs_diff(cell.x) <= REACH as u64);
                let near = others.iter().rev().fold(0, |near, other| 2 * near + is_near(other));
                for other in set_bits(near) {
                    self.sets.join(member, first as Member + other as Member);
                }
            }
        }
    }

    /// Sorts the cells into clusters and identifies each. Returns `None` if one of them does not
    /// recur.
    fn clusters(&mut self, now: u64, probe: &mut Probe) -> Result<Option<Vec<Cluster>>> {
        self.keys.clear();
        self.keys.extend((0..self.cells.len() as Member).map(|it| key(self.sets.root(it), it)));
        self.keys.sort_unstable();
        let mut clusters = Vec::with_capacity(self.cells.len() / 3);
        for set in self.keys.chunk_by(|&a, &b| pair_in(a)[0] == pair_in(b)[0]) {
            let cells = set.iter().map(|&key| self.cells[pair_in(key)[1] as usize]);
            let Some(shape) = self.shapes.of(cells, probe)? else { return Ok(None) };
            let [root, _] = pair_in(set[0]);
            let first = (self.cells[root as usize], root);
            clusters.push(Cluster {
                whole: shape.whole.shifted(first.0, now as i64),
                shape,
                first,
            });
        }
        Ok(Some(clusters))
    }

    /// Joins the clusters that have one velocity and come within reach of each other, and returns
    /// whether any did. Two still lifes that are so close have already been joined as cells.
    fn join_near_clusters(&mut self, clusters: &[Cluster]) -> bool {
        let mut has_joined = false;
        let (moving, resting): (Vec<_>, Vec<_>) = clusters.iter().partition(|it| it.whole.moves());
        let envelopes = Vec::from_iter(resting.iter().map(|it| it.whole.envelope()));
        let mut join = |one: &Cluster, other: &Cluster| {
            self.sets.join(one.first.1, other.first.1);
            has_joined = true;
        };
        for (index, one) in resting.iter().enumerate().filter(|(_, it)| !it.whole.is_still()) {
            for (other, &envelope) in envelopes.iter().enumerate() {
                if envelopes[index].distance_to(envelope) <= REACH
                    && other != index
                    && come_close(&one.whole, &resting[other].whole)
                {
                    join(one, resting[other]);
                }
            }
        }
        for (index, one) in moving.iter().enumerate() {
            let others = moving[..index].iter();
            others
                .filter(|other| fly_together(&one.whole, &other.whole))
                .for_each(|it| join(one, it));
        }
        has_joined
    }
}

/// Returns a word that sorts as the pair does.
fn key(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

/// Undoes [`key`].
fn pair_in(key: u64) -> [u32; 2] {
    [(key >> 32) as u32, key as u32]
}

/// Returns whether two objects at rest may have a neighbour in common at some time.
fn come_close(one: &Object, other: &Object) -> bool {
    one.footprint().any(|a| other.footprint().any(|b| (a - b).distance() <= REACH))
}

/// Returns whether two spaceships have one velocity, and may have a neighbour in common.
fn fly_together(one: &Object, other: &Object) -> bool {
    one.keeps_pace_with(other) && Course::of(one).encounter(Course::of(other)).is_some()
}

/// Looks at the encounters between a ship and anything else that are not yet over at `now`. Returns
/// the generation that follows the first of them to end, or `None` if there are none.
fn end_of_next_encounter<'a>(
    objects: impl Iterator<Item = &'a Object> + Clone,
    now: u64,
) -> Option<u64> {
    let resting = objects.clone().filter(|it| !it.moves());
    let ships: Vec<Course> = objects.filter(|it| it.moves()).map(Course::of).collect();
    // A ship that stays clear of the box around all the resting objects need not be compared with
    // each of them.
    let all_at_rest = resting.clone().map(Object::envelope).reduce(Rect::union);
    let all_at_rest = all_at_rest.map(|area| Course::of_area(area, now, Repeat::STILL));
    let mut encounters = Vec::new();
    for (index, &ship) in ships.iter().enumerate() {
        encounters.extend(ships[..index].iter().filter_map(|&other| ship.encounter(other)));
        if all_at_rest.is_some_and(|all| ship.meets_from(all, now)) {
            encounters.extend(resting.clone().filter_map(|it| ship.encounter(Course::of(it))));
        }
    }
    let ends = encounters.iter().map(|close| *close.end()).filter(|&end| end >= now.into());
    // If an end does not fit a `u64`, the next try is at the next look.
    ends.min().map(|end| u64::try_from(end).map_or(now + LOOK, |end| end + 1))
}

/// What each set of cells has turned out to be. `None` stands for one that does not recur.
struct KnownShapes {
    known: FxHashMap<Vec<Point>, Option<Rc<ClusterShape>>>,
    /// This remembers the parts of shapes too, since many shapes have parts in common.
    parts: CycleFinder,
    /// An estimate of how many cells are remembered, to compare with `MOST_REMEMBERED_CELLS`.
    cells: usize,
    /// A buffer for the cells that are being looked up, which is kept to save allocating it again.
    key: Vec<Point>,
}

impl Default for KnownShapes {
    fn default() -> Self {
        let parts = CycleFinder::new(LONGEST_PERIOD);
        Self { known: FxHashMap::default(), parts, cells: 0, key: Vec::new() }
    }
}

impl KnownShapes {
    /// Returns the shape of `cells`, from memory if it has been seen before. They are sorted, and
    /// there is at least one.
    fn of(
        &mut self,
        cells: impl Iterator<Item = Point>,
        probe: &mut Probe,
    ) -> Result<Option<Rc<ClusterShape>>> {
        self.key.clear();
        self.key.extend(cells);
        let first = self.key[0];
        self.key.iter_mut().for_each(|cell| *cell = *cell - first);
        if let Some(shape) = self.known.get(&self.key) {
            return Ok(shape.clone());
        }
        if self.cells > MOST_REMEMBERED_CELLS {
            *self = Self { key: std::mem::take(&mut self.key), ..Self::default() };
        }
        let shape = ClusterShape::find(&self.key, &mut self.parts, probe)?.map(Rc::new);
        let phases = shape.as_ref().map_or(0, |shape| shape.whole.cycle.period() as usize);
        // The cells are kept once as the key, and in each phase both for the whole and for its
        // parts.
        self.cells += self.key.len() * (1 + 2 * phases);
        self.known.insert(self.key.clone(), shape.clone());
        Ok(shape)
    }
}

impl ClusterShape {
    /// Runs `cells` alone and takes them apart. Returns `None` unless they recur and split into
    /// nothing but objects.
    fn find(cells: &[Point], parts: &mut CycleFinder, probe: &mut Probe) -> Result<Option<Self>> {
        let Some(whole) =
            CycleFinder::new(LONGEST_PERIOD).identify(&Piece::alive(cells.to_vec()), 0, probe)?
        else {
            return Ok(None);
        };
        let alone = probe.isolated(Cells::from_points(cells.iter().copied()));
        // The cells are watched for as long as the full analysis would watch them. For a still
        // life, one generation shows all that there is to see.
        let watch = if whole.is_still() { 1 } else { lcm(whole.cycle.period(), GLIDER_PERIOD) };
        let parts = separate_with(parts, &alone, watch, probe)?
            .filter(|parts| parts.lead_back_to(&alone))
            .and_then(Separation::only_objects);
        Ok(parts.map(|parts| Self { whole, parts }))
    }
}
