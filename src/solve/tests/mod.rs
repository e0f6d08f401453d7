//! The answers beside brute force, which runs every pattern in the oracle.

mod collisions;
mod parents;
mod periodic;
mod solvers;

use crate::engine::Resources;
use crate::life::{Point, Rect, Space};
use crate::oracle::{Automaton, Live, evolve_states};

/// Life, another Life-like rule, an isotropic one, a hexagonal one, and one with no symmetry at
/// all.
const RULES: [&str; 5] = ["B3/S23", "B36/S125", "B2-a/S12", "B2/S34H", "MAPFhYXPA"];

fn one_thread() -> Resources {
    Resources::default().with_threads(1)
}

/// Gives every set of cells within `area`.
fn every_pattern(area: Rect) -> impl Iterator<Item = Live> {
    let places: Vec<Point> = area.points().collect();
    (0..1u32 << places.len()).map(move |bits| {
        places.iter().zip(0..).filter(|(_, at)| bits >> at & 1 == 1).map(|(&it, _)| it).collect()
    })
}

fn stepped(live: &Live, rule: &Automaton, space: Space) -> Live {
    evolve_states(&live.iter().map(|&it| (it, 1)).collect(), rule, space, 0..1)
        .into_keys()
        .collect()
}
