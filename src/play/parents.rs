//! The endless series of puzzles that ask for a parent.

use super::random::Dice;
use crate::engine::Resources;
use crate::life::{Cells, Error, Goal, Pattern, Puzzle, Rect, Result, RuleSpec};
use crate::solve::Answer;

/// The first target grows from this many cells, and every third puzzle from one more.
const FEWEST_CELLS: usize = 4;
const MOST_CELLS: usize = 9;
/// The budget has this many cells more than the par.
const SPARE_CELLS: u64 = 4;
/// The marked area has at most this side, so that it fits on a small screen in large cells.
const LONGEST_SIDE: i64 = 8;

impl Puzzle {
    /// Makes the puzzle with this `number` in an endless series of parents to find under Life. They
    /// get larger up to the sixteenth. The solver looks for an answer with few cells, which is the par.
    ///
    /// # Errors
    ///
    /// If the work is cancelled.
    pub fn find_a_parent(number: u64, resources: &Resources) -> Result<Self> {
        let mut dice = Dice::new(number);
        let size = (FEWEST_CELLS + (number.saturating_sub(1) / 3).min(99) as usize).min(MOST_CELLS);
        let side = if size <= 5 { 3 } else { 4 };
        loop {
            resources.cancel.check()?;
            // A target that has come from a few cells has a parent that a person can find.
            let origin = Pattern::from(dice.cells(Rect::centred(side, side), size));
            let middle = origin.advanced(1)?.cells().middle();
            let origin = origin.moved(-middle.x, -middle.y)?;
            let target = origin.advanced(1)?;
            if target.population() < size as u128 - 1 || target.advanced(1)? == target {
                continue;
            }
            let parent = match target.parent(1, resources)? {
                // The solver's find is small, but not always the smallest.
                Answer::Found { patterns, .. }
                    if patterns[0].population() <= origin.population() =>
                {
                    patterns[0].cells().clone()
                }
                Answer::Found { .. } => origin.cells().clone(),
                _ => return Err(Error::cancelled()),
            };
            let target = target.cells().clone();
            let frame = target.union(&parent).bounds().zip(target.bounds());
            let frame = frame.map(|(both, target)| both.union(target.grown(1)));
            let Some(frame) = frame.filter(|it| it.width.max(it.height) <= LONGEST_SIDE) else {
                continue;
            };
            let par = parent.population() as u64;
            return Ok(Self {
                name: format!("Parent {number}"),
                task: "Find cells that become exactly the target in one step.".into(),
                lesson: None,
                spec: RuleSpec::default(),
                frame,
                cells: Cells::default(),
                area: Cells::filled(frame),
                goal: Goal::Parent { target, generation: 1 },
                budget: par + SPARE_CELLS,
                par,
                answer: Some(parent),
                place_of_the_answer: None,
            });
        }
    }
}
