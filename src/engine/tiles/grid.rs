//! The tiles that exist, each linked to those around it.

use rustc_hash::FxHashMap;

use super::rows::{Rows, SIDE};
use crate::life::Point;
use crate::life::cells::set_bits;

pub type TileId = u32;
/// An empty tile that stands in for every missing neighbour.
pub const VOID: TileId = 0;

/// In the order of [`Point::AROUND`], in which opposite directions add up to 7.
pub type Neighbours = [TileId; 8];

/// The lists are indexed by [`TileId`]. A *place* is counted in tiles.
pub struct Grid {
    pub rows: Vec<Rows>,
    pub neighbours: Vec<Neighbours>,
    /// Bit n is set if neighbour n is [`VOID`].
    missing: Vec<u8>,
    pub places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    /// Ids that can be used again. They are empty and have no neighbours, so a visit does no harm.
    free: Vec<TileId>,
    /// No tile has been further from the origin than this many places.
    pub reach: i64,
}

impl Grid {
    /// With a hash table that is about half full.
    pub const BYTES_PER_TILE: usize =
        size_of::<(Rows, Neighbours, Point)>() + 2 * size_of::<(Point, TileId)>();

    pub fn new() -> Self {
        Self {
            rows: vec![Rows::default()],
            neighbours: vec![[VOID; 8]],
            missing: vec![u8::MAX],
            places: vec![Point::ORIGIN],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            reach: 0,
        }
    }

    /// Removes every tile, and keeps the memory.
    #[cfg(feature = "app")]
    pub fn clear(&mut self) {
        self.rows.truncate(1);
        self.neighbours.truncate(1);
        self.missing.truncate(1);
        self.places.truncate(1);
        self.by_place.clear();
        self.free.clear();
        self.reach = 0;
    }

    pub fn count(&self) -> usize {
        self.by_place.len()
    }

    /// [`VOID`] if there is none.
    pub fn at(&self, place: Point) -> TileId {
        self.by_place.get(&place).copied().unwrap_or(VOID)
    }

    pub fn get_or_create(&mut self, place: Point) -> TileId {
        match self.at(place) {
            VOID => self.create(place),
            id => id,
        }
    }

    /// Creates those that are missing of the neighbours of `id` that have a bit in `directions`, and
    /// tells whether there were any.
    #[inline(always)]
    pub fn complete(&mut self, id: TileId, directions: u8) -> bool {
        let missing = directions & self.missing[id as usize];
        for direction in set_bits(missing.into()) {
            self.create(self.places[id as usize] + Point::AROUND[direction as usize]);
        }
        missing != 0
    }

    #[inline(never)]
    fn create(&mut self, place: Point) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.rows.push(Rows::default());
            self.neighbours.push([VOID; 8]);
            self.missing.push(0);
            self.places.push(place);
            self.rows.len() as TileId - 1
        });
        let neighbours = Point::AROUND.map(|offset| self.at(place + offset));
        self.neighbours[id as usize] = neighbours;
        self.missing[id as usize] =
            (0..8).fold(0, |bits, n| bits | u8::from(neighbours[n] == VOID) << n);
        self.places[id as usize] = place;
        self.by_place.insert(place, id);
        self.point_neighbours_at(id, id);
        self.reach = self.reach.max(place.distance());
        id
    }

    /// Brings cells to life. Bit x of `rows[y]` is the cell at (x, y) from `corner`, and no row is
    /// more than `width` cells long.
    pub fn add(&mut self, corner: Point, width: i64, rows: &[u64]) {
        let places = |start: i64, length: i64| {
            start.div_euclid(SIDE)..=(start + length - 1).div_euclid(SIDE)
        };
        for place_y in places(corner.y, rows.len() as i64) {
            for place_x in places(corner.x, width) {
                let place = Point::new(place_x, place_y);
                let offset = corner - place.times(SIDE);
                let mut part = Rows::default();
                for y in offset.y.max(0)..SIDE.min(offset.y + rows.len() as i64) {
                    let row = rows[(y - offset.y) as usize];
                    part.add_to_row(y as usize, row << offset.x.max(0) >> (-offset.x).max(0));
                }
                if !part.is_empty() {
                    let id = self.get_or_create(place);
                    let words = self.rows[id as usize].0.iter_mut().flat_map(|lanes| &mut lanes.0);
                    words
                        .zip(part.0.iter().flat_map(|lanes| lanes.0))
                        .for_each(|(old, new)| *old |= new);
                }
            }
        }
    }

    /// The tiles that have live cells, with their places.
    pub fn occupied(&self) -> impl Iterator<Item = (Point, &Rows)> {
        self.places.iter().copied().zip(&self.rows).filter(|(_, rows)| !rows.is_empty())
    }

    /// Removes the empty tiles that are not `needed`.
    pub fn remove_empty(&mut self, needed: impl Fn(TileId) -> bool) {
        let mut by_place = std::mem::take(&mut self.by_place);
        by_place.retain(|_, &mut id| {
            let stays = needed(id) || !self.rows[id as usize].is_empty();
            if !stays {
                self.point_neighbours_at(id, VOID);
                self.neighbours[id as usize] = [VOID; 8];
                self.free.push(id);
            }
            stays
        });
        self.by_place = by_place;
    }

    fn point_neighbours_at(&mut self, id: TileId, replacement: TileId) {
        for (direction, neighbour) in self.neighbours[id as usize].into_iter().enumerate() {
            if neighbour != VOID {
                self.neighbours[neighbour as usize][7 - direction] = replacement;
                self.missing[neighbour as usize] ^= 1 << (7 - direction);
            }
        }
    }
}
