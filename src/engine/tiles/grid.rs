//! The tiles that exist, each linked to those around it.

use rustc_hash::FxHashMap;

use super::edge::TileAtEdge;
use super::rows::{SIDE, place_of};
use crate::engine::kernel::Rows;
use crate::life::cells::{Leaf, set_bits};
use crate::life::{Point, Space};

pub type TileId = u32;
/// An empty tile that stands in for every missing neighbour.
pub const VOID: TileId = 0;

/// A tile's neighbours in the order of [`Point::AROUND`], in which the indices of opposite
/// directions add up to 7.
pub type Neighbours = [TileId; 8];

/// All the tiles, in lists that are indexed by [`TileId`]. A *place* is a position that is counted
/// in tiles.
pub struct TileGrid {
    /// The cells. Each tile has as many of these squares, one after the other, as there are
    /// `layers`.
    pub rows: Vec<Rows>,
    pub layers: usize,
    pub space: Space,
    /// For each tile whose square reaches over an edge of the board, what lies beyond that edge.
    pub edges: Vec<Option<Box<TileAtEdge>>>,
    pub neighbours: Vec<Neighbours>,
    /// For each tile, bit n is set if its neighbour n is [`VOID`].
    missing: Vec<u8>,
    pub places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    /// Ids that can be used again. They are empty and have no neighbours, so a visit does no harm.
    free: Vec<TileId>,
    /// No tile has been further from the origin than this many places.
    pub reach: i64,
}

impl TileGrid {
    /// The memory that a tile takes besides its cells, with a hash table that is about half full.
    pub const BYTES_PER_TILE: usize = size_of::<(Neighbours, Point, Option<Box<TileAtEdge>>)>()
        + 2 * size_of::<(Point, TileId)>();

    pub fn new(space: Space, layers: usize) -> Self {
        Self {
            rows: vec![Rows::default(); layers],
            layers,
            space,
            edges: vec![None],
            neighbours: vec![[VOID; 8]],
            missing: vec![u8::MAX],
            places: vec![Point::ORIGIN],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            reach: 0,
        }
    }

    /// Removes every tile, and keeps the memory.
    pub fn clear(&mut self) {
        self.rows.truncate(self.layers);
        self.edges.truncate(1);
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

    /// Returns a number that every id is below. Unlike `count`, it includes `VOID` and the free
    /// ids.
    pub fn id_limit(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn layers_of(&self, id: TileId) -> &[Rows] {
        &self.rows[id as usize * self.layers..][..self.layers]
    }

    /// Returns the tile at `place`, or [`VOID`] if there is none.
    pub fn at(&self, place: Point) -> TileId {
        self.by_place.get(&place).copied().unwrap_or(VOID)
    }

    pub fn get_or_create(&mut self, place: Point) -> TileId {
        match self.at(place) {
            VOID => self.create(place),
            id => id,
        }
    }

    /// Creates the missing neighbours of the tile `id` in the `directions` whose bits are set, and
    /// returns whether there were any.
    #[inline(always)]
    pub fn create_missing_neighbours(&mut self, id: TileId, directions: u8) -> bool {
        let missing = directions & self.missing[id as usize];
        for direction in set_bits(missing.into()) {
            self.create(self.places[id as usize] + Point::AROUND[direction as usize]);
        }
        missing != 0
    }

    /// Adds an empty tile at `place`, where there must be none yet, and links it with its
    /// neighbours.
    #[inline(never)]
    fn create(&mut self, place: Point) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.rows.resize(self.rows.len() + self.layers, Rows::default());
            self.edges.push(None);
            self.neighbours.push([VOID; 8]);
            self.missing.push(0);
            self.places.push(place);
            self.id_limit() as TileId - 1
        });
        let neighbours = Point::AROUND.map(|offset| self.at(place + offset));
        self.neighbours[id as usize] = neighbours;
        self.missing[id as usize] =
            (0..8).fold(0, |bits, n| bits | u8::from(neighbours[n] == VOID) << n);
        self.places[id as usize] = place;
        self.edges[id as usize] = TileAtEdge::at(place, self.space);
        self.by_place.insert(place, id);
        self.point_neighbours_at(id, id);
        self.reach = self.reach.max(place.distance());
        id
    }

    /// Adds the cells of a leaf, whose top left cell is at `corner`, to one `layer`. A leaf of
    /// 16×16 may lie across several tiles, but each of its quarters of 8×8 lies within one, so it
    /// is added a quarter at a time.
    pub fn add(&mut self, layer: usize, corner: Point, leaf: Leaf) {
        for (x, y) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
            let rows: [u8; 8] = std::array::from_fn(|row| (leaf.row(y + row) >> x) as u8);
            if rows != [0; 8] {
                let start = corner + Point::new(x, y as i64);
                let place = place_of(start);
                let id = self.get_or_create(place) as usize;
                let offset = start - place.times(SIDE);
                let tile = &mut self.rows[id * self.layers + layer];
                (offset.y as usize..)
                    .zip(rows)
                    .for_each(|(y, row)| tile.add_to_row(y, u64::from(row) << offset.x));
            }
        }
    }

    /// Returns the tiles that have cells in `layer`, with their places.
    pub fn occupied(&self, layer: usize) -> impl Iterator<Item = (Point, &Rows)> {
        let tiles = self.rows[layer..].iter().step_by(self.layers);
        self.places.iter().copied().zip(tiles).filter(|(_, rows)| !rows.is_empty())
    }

    /// Removes the empty tiles that are not `needed`.
    pub fn remove_empty(&mut self, needed: impl Fn(TileId) -> bool) {
        let mut by_place = std::mem::take(&mut self.by_place);
        by_place.retain(|_, &mut id| {
            let stays = needed(id) || !self.layers_of(id)[0].is_empty();
            if !stays {
                self.point_neighbours_at(id, VOID);
                self.neighbours[id as usize] = [VOID; 8];
                self.free.push(id);
            }
            stays
        });
        self.by_place = by_place;
    }

    /// Makes each neighbour of the tile `id` link to `replacement` in that tile's place. It flips
    /// their `missing` bits, so it must be called only when the tile is created or removed.
    fn point_neighbours_at(&mut self, id: TileId, replacement: TileId) {
        for (direction, neighbour) in self.neighbours[id as usize].into_iter().enumerate() {
            if neighbour != VOID {
                self.neighbours[neighbour as usize][7 - direction] = replacement;
                self.missing[neighbour as usize] ^= 1 << (7 - direction);
            }
        }
    }
}
