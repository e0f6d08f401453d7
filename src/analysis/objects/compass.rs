//! The direction in which a spaceship flies, in words.

use std::f64::consts::TAU;

use crate::life::{Point, Rule};

/// The points of the compass, clockwise from the right. South is down the screen, where y grows.
const COMPASS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// Returns the share of a full turn by which `direction` lies clockwise from the east, as it is
/// drawn.
fn bearing(direction: Point, rule: &Rule) -> f64 {
    let (x, y) = (direction.x as f64, direction.y as f64);
    // On hexagons, each row is drawn half a cell to the left of the row above, and the rows are
    // √3/2 of a cell apart.
    let (x, y) = if rule.is_hexagonal() { (x - y / 2.0, y * 0.75f64.sqrt()) } else { (x, y) };
    (y.atan2(x) / TAU).rem_euclid(1.0)
}

/// Returns the point of the compass that is nearest to `direction`, as that is drawn.
pub fn compass(direction: Point, rule: &Rule) -> &'static str {
    COMPASS[(bearing(direction, rule) * 8.0).round() as usize % 8]
}

/// Returns the same point of the compass as capitals, such as `NE`.
pub fn compass_letters(direction: Point, rule: &Rule) -> String {
    String::from_iter(compass(direction, rule).split('-').map(|word| &word[..1])).to_uppercase()
}

/// Returns the angle between two directions as they are drawn, in whole degrees.
pub fn degrees_between(one: Point, other: Point, rule: &Rule) -> u32 {
    let turn = (bearing(one, rule) - bearing(other, rule)).abs();
    (360.0 * turn.min(1.0 - turn)).round() as u32
}
