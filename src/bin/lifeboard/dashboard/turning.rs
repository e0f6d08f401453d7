//! Rotating and flipping cells, as is done to a selection and to a stamp.

use lifeboard::life::{Cells, Error, Result, Rule, Symmetry};

use super::input::Action;

/// Returns the rotation or reflection that `action` stands for on the rule's grid, which has
/// squares or hexagons.
pub fn symmetry_for(action: Action, rule: &Rule) -> Symmetry {
    let is_hexagonal = rule.is_hexagonal();
    match action {
        Action::Rotate => Symmetry::turn(is_hexagonal),
        Action::FlipOver => Symmetry::flip_over(is_hexagonal),
        _ => Symmetry::flip_across(is_hexagonal),
    }
}

/// Fails if there are too many `cells` to turn in this `way`.
pub fn check_can_turn(cells: &Cells, way: Symmetry) -> Result<()> {
    /// The most hexagons that are turned. They are turned one by one.
    const MOST_HEXAGONS: u128 = 1 << 22;
    if !way.keeps_squares() && cells.population() > MOST_HEXAGONS {
        return Err(Error::limit("That is too many cells to turn on a honeycomb"));
    }
    Ok(())
}
