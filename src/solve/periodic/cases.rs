//! The boxes that a query comes to.
//!
//! Its *cases* between them hold every pattern that is wanted, so there is none if they have none.
//! Its *shortcuts* are smaller or more symmetric boxes. They prove nothing, but are searched in a
//! tiny part of the time, and their finds are small.

use super::symmetry::SymmetricBox;
use super::{Query, WantedSymmetry};
use crate::life::{Axis, Error, Rect, Result, Symmetry};

/// No shortcut is broader than this, since it would not be searched through anyway.
const BROADEST_SHORTCUT: i64 = 24;
const LONGEST_SHORTCUT: i64 = 48;

pub fn cases(query: &Query) -> Vec<SymmetricBox> {
    let area = query.template.area();
    let mut cases = possible_boxes(query.symmetry, area, &lasting_symmetries(query));
    cases.retain(|case| query.is_movable() || case.area == area);
    cases
}

/// Refuses a query whose symmetry can't be had, and says what stands in its way.
pub fn check_has_a_case(query: &Query) -> Result<()> {
    if !cases(query).is_empty() {
        return Ok(());
    }
    let Query { symmetry, rule, .. } = query;
    let area = query.template.area();
    let boxes = symmetry.boxes_within(area);
    let is_ruled_out_by = |allowed: Vec<Symmetry>| {
        !boxes.is_empty() && possible_boxes(*symmetry, area, &allowed).is_empty()
    };
    let cause = if is_ruled_out_by(rule.symmetries()) {
        format!("the rule {rule} does not keep the symmetry {symmetry}")
    } else if is_ruled_out_by(lasting_symmetries(query)) {
        let (dx, dy) = query.movement;
        format!("a pattern that moves by {dx},{dy} can't keep the symmetry {symmetry}")
    } else {
        let Rect { width, height, .. } = area;
        format!("a {width}x{height} box does not have the symmetry {symmetry} about its middle")
    };
    Err(Error::invalid(cause))
}

/// Returns the shortcuts that are much easier than `case`, the easiest first.
pub fn shortcuts(query: &Query, case: &SymmetricBox) -> Vec<SymmetricBox> {
    let whole = query.template.area();
    let symmetries: Vec<WantedSymmetry> = match query.symmetry {
        none if none == WantedSymmetry::default() => WantedSymmetry::all().map(|it| it.0).collect(),
        wanted => vec![wanted],
    };
    let is_easier = |shortcut: &SymmetricBox| match query.moves() {
        true => shortcut.breadth() + 2 <= case.breadth(),
        false => 4 * shortcut.size() <= 3 * case.size(),
    };
    let long_axis = if whole.width >= whole.height { Axis::X } else { Axis::Y };
    let lasting = lasting_symmetries(query);
    let mut shortcuts = Vec::new();
    for breadth in 1..=BROADEST_SHORTCUT {
        // A narrow box soon rules out a spaceship, however long it is. But it has room for endless
        // rows of still lifes, so a pattern that stays in its place is tried in squarer boxes.
        let sides = match query.moves() {
            true => [Axis::X, Axis::Y].map(|axis| axis.point(LONGEST_SHORTCUT, breadth)),
            false => [breadth, breadth + 2].map(|length| long_axis.point(length, breadth)),
        };
        for side in sides {
            let area = Rect::at(whole.corner(), side.x.min(whole.width), side.y.min(whole.height));
            let boxes = symmetries.iter().flat_map(|&it| possible_boxes(it, area, &lasting));
            for shortcut in boxes.filter(is_easier) {
                if !shortcuts.contains(&shortcut) {
                    shortcuts.push(shortcut);
                }
            }
        }
    }
    shortcuts.sort_by_key(|it| (if query.moves() { it.breadth() } else { 0 }, it.size()));
    // Each is moved to the middle of the box, where its finds look best.
    for shortcut in &mut shortcuts {
        shortcut.area = shortcut.area.moved(whole.centre() - shortcut.area.centre());
    }
    shortcuts
}

/// Returns the turns and mirrors that both the rule and the movement of `query` keep.
fn lasting_symmetries(query: &Query) -> Vec<Symmetry> {
    let movement = query.displacement();
    query.rule.symmetries().into_iter().filter(|way| way.apply(movement) == movement).collect()
}

/// Returns the boxes within `area` that have `symmetry` by turns and mirrors that are `allowed`.
fn possible_boxes(symmetry: WantedSymmetry, area: Rect, allowed: &[Symmetry]) -> Vec<SymmetricBox> {
    let mut boxes = symmetry.boxes_within(area);
    boxes.retain(|it| it.ways.iter().all(|way| allowed.contains(way)));
    boxes
}

impl SymmetricBox {
    /// Returns the axis along which it is searched, line by line.
    pub fn long_axis(&self) -> Axis {
        if self.free_side(Axis::X) >= self.free_side(Axis::Y) { Axis::X } else { Axis::Y }
    }

    /// Returns how many places of one line can be chosen freely.
    pub fn breadth(&self) -> i64 {
        self.free_side(self.long_axis().other())
    }

    /// Returns roughly how many of all its places can be chosen freely.
    pub fn size(&self) -> i64 {
        self.area.area() as i64 / self.ways.len() as i64
    }

    /// Returns its side along `axis`, or half of that if a mirror makes the other half.
    fn free_side(&self, axis: Axis) -> i64 {
        let is_halved =
            self.ways.iter().any(|way| way.apply(axis.point(1, 2)) == axis.point(-1, 2));
        if is_halved { (axis.side(self.area) + 1) / 2 } else { axis.side(self.area) }
    }
}
