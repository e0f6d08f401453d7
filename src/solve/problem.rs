//! The one description of a problem, which every solver takes.
//!
//! A problem knows nothing of parents, periods or edges. It has cells, of which some are unknown,
//! and the steps that tie them together. A cell that must equal another, such as its mirror image
//! or itself a period later, is simply the same cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::implications::{Implications, PLACE_VALUES, STEP_CELLS, Value};
use super::rings::around;
use crate::life::{Cells, Point, Rect, Space};

/// Roughly the memory that a problem and one solver take for each of its steps.
pub const BYTES_PER_STEP: usize = 400;

/// A cell of a problem, at one generation. It is known to be dead or alive, or else it is one of
/// the unknowns. Those are numbered in the order in which a search should decide them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

impl Cell {
    pub const DEAD: Self = Self(0);
    pub const ALIVE: Self = Self(1);
    pub const FIRST_UNKNOWN: Self = Self(2);

    pub fn known(is_alive: bool) -> Self {
        if is_alive { Self::ALIVE } else { Self::DEAD }
    }

    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_unknown(self) -> bool {
        self >= Self::FIRST_UNKNOWN
    }

    /// Returns what is known of it before any search.
    pub fn value(self) -> Value {
        if self.is_unknown() { Value::Unknown } else { Value::of(self == Self::ALIVE) }
    }
}

/// The cells of one generation by their places. Any other place is dead.
pub type Generation = FxHashMap<Point, Cell>;

/// Returns the generation that has just the live `cells`.
pub fn known(cells: &Cells) -> Generation {
    cells.points().map(|place| (place, Cell::ALIVE)).collect()
}

/// A block of 3×3 cells in reading order, and then the cell that its middle one becomes.
pub type Step = [Cell; STEP_CELLS];

/// Pairs of cells, of which at least one pair must differ.
pub type Difference = Vec<[Cell; 2]>;

/// Returns the places at which `after` could fail to be what `before` becomes.
pub fn places_of_all_steps(space: Space, before: &Generation, after: &Generation) -> Vec<Point> {
    let mut places = around(space, before.keys().copied(), 1);
    places.extend(after.keys());
    places.sort_unstable();
    places.dedup();
    places
}

/// A problem while it is being described.
pub struct Draft {
    implications: Arc<Implications>,
    /// Where each cell lies. The two known cells have a place too, which means nothing.
    pub places: Vec<Point>,
    pub steps: Vec<Step>,
    pub differences: Vec<Difference>,
    /// The cells of the pattern that is looked for.
    pub pattern: Vec<(Point, Cell)>,
    /// The most live cells that the pattern may have.
    pub most_cells: usize,
}

impl Draft {
    pub fn new(implications: &Arc<Implications>) -> Self {
        Self {
            implications: implications.clone(),
            places: vec![Point::ORIGIN; Cell::FIRST_UNKNOWN.index()],
            steps: Vec::new(),
            differences: Vec::new(),
            pattern: Vec::new(),
            most_cells: usize::MAX,
        }
    }

    pub fn add_unknown(&mut self, place: Point) -> Cell {
        self.places.push(place);
        Cell::from_index(self.places.len() - 1)
    }

    /// Makes a generation with an unknown cell at each of the `places`.
    pub fn add_unknowns(&mut self, places: &[Point]) -> Generation {
        places.iter().map(|&place| (place, self.add_unknown(place))).collect()
    }

    /// Demands that `before` becomes exactly `after` in `space`.
    pub fn add_all_steps(&mut self, space: Space, before: &Generation, after: &Generation) {
        self.add_steps(space, before, after, &places_of_all_steps(space, before, after));
    }

    /// Demands that at each of the `places` of `space`, `after` has what `before` becomes.
    pub fn add_steps(
        &mut self,
        space: Space,
        before: &Generation,
        after: &Generation,
        places: &[Point],
    ) {
        let cell_at = |generation: &Generation, place: Point| {
            space.resolve(place).and_then(|it| generation.get(&it)).copied().unwrap_or(Cell::DEAD)
        };
        for &place in places {
            let mut step = [cell_at(after, place); STEP_CELLS];
            for (cell, offset) in step.iter_mut().zip(Rect::centred(3, 3).points()) {
                *cell = cell_at(before, place + offset);
            }
            self.steps.push(step);
        }
    }

