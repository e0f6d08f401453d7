//! The plane as tiles of 48×48 cells, of which only those near a change are stepped.
//!
//! A pass advances the awake tiles by a stride of up to eight generations. If neither a tile nor
//! the margin around it differs from one stride ago, the next stride can't change it either, so it
//! sleeps. With the full stride that covers still lifes and the periods 2, 4 and 8.

mod visit;

use rustc_hash::FxHashMap;
use visit::Visit;

use crate::engine::kernel::{Kernel, LANES, Lanes};
use crate::life::cells::Leaf;
use crate::life::{Cells, Point};

/// A tile and its margin are one word wide.
const SIDE: usize = 48;
const MARGIN: usize = 8;
pub const FULL_STRIDE: u64 = MARGIN as u64;

/// The rows of a tile, eight to a vector. Each has its cells in the middle of the word.
type Rows = [Lanes; SIDE / LANES];
const INTERIOR: u64 = (u64::MAX >> (2 * MARGIN)) << MARGIN;

type TileId = u32;
/// An empty tile that stands in for every missing neighbour.
const VOID: TileId = 0;

#[derive(Clone, Copy, Default)]
struct Links {
    /// In the order of [`Point::AROUND`].
    neighbours: [TileId; 8],
    /// The last pass that the tile was woken for.
    woken_for: u64,
}

pub struct Tiles {
    /// Each tile now and one stride ago, by the parity of `pass`. A sleeper's two are equal.
    rows: Vec<[Rows; 2]>,
    links: Vec<Links>,
    /// Counted in tiles.
    places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    free: Vec<TileId>,
    awake: Vec<TileId>,
    /// For each tile visited in a pass, the neighbours that its changes concern, and itself.
    stirred: Vec<(TileId, Stir)>,
    pass: u64,
    stride: u64,
    /// No tile is further from the origin than this many.
    reach: i64,
    sweep_at: usize,
}

/// Bit n stands for neighbour n, and [`Stir::ITSELF`] for the tile.
#[derive(Clone, Copy)]
struct Stir(u16);

impl Stir {
    const ITSELF: u16 = 1 << 8;

    /// From the columns that changed in the top margin's depth, anywhere, and in the bottom one's.
    #[inline(always)]
    fn new(top: u64, anywhere: u64, bottom: u64) -> Self {
        const WEST: u64 = 0xff << MARGIN;
        const EAST: u64 = 0xff << SIDE;
        let concerned = [
            top & WEST,
            top,
            top & EAST,
            anywhere & WEST,
            anywhere & EAST,
            bottom & WEST,
            bottom,
            bottom & EAST,
            anywhere,
        ];
        Self((0..9).fold(0, |bits, n| bits | u16::from(concerned[n] != 0) << n))
    }
}

impl Tiles {
    pub const BYTES_PER_TILE: usize = size_of::<[Rows; 2]>() + size_of::<Links>() + 80;

    pub fn new(cells: &Cells) -> Self {
        let mut tiles = Self {
            rows: vec![Default::default()],
            links: vec![Links::default()],
            places: vec![Point::ORIGIN],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            awake: Vec::new(),
            stirred: Vec::new(),
            pass: 1,
            stride: 0,
            reach: 0,
            sweep_at: 64,
        };
        const SIDE_LENGTH: i64 = SIDE as i64;
        for (corner, leaf) in cells.leaves() {
            let place =
                Point::new(corner.x.div_euclid(SIDE_LENGTH), corner.y.div_euclid(SIDE_LENGTH));
            let within = corner - place.times(SIDE_LENGTH);
            let id = tiles.by_place.get(&place).copied().unwrap_or_else(|| tiles.create(place));
            let rows = &mut tiles.rows[id as usize][1];
            for y in 0..16 {
                let row = within.y as usize + y;
                rows[row / LANES].0[row % LANES] |=
                    u64::from(leaf.row(y)) << (MARGIN + within.x as usize);
            }
        }
        tiles
    }

    pub fn cells(&self) -> Cells {
        let mut leaves = Vec::new();
        for (place, &id) in &self.by_place {
            let rows = self.current(id);
            for part in 0..9 {
                let (x, y) = (part % 3 * 16, part / 3 * 16);
                let leaf = Leaf::from_rows(|row| {
                    (rows[(y + row) / LANES].0[row % LANES] >> (MARGIN + x)) as u16
                });
                if leaf != Leaf::EMPTY {
                    leaves.push((place.times(SIDE as i64) + Point::new(x as i64, y as i64), leaf));
                }
            }
        }
        Cells::from_leaves(leaves)
    }

