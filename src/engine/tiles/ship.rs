//! A small spaceship, known at every pass without stepping it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::FULL_STRIDE;
use super::rows::{SIDE as TILE_SIDE, TILE};
use crate::engine::kernel::Rows;
use crate::engine::step::Stepper;
use crate::life::cells::set_bits;
use crate::life::{Point, Rect};

/// A shape is at most this many cells wide and high.
const SIDE: i64 = 8;
/// A shape that has not come back after this many strides is taken to be no spaceship.
const MOST_PHASES: usize = 12;
/// The known shapes are forgotten when there are this many.
const MOST_SHAPES: usize = 1 << 14;
/// Cells further apart than this have no neighbour in common.
const REACH: i64 = 2;

/// A few cells, with a byte for each row. They touch the top and the left of their square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape(u64);

impl Shape {
    /// Returns the shape of the cells of `tile` and their corner in it, unless there are none or
    /// they lie too far apart.
    fn of(tile: &Rows) -> Option<(Self, Point)> {
        let rows: [u32; TILE_SIDE as usize] = std::array::from_fn(|y| tile.row(y) as u32);
        let top = rows.iter().position(|&row| row != 0)?;
        let (within, below) = rows[top..].split_at((rows.len() - top).min(SIDE as usize));
        let columns = within.iter().fold(0, |columns, row| columns | row);
        let left = columns.trailing_zeros();
        let fits = columns >> left >> SIDE == 0 && below.iter().all(|&row| row == 0);
        let shape = within.iter().rfold(0, |shape, row| shape << SIDE | u64::from(row >> left));
        fits.then_some((Self(shape), Point::new(left.into(), top as i64)))
    }

    fn cells(self) -> impl Iterator<Item = Point> {
        set_bits(self.0).map(|bit| Point::new(bit % SIDE, bit / SIDE))
    }

    /// Returns what it is a stride later, and how far its corner has moved.
    fn next(self, stepper: &Stepper) -> Option<(Self, Point)> {
        // From the middle of a tile, no cell can get out of it in one stride.
        let middle = Point::new(SIDE, SIDE);
        let mut square = [Rows::default()];
        for Point { x, y } in self.cells().map(|cell| cell + middle) {
            square[0].add_to_row(y as usize, 1 << x);
        }
        stepper.advance(&mut square, &Rows::FULL, FULL_STRIDE, false);
        let (shape, corner) = Self::of(&Rows(square[0].0.map(|set| set & TILE)))?;
        Some((shape, corner - middle))
    }
}

/// What all copies of a spaceship have in common. Its *cycle* is the fewest whole strides after
/// which it has the same shape again.
struct Kind {
    /// Its shape after each stride of a cycle, with how far that is from the first.
    phases: Vec<(Shape, Point)>,
    /// How far it moves in a cycle.
    displacement: Point,
    /// A rectangle that holds it throughout a cycle, if the rectangle moves along evenly.
    envelope: Rect,
}

impl Kind {
    /// Runs `first` alone, and returns its kind if it is a spaceship.
    fn of(first: Shape, stepper: &Stepper) -> Option<Self> {
        let mut phases = vec![(first, Point::ORIGIN)];
        let displacement = loop {
            let (last, place) = *phases.last().filter(|_| phases.len() <= MOST_PHASES)?;
            match last.next(stepper)? {
                (shape, by) if shape == first => break place + by,
                (shape, by) => phases.push((shape, place + by)),
            }
        };
        let cells =
            phases.iter().flat_map(|&(shape, place)| shape.cells().map(move |it| it + place));
        // Within a stride its cells can spread by one less than the stride's generations.
        let at_rest = Rect::around(cells)?.grown(FULL_STRIDE as i64 - 1);
        let envelope = at_rest.union(at_rest.moved(-displacement));
        (displacement != Point::ORIGIN).then_some(Self { phases, displacement, envelope })
    }
}

/// What each shape has turned out to be under one rule.
#[derive(Default)]
pub struct KnownShapes(FxHashMap<Shape, Option<Arc<Kind>>>);

