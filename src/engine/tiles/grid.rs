//! The tiles of one of the two grids, each linked to those of the other grid that it overlaps.

use rustc_hash::FxHashMap;

use super::affected::AffectedTiles;
use super::edge::TileAtEdge;
use super::rows::{OFFSET, Parity};
use crate::engine::kernel::Rows;
use crate::life::cells::{Leaf, set_bits};
use crate::life::{Point, Space};

pub type TileId = u32;
/// An empty tile that stands in for every missing neighbour.
pub const VOID: TileId = 0;

/// The *neighbours* of a tile are the four of the other grid that it overlaps. They are in the
/// order of [`CORNERS`].
pub type Neighbours = [TileId; 4];

/// How far the place of each neighbour is from that of a tile. The indices of opposite directions
/// add up to 3.
const CORNERS: [Point; 4] =
    [Point::new(-1, -1), Point::new(1, -1), Point::new(-1, 1), Point::new(1, 1)];

/// The tiles of one grid, in lists that are indexed by [`TileId`].
pub struct TileGrid {
    /// The cells. Each tile has as many of these squares, one after the other, as there are
    /// `layers`.
    pub rows: Vec<Rows>,
    pub layers: usize,
    pub space: Space,
    pub parity: Parity,
    /// The tiles that the next pass into this grid must visit. They are in rising order, and so are
    /// visited in the order in which they lie in memory.
    pub awake: Vec<TileId>,
    /// For each tile whose square reaches over an edge of the board, what lies beyond that edge.
    pub edges: Vec<Option<Box<TileAtEdge>>>,
    pub neighbours: Vec<Neighbours>,
    /// For each tile, bit n is set if its neighbour n is [`VOID`].
    pub missing: Vec<u8>,
    pub places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    /// Ids that can be used again. Their tiles are empty.
    free: Vec<TileId>,
    /// No tile has had a place that is further from the origin than this.
    pub reach: i64,
}

impl TileGrid {
    /// The memory that a tile takes besides its cells, with a hash table that is about half full.
    pub const BYTES_PER_TILE: usize =
        size_of::<(Neighbours, Point, TileId, Option<Box<TileAtEdge>>)>()
            + 2 * size_of::<(Point, TileId)>();

    pub fn new(space: Space, layers: usize, parity: Parity) -> Self {
        Self {
            rows: vec![Rows::default(); layers],
            layers,
            space,
            parity,
            awake: Vec::new(),
            edges: vec![None],
            neighbours: vec![[VOID; 4]],
            missing: vec![0],
            places: vec![Point::ORIGIN],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            reach: 0,
        }
    }

    /// Removes every tile, and keeps the memory. The other grid must be cleared too.
    pub fn clear(&mut self) {
        self.rows.truncate(self.layers);
        self.awake.clear();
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

    /// Returns the position of the top left cell of a tile.
    #[inline]
    pub fn corner_of(&self, id: TileId) -> Point {
        self.places[id as usize].times(OFFSET)
    }

    /// Returns the tile at `place`, or [`VOID`] if there is none.
    #[inline]
    pub fn at(&self, place: Point) -> TileId {
        self.by_place.get(&place).copied().unwrap_or(VOID)
    }

    pub fn get_or_create(&mut self, place: Point, other: &mut Self) -> TileId {
        match self.at(place) {
            VOID => self.create(place, other),
            id => id,
        }
    }

    /// Wakes the tiles at these `places`, and creates any that do not exist.
    pub fn wake_at(&mut self, places: impl IntoIterator<Item = Point>, other: &mut Self) {
        for place in places {
            let id = self.get_or_create(place, other);
            self.awake.push(id);
        }
        self.awake.sort();
        self.awake.dedup();
    }

    /// Gives the places of the neighbours of the tile `id` that are `affected`.
    #[inline(always)]
    pub fn places_around(
        &self,
        id: TileId,
        affected: AffectedTiles,
    ) -> impl Iterator<Item = Point> + use<> {
        let place = self.places[id as usize];
        set_bits(affected.0.into()).map(move |direction| place + CORNERS[direction as usize])
    }

    /// Adds an empty tile at `place`, where there must be none yet, and links it with its
    /// neighbours in the `other` grid.
    #[inline(never)]
    pub fn create(&mut self, place: Point, other: &mut Self) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.rows.resize(self.rows.len() + self.layers, Rows::default());
            self.edges.push(None);
            self.neighbours.push([VOID; 4]);
            self.missing.push(0);
            self.places.push(place);
            self.id_limit() as TileId - 1
        });
        let mut neighbours = [VOID; 4];
        let mut missing = 0;
        for (direction, neighbour) in neighbours.iter_mut().enumerate() {
            *neighbour = other.at(place + CORNERS[direction]);
            missing |= u8::from(*neighbour == VOID) << direction;
        }
        self.neighbours[id as usize] = neighbours;
        self.missing[id as usize] = missing;
        self.places[id as usize] = place;
        if self.space != Space::Plane {
            self.edges[id as usize] = TileAtEdge::at(place, self.parity, self.space);
        }
        self.by_place.insert(place, id);
        other.point_at(id, neighbours);
        self.reach = self.reach.max(place.distance());
        id
    }

    /// Adds the cells of a leaf, whose top left cell is at `corner`, to one `layer` of the even
    /// grid. A leaf of 16×16 may lie across several tiles, but each of its quarters of 8×8 lies
    /// within one, so it is added a quarter at a time.
    pub fn add(&mut self, layer: usize, corner: Point, leaf: Leaf, other: &mut Self) {
        for (x, y) in [(0, 0), (8, 0), (0, 8), (8, 8)] {
            // Each word of a leaf has four rows.
            let words =
                [leaf.0[y / 4], leaf.0[y / 4 + 1]].map(|word| word >> x & 0x00ff_00ff_00ff_00ff);
            if words != [0; 2] {
                let start = corner + Point::new(x, y as i64);
                let id = self.get_or_create(self.parity.place_of(start), other);
                let offset = start - self.corner_of(id);
                let tile = &mut self.rows[id as usize * self.layers + layer];
                let top = offset.y as usize / 8 * 8;
                for row in 0..8 {
                    let cells = words[row / 4] >> (row % 4 * 16) & 0xff;
                    tile.add_to_row(top + row, cells << offset.x);
                }
            }
        }
    }

    /// Gives the tiles that have cells in `layer`, in rising order.
    pub fn occupied(&self, layer: usize) -> impl Iterator<Item = (TileId, &Rows)> {
        (0..)
            .zip(self.rows[layer..].iter().step_by(self.layers))
            .filter(|(_, rows)| !rows.is_empty())
    }

    /// Removes the tiles that are empty and asleep.
    pub fn remove_empty(&mut self, other: &mut Self) {
        self.by_place.retain(|_, &mut id| {
            let stays = !self.rows[id as usize * self.layers].is_empty()
                || self.awake.binary_search(&id).is_ok();
            if !stays {
                other.point_at(VOID, self.neighbours[id as usize]);
                self.free.push(id);
            }
            stays
        });
    }

    /// Makes the `neighbours` of a tile of the other grid link to `id` in that tile's place. It
    /// flips their `missing` bits, so it must be called only when the tile is created or removed.
    /// The links of [`VOID`] are overwritten along with the others, and are never read.
    #[inline]
    fn point_at(&mut self, id: TileId, neighbours: Neighbours) {
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            self.neighbours[neighbour as usize][3 - direction] = id;
            self.missing[neighbour as usize] ^= 1 << (3 - direction);
        }
    }
}
