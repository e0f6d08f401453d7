//! A part in all the orientations and phases in which it can be placed.

use crate::engine::{Board, Resources, Snapshot, Universe};
use crate::life::text::quoted;
use crate::life::{Cells, Error, Point, Rect, Result, Rule};

/// A pattern that has not recurred after this many generations is refused as a part.
const LONGEST_PERIOD: usize = 1000;
/// A pattern that grows to so many times its cells, and a hundred more, is taken not to recur.
const MOST_GROWTH: u128 = 8;

/// A still life or an oscillator that is to be tried as a catalyst.
pub struct Part {
    /// The name by which the user knows it.
    pub name: String,
    /// The part's cells, for each orientation and each phase.
    pub(super) orientations: Vec<Vec<Cells>>,
}

/// An orientation and a phase of a part, as indices into its `orientations`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pose {
    pub orientation: usize,
    pub phase: usize,
}

impl Part {
    /// Refuses cells that are no still life or oscillator under `rule`.
    pub fn new(name: &str, cells: &Cells, rule: &Rule, resources: &Resources) -> Result<Self> {
        let mut orientations = Vec::new();
        for way in rule.symmetries() {
            // A rule file may treat some orientations differently, and those are left out.
            orientations.extend(phases(cells.centred().turned(way), rule, resources)?);
        }
        if orientations.is_empty() || cells.is_empty() {
            return Err(Error::invalid(format!(
                "{} is no still life or oscillator under {rule}, so it can't be whole again in \
                 its place",
                quoted(name)
            )));
        }
        Ok(Self { name: name.to_owned(), orientations })
    }

    pub(super) fn period(&self, pose: Pose) -> usize {
        self.orientations[pose.orientation].len()
    }

    /// Returns the pose that `pose` has become after so many generations.
    pub(super) fn later(&self, pose: Pose, generations: usize) -> Pose {
        Pose { phase: (pose.phase + generations) % self.period(pose), ..pose }
    }

    pub(super) fn cells(&self, pose: Pose) -> &Cells {
        &self.orientations[pose.orientation][pose.phase]
    }

    /// Returns the bounds of all the phases that the part goes through from `pose`.
    pub(super) fn envelope(&self, pose: Pose) -> Rect {
        let phases = self.orientations[pose.orientation].iter();
        phases.filter_map(Cells::bounds).reduce(Rect::union).expect("a part has cells")
    }

    /// Returns the poses, without those that have the same shape as an earlier one.
    pub(super) fn poses(&self) -> Vec<Pose> {
        let mut poses = Vec::new();
        let mut shapes = Vec::new();
        for (orientation, phases) in self.orientations.iter().enumerate() {
            for (phase, shape) in phases.iter().map(Cells::centred).enumerate() {
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                    poses.push(Pose { orientation, phase });
                }
            }
        }
        poses
    }

    /// Returns a distance from the origin within which the part has all its cells, in any pose.
    pub(super) fn radius(&self) -> i64 {
        let all = self.orientations.iter().flatten().filter_map(Cells::bounds).reduce(Rect::union);
        all.map_or(0, |it| {
            it.corner().distance().max(Point::new(it.right(), it.bottom()).distance())
        })
    }
}

/// Returns the phases of one period, or `None` if the cells don't recur in their place.
fn phases(cells: Cells, rule: &Rule, resources: &Resources) -> Result<Option<Vec<Cells>>> {
    let start = Snapshot { board: Board::Plane(cells.clone()), rule: rule.clone(), generation: 0 };
    let mut universe = Universe::new(start, resources)?;
    let mut phases = vec![cells.clone()];
    while phases.len() <= LONGEST_PERIOD
        && universe.population() <= MOST_GROWTH * cells.population() + 100
    {
        universe.advance(1)?;
        match universe.board().cells() {
            next if next == cells => return Ok(Some(phases)),
            next => phases.push(next),
        }
    }
    Ok(None)
}
