//! Lifts lone spaceships off the tiles, where stepping them would soon cost more than all the rest
//! of a run of chaos.
//!
//! This never changes the result. A ship is *in flight* only for as long as nothing on the tiles
//! could reach it, even at the speed of light, and no two ships in flight will ever meet. When its
//! time is up its distance is measured again, and if that is too short it *lands* on the tiles.
//!
//! Time is counted in passes with the full stride.

use super::Tiles;
use super::affected::AffectedTiles;
use super::grid::TileId;
use super::rows::{OFFSET, SIDE};
use super::ship::{Course, KnownShapes, Ship};
use crate::engine::kernel::{Lanes, Rows};
use crate::life::{COORDINATE_LIMIT, Point, Rect};

/// Only a tile with at most this many cells is tried as a ship. Each new shape costs a trial run,
/// and chaos makes endless new shapes that are larger. So gliders are lifted, and the rarer large
/// ships are not.
const MOST_CELLS: u64 = 6;
/// Each new ship is compared with all the others, so there are at most this many in flight.
const MOST_FLIGHTS: usize = 1024;

/// The ships that are in flight.
#[derive(Default)]
pub struct Fleet {
    flights: Vec<Flight>,
    known: KnownShapes,
    /// How many passes there have been.
    pub now: u64,
    /// Until this time, no ship needs to be looked at again.
    pub next_look: u64,
}

struct Flight {
    ship: Ship,
    /// The last time at which it is sure to be undisturbed.
    safe_until: u64,
    /// The tile that it is still on, while it is only being considered.
    tile: Option<TileId>,
}

impl Fleet {
    pub fn is_empty(&self) -> bool {
        self.flights.is_empty()
    }

    /// Drops the ships.
    pub fn clear(&mut self) {
        self.flights.clear();
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.flights.iter().flat_map(|flight| flight.ship.cells_at(self.now))
    }

    pub fn population(&self) -> u64 {
        self.flights.iter().map(|flight| flight.ship.population_at(self.now)).sum()
    }
}

impl Tiles {
    /// Lifts and lands ships, so that those in flight are safe for so many `passes`. The tiles must
    /// be on the plane, with one layer and the full stride. `populations` has that of each tile.
    pub(super) fn look_after_the_ships(&mut self, populations: &[u16], passes: u64) {
        let now = self.fleet.now;
        self.fleet.next_look = now + passes;
        self.consider_lone_ships(populations);
        if self.fleet.flights.iter().all(|flight| flight.safe_until >= now + passes) {
            return;
        }
        self.measure_the_distances(populations, passes);
        // A ship that is on the tiles could set something off near the others.
        let is_unsafe = |flight: &Flight| flight.safe_until < now + passes;
        while let Some(index) = self.fleet.flights.iter().position(is_unsafe) {
            let Flight { ship, tile, .. } = self.fleet.flights.swap_remove(index);
            let area = ship.course_at(now).area;
            for other in self.fleet.flights.iter_mut().filter(|other| !is_unsafe(other)) {
                let time = other.ship.course_at(now).time_out_of_reach()(area);
                other.safe_until = other.safe_until.min(now.saturating_add(time as u64));
            }
            if tile.is_none() {
                self.add(ship.cells_at(now));
            }
        }
        for index in 0..self.fleet.flights.len() {
            if let Some(id) = self.fleet.flights[index].tile.take() {
                self.present.rows[id as usize] = Rows::default();
                self.note_an_edit(id);
            }
        }
    }

    pub(super) fn land_all_ships(&mut self) {
        self.add(Vec::from_iter(self.fleet.cells()));
        self.fleet.clear();
    }