    pub fn population(&self, kernel: &Kernel) -> u64 {
        kernel.backend.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for rows in &self.rows {
                    population += Lanes::population(&rows[self.parity()]);
                }
                population
            },
        )
    }

    pub fn count(&self) -> usize {
        self.by_place.len()
    }

    /// No cell can be further from the origin than this after the next pass.
    pub fn reach(&self) -> i64 {
        (self.reach + 2) * SIDE as i64
    }

    /// Whether any number of full strides would change nothing.
    pub fn at_rest(&self) -> bool {
        self.awake.is_empty() && self.stride == FULL_STRIDE
    }

    /// Advances `stride` generations, and returns how many tiles that took.
    pub fn pass(&mut self, stride: u64, kernel: &Kernel) -> usize {
        if stride != self.stride {
            self.stride = stride;
            self.wake_all();
        }
        let visited = self.awake.len();
        kernel.run(Visit(self));
        self.pass += 1;
        self.awake.clear();
        let mut stirred = std::mem::take(&mut self.stirred);
        stirred.drain(..).for_each(|(id, stir)| self.wake_around(id, stir));
        self.stirred = stirred;
        if self.count() >= self.sweep_at {
            self.sweep();
        }
        visited
    }

    fn parity(&self) -> usize {
        (self.pass % 2) as usize
    }

    fn current(&self, id: TileId) -> &Rows {
        &self.rows[id as usize][self.parity()]
    }

    /// What was at rest under one stride need not be under another.
    fn wake_all(&mut self) {
        for id in 1..self.rows.len() as TileId {
            let columns =
                |rows: &[Lanes]| rows.iter().flat_map(|lanes| lanes.0).fold(0, |a, b| a | b);
            let rows = self.current(id);
            let stir =
                Stir::new(columns(&rows[..1]), columns(rows), columns(&rows[rows.len() - 1..]));
            self.wake_around(id, stir);
        }
    }

    fn wake_around(&mut self, id: TileId, stir: Stir) {
        if stir.0 & Stir::ITSELF != 0 {
            self.wake(id);
        }
        for direction in crate::life::cells::set_bits((stir.0 & !Stir::ITSELF).into()) {
            let neighbour = match self.links[id as usize].neighbours[direction as usize] {
                VOID => self.create(self.places[id as usize] + Point::AROUND[direction as usize]),
                neighbour => neighbour,
            };
            self.wake(neighbour);
        }
    }

    fn wake(&mut self, id: TileId) {
        if std::mem::replace(&mut self.links[id as usize].woken_for, self.pass) != self.pass {
            self.awake.push(id);
        }
    }

    fn create(&mut self, place: Point) -> TileId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.rows.push(Default::default());
            self.links.push(Links::default());
            self.places.push(place);
            self.rows.len() as TileId - 1
        });
        let neighbours =
            Point::AROUND.map(|offset| *self.by_place.get(&(place + offset)).unwrap_or(&VOID));
        self.links[id as usize] = Links { neighbours, woken_for: 0 };
        self.places[id as usize] = place;
        self.by_place.insert(place, id);
        self.point_neighbours_at(id, id);
        self.reach = self.reach.max(place.distance());
        id
    }

    fn point_neighbours_at(&mut self, id: TileId, replacement: TileId) {
        for (direction, neighbour) in self.links[id as usize].neighbours.into_iter().enumerate() {
            if neighbour != VOID {
                self.links[neighbour as usize].neighbours[7 - direction] = replacement;
            }
        }
    }

    /// Frees the empty tiles that spaceships leave behind.
    fn sweep(&mut self) {
        let mut by_place = std::mem::take(&mut self.by_place);
        by_place.retain(|_, &mut id| {
            let needed = self.links[id as usize].woken_for == self.pass
                || *self.current(id) != Rows::default();
            if !needed {
                self.point_neighbours_at(id, VOID);
                self.free.push(id);
            }
            needed
        });
        self.by_place = by_place;
        self.sweep_at = self.count() * 3 / 2 + 64;
    }
}
