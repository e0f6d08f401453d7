//! The places round some cells, across any joined edges.

use rustc_hash::FxHashSet;

use crate::life::{Point, Space};

/// Gives `places`, then the places that touch those, and so on outwards. Each ring is in reading
/// order. They end once they have covered a bounded board.
pub fn rings(
    space: Space,
    places: impl IntoIterator<Item = Point>,
) -> impl Iterator<Item = Vec<Point>> {
    let mut seen = FxHashSet::default();
    let mut ring_of = move |places: &mut dyn Iterator<Item = Point>| {
        let cells = places.filter_map(|place| space.resolve(place));
        let mut ring: Vec<Point> = cells.filter(|&cell| seen.insert(cell)).collect();
        ring.sort_unstable();
        ring
    };
    let mut first = Some(ring_of(&mut places.into_iter()));
    let mut last = Vec::new();
    std::iter::from_fn(move || {
        let mut touching = last.iter().flat_map(|&place| Point::AROUND.map(|by| place + by));
        last = first.take().unwrap_or_else(|| ring_of(&mut touching));
        Some(last.clone()).filter(|ring| !ring.is_empty())
    })
}

/// Returns the places that are within `margin` of any of `places`, in reading order.
pub fn around(space: Space, places: impl IntoIterator<Item = Point>, margin: usize) -> Vec<Point> {
    let mut all: Vec<Point> = rings(space, places).take(margin + 1).flatten().collect();
    all.sort();
    all
}