impl KnownShapes {
    /// Returns the spaceship that the cells of `tile` would be if they were alone. The tile's top
    /// left cell is at `corner`, and so many passes have been made by `now`.
    pub fn ship_in(
        &mut self,
        tile: &Rows,
        corner: Point,
        now: u64,
        stepper: &Stepper,
    ) -> Option<Ship> {
        let (shape, offset) = Shape::of(tile)?;
        if self.0.len() >= MOST_SHAPES {
            self.0.clear();
        }
        let kind = self.0.entry(shape).or_insert_with(|| Kind::of(shape, stepper).map(Arc::new));
        Some(Ship { kind: kind.clone()?, start: corner + offset, since: now })
    }
}

/// A spaceship in its place. Time is counted in passes.
pub struct Ship {
    kind: Arc<Kind>,
    /// Where its first phase was at the time `since`.
    start: Point,
    since: u64,
}

impl Ship {
    /// Returns its phase `now`, and where the cycle that this is in began.
    fn phase_at(&self, now: u64) -> (usize, Point) {
        let phases = self.kind.phases.len() as u64;
        let age = now - self.since;
        ((age % phases) as usize, self.start + self.kind.displacement.times((age / phases) as i64))
    }

    pub fn cells_at(&self, now: u64) -> impl Iterator<Item = Point> + use<> {
        let (phase, start) = self.phase_at(now);
        let (shape, place) = self.kind.phases[phase];
        shape.cells().map(move |cell| cell + start + place)
    }

    pub fn population_at(&self, now: u64) -> u64 {
        let (Shape(cells), _) = self.kind.phases[self.phase_at(now).0];
        cells.count_ones().into()
    }

    pub fn course_at(&self, now: u64) -> Course {
        let Kind { phases, displacement, envelope } = &*self.kind;
        let (phase, start) = self.phase_at(now);
        let per_pass = |cells: i64| cells as f64 / phases.len() as f64;
        // Part of the way through a cycle the envelope lies between two cells, so it covers both.
        let so_far = |cells: i64| (cells * phase as i64).div_euclid(phases.len() as i64);
        let area =
            envelope.moved(start + Point::new(so_far(displacement.x), so_far(displacement.y)));
        Course {
            area: area.union(area.moved(Point::new(1, 1))),
            velocity: [per_pass(displacement.x), per_pass(displacement.y)],
        }
    }
}

/// A rectangle that holds a ship from now on, by moving so many cells in each pass.
#[derive(Clone, Copy)]
pub struct Course {
    pub area: Rect,
    velocity: [f64; 2],
}

impl Course {
    /// Returns how much room there is between it and `other`, if that lies to its left, to its
    /// right, above it and below it. Things with no room between them may affect each other.
    #[inline]
    fn room_towards(self, other: Rect) -> [f64; 4] {
        let own = self.area;
        let gaps = [
            own.x - other.right(),
            other.x - own.right(),
            own.y - other.bottom(),
            other.y - own.bottom(),
        ];
        gaps.map(|gap| (gap - REACH) as f64)
    }

    /// Returns how fast it moves in each of the directions of [`Course::room_towards`].
    #[inline]
    fn speeds(self) -> [f64; 4] {
        let [x, y] = self.velocity;
        [-x, x, -y, y]
    }

    /// Returns a function that says for how many passes nothing that comes from an area can reach
    /// the ship, even at the speed of light.
    #[inline]
    pub fn time_out_of_reach(self) -> impl Fn(Rect) -> f64 {
        // A ship that is as fast as light would never be caught. It is taken to be a little slower.
        let passes_a_cell =
            self.speeds().map(|speed| (FULL_STRIDE as f64 + speed).max(0.5).recip());
        move |area| {
            let times =
                self.room_towards(area).into_iter().zip(passes_a_cell).map(|(room, it)| room * it);
            times.fold(0.0, |longest, time| if time > longest { time } else { longest })
        }
    }

    /// Returns whether the two ships may ever affect each other. For that there must be a time at
    /// which there is no room between them in any direction.
    pub fn may_meet(self, other: Self) -> bool {
        let (mut first, mut last) = (0.0, f64::INFINITY);
        let closing = self.speeds().into_iter().zip(other.speeds()).map(|(own, other)| own - other);
        // One cell is taken off to allow for rounding.
        for (room, closing) in self.room_towards(other.area.grown(1)).into_iter().zip(closing) {
            match closing {
                0.0 if room > 0.0 => return false,
                0.0 => {}
                0.0.. => first = f64::max(first, room / closing),
                _ => last = f64::min(last, room / closing),
            }
        }
        first <= last
    }
}