    /// Makes `generation` the pattern that is looked for.
    pub fn look_for(&mut self, generation: &Generation) {
        self.pattern = generation.iter().map(|(&place, &cell)| (place, cell)).collect();
        self.pattern.sort_unstable();
    }

    pub fn finish(self) -> Arc<Problem> {
        let cells = self.places.len();
        let mut uses: Vec<Vec<Use>> = vec![Vec::new(); cells];
        for (step, its_cells) in (0..).zip(&self.steps) {
            for (cell, place_value) in its_cells.iter().zip(PLACE_VALUES) {
                match uses[cell.index()].last_mut() {
                    _ if !cell.is_unknown() => {}
                    Some(last) if last.step == step => last.place_value += place_value,
                    _ => uses[cell.index()].push(Use { step, place_value }),
                }
            }
        }
        let mut first_uses = vec![0];
        first_uses.extend(uses.iter().scan(0, |total, it| {
            *total += it.len() as u32;
            Some(*total)
        }));
        let mut weights = vec![0; cells];
        self.pattern.iter().for_each(|(_, cell)| weights[cell.index()] += 1);
        Arc::new(Problem { draft: self, uses: uses.concat(), first_uses, weights })
    }
}

/// Where an unknown cell occurs in a step.
#[derive(Clone, Copy)]
pub struct Use {
    pub step: u32,
    /// What its digit is worth in the knowledge of that step, summed if it occurs there twice.
    pub place_value: u16,
}

/// A problem that is ready to be solved.
pub struct Problem {
    draft: Draft,
    /// The uses of all the cells, one cell after another.
    uses: Vec<Use>,
    /// Where the uses of each cell start.
    first_uses: Vec<u32>,
    /// How many places of the pattern each cell has.
    weights: Vec<u32>,
}

impl std::ops::Deref for Problem {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl Problem {
    pub fn implications(&self) -> &Arc<Implications> {
        &self.draft.implications
    }

    /// Returns the number of cells, with the two known ones.
    pub fn cells(&self) -> usize {
        self.places.len()
    }

    pub fn unknowns(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        (Cell::FIRST_UNKNOWN.index()..self.cells()).map(Cell::from_index)
    }

    #[inline]
    pub fn uses_of(&self, cell: Cell) -> &[Use] {
        let [first, past] = [cell.index(), cell.index() + 1].map(|at| self.first_uses[at] as usize);
        &self.uses[first..past]
    }

    /// Returns what `cell` adds to the population of the pattern, if it is alive.
    #[inline]
    pub fn weight_of(&self, cell: Cell) -> usize {
        self.weights[cell.index()] as usize
    }

    /// Returns the number of live cells of the pattern in `solution`.
    pub fn population_in(&self, solution: &Solution) -> usize {
        self.pattern.iter().filter(|(_, cell)| solution.is_alive(*cell)).count()
    }

    /// Returns the live cells of the pattern in `solution`.
    pub fn pattern_in(&self, solution: &Solution) -> Cells {
        let live = self.pattern.iter().filter(|(_, cell)| solution.is_alive(*cell));
        Cells::from_points(live.map(|(place, _)| *place))
    }
}

/// Whether each cell of a problem is alive.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution(Vec<bool>);

impl Solution {
    /// Makes a solution by asking `is_alive` about each unknown cell.
    pub fn from_fn(problem: &Problem, is_alive: impl FnMut(Cell) -> bool) -> Self {
        Self([false, true].into_iter().chain(problem.unknowns().map(is_alive)).collect())
    }

    pub fn is_alive(&self, cell: Cell) -> bool {
        self.0[cell.index()]
    }

    pub fn set(&mut self, cell: Cell, is_alive: bool) {
        self.0[cell.index()] = is_alive;
    }
}