    /// Adds a flight for each ship that has a tile to itself and will meet no other flight. It is
    /// not safe yet, and is left on its tile.
    fn consider_lone_ships(&mut self, populations: &[u16]) {
        // The limit of the coordinates is watched by where the tiles are.
        if self.reach() > COORDINATE_LIMIT / 2 {
            return;
        }
        let now = self.fleet.now;
        for id in
            self.lone_tiles(populations).into_iter().take(MOST_FLIGHTS - self.fleet.flights.len())
        {
            let Fleet { flights, known, .. } = &mut self.fleet;
            let tile = &self.present.rows[id as usize];
            let Some(ship) = known.ship_in(tile, self.present.corner_of(id), now, &self.stepper)
            else {
                continue;
            };
            let course = ship.course_at(now);
            if !flights.iter().any(|other| course.may_meet(other.ship.course_at(now))) {
                flights.push(Flight { ship, safe_until: now, tile: Some(id) });
            }
        }
    }

    /// Returns the tiles that have just changed, and have a few cells but as many as their four
    /// neighbours had a pass ago. Each is likely to hold the whole of something that is far from
    /// all else.
    fn lone_tiles(&self, populations: &[u16]) -> Vec<TileId> {
        let mut lone = Vec::new();
        self.stepper.backend.vectorize(
            #[inline(always)]
            || {
                for id in self.changed() {
                    let population = u64::from(populations[id as usize]);
                    if (1..=MOST_CELLS).contains(&population) {
                        let mut around = 0;
                        for neighbour in self.present.neighbours[id as usize] {
                            around += Lanes::population(&self.other.rows[neighbour as usize].0);
                        }
                        lone.extend((around <= population).then_some(id));
                    }
                }
            },
        );
        lone
    }

    /// Finds out anew how long each ship is safe from the tiles, unless it is known to be so for
    /// this many `passes`.
    fn measure_the_distances(&mut self, populations: &[u16], passes: u64) {
        let Fleet { flights, now, .. } = &mut self.fleet;
        let mut obstacles = populations.to_vec();
        flights.iter().filter_map(|flight| flight.tile).for_each(|id| obstacles[id as usize] = 0);
        // Which tiles are empty is hard to predict. So every place is written, and the next
        // overwrites it unless its tile has cells.
        let mut places = self.present.places.clone();
        let mut count = 0;
        for (&place, population) in self.present.places.iter().zip(obstacles) {
            places[count] = place;
            count += usize::from(population > 0);
        }
        for flight in flights.iter_mut().filter(|flight| flight.safe_until < *now + passes) {
            let course = flight.ship.course_at(*now);
            let time = self.stepper.backend.vectorize(
                #[inline(always)]
                || time_out_of_reach(course, &places[..count], passes),
            );
            flight.safe_until = now.saturating_add(time);
        }
    }

    /// Brings `cells` to life in the first layer.
    pub(super) fn add(&mut self, cells: impl IntoIterator<Item = Point>) {
        // `last` is the tile of the cell before, which spares a look-up while the cells stay in one
        // tile.
        let mut last: Option<(Rect, TileId)> = None;
        for cell in cells {
            let (area, id) = last.filter(|(area, _)| area.contains(cell)).unwrap_or_else(|| {
                let id =
                    self.present.get_or_create(self.present.parity.place_of(cell), &mut self.other);
                self.note_an_edit(id);
                *last.insert((Rect::at(self.present.corner_of(id), SIDE, SIDE), id))
            });
            let Point { x, y } = cell - area.corner();
            self.present.rows[id as usize].add_to_row(y as usize, 1 << x);
        }
    }

    /// Wakes a tile of the present grid whose cells are set from outside, and its neighbours.
    fn note_an_edit(&mut self, id: TileId) {
        let Self { present, other, .. } = self;
        other.wake_at(present.places_around(id, AffectedTiles::ALL), present);
        present.wake_at([present.places[id as usize]], other);
    }
}

/// Returns for how many passes nothing from the tiles at these `places` can reach a ship on this
/// `course`, or 0 if that is less than the `least` that is of use.
#[inline(always)]
fn time_out_of_reach(course: Course, places: &[Point], least: u64) -> u64 {
    let time_from = course.time_out_of_reach();
    let mut shortest = f64::INFINITY;
    for &place in places {
        let time = time_from(Rect::at(place.times(OFFSET), SIDE, SIDE));
        if time < least as f64 {
            return 0;
        }
        shortest = if time < shortest { time } else { shortest };
    }
    shortest as u64
}
